//! The search in the background, and whether what it found still holds.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;

use crate::coach::{Brief, Coached, Lead, coach};
use crate::gui::features::rehearsing::moment::scene_at;
use crate::gui::state::{Background, Command, GameCommand, Phase, Redraw, objective};
use crate::gui::toolkit::PanelContext;
use crate::input::Problem;
use crate::plugin::{Loaded, Session, Shown};
use crate::rules::Name;
use crate::scene::{Edit, Plan, Scene, Setting};
use crate::sim::Game;

/// The same as Compare's, so that the two give the same figures.
const SEED: u64 = 1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Coach>()
        .add_observer(|_: On<Loaded>, mut coach: ResMut<Coach>| {
            *coach = Coach { effort: coach.effort, ..default() }
        })
        .add_systems(Update, follow.in_set(Phase::Advise));
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Effort {
    Quick,
    #[default]
    Usual,
    Long,
}

#[derive(Resource, Default)]
pub(in crate::gui::features::rehearsing) struct Coach {
    /// `None` for the side that is rehearsing.
    pub(super) side: Option<Name>,
    pub(super) effort: Effort,
    pub(super) search: Option<Result<Search, Problem>>,
}

pub(super) struct Search {
    /// Secrets and all, as a replay needs it.
    scene: Scene,
    pub brief: Arc<Brief>,
    pub budget: u64,
    pub task: Background<(), Option<Coached>>,
    lead: Arc<Mutex<Option<Lead>>>,
    pub is_stopping: bool,
    /// The offer that is drawn on the map.
    pub chosen: usize,
    /// The scene has not been changed since, other than by taking up an offer or playing rounds.
    pub is_current: bool,
    /// A replay has left an offer's places and orders in the scene.
    pub has_taken_over: bool,
}

impl Coach {
    pub(super) fn side_in(&self, scene: &Scene) -> Option<Name> {
        self.side.clone().filter(|side| scene.sides().contains(side)).or_else(|| Some(objective(scene)?.side))
    }

    pub fn start(&mut self, panel: &mut PanelContext, game: &Game, from_the_start: bool) {
        let now = game.scene();
        // To ask for plans with an objective on show is to accept it.
        if let Some(drill) = objective(now).filter(|_| now.setting.drill.is_none()) {
            panel.send(Command::edit(Edit::setting(now.setting_with(drill))));
        }
        let scene = scene_at(game, from_the_start);
        let has_a_drill = scene.setting.drill.is_some();
        self.search = has_a_drill.then(|| Search::start(self.side_in(&scene), scene, self.effort));
    }

    pub(super) fn search(&self) -> Option<&Search> {
        self.search.as_ref()?.as_ref().ok()
    }
}

impl Search {
    fn start(side: Option<Name>, scene: Scene, effort: Effort) -> Result<Self, Problem> {
        let brief = Arc::new(Brief::new(&scene, side)?);
        let budget = match effort {
            Effort::Quick => brief.usual_budget() / 4,
            Effort::Usual => brief.usual_budget(),
            Effort::Long => brief.usual_budget() * 6,
        };
        let (mut task, lead) = (Background::default(), Arc::new(Mutex::new(None)));
        let (asked, shared) = (brief.clone(), lead.clone());
        task.ask((), async move |watch| {
            let report = |lead| *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(lead);
            coach(&asked, SEED, budget, watch, report).await
        });
        Ok(Self {
            scene,
            brief,
            budget,
            task,
            lead,
            is_stopping: false,
            chosen: 0,
            is_current: true,
            has_taken_over: false,
        })
    }

    pub fn lead(&self) -> Option<Lead> {
        self.lead.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn coached(&self) -> Option<&Coached> {
        self.task.answer()?.as_ref()
    }

    /// The chosen offer, or the best so far.
    pub fn plan_on_show(&self) -> Option<Plan> {
        match self.coached() {
            Some(coached) => coached.offers.get(self.chosen).map(|offer| offer.plan.clone()),
            None => self.task.progress().and(self.lead()).map(|lead| lead.plan),
        }
    }

    pub fn scene_with(&self, plan: &Plan) -> Result<Scene, Problem> {
        self.scene.clone().edited(Edit::Adopt(plan.clone()))
    }

    /// Whether the side is in the dark about anything.
    pub fn has_secrets(&self) -> bool {
        self.scene.pieces.len() != self.brief.scene.pieces.len() || self.scene.walls != self.brief.scene.walls
    }

    /// The commands that put the scene back as it was coached, with the plans that there are now.
    pub fn restoring(&self, now: &Scene) -> [Command; 2] {
        let setting = Setting { plans: self.scene.plans_from(now), ..self.scene.setting.clone() };
        let edit = Edit::Replace(Box::new(Scene { setting, ..self.scene.clone() }));
        [GameCommand::GoToRound(self.scene.setting.rounds_played).into(), Command::edit(edit)]
    }

    fn keep_up_with(&mut self, game: &Game) {
        let offers = self.coached().into_iter().flat_map(|it| &it.offers);
        let known = Vec::from_iter(offers.filter_map(|offer| self.scene_with(&offer.plan).ok()));
        let is_the_same = |a: &Scene, b: &Scene| {
            (&a.pieces, &a.walls) == (&b.pieces, &b.walls)
                && a.rules.same_as(&game.scene().rules)
                && a.setting == Setting { plans: a.setting.plans.clone(), ..b.setting.clone() }
        };
        let moments = [false, true].map(|from_the_start| scene_at(game, from_the_start));
        let is_in_play = |scene: &Scene| moments.iter().any(|moment| is_the_same(scene, moment));
        let (is_as_asked, is_an_offer) = (is_in_play(&self.scene), known.iter().any(is_in_play));
        (self.is_current, self.has_taken_over) = (is_as_asked || is_an_offer, is_an_offer && !is_as_asked);
    }
}

/// It goes on with whichever tool is in hand.
fn follow(
    mut coach: ResMut<Coach>,
    (session, shown): (Res<Session>, Res<Shown>),
    mut redraw: ResMut<Redraw>,
) {
    if shown.is_changed() && matches!(coach.search, Some(Err(_))) {
        // A refusal goes once its cause has.
        let scene = scene_at(&session.game, session.game.has_begun());
        coach.search = Brief::new(&scene, coach.side_in(&scene)).err().map(Err);
    }
    let Some(Ok(search)) = &mut coach.search else { return };
    search.task.poll(&mut redraw);
    if shown.is_changed() {
        search.keep_up_with(&session.game);
    }
}
