//! Edits that take some working out: a room, a door in a wall, fresh ground, copies.

use super::{Edit, Gun, Label, Patch, Piece, PieceId, Scene, Setting};
use crate::grid::{Gap, Height, Point, Square, View, Wall, WallId};
use crate::input::slug;
use crate::rules::ItemId;

impl Scene {
    pub(super) fn fit_wall(&mut self, mut new: Wall) {
        self.cut_walls(&mut new);
        self.walls.add(new);
    }

    /// Makes room for `new`. A door or window with no height of its own takes that of the wall which it is cut into.
    pub(super) fn cut_walls(&mut self, new: &mut Wall) {
        let old = self.walls.clone();
        for (id, wall) in old.iter().filter(|(_, wall)| wall.from != wall.to) {
            let in_line = wall.is_in_line_with(new, Gap::ROUNDING);
            let mut cuts = [new.from, new.to].map(|end| (wall.nearest_to(end), end));
            if !in_line || (cuts[0].0 - cuts[1].0).length() <= Gap::ROUNDING {
                continue;
            }
            new.height = new.height.or(wall.height.filter(|height| new.opens() && *height > new.clearance));
            cuts.sort_by(|a, b| (a.0 - wall.from).length().total_cmp(&(b.0 - wall.from).length()));
            // What is left runs to the new wall's own ends, so that the joints are exact.
            let rests =
                [(cuts[0].0 != wall.from, wall.from, cuts[0].1), (cuts[1].0 != wall.to, cuts[1].1, wall.to)];
            let mut name = wall.name.clone();
            for (_, from, to) in rests.into_iter().filter(|(is_left, ..)| *is_left) {
                self.walls.add_part(
                    &old,
                    id,
                    Wall { name: name.take(), from, to, ..wall.clone() },
                    Point::default(),
                );
            }
            self.walls.replace(id, None);
        }
    }

    /// Where something that is rolled towards a square comes to. It slides along a wall or a bank, and passes neither.
    pub fn rolled(&self, mut at: Square, towards: Square) -> Square {
        let view = View { solid: Wall::stops_movement, ..self.walls.view() };
        loop {
            let (x, y) = ((towards.x - at.x).signum(), (towards.y - at.y).signum());
            let mut steps = [(x, y), (x, 0), (0, y)].into_iter().map(|(x, y)| at.offset(x, y));
            let is_open = |next: Square| {
                self.walls.has_floor(next)
                    && view.clear(at, next)
                    && self.walls.ground(next) - self.walls.ground(at) <= Height::SQUARE
            };
            match steps.find(|next| *next != at && is_open(*next)) {
                Some(next) => at = next,
                None => return at,
            }
        }
    }

    /// Four walls like `pattern`. A stretch that a neighbouring room has already walled is left as it is, doors and all.
    pub fn room(&self, a: Point, c: Point, pattern: &Wall) -> Edit {
        let (b, d) = (Point { x: c.x, y: a.y }, Point { x: a.x, y: c.y });
        let mut edits = Vec::new();
        for (from, to) in [(a, b), (b, c), (c, d), (d, a)] {
            let (mut start, end) = (from.min(to), from.max(to));
            let side = Wall { from: start, to: end, ..pattern.clone() };
            let along = self.walls.iter().map(|(_, it)| (it.from.min(it.to), it.from.max(it.to)));
            let mut built: Vec<_> =
                along.filter(|it| side.offset_of(it.0) + side.offset_of(it.1) == 0.0).collect();
            built.sort_unstable();
            for (built_from, built_to) in built.into_iter().chain([(end, end)]) {
                if start < built_from.min(end) {
                    edits.push(Edit::AddWall(Wall { from: start, to: built_from.min(end), ..side.clone() }));
                }
                start = start.max(built_to);
            }
        }
        Edit::Many(edits)
    }

