//! Watching one trial, to learn where the enemy goes and which shots would then be worth taking.

use super::brief::{Brief, is_standing};
use super::draft::Draft;
use super::picker::Picker;
use crate::dice::DiceSource;
use crate::grid::{Feet, SectionId, Square, WallId};
use crate::odds::Watch;
use crate::scene::{Mark, Piece, PieceId, Scene};
use crate::sim::{Action, Footprint, Sim, Verdict};

const MOST_ROUNDS: u32 = 16;
/// Of the moments at which shots are tried, of the armed and the unarmed, and of each kind of mark.
const FEW: usize = 6;
/// How many turns' moves away a place to stand may be.
const MOVES: u32 = 3;

#[derive(Debug, Default)]
pub(super) struct Scouting {
    /// The squares that enemies stepped on, and those that they ended a round on.
    pub walked: Vec<Square>,
    pub halts: Vec<Square>,
    /// For each member that was scouted, squares that it can get to.
    pub reach: Vec<Vec<Square>>,
    /// For each member, best first.
    pub shots: Vec<Vec<Opening>>,
}

/// A shot that was there to be taken.
#[derive(Debug, Clone, Copy)]
pub(super) struct Opening {
    pub from: Square,
    pub at: Mark,
    pub lobs: Option<bool>,
    /// The rounds that had gone by, and how near the nearest enemy was.
    pub after: u32,
    pub nearest: Feet,
    pub enemies: u8,
    worth: f64,
}

/// The side where it starts, and its enemies where they have got to.
struct Moment {
    scene: Scene,
    after: u32,
}

/// Tries about `effort` aims.
pub(super) async fn scout(
    brief: &Brief,
    draft: &Draft,
    effort: usize,
    picker: &mut Picker,
    watch: &Watch,
) -> Scouting {
    let start = draft.adopted(brief).unwrap_or_else(|| brief.scene.clone());
    let (mut sim, mut scouting) = (Sim::new(&start), Scouting::default());
    let free = (0..brief.members.len()).filter(|member| brief.members[*member].takes_orders);
    let (mut armed, mut others) =
        free.partition::<Vec<_>, _>(|member| brief.piece(*member).is_some_and(|it| it.gun.is_some()));
    [&mut armed, &mut others].into_iter().for_each(|members| picker.thin(members, FEW));
    (scouting.reach, scouting.shots) =
        (vec![Vec::new(); brief.members.len()], vec![Vec::new(); brief.members.len()]);
    for &member in armed.iter().chain(&others) {
        watch.rest(0).await;
        scouting.reach[member] = sim.within_moves(brief.members[member].id, MOVES);
    }
    let mut moments = follow_a_trial(brief, &mut sim, start, &mut scouting, picker);
    let mut later = moments.split_off(1);
    picker.thin(&mut later, FEW - 1);
    moments.extend(later);

    for moment in &moments {
        sim.restore(&moment.scene);
        for &member in &armed {
            let mut stands = scouting.reach[member].clone();
            let zone = (0..stands.len().max(100)).filter(|_| brief.members[member].may_be_placed);
            stands.extend(Vec::from_iter(zone.filter_map(|_| brief.any_square_in_the_zone(picker))));
            let marks = marks(brief, &moment.scene, picker);
            picker.thin(&mut stands, effort / (moments.len() * armed.len() * marks.len().max(1)));
            let Some(piece) = moment.scene.piece(brief.members[member].id) else { continue };
            scouting.shots[member]
                .extend(openings(brief, &mut sim, moment, piece, (&stands, &marks), watch).await);
        }
    }
    scouting.shots.iter_mut().for_each(|shots| shots.sort_by(|a, b| b.worth.total_cmp(&a.worth)));
    scouting
}

/// The start, and then each round after which an enemy is somewhere new.
fn follow_a_trial(
    brief: &Brief,
    sim: &mut Sim,
    start: Scene,
    scouting: &mut Scouting,
    picker: &mut Picker,
) -> Vec<Moment> {
    *sim.dice() = DiceSource::quiet(picker.fresh_dice());
    sim.log_steps();
    let mut moments = vec![Moment { scene: start, after: 0 }];
    for after in 1..=MOST_ROUNDS {
        sim.play_round(None);
        let theirs = sim.steps().iter().filter(|(who, _)| brief.enemies.contains(who));
        scouting.walked.extend(theirs.map(|(_, place)| place.at));
        drop(sim.drain_log());
        if brief.contest.standing(sim).ending.is_some() {
            break;
        }
        let (mut scene, mut has_changed) = (moments[moments.len() - 1].scene.clone(), false);
        for enemy in scene.pieces.iter_mut().filter(|it| brief.enemies.contains(&it.id)) {
            let place = sim.place_of(enemy.id).unwrap_or(enemy.place);
            has_changed |= std::mem::replace(&mut enemy.place, place) != place;
            enemy.creature = sim.creature(enemy.id).cloned();
        }
        moments.extend(has_changed.then_some(Moment { scene, after }));
    }
    scouting.halts = moments.iter().flat_map(|it| enemies(brief, &it.scene)).map(|it| it.place.at).collect();
    moments
}

