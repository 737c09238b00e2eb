//! A GM's own rulebook over a built-in one.

use throughshot::{Sandbox, Shot};

use crate::support::*;

#[test]
fn the_swivel_gun_example_overrides_copies_and_adds() {
    let mut sandbox = Sandbox::open("scenes/boarding-party.toml").unwrap();
    let grape = sandbox.preview(&Shot::at("swivel", "boarder-4")).unwrap();
    assert_eq!(grape.misfire, 0.25);
    // The mast shelters the captain, and the cook is wide of the spread.
    let reached: Vec<_> = grape.targets.iter().map(|target| target.id.as_str()).collect();
    assert_eq!(reached, ["boarder-1", "boarder-2", "boarder-3", "boarder-4", "boarder-5"]);
    assert_eq!(sandbox.preview(&Shot::at("master", "cook")).unwrap().misfire, 0.15);
    assert_eq!(sandbox.fire(&Shot::at("captain", "cook"), &[]).unwrap().events[0].kind, "threw");
}

#[test]
fn house_rules_stack_and_keep_the_rulings_below_them() {
    let folder = Folder::with(
        "base.toml",
        "extends = 'realms'\n[weapon.Musket]\nmisfire.up_to = 5\n[material.ice]\nhardness = 0\nhp_per_inch = 3\nlooks_like = 'stone'",
    );
    folder.write("top.toml", "extends = 'base.toml'\n[weapon.wall-gun]\nlike = 'musket'\ndamage = '2D12 + 1'\nshape = 'line'\npierce.ice = { up_to = '1 ft' }");
    folder.write(
        "s.toml",
        text("top.toml", &(gunner("wall-gun", "") + &foe("a", 9, 9) + &wall("w", 5.0, "Ice", "1 ft"))),
    );
    let shot = |flags: &str| folder.json(&format!("preview s.toml --by gunner --at a {flags}"));
    assert_eq!(
        (&shot("")["misfire"], &shot("")["barriers"][0]["outcome"]),
        (&0.25.into(), &"pierced".into())
    );
    assert_eq!(shot("--ruling musket_backfire=1-2")["misfire"], 0.1);
    assert_eq!(folder.json("check top.toml")["kind"], "rulebook");
}

#[test]
fn a_mistake_in_house_rules_names_their_line() {
    let mistakes = [
        ("[weapon.pistol]\ndamge = '1d6'", "house.toml:3: unknown key `damge`; did you mean `damage`?"),
        ("[weapon.pistol]\n\ndamage = '1d'", "house.toml:4: `1d` is not dice"),
        ("[weapon.pistol]\ndamage = '5000d6'", "house.toml:3: `5000d6` is past the limit"),
        ("[weapon.new]\nlike = 'pistl'", "house.toml:3: unknown weapon `pistl`; did you mean `pistol`?"),
        ("[weapon.new]\nname = 'New'", "house.toml:2: missing key `bands`"),
        (
            "[weapon.pistol]\npierce.wod = {}",
            "house.toml:3: pistol: unknown material `wod`; did you mean `wood`?",
        ),
        ("[weapon.pistol]\nshape = 'cone'", "house.toml:3: pistol: a cone needs its width"),
        (
            "[ruling.mine]\nsays = 'x'\ndefault = 'a'\nchoice.a = {}\nchoice.b.weapon.pistol.damage = 'x'",
            "house.toml:6: `x` is not dice",
        ),
    ];
    for (mistake, message) in mistakes {
        let folder = Folder::with("house.toml", format!("extends = 'fifth-war'\n{mistake}"));
        folder.write("s.toml", text("house.toml", ""));
        let refusal = folder.refusal("check s.toml");
        assert!(refusal.starts_with(&format!("error: {message}")), "{refusal}");
    }
    assert!(Folder::with("a.toml", "extends = 'a.toml'").refusal("check a.toml").contains("in a circle"));
}

#[test]
fn a_house_rulebook_with_no_name_does_not_pass_for_the_one_below_it() {
    for (keys, name) in [("", "House rules"), ("name = ' '", "House rules"), ("name = 'Ours'", "Ours")] {
        let folder = Folder::with("house.toml", format!("extends = 'realms'\n{keys}"));
        assert_eq!(folder.json("rules house.toml")["items"][0]["rulebook"], name);
    }
}
