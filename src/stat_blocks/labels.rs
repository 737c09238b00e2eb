//! The labels that a stat block's figures stand behind, in every layout.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::lines::Line;
use super::scan::{head, is_one_of, kind_named, starts, starts_with_any, strip_word, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Ac,
    Hp,
    HitDice,
    Size,
    Speed,
    Saves,
    Thac0,
    Attack,
    FullAttack,
    Ranged,
    Damage,
    SpecialAttacks,
    Spells,
    Resist,
    Immune,
    Vulnerable,
    Defences,
    Qualities,
    Feats,
    Initiative,
    /// It only ends the value before it.
    Other,
}

impl Label {
    /// No creature is read without its armour class, and hit points or Hit Dice.
    pub fn is_vital(self) -> bool {
        matches!(self, Self::Ac | Self::Hp | Self::HitDice)
    }
}

const NAMES: [(Label, &str); 21] = [
    (Label::Ac, "armor class|armour class|ac|aac"),
    (Label::Hp, "hit points|hp|hps"),
    (Label::HitDice, "hit dice|hit die|hd"),
    (Label::Size, "size/type|size and type|size|sz"),
    (Label::Speed, "speed|spd|movement|move|mv"),
    (Label::Saves, "saving throws|saving throw|saves|save as|save|sv|fort|fortitude"),
    (Label::Thac0, "thac0|thaco|attack bonus|to hit|ab"),
    (Label::Attack, "no. of attacks|attacks|attack|melee|atk|att|#att|#at"),
    (Label::FullAttack, "full attack|full atk"),
    (Label::Ranged, "ranged"),
    (Label::Damage, "damage/attack|damage|dmg|dam|dg|d"),
    (
        Label::SpecialAttacks,
        "special attacks|special attack|special actions|atk options|offensive abilities|aura|sa",
    ),
    (Label::Spells, "spell-like abilities|spells known|spells prepared|psychic magic"),
    (Label::Resist, "damage resistances|damage resistance|resistances|resistance|resist"),
    (Label::Immune, "damage immunities|damage immunity|immunities|immunity|immune"),
    (
        Label::Vulnerable,
        "damage vulnerabilities|damage vulnerability|vulnerabilities|vulnerability|vulnerable|weaknesses|weakness",
    ),
    (
        Label::Defences,
        "defensive abilities|special defenses|special defences|special|sd|sp|dr|sr|damage reduction|spell resistance|damage threshold|miss chance|magic resistance",
    ),
    (Label::Qualities, "special qualities|sq"),
    (Label::Feats, "feats"),
    (Label::Initiative, "initiative|init"),
    (
        Label::Other,
        "condition immunities|senses|languages|skills|challenge rating|challenge|cr|xp|gear|combat gear|\
         other gear|possessions|proficiency bonus|base attack/grapple|base attack|base atk|space/reach|face/reach|space|\
         abilities|str|environment|organization|treasure|alignment|advancement|level adjustment|morale|ml|al|na|tt|act|\
         number appearing|no. appearing|frequency|intelligence|cl/xp|lv",
    ),
];

/// Labels that are part of their own value.
const KEPT: &str = "fort|fortitude|dr|sr|damage reduction|spell resistance|damage threshold|miss chance|magic resistance|aura";

/// A label in a line.
#[derive(Debug, Clone, Copy)]
pub(super) struct Found {
    pub label: Label,
    pub at: usize,
    pub value_at: usize,
}

/// The longest name that the text starts with.
fn name_at(text: &str) -> Option<(Label, &'static str)> {
    type ByFirstWord = FxHashMap<&'static str, Vec<(Label, &'static str)>>;
    fn first_word(text: &str) -> &str {
        &text[..text.bytes().take_while(|it| it.is_ascii_alphabetic() || *it == b'#').count()]
    }
    static BY_FIRST_WORD: LazyLock<ByFirstWord> = LazyLock::new(|| {
        let mut map = ByFirstWord::default();
        for (label, names) in NAMES {
            names.split('|').for_each(|name| map.entry(first_word(name)).or_default().push((label, name)));
        }
        map
    });
    let alike = BY_FIRST_WORD.get(first_word(text))?.iter().copied();
    alike.filter(|(_, name)| strip_word(text, name).is_some()).max_by_key(|(_, name)| name.len())
}

