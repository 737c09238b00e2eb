//! Play, pause and step, and a lane of rounds for each gun and member of the crew.

use bevy::prelude::Res;
use bevy_egui::egui::{
    self, Align2, Color32, FontId, Key, Modifiers, Rect, RichText, Sense, Stroke, Ui, vec2,
};
use egui_phosphor::regular as icon;

use crate::gui::state::{GameCommand, Playback, Situation};
use crate::gui::toolkit::theme::{BACKDROP, CALM, LINE, MUTED, POWDER, RAISED, TEXT, WARNING};
use crate::gui::toolkit::widgets::{self, strong};
use crate::gui::toolkit::{PanelContext, Screen, Sheet, is_compact, pressed};
use crate::plugin::Session;
use crate::report::{events, orders};
use crate::scene::{Piece, Scene};
use crate::sim::{AttackResult, Ending, Entry, Event, Game, Order, Turn};

const NAMES: f32 = 78.0;
const LANE: f32 = 17.0;
const MOST_LANES: usize = 12;
const MOST_ROUNDS_SHOWN: u32 = 40;

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    (session, playback, situation): (Res<Session>, Res<Playback>, Res<Situation>),
) -> bevy::prelude::Result {
    if screen.sheet() == Some(Sheet::Tools) {
        return Ok(());
    } else if screen.is_compact() {
        return screen.strip("timeline", |ui| {
            _ = ui
                .horizontal(|ui| controls(ui, &mut panel, &session.game, playback.playing, situation.ending))
        });
    }
    screen.drawer("timeline", 130.0, |ui| {
        ui.horizontal(|ui| controls(ui, &mut panel, &session.game, playback.playing, situation.ending));
        if let Some(rounds_played) = lanes(ui, &panel.shown.scene, &session.game) {
            panel.send(GameCommand::GoToRound(rounds_played));
        }
    })
}

fn controls(ui: &mut Ui, panel: &mut PanelContext, game: &Game, playing: bool, ending: Option<Ending>) {
    let back =
        |ui: &mut Ui| widgets::icon_button(ui, egui::Button::new(icon::SKIP_BACK), "Back to the first round");
    if ui.add_enabled_ui(game.has_begun(), back).inner.clicked() {
        panel.send(GameCommand::GoToRound(0));
    }
    let text = if playing { format!("{} Pause", icon::PAUSE) } else { format!("{} Play", icon::PLAY) };
    let play = ui.add_enabled(ending.is_none(), widgets::primary(&text).min_size(vec2(70.0, 0.0)));
    if play.on_hover_text("Follow the standing orders (Space)").clicked()
        || pressed(ui.ctx(), Modifiers::NONE, Key::Space)
    {
        panel.send(GameCommand::Play(!playing));
    }
    let step = ui.add_enabled(ending.is_none(), egui::Button::new(format!("{} Step", icon::SKIP_FORWARD)));
    if step.on_hover_text("Play out this round (N)").clicked() {
        panel.send(GameCommand::Order(Order::Round));
    }
    let scene = &panel.shown.scene;
    ui.add(
        egui::Label::new(match ending {
            Some(ending) => strong(orders::ending(ending, scene)).color(if ending == Ending::Won {
                CALM
            } else {
                WARNING
            }),
            None => strong(format!("Round {}", scene.setting.rounds_played.saturating_add(1))),
        })
        .wrap(),
    );
    if !is_compact(ui.ctx()) {
        ui.label(RichText::new("Click a round to go back to its start.").small().color(MUTED));
    }
}

