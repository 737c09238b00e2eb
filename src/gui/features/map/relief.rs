//! The ground's height as tints and shaded edges, and heights written on the map.

use bevy::prelude::*;
use bevy_egui::egui::Align2;

use crate::grid::Relief;
use crate::gui::state::{Phase, Viewpoint};
use crate::gui::toolkit::theme::{self, CALM, TEXT};
use crate::gui::toolkit::{Canvas, Layer, Screen, TILE, despawn_all, tag};
use crate::plugin::Shown;
use crate::style::{Caption, captions, terrain};

pub(super) fn plugin(app: &mut App) {
    let caption = |shown: Res<Shown>, mut all: ResMut<Captions>| all.0 = captions(&shown.scene);
    app.init_resource::<Captions>()
        .add_systems(
            Update,
            (despawn_all::<Shading>, shade).chain().in_set(Phase::Mirror).run_if(ground_changed),
        )
        .add_systems(Update, caption.in_set(Phase::Mirror).run_if(resource_changed::<Shown>));
}

#[derive(Component)]
struct Shading;

#[derive(Resource, Default)]
pub(super) struct Captions(Vec<Caption>);

fn ground_changed(shown: Res<Shown>, mut drawn: Local<Option<Relief>>) -> bool {
    let relief = shown.scene.walls.relief();
    let changed = shown.is_changed() && drawn.as_ref() != relief;
    if changed {
        *drawn = relief.cloned();
    }
    changed
}

fn shade(mut commands: Commands, shown: Res<Shown>) {
    for tint in terrain(&shown.scene.walls) {
        let ([from, to], colour) = (tint.corners, theme::wash_of(tint.colour, tint.opacity));
        commands.spawn((
            Shading,
            Sprite::from_color(colour, (to - from) * TILE as f32),
            Layer::Relief.at(from.midpoint(to)),
        ));
    }
}

pub(super) fn paint(
    mut screen: Screen,
    shown: Res<Shown>,
    view: Res<Viewpoint>,
    captions: Res<Captions>,
) -> Result {
    let canvas = Canvas::new(screen.ctx()?, &view, &shown.scene);
    for caption in
        captions.0.iter().filter(|it| view.is_legible() && view.rect.contains(view.to_screen(it.at)))
    {
        let colour = if caption.is_of_ground { TEXT } else { CALM };
        tag(&canvas.painter, view.to_screen(caption.at), Align2::CENTER_CENTER, &caption.text, colour);
    }
    Ok(())
}
