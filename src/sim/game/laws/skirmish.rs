//! Seeded random fights under each rulebook.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::dice::Thrown;
use crate::grid::{Feet, Height, Square, Wall, WallKind};
use crate::input::Source;
use crate::scene::{Edit, Mark, Patch, PieceId, Scene, StandingOrder, Verb};
use crate::sim::{Game, Order};

pub(super) const SIZE: [i32; 2] = [14, 9];

struct Kit {
    rules: &'static str,
    weapons: &'static [&'static str],
    crewed: &'static [&'static str],
    powder: &'static str,
    ability: &'static str,
}

const KITS: [Kit; 5] = [
    Kit {
        rules: "fifth-war",
        weapons: &["pistol", "blunderbuss", "shoulderarm"],
        crewed: &["cannon"],
        powder: "flintlock/barrel",
        ability: "",
    },
    Kit {
        rules: "flintlock",
        weapons: &["musket", "blunderbuss", "light-flintlock"],
        crewed: &["cannoneer/cannon"],
        powder: "barrel",
        ability: "'demolitions'",
    },
    Kit {
        rules: "ramshackle",
        weapons: &["pistol", "repeating-musket", "light-cannon", "dragonsfire-rod", "bomb", "smoke-bomb"],
        crewed: &["cannoneer/cannon"],
        powder: "powder-horn",
        ability: "'gunslinger'",
    },
    Kit {
        rules: "realms",
        weapons: &["arquebus", "starwheel", "blunderbuss"],
        crewed: &["bombard", "ribald"],
        powder: "flintlock/cask",
        ability: "",
    },
    Kit {
        rules: "cannoneer",
        weapons: &["bomme"],
        crewed: &["cannon"],
        powder: "bomme",
        ability: "'bomme-maker'",
    },
];

const TRAITS: [&str; 4] = [
    "resist = ['fire', 'piercing']\neffect.breath = { shape = 'cone', size = 15, damage = '2d6 fire', save = 'dex 12', recharge = 5 }\n",
    "evasion = true\nmelee_extra = '1d4 cold'\nvulnerable = ['fire']\n",
    "immune = ['physical']\neffect.spark = { size = 10, range = 30, damage = '1d6 acid + 1d4 cold', uses = 2 }\n",
    "reduce = { physical = 3 }\neffect.ray = { shape = 'line', size = 30, damage = '1d8 force' }\n",
];

pub(super) struct Skirmish {
    pub seed: u64,
    pub game: Game,
    random: Xoshiro256PlusPlus,
}

pub(super) fn read(text: &str) -> Result<Scene, String> {
    Scene::read(Source { name: "skirmish", text }, &|_, path| Err(path.into())).map_err(|it| it.to_string())
}

impl Skirmish {
    pub fn new(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let text = scene_text(&KITS[seed as usize % KITS.len()], seed, &mut random);
        let mut scene = read(&text).unwrap_or_else(|problem| panic!("seed {seed}: {problem}"));
        for gun in scene.pieces.iter_mut().filter(|it| it.crew.is_none()).filter_map(|it| it.gun.as_mut()) {
            let names = match scene.rules.weapon(&gun.item) {
                Some(weapon) => weapon.uses.keys().cloned().collect(),
                None => vec![gun.item.name.clone()],
            };
            gun.stock = names.into_iter().map(|name| (name, random.random_range(0..5))).collect();
        }
        for _ in 0..12 {
            let order = any_order(&scene, &mut random);
            scene.setting.orders.push(StandingOrder { repeat: random.random_bool(0.3), ..order });
        }
        Self { seed, game: Game::new(scene, seed), random }
    }

    /// The same on broken ground, with tops on some walls, and a few who fly or are perched.
    pub fn among_hills(seed: u64) -> Self {
        let Self { game, mut random, .. } = Self::new(seed);
        let mut scene = Scene::clone(game.scene());
        let height =
            |random: &mut Xoshiro256PlusPlus, feet: &[i32]| Height::feet(*feet.choose(random).unwrap());
        let hills = [(); 6].map(|()| {
            let from = any_square(&mut random);
            Patch {
                ground: None,
                elevation: Some(height(&mut random, &[-10, -5, 2, 5, 5, 10, 20])),
                from,
                to: from.offset(4, 3),
            }
        });
        let mut edits = vec![scene.paved(hills)];
        for (id, wall) in scene.walls.iter().filter(|(_, wall)| wall.kind != WallKind::Low) {
            let top = random.random_bool(0.6).then(|| height(&mut random, &[8, 15, 40]));
            edits.push(Edit::SetWall(id, Some(Wall { height: top, ..wall.clone() })));
        }
        for piece in scene.pieces.iter_mut().skip(3) {
            let Some(creature) = piece.creature.as_mut().filter(|_| random.random_bool(0.5)) else {
                continue;
            };
            creature.fly = random.random_bool(0.8).then_some(Feet(30));
            piece.place.elevation = height(&mut random, &[0, 5, 15, 30]);
        }
        Self { seed, game: Game::new(scene.edited(Edit::Many(edits)).unwrap(), seed), random }
    }

    pub fn any_actor(&mut self) -> PieceId {
        any_order(self.game.scene(), &mut self.random).by
    }

