//! Whatever opens over the map.

mod armoury;
mod export;
mod gallery;
mod hints;
mod notices;
mod pick;
mod quartermaster;
mod questions;
mod rulings;
mod typed_dice;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

pub(super) use self::notices::Notices;
pub(super) use self::pick::Pick;
pub(super) use self::typed_dice::TypedDice;
use super::Layout;
use super::command::Next;
use super::theme::{LINE, PANEL};
use crate::input::Problem;

pub(super) fn plugin(app: &mut App) {
    let windows = (armoury::show, quartermaster::show, rulings::show, hints::show);
    let modals = (
        gallery::show,
        questions::ask,
        questions::show_progress,
        export::show,
        typed_dice::show,
        notices::show,
    );
    app.init_resource::<Dialog>()
        .init_resource::<Windows>()
        .init_resource::<Notices>()
        .init_resource::<TypedDice>()
        .add_plugins(hints::plugin)
        .add_observer(notices::clear)
        .add_systems(EguiPrimaryContextPass, (windows, modals).chain().in_set(Layout::Dialogs));
}

/// The one question that the GM must answer before going on.
#[derive(Resource, Default)]
pub(super) enum Dialog {
    #[default]
    None,
    Gallery,
    New([i32; 2]),
    Pick(Pick),
    Export,
    /// A scene's name, and the file that it was kept in.
    Recover(String, std::path::PathBuf),
    Unsaved(Next),
    /// The scene's file, and what to go on to after saving.
    ChangedElsewhere(std::path::PathBuf, Option<Next>),
    Problem(Problem),
}

impl Dialog {
    /// For the host, which asks for files in its own way.
    pub fn take_pick(&mut self) -> Option<Pick> {
        let Self::Pick(pick) = self else { return None };
        let pick = pick.clone();
        *self = Self::None;
        Some(pick)
    }
}

/// The reference windows that are open.
#[derive(Resource, Default)]
pub(super) struct Windows {
    pub armoury: bool,
    pub quartermaster: bool,
    pub rulings: bool,
    pub plans: bool,
}

/// Returns whether it was dismissed, by Escape or a click outside.
fn modal(ctx: &egui::Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::new().fill(PANEL).stroke((1.0, LINE)).corner_radius(8).inner_margin(16);
    let shown = egui::Modal::new(egui::Id::new(title)).frame(frame).show(ctx, |ui| {
        ui.set_width(width);
        ui.heading(title);
        ui.add_space(4.0);
        contents(ui);
    });
    shown.should_close()
}

pub(super) fn window<'a>(title: &str, open: &'a mut bool, size: [f32; 2]) -> egui::Window<'a> {
    egui::Window::new(title).open(open).collapsible(false).default_pos([210.0, 44.0]).default_size(size)
}
