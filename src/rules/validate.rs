//! Mistakes in a rulebook that only show between its figures.

use super::{Attacks, Blast, DamageKind, Name, Rulebook, Shape, Weapon};

use crate::grid::Feet;
use crate::input::unknown;

const WIDEST: Feet = Feet(300);
const LONGEST_CONE: Feet = Feet(1000);
const MOST_TIMES: u8 = 10;

/// The dotted path of the key at fault, and the cause.
type Fault = (String, String);

pub(super) fn check(book: &Rulebook) -> Result<(), Fault> {
    let known_material = |name: &Name| match book.material.contains_key(name) {
        true => Ok(()),
        false => Err(unknown("material", name.as_ref(), book.material.keys())),
    };
    for (id, name, material) in book.materials() {
        let at = |key: &str, cause| (format!("material.{name}.{key}"), cause);
        material.counts_as.iter().try_for_each(known_material).map_err(|cause| at("counts_as", cause))?;
        if let Some(symbol) = material.symbol {
            let taken = book.materials().any(|(other, _, them)| other < id && them.symbol == Some(symbol));
            if taken || !symbol.is_ascii_graphic() || ".\"'\\".contains(symbol) {
                return Err(at("symbol", format!("`{symbol}` is taken, or cannot be typed in a map")));
            }
        }
    }
    check_kinds(book)?;
    for (name, preset) in &book.wall_preset {
        book.find_material(preset.material.as_ref())
            .map_err(|cause| (format!("wall_preset.{name}"), cause))?;
    }
    for (name, weapon) in &book.weapon {
        let at = |(key, cause): (&str, String)| (format!("weapon.{name}.{key}"), format!("{name}: {cause}"));
        weapon.pierce.keys().try_for_each(known_material).map_err(|cause| at(("pierce", cause)))?;
        check_weapon(weapon).map_err(at)?;
    }
    for (name, explosive) in &book.explosive {
        check_blast(&explosive.blast).map_err(|cause| (format!("explosive.{name}.blast"), cause))?;
    }
    if !(2..=20).contains(&book.checks.fall.sides) || book.checks.fall.every < Feet::SQUARE {
        return Err((
            "checks.fall".into(),
            "a fall's die has 2 to 20 `sides`, for `every` 5 ft or more".into(),
        ));
    }
    if !(2..=100).contains(&book.checks.initiative.sides) {
        return Err(("checks.initiative".into(), "the initiative die has 2 to 100 `sides`".into()));
    }
    if book.checks.blow_critical.is_some_and(|critical| !(1..=MOST_TIMES).contains(&critical.times)) {
        return Err((
            "checks.blow_critical".into(),
            format!("`times` is from 1 to the limit of {MOST_TIMES}"),
        ));
    }
    for (name, tweak) in &book.option {
        if let Some(other) =
            tweak.includes.iter().chain(&tweak.cancels).find(|other| !book.option.contains_key(*other))
        {
            return Err((format!("option.{name}"), unknown("option", other.as_ref(), book.option.keys())));
        }
    }
    if let Some((name, ruling)) =
        book.ruling.iter().find(|(_, ruling)| !ruling.choice.contains_key(&ruling.default))
    {
        return Err((
            format!("ruling.{name}.default"),
            unknown("choice", ruling.default.as_ref(), ruling.choice.keys()),
        ));
    }
    Ok(())
}

