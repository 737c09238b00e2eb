//! An actor's items, worded as the features of a printed block so that one reader serves both.

use serde_json::Value;

use super::abilities::long_name;
use super::actor::{Actor, figure, holds, list, system, text};
use super::block::{Feature, Section};
use super::lines;
use super::scan::{has_any, head, sentence};
use crate::dice::Dice;

/// What an item does, in either form of file.
struct Use<'a> {
    /// The item's `system`.
    item: &'a Value,
    /// One of its activities or, in old files, the item again.
    activity: &'a Value,
    is_weapon: bool,
}

impl Use<'_> {
    fn is_old(&self) -> bool {
        std::ptr::eq(self.item, self.activity)
    }

    fn is_attack(&self) -> bool {
        self.activity["type"] == "attack" || text(&self.activity["actionType"]).ends_with("ak")
    }

    fn is_ranged(&self) -> bool {
        match text(&self.activity["attack"]["type"]["value"]) {
            "" if self.is_old() => text(&self.item["actionType"]).starts_with('r'),
            "" => {
                let (kind, range) = (text(&self.item["type"]["value"]), &self.item["range"]);
                let reaches =
                    figure(&range["reach"]).is_some() || figure(&range["value"]).is_none_or(|it| it <= 15);
                kind.ends_with('R') || kind == "natural" && !reaches
            }
            kind => kind == "ranged",
        }
    }

    fn area(&self) -> Option<(&str, i16)> {
        let target = &self.activity["target"];
        let (area, size) = if self.is_old() { (target, "value") } else { (&target["template"], "size") };
        Some((text(&area["type"]), figure(&area[size])?))
    }
}

