//! A rulebook file laid over the one that it extends, and rulings laid over both.

use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Name, Rulebook, Rulings, validate};
use crate::input::{Problem, Source, choose, slug};

const FORMAT: u32 = 1;
const DEEPEST: usize = 8;
const COMMON: &str = include_str!("../../assets/rules/common.toml");

pub(super) const BUILT_IN: [(&str, &str); 5] = [
    ("fifth-war", include_str!("../../assets/rules/fifth-war.toml")),
    ("flintlock", include_str!("../../assets/rules/flintlock.toml")),
    ("ramshackle", include_str!("../../assets/rules/ramshackle.toml")),
    ("realms", include_str!("../../assets/rules/realms.toml")),
    ("cannoneer", include_str!("../../assets/rules/cannoneer.toml")),
];

/// Given the file that names a house rulebook and the path that it gives, returns that rulebook's path and text.
pub(crate) type ReadBook<'a> = &'a dyn Fn(&str, &str) -> Result<(String, String), String>;

/// A rulebook's text, and the one below it.
#[derive(Debug)]
pub(crate) struct BookFile {
    pub path: String,
    pub text: String,
    pub built_in: bool,
    pub extends: Option<Arc<BookFile>>,
}

impl BookFile {
    pub(super) fn built_in(name: &str, text: &str) -> Arc<Self> {
        let file = |path: &str, text: &str, extends| Self {
            path: path.into(),
            text: text.into(),
            built_in: true,
            extends,
        };
        Arc::new(file(name, text, Some(Arc::new(file("common", COMMON, None)))))
    }

    /// Finds the rulebook that `span` of `from` names: a built-in one, or a file.
    pub fn named(
        name: &str,
        from: Source<'_>,
        span: std::ops::Range<usize>,
        read: ReadBook<'_>,
    ) -> Result<Arc<Self>, Problem> {
        Self::named_within(name, from, span, read, DEEPEST)
    }

    pub fn house(source: Source<'_>, read: ReadBook<'_>) -> Result<Arc<Self>, Problem> {
        Self::house_within(source, read, DEEPEST)
    }

    fn named_within(
        name: &str,
        from: Source<'_>,
        span: std::ops::Range<usize>,
        read: ReadBook<'_>,
        depth: usize,
    ) -> Result<Arc<Self>, Problem> {
        if !name.contains(['.', '/', '\\']) {
            let (name, text) = choose("rulebook", name, BUILT_IN.map(|book| (book.0, book)))
                .map_err(|cause| from.problem(span, cause))?;
            return Ok(Self::built_in(name, text));
        }
        if depth == 0 {
            return Err(from.problem(
                span,
                format!("rulebooks extend each other in a circle, or past the limit of {DEEPEST} deep"),
            ));
        }
        let (path, text) = read(from.name, name.trim()).map_err(|cause| from.problem(span, cause))?;
        Self::house_within(Source { name: &path, text: &text }, read, depth - 1)
    }

    fn house_within(source: Source<'_>, read: ReadBook<'_>, depth: usize) -> Result<Arc<Self>, Problem> {
        let table = DeTable::parse(source.text).map_err(|error| source.toml_problem(&error))?;
        source.check_format(table.get_ref(), FORMAT)?;
        let extends = table.get_ref().get("extends");
        let Some((name, span)) = extends.and_then(|value| Some((value.get_ref().as_str()?, value.span())))
        else {
            return Err(
                source.problem(0..0, "a house rulebook starts with a line such as `extends = \"fifth-war\"`")
            );
        };
        let extends = Some(Self::named_within(name, source, span, read, depth)?);
        let file = Self { path: source.name.into(), text: source.text.into(), built_in: false, extends };
        file.checked().map(Arc::new)
    }

    /// Every choice is tried now, so that a later switch cannot be what finds the mistake.
    pub(super) fn checked(self) -> Result<Self, Problem> {
        for (ruling, switch) in &self.read(&Rulings::new())?.ruling {
            for choice in switch.choice.keys() {
                self.read(&Rulings::from([(ruling.clone(), choice.clone())]))?;
            }
        }
        Ok(self)
    }

