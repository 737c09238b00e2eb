//! The squares of a footprint, a danger map or a move, tinted under the tokens.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use rustc_hash::FxHashSet;

use super::{Layer, despawn_all, spot};
use crate::grid::Square;
use crate::gui::Phase;
use crate::gui::art::{Art, TILE};
use crate::gui::card::DangerMap;
use crate::gui::drill::Situation;
use crate::gui::forecast::Forecast;
use crate::gui::theme::{CALM, POWDER, color};
use crate::style::Drawing;

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<Forecast>
        .or_eager(resource_changed::<DangerMap>)
        .or_eager(resource_changed::<Situation>);
    app.add_systems(Update, (despawn_all::<Shade>, shade).chain().in_set(Phase::Mirror).run_if(changed));
}

#[derive(Component)]
struct Shade;

/// From mild at 0 to deadly at 1. It darkens as it goes, so it reads without its hues too.
pub(in crate::gui) fn heat(level: f32) -> Color32 {
    let [mild, hot, deadly] =
        [(252, 232, 140), (240, 120, 50), (140, 20, 80)].map(|(r, g, b)| Color32::from_rgb(r, g, b));
    if level < 0.5 {
        mild.lerp_to_gamma(hot, level * 2.0)
    } else {
        hot.lerp_to_gamma(deadly, (level * 2.0 - 1.0).min(1.0))
    }
}

fn shade(
    mut commands: Commands,
    forecast: Res<Forecast>,
    danger: Res<DangerMap>,
    situation: Res<Situation>,
    art: Res<Art>,
) {
    let mut put = |square: Square, sprite: Sprite| {
        commands.spawn((Shade, sprite, Layer::Shading.at(spot(square.centre()))));
    };
    let fill = |color: Color| Sprite::from_color(color, Vec2::splat(TILE as f32 - 3.0));
    if !danger.squares.is_empty() {
        return danger
            .squares
            .iter()
            .for_each(|it| put(it.square, fill(color(heat(it.level)).with_alpha(0.8))));
    }
    situation.reach.iter().for_each(|square| put(*square, fill(color(CALM).with_alpha(0.16))));
    let Some(reach) = &forecast.reach else { return };
    let mut shaded = FxHashSet::default();
    for covered in reach.first.footprint.squares.iter().filter(|covered| shaded.insert(covered.square)) {
        put(covered.square, fill(color(POWDER).with_alpha(0.05 + 0.37 * covered.share.min(1.0) as f32)));
    }
    for covered in
        reach.blasts.iter().flat_map(|blast| &blast.squares).filter(|covered| shaded.insert(covered.square))
    {
        put(covered.square, fill(Color::srgba(1.0, 0.33, 0.1, 0.2)));
    }
    for square in
        reach.footprints().flat_map(|footprint| &footprint.sheltered).filter(|square| shaded.insert(**square))
    {
        put(*square, art.sprite(Drawing::Hatch, Vec2::splat(0.95), Color::BLACK.with_alpha(0.55)));
    }
}
