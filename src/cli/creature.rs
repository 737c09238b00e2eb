//! `creature`.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Map, Value, json};

use super::args::square;
use super::output::Output;
use crate::disk::FileRef;
use crate::grid::{MapSize, Square};
use crate::input::{Problem, Source};
use crate::rules::Evasion;
use crate::scene::{Bestiary, StatBlock};
use crate::stat_blocks;

#[derive(Args)]
pub(super) struct CreatureArgs {
    /// Stat blocks as text, or a Foundry actor's .json. `-` is standard input
    file: PathBuf,
    /// Stands them in a row from this square, so that the tables can be added to a scene
    #[arg(long, value_name = "X,Y", value_parser = square)]
    at: Option<Square>,
}

/// The creatures in a file of any layout.
pub(super) fn read(path: &Path) -> Result<Bestiary, Problem> {
    let (name, text) = match path == "-" {
        true => ("standard input".into(), super::progress::paused(standard_input)),
        false => (path.display().to_string(), FileRef::on_disk(path).read_text()),
    };
    let text = text.map_err(|cause| Problem::new(cause).in_file(&name))?;
    Ok(Bestiary { entries: stat_blocks::read(Source { name: &name, text: &text })? })
}

fn standard_input() -> Result<String, String> {
    let mut bytes = Vec::new();
    let most = stat_blocks::MOST_BYTES;
    std::io::stdin()
        .take(most as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|it| format!("cannot read it: {it}"))?;
    // Text that was cut at the limit is refused for its length, even if the cut is inside a letter.
    match bytes.len() > most {
        true => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        false => String::from_utf8(bytes).map_err(|_| "it is not UTF-8 text".into()),
    }
}

pub(super) fn show(args: &CreatureArgs) -> Result<Output, Problem> {
    if let Some(at) = args.at {
        MapSize::new(i64::from(at.x) + 1, i64::from(at.y) + 1)
            .map_err(|_| format!("--at: no map has the square {at}"))?;
    }
    let bestiary = read(&args.file)?;
    let rows = bestiary.entries.iter().zip(bestiary.in_a_row(args.at));
    let creatures: Vec<_> = rows.map(|(block, (id, at))| as_json(block, &id, at)).collect();
    let mut output = Output::new(json!({ "creatures": creatures }));
    // A comment is harmless even at the end of a file whose last line has no line break.
    output.line("# Read from a stat block.");
    output.line(bestiary.to_toml_from(args.at).trim_end());
    Ok(output)
}

fn as_json(block: &StatBlock, id: &str, at: Option<Square>) -> Value {
    let (it, traits) = (&block.creature, block.creature.traits());
    let defences = &traits.defences;
    let reduce: Map<_, _> =
        defences.reduce.iter().map(|(kind, points)| (kind.to_string(), json!(points))).collect();
    let effects = traits.own_effects.iter().map(|(name, effect)| {
        json!({
            "id": name,
            "shape": effect.shape,
            "size_ft": effect.size.0,
            "damage": effect.damage,
            "save": effect.save.map(|save| save.to_string()),
            "range_ft": effect.range.map(|range| range.0),
            "recharge": effect.recharge,
            "uses": effect.uses,
        })
    });
    json!({
        "id": id,
        "name": block.name,
        "at": at.map(|at| [at.x, at.y]),
        "size": it.size,
        "hp": it.hp,
        "hit_dice": it.hit_dice(),
        "ac": it.ac,
        "touch_ac": it.touch_ac(),
        "saves": { "fortitude": it.saves.fortitude, "reflex": it.saves.reflex, "will": it.saves.will },
        "strength": it.strength,
        "speed_ft": it.speed.0,
        "fly_ft": it.fly.map(|speed| speed.0),
        "attack": it.attack,
        "melee": it.melee,
        "melee_kind": traits.melee_kind,
        "melee_extra": traits.melee_extra,
        "attacks": it.attacks,
        "resist": defences.resist,
        "immune": defences.immune,
        "vulnerable": defences.vulnerable,
        "reduce": reduce,
        "evasion": defences.evasion >= Evasion::Plain,
        "improved_evasion": defences.evasion == Evasion::Improved,
        "effects": effects.collect::<Vec<_>>(),
        "assumed": traits.notes().collect::<Vec<_>>(),
        "other_defences": traits.other_defences,
        "other_attacks": traits.other_attacks,
    })
}
