//! What a creature's defences do to each kind of damage, and what each kind does to objects.

use super::{DamageKind, KindRule, Name, Rulebook, SetOffBy};
use crate::input::choose;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Defences {
    pub resist: Vec<Name>,
    pub immune: Vec<Name>,
    pub vulnerable: Vec<Name>,
    /// Taken off each hit or blast.
    pub reduce: Vec<(Name, u16)>,
    pub evasion: Evasion,
}

/// What becomes of damage that a Reflex save halves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evasion {
    #[default]
    None,
    /// None on a success.
    Plain,
    /// None on a success, and half on a failure.
    Improved,
}

impl Defences {
    pub fn kinds(&self) -> impl Iterator<Item = &Name> {
        let reduced = self.reduce.iter().map(|(name, _)| name);
        self.resist.iter().chain(&self.immune).chain(&self.vulnerable).chain(reduced)
    }
}

/// One creature's defences against one kind of damage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Guard {
    pub immune: bool,
    pub reduce: u16,
    pub resists: bool,
    pub vulnerable: bool,
}

impl Guard {
    pub const NONE: Self = Self { immune: false, reduce: 0, resists: false, vulnerable: false };

    /// What is taken of damage whose share and save have been worked out.
    #[inline]
    pub fn lets_through(self, damage: u32) -> u32 {
        let reduced = if self.immune { 0 } else { damage.saturating_sub(self.reduce.into()) };
        (reduced / (1 + u32::from(self.resists))).saturating_mul(1 + u32::from(self.vulnerable))
    }
}

/// What one kind of damage does to walls and containers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct OnObjects {
    pub kind: DamageKind,
    pub harms: bool,
    pub is_fire: bool,
    pub sets_off_as: Option<SetOffBy>,
}

impl Rulebook {
    /// A kind's own name, from any of its names.
    pub fn find_kind(&self, typed: &str) -> Result<&Name, String> {
        let names = (self.damage_kind.iter())
            .flat_map(|(name, rule)| [name].into_iter().chain(&rule.also_called).map(move |it| (it, name)));
        choose("kind of damage", typed, names)
    }

    pub fn check_kind(&self, kind: DamageKind) -> Result<(), String> {
        kind.names().try_for_each(|name| self.find_kind(name).map(drop))
    }

    fn kind_rule(&self, name: &str) -> Option<(&Name, &KindRule)> {
        let is_it = |other: &Name| other.as_ref() == name;
        self.damage_kind.iter().find(|(own, rule)| is_it(own) || rule.also_called.iter().any(is_it))
    }

    /// Whether `wanted` names a kind, or its family.
    fn is_kind(&self, (own, rule): (&Name, &KindRule), wanted: &str) -> bool {
        let names_it = |name: &Name| name.as_ref() == wanted;
        let family = rule.family.as_ref().and_then(|family| self.kind_rule(family.as_ref()));
        [(own, rule)]
            .into_iter()
            .chain(family)
            .any(|(own, it)| names_it(own) || it.also_called.iter().any(names_it))
    }

    /// The kinds that a name may stand for: itself, or each of its family.
    fn members(&self, name: &str) -> Vec<(&Name, &KindRule)> {
        let Some((own, rule)) = self.kind_rule(name) else { return Vec::new() };
        let members: Vec<_> =
            self.damage_kind.iter().filter(|(_, it)| it.family.as_ref() == Some(own)).collect();
        // Fire is a kind whatever is added to its family. Only `physical` is nothing but a family.
        let is_a_kind = members.is_empty() || DamageKind::PHYSICAL.names().all(|it| it != own.as_ref());
        if is_a_kind { vec![(own, rule)] } else { members }
    }

    /// Damage of several kinds at once gets past a defence that any of them gets past, and finds any weakness.
    pub fn guard(&self, defences: &Defences, kind: DamageKind) -> Guard {
        let has = |list: &[Name], kind| list.iter().any(|name| self.is_kind(kind, name.as_ref()));
        let each: Vec<_> = kind.names().map(|name| self.members(name)).collect();
        let exposed = || each.iter().flatten().copied().filter(|kind| !has(&defences.immune, *kind));
        let reduced_by = |kind| {
            let listed = defences.reduce.iter().filter(|(name, _)| self.is_kind(kind, name.as_ref()));
            listed.map(|(_, points)| *points).max().unwrap_or(0)
        };
        let is_a_weakness = |kind| has(&defences.vulnerable, kind) && !has(&defences.immune, kind);
        match exposed().map(reduced_by).min() {
            None => Guard { immune: each.iter().any(|kinds| !kinds.is_empty()), ..Guard::NONE },
            Some(reduce) => Guard {
                immune: false,
                reduce,
                resists: exposed().all(|kind| has(&defences.resist, kind)),
                vulnerable: each.iter().any(|kinds| kinds.iter().copied().all(is_a_weakness)),
            },
        }
    }

    pub fn is_fire(&self, kind: DamageKind) -> bool {
        kind.names().filter_map(|name| self.kind_rule(name)).any(|kind| self.is_kind(kind, "fire"))
    }

    pub fn on_objects(&self, kind: DamageKind) -> OnObjects {
        let rules = || kind.names().filter_map(|name| Some(self.kind_rule(name)?.1));
        let of_family = |rule: &KindRule| self.kind_rule(rule.family.as_ref()?.as_ref())?.1.sets_off_as;
        OnObjects {
            kind,
            harms: !rules().all(|rule| rule.spares_objects),
            is_fire: self.is_fire(kind),
            sets_off_as: rules().filter_map(|rule| rule.sets_off_as.or_else(|| of_family(rule))).min(),
        }
    }
}
