//! How far each square is from a goal, worked out only as far as anyone asks.
//!
//! Routes ignore who stands where, so every trial shares them. They are exact, so no result depends on what is kept.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::Gait;
use crate::grid::{Bounds, Diagonals, Paces, Place, SectionId, Square, Tiles, WallId, Walls};
use crate::scene::{Ground, Patch};
use crate::sim::field::Field;

/// Past this everything is forgotten, so that memory stays flat over any number of trials.
const MOST_BYTES: usize = 24 << 20;
/// Room for the largest creature to pass outside a wall, and to be asked about there.
const MARGIN: i32 = 6;

const NEIGHBOURS: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The effort of a step to each neighbour, or 0 where there is none to take.
type Efforts = Option<[u8; 8]>;

/// The steps from a square that lead nearer to a goal, best first.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Steps {
    count: u8,
    /// Each is a neighbour's index, and above that the effort.
    packed: [u8; 8],
}

impl Steps {
    /// Each square, with how many times over the step counts.
    #[inline]
    pub fn from(self, at: Square) -> impl Iterator<Item = (Square, u32)> {
        // Shifting keeps them in a register, which indexing does not.
        let packed = u64::from_le_bytes(self.packed);
        (0..self.count).map(move |index| {
            let step = (packed >> (8 * index)) as u8;
            let (dx, dy) = NEIGHBOURS[usize::from(step & 7)];
            (at.offset(dx, dy), u32::from(step >> 3))
        })
    }
}

#[derive(Debug, Clone, Copy)]
struct Cell {
    left: Paces,
    steps: Option<Steps>,
}

impl Default for Cell {
    fn default() -> Self {
        Self { left: Paces::ENDLESS, steps: None }
    }
}

/// Dijkstra's search outwards from a goal, paused.
struct Search {
    cells: Tiles<Cell>,
    open: BinaryHeap<Reverse<(Paces, Square)>>,
}

impl Search {
    #[inline]
    fn has_settled(&self, at: Square) -> bool {
        self.open.peek().is_none_or(|Reverse((next, _))| self.cells.get(at).left <= *next)
    }

    fn reaches(&self, at: Square) -> bool {
        self.cells.get(at).left != Paces::ENDLESS
    }

    fn bytes(&self) -> usize {
        self.cells.bytes() + self.open.capacity() * size_of::<(Paces, Square)>()
    }
}

/// All that routes depend on and play cannot change.
struct Map(Walls, Arc<[Patch]>, Ground, Diagonals);

/// What play has changed: the breaches, and those swung doors and windows that bar the way when shut.
type Changes = (Vec<SectionId>, Vec<WallId>);

#[derive(Default)]
pub(in crate::sim) struct Routes {
    map: Option<Map>,
    /// Everything built, paved or asked about, and a margin. The map is bare beyond it, so no shortest way leaves
    /// it, and the same fight costs the same on a map of any size.
    bounds: Option<Bounds>,
    changes: IndexSet<Changes, FxBuildHasher>,
    /// An index into `changes`, until the walls may have changed.
    current: Option<usize>,
    efforts: IndexMap<(usize, Gait), Tiles<Efforts>, FxBuildHasher>,
    /// By an index into `efforts`, and the goal.
    searches: IndexMap<(usize, Place), Search, FxBuildHasher>,
    /// The searches that have run to their end.
    finished: Vec<usize>,
    last: Option<(Gait, Place, usize)>,
    bytes: usize,
}

impl Routes {
    /// Forgets everything, unless this is the map that it was learnt on.
    pub fn take_up(&mut self, field: &Field) {
        let (setting, diagonals) = (field.setting, field.diagonals());
        let is_known = self.map.as_ref().is_some_and(|Map(walls, patches, ground, known)| {
            walls.shares_layout_with(field.walls)
                && Arc::ptr_eq(patches, &setting.patches)
                && (*ground, *known) == (setting.ground, diagonals)
        });
        if !is_known {
            let map = Map(field.walls.as_drawn(), setting.patches.clone(), setting.ground, diagonals);
            *self = Self { map: Some(map), ..Self::default() };
        }
        self.walls_may_have_changed();
    }

    pub fn walls_may_have_changed(&mut self) {
        (self.current, self.last) = (None, None);
    }

    /// The length of the shortest way from `at` on to the goal. `None` if there is none.
    #[inline]
    pub fn length(&mut self, field: &Field, gait: Gait, goal: Place, at: Square) -> Option<Paces> {
        let index = self.settle(field, gait, goal, at)?;
        Some(self.searches[index].cells.get(at).left)
    }

