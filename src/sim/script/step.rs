//! The one resolver: what each step rolls, and what comes of it.

use std::hash::{Hash, Hasher};

use smallvec::{SmallVec, smallvec};

use super::StepId;
use super::body::{Guards, Object, defend, wound};
use crate::dice::{Dice, Die, Keep, Purpose, Roller};
use crate::grid::SectionId;
use crate::rules::{
    Checks, Condition, Damage, DamageKind, EffectName, Failure, Guard, OnObjects, RollWay, SaveKind, Share,
    Time,
};
use crate::scene::{Mark, PieceId, Repair, Toil};
use crate::sim::trace::AttackFigures;
use crate::sim::{AttackKind, AttackResult, Chain, Check, Event};

/// Where a script is played: dice, somewhere to put events, and what the chain has done so far.
pub(crate) trait Table {
    fn dice(&mut self) -> &mut impl Roller;

    fn emit(&mut self, event: Event);

    fn is_lit(&self, container: PieceId) -> bool;

    /// Damage to a section that the script's figures do not yet include.
    fn worn(&self, _section: SectionId) -> u32 {
        0
    }
}

/// All that one step hands to the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Carry {
    /// The second is for a blast whose two kinds some creature tells apart.
    damage: [u32; 2],
    /// The shared attack roll, and a second for those targets that take the better or worse of two.
    naturals: [u8; 2],
}

/// As one word, since exact odds hash it on every branch.
impl Hash for Carry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [first, second] = self.damage.map(u64::from);
        state.write_u64(second << 40 ^ first << 16 ^ u64::from(u16::from_le_bytes(self.naturals)));
    }
}

/// One creature's saving throw, short of the DC.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Saver {
    pub who: PieceId,
    pub kind: SaveKind,
    pub checks: Checks,
    /// A bonus, or for a roll-under save the number to roll under.
    pub figure: i32,
    /// It fails with no roll.
    pub helpless: bool,
}

impl Saver {
    #[inline(always)]
    fn roll(&self, dc: i32, table: &mut impl Table) -> bool {
        let (kind, needs) = match self.checks.roll {
            RollWay::Under => (None, Check::AtMost(self.figure.clamp(0, 20) as u8)),
            RollWay::Over if self.checks.automatic_saves => {
                (Some(self.kind), Check::AtLeast((dc - self.figure).clamp(2, 20) as u8))
            }
            RollWay::Over => (Some(self.kind), Check::against(dc, self.figure)),
        };
        let needs = if self.helpless { Check::NEVER } else { needs };
        let passed = !self.helpless && needs.roll(Purpose::Save, Die::D20, table.dice());
        table.emit(Event::Saved { who: self.who, kind, needs, passed });
        passed
    }
}

/// One of a blast's rolls.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct BlastRoll {
    pub purpose: Purpose,
    pub dice: Dice,
    pub kind: OnObjects,
}

/// A step that names other steps may go to one of them. Otherwise play goes on to its next.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Step {
    Say(Event),
    /// Rolls damage, and carries it.
    Roll {
        dice: Dice,
        share: Share,
        kind: DamageKind,
    },
    Halve,
    Wound {
        who: PieceId,
        share: Share,
        guards: Option<Box<Guards>>,
    },
    Hurt {
        object: Object,
        kind: OnObjects,
        share: Share,
    },
    /// Damage with a roll of its own, which leaves the carried one alone.
    WoundApart {
        who: PieceId,
        damage: Damage,
        guard: Guard,
    },
    /// Goes `through` with what is left over, if the damage is more than `hp`.
    Excess {
        hp: u32,
        through: StepId,
    },
    /// Makes both rolls, deals them to the objects, and carries them for the creatures. Their sum has far fewer
    /// values, so it is carried in their place wherever it will do.
    Blast {
        rolls: Box<[BlastRoll; 2]>,
        keeps_apart: bool,
        objects: Vec<Object>,
    },
    Recharge {
        effect: EffectName,
        from: u8,
    },

    Attack {
        target: Option<PieceId>,
        figures: AttackFigures,
        misfire_up_to: u8,
        hit: StepId,
        threat: StepId,
        misfire: StepId,
    },
    Confirm {
        target: PieceId,
        figures: AttackFigures,
        critical: StepId,
    },
    /// One attack roll for every target, carried to each `Compare`.
    AttackAll {
        die: Die,
        /// Some targets take the better or worse of two, and others do not.
        twice: bool,
    },
    /// `keep` is `Only` where the shared roll has been kept already.
    Compare {
        target: PieceId,
        needs: Check,
        keep: Keep,
        kind: AttackKind,
        hit: StepId,
    },

    Save {
        saver: Saver,
        dc: i32,
        passed: StepId,
    },
    Skill {
        needs: Check,
        passed: StepId,
    },
    Afflict {
        who: PieceId,
        condition: Condition,
        time: Time,
    },
    Hang {
        time: Time,
        at: Mark,
    },
    Work {
        time: Time,
    },
    Begin {
        toil: Toil,
        on: PieceId,
        time: Time,
    },

    /// `harms` is indexed by whether it is catastrophic, then by whether the gunner saves.
    Failure {
        rule: Box<Failure>,
        saver: Option<Saver>,
        harms: [[StepId; 2]; 2],
    },
    /// Each row is its highest roll, whether the gun fires, and its steps.
    MisfireTable {
        die: Die,
        bonus: u32,
        reroll: bool,
        rows: Vec<(u32, bool, StepId)>,
    },
}

