//! Why plans lose, for `simulate` and `coach`.

use serde_json::{Value, json};

use super::output::Output;
use super::output::with_figures;
use crate::advice::{Cause, Rehearsed};
use crate::grid::Square;
use crate::report::debrief::{caveat, friendly_fire, heading, shares};

pub(super) fn as_json(plan: &Rehearsed, with_maps: bool) -> Value {
    let debrief = &plan.debrief;
    let causes = debrief.shares().into_iter().map(|(cause, share)| (cause.word(), share));
    let mut head = json!({
        "lost_trials": debrief.trials_lost(),
        "losses": Value::from_iter(causes.clone().map(|(key, share)| (key, share.value))),
        "intervals": { "losses": Value::from_iter(causes.map(|(key, share)| (key, json!(share.interval)))) },
        "caveat": caveat(debrief),
    "warning": friendly_fire(plan),
    });
    for (key, squares) in
        [("walked", &debrief.walked), ("fell", &debrief.fell)].into_iter().filter(|_| with_maps)
    {
        head[key] = squares.iter().map(|(at, share)| json!({ "at": at, "share": share })).collect();
    }
    with_figures(head, [("friend_hurt", debrief.friend_hurt), ("friend_down", debrief.friend_down)])
}

pub(super) fn show(output: &mut Output, plans: &[&Rehearsed]) {
    const COLUMNS: usize = Cause::ALL.len() + 2;
    let heads = ["Why it loses", "Lost"].into_iter().chain(Cause::ALL.iter().map(|cause| heading(*cause)));
    let rows = plans.iter().filter_map(|plan| {
        let head = [plan.name.to_string(), plan.debrief.trials_lost().to_string()];
        <[String; COLUMNS]>::try_from(Vec::from_iter(head.into_iter().chain(shares(&plan.debrief)))).ok()
    });
    output.table::<COLUMNS>(Vec::from_iter(heads).try_into().unwrap_or_default(), rows);
    let warnings =
        plans.iter().filter_map(|it| Some(format!("Warning, {}: {}", it.name, friendly_fire(it)?)));
    let caveats = plans.iter().filter_map(|it| Some(format!("{}: {}", it.name, caveat(&it.debrief)?)));
    let lines = Vec::from_iter(caveats.chain(warnings));
    if !lines.is_empty() {
        output.line(format!("\n{}", lines.join("\n")));
    }
}

pub(super) fn draw(output: &mut Output, plan: &Rehearsed) {
    let maps =
        [("an enemy steps on", &plan.debrief.walked), ("one of the side ends down on", &plan.debrief.fell)];
    for (what, squares) in maps.into_iter().filter(|(_, squares)| !squares.is_empty()) {
        output.line(format!(
            "\n{}: the percent of trials in which {what} each square. # is no place to stand.",
            plan.name
        ));
        let percents: Vec<(Square, f64)> = squares.iter().map(|(at, share)| (*at, share * 100.0)).collect();
        output.map(&plan.scene, &percents);
    }
}
