//! What to export, and for whom.

use bevy::prelude::*;
use bevy_egui::egui::Checkbox;

use crate::diagram::Style;
use crate::disk::Export;
use crate::gui::state::{Dialog, FileCommand, Pick, Viewpoint};
use crate::gui::toolkit::widgets::{note, warning};
use crate::gui::toolkit::{PanelContext, Screen, modal};
use crate::maps::lost_in_uvtt;
use crate::report::reasons;

#[derive(Default)]
pub(super) struct Wanted {
    kind: Export,
    without_shot: bool,
    without_field_of_fire: bool,
    only_in_view: bool,
    style: Style,
}

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    view: Res<Viewpoint>,
    dialog: Res<Dialog>,
    mut it: Local<Wanted>,
) -> Result {
    if !matches!(*dialog, Dialog::Export) {
        return Ok(());
    }
    let (scene, question) = (panel.scene(), panel.tools.question());
    let dismissed = modal(&screen.ctx()?, "Export", 380.0, |ui| {
        ui.horizontal(|ui| {
            for (kind, name) in [
                (Export::Png, "Diagram, PNG"),
                (Export::Svg, "Diagram, SVG"),
                (Export::Tabletop, "Universal VTT"),
            ] {
                ui.selectable_value(&mut it.kind, kind, name);
            }
        });
        ui.separator();
        if it.kind == Export::Tabletop {
            note(
                ui,
                "The map as it stands, with its breaches open, for the group's own tabletop. Pieces are left out.",
            );
            lost_in_uvtt(&scene).for_each(|lost| warning(ui, &lost));
        } else {
            let mut with_shot = question.is_some() && !it.without_shot;
            let shot = question.map_or("No shot is pinned. Right-click an aim to pin it.".into(), |action| {
                format!("With the shot: {}", reasons::action(&scene, action))
            });
            it.without_shot ^=
                ui.add_enabled(question.is_some(), Checkbox::new(&mut with_shot, shot)).changed();
            if panel.tools.field_of_fire().is_some() {
                let mut with_field = !it.without_field_of_fire;
                it.without_field_of_fire ^= ui.checkbox(&mut with_field, "With the field of fire").changed();
            }
            ui.checkbox(&mut it.style.for_players, "For the players").on_hover_text(
                "Without hidden pieces, secret doors, fuses, thicknesses or other sides' figures",
            );
            ui.checkbox(&mut it.style.for_print, "For printing, at one inch to a square");
            ui.checkbox(&mut it.only_in_view, "Only the part that is in view");
        }
        ui.add_space(4.0);
        let style = Style {
            area: it.only_in_view.then(|| view.in_sight(scene.walls.size)),
            field_of_fire: panel.tools.field_of_fire().filter(|_| !it.without_field_of_fire),
            ..it.style
        };
        let export = FileCommand::Pick(Pick::Export(it.kind, question.filter(|_| !it.without_shot), style));
        panel.answers(ui, vec![("Export…", vec![export.into()]), ("Cancel", vec![])]);
    });
    if dismissed {
        panel.send(Dialog::None);
    }
    Ok(())
}
