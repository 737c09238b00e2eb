//! What the players' side can see, what it has seen, and what the GM has shown or hidden by hand.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Creature, Patch, Piece, PieceId, Scene, Setting};
use crate::grid::{Obstacles, Place, Point, SectionId, Square, SquareSet, Wall, Walls};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Fog {
    pub is_on: bool,
    /// With their own eyes, at any time.
    pub seen: SquareSet,
    /// By hand, whatever is in sight.
    pub revealed: SquareSet,
    pub concealed: SquareSet,
    cache: Cache,
}

/// What the GM does to squares by hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FogBrush {
    Reveal,
    Conceal,
    /// Sight decides again.
    BySight,
}

impl Fog {
    pub(super) fn new(is_on: bool, [seen, revealed, concealed]: [SquareSet; 3]) -> Self {
        Self { is_on, seen, revealed, concealed, cache: Cache::default() }
    }

    pub fn brushed(mut self, brush: FogBrush, squares: &SquareSet) -> Self {
        (self.revealed, self.concealed) = (self.revealed.without(squares), self.concealed.without(squares));
        match brush {
            FogBrush::Reveal => self.revealed = self.revealed.with(squares),
            FogBrush::Conceal => {
                (self.concealed, self.seen) = (self.concealed.with(squares), self.seen.without(squares))
            }
            FogBrush::BySight => {}
        }
        self
    }
}

/// Each viewer's sight, shared by all of a game's scenes, so that a move costs the sight of one creature.
#[derive(Debug, Clone, Default)]
struct Cache(Arc<Mutex<Option<Sights>>>);

#[derive(Debug)]
struct Sights {
    /// As they really are.
    walls: Walls,
    obstacles: Arc<Obstacles>,
    by_viewer: Vec<(Place, SquareSet)>,
}

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Sights {
    /// A secret door stops sight as the wall that it passes for does, or the edge of the fog would show it.
    fn among(scene: &Scene) -> Self {
        let mut seeming = scene.walls.clone();
        for (id, door) in scene.walls.iter().filter(|(_, it)| it.is_concealed()) {
            seeming.replace(id, Some(scene.disguised(door)));
        }
        Self { walls: scene.walls.clone(), obstacles: Obstacles::of(&seeming).into(), by_viewer: Vec::new() }
    }

    fn of(&mut self, viewers: &[Place]) -> SquareSet {
        self.by_viewer.retain(|(place, _)| viewers.contains(place));
        for &viewer in viewers {
            if self.by_viewer.iter().all(|(place, _)| *place != viewer) {
                self.by_viewer.push((viewer, self.obstacles.seen_from(viewer)));
            }
        }
        self.by_viewer.iter().fold(SquareSet::default(), |all, (_, seen)| all.with(seen))
    }
}

/// The map as the fog leaves it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Visibility {
    /// Shown as they are now.
    pub clear: SquareSet,
    /// Those, and the ones that are shown dimmed and with nobody on them.
    pub known: SquareSet,
}

impl Scene {
    fn players_own(&self) -> impl Iterator<Item = &Piece> {
        let side = self.players_side();
        self.pieces.iter().filter(move |piece| self.side_of(piece.id) == Some(&side))
    }

    /// Those of the players' side who have their eyes open.
    pub fn viewers(&self) -> Vec<Place> {
        let awake = self.players_own().filter(|it| it.creature.as_ref().is_some_and(Creature::is_standing));
        awake.map(|it| it.place).collect()
    }

