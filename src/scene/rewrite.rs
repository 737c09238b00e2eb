//! Saving over a typed file: only what changed is rewritten, so comments, order and spellings stay.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use toml_edit::{DocumentMut, Item, Table};

use super::Scene;
use super::write::{Keys, Tables};
use crate::input::tables::split;
use crate::input::with_line_ends_of;

/// Keys that say the same thing in other ways. When one changes, all are written afresh.
const GROUPS: [&[&str]; 7] = [
    &["ac", "descending_ac"],
    &["attack", "thac0"],
    &["hp", "max_hp"],
    &["melee", "melee_kind"],
    &["evasion", "improved_evasion"],
    &["modifications", "options", "masterwork"],
    &["size", "map"],
];

/// The name of the tables that keep the places of lists while the rest is edited. No scene has such a key.
const PLACEHOLDER: &str = "placeholder";

/// A typed file, taken apart.
#[derive(Default)]
struct Typed<'a> {
    /// All but the lists' tables, with a placeholder for each run of them.
    head: String,
    /// Each table's text. An edit puts any tables that are added after it there too.
    lists: FxHashMap<&'a str, Vec<String>>,
    /// Each run's tables, by their list and their place in it.
    runs: Vec<Vec<(&'a str, usize)>>,
}

impl<'a> Typed<'a> {
    fn new(text: &'a str, lists: &[&str]) -> Self {
        let (mut typed, mut is_in_a_run) = (Self::default(), false);
        for table in split(text) {
            if !lists.contains(&table.key) {
                typed.head += table.text;
                is_in_a_run = false;
                continue;
            }
            let list = typed.lists.entry(table.key).or_default();
            if let Some(owner) = list.last_mut().filter(|_| !table.starts_an_item) {
                *owner += table.text;
                continue;
            }
            if !std::mem::replace(&mut is_in_a_run, true) {
                typed.head += &format!("[{PLACEHOLDER}.{}]\n", typed.runs.len());
                typed.runs.push(Vec::new());
            }
            typed.runs.last_mut().into_iter().for_each(|run| run.push((table.key, list.len())));
            list.push(table.text.into());
        }
        typed
    }

    /// `head` with the lists back in their places.
    fn join(&self, head: &str) -> String {
        let (mut text, mut runs) = (String::new(), self.runs.iter());
        for table in split(head) {
            match table.key {
                PLACEHOLDER => {
                    text.extend(runs.next().into_iter().flatten().map(|(key, at)| &*self.lists[key][*at]));
                }
                _ => text += table.text,
            }
        }
        text
    }
}

impl Scene {
    /// This scene as an edit of `typed`, the text that was read as `opened`.
    pub fn to_toml_over(&self, typed: &str, opened: &Scene) -> String {
        let plain = typed.replace("\r\n", "\n") + if typed.ends_with('\n') { "" } else { "\n" };
        let mut parts = Typed::new(&plain, &self.lists().map(|(key, _)| key));
        let head = parts.head.parse::<DocumentMut>().ok().filter(|head| !head.is_empty());
        let Some(mut head) = head else { return self.to_toml() };
        let (mut old_head, new_head, mut added) = (opened.head(), self.head(), String::new());
        for ((key, old), (_, new)) in opened.lists().into_iter().zip(self.lists()) {
            let (old, new) = (Written::all(key, old), Written::all(key, new));
            let is_the_map = |key| old_head.get(key).map(text) == new_head.get(key).map(text);
            // Blocks and the map's rows say one thing between them, so both are written afresh if either changes.
            if old == new && (key != "block" || ["size", "map"].into_iter().all(is_the_map)) {
                continue;
            }
            let list = parts.lists.entry(key).or_default();
            if key == "block" {
                list.iter_mut().for_each(String::clear);
                old_head.remove("size");
            }
            head.remove(key);
            match list.is_empty() {
                true => added.extend(new.iter().map(|it| &*it.text)),
                false => update_all(list, if key == "block" { &[] } else { &old }, &new),
            }
        }
        update(&mut head, &old_head, &new_head);
        with_line_ends_of(typed, parts.join(&head.to_string()) + &added)
    }
}