fn check_kinds(book: &Rulebook) -> Result<(), Fault> {
    let own = [DamageKind::PHYSICAL, DamageKind::BLUDGEONING, DamageKind::SHRAPNEL, DamageKind::FIRE];
    let is_missing = |kind: &&DamageKind| book.check_kind(**kind).is_err();
    if let Some(kind) = own.iter().find(is_missing) {
        return Err(("damage_kind".into(), format!("the rules cannot do without {kind} damage")));
    }
    for (name, rule) in &book.damage_kind {
        let at = |cause: String| (format!("damage_kind.{name}"), cause);
        for name in [name].into_iter().chain(&rule.also_called) {
            if name.as_ref().parse::<DamageKind>().map_err(at)? != DamageKind::named(name) {
                return Err(at(format!("`{name}` cannot be told from a list of kinds")));
            }
        }
        if let Some(taken) = rule
            .also_called
            .iter()
            .find(|it| book.find_kind(it.as_ref()) != Ok(name) || book.damage_kind.contains_key(*it))
        {
            return Err(at(format!("`{taken}` is the name of another kind")));
        }
        match rule.family.as_ref().map(|family| (family, book.damage_kind.get(family))) {
            Some((family, None)) => {
                return Err(at(unknown("kind of damage", family.as_ref(), book.damage_kind.keys())));
            }
            Some((family, Some(it))) if it.family.is_some() => {
                return Err(at(format!("`{family}` is in a family itself")));
            }
            _ => {}
        }
    }
    let of_weapons = book.weapon.iter().flat_map(|(name, it)| {
        let blasts =
            it.misfire_table.iter().flat_map(|table| &table.rows).filter_map(|row| row.blast?.physical_kind);
        let kinds = [("damage_kind", it.damage_kind), ("melee", it.melee.map(|it| it.kind))];
        let kinds = kinds.into_iter().chain(blasts.map(|kind| ("misfire_table", Some(kind))));
        kinds.map(move |(key, kind)| (format!("weapon.{name}.{key}"), kind))
    });
    let of_explosives =
        book.explosive.iter().map(|(name, it)| (format!("explosive.{name}.blast"), it.blast.physical_kind));
    let of_options =
        book.option.iter().map(|(name, it)| (format!("option.{name}.melee"), it.melee.map(|it| it.kind)));
    for (path, kind) in of_weapons.chain(of_explosives).chain(of_options) {
        kind.into_iter().try_for_each(|kind| book.check_kind(kind)).map_err(|cause| (path, cause))?;
    }
    book.effect.iter().try_for_each(|(name, effect)| {
        effect.check(book).map_err(|cause| (format!("effect.{name}"), format!("{name}: {cause}")))
    })
}

fn check_weapon(weapon: &Weapon) -> Result<(), (&'static str, String)> {
    let need = |holds: bool, key, cause: &str| if holds { Ok(()) } else { Err((key, cause.to_owned())) };
    let bands = &weapon.range.bands;
    need(weapon.range.listed().0 > 0, "range", "`range` needs a band longer than 0 ft")?;
    need(bands.is_sorted_by_key(|band| band.up_to), "range", "range bands go nearest first")?;
    need(bands.last().is_none_or(|band| !band.exclusive), "range", "the last band cannot be `exclusive`")?;
    if weapon.shape == Shape::Cone {
        need(
            weapon.cone.is_some(),
            "shape",
            "a cone needs its width, such as `cone = { across = 15, at = 30 }`",
        )?;
        need(
            weapon.range.listed() <= LONGEST_CONE,
            "range",
            &format!("a cone is past the limit of {LONGEST_CONE}"),
        )?;
    }
    let rolls_each = weapon.attacks == Attacks::Each;
    need(
        weapon.attacks != Attacks::Stray || weapon.shape == Shape::Line,
        "attacks",
        "only a line can `stray`",
    )?;
    need(weapon.volley.is_none() || rolls_each, "volley", "a volley needs `attacks = \"each\"`")?;

    need(
        weapon.critical.is_none() || weapon.can_be_critical(),
        "critical",
        "a critical needs `shape = \"target\"`; say `critical = false`",
    )?;
    let explosion = weapon.misfire.and_then(|misfire| misfire.explodes).map(|explosion| explosion.times);
    let mut multiples = weapon.critical.map(|critical| critical.times).into_iter().chain(explosion);
    need(
        multiples.all(|times| (1..=MOST_TIMES).contains(&times)),
        "critical",
        &format!("`times` is from 1 to the limit of {MOST_TIMES}"),
    )?;
    if let Some(failure) = weapon.failure {
        need(failure.percent <= 100, "failure", "`percent` is at most 100")?;
        need(failure.margin_per_repair_hour > 0, "failure", "`margin_per_repair_hour` is at least 1")?;
    }
    let areas =
        weapon.deafens.iter().flat_map(|deafens| [deafens.radius, deafens.narrower_than.unwrap_or_default()]);
    let widest = areas.chain(weapon.smoke.map(|smoke| smoke.width)).max().unwrap_or_default();
    need(widest <= WIDEST, "deafens", &format!("{widest} is past the limit of {WIDEST}"))?;
    if let Some(table) = &weapon.misfire_table {
        need(
            table.sides >= 2 && !table.rows.is_empty(),
            "misfire_table",
            "a misfire table needs a die and rows",
        )?;
        need(table.rows.is_sorted_by(|a, b| a.up_to < b.up_to), "misfire_table", "rows go lowest first")?;
        table
            .rows
            .iter()
            .flat_map(|row| &row.blast)
            .try_for_each(check_blast)
            .map_err(|cause| ("misfire_table", cause))?;
    }
    Ok(())
}

fn check_blast(blast: &Blast) -> Result<(), String> {
    if blast.radius > WIDEST {
        Err(format!("{} is past the limit of {WIDEST}", blast.radius))
    } else {
        Ok(())
    }
}
