//! What nearly every panel needs.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::art::Art;
use crate::gui::state::{Command, GameCommand, OpenWindows, Selection, ToolCommand, ToolSettings, ToolState};
use crate::plugin::{Gesture, Shown};
use crate::scene::{Edit, Scene};
use crate::sim::{Action, Order};

/// It reads the state, and can change it only by sending commands.
#[derive(SystemParam)]
pub(crate) struct PanelContext<'w> {
    pub shown: Res<'w, Shown>,
    pub art: Res<'w, Art>,
    pub tools: Res<'w, ToolState>,
    pub windows: Res<'w, OpenWindows>,
    commands: MessageWriter<'w, Command>,
}

impl PanelContext<'_> {
    pub fn scene(&self) -> Arc<Scene> {
        self.shown.scene.clone()
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.commands.write(command.into());
    }

    pub fn act(&mut self, action: Action) {
        self.order(Order::Act(action));
    }

    pub fn order(&mut self, order: Order) {
        self.send(GameCommand::Order(order));
    }

    /// Sends an edit, joined to the last if the same field is still being dragged or typed in.
    pub fn adjust(&mut self, ui: &Ui, edit: Edit) {
        match ui.ctx().dragged_id().or(ui.memory(egui::Memory::focused)) {
            Some(field) => self.send(GameCommand::Adjust(edit, Gesture(field.value()))),
            None => self.send(Command::edit(edit)),
        }
    }

    /// Lets widgets change a copy of the tools' settings, and sends any difference.
    pub fn with_settings(&mut self, change: impl FnOnce(&Self, &mut ToolSettings)) {
        let mut settings = self.tools.settings.clone();
        change(self, &mut settings);
        if settings != self.tools.settings {
            self.send(ToolCommand::Set(settings));
        }
    }

    /// Sends the selection as `change` leaves it.
    pub fn reselect(&mut self, change: impl FnOnce(&mut Selection)) {
        let mut selection = self.tools.selected.clone();
        change(&mut selection);
        self.send(ToolCommand::Select(selection));
    }
}
