//! The lines that differ between two texts.

use schemars::JsonSchema;
use serde::Deserialize;
use similar::{Algorithm, DiffTag};
use toml_edit::{Array, Value};

/// The number of a line in the old text, how many lines go from there, and the text that takes their place.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Change(usize, usize, String);

impl From<Change> for Value {
    fn from(Change(line, removed, added): Change) -> Self {
        Array::from_iter([Self::from(line as i64), Self::from(removed as i64), Self::from(added)]).into()
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

pub(super) fn between(old: &str, new: &str) -> Vec<Change> {
    let (old, new) = (lines(old), lines(new));
    let (mut changes, mut line) = (Vec::new(), 0);
    for step in similar::capture_diff_slices(Algorithm::Patience, &old, &new) {
        let removed = step.old_range().len();
        if step.tag() != DiffTag::Equal {
            changes.push(Change(line, removed, new[step.new_range()].concat()));
        }
        line += removed;
    }
    changes
}

/// `None` if the changes were not made for this text.
pub(super) fn apply(old: &str, changes: &[Change]) -> Option<String> {
    let (old, mut new, mut kept_from) = (lines(old), String::new(), 0);
    for Change(line, removed, added) in changes {
        new.extend(old.get(kept_from..*line)?.iter().copied().chain([added.as_str()]));
        kept_from = line.checked_add(*removed)?;
    }
    new.extend(old.get(kept_from..)?.iter().copied());
    Some(new)
}
