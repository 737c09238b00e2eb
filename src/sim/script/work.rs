//! Jobs away from the trigger: repairs, clearing, setting charges.

use super::{Step, StepId, Writer};
use crate::grid::Square;
use crate::rules::{Condition, GunState, Time};
use crate::scene::PieceId;
use crate::sim::field::charges::Preparation;
use crate::sim::field::{PieceRef, crew};
use crate::sim::{Check, Event, Job};

impl Writer<'_> {
    pub fn work(&mut self, on: PieceId, job: Job, timed: bool) -> Result<StepId, String> {
        let field = self.field;
        let piece = field.need(on)?;
        let id = field.id_of(on);
        match job {
            Job::Repair => self.repair(&piece),
            Job::Prepare { by, towards } => self.prepare(&piece, &field.need(by)?, towards, timed),
            Job::Clear => {
                let gun = piece
                    .gun
                    .filter(|gun| gun.needs_clearing())
                    .ok_or_else(|| format!("`{id}` has nothing to clear"))?;
                let cleared = self.say(Event::GunLeft { state: GunState::Sound }, StepId::END);
                let time = field.rules.weapon(&gun.item).and_then(|weapon| weapon.load.clear);
                Ok(self.take_time(time, cleared))
            }
            Job::Sift => {
                let container =
                    piece.container.filter(|it| it.inert).ok_or_else(|| format!("`{id}` holds no sand"))?;
                let rule = field.rules.explosive(&container.item).and_then(|it| it.sifting);
                let rule = rule.ok_or_else(|| format!("the rules of `{id}` have no way to sift it"))?;
                let sifted = self.say(Event::Sifted { percent_lost: rule.percent_lost }, StepId::END);
                Ok(self.take_time(timed.then_some(rule.time), sifted))
            }
            Job::PutOut => {
                let burning = piece.creature.and_then(|it| Some((it, it.conditions.fire?)));
                let (creature, fire) = burning.ok_or_else(|| format!("`{id}` is not burning"))?;
                let passed =
                    self.say(Event::Recovered { who: on, condition: Condition::Burning }, StepId::END);
                let needs = Check::against(fire.put_out_dc.into(), creature.saves.reflex.into());
                Ok(self.step(Step::Skill { needs, passed }, StepId::END))
            }
        }
    }

    fn take_time(&mut self, time: Option<Time>, next: StepId) -> StepId {
        time.map_or(next, |time| self.step(Step::Work { time }, next))
    }

    /// One attempt only: a failed check ruins the gun.
    fn repair(&mut self, piece: &PieceRef) -> Result<StepId, String> {
        let id = self.field.id_of(piece.id);
        let gun = piece.gun.ok_or_else(|| format!("`{id}` has no gun to repair"))?;
        match gun.state {
            GunState::Broken => {}
            GunState::Ruined | GunState::Destroyed => {
                return Err(format!("the gun of `{id}` is past repair"));
            }
            _ => return Err(format!("the gun of `{id}` is not broken")),
        }
        let passed = self.say(Event::GunLeft { state: GunState::Sound }, StepId::END);
        let Some(repair) = gun.repair else { return Ok(passed) };
        let firing = crew::Firing::of(self.field, piece);
        let smiths = firing.at_the_gun.iter().chain(&firing.gunner).filter_map(|id| self.field.creature(*id));
        let smith = smiths.filter(|it| it.is_standing()).map(|it| it.craft).max();
        let smith = smith.ok_or_else(|| format!("nobody is on their feet to repair `{id}`"))?;
        let ruined = self.say(Event::GunLeft { state: GunState::Ruined }, StepId::END);
        let tried =
            self.step(Step::Skill { needs: Check::against(repair.dc.into(), smith.into()), passed }, ruined);
        Ok(self.step(Step::Work { time: Time::hours(repair.hours) }, tried))
    }

    /// A failed check leaves an ordinary barrel.
    fn prepare(
        &mut self,
        piece: &PieceRef,
        sapper: &PieceRef,
        towards: Square,
        timed: bool,
    ) -> Result<StepId, String> {
        let [id, who] = [piece.id, sapper.id].map(|id| self.field.id_of(id));
        let sapper =
            sapper.creature.ok_or_else(|| format!("`{who}` is no creature, so cannot prepare a charge"))?;
        let Preparation { time, needs } = Preparation::of(self.field, piece, sapper, towards)
            .map_err(|why| format!("`{who}` cannot prepare `{id}`: {why}"))?;
        let passed = self.say(Event::Prepared { towards }, StepId::END);
        let tried = needs.map_or(passed, |needs| self.step(Step::Skill { needs, passed }, StepId::END));
        Ok(self.take_time(timed.then_some(time), tried))
    }
}