/// Returns the rounds played at the moment that was clicked.
fn lanes(ui: &mut Ui, scene: &Scene, game: &Game) -> Option<u32> {
    let (played, drill, mut go_to) = (scene.setting.rounds_played, scene.drill(), None);
    let turns: Vec<&Turn> = game.past().iter().chain(game.future()).collect();
    let last = turns
        .iter()
        .map(|turn| turn.round())
        .chain([played.saturating_add(1)])
        .chain(drill.as_ref().map(|it| it.rounds))
        .max()
        .unwrap_or(1);
    let first = played.saturating_sub(MOST_ROUNDS_SHOWN / 2).min(last.saturating_sub(MOST_ROUNDS_SHOWN)) + 1;
    let rounds = first..=last.min(first.saturating_add(MOST_ROUNDS_SHOWN - 1));
    let ours = |piece: &&Piece| {
        (piece.creature.is_some() || piece.crew.is_some())
            && scene.side_of(piece.id) == drill.as_ref().map(|it| &it.side)
    };
    let mut lanes: Vec<_> = scene.pieces.iter().filter(ours).collect();
    lanes.sort_by_key(|piece| piece.crew.is_none());
    lanes.truncate(MOST_LANES);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let (rect, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), LANE * (lanes.len() + 1) as f32),
            Sense::click_and_drag(),
        );
        let (painter, font) = (ui.painter_at(rect), FontId::proportional(10.5));
        let width = (rect.width() - NAMES) / rounds.clone().count() as f32;
        let cell = |round: u32, lane: usize| {
            Rect::from_min_size(
                rect.min + vec2(NAMES + (round - first) as f32 * width, lane as f32 * LANE),
                vec2(width, LANE),
            )
        };
        let mut tip = None;
        for round in rounds.clone() {
            let heading = ui.interact(cell(round, 0), response.id.with(round), Sense::hover());
            widgets::named(heading, egui::WidgetType::Button, &format!("Go to round {round}"));
            painter.text(
                cell(round, 0).center(),
                Align2::CENTER_CENTER,
                round,
                font.clone(),
                if round - 1 == played { POWDER } else { MUTED },
            );
            for (lane, piece) in (1..).zip(&lanes) {
                let place = cell(round, lane).shrink(1.0);
                let entries = turns
                    .iter()
                    .filter(|turn| turn.round() == round)
                    .flat_map(|turn| turn.entries.iter().map(|entry| (&*turn.before, entry)));
                let marks: Vec<_> = entries
                    .filter_map(|(scene, entry)| Some((mark(scene, entry, &piece.label.id)?, scene, entry)))
                    .collect();
                let strongest = marks.iter().map(|(mark, ..)| mark).max_by_key(|mark| mark.weight);
                let fade = if round > played.saturating_add(1) { 0.4 } else { 1.0 };
                painter.rect_filled(
                    place,
                    2.0,
                    strongest.map_or(BACKDROP, |mark| mark.fill).gamma_multiply(fade),
                );
                if let Some(mark) = strongest {
                    let room = (width / 6.2) as usize;
                    let text: String = mark
                        .text
                        .chars()
                        .take(if mark.text.chars().count() > room { room.min(3) } else { room })
                        .collect();
                    painter.text(
                        place.center(),
                        Align2::CENTER_CENTER,
                        text,
                        font.clone(),
                        if ![LINE, RAISED].contains(&mark.fill) && mark.weight > 1 {
                            BACKDROP
                        } else {
                            TEXT.gamma_multiply(fade)
                        },
                    );
                    if response.hover_pos().is_some_and(|at| place.contains(at)) {
                        tip = Some(
                            marks
                                .iter()
                                .map(|(_, scene, entry)| events::tell(scene, entry).text)
                                .collect::<Vec<_>>()
                                .join("\n"),
                        );
                    }
                }
            }
        }
        for (lane, piece) in (1..).zip(&lanes) {
            let at = rect.min + vec2(0.0, (lane as f32 + 0.5) * LANE);
            painter.with_clip_rect(rect.with_max_x(rect.left() + NAMES - 4.0)).text(
                at,
                Align2::LEFT_CENTER,
                piece.label.shown(),
                FontId::proportional(11.5),
                TEXT,
            );
        }
        painter.vline(
            cell(played.saturating_add(1).max(first), 0).left(),
            rect.y_range(),
            Stroke::new(2.0, POWDER),
        );
        if let Some(at) = response.interact_pointer_pos().filter(|at| at.x > rect.left() + NAMES) {
            go_to = Some(first - 1 + ((at.x - rect.left() - NAMES) / width) as u32)
                .filter(|round| *round != played || response.clicked());
        }
        tip.into_iter().for_each(|tip| _ = response.clone().on_hover_text_at_pointer(tip));
    });
    go_to
}

/// What a cell shows. Of a round's several, the weightiest wins.
struct Cell<'a> {
    text: &'a str,
    fill: Color32,
    weight: u8,
}

/// Lanes go by the id in the file, which is all that the moments of a saved game have in common.
fn mark<'a>(scene: &'a Scene, entry: &Entry, lane: &str) -> Option<Cell<'a>> {
    let is = |id| scene.id_of(id) == lane;
    let acts = entry.by.is_some_and(is);
    let crews = || {
        entry
            .by
            .and_then(|id| scene.piece(id)?.crew.as_ref())
            .is_some_and(|crew| crew.members.iter().any(|id| is(*id)))
    };
    let (text, fill, weight) = match entry.event {
        Event::Downed { who } if is(who) => (icon::SKULL, WARNING, 6),
        Event::Failed { .. }
        | Event::TableRolled { fires: false, .. }
        | Event::Attacked { result: AttackResult::Misfire, .. }
            if acts =>
        {
            (icon::WARNING, WARNING, 5)
        }
        Event::Fired { .. } | Event::WentOffLate { .. } | Event::Threw | Event::Used { .. } if acts => {
            (icon::FIRE, POWDER, 4)
        }
        Event::Damaged { target, amount: 1.. } if is(target) => (icon::DROP, WARNING, 3),
        Event::Swung | Event::Battered { .. } if acts => (icon::SWORD, CALM, 2),
        Event::Loading { who, .. } if acts || is(who) => {
            (events::load_step(scene, entry).unwrap_or("load"), Color32::from_rgb(48, 88, 120), 1)
        }
        Event::Charged { .. } if acts => (icon::SWORD, WARNING, 3),
        Event::FuseLit { .. } if acts => (icon::SPARKLE, POWDER, 4),
        Event::Opened { .. } | Event::Shut { .. } if acts => (icon::DOOR, LINE, 2),
        Event::Watched { .. } if acts => (icon::CROSSHAIR, RAISED, 1),
        Event::Toiled { .. } if acts => (icon::WRENCH, LINE, 1),
        Event::Moved { who, .. } if is(who) => (icon::FOOTPRINTS, LINE, 1),
        Event::Afflicted { who, .. } if is(who) => (icon::SPIRAL, LINE, 1),
        Event::Refused { .. } if acts => (icon::PROHIBIT, RAISED, 0),
        Event::Waited if acts => ("…", RAISED, 0),
        Event::Loading { .. } | Event::Fired { .. } | Event::Toiled { .. } if crews() => ("", RAISED, 0),
        _ => return None,
    };
    Some(Cell { text, fill, weight })
}