/// One table of a list, as a scene with no file would write it.
#[derive(PartialEq)]
struct Written {
    /// What tells it from the others, if its whole text does not.
    name: Option<String>,
    has_id: bool,
    text: String,
}

impl Written {
    fn all(key: &str, tables: Tables<'_>) -> Vec<Self> {
        let written = |table: Keys| {
            let ends = table.0.get("from").zip(table.0.get("to")).map(|(from, to)| text(from) + &text(to));
            let id = table.0.get("id").map(text);
            Self { has_id: id.is_some(), name: id.or(ends), text: table.into_listed(key) }
        };
        tables.map(written).collect()
    }

    fn identity(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.text)
    }
}

fn update(typed: &mut Table, old: &Table, new: &Table) {
    let keys: Vec<&str> =
        new.iter().chain(old.iter().filter(|(key, _)| !new.contains_key(key))).map(|(key, _)| key).collect();
    let changed = |key: &str| old.get(key).map(text) != new.get(key).map(text);
    let stale = GROUPS.into_iter().filter(|group| group.iter().any(|key| changed(key))).flatten().copied();
    for key in keys.into_iter().filter(|key| changed(key)).chain(stale) {
        match (typed.get_mut(key), old.get(key), new.get(key)) {
            (_, _, None) => drop(typed.remove(key)),
            (Some(Item::Table(typed)), Some(Item::Table(old)), Some(Item::Table(new)))
                if old.iter().all(|(key, _)| typed.contains_key(key))
                    && matches!(key, "rulings" | "effect") =>
            {
                update(typed, old, new);
            }
            (Some(Item::Value(typed)), _, Some(Item::Value(new))) => {
                let comment = typed.decor().clone();
                *typed = new.clone();
                *typed.decor_mut() = comment;
            }
            (_, _, Some(new)) => drop(typed.insert(key, new.clone())),
        }
    }
}

/// `old` is in the order of `typed`. A table that is gone takes its comments with it.
fn update_all(typed: &mut [String], old: &[Written], new: &[Written]) {
    let mut places = FxHashMap::<&str, VecDeque<usize>>::default();
    for (index, old) in old.iter().take(typed.len()).enumerate() {
        places.entry(old.identity()).or_default().push_back(index);
    }
    let (mut next, mut updated) = (0, vec![String::new(); typed.len()]);
    for new in new {
        // Matching only forwards keeps the tables in the order that the file already has.
        let mut places =
            places.get_mut(new.identity()).into_iter().flat_map(|it| std::iter::from_fn(|| it.pop_front()));
        match places.find(|index| *index >= next) {
            Some(index) => {
                let is_as_it_was = old[index] == *new && !new.has_id;
                let typed = std::mem::take(&mut typed[index]);
                updated[index] += &match is_as_it_was {
                    true => typed,
                    false => {
                        update_one(&typed, &old[index].text, &new.text).unwrap_or_else(|| new.text.clone())
                    }
                };
                next = index + 1;
            }
            None => updated[next.saturating_sub(1)] += &new.text,
        }
    }
    typed.swap_with_slice(&mut updated);
}

fn update_one(typed: &str, old: &str, new: &str) -> Option<String> {
    fn only(document: &mut DocumentMut) -> Option<&mut Table> {
        document.iter_mut().next()?.1.as_array_of_tables_mut()?.get_mut(0)
    }
    let (mut document, mut old, mut new) = (typed.parse().ok()?, old.parse().ok()?, new.parse().ok()?);
    let (table, new) = (only(&mut document)?, only(&mut new)?);
    update(table, only(&mut old)?, new);
    // A piece with no id is called by its place in the file, which may have moved.
    if let Some(id) = new.get("id").filter(|_| !table.contains_key("id")) {
        table.insert("id", id.clone());
    }
    Some(document.to_string())
}

fn text(item: &Item) -> String {
    match item {
        // A table prints without the tables under it.
        Item::Table(table) => table.clone().into_inline_table().to_string(),
        other => other.to_string(),
    }
}