/// The label that starts at `at`. Most are also plain words, so what is around one decides.
pub(super) fn at(line: &Line, at: usize, any_case: bool) -> Option<Found> {
    let (label, name) = name_at(&line.lower[at..])?;
    let rest = line.lower[at + name.len()..].trim_start();
    let value = rest.trim_start_matches([':', '=', ' ', '\t']);
    let has_number = value.trim_start_matches(['+', '-']).starts_with(char::is_numeric)
        || label == Label::Speed && starts_with_any(value, "fly |swim |(");
    let has_colon = rest.starts_with(':');
    let before = line.text[..at].trim_end_matches(' ').chars().next_back();
    let (opens, follows_comma) =
        (matches!(before, None | Some(';' | '\t')), matches!(before, Some(',' | '.')));
    let is_capital = any_case || !line.text[at..].starts_with(char::is_lowercase);
    // A line break may have parted it from its number.
    let has_number =
        has_number || value.is_empty() && at > 0 && (opens || follows_comma) && (is_capital || name == "hp");
    let is_unmistakable = name.len() > 8 && name.ends_with('s') || is_one_of(name, "senses|skills");
    let is_label = match label {
        Label::Ac | Label::Hp | Label::HitDice if has_number => {
            is_capital || opens || follows_comma || name.len() == 2
        }
        Label::Ac | Label::Hp | Label::HitDice => at == 0 && value.is_empty() && (is_capital || has_colon),
        Label::Spells => is_capital,
        // With a sign it is in a list of saves.
        _ if name == "str" && value.starts_with(['+', '-']) => false,
        Label::Resist | Label::Immune | Label::Vulnerable if let Some(what) = rest.strip_prefix("to ") => {
            at == 0
                && is_capital
                && words(what).next().and_then(kind_named).is_some()
                && !what.contains(['(', '.', ':'])
        }
        _ if is_one_of(name, KEPT) && name != "aura" => {
            (has_number || has_colon || value.is_empty()) && (opens || follows_comma && name.len() < 5)
        }
        // `D 1-8` is damage, but `D12` is a save and `D +2` is Dexterity.
        _ if name == "d" => {
            let is_glued = line.lower[at + 1..].starts_with(char::is_numeric);
            !is_glued && value.chars().next().is_none_or(char::is_numeric) && (opens || follows_comma)
        }
        // These begin a feature or a sentence.
        _ if starts_with_any(rest, ".|,|to |or ranged|attack|weapon attack|spell attack|abilities") => false,
        _ if rest.starts_with('(') && !has_number => false,
        _ if at == 0
            && name == "attack"
            && head(rest, 20).split_once(": ").is_some_and(|it| words(it.0).count() == 1) =>
        {
            false
        }
        _ if has_colon => is_capital || opens,
        Label::Attack | Label::Damage | Label::Defences if name.len() > 4 => {
            is_capital && (opens || follows_comma)
        }
        _ if has_number => is_capital || name.len() <= 5 && follows_comma,
        _ => is_capital && (opens || follows_comma && name.len() <= 4 || is_unmistakable),
    };
    let value_at = if is_one_of(name, KEPT) { at } else { line.lower.len() - value.len() };
    is_label.then_some(Found { label, at, value_at })
}

/// Those outside brackets, in order.
pub(super) fn all(line: &Line, any_case: bool) -> Vec<Found> {
    let (mut found, mut depth, mut counted, mut free) = (Vec::new(), 0u32, 0, 0);
    for start in starts(&line.lower) {
        for byte in line.lower[counted..start].bytes() {
            depth = (depth + u32::from(byte == b'(')).saturating_sub(u32::from(byte == b')'));
        }
        counted = start;
        if let Some(label) = (depth == 0 && start >= free).then(|| at(line, start, any_case)).flatten() {
            // In `Special Attacks: Weakness` the first word of the value is no label.
            let is_list = matches!(
                label.label,
                Label::SpecialAttacks | Label::Qualities | Label::Defences | Label::Feats
            );
            let name_end = start + name_at(&line.lower[start..]).map_or(0, |(_, name)| name.len());
            free = name_end.max(label.value_at + usize::from(is_list));
            found.push(label);
        }
    }
    found
}
