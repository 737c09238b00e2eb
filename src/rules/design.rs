//! A gun of the GM's own, written into a house rulebook as the keys that differ.

use std::sync::Arc;

use toml_edit::{Array, DocumentMut, InlineTable, Item as Entry, Table, Value};

use super::{Band, BookFile, ItemId, LoadStep, Name, Rules, Weapon};
use crate::input::Problem;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct GunDesign {
    pub base: ItemId,
    /// It takes the place of `base`, which must then be in the scene's own rulebook.
    pub replaces: bool,
    pub weapon: Weapon,
}

impl Rules {
    /// These rules with the gun in them, as a house rulebook that is to be known by `path`.
    pub fn with_gun(&self, design: &GunDesign, path: &str) -> Result<(Self, ItemId), Problem> {
        let base = self.weapon(&design.base).ok_or_else(|| format!("`{}` is no weapon", design.base))?;
        let name = self.name_for(design)?;
        let (text, extends) = match self.house_book() {
            Some(house) => (house.text.clone(), house.extends.clone()),
            None => (format!("extends = \"{}\"\n", self.named), Some(self.own_file().clone())),
        };
        let mut document: DocumentMut = text.parse().map_err(Problem::new)?;
        let is_a_bow = design.replaces && base.powderless && !self.lists_as_a_weapon(&name);
        let like = (!design.replaces).then(|| ("like".into(), design.base.to_string().into()));
        for (key, value) in like.into_iter().chain(differences(base, &design.weapon)) {
            let table = [if is_a_bow { "bow" } else { "weapon" }, name.as_ref()];
            set(document.as_item_mut(), 0, &Vec::from_iter(table.into_iter().chain(key.split('.'))), value);
        }
        let file = BookFile { path: path.into(), text: document.to_string(), built_in: false, extends };
        let rules = Self::new(path, Arc::new(file.checked()?))?.with_rulings_of(self);
        let item = rules.find_item(name.as_ref())?;
        Ok((rules, item))
    }

    fn name_for(&self, design: &GunDesign) -> Result<Name, String> {
        let name = Name::new(&design.weapon.name.replace(|it: char| !it.is_alphanumeric(), " "));
        let is_alike = |(id, it): (ItemId, super::Item<'_>)| {
            id.name == name || it.goods().name.eq_ignore_ascii_case(design.weapon.name.trim())
        };
        let mut others = self.own_items().filter(|(id, _)| !design.replaces || *id != design.base);
        match design.replaces {
            _ if name.as_ref().is_empty() => Err("give it a name".into()),
            _ if others.any(is_alike) => {
                Err(format!("the name {} is taken in this rulebook", design.weapon.name.trim()))
            }
            true => Ok(design.base.name.clone()),
            false => Ok(name),
        }
    }

    fn lists_as_a_weapon(&self, name: &Name) -> bool {
        let files = std::iter::successors(Some(self.own_file()), |it| it.extends.as_ref());
        files.filter_map(|it| it.text.parse::<DocumentMut>().ok()).any(|document| {
            let weapons = document.get("weapon").and_then(Entry::as_table_like);
            weapons.is_some_and(|it| it.iter().any(|(key, _)| Name::new(key) == *name))
        })
    }
}

/// A weapon gets a table of its own, and the keys within it are dotted.
fn set(entry: &mut Entry, depth: usize, path: &[&str], value: Value) {
    let [key, rest @ ..] = path else { return *entry = Entry::Value(value) };
    if !entry.is_table_like() {
        let mut table = Table::new();
        table.set_implicit(true);
        table.set_dotted(depth > 2);
        *entry = Entry::Table(table);
    }
    let is_inline = entry.is_inline_table();
    let Some(table) = entry.as_table_like_mut() else { return };
    let spelled =
        table.iter().map(|(it, _)| it).find(|it| Name::new(it) == Name::new(key)).unwrap_or(key).to_owned();
    let inner = table.entry(&spelled).or_insert(Entry::None);
    set(inner, depth + 1, rest, value);
    if is_inline {
        inner.make_value();
    }
}

fn inline<const N: usize>(pairs: [(&str, Option<Value>); N]) -> Value {
    InlineTable::from_iter(pairs.into_iter().filter_map(|(key, value)| Some((key, value?)))).into()
}