    pub(super) fn read(&self, rulings: &Rulings) -> Result<Rulebook, Problem> {
        let source = Source { name: &self.path, text: &self.text };
        let mut table = self.merged()?;
        lay_rulings(&mut table, rulings);
        complete_items(&mut table).map_err(|(span, cause)| source.problem(span, cause))?;
        for key in ["format", "extends"] {
            table.remove(key);
        }
        for (_, value) in table.iter_mut().filter(|(key, _)| key.get_ref() != "ruling") {
            drop_false(value.get_mut());
        }
        let deserializer = toml::Deserializer::from(Spanned::new(0..0, table));
        let mut book = Rulebook::deserialize(deserializer).map_err(|error| source.toml_problem(&error))?;
        // Its items are listed beside those of the rulebook that it extends, so the two need different names.
        if !self.built_in && (book.name.trim().is_empty() || find(&self.parse()?, "name").is_none()) {
            book.name = "House rules".into();
        }
        validate::check(&book).map_err(|(path, cause)| source.problem(self.span_of(&path), cause))?;
        Ok(book)
    }

    fn parse(&self) -> Result<DeTable<'_>, Problem> {
        let source = Source { name: &self.path, text: &self.text };
        DeTable::parse(&self.text).map(Spanned::into_inner).map_err(|error| source.toml_problem(&error))
    }

    fn merged(&self) -> Result<DeTable<'_>, Problem> {
        let mut table = self.extends.as_ref().map_or_else(|| Ok(DeTable::new()), |below| below.merged())?;
        lay(&mut table, self.parse()?);
        Ok(table)
    }

    /// As far down a dotted path as this file itself goes.
    fn span_of(&self, path: &str) -> std::ops::Range<usize> {
        let table = self.parse().unwrap_or_default();
        let (mut within, mut span) = (Some(&table), 0..0);
        for key in path.split('.') {
            let Some(value) = within.and_then(|table| find(table, key)) else { break };
            (within, span) = (value.get_ref().as_table(), value.span());
        }
        span
    }
}

fn find<'a, 'i>(table: &'a DeTable<'i>, name: &str) -> Option<&'a Spanned<DeValue<'i>>> {
    table
        .get(name)
        .or_else(|| table.iter().find(|(key, _)| slug(key.get_ref()) == slug(name)).map(|(_, value)| value))
}

fn table_in<'a, 'i>(table: &'a DeTable<'i>, name: &str) -> Option<&'a DeTable<'i>> {
    find(table, name)?.get_ref().as_table()
}

/// Tables merge key by key, and anything else replaces. Spans follow the upper layer, where a mistake will be.
fn lay<'i>(below: &mut DeTable<'i>, above: DeTable<'i>) {
    for (key, value) in above {
        let same_name = |old: &str| {
            old == key.get_ref() || (old.len() == key.get_ref().len() && slug(old) == slug(key.get_ref()))
        };
        let Some((_, old)) = below.iter_mut().find(|(old, _)| same_name(old.get_ref())) else {
            below.insert(key, value);
            continue;
        };
        let span = value.span();
        let merged = match (old.get_mut(), value.into_inner()) {
            (DeValue::Table(old), DeValue::Table(new)) => {
                lay(old, new);
                DeValue::Table(std::mem::take(old))
            }
            (_, new) => new,
        };
        *old = Spanned::new(span, merged);
    }
}

fn lay_rulings(table: &mut DeTable<'_>, rulings: &Rulings) {
    for (name, ruling) in table_in(table, "ruling").cloned().unwrap_or_default() {
        let Some(ruling) = ruling.get_ref().as_table() else { continue };
        let default = find(ruling, "default").and_then(|value| match value.get_ref() {
            DeValue::Boolean(flag) => Some(if *flag { "true" } else { "false" }),
            other => other.as_str(),
        });
        let chosen = rulings.get(name.get_ref().as_ref()).map(Name::as_ref).or(default);
        if let Some(figures) = table_in(ruling, "choice").and_then(|choices| table_in(choices, chosen?)) {
            lay(table, figures.clone());
        }
    }
}

