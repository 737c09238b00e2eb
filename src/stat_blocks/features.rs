//! Traits and actions in sentences, as fifth edition has them.

use super::block::{Feature, Section};
use super::draft::{Blow, Draft};
use super::multiattack;
use super::scan::{damage, has_any, number, number_after, sentence, starts_with_any};
use crate::rules::Evasion;

/// More melee attacks than any creature has. It bounds the work of matching them to a Multiattack.
const MOST_BLOWS: usize = 40;

const DEFENCE_NAMES: &str = "resistance|regenerat|fortitude|incorporeal|swarm|parry|absorption|immun|suscept|weakness|\
                             vulnerab|avoidance|displace|invisib|relentless|split|dodge|deflect|shield|hypersens|ethereal";
const DEFENCE_WORDS: &str = "to its ac|to ac|resistance to|immune to|immunity to|no damage|halves|subjected to|\
                             rolls against it|rolls against the|temporary hit point|to 1 hit point|damage threshold|\
                             critical hit|be harmed|on dexterity saving|on constitution saving|on all saving|when the ward";
const ATTACK_WORDS: &str = "damage|attack|spell|casts|dc |save vers|save vs";

/// Whether a feature, in lower case, bears on the damage that its creature takes.
fn is_defence(name: &str, text: &str) -> bool {
    let heals = text.contains("regains") && text.contains("hit points") && !text.contains("new body");
    has_any(name, DEFENCE_NAMES) || has_any(text, DEFENCE_WORDS) || heals && !text.contains("dc ")
}

/// The blow in an attack, and where in the text anything else that it does begins.
fn blow(title: &str, text: &str) -> Option<(Blow, usize)> {
    let (roll, hit) =
        text.split_once("hit:").or_else(|| text.split_once(" hit ").filter(|it| damage(it.1).is_some()))?;
    if !has_any(roll, "melee|reach") {
        return None;
    }
    let bonus = roll.match_indices(['+', '-']).find_map(|(at, _)| number(&roll[at..])).map(|it| it.0);
    let (first, rest) = damage(hit.trim_start().trim_start_matches("the target takes "))?;
    let extra = sentence(rest).0.match_indices("plus ").next().map(|it| it.0 + 5);
    let extra =
        extra.or(rest.starts_with(" and ").then_some(5)).and_then(|at| Some((at, damage(&rest[at..])?)));
    let is_certain = |before: &str, after: &str| {
        !starts_with_any(after, " if | when | while | on | against ") && !before.contains("dc ")
    };
    let extra = extra.filter(|(at, (_, after))| is_certain(&rest[..*at], after));
    let told = extra.filter(|(at, _)| *at <= 7).map_or(rest, |(_, (_, after))| after);
    let blow = Blow { name: title.into(), bonus, damage: first, extra: extra.map(|(_, (it, _))| it) };
    Some((blow, text.len() - told.len()))
}

impl Draft {
    pub fn read_features(&mut self, features: &[Feature]) {
        let has_headings = features.iter().any(|it| it.section == Section::Actions);
        let (mut blows, mut others, mut multiattack, mut breath_limit) =
            (Vec::new(), Vec::new(), None, String::new());
        for feature in features {
            let (name, text) = (feature.name.to_ascii_lowercase(), feature.text.to_ascii_lowercase());
            let title = feature.title();
            let is_action =
                feature.section == Section::Actions || !has_headings && feature.section == Section::Traits;
            // A choice of breaths has its recharge on the heading.
            let limit = if name.contains("breath") && !name.contains('(') { &breath_limit } else { &name };
            if matches!(feature.section, Section::Legendary | Section::Lair | Section::Lore) {
                continue;
            } else if name.starts_with("multiattack") {
                multiattack.get_or_insert((text, &feature.text));
            } else if name == "evasion" {
                self.defences.evasion = Evasion::Improved;
            } else if name.starts_with("breath weapons") && !text.contains("dc ") {
                breath_limit = name;
            } else if let Some((blow, rest)) = blow(title, &text)
                .filter(|_| is_action && blows.len() < MOST_BLOWS && !has_any(&name, "recharge|/day"))
            {
                if text[rest..].contains(char::is_alphabetic) {
                    self.other_attacks.add(title, &feature.text[rest..]);
                }
                if let Some(range) = number_after(&text[..rest], "range") {
                    self.other_attacks.add(
                        &format!("{title} at range"),
                        &format!("the same attack, up to {range} ft away"),
                    );
                }
                blows.push(blow);
            } else if !(is_action && !has_any(&text, " dies") && self.read_effect(title, limit, &text, true))
            {
                others.extend(
                    Some(title).filter(|_| is_action && others.len() < MOST_BLOWS && text.contains("hit:")),
                );
                self.note_feature(feature, &name, &text);
            }
        }
        for (section, name) in [(Section::Legendary, "Legendary actions"), (Section::Lair, "Lair actions")] {
            let titles: Vec<_> =
                features.iter().filter(|it| it.section == section).map(Feature::title).collect();
            if !titles.is_empty() {
                self.other_attacks.add(name, &titles.join(", "));
            }
        }
        if let Some((text, as_given)) = multiattack {
            let is_whole;
            (self.routine, is_whole) = multiattack::read(&text, &blows, &others);
            if !is_whole {
                self.other_attacks.add("Multiattack in full", as_given);
            }
            if self.routine.iter().map(|it| u32::from(it.0)).sum::<u32>() < 2 {
                self.assumed.add("Attacks", "taken as 1, since no more could be counted in its Multiattack");
            }
        }
        if self.routine.is_empty() {
            self.routine.extend(blows.iter().rev().max_by_key(|it| it.rank()).map(|it| (1, it.clone())));
        }
        for blow in blows.iter().filter(|it| self.routine.iter().all(|(_, used)| used != *it)) {
            self.other_attacks.add(&blow.name, &blow.describe());
        }
    }

    /// `name` and `text` are the feature's, in lower case.
    pub fn note_feature(&mut self, feature: &Feature, name: &str, text: &str) {
        if is_defence(name, text) && !text.contains("hit:") {
            self.other_defences.add(feature.title(), &feature.text);
        } else if has_any(text, ATTACK_WORDS) || name.contains("spell") {
            self.other_attacks.add(feature.title(), &feature.text);
        }
    }
}
