//! The `Resolve` schedule: play the script with the game's dice, then apply what came of it.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::ScheduleSystem;

use super::{Chain, Entry, Event, Footprint, Script, Table, apply};
use crate::dice::{Cup, Roller};
use crate::scene::PieceId;

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Resolve;

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (play_script, apply::systems()).chain()
}

/// The events of the order in hand.
#[derive(Resource, Default)]
pub(super) struct Log {
    pub entries: Vec<Entry>,
    /// Where those of the latest script start.
    fresh: usize,
}

impl Log {
    pub fn note(&mut self, by: Option<PieceId>, event: Event) {
        self.entries.push(Entry { by, event, rolls: Vec::new() });
    }

    /// Starts a fresh batch of events that no dice decided.
    pub fn announce(&mut self, by: PieceId, events: &[Event]) {
        self.fresh = self.entries.len();
        events.iter().for_each(|event| self.note(Some(by), *event));
    }

    pub fn fresh(&self) -> impl Iterator<Item = (Option<PieceId>, Event)> {
        self.entries[self.fresh..].iter().map(|entry| (entry.by, entry.event))
    }

    /// Goes through the fresh events, and puts any that `apply` returns right after its cause.
    pub fn apply(&mut self, mut apply: impl FnMut(Option<PieceId>, Event) -> Option<Event>) {
        let mut index = self.fresh;
        while let Some(&Entry { by, event, .. }) = self.entries.get(index) {
            index += 1;
            if let Some(event) = apply(by, event) {
                self.entries.insert(index, Entry { by, event, rolls: Vec::new() });
                index += 1;
            }
        }
    }
}

struct GameTable<'a> {
    by: Option<PieceId>,
    cup: &'a mut Cup,
    chain: &'a mut Chain,
    log: &'a mut Log,
}

impl Table for GameTable<'_> {
    fn dice(&mut self) -> &mut impl Roller {
        self.cup
    }

    fn emit(&mut self, event: Event) {
        if let Some(action) = Chain::follow_up(event) {
            self.chain.push(action);
        }
        self.log.entries.push(Entry { by: self.by, event, rolls: std::mem::take(&mut self.cup.fallen) });
    }

    fn is_lit(&self, container: PieceId) -> bool {
        self.chain.is_lit(container)
    }
}

fn play_script(
    script: Res<Script>,
    footprint: Res<Footprint>,
    mut cup: ResMut<Cup>,
    mut chain: ResMut<Chain>,
    mut log: ResMut<Log>,
) {
    log.fresh = log.entries.len();
    script.play(&mut GameTable { by: footprint.actor, cup: &mut cup, chain: &mut chain, log: &mut log });
}
