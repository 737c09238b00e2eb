//! Invented creatures, one in each layout.

pub(crate) const ALL: &[&str] = &[
    FIFTH_2014,
    FIFTH_2024,
    THIRD_TABLE,
    SIDE_BY_SIDE,
    THIRD_LATE,
    PATHFINDER,
    OLD_SCHOOL,
    ACTOR,
    OLD_ACTOR,
];

pub(super) const FIFTH_2014: &str = "\
Kiln Drake
Large dragon, neutral evil
Armor Class 16 (natural armor)
Hit Points 76 (8d10 + 32)
Speed 30 ft., climb 20 ft., fly 50 ft.
STR DEX CON INT WIS CHA
18 (+4) 13 (+1) 18 (+4) 6 (−2) 9 (−1) 8 (−1)
Saving Throws Str +7, Con +7
Damage Vulnerabilities cold
Damage Resistances acid; bludgeoning, piercing, and slashing from nonmagical attacks
Damage Immunities fire
Condition Immunities poisoned
Senses darkvision 60 ft., passive Perception 9
Challenge 5 (1,800 XP)
Keen Nose. The drake smells smoke a mile off.
Regeneration. In a fire the drake regains 5 hit points a round.
Actions
Multiattack. The drake can use its Sooty Glare. It then makes three attacks: one with its jaws and two with its talons.
Jaws. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) piercing damage plus 3 (1d6) fire damage.
Talon. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 7 (1d6 + 4) slashing damage.
Cinder Breath (Recharge 5–6). Cinders fill a 20-foot cone. Whoever is there makes a DC 15 Dexterity saving throw, and takes 21 (6d6) fire damage, or half on a success.
";

pub(super) const FIFTH_2024: &str = "\
Fen Stalker
Medium or Small Fey (Reedfolk), Chaotic Neutral
AC 14 Initiative +4 (14)
HP 45 (7d8 + 14)
Speed 35 ft., Swim 30 ft.
\t\tMOD\tSAVE\t\t\tMOD\tSAVE\t\t\tMOD\tSAVE
STR\t9\t−1\t−1\tDEX\t18\t+4\t+6\tCON\t14\t+2\t+2
INT\t10\t+0\t+0\tWIS\t7\t−2\t−2\tCHA\t12\t+1\t+1
Resistances Cold
Immunities Poison; Charmed, Poisoned
CR 2 (XP 450; PB +2)
Traits
Evasion. It slips out of the way of blasts.
Actions
Multiattack. The stalker makes two Sickle attacks.
Sickle. Melee Attack Roll: +6, reach 5 ft. Hit: 7 (1d6 + 4) Slashing damage, plus 2 (1d4) Poison damage if the target is wading.
Reed Dart. Ranged Attack Roll: +6, range 20/60 ft. Hit: 6 (1d4 + 4) Piercing damage.
Marsh Fire (2/Day). Dexterity Saving Throw: DC 12, each creature in a 10-foot-radius Sphere centered on a point within 60 feet. Failure: 7 (2d6) Fire damage plus 3 (1d6) Poison damage. Success: Half damage.
Bellow (Recharge 6). Strength Saving Throw: DC 12, each creature in a 15-foot Cone. Failure: 7 (2d6) Thunder damage. Success: Half damage.
";

pub(super) const THIRD_TABLE: &str = "\
Tallow Brute
Size/Type:\tLarge Construct
Hit Dice:\t7d10+30 (68 hp)
Initiative:\t–1
Speed:\t20 ft. (4 squares)
Armor Class:\t18 (–1 size, –1 Dex, +10 natural), touch 8, flat-footed 18
Base Attack/Grapple:\t+5/+15
Attack:\tSlam +10 melee (2d6+6)
Full Attack:\t2 slams +10 melee (2d6+6 plus 1d4 fire) or lump +3 ranged (1d8+6)
Special Attacks:\tBreath weapon, smother
Special Qualities:\tDamage reduction 5/slashing, darkvision 60 ft., immunity to acid, cold, and sleep, resistance to electricity and sonic 10, spell resistance 14, vulnerability to fire
Saves:\tFort +2, Ref +1, Will –2
Abilities:\tStr 23, Dex 8, Con —, Int —, Wis 3, Cha 1
Combat
Breath Weapon (Su): Hot wax in a 30-foot line, twice per day; 4d6 points of fire damage, Reflex DC 13 half.
";

pub(super) const SIDE_BY_SIDE: &str = "\
MUD EEL
\tMud Eel, Young\tMud Eel, Elder
\tSmall Animal\tHuge Animal
Hit Dice:\t1d8+1 (5 hp)\t9d8+36 (76 hp)
Speed:\t10 ft. (2 squares)\t20 ft. (4 squares)
Armor Class:\t13 (+1 size, +2 Dex), touch 13, flat-footed 11\t15 (–2 size, +7 natural), touch 8, flat-footed 15
Full Attack:\tBite +1 melee (1d4)\tBite +11/+6 melee (2d6+10)
Special Qualities:\tEvasion\tDamage reduction 2/—
Saves:\tFort +3, Ref +4, Will +0\tFort +10, Ref +6, Will +3
Abilities:\tStr 10, Dex 15, Con 12\tStr 25, Dex 10, Con 18
";

