//! Choosing what a wall is made of.

use bevy_egui::egui::{self, Button, RichText, Ui};

use super::art::Art;
use super::widgets::{Blank, typed};
use crate::grid::{Fabric, MaterialId, Thickness};
use crate::report::figures::capital;
use crate::report::reasons;
use crate::scene::Scene;

/// A change to what something is made of. What is `None` stays as it is.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Refit {
    pub material: Option<MaterialId>,
    pub thickness: Option<Thickness>,
}

impl Refit {
    pub fn on(self, old: Fabric) -> Fabric {
        Fabric {
            material: self.material.unwrap_or(old.material),
            thickness: self.thickness.unwrap_or(old.thickness),
        }
    }

    /// What all of `fabrics` have in common.
    pub fn shared(fabrics: impl IntoIterator<Item = Fabric>) -> Self {
        let each =
            fabrics.into_iter().map(|it| Self { material: Some(it.material), thickness: Some(it.thickness) });
        let common = |a: Self, b: Self| Self {
            material: a.material.filter(|_| a.material == b.material),
            thickness: a.thickness.filter(|_| a.thickness == b.thickness),
        };
        each.reduce(common).unwrap_or_default()
    }
}

pub(crate) fn material_picker(
    ui: &mut Ui,
    art: &Art,
    scene: &Scene,
    current: Option<MaterialId>,
) -> Option<MaterialId> {
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
        for (id, name, material) in scene.rules.book().materials() {
            let face = (art.image(material.looks_like, 16.0), capital(name.as_ref()));
            let tip = format!("Hardness {}, {} hp an inch", material.hardness, material.hp_per_inch);
            if ui.add(Button::selectable(current == Some(id), face)).on_hover_text(tip).clicked() {
                picked = Some(id);
            }
        }
    });
    picked
}

/// A preset, or a material and a typed thickness.
pub(crate) fn fabric_picker(ui: &mut Ui, art: &Art, scene: &Scene, current: Refit) -> Refit {
    let mut picked = Refit { material: material_picker(ui, art, scene, current.material), thickness: None };
    ui.horizontal(|ui| {
        ui.weak("Thickness");
        let mut thickness = Blank(current.thickness);
        typed(ui, "thickness", &mut thickness, 80.0);
        picked.thickness = thickness.0.filter(|_| thickness.0 != current.thickness);
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
        for (name, fabric) in scene.rules.book().wall_presets() {
            let (preset, text) =
                (Refit::shared([fabric]), RichText::new(capital(&name.as_ref().replace('-', " "))).small());
            if ui
                .add(Button::new(text).selected(preset == current))
                .on_hover_text(reasons::fabric(scene, fabric))
                .clicked()
            {
                picked = preset;
            }
        }
    });
    picked
}

pub(crate) fn change_fabric(ui: &mut Ui, art: &Art, scene: &Scene, id: &str, fabric: &mut Fabric) {
    *fabric = ui.push_id(id, |ui| fabric_picker(ui, art, scene, Refit::shared([*fabric]))).inner.on(*fabric);
}
