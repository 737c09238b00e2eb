//! A scene's picture on disk, and pictures made of a scene.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{MAP_MB, Opened, cannot_save, read, read_picture, same_file, store};
use crate::diagram::{Diagram, Style, Underlay};
use crate::input::{Problem, words};
use crate::maps::Bitmap;
use crate::odds::Watch;
use crate::scene::Scene;
use crate::sim::Action;

/// Pictures in memory, by the name that the scene gives them. A scene holds only the name, so that it stays small.
#[derive(Debug, Clone, Default)]
pub(crate) struct Pictures(BTreeMap<Arc<str>, Bitmap>);

impl Pictures {
    pub fn keep(&mut self, name: &str, bitmap: &Bitmap) {
        self.0.insert(name.into(), bitmap.clone());
    }

    pub fn get(&self, name: &str) -> Option<&Bitmap> {
        self.0.get(name)
    }
}

/// `map.png`, `map-2.png`, `map-3.png`.
fn numbered(name: &str) -> impl Iterator<Item = String> {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "png"));
    (1..).map(move |n| if n == 1 { format!("{stem}.{ending}") } else { format!("{stem}-{n}.{ending}") })
}

fn beside(scene: &Path, name: &str) -> PathBuf {
    scene.with_file_name("").join(name.replace('\\', "/"))
}

/// Sees that the picture is beside a scene, under a name that no other file has. Returns that name.
pub(super) fn place(scene: &Path, name: &str, bitmap: &Bitmap) -> io::Result<String> {
    let is_there = |name: &str| read(&beside(scene, name), MAP_MB).is_ok_and(|bytes| bytes == *bitmap.bytes);
    if is_there(name) {
        return Ok(name.into());
    }
    for name in numbered(name) {
        if store::locate(&beside(scene, &name)).is_none() {
            return store::save(&beside(scene, &name), &bitmap.bytes).map(|()| name);
        } else if is_there(&name) {
            return Ok(name);
        }
    }
    Err(io::Error::other("the picture has no free name"))
}

words! {
    #[derive(Default)]
    pub(crate) enum Export as "kind of file" {
        #[default]
        Png = "png",
        Svg = "svg",
        Tabletop = "dd2vtt" | "uvtt" | "df2vtt",
    }
}

impl Opened {
    fn picture_path(&self, name: &str) -> PathBuf {
        beside(self.path.as_deref().unwrap_or(Path::new("")), name)
    }

    pub fn picture(&self, name: &str) -> Result<Bitmap, Problem> {
        self.pictures.get(name).cloned().map_or_else(|| read_picture(&self.picture_path(name)), Ok)
    }

    /// Keeps a picture under a name that means no other, so that undo can go back to those. Returns the name.
    pub fn adopt(&mut self, name: &str, bitmap: &Bitmap) -> Arc<str> {
        let is_free = |name: &String| self.picture(name).ok().is_none_or(|other| other.bytes == bitmap.bytes);
        let name = numbered(name).find(is_free).unwrap_or_default();
        self.pictures.keep(&name, bitmap);
        name.into()
    }

    /// Writes the kind of file that `path` ends in. Returns why the scene's picture is not in it, if it is not.
    pub async fn export(
        &self,
        scene: &Scene,
        action: Option<Action>,
        style: Style,
        path: &Path,
        watch: &Watch,
    ) -> Result<Option<Problem>, Problem> {
        let blame = |cause: String| Problem::new(cause).in_file(path.display());
        let kind: Export = path.extension().unwrap_or_default().to_string_lossy().parse().map_err(blame)?;
        let named = || [scene, &self.scene].into_iter().filter_map(|scene| scene.setting.picture.as_ref());
        if named()
            .map(|it| self.picture_path(&it.file))
            .chain(self.path.clone())
            .any(|own| same_file(&own, path))
        {
            return Err(blame("that is the scene's own file or picture; choose another name".into()));
        }
        let picture = scene.setting.picture.as_ref().map(|it| self.picture(&it.file)).transpose();
        let underlay = picture.iter().flatten().next().map_or(Underlay::Missing, Underlay::Embedded);
        let bytes = match kind {
            Export::Svg => Diagram::draw(scene, action, style, underlay, watch).await?.svg.into_bytes(),
            Export::Png => Diagram::draw(scene, action, style, underlay, watch).await?.png()?,
            Export::Tabletop => Diagram::tabletop_map(scene, underlay)?,
        };
        store::save(path, &bytes).map_err(cannot_save(path))?;
        Ok(picture.err())
    }
}
