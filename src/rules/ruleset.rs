//! The rulebooks in force in one scene, with its rulings applied.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use bevy_ecs::prelude::Resource;
use indexmap::IndexMap;

use super::layers::BUILT_IN;
use super::{
    BookFile, Burning, Craft, Damage, Explosive, Goods, Name, Rulebook, Ruling, Supply, Tweak, TweakKind,
    Weapon,
};
use crate::input::{Problem, choose, slug, unknown};

/// The choices that a scene makes, by the ruling's name.
pub(crate) type Rulings = BTreeMap<String, Name>;

/// An item of the scene's own rulebook, or of a named built-in one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct ItemId {
    book: Option<usize>,
    pub name: Name,
}

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.book {
            Some(book) => write!(f, "{}/{}", BUILT_IN[book].0, self.name),
            None => self.name.fmt(f),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Item<'a> {
    Weapon(&'a Weapon),
    Explosive(&'a Explosive),
    Supply(&'a Supply),
}

impl<'a> Item<'a> {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Weapon(_) => "weapon",
            Self::Explosive(_) => "explosive",
            Self::Supply(_) => "supply",
        }
    }

    /// What one ordinary hit or blast rolls.
    pub fn damage(self) -> Vec<Damage> {
        match self {
            Self::Weapon(gun) => vec![Damage { dice: gun.damage, kind: gun.kind() }],
            Self::Explosive(it) => it.blast.parts().into_iter().filter(|it| it.dice.highest() > 0).collect(),
            Self::Supply(_) => Vec::new(),
        }
    }

    pub fn can_be_held(self) -> bool {
        matches!(self, Self::Weapon(_) | Self::Explosive(Explosive { thrown: Some(_), .. }))
    }

    pub fn goods(self) -> Goods<'a> {
        let (Self::Weapon(Weapon { name, note, icon, cost, weight, slots, .. })
        | Self::Explosive(Explosive { name, note, icon, cost, weight, slots, .. })
        | Self::Supply(Supply { name, note, icon, cost, weight, slots, .. })) = self;
        Goods { name, note, icon: *icon, cost: *cost, weight: *weight, slots: *slots }
    }
}

#[derive(Debug, Clone)]
struct Volume {
    file: Arc<BookFile>,
    book: Arc<Rulebook>,
}

impl Volume {
    fn open(file: Arc<BookFile>, rulings: &Rulings) -> Result<Self, Problem> {
        Ok(Self { book: Arc::new(file.read(rulings)?), file })
    }

    fn reopen(&self, old: &Rulings, new: &Rulings) -> Result<Self, Problem> {
        let same = self.book.ruling.keys().all(|name| old.get(name) == new.get(name));
        if same { Ok(self.clone()) } else { Self::open(self.file.clone(), new) }
    }
}

static STANDARD: LazyLock<[Volume; 5]> = LazyLock::new(|| {
    BUILT_IN.map(|(name, text)| match Volume::open(BookFile::built_in(name, text), &Rulings::new()) {
        Ok(volume) => volume,
        Err(problem) => unreachable!("a built-in rulebook is wrong: {problem}"),
    })
});

/// Cheap to clone.
#[derive(Resource, Debug, Clone)]
pub(crate) struct Rules {
    /// What the scene calls its rulebook: a built-in name, or a path.
    pub named: Arc<str>,
    own: Volume,
    built_in: Arc<[Volume]>,
    pub rulings: Arc<Rulings>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::standard(0)
    }
}

impl Rules {
    fn standard(index: usize) -> Self {
        let (named, own) = (BUILT_IN[index].0.into(), STANDARD[index].clone());
        Self { named, own, built_in: STANDARD.as_slice().into(), rulings: Arc::default() }
    }

    /// Each built-in rulebook, as a scene with no rulings would have it.
    pub fn each_built_in() -> impl Iterator<Item = Self> + Clone {
        (0..BUILT_IN.len()).map(Self::standard)
    }

