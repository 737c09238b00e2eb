//! Walking to a mark by the shortest way.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Deed, Refusal};
use crate::grid::{self, Feet, Paces, Place, SectionId, Square, View, WallKind};
use crate::scene::{Mark, PieceId};
use crate::sim::field::{Field, Seen};
use crate::sim::movement::Gait;
use crate::sim::{Event, Sim};

const FARTHEST: Feet = Feet(2000);
const MOST_KEPT: usize = 512;

/// For each square, how far it is from a goal and the steps that lead nearer, best first.
type Route = FxHashMap<Square, (Paces, SmallVec<[(Square, u32); 3]>)>;

/// Routes ignore who stands where, so they hold until a wall falls and are shared by every trial.
#[derive(Resource, Default)]
pub(in crate::sim) struct Routes(FxHashMap<(Square, i32, Gait, Vec<SectionId>), Arc<Route>>);

impl Field<'_, '_> {
    fn route(&self, goal: Place, gait: Gait) -> Route {
        let starts =
            Place { at: goal.at.offset(1 - gait.span, 1 - gait.span), span: goal.span + gait.span - 1 }
                .squares();
        let (size, diagonals) = (self.walls.size, self.diagonals());
        // A big walker cannot always fit on the goal itself, so being next to it will do.
        let fits = |at: &Square| {
            Place { at: *at, span: gait.span }.squares().all(|square| self.walls.has_floor(square))
        };
        let walks = grid::walk(size, diagonals, starts.filter(fits), FARTHEST, |to, from| {
            self.effort(gait, from, to)
        });
        let onward = |(&from, &left): (&Square, &Paces)| {
            let nearer = size.around(from, 1).filter_map(|to| {
                Some((to, *walks.get(&to).filter(|it| **it < left)?, self.effort(gait, from, to)?))
            });
            let mut steps: Vec<_> = nearer.collect();
            let straightness = |to: Square| (to.x - goal.at.x).pow(2) + (to.y - goal.at.y).pow(2);
            steps.sort_by_key(|&(to, rest, effort)| {
                (rest.and_step(diagonals, from, to, effort), straightness(to))
            });
            (from, (left, steps.into_iter().map(|(to, _, effort)| (to, effort)).collect()))
        };
        walks.iter().map(onward).collect()
    }

    /// The squares walked through, as far as the last one with room to stop on.
    fn follow(
        &self,
        piece: &Seen<'_>,
        route: &Route,
        allowed: Feet,
        arrived: impl Fn(Square) -> bool,
    ) -> SmallVec<[Square; 16]> {
        let (mut path, mut walked, mut at, mut stop) = (SmallVec::new(), Paces::default(), piece.place.at, 0);
        let walker = self.leader(piece).map(|(_, creature)| creature);
        while !(arrived(at) && stop == path.len()) {
            let steps = route.get(&at).map_or(&[][..], |(_, steps)| steps);
            let free = steps.iter().find(|(to, _)| self.has_room(piece, *to));
            let past_a_friend =
                || steps.iter().find(|(to, _)| !self.enemy_on(walker, Place { at: *to, ..*piece.place }));
            let Some(&(to, effort)) = free.or_else(past_a_friend) else { break };
            walked = walked.and_step(self.diagonals(), at, to, effort);
            if walked.feet(self.diagonals()) > allowed {
                break;
            }
            path.push(to);
            (at, stop) = (to, if free.is_some() { path.len() } else { stop });
        }
        path.truncate(stop);
        path
    }

