//! Seeded mutation of sound input, for every parser written here. Set `FUZZ_TIMES` to run that many times longer.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Bitmap, Choices, Ruled, Survey};
use crate::dice::Dice;
use crate::grid::{Feet, MapSize, Scale, Square, Thickness, WallKind};
use crate::input::Source;
use crate::rules::{Coins, Rules, Share, Time};
use crate::scene::{Bestiary, Edit, Scene};
use crate::stat_blocks::{self, samples};

const PIECES: &[&str] = &[
    "0",
    "1",
    "-1",
    "0.5",
    "1e-9",
    "999",
    "1e11",
    "-1e11",
    "1e308",
    "99999999999999999999",
    "null",
    "[]",
    "{}",
    "\"\"",
    "true",
    " ",
    "d",
    "D",
    "+",
    "-",
    "!",
    "/",
    ",",
    ".",
    "'",
    "\"",
    "”",
    "½",
    "⁄",
    "٣",
    "竜",
    "\u{0}",
    "\n",
    "\r\n",
    "\t",
    "ft",
    "m",
    "#",
    "=",
    "%",
];

fn mutants(samples: &'static [&str], seed: u64, usual_rounds: usize) -> impl Iterator<Item = String> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let times = std::env::var("FUZZ_TIMES").map_or(1, |times| times.parse().unwrap());
    (0..usual_rounds * times).map(move |_| {
        let mut text: Vec<char> = samples.choose(&mut random).unwrap().chars().collect();
        for _ in 0..random.random_range(1..=3) {
            let digits: Vec<_> = (0..text.len()).filter(|at| text[*at].is_ascii_digit()).collect();
            // Most changes put one number for another, so that they get past the syntax.
            let (at, pieces) = match digits.choose(&mut random).filter(|_| random.random_ratio(3, 4)) {
                Some(at) => (*at, &PIECES[..10]),
                None => (random.random_range(0..=text.len()), PIECES),
            };
            let end = (at + random.random_range(0..=1)).min(text.len());
            text.splice(at..end, pieces.choose(&mut random).unwrap().chars());
        }
        text.into_iter().collect()
    })
}

fn reads_back<T: std::str::FromStr<Err = String> + ToString>(typed: &str) {
    if let Ok(written) = typed.parse::<T>().map(|it| it.to_string()) {
        assert_eq!(written.parse::<T>().map(|it| it.to_string()), Ok(written), "{typed}");
    }
}

fn reopened(scene: &Scene) -> Scene {
    let text = scene.to_toml();
    Scene::read(Source { name: "saved", text: &text }, &|_, _| Err(String::new()))
        .unwrap_or_else(|it| panic!("{it}"))
}

#[test]
fn whatever_length_or_dice_is_read_can_be_written_and_read_again() {
    let (rules, samples) = (
        Rules::default(),
        &["1 1/2 in", "1' 6\"", "1,5 m", "2D6 + 3", "1d10!", "d%", "3/4", "12 gp", "2d4 hours", "wood 6 in"],
    );
    for typed in mutants(samples, 1, 20_000) {
        [
            reads_back::<Thickness>,
            reads_back::<Feet>,
            reads_back::<Scale>,
            reads_back::<Dice>,
            reads_back::<Share>,
        ]
        .iter()
        .for_each(|check| check(&typed));
        let _ = (typed.parse::<Coins>(), typed.parse::<Time>());
        let _ = rules.book().find_fabric(&typed, rules.book().usual_fabric(WallKind::Wall));
    }
}

#[test]
fn whatever_map_rows_are_read_save_as_the_same_blocks() {
    let mut read = 0;
    for rows in mutants(&["..##..\n=M%...\n......", "#\n\n #.m"], 2, 2000) {
        let text = format!("map = {0}\n{rows}{0}", "'".repeat(3));
        if let Ok(scene) = Scene::read(Source { name: "typed", text: &text }, &|_, _| Err(String::new())) {
            assert_eq!(reopened(&scene).to_toml(), scene.to_toml());
            read += 1;
        }
    }
    assert!(read > 50, "only {read} got past the syntax");
}

