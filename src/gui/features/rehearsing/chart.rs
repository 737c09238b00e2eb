//! Compared plans as a table, and round by round.

use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};

use super::debrief;
use super::keeping::replay_buttons;
use crate::advice::{AfterRound, Rehearsed};
use crate::gui::toolkit::theme::{BACKDROP, LINE, MUTED, series};
use crate::gui::toolkit::widgets::{note, strong};
use crate::report::figures::{chance, mean, number, percent};

pub(super) enum Asked {
    Replay(u64),
    Debrief,
}

/// Returns what has been asked for, and of which plan.
pub(super) fn table(ui: &mut Ui, plans: &[Rehearsed]) -> Option<(usize, Asked)> {
    let mut asked = None;
    egui::Grid::new("plans").striped(true).max_col_width(170.0).spacing([12.0, 3.0]).show(ui, |ui| {
        ["Plan"]
            .into_iter()
            .chain(Rehearsed::COLUMNS.map(|column| column.1))
            .chain(["Replay"])
            .for_each(|head| _ = ui.label(RichText::new(head).small().color(MUTED)));
        ui.end_row();
        for (index, plan) in plans.iter().enumerate() {
            ui.label(strong(format!("{} {}", index + 1, plan.name)).color(series(index)));
            for (figure, (.., is_chance)) in plan.figures().into_iter().zip(Rehearsed::COLUMNS) {
                ui.label(RichText::new(if is_chance { chance(figure) } else { mean(figure) }).small());
            }
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                asked =
                    replay_buttons(ui, plan.seeds).map(|seed| (index, Asked::Replay(seed))).or(asked.take());
            });
            asked = debrief::button(ui).then_some((index, Asked::Debrief)).or(asked.take());
            ui.end_row();
        }
    });
    note(ui, "± spans the 95% interval, which is also the band around each line.");
    asked
}

pub(super) fn plot(ui: &mut Ui, plans: &[Rehearsed], column: usize) {
    let (rect, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), (ui.available_height() - 4.0).clamp(110.0, 220.0)),
        Sense::hover(),
    );
    let (painter, font) = (ui.painter_at(rect), FontId::proportional(10.5));
    let area = Rect::from_min_max(rect.min + vec2(42.0, 12.0), rect.max - vec2(46.0, 22.0));
    let figures =
        |plan: &Rehearsed| plan.by_round.iter().map(|after| after.figures()[column]).collect::<Vec<_>>();
    let top = plans
        .iter()
        .flat_map(figures)
        .map(|it| it.interval.map_or(it.value, |ends| ends[1]))
        .fold(0.01, f64::max);
    let Some((rounds, played)) =
        plans.first().map(|plan| (plan.by_round.len(), plan.scene.setting.rounds_played as usize))
    else {
        return;
    };
    let at = |round: usize, value: f64| {
        pos2(
            area.left() + area.width() * round as f32 / (rounds.max(2) - 1) as f32,
            area.bottom() - area.height() * (value / top) as f32,
        )
    };
    painter.rect_filled(rect, 5.0, BACKDROP);
    for value in [0.0, top / 2.0, top] {
        painter.hline(area.x_range(), at(0, value).y, Stroke::new(1.0, LINE));
        painter.text(
            at(0, value) - vec2(5.0, 0.0),
            Align2::RIGHT_CENTER,
            if AfterRound::COLUMNS[column].2 { percent(value) } else { number(value) },
            font.clone(),
            MUTED,
        );
    }
    for round in (0..rounds).step_by(rounds.div_ceil(20)) {
        painter.text(
            at(round, 0.0) + vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            played + round + 1,
            font.clone(),
            MUTED,
        );
    }
    for (index, plan) in plans.iter().enumerate() {
        let (figures, color): (_, Color32) = (figures(plan), series(index));
        for (round, pair) in figures.windows(2).enumerate() {
            let [[low, high], [next_low, next_high]] =
                [0, 1].map(|n| pair[n].interval.unwrap_or([pair[n].value; 2]));
            let band =
                vec![at(round, high), at(round + 1, next_high), at(round + 1, next_low), at(round, low)];
            painter.add(egui::Shape::convex_polygon(band, color.gamma_multiply(0.18), Stroke::NONE));
        }
        let points: Vec<_> = figures.iter().enumerate().map(|(round, it)| at(round, it.value)).collect();
        points.last().into_iter().for_each(|end| {
            _ = painter.text(
                *end + vec2(4.0 + 10.0 * (index % 4) as f32, 0.0),
                Align2::LEFT_CENTER,
                index + 1,
                font.clone(),
                color,
            )
        });
        painter.line(points, Stroke::new(2.0, color));
    }
}
