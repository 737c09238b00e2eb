//! Creatures, guns and containers. Each part of a piece is a component in the simulation.

use std::sync::Arc;

use bevy_ecs::prelude::Component;
use schemars::JsonSchema;
use serde::Deserialize;
use smallvec::SmallVec;

use super::{Crew, Gun, Tactic, Traits};
use crate::dice::Dice;
use crate::grid::{Feet, Place, Square};
use crate::input::{as_text, intern, one_line, slug, words};
use crate::rules::{Burning, Condition, EffectName, Evasion, ItemId, Name, Rulebook, Save, SaveKind, Size};

/// Stable across undo, and the tie-break wherever order matters.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PieceId(pub u32);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Piece {
    pub id: PieceId,
    pub label: Label,
    pub place: Place,
    pub creature: Option<Creature>,
    pub gun: Option<Gun>,
    pub crew: Option<Crew>,
    pub container: Option<Container>,
    pub prop: Option<Prop>,
}

impl Piece {
    pub fn bare(id: PieceId, label: Label, at: Square) -> Self {
        Self {
            id,
            label,
            place: Place::one(at),
            creature: None,
            gun: None,
            crew: None,
            container: None,
            prop: None,
        }
    }

    pub fn moved_to(&self, at: Square) -> Self {
        Self { place: Place { at, ..self.place }, ..self.clone() }
    }

    /// What an object is, or what a creature holds.
    pub fn item(&self) -> Option<&ItemId> {
        let gun = self.gun.as_ref().map(|gun| &gun.item);
        gun.or(self.container.as_ref().map(|container| &container.item))
            .or(self.prop.as_ref().map(|prop| &prop.0))
    }

    /// A container that has exploded stays in the scene as a scorch mark, so that its id keeps its meaning.
    pub fn is_gone(&self) -> bool {
        self.container.as_ref().is_some_and(|container| container.detonated)
    }
}

#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) struct Label {
    /// What files and commands call it.
    pub id: Arc<str>,
    pub name: Option<Arc<str>>,
    /// From the players, and from its enemies until it attacks.
    pub hidden: bool,
    /// The path of its token's picture, counted from the scene's file.
    pub picture: Option<Arc<str>>,
}

impl Label {
    pub fn new(id: impl Into<Arc<str>>) -> Self {
        Self { id: id.into(), name: None, hidden: false, picture: None }
    }

    pub fn shown(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.id)
    }
}

/// A figure left as `None` follows from the others.
#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) struct Creature {
    pub side: Option<Name>,
    pub size: Size,
    pub hp: i32,
    pub max_hp: i32,
    pub ac: i16,
    pub touch_ac: Option<i16>,
    pub attack: i16,
    pub saves: Saves,
    pub hit_dice: Option<u16>,
    pub attack_under: Option<i16>,
    pub save_under: Option<i16>,
    pub strength: i16,
    pub damage_bonus: i16,
    pub craft: i16,
    pub speed: Feet,
    /// Its speed in the air, if it flies.
    pub fly: Option<Feet>,
    /// The damage of its own blow.
    pub melee: Dice,
    /// Its blows or shots in a turn.
    pub attacks: u8,
    pub tactic: Tactic,
    pub initiative_bonus: i16,
    /// Its count in this fight, once that has been rolled or typed.
    pub initiative: Option<i16>,
    /// When turns are taken one at a time, it follows its orders or its tactic and is not played by hand.
    pub automatic: bool,
    pub abilities: Vec<Name>,
    pub conditions: Conditions,
    /// It changed square in its last turn.
    pub moving: bool,
    pub task: Option<Task>,
    /// `None` where it has none, so that a plain creature costs nothing to copy.
    pub traits: Option<Arc<Traits>>,
    /// How often it has used each effect that can run out.
    pub used: Vec<(EffectName, u8)>,
}

/// Work of several rounds that a creature has begun.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Task {
    pub toil: Toil,
    /// What is worked on: a container, or else the worker.
    pub on: PieceId,
    pub done: u32,
    pub of: u32,
}