#[test]
fn whatever_map_imports_is_a_scene_that_opens() {
    const SAMPLES: &[&str] = &[
        r#"{"resolution":{"map_origin":{"x":2,"y":1},"map_size":{"x":9,"y":7}},"image":"iVBORw0KGgo=",
        "line_of_sight":[[{"x":3,"y":2},{"x":8,"y":2.5},{"x":8,"y":6}],[{"x":5,"y":2.3},{"x":1,"y":9}]],
        "portals":[{"bounds":[{"x":8,"y":6.1},{"x":7,"y":6}],"closed":false}],
            "lights":[{"position":{"x":4,"y":3},"range":2.5,"intensity":1,"color":"ff102030"}]}"#,
        r#"{"width":600,"height":400,"padding":0.1,"grid":{"size":50,"distance":"1,5","units":"m"},
            "walls":[{"c":[100,100,400,100],"sight":0,"door":1},{"c":[150,101,500,101],"move":0}],
            "lights":[{"x":90,"y":80,"config":{"dim":6,"bright":2,"angle":90}}],
            "levels":[{"textures":{"scaleX":0.5,"offsetY":20,"rotation":30,"fit":"cover"}}],
            "tiles":[{"x":50,"y":60,"width":200,"height":100,"rotation":45,"alpha":0.5,"texture":{"src":"a.png"}}]}"#,
        r#"{"width":900,"height":700,"padding":0.25,"grid":{"size":100,"type":1,"distance":5,"units":"ft"},"shiftX":7,
        "walls":[{"c":[300,200,800,450],"move":20,"sight":10},{"c":[805,450,400,800],"door":2,"ds":1}],
        "tokens":[{"name":"Soldier 2","x":400,"y":300,"width":2,"elevation":5,"disposition":1},
        {"x":400,"y":300,"delta":{"system":{"attributes":{"hp":{"value":3,"max":8},"ac":{"flat":12}}}}}]}"#,
    ];
    let (rules, mut built) = (Rules::default(), 0);
    let picture = Bitmap::png(image::RgbaImage::new(3, 2)).unwrap();
    for (round, text) in mutants(SAMPLES, 3, 1500).enumerate() {
        let choices =
            Choices { close_gaps: round % 2 == 0, undo_drift: round % 3 == 0, ..Choices::usual(&rules) };
        let imported = Survey::read("map", text.clone().into_bytes(), None).and_then(|mut survey| {
            survey.layers.iter_mut().for_each(|layer| layer.take(Ok(picture.clone())));
            // A vast canvas is sound, but slow.
            if survey.frame.is_some_and(|[from, to]| (to - from + survey.padding).max_element() < 20.0) {
                survey.check_pictures()?;
            }
            survey.build(&rules, &choices, Bestiary::shipped())
        });
        if let Some(imported) =
            imported.ok().filter(|it| it.scene.walls.size.width * it.scene.walls.size.height < 10_000)
        {
            let again = reopened(&imported.scene);
            assert!(again.walls == imported.scene.walls && again.pieces == imported.scene.pieces, "{text}");
            built += 1;
        }
    }
    assert!(built > 200, "only {built} got past the syntax");
}

#[test]
fn whatever_stat_block_is_read_can_be_kept_in_a_bestiary_and_stood_in_a_scene() {
    let (scene, mut read) = (Scene::empty(MapSize { width: 4, height: 4 }), 0);
    for text in mutants(samples::ALL, 4, 800) {
        let Ok(entries) = stat_blocks::read(Source { name: "pasted", text: &text }) else { continue };
        let piece = scene.piece_from(&entries[0], Square::new(0, 0));
        assert!(scene.clone().edited(Edit::put(piece)).is_ok(), "{text}");
        let bestiary = Bestiary { entries };
        assert_eq!(
            Bestiary::read(Source { name: "kept", text: &bestiary.to_toml() }),
            Ok(bestiary),
            "{text}"
        );
        read += 1;
    }
    assert!(read > 400, "only {read} were read");
}

#[test]
fn no_count_or_mark_on_a_picture_causes_a_panic() {
    for number in [0.0, -3.0, 1e-300, 1e300, f64::NAN, f64::INFINITY] {
        let marked = Ruled::Marked { corners: [glam::DVec2::splat(number); 2], squares: 1 };
        assert!(marked.frame([600, 400]).is_err());
        let counted = Ruled::Counted { across: number, down: None }.frame([600, 400]);
        assert_eq!(counted.is_ok(), number == 1e300);
    }
}
