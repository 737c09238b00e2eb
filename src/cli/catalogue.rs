//! `rules`, `quartermaster` and `check`.

use std::path::Path;

use serde_json::json;

use super::args::{QuartermasterArgs, RulesArgs};
use super::output::Output;
use crate::advice::{self, Loadout, Lot};
use crate::disk;
use crate::input::Problem;
use crate::report::armoury::{self, Entry};
use crate::report::figures::{count, number, percent};
use crate::report::{defences, reasons};
use crate::rules::{Amount, Effects, Rules};

fn or_blank(figure: Option<impl ToString>) -> String {
    figure.map(|figure| figure.to_string()).unwrap_or_default()
}

pub(super) fn rules(args: &RulesArgs) -> Result<Output, Problem> {
    let books: Vec<Rules> = match &args.rulebook {
        Some(name) => vec![disk::open_rules(name)?],
        None => Rules::each_built_in().collect(),
    };
    let prefixed = |rules: &Rules, id: &dyn ToString| match args.rulebook {
        Some(_) => id.to_string(),
        None => format!("{}/{}", rules.named, id.to_string()),
    };
    let entries = books.iter().flat_map(|rules| {
        rules
            .own_items()
            .map(|(id, item)| Entry { id: prefixed(rules, &id), ..Entry::new(rules, id.clone(), item) })
    });
    let items = armoury::listed(entries.collect(), &args.search, args.sort);
    let options: Vec<_> = books
        .iter()
        .flat_map(|rules| rules.book().option.iter().map(|(name, it)| (prefixed(rules, name), it)))
        .collect();
    let mut rulings = indexmap::IndexMap::new();
    for (name, ruling) in books.iter().flat_map(|rules| &rules.book().ruling) {
        rulings.entry(name).or_insert(ruling);
    }

    let effects: Effects = books.iter().flat_map(|rules| rules.book().effect.clone()).collect();
    let kinds: indexmap::IndexSet<_> =
        books.iter().flat_map(|rules| rules.book().damage_kind.keys().map(AsRef::as_ref)).collect();
    let kinds = Vec::<&str>::from_iter(kinds);
    let mut output = Output::new(json!({
        "items": items,
        "effects": effects.iter().map(|(id, it)| json!({ "id": id.as_ref(), "says": defences::effect(it) })).collect::<Vec<_>>(),
        "damage_kinds": kinds,
        "options": options.iter().map(|(id, it)| json!({ "id": id, "kind": it.kind, "says": it.says })).collect::<Vec<_>>(),
        "rulings": rulings.iter().map(|(id, it)| {
            json!({ "id": id, "default": it.default, "choices": it.choice.keys().collect::<Vec<_>>(), "says": it.says })
        }).collect::<Vec<_>>(),
    }));
    if let [rules] = &books[..] {
        output.line(format!("{}. {}", rules.book().name, rules.book().about));
    }
    let rows = items.iter().map(|it| {
        let (mean, misfire, weight) =
            (it.mean_damage.map(number), it.misfire.map(percent), it.weight_lb.map(Amount));
        [
            it.id.clone(),
            it.damage.clone(),
            or_blank(mean),
            it.range.clone(),
            or_blank(misfire),
            or_blank(it.load_rounds),
            or_blank(it.cost),
            or_blank(weight),
        ]
    });
    output.table(["Item", "Damage", "Mean", "Range", "Misfire", "Load", "Cost", "Lb"], rows);
    if items.is_empty() {
        output.line(format!("No item has `{}`.", args.search));
    }
    if args.rulebook.is_some() || !args.search.is_empty() {
        output.table(
            ["Item", "Properties"],
            items
                .iter()
                .filter(|it| !it.properties.is_empty())
                .map(|it| [it.id.clone(), it.properties.join("\n")]),
        );
    }
    if args.search.is_empty() {
        output.table(
            ["Option", "Kind", "Effect"],
            options.iter().map(|(id, it)| [id.clone(), it.kind.to_string(), it.says.clone()]),
        );
        let rows = rulings.iter().map(|(id, it)| {
            let choices: Vec<_> = it
                .choice
                .keys()
                .map(|choice| if *choice == it.default { format!("[{choice}]") } else { choice.to_string() })
                .collect();
            [id.to_string(), choices.join(" "), it.says.clone()]
        });
        output.table(["Ruling", "Choices [default]", "Meaning"], rows);
        output.table(
            ["Area effect", "Figures"],
            effects.iter().map(|(id, it)| [id.to_string(), defences::effect(it)]),
        );
        output.line(format!("\nKinds of damage: {}.", kinds.join(", ")));
    }
    Ok(output)
}

