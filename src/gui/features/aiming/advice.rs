//! The best aims for a gun, and every gun at one target.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::tabs::{Card, Tab};
use crate::advice::{Advised, Compared, FriendlyFire, Goal, SUSTAINED_ROUNDS, best_aims, compare_guns};
use crate::gui::state::{Background, Command, Phase, Redraw, ToolCommand, ToolState};
use crate::gui::toolkit::PanelContext;
use crate::gui::toolkit::theme::{self, MUTED, POWDER, WARNING};
use crate::gui::toolkit::widgets::{self, note, number_field, strong};
use crate::input::Problem;
use crate::plugin::Shown;
use crate::report::figures::{chance, mean, number, percent};
use crate::report::reasons;
use crate::scene::{Edit, Mark, PieceId, Scene};
use crate::sim::Action;

const AIMS_SHOWN: usize = 6;

type Terms = (Goal, FriendlyFire);
type Rows<T> = Result<Vec<T>, Problem>;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Advice>().add_systems(Update, consult.in_set(Phase::Advise));
}

#[derive(Resource)]
pub(super) struct Advice {
    /// `None` until the GM has chosen.
    goal: Option<Goal>,
    forbids: bool,
    friend_weight: f64,
    may_move: bool,
    every_book: bool,
    aims: Background<(u64, PieceId, Terms, bool), Rows<Advised>>,
    guns: Background<(u64, PieceId, PieceId, bool), Rows<Compared>>,
}

impl Default for Advice {
    fn default() -> Self {
        Self {
            goal: None,
            forbids: false,
            friend_weight: 2.0,
            may_move: false,
            every_book: false,
            aims: default(),
            guns: default(),
        }
    }
}

fn compared_at(tools: &ToolState) -> Option<(PieceId, PieceId)> {
    if let Some(Action::Shoot { by, at: Mark::Piece(target) }) = tools.question() {
        Some((by, target))
    } else {
        None
    }
}

fn consult(
    card: Res<Card>,
    tools: Res<ToolState>,
    shown: Res<Shown>,
    mut advice: ResMut<Advice>,
    mut redraw: ResMut<Redraw>,
) {
    let Advice { may_move, every_book, .. } = *advice;
    let terms =
        if advice.forbids { FriendlyFire::Forbidden } else { FriendlyFire::Weighed(advice.friend_weight) };
    let terms = (advice.goal(&shown.scene, &tools), terms);
    let (scene, same_scene) = (shown.scene.clone(), shown.scene.clone());
    match tools.gun.filter(|_| card.shows(&tools, Tab::BestAim)) {
        Some(gun) => advice.aims.ask((shown.revision, gun, terms, may_move), async move |watch| {
            best_aims(&scene, gun, terms, may_move, watch).await
        }),
        None => advice.aims.forget(),
    }
    match compared_at(&tools).filter(|_| card.shows(&tools, Tab::Compare)) {
        Some((by, at)) => advice.guns.ask((shown.revision, by, at, every_book), async move |watch| {
            compare_guns(&same_scene, by, at, every_book, watch).await
        }),
        None => advice.guns.forget(),
    }
    advice.aims.poll(&mut redraw);
    advice.guns.poll(&mut redraw);
}

/// The answer, or else a line about why there is none yet.
fn settled<'a, T>(ui: &mut Ui, answer: Option<&'a Rows<T>>) -> Option<&'a [T]> {
    match answer {
        Some(Ok(answer)) => return Some(answer),
        Some(Err(problem)) => widgets::warning(ui, problem.cause()),
        None => widgets::working(ui),
    }
    None
}

impl Advice {
    /// Against one enemy there is nothing to count but damage.
    fn goal(&self, scene: &Scene, tools: &ToolState) -> Goal {
        let side = tools.gun.and_then(|id| scene.side_of(id));
        let standing = scene.pieces.iter().flat_map(|it| &it.creature).filter(|it| !it.is_down());
        let enemies = standing.filter(|it| it.side.is_some() && it.side.as_ref() != side).count();
        self.goal.unwrap_or(if enemies == 1 { Goal::Damage } else { Goal::Kills })
    }

