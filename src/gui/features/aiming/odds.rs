//! The card's first tab: the strip, a row for each target, the plot, and the risk to the firer.

use bevy_egui::egui::{self, Align2, Color32, FontId, RichText, Sense, Ui};
use egui_phosphor::regular as icon;

use super::explained::Asked;
use super::{plot, siege, strip};
use crate::advice::Decided;
use crate::grid::Template;
use crate::gui::state::{Forecast, Tool};
use crate::gui::toolkit::theme::{self, MUTED, POWDER, RAISED, TEXT, WARNING};
use crate::gui::toolkit::widgets::{self, note, section};
use crate::gui::toolkit::{PanelContext, is_compact};
use crate::odds::{Fate, Luck, Odds};
use crate::report::figures::{self, capital, chance, count, mean, percent};
use crate::report::headline::{Headline, Topic};
use crate::report::rule_help::Rule;
use crate::report::{self, Row, reasons};
use crate::scene::{Mark, PieceId, Scene};
use crate::sim::{Action, Reach};
use crate::style::Sides;

pub(super) const HEADLINE_HEIGHT: f32 = 40.0;
const ROWS_SHOWN: usize = 60;
/// The right edge of each column of figures, from the card's right edge.
const COLUMNS: [f32; 3] = [112.0, 56.0, 4.0];

pub(super) fn show(
    ui: &mut Ui,
    panel: &PanelContext,
    forecast: &Forecast,
    plotted: &mut Option<PieceId>,
    asked: &mut Asked,
) {
    let scene = &*panel.shown.scene;
    let Some(reach) = forecast.reach.as_deref() else {
        if forecast.refusal.is_none() && (panel.tools.tool != Tool::Aim || panel.tools.gun.is_some()) {
            let settings = &panel.tools.settings;
            note(
                ui,
                match panel.tools.tool {
                    Tool::Measure if settings.template != Some(Template::Burst) => "Drag on the map.",
                    Tool::Area if settings.area.is_dragged() => {
                        "Drag from the corner where it starts, or click the creature that uses it."
                    }
                    _ if is_compact(ui.ctx()) => "Tap the map to aim.",
                    _ => "Move the mouse over the map.",
                },
            );
        }
        return;
    };
    let (first, odds) = (&reach.first.footprint, forecast.odds.as_ref());
    let mut rows = report::rows(scene, reach, odds);
    if let Action::Measure(_) = reach.action {
        ui.label(format!(
            "{}, counted {}.",
            count(first.squares.len() as u64, "square"),
            scene.rules.book().grid.diagonals
        ));
        rows.iter().for_each(|row| _ = note(ui, format!("{} at {}", scene.name_of(row.id), row.distance)));
        return;
    }
    let is_an_effect = matches!(reach.action, Action::Effect(..));
    rows.retain(|row| Some(row.id) != first.actor || first.path.is_some() || is_an_effect);
    let friends: Vec<_> = reach.friends_in_the_way(scene).iter().map(|it| it.label.shown()).collect();
    if !friends.is_empty() {
        widgets::warning(ui, &format!("In harm's way on your side: {}", friends.join(", ")));
    }
    strip::show(ui, &panel.art, scene, first, asked);
    if !reach.blasts.is_empty() {
        let names: Vec<_> =
            reach.blasts.iter().filter_map(|blast| blast.actor).take(8).map(|id| scene.name_of(id)).collect();
        let more = if reach.blasts.len() > 8 { "…" } else { "" };
        let chain = format!("Can set off {}: {}{more}", reach.blasts.len(), names.join(", then "));
        asked.part(ui, Rule::Chain, |ui| _ = note(ui, chain));
    }
    let Some(odds) = odds else { return widgets::working(ui) };
    asked.part(ui, Rule::Totals, |ui| headline(ui, &Headline::of(scene, reach, odds)));
    if let Some(wall) = forecast.wall {
        asked.part(ui, Rule::Siege, |ui| siege::show(ui, scene, wall, odds, forecast.siege.as_ref()));
    }

    let aimed = if let Some(Mark::Piece(id)) = reach.action.mark() { Some(id) } else { None };
    let creatures = || {
        rows.iter().map(|row| row.id).filter(|id| scene.piece(*id).is_some_and(|it| it.creature.is_some()))
    };
    let shown = [*plotted, aimed]
        .into_iter()
        .flatten()
        .find(|id| creatures().any(|other| other == *id))
        .or(creatures().next());
    if rows.is_empty() {
        note(ui, "Nobody is in its way.");
    } else {
        asked.part(ui, Rule::Targets, column_heads);
    }
    let sides = Sides::of(scene);
    for row in rows.iter().take(ROWS_SHOWN) {
        if target(ui, panel, &sides, odds, row, shown == Some(row.id)).clicked() {
            *plotted = Some(row.id);
        }
    }
    if rows.len() > ROWS_SHOWN {
        note(ui, format!("…and {} more", rows.len() - ROWS_SHOWN));
    }
    if let Some(piece) = shown.and_then(|id| scene.piece(id)) {
        plot::show(ui, piece, odds);
    }
    side_effects(ui, scene, reach, odds, &rows, asked);
    if !forecast.decided.is_empty() {
        asked.part(ui, Rule::Rulings, |ui| rulings(ui, &forecast.decided));
    }
    let exact = if is_an_effect { "Exact odds." } else { "Exact odds, misfires counted in." };
    let method = odds
        .trials
        .map_or(exact.into(), |it| format!("Estimated from {it} trials. ± spans the 95% interval."));
    asked.part(ui, Rule::Odds, |ui| _ = note(ui, method));
}

