//! Lists of resistances, immunities, weaknesses and special qualities.

use super::draft::Draft;
use super::scan::{has_any, is_one_of, kind_named, number, numbers, split_outside, starts_with_any, words};
use crate::rules::{Evasion, Name};

/// What a bare kind of damage in a list means.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Listed {
    Resist,
    Immune,
    Vulnerable,
    /// Nothing, and whatever else is there is a defence.
    Defence,
    /// Nothing, and most of what is there has no part in a fight.
    Quality,
}

const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];

/// Immunity to these changes no damage.
const CONDITIONS: &str = "blind|charm|deaf|exhaust|fright|grappl|incapac|paraly|petrif|poisoned|prone|restrain|stun|\
                          unconscious|sleep|disease|mind|fear|fatigue|death|energy drain|ability d|polymorph|nausea|none";

const KNOWN: [(&str, &str); 12] = [
    ("regenerat", "heals every round, and may get up again"),
    ("fast healing", "heals every round"),
    ("spell resistance|magic resistance", "spells may fail against it"),
    ("incorporeal", "weapons that are not magic pass through it"),
    ("swarm", "takes less from weapons, and more from area effects"),
    ("hardness|damage threshold", "shrugs off small amounts of damage"),
    ("ferocity|diehard", "fights on below 0 hit points"),
    ("amorphous|fortification", "critical hits may do no more than others"),
    ("displace|blur|blink|conceal|invisib|miss chance", "attacks may miss it whatever they roll"),
    ("split", "some weapons divide it and do no damage"),
    ("deflect arrows|rock catching", "may stop a missile"),
    ("fire shield|absor|heal|rejuvenat|half damage|immun|vulnerab|resist|protect", "a defence"),
];

impl Draft {
    /// `text` is in lower case.
    pub fn read_defences(&mut self, text: &str, listed: Listed) {
        for group in split_outside(text, ";") {
            let limit =
                [" from ", " while ", " that ", " if ", " except ", " when "].map(|it| group.find(it));
            match limit.into_iter().flatten().min().filter(|_| listed.is_of_kinds()) {
                // Powder is not magic, silver or adamantine.
                Some(at) if is_mundane(group) && !has_any(group, " while | if | when ") => {
                    self.read_list(&group[..at], listed)
                }
                Some(_) => self.other_defences.add(listed.name(), group),
                None => self.read_list(group, listed),
            }
        }
    }

    fn read_list(&mut self, text: &str, listed: Listed) {
        let mut now = listed;
        // In `resistance to cold and fire 5` the figure is for both.
        let mut awaiting = Vec::new();
        for item in split_outside(text, ",") {
            let item = item.trim_start_matches("and ").trim_end_matches('.');
            if self.read_reduction(item) {
                now = listed;
                continue;
            }
            let is_of_kinds = now.is_of_kinds() || Listed::said_in(item).0.is_some();
            for part in split_outside(item, if is_of_kinds { " and | or |/| & " } else { "," }) {
                let (said, part) = Listed::said_in(part);
                now = said.unwrap_or(now);
                let is_filler = |it: &&str| {
                    is_one_of(it, "to|damage|nonmagical|non|magical|resistance|immunity|vulnerability")
                };
                let kinds: Option<Vec<_>> = words(part).filter(|it| !is_filler(it)).map(kind_named).collect();
                let is_magic_only = part.starts_with("magical");
                match (kinds.filter(|it| !it.is_empty() && !is_magic_only), now) {
                    (Some(kinds), Listed::Resist) => {
                        awaiting.extend(kinds);
                        if let Some((points, _)) = numbers(part).next() {
                            awaiting.drain(..).for_each(|kind| self.reduce(kind, points));
                        }
                    }
                    (Some(kinds), Listed::Immune | Listed::Vulnerable) if numbers(part).next().is_none() => {
                        kinds.into_iter().for_each(|kind| self.list(kind, now));
                    }
                    (_, Listed::Immune) if starts_with_any(part, CONDITIONS) => {}
                    _ if said.is_some() || now == listed => self.read_quality(part, now),
                    _ => {
                        // A list inside a longer one has ended, unless this is more of it.
                        let is_more = item.len() > part.len() || has_any(part, "critical|weapon|magic");
                        now = if is_more { now } else { listed };
                        self.read_quality(part, now);
                    }
                }
            }
        }
        awaiting.into_iter().for_each(|kind| self.list(kind, Listed::Resist));
    }

    pub fn list(&mut self, kind: &str, listed: Listed) {
        let list = match listed {
            Listed::Resist => &mut self.defences.resist,
            Listed::Immune => &mut self.defences.immune,
            _ => &mut self.defences.vulnerable,
        };
        if list.iter().all(|it| it.as_ref() != kind) {
            list.push(Name::new(kind));
        }
    }

