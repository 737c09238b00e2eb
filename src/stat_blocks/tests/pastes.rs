use super::*;
use crate::stat_blocks::MOST_BYTES;

const TEXTS: [&str; 7] =
    [FIFTH_2014, THIRD_TABLE, SIDE_BY_SIDE, FIFTH_2024, OLD_SCHOOL, THIRD_LATE, PATHFINDER];

/// With hard line breaks, as from a PDF.
fn wrapped(text: &str, width: usize) -> String {
    let wrap = |line: &str| {
        let mut used = 0;
        let words = line.split(' ').flat_map(|word| {
            let is_full = used > 0 && used + word.len() > width;
            used = if is_full { 0 } else { used } + word.len() + 1;
            [if is_full { "\n" } else { " " }, word]
        });
        words.collect::<String>() + "\n"
    };
    text.lines().map(wrap).collect()
}

#[test]
fn a_block_reads_the_same_however_it_was_saved() {
    for text in TEXTS {
        let quoted: String = text.lines().map(|line| format!("> {line}\n")).collect();
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let coloured: String = text.lines().map(|line| format!("\u{1b}[1;32m{line}\u{1b}[0m\n")).collect();
        for other in [windows, coloured, text.replace(' ', "\u{a0}"), text.replace(['−', '–'], "-"), quoted]
        {
            assert_eq!(read(&other), read(text), "{other}");
        }
    }
}

#[test]
fn a_block_reads_the_same_wherever_its_lines_are_broken() {
    for text in [FIFTH_2014, FIFTH_2024, THIRD_TABLE, THIRD_LATE, PATHFINDER, OLD_SCHOOL] {
        for width in (30..80).step_by(2) {
            assert_eq!(read(&wrapped(text, width)), read(text), "{}", wrapped(text, width));
        }
    }
    assert_eq!(read(&FIFTH_2014.replace("piercing, and", "pierc-\ning, and")), read(FIFTH_2014));
    assert_eq!(read(&FIFTH_2014.replace('\n', " ")), read(FIFTH_2014));
}

#[test]
fn markdown_and_html_are_only_marks() {
    let marked = FIFTH_2014
        .replace(
            "Kiln Drake\nLarge dragon, neutral evil",
            "{{monster,frame\n## Kiln Drake\n*Large dragon, neutral evil*\n___",
        )
        .replace("Armor Class", "- **Armor Class** ::")
        .replace("Hit Points", "<b>Hit&nbsp;Points</b><br>")
        .replace("STR DEX CON INT WIS CHA", "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|:-:|:-:|:-:|:-:|")
        .replace("Immunities fire", "Immunities [fire](/rules/fire)")
        .replace("Actions", "### Actions")
        .replace("Jaws. Melee Weapon Attack:", "***Jaws.*** _Melee Weapon Attack:_")
        .replace('\n', "\n\n");
    assert_eq!(read(&(marked + "Kiln drakes attack potters, and do much damage.\n}}")), read(FIFTH_2014));
}

#[test]
fn blocks_of_any_layout_can_share_a_paste() {
    let each: Vec<_> = TEXTS.iter().flat_map(|text| read(text).unwrap()).collect();
    assert_eq!(each.len(), 9);
    for between in ["", "\n"] {
        assert_eq!(read(&TEXTS.join(between)).as_ref(), Ok(&each));
    }
}

#[test]
fn our_own_tables_are_read_as_a_bestiary() {
    let block = one("[[creature]]\nname = 'Porter'\nhp = 7\nresist = ['cold']");
    assert_eq!((&*block.name, block.creature.hp, &*defences(&block)), ("Porter", 7, "resist cold"));
    assert_eq!(read("[[creature]]\nname = 'Porter'\nhpp = 7").unwrap_err().line(), Some(3));
}

#[test]
fn a_block_that_lacks_a_figure_is_refused_and_borrows_none_from_the_next() {
    for (text, line, cause) in [
        (String::new(), None, "no armour class or hit points"),
        ("The drake has armour and hits hard.".into(), None, "no armour class or hit points"),
        (
            FIFTH_2014.replace("Armor Class", "Plating") + FIFTH_2024,
            Some(4),
            "`Kiln Drake` has no armour class",
        ),
        ("Rat\nAC 11\n\nMouse\nHP 1\nAC 12".into(), Some(2), "`Rat` has no hit points"),
        ("Rat: AC 7, HD 1. Mouse: AC 8, HD 1".into(), Some(1), "run together"),
        (" ".repeat(MOST_BYTES + 1), None, "limit of 8 MB"),
    ] {
        let problem = read(&text).unwrap_err();
        assert_eq!((problem.line(), problem.cause().contains(cause)), (line, true), "{problem}");
    }
}

#[test]
fn a_defence_in_loose_words_is_not_dropped() {
    for words in ["This one is immune to every flame that is lit.", "Gear ring of fire resistance"] {
        assert_eq!(notes(&one(&format!("Adept\nAC 12\nHP 9\n{words}")))[1], "Unread text");
    }
}

#[test]
fn every_figure_that_is_not_given_is_listed() {
    let listed = "Name, Size, Touch AC, Saves, Strength, Speed, Attack, Melee damage";
    assert_eq!(notes(&one("AC 13\nHP 1,200"))[0], listed);
    let choice = one("Adept\nAC 12 (15 when warded)\nHP 30 + 5 for each ward");
    assert!(notes(&choice)[0].starts_with("Hit points, AC, "));
}

#[test]
fn an_attack_that_is_not_counted_is_said() {
    let notes = |text| Vec::from_iter(one(text).creature.traits().notes().map(String::from)).join("\n");
    assert!(notes("Ash wyrm: AC 2, HD 6, #AT 2 claws/1 bite + breath, D 1-4/1-4/2-12").contains("breath"));
    let many = "Knot eel\nArmor Class 12\nHit Points 30\nActions\nMultiattack. It makes as many nips as it has knots.\nNip. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 4 (1d4 + 2) piercing damage.";
    assert!(notes(many).contains("Attacks: taken as 1"));
}
