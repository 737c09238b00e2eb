//! Saving over a typed file: only what changed is rewritten, so comments, order and spellings stay.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::Scene;

/// Keys that say the same thing in other ways. When one changes, all are written afresh.
const GROUPS: [&[&str]; 7] = [
    &["ac", "descending_ac"],
    &["attack", "thac0"],
    &["hp", "max_hp"],
    &["melee", "melee_kind"],
    &["evasion", "improved_evasion"],
    &["modifications", "options", "masterwork"],
    &["size", "map", "block"],
];

impl Scene {
    /// This scene as an edit of `typed`, the text that was read as `opened`.
    pub fn to_toml_over(&self, typed: &str, opened: &Scene) -> String {
        let document = typed.parse::<DocumentMut>().ok().filter(|document| !document.is_empty());
        let Some(mut document) = document else { return self.to_toml() };
        let had_plans = document.contains_key("plan");
        update(&mut document, &opened.document(), &self.document());
        // A new table would otherwise follow the last one written before it, which may be in mid-file.
        for key in ["plan", "history"].into_iter().skip(had_plans.into()) {
            let tables = document.get_mut(key).and_then(Item::as_array_of_tables_mut);
            tables.into_iter().flat_map(|it| it.iter_mut()).for_each(put_last);
        }
        document.to_string()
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
            (
                Some(Item::ArrayOfTables(typed)),
                Some(Item::ArrayOfTables(old)),
                Some(Item::ArrayOfTables(new)),
            ) if key != "block" => {
                update_all(typed, old, new);
            }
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
fn update_all(typed: &mut ArrayOfTables, old: &ArrayOfTables, new: &ArrayOfTables) {
    let identity = |table: &Table| match (table.get("id"), table.get("from").zip(table.get("to"))) {
        (Some(id), _) => text(id),
        (None, Some((from, to))) => text(from) + &text(to),
        (None, None) => table.to_string(),
    };
    let mut updated = ArrayOfTables::new();
    let mut remaining: Vec<_> =
        typed.iter().zip(old).map(|(typed, old)| (identity(old), typed, old)).collect();
    for new in new {
        let wanted = identity(new);
        // Matching only forwards keeps the tables in the order that the file already has.
        match remaining.iter().position(|(identity, ..)| *identity == wanted) {
            Some(index) => {
                let (mut table, old) = (remaining[index].1.clone(), remaining[index].2);
                update(&mut table, old, new);
                // A piece with no id is called by its place in the file, which may have moved.
                if let Some(id) = new.get("id").filter(|_| !table.contains_key("id")) {
                    table.insert("id", id.clone());
                }
                updated.push(table);
                remaining.drain(..=index);
            }
            None => updated.push(new.clone()),
        }
    }
    *typed = updated;
}

fn put_last(table: &mut Table) {
    table.set_position(Some(isize::MAX));
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(table) => put_last(table),
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(put_last),
            _ => {}
        }
    }
}

fn text(item: &Item) -> String {
    match item {
        Item::ArrayOfTables(tables) => tables.iter().map(|table| format!("{table}\n")).collect(),
        other => other.to_string(),
    }
}
