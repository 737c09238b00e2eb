//! A wide screen with a mouse has panels. A narrow one, or one for fingers, has sheets.

use bevy::math::Vec2;
use bevy_egui::egui;

/// In a window's points. With less, the panels would leave the map no room.
const WIDE_ENOUGH: Vec2 = Vec2::new(900.0, 500.0);
/// The least room, in egui's points, that the panels and the map need.
pub(super) const ROOM_FOR_PANELS: Vec2 = Vec2::new(1000.0, 600.0);
/// The card's width, which a phone gives the whole of its own.
pub(super) const CARD_WIDTH: f32 = 340.0;
/// A fingertip, in a window's points.
const FINGER: f32 = 44.0;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct FormFactor {
    pub is_compact: bool,
    pub zoom: f32,
}

impl FormFactor {
    pub fn of(size: Vec2, is_for_fingers: bool) -> Self {
        let is_compact = is_for_fingers || size.cmplt(WIDE_ENOUGH).any();
        let times = |room: Vec2| (size / room).min_element();
        // A big screen gets bigger panels as well as a bigger map.
        let zoom = match is_compact {
            true => times(Vec2::splat(CARD_WIDTH)).clamp(0.875, 1.25),
            false => times(Vec2::new(1700.0, 940.0)).max(times(ROOM_FOR_PANELS).min(1.0)),
        };
        Self { is_compact, zoom: (zoom * 8.0).floor() / 8.0 }
    }

    pub fn apply(self, ctx: &egui::Context) {
        ctx.set_zoom_factor(self.zoom);
        if ctx.data(|data| data.get_temp(egui::Id::NULL)) == Some(self) {
            return;
        }
        ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, self));
        ctx.global_style_mut(|style| {
            let finger = (FINGER / self.zoom).ceil();
            style.spacing.interact_size =
                if self.is_compact { egui::vec2(finger, finger) } else { egui::vec2(40.0, 23.0) };
            style.spacing.icon_width = if self.is_compact { 20.0 } else { 14.0 };
        });
    }
}

pub(crate) fn is_compact(ctx: &egui::Context) -> bool {
    ctx.data(|data| data.get_temp::<FormFactor>(egui::Id::NULL)).is_some_and(|it| it.is_compact)
}
