//! Times the library beside its peers, which `peers.py` runs on the same questions. See docs/performance.md.

mod coach;

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use throughshot::{Order, Sandbox, Shot, Verb};

const BINARY: &str = env!("CARGO_BIN_EXE_throughshot");

const SHOULDERARM: &str = r#"size = [40, 21]
creature = [
    { id = "gunner", at = [2, 10], hp = 30, attack = 5, weapon = "shoulderarm" },
    { id = "a", at = [4, 10], hp = 20, ac = 15 },
    { id = "b", at = [6, 10], hp = 20, ac = 15 },
    { id = "c", at = [8, 10], hp = 20, ac = 15 },
    { id = "d", at = [10, 10], hp = 20, ac = 15 },
]"#;

const CANNON: &str = r#"size = [40, 21]
creature = [
    { id = "gunner", at = [2, 9], hp = 30, attack = 5, saves = { reflex = 3 } },
    { id = "a", at = [8, 10], hp = 60, ac = 15 },
]
object = [{ id = "gun", kind = "cannon", at = [2, 10], crew = ["gunner"] }]
wall = [{ from = [6, 0], to = [6, 21], material = "metal", thickness = "1 in" }]"#;

fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// The median of as many runs as fit in a second, and at least five.
fn seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let (mut times, start) = (Vec::new(), Instant::now());
    while times.len() < 5 || start.elapsed() < Duration::from_secs(1) {
        let run = Instant::now();
        black_box(work());
        times.push(run.elapsed().as_secs_f64());
    }
    median(times)
}

/// The median of each of two timings, and of the second over the first. They take turns, so that a machine
/// whose speed drifts slows both alike.
fn in_turns(mut first: impl FnMut() -> f64, mut second: impl FnMut() -> f64) -> (f64, f64, f64) {
    let pairs = [(); 7].map(|()| (first(), second()));
    (median(pairs.map(|it| it.0)), median(pairs.map(|it| it.1)), median(pairs.map(|it| it.1 / it.0)))
}

fn open(text: &str) -> Sandbox {
    Sandbox::from_toml(text).unwrap_or_else(|problem| panic!("{problem}"))
}

/// 200 x 200 squares, with walls and creatures strewn evenly. The first 50 creatures, who fire, are the same at
/// any count.
fn large_scene(walls: usize, creatures: usize, hilly: bool) -> (Sandbox, Vec<Shot>) {
    let (text, shots) = large_text(walls, creatures, hilly);
    (open(&text), shots)
}

fn large_text(walls: usize, creatures: usize, hilly: bool) -> (String, Vec<Shot>) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut squares: Vec<[i32; 2]> = (0..180 * 180).map(|n| [10 + n % 180, 10 + n / 180]).collect();
    squares.shuffle(&mut random);
    let mut shots = Vec::new();
    for (n, [x, y]) in (0..1000).map(|n| (n % 50, squares[n % 50])) {
        shots.push(Shot::at_square(
            &format!("c{n}"),
            [x + random.random_range(-10..=10), y + [-7, 4, 9][n % 3]],
        ));
    }
    let mut text = "size = [200, 200]\n".to_owned();
    for (n, at) in squares.iter().take(creatures).enumerate() {
        let weapon = ["pistol", "blunderbuss", "shoulderarm", "cannon"][n % 4];
        text +=
            &format!("[[creature]]\nid = 'c{n}'\nat = {at:?}\nhp = 20\nattack = 5\nweapon = '{weapon}'\n");
    }
    for n in 0..walls {
        let from = [(); 2].map(|()| random.random_range(3..197));
        let [dx, dy] = [[3, 0], [0, 3], [2, 1], [-1, 2]][n % 4];
        let (to, material) = ([from[0] + dx, from[1] + dy], ["wood", "stone", "metal"][n % 3]);
        text += &format!("[[wall]]\nfrom = {from:?}\nto = {to:?}\nmaterial = '{material}'\nthickness = 1\n");
        text += &top(n, hilly);
    }
    if hilly {
        text += &hills(800, [200, 200]);
    }
    (text, shots)
}

