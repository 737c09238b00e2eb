//! From pasted text to plain lines: no Markdown or HTML, one kind of space and of minus, and a tab between cells.

use super::scan::{is_one_of, words};

#[derive(Debug, Clone, Default)]
pub(super) struct Line {
    /// In the paste, counting from 0.
    pub number: usize,
    pub text: String,
    /// Each byte is where it is in `text`.
    pub lower: String,
    pub after_blank: bool,
}

impl Line {
    pub fn new(number: usize, text: &str, after_blank: bool) -> Self {
        Self { number, text: text.into(), lower: text.to_ascii_lowercase(), after_blank }
    }

    pub fn leaves_bracket_open(&self) -> bool {
        self.text.rfind('(') > self.text.rfind(')')
    }

    /// Whether it was plainly broken in the middle of a sentence.
    pub fn runs_on(&self) -> bool {
        const JOINING: &str = "an|the|its|their|has|have|is|are|of|to|with|and|or|from|by|gains";
        let last = words(&self.text).next_back().filter(|it| self.text.ends_with(it));
        self.leaves_bracket_open() || last.is_some_and(|word| is_one_of(word, JOINING))
    }
}

pub(super) fn clean(text: &str) -> Vec<Line> {
    let (mut lines, mut after_blank) = (Vec::new(), true);
    for (number, line) in text.lines().enumerate() {
        for part in unflattened(plain(line)).split('\n') {
            let part = part.trim_start_matches(['#', '>', ':', ' ', '\t', '•', '▶', '►']).trim_end();
            let part = part.strip_prefix("- ").unwrap_or(part).trim_start();
            let is_blank = part.starts_with("{{") || !part.contains(char::is_alphanumeric) && part != "-";
            if !is_blank {
                lines.push(Line::new(number, part, after_blank));
            }
            after_blank = is_blank;
        }
    }
    drop_tactics(&mut lines);
    close_brackets(lines)
}

/// Joins up the lines that a break inside brackets has parted.
fn close_brackets(mut lines: Vec<Line>) -> Vec<Line> {
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let mut below = lines[at + 1..].iter().take(if line.leaves_bracket_open() { 4 } else { 0 });
        let bracket =
            below.by_ref().enumerate().find_map(|(n, it)| Some((n, it.text.matches(['(', ')']).next()?)));
        let Some((n, ")")) = bracket else {
            at += 1;
            continue;
        };
        // The whole moves down to the last of them, which may open a bracket of its own.
        let mut whole = std::mem::take(&mut lines[at]);
        for line in lines[at + 1..=at + 1 + n].iter_mut().map(std::mem::take) {
            join(&mut whole.text, &line.text);
            join(&mut whole.lower, &line.lower);
        }
        at += n + 1;
        lines[at] = whole;
    }
    lines.retain(|it| !it.text.is_empty());
    lines
}

/// Adds a line to a text, and mends a word or a `30-foot` that the break has cut.
pub(super) fn join(text: &mut String, more: &str) {
    let more = more.trim();
    let stem = text.strip_suffix('-').filter(|it| it.ends_with(char::is_alphanumeric));
    let ends_in = |stem: &str, word: &str| {
        stem.get(stem.len().saturating_sub(4)..).is_some_and(|it| it.eq_ignore_ascii_case(word))
    };
    match stem.map(|it| it.ends_with(char::is_alphabetic) && !ends_in(it, "foot") && !ends_in(it, "flat")) {
        _ if more.is_empty() || text.is_empty() => {}
        Some(true) if more.starts_with(char::is_alphabetic) => _ = text.pop(),
        Some(_) => {}
        None => text.push(' '),
    }
    text.push_str(more);
}

