//! The one place where an event becomes a change of state.

use super::{Board, part};
use crate::grid::{Place, SectionId};
use crate::rules::{Condition, GunState, Time};
use crate::scene::{
    Cloud, Container, Gun, Hangfire, Label, Lasting, LoadProgress, OpenTurn, Piece, PieceId, Tactic, Task,
    Toil, WhenCharged,
};
use crate::sim::field::crew;
use crate::sim::{Action, Entry, Event};

impl Board<'_, '_> {
    /// Logs and applies an event that no dice decided.
    #[inline]
    pub fn announce(&mut self, by: Option<PieceId>, event: Event) {
        self.log.note(by, event);
        self.apply_log(None);
    }

    /// Applies every event that has not been. It runs after a whole script, so that the blast which breaks a
    /// section does not pass it. `cloud` is what the script's smoke leaves.
    pub fn apply_log(&mut self, cloud: Option<&Cloud>) {
        while let Some(&Entry { by, event, .. }) = self.log.entries.get(self.log.applied) {
            self.log.applied += 1;
            self.apply(by, event, cloud);
        }
        if !self.log.pushes.is_empty() && self.chain.is_empty() {
            for (who, at, elevation) in std::mem::take(&mut self.log.pushes) {
                let place = self.roster.get(who).map(|slot| Place { at, elevation, ..slot.place });
                if let Some(place) = place.filter(|place| self.field().has_room(*place, |id| id == who)) {
                    self.shift(who, place);
                }
            }
        }
        if !self.log.falling.is_empty() && self.chain.is_empty() {
            self.log.falling.drain(..).for_each(|who| self.chain.push(Action::Fall { who }));
        }
    }

    /// For one who has just gone down.
    fn stop_flying(&mut self, who: PieceId) {
        if self.field().flies(who) && !self.log.falling.contains(&who) {
            self.log.falling.push(who);
        }
    }

    /// Logs a consequence right after the event in hand.
    pub(super) fn follow_with(&mut self, by: Option<PieceId>, event: Event) {
        let index = self.log.applied;
        self.log.entries.insert(index, Entry { by, event, rolls: Vec::new() });
    }

