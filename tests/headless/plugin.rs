//! The plugin, in a Bevy app with no renderer.

use bevy_app::{App, Startup, Update};
use bevy_ecs::prelude::*;
use throughshot::plugin::*;
use throughshot::{Order, Sandbox, Shot, Verb};

use crate::support::*;

const SIEGE: &str = r#"
size = [16, 5]
drill = { side = "besiegers", rounds = 2 }
wall = [{ id = "gate", from = [10, 0], to = [10, 5], material = "wood", thickness = "2 in" }]
creature = [
    { id = "gunner", name = "Sal", at = [0, 2], side = "besiegers", attack = 20 },
    { id = "ogre", at = [12, 2], side = "keep", hp = 900, size = "large" },
]
object = [
    { id = "gun", kind = "cannon", at = [1, 2], crew = ["gunner"] },
    { id = "keg", kind = "flintlock/barrel", at = [6, 4] },
]
"#;

/// What a host's own systems have seen.
#[derive(Resource, Default)]
struct Seen {
    events: Vec<GameEvent>,
    refusals: Vec<String>,
    hurt: Vec<(String, i32)>,
}

fn watch(
    (mut events, mut refused): (MessageReader<GameEvent>, MessageReader<Refused>),
    hurt: Query<(&Piece, &HitPoints), Changed<HitPoints>>,
    mut seen: ResMut<Seen>,
) {
    *seen = Seen {
        events: events.read().cloned().collect(),
        refusals: refused.read().map(|it| it.problem.to_string()).collect(),
        hurt: hurt.iter().map(|(piece, hp)| (piece.id.clone(), hp.left)).collect(),
    };
}

fn host(plugin: ThroughshotPlugin) -> App {
    let mut app = App::new();
    #[cfg(feature = "gui")]
    app.add_plugins(bevy::MinimalPlugins);
    app.add_plugins(plugin)
        .init_resource::<Seen>()
        .add_systems(Update, watch.after(ThroughshotSystems::Report));
    app
}

fn siege() -> App {
    let mut app = host(ThroughshotPlugin::from_toml(SIEGE).unwrap());
    app.update();
    app
}

fn play(app: &mut App, instruction: Instruction) -> Seen {
    app.world_mut().write_message(instruction);
    app.update();
    std::mem::take(&mut *app.world_mut().resource_mut())
}

fn entity(app: &mut App, id: &str) -> Entity {
    let mut pieces = app.world_mut().query::<(Entity, &Piece)>();
    pieces.iter(app.world()).find(|(_, piece)| piece.id == id).unwrap().0
}

fn component<C: Component + Clone>(app: &mut App, id: &str) -> Option<C> {
    let entity = entity(app, id);
    app.world().get(entity).cloned()
}

fn sure_shot() -> Instruction {
    Instruction::fire(Shot::at("gun", "ogre")).with_dice(&dice("misfire=90 attack=15 damage=100"))
}

#[test]
fn a_host_fires_a_cannon_and_reacts_to_the_breach_in_the_same_frame() {
    #[derive(Component, Debug, PartialEq)]
    struct Rubble([f64; 2]);
    let fire = |mut instructions: MessageWriter<Instruction>| _ = instructions.write(sure_shot());
    let heap = |mut events: MessageReader<GameEvent>, mut commands: Commands| {
        let breaches = events.read().filter(|it| it.event.kind == "breached");
        for breach in breaches.filter(|it| it.wall.as_deref() == Some("gate")) {
            commands.spawn(Rubble(breach.wall_at.unwrap()));
        }
    };
    let mut app = host(ThroughshotPlugin::from_toml(SIEGE).unwrap());
    app.add_systems(
        Update,
        (fire.before(ThroughshotSystems::Resolve), heap.after(ThroughshotSystems::Report)),
    );
    app.update();
    let mut rubble = app.world_mut().query::<&Rubble>();
    assert_eq!(rubble.iter(app.world()).collect::<Vec<_>>(), [&Rubble([10.0, 2.5])]);
}

#[test]
fn pieces_are_entities_by_startup() {
    let mut app = host(ThroughshotPlugin::from_toml(SIEGE).unwrap());
    app.add_systems(Startup, |pieces: Query<&Piece>| assert_eq!(pieces.count(), 4)).update();
    let (ogre, gun) =
        (component::<Position>(&mut app, "ogre").unwrap(), component::<Gun>(&mut app, "gun").unwrap());
    assert_eq!((ogre.at, ogre.span), ([12, 2], 2));
    assert_eq!((&*gun.kind, gun.loaded, gun.state), ("cannon", true, "sound"));
    assert_eq!(component::<Piece>(&mut app, "gunner").unwrap().name, "Sal");
    assert_eq!(component::<Side>(&mut app, "gun").unwrap().name, "besiegers");
    assert_eq!((component::<HitPoints>(&mut app, "gun"), component::<Side>(&mut app, "keg")), (None, None));
    assert!(!component::<Powder>(&mut app, "keg").unwrap().detonated);
}

#[test]
fn only_what_changed_is_marked_and_entities_outlast_undo() {
    let mut app = siege();
    let (gun, ogre) = (entity(&mut app, "gun"), entity(&mut app, "ogre"));
    let seen = play(&mut app, sure_shot());
    let left = component::<HitPoints>(&mut app, "ogre").unwrap().left;
    assert!(left < 900);
    assert_eq!(seen.hurt, [("ogre".into(), left)]);
    assert!(seen.events.iter().any(|it| (it.by, it.target) == (Some(gun), Some(ogre))));

    let seen = play(&mut app, Instruction::undo());
    assert_eq!((seen.hurt, seen.events), (vec![("ogre".into(), 900)], vec![]));
    assert_eq!(entity(&mut app, "ogre"), ogre);
    assert_eq!(play(&mut app, Instruction::redo()).hurt, [("ogre".into(), left)]);

    app.world_mut().despawn(ogre);
    assert_eq!(play(&mut app, Instruction::undo()).hurt, [("ogre".into(), 900)]);
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let mut app = siege();
    let seen = play(&mut app, Instruction::fire(Shot::at("gun", "ogr")));
    assert!(seen.refusals[0].contains("ogre"), "{:?}", seen.refusals);
    assert_eq!((seen.events, seen.hurt), (vec![], vec![]));

    for _ in 0..2 {
        assert_eq!(play(&mut app, Instruction::play_round()).refusals, [""; 0]);
    }
    for late in [Instruction::play_round(), Instruction::take_turn(Order::new("gunner", Verb::Wait))] {
        assert!(play(&mut app, late).refusals[0].contains("the drill is over"));
    }
}

#[test]
fn a_seed_plays_the_same_rounds_as_in_the_sandbox() {
    let orders = [Order::new("gun", Verb::Fire).repeat().rush()];
    let mut app = host(ThroughshotPlugin::open("hold-the-bridge").unwrap().seed(9));
    let mut sandbox = Sandbox::open("hold-the-bridge").unwrap();
    sandbox.seed(9);
    sandbox.give_orders(&orders).unwrap();
    assert_eq!(play(&mut app, Instruction::give_orders(orders)).refusals, [""; 0]);
    for _ in 0..5 {
        let (round, seen) = (sandbox.play_round(&[]).unwrap(), play(&mut app, Instruction::play_round()));
        assert_eq!(seen.events.into_iter().map(|it| it.event).collect::<Vec<_>>(), round.events);
        for piece in round.pieces {
            assert_eq!(component::<Position>(&mut app, &piece.id).unwrap().at, piece.at);
            assert_eq!(component::<HitPoints>(&mut app, &piece.id).map(|it| it.left), piece.hp);
        }
    }
}