/// The median and the slowest move of a party of six on the large scene, each with what it brings into sight.
fn moves(has_fog: bool, walls: usize, hilly: bool) -> [f64; 2] {
    let mut scene: toml::Table = large_text(walls, 500, hilly).0.parse().unwrap();
    let mut party = Vec::new();
    for creature in scene["creature"].as_array_mut().unwrap().iter_mut().take(6) {
        creature.as_table_mut().unwrap().insert("side".into(), "party".into());
        let at = [0, 1].map(|axis| creature["at"][axis].as_integer().unwrap() as i32);
        party.push((creature["id"].as_str().unwrap().to_owned(), at));
    }
    scene.insert("fog".into(), has_fog.into());
    let (mut sandbox, mut times) = (open(&scene.to_string()), Vec::new());
    sandbox.play_round(&[]).unwrap();
    for [dx, dy] in [[3, 0], [3, 3], [0, 3], [-3, 3], [-3, 0], [-3, -3], [0, -3], [3, -3]] {
        for (id, [x, y]) in &party {
            let start = Instant::now();
            let moved = sandbox.take_turn(&Order::new(id, Verb::Move).at_square([x + dx, y + dy]), &[]);
            times.extend(moved.is_ok().then(|| start.elapsed().as_secs_f64()));
        }
        sandbox.play_round(&[]).unwrap();
    }
    assert!(times.len() >= 24 && sandbox.to_toml().contains("\nseen = ") == has_fog, "{} moves", times.len());
    [median(times.clone()), times.into_iter().fold(0.0, f64::max)]
}

fn fog() {
    for (name, walls, hilly) in [
        ("the large scene", 5000, false),
        ("it among hills", 5000, true),
        ("a tenth of its walls", 500, false),
    ] {
        let [plain, fogged] = [false, true].map(|has_fog| moves(has_fog, walls, hilly).map(|it| it * 1e3));
        println!(
            "a move with fog on {name}: {:.1} ms, {:.2} of a frame; slowest {:.1} ms; with none {:.1} ms",
            fogged[0],
            fogged[0] * 0.06,
            fogged[1],
            plain[0]
        );
    }
}

/// Three walls in four have one.
fn top(wall: usize, hilly: bool) -> String {
    [4, 8, 15].get(wall % 4).filter(|_| hilly).map_or(String::new(), |feet| format!("height = {feet}\n"))
}

/// Patches of 7 x 7 squares, from 10 ft down to 20 ft up.
fn hills(count: usize, [width, height]: [i32; 2]) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let hill = |_| {
        let [x, y] = [width, height].map(|extent| random.random_range(0..extent - 6));
        format!(
            "[[patch]]\nfrom = [{x}, {y}]\nto = [{}, {}]\nelevation = {}\n",
            x + 6,
            y + 6,
            5 * random.random_range(-2..=4)
        )
    };
    (0..count).map(hill).collect()
}

/// From a tower in the middle of 60 x 40 squares with 300 walls and 50 hills, as thick as on the large scene.
fn field_of_fire(gun: &str) -> f64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let mut text =
        format!("size = [60, 40]\n[[creature]]\nid = 'me'\nat = [30, 20]\nelevation = 30\nweapon = {gun}\n")
            + &hills(50, [60, 40]);
    for n in 0..300 {
        let (from, [dx, dy]) =
            ([57, 37].map(|most| random.random_range(1..most)), [[3, 0], [0, 3], [2, 1]][n % 3]);
        let (to, material) = ([from[0] + dx, from[1] + dy], ["wood", "stone"][n / 4 % 2]);
        text += &format!("[[wall]]\nfrom = {from:?}\nto = {to:?}\nmaterial = '{material}'\n{}", top(n, true));
    }
    let mut sandbox = open(&text);
    seconds(|| assert!(sandbox.field_of_fire("me", 0.0).unwrap().squares.len() > 2300))
}

fn heights() {
    let (flat, hilly, ratio) = in_turns(|| hover(5000, 500, false).0, || hover(5000, 500, true).0);
    println!(
        "hover among hills and wall tops: {:.0} us, on the flat {:.0} us: {ratio:.2} x",
        hilly * 1e6,
        flat * 1e6
    );
    for gun in ["'shoulderarm'", "'cannon'", "'realms/bombard'\noptions = ['lobbed']"] {
        let (name, seconds) = (gun.lines().next().unwrap_or_default(), field_of_fire(gun));
        println!(
            "field of fire of {name} on 60 x 40: {:.1} ms: {:.2} of a frame",
            seconds * 1e3,
            seconds * 60.0
        );
    }
}

