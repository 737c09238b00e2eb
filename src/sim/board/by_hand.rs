//! Damage, healing, conditions and initiative, on the GM's word.

use super::{Board, Resolver};
use crate::dice::{Dice, Purpose, Roller};
use crate::rules::{Condition, Damage, DamageKind, Time};
use crate::scene::PieceId;
use crate::sim::field::crew;
use crate::sim::{Action, Change, Entry, Event, Status};

impl Board<'_, '_> {
    /// Dice are rolled once for all.
    pub fn change(
        &mut self,
        resolver: &mut Resolver,
        targets: &[PieceId],
        change: Change,
    ) -> Result<(), String> {
        let was_standing = |id: &&PieceId| self.roster.get(**id).is_some_and(|it| it.standing);
        let lying: Vec<_> = targets.iter().filter(|id| !was_standing(id)).copied().collect();
        let creatures: Vec<_> =
            targets.iter().copied().filter(|id| self.field().creature(*id).is_some()).collect();
        match change {
            Change::Exact(dice) => {
                let (total, kind) =
                    (self.roll_damage(Damage { dice, kind: DamageKind::PHYSICAL }), DamageKind::PHYSICAL);
                for &target in targets {
                    match creatures.contains(&target) {
                        true => self.announce(None, Event::Damaged { target, amount: total }),
                        false => self.harm(resolver, target, total, kind),
                    }
                }
            }
            Change::Damage(damages) => {
                for damage in damages.iter() {
                    let total = self.roll_damage(damage);
                    targets.iter().for_each(|id| self.harm(resolver, *id, total, damage.kind));
                }
            }
            Change::Heal(dice) => {
                let amount = self.dice.total(Purpose::Healing, dice);
                for who in creatures {
                    let hp = self.field().creature(who).map_or(0, |it| it.healed(amount, self.rules.book()));
                    self.announce_with_dice(None, Event::Healed { who, amount, hp });
                }
            }
            Change::Give(status, time) => {
                let time = time.map(|it| it.rolled(self.dice.duration(it.dice)));
                creatures.into_iter().for_each(|who| self.give(who, status, time));
            }
            Change::End(status) => {
                for who in creatures {
                    if self.field().creature(who).is_some_and(|it| status.is_on(it)) {
                        self.announce(None, status.ending(who));
                    }
                }
            }
        }
        resolver.run_chain(self);
        for who in lying {
            if self.roster.get(who).is_some_and(|it| it.standing) && !self.make_room_to_rise(who) {
                return Err(format!(
                    "{} has no room to get up",
                    self.field().label(who).map_or("it", |it| it.shown())
                ));
            }
        }
        if self.log.entries.is_empty() { Err("that changes nothing".into()) } else { Ok(()) }
    }

    /// The time that is typed takes the place of any that it had.
    fn give(&mut self, who: PieceId, status: Status, time: Option<Time>) {
        let fire = self.rules.usual_fire();
        match status {
            Status::Marker(marker) => self.announce_with_dice(None, Event::Marked { who, marker, time }),
            Status::Condition(condition) => {
                self.change_creature(who, |it| it.conditions.end(condition));
                let event = match fire.filter(|_| condition == Condition::Burning && time.is_none()) {
                    Some(fire) => Event::SetAlight { who, fire },
                    None => Event::Afflicted { who, condition, time },
                };
                self.announce_with_dice(None, event);
            }
        }
    }

    fn roll_damage(&mut self, Damage { dice, kind }: Damage) -> u32 {
        let total = self.dice.total(Purpose::Damage, dice);
        if !dice.is_fixed() {
            self.announce_with_dice(None, Event::DamageRolled { total, kind });
        }
        total
    }

    fn harm(&mut self, resolver: &mut Resolver, target: PieceId, total: u32, kind: DamageKind) {
        resolver.act(
            self,
            Action::Harm { target, damage: Damage { dice: Dice::default().plus(total as i32), kind } },
        );
    }

    /// A gun's crew goes on the count of its gunner.
    pub fn roll_initiative(&mut self, ids: &[PieceId]) {
        let rule = self.rules.book().checks.initiative;
        for &who in ids {
            let field = self.field();
            let Some(creature) = field.creature(who) else { continue };
            let served = crew::guns_of(&field, who).next();
            let members = served.and_then(|it| it.crew).map_or(vec![who], |it| it.members.clone());
            let leader = members.iter().find(|it| ids.contains(it));
            if leader != Some(&who) {
                continue;
            }
            let weapon = served.or(field.piece(who)).and_then(|it| self.rules.weapon(&it.gun?.item));
            let bonus = match rule.lowest_first {
                true => {
                    weapon.map_or(0, |it| i32::from(it.load.speed_factor))
                        - i32::from(creature.initiative_bonus)
                }
                false => creature.initiative_bonus.into(),
            };
            let face = self.dice.total(Purpose::Initiative, Dice::new(1, rule.sides));
            let count = (face as i32 + bonus).clamp(-999, 999) as i16;
            for who in members.into_iter().filter(|it| ids.contains(it)) {
                self.announce_with_dice(None, Event::RolledInitiative { who, count });
            }
        }
    }

    fn announce_with_dice(&mut self, by: Option<PieceId>, event: Event) {
        self.log.entries.push(Entry { by, event, rolls: std::mem::take(&mut self.dice.fallen) });
        self.apply_log(None);
    }
}

impl Status {
    fn ending(self, who: PieceId) -> Event {
        match self {
            Self::Condition(condition) => Event::Recovered { who, condition },
            Self::Marker(marker) => Event::Unmarked { who, marker },
        }
    }
}