    #[inline(always)]
    pub(super) fn steps(&mut self, field: &Field, gait: Gait, goal: Place, at: Square) -> Steps {
        let known = self.last_search(gait, goal).and_then(|it| self.searches[it].cells.get(at).steps);
        known.unwrap_or_else(|| self.find_steps(field, gait, goal, at))
    }

    #[inline(never)]
    fn find_steps(&mut self, field: &Field, gait: Gait, goal: Place, at: Square) -> Steps {
        self.settle(field, gait, goal, at)
            .map_or_else(Steps::default, |index| self.rank_steps(field, index, at))
    }

    /// The first square on the shortest way.
    pub fn next_step(&mut self, field: &Field, gait: Gait, goal: Place, at: Square) -> Option<Square> {
        self.steps(field, gait, goal, at).from(at).next().map(|(to, _)| to)
    }

    #[inline]
    fn last_search(&self, gait: Gait, goal: Place) -> Option<usize> {
        self.last.filter(|last| (last.0, last.1) == (gait, goal)).map(|last| last.2)
    }

    /// The search that has got as far as `at`, if it ever can.
    #[inline]
    fn settle(&mut self, field: &Field, gait: Gait, goal: Place, at: Square) -> Option<usize> {
        let index = self.last_search(gait, goal).or_else(|| self.known_search(gait, goal));
        match index.filter(|index| self.searches[*index].cells.get(at).steps.is_some()) {
            Some(index) => Some(index),
            None => self.settle_anew(field, gait, goal, at),
        }
    }

    #[inline]
    fn known_search(&mut self, gait: Gait, goal: Place) -> Option<usize> {
        let (last_gait, _, last) = self.last?;
        let (&(efforts, _), _) = self.searches.get_index(last).filter(|_| last_gait == gait)?;
        let index = self.searches.get_index_of(&(efforts, goal))?;
        self.last = Some((gait, goal, index));
        Some(index)
    }

    fn settle_anew(&mut self, field: &Field, gait: Gait, goal: Place, at: Square) -> Option<usize> {
        let wanted = Bounds::of_square(at).and(Bounds::of_square(goal.at)).widened(MARGIN, field.walls.size);
        if !self.bounds.is_some_and(|bounds| bounds.encloses(wanted)) {
            self.widen(field, wanted);
        }
        let index = self.last_search(gait, goal).unwrap_or_else(|| self.search(field, gait, goal));
        if !self.searches[index].has_settled(at) && !self.is_cut_off(field, index, at) {
            self.expand(field, index, at);
        }
        self.searches[index].reaches(at).then_some(index)
    }

    #[cold]
    fn widen(&mut self, field: &Field, wanted: Bounds) {
        let known = self.bounds.unwrap_or_else(|| {
            let paved = field.setting.patches.iter().flat_map(|patch| [patch.from, patch.to]);
            let squares =
                field.walls.built_on().chain(paved).chain(field.roster.iter().map(|it| it.place.at));
            squares.map(Bounds::of_square).fold(wanted, Bounds::and)
        });
        let margin = if self.bounds.is_some() { 4 * MARGIN } else { MARGIN };
        self.bounds = Some(known.and(wanted).widened(margin, field.walls.size));
        self.forget();
    }

    fn forget(&mut self) {
        *self = Self { map: self.map.take(), bounds: self.bounds, ..Self::default() };
    }

    fn search(&mut self, field: &Field, gait: Gait, goal: Place) -> usize {
        if self.bytes > MOST_BYTES {
            self.forget();
        }
        let bounds = self.bounds.unwrap_or_default();
        let changes = *self.current.get_or_insert_with(|| {
            let swung = field.walls.swung().filter(|(_, it)| !it.gives_way());
            self.changes.insert_full((field.walls.breaches(), swung.map(|(id, _)| id).collect())).0
        });
        let efforts = self.efforts.entry((changes, gait));
        let key = (efforts.index(), goal);
        efforts.or_insert_with(|| Tiles::new(bounds));
        let search = self.searches.entry(key);
        let index = search.index();
        search.or_insert_with(|| {
            let mut search = Search { cells: Tiles::new(bounds), open: BinaryHeap::new() };
            for start in starts(field, gait, goal) {
                search.cells.get_mut(start).into_iter().for_each(|cell| cell.left = Paces::default());
                search.open.push(Reverse((Paces::default(), start)));
            }
            self.bytes += search.bytes();
            search
        });
        self.last = Some((gait, goal, index));
        index
    }

