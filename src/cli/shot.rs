//! `preview`, `fire` and `simulate`.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::args::{self, DiceArgs, FireArgs, SceneArgs, ShotArgs, SimulateArgs, What};
use super::output::{Output, with_figures};
use super::progress::with_progress;
use crate::advice::{Alternatives, Outlook, Siege};
use crate::dice::Thrown;
use crate::disk::{self, Opened};
use crate::grid::Measure;
use crate::input::Problem;
use crate::odds::{self, Budget, Fate, Luck, Odds, Watch, finish};
use crate::report::figures::{chance, count, mean, share};
use crate::report::headline::Headline;
use crate::report::{self, Preview, events, heights, reasons};
use crate::rules::AreaEffect;
use crate::sandbox::{self, Shot, gun_named};
use crate::scene::{Edit, Mark, PieceId, Scene};
use crate::sim::{Action, Entry, Game, Job, Origin, Placement, Reach, Sim, Spell};

impl SceneArgs {
    /// The file as it is, and the scene under this command's rulings.
    pub fn open(&self) -> Result<(Opened, Scene), Problem> {
        let opened = disk::open_scene(&self.scene)?;
        let mut scene = opened.scene.clone();
        for (name, choice) in &self.ruling {
            scene.rules = scene.rules.with_ruling(name, choice)?;
        }
        Ok((opened, scene))
    }

    /// Whether a changed scene may be saved there.
    pub fn check_output(&self, opened: &Opened, path: &Path, force: bool) -> Result<(), Problem> {
        if disk::store::same_file(path, &self.scene) || opened.reads(path) {
            return Err(Problem::new("no command changes its input files; give -o another name")
                .in_file(path.display()));
        }
        super::maps::keep_unless(force, path)
    }

    /// Saves it under its own rulings, since `--ruling` is for one command.
    pub fn save(&self, opened: &Opened, path: &Path, mut scene: Scene) -> Result<(), Problem> {
        if !self.ruling.is_empty() {
            let switched = std::mem::replace(&mut scene.rules, opened.scene.rules.clone());
            let history = scene.record.iter_mut().flat_map(|record| &mut Arc::make_mut(record).history);
            for past in history.filter(|past| past.before.rules.same_as(&switched)) {
                Arc::make_mut(&mut past.before).rules = opened.scene.rules.clone();
            }
        }
        opened.save(path, &scene).map(drop)
    }

    /// Something wrong with what was asked of the scene.
    pub fn blame(&self, problem: impl Into<Problem>) -> Problem {
        problem.into().in_file(self.scene.display())
    }
}

/// The scene with `--with`'s options on a gun.
pub(super) fn with_options(scene: Scene, gun: Option<PieceId>, options: &[String]) -> Result<Scene, Problem> {
    let Some(mut piece) = gun.and_then(|id| scene.piece(id)).filter(|_| !options.is_empty()).cloned() else {
        return Ok(scene);
    };
    if let Some(gun) = &mut piece.gun {
        for typed in options {
            gun.options.push(scene.rules.find_option(&gun.item, typed, &gun.options)?);
        }
    }
    scene.edited(Edit::put(piece))
}

impl ShotArgs {
    pub fn open(&self) -> Result<(Opened, Scene, Action), Problem> {
        let (opened, scene) = self.scene.open()?;
        let action = self.action(&scene).map_err(|problem| self.scene.blame(problem))?;
        let scene = with_options(scene, action.actor(), &self.with)?;
        Ok((opened, scene, action))
    }

