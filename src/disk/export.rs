//! Diagrams and tabletop maps made of a scene.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::zip;
use super::files::{Bundle, FileRef, MAP_MB, has_ending};
use super::opened::{Opened, numbered};
use super::save::cannot_save;
use super::store::{self, same_file};
use crate::diagram::{self, Diagram, Painting, Pictures, Style, Underlay};
use crate::grid::Point;
use crate::input::{Problem, words};
use crate::maps::{Bitmap, Floor, Tabletop};
use crate::odds::Watch;

use crate::scene::{Scene, Version};
use crate::sim::Action;

words! {
    #[derive(Default)]
    pub(crate) enum Export as "kind of file" {
        #[default]
        Png = "png",
        Svg = "svg",
        Universal = "dd2vtt" | "uvtt" | "df2vtt",
        Foundry = "json",
    }
}

impl Export {
    pub fn of(path: &Path) -> Result<Self, String> {
        path.extension().unwrap_or_default().to_string_lossy().parse()
    }

    /// `None` for a diagram.
    pub fn tabletop(self) -> Option<Tabletop> {
        match self {
            Self::Png | Self::Svg => None,
            Self::Universal => Some(Tabletop::Universal),
            Self::Foundry => Some(Tabletop::Foundry),
        }
    }
}

/// What goes into an export. A tabletop's map has no shot, and takes only the version from `style`.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Contents {
    pub action: Option<Action>,
    pub style: Style,
    pub painting: Painting,
}

pub(crate) struct Exported {
    pub path: PathBuf,
    pub version: Version,
    bytes: Vec<u8>,
    /// A Foundry scene's picture, and the name that the scene gives it.
    pub picture: Option<(String, Bitmap)>,
    /// A sentence for each thing that is not in it.
    pub notes: Vec<String>,
}

impl Opened {
    /// Makes the kind of file that `path` ends in.
    pub async fn export(
        &self,
        scene: &Scene,
        contents: Contents,
        path: &Path,
        watch: &Watch,
    ) -> Result<Exported, Problem> {
        let blame = |cause: String| Problem::new(cause).in_file(path.display());
        let kind = Export::of(path).map_err(blame)?;
        let shown = scene.setting.picture.as_ref();
        if self.reads(path)
            || shown.and_then(|it| self.picture_file(&it.file)).is_some_and(|it| same_file(&it.path, path))
        {
            return Err(blame("that is the scene's own file or picture; choose another name".into()));
        }
        // Upright and checked, as the window shows it.
        let own = shown.map(|it| {
            let bitmap = self.picture(&it.file)?;
            // To cover the fog over would leave what is under it in the file.
            let bitmap = match (contents.style.version == Version::Players && scene.setting.fog.is_on)
                .then(|| scene.for_players())
            {
                Some(known) => bitmap.masked(|[x, y]| {
                    let (across, down) =
                        (it.from.along(it.to - it.from, x), it.from.along(it.to - it.from, y));
                    known.setting.fog.seen.contains(Point { x: across.x, y: down.y }.square())
                })?,
                None => bitmap.fit_to_show()?,
            };
            Ok::<_, Problem>(Floor { bitmap, corners: [it.from, it.to] })
        });
        let notes = own
            .iter()
            .filter_map(|it| it.as_ref().err())
            .map(|problem| format!("Left out the scene's picture. {problem}"));
        let Contents { action, style, painting } = contents;
        let mut exported = Exported {
            path: path.into(),
            version: style.version,
            bytes: Vec::new(),
            picture: None,
            notes: notes.collect(),
        };
        let own = own.and_then(Result::ok);
        if let Some(tabletop) = kind.tabletop() {
            exported.fill_with_map(tabletop, scene, own, painting)?;
        } else {
            let underlay = own.as_ref().map_or(Underlay::Missing, |it| Underlay::Embedded(&it.bitmap));
            let pictures = Pictures { underlay, portraits: &self.portraits(scene) };
            let mut diagram = Diagram::draw(scene, action, style, pictures, watch).await?;
            exported.bytes = if kind == Export::Png {
                diagram.png()?
            } else {
                std::mem::take(&mut diagram.svg).into_bytes()
            };
            exported.notes.extend(diagram.notes);
        }
        Ok(exported)
    }
}

