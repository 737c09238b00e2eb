//! `coach`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::args::SceneArgs;
use super::output::Output;
use super::progress::{tell, with_progress};
use super::{debrief, drill};
use crate::coach::{Brief, Lead, Offer, coach};
use crate::input::{Problem, choose};
use crate::odds::finish;
use crate::report::figures::chance;
use crate::report::{defences, plans};
use crate::scene::Scene;

#[derive(Args)]
pub(super) struct CoachArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// The side to coach, if not the drill's own
    #[arg(long)]
    side: Option<String>,
    /// About how many trials to play in all. The usual number depends on the size of the fight
    #[arg(long, value_name = "TRIALS", value_parser = clap::value_parser!(u64).range(Brief::BUDGETS))]
    budget: Option<u64>,
    /// Makes the search repeatable
    #[arg(long)]
    seed: Option<u64>,
    /// Prints each new best on standard error as it is found
    #[arg(long)]
    follow: bool,
    /// Saves the scene with the plans added
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replaces FILE if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

/// The same whether anything is hidden or not, so that it gives nothing away.
const KNOWLEDGE: &str = "The coach knows only what the side knows, so its figures leave out anyone hidden; `simulate` counts them.";

pub(super) fn run(args: &CoachArgs) -> Result<Output, Problem> {
    let (opened, mut scene) = args.scene.open()?;
    args.output.iter().try_for_each(|path| args.scene.check_output(&opened, path, args.force))?;
    let opening = drill::opening_if_over(&scene);
    let brief =
        brief(args, opening.as_ref().unwrap_or(&scene)).map_err(|problem| args.scene.blame(problem))?;
    let (seed, budget) =
        (args.seed.unwrap_or_else(super::fresh_seed), args.budget.unwrap_or(brief.usual_budget()));
    let follow = |lead: Lead| {
        if args.follow {
            tell(&format!("So far: {}", plans::summary(&brief.scene, &lead.plan, [lead.win, lead.present])));
        }
    };
    let coached = with_progress(budget, |watch| finish(coach(&brief, seed, budget, watch, follow)));
    let coached = coached.ok_or_else(|| Problem::new("the search was called off"))?;

    let summary =
        |offer: &Offer| plans::summary(&brief.scene, &offer.plan, [offer.rehearsed.win, coached.present.win]);
    let offers = coached.offers.iter().map(|offer| {
        let mut plan = drill::as_json(&offer.rehearsed, false);
        plan["summary"] = json!(summary(offer));
        plan
    });
    let (trials, left_out) = (coached.present.debrief.trials, defences::left_out_of_a_fight(&brief.scene));
    let mut notes = plans::notes(&brief, &coached);
    notes.extend(
        plans::idle_enemies(&brief.scene, &brief.contest.side)
            .into_iter()
            .chain([KNOWLEDGE])
            .map(String::from),
    );
    let mut output = Output::new(json!({
        "side": brief.contest.side.as_ref(),
        "plans": offers.collect::<Vec<_>>(),
        "present": drill::as_json(&coached.present, false),
        "message": plans::no_better(&coached),
        "exact": false,
        "trials": trials,
        "budget": budget,
        "trials_played": coached.trials_played,
        "seed": seed,
        "notes": notes,
        "not_modelled": left_out,
    }));
    if opening.is_some() {
        output.line("This drill is over, so it is coached from its start.");
    }
    output.line(plans::objective(&brief.contest));
    plans::no_better(&coached).into_iter().for_each(|line| output.line(format!("\n{line}")));
    coached
        .offers
        .iter()
        .for_each(|offer| output.line(format!("\n{}\n  {}", offer.plan.name, summary(offer))));
    let all = Vec::from_iter(coached.offers.iter().map(|offer| &offer.rehearsed).chain([&coached.present]));
    let rows = all.iter().map(|it| [it.name.to_string(), chance(it.win), it.seeds.typical.to_string()]);
    output.table(["Plan", "Win", "Typical trial (run --seed)"], rows);
    debrief::show(&mut output, &all);
    output.line("");
    notes.iter().chain(&left_out).for_each(|line| output.line(line));
    output.line(format!(
        "Estimated from {trials} trials of each, on dice that the search did not see; ± spans the 95% interval.\nSeed {seed}, budget {budget}"
    ));
    if let Some(path) = &args.output {
        let added = coached.offers.iter().map(|offer| offer.plan.clone());
        let mut start = opening.unwrap_or_else(|| scene.clone());
        start.setting.plans = start.setting.plans.iter().cloned().chain(added).collect();
        scene.setting.plans = scene.plans_from(&start);
        args.scene.save(&opened, path, scene)?;
    }
    Ok(output)
}

fn brief(args: &CoachArgs, scene: &Scene) -> Result<Brief, Problem> {
    let sides = scene.sides();
    let side =
        args.side.as_ref().map(|typed| choose("side", typed, sides.iter().map(|side| (side, side.clone()))));
    Brief::new(scene, side.transpose()?)
}
