//! One gun firing round after round with nobody to hinder it, on the same clock as any drill.

use crate::dice::{DiceSource, trial_seed};
use crate::grid::SectionId;
use crate::input::Problem;
use crate::odds::{Budget, Estimate, Odds, Sums, Watch};
use crate::rules::GunState;
use crate::scene::{Creature, Gun, Mark, Piece, PieceId, Scene, Setting, StandingOrder, Tactic, Verb};
use crate::sim::{Action, Event, Reach, Sim};

/// The gun, whoever serves it, its cask and its target, with an order to keep firing.
fn alone(scene: &Scene, gun: &Piece, at: Mark) -> Scene {
    let (feed, crew) = (gun.gun.as_ref().and_then(|it| it.feed), gun.crew.iter().flat_map(|it| &it.members));
    let others = Vec::from_iter(crew.copied().chain(feed).chain(if let Mark::Piece(id) = at {
        Some(id)
    } else {
        None
    }));
    let mut pieces =
        Vec::from_iter(scene.pieces.iter().filter(|it| it.id != gun.id && others.contains(&it.id)).cloned());
    pieces.insert(pieces.partition_point(|it| it.id < gun.id), gun.clone());
    for piece in &mut pieces {
        piece.creature.iter_mut().for_each(|it| (it.tactic, it.task) = (Tactic::Hold, None));
        piece.gun.iter_mut().for_each(|it| it.stock.clear());
    }
    let repeated = |by, verb, at| StandingOrder { repeat: true, ..StandingOrder::new(by, verb, at) };
    let waits = pieces.iter().filter(|it| at == Mark::Piece(it.id) && it.creature.is_some());
    let orders =
        waits.map(|it| repeated(it.id, Verb::Wait, None)).chain([repeated(gun.id, Verb::Fire, Some(at))]);
    let Setting { ground, patches, wind, effects, .. } = scene.setting.clone();
    let setting = Setting { ground, patches, wind, effects, orders: orders.collect(), ..Setting::default() };
    Scene { setting, pieces, rules: scene.rules.clone(), walls: scene.walls.clone(), record: None }
}

/// The rounds that [`damage_per_round`] is the mean of.
pub(crate) const SUSTAINED_ROUNDS: u32 = 10;

/// At a creature that neither falls nor fights back, with loading, misfires and recoil all taking their time.
pub(super) async fn damage_per_round(
    scene: &Scene,
    gun: &Piece,
    target: PieceId,
    watch: &Watch,
) -> Option<Estimate> {
    const TRIALS: u64 = 600;
    let mut scene = alone(scene, gun, Mark::Piece(target));
    scene.pieces.iter_mut().find(|it| it.id == target)?.creature.as_mut()?.hp = i32::MAX;
    let (mut sim, mut sums) = (Sim::new(&scene), Sums::default());
    for trial in 0..TRIALS {
        sim.rewind(&scene);
        *sim.dice() = DiceSource::quiet(trial_seed(0, trial));
        (0..SUSTAINED_ROUNDS).for_each(|_| sim.play_round(None));
        sim.drain_log().for_each(drop);
        sums.add(i32::MAX.abs_diff(sim.creature(target)?.hp).into());
        watch.rest(0).await;
        (!watch.is_cancelled()).then_some(())?;
    }
    Some(sums.mean(TRIALS).divided_by(SUSTAINED_ROUNDS.into()))
}

/// What it takes to open one section of wall.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Siege {
    pub section: SectionId,
    pub outlook: Outlook,
    /// It is the first of several blocks in a row, so a breach in it is no way through.
    pub has_more_behind: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Outlook {
    Expected(Effort),
    /// No roll gets past its hardness, or the shot goes through and leaves it standing.
    Never,
    /// More than [`Siege::MOST_SHOTS`].
    TooMany,
    /// Nobody can keep the gun firing at that spot.
    CannotFire,
}

/// Until the breach, with a gun that breaks or a gunner who falls replaced at once.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Effort {
    pub shots: Estimate,
    pub rounds: Estimate,
    pub guns_broken: Estimate,
    pub trials: u64,
}

impl Siege {
    pub const MOST_SHOTS: u32 = 500;

