//! Orders in, events out, and a history that takes each order back whole.

use std::sync::Arc;

use super::{Action, Entry, Footprint, Sim};
use crate::dice::{Cup, Thrown};
use crate::input::Problem;
use crate::rules::GunState;
use crate::scene::{Edit, PieceId, Scene};

/// The one way to change a game.
#[derive(Debug, Clone)]
pub(crate) enum Order {
    Act(Action),
    Edit(Edit),
    EndRound,
}

/// An order that was carried out.
#[derive(Debug, Clone)]
pub(crate) struct Turn {
    pub before: Arc<Scene>,
    pub after: Arc<Scene>,
    pub entries: Vec<Entry>,
    /// Of the action, then of each follow-up.
    pub footprints: Vec<Footprint>,
    /// Typed dice that nothing called for.
    pub unused: Thrown,
    dice: [Cup; 2],
}

pub(crate) struct Game {
    sim: Sim,
    scene: Arc<Scene>,
    past: Vec<Turn>,
    future: Vec<Turn>,
}

impl Game {
    pub fn new(scene: impl Into<Arc<Scene>>, seed: u64) -> Self {
        let scene = scene.into();
        let mut sim = Sim::new(&scene);
        *sim.cup() = Cup::new(seed);
        Self { sim, scene, past: Vec::new(), future: Vec::new() }
    }

    /// A new `Arc` after every change, so that views can tell by its address.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    /// For questions. Anything changed through it must be put back.
    pub fn sim(&mut self) -> &mut Sim {
        &mut self.sim
    }

    pub fn past(&self) -> &[Turn] {
        &self.past
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn reseed(&mut self, seed: u64) {
        *self.sim.cup() = Cup::new(seed);
    }

    /// An order that is refused changes nothing.
    pub fn order(&mut self, order: Order, thrown: Thrown) -> Result<&Turn, Problem> {
        let turn = self.rehearse(order, thrown)?;
        self.go_to(&turn.after, &turn.dice[1]);
        self.future.clear();
        self.past.push(turn);
        Ok(&self.past[self.past.len() - 1])
    }

    /// What an order would do with these dice, leaving the game as it is.
    pub fn rehearse(&mut self, order: Order, thrown: Thrown) -> Result<Turn, Problem> {
        let (before, dice_before) = (self.scene.clone(), self.sim.cup().clone());
        self.sim.cup().thrown = thrown;
        let mut footprints = Vec::new();
        let mut seen = |footprint: &Footprint| footprints.push(footprint.clone());
        let after = match order {
            Order::Edit(edit) => Scene::clone(&before).edited(edit),
            Order::Act(action) => self
                .sim
                .check_ready(action)
                .and_then(|()| self.sim.act(action, &mut seen))
                .map(|()| self.sim.scene()),
            Order::EndRound => {
                self.sim.end_round(&mut seen);
                Ok(self.sim.scene())
            }
        };
        let (entries, mut dice_after) = (self.sim.take_log(), self.sim.cup().clone());
        self.go_to(&before, &dice_before);
        if let Some(fault) = dice_after.fault {
            return Err(fault.into());
        }
        let unused = std::mem::take(&mut dice_after.thrown);
        Ok(Turn {
            before,
            after: Arc::new(after?),
            entries,
            footprints,
            unused,
            dice: [dice_before, dice_after],
        })
    }

    pub fn undo(&mut self) -> bool {
        let Some(turn) = self.past.pop() else { return false };
        self.go_to(&turn.before, &turn.dice[0]);
        self.future.push(turn);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(turn) = self.future.pop() else { return false };
        self.go_to(&turn.after, &turn.dice[1]);
        self.past.push(turn);
        true
    }

    /// Makes the last two orders one step to undo, as for the many small edits of one drag.
    pub fn merge_last(&mut self) {
        if let Some(last) = self.past.pop_if(|turn| turn.entries.is_empty()) {
            match self.past.last_mut().filter(|turn| turn.entries.is_empty()) {
                Some(earlier) => earlier.after = last.after,
                None => self.past.push(last),
            }
        }
    }

    fn go_to(&mut self, scene: &Arc<Scene>, dice: &Cup) {
        self.scene = scene.clone();
        self.sim.restore(scene);
        self.sim.cup().clone_from(dice);
    }
}

impl Sim {
    /// A shot is taken as if the gun were loaded, but it must be able to fire at all.
    pub fn check_ready(&mut self, action: Action) -> Result<(), Problem> {
        let Action::Shoot { by, .. } = action else { return Ok(()) };
        Ok(self.field().can_fire(by)?)
    }
}

impl super::field::Field<'_, '_> {
    pub(super) fn can_fire(&self, by: PieceId) -> Result<(), String> {
        let piece = self.need(by)?;
        let (name, Some(gun)) = (piece.label.shown(), piece.gun) else { return Ok(()) };
        let servants = self.servants(&piece);
        if servants.is_empty() && piece.crew.is_none_or(|crew| !crew.members.is_empty()) {
            return Err(format!("{name} cannot fire: nobody is on their feet to do it"));
        }
        let Some((weapon, edge)) =
            self.fitted(gun, servants.first().copied()).filter(|(_, edge)| !edge.swung)
        else {
            return Ok(());
        };
        let empty = weapon.load.magazine.is_some_and(|it| {
            !it.loads_singly && gun.spent.saturating_add(edge.extra_charges.into()) >= it.shots
        });
        let feed = gun.feed.and_then(|id| self.piece(id)).zip(weapon.tether);
        match feed {
            _ if gun.state != GunState::Sound => Err(format!("{name} cannot fire: the gun is {}", gun.state)),
            _ if gun.hangfire.is_some() => {
                Err(format!("{name} cannot fire: the last charge is still fizzing"))
            }
            _ if empty => Err(format!("{name} cannot fire: too few charges are left")),
            Some((feed, _)) if !feed.is_powder() => {
                Err(format!("{name} cannot fire: {} is gone", feed.label.shown()))
            }
            Some((feed, tether))
                if !self.distance(piece.place.nearest_to(feed.place.at), feed.place.at).within(tether) =>
            {
                Err(format!("{name} cannot fire from more than {tether} away from {}", feed.label.shown()))
            }
            _ => Ok(()),
        }
    }
}
