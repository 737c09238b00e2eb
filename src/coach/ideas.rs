//! The ideas in a plan, whoever carries them out and whatever their figures. Plans really differ when these do.

use std::collections::BTreeSet;

use super::brief::Brief;
use super::draft::Draft;
use crate::scene::{Mark, PieceId, StandingOrder, Verb};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Idea {
    /// At enemies, or at the wall to be breached.
    Shoot,
    ShootPowder(PieceId),
    ShootTheGround,
    PickATarget,
    CeaseFire,
    Rush,
    Lob,
    Pause,
    Ambush,
    Move,
    Deploy,
    AnswerACharge,
    Light(PieceId),
    /// Any other order, such as to throw or to shut a door.
    Do(Verb),
}

impl Idea {
    /// Few plans are without it, so to leave it out is seldom an alternative.
    pub fn is_commonplace(self) -> bool {
        matches!(self, Self::Shoot | Self::Do(Verb::Strike))
    }

    /// What an order is for. `None` if it only serves another.
    fn of(brief: &Brief, order: &StandingOrder) -> Option<Self> {
        Some(match (order.verb, order.at) {
            (Verb::Fire, Some(Mark::Piece(id))) if brief.containers.contains(&id) => Self::ShootPowder(id),
            (Verb::Fire, Some(Mark::Square(_) | Mark::Air(..))) if brief.goal_walls.is_empty() => {
                Self::ShootTheGround
            }
            (Verb::Fire, _) => Self::Shoot,
            (Verb::Hold, Some(_)) => Self::Ambush,
            (Verb::Hold | Verb::Wait, _) => Self::Pause,
            (Verb::Move, _) => Self::Move,
            (Verb::Light, Some(Mark::Piece(id))) => Self::Light(id),
            (Verb::Load | Verb::TakeCover, _) => return None,
            (verb, _) => Self::Do(verb),
        })
    }
}

fn picks_a_target(brief: &Brief, order: &StandingOrder) -> bool {
    order.verb != Verb::Move && matches!(order.at, Some(Mark::Piece(id)) if brief.enemies.contains(&id))
}

/// Its last shot is at the enemy, and is not kept up for good.
fn ceases_fire(brief: &Brief, orders: &[StandingOrder]) -> bool {
    let last = orders.iter().rfind(|it| it.verb == Verb::Fire);
    let watches_for_good = orders.iter().any(|it| it.repeat && it.watched().is_some());
    !watches_for_good && last.is_some_and(|it| picks_a_target(brief, it) || (it.at.is_none() && !it.repeat))
}

impl Draft {
    /// What is locked is no idea of the coach's.
    pub fn ideas(&self, brief: &Brief, present: &Self) -> BTreeSet<Idea> {
        let mut ideas = BTreeSet::new();
        for ((part, was), member) in self.0.iter().zip(&present.0).zip(&brief.members) {
            let any =
                |is_so: &dyn Fn(&StandingOrder) -> bool| member.takes_orders && part.orders.iter().any(is_so);
            let manners = [
                (Idea::Deploy, part.at != was.at),
                (Idea::Lob, part.lobs > was.lobs),
                (Idea::AnswerACharge, part.when_charged != was.when_charged),
                (Idea::CeaseFire, member.takes_orders && ceases_fire(brief, &part.orders)),
                (Idea::Rush, any(&|it| it.rush)),
                (Idea::Move, any(&|it| it.move_to.is_some())),
                (Idea::PickATarget, any(&|it| picks_a_target(brief, it))),
            ];
            ideas.extend(manners.into_iter().filter(|it| it.1).map(|it| it.0));
            ideas.extend(
                part.orders.iter().filter(|_| member.takes_orders).filter_map(|it| Idea::of(brief, it)),
            );
        }
        ideas
    }

    pub fn without(mut self, idea: Idea, brief: &Brief, present: &Self) -> Self {
        for ((part, was), member) in self.0.iter_mut().zip(&present.0).zip(&brief.members) {
            match idea {
                Idea::Deploy => part.at = was.at,
                _ if !member.takes_orders => continue,
                Idea::Lob => part.lobs = part.lobs.min(was.lobs),
                Idea::AnswerACharge => part.when_charged = was.when_charged,
                Idea::CeaseFire if ceases_fire(brief, &part.orders) => part
                    .orders
                    .iter_mut()
                    .rfind(|it| it.verb == Verb::Fire)
                    .into_iter()
                    .for_each(|it| (it.repeat, it.at) = (true, None)),
                Idea::Rush => part.orders.iter_mut().for_each(|it| it.rush = false),
                Idea::Move => part.orders.iter_mut().for_each(|it| it.move_to = None),
                Idea::PickATarget => {
                    part.orders.iter_mut().filter(|it| picks_a_target(brief, it)).for_each(|it| it.at = None)
                }
                _ => {}
            }
            part.orders.retain(|order| !member.takes_orders || Idea::of(brief, order) != Some(idea));
        }
        self
    }
}