type Fault = (std::ops::Range<usize>, String);
type Items<'i> = Vec<(String, DeTable<'i>)>;

/// Bows join the weapons last, so that what every gun does passes them by. A weapon of the same name takes a bow's place.
fn complete_items(table: &mut DeTable<'_>) -> Result<(), Fault> {
    let bows = inherit(table, "bow", &[])?;
    inherit(table, "weapon", &bows)?;
    inherit(table, "explosive", &[])?;
    let bows = table.remove("bow").and_then(|it| it.get_ref().as_table().cloned()).unwrap_or_default();
    if let Some(DeValue::Table(weapons)) = table.get_mut("weapon").map(Spanned::get_mut) {
        for (name, bow) in bows {
            if find(weapons, name.get_ref()).is_none() {
                weapons.insert(name, bow);
            }
        }
    }
    Ok(())
}

/// An item of a built-in rulebook, named as `realms/arquebus`, under that rulebook's usual rulings.
fn borrowed(kind: &str, book: &str, name: &str) -> Result<DeTable<'static>, String> {
    let parse = |text| DeTable::parse(text).map(Spanned::into_inner).unwrap_or_default();
    let mut table = parse(COMMON);
    lay(&mut table, parse(choose("rulebook", book, BUILT_IN)?));
    lay_rulings(&mut table, &Rulings::new());
    complete_items(&mut table).map_err(|(_, cause)| cause)?;
    let items = table_in(&table, kind).into_iter().flatten();
    let items = items.filter_map(|(name, it)| Some((name.get_ref(), it.get_ref().as_table()?)));
    choose(kind, name, Vec::from_iter(items)).cloned()
}

/// Lays each item over the one that it is `like`, or else over `every_weapon` or the like. Returns them whole.
fn inherit<'i>(
    table: &mut DeTable<'i>,
    kind: &str,
    others: &[(String, DeTable<'i>)],
) -> Result<Items<'i>, Fault> {
    let every = table.remove(format!("every_{kind}").as_str());
    let every = every.and_then(|value| value.get_ref().as_table().cloned()).unwrap_or_default();
    let mut done = Items::new();
    let Some(DeValue::Table(items)) = table.get_mut(kind).map(Spanned::get_mut) else { return Ok(done) };
    for (name, item) in items.iter_mut() {
        let span = item.span();
        let DeValue::Table(own) = item.get_mut() else { continue };
        let mut whole = match own.remove("like") {
            Some(like) => {
                let typed = like.get_ref().as_str().unwrap_or_default();
                let found = match typed.split_once('/') {
                    Some((book, name)) => borrowed(kind, book, name),
                    None => {
                        choose(kind, typed, done.iter().chain(others).map(|(name, it)| (name, it))).cloned()
                    }
                };
                found.map_err(|cause| (like.span(), cause))?
            }
            None => every.clone(),
        };
        point_at(&mut whole, &span);
        lay(&mut whole, std::mem::take(own));
        own.clone_from(&whole);
        done.push((name.get_ref().to_string(), whole));
    }
    Ok(done)
}

/// What an item inherits may come from another file, so a fault in it is put down to the item itself.
fn point_at(table: &mut DeTable<'_>, span: &std::ops::Range<usize>) {
    for (_, value) in table.iter_mut() {
        let mut inner = std::mem::replace(value.get_mut(), DeValue::Boolean(false));
        if let DeValue::Table(table) = &mut inner {
            point_at(table, span);
        }
        *value = Spanned::new(span.clone(), inner);
    }
}

/// Every switch is off unless given, so `false` can also take away a table that a lower layer has.
fn drop_false(value: &mut DeValue<'_>) {
    if let DeValue::Table(table) = value {
        let mut kept = DeTable::new();
        for (key, mut value) in std::mem::take(table) {
            drop_false(value.get_mut());
            if value.get_ref().as_bool() != Some(false) {
                kept.insert(key, value);
            }
        }
        *table = kept;
    }
}
