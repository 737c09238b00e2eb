//! Asks for each roll in turn, as the dice before it call for it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, RichText};

use super::modal;
use crate::dice::{Dice, Purpose, Thrown};
use crate::gui::Command;
use crate::gui::panels::log_lines;
use crate::gui::session::Session;
use crate::gui::theme::{self, POWDER, Screen};
use crate::gui::widgets::{note, primary, warning};
use crate::report::events::tell;
use crate::report::figures::capital;
use crate::sim::{Entry, Game, Order};

#[derive(Resource, Default)]
pub(in crate::gui) struct TypedDice(Option<Throwing>);

struct Throwing {
    order: Order,
    answers: Vec<(Purpose, Option<u32>)>,
    next: Question,
    typed: String,
    mistake: Option<String>,
}

struct Question {
    purpose: Purpose,
    dice: Dice,
    about: Option<String>,
    so_far: Vec<Entry>,
}

fn thrown(answers: &[(Purpose, Option<u32>)]) -> Thrown {
    let mut thrown = Thrown::default();
    answers.iter().for_each(|(purpose, value)| thrown.push(*purpose, *value));
    thrown
}

/// Rehearses the order with the answers so far, and finds the first roll that they do not cover.
fn next_question(game: &mut Game, order: &Order, answers: &[(Purpose, Option<u32>)]) -> Option<Question> {
    let turn = game.rehearse(order.clone(), thrown(answers)).ok()?;
    let mut throws = turn.entries.iter().enumerate().flat_map(|(index, entry)| {
        entry
            .rolls
            .iter()
            .flat_map(move |roll| roll.throws.iter().map(move |throw| (index, roll.purpose, throw.dice)))
    });
    let (index, purpose, dice) = throws.nth(answers.len())?;
    let cast = turn.cast();
    let about = tell(&cast, &turn.entries[index]).target.map(|id| cast.name_of(id).to_owned());
    Some(Question { purpose, dice, about, so_far: turn.entries[..index].to_vec() })
}

impl TypedDice {
    /// Returns whether the order needs any dice.
    pub fn begin(&mut self, game: &mut Game, order: &Order) -> bool {
        let next = next_question(game, order, &[]);
        self.0 = next.map(|next| Throwing {
            order: order.clone(),
            answers: Vec::new(),
            next,
            typed: String::new(),
            mistake: None,
        });
        self.0.is_some()
    }
}

enum Reply {
    Typed,
    RollThis,
    RollTheRest,
    Back,
    Cancel,
}

impl Throwing {
    fn ask(&mut self, ctx: &egui::Context, game: &Game) -> Option<Reply> {
        let (Question { purpose, dice, about, so_far }, mut reply) = (&self.next, None);
        let dismissed = modal(ctx, "Dice from the table", 420.0, |ui| {
            egui::ScrollArea::vertical()
                .max_height(150.0)
                .min_scrolled_height(150.0)
                .auto_shrink(false)
                .stick_to_bottom(true)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.spacing_mut().interact_size.y = 16.0;
                    log_lines(ui, game.scene(), so_far);
                });
            ui.separator();
            let whom = about
                .as_ref()
                .map(|name| format!(" {} {name}", if *purpose == Purpose::Attack { "on" } else { "for" }));
            ui.label(
                RichText::new(format!(
                    "{} roll{}: {dice}",
                    capital(purpose.word()),
                    whom.unwrap_or_default()
                ))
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
            ui.horizontal(|ui| {
                let entered = ui.input(|input| input.key_pressed(Key::Enter));
                ui.add(egui::TextEdit::singleline(&mut self.typed).desired_width(60.0)).request_focus();
                let buttons = [
                    (ui.add(primary("Enter")).clicked() || entered, Reply::Typed),
                    (ui.button("Roll this").clicked(), Reply::RollThis),
                    (ui.button("Roll the rest").clicked(), Reply::RollTheRest),
                    (
                        ui.add_enabled(!self.answers.is_empty(), egui::Button::new("Back")).clicked(),
                        Reply::Back,
                    ),
                    (ui.button("Cancel").clicked(), Reply::Cancel),
                ];
                reply = buttons.into_iter().find(|(clicked, _)| *clicked).map(|(_, reply)| reply);
            });
            self.mistake.iter().for_each(|mistake| warning(ui, mistake));
        });
        reply.or(dismissed.then_some(Reply::Cancel))
    }
}

pub(super) fn show(
    mut screen: Screen,
    mut typed: ResMut<TypedDice>,
    mut session: ResMut<Session>,
    mut outbox: MessageWriter<Command>,
) -> Result {
    let Some(throwing) = &mut typed.0 else { return Ok(()) };
    let Some(reply) = throwing.ask(&screen.ctx()?, &session.game) else { return Ok(()) };
    let Question { purpose, dice, .. } = throwing.next;
    match (&reply, throwing.typed.trim().parse::<u32>()) {
        (Reply::Typed, Ok(value)) if (dice.lowest()..=dice.highest()).contains(&value) => {
            throwing.answers.push((purpose, Some(value)))
        }
        (Reply::Typed, _) => {
            throwing.mistake = Some(format!("{dice} shows {} to {}", dice.lowest(), dice.highest()));
            return Ok(());
        }
        (Reply::RollThis, _) => throwing.answers.push((purpose, None)),
        (Reply::Back, _) => _ = throwing.answers.pop(),
        (Reply::RollTheRest, _) => {}
        (Reply::Cancel, _) => {
            typed.0 = None;
            return Ok(());
        }
    }
    match next_question(&mut session.game, &throwing.order, &throwing.answers)
        .filter(|_| !matches!(reply, Reply::RollTheRest))
    {
        Some(next) => (throwing.next, throwing.typed, throwing.mistake) = (next, String::new(), None),
        None => {
            outbox.write(Command::OrderWith(throwing.order.clone(), thrown(&throwing.answers)));
            typed.0 = None;
        }
    }
    Ok(())
}
