//! Short messages for the GM.

use std::time::Duration;

use bevy::prelude::*;

use super::phase::Phase;
use super::redraw::Redraw;
use crate::input::Problem;
use crate::plugin::{Loaded, Refused};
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

fn expire(mut notices: ResMut<Notices>, time: Res<Time<Real>>, mut redraw: ResMut<Redraw>) {
    if notices.passing.is_some() {
        match SHOWN_FOR.checked_sub(time.elapsed() - *notices.since.get_or_insert(time.elapsed())) {
            Some(left) => redraw.wake_in(left),
            None => notices.passing = None,
        }
    }
}
