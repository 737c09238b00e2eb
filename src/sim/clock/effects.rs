//! A creature's area effects: whether one is ready, and where it does the most harm.

use super::plan::{Act, Takes, TurnPlan};
use super::planner::Planner;
use super::targeting::{enemies, enemy_next_to};
use crate::dice::Distribution;
use crate::grid::{Square, Template};
use crate::rules::{AreaEffect, Damage, EffectName};
use crate::scene::{Creature, Mark, PieceId, StandingOrder};
use crate::sim::field::{Detail, Field, PieceRef, readiness};
use crate::sim::script::Traced;
use crate::sim::trace::{self, Footprint};
use crate::sim::{Action, Origin, Reach, Refusal, Spell};

/// Aims are tried at only this many of the nearest enemies.
const TRIED: usize = 8;

pub(super) fn order(planner: &Planner, order: &StandingOrder) -> Result<TurnPlan, Refusal> {
    let (field, piece) = (planner.field, &planner.piece);
    let creature = piece.creature.ok_or(Refusal::NoEffect)?;
    let spells = ready(field, creature, order.effect)?;
    let action = match order.at {
        Some(at) => at_a_mark(field, piece, spells[0], at)?,
        None => best(field, piece, &spells, order.risk_friends)?.0,
    };
    Ok(TurnPlan::taking(Takes::Action).doing(Act::resolve(action)).done_if(!order.repeat))
}

pub(super) fn has_one_ready(field: &Field, creature: &Creature) -> bool {
    creature.traits.is_some() && ready(field, creature, None).is_ok()
}

/// What a creature with no orders uses, unless its blows at an enemy beside it would do more.
pub(super) fn unordered(field: &Field, id: PieceId) -> Option<Action> {
    let (piece, slot) = (field.piece(id)?, field.roster.get(id)?);
    let creature = piece.creature?;
    let (action, harm) = best(field, &piece, &ready(field, creature, None).ok()?, false).ok()?;
    let blow = Damage {
        dice: creature.melee.plus(creature.damage_bonus.into()),
        kind: creature.traits().melee_kind,
    };
    let blows = (0..creature.attacks).flat_map(|_| [blow].into_iter().chain(creature.traits().melee_extra));
    let beside = enemy_next_to(field, slot).and_then(|enemy| field.creature(enemy.id));
    beside.is_none_or(|enemy| harm >= harm_to(field, enemy, &averages(blows))).then_some(action)
}

/// The one that is named, or else its own. Never empty.
fn ready(field: &Field, creature: &Creature, named: Option<EffectName>) -> Result<Vec<Spell>, Refusal> {
    let own = creature.traits().effect_names().filter(|_| named.is_none());
    let (mut spells, mut why) = (Vec::new(), Refusal::NoEffect);
    for (name, effect) in
        named.into_iter().chain(own).filter_map(|it| Some((it, field.effect(creature, it)?)))
    {
        match readiness::spent(creature, name, &effect) {
            None => spells.push(Spell { name: Some(name), effect }),
            Some(spent) if why != Refusal::Recharging => why = spent,
            Some(_) => {}
        }
    }
    if spells.is_empty() { Err(why) } else { Ok(spells) }
}

fn at_a_mark(field: &Field, piece: &PieceRef, spell: Spell, at: Mark) -> Result<Action, Refusal> {
    let target = if let Mark::Piece(id) = at { Some(id) } else { None };
    if target.is_some_and(|id| field.roster.get(id).is_none_or(|it| !it.takes_room)) {
        return Err(Refusal::TargetDown);
    }
    trace::from_a_creature(field, &spell.effect, piece.place, at)?;
    let (action, mut footprint) =
        (Action::Effect(spell, Origin::Creature { by: piece.id, at }), Footprint::default());
    trace::trace(field, action, &mut footprint).map_err(|_| Refusal::NothingToDo)?;
    // A breath that cannot get to its mark is kept.
    let gets_there = target.is_none_or(|id| footprint.targets.iter().any(|it| it.id == id));
    if gets_there { Ok(action) } else { Err(Refusal::OutOfRange) }
}

fn averages(damage: impl Iterator<Item = Damage>) -> Vec<(Damage, u32)> {
    damage.map(|it| (it, Distribution::of(it.dice).mean().round() as u32)).collect()
}

/// The hit points that average rolls take from a creature, saves aside.
fn harm_to(field: &Field, creature: &Creature, rolls: &[(Damage, u32)]) -> u32 {
    let taken = rolls.iter().map(|(damage, roll)| field.guard(creature, damage.kind).lets_through(*roll));
    taken.sum::<u32>().min(creature.hp.max(0) as u32)
}

/// Each enemy and, for a burst, squares past it, which keep the blast off those in front.
fn marks(field: &Field, piece: &PieceRef, effect: &AreaEffect) -> Vec<Mark> {
    let mut marks = Vec::new();
    for enemy in enemies(field, piece).into_iter().take(TRIED) {
        marks.push(Mark::Piece(enemy.id));
        if effect.shape == Template::Burst {
            let (here, there) = piece.place.facing(enemy.place);
            let past = |steps: i32| {
                there.offset((there.x - here.x).signum() * steps, (there.y - here.y).signum() * steps)
            };
            let squares = effect.size.squares();
            let on_map = |it: &Square| field.walls.size.holds(*it);
            marks.extend([(squares + 1) / 2, squares].map(past).into_iter().filter(on_map).map(Mark::Square));
        }
    }
    marks
}

fn best(
    field: &Field,
    piece: &PieceRef,
    spells: &[Spell],
    risk_friends: bool,
) -> Result<(Action, u32), Refusal> {
    let (field, mut footprint) = (&Field { detail: Detail::Targets, ..*field }, Footprint::default());
    let side = field.roster.get(piece.id).and_then(|it| it.side);
    let is_friend = |id| {
        field.roster.get(id).is_some_and(|it| it.takes_room && (id == piece.id || it.is_friend_of(side)))
    };
    let (mut best, mut why) = (None::<(Action, u32)>, Refusal::NoTarget);
    for spell in spells {
        let rolls = averages(spell.effect.damage.iter());
        let harm = |id| field.creature(id).map_or(0, |it| harm_to(field, it, &rolls));
        for at in marks(field, piece, &spell.effect) {
            let action = Action::Effect(*spell, Origin::Creature { by: piece.id, at });
            if trace::trace(field, action, &mut footprint).is_err() {
                continue;
            }
            let caught = || footprint.targets.iter().map(|it| it.id);
            let known = field.roster.known_enemies(side).map(|it| it.id);
            let worth: u32 = known.filter(|id| caught().any(|it| it == *id)).map(harm).sum();
            if worth <= best.map_or(0, |(_, most)| most) {
                continue;
            }
            let by_chain = || {
                let reach = Traced::of(field, action).and_then(|first| Reach::of(field, action, first));
                reach.is_ok_and(|it| it.blasts.iter().flat_map(|it| &it.targets).any(|it| is_friend(it.id)))
            };
            let catches_powder = caught().any(|id| field.creature(id).is_none());
            if !risk_friends
                && (caught().any(|id| is_friend(id) && harm(id) > 0) || (catches_powder && by_chain()))
            {
                why = Refusal::FriendInTheWay;
            } else {
                best = Some((action, worth));
            }
        }
    }
    best.ok_or(why)
}
