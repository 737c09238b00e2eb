//! Creatures, guns and containers. Each part of a piece is a component in the simulation.

use std::sync::Arc;

use bevy_ecs::prelude::Component;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Mark, Tactic};
use crate::dice::Dice;
use crate::grid::{Feet, Place, Square};
use crate::input::words;
use crate::rules::{Burning, Condition, GunState, ItemId, Name, SaveKind, Size};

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
    /// From the players. It changes no rule.
    pub hidden: bool,
}

impl Label {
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
    /// The damage of its own blow.
    pub melee: Dice,
    pub tactic: Tactic,
    pub abilities: Vec<Name>,
    pub conditions: Conditions,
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
            melee: Dice::new(1, 6),
            tactic: Tactic::Hold,
            abilities: Vec::new(),
            conditions: Conditions::default(),
        }
    }
}

impl Creature {
    pub fn is_down(&self) -> bool {
        self.hp <= 0
    }

    /// On its feet, and so in the way of a shot.
    pub fn is_standing(&self) -> bool {
        !self.is_down() && !self.conditions.has(Condition::Unconscious)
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
}

impl Conditions {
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

/// A gun, held or standing by itself; or something held ready to throw.
#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) struct Gun {
    pub item: ItemId,
    pub loaded: bool,
    pub state: GunState,
    /// Its modifications, and the circumstances of its shots.
    pub options: Vec<Name>,
    pub repair: Option<Repair>,
    /// Shots gone from its magazine.
    pub spent: u16,
    pub fouled_barrels: u8,
    /// The target that its last shot missed.
    pub missed: Option<PieceId>,
    /// The container that it is tethered to.
    pub feed: Option<PieceId>,
    pub hangfire: Option<Hangfire>,
    /// What is left to load with. Whatever is not listed never runs out.
    pub stock: Vec<(Name, u32)>,
    pub drill: GunDrill,
}

/// How far the work on a gun has got.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct GunDrill {
    /// The job in hand, and the rounds spent on it.
    pub work: Option<(Toil, u32)>,
    /// How many were loading in the last round.
    pub hands: u8,
    /// Added to the next load by a misfire.
    pub extra_rounds: u8,
    pub primed: bool,
    pub rushed: bool,
    pub interrupted: bool,
    /// This charge has had its roll on the misfire table.
    pub tested: bool,
    pub apart: bool,
    pub laid_on: Option<Mark>,
}

impl GunDrill {
    pub fn progress(&self, at: Toil) -> u32 {
        self.work.filter(|(toil, _)| *toil == at).map_or(0, |(_, done)| done)
    }
}

words! {
    pub(crate) enum Toil as "job" {
        Load = "load",
        Refill = "refill",
        Lay = "lay",
        Clear = "clear",
        Repair = "repair",
        Rig = "rig",
    }
}

impl Gun {
    pub fn new(item: ItemId) -> Self {
        Self {
            item,
            loaded: true,
            state: GunState::Sound,
            options: Vec::new(),
            repair: None,
            spent: 0,
            fouled_barrels: 0,
            missed: None,
            feed: None,
            hangfire: None,
            stock: Vec::new(),
            drill: GunDrill::default(),
        }
    }

    /// A gun that is not loaded has nothing in its magazine either.
    pub fn empty_chambers(&self, magazine: u16) -> u16 {
        if self.loaded { self.spent } else { magazine }
    }

    pub fn has_stock_of(&self, name: &Name, amount: u32) -> bool {
        self.stock.iter().all(|(held, left)| held != name || *left >= amount)
    }

    pub fn needs_clearing(&self) -> bool {
        matches!(self.state, GunState::Jammed | GunState::Fouled)
            || (self.state == GunState::Sound && self.fouled_barrels > 0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Repair {
    pub dc: u8,
    pub hours: u8,
}

/// A charge that will go off by itself, at the square that it was aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hangfire {
    pub rounds: u32,
    pub at: Square,
}

/// The first who is standing is the gunner.
#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) struct Crew {
    pub members: Vec<PieceId>,
    pub trained: bool,
}

impl Default for Crew {
    fn default() -> Self {
        Self { members: Vec::new(), trained: true }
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
}

impl Container {
    pub fn new(item: ItemId) -> Self {
        Self { item, damage: 0, detonated: false, inert: false, sifted: 0, fuse: None, set_against: None }
    }
}

/// Supplies on the map. Shots pass them by.
#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) struct Prop(pub ItemId);
