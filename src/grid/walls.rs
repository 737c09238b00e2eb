//! Every wall and solid block on the map, indexed by square, and the ground that they stand on.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::Resource;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Bounds, Fabric, Height, MapSize, MaterialId, Point, Relief, SectionId, Square, Tiles, View, Wall, WallId,
    WallKind, Wear,
};

/// Cheap to clone: snapshots share the layout until one of them edits it.
#[derive(Resource, Debug, Clone, PartialEq)]
pub(crate) struct Walls {
    pub size: MapSize,
    layout: Arc<Layout>,
    relief: Option<Arc<Relief>>,
    wear: FxHashMap<SectionId, Wear>,
    /// Doors that play has opened or shut. They lie over the layout, so that it is not copied for each.
    swung: BTreeMap<WallId, Wall>,
}

#[derive(Debug, Clone, Default)]
struct Layout {
    /// By id, with no gap at the end.
    walls: Vec<Option<Wall>>,
    count: usize,
    blocks: FxHashMap<Square, Fabric>,
    /// Of those that do not reach the ceiling.
    block_heights: FxHashMap<Square, Height>,
    by_square: FxHashMap<Square, SmallVec<[WallId; 4]>>,
    /// The most that each square has ever had. Most have had nothing, and need no other look-up.
    built_on: Tiles<BuiltOn>,
    low_walls: usize,
    curtains: usize,
    /// Those with a height or a clearance of their own.
    walls_with_heights: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum BuiltOn {
    #[default]
    Nothing,
    /// A block, or walls along grid lines.
    ItsEdges,
    ItsInside,
}

impl Layout {
    #[inline]
    fn get(&self, id: WallId) -> Option<&Wall> {
        self.walls.get(id.0 as usize)?.as_ref()
    }

    fn build_on(&mut self, square: Square, how: BuiltOn) {
        self.built_on.get_mut(square).into_iter().for_each(|so_far| *so_far = how.max(*so_far));
    }
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        (&self.walls, &self.blocks, &self.block_heights)
            == (&other.walls, &other.blocks, &other.block_heights)
    }
}

impl Walls {
    pub const MOST: usize = 100_000;

    pub fn new(size: MapSize) -> Self {
        let layout = Arc::new(Layout { built_on: Tiles::new(Bounds::of_map(size)), ..Layout::default() });
        Self { size, layout, relief: None, wear: FxHashMap::default(), swung: BTreeMap::new() }
    }

