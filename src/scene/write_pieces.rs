//! Creatures and objects as TOML. Defaults are left out.

use super::write::{Keys, effect};
use super::{Container, Creature, Gun, GunDrill, Lasting, Piece, Scene, Task, Traits};
use crate::grid::Height;
use crate::rules::{Evasion, GunState, LoadShare, Name, TweakKind};

impl Scene {
    pub(super) fn piece_keys(&self, piece: &Piece) -> Keys {
        let item = piece.item().map(ToString::to_string);
        let head = Keys::default().set("id", &*piece.label.id).maybe("name", piece.label.name.as_deref());
        let mut keys = match &piece.creature {
            Some(figures) => creature(head.set("at", piece.place.at), figures)
                .inline("task", figures.task.map(|task| self.task(task)).unwrap_or_default())
                .maybe("weapon", item)
                .maybe("picture", piece.label.picture.as_deref()),
            None => head.maybe("kind", item).set("at", piece.place.at),
        };
        keys = keys.word("elevation", piece.place.elevation, Height::ZERO).flag(
            "hidden",
            piece.label.hidden,
            false,
        );
        if let Some(crew) = &piece.crew {
            keys = keys
                .list("crew", crew.members.iter().map(|id| self.id_of(*id)))
                .flag("trained", crew.trained, true)
                .word("when_charged", crew.when_charged, Default::default())
                .flag("fighting", crew.fighting, false);
        }
        if let Some(gun) = &piece.gun {
            keys = self.gun(keys, gun);
        }
        piece.container.iter().fold(keys, container)
    }

    fn gun(&self, keys: Keys, gun: &Gun) -> Keys {
        let book = self.rules.book_of(&gun.item);
        let is_fitted =
            |name: &&Name| book.option.get(*name).is_some_and(|it| it.kind == TweakKind::Modification);
        let repair = gun
            .repair
            .map(|it| Keys::default().set("dc", i64::from(it.dc)).set("hours", i64::from(it.hours)));
        let hangfire = gun.hangfire.map(|it| {
            Keys::default()
                .set("rounds", i64::from(it.rounds))
                .set("at", it.at)
                .maybe_word("height", it.height)
        });
        keys.flag("loaded", gun.loaded, true)
            .list("modifications", gun.options.iter().filter(is_fitted).map(Name::as_ref))
            .list("options", gun.options.iter().filter(|name| !is_fitted(name)).map(Name::as_ref))
            .word("state", gun.state, GunState::Sound)
            .inline("repair", repair.unwrap_or_default())
            .number("spent", gun.spent, 0)
            .number("fouled_barrels", gun.fouled_barrels, 0)
            .maybe("missed", gun.missed.map(|missed| self.id_of(missed.target)))
            .maybe("missed_at", gun.missed.map(|missed| missed.at))
            .maybe("feed", gun.feed.map(|id| self.id_of(id)))
            .inline("hangfire", hangfire.unwrap_or_default())
            .inline(
                "stock",
                gun.stock
                    .iter()
                    .fold(Keys::default(), |keys, (name, left)| keys.set(name.as_ref(), i64::from(*left))),
            )
            .inline("progress", self.progress(&gun.drill))
    }

    fn progress(&self, it: &GunDrill) -> Keys {
        Keys::default()
            .maybe("job", it.work.map(|(job, _)| job.word()))
            .maybe("rounds", it.work.map(|(_, rounds)| i64::from(rounds)))
            .number("load_rounds", it.load.rounds, 0)
            .maybe("load_share", it.load.share.map(LoadShare::fraction))
            .list("loaders", it.load.loaders.iter().map(|id| self.id_of(*id)))
            .number("extra_rounds", it.extra_rounds, 0)
            .flag("primed", it.primed, false)
            .flag("rushed", it.rushed, false)
            .flag("interrupted", it.interrupted, false)
            .flag("tested", it.tested, false)
            .flag("apart", it.apart, false)
            .maybe("laid_on", it.laid_on.map(|mark| self.mark(mark)))
            .flag("committed", it.committed, false)
            .flag("watching", it.watching, false)
    }

    fn task(&self, task: Task) -> Keys {
        let keys = Keys::default().set("job", task.toil.word()).set("on", self.id_of(task.on));
        keys.set("rounds", i64::from(task.done)).set("of", i64::from(task.of))
    }
}