/// The mean and the slowest of a thousand different hovers.
fn hover(walls: usize, creatures: usize, hilly: bool) -> (f64, f64) {
    let (mut sandbox, shots) = large_scene(walls, creatures, hilly);
    let mut each = vec![f64::MAX; shots.len()];
    for _ in 0..7 {
        for (best, shot) in each.iter_mut().zip(&shots) {
            let start = Instant::now();
            black_box(sandbox.preview(shot).unwrap());
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    (each.iter().sum::<f64>() / each.len() as f64, each.into_iter().fold(0.0, f64::max))
}

const DEFENCES: [&str; 7] = [
    "",
    "resist = ['fire']",
    "immune = ['fire']",
    "vulnerable = ['fire']",
    "reduce = { fire = 10 }",
    "evasion = true",
    "improved_evasion = true\nresist = ['fire']",
];

/// Twenty creatures, no two alike, all inside the burst.
fn fireball(has_defences: bool) -> f64 {
    let mut text = "size = [40, 21]\n".to_owned();
    for n in 0..20 {
        let (at, keys) =
            ([8 + n % 5, 8 + n / 5], DEFENCES[if has_defences { n % DEFENCES.len() } else { 0 }]);
        text += &format!("[[creature]]\nat = {at:?}\nhp = {}\nsaves.reflex = {}\n{keys}\n", 10 + n, n % 9);
    }
    let (mut sandbox, shot) = (open(&text), Shot::effect("fireball", [10, 10], None));
    let preview = sandbox.preview(&shot).unwrap();
    assert!(preview.exact && preview.targets.len() == 20);
    seconds(|| sandbox.preview(&shot))
}

fn stat_blocks(count: usize) -> f64 {
    let block = |n| format!("Hookling {n}\n{}\n", include_str!("stat_block.txt"));
    command(BINARY, &(0..count).map(block).collect::<String>(), "creature scene.toml --json")
}

fn creatures() {
    let (plain, mixed, ratio) = in_turns(|| fireball(false), || fireball(true));
    println!(
        "fireball over 20 with mixed defences: {:.0} us of {:.0} allowed, with none {:.0} us: {ratio:.2} x",
        mixed * 1e6,
        1e6 / 960.0,
        plain * 1e6
    );
    let (few, many, ratio) = in_turns(|| stat_blocks(100), || stat_blocks(1000));
    println!("1,000 stat blocks: {many:.3} s, 100: {few:.3} s: {ratio:.1} x");
}

/// A block of barrels 10 ft apart, set off with dice that light them all.
fn chain(barrels: usize) -> f64 {
    let objects = (0..barrels).map(|n| {
        format!("[[object]]\nid = 'k{n}'\nkind = 'barrel'\nat = [{}, {}]\n", n % 10 * 2, n / 10 * 2)
    });
    let mut sandbox = open(
        &objects.fold("rules = 'flintlock'\nsize = [200, 200]\n".to_owned(), |text, object| text + &object),
    );
    let dice = vec![(throughshot::Purpose::Fire, 10); barrels];
    seconds(|| {
        let outcome = sandbox.fire(&Shot::detonate("k0"), &dice).unwrap();
        assert_eq!(outcome.targets.iter().filter(|it| it.detonated == Some(true)).count(), barrels);
        sandbox.undo()
    })
}

/// The most memory that this process has held, where the system says.
fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    kilobytes.map(|kilobytes| kilobytes / 1024.0)
}

fn peak_memory() -> String {
    peak_megabytes(std::process::id()).map_or("unknown".into(), |megabytes| format!("{megabytes:.1} MB"))
}

fn memory() {
    let (mut sandbox, shots) = large_scene(5000, 500, false);
    for trials in [10_000, 100_000_000] {
        sandbox.simulate(&shots[2], trials, 1).unwrap();
        println!("peak memory on the large scene after {trials} trials: {}", peak_memory());
    }
    let sandbox = open(&drill(8, [60, 24], false));
    for trials in [1000, 100_000] {
        sandbox.compare_plans(trials, 1).unwrap();
        println!("peak memory after {trials} drills too: {}", peak_memory());
    }
}

/// Runs a script of this folder, and looks up the figures that it prints.
fn python(script: &str) -> impl Fn(&str, &str) -> f64 + use<> {
    let script = format!("{}/benches/{script}", env!("CARGO_MANIFEST_DIR"));
    let output = Command::new("python3").args([&script, BINARY]).output().expect("python3 runs the peers");
    let problem = String::from_utf8_lossy(&output.stderr);
    let figures: serde_json::Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("the peers need `pip install icepool numpy pillow`:\n{problem}"));
    move |name, key| figures[name][key].as_f64().expect("the script reports each figure")
}