fn enemies<'a>(brief: &'a Brief, scene: &'a Scene) -> impl Iterator<Item = &'a Piece> {
    brief.enemies.iter().filter_map(|id| scene.piece(*id)).filter(|it| is_standing(it))
}

/// Enemies, powder, the wall to breach, and squares among the enemies, which turn a cone or shift a blast.
fn marks(brief: &Brief, scene: &Scene, picker: &mut Picker) -> Vec<Mark> {
    let (mut enemies, mut containers) = (Vec::from_iter(enemies(brief, scene)), brief.containers.clone());
    picker.thin(&mut enemies, FEW);
    picker.thin(&mut containers, FEW);
    let mut squares = Vec::from_iter(enemies.iter().flat_map(|it| scene.walls.size.around(it.place.at, 2)));
    picker.thin(&mut squares, FEW / 2);
    squares.extend((0..FEW).filter_map(|_| brief.square_by_a_wall(*picker.any(&brief.goal_walls)?, picker)));
    let pieces = enemies.iter().map(|it| it.id).chain(containers);
    pieces.map(Mark::Piece).chain(squares.into_iter().map(Mark::Square)).collect()
}

/// The best few from where the piece starts, and from anywhere.
async fn openings(
    brief: &Brief,
    sim: &mut Sim,
    moment: &Moment,
    piece: &Piece,
    (stands, marks): (&[Square], &[Mark]),
    watch: &Watch,
) -> Vec<Opening> {
    let (scene, by, home) = (&moment.scene, piece.id, piece.place.at);
    let (mut footprint, mut found) = (Footprint::default(), Vec::new());
    let blast = |mark: &Mark| {
        let id = brief.containers.iter().find(|id| *mark == Mark::Piece(**id))?;
        Some((
            *id,
            worth(brief, &sim.reach_for_odds(Action::light(*id)).ok()?.footprints().collect::<Vec<_>>(), &[]),
        ))
    };
    let blasts = Vec::from_iter(marks.iter().filter_map(blast));
    let can_lob = piece.gun.as_ref().is_some_and(|gun| gun.lobs(&scene.rules).is_some());
    for &lobs in if can_lob { &[Some(true), Some(false)][..] } else { &[None] } {
        let mut armed = piece.clone();
        armed.gun.as_mut().zip(lobs).and_then(|(gun, lobs)| gun.set_lob(&scene.rules, lobs));
        sim.put(armed);
        for &from in stands.iter().chain([&home]) {
            watch.rest(0).await;
            sim.relocate(by, from);
            let best = marks.iter().filter_map(|&at| {
                sim.targets(Action::Shoot { by, at }, &mut footprint).ok()?;
                let struck =
                    footprint.targets.iter().filter(|it| it.can_be_hit() && brief.enemies.contains(&it.id));
                Some((worth(brief, &[&footprint], &blasts), at, struck.count()))
            });
            // Of equals the first, which is the plainest mark.
            let Some((worth, at, struck)) =
                best.reduce(|a, b| if b.0 > a.0 { b } else { a }).filter(|it| it.0 > 0.0)
            else {
                continue;
            };
            let gaps =
                enemies(brief, scene).map(|it| scene.rules.book().grid.diagonals.between(from, it.place.at));
            found.push(Opening {
                from,
                at,
                lobs,
                after: moment.after,
                nearest: gaps.min().map_or(Feet(0), |gap| gap.rounded_up()),
                enemies: struck.min(u8::MAX.into()) as u8,
                worth: worth / (1.0 + 0.01 * f64::from(from.steps_to(home))),
            });
        }
    }
    sim.restore(scene);
    found.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    let from_home = found.iter().skip(FEW).find(|it| it.from == home);
    found.iter().take(FEW).chain(from_home).copied().collect()
}

/// Roughly the enemies hit, less the friends. `blasts` has the worth of each container.
fn worth(brief: &Brief, footprints: &[&Footprint], blasts: &[(PieceId, f64)]) -> f64 {
    let targets = footprints.iter().flat_map(|it| &it.targets).filter(|it| it.can_be_hit());
    let struck = targets.map(|target| {
        let value = match brief.scene.side_of(target.id) {
            Some(side) if *side == brief.contest.side => -1.0,
            Some(_) => 1.0,
            None => blasts.iter().find(|(id, _)| *id == target.id).map_or(0.0, |it| it.1),
        };
        value * target.share.min(1.0) * target.attack.map_or(1.0, |attack| attack.chance())
    });
    let met = footprints.iter().flat_map(|it| &it.barriers);
    let walls =
        met.filter(|it| matches!(it.section, SectionId::Wall(id, _) if brief.goal_walls.contains(&id)));
    struck.chain(walls.map(|it| if it.verdict == Verdict::Stopped { 0.5 } else { 3.0 })).sum()
}

impl Brief {
    /// On either side of any of its sections.
    pub(super) fn square_by_a_wall(&self, id: WallId, picker: &mut Picker) -> Option<Square> {
        let wall = self.scene.walls.get(id)?;
        let section = SectionId::Wall(id, picker.index(wall.sections().into())? as u16);
        let square = *picker.any(&wall.squares_beside(self.scene.walls.middle(section)))?;
        self.scene.walls.size.holds(square).then_some(square)
    }
}
