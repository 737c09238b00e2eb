//! The choices of an import, beside the map that they make.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use crate::grid::Scale;
use crate::gui::state::{
    Draft, Drag, FileCommand, Gaps, ImportChoices, ImportCommand, Importing, Pick, Pointer, PointerEvent,
    Tool, ToolCommand,
};
use crate::gui::toolkit::widgets::{self, note, number_field, section};
use crate::gui::toolkit::{PanelContext, Screen, change_fabric, modal};
use crate::maps::{Choices, ObjectsAs, OpeningsAs, Ruled, Survey};
use crate::rules::Rules;

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    importing: Res<Importing>,
    gaps: Res<Gaps>,
) -> Result {
    let Some(draft) = &importing.draft else { return Ok(()) };
    let mut choices = draft.choices.clone();
    screen.right("import", |ui| {
        ui.horizontal(|ui| {
            ui.heading("Import");
            ui.weak(format!("{}, {} squares", draft.survey.format, panel.shown.scene.walls.size));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui
                    .add(widgets::primary("Done"))
                    .on_hover_text("Any wall can still be changed, with Select")
                    .clicked()
                {
                    panel.send(ToolCommand::Take(Tool::Place));
                }
            });
        });
        draft.refusal.iter().for_each(|cause| widgets::warning(ui, cause));
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if draft.survey.is_plain_picture() {
                alignment(ui, &panel, &mut choices);
            } else {
                storeys(ui, &mut panel, &draft.survey);
                if draft.survey.main_layer().bitmap.is_none()
                    && ui.button(format!("{} Choose its picture…", icon::IMAGE)).clicked()
                {
                    panel.send(FileCommand::Pick(Pick::Picture));
                }
                materials(ui, &panel, draft, &mut choices.map, !gaps.found().is_empty());
            }
            scale_and_rules(ui, draft, &mut choices);
            section(ui, "What was done");
            ui.spacing_mut().item_spacing.y = 1.0;
            draft.notes.iter().for_each(|line| _ = note(ui, line.replace('`', "")));
        });
    })?;
    if choices != draft.choices {
        panel.send(ImportCommand::Choose(choices));
    }
    Ok(())
}

pub(super) fn mark_square(mut panel: PanelContext, pointer: Res<Pointer>) {
    if let (Tool::Import, Some(PointerEvent::Drop(Drag::Frame { from })), Some(to)) =
        (panel.tools.tool, &pointer.event, pointer.at)
    {
        panel.send(ImportCommand::MarkSquare([*from, to]));
    }
}

pub(super) fn show_progress(
    mut screen: Screen,
    mut panel: PanelContext,
    importing: Res<Importing>,
) -> Result {
    let Some(done) = importing.progress() else { return Ok(()) };
    modal(&screen.ctx()?, "Importing", 300.0, |ui| {
        ui.add(egui::ProgressBar::new((done as f32 + 0.5) / Survey::STEPS as f32).text(Survey::stage(done)));
        if ui.button("Cancel").clicked() {
            panel.send(ImportCommand::Cancel);
        }
    });
    Ok(())
}

fn alignment(ui: &mut Ui, panel: &PanelContext, choices: &mut ImportChoices) {
    let Some(picture) = &panel.shown.scene.setting.picture else { return };
    section(ui, "Line it up with the grid");
    let [mut across, mut down] = (picture.to - picture.from).in_squares();
    fn field(number: &mut f64) -> bevy_egui::egui::DragValue<'_> {
        number_field(number).range(1.0..=1000.0).clamp_existing_to_range(false).speed(0.1).max_decimals(2)
    }
    ui.horizontal(|ui| {
        ui.label("It is");
        let wider = ui.add(field(&mut across)).changed();
        ui.label("squares across and");
        let taller = ui.add(field(&mut down)).changed();
        ui.label("down.");
        let squares = choices.map.scale.map_or(1.0, Scale::squares);
        if wider || taller {
            choices.map.ruled =
                Some(Ruled::Counted { across: across / squares, down: taller.then_some(down / squares) });
        }
    });
    ui.horizontal(|ui| {
        ui.label("Or drag a box around");
        let sizes = [1, 3, 5, 10]
            .map(|n| (n, if n == 1 { "one square".into() } else { format!("{n} x {n} squares") }));
        widgets::dropdown(ui, "marked", &mut choices.marked_squares, sizes);
    });
    note(
        ui,
        "Zoom in with the wheel first, and pan with the right button. Then draw the walls with Wall, Room and Door.",
    );
}

fn storeys(ui: &mut Ui, panel: &mut PanelContext, survey: &Survey) {
    if survey.levels.len() < 2 {
        return;
    }
    section(ui, "Storey");
    ui.horizontal_wrapped(|ui| {
        for (index, name) in survey.levels.iter().enumerate() {
            if ui.selectable_label(index == survey.level, name).clicked() && index != survey.level {
                panel.send(ImportCommand::Level(name.clone()));
            }
        }
    });
}

fn materials(ui: &mut Ui, panel: &PanelContext, draft: &Draft, choices: &mut Choices, has_gaps: bool) {
    let scene = &*panel.shown.scene;
    section(ui, "Walls are");
    let objects_follow = choices.objects == choices.walls;
    change_fabric(ui, &panel.art, scene, "walls", &mut choices.walls);
    if objects_follow {
        choices.objects = choices.walls;
    }
    section(ui, "Doors are");
    change_fabric(ui, &panel.art, scene, "doors", &mut choices.doors);
    if draft.survey.has_objects() {
        egui::CollapsingHeader::new("Pillars, rocks and furniture").show(ui, |ui| {
            widgets::word_dropdown(ui, "objects as", &mut choices.objects_as, ObjectsAs::ALL);
            change_fabric(ui, &panel.art, scene, "objects", &mut choices.objects);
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

fn scale_and_rules(ui: &mut Ui, draft: &Draft, choices: &mut ImportChoices) {
    ui.horizontal(|ui| {
        let before = choices.map.scale.or(draft.survey.scale).unwrap_or(Scale::USUAL);
        let mut scale = before;
        ui.weak("Its square");
        widgets::typed(ui, "scale", &mut scale, 60.0);
        if scale.to_string() != before.to_string() {
            choices.map.scale = Some(scale);
        }
        ui.weak("Rules");
        widgets::dropdown(
            ui,
            "rules",
            &mut choices.rules,
            Rules::each_built_in().map(|it| (it.named.clone(), it.book().name.clone())),
        );
    });
}