    /// Patches that the new ones bury are dropped, and squares in a row are joined.
    pub fn paved(&self, new: impl IntoIterator<Item = Patch>) -> Edit {
        let mut patches = self.setting.patches.to_vec();
        for mut new in new.into_iter().filter_map(|patch| patch.within(self.walls.size)) {
            let joined = |last: &Patch| {
                let from = Square::new(last.from.x.min(new.from.x), last.from.y.min(new.from.y));
                let to = Square::new(last.to.x.max(new.to.x), last.to.y.max(new.to.y));
                let mut squares =
                    (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| Square::new(x, y)));
                ((last.ground, last.elevation) == (new.ground, new.elevation)
                    && squares.all(|it| last.holds(it) || new.holds(it)))
                .then_some(Patch { from, to, ..new })
            };
            new = patches.last().and_then(joined).unwrap_or(new);
            for old in patches.iter_mut().filter(|old| new.holds(old.from) && new.holds(old.to)) {
                old.ground.take_if(|_| new.ground.is_some());
                old.elevation.take_if(|_| new.elevation.is_some());
            }
            patches.retain(|old| old.ground.is_some() || old.elevation.is_some());
            patches.push(new);
        }
        Edit::setting(Setting { patches: patches.into(), ..self.setting.clone() })
    }

    /// Takes up the ground that was laid on these squares, and levels them. `None` if none was.
    pub fn unpaved(&self, squares: impl IntoIterator<Item = Square>) -> Option<Edit> {
        let mut patches = self.setting.patches.to_vec();
        for hole in squares {
            let around = |patch: Patch| {
                let (Patch { from, to, .. }, Square { x, y }) = (patch, hole);
                let parts = match patch.holds(hole) {
                    false => vec![[from, to]],
                    true => vec![
                        [from, Square::new(to.x, y - 1)],
                        [Square::new(from.x, y), Square::new(x - 1, y)],
                        [Square::new(x + 1, y), Square::new(to.x, y)],
                        [Square::new(from.x, y + 1), to],
                    ],
                };
                let parts = parts.into_iter().filter(|[from, to]| from.x <= to.x && from.y <= to.y);
                parts.map(move |[from, to]| Patch { from, to, ..patch })
            };
            patches =
                patches.into_iter().filter_map(|it| it.within(self.walls.size)).flat_map(around).collect();
        }
        (*patches != *self.setting.patches)
            .then(|| Edit::setting(Setting { patches: patches.into(), ..self.setting.clone() }))
    }

    /// With another weapon. A gun that was called after its kind is called after the new one.
    pub fn rearmed(&self, piece: &Piece, item: ItemId, title: &str) -> Piece {
        let mut label = piece.label.clone();
        if let Some(old) = piece.item().filter(|_| piece.creature.is_none()) {
            let shown = slug(label.shown());
            let kind = shown.trim_end_matches(|it: char| it.is_ascii_digit() || it == '-');
            if kind == old.name.as_ref() || kind == slug(self.rules.title(old)) {
                let is_taken = self.pieces.iter().any(|it| it.label.shown() == title);
                label.name = Some(if is_taken { self.numbered(title).into() } else { title.into() });
            }
        }
        Piece { label, gun: Some(Gun::new(item)), ..piece.clone() }
    }

    /// This scene with copies `step` away. A gun's copy is served by the copies of its crew.
    pub fn with_copies(&self, pieces: &[PieceId], walls: &[WallId], blocks: &[Square], step: Square) -> Edit {
        let mut named = Scene { pieces: self.pieces.clone(), ..Scene::empty(self.walls.size) };
        for old in pieces.iter().filter_map(|id| self.piece(*id)) {
            let (id, label) = named.fresh(&old.label.id);
            let label = Label {
                id: label.id,
                name: old.label.name.as_deref().map(|it| named.numbered(it).into()),
                ..old.label.clone()
            };
            named.pieces.push(Piece { id, label, ..old.moved_to(old.place.at.offset(step.x, step.y)) });
        }
        let mut copies = named.pieces.split_off(self.pieces.len());
        let ids: Vec<_> = pieces.iter().copied().zip(copies.iter().map(|copy| copy.id)).collect();
        let copy_of = |id: PieceId| ids.iter().find(|(old, _)| *old == id).map(|(_, new)| *new);
        for copy in &mut copies {
            copy.crew
                .iter_mut()
                .for_each(|it| it.members = it.members.iter().copied().filter_map(copy_of).collect());
            copy.creature.iter_mut().for_each(|it| it.task = None);
            if let Some(gun) = &mut copy.gun {
                gun.feed = gun.feed.and_then(copy_of);
                gun.drill.load.loaders.clear();
            }
            copy.container.iter_mut().for_each(|it| it.set_against = None);
        }
        let walls = walls.iter().filter_map(|id| self.walls.get(*id)).map(|wall| {
            Edit::AddWall(Wall {
                name: None,
                from: wall.from + step.corner(),
                to: wall.to + step.corner(),
                ..wall.clone()
            })
        });
        let blocks = blocks.iter().flat_map(|&at| {
            let to = at.offset(step.x, step.y);
            [Edit::SetBlock(to, self.walls.block(at)), Edit::SetBlockHeight(to, self.walls.block_height(at))]
        });
        Edit::Many(copies.into_iter().map(Edit::put).chain(walls).chain(blocks).collect())
    }
}
