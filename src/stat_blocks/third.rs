//! What 3.5 and Pathfinder say by a creature's subtypes and its list of special attacks.

use rustc_hash::FxHashMap;

use super::block::{Block, Feature};
use super::defences::Listed;
use super::draft::Draft;
use super::labels::Label;
use super::scan::{has_any, is_one_of, split_outside, words};

impl Draft {
    pub fn read_third(&mut self, block: &Block<'_>) {
        let full = block.get(Label::FullAttack).filter(|it| it.contains('('));
        self.read_attack_lists(block.all(if full.is_some() { Label::FullAttack } else { Label::Attack }));
        let kind = block.get(Label::Size).unwrap_or(&block.run.kind);
        for word in words(kind) {
            match word {
                "fire" | "cold" => {
                    self.list(word, Listed::Immune);
                    self.list(if word == "fire" { "cold" } else { "fire" }, Listed::Vulnerable);
                }
                "incorporeal" => self.read_quality(word, Listed::Defence),
                "swarm" => self.read_quality("swarm traits", Listed::Defence),
                _ => {}
            }
        }
        if !self.defences.vulnerable.is_empty() {
            self.other_defences
                .add("Lesser vulnerability", "its edition adds half, but here the damage is doubled");
        }
    }

    /// The list of them, and the features that explain them or add to them. Old-school blocks do the same.
    pub fn read_special_attacks(&mut self, block: &Block<'_>, features: &[Feature]) {
        let mut explained: FxHashMap<_, _> =
            features.iter().rev().map(|it| (it.title().to_ascii_lowercase(), it)).collect();
        for item in block.all(Label::SpecialAttacks).flat_map(|it| split_outside(it, ",|;")) {
            let (name, detail) = item
                .split_at(item.find(|it: char| it.is_numeric() || "(+".contains(it)).unwrap_or(item.len()));
            let (name, paragraph) = (name.trim(), explained.remove(name.trim()).map_or("", |it| &it.text));
            let text = format!("{detail} {}", paragraph.to_ascii_lowercase());
            let is_aimed = !has_any(&text, "radius|killed|dies");
            if !(is_aimed && self.read_effect(name, "", &text, false))
                && item.contains(char::is_alphabetic)
                && !is_one_of(name, "none|nil")
            {
                let what = [paragraph, detail, "a special attack"].into_iter().find(|it| !it.is_empty());
                self.other_attacks
                    .add(if name.is_empty() { "Special attack" } else { name }, what.unwrap_or_default());
            }
        }
        for feature in features {
            let (name, text) = (feature.title().to_ascii_lowercase(), feature.text.to_ascii_lowercase());
            let is_new = explained.remove(&name).is_some() && name != "evasion";
            let is_read = is_new
                && (name.contains("breath") && self.read_effect(&name, "", &text, false)
                    || self.read_weapon_immunity(&text));
            if is_new && !is_read {
                self.note_feature(feature, &name, &text);
            }
        }
    }
}