words! {
    pub(crate) enum Toil as "job" {
        Load = "load",
        Prime = "prime",
        Refill = "refill",
        Lay = "lay",
        Clear = "clear",
        Repair = "repair",
        Rig = "rig",
        Craft = "craft",
        Prepare = "prepare",
        Sift = "sift",
    }
}

impl Default for Creature {
    fn default() -> Self {
        Self {
            side: None,
            size: Size::Medium,
            hp: 10,
            max_hp: 10,
            ac: 10,
            touch_ac: None,
            attack: 0,
            saves: Saves::default(),
            hit_dice: None,
            attack_under: None,
            save_under: None,
            strength: 10,
            damage_bonus: 0,
            craft: 0,
            speed: Feet(30),
            fly: None,
            melee: Dice::new(1, 6),
            attacks: 1,
            tactic: Tactic::Hold,
            initiative_bonus: 0,
            initiative: None,
            automatic: false,
            abilities: Vec::new(),
            conditions: Conditions::default(),
            moving: false,
            task: None,
            traits: None,
            used: Vec::new(),
        }
    }
}

impl Creature {
    pub const MOST_ATTACKS: u8 = 20;
    /// Someone in flight stops once no enemy is this near.
    pub const FLEES_WITHIN: Feet = Feet(200);

    pub fn traits(&self) -> &Traits {
        self.traits.as_deref().unwrap_or_else(|| Traits::none())
    }

    pub fn set_traits(&mut self, traits: Traits) {
        self.traits = (traits != *Traits::none()).then(|| traits.into());
    }

    pub fn change_traits(&mut self, change: impl FnOnce(&mut Traits)) {
        let mut traits = self.traits().clone();
        change(&mut traits);
        self.set_traits(traits);
    }

    /// Nobody dodges who is not on their feet.
    pub fn evasion_against(&self, save: Save) -> Evasion {
        if save.kind.is_reflex() && self.is_standing() {
            self.traits().defences.evasion
        } else {
            Evasion::None
        }
    }

    pub fn times_used(&self, effect: EffectName) -> u8 {
        self.used.iter().find(|(name, _)| *name == effect).map_or(0, |(_, times)| *times)
    }

    /// The hit points that healing brings it to.
    pub fn healed(&self, amount: u32, book: &Rulebook) -> i32 {
        let from = if book.checks.heals_from_zero && amount > 0 { self.hp.max(0) } else { self.hp };
        from.saturating_add_unsigned(amount).min(self.max_hp.max(self.hp))
    }

    pub fn is_down(&self) -> bool {
        self.hp <= 0
    }

    /// On its feet, and so in the way of a shot.
    pub fn is_standing(&self) -> bool {
        !self.is_down() && !self.conditions.has(Condition::Unconscious)
    }

    pub fn can_act(&self) -> bool {
        self.is_standing() && !self.conditions.has(Condition::Stunned)
    }

    pub fn touch_ac(&self) -> i16 {
        self.touch_ac.unwrap_or(self.ac.min(10))
    }

    pub fn hit_dice(&self) -> u32 {
        self.hit_dice.map_or((self.max_hp.max(1) as u32).div_ceil(5), u32::from)
    }

    pub fn attack_under(&self) -> i32 {
        self.attack_under.map_or(11 + i32::from(self.attack), i32::from)
    }

    pub fn save_under(&self) -> i32 {
        let Saves { fortitude, reflex, will } = self.saves;
        self.save_under.map_or(6 + i32::from(fortitude.max(reflex).max(will)), i32::from)
    }

    pub fn is_friend_of(&self, other: &Self) -> bool {
        self.side.is_some() && self.side == other.side
    }

