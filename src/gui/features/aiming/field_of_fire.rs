//! The field of fire's switch and key, and the squares that it shades.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Sense, Ui};

use crate::advice::{Coverage, CoverageOf};
use crate::grid::{MapSize, Place};
use crate::gui::state::{Background, Phase, Pointer, Redraw, ToolState, square_at};
use crate::gui::toolkit::widgets::{self, note};
use crate::gui::toolkit::{Layer, PanelContext, TILE, despawn_all, heights, pressed, texture_of, theme};
use crate::input::Problem;
use crate::plugin::Shown;
use crate::scene::Piece;
use crate::sim::{Exposure, Sim};
use crate::style::shade_of;

pub(super) fn plugin(app: &mut App) {
    let reshade = (despawn_all::<Shading>, shade).chain().run_if(resource_changed::<FieldOfFire>);
    app.init_resource::<FieldOfFire>()
        .add_systems(Update, survey.in_set(Phase::Advise))
        .add_systems(Update, reshade.in_set(Phase::Mirror));
}

/// `None` while it is off, or is still being worked out.
#[derive(Resource, Default, PartialEq)]
pub(super) struct FieldOfFire(Option<(Coverage, MapSize)>);

#[derive(Component)]
struct Shading;

type Survey = Background<(u64, CoverageOf, Place), Result<Coverage, Problem>>;

fn survey(
    (tools, shown, pointer): (Res<ToolState>, Res<Shown>, Res<Pointer>),
    mut task: Local<Survey>,
    mut field: ResMut<FieldOfFire>,
    mut redraw: ResMut<Redraw>,
) {
    let scene = shown.scene.clone();
    let asked = tools.field_of_fire().and_then(|of| {
        let (gun, by) = (scene.piece(of.gun)?, pointer.carried(of.gun).unwrap_or_default());
        Some((of, gun.moved_to(gun.place.at.offset(by.x, by.y))))
            .filter(|(_, gun)| scene.walls.has_space_for(gun.place))
    });
    let (wanted, size) = (asked.as_ref().map(|(of, _)| *of), scene.walls.size);
    match asked {
        Some((of, gun @ Piece { place, .. })) => task.ask((shown.revision, of, place), async move |watch| {
            let mut sim = Sim::new(&scene);
            sim.put(gun);
            of.work_out(&mut sim, &scene, watch).await
        }),
        None => task.forget(),
    }
    task.poll(&mut redraw);
    // A small map's answer comes within a frame or two, and until then the last one saves a flicker.
    let is_about_to_come = task.progress() == Some(0)
        && field.0.as_ref().is_some_and(|(old, of_size)| (Some(old.of), *of_size) == (wanted, size));
    match task.take_fresh() {
        Some(answer) => _ = field.set_if_neq(FieldOfFire(answer.ok().map(|it| (it, size)))),
        None if wanted.is_none() || (task.progress().is_some() && !is_about_to_come) => {
            _ = field.set_if_neq(FieldOfFire(None))
        }
        None => {}
    }
}

/// One texel to a square, so that the largest map is still one sprite.
fn shade(mut commands: Commands, field: Res<FieldOfFire>, mut images: ResMut<Assets<Image>>) {
    let Some((coverage, size)) = &field.0 else { return };
    let mut texels = vec![[0; 4]; (size.width * size.height) as usize];
    for it in &coverage.squares {
        let (colour, opacity) = shade_of(it.exposure, it.is_far);
        texels[(it.square.y * size.width + it.square.x) as usize] =
            theme::wash_of(colour, opacity).to_srgba().to_u8_array();
    }
    let image = Image {
        sampler: ImageSampler::nearest(),
        ..texture_of(size.width as u32, size.height as u32, 1, texels.into_flattened())
    };
    let extent = Vec2::new(size.width as f32, size.height as f32);
    let sprite = Sprite { custom_size: Some(extent * TILE as f32), ..Sprite::from_image(images.add(image)) };
    commands.spawn((Shading, sprite, Layer::FieldOfFire.at(extent / 2.0)));
}

pub(super) fn controls(ui: &mut Ui, panel: &mut PanelContext, field: &FieldOfFire, pointer: &Pointer) {
    panel.with_settings(|_, it| {
        it.shows_field_of_fire ^= pressed(ui.ctx(), Modifiers::NONE, Key::V);
        ui.checkbox(&mut it.shows_field_of_fire, "Field of fire")
            .on_hover_text("Shade where this gun can reach. Drag the gun to try other places (V)");
        if it.shows_field_of_fire {
            ui.horizontal(|ui| {
                ui.weak("Target up").on_hover_text("How far above the ground its feet are");
                heights::elevation_field(ui, "the target", &mut it.target_elevation);
            });
        }
    });
    let Some((coverage, _)) = &field.0 else {
        return panel.tools.field_of_fire().into_iter().for_each(|_| widgets::working(ui));
    };
    let pointed_at =
        pointer.hovering(&panel.shown.scene).and_then(|at| coverage.at(square_at(at))).map(|it| it.exposure);
    ui.spacing_mut().interact_size.y = 14.0;
    for &exposure in Exposure::ALL {
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(egui::Vec2::splat(12.0), Sense::hover());
            ui.painter().rect(
                swatch,
                2.0,
                theme::tint(shade_of(exposure, false).0),
                (1.0, theme::LINE),
                egui::StrokeKind::Outside,
            );
            let text = format!("{}: {}", exposure.title(), coverage.count(exposure));
            ui.label(if pointed_at == Some(exposure) {
                widgets::strong(text).color(theme::POWDER)
            } else {
                text.into()
            });
        });
    }
    note(ui, "Paler is past its listed range. Bodies in the way are not counted.");
}
