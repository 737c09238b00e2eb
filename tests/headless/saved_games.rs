//! Whatever is saved opens again.

use throughshot::Sandbox;

use crate::support::*;

#[test]
fn a_game_saved_in_mid_fight_goes_on_to_the_same_end() {
    let folder = Folder::with("unused", "");
    for (drill, seed) in DRILLS.into_iter().flat_map(|drill| [(drill, 1), (drill, 2)]) {
        let whole = folder.json(&format!("run {drill} --seed {seed}"));
        let first = folder.json(&format!("run {drill} --seed {seed} --rounds 2 -o a.toml --force"));
        let second = folder.json("run a.toml --rounds 3 -o b.toml --force");
        let third = folder.json("run b.toml");
        assert_eq!([texts(&first), texts(&second), texts(&third)].concat(), texts(&whole), "{drill}");
        assert_eq!(
            (&third["pieces"], &third["result"], whole["result"].is_string()),
            (&whole["pieces"], &whole["result"], true)
        );
        let saved = folder.read("b.toml");
        assert_eq!(saved.matches("[[history]]").count() as u64, second["rounds"]);
        let tail: toml::Table = saved[saved.find("[[history]]").unwrap()..].parse().unwrap();
        assert_eq!(tail.keys().collect::<Vec<_>>(), ["history"], "{drill}: the history comes last");
    }
}

#[test]
fn nobody_is_left_on_the_square_of_one_who_wakes() {
    let rest = creature("sleeper", [3, 1], "side = 'us'; conditions = { unconscious = 2 }")
        + &creature("walker", [1, 1], "side = 'us'")
        + &order("walker", "do = 'move'; at = [3, 1]");
    let folder = Folder::with("s.toml", text("fifth-war", &rest));
    let report = folder.json("run s.toml --rounds 3 -o saved.toml");
    assert_ne!(place(&report, "walker"), place(&report, "sleeper"));
    assert_eq!(folder.json("run saved.toml --rounds 1")["rounds"], 4);
}

#[test]
fn a_folder_can_be_moved_with_its_house_rules_and_picture() {
    let folder = Folder::with("unused", "");
    std::fs::create_dir_all(folder.path().join("before/saves")).unwrap();
    folder.write("before/house.toml", "extends = 'flintlock'\n[weapon.musket]\nname = 'Brown Bess'");
    image::RgbImage::new(4, 4).save(folder.path().join("before/map.png")).unwrap();
    let rest = "picture = { file = 'map.png' }\n".to_owned() + &gunner("musket", "") + &volley("gunner", "");
    folder.write("before/s.toml", text("house.toml", &rest));
    let whole = folder.json("run before/s.toml --seed 3 --rounds 7");
    let first = folder.json("run before/s.toml --seed 3 --rounds 2 -o before/saves/game.toml");
    std::fs::rename(folder.path().join("before"), folder.path().join("after")).unwrap();
    let second = folder.json("run after/saves/game.toml --rounds 2 -o after/again.toml");
    std::fs::rename(folder.path().join("after"), folder.path().join("last")).unwrap();
    let third = folder.json("run last/again.toml --rounds 3");
    assert_eq!([texts(&first), texts(&second), texts(&third)].concat(), texts(&whole));
    assert_eq!(texts(&whole)[0], "gunner fires the brown bess");

    let mut sandbox = Sandbox::open(folder.path().join("last/again.toml")).unwrap();
    sandbox.go_to_round(1);
    assert_eq!(sandbox.play_round(&[]).unwrap().events[0].text, texts(&whole)[0]);
    assert_eq!(folder.run("render last/again.toml -o map.svg").err, "");
    assert!(folder.read("map.svg").contains("data:image/"));
}

#[test]
fn a_history_grows_with_what_changed_and_not_with_the_map() {
    let walls: String = (0..3000)
        .map(|n| [10 + n % 60 * 3, 10 + n / 60 * 3])
        .map(|[x, y]| table("wall", &format!("from = [{x}, {y}]; to = [{x}, {}]", y + 1)))
        .collect();
    let duel = creature("a", [1, 1], "side = 'us'; hp = 9000; weapon = 'pistol'")
        + &order("a", "do = 'fire'; at = [14, 14]; repeat = true")
        + &creature("b", [190, 190], "side = 'them'; hp = 9000; tactic = 'advance'");
    let folder = Folder::with("s.toml", format!("size = [200, 200]\n{walls}{duel}"));
    let played = folder.json("run s.toml --seed 1 --rounds 300 -o saved.toml");
    let saved = folder.read("saved.toml");
    // The first round holds the map, and the rest only what changed.
    let later: Vec<usize> = saved.split("[[history]]").skip(2).map(str::len).collect();
    assert!(later.len() == 299 && later.iter().all(|bytes| *bytes < 500), "{later:?}");

    let mut sandbox = Sandbox::open(folder.path().join("saved.toml")).unwrap();
    assert_eq!(sandbox.round(), 301);
    sandbox.go_to_round(10);
    let again = sandbox.play_round(&[]).unwrap().events;
    let tenth = played["events"].as_array().unwrap().iter().filter(|it| it["round"] == 10);
    assert!(
        again.len() > 1 && again.iter().map(|it| &it.text).eq(tenth.map(|it| it["text"].as_str().unwrap()))
    );
}

