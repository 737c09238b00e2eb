use super::*;
use crate::stat_blocks::is_actor;

#[test]
fn an_actor_has_its_figures_worked_out_from_its_scores_and_items() {
    let keeper = one(ACTOR);
    assert_eq!(figures(&keeper), "Toll Keeper: medium hp 58 ac 18/13 [2, 6, -1] str 15 speed 30/0");
    assert_eq!(blows(&keeper), "2 at +5: 1d10+2 bludgeoning + 1d4 thunder");
    assert_eq!(defences(&keeper), "resist fire");
    assert_eq!(effects(&keeper), ["horn: 15 ft cone, 3d6 thunder, constitution 13, recharge 4"]);
    assert_eq!(notes(&keeper), ["Touch AC", "Resistance", "Spells"]);
}

#[test]
fn an_old_actor_keeps_them_under_data() {
    let imp = one(OLD_ACTOR);
    assert_eq!(figures(&imp), "Gutter Imp: tiny hp 9 ac 13/13 [0, 3, 3] str 6 speed 20/40");
    assert_eq!(blows(&imp), "1 at +6: 1d4+3 piercing");
    assert_eq!(defences(&imp), "resist physical, immune poison");
    assert_eq!(imp.creature.traits().other_attacks, ["Needle: The wound itches."]);
    let sometimes = one(&OLD_ACTOR.replace("</b>. The wound itches", "</b>, plus 1d6 more if it is hidden"));
    assert_eq!(sometimes.creature.traits().other_attacks, ["Needle: plus 1d6 more if it is hidden."]);
}

#[test]
fn armour_class_follows_the_way_that_the_actor_names() {
    let with =
        |ac: &str| read(&ACTOR.replace(r#""calc": "default", "flat": null"#, ac)).map(|it| it[0].creature.ac);
    for (ac, wanted) in [
        (r#""calc": "flat", "flat": 11"#, 11),
        (r#""calc": "natural", "flat": 11"#, 13),
        (r#""calc": "mage""#, 18),
        (r#""calc": "unarmoredBarb""#, 17),
        (r#""calc": "custom", "formula": "12 + @abilities.wis.mod + @prof""#, 16),
    ] {
        assert_eq!(with(ac), Ok(wanted), "{ac}");
    }
    let unknown = with(r#""calc": "custom", "formula": "max(12, @luck)""#).unwrap_err();
    assert!(unknown.cause().contains("no armour class"));
    assert_eq!(one(&ACTOR.replace(r#""equipped": true"#, r#""equipped": false"#)).creature.ac, 13);
}

#[test]
fn an_active_effect_is_named_since_it_is_not_applied() {
    let effect = r#""effects": [{"name": "Ward", "changes": [{"key": "system.attributes.ac.bonus", "value": "1"}]}], "items""#;
    assert_eq!(notes(&one(&ACTOR.replace(r#""items""#, effect)))[1], "Resistance, Ward");
}

#[test]
fn actors_come_alone_in_a_list_or_a_line_each_and_a_map_is_none() {
    for text in [format!("\u{feff}[{ACTOR}, {OLD_ACTOR}]"), format!("{OLD_ACTOR}\n{ACTOR}\n")] {
        assert_eq!((is_actor(&text), read(&text).unwrap().len()), (true, 2));
    }
    assert_eq!(read(&format!("```json\n{ACTOR}\n```\n")), read(ACTOR));
    let map = format!(r#"{{"width": 9, "tokens": [{{"delta": {ACTOR}}}]}}"#);
    assert!(!is_actor(&map) && !is_actor(FIFTH_2014));
    assert!(read(&map).unwrap_err().cause().contains("no Foundry actor"));
    assert!(read(&ACTOR[..200]).unwrap_err().cause().contains("ends too soon"));
    let other = ACTOR.replace(r#""details""#, r#""saves": {}, "details""#);
    assert!(read(&other).unwrap_err().cause().contains("dnd5e"));
}
