//! Jobs away from the trigger: repairs, clearing, setting charges.

use super::{Body, Check, Step, StepId, Writer};
use crate::grid::Square;
use crate::rules::{Condition, GunState, Time};
use crate::scene::PieceId;
use crate::sim::field::Seen;
use crate::sim::{Event, Job};

impl Writer<'_, '_, '_> {
    pub fn work(&mut self, on: PieceId, job: Job) -> Result<StepId, String> {
        let field = self.field;
        let piece = field.need(on)?;
        let id = &piece.label.id;
        match job {
            Job::Repair => self.repair(&piece),
            Job::Prepare { by, towards } => self.prepare(&piece, &field.need(by)?, towards),
            Job::Clear => {
                let gun = piece
                    .gun
                    .filter(|gun| gun.needs_clearing())
                    .ok_or_else(|| format!("`{id}` has nothing to clear"))?;
                let cleared = self.say(Event::GunLeft { state: GunState::Sound }, StepId::END);
                let time = field.rules.weapon(&gun.item).and_then(|weapon| weapon.load.clear);
                Ok(time.map_or(cleared, |time| self.step(Step::Work { time }, cleared)))
            }
            Job::Sift => {
                let container =
                    piece.container.filter(|it| it.inert).ok_or_else(|| format!("`{id}` holds no sand"))?;
                let rule = field.rules.explosive(&container.item).and_then(|it| it.sifting);
                let rule = rule.ok_or_else(|| format!("the rules of `{id}` have no way to sift it"))?;
                let sifted = self.say(Event::Sifted { percent_lost: rule.percent_lost }, StepId::END);
                Ok(self.step(Step::Work { time: rule.time }, sifted))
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

    /// One attempt only: a failed check ruins the gun.
    fn repair(&mut self, piece: &Seen<'_>) -> Result<StepId, String> {
        let id = &piece.label.id;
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
        let smith = self
            .field
            .servants(piece)
            .iter()
            .filter_map(|id| self.field.creature(*id))
            .map(|it| it.craft)
            .max();
        let smith = smith.ok_or_else(|| format!("nobody is on their feet to repair `{id}`"))?;
        let ruined = self.say(Event::GunLeft { state: GunState::Ruined }, StepId::END);
        let tried =
            self.step(Step::Skill { needs: Check::against(repair.dc.into(), smith.into()), passed }, ruined);
        Ok(self.step(Step::Work { time: Time::hours(repair.hours) }, tried))
    }

    /// A failed check leaves an ordinary barrel.
    fn prepare(&mut self, piece: &Seen<'_>, sapper: &Seen<'_>, towards: Square) -> Result<StepId, String> {
        let (id, rules) = (&piece.label.id, &self.field.rules);
        let rule =
            piece.container.filter(|it| !it.detonated).and_then(|it| rules.explosive(&it.item)?.demolition);
        let rule = rule.ok_or_else(|| format!("`{id}` cannot be made into a charge"))?;
        let able = sapper.creature.filter(|it| it.is_standing() && rules.knows_demolitions(&it.abilities));
        let able = able.ok_or_else(|| {
            format!("`{}` needs the Demolitions ability to prepare a charge", sapper.label.id)
        })?;
        let Some(Body::Section { hardness, .. }) =
            self.facing(towards).and_then(|section| self.section(section))
        else {
            return Err(format!("`{id}` is not next to a wall on that side"));
        };
        let passed = self.say(Event::Prepared { towards }, StepId::END);
        let needs = Check::against(rule.dc_against(hardness.points), able.craft.into());
        let tried = self.step(Step::Skill { needs, passed }, StepId::END);
        Ok(self.step(Step::Work { time: rule.time }, tried))
    }
}