#[test]
fn rounds_that_were_gone_back_from_are_still_ahead_in_a_save() {
    for (drill, back_to) in DRILLS.into_iter().flat_map(|drill| [(drill, 1), (drill, 3)]) {
        let mut played = Sandbox::open(drill).unwrap();
        played.seed(4);
        played.play_round(&[]).unwrap();
        played.play_round(&[]).unwrap();
        // Dice from the table, which the seed alone would not bring back.
        played
            .play_round(&dice("attack=1,1,1 damage=1"))
            .or_else(|_| played.play_round(&dice("attack=1,1,1")))
            .unwrap();
        played.play_round(&[]).unwrap();
        let end = played.to_saved_game();
        played.go_to_round(back_to);
        let mut reopened = Sandbox::from_toml(&played.to_saved_game()).unwrap();
        assert_eq!(reopened.round(), back_to, "{drill}");
        reopened.go_to_round(99);
        assert_eq!(reopened.to_saved_game(), end, "{drill}");
    }
}

#[test]
fn a_plan_that_is_saved_after_the_drill_is_the_one_that_was_played() {
    let mut sandbox = Sandbox::open("hold-the-bridge").unwrap();
    sandbox.save_plan("before").unwrap();
    while sandbox.play_round(&[]).unwrap().ending.is_none() {}
    sandbox.save_plan("after").unwrap();
    let at_the_end = sandbox.compare_plans(300, 1).unwrap();
    sandbox.go_to_round(1);
    let plans = sandbox.compare_plans(300, 1).unwrap();
    let [.., before, after] = &plans[..] else { panic!("{plans:?}") };
    assert_eq!((&*after.id, after.win, after.crew_lost), ("after", before.win, before.crew_lost));
    assert_eq!(serde_json::json!(at_the_end), serde_json::json!(plans));
}

#[test]
fn a_plan_takes_the_place_of_one_whose_name_is_only_spelt_differently() {
    let mut sandbox = Sandbox::open("hold-the-bridge").unwrap();
    sandbox.save_plan("wait for it").unwrap();
    sandbox.save_plan("Wait for it").unwrap();
    let saved = sandbox.to_saved_game();
    assert!(saved.contains("Wait for it") && !saved.contains("wait for it"), "{saved}");
}

fn folder_with_two_rulebooks_and_a_picture() -> Folder {
    let folder = Folder::with("house.toml", "extends = 'flintlock'\n[weapon.musket]\nname = 'Brown Bess'");
    std::fs::create_dir(folder.path().join("mine")).unwrap();
    folder.write("mine/house.toml", "extends = '../house.toml'\nname = 'Mine'");
    image::RgbImage::new(4, 4).save(folder.path().join("mine/map.png")).unwrap();
    let rest =
        "picture = { file = 'mine/map.png' }\n".to_owned() + &gunner("musket", "") + &volley("gunner", "");
    folder.write("s.toml", text("mine/house.toml", &rest));
    folder
}

#[test]
fn a_zip_file_opens_whole_for_someone_who_has_nothing_else() {
    let folder = folder_with_two_rulebooks_and_a_picture();
    let whole = folder.json("run s.toml --seed 3 --rounds 5");
    let first = folder.json("run s.toml --seed 3 --rounds 2 -o house.zip");
    let friend = Folder::with("game.zip", std::fs::read(folder.path().join("house.zip")).unwrap());
    let second = friend.json("run game.zip --rounds 1 -o house.toml");
    let third = friend.json("run house.toml --rounds 2");
    assert_eq!([texts(&first), texts(&second), texts(&third)].concat(), texts(&whole));
    for scene in ["game.zip", "house.toml"] {
        assert_eq!(friend.run(&format!("render {scene} -o map.svg")).err, "");
        assert!(friend.read("map.svg").contains("data:image/"), "{scene}");
    }
}

#[test]
fn a_damaged_zip_file_is_refused_or_read_as_it_was() {
    let folder = folder_with_two_rulebooks_and_a_picture();
    folder.json("run s.toml --seed 3 --rounds 1 -o good.zip");
    let (good, path) =
        (std::fs::read(folder.path().join("good.zip")).unwrap(), folder.path().join("bad.zip"));
    let scene = Sandbox::open(folder.path().join("good.zip")).unwrap().to_toml();
    for at in (0..good.len()).step_by(7) {
        let mut bad = good.clone();
        bad[at] ^= 0x55;
        folder.write("bad.zip", bad);
        if let Ok(opened) = Sandbox::open(&path) {
            assert_eq!(opened.to_toml(), scene, "byte {at}");
        }
    }
    folder.write("bad.zip", &good[..good.len() / 2]);
    assert!(folder.refusal("check bad.zip").contains("bad.zip: the zip file is damaged"));
}

#[test]
fn a_finished_drills_plans_are_compared_from_its_start() {
    let folder = Folder::with("unused", "");
    folder.json("run hold-the-bridge --seed 1 -o over.toml");
    let plans =
        |scene: &str| folder.json(&format!("simulate {scene} --trials 200 --seed 1"))["plans"].clone();
    assert_eq!(plans("over.toml"), plans("hold-the-bridge"));
}