    /// `None` when a piece that the event names is gone, or is not of the kind that it needs.
    fn apply(&mut self, by: Option<PieceId>, event: Event, cloud: Option<&Cloud>) -> Option<()> {
        match event {
            Event::Damaged { target, amount } => self.damage(by, target, amount)?,
            Event::Used { effect, runs_out } => {
                self.reveal(by?);
                let effect = effect.filter(|_| runs_out)?;
                self.change_creature(by?, |it| match it.used.iter_mut().find(|(name, _)| *name == effect) {
                    Some((_, times)) => *times = times.saturating_add(1),
                    None => it.used.push((effect, 1)),
                })?;
            }
            Event::Recharged { effect, is_ready: true, .. } => {
                self.change_creature(by?, |it| it.used.retain(|(name, _)| *name != effect))?
            }
            Event::Afflicted { who, condition, time } => {
                let lasting = self.lasting(time);
                self.change_creature(who, |it| it.conditions.add(condition, lasting))?;
                if condition == Condition::Unconscious {
                    self.stop_flying(who);
                }
            }
            Event::SetAlight { who, fire } => {
                self.change_creature(who, |creature| {
                    creature.conditions.add(Condition::Burning, Lasting::UntilEnded);
                    creature.conditions.fire = Some(fire);
                })?;
            }
            Event::Recovered { who, condition } => {
                self.change_creature(who, |it| it.conditions.end(condition))?
            }
            Event::Marked { who, marker, time } => {
                let lasting = self.lasting(time);
                let markers = &mut self.creature_mut(who)?.conditions.markers;
                markers.retain(|(held, _)| *held != marker);
                markers.push((marker, lasting));
            }
            Event::Unmarked { who, marker } => {
                self.creature_mut(who)?.conditions.markers.retain(|(held, _)| *held != marker)
            }
            Event::Healed { who, hp, .. } => self.change_creature(who, |it| it.hp = hp)?,
            Event::RolledInitiative { who, count } => self.creature_mut(who)?.initiative = Some(count),
            Event::TurnBegan => {
                self.setting.turn = Some(OpenTurn { who: by?, from: self.roster.get(by?)?.place.at })
            }
            Event::Revealed { who } => {
                part(&self.roster, &mut self.labels, who)?.hidden = false;
                self.roster.get_mut(who)?.hidden = false;
            }
            // One who is pushed over an edge comes down with the push.
            Event::Fell { who, drop } if self.field().flies(who) => {
                let place = self.roster.get(who)?.place;
                self.shift(who, Place { elevation: place.elevation - drop, ..place });
            }
            Event::Pushed { who, to, elevation } => {
                self.log.pushes.push((who, to, elevation));
                self.disturb_load(by, who);
            }
            Event::Moved { who, to, elevation } => {
                self.shift(who, Place { at: to, elevation, ..self.roster.get(who)?.place });
                self.disturb_load(by, who);
            }

            Event::Swung | Event::Battered { .. } => self.reveal(by?),
            Event::Threw => {
                self.reveal(by?);
                let gun = self.gun_mut(by?)?;
                gun.change_stock(&gun.item.name.clone(), -1);
            }
            Event::Landed { at, elevation, fuse } => {
                let item = self.gun_mut(by?)?.item.clone();
                let id = self.put_down(
                    Container { fuse: Some(fuse.into()), ..Container::new(item) },
                    Place { elevation, ..Place::one(at) },
                );
                self.mark_acted(id);
            }
            Event::Fired { charges, .. } => {
                self.reveal(by?);
                self.discharge(by?, charges)?;
            }
            Event::WentOffLate { .. } => {
                let gun = self.gun_mut(by?)?;
                (gun.loaded, gun.hangfire) = (false, None);
                gun.drill.start_afresh();
            }
            Event::Attacked { target, result, kind, .. } => self.learn_from(by?, target?, result, kind)?,
            Event::StayedLoaded => {
                let gun = self.gun_mut(by?)?;
                // The table is rolled once for a shot, however many tries it takes to light.
                (gun.loaded, gun.drill.tested) = (true, true);
            }
            Event::TableRolled { row, .. } => {
                let gun = part(&self.roster, &mut self.guns, by?)?;
                let table = self.rules.weapon(&gun.item)?.misfire_table.as_ref()?;
                gun.drill.extra_rounds = table.rows.get(usize::from(row))?.extra_load;
            }
            Event::Hung { time, at } => {
                let rounds = self.rules.book().rounds(time);
                self.gun_mut(by?)?.hangfire =
                    Some(Hangfire { rounds, at: at.square()?, height: at.height() });
            }
            Event::Failed { repair, .. } => {
                let gun = self.gun_mut(by?)?;
                (gun.state, gun.repair) =
                    (if repair.is_some() { GunState::Broken } else { GunState::Destroyed }, repair);
            }
            Event::GunLeft { state } => {
                let gun = self.gun_mut(by?)?;
                (gun.state, gun.repair) = (state, None);
                gun.fouled_barrels = if state == GunState::Sound { 0 } else { gun.fouled_barrels };
            }
            Event::BarrelFouled { of } => {
                let gun = self.gun_mut(by?)?;
                gun.fouled_barrels = gun.fouled_barrels.saturating_add(1);
                gun.state = if gun.fouled_barrels >= of { GunState::Fouled } else { gun.state };
            }

            Event::Loading { done, share: Some(share), rushed, .. } => {
                self.note_loading(by?, done, share, rushed)?
            }
            Event::Loading { share: None, .. } => {
                let drill = &mut self.gun_mut(by?)?.drill;
                (drill.work, drill.committed) = (Some((Toil::Prime, drill.progress(Toil::Prime) + 1)), true);
            }
            Event::Loaded { shots, refill } => self.load(by?, shots, refill)?,
            Event::BarrelsLoaded { ready, all } => self.load_barrels(by?, ready, all)?,
            Event::Connected { container } => {
                let drawn = self.container_mut(container)?.drawn;
                let gun = self.gun_mut(by?)?;
                (gun.feed, gun.loaded, gun.spent) = (Some(container), true, drawn);
            }
            Event::Primed => {
                let drill = &mut self.gun_mut(by?)?.drill;
                (drill.primed, drill.work) = (true, None);
            }
            Event::FusePinchedOut => self.gun_mut(by?)?.drill.primed = false,
            Event::Interrupted => {
                let drill = &mut self.gun_mut(by?)?.drill;
                drill.interrupted = true;
                drill.load.loaders.clear();
            }
            Event::LoadLost { who } => self.gun_mut(who)?.drill.load = LoadProgress::default(),
            Event::Toiled { at: Toil::Craft | Toil::Prepare | Toil::Sift, done, of } => {
                let task = &mut self.creature_mut(by?)?.task;
                *task = task.filter(|_| done < of).map(|task| Task { done, ..task });
            }
            Event::Toiled { at, done, of } => {
                self.gun_mut(by?)?.drill.work = (done < of).then_some((at, done))
            }
            Event::Laid { at } => {
                let drill = &mut self.gun_mut(by?)?.drill;
                (drill.laid_on, drill.committed) = (Some(at), true);
            }
            Event::Sighted { target } => self.sight(by?, target)?,
            Event::Watched { .. } => self.gun_mut(by?)?.drill.watching = true,
            Event::Rigged { apart } => {
                let drill = &mut self.gun_mut(by?)?.drill;
                (drill.apart, drill.laid_on) = (apart, None);
            }

            Event::Joined { gun } => {
                let abilities = &self.field().creature(by?)?.abilities;
                let drilled =
                    abilities.iter().filter_map(|it| self.rules.ability(it)).any(|it| it.knows_the_drill);
                let crew = self.crew_mut(gun)?;
                crew.members.push(by?);
                crew.trained &= drilled;
                self.log.crews_changed = true;
            }
            Event::Charged { answer: WhenCharged::Fight } => self.crew_mut(by?)?.fighting = true,
            Event::Charged { answer: WhenCharged::Flee } => self.rout(by?)?,
            Event::Rallied => self.crew_mut(by?)?.fighting = false,

            Event::Began { toil, on, time } => {
                let of = self.rules.book().rounds(time).max(1);
                self.creature_mut(by?)?.task = Some(Task { toil, on, done: 0, of });
            }
            Event::Crafted => self.craft(by?)?,
            Event::FuseLit { container, rounds } => {
                self.container_mut(container)?.fuse = Some(rounds.into());
                // The round that it is lit in does not count.
                self.mark_acted(container);
            }
            Event::Detonated { .. } => {
                let container = part(&self.roster, &mut self.containers, by?)?;
                (container.detonated, container.fuse, container.set_against) = (true, None, None);
                self.roster.get_mut(by?)?.follow_container(container);
            }
            Event::Emptied { container } => self.container_mut(container)?.empty = true,
            Event::Prepared { towards } => self.container_mut(by?)?.set_against = Some(towards),
            Event::Sifted { .. } => {
                let container = self.container_mut(by?)?;
                (container.inert, container.sifted) = (false, container.sifted.saturating_add(1));
            }

            Event::SectionDamaged { section, amount: amount @ 1.. } => {
                let wear = self.walls.wear_mut(section);
                wear.damage = wear.damage.saturating_add(amount);
            }
            Event::Weakened { section } => self.walls.wear_mut(section).weakened = true,
            Event::Breached { section } => {
                (self.walls.wear_mut(section).breached, self.log.walls_changed) = (true, true)
            }
            Event::Opened { section } => self.swing(section, true),
            Event::Shut { section } => self.swing(section, false),
            Event::Smoked => self.setting.clouds.extend(cloud.cloned()),
            Event::RoundEnded => {
                self.setting.acted.clear();
                self.setting.turn = None;
                self.roster.start_round();
                self.setting.rounds_played = self.setting.rounds_played.saturating_add(1);
            }

            // These only tell what happened, or what another event does.
            Event::FellShort
            | Event::Fell { .. }
            | Event::Held { .. }
            | Event::DamageRolled { .. }
            | Event::Confirmed { .. }
            | Event::Saved { .. }
            | Event::Downed { .. }
            | Event::Defended { .. }
            | Event::Evaded { .. }
            | Event::Recharged { is_ready: false, .. }
            | Event::Pierced { .. }
            | Event::SectionDamaged { amount: 0, .. }
            | Event::Lit { .. }
            | Event::Spilled { .. }
            | Event::Noise
            | Event::Checked { .. }
            | Event::Worked { .. }
            | Event::Charged { answer: WhenCharged::Serve }
            | Event::Waited
            | Event::Refused { .. }
            | Event::SmokeCleared
            | Event::ToldOtherwise => {}
        }
        Some(())
    }

