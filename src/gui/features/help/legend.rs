//! What each sign on the map means, drawn by the code that draws it there.

use bevy_egui::egui::{self, Color32, Painter, Rect, Stroke, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::grid::WallKind;
use crate::gui::toolkit::Art;
use crate::gui::toolkit::badges::{self, Badge};
use crate::gui::toolkit::theme::{self, BACKDROP, CALM, POWDER, WARNING, tint};
use crate::gui::toolkit::widgets::section;
use crate::report::figures::capital;
use crate::report::states::what_it_stops;
use crate::rules::Condition;
use crate::scene::{Creature, Ground};
use crate::style::{Charge, Drawing, Rgb, Sides, health};

fn entry(ui: &mut Ui, art: &Art, means: &str, paint: impl FnOnce(&Painter, Rect)) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(30.0), egui::Sense::hover());
        art.paint(ui.painter(), Ground::Dirt, rect, Color32::WHITE);
        paint(ui.painter(), rect.shrink(4.0));
        ui.add(egui::Label::new(means).wrap());
    });
}

pub(super) fn show(ui: &mut Ui, art: &Art) {
    ui.spacing_mut().item_spacing.y = 3.0;
    tokens(ui, art);
    shots(ui, art);
    section(ui, "Walls");
    for &kind in WallKind::ALL {
        ui.label(format!("{}: {}", capital(kind.word()), what_it_stops(kind)));
    }
}

fn tokens(ui: &mut Ui, art: &Art) {
    section(ui, "Tokens");
    let disc = |painter: &Painter, rect| art.paint(painter, Drawing::Disc, rect, tint(Sides::nth(0).0));
    entry(
        ui,
        art,
        "Its colour is its side's. The ring is its hit points, and turns red at half.",
        |painter, rect| {
            disc(painter, rect);
            badges::health_ring(
                painter,
                rect.center(),
                rect.width() / 2.0,
                health(&Creature { hp: 7, ..Creature::default() }),
            );
        },
    );
    entry(ui, art, "It has the turn.", |painter, rect| {
        disc(painter, rect.shrink(2.0));
        badges::turn_ring(painter, rect.center(), rect.width() / 2.0 - 2.0);
    });
    entry(ui, art, "Down, at 0 hit points or less.", |painter, rect| {
        art.paint(painter, Drawing::Cross, rect, Color32::WHITE)
    });
    entry(ui, art, "The number in its name.", |painter, rect| badges::plaque(painter, rect.center(), "2"));
    entry(ui, art, "A stack. Click it again with Select for the next.", |painter, rect| {
        badges::plaque(painter, rect.center(), "×3")
    });
    for charge in [Charge::Empty, Charge::Loading(0.6), Charge::Loaded, Charge::Primed] {
        entry(ui, art, &format!("Its gun is {}.", charge.word()), |painter, rect| {
            badges::charge_dial(painter, rect.center(), charge)
        });
    }
    let conditions =
        Condition::ALL.iter().map(|it| (Badge::Condition(*it), format!("{}.", capital(it.word()))));
    let others = [
        (Badge::Marker('p'), "A condition of your own, by its first letter. No rule reads it."),
        (Badge::Hidden, "Hidden from the players, or a secret door."),
        (Badge::Faulty, "Its gun is jammed, fouled or broken."),
        (Badge::Burning, "A lit fuse, or a gun that hangs fire."),
        (Badge::SetAsACharge, "Powder set against a wall as a charge."),
        (Badge::Sanded, "Powder mixed with sand, which cannot go off."),
    ];
    for (badge, means) in conditions.chain(others.map(|(badge, means)| (badge, means.into()))) {
        entry(ui, art, &means, |painter, rect| badge.paint(painter, rect.center()));
    }
}

fn shots(ui: &mut Ui, art: &Art) {
    section(ui, "Shots and squares");
    let across = |rect: Rect| [rect.left_center(), rect.right_center()];
    entry(ui, art, "The shot. It thins as its damage is halved.", |painter, rect| {
        painter.line_segment(across(rect), Stroke::new(3.0, Color32::from_rgb(255, 236, 190)));
    });
    entry(ui, art, "It pierces a wall here.", |painter, rect| {
        _ = painter.circle(rect.center(), 5.0, BACKDROP, Stroke::new(2.0, POWDER))
    });
    entry(ui, art, "It is stopped here.", |painter, rect| {
        badges::pip(painter, rect.center(), icon::X, WARNING)
    });
    entry(ui, art, "The edge of a range band.", |painter, rect| {
        painter.extend(egui::Shape::dashed_line(&across(rect), Stroke::new(1.5, Color32::WHITE), 6.0, 4.0));
    });
    entry(ui, art, "A friend in harm's way, or a hairline gap between walls.", |painter, rect| {
        painter.circle_stroke(rect.center(), 9.0, Stroke::new(2.5, WARNING));
    });
    entry(ui, art, "Powder that may go off, numbered in the order of the chain.", |painter, rect| {
        badges::pip(painter, rect.center(), "2", tint(Rgb::EMBER));
    });
    for (fill, means) in [
        (theme::heat(0.6), "Danger: the darker, the worse."),
        (CALM.gamma_multiply(0.35), "Within one move."),
        (Color32::from_black_alpha(110), "Fog: the players have seen it, but do not now."),
        (Color32::from_black_alpha(205), "Fog: the players know nothing of it."),
    ] {
        entry(ui, art, means, |painter, rect| {
            _ = painter.rect_filled(rect.expand2(vec2(4.0, 4.0)), 0.0, fill)
        });
    }
}
