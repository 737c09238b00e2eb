//! A Foundry `dnd5e` actor's scores, and the formulas that name them. Files store what is typed, not what follows from it.

use serde_json::Value;

use super::abilities::modifier;
use super::scan::head;
use crate::dice::Dice;

/// Under `system`, or `data` in old files.
pub(super) fn system(of: &Value) -> &Value {
    if of["system"].is_object() { &of["system"] } else { &of["data"] }
}

/// A number, which may be in quotes.
pub(super) fn figure(value: &Value) -> Option<i16> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|it: &f64| it.abs() < 10_000.0).map(|it| it as i16)
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Whether a list holds a word, or a table of flags has it set.
pub(super) fn holds(value: &Value, word: &str) -> bool {
    value[word] == true || list(value).iter().any(|it| it == word)
}

pub(super) struct Actor<'a> {
    pub name: &'a str,
    pub system: &'a Value,
    pub items: &'a [Value],
    pub effects: &'a [Value],
    pub proficiency: i16,
}

impl<'a> Actor<'a> {
    pub fn new(json: &'a Value) -> Self {
        let (own, items) = (system(json), list(&json["items"]));
        let levels =
            items.iter().filter(|it| it["type"] == "class").filter_map(|it| figure(&system(it)["levels"]));
        let rating = figure(&own["details"]["cr"]).or(levels.reduce(i16::saturating_add)).unwrap_or(0);
        Self {
            name: head(text(&json["name"]).trim(), 200),
            system: own,
            items,
            effects: list(&json["effects"]),
            proficiency: (rating.clamp(1, 40) + 7) / 4,
        }
    }

    pub fn score(&self, ability: &str) -> Option<i16> {
        figure(&self.system["abilities"][ability]["value"]).filter(|it| (0..100).contains(it))
    }

    pub fn modifier(&self, ability: &str) -> Option<i16> {
        self.score(ability).map(modifier)
    }

    /// A sum such as `2d6 + @mod`, where `own` is `@mod`. An empty one is 0. `None` for one that is no plain sum.
    pub fn formula(&self, formula: &Value, own: i16) -> Option<Dice> {
        let typed = figure(formula).map_or_else(|| text(formula).into(), |it| it.to_string());
        let mut sum = String::from("0");
        for term in typed.replace('-', "+-").split('+').map(str::trim).filter(|it| !it.is_empty()) {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |it| (-1, it.trim()));
            let term = term.split('[').next()?;
            let known = match term {
                "@mod" => Some(own),
                "@prof" | "@attributes.prof" => Some(self.proficiency),
                _ => term.strip_prefix("@abilities.").and_then(|it| self.modifier(it.strip_suffix(".mod")?)),
            };
            sum += &known.map_or_else(
                || format!("{}{term}", if sign < 0 { '-' } else { '+' }),
                |it| format!("{:+}", sign * it),
            );
        }
        sum.parse().ok()
    }

    /// A formula with no dice in it.
    pub fn bonus(&self, formula: &Value) -> Option<i16> {
        self.formula(formula, 0)
            .filter(Dice::is_fixed)
            .and_then(|it| it.bonus.try_into().ok())
            .filter(|it: &i16| it.abs() < 1000)
    }
}