pub(super) fn quartermaster(args: &QuartermasterArgs) -> Result<Output, Problem> {
    let rules = disk::open_rules(&args.rulebook)?;
    let lots = args.items.iter().map(|typed| Lot::parse(&rules, typed)).collect::<Result<_, _>>()?;
    let loadout = Loadout { lots, year: args.year, rural: args.rural, skill: args.skill };
    let bill = advice::tally(&rules, &loadout);
    let lines = || loadout.lots.iter().zip(&bill.lines);
    let mut output = Output::new(json!({
        "items": lines().map(|(lot, (cost, pounds, slots))| json!({
            "id": lot.item.to_string(), "count": lot.count, "options": lot.options,
            "cost_gp": cost.map(|cost| cost.gold()), "weight_lb": pounds.0, "slots": slots.0,
        })).collect::<Vec<_>>(),
        "cost_gp": bill.cost.gold(),
        "weight_lb": bill.pounds.0,
        "slots": bill.slots.0,
        "shots": bill.shots.iter().map(|(id, shots, limit)| json!({ "id": id.to_string(), "shots": shots, "limited_by": limit })).collect::<Vec<_>>(),
        "repairs": bill.repairs.iter().map(|(id, dc, hours)| json!({ "id": id.to_string(), "worst_dc": dc, "worst_hours": hours })).collect::<Vec<_>>(),
        "crafts": bill.crafts.iter().map(|it| json!({
            "id": it.name, "needs": it.needs, "cost_gp": it.cost_each.gold(), "pieces": it.pieces, "time": it.time,
        })).collect::<Vec<_>>(),
    }));
    let rows = lines().map(|(lot, (cost, pounds, slots))| {
        let name = lot.options.iter().fold(lot.item.to_string(), |name, option| format!("{name}+{option}"));
        [
            name,
            lot.count.to_string(),
            cost.map_or("not sold".into(), |cost| cost.to_string()),
            pounds.to_string(),
            slots.to_string(),
        ]
    });
    let total = [
        "Total".into(),
        String::new(),
        bill.cost.to_string(),
        bill.pounds.to_string(),
        bill.slots.to_string(),
    ];
    output.table(["Item", "Count", "Cost", "Lb", "Slots"], rows.chain([total]));
    output.line("");
    reasons::bill(&rules, &bill).into_iter().for_each(|line| output.line(line));
    Ok(output)
}

pub(super) fn check(path: &Path) -> Result<Output, Problem> {
    let mut warnings = Vec::new();
    let (kind, contents) = if disk::FileRef::on_disk(path).is_rulebook() {
        let rules = disk::open_rules(&Path::new(".").join(path).display().to_string())?;
        ("rulebook", count(rules.own_items().count() as u64, "item"))
    } else {
        let opened = disk::open_scene(path)?;
        let scene = &opened.scene;
        let missing = scene.setting.picture.iter().filter_map(|it| opened.picture(&it.file).err());
        warnings.extend(missing.map(|problem| format!("Its picture cannot be shown. {problem}")));
        let (pieces, walls) =
            (count(scene.pieces.len() as u64, "piece"), count(scene.walls.iter().count() as u64, "wall"));
        ("scene", format!("{} squares, {pieces}, {walls}", scene.walls.size))
    };
    let mut output = Output::new(json!({ "ok": true, "kind": kind, "warnings": warnings }));
    output.line(format!("{} is a sound {kind}: {contents}.", path.display()));
    warnings.iter().for_each(|warning| output.line(warning));
    Ok(output)
}
