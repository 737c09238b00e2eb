//! One creature's lines, as labelled fields and named features.

use super::labels::{self, Label};
use super::lines::{Line, join};
use super::scan::{has_any, head, is_one_of, starts_with_any, words};
use super::split::Run;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Traits,
    Actions,
    /// Bonus actions and reactions.
    Besides,
    Legendary,
    Lair,
    Lore,
}

/// A trait or an action.
#[derive(Debug, Clone)]
pub(super) struct Feature {
    /// With anything in brackets after it.
    pub name: String,
    pub text: String,
    pub section: Section,
}

impl Feature {
    /// With nothing in brackets.
    pub fn title(&self) -> &str {
        self.name.split('(').next().unwrap_or_default().trim()
    }
}

pub(super) struct Block<'a> {
    pub run: &'a Run,
    /// The values are in lower case.
    pub fields: Vec<(Label, String)>,
    pub features: Vec<Feature>,
    /// Lines that are part of neither, in lower case.
    pub loose: Vec<&'a str>,
}

/// What a line that starts nothing belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Nothing,
    Field,
    Feature,
}

/// These look like the name of a feature, but are in the middle of one.
const INSIDE: &str = "hit:|hit or miss|miss:|failure|success|first failure|second failure|subsequent|trigger|response|\
                      melee weapon|melee attack|melee spell|melee or|ranged weapon|ranged attack|ranged spell|at will|\
                      cantrips|half damage|legendary action";

impl<'a> Block<'a> {
    pub fn new(run: &'a Run) -> Self {
        let mut block = Self { run, fields: Vec::new(), features: Vec::new(), loose: Vec::new() };
        let any_case = run.lines.iter().any(|it| starts_with_any(&it.text, "armor class|armour class|ac "));
        let (mut section, mut open) = (Section::Traits, Open::Nothing);
        for (at, line) in run.lines.iter().enumerate() {
            let above = at.checked_sub(1).map(|it| &run.lines[it]).filter(|_| open != Open::Nothing);
            let has_ended =
                above.is_none_or(|it| it.text.ends_with(['.', '!', '"', '”']) && !it.text.ends_with("ft."));
            let above = above.filter(|_| !line.after_blank);

            let runs_on = above.is_some_and(|it| it.runs_on() || it.text.ends_with(','));
            let is_fresh = has_ended || above.is_none();
            if let Some(next) = section_named(line).filter(|_| !runs_on) {
                (section, open) = (next, Open::Nothing);
                continue;
            }
            let label = labels::at(line, 0, any_case).map(|it| it.label);
            let is_defence = matches!(label, Some(Label::Resist | Label::Immune | Label::Vulnerable));
            if section == Section::Lore && label.is_some_and(Label::is_vital) {
                section = Section::Traits;
            }
            let is_labelled = (section == Section::Traits || is_defence && is_fresh)
                && (open != Open::Feature || is_fresh || !runs_on && line.text.contains(char::is_numeric))
                && label.is_some();
            let awaits_value = open == Open::Field && block.fields.last().is_some_and(|it| it.1.is_empty());
            let may_stand_alone = open != Open::Field && is_fresh;
            let named = (!is_labelled && !runs_on && !awaits_value)
                .then(|| feature_name(&line.text, is_fresh || open == Open::Field, may_stand_alone))
                .flatten();
            // Inside a sentence a name may be that of another feature. Lists of spells have no full stop to end them.
            let is_in_sentence = open == Open::Feature
                && !is_fresh
                && block.features.last().is_some_and(|it| !it.name.contains("Spell"));
            let named = named.filter(|(name, text)| {
                !is_in_sentence || name.ends_with(')') || starts_with_any(text, "Melee|Ranged")
            });
            if let Some((name, text)) = named {
                block.features.push(Feature { name: name.into(), text: String::new(), section });
                block.add_prose(text);
                open = Open::Feature;
            } else if is_labelled
                || open == Open::Field && (awaits_value || runs_on || block.wants_more(line))
            {
                block.add_fields(line, any_case);
                open = Open::Field;
            } else if open == Open::Feature && !(line.after_blank && has_ended && block.is_lore(line)) {
                block.add_prose(&line.text);
            } else {
                block.loose.extend((section != Section::Lore).then_some(&*line.lower));
                open = Open::Nothing;
            }
        }
        block
    }

    /// The first value with this label.
    pub fn get(&self, label: Label) -> Option<&str> {
        self.all(label).next()
    }