    pub fn new(named: &str, file: Arc<BookFile>) -> Result<Self, Problem> {
        if let Some(rules) = Self::each_built_in().find(|rules| file.built_in && *rules.named == file.path) {
            return Ok(rules);
        }
        Ok(Self { named: named.trim().into(), own: Volume::open(file, &Rulings::new())?, ..Self::default() })
    }

    /// The same rules, with one switch set.
    pub fn with_ruling(&self, name: &str, choice: &str) -> Result<Self, Problem> {
        let switches = self.switches();
        let (name, ruling) =
            choose("ruling", name, switches.iter().map(|(name, ruling)| (name, (*name, *ruling))))?;
        let choice =
            choose(&format!("choice for {name}"), choice, ruling.choice.keys().map(|key| (key, key)))?;
        let mut rulings = Rulings::clone(&self.rulings);
        rulings.insert(name.into(), choice.clone());
        // Only the scene's own rulebook is read for the switches that all of them share.
        let shared = |name: &String| STANDARD.iter().all(|volume| volume.book.ruling.contains_key(name));
        let particular =
            |rulings: &Rulings| rulings.clone().into_iter().filter(|(name, _)| !shared(name)).collect();
        let (old, new) = (particular(&self.rulings), particular(&rulings));
        Ok(Self {
            named: self.named.clone(),
            own: self.own.reopen(&self.rulings, &rulings)?,
            built_in: self
                .built_in
                .iter()
                .map(|volume| volume.reopen(&old, &new))
                .collect::<Result<_, _>>()?,
            rulings: Arc::new(rulings),
        })
    }

    /// The scene's own rulebook.
    pub fn book(&self) -> &Rulebook {
        &self.own.book
    }

    /// An item always follows its own rulebook.
    pub fn book_of(&self, item: &ItemId) -> &Rulebook {
        item.book.map_or(self.book(), |index| &self.built_in[index].book)
    }

    fn books(&self) -> impl Iterator<Item = (Option<usize>, &Rulebook)> + Clone {
        let others = self.built_in.iter().enumerate().map(|(index, volume)| (Some(index), &*volume.book));
        std::iter::once((None, self.book())).chain(others.filter(|(index, _)| !self.is_own(*index)))
    }

    fn is_own(&self, book: Option<usize>) -> bool {
        book.is_none_or(|index| *self.named == *BUILT_IN[index].0)
    }

