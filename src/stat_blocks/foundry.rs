//! A Foundry `dnd5e` actor's figures, and those that a token keeps of its own.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::abilities::OF_SAVES;
use super::actor::{Actor, figure, holds, list, system, text};
use super::defences::Listed;
use super::draft::Draft;
use super::scan::{has_any, kind_named};
use crate::grid::Feet;
use crate::rules::Size;
use crate::scene::StatBlock;

/// Whether JSON is an actor, or several, and not a map.
pub(crate) fn is_actor(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        system: Option<System>,
        data: Option<System>,
    }
    #[derive(Deserialize)]
    struct System {
        attributes: Option<IgnoredAny>,
    }
    let text = text.trim_start_matches(|it: char| it.is_whitespace() || "\u{feff}[".contains(it));
    // A map may be very large, and is ruled out without parsing it.
    let first = (text.starts_with('{') && text.contains("\"attributes\""))
        .then(|| serde_json::Deserializer::from_str(text).into_iter::<Keys>().next()?.ok());
    first.flatten().is_some_and(|it| it.system.or(it.data).is_some_and(|it| it.attributes.is_some()))
}

/// One actor, a list of them, or one on each line as in a compendium.
pub(super) fn read(text: &str) -> Result<Vec<StatBlock>, String> {
    let mut blocks = Vec::new();
    for json in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let json = json.map_err(|error| match error.is_eof() {
            true => "the JSON ends too soon; it may not have been copied whole".into(),
            false => format!("the JSON cannot be read: {error}"),
        })?;
        for actor in json.as_array().map_or(std::slice::from_ref(&json), Vec::as_slice) {
            let own = system(actor);
            if !own["attributes"].is_object() {
                return Err("this JSON is no Foundry actor: it has no armour class or hit points".into());
            }
            if !is_fifth(own) {
                return Err(
                    "this actor is not of Foundry's dnd5e system; paste its stat block as text".into()
                );
            }
            blocks.push(Actor::new(actor).draft().finish()?);
        }
    }
    Ok(blocks)
}

/// Other systems keep their saves apart from their abilities.
fn is_fifth(system: &Value) -> bool {
    system["saves"].is_null() && system["attributes"]["savingThrows"].is_null()
}

/// What a token's `delta` gives. It holds only what differs from an actor that is not in the scene's file.
#[derive(Debug, Clone)]
pub(crate) struct TokenFigures {
    /// If it holds a whole actor.
    pub whole: Option<StatBlock>,
    pub hp: Option<i32>,
    pub max_hp: Option<i32>,
    pub ac: Option<i16>,
    /// It changes something else, which needs the actor to make sense of.
    pub has_more: bool,
}

impl TokenFigures {
    pub fn read(delta: &Value) -> Self {
        let actor = Actor::new(delta);
        let attributes = &actor.system["attributes"];
        let is_whole =
            is_fifth(actor.system) && ["str", "dex", "con"].iter().all(|it| actor.score(it).is_some());
        let (ac, hp) = (&attributes["ac"], &attributes["hp"]);
        let is_stated = matches!(text(&ac["calc"]), "" | "flat" | "natural");
        let others = [&actor.system["abilities"], &actor.system["traits"], &attributes["movement"]];
        Self {
            whole: (is_whole && ac.is_object()).then(|| actor.draft().finish().ok()).flatten(),
            hp: figure(&hp["value"]).map(i32::from),
            max_hp: figure(&hp["max"]).filter(|it| *it > 0).map(i32::from),
            ac: figure(&ac["flat"]).or(figure(&ac["value"])).filter(|_| is_stated),
            has_more: !actor.items.is_empty() || !is_stated || others.iter().any(|it| it.is_object()),
        }
    }
}

