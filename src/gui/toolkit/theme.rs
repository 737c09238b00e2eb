//! Colours, type and spacing.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiContext;
use bevy_egui::egui::{self, Color32, FontData, FontFamily, FontId, Stroke, TextStyle};

use crate::style::Rgb;

pub(crate) const BACKDROP: Color32 = tint(Rgb::BACKDROP);
pub(crate) const PANEL: Color32 = tint(Rgb::PANEL);
pub(crate) const RAISED: Color32 = tint(Rgb::RAISED);
pub(crate) const LINE: Color32 = tint(Rgb::LINE);
pub(crate) const TEXT: Color32 = tint(Rgb::TEXT);
pub(crate) const MUTED: Color32 = tint(Rgb::MUTED);
pub(crate) const POWDER: Color32 = tint(Rgb::POWDER);
pub(crate) const WARNING: Color32 = tint(Rgb::WARNING);
pub(crate) const CALM: Color32 = tint(Rgb::CALM);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(color(BACKDROP))).add_systems(Update, dress);
}

pub(crate) fn color(color: Color32) -> Color {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub(crate) const fn tint(Rgb(red, green, blue): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The colour of one of several lines in a plot.
pub(crate) fn series(index: usize) -> Color32 {
    const COLOURS: [u32; 12] = [
        0x5aa9f0, 0xf0873c, 0x6fd08c, 0xe878c8, 0xf2d84e, 0xa58cf5, 0x4fd8d8, 0xf0605a, 0xe8e8e8, 0xb08a5a,
        0xb5d94c, 0x8898b0,
    ];
    let [_, red, green, blue] = COLOURS[index % COLOURS.len()].to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// From mild at 0 to deadly at 1. It darkens as it goes, so it reads without its hues too.
pub(crate) fn heat(level: f32) -> Color32 {
    let [mild, hot, deadly] =
        [(252, 232, 140), (240, 120, 50), (140, 20, 80)].map(|(r, g, b)| Color32::from_rgb(r, g, b));
    if level < 0.5 {
        mild.lerp_to_gamma(hot, level * 2.0)
    } else {
        hot.lerp_to_gamma(deadly, (level * 2.0 - 1.0).min(1.0))
    }
}

pub(crate) fn panel_frame() -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(10)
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
        ("fixed", epaint_default_fonts::HACK_REGULAR),
    ];
    fonts.font_data.extend(faces.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))));
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    for (family, faces) in [
        (FontFamily::Proportional, ["regular", "icons", "fixed"]),
        (bold(0.0).family, ["bold", "icons", "fixed"]),
        (FontFamily::Monospace, ["fixed", "regular", "icons"]),
    ] {
        fonts.families.insert(family, faces.map(String::from).into_iter().chain(fallbacks.clone()).collect());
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

/// A diagram's translucent colour, for a sprite. Bevy blends in linear light, where the same opacity would lighten
/// more and darken less.
pub(crate) fn wash_of(colour: Rgb, opacity: f32) -> Color {
    let colour = color(tint(colour));
    let is_light = colour.luminance() > 0.1;
    colour.with_alpha(if is_light { opacity.powf(1.5) } else { 1.0 - (1.0 - opacity).powi(2) })
}
