//! A creature apart from any scene, and how it comes into one.

use std::sync::Arc;

use super::{Conditions, Container, Creature, Crew, Gun, Label, Piece, Prop, Scene, Traits};
use crate::grid::{Diagonals, Feet, Place, Square, View, Wall, walk};
use crate::input::slug;
use crate::rules::{DamageKind, Item, ItemId, Name};

/// The names in it belong to no rulebook yet.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct StatBlock {
    pub name: Arc<str>,
    pub creature: Creature,
    /// What it holds, as a scene file would name it, and the options on that.
    pub weapon: Option<String>,
    pub options: Vec<Name>,
}

impl StatBlock {
    pub fn new(name: &str, creature: Creature) -> Self {
        Self { name: name.trim().into(), creature, weapon: None, options: Vec::new() }
    }

    /// An id that can be typed in a command, such as `young-red-dragon`.
    pub fn id(&self) -> String {
        let id = slug(&self.name.replace(|it: char| !it.is_alphanumeric() && !"'’".contains(it), " "));
        if id.is_empty() { "creature".into() } else { id }
    }
}

impl Scene {
    /// A creature as it would start another fight: unhurt, and of the party or else on no side.
    pub fn stat_block(&self, piece: &Piece) -> Option<StatBlock> {
        let old = piece.creature.clone()?;
        let mut traits = old.traits().clone();
        // The scene's own effects go with it, since the next scene will not have them.
        for name in std::mem::take(&mut traits.effects) {
            match self.setting.effects.get(&name) {
                Some(effect) => _ = traits.own_effects.entry(name).or_insert(*effect),
                None => traits.effects.push(name),
            }
        }
        let mut creature = Creature {
            side: old
                .side
                .clone()
                .filter(|side| *side == self.players_side())
                .map(|_| Name::new(Self::PARTY)),
            hp: old.max_hp,
            conditions: Conditions::default(),
            initiative: None,
            automatic: false,
            moving: false,
            task: None,
            used: Vec::new(),
            ..old
        };
        creature.set_traits(traits);
        Some(StatBlock {
            weapon: piece.gun.as_ref().map(|gun| self.rules.full_name(&gun.item)),
            options: piece.gun.iter().flat_map(|gun| gun.options.clone()).collect(),
            ..StatBlock::new(piece.label.shown(), creature)
        })
    }

    /// A new piece, with an id and a name that nothing here has: `Ogre`, `Ogre 2`.
    pub fn piece_from(&self, block: &StatBlock, at: Square) -> Piece {
        let (id, label) = self.fresh(&block.id());
        let name =
            Some(self.numbered(&block.name)).filter(|name| !block.name.is_empty() && **name != *label.id);
        let (creature, gun) = self.under_these_rules(block);
        Piece {
            place: Place::new(at, creature.size.span()),
            creature: Some(creature),
            gun,
            ..Piece::bare(id, Label { name: name.map(Into::into), ..label }, at)
        }
    }

