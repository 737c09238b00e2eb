//! Words, numbers and dice in running text. What is searched is in lower case, and a list of words is `a|b|c`.

use crate::dice::Dice;
use crate::rules::{Damage, DamageKind};

const KINDS: &str =
    "bludgeoning|piercing|slashing|acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder";

pub(super) fn is_one_of(word: &str, list: &str) -> bool {
    list.split('|').any(|it| it == word)
}

pub(super) fn has_any(text: &str, list: &str) -> bool {
    list.split('|').any(|it| text.contains(it))
}

pub(super) fn starts_with_any(text: &str, list: &str) -> bool {
    list.split('|').any(|it| text.starts_with(it))
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Where each word or number begins.
pub(super) fn starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let is_inside = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'#';
    (0..bytes.len()).filter(move |&at| is_inside(bytes[at]) && (at == 0 || !is_inside(bytes[at - 1])))
}

/// What follows `word`, if the text starts with the whole of it.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.strip_prefix(word).filter(|rest| !rest.starts_with(char::is_alphabetic))
}

/// What follows each of these words in the text.
fn after<'a>(text: &'a str, list: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = starts(text).filter_map(|at| list.split('|').find_map(|word| strip_word(&text[at..], word)));
    rests.map(|rest| rest.trim_start_matches([':', '.', ' ']))
}

/// The number after the first of these words that has one.
pub(super) fn number_after(text: &str, list: &str) -> Option<i16> {
    after(text, list).find_map(number).map(|it| it.0)
}

/// The same for a number with a sign, which tells a bonus from a score or a target.
pub(super) fn bonus_after(text: &str, list: &str) -> Option<i16> {
    after(text, list).filter(|it| it.starts_with(['+', '-', '0'])).find_map(number).map(|it| it.0)
}

/// The whole number that the text starts with, and the rest.
pub(super) fn number(text: &str) -> Option<(i16, &str)> {
    let text = text.trim_start();
    let unsigned = text.strip_prefix(['+', '-']).map_or(text, str::trim_start);
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (first, mut rest) = unsigned.split_at(digits(unsigned));
    let mut value: i16 = first.parse().ok()?;
    if let Some(thousands) = rest.strip_prefix(',').filter(|it| digits(it) == 3) {
        value = value.checked_mul(1000)?.checked_add(thousands[..3].parse().ok()?)?;
        rest = &thousands[3..];
    }
    (value < 10_000).then_some((if text.starts_with('-') { -value } else { value }, rest))
}

/// Each number in the text, with no sign, and what follows it.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = (i16, &str)> {
    starts(text).filter_map(|at| number(&text[at..]))
}

/// The dice, or the plain number, that the text starts with.
pub(super) fn dice(text: &str) -> Option<(Dice, &str)> {
    fn term(text: &str) -> Option<(&str, bool)> {
        let is_digit = |it: char| it.is_ascii_digit();
        let rest = text.trim_start_matches(is_digit);
        match rest.strip_prefix('d').filter(|it| it.starts_with(is_digit)) {
            Some(sides) => Some((sides.trim_start_matches(is_digit), true)),
            None => (rest.len() < text.len()).then_some((rest, false)),
        }
    }
    let text = text.trim_start();
    let mut rest = term(text)?.0;
    for _ in 0..6 {
        match rest.trim_start().strip_prefix(['+', '-']).and_then(|it| term(it.trim_start())) {
            // In `1d8+1d6 fire` only the last dice are fire.
            Some((after, is_dice)) if !is_dice || kind(after).is_none() => rest = after,
            _ => break,
        }
    }
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// A kind of damage by its fifth-edition name.
pub(super) fn kind_named(word: &str) -> Option<&'static str> {
    match word {
        "electricity" | "electric" | "electrical" => Some("lightning"),
        "sonic" | "sonics" => Some("thunder"),
        word => KINDS.split('|').find(|it| *it == word),
    }
}

fn kind(text: &str) -> Option<(DamageKind, &str)> {
    let text = text.trim_start();
    let text = text.strip_prefix("points of ").unwrap_or(text);
    let rest = text.trim_start_matches(char::is_alphabetic);
    Some((kind_named(&text[..text.len() - rest.len()])?.parse().ok()?, rest))
}

/// `10 (2d6 + 3) slashing damage`, or any part of that which has a number.
pub(super) fn damage(text: &str) -> Option<(Damage, &str)> {
    let in_brackets = |text| {
        let (dice, rest) = dice(str::trim_start(text).strip_prefix('(')?)?;
        Some((dice, rest.trim_start().strip_prefix(')')?))
    };
    let (dice, rest) = match dice(text) {
        Some((average, rest)) if average.is_fixed() => in_brackets(rest).unwrap_or((average, rest)),
        plain => plain.or_else(|| in_brackets(text))?,
    };
    let (kind, rest) = kind(rest).unwrap_or((DamageKind::PHYSICAL, rest));
    Some((Damage { dice, kind }, rest.strip_prefix(" damage").unwrap_or(rest)))
}

/// Twice the average, which is a whole number.
pub(super) fn twice_mean(dice: Dice) -> u32 {
    dice.lowest() + dice.highest()
}

/// The parts between any of the separators, except inside brackets.
pub(super) fn split_outside<'a>(text: &'a str, separators: &str) -> Vec<&'a str> {
    let (mut parts, mut from, mut depth) = (Vec::new(), 0, 0u32);
    for (at, letter) in text.char_indices() {
        match letter {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ if depth > 0 || at < from || letter.is_alphanumeric() => {}
            _ => {
                if let Some(separator) = separators.split('|').find(|it| text[at..].starts_with(it)) {
                    parts.push(&text[from..at]);
                    from = at + separator.len();
                }
            }
        }
    }
    parts.push(&text[from..]);
    parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// The first sentence, with no full stop, and the rest.
pub(super) fn sentence(text: &str) -> (&str, &str) {
    let end = text.match_indices(". ").find(|(at, _)| !text[..*at].ends_with("ft"));
    end.map_or((text.trim_end_matches('.'), ""), |(at, _)| (&text[..at], &text[at + 2..]))
}

/// At most so many bytes from the start.
pub(super) fn head(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}