fn import() {
    let figure = python("big_map.py");
    for (work, file, [own, peer]) in
        [("import", "file", ["own", "peer"]), ("open and save", "scene", ["save", "parse"])]
    {
        let [ours, theirs] = [own, peer].map(|who| figure(who, "seconds"));
        println!(
            "{work} of {:.0} MB: {ours:.2} s in {:.0} MB, Python {theirs:.2} s in {:.0} MB: {:.2} x",
            figure(file, "megabytes"),
            figure(own, "megabytes"),
            figure(peer, "megabytes"),
            theirs / ours
        );
    }
}

/// Times one run of a command on a scene.
fn command(binary: &str, text: &str, words: &str) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scene.toml"), text).unwrap();
    std::fs::write(folder.path().join("fan.toml"), FAN).unwrap();
    let start = Instant::now();
    let run = Command::new(binary).current_dir(&folder).args(words.split(' ')).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    start.elapsed().as_secs_f64()
}

/// Twenty rounds of three crew, too tough to fall early. They serve a gun, or else go to meet the enemy.
fn drill(enemies: usize, [width, height]: [i32; 2], melee: bool) -> String {
    let mut text =
        format!("rules = 'cannoneer'\nsize = [{width}, {height}]\n[drill]\nside = 'crew'\nrounds = 20\n");
    let tactic = if melee { "advance" } else { "hold" };
    for (n, at) in [[2, 11], [2, 13], [1, 12]].iter().enumerate() {
        text += &format!(
            "[[creature]]\nid = 'c{n}'\nat = {at:?}\nside = 'crew'\nhp = 900\ntactic = '{tactic}'\n"
        );
    }
    for n in 0..enemies {
        let at = [50 + n / 16, 4 + n % 8 * 2 + n / 8 % 2];
        text +=
            &format!("[[creature]]\nat = {at:?}\nside = 'foes'\nhp = 20\nspeed = 15\ntactic = 'advance'\n");
    }
    if !melee {
        text += "[[object]]\nid = 'gun'\nkind = 'cannon'\nat = [3, 12]\ncrew = ['c0', 'c1', 'c2']\n";
        text += "[[order]]\nby = 'gun'\ndo = 'fire'\nrepeat = true\n";
    }
    text
}

fn drills() {
    const SMALL: [i32; 2] = [60, 24];
    let time = |binary: &str, enemies, size, melee| {
        command(binary, &drill(enemies, size, melee), "simulate scene.toml --trials 10000 --seed 1")
    };
    let usual = || time(BINARY, 8, SMALL, false);
    let (few, many, ratio) = in_turns(usual, || time(BINARY, 80, SMALL, false));
    println!("10,000 drills with 8 enemies: {few:.2} s, with 80: {many:.1} s: {ratio:.1} x");

    for (name, melee) in [("drills", false), ("melees", true)] {
        let (small, large, ratio) =
            in_turns(|| time(BINARY, 8, SMALL, melee), || time(BINARY, 8, [1000, 1000], melee));
        println!("10,000 {name} on 1,000 x 1,000: {large:.2} s, on 60 x 24: {small:.2} s: {ratio:.2} x");
    }
}

const FAN: &str = r#"extends = "fifth-war"
[weapon.fan]
like = "blunderbuss"
range.bands = [{ up_to = "500 ft" }]
cone = { across = "500 ft", at = "500 ft", widest = "500 ft" }"#;

fn advice() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut squares: Vec<[i32; 2]> = (0..45 * 30).map(|n| [12 + n % 45, 5 + n / 45]).collect();
    squares.shuffle(&mut random);
    let me = "[[creature]]\nid = 'me'\nside = 'crew'\n";
    let mut crowd = format!("size = [60, 40]\n{me}at = [5, 20]\nweapon = 'shoulderarm'\n");
    squares[..40].iter().for_each(|at| crowd += &format!("[[creature]]\nat = {at:?}\nside = 'foes'\n"));
    println!(
        "best aim and move among 40 enemies: {:.2} s",
        seconds(|| command(BINARY, &crowd, "aim scene.toml --by me --move"))
    );
    let cone = format!("rules = 'fan.toml'\nsize = [220, 220]\n{me}at = [1, 110]\nweapon = 'fan'\n")
        + "[[creature]]\nid = 't'\nat = [10, 110]";
    println!(
        "danger of a 500-ft cone: {:.2} s",
        seconds(|| command(BINARY, &cone, "danger scene.toml --by me --at t --for t"))
    );
}

