//! Reads a trial's events for what went wrong, and who was to blame.

use super::Contest;
use super::debrief::{Cause, Findings, Maps};
use crate::grid::{Place, Square};
use crate::rules::GunState;
use crate::scene::{Creature, PieceId, Scene};
use crate::sim::{AttackResult, Ending, Event, Sim};

#[derive(Clone, Copy, Default, PartialEq)]
enum Allegiance {
    Ours,
    Enemy,
    #[default]
    Neither,
}

/// What the damage in the log is coming from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// One of the side's guns.
    Shot(PieceId),
    /// The same, going wrong.
    Backfire(PieceId),
    /// A blast or effect that the side set off, and the piece that is named for it.
    Blast {
        of: PieceId,
        culprit: PieceId,
    },
    EnemyBlow(PieceId),
}

/// One trial so far.
#[derive(Default)]
struct Story {
    round: u32,
    source: Option<Source>,
    /// The backfire sends something out of the gun, which may make attack rolls of its own.
    spills: bool,
    /// Who has joined which gun.
    stand_ins: Vec<(PieceId, PieceId)>,
    /// The guns that are being loaded, and the last round in which each was.
    loading: Vec<(PieceId, u32)>,
    fired: Vec<PieceId>,
    /// The containers that the side has lit, and where the lit things that it threw have landed.
    lit: Vec<PieceId>,
    landed: Vec<(Square, PieceId)>,
    /// Each once, in the order that they came.
    causes: Vec<Cause>,
    friend_hurt: bool,
}

impl Story {
    fn blame(&mut self, cause: Cause) {
        if !self.causes.contains(&cause) {
            self.causes.push(cause);
        }
    }
}

/// Follows one trial after another of the same scene.
pub(super) struct Witness<'a> {
    scene: &'a Scene,
    maps: Maps,
    /// By id.
    allegiances: Vec<Allegiance>,
    trial: u64,
    story: Story,
    pub findings: Findings,
}

impl<'a> Witness<'a> {
    pub fn new(scene: &'a Scene, contest: &Contest, maps: Maps) -> Self {
        let allegiance = |id| match scene.side_of(PieceId(id)) {
            Some(side) if *side == contest.side => Allegiance::Ours,
            Some(_) => Allegiance::Enemy,
            None => Allegiance::Neither,
        };
        let allegiances = (0..scene.pieces.last().map_or(0, |last| last.id.0 + 1)).map(allegiance).collect();
        Self { scene, maps, allegiances, trial: 0, story: Story::default(), findings: Findings::default() }
    }

    fn allegiance(&self, id: PieceId) -> Allegiance {
        self.allegiances.get(id.0 as usize).copied().unwrap_or_default()
    }

    pub fn is_ours(&self, id: PieceId) -> bool {
        self.allegiance(id) == Allegiance::Ours
    }

    /// Whether someone holds a gun, or is of its crew.
    fn works(&self, who: PieceId, gun: PieceId) -> bool {
        who == gun
            || self.story.stand_ins.contains(&(who, gun))
            || self
                .scene
                .piece(gun)
                .and_then(|it| it.crew.as_ref())
                .is_some_and(|it| it.members.contains(&who))
    }

    /// Before its log is drained.
    pub fn see_a_round(&mut self, sim: &Sim) {
        (self.story.round, self.story.source) = (self.story.round + 1, None);
        for entry in sim.log() {
            entry.by.into_iter().for_each(|by| self.see(sim, by, &entry.event));
        }
        sim.steps().iter().for_each(|(who, place)| self.see_a_step(*who, *place));
    }

    fn see_a_step(&mut self, who: PieceId, place: Place) {
        if self.allegiance(who) == Allegiance::Enemy {
            place.squares().for_each(|square| self.findings.walked.note(square, self.trial));
        }
    }

