//! The walls as the players see them. They are laid afresh, in straight runs and in a fixed order, so that neither a
//! joint nor a wall's number tells where a secret door is.

use std::collections::{BTreeMap, BTreeSet};

use super::Scene;
use crate::grid::{Fabric, Gap, Point, SectionId, Square, Wall, WallKind, Walls, Wear, straight_runs};

/// How hurt a section is cannot be seen, only that it is.
fn as_seen(wear: Wear) -> Wear {
    let is_cracked = !wear.breached && (wear.damage > 0 || wear.weakened);
    Wear { damage: is_cracked.into(), weakened: false, breached: wear.breached }
}

impl Scene {
    /// `told` gives what the players may know of a wall's name and thickness, or with no wall of a block's.
    pub(super) fn walls_as_seen(
        &self,
        told: impl Fn(Option<&Wall>, Fabric) -> (Option<String>, Fabric),
    ) -> Walls {
        let (real, mut seen) = (&self.walls, Walls::new(self.walls.size));
        let mut block = |square: Square, like: Square, wear: Wear| {
            seen.set_block(square, real.block(like).map(|it| told(None, it).1));
            seen.set_block_height(square, real.block_height(like));
            *seen.wear_mut(SectionId::Block(square)) = as_seen(wear);
        };
        real.blocks().for_each(|(square, _)| block(square, square, real.wear(SectionId::Block(square))));

        let is_whole =
            |id, it: &Wall| (0..it.sections()).all(|index| real.view().stands(SectionId::Wall(id, index)));
        let secret = real.iter().filter(|(id, it)| it.is_concealed() && is_whole(*id, it));
        let mut filled = BTreeSet::new();
        for (square, like) in straight_runs(secret.map(|(_, it)| (it.from, it.to)))
            .into_iter()
            .flat_map(|it| self.gap_in_blocks(it))
        {
            block(square, like, Wear::default());
            filled.insert(square);
        }

        let mut alike = BTreeMap::<_, (Wall, Wear, Vec<(Point, Point)>)>::new();
        for (id, wall) in real.iter() {
            let looks = match wall.is_concealed() {
                true if wall.squares_beside(wall.middle()).iter().any(|it| filled.contains(it)) => continue,
                true if self.wall_beside(wall).is_some_and(|it| runs_past(it, wall)) => continue,
                true => self.disguised(wall),
                false if self.only_joins_a_secret_door(wall) => continue,
                false => wall.clone(),
            };
            let (name, fabric) = told(Some(&looks), looks.fabric);
            let looks = Wall { name, fabric, locked: false, secret: false, ..looks };
            // Doors stay apart, and keep the end that they hang from.
            let own = looks.kind.opens().then_some((wall.from, wall.to));
            let wear = |index: &u16| as_seen(real.wear(SectionId::Wall(id, *index)));
            for run in Vec::from_iter(0..wall.sections()).chunk_by(|a, b| wear(a) == wear(b)) {
                let (wear, it) = (wear(&run[0]), &looks);
                let made = (it.fabric.material, it.fabric.thickness, it.height, it.clearance, it.terrain);
                let key = (it.kind, own, made, it.open, it.name.clone(), wear.damage, wear.breached);
                let ends = [wall.section_ends(run[0]).0, wall.section_ends(run[run.len() - 1]).1];
                let ends = ends.map(|end| self.end_in_line(wall, end).unwrap_or(end)).into();
                alike.entry(key).or_insert_with(|| (it.clone(), wear, Vec::new())).2.push(ends);
            }
        }
        for (looks, wear, stretches) in alike.into_values() {
            for (from, to) in straight_runs(stretches) {
                let is_hung = looks.kind.opens() && looks.from > looks.to;
                let (from, to) = if is_hung { (to, from) } else { (from, to) };
                let wall = Wall { from, to, ..looks.clone() };
                let (sections, id) = (wall.sections(), seen.add(wall));
                let worn = (0..sections).filter(|_| wear != Wear::default());
                worn.for_each(|index| *seen.wear_mut(SectionId::Wall(id, index)) = wear);
            }
        }
        seen.set_relief(real.relief().cloned());
        seen
    }

