//! Taking out of a plan whatever it does as well without.

use super::brief::Brief;
use super::draft::{Draft, Part};
use super::race::{Entrant, Outcome, Referee};
use crate::scene::{Crew, Mark, StandingOrder, Verb};

/// A cut may seem to cost this much of the chance to win, and all of them together twice as much.
const TOLERANCE: f64 = 0.007;
/// An order that changes nothing in this many trials is needless.
const ENOUGH_ALIKE: usize = 256;
/// More than this many with the same orders keep them together, since to list the exceptions would be longer.
const MOST_NAMED: usize = 4;
/// Trimming ends after about this many times the trials of one cut, however long the plan still is.
const MOST_CUTS: u64 = 60;

/// An order that only saves a life is not needless either.
fn worth(outcome: &Outcome) -> f64 {
    if outcome.won { 0.97 + 0.03 * f64::from(outcome.survivors) } else { 0.0 }
}

/// How much worse `cut` did on the trials that both have had, and the standard error of that.
fn loss(whole: &Entrant, cut: &Entrant) -> (f64, f64) {
    let losses = Vec::from_iter(whole.outcomes.iter().zip(&cut.outcomes).map(|(a, b)| worth(a) - worth(b)));
    let count = losses.len().max(1) as f64;
    let mean = losses.iter().sum::<f64>() / count;
    (mean, losses.iter().map(|it| (it - mean) * (it - mean)).sum::<f64>().sqrt() / count)
}

/// Each cut gets up to `most_trials`, and fewer once the referee has played `allowance`. `None` if called off.
pub(super) async fn trim(
    referee: &mut Referee<'_>,
    draft: Draft,
    seed: u64,
    most_trials: usize,
    allowance: u64,
) -> Option<Draft> {
    let mut first = [Entrant::new(draft)];
    referee.run(&mut first, seed, most_trials).await?;
    let ([first], mut refused) = (first, Vec::new());
    let (mut kept, end) = (first.clone(), referee.played + MOST_CUTS * most_trials.min(ENOUGH_ALIKE) as u64);
    while let Some((cut, draft)) =
        cuts(referee.brief, &kept.draft).into_iter().find(|(cut, _)| !refused.contains(cut))
        && referee.played < end.max(allowance)
    {
        let limit = if referee.played < allowance { most_trials } else { most_trials.min(ENOUGH_ALIKE) };
        let (mut shorter, mut trials) = ([Entrant::new(draft)], 16);
        let is_as_good = loop {
            trials = (trials * 2).min(limit);
            referee.run(&mut shorter, seed, trials).await?;
            let ((loss, error), in_all) = (loss(&kept, &shorter[0]), loss(&first, &shorter[0]).0);
            if loss - 2.5 * error > TOLERANCE && trials >= 32 {
                break false;
            } else if trials >= ENOUGH_ALIKE && loss + 2.0 * error < TOLERANCE {
                break true;
            } else if trials == limit {
                break loss <= TOLERANCE && in_all <= 2.0 * TOLERANCE;
            }
        };
        if is_as_good {
            let [mut shorter] = shorter;
            // Where it has not been played, it is taken to do as the longer plan did.
            shorter.outcomes.extend(kept.outcomes.iter().skip(trials));
            refused.retain(|it: &Cut| {
                it.0.iter().all(|(member, _)| shorter.draft.0[*member] == kept.draft.0[*member])
            });
            kept = shorter;
        } else {
            refused.push(cut);
        }
    }
    Some(kept.draft)
}

/// The members that it changes, and their new parts.
#[derive(PartialEq)]
struct Cut(Vec<(usize, Part)>);

