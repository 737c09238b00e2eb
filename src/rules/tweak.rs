//! Options: modifications to a gun, abilities of its gunner, and circumstances of a shot.

use schemars::JsonSchema;
use serde::Deserialize;

use super::loading::Magazine;
use super::{Amount, Coins, Damage, Name, Shape, Share, Weapon};

use crate::grid::Feet;
use crate::input::words;

words! {
    #[derive(Default)]
    pub(crate) enum TweakKind as "kind of option" {
        Modification = "modification",
        Ability = "ability",
        #[default]
        Circumstance = "circumstance",
    }
}

/// An `[option.NAME]` table. Every effect is off unless it is given.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tweak {
    pub name: String,
    pub says: String,
    pub kind: TweakKind,
    /// A gun must have all of these traits, and none of `not_for`.
    #[serde(rename = "for")]
    pub needs: Vec<Name>,
    pub not_for: Vec<Name>,
    /// A gun takes at most one option of a group.
    pub group: Option<Name>,
    /// Other options that come with it, and ones that it switches off.
    pub includes: Vec<Name>,
    pub cancels: Vec<Name>,

    pub attack: i16,
    pub attack_after_miss: i16,
    pub sure_hit: bool,
    pub sure_miss: bool,
    pub ignores_adjacent_enemy: bool,
    pub not_heavy: bool,
    pub short_range_times: Option<u8>,
    pub share: Option<Share>,
    pub critical_dice: u8,
    pub push: Feet,
    pub extra_charges: u8,
    pub melee: Option<Damage>,
    /// The gun is swung, not fired.
    pub swung: bool,
    /// The shot flies in an arc. A gun that fires a cone cannot take it.
    pub lobbed: bool,
    /// It does nothing without low cover beside the firer, or a prone firer.
    pub needs_bracing: bool,

    pub misfires_more: u8,
    pub explosion_save: i16,
    pub fire_save: i16,
    pub rushed: bool,
    pub unsafe_load: bool,
    pub rerolls_misfire: bool,

    pub quicker_load: u8,
    pub quick_clear: bool,
    /// A gun that loads only once a turn loads for every attack.
    pub ignores_loading: bool,
    /// One more shot a turn from a gun with this trait.
    pub extra_shot_with: Option<Name>,
    /// An explosive that they can make in a fight, by the `[craft]` of that name.
    pub crafts: Option<Name>,
    pub barrels: Option<u8>,
    pub demolitions: bool,
    /// As a stand-in at a gun, they leave its crew trained.
    pub knows_the_drill: bool,

    pub cost: Coins,
    pub weight: Amount,
    /// Of the bare gun, before anything is added.
    pub base_cost_times: Option<Amount>,
    pub base_weight_times: Option<Amount>,
    /// Of the gun with everything else on it.
    pub total_weight_times: Option<Amount>,
}

impl Tweak {
    pub fn fits(&self, weapon: &Weapon) -> bool {
        let has = |name: &Name| weapon.traits.contains(name);
        // These rulebooks' options are all for guns, unless they name a trait of the bow.
        if weapon.powderless && self.needs.is_empty() {
            return false;
        }
        self.needs.iter().all(has)
            && !self.not_for.iter().any(has)
            && !(self.lobbed && weapon.shape == Shape::Cone)
    }
}

/// What a set of options does for the gunner, added up.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct GunnerBonuses {
    pub attack: i32,
    pub attack_after_miss: i32,
    pub sure_hit: bool,
    pub sure_miss: bool,
    pub ignores_adjacent_enemy: bool,
    pub critical_dice: u8,
    pub push: Feet,
    pub extra_charges: u8,
    pub swung: bool,
    pub lobbed: bool,
    pub explosion_save: i32,
    pub rushed: bool,
    pub unsafe_load: bool,
    pub rerolls_misfire: bool,
    pub quicker_load: u8,
    pub quick_clear: bool,
    pub ignores_loading: bool,
    pub extra_shot: bool,
}

impl GunnerBonuses {
    pub fn of(weapon: &Weapon, tweaks: &[&Tweak]) -> Self {
        tweaks.iter().fold(Self::default(), |sum, tweak| Self {
            attack: sum.attack + i32::from(tweak.attack),
            attack_after_miss: sum.attack_after_miss + i32::from(tweak.attack_after_miss),
            sure_hit: sum.sure_hit || tweak.sure_hit,
            sure_miss: sum.sure_miss || tweak.sure_miss,
            ignores_adjacent_enemy: sum.ignores_adjacent_enemy || tweak.ignores_adjacent_enemy,
            critical_dice: sum.critical_dice.saturating_add(tweak.critical_dice),
            push: sum.push.max(tweak.push),
            extra_charges: sum.extra_charges.saturating_add(tweak.extra_charges),
            swung: sum.swung || tweak.swung,
            lobbed: sum.lobbed || tweak.lobbed,
            explosion_save: sum.explosion_save + i32::from(tweak.explosion_save),
            rushed: sum.rushed || tweak.rushed,
            unsafe_load: sum.unsafe_load || tweak.unsafe_load,
            rerolls_misfire: sum.rerolls_misfire || tweak.rerolls_misfire,
            quicker_load: sum.quicker_load.saturating_add(tweak.quicker_load),
            quick_clear: sum.quick_clear || tweak.quick_clear,
            ignores_loading: sum.ignores_loading || tweak.ignores_loading,
            extra_shot: sum.extra_shot || tweak.extra_shot_with.iter().any(|it| weapon.traits.contains(it)),
        })
    }
}

impl Weapon {
    /// The gun's own figures with these options on it. What they do for the gunner is an [`GunnerBonuses`].
    pub fn fitted(&self, tweaks: &[&Tweak]) -> Self {
        let mut gun = self.clone();
        let factor = |of: fn(&Tweak) -> Option<Amount>| {
            tweaks.iter().filter_map(|t| of(t)).map(|n| n.0).product::<f64>()
        };
        let added_weight: f64 = tweaks.iter().map(|tweak| tweak.weight.0).sum();
        gun.cost = self.cost.map(|cost| {
            tweaks.iter().fold(cost.times(factor(|t| t.base_cost_times)), |cost, tweak| cost + tweak.cost)
        });
        gun.weight = self.weight.map(|weight| {
            Amount(
                (weight.0 * factor(|t| t.base_weight_times) + added_weight)
                    * factor(|t| t.total_weight_times),
            )
        });
        for tweak in tweaks {
            gun.heavy &= !tweak.not_heavy;
            gun.share = tweak.share.unwrap_or(gun.share);
            gun.melee = tweak.melee.or(gun.melee);
            if let Some(times) = tweak.short_range_times {
                gun.range.stretch_short(times);
            }
            if let Some(misfire) = &mut gun.misfire {
                misfire.up_to = misfire.up_to.saturating_add(tweak.misfires_more);
            }
            if let Some(barrels) = tweak.barrels {
                let one: u8 = self.load.steps.iter().fold(0, |sum, step| sum.saturating_add(step.rounds));
                let refill = Some(one.saturating_mul(barrels).max(1));
                gun.load.magazine = Some(Magazine { shots: barrels.into(), refill, loads_singly: true });
            }
        }
        gun
    }
}