    /// A door that was drawn by hand may be a little out. This is the end of the wall that `end` was meant to meet.
    fn end_in_line(&self, door: &Wall, end: Point) -> Option<Point> {
        let is_in_line = |it: &&Wall| {
            !it.opens() && !it.secret && !is_a_sliver(it) && it.is_in_line_with(door, Gap::HAIRLINE)
        };
        let walls = door.is_concealed().then(|| self.walls.around(end))?.map(|(_, it)| it).filter(is_in_line);
        let near = walls.flat_map(|it| [it.from, it.to]).filter(|it| (*it - end).length() <= Gap::HAIRLINE);
        near.min_by(|a, b| (*a - end).length().total_cmp(&(*b - end).length()))
    }

    /// It closes the gap between such a door and its wall.
    fn only_joins_a_secret_door(&self, wall: &Wall) -> bool {
        let joins = |door: &Wall| {
            let moved = |end: Point| {
                self.end_in_line(door, end)
                    .is_some_and(|it| it != end && (it - wall.from).length() <= Gap::HAIRLINE)
            };
            door.touches(wall) && (moved(door.from) || moved(door.to))
        };
        is_a_sliver(wall) && self.walls.around(wall.from).any(|(_, it)| it.is_concealed() && joins(it))
    }

    /// A secret door passes for the wall that it is in.
    pub(super) fn disguised(&self, door: &Wall) -> Wall {
        let usual =
            Wall::new(door.from, door.to, self.rules.book().usual_fabric(WallKind::Wall), WallKind::Wall);
        Wall {
            name: None,
            from: door.from,
            to: door.to,
            secret: false,
            ..self.wall_beside(door).cloned().unwrap_or(usual)
        }
    }

    /// One that carries on in line with it, past any other secret doors, or else one that meets it.
    fn wall_beside(&self, door: &Wall) -> Option<&Wall> {
        let (mut ends, mut passed, mut found) = (vec![door.from, door.to], BTreeSet::new(), Vec::new());
        while let Some(end) = ends.pop() {
            let meets = |(_, other): &(_, &Wall)| {
                other.from != other.to && (other.nearest_to(end) - end).length() <= Gap::HAIRLINE
            };
            for (id, other) in self.walls.around(end).filter(meets) {
                if !other.kind.opens() && !other.secret {
                    found.push(other);
                } else if other.is_concealed()
                    && other.is_in_line_with(door, Gap::HAIRLINE)
                    && passed.insert(id)
                {
                    ends.extend([other.from, other.to]);
                }
            }
        }
        found.into_iter().min_by_key(|it| {
            (
                is_a_sliver(it),
                !it.is_in_line_with(door, Gap::HAIRLINE),
                !runs_past(it, door),
                it.from.min(it.to),
                it.from.max(it.to),
            )
        })
    }

    /// The empty squares behind a secret door that are a gap in a row of blocks, each with a block to look like.
    fn gap_in_blocks(&self, (from, to): (Point, Point)) -> Vec<(Square, Square)> {
        let (dx, dy) = (i32::from(from.y == to.y), i32::from(from.x == to.x));
        let door = Wall::new(from, to, self.rules.book().usual_fabric(WallKind::Wall), WallKind::Wall);
        let is_free = |square: Square| {
            self.walls.size.holds(square)
                && self.walls.block(square).is_none()
                && self.pieces_on(square).next().is_none()
        };
        let inside = |end: Point, other: Point| end.along(other - end, 0.25 / (other - end).length());
        let rows =
            door.squares_beside(inside(from, to)).into_iter().zip(door.squares_beside(inside(to, from)));
        let rows = rows.filter(|_| dx != dy).filter_map(|(first, last)| {
            let row = Vec::from_iter((0..=first.steps_to(last) as i32).map(|n| first.offset(n * dx, n * dy)));
            let ends = [first.offset(-dx, -dy), last.offset(dx, dy)];
            let is_a_gap =
                ends.iter().all(|it| self.walls.block(*it).is_some()) && row.iter().copied().all(is_free);
            is_a_gap.then(|| row.into_iter().map(move |square| (square, ends[0])))
        });
        rows.flatten().collect()
    }
}

fn is_a_sliver(wall: &Wall) -> bool {
    (wall.to - wall.from).length() <= Gap::HAIRLINE
}

/// The door was drawn on it, and not set into a gap.
fn runs_past(wall: &Wall, door: &Wall) -> bool {
    [door.from, door.to].into_iter().all(|end| (wall.nearest_to(end) - end).length() <= Gap::ROUNDING)
}
