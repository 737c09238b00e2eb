//! Each gun's figures with its options on, worked out once.

use std::sync::{Arc, Mutex, PoisonError};

use bevy_ecs::prelude::Resource;
use rustc_hash::FxHashMap;

use super::{Field, PieceRef};
use crate::grid::{SectionId, Square, WallKind};
use crate::rules::{Condition, Damage, GunnerBonuses, Name, Weapon};
use crate::scene::{Creature, PieceId};

#[derive(Debug, Clone)]
pub(in crate::sim) struct Fitted {
    pub weapon: Arc<Weapon>,
    pub bonuses: GunnerBonuses,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Shooting { gunner: Option<PieceId>, braced: bool },
    Blow,
}

/// Play changes no option or ability, so it holds until a piece or the rules are replaced.
#[derive(Resource, Default)]
pub(in crate::sim) struct Fittings(Mutex<FxHashMap<(PieceId, Use), Fitted>>);

impl Fittings {
    pub fn forget(&mut self) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).clear();
    }

    fn get(&self, key: (PieceId, Use), fit: impl FnOnce() -> Fitted) -> Fitted {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(fit).clone()
    }
}

impl Fitted {
    /// A gun with its own options, its gunner's abilities, and what its loading has done to the charge.
    pub fn gun(field: &Field, piece: &PieceRef, gunner: Option<PieceId>) -> Option<Self> {
        let gun = piece.gun?;
        let (bare, options) = (field.rules.weapon(&gun.item)?, &field.rules.book_of(&gun.item).option);
        let needs_bracing = |name: &Name| options.get(name).is_some_and(|tweak| tweak.needs_bracing);
        let braced = gun.options.iter().any(needs_bracing) && can_brace(field, piece);
        let mut fitted = field.fittings.get((piece.id, Use::Shooting { gunner, braced }), || {
            let abilities = gunner.and_then(|id| field.creature(id)).map_or(&[][..], |it| &it.abilities);
            let mut tweaks = field.rules.tweaks(&gun.item, gun.options.iter().chain(abilities));
            tweaks.retain(|tweak| braced || !tweak.needs_bracing);
            Self { weapon: Arc::new(bare.fitted(&tweaks)), bonuses: GunnerBonuses::of(bare, &tweaks) }
        });
        fitted.bonuses.rushed |= gun.drill.rushed;
        fitted.bonuses.unsafe_load |= gun.drill.interrupted;
        Some(fitted)
    }

    /// A creature's own blow, or the blade on its gun if that is better.
    pub fn blow(field: &Field, piece: &PieceRef, creature: &Creature) -> Self {
        field.fittings.get((piece.id, Use::Blow), || {
            let blade = piece.gun.and_then(|gun| field.rules.fitted(&gun.item, &gun.options)?.melee);
            let (own, extra) = (
                Damage { dice: creature.melee, kind: creature.traits().melee_kind },
                creature.traits().melee_extra,
            );
            let most = own.dice.highest() + extra.map_or(0, |it| it.dice.highest());
            let (damage, extra) =
                blade.filter(|it| it.dice.highest() > most).map_or((own, extra), |it| (it, None));
            let weapon = Weapon { extra, ..Weapon::melee(damage, field.rules.book().checks.blow_critical) };
            Self { weapon: Arc::new(weapon), bonuses: GunnerBonuses::default() }
        })
    }
}

/// The firer is prone, or a low wall, a window or a portcullis touches their square.
fn can_brace(field: &Field, piece: &PieceRef) -> bool {
    let has_sill = |square: Square| {
        field.walls.near(square).any(|(id, wall)| {
            let is_here = |section| {
                field.view().stands(section)
                    && (field.walls.middle(section) - square.centre()).length() <= 1.2
            };
            (wall.gives_cover()
                || wall.kind == WallKind::Window
                || (wall.kind == WallKind::Portcullis && !wall.open))
                && (0..wall.sections()).any(|index| is_here(SectionId::Wall(id, index)))
        })
    };
    piece.creature.is_some_and(|it| it.conditions.has(Condition::Prone))
        || (!piece.place.is_aloft() && piece.place.squares().any(has_sill))
}
