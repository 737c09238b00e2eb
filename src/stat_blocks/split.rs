//! Where each creature's lines begin, and what it is called.

use super::labels::{self, Label};
use super::lines::Line;
use super::scan::{has_any, head, is_one_of, number, starts, starts_with_any, words};

pub(super) const SIZES: &str = "fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal";
const TYPES: &str = "aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|magical|\
                     monstrosity|monstrous|ooze|outsider|plant|swarm|undead|vermin|or|size";
/// How many lines above its armour class a creature's name can be.
const TALLEST_HEADING: usize = 16;

/// One creature's part of the paste.
#[derive(Default)]
pub(super) struct Run {
    /// Of its first figure, in the paste.
    pub line: usize,
    pub name: String,
    /// Its size and type, in lower case.
    pub kind: String,
    pub lines: Vec<Line>,
}

pub(super) fn runs(lines: &[Line]) -> Vec<Run> {
    let (mut runs, mut seen, mut free) = (Vec::<Run>::new(), Vec::new(), 0);
    for (at, line) in lines.iter().enumerate() {
        let runs_on = at > 0 && !line.after_blank && lines[at - 1].runs_on();
        let inline = inline(line, lines.get(at + 1));
        let figures = inline.as_ref().map_or(line, |run| &run.lines[0]);
        let is_figures = inline.is_some() || !runs_on && labels::at(line, 0, false).is_some();
        let found = if is_figures { labels::all(figures, false) } else { Vec::new() };
        let mut vital: Vec<_> = found.iter().map(|it| it.label).filter(|it| it.is_vital()).collect();
        // A label by itself needs its number on the next line.
        if !figures.text.contains(char::is_numeric)
            && lines.get(at + 1).is_none_or(|it| number(&it.text).is_none())
        {
            vital.clear();
        }
        if let Some(mut run) = inline {
            if run.name.is_empty() {
                run.name = heading(&lines[free.max(at.saturating_sub(1))..at]).1.name;
            }
            runs.push(run);
            (seen, free) = (vital, at + 1);
            continue;
        }
        if !vital.is_empty() {
            let above = &lines[free.max(at.saturating_sub(TALLEST_HEADING))..at];
            let (top, run) = heading(above);
            // A name, and then a blank line or a size, shows a new creature even if the last one lacked this figure.
            let is_headed =
                !run.kind.is_empty() || !run.name.is_empty() && above[top].after_blank && !line.after_blank;
            if runs.is_empty() || is_headed || vital.iter().any(|it| seen.contains(it)) {
                if let Some(last) = runs.last_mut() {
                    last.lines.truncate(last.lines.len().saturating_sub(above.len() - top));
                }
                let own = above.iter().skip(top + usize::from(!run.name.is_empty()));
                runs.push(Run { line: line.number, lines: own.cloned().collect(), ..run });
                seen.clear();
            }
            seen.extend(vital);
            free = at + 1;
        }
        if let Some(run) = runs.last_mut() {
            run.lines.push(line.clone());
        }
    }
    runs
}

/// Where `large giant` begins.
fn size_at(text: &str) -> Option<usize> {
    let is_size = |at: &usize| {
        let mut words = words(head(&text[*at..], 40));
        words.next().is_some_and(|it| is_one_of(it, SIZES))
            && words.next().is_some_and(|it| is_one_of(it, TYPES))
    };
    starts(text).filter(|at| text[*at..].starts_with(char::is_alphabetic)).find(is_size)
}

/// The size and type in a line that gives them, after any alignment.
fn kind(line: &Line) -> Option<&str> {
    let text = Some(&*line.lower).filter(|it| it.len() < 140 && !it.ends_with('.'))?;
    let is_homemade = words(text).next().is_some_and(|it| is_one_of(it, SIZES))
        && has_any(text.rsplit_once(',').map_or("", |it| it.1), "lawful|neutral|chaotic|align");
    let at = size_at(text).filter(|at| words(&text[..*at]).count() <= 5).or(is_homemade.then_some(0))?;
    Some(&text[at..])
}

/// The name in `Powder Thief CR 2`.
fn before_rating(line: &Line) -> Option<&str> {
    let at = line.lower.rfind("cr").filter(|at| line.lower[..*at].ends_with([' ', '\t', '(']))?;
    let rating = line.lower[at + 2..].trim_start_matches([' ', '\t', ':']);
    let is_rating = rating.len() < 24 && rating.starts_with(|it: char| it.is_numeric() || it == '-');
    (is_rating
        && labels::at(line, 0, false).is_none_or(|it| !matches!(it.label, Label::Other | Label::Initiative)))
    .then(|| &line.text[..at])
}

