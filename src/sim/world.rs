//! The world, and the ways in and out of it.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{
    LogLevel, ScheduleBuildSettings, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor,
};
use bevy_ecs::system::{ScheduleSystem, SystemState};

use super::clock::{self, EndRound};
use super::drill::{Announce, Routes};
use super::field::{Field, Index, Parts};
use super::resolve::{self, Log, Resolve};
use super::trace::{self, Aim, Current, Trace};
use super::{Action, Chain, Entry, Event, Footprint, Script, Supposed, Traced};
use crate::dice::Cup;
use crate::grid::{Place, Walls};
use crate::input::Problem;
use crate::rules::Rules;
use crate::scene::{Piece, PieceId, Scene, Setting};

/// A scene brought to life. It keeps no history; a [`Game`](super::Game) does.
pub(crate) struct Sim {
    pub(super) world: World,
    field: SystemState<Field<'static, 'static>>,
    pieces: QueryState<(Entity, Parts)>,
}

/// Single-threaded, with any doubt about order an error, so that a seed always gives the same game.
fn schedule(label: impl ScheduleLabel, systems: ScheduleConfigs<ScheduleSystem>) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule.add_systems(systems);
    schedule
}

impl Sim {
    pub fn new(scene: &Scene) -> Self {
        let mut world = World::new();
        world.add_schedule(schedule(Trace, trace::systems()));
        world.add_schedule(schedule(Resolve, resolve::systems()));
        world.add_schedule(schedule(EndRound, clock::systems()));
        world.add_schedule(schedule(Announce, super::apply::systems()));
        world.init_resource::<Current>();
        world.init_resource::<Supposed>();
        world.init_resource::<Aim>();
        world.init_resource::<Footprint>();
        world.init_resource::<Script>();
        world.init_resource::<Chain>();
        world.init_resource::<Log>();
        world.insert_resource(Cup::new(0));
        let mut sim = Self { field: SystemState::new(&mut world), pieces: world.query(), world };
        sim.restore(scene);
        sim
    }

    pub fn restore(&mut self, scene: &Scene) {
        self.world.insert_resource(Routes::default());
        self.rewind(scene);
    }

    /// Goes back to the scene that it was last restored to, keeping what it has learnt of the map.
    pub fn rewind(&mut self, scene: &Scene) {
        let old: Vec<Entity> = self.pieces.iter(&self.world).map(|(entity, _)| entity).collect();
        for entity in old {
            self.world.despawn(entity);
        }
        self.world.insert_resource(Index::default());
        self.world.insert_resource(scene.rules.clone());
        self.world.insert_resource(scene.walls.clone());
        self.world.insert_resource(scene.setting.clone());
        scene.pieces.iter().for_each(|piece| self.spawn(piece.clone()));
    }

    pub fn scene(&mut self) -> Scene {
        let mut pieces: Vec<Piece> =
            self.pieces.iter(&self.world).map(|(_, parts)| parts.to_piece()).collect();
        pieces.sort_by_key(|piece| piece.id);
        let (rules, walls) = (self.rules().clone(), self.walls().clone());
        Scene { setting: self.world.resource::<Setting>().clone(), rules, walls, pieces, record: None }
    }

    fn spawn(&mut self, piece: Piece) {
        fn add(entity: &mut EntityWorldMut<'_>, part: Option<impl Bundle>) {
            if let Some(part) = part {
                entity.insert(part);
            }
        }
        let mut entity = self.world.spawn((piece.id, piece.label, piece.place));
        add(&mut entity, piece.creature);
        add(&mut entity, piece.gun);
        add(&mut entity, piece.crew);
        add(&mut entity, piece.container);
        add(&mut entity, piece.prop);
        let entity = entity.id();
        self.world.resource_mut::<Index>().add(piece.id, entity, piece.place);
    }

    pub fn take_off(&mut self, id: PieceId) {
        let Some(entity) = self.world.resource::<Index>().entity(id) else { return };
        if let Some(&place) = self.world.get::<Place>(entity) {
            self.world.resource_mut::<Index>().remove(id, place);
        }
        self.world.despawn(entity);
    }

    /// Adds or replaces a piece with no checks, for asking "what if?".
    pub fn put(&mut self, piece: Piece) {
        self.take_off(piece.id);
        self.spawn(piece);
    }

    pub fn set_rules(&mut self, rules: Rules) {
        self.world.insert_resource(rules);
    }

    pub fn rules(&self) -> &Rules {
        self.world.resource()
    }

    pub fn walls(&self) -> &Walls {
        self.world.resource()
    }

    pub(super) fn setting(&self) -> &Setting {
        self.world.resource()
    }

    pub(super) fn announce(&mut self, by: PieceId, events: &[Event]) {
        if !events.is_empty() {
            self.world.resource_mut::<Log>().announce(by, events);
            self.world.run_schedule(Announce);
        }
    }

    pub fn cup(&mut self) -> Mut<'_, Cup> {
        self.world.resource_mut()
    }

    pub(super) fn field(&mut self) -> Field<'_, '_> {
        self.field.get(&self.world).expect("`restore` has put every resource in place")
    }

    /// Runs the `Trace` schedule, leaving its results in the world.
    fn run_trace(&mut self, action: Action) -> Result<(), Problem> {
        self.world.resource_mut::<Current>().0 = Some(action);
        self.world.run_schedule(Trace);
        match self.world.resource::<Aim>() {
            Aim::Refused(cause) => Err(Problem::new(cause)),
            _ => Ok(()),
        }
    }

    pub fn trace(&mut self, action: Action) -> Result<Traced, Problem> {
        self.run_trace(action)?;
        let footprint = std::mem::take(&mut *self.world.resource_mut::<Footprint>());
        Ok(Traced { footprint, script: std::mem::take(&mut *self.world.resource_mut::<Script>()) })
    }

    pub fn footprint(&mut self, action: Action) -> Result<Footprint, Problem> {
        self.trace(action).map(|traced| traced.footprint)
    }

    pub fn trace_supposing(&mut self, action: Action, supposed: &Supposed) -> Result<Traced, Problem> {
        self.world.resource_mut::<Supposed>().clone_from(supposed);
        let traced = self.trace(action);
        *self.world.resource_mut::<Supposed>() = Supposed::default();
        traced
    }

    /// Resolves an action and its whole chain. `seen` is shown each footprint.
    pub fn act(&mut self, action: Action, seen: &mut impl FnMut(&Footprint)) -> Result<(), Problem> {
        self.run_trace(action)?;
        self.world.resource_mut::<Chain>().begin(action);
        self.resolve(seen);
        self.run_chain(seen);
        Ok(())
    }

    pub(super) fn end_round(&mut self, seen: &mut impl FnMut(&Footprint)) {
        self.world.run_schedule(EndRound);
        self.run_chain(seen);
    }

    fn resolve(&mut self, seen: &mut impl FnMut(&Footprint)) {
        seen(self.world.resource());
        self.world.run_schedule(Resolve);
    }

    fn run_chain(&mut self, seen: &mut impl FnMut(&Footprint)) {
        while let Some(next) = self.world.resource_mut::<Chain>().pop() {
            // A follow-up that is refused, such as a fuse in sanded powder, has an empty script.
            let _ = self.run_trace(next);
            self.resolve(seen);
        }
        self.world.resource_mut::<Chain>().clear();
    }

    /// The events since this was last called.
    pub fn take_log(&mut self) -> Vec<Entry> {
        std::mem::take(&mut *self.world.resource_mut::<Log>()).entries
    }
}
