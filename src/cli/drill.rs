//! `run`, and `simulate` without a shot.

use serde_json::{Value, json};

use super::args::{RunArgs, SimulateArgs};
use super::debrief;
use super::output::Output;
use super::output::with_figures;
use super::progress::with_progress;
use super::shot::show_events;
use crate::advice::{self, AfterRound, Maps, Rehearsed, Trials};
use crate::input::{Problem, choose};
use crate::odds::finish;
use crate::report::figures::{chance, mean};
use crate::report::{Event, PieceState, defences, orders};
use crate::scene::{Edit, Scene};
use crate::sim::{Ending, Game, Order};

pub(super) fn run(args: &RunArgs) -> Result<Output, Problem> {
    let (opened, mut scene) = args.scene.open()?;
    if let Some(name) = &args.plan {
        let plan = choose("plan", name, scene.setting.plans.iter().map(|plan| (&plan.name, plan)))
            .map_err(|cause| args.scene.blame(cause))?;
        scene = scene.clone().edited(Edit::Adopt(plan.clone()))?;
    }
    let (drill, left_out) = (scene.setting.drill.clone(), defences::left_out_of_a_fight(&scene));
    let (mut game, seed) = args.dice.game(scene);
    let (earlier, mut thrown) = (game.past().len(), args.dice.thrown());
    let stated = drill.as_ref().map_or(crate::scene::Drill::USUAL_ROUNDS, |drill| drill.rounds);
    for _ in 0..args.rounds.unwrap_or(stated) {
        if game.ending().is_some() {
            break;
        }
        thrown =
            game.order(Order::Round, thrown).map_err(|problem| args.scene.blame(problem))?.unused.clone();
    }

    let result = game.ending();
    let (turns, scene) = (&game.past()[earlier..], game.scene());
    let events = turns.iter().flat_map(|turn| {
        let cast = turn.cast();
        turn.entries.iter().map(move |entry| {
            let mut event = json!(Event::new(&cast, entry));
            event["round"] = json!(turn.round());
            event
        })
    });
    let mut output = Output::new(json!({
        "events": events.collect::<Vec<_>>(),
        "rounds": scene.setting.rounds_played,
        "result": result.map(|ending| if ending == Ending::Won { "won" } else { "lost" }),
        "pieces": PieceState::of_all(scene),
        "not_modelled": left_out,
    }));
    for turn in turns {
        output.line(format!("\nRound {}", turn.round()));
        show_events(&mut output, &turn.cast(), &turn.entries, "  ");
    }
    if let Some(ending) = result {
        output.line(format!("\n{}", orders::ending(ending, scene)));
    }
    left_out.iter().for_each(|line| output.line(line));
    args.dice.finish(&mut output, &mut game, seed, (&args.scene, &opened))?;
    Ok(output)
}

/// The start of a saved drill that has nothing left to play.
pub(super) fn opening_if_over(scene: &Scene) -> Option<Scene> {
    scene.record.as_ref().and_then(|_| Game::new(scene.clone(), 0).opening_if_over())
}

pub(super) fn simulate(args: &SimulateArgs) -> Result<Output, Problem> {
    let (_, scene) = args.shot.scene.open()?;
    let opening = opening_if_over(&scene);
    let (is_over, scene) = (opening.is_some(), opening.unwrap_or(scene));
    if !scene.has_a_fight() {
        return Err(args.shot.scene.blame(Problem::new(
            "the scene has no orders, plans or opposed sides to play; name a shot with --by and --at",
        )));
    }
    let seed = args.seed.unwrap_or_else(super::fresh_seed);
    let all = args.trials.saturating_mul(scene.setting.plans.len().max(1) as u64);
    let trials =
        Trials { count: args.trials, seed, maps: if args.map { Maps::Drawn } else { Maps::LeftOut } };
    let plans =
        with_progress(all, |watch| finish(advice::rehearse(&scene, false, args.rounds, trials, watch)));
    let plans = plans.map_err(|problem| args.shot.scene.blame(problem))?;
    let left_out = defences::left_out_of_a_fight(&scene);
    let mut output = Output::new(json!({
        "exact": false,
        "trials": args.trials,
        "seed": seed,
        "plans": plans.iter().map(|plan| as_json(plan, args.map)).collect::<Vec<_>>(),
        "not_modelled": left_out,
    }));
    if args.csv {
        as_csv(&plans).for_each(|row| output.line(row));
        return Ok(output);
    }
    if is_over {
        output.line("This drill is over, so its plans are played from its start.");
    }
    scene.drill().iter().for_each(|drill| output.line(orders::objective(drill)));
    let [a, b, c, d, e] = Rehearsed::COLUMNS.map(|(_, heading, _)| heading);
    let rows = plans.iter().map(|plan| {
        let [a, b, c, d, e] = std::array::from_fn(|n| {
            if Rehearsed::COLUMNS[n].2 { chance(plan.figures()[n]) } else { mean(plan.figures()[n]) }
        });
        [plan.name.to_string(), a, b, c, d, e]
    });
    output.table(["Plan", a, b, c, d, e], rows);
    left_out.iter().for_each(|line| output.line(line));
    debrief::show(&mut output, &Vec::from_iter(&plans));
    plans.iter().for_each(|plan| debrief::draw(&mut output, plan));
    let seeds = plans.iter().map(|it| {
        [
            it.name.to_string(),
            it.seeds.typical.to_string(),
            it.seeds.best.to_string(),
            it.seeds.worst.to_string(),
        ]
    });
    output.table(["Replay with run --seed", "Typical", "Best", "Worst"], seeds);
    output.line(format!(
        "\nEstimated from {} trials of each on the same dice; ± spans the 95% interval.\nSeed {seed}",
        args.trials
    ));
    Ok(output)
}

pub(super) fn as_json(plan: &Rehearsed, with_maps: bool) -> Value {
    let rounds = (plan.scene.setting.rounds_played + 1..).zip(&plan.by_round).map(|(round, after)| {
        with_figures(
            json!({ "round": round }),
            AfterRound::COLUMNS.map(|column| column.0).into_iter().zip(after.figures()),
        )
    });
    let seeds = json!({ "typical": plan.seeds.typical, "best": plan.seeds.best, "worst": plan.seeds.worst });
    let head = json!({ "id": plan.name, "seeds": seeds, "by_round": rounds.collect::<Vec<_>>(), "debrief": debrief::as_json(plan, with_maps) });
    with_figures(head, Rehearsed::COLUMNS.map(|column| column.0).into_iter().zip(plan.figures()))
}

/// Only the plan's name is free text, so only it is quoted.
fn as_csv(plans: &[Rehearsed]) -> impl Iterator<Item = String> {
    let heads = Rehearsed::COLUMNS.map(|(key, ..)| format!(",{key},{key}_low,{key}_high"));
    let rows = plans.iter().map(|plan| {
        // A spreadsheet would run a name that starts like a formula.
        let guard = if plan.name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        let figures = plan.figures().map(|it| {
            let [low, high] = it.interval.unwrap_or([it.value; 2]);
            format!(",{:.4},{low:.4},{high:.4}", it.value)
        });
        format!("\"{guard}{}\"{}", plan.name.replace('"', "\"\""), figures.concat())
    });
    [format!("plan{}", heads.concat())].into_iter().chain(rows)
}
