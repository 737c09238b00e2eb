//! Short messages over the top of the map.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText};

use crate::gui::map::Viewpoint;
use crate::gui::pace::Pace;
use crate::gui::session::Opening;
use crate::gui::theme::{CALM, PANEL, Screen, WARNING};
use crate::input::Problem;
use crate::report::figures::capital;

const SHOWN_FOR: Duration = Duration::from_secs(4);

#[derive(Resource, Default)]
pub(in crate::gui) struct Notices {
    /// Its text and colour, and when it was first shown.
    passing: Option<(String, egui::Color32, Option<Duration>)>,
    /// Stays until its cause is mended.
    pub standing: Option<String>,
}

impl Notices {
    pub fn tell(&mut self, text: String) {
        self.passing = Some((text, CALM, None));
    }

    pub fn refuse(&mut self, problem: &Problem) {
        self.passing = Some((capital(&problem.to_string().replace('`', "")), WARNING, None));
    }
}

pub(super) fn clear(_: On<Opening>, mut notices: ResMut<Notices>) {
    *notices = Notices::default();
}

pub(super) fn show(
    mut screen: Screen,
    mut notices: ResMut<Notices>,
    view: Res<Viewpoint>,
    time: Res<Time<Real>>,
    mut pace: ResMut<Pace>,
) -> Result {
    if let Some((.., since)) = &mut notices.passing {
        match SHOWN_FOR.checked_sub(time.elapsed() - *since.get_or_insert(time.elapsed())) {
            Some(left) => pace.wake_in(left),
            None => notices.passing = None,
        }
    }
    let standing = notices.standing.iter().map(|text| (RichText::new(text).monospace(), WARNING));
    let lines: Vec<_> = standing
        .chain(notices.passing.iter().map(|(text, color, _)| (RichText::new(text), *color)))
        .collect();
    let area = egui::Area::new("notices".into())
        .interactable(false)
        .order(egui::Order::Foreground)
        .pivot(Align2::CENTER_TOP);
    area.fixed_pos(view.rect.center_top() + egui::vec2(0.0, 10.0)).show(&screen.ctx()?, |ui| {
        ui.set_max_width((view.rect.width() - 40.0).max(200.0));
        for (text, color) in lines {
            egui::Frame::new()
                .fill(PANEL)
                .stroke((1.0, color))
                .corner_radius(6)
                .inner_margin(9)
                .show(ui, |ui| ui.label(text));
        }
    });
    Ok(())
}
