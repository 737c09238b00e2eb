//! Attacks in a list, as 3.5, Pathfinder and old-school blocks have them: `bite +9 (1d8+4) and 2 claws +4 (1d6+2)`.

use super::draft::{Blow, Draft, Routine};
use super::scan::{damage, has_any, head, is_one_of, number, split_outside, starts_with_any, words};
use crate::dice::Dice;
use crate::rules::Damage;

/// Dice, or the old way of giving only the least and the most: `2-8`.
pub(super) fn rolled(text: &str) -> Option<(Damage, &str)> {
    let span = || {
        let (least, rest) = number(text)?;
        let (most, rest) = number(rest.strip_prefix('-')?).filter(|it| !it.1.starts_with('d'))?;
        // The most dice of one usual kind that give it, with any remainder as a bonus.
        let fits = |count: &i16| {
            (most - least) % count == 0 && [2, 3, 4, 6, 8, 10, 12, 20].contains(&((most - least) / count + 1))
        };
        let count =
            (1..=least.min(20)).rev().filter(|it| *it == least || (most - least) / it > 1).find(fits)?;
        let dice = Dice::new(count as u16, ((most - least) / count + 1) as u8).plus((least - count).into());
        Some((Damage { dice, ..Damage::default() }, rest))
    };
    let is_span = number(text).is_some_and(|it| it.1.starts_with('-'));
    if is_span { span() } else { damage(text) }
}

/// One entry of a list.
struct Entry<'a> {
    name: &'a str,
    /// Empty for one that is no melee attack, or deals no damage.
    blows: Routine,
    /// What else it does.
    besides: String,
}

fn entry(text: &str) -> Entry<'_> {
    let brackets = text.match_indices('(').map(|it| it.0).take(4);
    let open = brackets.clone().find(|at| rolled(&text[at + 1..]).is_some()).or(brackets.last());
    let (front, inside) = text.split_at(open.unwrap_or(text.len()));
    let inside = inside.trim_start_matches('(').split(')').next().unwrap_or_default();
    let counted = number(front).filter(|_| !front.starts_with(['+', '-']));
    let (count, front) =
        counted.map_or((1, front), |(count, rest)| (count, rest.trim_start_matches(['×', ' '])));
    let front = front.strip_prefix("x ").unwrap_or(front);
    // The last run of signed numbers, since a magic weapon's name starts with one.
    let is_bonuses = |word: &&str| word.starts_with(['+', '-']) && number(word).is_some();
    let is_last = |word: &&str| {
        words(front.rsplit(*word).next().unwrap_or_default())
            .all(|it| has_any(it, "melee|ranged|touch|incorporeal|to|hit"))
    };
    let listed = front.split(' ').rfind(is_bonuses).filter(is_last);
    let name = listed.and_then(|it| front.rsplit_once(it)).map_or(front, |it| it.0).trim();
    let name = if name.is_empty() { "attack" } else { head(name, 60) };
    let mut bonuses: Vec<_> =
        listed.into_iter().flat_map(|it| it.split('/')).map(|it| number(it).map(|it| it.0)).collect();
    bonuses.resize(bonuses.len().max(1), None);
    let is_of_hit_points =
        |it: &(Damage, &str)| !starts_with_any(it.1.trim_start(), "str|dex|con|int|wis|cha|neg|level");
    let Some((first, rest)) =
        rolled(inside).filter(is_of_hit_points).filter(|_| !has_any(front, "ranged|breath"))
    else {
        return Entry { name, blows: Vec::new(), besides: text.into() };
    };
    let (critical, rest) =
        rest.split_at(if rest.starts_with('/') { rest.find(' ').unwrap_or(rest.len()) } else { 0 });
    let more = rest.trim_start().strip_prefix("plus ").or_else(|| rest.trim_start().strip_prefix('+'));
    let extra = more.and_then(damage).filter(is_of_hit_points);
    let extra = extra.filter(|it| it.1.is_empty() || starts_with_any(it.1, " and | plus |,|/"));
    let rest = extra.map_or(rest, |it| it.1).trim();
    let mut besides = Vec::new();
    besides.extend((!critical.is_empty()).then(|| format!("critical hits at {}", &critical[1..])));
    besides.extend(
        (front.contains("touch") && !name.ends_with("touch") || front.contains("melee touch"))
            .then(|| "needs only to touch".into()),
    );
    besides.extend((!rest.is_empty()).then(|| rest.into()));
    let each = if bonuses.len() > 1 { 1 } else { count.clamp(1, 100) as u8 };
    let blow = |bonus| (each, Blow { name: name.into(), bonus, damage: first, extra: extra.map(|it| it.0) });
    Entry { name, blows: bonuses.into_iter().map(blow).collect(), besides: besides.join("; ") }
}

impl Draft {
    /// Takes the way of attacking that deals the most, and notes the others. The lists are in lower case.
    pub fn read_attack_lists<'a>(&mut self, lists: impl Iterator<Item = &'a str>) {
        let lists: Vec<_> = lists.map(|it| it.replace(['[', ']'], "")).collect();
        let ways = lists.iter().flat_map(|it| split_outside(it, " or "));
        let ways: Vec<Vec<_>> = ways
            .map(|it| {
                split_outside(it, ",|;| and | + ")
                    .into_iter()
                    .map(|it| entry(it.trim_start_matches("and ")))
                    .collect()
            })
            .collect();
        let total = |way: &[Entry<'_>]| {
            way.iter()
                .flat_map(|it| &it.blows)
                .map(|(n, it)| u64::from(*n) * u64::from(it.twice_mean()))
                .sum::<u64>()
        };
        let best = (0..ways.len()).rev().max_by_key(|at| total(&ways[*at]));
        for (at, way) in ways.into_iter().enumerate() {
            for Entry { name, blows, besides } in way {
                if besides.contains(char::is_alphabetic) && !is_one_of(&besides, "none|nil") {
                    self.other_attacks.add(name, &besides);
                }
                match blows.first() {
                    Some((_, blow)) if Some(at) != best => self.other_attacks.add(name, &blow.describe()),
                    _ => self.routine.extend(blows),
                }
            }
        }
    }
}