    pub fn reduce(&mut self, kind: &str, points: i16) {
        let (list, points) = (&mut self.defences.reduce, points.unsigned_abs());
        match list.iter_mut().find(|it| it.0.as_ref() == kind) {
            Some((_, old)) => *old = points.max(*old),
            None => list.extend((points > 0).then(|| (Name::new(kind), points))),
        }
    }

    /// `damage reduction 5/magic`. Of all that can get past it, an attack here has only its kind of damage.
    fn read_reduction(&mut self, item: &str) -> bool {
        let figures = item.strip_prefix("damage reduction").or_else(|| item.strip_prefix("dr"));
        let Some((points, past)) = figures.and_then(|it| number(it.trim_start_matches(':'))) else {
            return false;
        };
        if has_any(past, "(|vs|against|while") {
            self.other_defences.add("Damage reduction", &format!("{points}{past}"));
            return true;
        }
        let ways = split_outside(past.trim_start_matches(['/', ' ']), " or ");
        let held = PHYSICAL.into_iter().filter(|kind| !ways.contains(kind));
        match held.clone().count() {
            3 => self.reduce("physical", points),
            _ => held.for_each(|kind| self.reduce(kind, points)),
        }
        true
    }

    /// Whether the text is an old-school way of saying that common weapons do it no harm. If so, they do none.
    pub fn read_weapon_immunity(&mut self, text: &str) -> bool {
        const WAYS: &str =
            "only be harmed by|only harmed by|harmed only by|only be hit by|hit only by|only hit by";
        let is_said = has_any(text, WAYS)
            && has_any(text, "magic|silver")
            && !has_any(text, "blunt|edged|unless|while|form")
            || text.contains("better weapon to hit");
        if is_said {
            self.list("physical", Listed::Immune);
            self.assumed
                .add("Immunity to common weapons", "taken to cover physical damage, and no other kind");
        }
        is_said
    }

    pub fn read_quality(&mut self, text: &str, listed: Listed) {
        if self.read_weapon_immunity(text) {
            return;
        }
        const NO_BLOOD: &str = "undead traits|construct traits|elemental traits|ooze traits|plant traits";
        let text = text.strip_prefix("sr ").map_or(text.into(), |it| format!("spell resistance {it}"));
        let known = KNOWN.iter().find(|it| has_any(&text, it.0)).map(|it| it.1);
        match (&*text, listed) {
            ("evasion", _) => self.defences.evasion = self.defences.evasion.max(Evasion::Plain),
            ("weapon damage", Listed::Immune) => self.list("physical", listed),
            ("improved evasion", _) => self.defences.evasion = Evasion::Improved,
            (text, _) if is_one_of(text, NO_BLOOD) => {
                self.list("poison", Listed::Immune);
                self.other_defences.add(text, "any immunity to critical hits and stunning");
            }
            (text, _)
                if words(text).next().is_none()
                    || is_one_of(text, "none|nil|magic resistance: nil|magic resistance: standard") => {}
            (text, _) if has_any(text, "channel resist|turn resist|uncanny dodge|trap sense|bravery") => {}
            (text, Listed::Resist | Listed::Immune | Listed::Vulnerable)
                if !starts_with_any(text, "spell res|regen|fast|swarm") =>
            {
                self.other_defences.add(listed.name(), text);
            }
            (_, Listed::Quality) if known.is_none() => {}
            (text, _) => self.other_defences.add(text, known.unwrap_or("a special ability")),
        }
    }
}

fn is_mundane(text: &str) -> bool {
    has_any(text, "nonmagic|non-magic|non magic|t magic")
}

impl Listed {
    fn is_of_kinds(self) -> bool {
        !matches!(self, Self::Defence | Self::Quality)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Resist => "Resistance",
            Self::Immune => "Immunity",
            Self::Vulnerable => "Weakness",
            Self::Defence | Self::Quality => "Defence",
        }
    }

    /// What `immunity to fire` or `fire immunity` says of itself, and the part that names the damage.
    fn said_in(text: &str) -> (Option<Self>, &str) {
        for (stem, listed) in
            [("resist", Self::Resist), ("immun", Self::Immune), ("vulnerab", Self::Vulnerable)]
        {
            if text.starts_with(stem) {
                let rest = text.trim_start_matches(char::is_alphabetic).trim_start();
                return (Some(listed), rest.strip_prefix("to ").unwrap_or(rest));
            }
            if text
                .split_once(' ')
                .is_some_and(|(kind, rest)| kind_named(kind).is_some() && rest.starts_with(stem))
            {
                return (Some(listed), text);
            }
        }
        (None, text)
    }
}
