//! What is selected, and what can be done to all of it at once.

use bevy::math::{IVec2, Rect, Vec2};
use rustc_hash::FxHashSet;

use crate::grid::{Place, SectionId, Square, Wall, WallId};
use crate::scene::{Edit, PieceId, Scene};
use crate::style::spot;

/// A thing on the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Thing {
    Piece(PieceId),
    Section(SectionId),
}

impl Thing {
    pub fn wall(id: WallId) -> Self {
        Self::Section(SectionId::Wall(id, 0))
    }

    /// A wall is selected whole, whichever section was clicked.
    pub fn whole(self) -> Self {
        if let Self::Section(SectionId::Wall(id, _)) = self { Self::wall(id) } else { self }
    }

    pub fn removal(self) -> Edit {
        match self {
            Self::Piece(id) => Edit::Remove(id),
            Self::Section(SectionId::Wall(id, _)) => Edit::SetWall(id, None),
            Self::Section(SectionId::Block(square)) => Edit::SetBlock(square, None),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Selection(pub Vec<Thing>);

impl From<Option<Thing>> for Selection {
    fn from(thing: Option<Thing>) -> Self {
        Self(Vec::from_iter(thing))
    }
}

impl Selection {
    /// The one thing, if there is just one.
    pub fn only(&self) -> Option<Thing> {
        if let [thing] = self.0[..] { Some(thing) } else { None }
    }

    pub fn add(&mut self, things: impl IntoIterator<Item = Thing>) {
        let mut held: FxHashSet<_> = self.0.iter().map(|it| it.whole()).collect();
        self.0.extend(things.into_iter().filter(|it| held.insert(it.whole())));
    }

    pub fn toggle(&mut self, thing: Thing) {
        if self.0.extract_if(.., |it| it.whole() == thing.whole()).count() == 0 {
            self.0.push(thing);
        }
    }

    pub fn pieces(&self) -> Vec<PieceId> {
        self.0.iter().filter_map(|it| if let Thing::Piece(id) = it { Some(*id) } else { None }).collect()
    }

    pub fn sections(&self) -> impl Iterator<Item = SectionId> {
        self.0.iter().filter_map(|it| if let Thing::Section(section) = it { Some(*section) } else { None })
    }

    pub fn walls(&self) -> Vec<WallId> {
        self.sections()
            .filter_map(|it| if let SectionId::Wall(id, _) = it { Some(id) } else { None })
            .collect()
    }

    pub fn blocks(&self) -> Vec<Square> {
        self.sections().filter_map(|it| if let SectionId::Block(at) = it { Some(at) } else { None }).collect()
    }

    pub fn add_connected(&mut self, scene: &Scene) {
        let mut reached = FxHashSet::default();
        for id in self.walls() {
            if !reached.contains(&id) {
                let connected = scene.walls.connected(id);
                reached.extend(connected.iter().copied());
                self.add(connected.into_iter().map(Thing::wall));
            }
        }
        let mut blocks = self.blocks();
        let (mut seen, mut index): (FxHashSet<_>, _) = (blocks.iter().copied().collect(), 0);
        while let Some(&at) = blocks.get(index) {
            let alike = |next: &Square| scene.walls.block(*next) == scene.walls.block(at);
            blocks.extend(at.beside().into_iter().filter(|next| alike(next) && seen.insert(*next)));
            index += 1;
        }
        self.add(blocks.into_iter().map(|at| Thing::Section(SectionId::Block(at))));
    }

    /// Every wall of a kind and make that is selected already.
    pub fn add_alike(&mut self, scene: &Scene) {
        let mut makes: Vec<_> = self
            .walls()
            .into_iter()
            .filter_map(|id| scene.walls.get(id))
            .map(|it| (it.kind, it.fabric))
            .collect();
        makes.dedup();
        self.add(
            scene
                .walls
                .iter()
                .filter(|(_, it)| makes.contains(&(it.kind, it.fabric)))
                .map(|(id, _)| Thing::wall(id)),
        );
    }

    pub fn removal(&self) -> Edit {
        Edit::Many(self.0.iter().map(|thing| thing.removal()).collect())
    }

    /// Whether a drag from here moves its walls and blocks: it starts on one of its things, or on bare floor inside them.
    pub fn is_gripped_at(&self, scene: &Scene, at: Vec2, thing: Option<Thing>) -> bool {
        let ends =
            self.walls().into_iter().filter_map(|id| scene.walls.get(id)).flat_map(|it| [it.from, it.to]);
        let bounds = ends.map(spot).fold(Rect::EMPTY, |bounds, end| bounds.union_point(end));
        match thing {
            _ if self.sections().next().is_none() => false,
            Some(thing) => self.0.iter().any(|it| it.whole() == thing.whole()),
            None => self.walls().len() > 1 && bounds.contains(at),
        }
    }

    /// All of it moved, and the selection that it then is.
    pub fn shifted(&self, scene: &Scene, by: IVec2) -> (Edit, Self) {
        let (step, moved) = (Square::new(by.x, by.y).corner(), |at: Square| at.offset(by.x, by.y));
        let walls = self.walls().into_iter().filter_map(|id| {
            let old = scene.walls.get(id)?;
            Some(Edit::SetWall(id, Some(Wall { from: old.from + step, to: old.to + step, ..old.clone() })))
        });
        let lifted = self.blocks().into_iter().map(|at| Edit::SetBlock(at, None));
        let laid = self.blocks().into_iter().flat_map(|at| {
            let (fabric, height) = (scene.walls.block(at), scene.walls.block_height(at));
            [Edit::SetBlock(moved(at), fabric), Edit::SetBlockHeight(moved(at), height)]
        });
        let pieces = self.pieces().into_iter().filter_map(|id| scene.piece(id));
        let pieces = pieces.map(|it| Edit::put(it.moved_to(moved(it.place.at))));
        let things = self.0.iter().map(|thing| match *thing {
            Thing::Section(SectionId::Block(at)) => Thing::Section(SectionId::Block(moved(at))),
            other => other,
        });
        (Edit::Many(walls.chain(lifted).chain(laid).chain(pieces).collect()), Self(things.collect()))
    }

    /// Copies in the nearest place where they fit, and the selection that they will be.
    pub fn duplicated(&self, scene: &Scene) -> Option<(Edit, Self)> {
        let (pieces, walls, blocks) = (self.pieces(), self.walls(), self.blocks());
        let ends = walls
            .iter()
            .filter_map(|id| scene.walls.get(*id))
            .flat_map(|it| [it.from.square(), it.to.square()]);
        let stood_on =
            pieces.iter().filter_map(|id| scene.piece(*id)).flat_map(|it| Place::squares(it.place));
        let squares: Vec<_> = stood_on.chain(ends).chain(blocks.iter().copied()).collect();
        let span = |axis: fn(&Square) -> i32| {
            Some(squares.iter().map(axis).max()? - squares.iter().map(axis).min()? + 1)
        };
        let (across, down) = (span(|it| it.x)?, span(|it| it.y)?);
        let steps = (0..4)
            .flat_map(|more| [(across + more, 0), (0, down + more), (-across - more, 0), (0, -down - more)]);
        steps.chain([(1, 1), (-1, -1)]).find_map(|(x, y)| {
            let edit = scene.with_copies(&pieces, &walls, &blocks, Square::new(x, y));
            let after = scene.clone().edited(edit.clone()).ok()?;
            let new_pieces = after.pieces[scene.pieces.len()..].iter().map(|it| Thing::Piece(it.id));
            let new_walls = after.walls.iter().skip(scene.walls.count()).map(|(id, _)| Thing::wall(id));
            let new_blocks = blocks.iter().map(|at| Thing::Section(SectionId::Block(at.offset(x, y))));
            Some((edit, Self(new_pieces.chain(new_walls).chain(new_blocks).collect())))
        })
    }
}