    /// Whoever could reach this goal could go on to that of a finished search, which never got to `at`.
    /// So a sealed room costs one flood, not one for each square that someone stands on.
    fn is_cut_off(&self, field: &Field, index: usize, at: Square) -> bool {
        let key = |index: usize| self.searches.get_index(index).map(|(key, _)| *key);
        let Some((efforts, goal)) = key(index) else { return false };
        let gait = self.efforts.get_index(efforts).map(|(key, _)| key.1);
        self.finished.iter().filter(|other| key(**other).is_some_and(|key| key.0 == efforts)).any(|other| {
            let other = &self.searches[*other];
            !other.reaches(at)
                && gait.is_some_and(|gait| starts(field, gait, goal).all(|it| other.reaches(it)))
        })
    }

    fn expand(&mut self, field: &Field, index: usize, until: Square) {
        let Some((&(efforts, _), search)) = self.searches.get_index_mut(index) else { return };
        let Some((&(_, gait), efforts)) = self.efforts.get_index_mut(efforts) else { return };
        let (before, diagonals) = (search.bytes() + efforts.bytes(), field.diagonals());
        while !search.has_settled(until)
            && let Some(Reverse((left, to))) = search.open.pop()
        {
            if search.cells.get(to).left < left {
                continue;
            }
            for (neighbour, (dx, dy)) in NEIGHBOURS.into_iter().enumerate() {
                let from = to.offset(-dx, -dy);
                let known = search.cells.get(from).left;
                if known <= left.and_step(diagonals, from, to, 1) {
                    continue;
                }
                let effort = efforts_from(field, gait, efforts, from)[neighbour];
                let longer = left.and_step(diagonals, from, to, effort.into());
                if effort > 0
                    && longer < known
                    && let Some(cell) = search.cells.get_mut(from)
                {
                    cell.left = longer;
                    search.open.push(Reverse((longer, from)));
                }
            }
        }
        self.finished.extend(search.open.is_empty().then_some(index));
        self.bytes += search.bytes() + efforts.bytes() - before;
    }

    /// Of equal ways, the one that keeps nearest to the straight line comes first.
    fn rank_steps(&mut self, field: &Field, index: usize, at: Square) -> Steps {
        let Some((&(efforts, goal), search)) = self.searches.get_index_mut(index) else {
            return Steps::default();
        };
        if let Some(steps) = search.cells.get(at).steps {
            return steps;
        }
        let Some((&(_, gait), efforts)) = self.efforts.get_index_mut(efforts) else {
            return Steps::default();
        };
        let (efforts, left) = (efforts_from(field, gait, efforts, at), search.cells.get(at).left);
        let nearer = (0..).zip(NEIGHBOURS).zip(efforts).filter_map(|((neighbour, (dx, dy)), effort)| {
            let to = at.offset(dx, dy);
            let rest = Some(search.cells.get(to).left).filter(|rest| effort > 0 && *rest < left)?;
            let straightness = (to.x - goal.at.x).pow(2) + (to.y - goal.at.y).pow(2);
            Some((rest.and_step(field.diagonals(), at, to, effort.into()), straightness, neighbour, effort))
        });
        let mut ranked: smallvec::SmallVec<[(_, _, u8, u8); 8]> = nearer.collect();
        ranked.sort_unstable();
        let mut steps = Steps { count: ranked.len() as u8, ..Steps::default() };
        steps
            .packed
            .iter_mut()
            .zip(ranked)
            .for_each(|(step, (.., neighbour, effort))| *step = neighbour | effort << 3);
        search.cells.get_mut(at).into_iter().for_each(|cell| cell.steps = Some(steps));
        steps
    }
}

/// The places from which a walker covers some of the goal.
fn starts(field: &Field, gait: Gait, goal: Place) -> impl Iterator<Item = Square> {
    let places = Place::new(goal.at.offset(1 - gait.span, 1 - gait.span), goal.span + gait.span - 1);
    places
        .squares()
        .filter(move |at| gait.place_at(field, *at).is_some_and(|place| field.walls.has_space_for(place)))
}

fn efforts_from(field: &Field, gait: Gait, known: &mut Tiles<Efforts>, from: Square) -> [u8; 8] {
    let effort = |(dx, dy)| gait.effort(field, from, from.offset(dx, dy)).unwrap_or(0) as u8;
    known.get_mut(from).map_or([0; 8], |efforts| *efforts.get_or_insert_with(|| NEIGHBOURS.map(effort)))
}
