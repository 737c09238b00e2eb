//! The choices of an import, beside the map that they make.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Ui};
use egui_phosphor::regular as icon;

use super::RIGHT_WIDTH;
use crate::grid::Scale;
use crate::gui::desk::{Desk, Tool};
use crate::gui::dialogs::{Dialog, Pick};
use crate::gui::files::{Draft, Importing};
use crate::gui::map::Gaps;
use crate::gui::theme::{self, Screen};
use crate::gui::widgets::{self, note, section};
use crate::maps::{ObjectsAs, OpeningsAs, Ruled};
use crate::rules::Rules;

pub(super) fn show(
    mut screen: Screen,
    mut desk: Desk,
    mut importing: ResMut<Importing>,
    mut dialog: ResMut<Dialog>,
    gaps: Res<Gaps>,
) -> Result {
    let Some(draft) = &mut importing.draft else { return Ok(()) };
    screen.take("right", |ui| {
        egui::Panel::right("import")
            .frame(theme::panel_frame())
            .resizable(false)
            .exact_size(RIGHT_WIDTH)
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.heading("Import");
                    ui.weak(format!("{}, {} squares", draft.survey.format, desk.shown.scene.walls.size));
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                        if ui
                            .add(widgets::primary("Done"))
                            .on_hover_text("Any wall can still be changed, with Select")
                            .clicked()
                        {
                            desk.hand.tool = Tool::Place;
                        }
                    });
                });
                draft.refusal.iter().for_each(|cause| widgets::warning(ui, cause));
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    if draft.survey.is_plain_picture() {
                        alignment(ui, &desk, draft);
                    } else {
                        if draft.survey.picture.is_none()
                            && ui.button(format!("{} Choose its picture…", icon::IMAGE)).clicked()
                        {
                            *dialog = Dialog::Pick(Pick::Picture);
                        }
                        materials(ui, &desk, draft, !gaps.found().is_empty());
                    }
                    scale_and_rules(ui, draft);
                    section(ui, "What was done");
                    ui.spacing_mut().item_spacing.y = 1.0;
                    draft.notes.iter().for_each(|line| _ = note(ui, line.replace('`', "")));
                });
            });
    })
}

fn alignment(ui: &mut Ui, desk: &Desk, draft: &mut Draft) {
    let Some(picture) = &desk.shown.scene.setting.picture else { return };
    section(ui, "Line it up with the grid");
    let [mut across, mut down] = (picture.to - picture.from).in_squares();
    fn field(number: &mut f64) -> DragValue<'_> {
        DragValue::new(number).range(1.0..=1000.0).clamp_existing_to_range(false).speed(0.1).max_decimals(2)
    }
    ui.horizontal(|ui| {
        ui.label("It is");
        let wider = ui.add(field(&mut across)).changed();
        ui.label("squares across and");
        let taller = ui.add(field(&mut down)).changed();
        ui.label("down.");
        let squares = draft.choices.scale.map_or(1.0, Scale::squares);
        if wider || taller {
            draft.choices.ruled =
                Some(Ruled::Counted { across: across / squares, down: taller.then_some(down / squares) });
        }
    });
    ui.horizontal(|ui| {
        ui.label("Or drag a box around");
        let sizes = [1, 3, 5, 10]
            .map(|n| (n, if n == 1 { "one square".into() } else { format!("{n} x {n} squares") }));
        widgets::dropdown(ui, "marked", &mut draft.marked_squares, sizes);
    });
    note(
        ui,
        "Zoom in with the wheel first, and pan with the right button. Then draw the walls with Wall, Room and Door.",
    );
}

fn materials(ui: &mut Ui, desk: &Desk, draft: &mut Draft, has_gaps: bool) {
    let (scene, choices) = (&*desk.shown.scene, &mut draft.choices);
    section(ui, "Walls are");
    widgets::change_fabric(ui, &desk.art, scene, "walls", &mut choices.walls);
    section(ui, "Doors are");
    widgets::change_fabric(ui, &desk.art, scene, "doors", &mut choices.doors);
    if draft.survey.has_objects() {
        egui::CollapsingHeader::new("Pillars, rocks and furniture").show(ui, |ui| {
            widgets::word_dropdown(ui, "objects as", &mut choices.objects_as, ObjectsAs::ALL);
            widgets::change_fabric(ui, &desk.art, scene, "objects", &mut choices.objects);
        });
    }
    if draft.survey.has_openings() {
        ui.horizontal(|ui| {
            ui.weak("See-through portals are");
            widgets::word_dropdown(ui, "openings as", &mut choices.openings_as, OpeningsAs::ALL);
        });
    }
    if draft.has_drift {
        ui.checkbox(&mut choices.undo_drift, "Fit the walls to the grid");
    }
    if has_gaps || choices.close_gaps {
        ui.checkbox(&mut choices.close_gaps, "Close the hairline gaps, ringed in red");
    }
}

fn scale_and_rules(ui: &mut Ui, draft: &mut Draft) {
    ui.horizontal(|ui| {
        let before = draft.choices.scale.or(draft.survey.scale).unwrap_or(Scale::USUAL);
        let (mut scale, mut named) = (before, draft.rules.named.clone());
        ui.weak("Its square");
        widgets::typed(ui, "scale", &mut scale, 60.0);
        if scale.to_string() != before.to_string() {
            draft.choices.scale = Some(scale);
        }
        ui.weak("Rules");
        widgets::dropdown(
            ui,
            "rules",
            &mut named,
            Rules::each_built_in().map(|it| (it.named.clone(), it.book().name.clone())),
        );
        draft.rules = Rules::each_built_in().find(|it| it.named == named).unwrap_or_default();
    });
}
