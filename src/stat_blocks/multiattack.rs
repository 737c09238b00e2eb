//! A fifth-edition Multiattack, as the blows of one turn.

use super::draft::{Blow, Routine};
use super::scan::{has_any, head, number, sentence, starts, words};

/// The count that a text starts with.
fn count(text: &str) -> Option<u8> {
    const COUNTS: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelt = |word| COUNTS.iter().zip(1..).find(|it| *it.0 == word).map(|it| it.1);
    match number(text) {
        Some((count, rest)) => u8::try_from(count).ok().filter(|it| *it > 0 && rest.starts_with(' ')),
        None => words(text).next().and_then(|word| spelt(word).or((word == "a").then_some(1))),
    }
}

fn names(clause: &str, name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    clause.contains(name.strip_suffix('s').unwrap_or(&name))
}

/// The blows that the text, in lower case, gives, and whether they are all that it says. `others` are the names of
/// attacks that are no blows.
pub(super) fn read(text: &str, blows: &[Blow], others: &[&str]) -> (Routine, bool) {
    let text = head(text, 600).replace("attacks twice", "makes two attacks");
    let Some(at) = text.find("make") else { return (Vec::new(), false) };
    let (first, later) = sentence(&text[at..]);
    let is_plain = later.is_empty() && !has_any(&text, "use|only|if |replace|each of|form");
    let ways = first.split(" or ").fold(Vec::<String>::new(), |mut ways, part| {
        let is_another = count(part).is_some() || part.starts_with("it ") || part.starts_with("make");
        match ways.last_mut().filter(|_| !is_another) {
            Some(way) => way.extend([" or ", part]),
            None => ways.push(part.into()),
        }
        ways
    });
    let each = ways.iter().map(|way| one_way(way, blows, others));
    let total =
        |it: &(Routine, bool)| it.0.iter().map(|(n, it)| u32::from(*n) * it.twice_mean()).sum::<u32>();
    let (routine, is_whole) = each.rev().max_by_key(total).unwrap_or_default();
    (routine, is_whole && is_plain)
}

fn one_way(text: &str, blows: &[Blow], others: &[&str]) -> (Routine, bool) {
    // `only one of which can be a bite` adds none.
    let text = [", each", "only one", "one of which"]
        .into_iter()
        .fold(text, |text, it| text.split(it).next().unwrap_or(text));
    let counts: Vec<_> = starts(text).filter_map(|at| Some((at, count(&text[at..])?))).collect();
    let end = |index: usize| counts.get(index + 1).map_or(text.len(), |it| it.0);
    let mut clauses: Vec<_> =
        counts.iter().enumerate().map(|(index, (at, n))| (*n, &text[*at..end(index)])).collect();

    // `three attacks: one with its bite and two with its claws`.
    let parts: u32 = clauses.iter().skip(1).map(|it| u32::from(it.0)).sum();
    let is_bare = |clause: &str| {
        !blows.iter().map(|it| &*it.name).chain(others.iter().copied()).any(|it| names(clause, it))
    };
    match clauses.first() {
        Some(&(total, clause)) if is_bare(clause) && parts == u32::from(total) => _ = clauses.remove(0),
        Some(&(total, clause)) if is_bare(clause) && parts > 0 && !clause.contains(" and ") => {
            clauses = vec![(total, text)]
        }
        _ => {}
    }
    let blow = |&(count, clause): &(u8, &str)| {
        let is_any = is_bare(clause)
            && (clause.contains("melee") || clause.contains("attack") && !clause.contains("ranged"));
        let fit = blows.iter().rev().filter(|it| is_any || names(clause, &it.name));
        // Its `stinger` may be listed as `Tail Stinger`.
        let is_like =
            |it: &&Blow| is_bare(clause) && it.name.rsplit(' ').next().is_some_and(|it| names(clause, it));
        Some((count, fit.max_by_key(|it| it.rank()).or_else(|| blows.iter().find(is_like))?.clone()))
    };
    let routine: Routine = clauses.iter().filter_map(blow).collect();
    let is_whole = !routine.is_empty() && routine.len() == clauses.len();
    (routine, is_whole)
}
