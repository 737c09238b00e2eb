//! A creature as far as it has been read. Finishing it says what had to be assumed.

use indexmap::IndexSet;

use super::scan::{head, twice_mean};
use crate::grid::Feet;
use crate::rules::{Damage, DamageKind, Defences, Effects, Size};
use crate::scene::{Creature, Saves, StatBlock, Tactic, Traits};

/// One melee attack.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Blow {
    pub name: String,
    pub bonus: Option<i16>,
    pub damage: Damage,
    pub extra: Option<Damage>,
}

impl Blow {
    pub fn twice_mean(&self) -> u32 {
        twice_mean(self.damage.dice) + self.extra.map_or(0, |it| twice_mean(it.dice))
    }

    /// The better of two blows has the higher.
    pub fn rank(&self) -> (u32, Option<i16>) {
        (self.twice_mean(), self.bonus)
    }

    pub fn describe(&self) -> String {
        let bonus = self.bonus.map(|it| format!("{it:+} to hit, ")).unwrap_or_default();
        let extra = self.extra.map(|it| format!(" plus {it}")).unwrap_or_default();
        format!("{bonus}{}{extra}", self.damage)
    }
}

/// The blows of one turn, and how many there are of each.
pub(super) type Routine = Vec<(u8, Blow)>;

/// Lines of `Name: what it does`, each once.
#[derive(Default)]
pub(super) struct Notes(IndexSet<String>);

impl Notes {
    const LONGEST: usize = 160;

    pub fn add(&mut self, name: &str, text: &str) {
        let mut name = head(name.trim(), 60).replace(':', "");
        if let Some(first) = name.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        let text = text.trim_start_matches([' ', ',', ';', '.']).trim_end_matches([' ', ',', ';']);
        let short = head(text, Self::LONGEST);
        self.0.insert(match short.rsplit_once(' ').filter(|_| short.len() < text.len()) {
            Some((whole_words, _)) => format!("{name}: {whole_words}…"),
            None => format!("{name}: {short}"),
        });
    }

    pub fn into_lines(self) -> Vec<String> {
        self.0.into_iter().collect()
    }
}

/// A figure that is `None` was not given.
#[derive(Default)]
pub(super) struct Draft {
    pub name: String,
    pub size: Option<Size>,
    pub hp: Option<i32>,
    pub hit_dice: Option<u16>,
    pub ac: Option<i16>,
    pub touch_ac: Option<i16>,
    /// Fortitude, Reflex and Will.
    pub saves: [Option<i16>; 3],
    pub strength: Option<i16>,
    pub dexterity_bonus: Option<i16>,
    pub initiative: Option<i16>,
    pub speed: Option<Feet>,
    pub fly: Option<Feet>,
    /// For blows that have no bonus of their own.
    pub attack: Option<i16>,
    pub routine: Routine,
    pub defences: Defences,
    pub effects: Effects,
    pub assumed: Notes,
    pub other_attacks: Notes,
    pub other_defences: Notes,
}

impl Draft {
    pub fn finish(mut self) -> Result<StatBlock, String> {
        let who = if self.name.is_empty() { "this creature".into() } else { format!("`{}`", self.name) };
        let (hp, ac) = match (self.hp.filter(|hp| *hp > 0), self.ac) {
            (Some(hp), Some(ac)) => (hp, ac),
            (None, None) => return Err(format!("{who} has no armour class or hit points")),
            (None, _) => return Err(format!("{who} has no hit points; add a line such as `HP 20`")),
            (_, None) => return Err(format!("{who} has no armour class; add a line such as `AC 15`")),
        };
        let usual = Creature::default();
        let (blow, attacks) = self.one_blow();
        let attack = blow.as_ref().and_then(|it| it.bonus).or(self.attack);
        let touch_ac = self.touch_ac.unwrap_or(ac.min(10 + self.dexterity_bonus.unwrap_or(0)));
        let from_dexterity = if self.dexterity_bonus.is_some() { ", from its Dexterity" } else { "" };
        let no_kind = blow.as_ref().is_some_and(|it| it.damage.kind == DamageKind::PHYSICAL);
        let saves = ["Fortitude", "Reflex", "Will"].into_iter().zip(self.saves).filter(|it| it.1.is_none());
        let saves = saves.map(|it| it.0).collect::<Vec<_>>().join(", ");
        for (is_missing, name, taken) in [
            (self.name.is_empty(), "Name", "Creature".into()),
            (self.size.is_none(), "Size", usual.size.to_string()),
            (self.touch_ac.is_none(), "Touch AC", format!("{touch_ac}{from_dexterity}")),
            (!saves.is_empty(), "Saves", format!("+0 for {saves}")),
            (self.strength.is_none(), "Strength", usual.strength.to_string()),
            (self.speed.is_none(), "Speed", usual.speed.to_string()),
            (attack.is_none(), "Attack", "+0".into()),
            (blow.is_none(), "Melee damage", usual.melee.to_string()),
            (no_kind, "Kind of melee damage", "physical".into()),
        ] {
            if is_missing {
                self.assumed.add(name, &format!("not given; taken as {taken}"));
            }
        }
        let [fortitude, reflex, will] = self.saves.map(Option::unwrap_or_default);
        let mut creature = Creature {
            size: self.size.unwrap_or(usual.size),
            hp,
            max_hp: hp,
            ac,
            touch_ac: Some(touch_ac),
            attack: attack.unwrap_or(usual.attack),
            saves: Saves { fortitude, reflex, will },
            hit_dice: self.hit_dice,
            strength: self.strength.unwrap_or(usual.strength),
            speed: self.speed.unwrap_or(usual.speed),
            fly: self.fly.filter(|it| it.0 > 0),
            melee: blow.as_ref().map_or(usual.melee, |it| it.damage.dice),
            attacks,
            tactic: Tactic::Advance,
            initiative_bonus: self.initiative.or(self.dexterity_bonus).unwrap_or(0),
            ..usual
        };
        creature.set_traits(Traits {
            defences: self.defences,
            melee_kind: blow.as_ref().map(|it| it.damage.kind).unwrap_or_default(),
            melee_extra: blow.and_then(|it| it.extra),
            effects: Vec::new(),
            own_effects: self.effects,
            assumed: self.assumed.into_lines(),
            other_attacks: self.other_attacks.into_lines(),
            other_defences: self.other_defences.into_lines(),
        });
        Ok(StatBlock::new(if self.name.is_empty() { "Creature" } else { &self.name }, creature))
    }

    /// A creature has one kind of blow, so the best of a turn stands for all.
    fn one_blow(&mut self) -> (Option<Blow>, u8) {
        let blows = self.routine.iter().rev().map(|it| &it.1);
        let Some(best) = blows.max_by_key(|it| it.rank()) else { return (None, 1) };
        let count: u64 = self.routine.iter().map(|it| u64::from(it.0)).sum();
        let attacks = count.clamp(1, Creature::MOST_ATTACKS.into());
        if attacks < count
            || self.routine.iter().any(|(_, it)| it.rank() != best.rank() || it.damage != best.damage)
        {
            let given: u64 =
                self.routine.iter().map(|(n, it)| u64::from(*n) * u64::from(it.twice_mean())).sum();
            let (taken, given, name) = (attacks * u64::from(best.twice_mean()) / 2, given / 2, &best.name);
            let totals = (taken != given)
                .then(|| format!(", so {taken} damage if all hit where the block has {given}"));
            let text = format!("all {attacks} are taken as its best ({name}){}", totals.unwrap_or_default());
            self.other_attacks.add("Lesser attacks", &text);
        }
        (Some(best.clone()), attacks as u8)
    }
}
