//! `danger`, `aim`, `compare` and `demolish`.

use serde_json::json;

use super::args::{self, AimArgs, CompareArgs, DangerArgs, DemolishArgs};
use super::output::{Output, with_figures};
use crate::advice::{self, Danger, FriendlyFire};
use crate::grid::SectionId;
use crate::input::{Problem, choose};
use crate::odds::{Watch, finish};
use crate::report::figures::{chance, mean};
use crate::report::reasons;
use crate::sandbox::gun_named;
use crate::scene::Mark;

pub(super) fn danger(args: &DangerArgs) -> Result<Output, Problem> {
    let (_, scene, action) = args.shot.open()?;
    let who = scene.find(&args.who).map_err(|cause| args.shot.scene.blame(cause))?;
    let map = finish(advice::danger_map(&scene, action, who.id, &Watch::default()))
        .map_err(|problem| args.shot.scene.blame(problem))?;
    let squares = map.iter().map(|it| {
        with_figures(json!({ "at": it.square }), [("mean_damage", it.mean_damage), ("down", it.down)])
    });
    let exact = map.iter().all(|danger| danger.down.interval.is_none());
    let mut output =
        Output::new(json!({ "for": who.label.id, "exact": exact, "squares": squares.collect::<Vec<_>>() }));
    let figure = if args.down { "Percent chance to go down" } else { "Mean damage" };
    let sampled = if exact { "" } else { ", estimated" };
    output.line(format!(
        "{figure} for {} on each square{sampled}. A dot is safe, and # is no place to stand.\n",
        who.label.id
    ));
    let figure = |it: &Danger| if args.down { it.down.value * 100.0 } else { it.mean_damage.value };
    output.map(&scene, &Vec::from_iter(map.iter().map(|it| (it.square, figure(it)))));
    if map.is_empty() {
        output.line("Every square is safe.");
    }
    Ok(output)
}

pub(super) fn aim(args: &AimArgs) -> Result<Output, Problem> {
    let (_, scene) = args.scene.open()?;
    let by = gun_named(&scene, &args.by).map_err(|cause| args.scene.blame(cause))?;
    let friendly_fire = if args.no_friendly_fire {
        FriendlyFire::Forbidden
    } else {
        FriendlyFire::Weighed(args.friend_weight.0)
    };
    let mut aims =
        finish(advice::best_aims(&scene, by, (args.rank, friendly_fire), args.may_move, &Watch::default()))
            .map_err(|it| args.scene.blame(it))?;
    aims.truncate(args.top);
    let ids = |aim: &advice::Advised| aim.targets.iter().map(|id| scene.id_of(*id)).collect::<Vec<_>>();
    let rows = aims.iter().map(|aim| {
        let at = match aim.at {
            Mark::Piece(id) => json!(scene.id_of(id)),
            Mark::Square(square) => json!(square),
Mark::Air(square, height) => json!([square.x, square.y, height.as_feet()]),
        };
        let head = json!({ "from": aim.from, "at": at, "targets": ids(aim), "score": aim.score, "enemy_hp_lost": aim.hp_lost, "exact": aim.exact });
        let totals = aim.totals;
        with_figures(head, [("enemies_down", totals.enemies_down), ("enemy_damage", totals.enemy_damage), ("friends_down", totals.friends_down), ("friend_hurt", totals.friend_hurt)])
    });
    let mut output = Output::new(json!({ "aims": rows.collect::<Vec<_>>() }));
    let rows = aims.iter().map(|aim| {
        let totals = aim.totals;
        [
            aim.from.to_string(),
            reasons::mark(&scene, aim.at),
            mean(totals.enemies_down),
            mean(totals.enemy_damage),
            chance(totals.friend_hurt),
            ids(aim).join(", "),
        ]
    });
    output.table(["From", "Aim at", "Enemies down", "Damage", "Friend hurt", "Reaches"], rows);
    if aims.is_empty() {
        output.line("No aim can hurt an enemy on these terms.");
    }
    Ok(output)
}

pub(super) fn compare(args: &CompareArgs) -> Result<Output, Problem> {
    let (_, scene) = args.scene.open()?;
    let compared = || {
        finish(advice::compare_guns(
            &scene,
            gun_named(&scene, &args.by)?,
            scene.find(&args.at)?.id,
            args.all,
            &Watch::default(),
        ))
    };
    let guns = compared().map_err(|problem| args.scene.blame(problem))?;
    let figures = |gun: &advice::Compared| {
        [
            ("hit", gun.hit),
            ("mean_damage", gun.mean_damage),
            ("down", gun.down),
            ("enemies_down", gun.totals.enemies_down),
            ("misfire", gun.misfire),
            ("firer_mean_damage", gun.firer_damage),
            ("firer_down", gun.firer_down),
        ]
    };
    let rows = guns.iter().map(|gun| {
        let sustained = gun.per_round.map(|it| {
            with_figures(json!({ "rounds": advice::SUSTAINED_ROUNDS }), [("damage_per_round", it)])
        });
        with_figures(
            json!({ "id": gun.item.to_string(), "exact": gun.exact, "sustained": sustained }),
            figures(gun),
        )
    });
    let mut output = Output::new(json!({ "guns": rows.collect::<Vec<_>>() }));
    let rows = guns.iter().map(|it| {
        let (enemies, own) = (mean(it.totals.enemies_down), mean(it.firer_damage));
        [
            it.item.to_string(),
            chance(it.hit),
            mean(it.mean_damage),
            it.per_round.map(mean).unwrap_or_default(),
            chance(it.down),
            enemies,
            chance(it.misfire),
            own,
            chance(it.firer_down),
        ]
    });
    output.table(
        [
            "Gun",
            "Hit",
            "Damage",
            "A round",
            "Down",
            "Enemies down",
            "Misfire",
            "Firer's damage",
            "Firer down",
        ],
        rows,
    );
    Ok(output)
}

pub(super) fn demolish(args: &DemolishArgs) -> Result<Output, Problem> {
    let (_, scene) = args.scene.open()?;
    let section = args::square(&args.wall).map(SectionId::Block).or_else(|_| {
        let walls: Vec<_> = scene
            .walls
            .iter()
            .map(|(id, wall)| (reasons::barrier_id(&scene, SectionId::Wall(id, 0)), (id, wall)))
            .collect();
        let (id, wall) = choose("wall", &args.wall, walls)?;
        let standing = (0..wall.sections())
            .map(|index| SectionId::Wall(id, index))
            .filter(|it| !scene.walls.wear(*it).breached);
        standing
            .rev()
            .max_by_key(|section| scene.walls.wear(*section).damage)
            .ok_or_else(|| "none of that wall is standing".to_owned())
    });
    let planned = section
        .map_err(Problem::from)
        .and_then(|section| advice::plan_demolition(&scene, section, args.craft.into()));
    let plan = planned.map_err(|problem| args.scene.blame(problem))?;
    let mut output = Output::new(json!({
        "item": plan.item.to_string(),
        "hp": plan.hp,
        "damage_each": plan.damage_each,
        "barrels": plan.barrels,
        "dc": plan.dc,
        "chance_each": plan.chance_each,
        "chance": plan.chance_all,
        "barrels_for_90_percent": plan.barrels_to_be_sure,
        "time_each": plan.time_each,
        "safe_distance_ft": plan.safe_distance.0,
    }));
    output.line(format!("One section of {}, with {} hp:", reasons::fabric(&scene, plan.fabric), plan.hp));
    for (what, figure) in reasons::demolition(&plan) {
        output.line(format!("  {what:<22}{figure}"));
    }
    Ok(output)
}
