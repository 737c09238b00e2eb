//! Placing pieces in the zone.

use super::brief::Brief;
use super::draft::Draft;
use super::picker::Picker;
use crate::grid::{Place, Square};
use crate::scene::Crew;

impl Brief {
    pub(super) fn any_square_in_the_zone(&self, picker: &mut Picker) -> Option<Square> {
        let zone = picker.any(&self.zones)?;
        // The best place is often as far forward, or back, as is allowed.
        let mut between = |least, most| {
            picker.between(least - (most - least) / 4, most + (most - least) / 4).clamp(least, most)
        };
        Some(Square::new(between(zone.from.x, zone.to.x), between(zone.from.y, zone.to.y)))
    }
}

impl Draft {
    /// Whether a member could start there, if those who are `lifted` were off the map.
    fn has_room(&self, brief: &Brief, member: usize, at: Square, lifted: &[usize]) -> bool {
        brief.piece(member).map(|piece| piece.place.moved_to(at)).is_some_and(|place| {
            place.squares().all(|square| brief.is_in_the_zone(square))
                && brief.scene.walls.has_space_for(place)
                && self.is_vacant(brief, place, lifted)
        })
    }

    pub fn is_vacant(&self, brief: &Brief, place: Place, lifted: &[usize]) -> bool {
        let mut others =
            brief.scene.pieces.iter().filter(|it| it.prop.is_none() && !it.is_gone()).filter_map(|piece| {
                match brief.members.binary_search_by_key(&piece.id, |it| it.id) {
                    Ok(index) => (!lifted.contains(&index)).then(|| piece.place.moved_to(self.0[index].at)),
                    Err(_) => Some(piece.place),
                }
            });
        others.all(|other| other.steps_to(place) > 0)
    }

    /// Starts a member on a square, and any crew around it as they stood. `None`, with no change, if they do not fit
    /// or a gun would be left with nobody.
    pub fn deploy(&mut self, brief: &Brief, member: usize, to: Square) -> Option<()> {
        let crew = brief.crew_of(member).filter(|hand| brief.members[*hand].may_be_placed);
        let mut lifted = Vec::from_iter(crew.chain([member]));
        (brief.members[member].may_be_placed && self.has_room(brief, member, to, &lifted)).then_some(())?;
        let (mut moved, from) = (self.clone(), self.0[member].at);
        moved.0[member].at = to;
        lifted.pop();
        while let Some(&hand) = lifted.last() {
            let usual = self.0[hand].at.offset(to.x - from.x, to.y - from.y);
            let is_free = |at: &Square| {
                moved.has_room(brief, hand, *at, &lifted) && brief.scene.walls.view().clear(to, *at)
            };
            let free = brief.scene.walls.size.around(to, Crew::REACH).filter(is_free);
            moved.0[hand].at = free.min_by_key(|at| (at.x - usual.x).pow(2) + (at.y - usual.y).pow(2))?;
            lifted.pop();
        }
        let mut hands = brief.crew_of(member).peekable();
        let is_manned =
            hands.peek().is_none() || hands.any(|hand| moved.0[hand].at.steps_to(to) as i32 <= Crew::REACH);
        is_manned.then_some(())?;
        *self = moved;
        Some(())
    }
}