    fn action(&self, scene: &Scene) -> Result<Action, Problem> {
        let id = |typed: &str| scene.find(typed).map(|piece| piece.id);
        let What { by, detonate, crush, harm, burst, repair, clear, sift, prepare } = &self.what;
        if let Some(name) = &self.effect {
            self.named_effect(scene, name)
        } else if let (Some(by), Some(at)) = (by, &self.at) {
            match args::square_or_point(at) {
                Some(mark) => Ok(Action::Shoot { by: gun_named(scene, by)?, at: mark? }),
                None => Shot::at(by, at).action(scene),
            }
        } else if let Some(shot) =
            detonate.as_deref().map(Shot::detonate).or(crush.as_deref().map(Shot::crush))
        {
            shot.action(scene)
        } else if let (Some(target), Some(damage)) = (harm, self.damage) {
            Ok(Action::Harm { target: id(target)?, damage: damage.to_string().parse()? })
        } else if let Some(size) = *burst {
            let template = self.template.unwrap_or_default();
            let place @ Placement { corner, towards, .. } = self.placement()?;
            let Some(damage) = self.damage else {
                if self.side.is_some() || self.corner.is_some_and(|(_, height)| height.is_some()) {
                    return Err(Problem::new(
                        "a template that only measures has no height or side; add --damage",
                    ));
                }
                return Ok(Action::Measure(Measure { template, corner, towards, length: size }));
            };
            let effect = AreaEffect::new(template, size, damage, self.save);
            Ok(Action::Effect(Spell { name: None, effect }, Origin::Corner(place)))
        } else if let Some(gun) = repair.as_ref().or(clear.as_ref()) {
            Ok(Action::Work {
                on: gun_named(scene, gun)?,
                job: if repair.is_some() { Job::Repair } else { Job::Clear },
            })
        } else if let Some(container) = sift {
            Ok(Action::Work { on: id(container)?, job: Job::Sift })
        } else if let (Some(container), Some(sapper), Some(towards)) = (prepare, &self.sapper, self.towards) {
            Ok(Action::Work { on: id(container)?, job: Job::Prepare { by: id(sapper)?, towards } })
        } else {
            Err(Problem::new("say what to do, such as `--by ID --at ID` or `--detonate ID`"))
        }
    }

    fn placement(&self) -> Result<Placement, Problem> {
        let missing = "say where it starts, with `--corner X,Y`, or who uses it, with `--by ID --at ID`";
        let (corner, height) = self.corner.ok_or(Problem::new(missing))?;
        let place = Placement::new(corner, self.towards.unwrap_or(corner));
        Ok(Placement { height: height.unwrap_or(place.height), side: self.side, ..place })
    }

    fn named_effect(&self, scene: &Scene, typed: &str) -> Result<Action, Problem> {
        let Some((by, at)) = self.what.by.as_ref().zip(self.at.as_ref()) else {
            let (name, effect) = scene.find_effect(None, typed)?;
            return Ok(Action::Effect(Spell { name: Some(name), effect }, Origin::Corner(self.placement()?)));
        };
        let at = args::square_or_point(at).unwrap_or_else(|| Ok(Mark::Piece(scene.find(at)?.id)))?;
        Ok(sandbox::effect_of(scene, by, typed, at)?)
    }
}

impl DiceArgs {
    pub fn thrown(&self) -> Thrown {
        self.roll.iter().flat_map(|(purpose, values)| values.iter().map(|value| (*purpose, *value))).collect()
    }

    /// A saved game goes on with its own dice, unless a seed is given.
    pub fn game(&self, scene: Scene) -> (Game, u64) {
        let mut game = Game::new(scene, super::fresh_seed());
        self.seed.into_iter().for_each(|seed| game.reseed(seed));
        let seed = game.sim().dice().state.seed;
        (game, seed)
    }

    /// Reports the seed and any typed dice left over, and saves the scene if asked to.
    pub fn finish(
        &self,
        output: &mut Output,
        game: &mut Game,
        seed: u64,
        from: (&SceneArgs, &Opened),
    ) -> Result<(), Problem> {
        let unused = game.past().last().into_iter().flat_map(|turn| turn.unused.iter());
        let unused: Vec<_> = unused.map(|(purpose, value)| format!("{purpose}={value}")).collect();
        if !unused.is_empty() {
            output.line(format!("\nTyped but not needed: {}", unused.join(", ")));
        }
        output.line(format!("\nSeed {seed}"));
        output.key("unused_rolls", unused);
        output.key("seed", seed);
        let Some(path) = &self.output else { return Ok(()) };
        from.0.check_output(from.1, path, self.force)?;
        from.0.save(from.1, path, game.for_saving())
    }
}