impl Actor<'_> {
    pub fn features(&self) -> Vec<Feature> {
        let names = self.items.iter().map(|it| (text(&it["_id"]), text(&it["name"]))).collect();
        let wanted = self.items.iter().filter(|it| it["type"] == "weapon" || it["type"] == "feat");
        wanted.map(|item| self.feature(item, &names)).collect()
    }

    fn feature(&self, json: &Value, names: &ItemNames<'_>) -> Feature {
        let item = system(json);
        let activities = item["activities"].as_object().into_iter().flat_map(|it| it.values());
        let rank = |it: &&Value| {
            ["attack", "save", "damage"].iter().position(|kind| it["type"] == *kind).unwrap_or(3)
        };
        let used = Use {
            item,
            activity: activities.min_by_key(rank).unwrap_or(item),
            is_weapon: json["type"] == "weapon",
        };
        let section = match text(&used.activity["activation"]["type"]) {
            "action" => Section::Actions,
            "legendary" | "mythic" => Section::Legendary,
            "lair" => Section::Lair,
            kind if kind == "bonus" || kind.starts_with("reaction") => Section::Besides,
            _ if used.is_weapon => Section::Actions,
            _ => Section::Traits,
        };
        let (own, described) = (self.ability_bonus(&used), text(&item["description"]["value"]));
        let damage = self.damage(&used, own);
        let described = self.plain(described, &used, head(damage.as_deref().unwrap_or("some"), 200), names);
        let text = match (used.is_attack(), damage) {
            (true, Some(damage)) if let Some(roll) = self.attack_roll(&used, own) => {
                let besides = besides_damage(&described, &damage);
                format!("{roll} Hit: {damage} damage. {besides}")
            }
            (false, Some(damage)) if let Some(save) = self.save_for_half(&used) => {
                format!("{save}, {damage} damage. {described}")
            }
            _ => described,
        };
        Feature {
            name: format!("{}{}", head(self::text(&json["name"]), 100), limit(&used)),
            text: text.trim().into(),
            section,
        }
    }

    fn ability_bonus(&self, used: &Use<'_>) -> i16 {
        let named =
            text(if used.is_old() { &used.item["ability"] } else { &used.activity["attack"]["ability"] });
        let is_spell = used.activity["attack"]["type"]["classification"] == "spell"
            || text(&used.item["actionType"]).ends_with("sak");
        let is_natural = !used.is_old() && used.item["type"]["value"] == "natural";
        match named {
            "spellcasting" | "" if is_spell || !named.is_empty() => {
                self.modifier(text(&self.system["attributes"]["spellcasting"]))
            }
            "" if is_natural || holds(&used.item["properties"], "fin") => {
                self.modifier("str").max(self.modifier("dex"))
            }
            "" => self.modifier(if used.is_ranged() { "dex" } else { "str" }),
            named => self.modifier(named),
        }
        .unwrap_or(0)
    }

    fn attack_roll(&self, used: &Use<'_>, own: i16) -> Option<String> {
        let (attack, range) = (&used.activity["attack"], &used.item["range"]);
        let typed =
            self.bonus(if attack["bonus"].is_null() { &used.item["attackBonus"] } else { &attack["bonus"] })?;
        let is_proficient = used.item["proficient"] != false && used.item["proficient"] != 0;
        let magic = self.bonus(&used.item["magicalBonus"])?;
        let bonus = typed
            + if attack["flat"] == true {
                0
            } else {
                own + magic + i16::from(is_proficient) * self.proficiency
            };
        let is_thrown = used.is_ranged() || holds(&used.item["properties"], "thr");
        let range = figure(&range["value"])
            .filter(|_| is_thrown)
            .map(|it| format!(", range {it} ft"))
            .unwrap_or_default();
        Some(format!("{} attack: {bonus:+}{range}.", if used.is_ranged() { "Ranged" } else { "Melee" }))
    }

    /// `2d6+3 slashing plus 1d6 fire`.
    fn damage(&self, used: &Use<'_>, own: i16) -> Option<String> {
        let listed = &used.activity["damage"];
        let has_base = used.is_weapon && used.activity["type"] == "attack" && listed["includeBase"] != false;
        let base = Some(&used.item["damage"]["base"])
            .filter(|it| has_base && self.dice(it, own) != Some(Dice::default()));
        let worded = |(index, part): (usize, &Value)| {
            let mut dice = self.dice(part, own)?;
            let names_ability =
                [&part["bonus"], &part["custom"]["formula"]].iter().any(|it| text(it).contains("@mod"));
            if index == 0 && base.is_some() && !dice.is_fixed() && !names_ability {
                dice = dice.plus(own.into());
            }
            if index == 0 && used.is_weapon {
                dice = dice.plus(self.bonus(&used.item["magicalBonus"])?.into());
            }
            Some(format!("{dice} {}", text(if part.is_array() { &part[1] } else { &part["types"][0] })))
        };
        let parts: Option<Vec<_>> =
            base.into_iter().chain(list(&listed["parts"])).enumerate().map(worded).collect();
        parts.filter(|it| !it.is_empty()).map(|it| it.join(" plus "))
    }

    fn dice(&self, part: &Value, own: i16) -> Option<Dice> {
        let pool = figure(&part["number"])
            .zip(figure(&part["denomination"]))
            .map(|(count, sides)| format!("{count}d{sides}"));
        let bonus = figure(&part["bonus"]).map_or_else(|| text(&part["bonus"]).into(), |it| it.to_string());
        match part {
            Value::Array(old) => self.formula(old.first()?, own),
            _ if part["custom"]["enabled"] == true => self.formula(&part["custom"]["formula"], own),
            _ => self.formula(&format!("{}+{bonus}", pool.unwrap_or_default()).into(), own),
        }
    }

    fn dc(&self, used: &Use<'_>) -> Option<i16> {
        let save = &used.activity["save"];
        let (from, typed) = if used.is_old() {
            (&save["scaling"], &save["dc"])
        } else {
            (&save["dc"]["calculation"], &save["dc"]["formula"])
        };
        let ability = match text(from) {
            "" | "flat" => return self.bonus(typed).filter(|it| *it > 0),
            "spell" | "spellcasting" => text(&self.system["attributes"]["spellcasting"]),
            ability => ability,
        };
        Some(8 + self.proficiency + self.modifier(ability)?)
    }

    /// For a cone or a line. Old files do not say what a save does, but their descriptions do.
    fn save_for_half(&self, used: &Use<'_>) -> Option<String> {
        let (shape, size) = used.area().filter(|it| matches!(it.0, "cone" | "line"))?;
        let ability = &used.activity["save"]["ability"];
        let ability = long_name(ability.as_str().or(ability[0].as_str())?)?;
        let half = if used.activity["damage"]["onSave"] == "half" { " for half" } else { "" };
        Some(format!("{size}-foot {shape}, DC {} {ability} save{half}", self.dc(used)?))
    }

    /// A description with its HTML gone, and its `[[…]]` and `@…[…]` filled in as Foundry would show them.
    fn plain(&self, html: &str, used: &Use<'_>, damage: &str, names: &ItemNames<'_>) -> String {
        let html = head(html.split("<p><strong>Foundry Note").next().unwrap_or(html), 4000)
            .replace("&amp;Reference[", "@[");
        let (mut filled, mut rest) = (String::new(), html.as_str());
        while let Some((before, after)) = rest.find(['[', '@']).map(|at| rest.split_at(at)) {
            let Some((inside, after)) = after.split_once(if after.starts_with("[[") { "]]" } else { "]" })
            else {
                break;
            };
            let label = after.strip_prefix('{').and_then(|it| it.split_once('}'));
            let inside = inside.split_once('[').map_or(inside, |it| it.1).trim_start_matches('[');
            let (command, argument) = inside.split_once(' ').unwrap_or((inside, ""));
            let shown = match (command, argument.split(' ').next().unwrap_or_default()) {
                ("/item", id) => names
                    .get(id.trim_start_matches('.'))
                    .copied()
                    .or(label.map(|it| it.0))
                    .unwrap_or(argument)
                    .into(),
                ("lookup", "@name") => self.name.to_lowercase(),
                _ if let Some((label, _)) = label => label.into(),
                ("lookup", "@save.dc.value") if let Some(dc) = self.dc(used) => dc.to_string(),
                ("lookup", "@target.template.size") if let Some((_, size)) = used.area() => size.to_string(),
                ("lookup", path) if path.starts_with("@target.affects") => "creature".into(),
                ("lookup", path) => {
                    let value = used.activity.pointer(&path.replace(['@', '.'], "/")).unwrap_or(&Value::Null);
                    figure(value).map_or_else(|| value.as_str().unwrap_or("…").into(), |it| it.to_string())
                }
                ("/damage", _) if !argument.starts_with(char::is_numeric) => {
                    let is_whole = argument.contains("extended");
                    format!(
                        "{}{damage}{}",
                        if is_whole { "Hit: " } else { "" },
                        if is_whole { " damage" } else { "" }
                    )
                }
                ("/attack", _) => "Attack".into(),
                (command, first) => String::from(if command.starts_with('/') { first } else { command }),
            };
            filled.extend([before, head(&shown, 200)]);
            rest = label.map_or(after, |it| it.1);
        }
        let lines = lines::clean(&(filled + rest));
        let ended = lines.iter().map(|it| {
            format!("{}{}", it.text, if it.text.ends_with(char::is_alphabetic) { "." } else { "" })
        });
        ended.collect::<Vec<_>>().join(" ")
    }
}

