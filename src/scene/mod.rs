//! A situation on the map: its file format, its checks, and edits to it.

mod bestiary;
mod disguise;
mod drafting;
mod edit;
mod examples;
mod file;
mod fog;
mod gun;
mod history;
mod lighting;
mod limits;
mod orders;
mod parse;
mod piece;
mod plan;
mod players;
mod read;
mod read_creatures;
mod read_orders;
mod read_pieces;
mod resize;
mod rewrite;
mod setting;
mod stat_block;

#[cfg(test)]
mod tests;
mod traits;
mod write;
mod write_pieces;

pub(crate) use bestiary::Bestiary;
pub(crate) use edit::Edit;
pub(crate) use examples::{EXAMPLES, Example};
pub(crate) use file::SceneFile;
pub(crate) use fog::{Fog, FogBrush};
pub(crate) use gun::{Crew, Gun, GunDrill, Hangfire, LoadProgress, Miss, Repair, WhenCharged};
pub(crate) use history::{ClockStep, Fingerprint, Past, Record};
pub(crate) use lighting::{Ambience, Light, Lighting};
pub(crate) use limits::{Limits, Zone};
pub use orders::Verb;
pub(crate) use orders::{Drill, Finish, Initiative, Mark, OpenTurn, StandingOrder, Tactic, Victory};
pub(crate) use piece::{
    Conditions, Container, Creature, Label, Lasting, Marker, Piece, PieceId, Prop, Saves, Task, Toil,
};
pub(crate) use plan::Plan;
pub(crate) use players::Version;
pub(crate) use setting::{Cloud, Ground, Patch, Picture, Setting};
pub(crate) use stat_block::StatBlock;
pub(crate) use traits::Traits;

use crate::grid::{MapSize, Square, Walls};
use crate::input::choose;
use crate::rules::Rules;

/// Everything that a scene file holds, checked. It is also the snapshot that undo restores.
#[derive(Debug, Clone)]
pub(crate) struct Scene {
    pub setting: Setting,
    pub rules: Rules,
    pub walls: Walls,
    /// In order of id, which is file order.
    pub pieces: Vec<Piece>,
    /// Only in a scene on its way to or from a saved game.
    pub record: Option<std::sync::Arc<Record>>,
}

impl Scene {
    pub const MOST_PIECES: usize = 20_000;

    pub fn empty(size: MapSize) -> Self {
        Self {
            setting: Setting::default(),
            rules: Rules::default(),
            walls: Walls::new(size),
            pieces: Vec::new(),
            record: None,
        }
    }

    /// The walls keep the ground's height for the geometry. This brings it into line with the patches.
    fn raise_the_ground(&mut self) {
        self.walls.set_relief(self.setting.relief(self.walls.size));
    }

    /// Whether anything in it has been given a height.
    pub fn has_heights(&self) -> bool {
        self.walls.has_heights() || self.pieces.iter().any(|piece| piece.place.is_aloft())
    }

    /// The names of the map's picture and the tokens'.
    pub fn pictures(&self) -> impl Iterator<Item = &std::sync::Arc<str>> {
        self.setting
            .picture
            .iter()
            .map(|it| &it.file)
            .chain(self.pieces.iter().filter_map(|it| it.label.picture.as_ref()))
    }

    pub fn piece(&self, id: PieceId) -> Option<&Piece> {
        self.pieces.binary_search_by_key(&id, |piece| piece.id).ok().map(|index| &self.pieces[index])
    }

    pub fn pieces_on(&self, square: Square) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.place.nearest_to(square) == square)
    }

    /// By its id in the file, in any letter case.
    pub fn find(&self, typed: &str) -> Result<&Piece, String> {
        let exact = self.pieces.iter().find(|piece| *piece.label.id == *typed);
        exact.map_or_else(
            || choose("id", typed, self.pieces.iter().map(|piece| (&*piece.label.id, piece))),
            Ok,
        )
    }

    /// The gun that a piece fires: its own, or the one that it serves.
    pub fn gun_of<'a>(&'a self, piece: &'a Piece) -> Option<&'a Piece> {
        let serves = |gun: &&Piece| gun.crew.as_ref().is_some_and(|crew| crew.members.contains(&piece.id));
        piece.gun.as_ref().map(|_| piece).or_else(|| self.pieces.iter().find(serves))
    }

    /// The hit points that a creature or container has left.
    pub fn hp_of(&self, piece: &Piece) -> Option<i32> {
        let Some(container) = &piece.container else {
            return piece.creature.as_ref().map(|creature| creature.hp);
        };
        let whole = if container.detonated { 0 } else { self.rules.explosive(&container.item)?.hp.into() };
        Some(i32::saturating_sub_unsigned(whole, if container.detonated { 0 } else { container.damage }))
    }

    pub fn id_of(&self, id: PieceId) -> &str {
        self.piece(id).map_or("?", |piece| &piece.label.id)
    }

    pub fn name_of(&self, id: PieceId) -> &str {
        self.piece(id).map_or("?", |piece| piece.label.shown())
    }

    /// An id and a label that nothing has yet: `orc`, `orc-2`, `orc-3`.
    pub fn fresh(&self, stem: &str) -> (PieceId, Label) {
        let stem = stem.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('-');
        let mut ids =
            (1..).map(|n| if n == 1 && !stem.is_empty() { stem.to_owned() } else { format!("{stem}-{n}") });
        let id = ids.find(|id| self.pieces.iter().all(|piece| *piece.label.id != **id)).unwrap_or_default();
        (PieceId(self.pieces.last().map_or(0, |last| last.id.0 + 1)), Label::new(id))
    }
}
