//! What is selected, and what can be done to all of it at once.

use rustc_hash::FxHashSet;

use crate::grid::{Place, SectionId, Square, WallId};
use crate::scene::{Edit, PieceId, Scene};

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