fn rulings(ui: &mut Ui, decided: &[Decided]) {
    section(ui, "Rulings that decide this");
    ui.spacing_mut().interact_size.y = 15.0;
    ui.horizontal_wrapped(|ui| {
        for it in decided {
            let text = format!(
                " {}: {} ",
                it.ruling.replace('_', " "),
                figures::choice(it.choice.as_ref()).to_lowercase()
            );
            ui.add(egui::Label::new(RichText::new(text).small().background_color(RAISED)).extend())
                .on_hover_text(&it.says);
        }
    });
}

pub(super) fn headline(ui: &mut Ui, headline: &Headline) {
    let Some(sentence) = headline.sentence() else { return };
    if let Some(wall) = &headline.wall {
        ui.label(widgets::strong(format!("Against the {wall}")));
    }
    let (whole, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), HEADLINE_HEIGHT), Sense::hover());
    widgets::named(response, egui::WidgetType::Label, &sentence);
    let width = (whole.width() + 4.0) / headline.figures.len() as f32 - 4.0;
    for (index, it) in (0u8..).zip(&headline.figures) {
        let (name, figure) = (it.name(), it.value());
        let color = match it.topic {
            _ if it.is_a_warning() => WARNING,
            Topic::Breach | Topic::Down | Topic::EnemiesDown => POWDER,
            _ => TEXT,
        };
        // A sampled figure brings its interval.
        let size = (width * 1.6 / figure.chars().count() as f32).floor().min(16.0);
        let rect = egui::Rect::from_min_size(
            whole.min + egui::vec2(f32::from(index) * (width + 4.0), 0.0),
            egui::vec2(width, whole.height()),
        );
        ui.painter().rect_filled(rect, 5.0, RAISED);
        ui.painter().text(
            rect.center() - egui::vec2(0.0, 7.0),
            Align2::CENTER_CENTER,
            figure,
            theme::bold(size),
            color,
        );
        ui.painter().text(
            rect.center() + egui::vec2(0.0, 11.0),
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(11.0),
            MUTED,
        );
    }
}

fn column_heads(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 12.0), Sense::hover());
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, "TARGET", theme::bold(10.5), MUTED);
    for (name, inset) in ["HIT", "PER SHOT", "DOWN"].into_iter().zip(COLUMNS) {
        ui.painter().text(
            rect.right_center() - egui::vec2(inset, 0.0),
            Align2::RIGHT_CENTER,
            name,
            theme::bold(10.5),
            MUTED,
        );
    }
}

fn conditions(odds: &Odds, id: PieceId) -> impl Iterator<Item = String> {
    odds.conditions(id).map(|(condition, it)| format!("{condition} {}", chance(it)))
}