pub(super) fn preview(args: &ShotArgs) -> Result<Output, Problem> {
    let (_, scene, action) = args.open()?;
    let mut sim = Sim::new(&scene);
    let reach = sim.reach(action).map_err(|problem| args.scene.blame(problem))?;
    let odds = finish(Odds::of(&mut sim, &reach, Budget::FULL, &Watch::default()))?.unwrap_or_default();
    let mut output = show_odds(&scene, &reach, &odds);
    let siege = finish(Siege::of(&scene, &reach, &Watch::default()))?;
    if let Some(siege) = &siege {
        output.line(format!(
            "\nThe {}: {}",
            reasons::barrier(&scene, siege.section),
            report::siege::sentence(siege)
        ));
    }
    output.key("siege", siege.map(|it| siege_json(&scene, &odds, &it)));
    let decided = Alternatives::new(&scene.rules).deciding(&mut sim, &reach);
    output.table(
        ["Decided by", "Choice", "Ruling"],
        decided.iter().map(|it| [it.ruling.clone(), it.choice.to_string(), it.says.clone()]),
    );
    output.key(
        "rulings",
        decided.iter().map(|it| json!({ "id": it.ruling, "choice": it.choice })).collect::<Vec<_>>(),
    );
    Ok(output)
}

fn siege_json(
    scene: &Scene,
    odds: &Odds,
    &Siege { section, outlook, has_more_behind }: &Siege,
) -> serde_json::Value {
    let mut head = json!({ "id": reasons::barrier_id(scene, section), "at": scene.walls.middle(section).in_squares(), "hp": Sim::new(scene).section_hp_left(section), "more_behind": has_more_behind, "shots": null, "rounds": null });
    let mut figures = vec![("breaks", odds.breach(section)), ("mean_damage", odds.wall_damage(section))];
    head["outlook"] = json!(match outlook {
        Outlook::Expected(_) => "expected",
        Outlook::Never => "never",
        Outlook::TooMany => "too_many",
        Outlook::CannotFire => "cannot_fire",
    });
    if let Outlook::Expected(it) = outlook {
        head["trials"] = json!(it.trials);
        figures.extend([("shots", it.shots), ("rounds", it.rounds), ("guns_broken", it.guns_broken)]);
    }
    with_figures(head, figures)
}

pub(super) fn simulate(args: &SimulateArgs) -> Result<Output, Problem> {
    let (_, scene, action) = args.shot.open()?;
    let reach = Sim::new(&scene).reach(action).map_err(|problem| args.shot.scene.blame(problem))?;
    let seed = args.seed.unwrap_or_else(super::fresh_seed);
    let odds =
        with_progress(args.trials, |watch| finish(odds::sample(&scene, action, args.trials, seed, watch)))?;
    let mut output = show_odds(&scene, &reach, &odds.unwrap_or_default());
    output.line(format!("Seed {seed}"));
    output.key("seed", seed);
    Ok(output)
}

pub(super) fn fire(args: &FireArgs) -> Result<Output, Problem> {
    let (opened, scene, action) = args.shot.open()?;
    if matches!(action, Action::Measure(_)) {
        return Err(Problem::new("a measuring burst has nothing to roll; add --damage, or use `preview`"));
    }
    let (mut game, seed) = args.dice.game(scene);
    let outcome = sandbox::fire(&mut game, action, args.dice.thrown())
        .map_err(|problem| args.shot.scene.blame(problem))?;
    let mut output = Output::new(&outcome);
    outcome.warnings.iter().for_each(|warning| output.line(format!("Warning: {warning}.")));
    if let Some(turn) = game.past().last() {
        show_events(&mut output, &turn.before, &turn.entries, "");
    }
    let firer = outcome.firer.iter().filter(|firer| outcome.target(&firer.id).is_none());
    let rows = outcome.targets.iter().chain(firer).map(|it| {
        let gone = (it.detonated == Some(true))
            .then_some("went off")
            .or((it.hp <= 0).then_some(if it.detonated.is_some() { "spilled" } else { "down" }));
        let state: Vec<_> = gone.into_iter().chain(it.conditions.iter().copied()).collect();
        [it.id.clone(), it.damage.to_string(), it.hp.to_string(), state.join(", ")]
    });
    output.table(["Piece", "Damage", "HP left", "State"], rows);
    args.dice.finish(&mut output, &mut game, seed, (&args.shot.scene, &opened))?;
    Ok(output)
}

