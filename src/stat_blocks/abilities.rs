//! The six ability scores, by row or by column, with or without their modifiers and saves.

use super::lines::Line;
use super::scan::number;

const NAMES: [&str; 6] =
    ["str|strength", "dex|dexterity", "con|constitution", "int|intelligence", "wis|wisdom", "cha|charisma"];
pub(super) const STRENGTH: usize = 0;
pub(super) const DEXTERITY: usize = 1;
/// Those behind Fortitude, Reflex and Will.
pub(super) const OF_SAVES: [usize; 3] = [2, DEXTERITY, 4];

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ability {
    pub score: Option<i16>,
    pub modifier: Option<i16>,
    pub save: Option<i16>,
}

pub(super) fn names_of(ability: usize) -> &'static str {
    NAMES[ability]
}

/// `dexterity`, from `dex`.
pub(super) fn long_name(short: &str) -> Option<&'static str> {
    NAMES.iter().find_map(|names| names.strip_prefix(short)?.strip_prefix('|'))
}

pub(super) fn modifier(score: i16) -> i16 {
    (score - 10).div_euclid(2)
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Name(usize),
    /// `None` for a dash, which is no score at all.
    Plain(Option<i16>),
    Signed(i16),
    Other,
}

fn tokens(lines: &[Line]) -> Vec<Token> {
    let mut tokens = Vec::new();
    let is_gap = |it: char| !it.is_alphanumeric() && !"+-".contains(it);
    for line in lines.iter().take_while(|it| it.lower != "actions") {
        // Small capitals come out of a PDF with the first letter by itself.
        let mut initial = "";
        for word in line.lower.split(is_gap).filter(|it| !it.is_empty()) {
            let is_named = |names: &&str| {
                let (short, long) = (&names[..3], &names[4..]);
                word == short || word == long || word.len() == 2 && short.split_at(1) == (initial, word)
            };
            tokens.push(match (NAMES.iter().position(is_named), number(word)) {
                (Some(ability), _) => Token::Name(ability),
                (_, Some((value, ""))) if word.starts_with(['+', '-']) => Token::Signed(value),
                (_, Some((value, ""))) => Token::Plain(Some(value)),
                _ if word.bytes().all(|it| it == b'-') => Token::Plain(None),
                _ if word.len() == 1 || matches!(word, "mod" | "save" | "score" | "modifier" | "ability") => {
                    initial = if word.len() == 1 { word } else { "" };
                    continue;
                }
                _ => Token::Other,
            });
            initial = "";
        }
    }
    tokens
}

pub(super) fn read(lines: &[Line]) -> [Ability; 6] {
    let tokens = tokens(lines);
    let tables = (0..tokens.len()).filter(|at| tokens[*at] == Token::Name(STRENGTH));
    tables.filter_map(|at| table(&tokens[at..tokens.len().min(at + 40)])).next().unwrap_or_default()
}

/// Any number of names, then their figures, and so on.
fn table(mut tokens: &[Token]) -> Option<[Ability; 6]> {
    let (mut abilities, mut seen) = ([Ability::default(); 6], Vec::new());
    loop {
        let name = |it: &Token| if let Token::Name(name) = *it { Some(name) } else { None };
        let names: Vec<_> = tokens.iter().map_while(name).collect();
        let rest = &tokens[names.len()..];
        let length = rest.iter().take_while(|it| matches!(it, Token::Plain(_) | Token::Signed(_))).count();
        let (figures, count) = (&rest[..length], names.len());
        if count == 0 || length < count || names.iter().any(|it| seen.contains(it)) {
            return (seen.len() >= 3).then_some(abilities);
        }
        let each = (length / count).min(3);
        let is_in_rows = count == 1 || each == 1 || matches!(figures[1], Token::Plain(_));
        for (index, name) in names.iter().enumerate() {
            let at = |n| if is_in_rows { n * count + index } else { index * each + n };
            abilities[*name] = match (0..each).map(|n| figures[at(n)]).collect::<Vec<_>>()[..] {
                [Token::Plain(score), _, Token::Signed(save)] => {
                    Ability { score, modifier: score.map(modifier), save: Some(save) }
                }
                [Token::Plain(score), ..] => Ability { score, modifier: score.map(modifier), save: None },
                [Token::Signed(bonus)] => Ability { modifier: Some(bonus), ..Ability::default() },
                _ => return None,
            };
        }
        seen.extend(names);
        tokens = &rest[length..];
    }
}
