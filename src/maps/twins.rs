//! Walls that were drawn twice. A shot would cross both, and a breach would leave one standing.

use smallvec::{SmallVec, smallvec};

use crate::grid::{Height, MapSize, Point, Wall, WallKind, Walls};

/// In squares: two inches, which is a few pixels.
pub(super) const SLACK: f64 = 0.035;

/// What is left of a wall once its twins are taken out.
pub(super) struct Remains {
    pub parts: SmallVec<[Wall; 1]>,
    /// A door was drawn on it, and has taken the place of that stretch.
    pub has_doorway: bool,
    /// It is a window or a curtain, and was drawn on solid wall.
    pub is_walled_up: bool,
}

/// The remains of each, in the order given. Walls within `slack` of each other along a stretch are twins there.
pub(super) fn merge(size: MapSize, walls: &[Wall], slack: f64) -> Result<Vec<Remains>, String> {
    let mut order = Vec::from_iter(0..walls.len());
    order.sort_by_key(|&index| {
        let it = &walls[index];
        // Of two doors, the one that gives less away is kept.
        (
            !it.is_gate(),
            it.kind != WallKind::Wall,
            -top(it).inches(),
            it.clearance,
            it.terrain,
            !it.secret,
            !it.locked,
        )
    });
    let mut remains = Vec::from_iter(walls.iter().map(|_| Remains {
        parts: SmallVec::new(),
        has_doorway: false,
        is_walled_up: false,
    }));
    let mut kept = Walls::new(size);
    for index in order {
        let (wall, left) = (&walls[index], &mut remains[index]);
        left.parts = smallvec![wall.clone()];
        for other in beside(&kept, wall, slack).filter(|other| stands_for(other, wall)) {
            for part in std::mem::take(&mut left.parts) {
                let rest = without(&part, other, slack);
                left.has_doorway |= rest.is_some() && other.is_gate() && !wall.is_gate();
                left.is_walled_up |= rest.is_some() && wall.opens() && !other.opens();
                left.parts.extend(rest.unwrap_or_else(|| smallvec![part]));
            }
        }
        left.parts.iter().for_each(|part| _ = kept.add(part.clone()));
        if kept.count() > Walls::MOST {
            return Err(too_many_walls());
        }
    }
    Ok(remains)
}

pub(super) fn too_many_walls() -> String {
    format!("the map is past the limit of {} walls", Walls::MOST)
}

fn top(wall: &Wall) -> Height {
    wall.top().unwrap_or(Height::SKY)
}

/// A window and a curtain in one place are not twins: each stops something that the other does not.
fn stands_for(kept: &Wall, other: &Wall) -> bool {
    let is_as_strong = kept.kind == other.kind
        || (kept.is_gate() && other.kind == WallKind::Wall)
        || (kept.kind == WallKind::Wall && !other.is_gate());
    is_as_strong && kept.clearance <= other.clearance && top(kept) >= top(other)
}

/// Twins may lie on the two sides of a grid line, and so share no square.
fn beside<'a>(kept: &'a Walls, wall: &Wall, slack: f64) -> impl Iterator<Item = &'a Wall> + use<'a> {
    let run = wall.to - wall.from;
    let aside = |by: f64| {
        let [from, to] =
            [wall.from, wall.to].map(|end| end.along(Point { x: -run.y, y: run.x }, by / run.length()));
        Wall::new(from, to, wall.fabric, wall.kind).squares()
    };
    let squares = [-slack, slack].into_iter().flat_map(aside);
    let mut ids = Vec::from_iter(squares.flat_map(|square| kept.near(square).map(|(id, _)| id)));
    ids.sort_unstable();
    ids.dedup();
    ids.into_iter().filter_map(|id| kept.get(id))
}

/// The parts of `wall` that `other` does not run along. `None` if it runs along none.
fn without(wall: &Wall, other: &Wall, slack: f64) -> Option<SmallVec<[Wall; 1]>> {
    if [(other.from, other.to), (other.to, other.from)].contains(&(wall.from, wall.to)) {
        return Some(SmallVec::new());
    }
    let mut cuts = [other.from, other.to].map(|end| (wall.nearest_to(end), end));
    let out = |point: Point| (point - wall.from).length();
    if out(cuts[0].0) > out(cuts[1].0) {
        cuts.reverse();
    }
    // Less is the overshoot at a joint, or the next step of a fine curve.
    if (cuts[1].0 - cuts[0].0).length() <= 2.0 * slack
        || cuts.iter().any(|cut| other.offset_of(cut.0) > slack)
    {
        return None;
    }
    // What is left runs to the other's own ends, so that the joints are exact.
    let rests = [(cuts[0].0 - wall.from, wall.from, cuts[0].1), (wall.to - cuts[1].0, cuts[1].1, wall.to)];
    let rests = rests.into_iter().filter(|(run, ..)| run.length() > slack);
    Some(rests.map(|(_, from, to)| Wall { from, to, ..wall.clone() }).collect())
}