pub(super) fn show_events(output: &mut Output, scene: &Scene, entries: &[Entry], indent: &str) {
    for (entry, text) in events::condensed(scene, entries) {
        let rolls: Vec<_> = entry.rolls.iter().map(|roll| format!("  [{roll}]")).collect();
        output.line(format!("{indent}{text}{}", rolls.concat()));
    }
}

fn show_odds(scene: &Scene, reach: &Reach, odds: &Odds) -> Output {
    let first = &reach.first.footprint;
    let mut output = Output::new(Preview::new(scene, reach, odds));
    reasons::warnings(scene, reach).iter().for_each(|warning| output.line(format!("Warning: {warning}.")));
    Headline::of(scene, reach, odds).sentence().into_iter().for_each(|line| output.line(line));
    let stop = reasons::end(scene, first).map(|stop| format!(" {stop}.")).unwrap_or_default();
    let chain = match reach.blasts.len() {
        0 => String::new(),
        more => format!(" It can set off {more} more."),
    };
    output.line(format!("Covers {}.{stop}{chain}", count(first.squares.len() as u64, "square")));
    heights::of_shot(scene, first).iter().for_each(|sentence| output.line(format!("{sentence}.")));
    let barriers = first.barriers.iter().map(|met| {
        [reasons::barrier_id(scene, met.section), met.distance.to_string(), reasons::barrier_hit(scene, met)]
    });
    output.table(["Barrier", "After", "Why"], barriers);

    let also = |id: PieceId| {
        let goes_off = Some(("goes off", odds.fate(id, Fate::Detonates))).filter(|(_, it)| it.value > 0.0);
        let fates =
            goes_off.into_iter().chain(odds.conditions(id).map(|(condition, it)| (condition.word(), it)));
        fates.map(|(fate, it)| format!("{fate} {}", chance(it))).collect::<Vec<_>>().join(", ")
    };
    let down =
        |id: PieceId| scene.piece(id).and_then(|piece| odds.down(piece)).map(chance).unwrap_or_default();
    let rows = report::rows(scene, reach, Some(odds));
    let bystanders = report::bystanders(scene, reach, odds, &rows);
    let row = |report::Row { id, distance, share: part, reason, .. }| {
        let (hit, damage) = (chance(odds.fate(id, Fate::Hit)), mean(odds.mean_damage(id)));
        [scene.id_of(id).into(), distance.to_string(), share(part), hit, damage, down(id), also(id), reason]
    };
    output.table(
        ["Target", "Range", "Share", "Hit", "Damage", "Down", "Also", "Why"],
        rows.into_iter().chain(bystanders).map(row),
    );
    let walls = report::sections(scene, reach, odds).into_iter().map(|section| {
        let [x, y] = scene.walls.middle(section).in_squares();
        [
            reasons::barrier(scene, section),
            format!("{x:.1}, {y:.1}"),
            mean(odds.wall_damage(section)),
            chance(odds.breach(section)),
        ]
    });
    output.table(["Wall section", "Middle", "Damage", "Breached"], walls);
    let firer = first.gunner.filter(|_| !matches!(reach.action, Action::Effect(..))).map(|id| {
        let [misfire, broken, destroyed] =
            [Luck::Misfire, Luck::GunBroken, Luck::GunDestroyed].map(|luck| chance(odds.luck(luck)));
        [scene.id_of(id).into(), misfire, broken, destroyed, mean(odds.mean_damage(id)), down(id), also(id)]
    });
    output.table(["Firer", "Misfire", "Gun broken", "Destroyed", "Damage", "Down", "Also"], firer);
    output.line("");
    output.line(odds.trials.map_or("The odds are exact.".into(), |trials| {
        format!("Estimated from {trials} trials; ± spans the 95% interval.")
    }));
    output
}
