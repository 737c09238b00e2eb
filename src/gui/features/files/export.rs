//! What to export or link to, and for whom.

use bevy::prelude::*;
use bevy_egui::egui::{Checkbox, ScrollArea, Ui};

use crate::diagram::{Painting, Style};
use crate::disk::{Contents, Export};
use crate::gui::state::{Dialog, FileCommand, Pick, Viewpoint};
use crate::gui::toolkit::widgets::{note, section};
use crate::gui::toolkit::{PanelContext, Screen, modal};
use crate::maps::Tabletop;
use crate::report::reasons;
use crate::scene::Version;

#[derive(Default)]
pub(super) struct Wanted {
    kind: Export,
    without_shot: bool,
    without_field_of_fire: bool,
    only_in_view: bool,
    paints: bool,
    style: Style,
    /// What the choices would leave out, which on a large map is too slow to work out each frame.
    losses: Option<((u64, Tabletop, Version), Vec<String>)>,
}

const KINDS: [(Export, &str); 4] = [
    (Export::Png, "Diagram, PNG"),
    (Export::Svg, "Diagram, SVG"),
    (Export::Universal, "Universal VTT"),
    (Export::Foundry, "Foundry scene"),
];
const SECRETS: &str = "hidden pieces, secret doors, locks, fuses, thicknesses and other sides' figures";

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
    let dismissed = modal(&screen.ctx()?, "Export", 440.0, |ui| {
        ui.horizontal_wrapped(|ui| {
            KINDS.into_iter().for_each(|(kind, name)| _ = ui.selectable_value(&mut it.kind, kind, name))
        });
        ui.separator();
        ui.horizontal(|ui| {
            ui.radio_value(&mut it.style.version, Version::Gm, "For the GM");
            ui.radio_value(&mut it.style.version, Version::Players, "For the players");
        });
        note(
            ui,
            match it.style.version {
                Version::Gm => "Secrets are left in.".into(),
                Version::Players => format!("Without {SECRETS}."),
            },
        );
        ui.separator();
        match it.kind.tabletop() {
            Some(tabletop) => it.of_a_map(ui, &panel, tabletop),
            None => it.of_a_diagram(ui, &panel),
        }
        ui.add_space(4.0);
        let style = Style {
            area: it.only_in_view.then(|| view.in_sight(panel.shown.scene.walls.size)),
            field_of_fire: panel.tools.field_of_fire().filter(|_| !it.without_field_of_fire),
            ..it.style
        };
        let painting = if it.paints { Painting::Changes } else { Painting::Nothing };
        let contents =
            Contents { action: panel.tools.question().filter(|_| !it.without_shot), style, painting };
        let export = FileCommand::Pick(Pick::Export(it.kind, contents));
        panel.answers(ui, vec![("Export…", vec![export.into()]), ("Cancel", vec![])]);
    });
    if dismissed {
        panel.send(Dialog::None);
    }
    Ok(())
}

impl Wanted {
    fn of_a_diagram(&mut self, ui: &mut Ui, panel: &PanelContext) {
        let question = panel.tools.question();
        let mut with_shot = question.is_some() && !self.without_shot;
        let shot = question.map_or("No shot is pinned. Right-click an aim to pin it.".into(), |action| {
            format!("With the shot: {}", reasons::action(&panel.shown.scene, action))
        });
        self.without_shot ^=
            ui.add_enabled(question.is_some(), Checkbox::new(&mut with_shot, shot)).changed();
        if panel.tools.field_of_fire().is_some() {
            let mut with_field = !self.without_field_of_fire;
            self.without_field_of_fire ^= ui.checkbox(&mut with_field, "With the field of fire").changed();
        }
        ui.checkbox(&mut self.style.for_print, "For printing, at one inch to a square");
        ui.checkbox(&mut self.only_in_view, "Only the part that is in view");
    }

    fn of_a_map(&mut self, ui: &mut Ui, panel: &PanelContext, tabletop: Tabletop) {
        let (scene, version) = (&*panel.shown.scene, self.style.version);
        ui.label("The map as it stands, with its breaches open, for the group's own tabletop.");
        if scene.setting.picture.is_some() {
            ui.checkbox(&mut self.paints, "Paint the rubble on a copy of the picture");
        }
        let asked = (panel.shown.revision, tabletop, version);
        self.losses.take_if(|(of, _)| *of != asked);
        let (_, losses) = self.losses.get_or_insert_with(|| match version {
            Version::Gm => (asked, tabletop.losses(scene)),
            Version::Players => (asked, tabletop.losses(&scene.to_hand_out())),
        });
        if !losses.is_empty() {
            section(ui, "What does not carry over");
            ScrollArea::vertical()
                .max_height(220.0)
                .show(ui, |ui| losses.iter().for_each(|lost| _ = note(ui, lost)));
        }
    }
}

pub(super) fn ask_whose_link(mut screen: Screen, mut panel: PanelContext, dialog: Res<Dialog>) -> Result {
    if matches!(*dialog, Dialog::Link) {
        let text = format!("The players' link opens the scene without {SECRETS}. The GM's holds all of it.");
        let copy = |version| vec![FileCommand::CopyLink(version).into()];
        let answers = vec![
            ("For the players", copy(Version::Players)),
            ("For the GM", copy(Version::Gm)),
            ("Cancel", vec![]),
        ];
        panel.question(&screen.ctx()?, "Whom is the link for?", &text, answers);
    }
    Ok(())
}

pub(super) fn show_notes(mut screen: Screen, mut panel: PanelContext, dialog: Res<Dialog>) -> Result {
    let Dialog::Exported(what, notes) = &*dialog else { return Ok(()) };
    let is_dismissed = modal(&screen.ctx()?, "Exported", 520.0, |ui| {
        ui.label(what);
        ui.separator();
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| notes.iter().for_each(|it| _ = ui.label(it)));
        panel.answers(ui, vec![("Close", vec![])]);
    });
    if is_dismissed {
        panel.send(Dialog::None);
    }
    Ok(())
}
