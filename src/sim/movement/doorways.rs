//! The doors that a step leads through.

use smallvec::SmallVec;

use crate::grid::{Place, SectionId, Square, View, Wall, WallId, WallKind};
use crate::sim::field::Field;

/// The shut doors and portcullises among what `barrier` puts between two squares. A diagonal past a door's end meets the door and its
/// wall together, so it is not enough to look for doors alone.
pub(in crate::sim) fn doors_between(
    field: &Field,
    barrier: fn(&Wall) -> bool,
    [from, to]: [Square; 2],
) -> impl Iterator<Item = (WallId, SectionId)> {
    let crossings = View { solid: barrier, ..field.view() }.between(from, to.centre());
    crossings.into_iter().flat_map(|crossing| crossing.gap).filter_map(|section| match section {
        SectionId::Wall(id, _) if field.walls.get(id).is_some_and(|it| it.is_gate() && !it.open) => {
            Some((id, section))
        }
        _ => None,
    })
}

/// The doors that must be opened to follow a path, in order and each once.
pub(in crate::sim) fn doors_on_the_way(
    field: &Field,
    from: Place,
    path: &[Place],
) -> SmallVec<[SectionId; 1]> {
    if field.walls.count() == 0 {
        return SmallVec::new();
    }
    let mut doors = SmallVec::<[(WallId, SectionId); 1]>::new();
    for (at, to) in [from].iter().chain(path).zip(path) {
        let feet = field.walls.body(*at).feet.max(field.walls.body(*to).feet);
        for square in at.squares() {
            let step = [square, square.offset(to.at.x - at.at.x, to.at.y - at.at.y)];
            for (id, section) in
                doors_between(field, |wall| !wall.open && wall.kind != WallKind::Curtain, step)
            {
                let is_flown_over =
                    field.walls.top_of(section, field.walls.middle(section)).is_some_and(|top| feet >= top);
                let must_open = |door: &Wall| door.gives_way() && !door.is_overhead() && !is_flown_over;
                if field.walls.get(id).is_some_and(must_open) && doors.iter().all(|it| it.0 != id) {
                    doors.push((id, section));
                }
            }
        }
    }
    doors.into_iter().map(|(_, section)| section).collect()
}

/// The door that is all there is between two neighbours, if it is not locked.
#[inline]
pub(in crate::sim) fn door_between(field: &Field, a: Place, b: Place) -> Option<SectionId> {
    if field.walls.count() == 0 {
        return None;
    }
    let line = field.line_between(a, b);
    let (here, there) = (line.from.square, line.to.square);
    if here == there || !line.from.is_next_to(line.to) || field.view().sees(&line) {
        return None;
    }
    let is_passable = View { solid: Wall::bars_the_way, ..field.view() }.clear(here, there);
    doors_on_the_way(field, Place::one(here), &[Place::one(there)]).first().copied().filter(|_| is_passable)
}