impl Exported {
    fn fill_with_map(
        &mut self,
        tabletop: Tabletop,
        scene: &Scene,
        own: Option<Floor>,
        painting: Painting,
    ) -> Result<(), Problem> {
        // The group will see the picture, whoever the file is for.
        let is_fogged = self.version == Version::Players && scene.setting.fog.is_on;
        let mut whole = scene.clone();
        whole.setting.fog = if is_fogged { whole.setting.fog } else { Arc::default() };
        let seen = whole.to_hand_out();
        self.notes
            .extend(is_fogged.then(|| "The fog is on, so it holds only what the players have seen.".into()));
        if scene.pieces.iter().any(|it| it.label.picture.is_some()) {
            self.notes.push("Tokens' pictures are left out.".into());
        }
        let written = if self.version == Version::Players { &seen } else { scene };

        let is_changed = !seen.walls.breaches().is_empty()
            || seen.walls.blocks().next().is_some()
            || !seen.setting.patches.is_empty();
        let painting = if is_changed { painting } else { Painting::Nothing };
        let is_kept = |it: &Floor| painting == Painting::Nothing && tabletop.takes(it, scene);
        self.notes.extend(match &own {
            None => Some("The scene has no picture, so one was drawn.".into()),
            Some(_) if painting == Painting::Changes => {
                Some("Painted the rubble, blocks and ground on a copy of the picture.".into())
            }
            Some(own) => (!is_kept(own)).then(|| "Redrew the picture, to put it on whole squares.".into()),
        });
        if own.is_some() && is_changed && painting == Painting::Nothing {
            self.notes.push(
                "Painted nothing on the picture, so it shows no breaches, blocks or new ground.".into(),
            );
        }
        let floor = match own {
            Some(own) if is_kept(&own) => own,
            own => diagram::floor(&seen, own.as_ref(), painting)?,
        };
        let side = floor.pixels_per_square();
        if tabletop == Tabletop::Universal && side < Floor::LEAST_PIXELS {
            self.notes.push(format!(
                "It has {side} pixels to a square, and Foundry 9 needs {}.",
                Floor::LEAST_PIXELS
            ));
        }
        let name = picture_name(&self.path, &floor.bitmap);
        self.bytes = tabletop.write(written, &floor, &name);
        self.notes.extend(tabletop.losses(written));
        if tabletop == Tabletop::Foundry {
            self.notes.insert(
                0,
                format!("Put {name} in Foundry's Data folder, and choose Import Data on an empty scene."),
            );
            self.picture = Some((name, floor.bitmap));
        }
        Ok(())
    }

    pub fn write(&self) -> Result<(), Problem> {
        if let Some((name, bitmap)) = &self.picture {
            let path = self.path.with_file_name(name);
            if !store::is_taken(&path) {
                store::write(&path, &bitmap.bytes).map_err(cannot_save(&path))?;
            }
        }
        store::write(&self.path, &self.bytes).map_err(cannot_save(&self.path))
    }

    /// For a download: its name and bytes, zipped with its picture if it has one.
    pub fn into_one_file(self) -> Result<(String, Vec<u8>), Problem> {
        let name = self.path.display().to_string();
        let Some((picture, bitmap)) = self.picture else { return Ok((name, self.bytes)) };
        let bundle = Bundle::from([(name, Arc::new(self.bytes)), (picture, bitmap.bytes)]);
        let path = self.path.with_extension("zip");
        Ok((path.display().to_string(), zip(&bundle).map_err(cannot_save(&path))?))
    }
}

/// One that no other file beside `path` has. It is plain, since Foundry takes it as an address.
fn picture_name(path: &Path, bitmap: &Bitmap) -> String {
    let map = FileRef::on_disk(path);
    let stem = map.stem().replace(|it: char| !it.is_alphanumeric() && it != '_', "-");
    let is_free = |name: &String| {
        let file = map.named(name);
        !store::is_taken(&file.path) || file.read(MAP_MB).is_ok_and(|it| it == *bitmap.bytes)
    };
    numbered(&format!("{stem}.{}", bitmap.ending())).find(is_free).unwrap_or_default()
}

/// Whether the file is an earlier diagram, which no scene beside it has taken for its picture.
pub(crate) fn is_a_spare_diagram(path: &Path) -> bool {
    let (file, name) = (FileRef::on_disk(path), path.file_name().unwrap_or_default().to_string_lossy());
    let names_it = |it: &FileRef| {
        it.read_text().is_ok_and(|text| text.contains(&*name))
            && Opened::read(it).is_ok_and(|it| it.reads(path))
    };
    path.is_file()
        && file.read(MAP_MB).is_ok_and(|bytes| Diagram::made(&bytes))
        && !file.beside().iter().filter(|it| has_ending(&it.path, &["toml"])).any(names_it)
}
