//! From a block's fields to its figures, in whichever edition it is.

use super::abilities::{self, Ability, DEXTERITY, OF_SAVES, STRENGTH};
use super::block::{Block, Feature};
use super::defences::Listed;
use super::draft::Draft;
use super::labels::Label;
use super::old_school::bracketed;
use super::scan::{
    bonus_after, has_any, is_one_of, number, number_after, numbers, split_outside, starts_with_any, words,
};
use super::split::SIZES;
use crate::grid::Feet;
use crate::rules::Size;
use crate::scene::StatBlock;

#[derive(Clone, Copy, PartialEq)]
enum Edition {
    Fifth,
    /// And Pathfinder.
    Third,
    OldSchool,
}

fn edition(block: &Block<'_>, has_abilities: bool) -> Edition {
    let ac = block.get(Label::Ac).unwrap_or_default();
    let is_fifths = |it: &Feature| has_any(&it.text, "Hit:|hit:");
    let has = |label| block.get(label).is_some();
    if has_any(ac, "touch|flat-footed") || block.all(Label::Saves).any(|it| it.starts_with("fort")) {
        Edition::Third
    } else if block.features.iter().any(is_fifths) || has_abilities && !block.run.kind.is_empty() {
        Edition::Fifth
    } else if has(Label::HitDice)
        || has(Label::Thac0)
        || has(Label::Damage)
        || number(ac).is_some_and(|(ac, rest)| ac < 10 && !has_abilities || bracketed(rest).is_some())
    {
        Edition::OldSchool
    } else {
        Edition::Fifth
    }
}

pub(super) fn read(block: &Block<'_>) -> Result<StatBlock, String> {
    let abilities = abilities::read(&block.run.lines);
    let edition = edition(block, abilities[DEXTERITY].modifier.is_some());
    let mut draft = Draft { name: block.run.name.clone(), ..Draft::default() };
    draft.read_hit_points(block)?;
    if draft.hp.is_none() || draft.hit_dice.is_none() {
        let rolled = block.get(Label::Hp).filter(|it| number(it).is_some_and(|it| it.1.starts_with('d')));
        draft.read_hit_dice(block.get(Label::HitDice).or(rolled).unwrap_or_default());
    }
    draft.read_ac(block.get(Label::Ac).unwrap_or_default(), edition);
    draft.read_size(block.get(Label::Size).unwrap_or(&block.run.kind));
    draft.read_saves(block, abilities, edition);
    draft.initiative = block.get(Label::Initiative).and_then(number).map(|it| it.0);
    if edition != Edition::OldSchool {
        draft.read_speeds(block.get(Label::Speed).unwrap_or_default());
    }
    for (label, text) in &block.fields {
        match label {
            Label::Resist => draft.read_defences(text, Listed::Resist),
            Label::Immune => draft.read_defences(text, Listed::Immune),
            Label::Vulnerable => draft.read_defences(text, Listed::Vulnerable),
            Label::Defences => draft.read_defences(text, Listed::Defence),
            Label::Qualities | Label::Feats => draft.read_defences(text, Listed::Quality),
            // `hp 51 (6 HD); fast healing 2`.
            Label::Hp | Label::Saves | Label::Ac => {
                split_outside(text, ";")
                    .iter()
                    .skip(1)
                    .for_each(|it| draft.read_defences(it, Listed::Quality));
            }
            Label::Damage if edition != Edition::OldSchool => draft.other_attacks.add("Damage", text),
            Label::Ranged if text.contains(char::is_alphabetic) => draft.other_attacks.add("Ranged", text),
            Label::Spells => draft.other_attacks.add("Spells", text),
            _ => {}
        }
    }
    match edition {
        Edition::Fifth => {
            draft.read_features(&block.features);
            if draft.routine.is_empty() {
                draft.read_attack_lists(block.all(Label::Attack));
            }
        }
        Edition::Third => draft.read_third(block),
        Edition::OldSchool => draft.read_old_school(block),
    }
    draft.read_special_attacks(block, if edition == Edition::Fifth { &[] } else { &block.features });
    draft.note_unread(block);
    draft.finish()
}