    /// A few turns by hand, many of them refused, and then the rest of the round.
    pub fn play_a_round(&mut self) {
        self.take_some_turns();
        self.game.order(Order::Round, Thrown::default()).unwrap();
    }

    pub fn take_some_turns(&mut self) {
        for _ in 0..4 {
            let order = any_order(self.game.scene(), &mut self.random);
            _ = self.game.order(Order::Turn(order), Thrown::default());
        }
    }
}

fn any_square(random: &mut Xoshiro256PlusPlus) -> Square {
    Square::new(random.random_range(0..SIZE[0]), random.random_range(0..SIZE[1]))
}

/// Any that a scene file could hold, whether or not it can be carried out.
fn any_order(scene: &Scene, random: &mut Xoshiro256PlusPlus) -> StandingOrder {
    loop {
        let [by, other] = [(); 2].map(|()| scene.pieces.choose(random).unwrap());
        let verb = match random.random_range(0..5) {
            0 => Verb::Move,
            1 => Verb::Fire,
            _ => *Verb::ALL.choose(random).unwrap(),
        };
        let at = *[None, Some(Mark::Piece(other.id)), Some(Mark::Square(any_square(random)))]
            .choose(random)
            .unwrap();
        let mut order = StandingOrder::new(by.id, verb, at.filter(|_| !verb.is_for_a_door()));
        order.move_to = Some(any_square(random)).filter(|_| verb.shoots() && random.random_bool(0.3));
        order.risk_friends = verb.shoots() && random.random();
        if by.container.is_none() && order.fault().is_none() {
            return order;
        }
    }
}

/// Its walls are each one square's side, so that a law can judge a step by looking at that side alone.
fn scene_text(kit: &Kit, seed: u64, random: &mut Xoshiro256PlusPlus) -> String {
    let mut text = format!("rules = '{}'\nsize = {SIZE:?}\n", kit.rules);
    for _ in 0..5 {
        let (start, [dx, dy]) = (any_square(random), *[[1, 0], [0, 1]].choose(random).unwrap());
        let kinds = [
            "",
            "",
            "",
            "kind = 'low'",
            "kind = 'window'",
            "kind = 'door'",
            "kind = 'door'\nlocked = true",
            "kind = 'portcullis'",
            "kind = 'curtain'",
        ];
        for [x, y] in (0..6).map(|n| [start.x + n * dx, start.y + n * dy]) {
            if x < SIZE[0] && y < SIZE[1] {
                let (to, kind) = ([x + dx, y + dy], kinds.choose(random).unwrap());
                text += &format!(
                    "[[wall]]\nfrom = [{x}, {y}]\nto = {to:?}\nmaterial = 'wood'\nthickness = 1\n{kind}\n"
                );
            }
        }
    }
    for ground in ["rough", "stairs"] {
        let Square { x, y } = any_square(random);
        text += &format!("[[patch]]\nground = '{ground}'\nfrom = [{x}, {y}]\nto = [{x}, {}]\n", SIZE[1] - 1);
    }
    let mut squares: Vec<[i32; 2]> = (0..SIZE[0] * SIZE[1]).map(|n| [n % SIZE[0], n / SIZE[0]]).collect();
    squares.shuffle(random);
    // The gun's crew start around it, though a wall may come between.
    let gun = squares[0];
    squares[1..40].sort_by_key(|[x, y]| (x - gun[0]).abs().max((y - gun[1]).abs()) > 2);
    for (n, at) in squares[1..10].iter().enumerate() {
        let side = if n < 4 { "us" } else { "them" };
        let tactic = ["hold", "advance", "charge", "shoot", "shoot", "flee"].choose(random).unwrap();
        let (hp, attacks) = (random.random_range(5..60), random.random_range(1..=2));
        text += &format!(
            "[[creature]]\nid = 'c{n}'\nat = {at:?}\nside = '{side}'\nhp = {hp}\nattacks = {attacks}\nspeed = {}\n",
            [10, 15, 30].choose(random).unwrap()
        );
        text +=
            &format!("tactic = '{}'\nabilities = [{}]\n", if n < 2 { "hold" } else { tactic }, kit.ability);
        if random.random_bool(0.25) {
            let condition = ["prone = true", "stunned = 2", "unconscious = 2"].choose(random).unwrap();
            text += &format!("conditions = {{ {condition} }}\n");
        }
        text += TRAITS.get((n + seed as usize) % 12).filter(|_| n > 1).unwrap_or(&"");
        if n > 1 && random.random_bool(0.6) {
            let weapon = kit.weapons.choose(random).unwrap();
            text += &format!("weapon = '{weapon}'\n");
        }
    }
    text += &format!(
        "[[object]]\nid = 'gun'\nkind = '{}'\nat = {gun:?}\ncrew = ['c0', 'c1', 'c2']\nloaded = {}\n",
        kit.crewed.choose(random).unwrap(),
        random.random::<bool>()
    );
    let when_charged = ["serve", "fight", "flee"].choose(random).unwrap();
    text += &format!("when_charged = '{when_charged}'\n");
    for at in &squares[40..42] {
        text += &format!("[[object]]\nkind = '{}'\nat = {at:?}\n", kit.powder);
    }
    if random.random_bool(0.7) {
        text += "[[order]]\nby = 'gun'\ndo = 'fire'\nrepeat = true\nrisk_friends = true\n";
    }
    text
}
