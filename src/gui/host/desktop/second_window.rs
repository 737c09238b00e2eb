//! The players' window, for a television or a projector.

use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::window::{WindowCloseRequested, WindowMode, WindowRef, WindowResolution};

use crate::diagram::{Pictures, Underlay};
use crate::gui::features::Backdrop;
use crate::gui::state::{
    Audience, Background, Command, Floating, OpenWindows, Phase, PlayersView, Redraw, TokenPictures,
};
use crate::gui::toolkit::texture_of;
use crate::gui::toolkit::theme::{PANEL, color};
use crate::plugin::Shown;
use crate::style::spot;

/// Nothing of the GM's map is on this layer.
const LAYER: RenderLayers = RenderLayers::layer(1);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (hear, open_or_close, show).chain().in_set(Phase::Mirror));
}

#[derive(Component)]
struct PlayersWindow;

/// It goes when the window does.
#[derive(Component)]
struct ForPlayers;

#[derive(Component)]
struct Slide;

fn hear(
    mut window: Single<(Entity, &mut Window), With<PlayersWindow>>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut keys: MessageReader<KeyboardInput>,
    mut outbox: MessageWriter<Command>,
) {
    let (entity, window) = &mut *window;
    outbox.write_batch(
        closes.read().filter(|it| it.window == *entity).map(|_| Command::Show(Floating::Players, false)),
    );
    if keys.read().any(|key| key.key_code == KeyCode::F11 && key.state.is_pressed() && !key.repeat) {
        window.mode = match window.mode {
            WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            _ => WindowMode::Windowed,
        };
    }
}

fn open_or_close(
    mut commands: Commands,
    windows: Res<OpenWindows>,
    parts: Query<Entity, With<ForPlayers>>,
    mut redraw: ResMut<Redraw>,
) {
    if !windows.has(Floating::Players) {
        parts.iter().for_each(|part| commands.entity(part).despawn());
    } else if parts.is_empty() {
        let window = Window {
            title: "Players' view (F11 fills the screen)".into(),
            resolution: WindowResolution::new(1120, 630),
            ..default()
        };
        let target =
            RenderTarget::Window(WindowRef::Entity(commands.spawn((window, PlayersWindow, ForPlayers)).id()));
        commands.spawn((
            Camera2d,
            Camera { clear_color: color(PANEL).into(), ..default() },
            target,
            Msaa::Off,
            LAYER,
            ForPlayers,
        ));
        redraw.keep_drawing();
    }
}

/// The diagram's pixels, and where the scene's picture and the part of it that shows lie among them.
struct Drawn {
    image: Image,
    picture: Option<[Rect; 2]>,
}

type Asked = (PlayersView, UVec2, bool);

/// A drawing in hand is finished before the next is begun, or a moving mouse would let none finish.
fn show(
    mut commands: Commands,
    window: Single<(Entity, &Window), With<PlayersWindow>>,
    (audience, shown, backdrop, pictures): (Res<Audience>, Res<Shown>, Res<Backdrop>, Res<TokenPictures>),
    (mut images, mut redraw): (ResMut<Assets<Image>>, ResMut<Redraw>),
    slides: Query<Entity, With<Slide>>,
    mut task: Local<Background<(), Option<Drawn>>>,
    mut last: Local<Option<(Entity, Asked)>>,
) {
    let (entity, window) = *window;
    task.poll(&mut redraw);
    if let Some(Drawn { image, picture }) = task.take().flatten() {
        slides.iter().for_each(|slide| commands.entity(slide).despawn());
        let (size, scale) = (image.size_f32(), window.scale_factor());
        let mut put = |mut sprite: Sprite, at: Rect, height: f32| {
            sprite.custom_size = Some(at.size() / scale);
            let centre = (at.center() - size / 2.0) * Vec2::new(1.0, -1.0) / scale;
            commands.spawn((
                sprite,
                Transform::from_translation(centre.extend(height)),
                LAYER,
                Slide,
                ForPlayers,
            ));
        };
        if let (Some([whole, seen]), Some((handle, pixels))) = (picture, &backdrop.0) {
            let within = |corner: Vec2| (corner - whole.min) / whole.size() * *pixels;
            put(
                Sprite {
                    rect: Some(Rect::from_corners(within(seen.min), within(seen.max))),
                    ..handle.clone().into()
                },
                seen,
                0.0,
            );
        }
        put(images.add(image).into(), Rect::from_corners(Vec2::ZERO, size), 1.0);
    }
    let asked = (audience.0, window.physical_size(), backdrop.0.is_some());
    if task.progress().is_some() || last.replace((entity, asked)) == Some((entity, asked)) {
        return;
    }
    let (scene, (view, room, has_picture)) = (shown.scene.clone(), asked);
    let portraits = pictures.by_name.clone();
    task.ask((), async move |watch| {
        let underlay = if has_picture { Underlay::SeeThrough } else { Underlay::Missing };
        let diagram = view.draw(&scene, Pictures { underlay, portraits: &portraits }, watch).await?;
        let scale = (room.as_vec2() / diagram.size).min_element();
        let (data, [width, height]) = diagram.pixels(scale).ok()?;
        let picture = scene.setting.picture.as_ref().map(|picture| {
            let [from, to] = [picture.from, picture.to]
                .map(|corner| (diagram.grid.0 + spot(corner) * diagram.grid.1) * scale);
            let whole = Rect::from_corners(from, to);
            [whole, whole.intersect(Rect::from_corners(diagram.window[0] * scale, diagram.window[1] * scale))]
        });
        Some(Drawn { image: texture_of(width, height, 1, data), picture })
    });
    redraw.keep_drawing();
}