/// What an attack's description says that its damage does not.
fn besides_damage<'a>(described: &'a str, damage: &str) -> &'a str {
    let Some((_, hit)) = described.split_once("Hit:") else {
        return if has_any(described, "damage|DC ") { described } else { "" };
    };
    // A description that was typed out has the word once for each part.
    let parts = if hit.contains(damage) { 1 } else { damage.split(" plus ").count() };
    hit.splitn(parts + 1, "damage").nth(parts).unwrap_or(sentence(hit).1).trim_start_matches(['.', ',', ' '])
}

/// By their ids.
type ItemNames<'a> = rustc_hash::FxHashMap<&'a str, &'a str>;

/// What a printed block has after the name.
fn limit(used: &Use<'_>) -> String {
    let uses =
        [&used.item["uses"], &used.activity["uses"]].into_iter().find(|it| figure(&it["max"]) > Some(0));
    let recovery = uses.map_or(&Value::Null, |it| &it["recovery"][0]);
    let recharge = figure(&recovery["formula"]).filter(|_| recovery["period"] == "recharge");
    match (
        recharge.or(figure(&used.item["recharge"]["value"]).filter(|it| *it > 0)),
        uses.and_then(|it| figure(&it["max"])),
    ) {
        (Some(face), _) => format!(" (Recharge {face})"),
        (None, _) if recovery["period"] == "recharge" => " (Recharge)".into(),
        (None, Some(times)) => format!(" ({times}/Day)"),
        (None, None) => String::new(),
    }
}