    /// Whether these are the very same rules, not just equal ones.
    pub fn same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.own.book, &other.own.book) && Arc::ptr_eq(&self.rulings, &other.rulings)
    }

    pub(super) fn own_file(&self) -> &Arc<BookFile> {
        &self.own.file
    }

    /// The scene's own rulebook, if it is a house rulebook.
    pub fn house_book(&self) -> Option<&Arc<BookFile>> {
        Some(&self.own.file).filter(|file| !file.built_in)
    }

    /// The paths of the house rulebooks in use.
    pub fn house_files(&self) -> impl Iterator<Item = &str> {
        let files = std::iter::successors(Some(&self.own.file), |file| file.extends.as_ref());
        files.filter(|file| !file.built_in).map(|file| file.path.as_str())
    }

    /// Every ruling, the scene's own rulebook's first.
    pub fn switches(&self) -> IndexMap<&str, &Ruling> {
        let mut switches = IndexMap::new();
        for (name, ruling) in self.books().flat_map(|(_, book)| &book.ruling) {
            switches.entry(name.as_str()).or_insert(ruling);
        }
        switches
    }

    pub fn chosen<'a>(&'a self, name: &str, ruling: &'a Ruling) -> &'a Name {
        self.rulings.get(name).unwrap_or(&ruling.default)
    }

    /// Every item, the scene's own rulebook's first.
    pub fn items(&self) -> impl Iterator<Item = (ItemId, Item<'_>)> + Clone {
        self.books().flat_map(|(index, book)| {
            // Every rulebook has the same bows, so only the scene's own are listed.
            let weapons = book.weapon.iter().filter(move |(_, it)| index.is_none() || !it.powderless);
            let weapons = weapons.map(|(name, item)| (name, Item::Weapon(item)));
            let explosives = book.explosive.iter().map(|(name, item)| (name, Item::Explosive(item)));
            let supplies = book.supply.iter().map(|(name, item)| (name, Item::Supply(item)));
            let items = weapons.chain(explosives).chain(supplies);
            items.map(move |(name, item)| (ItemId { book: index, name: name.clone() }, item))
        })
    }

    pub fn own_items(&self) -> impl Iterator<Item = (ItemId, Item<'_>)> + Clone {
        self.items().take_while(|(id, _)| id.book.is_none())
    }

    pub fn find_item(&self, typed: &str) -> Result<ItemId, String> {
        let (book, name) = match typed.split_once('/') {
            Some((book, name)) => {
                (Some(choose("rulebook", book, BUILT_IN.iter().map(|book| book.0).zip(0..))?), name)
            }
            None => (None, typed),
        };
        let id = ItemId { book: book.filter(|_| !self.is_own(book)), name: Name::new(name) };
        let known = || self.items().map(|(id, _)| id.to_string());
        if self.item(&id).is_some() { Ok(id) } else { Err(unknown("item", typed, known())) }
    }

    pub fn item(&self, id: &ItemId) -> Option<Item<'_>> {
        let weapon = self.weapon(id).map(Item::Weapon);
        weapon
            .or_else(|| self.explosive(id).map(Item::Explosive))
            .or_else(|| self.book_of(id).supply.get(&id.name).map(Item::Supply))
    }

    pub fn weapon(&self, id: &ItemId) -> Option<&Weapon> {
        self.book_of(id).weapon.get(&id.name)
    }

    pub fn explosive(&self, id: &ItemId) -> Option<&Explosive> {
        self.book_of(id).explosive.get(&id.name)
    }

    /// An id that names the built-in rulebook behind it, and so means the same in any scene.
    pub fn full_name(&self, id: &ItemId) -> String {
        let files = std::iter::successors(Some(&self.own.file), |file| file.extends.as_ref());
        let base = files.into_iter().find(|file| file.built_in).filter(|_| id.book.is_none());
        base.map_or_else(|| id.to_string(), |base| format!("{}/{id}", base.path))
    }

    /// These rules with as many of `other`'s rulings as they have switches for.
    pub fn with_rulings_of(self, other: &Self) -> Self {
        other
            .rulings
            .iter()
            .fold(self, |rules, (name, choice)| rules.with_ruling(name, choice.as_ref()).unwrap_or(rules))
    }

    /// An item's name as its rulebook prints it.
    pub fn title<'a>(&'a self, id: &'a ItemId) -> &'a str {
        self.item(id).map_or(id.name.as_ref(), |item| item.goods().name)
    }

    /// The modifications and circumstances that a gun can take.
    pub fn options_for(&self, id: &ItemId) -> impl Iterator<Item = (&Name, &Tweak)> + Clone {
        let weapon = self.weapon(id);
        let fits = move |tweak: &Tweak| {
            tweak.kind != TweakKind::Ability && weapon.is_some_and(|gun| tweak.fits(gun))
        };
        self.book_of(id).option.iter().filter(move |(_, tweak)| fits(tweak))
    }

    /// Checks that one more option can go on a gun that has `others`.
    pub fn find_option(&self, id: &ItemId, typed: &str, others: &[Name]) -> Result<Name, String> {
        let options = &self.book_of(id).option;
        let offered = self.options_for(id).map(|(name, tweak)| (name, (name, tweak)));
        let (name, tweak) = choose(&format!("option for {id}"), typed, offered).map_err(|cause| {
            if options.contains_key(&Name::new(typed)) {
                format!("`{}` does not go on {id}", slug(typed))
            } else {
                cause
            }
        })?;
        let clashes = |other: &&Name| {
            *other == name
                || (tweak.group.is_some()
                    && options.get(*other).is_some_and(|them| them.group == tweak.group))
        };
        others
            .iter()
            .find(clashes)
            .map_or(Ok(name.clone()), |other| Err(format!("a gun cannot have both `{other}` and `{name}`")))
    }

    /// Every rulebook's abilities. One that two of them share is listed twice.
    pub fn abilities(&self) -> impl Iterator<Item = (&Name, &Tweak)> + Clone {
        self.books().flat_map(|(_, book)| &book.option).filter(|(_, tweak)| tweak.kind == TweakKind::Ability)
    }

    pub fn ability(&self, name: &Name) -> Option<&Tweak> {
        self.abilities().find(|(other, _)| *other == name).map(|(_, tweak)| tweak)
    }

    pub fn knows_demolitions(&self, abilities: &[Name]) -> bool {
        abilities.iter().filter_map(|name| self.ability(name)).any(|ability| ability.demolitions)
    }

    /// Whether a gun's last miss is worth remembering.
    pub fn rewards_a_miss(&self, id: &ItemId) -> bool {
        self.book_of(id).option.values().any(|tweak| tweak.attack_after_miss != 0)
    }

    /// A gun's figures with these options on it.
    pub fn fitted(&self, id: &ItemId, options: &[Name]) -> Option<Weapon> {
        Some(self.weapon(id)?.fitted(&self.tweaks(id, options.iter())))
    }

    /// What a gun is loaded with. Something thrown is its own stock, with whatever it is made from.
    pub fn stock_for<'a>(&'a self, id: &'a ItemId) -> impl Iterator<Item = &'a Name> {
        let thrown = self.explosive(id).map(|_| &id.name);
        let makings = thrown.and_then(|name| self.book_of(id).craft.get(name)).map(|craft| &craft.uses);
        let uses = self.weapon(id).map(|weapon| &weapon.uses).or(makings);
        thrown.into_iter().chain(uses.into_iter().flat_map(IndexMap::keys))
    }

    /// The explosive that someone with these abilities can make in a fight, and how.
    pub fn craft_for(&self, abilities: &[Name]) -> Option<(ItemId, &Craft)> {
        self.books().find_map(|(index, book)| {
            let name = abilities.iter().find_map(|name| book.option.get(name)?.crafts.as_ref())?;
            let craft = book.craft.get(name).filter(|_| book.explosive.contains_key(name))?;
            Some((ItemId { book: index, name: name.clone() }, craft))
        })
    }

    /// What burning does when nothing says: the first fire that any explosive starts.
    pub fn usual_fire(&self) -> Option<Burning> {
        self.explosives().find_map(|it| it.blast.burning)
    }

    pub fn explosives(&self) -> impl Iterator<Item = &Explosive> {
        self.books().flat_map(|(_, book)| book.explosive.values())
    }

    /// The options in force on a gun, out of those that it and its gunner have.
    pub fn tweaks<'a>(&self, id: &ItemId, names: impl Iterator<Item = &'a Name>) -> Vec<&Tweak> {
        let (options, weapon) = (&self.book_of(id).option, self.weapon(id));
        let mut found: IndexMap<_, _> = names.filter_map(|name| options.get_key_value(name)).collect();
        let included: Vec<_> = found.values().flat_map(|tweak| &tweak.includes).collect();
        found.extend(included.into_iter().filter_map(|name| options.get_key_value(name)));
        let cancelled = |name: &Name| found.values().any(|tweak| tweak.cancels.contains(name));
        let applies =
            |(name, tweak): &(&&Name, &&Tweak)| !cancelled(name) && weapon.is_none_or(|gun| tweak.fits(gun));
        found.iter().filter(applies).map(|(_, tweak)| *tweak).collect()
    }
}
