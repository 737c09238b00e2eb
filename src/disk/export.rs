//! Diagrams and tabletop maps made of a scene.

use std::path::Path;

use super::opened::Opened;
use super::save::cannot_save;
use super::store::{self, same_file};
use crate::diagram::{Diagram, Style, Underlay};
use crate::input::{Problem, words};
use crate::maps;
use crate::odds::Watch;
use crate::scene::Scene;
use crate::sim::Action;

words! {
    #[derive(Default)]
    pub(crate) enum Export as "kind of file" {
        #[default]
        Png = "png",
        Svg = "svg",
        Tabletop = "dd2vtt" | "uvtt" | "df2vtt",
    }
}

/// A file's bytes, and a sentence for each thing that is not in it.
pub(crate) struct Exported {
    pub bytes: Vec<u8>,
    pub notes: Vec<String>,
}

impl Opened {
    /// Makes the kind of file that `path` ends in.
    pub async fn export(
        &self,
        scene: &Scene,
        action: Option<Action>,
        style: Style,
        path: &Path,
        watch: &Watch,
    ) -> Result<Exported, Problem> {
        let blame = |cause: String| Problem::new(cause).in_file(path.display());
        let kind: Export = path.extension().unwrap_or_default().to_string_lossy().parse().map_err(blame)?;
        let named = [scene, &self.scene].into_iter().filter_map(|scene| scene.setting.picture.as_ref());
        let pictures = named.filter_map(|it| Some(self.picture_file(&it.file)?.path));
        if pictures.chain(self.path.clone()).any(|own| same_file(&own, path)) {
            return Err(blame("that is the scene's own file or picture; choose another name".into()));
        }
        let picture = scene.setting.picture.as_ref().map(|it| self.picture(&it.file)).transpose();
        let underlay = picture.iter().flatten().next().map_or(Underlay::Missing, Underlay::Embedded);
        let bytes = match kind {
            Export::Svg => Diagram::draw(scene, action, style, underlay, watch).await?.svg.into_bytes(),
            Export::Png => Diagram::draw(scene, action, style, underlay, watch).await?.png()?,
            Export::Tabletop => Diagram::tabletop_map(scene, underlay)?,
        };
        let mut notes =
            Vec::from_iter(picture.err().map(|problem| format!("Left out the scene's picture. {problem}")));
        notes.extend(maps::lost_in_uvtt(scene).filter(|_| kind == Export::Tabletop));
        Ok(Exported { bytes, notes })
    }
}

impl Exported {
    pub fn write(&self, path: &Path) -> Result<(), Problem> {
        store::write(path, &self.bytes).map_err(cannot_save(path))
    }
}
