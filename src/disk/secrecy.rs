//! Two scenes that differ only in their secrets give the players the same bytes, in everything that is made for them.

use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Contents, Opened};
use crate::advice::CoverageOf;
use crate::diagram::Style;
use crate::dice::Purpose;
use crate::maps::Bitmap;
use crate::odds::{Watch, finish};
use crate::report::chat;
use crate::sandbox::Shot;
use crate::scene::{Scene, Version};
use crate::sim::{Game, Order};

/// `open` decides what anyone can see, and `secret` the rest.
struct Maker {
    open: Random,
    secret: Random,
    text: String,
}

impl Maker {
    fn table(&mut self, kind: &str, keys: &str) {
        self.text += &format!("[[{kind}]]\n{}\n", keys.replace(';', "\n"));
    }

    /// In any number of lengths, some of them secret doors. Each thickness stops a shot or not as the others do.
    fn wall(&mut self, [x, y]: [i32; 2], [dx, dy]: [i32; 2], length: i32) {
        let (material, inches) = [("stone", 30..60), ("wood", 1..4)].choose(&mut self.open).unwrap().clone();
        let height = ["", "", "height = 12", "height = 3"].choose(&mut self.open).unwrap();
        let [breached, cracked] = [(); 2].map(|()| self.open.random_range(0..2 * length));
        let (mut from, mut is_door) = (0, false);
        while from < length {
            let to = length.min(from + self.secret.random_range(1..5));
            let wear = [
                (breached, "breached = true".into()),
                (cracked, format!("damage = {}", self.secret.random_range(1..9))),
            ];
            let wear =
                wear.iter().filter(|(at, _)| dx * dy == 0 && breached != cracked && (from..to).contains(at));
            let wear = Vec::from_iter(
                wear.map(|(at, keys): &(i32, String)| format!("{{ index = {}, {keys} }}", at - from)),
            );
            // The shot that is really fired crosses here, and a door would really stop it.
            let is_shot_at = x == 9 && (from..to).contains(&6);
            is_door = from > 0
                && wear.is_empty()
                && !is_shot_at
                && self.secret.random_bool(if is_door { 0.3 } else { 0.5 });
            let keys = match is_door {
                true => format!(
                    "kind = 'door'; secret = true; locked = {}; material = 'metal'",
                    self.secret.random_bool(0.5)
                ),
                false => format!(
                    "material = '{material}'; thickness = {}; {height}",
                    self.secret.random_range(inches.clone())
                ),
            };
            let mut ends = [from, to].map(|at| [x + dx * at, y + dy * at]);
            if self.secret.random_bool(0.5) {
                ends.reverse();
            }
            let id = self.secret.random::<u32>();
            self.table(
                "wall",
                &format!(
                    "id = 'w{id}'; from = {:?}; to = {:?}; {keys}; sections = [{}]",
                    ends[0],
                    ends[1],
                    wear.join(", ")
                ),
            );
            from = to;
        }
    }

    fn hidden(&mut self, kind: &str, row: i32) {
        for x in 0..self.secret.random_range(0..3) {
            let keys = if kind == "object" {
                "kind = 'flintlock/barrel'"
            } else {
                "side = 'guild'; weapon = 'pistol'"
            };
            self.table(kind, &format!("at = [{}, {row}]; hidden = true; {keys}", 1 + 2 * x));
        }
    }

    fn scene(open: u64, secret: u64) -> Opened {
        let [open, mut secret] = [open, secret].map(Random::seed_from_u64);
        let (gap, number) = (secret.random_range(3..30), secret.random_range(1..9));
        let row = String::from_iter((0..24).map(|x| if x == gap && x < 23 { '.' } else { '#' }));
        let text = format!(
            "# The traitor is number {number}.\nname = 'Keep'\nabout = 'Trap {number}'\nplayers = 'us'\nsize = [24, 16]\n\
             picture = {{ file = 'p.png' }}\nmap = '''\n{}{row}\n'''\n\
             [effect.trap{number}]\nshape = 'burst'\nsize = 10\ndamage = '2d6'\n",
            ".\n".repeat(13)
        );
        let mut it = Self { open, secret, text };
        if gap < 23 {
            it.table(
                "wall",
                &format!("from = [{gap}, 13]; to = [{}, 13]; kind = 'door'; secret = true", gap + 1),
            );
        }
        it.wall([9, 0], [0, 1], 12);
        it.wall([0, 3], [1, 0], 9);
        it.wall([14, 1], [1, 1], 8);
        let locked = it.secret.random_bool(0.5);
        it.table(
            "wall",
            &format!("id = 'vault{number}'; from = [20, 1]; to = [21, 1]; kind = 'door'; locked = {locked}"),
        );
        it.hidden("creature", 0);
        it.table("creature", "id = 'gunner'; at = [2, 6]; side = 'us'; attack = 5; weapon = 'shoulderarm'");
        it.table("creature", "at = [4, 9]; side = 'us'; hp = 30");
        for (keys, x) in [("id = 'foe'; name = 'Orc'", 6), ("", 12)] {
            let [hp, ac, save] = [200..900, 8..20, 0..9].map(|range| it.secret.random_range(range));
            let resists = ["", "resist = ['physical']", "evasion = true"].choose(&mut it.secret).unwrap();
            let figures = format!(
                "hp = {hp}; ac = {ac}; saves = {{ fortitude = {save} }}; {resists}; conditions = {{ deafened = {hp} }}"
            );
            it.table("creature", &format!("{keys}; at = [{x}, 6]; side = 'them'; {figures}"));
        }
        it.hidden("object", 1);
        it.table(
            "object",
            &format!("id = 'keg'; kind = 'flintlock/barrel'; at = [6, 10]; fuse = {}", number + 2),
        );
        it.table("light", "at = [3, 3]; range = 4");
        it.table("light", &format!("at = [{number}, 8]; range = 2; hidden = true"));
        it.table("order", &format!("by = 'foe'; do = 'wait'; rounds = {number}"));
        let mut opened = Opened::from_text(it.text).unwrap_or_else(|problem| panic!("{problem}"));
        opened.pictures.insert("p.png".into(), Bitmap::png(image::RgbaImage::new(24, 16)).unwrap());
        opened
    }
}

