//! The footprint and odds of whatever the GM is asking about, kept up with the pointer.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use super::background::Background;
use super::phase::Phase;
use super::redraw::Redraw;
use super::tools::ToolState;
use crate::advice::{Alternatives, Decided, Siege};
use crate::grid::SectionId;
use crate::odds::{self, Budget, Odds, Watch};
use crate::plugin::{Session, Shown};
use crate::report::reasons;
use crate::scene::Scene;
use crate::sim::{Action, Reach, Sim};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Forecast>()
        .add_systems(Update, (trace, refine, besiege).chain().in_set(Phase::Derive));
}

#[derive(Resource, Default)]
pub(crate) struct Forecast {
    /// With the scene's revision.
    asked: Option<(u64, Action)>,
    pub reach: Option<Arc<Reach>>,
    /// Why it cannot be done. It may still be traced, as for a broken gun.
    pub refusal: Option<String>,
    /// Why the round clock would refuse it, though it can go ahead as a single shot.
    pub warnings: Vec<String>,
    /// `None` while a big chain is being worked out.
    pub odds: Option<Odds>,
    pub decided: Vec<Decided>,
    /// The wall that it is aimed at, and once that has been played out, what it takes to open it.
    pub wall: Option<SectionId>,
    pub siege: Option<Siege>,
}

fn trace(
    tools: Res<ToolState>,
    shown: Res<Shown>,
    mut session: ResMut<Session>,
    mut forecast: ResMut<Forecast>,
) {
    let asked = tools.question().map(|action| (shown.revision, action));
    if forecast.asked == asked {
        return;
    }
    *forecast = Forecast { asked, ..default() };
    let Some((_, action)) = asked else { return };
    let sim = session.game.sim();
    match sim.reach(action) {
        Ok(reach) => {
            forecast.odds = odds::exact(sim, action, &reach.first, Budget::HOVER, &Watch::default());
            // The objections are said first, in their order.
            let said = reasons::warnings(&shown.scene, &reach).into_iter().enumerate();
            let (refusals, warnings): (Vec<_>, Vec<_>) = said.partition(|(index, _)| {
                reach.objections.get(*index).is_some_and(|why| why.stops_a_single_shot())
            });
            forecast.refusal = refusals.into_iter().map(|(_, text)| text).next();
            forecast.warnings = warnings.into_iter().map(|(_, text)| text).collect();
            forecast.wall = reach.wall_aimed_at(&shown.scene);
            forecast.reach = Some(Arc::new(reach));
        }
        Err(problem) => forecast.refusal = Some(problem.cause().into()),
    }
}

#[derive(Default)]
struct Refining {
    odds: Background<(u64, Action), Option<Odds>>,
    rulings: Background<(u64, Action), Vec<Decided>>,
    alternatives: Arc<Mutex<Option<Alternatives>>>,
}

/// The odds that did not fit in a frame, then the rulings that decide the shot.
fn refine(
    mut forecast: ResMut<Forecast>,
    shown: Res<Shown>,
    mut tasks: Local<Refining>,
    mut redraw: ResMut<Redraw>,
) {
    let (Some(asked), Some(reach)) = (forecast.asked, forecast.reach.clone()) else { return };
    let scene = shown.scene.clone();
    if forecast.odds.is_none() {
        tasks.odds.ask(asked, async move |watch| {
            Odds::of(&mut Sim::new(&scene), &reach, Budget::FULL, watch).await.ok()?
        });
        tasks.odds.poll(&mut redraw);
        if let Some(odds) = tasks.odds.answer().cloned().flatten() {
            forecast.odds = Some(odds);
        }
        return;
    }
    tasks.odds.forget();
    let alternatives = tasks.alternatives.clone();
    tasks
        .rulings
        .ask(asked, async move |watch| deciding(&alternatives, &scene, &reach, watch).unwrap_or_default());
    tasks.rulings.poll(&mut redraw);
    if let Some(decided) = tasks.rulings.answer().filter(|decided| **decided != forecast.decided) {
        forecast.decided = decided.clone();
    }
}

fn besiege(
    mut forecast: ResMut<Forecast>,
    shown: Res<Shown>,
    mut task: Local<Background<(u64, Action), Option<Siege>>>,
    mut redraw: ResMut<Redraw>,
) {
    let (Some(asked), Some(reach), Some(_)) = (forecast.asked, forecast.reach.clone(), forecast.wall) else {
        return task.forget();
    };
    let scene = shown.scene.clone();
    task.ask(asked, async move |watch| Siege::of(&scene, &reach, watch).await.ok()?);
    task.poll(&mut redraw);
    if let Some(siege) = task.answer().filter(|it| **it != forecast.siege) {
        forecast.siege = siege.clone();
    }
}

fn deciding(
    kept: &Mutex<Option<Alternatives>>,
    scene: &Scene,
    reach: &Reach,
    watch: &Watch,
) -> Option<Vec<Decided>> {
    let mut kept = kept.lock().ok()?;
    kept.take_if(|kept| !kept.rules.same_as(&scene.rules));
    let alternatives = kept.get_or_insert_with(|| Alternatives::new(&scene.rules));
    (!watch.is_cancelled()).then(|| alternatives.deciding(&mut Sim::new(scene), reach))
}