/// Every way to make a draft shorter, the boldest first. Those who share their orders lose one together, or singly.
fn cuts(brief: &Brief, draft: &Draft) -> Vec<(Cut, Draft)> {
    let (present, mut cuts) = (Draft::present(brief), Vec::new());
    let members = || (0..draft.0.len()).filter(|member| brief.members[*member].takes_orders);
    let with_orders = |member: usize, orders: &[StandingOrder]| {
        let mut part = draft.0[member].clone();
        part.give(brief.members[member].id, orders.iter().copied());
        (member, part)
    };
    for member in members() {
        let alike =
            Vec::from_iter(members().filter(|other| draft.0[*other].has_the_orders_of(&draft.0[member])));
        for orders in shorter(&draft.0[member].orders) {
            if alike[0] == member {
                cuts.push(Cut(alike.iter().map(|other| with_orders(*other, &orders)).collect()));
            }
            cuts.extend(
                (2..=MOST_NAMED).contains(&alike.len()).then(|| Cut(vec![with_orders(member, &orders)])),
            );
        }
    }
    for (member, (part, was)) in draft.0.iter().zip(&present.0).enumerate() {
        let plainer = [
            Part { lobs: was.lobs, ..part.clone() },
            Part { when_charged: was.when_charged, ..part.clone() },
        ];
        cuts.extend(plainer.into_iter().filter(|it| it != part).map(|it| Cut(vec![(member, it)])));
        let go_home = |member: usize| (member, Part { at: present.0[member].at, ..draft.0[member].clone() });
        let unit = Vec::from_iter([member].into_iter().chain(brief.crew_of(member)));
        let has_room =
            |member: &usize| brief.piece(*member).is_some_and(|it| draft.is_vacant(brief, it.place, &unit));
        // A hand who has gone with the gun stays with it, needed or not.
        let has_gone_along = |gun: usize| {
            draft.0[gun].at != present.0[gun].at && part.at.steps_to(draft.0[gun].at) as i32 <= Crew::REACH
        };
        let may_go_back = part.at != was.at && !brief.members[member].serves.is_some_and(has_gone_along);
        cuts.extend(
            (may_go_back && unit.iter().all(has_room))
                .then(|| Cut(unit.iter().copied().map(go_home).collect())),
        );
    }
    let apply = |cut: Cut| {
        let mut shorter = draft.clone();
        cut.0.iter().for_each(|(member, part)| shorter.0[*member] = part.clone());
        (shorter != *draft).then_some((cut, shorter))
    };
    cuts.into_iter().filter_map(apply).collect()
}

fn shorter(orders: &[StandingOrder]) -> Vec<Vec<StandingOrder>> {
    let mut lists = Vec::from_iter((0..orders.len()).map(|kept| orders[..kept].to_vec()));
    for index in 0..orders.len() {
        lists.push([&orders[..index], &orders[index + 1..]].concat());
    }
    for (index, &old) in orders.iter().enumerate() {
        let is_aimed = old.verb.shoots() || matches!(old.verb, Verb::Strike | Verb::Use);
        let plainer = [
            StandingOrder { at: old.at.filter(|_| !is_aimed), ..old },
            StandingOrder { rush: false, ..old },
            StandingOrder { risk_friends: false, ..old },
            StandingOrder { move_to: None, ..old },
            // A shot at the ground, or a step aside, may only be passing the time.
            if old.at.and_then(Mark::square).is_some() && !old.repeat {
                StandingOrder::new(old.by, Verb::Wait, None)
            } else {
                old
            },
            // Someone else may get to the powder first, so that only the walk counts.
            if matches!(old.verb, Verb::Light | Verb::Prepare | Verb::Sift) {
                StandingOrder::new(old.by, Verb::Move, old.at)
            } else {
                old
            },
            old.move_to.map_or(old, |to| StandingOrder::new(old.by, Verb::Move, Some(Mark::Square(to)))),
        ];
        for new in plainer.into_iter().filter(|new| *new != old) {
            lists.push(orders.iter().map(|it| if *it == old { new } else { *it }).collect());
            lists.push([&orders[..index], &[new], &orders[index + 1..]].concat());
        }
        if is_aimed && index + 1 < orders.len() {
            lists.push([&orders[..index], &[StandingOrder { repeat: true, ..old }]].concat());
        }
    }
    lists
}
