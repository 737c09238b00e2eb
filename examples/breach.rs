//! A headless Bevy app that fires a cannon at a gate until it is breached, and then sends in the storming party.
//!
//! `cargo run --example breach --no-default-features`

use bevy_app::{App, AppExit, ScheduleRunnerPlugin, Update};
use bevy_ecs::prelude::*;
use throughshot::plugin::{GameEvent, Instruction, Piece, Position, Refused, ThroughshotSystems};
use throughshot::{Order, Problem, Shot, ThroughshotPlugin, Verb};

const SCENE: &str = r#"
size = [16, 5]
wall = [
    { from = [10, 0], to = [10, 2], material = "stone", thickness = "10 ft" },
    { id = "gate", from = [10, 2], to = [10, 3], material = "wood", thickness = "6 in" },
    { from = [10, 3], to = [10, 5], material = "stone", thickness = "10 ft" },
]
creature = [
    { id = "gunner", at = [0, 2], side = "besiegers" },
    { id = "sergeant", at = [7, 4], side = "besiegers" },
]
object = [{ id = "gun", kind = "cannon", at = [1, 2], crew = ["gunner"] }]
"#;

#[derive(Resource, Default)]
struct Breached(bool);

fn main() -> Result<AppExit, Problem> {
    Ok(App::new()
        .add_plugins((ScheduleRunnerPlugin::default(), ThroughshotPlugin::from_toml(SCENE)?.seed(1)))
        .init_resource::<Breached>()
        .add_systems(Update, bombard.before(ThroughshotSystems::Resolve))
        .add_systems(Update, (storm_the_breach, finish).chain().after(ThroughshotSystems::Report))
        .run())
}

fn bombard(breached: Res<Breached>, mut instructions: MessageWriter<Instruction>) {
    if !breached.0 {
        instructions.write(Instruction::fire(Shot::at_square("gun", [12, 2])));
    }
}

fn storm_the_breach(
    mut events: MessageReader<GameEvent>,
    mut breached: ResMut<Breached>,
    mut instructions: MessageWriter<Instruction>,
) {
    for it in events.read() {
        println!("{}", it.event.text);
        if it.event.kind == "breached" && it.wall.as_deref() == Some("gate") {
            breached.0 = true;
            instructions.write(Instruction::take_turn(Order::new("sergeant", Verb::Move).at_square([11, 2])));
        }
    }
}

fn finish(
    moved: Query<(&Piece, &Position), Changed<Position>>,
    mut refusals: MessageReader<Refused>,
    mut exit: MessageWriter<AppExit>,
) {
    for (piece, _) in moved.iter().filter(|(_, position)| position.at[0] >= 10) {
        println!("{} is through the gate.", piece.name);
        exit.write(AppExit::Success);
    }
    for refused in refusals.read() {
        eprintln!("{}", refused.problem);
        exit.write(AppExit::error());
    }
}
