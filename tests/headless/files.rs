//! What the commands do to files and to the terminal.

use std::fs;

use image::ImageFormat;

use crate::maps::picture;
use crate::support::*;

fn duel() -> String {
    text(
        "fifth-war",
        &(gunner("shoulderarm", "") + &foe("orc", 8, 90) + &order("gunner", "do = 'fire'; at = 'orc'")),
    )
}

#[test]
fn a_ruling_on_the_command_line_is_not_saved_even_in_the_history() {
    let folder = Folder::with("s.toml", duel() + "[rulings]\nstone_halves_damage = false\n");
    for command in ["fire s.toml --by gunner --at orc", "run s.toml --rounds 2"] {
        folder.json(&format!("{command} --ruling diagonals=euclidean -o x.toml --force"));
        assert!(
            !folder.read("x.toml").contains("euclidean")
                && folder.read("x.toml").contains("stone_halves_damage")
        );
        folder.json("check x.toml");
    }
}

#[test]
fn render_replaces_an_earlier_diagram_and_nothing_else() {
    let (folder, map) = (Folder::with("a.toml", "size = [4, 4]"), picture(8, 8, ImageFormat::Png));
    folder.write("map.png", &map);
    folder.write("logo.svg", "<svg />");
    for name in ["map.png", "logo.svg"] {
        assert!(folder.refusal(&format!("render a.toml -o {name}")).contains("--force"));
    }
    assert_eq!(fs::read(folder.path().join("map.png")).unwrap(), map);
    for name in ["d.png", "d.png", "d.svg", "d.svg", "logo.svg --force"] {
        folder.json(&format!("render a.toml -o {name}"));
    }
    folder.write("b.toml", "size = [4, 4]\npicture = { file = 'd.png' }");
    assert!(folder.refusal("render a.toml -o d.png").contains("--force"));
}