impl Step {
    #[inline(always)]
    pub fn play(&self, carry: &mut Carry, table: &mut impl Table) -> Option<StepId> {
        match *self {
            Self::Say(event) => table.emit(event),
            Self::Roll { dice, share, kind } => {
                carry.damage = [roll_damage(Purpose::Damage, dice, share, kind, table), 0]
            }
            Self::Halve => carry.damage[0] /= 2,
            Self::Wound { who, share, ref guards } => {
                wound(who, carry.damage, share, guards.as_deref(), table)
            }
            Self::Hurt { ref object, kind, share } => {
                object.take(&[(kind, share.of(carry.damage[0]))], table)
            }
            Self::WoundApart { who, damage: Damage { dice, kind }, guard } => {
                let rolled = roll_damage(Purpose::Damage, dice, Share::FULL, kind, table);
                let amount = defend(who, rolled, (kind, guard), table);
                table.emit(Event::Damaged { target: who, amount });
            }
            Self::Excess { hp, through } => {
                carry.damage[0] = carry.damage[0].saturating_sub(hp);
                return (carry.damage[0] > 0).then_some(through);
            }
            Self::Blast { ref rolls, keeps_apart, ref objects } => {
                let [a, b] = &**rolls;
                let first = roll_damage(a.purpose, a.dice, Share::FULL, a.kind.kind, table);
                let second = roll_damage(b.purpose, b.dice, Share::FULL, b.kind.kind, table);
                objects.iter().for_each(|object| object.take(&[(a.kind, first), (b.kind, second)], table));
                carry.damage = if keeps_apart { [first, second] } else { [first + second, 0] };
            }
            Self::Recharge { effect, from } => {
                let is_ready = table.dice().outcome(Purpose::Check, Die::new(6), |face| face >= from.into());
                table.emit(Event::Recharged { effect, from, is_ready });
            }
            Self::Attack { target, ref figures, misfire_up_to, hit, threat, misfire } => {
                let result = table
                    .dice()
                    .outcome(Purpose::Attack, figures.die(), |face| figures.result(face, misfire_up_to));
                table.emit(Event::Attacked { target, needs: figures.needs, result, kind: figures.kind });
                return match result {
                    AttackResult::Misfire => Some(misfire),
                    AttackResult::Miss => None,
                    AttackResult::Hit => Some(hit),
                    AttackResult::Threat => Some(threat),
                };
            }
            Self::Confirm { target, figures, critical: confirmed } => {
                let critical = figures.needs.roll(Purpose::Attack, figures.die(), table.dice());
                table.emit(Event::Confirmed { target, needs: figures.needs, critical });
                return critical.then_some(confirmed);
            }
            Self::AttackAll { die, twice } => {
                for natural in carry.naturals.iter_mut().take(1 + usize::from(twice)) {
                    *natural = table.dice().outcome(Purpose::Attack, die, |face| face as u8);
                }
                table.emit(Event::Attacked {
                    target: None,
                    needs: Check::AtLeast(1),
                    result: AttackResult::Hit,
                    kind: AttackKind::Stray,
                });
            }
            Self::Compare { target, needs, keep, kind, hit } => {
                let mut naturals = carry.naturals.into_iter().map(u32::from);
                let natural = Die { keep, ..Die::D20 }.throw(|| naturals.next().unwrap_or(1));
                let result = if needs.passes(natural) { AttackResult::Hit } else { AttackResult::Miss };
                table.emit(Event::Attacked { target: Some(target), needs, result, kind });
                return (result == AttackResult::Hit).then_some(hit);
            }
            Self::Save { ref saver, dc, passed } => return saver.roll(dc, table).then_some(passed),
            Self::Skill { needs, passed: success } => {
                let passed = needs.roll(Purpose::Check, Die::D20, table.dice());
                table.emit(Event::Checked { needs, passed });
                return passed.then_some(success);
            }
            Self::Afflict { who, condition, time } => {
                let time = Some(roll_time(time, table));
                table.emit(Event::Afflicted { who, condition, time });
            }
            Self::Hang { time, at } => {
                let time = roll_time(time, table);
                table.emit(Event::Hung { time, at });
            }
            Self::Work { time } => {
                let time = roll_time(time, table);
                table.emit(Event::Worked { time });
            }
            Self::Begin { toil, on, time } => {
                let time = roll_time(time, table);
                table.emit(Event::Began { toil, on, time });
            }
            Self::Failure { ref rule, ref saver, ref harms } => {
                return roll_failure(rule, saver.as_ref(), harms, table);
            }
            Self::MisfireTable { die, bonus, reroll, ref rows } => {
                let row_of = |face: u32| rows.partition_point(|row| row.0 < face + bonus).min(rows.len() - 1);
                let mut row = table.dice().outcome(Purpose::Misfire, die, row_of);
                if reroll && !rows[row].1 {
                    row = table.dice().outcome(Purpose::Misfire, die, row_of);
                }
                return Some(rows[row].2);
            }
        }
        None
    }

