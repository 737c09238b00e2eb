//! Holding fire: until enemies are near or in line, or until one enters the square that the gun is laid on.

use super::gunnery;
use super::loading::{self, Manned};
use super::plan::{Act, Takes, TurnPlan};
use super::planner::Planner;
use super::targeting::{self, Sights};
use crate::grid::Square;
use crate::scene::{Mark, PieceId, StandingOrder};
use crate::sim::field::{Field, PieceRef};
use crate::sim::{Event, Refusal};

/// Loads meanwhile. The order after it starts in the same turn that the condition is met.
pub(super) fn hold(planner: &mut Planner, order: &StandingOrder) -> Result<TurnPlan, Refusal> {
    let (field, piece) = (planner.field, &planner.piece);
    let (enemies, mut sights) = (targeting::enemies(field, piece), Sights::new(field, piece.id));
    let nearest = enemies.first().map(|enemy| field.gap(piece.place, enemy.place));
    if order.within.zip(nearest).is_some_and(|(limit, gap)| gap.within(limit)) {
        return Ok(TurnPlan::finished());
    }
    let next = shot_after(field, piece.id).map(|(_, next)| next);
    let risk_friends = order.risk_friends || next.is_some_and(|next| next.risk_friends || next.at.is_some());
    for enemy in &enemies {
        let is_on_the_mark = order.watched().is_some_and(|square| enemy.place.covers(square));
        if !(is_on_the_mark || order.in_line.is_some())
            || sights.objection_to(enemy.id, risk_friends).is_some()
        {
            continue;
        }
        if let Some(next) = next.filter(|_| is_on_the_mark && order.repeat) {
            return gunnery::shoot(field, piece, &aimed_at(next, enemy.id)).map(|plan| plan.done_if(false));
        }
        if is_on_the_mark || order.in_line.is_some_and(|wanted| sights.lines_up(&enemies) >= wanted.into()) {
            return Ok(TurnPlan::of(Takes::NoTime, Event::Sighted { target: enemy.id }).done_if(true));
        }
    }
    let loading = loading::load(field, piece, order.rush).ok().filter(TurnPlan::takes_the_turn);
    let plan = loading.or_else(|| watch(field, piece, order.watched()?));
    Ok(plan.unwrap_or_else(|| TurnPlan::of(Takes::Action, Event::Waited)).done_if(false))
}

fn watch(field: &Field, piece: &PieceRef, at: Square) -> Option<TurnPlan> {
    let (gun, mark) = (piece.gun?, Mark::Square(at));
    let turning = Manned::new(field, piece).ok().and_then(|manned| gunnery::turn_to(field, &manned, mark));
    turning.or_else(|| {
        let laid = (gun.drill.laid_on != Some(mark)).then_some(Event::Laid { at: mark });
        let events = laid.into_iter().chain([Event::Watched { at }]).collect();
        Some(TurnPlan { events, ..TurnPlan::taking(Takes::Action) })
    })
}

/// The orders that a piece has still to carry out, with their places in the list.
pub(super) fn orders_of<'a>(
    field: &Field<'a>,
    id: PieceId,
) -> impl Iterator<Item = (usize, StandingOrder)> + use<'a> {
    let own = field.setting.orders.iter().enumerate().filter(move |(_, order)| order.by == id && !order.done);
    own.map(|(index, order)| (index, *order))
}

/// The order after the one in hand, if it is a shot.
fn shot_after(field: &Field, id: PieceId) -> Option<(usize, StandingOrder)> {
    orders_of(field, id).nth(1).filter(|(_, order)| order.verb.shoots())
}

fn aimed_at(order: StandingOrder, enemy: PieceId) -> StandingOrder {
    StandingOrder { at: Some(Mark::Piece(enemy)), move_to: None, ..order }
}

/// A gun that is laid on a square, and still has this round's shot to fire.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ambush {
    pub gun: PieceId,
    pub square: Square,
    /// The place of the hold in the list of orders.
    pub hold: usize,
}

impl Ambush {
    /// Those that lie in wait for a creature, in the order of the list.
    #[inline]
    pub fn all_for(field: &Field, mover: PieceId) -> Vec<Self> {
        let waiting = field.setting.orders.iter().enumerate().filter_map(|(hold, order)| {
            let square = order.watched().filter(|_| !order.done)?;
            let (piece, mover) = (field.piece(order.by)?, field.roster.get(mover)?);
            let is_free = !field.roster.get(order.by)?.acted || piece.gun?.drill.watching;
            let is_wanted = !mover.hidden && mover.is_enemy_of(field.leader(&piece)?.side);
            let is_in_hand = orders_of(field, order.by).next()?.0 == hold;
            let is_manned = piece.crew.is_none_or(|crew| !crew.fighting);
            (is_free && is_wanted && is_in_hand && is_manned).then_some(Self { gun: order.by, square, hold })
        });
        waiting.collect()
    }

    /// The next order's place, that order aimed at `mover`, and its shot, if the gun can fire at once.
    pub fn shot(
        &self,
        planner: &Planner,
        mover: PieceId,
    ) -> Result<(usize, StandingOrder, TurnPlan), Refusal> {
        let (index, next) = shot_after(planner.field, self.gun).ok_or(Refusal::NothingToDo)?;
        let risk_friends =
            next.risk_friends || next.at.is_some() || planner.field.setting.orders[self.hold].risk_friends;
        if let Some(why) = Sights::new(planner.field, self.gun).objection_to(mover, risk_friends) {
            return Err(why);
        }
        let order = StandingOrder { begun: false, ..aimed_at(next, mover) };
        let plan = gunnery::shoot(planner.field, &planner.piece, &order)?;
        match plan.act {
            Some(Act::Shoot(_)) => Ok((index, order, plan)),
            _ if Manned::new(planner.field, &planner.piece)
                .is_ok_and(|it| it.gun.loaded && it.prime().is_some()) =>
            {
                Err(Refusal::NotPrimed)
            }
            _ => Err(Refusal::NotReady),
        }
    }
}