#[test]
fn force_does_not_replace_what_the_scene_is_made_of() {
    let folder = Folder::with("s.toml", duel().replace("fifth-war", "house.toml"));
    folder.write("house.toml", "extends = 'fifth-war'");
    folder.write("m.json", r#"{ "width": 500, "height": 500, "walls": [] }"#);
    assert!(folder.refusal("run s.toml -o house.toml --force").contains("input file"));
    assert!(
        folder.refusal("import m.json --rules house.toml -o house.toml --force").contains("its rulebook")
    );
    assert_eq!(folder.read("house.toml"), "extends = 'fifth-war'");
}

#[test]
fn a_file_with_crlf_is_saved_with_crlf_throughout() {
    let typed = format!("about = '''\nTwo\nlines'''\n{}", duel());
    let folder = Folder::with("lf.toml", &typed);
    folder.write("crlf.toml", typed.replace('\n', "\r\n"));
    for name in ["lf", "crlf"] {
        folder.json(&format!("run {name}.toml --rounds 1 --seed 1 -o {name}-1.toml"));
        folder.json(&format!("run {name}-1.toml --rounds 1 -o {name}-2.toml"));
    }
    assert_eq!(folder.read("crlf-2.toml"), folder.read("lf-2.toml").replace('\n', "\r\n"));
}

#[test]
fn a_save_clears_up_after_a_killed_one_and_leaves_a_live_one_alone() {
    let folder = Folder::with("s.toml", duel());
    let [dead, live] = ["dead", "live"].map(|it| folder.path().join(format!(".throughshot-{it}.saving")));
    fs::write(&dead, "half").unwrap();
    let held = fs::File::create(&live).unwrap();
    held.lock().unwrap();
    folder.json("run s.toml --rounds 1 -o x.toml");
    assert_eq!(
        (dead.exists(), live.exists(), fs::read_dir(folder.path()).unwrap().count()),
        (false, true, 3)
    );
}

/// The most memory that the program was seen to hold, in bytes.
#[cfg(target_os = "linux")]
fn peak(folder: &Folder, words: &str) -> usize {
    let (mut child, mut most) =
        (folder.command(words).stdout(std::process::Stdio::null()).spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes =
            status.lines().find_map(|it| it.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        most = most.max(kilobytes.unwrap_or(0usize) << 10);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success());
    most
}

#[cfg(target_os = "linux")]
#[test]
fn reading_and_saving_many_walls_takes_memory_in_step_with_the_file() {
    let walls = (0..20_000)
        .map(|n| table("wall", &format!("from = [{0}, {1}]; to = [{0}, {1}.5]", 50 + n % 200, n / 200)));
    let folder = Folder::with("s.toml", duel().replace("[40, 21]", "[300, 101]") + &String::from_iter(walls));
    folder.write("bare.toml", duel());
    let [bare, full] = ["bare", "s"]
        .map(|it| peak(&folder, &format!("fire {it}.toml --by gunner --at orc -o {it}-after.toml")));
    assert!(full < bare + 40 * folder.read("s.toml").len(), "{bare} bytes, then {full}");

    folder.write(
        "s.toml",
        folder.read("s.toml") + &table("wall", "from = [1, 1]; to = [2, 1]; material = 'ston'"),
    );
    let last = folder.read("s.toml").lines().count();
    assert!(folder.refusal("check s.toml").contains(&format!("s.toml:{last}: unknown material")));
}

#[test]
fn an_accent_is_the_same_composed_or_not() {
    let (composed, decomposed) = ("ren\u{e9}", "rene\u{301}");
    let folder = Folder::with(
        "s.toml",
        duel().replacen("'orc'", &format!("'{composed}'"), 1).replace("orc", decomposed),
    );
    assert_eq!(
        folder.json(&format!("preview s.toml --by gunner --at {decomposed}"))["targets"][0]["id"],
        composed
    );
    folder.write("s.toml", folder.read("s.toml") + &foe(decomposed, 9, 9));
    assert!(folder.refusal("check s.toml").contains("two pieces have the id"));
}

#[test]
fn no_control_in_a_name_reaches_the_terminal() {
    let name = r#"name = "A\u001b[2J\u009b\u202e\r\nB""#;
    let pieces =
        creature("a", [1, 1], &format!("side = 'us'; weapon = 'pistol'; {name}")) + &enemy("b", [3, 1], "");
    let folder = Folder::with(
        "s.toml",
        text("fifth-war", &(pieces + &order("a", "do = 'wait'") + &table("plan", name))),
    );
    folder.write("bad.toml", "size = [4, 4]\nrules = \"\\u001b[2J\"");
    let commands = [
        "run s.toml --rounds 1",
        "run s.toml --rounds 1 --json",
        "simulate s.toml --trials 2",
        "simulate s.toml --trials 2 --csv",
        "check bad.toml",
    ];
    for command in commands {
        let Run { out, err, .. } = folder.run(command);
        let said = out + &err;
        assert!(
            said.contains("\\u001b[2J")
                && !said.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r'])
                && !said.contains("\nB"),
            "{said}"
        );
    }
    assert!(texts(&folder.json("run s.toml --rounds 1"))[0].starts_with("A\u{1b}[2J\u{9b}"));
}

#[test]
fn a_slip_in_the_toml_is_named_and_not_its_effect() {
    let pieces = creature("a", [1, 1], "") + &object("gun", "cannon", [2, 1], "crew = ['a']");
    let slips = [
        (r#"rules = "house\swivel.toml""#.to_owned(), "write / in a path, or use 'single quotes'"),
        (r#"rules = "C:\Users\me.toml""#.into(), "write / in a path"),
        (r#"rules = "house\new.toml""#.into(), "write / in a path"),
        (creature("a", [1, 1], "attack = 40000"), "from -32768 to 32767"),
        (creature("a", [1, 1], "hit_dice = -1"), "from 0 to 65535"),
        (pieces.clone() + "[creature]\nat = [3, 3]", "as [[creature]]"),
        ("[creature]\nat = [3, 3]\n".to_owned() + &pieces, "as [[creature]]"),
        ("[wall]\nfrom = [3, 3]".into(), "as [[wall]]"),
        ("[[drill]]\nside = 'us'".into(), "as [drill]"),
        (pieces.replacen("'a'", "'gun'", 1), "two pieces have the id `gun`"),
    ];
    for (rest, cause) in slips {
        let message = Folder::with("s.toml", format!("size = [5, 5]\n{rest}")).refusal("check s.toml");
        assert!(message.contains(cause), "{rest}\n{message}");
    }
    let tabbed = Folder::with(
        "s.toml",
        r#"size = [5, 5]
picture = { file = "maps\tomb.png" }"#,
    );
    assert!(tabbed.run("check s.toml").out.contains("write / in a path"));
}