pub(super) const THIRD_LATE: &str = "\
SALT WARDEN CR 6
Usually LN Medium outsider (earth)
Init +2; Senses darkvision 60 ft.; Listen +9
AC 20, touch 12, flat-footed 18; Dodge
(+2 Dex, +6 armor, +2 shield)
hp 59 (7 HD); fast healing 2; DR 5/bludgeoning and magic
Immune electricity, petrification
Resist acid 10, improved evasion; SR 16
Fort +9, Ref +7, Will +6
Speed 20 ft. (4 squares), fly 40 ft. (poor)
Melee +1 pick +12/+7 (1d6+5/×4) or
slam +11 (1d4+4)
Base Atk +7; Grp +11
Abilities Str 18, Dex 14, Con 18, Int 10, Wis 12, Cha 9
";

pub(super) const PATHFINDER: &str = "\
Rime Cur CR 4
XP 1,200
NE Medium magical beast (cold)
Init +2; Senses scent; Perception +7
DEFENSE
AC 17, touch 12, flat-footed 15 (+2 Dex,
+5 natural)
hp 42 (5d10+15); regeneration 2 (fire)
Fort +7, Ref +6, Will +2
Defensive Abilities evasion; DR 5/silver; Immune sleep; Resist acid 5, sonic 10
OFFENSE
Speed 50 ft.
Melee bite +8 (1d8+3 plus trip), 2 claws +8 (1d4+3)
Special Attacks breath weapon (15-ft. cone, DC 15, 4d6 cold), swallow whole (1d6 cold,
AC 12, 4 hp)
TACTICS
Base Statistics Out of the snow, it has
hp 32; Fort +5.
STATISTICS
Str 16, Dex 15, Con 16, Int 3, Wis 12, Cha 8
";

pub(super) const OLD_SCHOOL: &str = "\
Loft Shrike: AC 6 [13], HD 2+1* (10hp), Att 2 × talon (1d4), THAC0 17 [+2], MV 60’ (20’) / 180’ (60’) flying, ML 7
Ditch Trolls (3): AC 4; MV 12\"; HD 4+2; #AT 3; D 2-5/2-5/2-8; SD regeneration
";

pub(super) const ACTOR: &str = r#"{"name": "Toll Keeper", "type": "npc", "system": {
"abilities": {"str": {"value": 15}, "dex": {"value": 16, "proficient": 1}, "con": {"value": 14}, "wis": {"value": 9}},
"attributes": {"ac": {"calc": "default", "flat": null}, "hp": {"value": 20, "max": 58, "formula": "9d8 + 18"},
  "movement": {"walk": "30", "fly": null}},
"details": {"cr": 5}, "traits": {"size": "med", "dr": {"value": ["fire"], "custom": "damage from spells"}}},
"items": [
{"name": "Scale", "type": "equipment", "system": {"equipped": true, "type": {"value": "medium"}, "armor": {"value": 14, "dex": 2}}},
{"name": "Spare plate", "type": "equipment", "system": {"equipped": false, "type": {"value": "heavy"}, "armor": {"value": 18}}},
{"name": "Shield", "type": "equipment", "system": {"equipped": true, "type": {"value": "shield"}, "armor": {"value": 2}}},
{"name": "Multiattack", "type": "feat", "system": {"activities": {"a": {"activation": {"type": "action"}}},
  "description": {"value": "<p>The [[lookup @name lowercase]]{monster} makes two [[/item .bar]] attacks.</p>"}}},
{"_id": "bar", "name": "Gate Bar", "type": "weapon", "system": {"type": {"value": "martialM"},
  "damage": {"base": {"number": 1, "denomination": 10, "types": ["bludgeoning"]}},
  "activities": {"a": {"type": "attack", "damage": {"parts": [{"number": 1, "denomination": 4, "types": ["thunder"]}]}}}}},
{"name": "Horn", "type": "feat", "system": {"uses": {"max": "1", "recovery": [{"period": "recharge", "formula": "4"}]},
  "activities": {"a": {"type": "save", "activation": {"type": "action"}, "target": {"template": {"type": "cone", "size": "15"}},
  "save": {"ability": ["con"], "dc": {"calculation": "con"}},
  "damage": {"onSave": "half", "parts": [{"number": 3, "denomination": 6, "types": ["thunder"]}]}}}}},
{"name": "Snuff", "type": "spell", "system": {}}]}"#;

pub(super) const OLD_ACTOR: &str = r#"{"name": "Gutter Imp", "data": {
"abilities": {"str": {"value": 6}, "dex": {"value": 17}, "con": {"value": 10}, "wis": {"value": 12, "proficient": 1}},
"attributes": {"ac": {"value": 13}, "hp": {"value": 9, "max": 9}, "speed": {"value": "20 ft.", "special": "Fly 40 ft."}},
"details": {"cr": 0.5}, "traits": {"size": "tiny", "dr": {"value": ["physical"]}, "di": {"value": ["poison"]}}},
"items": [{"name": "Needle", "type": "weapon", "data": {"actionType": "mwak", "ability": "", "attackBonus": 1,
  "properties": {"fin": true}, "damage": {"parts": [["1d4 + @mod", "piercing"]]},
  "description": {"value": "<p>Hit: <b>5 (1d4 + 3) piercing damage</b>. The wound itches.</p>"}}}]}"#;