    #[inline]
    fn see(&mut self, sim: &Sim, by: PieceId, event: &Event) {
        let (is_ours, story) = (self.is_ours(by), &mut self.story);
        match *event {
            Event::Swung => story.source = (!is_ours).then_some(Source::EnemyBlow(by)),
            Event::Fired { .. } | Event::WentOffLate { .. } if is_ours => {
                story.source = Some(Source::Shot(by));
                story.loading.retain(|(gun, _)| *gun != by);
                story.fired.extend((!story.fired.contains(&by)).then_some(by));
            }
            Event::Threw | Event::Used { .. } if is_ours => {
                story.source = Some(Source::Blast { of: by, culprit: by })
            }
            Event::Landed { at, .. } if is_ours => story.landed.push((at, by)),
            Event::FuseLit { container, .. } if is_ours => story.lit.push(container),
            Event::Lit { container, .. }
                if is_ours || matches!(story.source, Some(Source::Blast { of, .. }) if of == by) =>
            {
                story.lit.push(container)
            }
            Event::Detonated { .. } => {
                let (at, is_new) = (sim.place_of(by).map(|place| place.at), self.scene.piece(by).is_none());
                let thrower = story.landed.iter().find(|(square, _)| is_new && Some(*square) == at);
                let culprit = thrower.map(|it| it.1).or(story.lit.contains(&by).then_some(by));
                story.source = culprit.map(|culprit| Source::Blast { of: by, culprit });
            }
            Event::Loading { .. } if is_ours => {
                story.loading.retain(|(gun, _)| *gun != by);
                story.loading.push((by, story.round));
            }
            Event::Failed { .. }
            | Event::TableRolled { .. }
            | Event::Attacked { result: AttackResult::Misfire, .. }
                if is_ours =>
            {
                story.source = Some(Source::Backfire(by));
                story.spills = matches!(event, Event::TableRolled { spills: Some(_), .. });
                if matches!(event, Event::Failed { .. }) {
                    story.blame(Cause::GunBurst);
                }
            }
            // A gun may fire after all, or from its other barrels.
            Event::Attacked { .. } if story.source == Some(Source::Backfire(by)) && !story.spills => {
                story.source = Some(Source::Shot(by))
            }
            Event::Joined { gun } => story.stand_ins.push((by, gun)),
            Event::GunLeft { state } if is_ours && state >= GunState::Broken => story.blame(Cause::GunBurst),
            Event::Refused { why, .. } if is_ours && why.is_for_want_of_shot() => {
                story.blame(Cause::OutOfShot)
            }
            Event::Damaged { target, amount: 1.. } => self.see_harm(by, target, false),
            Event::Downed { who } => self.see_harm(by, who, true),
            // The shot of a piece that acts next must not be put down to the one before it.
            Event::Fired { .. } | Event::Threw | Event::Used { .. } | Event::Fell { .. } => {
                story.source = None
            }
            _ => {}
        }
    }

    fn see_harm(&mut self, by: PieceId, who: PieceId, is_down: bool) {
        let Some(source) = self.story.source.filter(|_| self.is_ours(who)) else { return };
        let culprit = match source {
            Source::EnemyBlow(enemy) if enemy == by => {
                // Whichever side acts first, the blow comes in the round of the loading or the next.
                let is_caught = |&(gun, round): &_| round + 1 >= self.story.round && self.works(who, gun);
                if self.story.loading.iter().any(is_caught) {
                    self.story.blame(Cause::OverrunWhileLoading);
                }
                return;
            }
            Source::Backfire(gun) if gun == by && is_down => return self.story.blame(Cause::GunBurst),
            // The kick of one's own gun is no friendly fire.
            Source::Shot(gun) if gun == by && who != gun => gun,
            Source::Blast { of, culprit } if of == by => culprit,
            _ => return,
        };
        self.story.friend_hurt = true;
        self.findings.accidents.note([culprit, who], self.trial);
        if is_down {
            self.story.blame(Cause::FriendlyFire);
        }
    }

    /// `ending` is `None` where nobody has a side, and so nobody can lose.
    pub fn see_the_end(&mut self, sim: &mut Sim, ending: Option<Ending>) {
        let story = std::mem::take(&mut self.story);
        self.findings.friend_hurt += u64::from(story.friend_hurt);
        self.findings.friend_down += u64::from(story.causes.contains(&Cause::FriendlyFire));
        if let Some(ending) = ending.filter(|ending| *ending != Ending::Won) {
            let was_overrun = ending == Ending::Overrun;
            let first = story.causes.into_iter().find(|it| was_overrun || *it != Cause::OverrunWhileLoading);
            // A tactic gives up an empty gun without a word.
            let ran_dry =
                || story.fired.iter().any(|gun| sim.is_out_of_shot(*gun)).then_some(Cause::OutOfShot);
            let cause = first.or_else(ran_dry).unwrap_or(if was_overrun {
                Cause::Outfought
            } else {
                Cause::OutOfTime
            });
            self.findings.lost[cause as usize] += 1;
        } else {
            story.causes.into_iter().for_each(|cause| self.findings.won_despite[cause as usize] += 1);
        }
        for piece in self.scene.pieces.iter().filter(|_| self.maps == Maps::Drawn) {
            let has_fallen = self.is_ours(piece.id)
                && piece.creature.as_ref().is_some_and(Creature::is_standing)
                && sim.creature(piece.id).is_some_and(|it| !it.is_standing());
            if let Some(place) = sim.place_of(piece.id).filter(|_| has_fallen) {
                self.findings.fell.note(place.at, self.trial);
            }
        }
        self.trial += 1;
    }
}
