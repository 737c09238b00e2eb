//! Creatures, guns, barrels and smoke as sprites.

use crate::gui::toolkit::theme::{color, tint};
use bevy::prelude::*;
use rustc_hash::FxHashMap;

use crate::gui::state::{Forecast, Phase, Pointer};
use crate::gui::toolkit::{Art, Layer, TILE, despawn_all, facing, scatter};
use crate::plugin::{Loaded, Shown};
use crate::rules::GunState;
use crate::scene::{Piece, PieceId, Scene};
use crate::style::{Drawing, Sides, shadow_of, spot, token_centre};

pub(super) fn plugin(app: &mut App) {
    let respawn = (despawn_all::<Smoke>, dress_pieces, spawn_smoke)
        .chain()
        .run_if(resource_changed::<Shown>.or_eager(resource_changed::<Art>));
    app.init_resource::<Facings>()
        .add_observer(|_: On<Loaded>, mut facings: ResMut<Facings>| facings.0.clear())
        .add_systems(Update, (respawn, follow_drag, point_guns).chain().in_set(Phase::Mirror));
}

#[derive(Component)]
struct Smoke;

#[derive(Component)]
struct Token {
    id: PieceId,
    home: Vec2,
}

/// The part of a token that turns to the aim.
#[derive(Component)]
struct Swivel {
    id: PieceId,
    at_rest: Vec2,
}

/// Where each gun last pointed. It is for looks only, so the scene does not keep it.
#[derive(Resource, Default)]
struct Facings(FxHashMap<PieceId, Vec2>);

/// The plugin keeps an entity for each piece. This gives it its looks.
fn dress_pieces(mut commands: Commands, pieces: Query<(Entity, &PieceId)>, shown: Res<Shown>, art: Res<Art>) {
    let (scene, sides) = (&*shown.scene, Sides::of(&shown.scene));
    for (entity, piece) in pieces.iter().filter_map(|(entity, id)| Some((entity, scene.piece(*id)?))) {
        let home = token_centre(scene, piece);
        let layer = match &piece.creature {
            _ if piece.place.is_aloft() && !piece.is_gone() => Layer::Aloft,
            Some(creature) if creature.is_standing() => Layer::Creature,
            None if !piece.is_gone() => Layer::Object,
            _ => Layer::Debris,
        };
        let token = (Token { id: piece.id, home }, layer.at(home), Visibility::default());
        commands.entity(entity).despawn_children().insert(token).with_children(|parts| {
            if let Some(centre) = shadow_of(piece.place).filter(|_| matches!(layer, Layer::Aloft)) {
                let shadow = art.sprite(
                    Drawing::Disc,
                    Vec2::splat(piece.place.span as f32 * 0.95),
                    Color::BLACK.with_alpha(0.7),
                );
                let offset = Layer::Debris.at(centre).translation - layer.at(home).translation;
                parts.spawn((shadow, Transform::from_translation(offset)));
            }
            for (above, sprite) in (0u8..).zip(body(&art, scene, &sides, piece)) {
                parts.spawn((sprite, Transform::from_xyz(0.0, 0.0, 2.0 + f32::from(above))));
            }
            let Some(gun) = piece.gun.as_ref().filter(|_| !matches!(layer, Layer::Debris)) else { return };
            let tint = if gun.state >= GunState::Broken { Color::srgb(0.45, 0.4, 0.4) } else { Color::WHITE };
            let held = Vec2::new(0.38, -0.2) * piece.place.span as f32 * TILE as f32;
            let (size, offset) = if piece.creature.is_some() { (1.0, held) } else { (1.4, Vec2::ZERO) };
            let at_rest = if home.x * 2.0 > scene.walls.size.width as f32 { -Vec2::X } else { Vec2::X };
            let sprite = art.sprite(Drawing::of_item(scene, &gun.item), Vec2::splat(size), tint);
            parts.spawn((
                Swivel { id: piece.id, at_rest },
                Transform::default(),
                Visibility::default(),
                children![(sprite, Transform::from_translation(offset.extend(6.0)))],
            ));
        });
    }
}