impl Actor<'_> {
    fn draft(&self) -> Draft {
        let (attributes, traits) = (&self.system["attributes"], &self.system["traits"]);
        let sizes = ["tiny", "sm", "med", "lg", "huge", "grg"];
        let mut draft = Draft {
            name: self.name.into(),
            size: sizes.iter().position(|it| traits["size"] == *it).map(|at| Size::ALL[at]),
            hp: figure(&attributes["hp"]["max"]).map(i32::from),
            hit_dice: text(&attributes["hp"]["formula"])
                .split_once('d')
                .and_then(|it| it.0.trim().parse().ok()),
            ac: self.ac(),
            saves: OF_SAVES.map(|ability| self.save(&super::abilities::names_of(ability)[..3])),
            strength: self.score("str"),
            dexterity_bonus: self.modifier("dex"),
            initiative: figure(&attributes["init"]["bonus"])
                .map(|it| it.saturating_add(self.modifier("dex").unwrap_or(0))),
            ..Draft::default()
        };
        // A character's most is worked out from its levels, and is not in the file.
        if let Some(hp) = figure(&attributes["hp"]["value"]).filter(|_| draft.hp.is_none()) {
            draft.hp = Some(hp.into());
            draft
                .assumed
                .add("Hit points", &format!("no maximum is given; taken as the {hp} that it has now"));
        }
        let movement = &attributes["movement"];
        let feet = |way: &str| {
            let length = u32::try_from(figure(&movement[way]).or(figure(&movement["speeds"][way]))?).ok()?;
            Some(Feet(if movement["units"] == "m" { (length * 2).div_ceil(3) * 5 } else { length }))
        };
        (draft.speed, draft.fly) = (feet("walk"), feet("fly"));
        let older = &attributes["speed"];
        if !movement.is_object() {
            draft.read_speeds(
                &format!("{},{}", text(&older["value"]), text(&older["special"])).to_lowercase(),
            );
        }
        for (key, listed) in [("dr", Listed::Resist), ("di", Listed::Immune), ("dv", Listed::Vulnerable)] {
            for kind in list(&traits[key]["value"]).iter().map(text).filter(|it| *it != "custom") {
                // Old files call weapons that are not magic `physical`.
                match kind_named(kind).or((kind == "physical").then_some(kind)) {
                    Some(kind) => draft.list(kind, listed),
                    None => draft.other_defences.add(listed.name(), kind),
                }
            }
            draft.read_defences(&text(&traits[key]["custom"]).to_lowercase(), listed);
        }
        for (kind, amount) in traits["dm"]["amount"].as_object().into_iter().flatten() {
            match (kind_named(kind), self.bonus(amount)) {
                (_, Some(0)) => {}
                (Some(kind), Some(points @ ..0)) => draft.reduce(kind, points),
                _ => draft.other_defences.add("Damage modification", &format!("{kind} {amount}")),
            }
        }
        if let Some(threshold) = figure(&attributes["hp"]["dt"]).filter(|it| *it > 0) {
            draft
                .other_defences
                .add("Damage threshold", &format!("takes no damage that is under {threshold}"));
        }
        draft.read_features(&self.features());
        let spells: Vec<_> =
            self.items.iter().filter(|it| it["type"] == "spell").map(|it| text(&it["name"])).collect();
        if !spells.is_empty() {
            draft.other_attacks.add("Spells", &spells.join(", "));
        }
        self.note_active_effects(&mut draft);
        draft
    }

    fn note_active_effects(&self, draft: &mut Draft) {
        let of_items =
            self.items.iter().flat_map(|it| list(&it["effects"])).filter(|it| it["transfer"] == true);
        for effect in self.effects.iter().chain(of_items).filter(|it| it["disabled"] != true) {
            let keys = list(&effect["changes"]).iter().map(|it| text(&it["key"]));
            let keys: Vec<_> =
                keys.filter(|it| has_any(it, ".ac.|.hp.|.traits.d|.abilities.|.bonuses.")).collect();
            if !keys.is_empty() {
                let name = effect["name"].as_str().or(effect["label"].as_str()).unwrap_or("Active effect");
                draft.other_defences.add(name, &format!("an active effect on {}", keys.join(", ")));
            }
        }
        for (way, bonuses) in self.system["bonuses"].as_object().into_iter().flatten() {
            let typed =
                [&bonuses["attack"], &bonuses["damage"]].into_iter().filter(|it| self.bonus(it) != Some(0));
            typed.for_each(|it| draft.other_attacks.add("Attack bonuses", &format!("{it} on {way}")));
        }
    }

    fn save(&self, ability: &str) -> Option<i16> {
        let own = &self.system["abilities"][ability];
        let bonuses = [&own["bonuses"]["save"], &self.system["bonuses"]["abilities"]["save"]];
        let times = figure(&own["proficient"]).unwrap_or(0).clamp(0, 2);
        Some(
            self.modifier(ability)?
                + times * self.proficiency
                + self.bonus(bonuses[0])?
                + self.bonus(bonuses[1])?,
        )
    }

    /// The first that is equipped of these kinds: its armour class, and the most Dexterity that it allows.
    fn worn(&self, kinds: &[&str]) -> Option<(i16, Option<i16>)> {
        self.items.iter().map(system).filter(|it| it["equipped"] == true).find_map(|item| {
            let armour = &item["armor"];
            let kind =
                item["type"]["value"].as_str().or(armour["type"].as_str()).filter(|it| kinds.contains(it))?;
            let is_inert = item["attunement"] == "required" && item["attuned"] != true;
            let magic = self
                .bonus(&armour["magicalBonus"])
                .filter(|_| holds(&item["properties"], "mgc") && !is_inert);
            let most = if kind == "heavy" { Some(0) } else { figure(&armour["dex"]) };
            Some((figure(&armour["value"])? + magic.unwrap_or(0), most))
        })
    }

    fn ac(&self) -> Option<i16> {
        let ac = &self.system["attributes"]["ac"];
        let armoured = || match (self.worn(&["light", "medium", "heavy", "natural"]), self.modifier("dex")?) {
            (Some((armour, Some(0))), _) => Some((armour, 0)),
            (Some((armour, most)), dex) => Some((armour, most.map_or(dex, |most| dex.min(most)))),
            (None, dex) => Some((10, dex)),
        };
        let with = |base: i16, ability| Some(base + self.modifier("dex")? + self.modifier(ability)?);
        let base = match text(&ac["calc"]) {
            "flat" => return figure(&ac["flat"]),
            "" => return figure(&ac["value"]).or(figure(&ac["flat"])),
            "natural" => figure(&ac["flat"])?,
            "default" => armoured().map(|(armour, dex)| armour + dex)?,
            "mage" | "draconic" => 13 + self.modifier("dex")?,
            "unarmoredMonk" => with(10, "wis")?,
            "unarmoredBarb" => with(10, "con")?,
            "unarmoredBard" => with(10, "cha")?,
            _ => {
                let (armour, dex) = armoured()?;
                let formula = text(&ac["formula"]).replace("@attributes.ac.armor", &armour.to_string());
                self.bonus(&formula.replace("@attributes.ac.dex", &dex.to_string()).into())
                    .filter(|it| *it > 0)?
            }
        };
        Some(base.saturating_add(self.worn(&["shield"]).map_or(0, |it| it.0)))
    }
}