    pub fn all(&self, label: Label) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(move |it| it.0 == label && !it.1.is_empty()).map(|it| it.1.as_str())
    }

    /// Whether a line is more of the last value, and not a description that follows the figures.
    fn wants_more(&self, line: &Line) -> bool {
        let is_cut = |(_, value): &(Label, String)| value.ends_with([',', ';']) || value.ends_with(" and");
        let is_sentence =
            words(&line.text).any(|it| is_one_of(it, "A|An|The|This|These|the|is|are|its|they"));
        !line.text.starts_with(char::is_uppercase)
            || !(line.after_blank || is_sentence)
            || self.fields.last().is_some_and(is_cut)
    }

    fn is_lore(&self, paragraph: &Line) -> bool {
        !starts_with_any(&paragraph.lower, INSIDE)
            && self.features.last().is_some_and(|it| !it.text.is_empty())
    }

    fn add_fields(&mut self, line: &Line, any_case: bool) {
        let found = labels::all(line, any_case);
        let end = |index: usize| found.get(index).map_or(line.lower.len(), |it| it.at);
        if let Some((_, value)) = self.fields.last_mut() {
            join(value, &line.lower[..end(0)].replace('\t', " "));
        }
        for (index, it) in found.iter().enumerate() {
            let value = line.lower.get(it.value_at..end(index + 1)).unwrap_or_default();
            self.fields.push((it.label, value.trim().replace('\t', " ")));
        }
    }

    /// Adds to the last feature. Another may begin after any full stop.
    fn add_prose(&mut self, text: &str) {
        let (mut rest, mut is_first) = (text, true);
        while let Some(last) = self.features.last_mut().filter(|_| !rest.is_empty()) {
            let named = (!is_first).then(|| feature_name(rest, false, false)).flatten();
            if let Some((name, text)) =
                named.filter(|it| !it.1.is_empty() && rest[it.0.len()..].starts_with('.'))
            {
                let section = last.section;
                self.features.push(Feature { name: name.into(), text: String::new(), section });
                (rest, is_first) = (text, true);
            } else {
                let (sentence, after) = rest.split_at(rest.find(". ").map_or(rest.len(), |at| at + 2));
                join(&mut last.text, &sentence.replace('\t', " "));
                (rest, is_first) = (after, false);
            }
        }
    }
}

fn section_named(line: &Line) -> Option<Section> {
    Some(match line.lower.trim_end_matches(':') {
        "actions" | "action" => Section::Actions,
        "bonus actions" | "reactions" => Section::Besides,
        "legendary actions" | "mythic actions" | "villain actions" => Section::Legendary,
        "lair actions" => Section::Lair,
        "description" | "regional effects" => Section::Lore,
        other
            if is_one_of(
                other,
                "traits|defense|defence|offense|offence|statistics|special abilities|ecology|combat",
            ) =>
        {
            Section::Traits
        }
        _ => return None,
    })
}

/// The name that a text starts with, and the rest. Only at the start of a paragraph may it be in small letters.
fn feature_name(text: &str, starts_paragraph: bool, may_stand_alone: bool) -> Option<(&str, &str)> {
    let start = head(text, 140);
    let mut end = start.find(['.', ':', '(', '!']).unwrap_or(start.len());
    let title = start[..end].trim_end();
    let is_bracketed = start[end..].starts_with('(');
    if is_bracketed {
        end += start[end..].find(')')? + 1;
    }
    let (name, rest) = text.split_at(end);
    let is_tagged = has_any(&name[title.len()..], "(Ex|(Su|(Sp");
    let is_minor = |word| is_one_of(word, "of|the|and|or|to|in|a|an|with|from|by|for|on|s");
    let is_title = words(title).all(|word| word.starts_with(char::is_uppercase) || is_minor(word));
    let count = title.split(' ').count();
    let fits = match rest.chars().next() {
        _ if is_tagged => count <= 7,
        None => may_stand_alone && is_title && count <= 5,
        Some('.' | ':' | '!') => is_title && count <= 7 || starts_paragraph && count <= 3 && rest.len() > 2,
        _ => false,
    };
    let lower = start.to_ascii_lowercase();
    let is_inside = starts_with_any(&lower, INSIDE) || lower[..title.len()].ends_with("saving throw");
    let is_plain =
        title.starts_with(char::is_uppercase) && !title.contains(|it: char| it.is_numeric() || it == ',');
    (fits && is_plain && !is_inside)
        .then(|| (name.trim_end(), rest.trim_start_matches(['.', ':', '!', ' ', '\t'])))
}