fn plain(line: &str) -> String {
    let (mut text, mut rest) = (String::with_capacity(line.len()), line);
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        let until = |end: u8| rest.bytes().take(300).position(|it| it == end);
        let mut skip = 0;
        let letter = match letter {
            '*' | '_' | '`' | '\\' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => continue,
            '−' | '\u{2010}'..='\u{2015}' => '-',
            '\r' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            '|' | '\t' => '\t',
            'ﬁ' | 'ﬂ' => {
                text.push('f');
                if letter == 'ﬁ' { 'i' } else { 'l' }
            }
            // Homebrewery puts `::` between a label and its value.
            ':' if rest.starts_with(':') => {
                skip = 1;
                ' '
            }
            '&' if let Some((name, letter)) = ENTITIES.iter().find(|it| rest.starts_with(it.0)) => {
                skip = name.len();
                *letter
            }
            '<' if let Some((end, gap)) = until(b'>').and_then(|end| Some((end, tag(&rest[..end])?))) => {
                rest = &rest[end + 1..];
                let Some(gap) = gap else { continue };
                gap
            }
            // A terminal's colour code.
            '\u{1b}' if let Some(end) = until(b'm').filter(|end| rest.starts_with('[') && *end < 20) => {
                rest = &rest[end + 1..];
                continue;
            }
            // A Markdown link keeps its words.
            ']' if let Some((end, start)) = link_target(rest, &text) => {
                text.remove(start);
                rest = &rest[end + 1..];
                continue;
            }
            letter if letter.is_whitespace() || letter.is_control() => ' ',
            letter => letter,
        };
        rest = &rest[skip..];
        if letter != ' ' || !text.ends_with([' ', '\t']) {
            text.push(letter);
        }
    }
    text
}

const ENTITIES: [(&str, char); 6] =
    [("nbsp;", ' '), ("emsp;", ' '), ("amp;", '&'), ("minus;", '-'), ("ndash;", '-'), ("mdash;", '-')];

/// What an HTML tag leaves in its place. `None` for anything else between angle brackets.
fn tag(inside: &str) -> Option<Option<char>> {
    match inside.trim_start_matches('/').split([' ', '/']).next()? {
        name if is_one_of(name, "p|br|div|tr|li|hr|h1|h2|h3|h4|h5|h6") => Some(Some('\n')),
        "td" | "th" => Some(Some('\t')),
        name => is_one_of(name, "a|b|i|u|em|strong|span|sup|ul|section|table|thead|tbody").then_some(None),
    }
}

/// Where `(address)` ends in what follows a `]`, and where the `[` is in what came before.
fn link_target(rest: &str, before: &str) -> Option<(usize, usize)> {
    let end = rest.bytes().take(300).position(|it| it == b')').filter(|_| rest.starts_with('('))?;
    let back = before.bytes().rev().take(100).position(|it| it == b'[')?;
    rest[..end].contains(['/', '#']).then_some((end, before.len() - back - 1))
}

/// Puts back the breaks of a fifth-edition block that came as one line.
fn unflattened(mut line: String) -> String {
    let is_whole = line.contains("Speed") && line.contains("Senses");
    if let Some(end) = line.find("XP").filter(|_| is_whole).and_then(|at| Some(at + line[at..].find(')')?)) {
        let mut rest = line.split_off(end + 1);
        for heading in ["Traits", "Bonus Actions", "Legendary Actions", "Reactions", "Actions"] {
            for spelling in [heading.into(), heading.to_uppercase()] {
                rest = rest.replacen(&format!(" {spelling} "), &format!("\n{heading}\n"), 1);
            }
        }
        line = line + "\n" + &rest;
    }
    line
}

/// Pathfinder's tactics may hold a second set of figures, for when the creature is not raging or under its spells.
fn drop_tactics(lines: &mut Vec<Line>) {
    let mut until = 0;
    let kept = (0..lines.len()).map(|at| {
        if lines[at].lower == "tactics" {
            until = at + lines[at..].iter().take(40).position(|it| it.lower == "statistics").unwrap_or(0);
        }
        at >= until
    });
    let mut kept = kept.collect::<Vec<_>>().into_iter();
    lines.retain(|_| kept.next() == Some(true));
}