    /// `None` if the shot is aimed at no wall, or if called off.
    pub async fn of(scene: &Scene, reach: &Reach, watch: &Watch) -> Result<Option<Self>, Problem> {
        let Some(section) = reach.wall_aimed_at(scene) else { return Ok(None) };
        let action = match reach.action.mark() {
            Some(Mark::Piece(behind)) => reach.action.aimed_past(scene, behind),
            _ => reach.action,
        };
        let Some((gun, at)) = action.actor().and_then(|id| scene.piece(id)).zip(action.mark()) else {
            return Ok(None);
        };
        let met = reach
            .first
            .footprint
            .stopper()
            .filter(|it| it.section == section)
            .zip(scene.walls.fabric(section));
        let has_more_behind = matches!(section, SectionId::Block(_))
            && met.is_some_and(|(met, own)| met.fabric.thickness > own.thickness.times(1.5));
        let scene = alone(scene, gun, at);
        let mut sim = Sim::new(&scene);
        let cleared = sim.reach_for_odds(Action::Shoot { by: gun.id, at })?;
        let Some(odds) = Odds::of(&mut sim, &cleared, Budget::SURVEY, watch).await? else { return Ok(None) };
        let outlook = match (odds.breach(section).value, odds.wall_damage(section).value) {
            (..=0.0, ..=0.0) => Outlook::Never,
            (..=0.0, mean) if f64::from(sim.section_hp_left(section)) / mean > Self::MOST_SHOTS.into() => {
                Outlook::TooMany
            }
            _ => batter(&mut sim, &scene, gun.id, section, watch).await,
        };
        Ok((!watch.is_cancelled()).then_some(Self { section, outlook, has_more_behind }))
    }
}

/// Plays more trials where each is short, for about the same work.
async fn batter(sim: &mut Sim, scene: &Scene, gun: PieceId, section: SectionId, watch: &Watch) -> Outlook {
    const TRIALS: std::ops::Range<u64> = 30..2000;
    const ROUNDS_IN_ALL: u64 = 60_000;
    /// Without a shot. It is longer than any load, cleaning or stun.
    const PATIENCE: u32 = 2000;
    let (mut sums, mut trials, mut played) = ([Sums::default(); 3], 0, 0);
    while trials < TRIALS.start || (trials < TRIALS.end && played < ROUNDS_IN_ALL) {
        sim.rewind(scene);
        *sim.dice() = DiceSource::quiet(trial_seed(0, trials));
        let (mut shots, mut rounds, mut broken, mut idle) = (0, 0, 0, 0);
        make_good(sim, scene, gun);
        while !sim.walls().wear(section).breached {
            sim.play_round(None);
            let is_a_shot =
                |event: &Event| matches!(event, Event::Fired { .. } | Event::Threw | Event::Breached { .. });
            let told = sim.drain_log().map(|it| it.event).filter(is_a_shot);
            // A second attack in the round of the breach was not needed.
            let fired = told
                .take_while(|it| *it != Event::Breached { section })
                .filter(|it| !matches!(it, Event::Breached { .. }))
                .count() as u64;
            (shots, rounds, idle) = (shots + fired, rounds + 1, if fired > 0 { 0 } else { idle + 1 });
            broken += u64::from(make_good(sim, scene, gun));
            if idle > PATIENCE || watch.is_cancelled() {
                return Outlook::CannotFire;
            } else if shots > 20 * u64::from(Siege::MOST_SHOTS) {
                return Outlook::TooMany;
            }
        }
        sums.iter_mut().zip([shots, rounds, broken]).for_each(|(sum, figure)| sum.add(figure));
        (trials, played) = (trials + 1, played + rounds);
        watch.rest(0).await;
    }
    let [shots, rounds, guns_broken] = sums.map(|it| it.mean(trials));
    Outlook::Expected(Effort { shots, rounds, guns_broken, trials })
}

/// Replaces whoever has fallen, and the gun if it is broken. Returns whether it was.
fn make_good(sim: &mut Sim, scene: &Scene, gun: PieceId) -> bool {
    let is_broken = sim.gun(gun).is_some_and(|it| it.state >= GunState::Broken);
    let mut is_changed = false;
    for old in &scene.pieces {
        let has_fallen = old.creature.as_ref().is_some_and(Creature::is_standing)
            && sim.creature(old.id).is_some_and(|it| !it.is_standing());
        let Some(mut piece) =
            (has_fallen || (is_broken && old.id == gun)).then(|| sim.piece(old.id)).flatten()
        else {
            continue;
        };
        if has_fallen {
            piece.creature.clone_from(&old.creature);
        }
        if let Some(it) = piece.gun.as_mut().filter(|_| is_broken && old.id == gun) {
            *it = Gun {
                loaded: false,
                options: it.options.clone(),
                feed: it.feed,
                ..Gun::new(it.item.clone())
            };
        }
        sim.put(piece);
        is_changed = true;
    }
    if is_changed {
        sim.give_orders(&scene.setting.orders);
    }
    is_broken
}