    fn lasting(&self, time: Option<Time>) -> Lasting {
        time.map_or(Lasting::UntilEnded, |time| Lasting::Rounds(self.rules.book().rounds(time)))
    }

    fn damage(&mut self, by: Option<PieceId>, target: PieceId, amount: u32) -> Option<()> {
        if self.roster.get(target)?.parts.container {
            let container = part(&self.roster, &mut self.containers, target)?;
            let hp = u32::from(self.rules.explosive(&container.item)?.hp);
            let was_whole = container.damage < hp;
            container.damage = container.damage.saturating_add(amount);
            if was_whole && container.damage >= hp && !container.empty && !self.chain.is_lit(target) {
                self.follow_with(by, Event::Spilled { container: target });
            }
            return Some(());
        }
        let falls = self.change_creature(target, |creature| {
            let was_up = !creature.is_down();
            creature.hp = creature.hp.saturating_sub_unsigned(amount);
            was_up && creature.is_down()
        })?;
        if falls {
            self.follow_with(by, Event::Downed { who: target });
            self.stop_flying(target);
        }
        if amount > 0 {
            self.disturb_load(by, target);
        }
        Some(())
    }

    /// An attack gives away the attacker, and all who serve it.
    fn reveal(&mut self, by: PieceId) {
        let Some(&slot) = self.roster.get(by).filter(|slot| slot.hidden || slot.parts.crew) else { return };
        let field = self.field();
        let mut hidden = field
            .piece(by)
            .filter(|_| slot.parts.crew)
            .map(|it| crew::serving(&field, &it))
            .unwrap_or_default();
        hidden.insert(0, by);
        hidden.retain(|id| self.roster.get(*id).is_some_and(|slot| slot.hidden));
        hidden.into_iter().rev().for_each(|who| self.follow_with(Some(by), Event::Revealed { who }));
    }

