//! From a scene file's text to its keys.

use serde::Deserialize;
use toml::de::DeTable;

use super::file::{FORMAT, SceneFile, WallFile};
use crate::input::{Problem, Source, tables};

/// The parser takes fifty times the size of its text, so walls are given to it about this many bytes at a time.
const BATCH: usize = 1 << 16;

pub(super) fn parse(source: Source<'_>) -> Result<SceneFile, Problem> {
    // A mistake is reported as the parser finds it in the whole.
    in_batches(source).map_or_else(|| whole(source), Ok)
}

fn whole(source: Source<'_>) -> Result<SceneFile, Problem> {
    let table = DeTable::parse(source.text).map_err(|error| source.toml_problem(&error))?;
    source.check_format(table.get_ref(), FORMAT)?;
    SceneFile::deserialize(toml::Deserializer::from(table)).map_err(|error| source.toml_problem(&error))
}

/// `None` if anything is wrong, or the walls are no `[[wall]]` tables.
fn in_batches(source: Source<'_>) -> Option<SceneFile> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Batch {
        wall: Vec<WallFile>,
    }
    let (mut rest, mut batches) = (String::new(), Vec::<std::ops::Range<usize>>::new());
    for table in tables::split(source.text) {
        if table.key != "wall" {
            rest += table.text;
            continue;
        }
        let (start, end) = (rest.len(), rest.len() + table.text.len());
        match batches.last_mut().filter(|it| it.end == start && (it.len() < BATCH || !table.starts_an_item)) {
            Some(batch) => batch.end = end,
            None => batches.push(start..end),
        }
        // Blanked, so that everything else keeps its place.
        rest.extend(std::iter::repeat_n(' ', table.text.len()));
    }
    batches.first()?;
    let mut file = whole(Source { text: &rest, ..source }).ok().filter(|it| it.wall.is_empty())?;
    for batch in batches {
        let Batch { mut wall } = toml::from_str(&source.text[batch.clone()]).ok()?;
        wall.iter_mut().for_each(|it| it.shift(batch.start));
        file.wall.extend(wall);
    }
    Some(file)
}

impl WallFile {
    fn shift(&mut self, by: usize) {
        let Self { id, from, to, material, height, clearance, open, sections, .. } = self;
        [from, to].into_iter().for_each(|it| it.shift(by));
        id.iter_mut().chain(material).for_each(|it| it.shift(by));
        height.iter_mut().chain(clearance).for_each(|it| it.shift(by));
        open.iter_mut().for_each(|it| it.shift(by));
        sections.iter_mut().for_each(|it| it.shift(by));
    }
}