fn target(
    ui: &mut Ui,
    panel: &PanelContext,
    sides: &Sides,
    odds: &Odds,
    row: &Row,
    plotted: bool,
) -> egui::Response {
    let scene = &*panel.shown.scene;
    let piece = scene.piece(row.id);
    let share = (row.share > 0.0 && row.share < 1.0).then(|| format!("{} damage", figures::share(row.share)));
    let details: Vec<_> = [row.distance.to_string()]
        .into_iter()
        .chain(share)
        .chain([row.reason.clone()])
        .chain(conditions(odds, row.id))
        .collect();
    let said = details.join(" · ");
    let details =
        ui.painter().layout(said.clone(), FontId::proportional(11.0), MUTED, ui.available_width() - 34.0);
    let (rect, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 19.0 + details.size().y), Sense::click());
    let Some(piece) = piece else { return response };
    let painter = ui.painter();
    if plotted || response.hovered() {
        painter.rect_filled(rect.expand2(egui::vec2(0.0, 2.0)), 4.0, RAISED);
    }
    widgets::paint_token(
        painter,
        &panel.art,
        scene,
        sides,
        piece,
        egui::Rect::from_min_size(rect.min + egui::vec2(2.0, 3.0), egui::Vec2::splat(25.0)),
    );
    let name_room = painter.with_clip_rect(rect.with_max_x(rect.max.x - COLUMNS[0] - 36.0));
    name_room.text(
        rect.min + egui::vec2(31.0, 0.0),
        Align2::LEFT_TOP,
        piece.label.shown(),
        theme::bold(13.0),
        TEXT,
    );
    painter.galley(rect.min + egui::vec2(31.0, 18.0), details, MUTED);
    let (hit, damage, goes_off) =
        (odds.fate(row.id, Fate::Hit), odds.mean_damage(row.id), odds.fate(row.id, Fate::Detonates));
    let (fall, sign, what) =
        odds.down(piece).map_or((goes_off, icon::FIRE, "goes off"), |down| (down, "", "goes down"));
    let about = if odds.trials.is_some() { "~" } else { "" };
    let cells = [
        (percent(hit.value), TEXT),
        (figures::number(damage.value), TEXT),
        (format!("{sign}{}", percent(fall.value)), POWDER),
    ];
    for ((text, color), inset) in cells.into_iter().zip(COLUMNS) {
        let color: Color32 = if hit.value > 0.0 { color } else { MUTED };
        painter.text(
            rect.right_top() - egui::vec2(inset, 0.0),
            Align2::RIGHT_TOP,
            format!("{about}{text}"),
            FontId::proportional(13.0),
            color,
        );
    }
    let figures = format!("hit {}, mean damage {}, {what} {}", chance(hit), mean(damage), chance(fall));
    let name = format!("{}: {figures}. {said}", piece.label.shown());
    widgets::named(response, egui::WidgetType::Button, &name).on_hover_text(capital(&figures))
}

/// The firer, the bystanders and the walls.
fn side_effects(ui: &mut Ui, scene: &Scene, reach: &Reach, odds: &Odds, rows: &[Row], asked: &mut Asked) {
    if let Some(gunner) = reach.first.footprint.gunner.and_then(|id| scene.piece(id)) {
        let risks = [
            ("hurt", odds.damage_at_least(gunner.id, 1)),
            ("down", odds.down(gunner).unwrap_or_default()),
            ("gun broken", odds.luck(Luck::GunBroken)),
            ("gun destroyed", odds.luck(Luck::GunDestroyed)),
        ];
        let risks = risks
            .into_iter()
            .filter(|(_, it)| it.value > 0.0)
            .map(|(name, it)| format!("{name} {}", chance(it)));
        let damage = Some(odds.mean_damage(gunner.id))
            .filter(|it| it.value > 0.0)
            .map(|it| format!("mean damage {}", mean(it)));
        let risks: Vec<_> = risks.chain(damage).chain(conditions(odds, gunner.id)).collect();
        if !risks.is_empty() {
            asked.part(ui, Rule::Risk, |ui| {
                section(ui, &format!("Risk to {}", gunner.label.shown()));
                ui.label(RichText::new(capital(&risks.join(" · "))).small());
            });
        }
    }
    let bystanders = report::bystanders(scene, reach, odds, rows)
        .into_iter()
        .filter(|row| odds.conditions(row.id).next().is_some());
    let bystanders = bystanders.map(|row| {
        format!("{}: {}", scene.name_of(row.id), conditions(odds, row.id).collect::<Vec<_>>().join(", "))
    });
    let walls = odds.breaches.keys().map(|section| {
        format!("{}: breached {}", capital(&reasons::barrier(scene, *section)), chance(odds.breach(*section)))
    });
    let lists = [
        ("Walls", "section", Rule::Siege, walls.collect::<Vec<_>>()),
        ("Bystanders", "creature", Rule::Risk, bystanders.collect()),
    ];
    for (title, noun, rule, lines) in lists {
        if !lines.is_empty() {
            section(ui, title);
            let alike = lines.chunk_by(|a, b| a == b).take(12).map(|run| match run.len() {
                1 => run[0].clone(),
                alike => format!("{} ({})", run[0], count(alike as u64, noun)),
            });
            asked.part(ui, rule, |ui| {
                _ = ui.label(RichText::new(alike.collect::<Vec<_>>().join("\n")).small())
            });
        }
    }
}
