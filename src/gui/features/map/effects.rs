//! Flash, smoke and flying rubble. Any key or click skips them.

use bevy::prelude::*;

use crate::gui::state::{Phase, Redraw};
use crate::gui::toolkit::{Art, Layer, despawn_all, facing, scatter};
use crate::plugin::Played;
use crate::sim::{AttackResult, Event as Happening, Footprint, Turn};
use crate::style::{Drawing, spot};

const FLAME: Color = Color::srgb(1.0, 0.8, 0.35);
const SMOKE: Color = Color::srgba(0.85, 0.85, 0.85, 0.7);
/// The longest chain is shown within this many seconds.
const CHAIN_SECONDS: f32 = 0.9;
const MOST_FLAMES: usize = 200;

pub(super) fn plugin(app: &mut App) {
    let pressed = |keys: Res<ButtonInput<KeyCode>>, mouse: Res<ButtonInput<MouseButton>>| {
        keys.get_just_pressed().len() + mouse.get_just_pressed().len() > 0
    };
    app.add_systems(Update, despawn_all::<Mote>.in_set(Phase::Listen).run_if(pressed))
        .add_systems(Update, (set_off, drift).chain().in_set(Phase::Mirror));
}

#[derive(Component, Clone, Copy)]
struct Mote {
    /// Negative until it appears.
    age: f32,
    life: f32,
    from: Vec2,
    travel: Vec2,
    /// Its final size, as a multiple of its first.
    swell: f32,
    alpha: f32,
}

struct Show<'a, 'w, 's> {
    commands: Commands<'w, 's>,
    art: &'a Art,
    delay: f32,
}

impl Show<'_, '_, '_> {
    fn mote(
        &mut self,
        picture: Drawing,
        color: Color,
        size: Vec2,
        from: Vec2,
        travel: Vec2,
        (life, swell): (f32, f32),
    ) {
        let mote = Mote { age: -self.delay, life, from, travel, swell, alpha: color.alpha() };
        let sprite = self.art.sprite(picture, size, color.with_alpha(0.0));
        self.commands.spawn((mote, sprite, Layer::Smoke.at(from).with_rotation(facing(travel))));
    }

    fn spray(&mut self, picture: Drawing, color: Color, from: Vec2, reach: f32, count: u8, swell: f32) {
        for n in 0..count {
            let way =
                Vec2::from_angle((f32::from(n) + scatter((n, 0))) / f32::from(count) * std::f32::consts::TAU);
            self.mote(
                picture,
                color,
                Vec2::splat(0.4 + reach * 0.25),
                from,
                way * reach * (0.4 + 0.6 * scatter((n, 1))),
                (0.9, swell),
            );
        }
    }
}

fn set_off(mut played: MessageReader<Played>, commands: Commands, art: Res<Art>) {
    let mut show = Show { commands, art: &art, delay: 0.0 };
    played.read().for_each(|Played(turn)| stage(&mut show, turn));
}

fn stage(show: &mut Show, turn: &Turn) {
    let misfired = turn.entries.iter().any(|entry| {
        matches!(entry.event, Happening::Failed { .. } | Happening::TableRolled { fires: false, .. })
            || (matches!(entry.event, Happening::Attacked { result: AttackResult::Misfire, .. })
                && turn.entries.len() < 12)
    });
    for (index, footprint) in turn.footprints.iter().enumerate() {
        show.delay = index as f32 * (CHAIN_SECONDS / turn.footprints.len() as f32).min(0.18);
        let origin = spot(footprint.origin.square.centre());
        match (footprint.burst, footprint.path) {
            // A template starts on a corner, and may have any shape.
            (Some((start, _)), None) if start == start.square().corner() => {
                let (began, every) = (show.delay, footprint.squares.len() / MOST_FLAMES + 1);
                for (nth, covered) in footprint.squares.iter().enumerate().step_by(every) {
                    show.delay = began + 0.25 * nth as f32 / footprint.squares.len() as f32;
                    let size = Vec2::splat(1.3 * (every as f32).sqrt());
                    show.mote(
                        Drawing::Glow,
                        FLAME,
                        size,
                        spot(covered.square.centre()),
                        Vec2::ZERO,
                        (0.5, 1.8),
                    );
                }
            }
            (Some((_, radius)), _) => {
                let reach = radius.squares() as f32 + 0.5;
                show.mote(Drawing::Glow, FLAME, Vec2::splat(reach), origin, Vec2::ZERO, (0.45, 2.6));
                show.spray(Drawing::Puff, SMOKE, origin, reach * 0.8, 9, 2.0);
            }
            // A blow has a path too, but no gun's range rings.
            (None, Some(_)) if footprint.rings.is_empty() => {}
            (None, Some(path)) if is_a_bow(turn, footprint) => {
                let (arrow, flight) = (Vec2::new(0.9, 0.14), spot(path.stop) - origin);
                show.mote(Drawing::Glow, Color::WHITE, arrow, origin, flight, (0.45, 1.0));
            }
            (None, Some(_)) if misfired && index == 0 => {
                show.spray(Drawing::Puff, Color::srgba(0.1, 0.1, 0.1, 0.9), origin, 0.8, 6, 2.0)
            }
            (None, Some(path)) => {
                let flight = spot(path.stop) - origin;
                let way = flight.normalize_or_zero();
                let width = if footprint.wedge.is_some() { 2.6 } else { 0.35 };
                show.mote(Drawing::Glow, FLAME, Vec2::new(2.2, 1.2), origin + way, way * 0.4, (0.3, 1.5));
                show.mote(
                    Drawing::Glow,
                    FLAME,
                    Vec2::new(flight.length() * 1.1, width),
                    origin + flight / 2.0,
                    way * 0.1,
                    (0.4, 1.0),
                );
                show.spray(Drawing::Puff, SMOKE, origin + way * 1.1, 0.9, 6, 2.2);
            }
            (None, None) => {}
        }
    }
    show.delay = 0.08;
    for entry in &turn.entries {
        if let Happening::Breached { section } = entry.event {
            show.spray(
                Drawing::Rubble,
                Color::srgb(0.7, 0.62, 0.5),
                spot(turn.before.walls.middle(section)),
                1.2,
                5,
                0.6,
            );
        }
    }
}

fn is_a_bow(turn: &Turn, footprint: &Footprint) -> bool {
    let item = footprint.actor.and_then(|id| turn.before.piece(id)?.item());
    item.and_then(|it| turn.before.rules.weapon(it)).is_some_and(|it| it.powderless)
}

fn drift(
    mut commands: Commands,
    time: Res<Time>,
    mut redraw: ResMut<Redraw>,
    mut motes: Query<(Entity, &mut Mote, &mut Transform, &mut Sprite)>,
) {
    for (entity, mut mote, mut transform, mut sprite) in &mut motes {
        redraw.keep_drawing();
        // The first frame after a sleep would otherwise count the whole sleep.
        mote.age += time.delta_secs().min(0.08);
        let done = mote.age / mote.life;
        if done >= 1.0 {
            commands.entity(entity).despawn();
        } else if done >= 0.0 {
            let eased = EaseFunction::CubicOut.sample_clamped(done);
            transform.translation = Layer::Smoke.at(mote.from + mote.travel * eased).translation;
            transform.scale = Vec3::splat(1.0.lerp(mote.swell, eased));
            sprite.color.set_alpha(mote.alpha * (1.0 - done).powi(2));
        }
    }
}
