//! Breath weapons, and other actions that deal damage over a burst, a line or a cone.

use super::draft::Draft;
use super::scan::{damage, has_any, head, kind_named, number_after, numbers, starts, starts_with_any, words};
use crate::grid::{Feet, Template};
use crate::rules::{AreaEffect, Damage, DamageKind, Damages, EffectName, Save, SaveKind};

const COUNTS: &str = "once|twice|three times";

/// The shape and its size. A burst around the creature itself is none, since it would be caught in it.
fn area(text: &str) -> Option<(Template, Feet)> {
    let shapes = [("cone", Template::Cone), ("line", Template::Line), ("radius", Template::Burst)];
    let named = |at: usize| {
        shapes.iter().find(|it| words(head(&text[at..], 8)).next() == Some(it.0)).map(|it| (at, it.1))
    };
    let (at, shape) = starts(text).find_map(named)?;
    let (before, after) = (&text[text.ceil_char_boundary(at.saturating_sub(32))..at], head(&text[at..], 50));
    let length = |(feet, rest): (i16, &str)| {
        let rest = rest.trim_start_matches(['-', ' ']);
        let is_across = has_any(head(rest, 11), "wide|high|tall");
        (starts_with_any(rest, "foot|feet|ft|'|’") && !is_across).then_some(Feet(feet.unsigned_abs().into()))
    };
    let size = numbers(before).filter_map(length).last().or_else(|| numbers(after).find_map(length))?;
    Some((shape, size))
}

/// What it deals at once.
fn dealt(text: &str) -> Option<Damages> {
    let is_rolled =
        |it: &(Damage, &str)| !it.0.dice.is_fixed() && !it.1.trim_start().starts_with(['r', 'm', 'h']);
    let (mut first, rest) = starts(text).filter_map(|at| damage(&text[at..])).find(is_rolled)?;
    if first.kind == DamageKind::PHYSICAL {
        // `cone of fire, 3d6 damage`.
        first.kind = text.split(" of ").skip(1).find_map(|it| kind_named(words(it).next()?))?.parse().ok()?;
    }
    let second = [" plus ", " and ", ", plus "].into_iter().find_map(|it| damage(rest.strip_prefix(it)?));
    let second = second.map(|it| it.0).filter(|it| it.kind != first.kind && it.kind != DamageKind::PHYSICAL);
    (!starts_with_any(rest.trim_start(), "at the |each |per |for e|every |or "))
        .then_some(Damages { first, second })
}

impl Draft {
    /// Whether the text, in lower case, is one that can be played. `limit` is what the block puts after its name.
    pub fn read_effect(&mut self, title: &str, limit: &str, text: &str, is_fifth: bool) -> bool {
        let (Some((shape, size)), Some(damage), Ok(name)) =
            (area(text), dealt(text), title.parse::<EffectName>())
        else {
            return false;
        };
        let named = words(text).find(|it| {
            let is_fifths = matches!(
                *it,
                "strength" | "dexterity" | "constitution" | "intelligence" | "wisdom" | "charisma"
            );
            if is_fifth { is_fifths } else { matches!(*it, "fort" | "fortitude" | "ref" | "reflex" | "will") }
        });
        // Pathfinder leaves it unsaid that a breath weapon allows a Reflex save for half.
        let is_usual = !is_fifth && named.is_none() && name.as_ref().contains("breath");
        let kind = named.and_then(|it| it.parse().ok()).or(is_usual.then_some(SaveKind::Reflex));
        let save =
            kind.zip(number_after(text, "dc").filter(|dc| *dc > 0)).map(|(kind, dc)| Save { kind, dc });
        let range =
            number_after(text, "within|up to").filter(|_| shape == Template::Burst && text.contains("point"));
        let is_placed = shape != Template::Burst || range.is_some();
        if save.is_none()
            || !is_placed
            || !(is_usual || text.contains("half"))
            || self.effects.contains_key(&name)
        {
            return false;
        }
        let told = format!("{limit} {}", if is_fifth { "" } else { text });
        let daily =
            numbers(&told).find(|it| starts_with_any(it.1, "/day|/ day| times per day")).map(|it| it.0);
        let spelt = COUNTS.split('|').zip(1..).find(|(it, _)| told.contains(&format!("{it} per day")));
        let uses = daily.or(spelt.map(|it| it.1)).or(limit.contains("rest").then_some(1));
        let recharge = number_after(limit, "recharge");
        let waits = recharge.is_none() && uses.is_none() && (!is_fifth || limit.contains("recharge"));
        let effect = AreaEffect {
            range: range.map(|it| Feet(it.unsigned_abs().into())),
            recharge: recharge.or(waits.then_some(5)).and_then(|it| it.try_into().ok()),
            uses: uses.and_then(|it| it.try_into().ok()),
            ..AreaEffect::new(shape, size, damage, save)
        };
        if effect.check_figures().is_err() {
            return false;
        }
        self.effects.insert(name, effect);
        let wide = numbers(text).find(|it| has_any(head(it.1, 12), "wide"));
        if wide.is_some_and(|it| it.0 > 5) && shape == Template::Line {
            self.assumed.add(title, "its line is taken as 5 ft wide");
        }
        if waits {
            self.assumed.add(title, "the wait between uses is taken as a recharge on 5 or 6");
        }
        if has_any(
            text,
            "condition|prone|push|blind|stun|deaf|poisoned|paraly|restrain|speed|burning|ignite|catch",
        ) {
            self.other_attacks.add(title, "all that it does besides damage");
        }
        true
    }
}
