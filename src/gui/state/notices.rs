//! Short messages for the GM.

use std::time::Duration;

use bevy::prelude::*;

use super::phase::Phase;
use super::redraw::Redraw;
use crate::input::Problem;
use crate::plugin::{Loaded, Played, Refused};
use crate::report::figures::capital;

const SHOWN_FOR: Duration = Duration::from_secs(4);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_observer(|_: On<Loaded>, mut notices: ResMut<Notices>| *notices = default())
        .add_systems(Update, (hear_refusals, expire).chain().in_set(Phase::Derive));
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Notice {
    News(String),
    /// It stays until it is dismissed, or something else is done.
    Warning(String),
}

impl From<Problem> for Notice {
    fn from(problem: Problem) -> Self {
        Self::Warning(capital(&problem.to_string().replace('`', "")))
    }
}

#[derive(Resource, Default)]
pub(crate) struct Notices {
    pub passing: Option<Notice>,
    since: Option<Duration>,
    /// Stays until its cause is mended.
    pub standing: Option<String>,
}

impl Notices {
    pub(super) fn show(&mut self, notice: Notice) {
        (self.passing, self.since) = (Some(notice), None);
    }
}

fn hear_refusals(mut refusals: MessageReader<Refused>, mut notices: ResMut<Notices>) {
    refusals.read().for_each(|refused| notices.show(refused.problem.clone().into()));
}

fn expire(
    mut notices: ResMut<Notices>,
    mut played: MessageReader<Played>,
    (time, mut redraw): (Res<Time<Real>>, ResMut<Redraw>),
) {
    // An order may come with a warning about itself.
    let is_outdated = played.read().count() > 0 && notices.since.is_some();
    let shown_for = time.elapsed() - *notices.since.get_or_insert(time.elapsed());
    match (&notices.passing, SHOWN_FOR.checked_sub(shown_for)) {
        (Some(Notice::News(_)), Some(left)) => redraw.wake_in(left),
        (Some(Notice::Warning(_)), _) if !is_outdated => {}
        _ => notices.passing = None,
    }
}
