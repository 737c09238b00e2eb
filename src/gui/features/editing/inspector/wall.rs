//! A wall's or block's material and thickness, and the plan to blow it.

use bevy_egui::egui::Ui;

use super::several;
use crate::advice::plan_demolition;
use crate::grid::{SectionId, Wear};
use crate::gui::features::editing::selected::copy_and_remove;
use crate::gui::state::{Command, ToolCommand};
use crate::gui::toolkit::PanelContext;
use crate::gui::toolkit::widgets::{self, form, note, number_field, strong};
use crate::report::figures::capital;
use crate::report::{reasons, states};
use crate::scene::{Edit, Scene};

fn heading(ui: &mut Ui, scene: &Scene, section: SectionId) {
    ui.heading(capital(&reasons::barrier(scene, section)));
    note(ui, format!("This section: {}", states::section(scene, section).unwrap_or_default()));
}

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, section: SectionId) {
    let scene = panel.scene();
    heading(ui, &scene, section);
    ui.horizontal(|ui| {
        if scene.walls.wear(section) != Wear::default() && ui.button("Mend this section").clicked() {
            panel.send(Command::edit(Edit::Mend(section)));
        }
        copy_and_remove(ui, panel);
    });
    several::masonry(ui, panel);
    let SectionId::Wall(id, _) = section else { return };
    let Some(before) = scene.walls.get(id) else { return };
    let mut wall = before.clone();
    let mut name = wall.name.take().unwrap_or_default();
    ui.add_space(6.0);
    form(ui, "wall", 2, |ui| {
        ui.weak("Name");
        widgets::typed(ui, "name", &mut name, 180.0);
        ui.end_row();
        for (name, end) in [("From", &mut wall.from), ("To", &mut wall.to)] {
            ui.weak(name).on_hover_text("Or drag its end on the map");
            widgets::corner(ui, end);
            ui.end_row();
        }
    });
    wall.name = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
    if wall != *before {
        panel.adjust(ui, Edit::SetWall(id, Some(wall)));
    }
}

pub(super) fn demolition(ui: &mut Ui, panel: &mut PanelContext, section: SectionId) {
    let scene = panel.scene();
    heading(ui, &scene, section);
    widgets::section(ui, "Demolition");
    ui.horizontal(|ui| {
        ui.weak("Sapper's Craft (engineering)");
        panel.with_settings(|_, it| _ = ui.add(number_field(&mut it.craft).range(-10..=60).speed(0.15)));
    });
    let plan = match plan_demolition(&scene, section, panel.tools.settings.craft.into()) {
        Ok(plan) => plan,
        Err(problem) => return widgets::warning(ui, problem.cause()),
    };
    form(ui, "plan", 2, |ui| {
        for (what, figure) in reasons::demolition(&plan) {
            ui.weak(what);
            ui.label(strong(figure));
            ui.end_row();
        }
    });
    note(
        ui,
        "The sapper needs the Demolitions feat and a fuse. A botched charge still goes off as an ordinary barrel.",
    );
    ui.horizontal(|ui| {
        let place = ui
            .button("Place barrels")
            .on_hover_text("Put them against the wall, then set each one from its panel");
        if place.clicked() {
            panel.send(ToolCommand::TakeItem(plan.item));
        }
        if ui.button("Put the plan away").clicked() {
            panel.send(ToolCommand::Demolish(None));
        }
    });
    ui.separator();
}