    /// The name itself if nothing here has it, or else with the first number that makes it so.
    pub(super) fn numbered(&self, name: &str) -> String {
        let stem =
            name.rsplit_once(' ').filter(|(_, last)| last.parse::<u16>().is_ok()).map_or(name, |it| it.0);
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|n: u32| format!("{stem} {n}")));
        names.find(|name| self.pieces.iter().all(|it| it.label.shown() != name)).unwrap_or_default()
    }

    /// A new gun with no crew, container, or other thing.
    pub fn object_of(&self, item: &ItemId, at: Square) -> Piece {
        let (id, label) = self.fresh(item.name.as_ref());
        let (object, own) = (Piece::bare(id, label, at), item.clone());
        match self.rules.item(item) {
            Some(Item::Weapon(_)) => {
                Piece { gun: Some(Gun::new(own)), crew: Some(Crew::default()), ..object }
            }
            Some(Item::Explosive(_)) => Piece { container: Some(Container::new(own)), ..object },
            _ => Piece { prop: Some(Prop(own)), ..object },
        }
    }

    /// The free place nearest to a square that a new piece could get to from there.
    pub fn room_near(&self, square: Square, span: i32) -> Option<Place> {
        const WITHIN: Feet = Feet(60);
        let view = View { solid: Wall::stops_movement, ..self.walls.view() };
        let step = |from, to| (self.walls.has_floor(to) && view.clear(from, to)).then_some(1);
        let mut squares = Vec::from_iter(walk(self.walls.size, Diagonals::Euclidean, [square], WITHIN, step));
        squares.sort_by_key(|(square, paces)| (*paces, std::cmp::Reverse(*square)));
        let is_free = |at: Square| self.walls.size.holds(at) && self.pieces_on(at).all(Piece::is_gone);
        let mut places = squares.into_iter().map(|(at, _)| Place::new(at, span));
        places.find(|place| {
            place.squares().all(|it| is_free(it) && view.clear(place.at, it))
                && self.walls.has_space_for(*place)
        })
    }

    /// A creature with a block's figures. It keeps its name, place, side, tactic and named effects, and its gun if the block has none.
    pub fn with_figures(&self, piece: &Piece, block: &StatBlock) -> Piece {
        let (new, gun) = self.under_these_rules(block);
        let Some(old) = piece.creature.clone() else { return piece.clone() };
        let Creature { side, tactic, initiative, automatic, conditions, moving, task, .. } = old;
        let new_effects = new.traits().effects.clone();
        let abilities = if new.abilities.is_empty() { old.abilities } else { new.abilities.clone() };
        let mut creature =
            Creature { side, tactic, initiative, automatic, conditions, moving, task, abilities, ..new };
        creature.change_traits(|it| {
            it.effects.extend(
                old.traits.iter().flat_map(|old| &old.effects).filter(|name| !new_effects.contains(name)),
            )
        });
        // Its orders may name an effect that only it had.
        let planned = self.setting.plans.iter().flat_map(|plan| &plan.orders);
        let ordered = self.setting.orders.iter().chain(planned).filter(|order| order.by == piece.id);
        for name in ordered.filter_map(|order| order.effect) {
            if let Some(effect) = old.traits.as_ref().and_then(|it| it.own_effects.get(&name)) {
                creature.change_traits(|it| _ = it.own_effects.entry(name).or_insert(*effect));
            }
        }
        Piece {
            place: Place { span: creature.size.span(), ..piece.place },
            creature: Some(creature),
            gun: gun.or_else(|| piece.gun.clone()),
            ..piece.clone()
        }
    }

    /// Whatever these rules have no word for is moved to its notes.
    fn under_these_rules(&self, block: &StatBlock) -> (Creature, Option<Gun>) {
        let (rules, mut creature) = (&self.rules, block.creature.clone());
        let (mut traits, mut lost) = (creature.traits().clone(), Vec::new());
        self.keep_known_defences(&mut traits);
        let is_known = |kind: DamageKind| rules.book().check_kind(kind).is_ok();
        if !is_known(traits.melee_kind) {
            lost.push(format!("Blows of {}", std::mem::take(&mut traits.melee_kind)));
        }
        lost.extend(traits.melee_extra.take_if(|it| !is_known(it.kind)).map(|it| format!("Extra {it}")));
        let unknown = traits.own_effects.extract_if(.., |_, it| it.check(rules.book()).is_err());
        lost.extend(unknown.map(|(name, it)| format!("{name} ({})", it.damage)));
        let known = self.effects_for(None);
        let is_unknown = |name: &mut _| !known.contains_key(name) && !traits.own_effects.contains_key(name);
        lost.extend(traits.effects.extract_if(.., is_unknown).map(|name| name.to_string()));
        let abilities = creature.abilities.extract_if(.., |name| rules.ability(name).is_none());
        lost.extend(abilities.map(|name| name.to_string()));

        let item = block.weapon.as_ref().and_then(|typed| {
            // A house gun is kept under the name of the rulebook that its own extends.
            let found = rules
                .find_item(typed)
                .or_else(|_| rules.find_item(typed.rsplit('/').next().unwrap_or(typed)));
            let found = found.ok().filter(|item| rules.item(item).is_some_and(Item::can_be_held));
            lost.extend(found.is_none().then(|| typed.clone()));
            found
        });
        let mut gun = item.map(Gun::new);
        if let Some(gun) = &mut gun {
            for name in &block.options {
                match rules.find_option(&gun.item, name.as_ref(), &gun.options) {
                    Ok(option) => gun.options.push(option),
                    Err(_) => lost.push(name.to_string()),
                }
            }
        }
        traits.other_attacks.extend(lost.into_iter().map(|what| format!("{what}: not in these rules")));
        creature.set_traits(traits);
        (creature, gun)
    }

    fn keep_known_defences(&self, Traits { defences, other_defences, .. }: &mut Traits) {
        let mut keeps = |what: &str, name: &Name| {
            let is_known = self.rules.book().find_kind(name.as_ref()).is_ok();
            other_defences.extend((!is_known).then(|| format!("{what} {name}: not in these rules")));
            is_known
        };
        defences.resist.retain(|name| keeps("Resists", name));
        defences.immune.retain(|name| keeps("Immune to", name));
        defences.vulnerable.retain(|name| keeps("Vulnerable to", name));
        defences.reduce.retain(|(name, points)| keeps(&format!("Takes {points} off"), name));
    }
}
