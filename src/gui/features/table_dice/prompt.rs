//! Asks for each roll in turn, as the dice before it call for it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, RichText};

use crate::dice::{Purpose, read_face};
use crate::gui::state::{DiceReply, Question, TableDice, Throwing};
use crate::gui::toolkit::theme::{self, POWDER};
use crate::gui::toolkit::widgets::{note, primary, text_field, warning};
use crate::gui::toolkit::{PanelContext, Screen, event_lines, modal_form};
use crate::report::figures::capital;
use crate::scene::Scene;

#[derive(Default)]
pub(super) struct Entering {
    typed: String,
    mistake: Option<String>,
}

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    table: Res<TableDice>,
    mut it: Local<Entering>,
) -> Result {
    let Some(throwing) = &table.0 else { return Ok(()) };
    if let Some(reply) = it.ask(&screen.ctx()?, &panel.shown.scene, throwing) {
        *it = Entering::default();
        panel.send(reply);
    }
    Ok(())
}

impl Entering {
    fn ask(&mut self, ctx: &egui::Context, scene: &Scene, throwing: &Throwing) -> Option<DiceReply> {
        let (Question { purpose, dice, about, save, so_far }, mut reply) = (&throwing.next, None);
        let has_answers = !throwing.answers.is_empty();
        let is_escaped = modal_form(ctx, "Dice from the table", 420.0, |ui| {
            egui::ScrollArea::vertical()
                .max_height(150.0)
                .min_scrolled_height(150.0)
                .auto_shrink(false)
                .stick_to_bottom(true)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.spacing_mut().interact_size.y = 16.0;
                    event_lines(ui, scene, so_far);
                });
            ui.separator();
            let (what, needs) = match save {
                Some((kind, needs)) => {
                    (kind.map_or("save".into(), |it| format!("{it} save")), format!(" ({needs})"))
                }
                None => (format!("{purpose} roll"), String::new()),
            };
            let whom = about
                .as_ref()
                .map(|name| format!(" {} {name}", if *purpose == Purpose::Attack { "on" } else { "for" }));
            ui.label(
                RichText::new(format!("{}{}: {dice}{needs}", capital(&what), whom.unwrap_or_default()))
                    .font(theme::bold(15.0))
                    .color(POWDER),
            );
            note(
                ui,
                format!(
                    "What the dice show, from {} to {}, before any modifier.",
                    dice.lowest(),
                    dice.highest()
                ),
            );
            ui.horizontal_wrapped(|ui| {
                let entered = ui.input(|input| input.key_pressed(Key::Enter));
                ui.add(text_field(ui, &mut self.typed).desired_width(60.0)).request_focus();
                if ui.add(primary("Enter")).clicked() || entered {
                    let value =
                        read_face(&self.typed).filter(|it| (dice.lowest()..=dice.highest()).contains(it));
                    reply = value.map(DiceReply::Shows);
                    self.mistake = Some(format!("{dice} shows {} to {}", dice.lowest(), dice.highest()))
                        .filter(|_| value.is_none());
                }
                for (text, is_enabled, meaning) in [
                    ("Roll this", true, DiceReply::RollThis),
                    ("Roll the rest", true, DiceReply::RollTheRest),
                    ("Back", has_answers, DiceReply::Back),
                    ("Cancel", true, DiceReply::Cancel),
                ] {
                    if ui.add_enabled(is_enabled, egui::Button::new(text)).clicked() {
                        reply = Some(meaning);
                    }
                }
            });
            self.mistake.iter().for_each(|mistake| warning(ui, mistake));
        });
        // Rolls that have been typed are dropped only by Cancel.
        reply.or((is_escaped && !has_answers).then_some(DiceReply::Cancel))
    }
}
