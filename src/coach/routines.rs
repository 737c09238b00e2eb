//! Short runs of orders that make sense together. Whether they help is for the race to say.

use super::marks::Author;
use super::picker::when;
use super::scouting::Opening;
use crate::grid::{Feet, Gap, Height, Square};
use crate::rules::Weapon;
use crate::scene::{Mark, StandingOrder, Verb};

type Orders = Vec<StandingOrder>;

/// What a piece does for the most part.
#[derive(Clone, Copy)]
enum Role {
    Shoot,
    Ambush,
    Fight,
    Guard,
    Cast,
    Serve,
    Craft,
    Idle,
}

/// Something done on the way to that.
#[derive(Clone, Copy)]
enum Errand {
    Move,
    Pause,
    Shot,
    Fuse,
    Door,
    MakeReady,
}

impl Author<'_> {
    pub fn suits(&self, verb: Verb) -> bool {
        self.brief.scene.suits(self.piece, verb)
    }

    pub fn order(&self, verb: Verb, at: Option<Mark>) -> StandingOrder {
        StandingOrder::new(self.piece.id, verb, at)
    }

    fn weapon(&self) -> Option<&Weapon> {
        self.brief.scene.rules.weapon(&self.piece.gun.as_ref()?.item)
    }

    fn is_armed(&self) -> bool {
        self.piece.gun.is_some()
    }

    pub fn can_rush(&self) -> bool {
        self.weapon().is_some_and(|it| it.misfire_table.is_some() || it.volley.is_some())
    }

    /// In place of all its orders.
    pub fn routine(&mut self) -> Option<Orders> {
        let is_free = self.brief.members[self.member].serves.is_none();
        let roles = [
            (Role::Shoot, when(self.is_armed(), 10)),
            (Role::Ambush, when(self.is_armed(), 3)),
            (Role::Fight, when(self.suits(Verb::Strike), 4)),
            (Role::Guard, when(self.suits(Verb::Strike), 4)),
            (Role::Cast, when(self.suits(Verb::Use), 10)),
            (Role::Serve, when(self.suits(Verb::Serve) && is_free, 3)),
            (Role::Craft, when(self.suits(Verb::Craft), 4)),
            (Role::Idle, 1),
        ];
        let (role, mut orders) = (self.picker.weighted(&roles)?, Vec::new());
        if matches!(role, Role::Guard) || (self.suits(Verb::Move) && self.picker.percent(25)) {
            orders.extend(self.go()?);
        }
        if matches!(role, Role::Shoot | Role::Fight | Role::Guard | Role::Cast) && self.picker.percent(35) {
            orders.push(self.pause());
        }
        match role {
            Role::Shoot => orders.extend(self.shots(Verb::Fire)),
            Role::Cast => orders.extend(self.shots(Verb::Use)),
            Role::Craft => {
                orders.extend([self.order(Verb::Craft, None)].into_iter().chain(self.shots(Verb::Throw)))
            }
            Role::Ambush => {
                let (square, rush) =
                    (Mark::Square(self.crossing()?), self.can_rush() && self.picker.percent(20));
                orders.push(StandingOrder {
                    repeat: self.picker.percent(60),
                    rush,
                    ..self.order(Verb::Hold, Some(square))
                });
                orders.push(StandingOrder { repeat: self.picker.percent(50), ..self.shot(Verb::Fire, None) });
            }
            Role::Fight => orders.extend(self.blows()),
            Role::Serve => {
                let guns = Vec::from_iter(self.brief.members.iter().filter_map(|it| it.serves));
                let gun = self.brief.members[*self.picker.any(&guns)?].id;
                orders.push(self.order(Verb::Serve, Some(Mark::Piece(gun))));
            }
            Role::Guard | Role::Idle => {}
        }
        Some(orders)
    }

    /// To go among the orders that it has.
    pub fn errand(&mut self) -> Option<Orders> {
        let errands = [
            (Errand::Move, when(self.suits(Verb::Move), 5)),
            (Errand::Pause, 4),
            (Errand::Shot, when(self.is_armed() || self.suits(Verb::Use), 5)),
            (Errand::Fuse, when(self.suits(Verb::Light), 8)),
            (Errand::Door, when(self.suits(Verb::Open), 3)),
            (
                Errand::MakeReady,
                when(self.piece.gun.as_ref().is_some_and(|it| !it.loaded || it.drill.apart), 2),
            ),
        ];
        Some(match self.picker.weighted(&errands)? {
            Errand::Move => self.go()?,
            Errand::Pause => vec![self.pause()],
            Errand::Shot => {
                let verb = if self.is_armed() && !(self.suits(Verb::Use) && self.picker.percent(50)) {
                    Verb::Fire
                } else {
                    Verb::Use
                };
                let at = self.aim_for(verb);
                vec![self.shot(verb, at)]
            }
            Errand::Fuse => self.fuse()?,
            Errand::Door => {
                let point = *self.picker.early(&self.brief.doors)?;
                let is_open = self.brief.scene.walls.door_near(point, Gap::HAIRLINE)?.1.open;
                // Someone may have gone through by then, and left it open.
                let verb = if is_open || self.picker.percent(25) { Verb::Shut } else { Verb::Open };
                vec![StandingOrder { door: Some(point), ..self.order(verb, None) }]
            }
            Errand::MakeReady => {
                let is_apart = self.piece.gun.as_ref().is_some_and(|gun| gun.drill.apart);
                vec![self.order(if is_apart { Verb::Assemble } else { Verb::Load }, None)]
            }
        })
    }

    /// The orders that take a shot which scouting found, from `start`.
    pub fn take(&mut self, opening: &Opening) -> Orders {
        let is_an_enemy = matches!(opening.at, Mark::Piece(id) if self.brief.enemies.contains(&id));
        let at = Some(opening.at).filter(|_| !is_an_enemy || self.picker.percent(60));
        let (mut orders, mut shot) = (Vec::new(), self.shot(Verb::Fire, at));
        let steps = self.start.steps_to(opening.from);
        let moves =
            steps.div_ceil(self.piece.creature.as_ref().map_or(4, |it| it.speed.squares().max(1) as u32));
        if moves == 1 && self.piece.creature.is_some() && opening.after == 0 && self.picker.percent(50) {
            shot.move_to = Some(opening.from);
        } else if steps > 0 {
            orders.push(self.order(Verb::Move, Some(Mark::Square(opening.from))));
        }
        let (hold, rounds) =
            (self.order(Verb::Hold, None), opening.after as i32 - moves as i32 + self.picker.between(-2, 1));
        let pauses = [
            (None, 2),
            (
                Some(StandingOrder { rounds: Some(rounds.max(1) as u16), ..self.order(Verb::Wait, None) }),
                when(rounds > 0, 2),
            ),
            (
                Some(StandingOrder { within: Some(Feet(opening.nearest.0.next_multiple_of(5))), ..hold }),
                when(opening.after > 0, 3),
            ),
            (
                Some(StandingOrder { in_line: Some(opening.enemies), ..hold }),
                when(opening.after > 0 && opening.enemies > 1, 2),
            ),
        ];
        orders.extend(self.picker.weighted(&pauses).flatten());
        orders.extend(self.go_on_from(shot));
        orders
    }

    fn go(&mut self) -> Option<Orders> {
        let square = self.post()?;
        let flies = self.piece.creature.as_ref().is_some_and(|it| it.fly.is_some());
        let height = (flies && self.picker.percent(50)).then(|| Height::SQUARE * self.picker.between(0, 6));
        let go = self.order(Verb::Move, Some(Mark::over(square, height)));
        // A gun in pieces can be carried where no wheel can go.
        Some(match self.suits(Verb::Dismantle) && self.picker.percent(10) {
            true => vec![self.order(Verb::Dismantle, None), go, self.order(Verb::Assemble, None)],
            false => vec![go],
        })
    }

    pub fn pause(&mut self) -> StandingOrder {
        let hold = self.order(Verb::Hold, None);
        match self.picker.between(0, 9) {
            0..=2 => StandingOrder {
                rounds: Some(self.picker.between(1, 6) as u16),
                ..self.order(Verb::Wait, None)
            },
            3 | 4 if self.is_armed() => {
                StandingOrder { in_line: Some(self.picker.between(2, 4) as u8), ..hold }
            }
            _ => StandingOrder { within: Some(self.range()), ..hold },
        }
    }

    pub fn aim_for(&mut self, verb: Verb) -> Option<Mark> {
        self.aim(verb != Verb::Fire || self.weapon().is_none())
    }

    /// What is thrown is never said to be fired.
    fn shot(&mut self, verb: Verb, at: Option<Mark>) -> StandingOrder {
        let mut shot =
            self.order(if verb == Verb::Fire && self.weapon().is_none() { Verb::Throw } else { verb }, at);
        shot.risk_friends = at.is_none() && self.picker.percent(10);
        match shot.verb {
            Verb::Fire => shot.rush = self.can_rush() && self.picker.percent(25),
            Verb::Throw => shot.rounds = self.picker.percent(20).then(|| self.picker.between(1, 3) as u16),
            _ => {
                let own =
                    Vec::from_iter(self.piece.creature.iter().flat_map(|it| it.traits().effect_names()));
                shot.effect = self.picker.any(&own).copied();
            }
        }
        shot
    }

    fn shots(&mut self, verb: Verb) -> Orders {
        let at = self.aim_for(verb);
        let first = self.shot(verb, at);
        self.go_on_from(first)
    }

    /// A shot, taken a few times or for good, and perhaps what follows when it is done.
    fn go_on_from(&mut self, shot: StandingOrder) -> Orders {
        let mut orders = match self.picker.between(0, 9) {
            0..=3 => vec![StandingOrder { repeat: true, ..shot }],
            4..=6 => vec![shot],
            _ => vec![shot; self.picker.between(2, 5) as usize],
        };
        if shot.at.is_some() && self.picker.percent(60) {
            orders.push(StandingOrder { repeat: true, at: None, move_to: None, ..shot });
        } else if self.suits(Verb::Strike) && self.picker.percent(30) {
            orders.extend(self.blows());
        }
        orders
    }

    fn blows(&mut self) -> Orders {
        let first = if self.picker.percent(30) { self.enemy() } else { None };
        let marks = first.into_iter().map(Some).chain([None]);
        marks.map(|at| StandingOrder { repeat: true, ..self.order(Verb::Strike, at) }).collect()
    }

    /// Makes a container ready, lights it at some moment, and gets away.
    fn fuse(&mut self) -> Option<Orders> {
        let (scene, home) = (&self.brief.scene, self.start);
        let piece = scene.piece(self.container()?.id)?;
        let (mark, container) = (Some(Mark::Piece(piece.id)), piece.container.as_ref()?);
        let explosive = scene.rules.explosive(&container.item)?;
        let mut orders = Vec::from_iter(container.inert.then(|| self.order(Verb::Sift, mark)));
        let can_be_set = explosive.demolition.is_some() || explosive.breaching.is_some();
        if can_be_set && self.picker.percent(if self.brief.goal_walls.is_empty() { 10 } else { 60 }) {
            orders.push(self.order(Verb::Prepare, mark));
        } else if self.picker.percent(25) {
            orders.extend(self.picker.percent(50).then(|| self.order(Verb::Move, mark)));
            orders.push(self.pause());
        }
        orders.push(StandingOrder {
            rounds: self.picker.early(&[1, 2, 3, 4, 5, 6, 8]).copied(),
            ..self.order(Verb::Light, mark)
        });
        let back = |to: Square| self.order(Verb::Move, Some(Mark::Square(to)));
        let ways_out = [(Some(self.order(Verb::TakeCover, None)), 3), (Some(back(home)), 3), (None, 1)];
        orders.extend(self.picker.weighted(&ways_out).flatten());
        Some(orders)
    }
}