fn text(value: impl ToString) -> Value {
    value.to_string().into()
}

fn number(value: impl Into<i64>) -> Value {
    value.into().into()
}

fn flag(is_on: bool) -> Option<Value> {
    is_on.then(|| true.into())
}

/// `false` takes away what a lower layer has.
fn or_false(value: Option<Value>) -> Value {
    value.unwrap_or_else(|| false.into())
}

fn band(it: &Band) -> Value {
    inline([
        ("up_to", Some(text(it.up_to))),
        ("attack", (it.attack != 0).then(|| number(it.attack))),
        ("exclusive", flag(it.exclusive)),
        ("touch", flag(it.touch)),
        ("disadvantage", flag(it.disadvantage)),
        ("critical_only", flag(it.critical_only)),
    ])
}

fn step(it: &LoadStep) -> Value {
    inline([
        ("name", Some(text(&it.name))),
        ("rounds", Some(number(it.rounds))),
        ("priming", flag(it.priming)),
    ])
}

/// Every key that a design can change. A table that is absent is one `false`.
fn keys(gun: &Weapon) -> Vec<(String, Value)> {
    let mut keys = vec![
        ("name", text(gun.name.trim())),
        ("damage", text(gun.damage)),
        ("damage_kind", text(gun.kind())),
        ("range.bands", Array::from_iter(gun.range.bands.iter().map(band)).into()),
        ("shape", text(gun.shape)),
        ("after_hit", text(gun.after_hit)),
        ("attacks", text(gun.attacks)),
        ("load.steps", Array::from_iter(gun.load.steps.iter().map(step)).into()),
        ("cost", or_false(gun.cost.map(text))),
        ("weight", or_false(gun.weight.map(text))),
    ];
    keys.extend(gun.cone.map_or(vec![("cone", false.into())], |it| {
        let widest = or_false(it.widest.map(text));
        vec![("cone.across", text(it.across)), ("cone.at", text(it.at)), ("cone.widest", widest)]
    }));
    keys.extend(gun.critical.map_or(vec![("critical", false.into())], |it| {
        vec![("critical.from", number(it.from)), ("critical.times", number(it.times))]
    }));
    keys.extend(gun.misfire.map_or(vec![("misfire", false.into())], |it| {
        vec![("misfire.up_to", number(it.up_to)), ("misfire.leaves", text(it.leaves))]
    }));
    keys.extend(gun.failure.map(|it| ("failure.percent", number(it.percent))));
    keys.extend(gun.load.by_crew.iter().flat_map(|it| {
        let list = |rounds: &[u8]| Value::from(Array::from_iter(rounds.iter().map(|it| number(*it))));
        [("load.by_crew.trained", list(&it.trained)), ("load.by_crew.untrained", list(&it.untrained))]
    }));
    let pierces = gun.pierce.iter().flat_map(|(material, it)| {
        [("up_to", or_false(it.up_to.map(text))), ("halves", it.halves.into())]
            .map(|(key, value)| (format!("pierce.{material}.{key}"), value))
    });
    keys.into_iter().map(|(key, value)| (key.into(), value)).chain(pierces).collect()
}

fn differences(old: &Weapon, new: &Weapon) -> Vec<(String, Value)> {
    let was = Vec::from_iter(keys(old).into_iter().map(|(key, value)| (key, value.to_string())));
    let changed =
        keys(new).into_iter().filter(|(key, value)| !was.contains(&(key.clone(), value.to_string())));
    let dropped = old.pierce.keys().filter(|it| !new.pierce.contains_key(*it));
    changed.chain(dropped.map(|it| (format!("pierce.{it}"), false.into()))).collect()
}