    /// The doors that walking a path opens.
    fn doors(&self, from: Place, path: &[Square]) -> SmallVec<[Event; 1]> {
        let closed = View { solid: |wall| wall.kind == WallKind::Door && !wall.open, ..self.view() };
        let steps = [from.at]
            .into_iter()
            .chain(path.iter().copied())
            .zip(path)
            .filter(|(at, _)| from.span > 1 || self.walls.near(*at).next().is_some());
        let crossed = steps.flat_map(|(at, to)| {
            Place { at, ..from }.squares().flat_map(move |square| {
                closed.between(square, square.offset(to.x - at.x, to.y - at.y).centre())
            })
        });
        let mut doors = SmallVec::new();
        for barrier in crossed.flat_map(|crossing| crossing.barriers) {
            let opened = Event::Opened { section: barrier.section };
            doors.extend(
                (matches!(barrier.section, SectionId::Wall(..)) && !doors.contains(&opened))
                    .then_some(opened),
            );
        }
        doors
    }

    /// Each of the crew keeps their place by the gun, or takes the nearest free one. `None` if there is no room.
    fn bring_crew(&self, gun: &Seen<'_>, to: Square, deed: &mut Deed) -> Option<()> {
        let hands = self.hands(gun);
        let mut taken = vec![to];
        for member in hands.iter().filter_map(|id| self.piece(*id)) {
            let usual = member.place.at.offset(to.x - gun.place.at.x, to.y - gun.place.at.y);
            let open = |at: &Square| {
                Place { at: *at, ..*member.place }.squares().all(|square| {
                    let stranger = self.on(square).any(|it| it.is_standing() && !hands.contains(it.id));
                    self.walls.has_floor(square)
                        && !taken.contains(&square)
                        && !stranger
                        && self.view_on_foot().clear(to, square)
                })
            };
            let at = to
                .around(2)
                .filter(open)
                .min_by_key(|at| (at.x - usual.x).pow(2) + (at.y - usual.y).pow(2))?;
            taken.extend(Place { at, ..*member.place }.squares());
            deed.events.push(Event::Moved { who: *member.id, to: at });
        }
        Some(())
    }
}

impl Sim {
    /// Up to `moves` times its pace towards a square, or to next to a piece, and whether that gets it there.
    pub(super) fn walk(&mut self, by: PieceId, mark: Mark, moves: u32) -> Result<(Deed, bool), Refusal> {
        let field = self.field();
        let piece = field.piece(by).ok_or(Refusal::NobodyAble)?;
        let (start, gait) = (*piece.place, field.gait(&piece));
        let goal = match mark {
            Mark::Piece(id) => *field.piece(id).ok_or(Refusal::TargetDown)?.place,
            Mark::Square(square) => Place::one(square),
        };
        let arrived = |field: &Field, at: Square| match mark {
            Mark::Piece(_) => field.next_to(Place { at, ..start }, goal),
            Mark::Square(square) => Place { at, ..start }.nearest_to(square) == square,
        };
        if arrived(&field, start.at) {
            return Ok((Deed::default(), true));
        }
        let allowed = Feet(field.pace(&piece).ok_or(Refusal::NoCart)?.0 * moves);
        let key = (goal.at, goal.span, gait, field.walls.breaches());
        let route = self.world.resource::<Routes>().0.get(&key).cloned().unwrap_or_else(|| {
            let route = Arc::new(self.field().route(goal, gait));
            let routes = &mut self.world.resource_mut::<Routes>().0;
            if routes.len() * route.len() > MOST_KEPT * 1000 {
                routes.clear();
            }
            routes.entry(key).or_insert(route).clone()
        });
        route.get(&start.at).ok_or(Refusal::NoWay)?;
        let field = self.field();
        let piece = field.piece(by).ok_or(Refusal::NobodyAble)?;
        let path = field.follow(&piece, &route, allowed, |at| arrived(&field, at));
        let Some(&to) = path.last() else { return Ok((Deed::default(), false)) };
        let mut deed = Deed::default();
        deed.events.extend(field.doors(start, &path).into_iter().chain([Event::Moved { who: by, to }]));
        if piece.crew.is_some() {
            field.bring_crew(&piece, to, &mut deed).ok_or(Refusal::NoWay)?;
        }
        Ok((deed, arrived(&field, to)))
    }
}