    pub fn is_enemy_of(&self, other: &Self) -> bool {
        self.side.is_some() && other.side.is_some() && self.side != other.side
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Saves {
    #[serde(alias = "constitution")]
    pub fortitude: i16,
    #[serde(alias = "dexterity")]
    pub reflex: i16,
    #[serde(alias = "wisdom")]
    pub will: i16,
}

impl Saves {
    pub fn of(self, kind: SaveKind) -> i32 {
        i32::from(match kind {
            SaveKind::Fortitude | SaveKind::Constitution => self.fortitude,
            SaveKind::Reflex | SaveKind::Dexterity => self.reflex,
            SaveKind::Will | SaveKind::Wisdom => self.will,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lasting {
    /// Rounds still to be lost to it.
    Rounds(u32),
    UntilEnded,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Conditions {
    held: SmallVec<[(Condition, Lasting); 2]>,
    /// The fire behind [`Condition::Burning`].
    pub fire: Option<Burning>,
    pub markers: Vec<(Marker, Lasting)>,
}

/// A condition that no rule reads, such as `poisoned`. It is shown, and it runs out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Marker(&'static str);

impl std::str::FromStr for Marker {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        const MOST_LETTERS: usize = 30;
        let name = slug(&one_line(typed));
        match (1..=MOST_LETTERS).contains(&name.chars().count()) {
            true if name.parse::<Condition>().is_ok() => {
                Err(format!("`{name}` has rules; put it in `conditions`"))
            }
            true => Ok(Self(intern(&name.replace('-', " ")))),
            false => Err(format!("a marker's name has from 1 to {MOST_LETTERS} letters")),
        }
    }
}

impl std::fmt::Display for Marker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

as_text!(Marker, { "type": "string" });

impl Conditions {
    pub fn is_empty(&self) -> bool {
        self.held.is_empty() && self.markers.is_empty()
    }

    pub fn has_marker(&self, marker: Marker) -> bool {
        self.markers.iter().any(|(held, _)| *held == marker)
    }

    /// Counts a round off each marker, and returns those that have run out.
    pub fn tick_markers(&mut self) -> Vec<Marker> {
        let tick = |(marker, lasting): &mut (Marker, Lasting)| {
            let Lasting::Rounds(left) = lasting else { return None };
            *left = left.saturating_sub(1);
            (*left == 0).then_some(*marker)
        };
        self.markers.iter_mut().filter_map(tick).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Condition, Lasting)> {
        self.held.iter().copied()
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.iter().any(|(held, _)| held == condition)
    }

    /// Conditions do not stack: the longer one holds.
    pub fn add(&mut self, condition: Condition, lasting: Lasting) {
        match self.held.binary_search_by_key(&condition, |(held, _)| *held) {
            Ok(index) => self.held[index].1 = self.held[index].1.max(lasting),
            Err(index) => self.held.insert(index, (condition, lasting)),
        }
    }

    pub fn end(&mut self, condition: Condition) {
        self.held.retain(|(held, _)| *held != condition);
        self.fire = self.fire.filter(|_| condition != Condition::Burning);
    }

    /// Counts a round off each, and returns those that have run out. A stun counts only the turns lost to it.
    pub fn tick(&mut self, had_its_turn: bool) -> SmallVec<[Condition; 2]> {
        for (_, lasting) in
            self.held.iter_mut().filter(|(held, _)| !(had_its_turn && *held == Condition::Stunned))
        {
            if let Lasting::Rounds(left) = lasting {
                *left = left.saturating_sub(1);
            }
        }
        self.iter()
            .filter(|(_, lasting)| *lasting == Lasting::Rounds(0))
            .map(|(condition, _)| condition)
            .collect()
    }
}

#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) struct Container {
    pub item: ItemId,
    pub damage: u32,
    pub detonated: bool,
    /// Mixed with sand.
    pub inert: bool,
    /// Times that its powder has been sifted back out.
    pub sifted: u8,
    /// Rounds until a lit fuse burns down.
    pub fuse: Option<u32>,
    /// A prepared charge faces the first barrier towards this square.
    pub set_against: Option<Square>,
    /// Shots that a tethered gun has drawn from it, and whether that is all of them.
    pub drawn: u16,
    pub empty: bool,
}

impl Container {
    pub fn new(item: ItemId) -> Self {
        Self {
            item,
            damage: 0,
            detonated: false,
            inert: false,
            sifted: 0,
            fuse: None,
            set_against: None,
            drawn: 0,
            empty: false,
        }
    }

    pub fn can_explode(&self) -> bool {
        !(self.detonated || self.inert || self.empty)
    }
}

/// Supplies on the map. Shots pass them by.
#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) struct Prop(pub ItemId);