impl GunDesign {
    /// The keys that came out otherwise than they were designed, since a ruling lies over them.
    pub fn overruled(&self, made: &Weapon) -> Vec<String> {
        differences(&self.weapon, made).into_iter().map(|(key, _)| key.replace(['.', '_'], " ")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Feet, Wedge};
    use crate::rules::weapon::{Critical, Pierce, Shape};

    fn design(rules: &Rules, base: &str, replaces: bool, change: impl FnOnce(&mut Weapon)) -> GunDesign {
        let base = rules.find_item(base).unwrap();
        let mut weapon = rules.weapon(&base).unwrap().clone();
        change(&mut weapon);
        GunDesign { base, replaces, weapon }
    }

    #[test]
    fn only_what_differs_is_written() {
        let rules = Rules::default();
        let hot = design(&rules, "pistol", false, |it| {
            (it.name, it.damage) = ("Sal's \"Pepper\"".into(), "5d8".parse().unwrap());
            it.failure.as_mut().unwrap().percent = 15;
        });
        let (rules, item) = rules.with_gun(&hot, "house.toml").unwrap();
        assert_eq!(item.to_string(), "sal-s-pepper");
        let written: toml::Table = rules.house_book().unwrap().text.parse().unwrap();
        let wanted = "extends = 'fifth-war'\n[weapon.sal-s-pepper]\nlike = 'pistol'\n\
                      name = \"Sal's \\\"Pepper\\\"\"\ndamage = '5d8'\nfailure.percent = 15";
        assert_eq!(written, wanted.parse().unwrap());
    }

    #[test]
    fn any_weapon_of_any_rulebook_can_start_a_gun_in_any_other() {
        for rules in Rules::each_built_in() {
            // Each rulebook's own are all tried, and a spread of the others'.
            let own = rules.own_items().count();
            let items = rules.items().enumerate().filter(|(index, _)| *index < own || index % 3 == 0);
            for (_, (id, _)) in items.filter(|(_, (id, _))| rules.weapon(id).is_some()) {
                let copy = design(&rules, &id.to_string(), false, |it| it.name = "Copy".into());
                let (made, item) = rules.with_gun(&copy, "h.toml").unwrap_or_else(|it| panic!("{id}: {it}"));
                assert_eq!(made.weapon(&item), Some(&copy.weapon), "{id} under {}", rules.named);
            }
        }
    }

    #[test]
    fn each_field_comes_out_as_designed_and_can_be_changed_again() {
        let wood = Name::new("wood");
        let rules = Rules::default();
        let first = design(&rules, "longbow", true, |it| {
            it.range.bands = vec![Band { up_to: Feet(25), attack: -1, touch: true, ..Band::default() }];
            it.critical =
                Some(Critical { from: 18, times: 4, confirmed: it.critical.is_some_and(|it| it.confirmed) });
            it.load.steps = vec![LoadStep { name: "nock".into(), rounds: 2, priming: false }];
            it.pierce.insert(wood.clone(), Pierce::default());
            (it.cost, it.weight) = (None, Some("2.5".parse().unwrap()));
        });
        let (rules, item) = rules.with_gun(&first, "h.toml").unwrap();
        assert_eq!(rules.weapon(&item), Some(&first.weapon));
        let second = design(&rules, "longbow", true, |it| {
            (it.shape, it.cone) = (Shape::Cone, Some(Wedge { across: Feet(10), at: Feet(20), widest: None }));
            (it.critical, it.cost) = (None, Some("3 gp".parse().unwrap()));
            it.pierce.clear();
        });
        let (rules, item) = rules.with_gun(&second, "h.toml").unwrap();
        assert_eq!(rules.weapon(&item), Some(&second.weapon));
    }

    #[test]
    fn a_name_in_use_is_refused_and_a_ruling_that_wins_is_named() {
        let rules = Rules::each_built_in().find(|it| &*it.named == "realms").unwrap();
        let twin = design(&rules, "musket", false, |it| it.name = " ARQUEBUS".into());
        assert_eq!(
            rules.with_gun(&twin, "h.toml").unwrap_err().cause(),
            "the name ARQUEBUS is taken in this rulebook"
        );
        let (ruling, _) =
            rules.switches().into_iter().find(|(_, it)| it.choice.contains_key(&Name::new("2d10"))).unwrap();
        let rules = rules.with_ruling(ruling, "2d10").unwrap();
        let bigger = design(&rules, "bombard", true, |it| it.damage = "9d10".parse().unwrap());
        let (made, item) = rules.with_gun(&bigger, "h.toml").unwrap();
        assert_eq!(bigger.overruled(made.weapon(&item).unwrap()), ["damage"]);
    }
}
