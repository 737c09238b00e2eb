//! One target's whole damage distribution.

use bevy_egui::egui::{Align2, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::gui::toolkit::theme::{BACKDROP, CALM, MUTED, POWDER, TEXT};
use crate::odds::Odds;
use crate::report::figures::percent;
use crate::scene::Piece;

const MOST_BARS: usize = 100;
/// Totals rarer than this, all together, are left off the right-hand end.
const TAIL: f64 = 1e-4;

/// No damage at all is given in words, since its bar would dwarf the others.
pub(super) fn show(ui: &mut Ui, piece: &Piece, odds: &Odds) {
    let (Some(creature), Some(damage)) = (&piece.creature, odds.pieces.get(&piece.id).map(|it| &it.damage))
    else {
        return;
    };
    let (hurt, mut tail) = (damage.at_least(1), 0.0);
    let last = damage.0.iter().rposition(|chance| {
        tail += chance;
        tail > hurt * TAIL
    });
    let Some(last) = last.filter(|last| *last > 0) else { return };
    let per_bar = last.div_ceil(MOST_BARS);
    let bars: Vec<f64> = damage.0[1..=last].chunks(per_bar).map(|totals| totals.iter().sum()).collect();
    let tallest = bars.iter().copied().fold(f64::MIN_POSITIVE, f64::max);

    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::hover());
    let (painter, font) = (ui.painter_at(rect), FontId::proportional(10.5));
    let area = Rect::from_min_max(rect.min + vec2(8.0, 21.0), rect.max - vec2(8.0, 17.0));
    let width = area.width() / bars.len() as f32;
    painter.rect_filled(rect, 5.0, BACKDROP);
    for (index, chance) in bars.iter().enumerate() {
        let (left, height) = (area.left() + index as f32 * width, area.height() * (chance / tallest) as f32);
        let fells = (index * per_bar) as i64 + 1 >= creature.hp.into();
        let bar = Rect::from_min_max(
            pos2(left, area.bottom() - height),
            pos2(left + (width - 0.8).max(1.0), area.bottom()),
        );
        painter.rect_filled(bar, 0.0, if fells { POWDER } else { CALM });
    }
    let mut taken = area.left()..=area.left();
    if (1..=last as i64).contains(&creature.hp.into()) {
        let x = area.left() + (creature.hp - 1) as f32 / per_bar as f32 * width;
        painter.vline(x, area.y_range().expand(2.0), Stroke::new(1.0, TEXT));
        let at = pos2(x.clamp(area.left() + 30.0, area.right() - 30.0), area.bottom() + 2.0);
        let label =
            painter.text(at, Align2::CENTER_TOP, format!("down at {}", creature.hp), font.clone(), TEXT);
        taken = label.left() - 18.0..=label.right() + 18.0;
    }
    for (x, anchor, total) in
        [(area.left() + 0.1, Align2::LEFT_TOP, 1), (area.right(), Align2::RIGHT_TOP, last)]
    {
        if !taken.contains(&x) {
            painter.text(pos2(x, area.bottom() + 2.0), anchor, total, font.clone(), MUTED);
        }
    }
    let aside = match response.hover_pos() {
        Some(at) => {
            let total = (((at.x - area.left()) / width).max(0.0) as usize * per_bar + 1).min(last);
            format!("{total} or more: {}", percent(damage.at_least(total as u32)))
        }
        None => format!("unhurt {}", percent(1.0 - hurt)),
    };
    painter.text(
        rect.min + vec2(8.0, 4.0),
        Align2::LEFT_TOP,
        format!("Damage to {}", piece.label.shown()),
        font.clone(),
        TEXT,
    );
    painter.text(rect.right_top() + vec2(-8.0, 4.0), Align2::RIGHT_TOP, aside, font, MUTED);
}