    fn with_sights<T>(&self, look: impl FnOnce(&mut Sights) -> T) -> T {
        let mut kept = self.setting.fog.cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|it| !it.walls.is_seen_through_alike(&self.walls));
        look(kept.get_or_insert_with(|| Sights::among(self)))
    }

    fn in_sight(&self) -> SquareSet {
        self.with_sights(|it| it.of(&self.viewers())).without(&self.setting.fog.concealed)
    }

    /// Adds what is in sight now to what has been seen.
    pub fn explored(mut self) -> Self {
        let seen = self.setting.fog.is_on.then(|| self.in_sight().with(&self.setting.fog.seen));
        if let Some(seen) = seen.filter(|it| *it != self.setting.fog.seen) {
            Arc::make_mut(&mut self.setting.fog).seen = seen;
        }
        self
    }

    /// `None` with the fog off.
    pub fn visibility(&self) -> Option<Visibility> {
        self.visibility_among(&self.walls)
    }

    /// A block shows its face to the floor beside it. That goes by the walls that are drawn, or a secret door would
    /// leave a dark gap in its row.
    fn visibility_among(&self, drawn: &Walls) -> Option<Visibility> {
        let fog = Some(&self.setting.fog).filter(|it| it.is_on)?;
        let own =
            self.players_own().filter(|it| !it.label.hidden).flat_map(|it| it.place.squares()).collect();
        let unfloored = SquareSet::from_iter(
            drawn.built_on().filter(|it| drawn.size.holds(*it) && !drawn.has_floor(*it)),
        );
        let shown = |sighted: SquareSet| {
            let floor = sighted.without(&unfloored);
            let faces = unfloored.iter().filter(|it| it.around(1).any(|next| floor.contains(next))).collect();
            floor.with(&faces).with(&fog.revealed).without(&fog.concealed).with(&own)
        };
        let in_sight = self.in_sight();
        Some(Visibility { known: shown(in_sight.clone().with(&fog.seen)), clear: shown(in_sight) })
    }

    /// The pieces that the fog keeps from the players.
    pub fn out_of_sight(&self) -> Vec<PieceId> {
        let fog = &self.setting.fog;
        if !fog.is_on {
            return Vec::new();
        }
        let (side, viewers, in_sight) = (self.players_side(), self.viewers(), self.in_sight());
        let obstacles = self.with_sights(|it| it.obstacles.clone());
        let is_seen = |piece: &Piece| {
            let any = |set: &SquareSet| piece.place.squares().any(|it| set.contains(it));
            match piece.place {
                _ if self.side_of(piece.id) == Some(&side) || any(&fog.revealed) => true,
                place if place.squares().all(|it| fog.concealed.contains(it)) => false,
                place if place == Place::one(place.at) => any(&in_sight),
                place => {
                    any(&in_sight) && !place.is_aloft()
                        || viewers.iter().any(|it| obstacles.walls().is_in_sight(*it, place))
                }
            }
        };
        self.pieces.iter().filter(|it| !is_seen(it)).map(|it| it.id).collect()
    }

    /// This version of `real`, cut down to the squares that the players know.
    pub(super) fn within_fog_of(mut self, real: &Self) -> Self {
        let Some(Visibility { clear, known }) = real.visibility_among(&self.walls) else { return self };
        let (size, runs) = (self.walls.size, known.runs());
        self.walls = known_walls(&self.walls, &known);
        let setting = &mut self.setting;
        let part = |patch: &Patch, [from, to]: [Square; 2]| {
            let (from, to) =
                (Square::new(from.x.max(patch.from.x), from.y), Square::new(to.x.min(patch.to.x), to.y));
            (from.x <= to.x && patch.holds(from)).then_some(Patch { from, to, ..*patch })
        };
        let patches = setting.patches.iter().filter_map(|it| it.within(size));
        setting.patches = patches.flat_map(|it| runs.iter().filter_map(move |run| part(&it, *run))).collect();
        for cloud in &mut setting.clouds {
            cloud.squares = cloud.squares.iter().copied().filter(|it| clear.contains(*it)).collect();
        }
        setting.clouds.retain(|it| !it.squares.is_empty());
        Arc::make_mut(&mut setting.lighting)
            .lights
            .retain(|it| known.contains(Point::from_squares(it.at).square()));
        let unknown = size.squares().filter(|it| !known.contains(*it)).collect();
        self.setting = Setting { fog: Fog::new(true, [known, clear, unknown]).into(), ..self.setting };
        self.raise_the_ground();
        self
    }
}

impl Visibility {
    pub fn shows(&self, walls: &Walls, section: SectionId) -> bool {
        faces(walls, section, &self.clear)
    }
}

fn faces(walls: &Walls, section: SectionId, squares: &SquareSet) -> bool {
    match section {
        SectionId::Block(square) => squares.contains(square),
        SectionId::Wall(id, _) => walls.get(id).is_some_and(|wall| {
            let middle = walls.middle(section);
            wall.squares_beside(middle).into_iter().chain([middle.square()]).any(|it| squares.contains(it))
        }),
    }
}

fn known_walls(all: &Walls, known: &SquareSet) -> Walls {
    let mut walls = Walls::new(all.size);
    for (square, fabric) in all.blocks().filter(|(square, _)| known.contains(*square)) {
        walls.set_block(square, Some(fabric));
        walls.set_block_height(square, all.block_height(square));
        *walls.wear_mut(SectionId::Block(square)) = all.wear(SectionId::Block(square));
    }
    for (id, wall) in all.iter() {
        let kept =
            Vec::from_iter((0..wall.sections()).filter(|it| faces(all, SectionId::Wall(id, *it), known)));
        // A door is seen whole or not at all, since it hangs from one end.
        if wall.opens() && !kept.is_empty() {
            walls.add_part(all, id, wall.clone(), Point::default());
            continue;
        }
        for run in kept.chunk_by(|a, b| a + 1 == *b) {
            let (from, to) = (wall.section_ends(run[0]).0, wall.section_ends(run[run.len() - 1]).1);
            walls.add_part(all, id, Wall { from, to, ..wall.clone() }, Point::default());
        }
    }
    walls
}
