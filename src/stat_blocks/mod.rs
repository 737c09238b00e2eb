//! Stat blocks as people paste them, and Foundry's actors.
//!
//! Text is cleaned into lines, cut into one run of lines for each creature, and each run into labelled fields and named
//! features. Those, or an actor's keys, fill in a `Draft`, which lists whatever it had to assume or leave out.

// Each module uses only those above it.
mod scan;

mod lines;

mod labels;

mod columns;

mod split;

mod block;

mod draft;

mod abilities;

mod defences;

mod effects;

mod multiattack;

mod features;

mod attack_lists;

mod old_school;

mod third;

mod figures;

mod actor;

mod actor_items;

mod foundry;

#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;

pub(crate) use self::foundry::{TokenFigures, is_actor};
use crate::input::{Problem, Source};
use crate::scene::{Bestiary, StatBlock};

/// The limit on one paste or file.
pub(crate) const MOST_BYTES: usize = 8 << 20;

/// Every creature in the text, in order. There is at least one.
pub(crate) fn read(source: Source<'_>) -> Result<Vec<StatBlock>, Problem> {
    let refuse = |cause: String| Problem::new(cause).in_file(source.name);
    if source.text.len() > MOST_BYTES {
        return Err(refuse(format!("the text is past the limit of {} MB", MOST_BYTES >> 20)));
    }
    let source = Source { text: source.text.trim_start_matches('\u{feff}'), ..source };
    let blocks = match source.text {
        text if is_json(unfenced(text)) => foundry::read(unfenced(text)).map_err(refuse)?,
        text if is_toml(text) => Bestiary::read(source)?.entries,
        _ => read_text(source)?,
    };
    match blocks.is_empty() {
        true => Err(refuse("this is no stat block: it has no armour class or hit points".into())),
        false => Ok(blocks),
    }
}

/// Without the Markdown fence that a chat puts around JSON.
fn unfenced(text: &str) -> &str {
    text.trim().strip_prefix("```").map_or(text, |it| it.trim_start_matches("json").trim_end_matches('`'))
}

/// Homebrewery's `{{monster` is not.
fn is_json(text: &str) -> bool {
    let inside = text.trim_start().trim_start_matches('[').trim_start().strip_prefix('{');
    inside.is_some_and(|it| it.trim_start().starts_with(['"', '}']))
}

fn is_toml(text: &str) -> bool {
    text.lines().map(str::trim_start).any(|line| {
        let table = line.strip_prefix("[[").is_some_and(|it| it.trim_start().starts_with("creature"));
        table || line.strip_prefix("creature").is_some_and(|it| it.trim_start().starts_with('='))
    })
}

fn read_text(source: Source<'_>) -> Result<Vec<StatBlock>, Problem> {
    let blame = |(line, cause): (usize, String)| source.problem_below(0..0, line, cause);
    let mut blocks = Vec::new();
    for lines in columns::apart(lines::clean(source.text)).map_err(blame)? {
        for run in split::runs(&lines) {
            let read = figures::read(&block::Block::new(&run));
            blocks.push(read.map_err(|cause| blame((run.line, cause)))?);
        }
    }
    Ok(blocks)
}