/// Each with what it is.
fn made_of(opened: &Opened, version: Version, seed: u64) -> Vec<(String, Vec<u8>)> {
    let (scene, mut made) = (&opened.scene, Vec::new());
    let mut random = Random::seed_from_u64(seed);
    let far = [random.random_range(3..24), random.random_range(0..16)];
    let shots = [Shot::at("gunner", "foe"), Shot::at_square("gunner", far), Shot::detonate("keg")];
    let shots = shots.map(|it| it.action(scene).unwrap());
    let mut export = |scene: &Scene, name: &str, contents: Contents| {
        let contents = Contents { style: Style { version, ..contents.style }, ..contents };
        let exported = finish(opened.export(scene, contents, Path::new(name), &Watch::default())).unwrap();
        made.push((format!("{name} {:?}", contents.action), exported.into_one_file().unwrap().1));
    };
    let field_of_fire =
        Some(CoverageOf { gun: scene.find("gunner").unwrap().id, elevation: Default::default() });
    export(
        scene,
        "x.svg",
        Contents { style: Style { field_of_fire, ..Style::default() }, ..Contents::default() },
    );
    for action in shots {
        export(scene, "x.svg", Contents { action: Some(action), ..Contents::default() });
    }
    let mut drawn = scene.clone();
    drawn.setting.picture.take_if(|_| seed == 0);
    export(&drawn, "x.dd2vtt", Contents::default());
    export(scene, "x.json", Contents::default());

    let mut game = Game::new(scene.clone(), 1);
    let dice = [(Purpose::Misfire, 90), (Purpose::Attack, 18), (Purpose::Attack, 18), (Purpose::Damage, 20)];
    let thrown = dice.into_iter().chain([(Purpose::Save, 20); 20]).collect();
    let mut texts = vec![chat::result(game.order(Order::Act(shots[0]), thrown).unwrap(), version)];
    if version == Version::Players {
        texts.push(chat::result(game.order(Order::Round, Default::default()).unwrap(), version));
        texts.extend(shots.map(|it| chat::odds_for_players(scene, it).unwrap()));
        let link = scene.to_hand_out().to_toml();
        assert_eq!(Opened::from_text(link.clone()).unwrap().scene.to_toml(), link);
        texts.push(link);
    }
    made.into_iter().chain(texts.into_iter().map(|text| ("text".into(), text.into_bytes()))).collect()
}

#[test]
fn nothing_made_for_the_players_depends_on_a_secret() {
    let times = std::env::var("FUZZ_TIMES").map_or(1, |times| times.parse().unwrap());
    for seed in 0..12 * times {
        let mut pair = [1, 2].map(|secret| Maker::scene(seed, 100 * seed + secret));
        pair.iter_mut()
            .for_each(|it| std::sync::Arc::make_mut(&mut it.scene.setting.fog).is_on = seed % 3 == 2);
        let [a, b] = pair.each_ref().map(|it| made_of(it, Version::Players, seed));
        for ((what, a), (_, b)) in a.iter().zip(&b) {
            let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
            let [from_a, from_b] = [a, b]
                .map(|it| String::from_utf8_lossy(&it[same.saturating_sub(150)..it.len().min(same + 150)]));
            assert!(a == b, "seed {seed}, {what}:\n{from_a}\n\n{from_b}");
        }
    }
}

#[test]
fn all_that_is_made_for_the_gm_does() {
    let [a, b] = [1, 2].map(|secret| made_of(&Maker::scene(0, secret), Version::Gm, 1));
    for ((what, a), (_, b)) in a.iter().zip(&b) {
        assert!(a != b, "{what}");
    }
}

#[test]
fn a_hidden_barrel_that_goes_off_is_not_named() {
    let scene =
        "size = [9, 9]\nobject = [{ id = 'ambush', kind = 'flintlock/barrel', at = [4, 4], hidden = true }]";
    let scene = Opened::from_text(scene.into()).unwrap().scene;
    let (blast, mut game) = (Shot::detonate("ambush").action(&scene).unwrap(), Game::new(scene, 1));
    let told = chat::result(game.order(Order::Act(blast), Default::default()).unwrap(), Version::Players);
    assert!(
        told.contains("Something goes off") && !game.scene().to_hand_out().to_toml().contains("ambush"),
        "{told}"
    );
}