fn could_be_name(line: &Line) -> bool {
    const NOT_NAMES: &str = "defense|defence|defenses|legacy|statistics|stat block|attributes|traits|actions";
    let is_source =
        starts_with_any(&line.lower, "source|legacy this|xp ") || line.lower.ends_with("learn more");
    let is_page =
        line.lower.rsplit_once(" p").is_some_and(|(_, it)| number(it.trim_matches(['.', 'g'])).is_some());
    let is_figure = labels::at(line, 0, false).is_some() && line.text.contains([':', '+', '\t']);
    line.text.len() <= 80
        && line.text.contains(char::is_alphabetic)
        && (!line.text.ends_with(['.', ',']) || !line.text.contains(' '))
        && !line.text.trim_end_matches(':').contains(": ")
        && !(is_source || is_page || is_figure || is_one_of(&line.lower, NOT_NAMES))
}

/// The name and kind among the lines above a first figure, and the first of those lines that is the creature's.
fn heading(above: &[Line]) -> (usize, Run) {
    let sized = above.iter().rposition(|it| kind(it).is_some() && before_rating(it).is_none());
    let kind = sized.and_then(|at| kind(&above[at])).unwrap_or_default().to_owned();
    let end = sized.unwrap_or(above.len());
    let from = sized.map_or(0, |at| at.saturating_sub(6));
    let rated = (from..end).rev().find_map(|at| Some((at, before_rating(&above[at])?)));
    // A description may come between, broken into lines.
    let is_small = |text: &str| text.starts_with(char::is_lowercase);
    let is_prose = |at: usize| {
        words(&above[at].text).filter(|it| is_small(it)).count() > 2
            || above[at..end].iter().take(2).any(|it| is_small(&it.text))
    };
    let names = || (from..end).rev().filter(|at| could_be_name(&above[*at]));
    let plain = || {
        names()
            .find(|at| sized.is_some() || !is_prose(*at))
            .or_else(|| names().next())
            .map(|at| (at, &*above[at].text))
    };
    let (top, name) = rated.or_else(plain).unwrap_or((end, ""));
    (top, Run { name: tidy(name), kind, ..Run::default() })
}

fn tidy(name: &str) -> String {
    let name = name.strip_prefix("Name:").unwrap_or(name).trim_matches([' ', '\t', ':', ',', ';', '-', '.']);
    head(name.trim_end_matches(['(', '[', ' ']), 80).replace('\t', " ")
}

/// A block whose name and figures share a line.
fn inline(line: &Line, next: Option<&Line>) -> Option<Run> {
    let vitals = |line: &Line| -> Vec<_> {
        let is_near = |at: &usize| matches!(line.lower.as_bytes()[*at], b'a' | b'h');
        let found = starts(&line.lower).filter(is_near).filter_map(|at| labels::at(line, at, false));
        found.filter(|it| it.label.is_vital()).collect()
    };
    let own = vitals(line);
    let first = own.first().filter(|it| it.at > 0)?.at;
    let before = Line::new(0, line.text[..first].trim_end(), false);
    if labels::at(line, 0, false).is_some()
        && (!before.text.ends_with(':') || before.text.contains(char::is_numeric))
    {
        return None;
    }
    let wrapped =
        next.filter(|it| !it.after_blank && !line.text.ends_with('.')).map(vitals).unwrap_or_default();
    let has = |label| own.iter().chain(&wrapped).any(|it| it.label == label);
    let sized = size_at(&before.lower);
    // A feature may give the armour class and hit points of a web or a tentacle, but never its Hit Dice.
    let is_headed = sized.is_some() || !before.runs_on() && words(&before.text).count() <= 6;
    let is_listed = before.text.ends_with(':') || is_headed && has(Label::Ac) && has(Label::Hp);
    if !(is_listed && !before.leaves_bracket_open() || has(Label::Ac) && has(Label::HitDice)) {
        return None;
    }
    let opening = starts(&before.lower).skip(1).find(|at| {
        before.text[..*at].trim_end().ends_with([':', '(', ';']) && labels::at(line, *at, false).is_some()
    });
    let figures = opening.unwrap_or(first);
    let name = &line.text
        [..sized.filter(|at| *at < figures && !line.text[..figures].contains(':')).unwrap_or(figures)];
    let name = name.trim_end_matches([' ', '.', ':']).rsplit(". ").next()?.split(':').next()?;
    // A number before it, or in brackets, is how many there are.
    let name = number(name).and_then(|it| it.1.strip_prefix(' ')).unwrap_or(name);
    let name = name.rsplit_once(" (").filter(|it| number(it.1).is_some()).map_or(name, |it| it.0);
    Some(Run {
        line: line.number,
        name: tidy(name),
        kind: sized.and_then(|at| before.lower[at..].split(';').next()).unwrap_or_default().into(),
        lines: vec![Line::new(line.number, &line.text[figures..], true)],
    })
}
