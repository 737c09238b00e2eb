//! The squares of a footprint or a danger map, tinted under the tokens.

use bevy::prelude::*;
use rustc_hash::FxHashSet;

use super::danger::DangerMap;
use crate::grid::Square;
use crate::gui::state::{Forecast, Phase};
use crate::gui::toolkit::theme::{self, POWDER, color};
use crate::gui::toolkit::{Art, despawn_all, on_square, wash};
use crate::style::Drawing;

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<Forecast>.or_eager(resource_changed::<DangerMap>);
    app.add_systems(Update, (despawn_all::<Shade>, shade).chain().in_set(Phase::Mirror).run_if(changed));
}

#[derive(Component)]
struct Shade;

fn shade(mut commands: Commands, forecast: Res<Forecast>, danger: Res<DangerMap>, art: Res<Art>) {
    let mut put = |square: Square, sprite: Sprite| _ = commands.spawn((Shade, on_square(square, sprite)));
    if !danger.squares.is_empty() {
        return danger
            .squares
            .iter()
            .for_each(|it| put(it.square, wash(color(theme::heat(it.level)).with_alpha(0.8))));
    }

    let Some(reach) = &forecast.reach else { return };
    let mut shaded = FxHashSet::default();
    for covered in reach.first.footprint.squares.iter().filter(|covered| shaded.insert(covered.square)) {
        put(covered.square, wash(color(POWDER).with_alpha(0.05 + 0.37 * covered.share.min(1.0) as f32)));
    }
    for covered in
        reach.blasts.iter().flat_map(|blast| &blast.squares).filter(|covered| shaded.insert(covered.square))
    {
        put(covered.square, wash(Color::srgba(1.0, 0.33, 0.1, 0.2)));
    }
    for square in
        reach.footprints().flat_map(|footprint| &footprint.sheltered).filter(|square| shaded.insert(**square))
    {
        put(*square, art.sprite(Drawing::Hatch, Vec2::splat(0.95), Color::BLACK.with_alpha(0.55)));
    }
}