    pub fn show_aims(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        let scene = panel.scene();
        let Some(gun) = panel.tools.gun.and_then(|id| scene.piece(id)) else { return };
        let goal = self.goal(&scene, &panel.tools);
        ui.horizontal(|ui| {
            ui.weak("Rank by");
            for (choice, text) in [(Goal::Kills, "Enemies down"), (Goal::Damage, "Damage")] {
                if ui.selectable_label(goal == choice, text).clicked() {
                    self.goal = Some(choice);
                }
            }
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.may_move, "After one move")
                .on_hover_text("Try every square that the gun can reach");
            ui.checkbox(&mut self.forbids, "Never risk a friend");
        });
        if !self.forbids {
            ui.horizontal(|ui| {
                ui.weak("A friend counts for");
                ui.add(
                    number_field(&mut self.friend_weight)
                        .range(0.0..=20.0)
                        .speed(0.05)
                        .max_decimals(1)
                        .suffix(" enemies"),
                );
            });
        }
        let Some(aims) = settled(ui, self.aims.answer()) else { return };
        if aims.is_empty() {
            note(ui, "No aim can hurt an enemy on these terms.");
        }
        for aim in aims.iter().take(AIMS_SHOWN) {
            let (action, moves) = (Action::Shoot { by: gun.id, at: aim.at }, aim.from != gun.place.at);
            let place = if moves { format!("From {}, at", aim.from) } else { "At".into() };
            let worth = match goal {
                Goal::Kills => format!("{} down", mean(aim.totals.enemies_down)),
                Goal::Damage => format!("{} hp", number(aim.hp_lost)),
            };
            let button = egui::Button::new(strong(format!("{place} {}", reasons::mark(&scene, aim.at))))
                .right_text(RichText::new(worth).color(POWDER))
                .selected(!moves && panel.tools.pinned == Some(action));
            let tip = if moves { "Move there, and pin this aim" } else { "Pin this aim" };
            if ui.add(button.min_size(egui::vec2(ui.available_width(), 24.0))).on_hover_text(tip).clicked() {
                panel.send(ToolCommand::Pin(action));
                if moves {
                    panel.send(Command::edit(Edit::put(gun.moved_to(aim.from))));
                }
            }
            note(ui, aim.targets.iter().map(|id| scene.name_of(*id)).collect::<Vec<_>>().join(", "));
            if aim.totals.friend_hurt.value > 0.0 {
                ui.label(
                    RichText::new(format!("A friend is hurt {} of the time", chance(aim.totals.friend_hurt)))
                        .small()
                        .color(WARNING),
                );
            }
        }
    }

    pub fn show_guns(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        let scene = panel.scene();
        ui.checkbox(&mut self.every_book, "Weapons of every rulebook");
        let Some(holder) = compared_at(&panel.tools).and_then(|(by, _)| scene.piece(by)) else {
            return drop(note(ui, "Point at a creature or barrel, and right-click to pin it."));
        };
        let target = compared_at(&panel.tools).and_then(|(_, at)| scene.piece(at));
        if let Some(fallen) = target.filter(|it| it.creature.as_ref().is_some_and(|it| it.is_down())) {
            return drop(note(ui, format!("{} is down already.", fallen.label.shown())));
        }
        let Some(guns) = settled(ui, self.guns.answer()) else { return };
        egui::Grid::new("guns")
            .striped(true)
            .min_col_width(0.0)
            .min_row_height(22.0)
            .spacing([5.0, 1.0])
            .show(ui, |ui| {
                for head in ["WEAPON", "HIT", "SHOT", "ROUND", "DOWN", "FAILS"] {
                    ui.label(RichText::new(head).font(theme::bold(10.0)).color(MUTED));
                }
                ui.end_row();
                for it in guns {
                    let about = if it.exact { "" } else { "~" };
                    let is_held = holder.item() == Some(&it.item);
                    let (title, book) = (scene.rules.title(&it.item), &scene.rules.book_of(&it.item).name);
                    let from = if self.every_book { format!("\n{book}") } else { String::new() };
                    let name =
                        egui::Button::selectable(is_held, RichText::new(format!("{title}{from}")).small());
                    let tip = format!(
                        "{title} ({book}): {} enemies down; the firer takes {} and is down {}.{}",
                        mean(it.totals.enemies_down),
                        mean(it.firer_damage),
                        chance(it.firer_down),
                        if is_held { "" } else { "\nClick to take it up." }
                    );
                    let can_stand = holder.creature.is_some() || scene.rules.weapon(&it.item).is_some();
                    let cell = ui.vertical(|ui| {
                        ui.set_width(122.0);
                        ui.add(name.wrap())
                    });
                    if cell.inner.on_hover_text(tip).clicked() && can_stand && !is_held {
                        panel.send(Command::edit(Edit::put(scene.rearmed(holder, it.item.clone(), title))));
                    }
                    let cells = [
                        format!("{about}{}", percent(it.hit.value)),
                        format!("{about}{}", number(it.mean_damage.value)),
                        it.per_round.map(|it| format!("~{:.1}", it.value)).unwrap_or_default(),
                        format!("{about}{}", percent(it.down.value)),
                        format!("{about}{}", percent(it.misfire.value)),
                    ];
                    for (index, cell) in cells.into_iter().enumerate() {
                        let text = RichText::new(cell).small();
                        ui.label(if index == 3 { text.color(POWDER) } else { text });
                    }
                    ui.end_row();
                }
            });
        note(
            ui,
            format!(
                "Shot is the mean damage to the target, with misses as 0. Round is the same over {SUSTAINED_ROUNDS} rounds from a loaded start, with loading, misfires and recoil taking their time."
            ),
        );
    }
}