    /// The walls as a shot meets them.
    pub fn view(&self) -> View<'_> {
        View { walls: self, solid: Wall::stops_shots, also_breached: &[], flight: None }
    }

    pub fn iter(&self) -> impl Iterator<Item = (WallId, &Wall)> {
        (0..self.layout.walls.len() as u32).map(WallId).filter_map(|id| Some((id, self.get(id)?)))
    }

    pub fn count(&self) -> usize {
        self.layout.count
    }

    #[inline]
    pub fn get(&self, id: WallId) -> Option<&Wall> {
        self.swung.get(&id).or_else(|| self.layout.get(id))
    }

    /// If so, no wall touches the square and no block fills it.
    #[inline]
    pub fn is_bare(&self, square: Square) -> bool {
        *self.layout.built_on.get(square) == BuiltOn::Nothing
    }

    /// If so, no wall comes between any two points inside the square.
    #[inline]
    pub fn is_undivided(&self, square: Square) -> bool {
        *self.layout.built_on.get(square) != BuiltOn::ItsInside
    }

    /// Open country: nothing has ever been built on the map.
    #[inline]
    pub fn is_all_bare(&self) -> bool {
        self.layout.built_on.is_unwritten()
    }

    /// And all of it is at level 0, so nothing comes between any two pieces.
    #[inline]
    pub fn is_open_plain(&self) -> bool {
        self.relief.is_none() && self.is_all_bare()
    }

    pub fn has_low_walls(&self) -> bool {
        self.layout.low_walls > 0
    }

    #[inline]
    pub fn has_curtains(&self) -> bool {
        self.layout.curtains > 0
    }

    pub fn has_block_heights(&self) -> bool {
        !self.layout.block_heights.is_empty()
    }

    /// Whether any wall or block may be passed over or under.
    #[inline]
    pub fn has_tops(&self) -> bool {
        self.layout.low_walls + self.layout.walls_with_heights + self.layout.block_heights.len() > 0
    }

    /// Whether the ground, or any wall or block, has been given a height.
    #[inline]
    pub fn has_heights(&self) -> bool {
        self.relief.is_some() || self.layout.walls_with_heights > 0 || self.has_block_heights()
    }

    /// `None` if all the ground is at level 0.
    #[inline]
    pub fn relief(&self) -> Option<&Relief> {
        self.relief.as_deref()
    }

    pub fn set_relief(&mut self, relief: Option<Relief>) {
        self.relief = relief.map(Arc::new);
    }

    pub fn set_open(&mut self, id: WallId, open: bool) {
        match self.layout.get(id).filter(|door| door.open != open) {
            Some(door) => self.swung.insert(id, Wall { open, ..door.clone() }),
            None => self.swung.remove(&id),
        };
    }

    /// The doors that play has left otherwise than they were drawn, in order.
    pub fn swung(&self) -> impl Iterator<Item = (WallId, &Wall)> {
        self.swung.iter().map(|(id, door)| (*id, door))
    }

    /// The walls as they were drawn: whole, and with no door moved by play.
    pub fn as_drawn(&self) -> Self {
        Self {
            size: self.size,
            layout: self.layout.clone(),
            relief: self.relief.clone(),
            wear: FxHashMap::default(),
            swung: BTreeMap::new(),
        }
    }

    /// Whether both come from one drawing, with no edit between them.
    pub fn shares_layout_with(&self, other: &Self) -> bool {
        self.size == other.size && Arc::ptr_eq(&self.layout, &other.layout)
    }

    /// The same drawing on the same ground, with the same doors open and the same breaches.
    pub fn is_seen_through_alike(&self, other: &Self) -> bool {
        self.shares_layout_with(other)
            && self.swung == other.swung
            && self.relief.as_ref().map(Arc::as_ptr) == other.relief.as_ref().map(Arc::as_ptr)
            && self.breaches() == other.breaches()
    }

    /// Every section that has come to harm, in order.
    pub fn worn(&self) -> Vec<(SectionId, Wear)> {
        let mut worn: Vec<_> = self.wear.iter().map(|(section, wear)| (*section, *wear)).collect();
        worn.retain(|(_, wear)| *wear != Wear::default());
        worn.sort_unstable_by_key(|(section, _)| *section);
        worn
    }

    /// The squares that a wall touches or a block fills, in no set order.
    pub fn built_on(&self) -> impl Iterator<Item = Square> {
        self.layout.by_square.keys().chain(self.layout.blocks.keys()).copied()
    }

    /// The door that `point` is on, or the nearest within `reach` squares of it.
    pub fn door_near(&self, point: Point, reach: f64) -> Option<(WallId, &Wall)> {
        let away = |door: &Wall| (door.nearest_to(point) - point).length();
        let doors = self.around(point).filter(|(_, wall)| wall.opens() && away(wall) <= reach);
        doors.min_by(|a, b| away(a.1).total_cmp(&away(b.1)))
    }

    /// The walls that pass through or touch a square.
    #[inline]
    pub fn near(&self, square: Square) -> impl Iterator<Item = (WallId, &Wall)> {
        let ids = self.layout.by_square.get(&square).map_or(&[][..], |ids| ids);
        ids.iter().filter_map(|id| Some((*id, self.get(*id)?)))
    }

    #[inline]
    pub fn block(&self, square: Square) -> Option<Fabric> {
        self.layout.blocks.get(&square).copied()
    }

    /// `None` if it reaches the ceiling.
    pub fn block_height(&self, square: Square) -> Option<Height> {
        self.layout.block_heights.get(&square).copied()
    }

    pub fn fabric(&self, section: SectionId) -> Option<Fabric> {
        match section {
            SectionId::Wall(id, _) => self.get(id).map(|wall| wall.fabric),
            SectionId::Block(square) => self.block(square),
        }
    }

    pub fn middle(&self, section: SectionId) -> Point {
        match section {
            SectionId::Block(square) => square.centre(),
            SectionId::Wall(id, index) => self.get(id).map_or_else(Point::default, |wall| {
                let (start, end) = wall.section_ends(index);
                start.along(end - start, 0.5)
            }),
        }
    }

    pub fn wear(&self, section: SectionId) -> Wear {
        self.wear.get(&section).copied().unwrap_or_default()
    }

    /// In order.
    pub fn breaches(&self) -> Vec<SectionId> {
        let mut breaches: Vec<_> =
            self.wear.iter().filter(|(_, wear)| wear.breached).map(|(section, _)| *section).collect();
        breaches.sort_unstable();
        breaches
    }

    pub fn wear_mut(&mut self, section: SectionId) -> &mut Wear {
        self.wear.entry(section).or_default()
    }

    pub fn add(&mut self, wall: Wall) -> WallId {
        let id = WallId(self.layout.walls.len() as u32);
        self.replace(id, Some(wall));
        id
    }

    /// Changes or removes a wall. Its wear goes unless it stays where it was.
    pub fn replace(&mut self, id: WallId, wall: Option<Wall>) {
        let has_heights = |wall: &Wall| wall.height.is_some() || wall.clearance != Height::ZERO;
        self.swung.remove(&id);
        let layout = Arc::make_mut(&mut self.layout);
        if let Some(old) = layout.walls.get_mut(id.0 as usize).and_then(Option::take) {
            layout.count -= 1;
            layout.low_walls -= usize::from(old.is_low());
            layout.curtains -= usize::from(old.kind == WallKind::Curtain);
            layout.walls_with_heights -= usize::from(has_heights(&old));
            for square in old.squares() {
                layout.by_square.entry(square).or_default().retain(|other| *other != id);
            }
            if wall.as_ref().is_none_or(|new| (new.from, new.to) != (old.from, old.to)) {
                self.wear.retain(|section, _| !matches!(section, SectionId::Wall(worn, _) if *worn == id));
            }
        }
        let Some(wall) = wall else {
            return layout
                .walls
                .truncate(layout.walls.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        };
        if wall.from != wall.to {
            let how = if wall.is_on_a_grid_line() { BuiltOn::ItsEdges } else { BuiltOn::ItsInside };
            for square in wall.squares() {
                layout.by_square.entry(square).or_default().push(id);
                layout.build_on(square, how);
            }
        }
        layout.low_walls += usize::from(wall.is_low());
        layout.curtains += usize::from(wall.kind == WallKind::Curtain);
        layout.walls_with_heights += usize::from(has_heights(&wall));
        layout.count += 1;
        layout.walls.resize(layout.walls.len().max(id.0 as usize + 1), None);
        layout.walls[id.0 as usize] = Some(wall);
    }

    /// Fills a square to the ceiling with a fresh block, or clears it.
    pub fn set_block(&mut self, square: Square, fabric: Option<Fabric>) {
        let layout = Arc::make_mut(&mut self.layout);
        layout.block_heights.remove(&square);
        layout.blocks.remove(&square);
        if let Some(fabric) = fabric {
            layout.blocks.insert(square, fabric);
            layout.build_on(square, BuiltOn::ItsEdges);
        }
        self.wear.remove(&SectionId::Block(square));
    }

    /// It does nothing where there is no block.
    pub fn set_block_height(&mut self, square: Square, height: Option<Height>) {
        let height = height.filter(|_| self.block(square).is_some());
        if height != self.block_height(square) {
            let heights = &mut Arc::make_mut(&mut self.layout).block_heights;
            heights.remove(&square);
            heights.extend(height.map(|height| (square, height)));
        }
    }

    /// Whether a piece may stand here: on the map, with no block, and no wall across the centre.
    pub fn has_floor(&self, square: Square) -> bool {
        let view = View { solid: Wall::takes_the_floor, ..self.view() };
        self.size.holds(square)
            && (self.is_bare(square)
                || (view.block(square).is_none() && view.wall_on_centre(square).is_none()))
    }

    /// Renumbers every material, for a change of rulebook.
    pub fn renumber<E>(&mut self, new: impl Fn(MaterialId) -> Result<MaterialId, E>) -> Result<(), E> {
        let Layout { walls, blocks, .. } = Arc::make_mut(&mut self.layout);
        std::mem::take(&mut self.swung).into_iter().for_each(|(id, door)| walls[id.0 as usize] = Some(door));
        for fabric in walls.iter_mut().flatten().map(|wall| &mut wall.fabric).chain(blocks.values_mut()) {
            fabric.material = new(fabric.material)?;
        }
        Ok(())
    }

    /// The unbroken stretches of a wall.
    pub fn standing(&self, id: WallId) -> Vec<(Point, Point)> {
        let Some(wall) = self.get(id) else { return Vec::new() };
        let stands = |index: &u16| !self.wear(SectionId::Wall(id, *index)).breached;
        let sections: Vec<u16> = (0..wall.sections()).filter(stands).collect();
        let runs = sections.chunk_by(|a, b| a + 1 == *b);
        runs.map(|run| (wall.section_ends(run[0]).0, wall.section_ends(run[run.len() - 1]).1)).collect()
    }

    /// Adds part of one of `source`'s walls, moved by `shift`, with the wear that it had there.
    pub fn add_part(&mut self, source: &Self, old: WallId, part: Wall, shift: Point) {
        let (count, id) = (part.sections(), self.add(part));
        let Some(wall) = source.get(old) else { return };
        for new in (0..count).map(|index| SectionId::Wall(id, index)) {
            let middle = self.middle(new) - shift;
            let sections = (0..wall.sections()).map(|index| SectionId::Wall(old, index));
            let nearest =
                sections.min_by_key(|it| (source.middle(*it) - middle).dot(source.middle(*it) - middle));
            self.wear.extend(nearest.and_then(|it| Some((new, *source.wear.get(&it)?))));
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = (Square, Fabric)> {
        self.layout.blocks.iter().map(|(square, fabric)| (*square, *fabric))
    }
}
