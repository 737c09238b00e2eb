//! The order of turns.

use crate::rules::Name;
use crate::scene::{Initiative, PieceId};
use crate::sim::field::{Field, PieceRef};

/// Every creature and crewed gun, up or down, so that the order does not change as they fall.
///
/// Those who have a count go first, by that. Among the rest, the stated order comes first, then the other sides as they first appear. Within a side, guns go before their
/// crews, and the quicker weapon first. With no stated order, guns that have a speed factor go before all sides.
pub(in crate::sim) fn initiative(field: &Field) -> Vec<PieceId> {
    let mut actors: Vec<_> =
        field.everyone().filter(|it| it.creature.is_some() || it.crew.is_some()).collect();
    actors.sort_by_key(|actor| actor.creature.is_none());
    let (stated, mut sides) = (&field.setting.initiative, Vec::<Option<&Name>>::new());
    let rank = |(file_order, actor): (usize, &PieceRef)| {
        let leader = field.leader(actor).map_or(actor.id, |leader| leader.id);
        let side = field.creature(leader).and_then(|creature| creature.side.as_ref());
        let named = stated
            .iter()
            .position(|it| matches!(it, Initiative::Piece(id) if [actor.id, leader].contains(id)));
        let by_side =
            || stated.iter().position(|it| matches!(it, Initiative::Side(name) if Some(name) == side));
        let place = named.or_else(by_side).unwrap_or_else(|| {
            let seen = sides.iter().position(|known| *known == side).unwrap_or(sides.len());
            sides.extend((seen == sides.len()).then_some(side));
            stated.len() + seen
        });
        let slowness = actor.gun.and_then(|gun| field.rules.weapon(&gun.item)).map(|it| it.load.speed_factor);
        let across_sides =
            slowness.filter(|factor| *factor > 0 && stated.is_empty()).map_or(u16::MAX, u16::from);
        let count = field
            .creature(leader)
            .and_then(|it| Some((i32::from(it.initiative?), i32::from(it.initiative_bonus))));
        let sign = if field.rules.book().checks.initiative.lowest_first { 1 } else { -1 };
        let by_count = count.map_or((i32::MAX, 0), |(count, bonus)| (count * sign, -bonus));
        (
            (by_count, across_sides, place, slowness.is_none(), slowness, actor.crew.is_none(), file_order),
            actor.id,
        )
    };
    let mut ranked: Vec<_> = actors.iter().enumerate().map(rank).collect();
    ranked.sort_unstable_by_key(|(rank, _)| *rank);
    let mut order: Vec<_> = ranked.into_iter().map(|(_, id)| id).collect();
    for gun in &actors {
        wait_for_the_gun(field, gun, &mut order);
    }
    order
}

/// Crew with no orders of their own would spend their turns on nothing before their gun had its own.
fn wait_for_the_gun(field: &Field, gun: &PieceRef, order: &mut Vec<PieceId>) {
    let Some((crew, turn)) =
        gun.crew.and_then(|crew| Some((crew, order.iter().position(|id| *id == gun.id)?)))
    else {
        return;
    };
    let is_idle =
        |id: &mut PieceId| crew.members.contains(id) && field.setting.orders.iter().all(|it| it.by != *id);
    let early: Vec<_> = order.extract_if(..turn, is_idle).collect();
    let after = turn + 1 - early.len();
    order.splice(after..after, early);
}