    #[inline(always)]
    pub fn branches(&self) -> SmallVec<[StepId; 4]> {
        match *self {
            Self::Attack { hit, threat, misfire, .. } => smallvec![hit, threat, misfire],
            Self::Excess { through: to, .. }
            | Self::Confirm { critical: to, .. }
            | Self::Compare { hit: to, .. }
            | Self::Save { passed: to, .. }
            | Self::Skill { passed: to, .. } => smallvec![to],
            Self::Failure { harms, .. } => harms.into_iter().flatten().collect(),
            Self::MisfireTable { ref rows, .. } => rows.iter().map(|row| row.2).collect(),
            _ => SmallVec::new(),
        }
    }

    /// Whether it has just one branch, for odds that do not follow durations.
    pub fn is_certain(&self) -> bool {
        matches!(
            self,
            Self::Say(_)
                | Self::Halve
                | Self::Wound { .. }
                | Self::Hurt { .. }
                | Self::Excess { .. }
                | Self::Compare { .. }
                | Self::Afflict { .. }
        )
    }

    /// Whether it only chooses the next step, in a way that depends on no earlier roll.
    pub fn is_check(&self) -> bool {
        matches!(
            self,
            Self::Attack { .. }
                | Self::Confirm { .. }
                | Self::Save { .. }
                | Self::Skill { .. }
                | Self::Failure { .. }
                | Self::MisfireTable { .. }
        )
    }

    pub fn reads_carry(&self) -> bool {
        matches!(self, Self::Wound { .. } | Self::Hurt { .. } | Self::Excess { .. } | Self::Compare { .. })
    }

    pub fn sets_carry(&self) -> bool {
        matches!(self, Self::Roll { .. } | Self::Blast { .. })
    }

    pub fn extends_chain(&self) -> bool {
        match self {
            Self::Say(event) => Chain::follow_up(*event).is_some(),
            Self::Hurt { object, .. } => matches!(object, Object::Container { .. }),
            other => matches!(other, Self::Blast { .. }),
        }
    }
}

#[inline(always)]
fn roll_damage(purpose: Purpose, dice: Dice, share: Share, kind: DamageKind, table: &mut impl Table) -> u32 {
    if dice.is_fixed() {
        return share.of(dice.total(0));
    }
    let total = share.of(table.dice().total(purpose, dice));
    table.emit(Event::DamageRolled { total, kind });
    total
}

#[inline]
fn roll_time(time: Time, table: &mut impl Table) -> Time {
    time.rolled(table.dice().duration(time.dice))
}

#[inline]
fn roll_failure(
    rule: &Failure,
    saver: Option<&Saver>,
    harms: &[[StepId; 2]; 2],
    table: &mut impl Table,
) -> Option<StepId> {
    let percent = rule.percent;
    let failing = |face: u32| (face <= percent.into()).then_some(face as u8);
    let Some(face) = table.dice().outcome(Purpose::Misfire, Die::D100, failing) else {
        table.emit(Event::Held { percent });
        return None;
    };
    let (margin, repair) = (percent - face, rule.repair(face).map(|(dc, hours)| Repair { dc, hours }));
    table.emit(Event::Failed { percent, margin, repair });
    let saved = saver.is_some_and(|saver| saver.roll(margin.into(), table));
    Some(harms[usize::from(repair.is_none())][usize::from(saved)])
}