/// From the bottom up.
fn body(art: &Art, scene: &Scene, sides: &Sides, piece: &Piece) -> Vec<Sprite> {
    let soot =
        |size: f32, alpha: f32| art.sprite(Drawing::Puff, Vec2::splat(size), Color::BLACK.with_alpha(alpha));
    if let Some(creature) = &piece.creature {
        let (livery, figure) = sides.livery_of(piece);
        let size = Vec2::splat(
            piece.place.span as f32 * if creature.size < crate::rules::Size::Medium { 0.8 } else { 1.0 },
        );
        let dim = if creature.is_standing() { 0.0 } else { 0.72 };
        let mut parts = [(Drawing::Disc, color(tint(livery))), (figure, Color::WHITE)]
            .map(|(it, tint)| art.sprite(it, size, tint.mix(&Color::srgb(0.2, 0.2, 0.2), dim)));
        if let (Some((portrait, _)), [_, face]) = (art.portrait(piece), &mut parts) {
            (face.image, face.custom_size) = (portrait.clone(), face.custom_size.map(|it| it * 0.72));
        }
        return parts
            .into_iter()
            .chain(creature.is_down().then(|| art.sprite(Drawing::Cross, size * 0.8, Color::WHITE)))
            .collect();
    }
    match piece.item().filter(|_| piece.gun.is_none()) {
        Some(_) if piece.is_gone() => {
            vec![soot(2.4, 0.85), art.sprite(Drawing::Rubble, Vec2::splat(0.7), Color::srgb(0.3, 0.22, 0.16))]
        }
        Some(item) => {
            let spilled = scene.hp_of(piece).is_some_and(|hp| hp <= 0).then(|| soot(1.3, 0.9));
            spilled
                .into_iter()
                .chain([art.sprite(Drawing::of_item(scene, item), Vec2::ONE, Color::WHITE)])
                .collect()
        }
        None => Vec::new(),
    }
}

fn spawn_smoke(mut commands: Commands, shown: Res<Shown>, art: Res<Art>) {
    for cloud in &shown.scene.setting.clouds {
        let color = Color::srgba(0.8, 0.8, 0.82, if cloud.is_heavy() { 0.42 } else { 0.15 });
        for square in cloud.squares.iter() {
            let transform = Layer::Smoke
                .at(spot(square.centre()))
                .with_rotation(Quat::from_rotation_z(scatter(square) * 6.0));
            commands.spawn((Smoke, art.sprite(Drawing::Puff, Vec2::splat(1.7), color), transform));
        }
    }
}

fn follow_drag(pointer: Res<Pointer>, mut tokens: Query<(&Token, &mut Transform)>) {
    for (token, mut transform) in &mut tokens {
        let at = token.home + pointer.carried(token.id).unwrap_or_default().as_vec2();
        let moved = Layer::Ground.at(at).translation.with_z(transform.translation.z);
        transform.reborrow().map_unchanged(|transform| &mut transform.translation).set_if_neq(moved);
    }
}

fn point_guns(
    forecast: Res<Forecast>,
    mut facings: ResMut<Facings>,
    mut swivels: Query<(&Swivel, &mut Transform)>,
) {
    if let Some(first) = forecast.reach.as_ref().map(|reach| &reach.first.footprint)
        && let (Some(gun), Some(path)) = (first.actor, first.path)
    {
        facings.0.insert(gun, spot(path.through().centre()) - spot(path.from().centre()));
    }
    for (swivel, mut transform) in &mut swivels {
        let step = facings.0.get(&swivel.id).copied().unwrap_or(swivel.at_rest);
        // A gun that points left is turned over, so that its stock stays below.
        let upright = Vec3::new(1.0, if step.x < 0.0 { -1.0 } else { 1.0 }, 1.0);
        transform.set_if_neq(Transform::from_rotation(facing(step)).with_scale(upright));
    }
}
