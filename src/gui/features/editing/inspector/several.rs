//! Changing everything that is selected at once.

use bevy_egui::egui::{Checkbox, Ui};

use crate::grid::{Height, Wall, WallKind};
use crate::gui::features::editing::selected::{copy_and_remove, creature_buttons};
use crate::gui::toolkit::widgets::{self, section};
use crate::gui::toolkit::{PanelContext, Refit, fabric_picker, heights};
use crate::report::figures::{capital, count};
use crate::report::states::what_it_stops;
use crate::scene::{Edit, Piece};
use crate::style::Sides;

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let selected = &panel.tools.selected;
    let counts = [
        (selected.pieces().len(), "piece"),
        (selected.walls().len(), "wall"),
        (selected.blocks().len(), "block"),
    ];
    let counts: Vec<_> =
        counts.into_iter().filter(|it| it.0 > 0).map(|(number, noun)| count(number as u64, noun)).collect();
    ui.heading(counts.join(", "));
    ui.horizontal(|ui| copy_and_remove(ui, panel));
    creature_buttons(ui, panel);
    if panel.tools.selected.sections().next().is_some() {
        masonry(ui, panel);
    }
    pieces(ui, panel);
}

/// Ticked if all are, and half ticked if some are. Returns what all are to be, if it was clicked.
fn tick(ui: &mut Ui, name: &str, tip: &str, mut flags: impl Iterator<Item = bool> + Clone) -> Option<bool> {
    let (some, mut all) = (flags.clone().any(|flag| flag), flags.all(|flag| flag));
    let mixed = some && !all;
    ui.add(Checkbox::new(&mut all, name).indeterminate(mixed)).on_hover_text(tip).changed().then_some(all)
}

/// Shows a field with what all have in common, or an empty one. Returns what all are to have, if it was changed.
fn shared<T: PartialEq + Copy + Default>(
    mut values: impl Iterator<Item = T>,
    usual: &str,
    field: impl FnOnce(&str, &mut T),
) -> Option<T> {
    let first = values.next()?;
    let (before, hint) = if values.all(|it| it == first) { (first, usual) } else { (T::default(), "mixed") };
    let mut value = before;
    field(hint, &mut value);
    (value != before).then_some(value)
}

/// For one wall or block too.
pub(super) fn masonry(ui: &mut Ui, panel: &mut PanelContext) {
    let scene = panel.scene();
    ui.horizontal(|ui| {
        ui.weak("Select");
        if ui.button("All connected").on_hover_text("Or double-click it").clicked() {
            panel.reselect(|it| it.add_connected(&scene));
        }
        if !panel.tools.selected.walls().is_empty()
            && ui.button("All alike").on_hover_text("Of the same kind, material and thickness").clicked()
        {
            panel.reselect(|it| it.add_alike(&scene));
        }
    });
    let selected = &panel.tools.selected;
    section(ui, "Made of");
    let refit = fabric_picker(
        ui,
        &panel.art,
        &scene,
        Refit::shared(selected.sections().filter_map(|it| scene.walls.fabric(it))),
    );
    let old: Vec<_> =
        selected.walls().into_iter().filter_map(|id| Some((id, scene.walls.get(id)?))).collect();
    let tops = old
        .iter()
        .map(|(_, wall)| wall.height)
        .chain(selected.blocks().into_iter().map(|at| scene.walls.block_height(at)));
    let usual = if !old.is_empty() && old.iter().all(|(_, wall)| wall.kind == WallKind::Low) {
        "3 ft"
    } else {
        "ceiling"
    };
    let height = shared(tops, usual, |hint, it| heights::wall_height_field(ui, hint, it));
    let clearance = shared(old.iter().map(|(_, wall)| wall.clearance), "none", |hint, it| {
        heights::clearance_field(ui, hint, it)
    });
    let (mut kind, mut open, mut locked, mut secret) = (None, None, None, None);
    if let Some((_, first)) = old.first() {
        section(ui, "Kind");
        ui.horizontal_wrapped(|ui| {
            for &choice in WallKind::ALL {
                let all_are = first.kind == choice && old.iter().all(|(_, wall)| wall.kind == choice);
                kind = ui
                    .selectable_label(all_are, capital(choice.word()))
                    .on_hover_text(what_it_stops(choice))
                    .clicked()
                    .then_some(choice)
                    .or(kind);
            }
        });
    }
    let doors = old.iter().map(|(_, wall)| *wall).filter(|wall| wall.opens());
    if doors.clone().next().is_some() {
        ui.horizontal(|ui| {
            open = tick(ui, "Open", "Nothing is stopped by it", doors.clone().map(|it| it.open));
            locked =
                tick(ui, "Locked", "Nobody opens it on their way through", doors.clone().map(|it| it.locked));
            secret =
                tick(ui, "Secret", "Players see a plain wall while it is shut", doors.map(|it| it.secret));
        });
    }
    let walls = old.iter().filter_map(|&(id, old)| {
        let mut wall = Wall { fabric: refit.on(old.fabric), kind: kind.unwrap_or(old.kind), ..old.clone() };
        wall.height =
            height.unwrap_or(old.height.filter(|it| kind != Some(WallKind::Low) || *it < Height::SQUARE));
        wall.clearance = clearance.unwrap_or(old.clearance);
        let opens = wall.opens();
        for (flag, wanted) in [(&mut wall.open, open), (&mut wall.locked, locked), (&mut wall.secret, secret)]
        {
            *flag = if opens { wanted.unwrap_or(*flag) } else { *flag && kind.is_none() };
        }
        (wall != *old).then_some(Edit::SetWall(id, Some(wall)))
    });
    let blocks = selected.blocks().into_iter().filter_map(|at| {
        let old = scene.walls.block(at)?;
        let refitted = (refit.on(old) != old).then(|| Edit::SetBlock(at, Some(refit.on(old))));
        let top = Edit::SetBlockHeight(at, height.unwrap_or(scene.walls.block_height(at)));
        (refitted.is_some() || height.is_some())
            .then(|| Edit::Many(refitted.into_iter().chain([top]).collect()))
    });
    let edits: Vec<_> = walls.chain(blocks).collect();
    if !edits.is_empty() {
        panel.adjust(ui, Edit::Many(edits));
    }
}

fn pieces(ui: &mut Ui, panel: &mut PanelContext) {
    let scene = panel.scene();
    let old: Vec<&Piece> =
        panel.tools.selected.pieces().into_iter().filter_map(|id| scene.piece(id)).collect();
    if old.is_empty() {
        return;
    }
    section(ui, "Pieces");
    let hidden =
        tick(ui, "Hidden", "From the players' view and their diagrams", old.iter().map(|it| it.label.hidden));
    let mut side = None;
    if old.iter().any(|piece| piece.creature.is_some()) {
        let sides =
            Sides::of(&scene).names.into_iter().map(|side| (Some(side.clone()), capital(side.as_ref())));
        widgets::dropdown(
            ui,
            "side",
            &mut side,
            [(None, "Put them on a side…".into())].into_iter().chain(sides),
        );
    }
    if hidden.is_none() && side.is_none() {
        return;
    }
    let changed = old.into_iter().cloned().map(|mut piece| {
        piece.label.hidden = hidden.unwrap_or(piece.label.hidden);
        piece.creature.iter_mut().for_each(|it| it.side = side.clone().or(it.side.take()));
        Edit::put(piece)
    });
    panel.adjust(ui, Edit::Many(changed.collect()));
}
