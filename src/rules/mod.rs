//! Rulebooks: figures from TOML files, mechanisms as types.

mod book;
mod damage;
mod defences;
mod design;
mod effect;
mod explosive;
mod figures;
mod layers;
mod loading;
mod misfire;
mod range;
mod ruleset;
mod tweak;
mod validate;
mod weapon;

pub(crate) use book::{Checks, Craft, Goods, Look, RollWay, Rulebook, Ruling, StandingUp, Supply};
pub(crate) use damage::{Damage, DamageKind, Damages, KindRule, SetOffBy};
pub(crate) use defences::{Defences, Evasion, Guard, OnObjects};
pub(crate) use design::GunDesign;
pub(crate) use effect::{AreaEffect, EffectName, Effects};
pub(crate) use explosive::{Blast, Burning, Explosive, Smoke, Triggers, Wind};
pub(crate) use figures::{Amount, Coins, Condition, Icon, Name, Save, SaveKind, Share, Size, Time};
pub(crate) use layers::{BookFile, ReadBook};
pub(crate) use loading::{LoadShare, LoadStep, Loaders, Loading};
pub(crate) use misfire::{Failure, GunState, Harm, Misfire, MisfireRow, MisfireTable};
pub(crate) use range::{Band, Range};
pub(crate) use ruleset::{Item, ItemId, Rules, Rulings};
pub(crate) use tweak::{GunnerBonuses, Tweak, TweakKind};
pub(crate) use weapon::{AfterHit, Attacks, Critical, Multiplied, PiercedWall, Shape, Volley, Weapon};
