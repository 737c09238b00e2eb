//! The scene's own picture, under the grid.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;

use crate::gui::state::{Background, Command, Document, Notice, Phase, Redraw};
use crate::gui::toolkit::{Layer, TILE, despawn_all, mipmapped};
use crate::input::Problem;
use crate::maps::Bitmap;
use crate::plugin::Shown;
use crate::style::spot;

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<Shown>.or_eager(resource_changed::<Backdrop>);
    app.init_resource::<Backdrop>()
        .add_systems(Update, load.in_set(Phase::Advise))
        .add_systems(Update, (despawn_all::<Laid>, lay).chain().in_set(Phase::Mirror).run_if(changed));
}

/// The picture once it is ready to draw, and its size in pixels.
#[derive(Resource, Default)]
pub(crate) struct Backdrop(pub Option<(Handle<Image>, Vec2)>);

#[derive(Component)]
struct Laid;

fn texture(bitmap: &Bitmap, widest: u32) -> Result<Image, Problem> {
    let mut image = mipmapped(bitmap.decode(widest.min(Bitmap::WIDEST))?.0.into_rgba8(), 128);
    image.asset_usage = bevy::asset::RenderAssetUsages::RENDER_WORLD;
    Ok(image)
}

fn load(
    (document, shown, device): (Res<Document>, Res<Shown>, Option<Res<RenderDevice>>),
    (mut backdrop, mut images): (ResMut<Backdrop>, ResMut<Assets<Image>>),
    (mut outbox, mut redraw): (MessageWriter<Command>, ResMut<Redraw>),
    mut task: Local<Background<(), Result<Image, Problem>>>,
    mut asked: Local<Option<(u64, Arc<str>)>>,
) {
    let wanted = shown.scene.setting.picture.as_ref().map(|picture| (document.serial, picture.file.clone()));
    if *asked != wanted {
        (*asked, backdrop.0) = (wanted.clone(), None);
        task.forget();
        if let Some((_, file)) = wanted.filter(|(_, file)| document.opened.has_picture(file)) {
            let widest = device.map_or(Bitmap::WIDEST, |it| it.limits().max_texture_dimension_2d);
            let opened = document.opened.clone();
            task.ask((), async move |_| texture(&opened.picture(&file)?, widest));
        }
    }
    task.poll(&mut redraw);
    match task.take() {
        Some(Ok(image)) => {
            backdrop.0 = Some((image.size_f32(), image)).map(|(size, image)| (images.add(image), size))
        }
        Some(Err(problem)) => {
            outbox.write(Notice::Warning(format!("The picture cannot be shown. {problem}")).into());
        }
        None => {}
    }
}

fn lay(mut commands: Commands, shown: Res<Shown>, backdrop: Res<Backdrop>) {
    let (Some(picture), Some((image, pixels))) = (&shown.scene.setting.picture, &backdrop.0) else { return };
    let (whole, size) = (Rect::from_corners(spot(picture.from), spot(picture.to)), shown.scene.walls.size);
    let seen = whole.intersect(Rect::new(0.0, 0.0, size.width as f32, size.height as f32));
    let within = |corner: Vec2| (corner - whole.min) / whole.size() * *pixels;
    let rect = Some(Rect::from_corners(within(seen.min), within(seen.max)));
    let sprite =
        Sprite { image: image.clone(), rect, custom_size: Some(seen.size() * TILE as f32), ..default() };
    commands.spawn((Laid, sprite, Layer::Picture.at(seen.center())));
}
