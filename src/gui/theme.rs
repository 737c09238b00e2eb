//! Colours, type and spacing, and the screen that the panels share out.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{self, Color32, FontData, FontFamily, FontId, Stroke, TextStyle};
use bevy_egui::{EguiContext, EguiContexts, EguiPrimaryContextPass};

use super::Layout;
use crate::style::{Rgb, Sides};

pub(super) const BACKDROP: Color32 = tint(Rgb::BACKDROP);
pub(super) const PANEL: Color32 = tint(Rgb::PANEL);
pub(super) const RAISED: Color32 = tint(Rgb::RAISED);
pub(super) const LINE: Color32 = tint(Rgb::LINE);
pub(super) const TEXT: Color32 = tint(Rgb::TEXT);
pub(super) const MUTED: Color32 = tint(Rgb::MUTED);
pub(super) const POWDER: Color32 = tint(Rgb::POWDER);
pub(super) const WARNING: Color32 = tint(Rgb::WARNING);
pub(super) const CALM: Color32 = tint(Rgb::CALM);

/// The least room, in points, that the panels and the map need.
pub(super) const SMALLEST: Vec2 = Vec2::new(1000.0, 600.0);
pub(super) const LEAST_ZOOM: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(color(BACKDROP)))
        .insert_resource(Room(egui::Rect::ZERO))
        .add_systems(Update, dress)
        .add_systems(EguiPrimaryContextPass, (restore_modifiers, begin_layout).chain().in_set(Layout::Begin));
}

pub(super) fn color(color: Color32) -> Color {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}

pub(super) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub(super) const fn tint(Rgb(red, green, blue): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The colour of one of several lines in a plot.
pub(super) fn series(index: usize) -> Color32 {
    tint(Sides::nth(index).0)
}

/// The part of the window that no panel has taken yet.
#[derive(Resource)]
struct Room(egui::Rect);

#[derive(SystemParam)]
pub(super) struct Screen<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    room: ResMut<'w, Room>,
}

impl Screen<'_, '_> {
    pub fn ctx(&mut self) -> Result<egui::Context> {
        Ok(self.contexts.ctx_mut()?.clone())
    }

    /// Lays something out in the room that is left, and leaves the rest to those after it.
    pub fn take(&mut self, name: &str, contents: impl FnOnce(&mut egui::Ui)) -> Result {
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(self.room.0);
        let mut ui = egui::Ui::new(self.ctx()?, egui::Id::new(name), builder);
        contents(&mut ui);
        self.room.0 = ui.available_rect_before_wrap();
        Ok(())
    }
}

/// The key in egui's memory that says that the file browser is open, since it is no egui modal.
pub(super) const BROWSING: &str = "browsing";

/// Whether a key press is a shortcut, and not meant for a text field, a menu or a dialog.
pub(super) fn keys_are_free(ctx: &egui::Context) -> bool {
    !ctx.data(|data| data.get_temp(egui::Id::new(BROWSING)).unwrap_or(false))
        && !ctx.egui_wants_keyboard_input()
        // The first knows the menus drawn so far in this frame, the second those still to come.
        && !ctx.any_popup_open() && !egui::Popup::is_any_open(ctx)
        && ctx.memory(|memory| memory.top_modal_layer().is_none())
}

pub(super) fn panel_frame() -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(10)
}

/// egui is told which modifiers are down at the end of a frame, so a quick Ctrl+Z would arrive as a plain Z.
fn restore_modifiers(mut screen: Screen, keys: Res<ButtonInput<KeyCode>>) -> Result {
    let command = keys.any_just_released([
        KeyCode::ControlLeft,
        KeyCode::ControlRight,
        KeyCode::SuperLeft,
        KeyCode::SuperRight,
    ]);
    let shift = keys.any_just_released([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    screen.ctx()?.input_mut(|input| {
        input.events.retain(|event| !(command && matches!(event, egui::Event::Text(_))));
        for event in &mut input.events {
            if let egui::Event::Key { modifiers, .. } = event {
                (modifiers.command, modifiers.shift) =
                    (modifiers.command || command, modifiers.shift || shift);
            }
        }
    });
    Ok(())
}

fn begin_layout(mut screen: Screen, window: Single<&Window, With<PrimaryWindow>>) -> Result {
    let ctx = screen.ctx()?;
    // A big screen gets bigger panels as well as a bigger map, and a small page smaller ones.
    let times = |size: Vec2| (window.size() / size).min_element();
    let zoom = times(Vec2::new(1700.0, 940.0)).max(times(SMALLEST).clamp(LEAST_ZOOM, 1.0));
    ctx.set_zoom_factor((zoom * 8.0).floor() / 8.0);
    // For a frame after a change of zoom, egui reports a size that the window never had.
    screen.room.0 = ctx.viewport_rect().union(egui::Rect::ZERO.with_max_x(SMALLEST.x).with_max_y(SMALLEST.y));
    Ok(())
}

fn dress(mut contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    for mut context in &mut contexts {
        let ctx = context.get_mut();
        ctx.set_fonts(fonts());
        ctx.set_theme(egui::Theme::Dark);
        ctx.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // Nothing answers a long press, and a slow frame must not turn a click into one.
            options.input_options.max_click_duration = 2.0;
        });
        ctx.global_style_mut(style);
    }
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let faces = [
        ("regular", ttf_noto_sans::REGULAR),
        ("bold", ttf_noto_sans::BOLD),
        ("icons", egui_phosphor::Variant::Regular.font_bytes()),
    ];
    fonts.font_data.extend(faces.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))));
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    for (family, face) in [(FontFamily::Proportional, "regular"), (bold(0.0).family, "bold")] {
        fonts
            .families
            .insert(family, [face.into(), "icons".into()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}

fn style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Heading, bold(16.0)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Small, FontId::proportional(11.5)),
    ]);
    style.spacing.item_spacing = egui::vec2(6.0, 5.0);
    style.spacing.button_padding = egui::vec2(7.0, 3.0);
    style.spacing.interact_size.y = 23.0;
    style.spacing.window_margin = 12.into();
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
        (PANEL, PANEL, BACKDROP, Color32::from_rgb(34, 36, 43));
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.window_corner_radius = 8.into();
    visuals.selection.bg_fill = Color32::from_rgb(112, 80, 24);
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 226, 168));
    visuals.weak_text_color = Some(MUTED);
    // A blinking cursor would keep the window awake.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = LINE;
    for (state, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, LINE),
        (&mut widgets.active, LINE),
        (&mut widgets.open, RAISED),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color, state.corner_radius) =
            (fill, fill, TEXT, 4.into());
    }
    widgets.inactive.bg_fill = LINE;
}
