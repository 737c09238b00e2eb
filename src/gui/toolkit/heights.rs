//! Typing a height, and changing one by steps.

use std::fmt;
use std::str::FromStr;

use bevy_egui::egui::{self, Key, Modifiers, MouseWheelUnit, Ui};
use egui_phosphor::regular as icon;

use super::keys::pressed;
use super::widgets::{Blank, icon_button, slim, typed, typed_with_hint};
use crate::grid::{Height, Wall};

/// Of a touchpad's scrolling, in points, that counts as one notch of a wheel.
const NOTCH: f32 = 40.0;

/// A height that passes a check. What does not stays in its field, with the reason.
struct Checked<const MAY_BE_ZERO: bool>(Height);

impl<const MAY_BE_ZERO: bool> FromStr for Checked<MAY_BE_ZERO> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse()? {
            height if !MAY_BE_ZERO => Wall::check_height(height).map(Self),
            height if height < Height::ZERO => Err("it cannot be under the ground".into()),
            height => Ok(Self(height)),
        }
    }
}

impl<const MAY_BE_ZERO: bool> fmt::Display for Checked<MAY_BE_ZERO> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// So many squares higher, and no lower than `least`.
pub(crate) fn stepped(height: Height, steps: i32, least: Height) -> Height {
    (height + Height::SQUARE * steps).clamp(least, Height::LIMIT.max(least))
}

/// An empty one is on the ground, and so is one that steps down to it.
pub(crate) fn stepped_aim(height: Option<Height>, steps: i32) -> Option<Height> {
    match steps {
        0 => height,
        _ => Some(stepped(height.unwrap_or_default(), steps, Height::ZERO)).filter(|it| *it > Height::ZERO),
    }
}

/// Returns the squares up that were clicked.
fn steppers(ui: &mut Ui, what: &str) -> i32 {
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut button = |glyph, verb| icon_button(ui, slim(ui, glyph), &format!("{verb} {what}")).clicked();
    let lowers = button(icon::MINUS, "Lower");
    i32::from(button(icon::PLUS, "Raise")) - i32::from(lowers)
}

/// Above the ground. `what` names its buttons.
pub(crate) fn elevation_field(ui: &mut Ui, what: &str, value: &mut Height) {
    ui.horizontal(|ui| {
        let mut field = Checked::<true>(*value);
        typed(ui, what, &mut field, 50.0);
        *value = stepped(field.0, steppers(ui, what), Height::ZERO);
    });
}

/// Above or below level 0.
pub(crate) fn level_field(ui: &mut Ui, what: &str, value: &mut Height) {
    ui.horizontal(|ui| {
        typed(ui, what, value, 56.0);
        *value = stepped(*value, steppers(ui, what), Height::LIMIT * -1);
    });
}

/// A point in the air, if it is not left empty.
pub(crate) fn aim_field(ui: &mut Ui, what: &str, hint: &str, value: &mut Option<Height>) {
    ui.horizontal(|ui| {
        let mut field = Blank(value.map(Checked::<true>));
        typed_with_hint(ui, what, &mut field, 56.0, hint);
        *value = field.0.map(|it| it.0);
        *value = stepped_aim(*value, steppers(ui, what));
    });
}

pub(crate) fn wall_height_field(ui: &mut Ui, hint: &str, value: &mut Option<Height>) {
    ui.horizontal(|ui| {
        ui.weak("Its height")
            .on_hover_text("Above its foot. Left empty, it reaches the ceiling. Under 5 ft it is a low wall");
        let mut field = Blank(value.map(Checked::<false>));
        typed_with_hint(ui, "wall height", &mut field, 80.0, hint);
        *value = field.0.map(|it| it.0);
    });
}

pub(crate) fn clearance_field(ui: &mut Ui, hint: &str, value: &mut Height) {
    ui.horizontal(|ui| {
        ui.weak("Clearance").on_hover_text("Open space beneath it, as under an arch");
        let mut field = Blank(Some(*value).filter(|it| *it != Height::ZERO).map(Checked::<true>));
        typed_with_hint(ui, "clearance", &mut field, 80.0, hint);
        *value = field.0.map_or(Height::ZERO, |it| it.0);
    });
}

/// The squares up that are asked for in this frame: by Page Up and Page Down, or by Shift and the wheel over the map.
pub(crate) fn height_steps(ctx: &egui::Context, is_over_the_map: bool) -> i32 {
    let keyed = i32::from(pressed(ctx, Modifiers::NONE, Key::PageUp))
        - i32::from(pressed(ctx, Modifiers::NONE, Key::PageDown));
    let notches = |event: &egui::Event| match event {
        egui::Event::MouseWheel { unit, delta, modifiers, .. } if modifiers.shift && is_over_the_map => {
            // Some systems turn a shifted wheel sideways.
            (delta.x + delta.y) / if *unit == MouseWheelUnit::Point { NOTCH } else { 1.0 }
        }
        _ => 0.0,
    };
    // One a frame at most, since some systems report each notch more than once.
    let turned = ctx.input(|input| input.events.iter().map(notches).sum::<f32>()).clamp(-1.0, 1.0);
    keyed
        + ctx.data_mut(|data| {
            let so_far = data.get_temp_mut_or_default::<f32>(egui::Id::new("height wheel"));
            let whole = (*so_far + turned).trunc();
            *so_far += turned - whole;
            whole as i32
        })
}
