//! Frames for what opens over the map.

use bevy_egui::egui::{self, Key, Modifiers, Ui};

use super::context::PanelContext;
use super::form_factor::is_compact;
use super::theme::{LINE, PANEL};
use super::widgets::primary;
use crate::gui::state::{Command, Dialog, Floating};

fn show_modal(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> egui::ModalResponse<()> {
    let frame = egui::Frame::new().fill(PANEL).stroke((1.0, LINE)).corner_radius(8).inner_margin(16);
    egui::Modal::new(egui::Id::new(title)).frame(frame).show(ctx, |ui| {
        let room = ctx.content_rect().size() - egui::Vec2::splat(44.0);
        ui.set_width(width.min(room.x));
        ui.heading(title);
        ui.add_space(4.0);
        if is_compact(ctx) {
            let height = (room.y - 30.0).max(60.0);
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents);
        } else {
            contents(ui);
        }
    })
}

/// Returns whether it was dismissed, by Escape or a click beside it.
pub(crate) fn modal(ctx: &egui::Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    show_modal(ctx, title, width, contents).should_close()
}

/// For a dialog that is typed into: a click beside it does nothing. Returns whether Escape was pressed.
pub(crate) fn modal_form(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    let shown = show_modal(ctx, title, width, contents);
    shown.is_top_modal
        && !shown.any_popup_open
        && ctx.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Escape))
}

/// A button's text, and what it sends besides closing its dialog.
pub(crate) type Answer<'a> = (&'a str, Vec<Command>);

impl PanelContext<'_> {
    /// A row of buttons that each close the dialog. The first is the likeliest, and Enter gives it.
    pub fn answers(&mut self, ui: &mut Ui, answers: Vec<Answer<'_>>) {
        let is_enter = |it: &egui::Event| {
            matches!(it, egui::Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
        };
        // Enter on a button that has the focus is that button's own.
        let is_free = ui.memory(egui::Memory::focused).is_none() || ui.ctx().text_edit_focused();
        let is_entered =
            is_free && !egui::Popup::is_any_open(ui.ctx()) && ui.input(|it| it.events.iter().any(is_enter));
        ui.horizontal_wrapped(|ui| {
            for (index, (text, commands)) in answers.into_iter().enumerate() {
                if ui.add(if index == 0 { primary(text) } else { egui::Button::new(text) }).clicked()
                    || (index == 0 && is_entered)
                {
                    self.send(Dialog::None);
                    commands.into_iter().for_each(|command| self.send(command));
                }
            }
        });
    }

    pub fn question(&mut self, ctx: &egui::Context, title: &str, text: &str, answers: Vec<Answer<'_>>) {
        let is_dismissed = modal(ctx, title, 320.0 + 60.0 * answers.len().saturating_sub(2) as f32, |ui| {
            if !text.is_empty() {
                ui.label(text);
            }
            self.answers(ui, answers);
        });
        if is_dismissed {
            self.send(Dialog::None);
        }
    }

    /// Shows a window while it is open.
    pub fn floating(
        &mut self,
        ctx: &egui::Context,
        which: Floating,
        size: [f32; 2],
        contents: impl FnOnce(&mut Ui, &mut Self),
    ) {
        let (was_open, title) = (self.windows.has(which), format!("{which:?}"));
        let mut is_open = was_open;
        let (window, screen) = (egui::Window::new(title).collapsible(false), ctx.content_rect());
        let window = match is_compact(ctx) {
            true => window
                .fixed_rect(screen.shrink(4.0))
                .hscroll(matches!(which, Floating::Plans | Floating::Quartermaster)),
            false => {
                window.default_pos([210.0, 44.0]).default_size([size[0], size[1].min(screen.height() - 56.0)])
            }
        };
        // The armoury scrolls its table, and keeps the rest in sight.
        window.open(&mut is_open).vscroll(which != Floating::Armoury).show(ctx, |ui| contents(ui, self));
        if is_open != was_open {
            self.send(Command::Show(which, is_open));
        }
    }
}