/// Flat scenes on this build and on another, as commands that spend their time in shots, blasts and rounds.
fn against(baseline: &str) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut squares: Vec<[i32; 2]> = (0..45 * 30).map(|n| [12 + n % 45, 5 + n / 45]).collect();
    squares.shuffle(&mut random);
    let mut crowd = |weapon: &str| {
        let mut text = format!(
            "size = [60, 40]\n[[creature]]\nid = 'me'\nside = 'crew'\nat = [10, 20]\nweapon = '{weapon}'\n"
        );
        squares[..40].iter().for_each(|at| text += &format!("[[creature]]\nat = {at:?}\nside = 'foes'\n"));
        for from in (0..100).map(|_| [57, 37].map(|most| random.random_range(1..most))) {
            text += &format!(
                "[[wall]]\nfrom = {from:?}\nto = [{}, {}]\nmaterial = 'wood'\nthickness = 1\n",
                from[0],
                from[1] + 2
            );
        }
        text
    };
    let (aims, trials) = ("aim scene.toml --by me --move", "simulate scene.toml --trials 10000 --seed 1");
    let work = [
        ("lines", crowd("shoulderarm"), aims),
        ("cones", crowd("blunderbuss"), aims),
        ("blasts", crowd("ramshackle/bomb"), aims),
        ("drills", drill(8, [60, 24], false), trials),
        ("melees", drill(8, [60, 24], true), trials),
    ];
    for (name, text, words) in work {
        let (old, own, ratio) =
            in_turns(|| command(baseline, &text, words), || command(BINARY, &text, words));
        println!("flat {name}: {own:.2} s, the baseline {old:.2} s: {ratio:.2} x its cost");
    }
}

fn main() {
    if let Ok(baseline) = std::env::var("BASELINE") {
        against(&baseline);
    }
    if std::env::args().any(|word| word == "heights") {
        return heights();
    }
    if std::env::args().any(|word| word == "creatures") {
        return creatures();
    }
    if std::env::args().any(|word| word == "fog") {
        return fog();
    }
    if std::env::args().any(|word| word == "files") {
        return import();
    }
    if std::env::args().any(|word| word == "coach") {
        return coach::time();
    }
    memory();
    let peer = python("peers.py");
    for (name, text, by, last) in
        [("shoulderarm", SHOULDERARM, "gunner", "d"), ("cannon", CANNON, "gun", "a")]
    {
        let (mut sandbox, shot) = (open(text), Shot::at(by, "a"));
        let preview = sandbox.preview(&shot).unwrap();
        assert!(
            (preview.target(last).unwrap().down - peer(name, "down")).abs() < 1e-9,
            "icepool answers another question"
        );
        let (own, theirs, ratio) =
            in_turns(|| seconds(|| sandbox.preview(&shot)), || python("peers.py")(name, "seconds"));
        println!("exact {name}: {:.0} us, icepool {:.1} ms: {ratio:.0} x", own * 1e6, theirs * 1e3);
    }

    let (mut sandbox, trials) = (open(SHOULDERARM), 4_000_000);
    assert!(
        (peer("numpy", "down") - peer("shoulderarm", "down")).abs() < 0.002,
        "NumPy answers another question"
    );
    let (theirs, own, ratio) = in_turns(
        || python("peers.py")("numpy", "shots_per_second"),
        || trials as f64 / seconds(|| sandbox.simulate(&Shot::at("gunner", "a"), trials, 1)),
    );
    println!("simulate: {:.1} million shots a second, NumPy {:.1}: {ratio:.2} x", own / 1e6, theirs / 1e6);

    let ((full, slowest), (tenth, _)) = (hover(5000, 500, false), hover(500, 50, false));
    println!(
        "hover: mean {:.0} us, slowest {:.0} us, of {:.0} us allowed",
        full * 1e6,
        slowest * 1e6,
        1e6 / 960.0
    );
    println!("hover with a tenth of the walls and creatures: {:.0} us: {:.2} x", tenth * 1e6, full / tenth);

    let (short, long, ratio) = in_turns(|| chain(100), || chain(1000));
    println!("chain of 1,000: {:.1} ms, of 100: {:.2} ms: {ratio:.1} x", long * 1e3, short * 1e3);

    heights();
    creatures();
    fog();
    drills();
    advice();
    coach::time();
    import();
}
