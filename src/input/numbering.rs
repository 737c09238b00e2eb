//! Telling apart many things of one name.

use rustc_hash::FxHashMap;

/// The names that are taken, each with the last number that was put after it.
#[derive(Default)]
pub(crate) struct Numbering(FxHashMap<String, u32>);

impl Numbering {
    /// `orc`, then `orc-2` and `orc-3`.
    pub fn fresh(&mut self, stem: &str, separator: char) -> String {
        let mut name = stem.to_owned();
        while self.0.contains_key(&name) {
            let last = self.0.entry(stem.into()).or_insert(1);
            *last += 1;
            name = format!("{stem}{separator}{last}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}