pub(super) fn creature(keys: Keys, it: &Creature) -> Keys {
    let usual = Creature::default();
    let saves =
        Keys::default().number("fortitude", it.saves.fortitude, 0).number("reflex", it.saves.reflex, 0);

    let burning = it.conditions.fire.map(|fire| {
        Keys::default().set("damage", fire.damage.to_string()).set("put_out_dc", i64::from(fire.put_out_dc))
    });
    let used = it
        .used
        .iter()
        .fold(Keys::default(), |keys, (name, times)| keys.set(name.as_ref(), i64::from(*times)));
    let keys = keys
        .maybe("side", it.side.as_ref().map(Name::as_ref))
        .word("size", it.size, usual.size)
        .set("hp", i64::from(it.hp))
        .number("max_hp", it.max_hp, it.hp)
        .number("ac", it.ac, usual.ac)
        .maybe("touch_ac", it.touch_ac.map(i64::from))
        .number("attack", it.attack, usual.attack)
        .inline("saves", saves.number("will", it.saves.will, 0))
        .maybe("hit_dice", it.hit_dice.map(i64::from))
        .maybe("attack_under", it.attack_under.map(i64::from))
        .maybe("save_under", it.save_under.map(i64::from))
        .number("strength", it.strength, usual.strength)
        .number("damage_bonus", it.damage_bonus, 0)
        .number("craft", it.craft, 0)
        .word("speed", it.speed, usual.speed)
        .maybe_word("fly", it.fly)
        .word("melee", it.melee, usual.melee)
        .word("melee_kind", it.traits().melee_kind, Default::default())
        .maybe_word("melee_extra", it.traits().melee_extra)
        .number("attacks", it.attacks, usual.attacks)
        .word("tactic", it.tactic, usual.tactic)
        .number("initiative_bonus", it.initiative_bonus, 0)
        .maybe("initiative", it.initiative.map(i64::from))
        .flag("automatic", it.automatic, false)
        .list("abilities", it.abilities.iter().map(Name::as_ref))
        .inline("conditions", durations(it.conditions.iter()))
        .inline("markers", durations(it.conditions.markers.iter().copied()))
        .inline("burning", burning.unwrap_or_default())
        .flag("moving", it.moving, false)
        .inline("used", used);
    it.traits.as_deref().into_iter().fold(keys, traits)
}

fn durations(held: impl Iterator<Item = (impl ToString, Lasting)>) -> Keys {
    held.fold(Keys::default(), |keys, (name, lasting)| match lasting {
        Lasting::Rounds(rounds) => keys.set(&name.to_string(), i64::from(rounds)),
        Lasting::UntilEnded => keys.set(&name.to_string(), true),
    })
}

fn traits(keys: Keys, it: &Traits) -> Keys {
    let defences = &it.defences;
    let reduce = defences
        .reduce
        .iter()
        .fold(Keys::default(), |keys, (name, points)| keys.set(name.as_ref(), i64::from(*points)));
    let effects = it
        .own_effects
        .iter()
        .fold(Keys::default(), |keys, (name, it)| keys.inline(name.as_ref(), effect(it)));
    keys.list("resist", defences.resist.iter().map(Name::as_ref))
        .list("immune", defences.immune.iter().map(Name::as_ref))
        .list("vulnerable", defences.vulnerable.iter().map(Name::as_ref))
        .inline("reduce", reduce)
        .flag("evasion", defences.evasion >= Evasion::Plain, false)
        .flag("improved_evasion", defences.evasion == Evasion::Improved, false)
        .list("effects", it.effects.iter().map(AsRef::as_ref))
        .inline("effect", effects)
        .lines("assumed", &it.assumed)
        .lines("other_defences", &it.other_defences)
        .lines("other_attacks", &it.other_attacks)
}

fn container(keys: Keys, it: &Container) -> Keys {
    keys.number("damage", it.damage, 0)
        .flag("detonated", it.detonated, false)
        .flag("inert", it.inert, false)
        .number("sifted", it.sifted, 0)
        .maybe("fuse", it.fuse.map(i64::from))
        .maybe("set_against", it.set_against)
        .number("drawn", it.drawn, 0)
        .flag("empty", it.empty, false)
}