    /// The crew run for it, whatever their orders were.
    fn rout(&mut self, gun: PieceId) -> Option<()> {
        for member in self.crew_mut(gun)?.members.clone() {
            self.change_creature(member, |it| {
                it.tactic = if it.is_standing() { Tactic::Flee } else { it.tactic }
            });
            self.setting
                .orders
                .iter_mut()
                .filter(|order| order.by == member)
                .for_each(|order| order.done = true);
        }
        Some(())
    }

    /// What is made goes into the maker's hand or stock, or else to their feet.
    fn craft(&mut self, by: PieceId) -> Option<()> {
        let field = self.field();
        let (item, craft) = field.rules.craft_for(&field.creature(by)?.abilities)?;
        let (uses, maker) = (craft.uses.clone(), field.piece(by)?);
        let (at, held) = (Place { span: 1, ..maker.place }, maker.gun.map(|gun| gun.item == item));
        let can_be_held = field.rules.explosive(&item)?.thrown.is_some();
        for (name, amount) in uses {
            let store = crew::store_of(&self.field(), by, &name);
            store
                .and_then(|id| self.gun_mut(id))
                .into_iter()
                .for_each(|gun| gun.change_stock(&name, -i32::from(amount)));
        }
        match held {
            Some(true) => self.gun_mut(by)?.change_stock(&item.name, 1),
            None if can_be_held => {
                self.arrivals.held.push((by, Gun { stock: vec![(item.name.clone(), 1)], ..Gun::new(item) }))
            }
            _ => _ = self.put_down(Container::new(item), at),
        }
        Some(())
    }

    fn put_down(&mut self, container: Container, place: Place) -> PieceId {
        let waiting = &self.arrivals.pieces;
        let id = PieceId(self.roster.next_id().0 + waiting.len() as u32);
        let name = &container.item.name;
        let labels = || self.labels.iter().chain(waiting.iter().map(|piece| &piece.label));
        let unused = (1..)
            .map(|n| format!("{name}-{n}"))
            .find(|id| labels().all(|label| !label.id.eq_ignore_ascii_case(id)));
        let label = Label::new(unused.unwrap_or_default());
        self.arrivals.pieces.push(Piece {
            container: Some(container),
            place,
            ..Piece::bare(id, label, place.at)
        });
        id
    }

    fn swing(&mut self, section: SectionId, open: bool) {
        if let SectionId::Wall(door, _) = section {
            self.walls.set_open(door, open);
            self.log.walls_changed = true;
        }
    }
}