impl Draft {
    fn read_hit_points(&mut self, block: &Block<'_>) -> Result<(), String> {
        let hit_dice = block.get(Label::HitDice).unwrap_or_default();
        let mut with_dice =
            numbers(hit_dice).filter(|it| starts_with_any(it.1.trim_start(), "hp|hit points"));
        let given = with_dice.next();
        let twice = |label| block.all(label).count() > 1;
        if with_dice.next().is_some() || twice(Label::Ac) && (twice(Label::Hp) || twice(Label::HitDice)) {
            return Err(
                "several creatures run together here; put each on lines of its own, or a tab between columns"
                    .into(),
            );
        }
        let text = block.get(Label::Hp).unwrap_or_default();
        // `(hp 14)` is inside brackets, so it is no field.
        let inside = || number_after(hit_dice, "hp").map(|it| (it, ""));
        let is_plain = |it: &(i16, &str)| !it.1.starts_with('d');
        // `HP 4d8+4 (22)` has its dice first.
        let stated =
            number(text).filter(is_plain).or_else(|| number(text.split_once('(')?.1).filter(is_plain));
        let Some((hp, rest)) = stated.or(given).or_else(inside) else { return Ok(()) };
        self.hp = Some(hp.into());
        let is_one_of_several =
            rest.trim_start().strip_prefix([',', '/', '+', '-', '.']).and_then(number).is_some();
        if is_one_of_several || rest.starts_with(" or ") || hit_dice.contains(&format!("/{hp}")) {
            self.assumed.add(
                "Hit points",
                &format!("taken as {hp}, from {}", if text.is_empty() { hit_dice } else { text }),
            );
        }
        let dice = split_outside(if hit_dice.is_empty() { text } else { hit_dice }, ";")
            .first()
            .copied()
            .unwrap_or_default();
        let stated = numbers(dice).find(|it| it.1.starts_with(" hd")).map(|it| it.0);
        let counts = numbers(dice).filter(|it| it.1.starts_with('d')).map(|it| it.0).take(10);
        self.hit_dice =
            stated.or(counts.reduce(i16::saturating_add)).map(i16::unsigned_abs).filter(|it| *it > 0);
        Ok(())
    }

    /// Text under no known label or name, if it looks as though it bears on damage.
    fn note_unread(&mut self, block: &Block<'_>) {
        let bears = |text: &&str| {
            let is_rolled = || numbers(text).any(|it| it.1.starts_with('d'));
            has_any(text, "immun|resist|vulnerab|regenerat") || text.contains("damage") && is_rolled()
        };
        let unread = block
            .all(Label::Other)
            .chain(block.all(Label::Initiative))
            .chain(block.loose.iter().copied())
            .filter(bears);
        let unread: Vec<_> = unread.collect();
        if !unread.is_empty() {
            self.other_defences.add("Unread text", &unread.join(" … "));
        }
    }

    fn read_ac(&mut self, text: &str, edition: Edition) {
        let Some((ac, rest)) = number(text) else { return };
        (self.ac, self.touch_ac) = (Some(ac), number_after(rest, "touch"));
        let has_more = match edition {
            Edition::Fifth => numbers(rest).any(|it| it.0 > 5) || rest.trim_start().starts_with('+'),
            Edition::Third | Edition::OldSchool => rest.contains(" or "),
        };
        if has_more {
            self.assumed.add("AC", &format!("the first is taken, from {text}"));
        }
    }

    fn read_size(&mut self, text: &str) {
        let letter =
            |word| ["t", "s", "m", "l", "h", "g"].iter().position(|it| *it == word).map(|at| Size::ALL[at]);
        let Some(word) = words(text).next() else { return };
        self.size = word.parse().ok().or(letter(word));
        if self.size.is_none() && is_one_of(word, SIZES) {
            let size = if word == "colossal" { Size::Gargantuan } else { Size::Tiny };
            self.size = Some(size);
            self.assumed.add("Size", &format!("{word} is taken as {size}"));
        }
    }

    fn read_saves(&mut self, block: &Block<'_>, abilities: [Ability; 6], edition: Edition) {
        (self.strength, self.dexterity_bonus) = (abilities[STRENGTH].score, abilities[DEXTERITY].modifier);
        let listed = |names| block.all(Label::Saves).find_map(|text| bonus_after(text, names));
        let third = ["fort|fortitude", "ref|reflex", "will"];
        for ((save, ability), third) in self.saves.iter_mut().zip(OF_SAVES).zip(third) {
            let Ability { save: in_table, modifier, .. } = abilities[ability];
            *save = match edition {
                Edition::Fifth => listed(abilities::names_of(ability)).or(in_table).or(modifier),
                Edition::Third | Edition::OldSchool => listed(third),
            };
        }
    }

    pub fn read_speeds(&mut self, text: &str) {
        for part in split_outside(text, ",|;") {
            let Some((figure, unit)) = numbers(part).next().filter(|_| !part.contains(['+', '-'])) else {
                continue;
            };
            let figure = u32::from(figure.unsigned_abs());
            let feet = Feet(match words(unit).next() {
                Some("m" | "meters" | "metres") => figure * 10 / 3,
                Some("squares") => figure * 5,
                _ => figure,
            });
            let way = words(part.split('(').next().unwrap_or(part))
                .find(|it| starts_with_any(it, "fly|swim|climb|burrow"));
            match way {
                Some("fly" | "flying") => _ = self.fly.get_or_insert(feet),
                Some(_) => {}
                None => _ = self.speed.get_or_insert(feet),
            }
        }
        // One that only flies or swims does not walk.
        if self.speed.is_none() && has_any(text, "fly|swim|climb|burrow") {
            self.speed = Some(Feet(0));
        }
    }
}
