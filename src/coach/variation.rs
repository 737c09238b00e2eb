//! New drafts from old.

use super::brief::Brief;
use super::draft::{Draft, Part};
use super::marks::Author;
use super::picker::{Picker, when};
use super::scouting::Scouting;
use crate::grid::{Feet, Square};
use crate::scene::{Mark, StandingOrder, Verb, WhenCharged};

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Routine,
    Opening,
    Errand,
    Detail,
    Drop,
    Place,
    Lob,
    WhenCharged,
    /// Takes its part from another draft.
    Borrow,
    /// Only hands its orders on to the others like it.
    Lead,
}

pub(super) struct Varier<'a> {
    pub brief: &'a Brief,
    pub scouting: &'a Scouting,
    pub picker: &'a mut Picker,
    pub parents: &'a [Draft],
}

impl Varier<'_> {
    /// One of the parents with a few changes. `None` if one of them came to nothing.
    pub fn child(&mut self) -> Option<Draft> {
        let mut draft = self.picker.early(self.parents)?.clone();
        for _ in 0..self.picker.weighted(&[(1, 7), (2, 2), (3, 1)])? {
            self.change(&mut draft)?;
        }
        Some(draft)
    }

    /// Guns decide the most, and those who serve them the least.
    fn any_member(&mut self) -> Option<usize> {
        let weights = self.brief.members.iter().enumerate().map(|(index, it)| {
            let is_armed = self
                .brief
                .piece(index)
                .is_some_and(|piece| piece.gun.is_some() || self.brief.scene.suits(piece, Verb::Use));
            (
                index,
                when(
                    it.takes_orders || it.may_be_placed,
                    if is_armed {
                        6
                    } else if it.serves.is_some() {
                        1
                    } else {
                        4
                    },
                ),
            )
        });
        self.picker.weighted(&Vec::from_iter(weights))
    }

    fn author(&mut self, draft: &Draft, member: usize) -> Option<Author<'_>> {
        let Self { brief, scouting, .. } = *self;
        Some(Author {
            brief,
            scouting,
            picker: self.picker,
            member,
            piece: brief.piece(member)?,
            start: draft.0[member].at,
        })
    }

    fn change(&mut self, draft: &mut Draft) -> Option<()> {
        let (brief, member) = (self.brief, self.any_member()?);
        let (who, part) = (brief.members[member], &draft.0[member]);
        let (is_free, has_orders) = (who.takes_orders, who.takes_orders && !part.orders.is_empty());
        let change = self.picker.weighted(&[
            (Change::Routine, when(is_free, 8)),
            (Change::Opening, when(is_free && !self.scouting.shots[member].is_empty(), 6)),
            (Change::Errand, when(is_free, 8)),
            (Change::Detail, when(has_orders, 12)),
            (Change::Drop, when(has_orders, 3)),
            (Change::Place, when(who.may_be_placed, if who.serves.is_some() { 2 } else { 10 })),
            (Change::Lob, when(is_free && part.lobs.is_some(), 3)),
            (Change::WhenCharged, when(is_free && part.when_charged.is_some(), 2)),
            (Change::Borrow, when(is_free && self.parents.len() > 1, 2)),
            (Change::Lead, when(has_orders, 1)),
        ])?;
        let mut orders = part.orders.clone();
        match change {
            Change::Routine => orders = self.author(draft, member)?.routine()?,
            Change::Opening => {
                let opening = self.picker.early(&self.scouting.shots[member])?;
                if self.picker.percent(70) {
                    // Where it may not start there, it walks.
                    let _ = draft.deploy(brief, member, opening.from);
                }
                draft.0[member].lobs = opening.lobs;
                orders = self.author(draft, member)?.take(opening);
            }
            Change::Errand => {
                let at = if self.picker.percent(50) { 0 } else { self.picker.index(orders.len() + 1)? };
                orders.splice(at..at, self.author(draft, member)?.errand()?);
            }
            Change::Detail => self.author(draft, member)?.adjust(&mut orders)?,
            Change::Drop => _ = orders.remove(self.picker.index(orders.len())?),
            Change::Place => return self.place(draft, member),
            Change::Lob => draft.0[member].lobs = part.lobs.map(|lobs| !lobs),
            Change::WhenCharged => {
                draft.0[member].when_charged = self.picker.early(WhenCharged::ALL).copied()
            }
            Change::Borrow => {
                let other = &self.picker.any(self.parents)?.0[member];
                let _ = draft.deploy(brief, member, other.at);
                (draft.0[member], orders) =
                    (Part { at: draft.0[member].at, ..other.clone() }, other.orders.clone());
            }
            Change::Lead => {}
        }
        draft.0[member].give(who.id, orders);
        if change == Change::Lead || self.picker.percent(40) {
            self.hand_on(draft, member);
        }
        Some(())
    }

    /// Those with the same weapon and post, or now and then all who could follow its orders.
    fn fellows(&mut self, draft: &Draft, member: usize) -> Vec<usize> {
        let (brief, is_for_all) = (self.brief, self.picker.percent(35));
        let is_a_fellow = |other: &usize| {
            let Some((piece, leader)) = brief.piece(*other).zip(brief.piece(member)) else { return false };
            let can_follow = draft.0[member].orders.iter().all(|order| brief.scene.suits(piece, order.verb));
            let has_like_post = brief.members[*other].serves.is_some()
                == brief.members[member].serves.is_some()
                && (piece.crew.is_some(), piece.container.is_some())
                    == (leader.crew.is_some(), leader.container.is_some());
            *other != member && has_like_post && can_follow && (is_for_all || piece.item() == leader.item())
        };
        (0..brief.members.len()).filter(is_a_fellow).collect()
    }

    /// Two cannot end a move on one square, so they keep their formation or else gather round.
    fn hand_on(&mut self, draft: &mut Draft, member: usize) {
        let (leader, walls, keeps_formation) =
            (draft.0[member].clone(), &self.brief.scene.walls, self.picker.percent(50));
        let mut taken = Vec::new();
        for other in self.fellows(draft, member).into_iter().filter(|it| self.brief.members[*it].takes_orders)
        {
            let (part, mut orders) = (&mut draft.0[other], leader.orders.clone());
            for order in &mut orders {
                let goal = order.at.as_mut().filter(|_| order.verb == Verb::Move).and_then(Mark::square_mut);
                for square in goal.into_iter().chain(&mut order.move_to) {
                    let abreast = square.offset(part.at.x - leader.at.x, part.at.y - leader.at.y);
                    let wanted = if keeps_formation && walls.size.holds(abreast) { abreast } else { *square };
                    let is_free = |it: &Square| {
                        *it != *square
                            && !taken.contains(it)
                            && walls.has_floor(*it)
                            && walls.view().clear(wanted, *it)
                    };
                    let distance = |it: &Square| {
                        ((it.x - wanted.x).pow(2) + (it.y - wanted.y).pow(2), it.steps_to(part.at))
                    };
                    *square =
                        walls.size.around(wanted, 3).filter(is_free).min_by_key(distance).unwrap_or(wanted);
                    taken.push(*square);
                }
            }
            part.give(self.brief.members[other].id, orders);
            part.lobs = part.lobs.map(|own| leader.lobs.unwrap_or(own));
            part.when_charged = part.when_charged.map(|own| leader.when_charged.unwrap_or(own));
        }
    }

    /// By itself, or with its fellows in formation.
    fn place(&mut self, draft: &mut Draft, member: usize) -> Option<()> {
        let (brief, from) = (self.brief, draft.0[member].at);
        let to = match self.picker.between(0, 9) {
            0..=3 => self.author(draft, member)?.near(from, 2),
            4 | 5 => self.author(draft, member)?.post()?,
            6 if !brief.goal_walls.is_empty() => {
                brief.square_by_a_wall(*self.picker.any(&brief.goal_walls)?, self.picker)?
            }
            _ => brief.any_square_in_the_zone(self.picker)?,
        };
        draft.deploy(brief, member, to)?;
        if self.picker.percent(40) {
            let keeps_its_row = self.picker.percent(50);
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            let (dx, dy) = if !keeps_its_row {
                (dx, dy)
            } else if dx.abs() > dy.abs() {
                (dx, 0)
            } else {
                (0, dy)
            };
            for other in self.fellows(draft, member) {
                let _ = draft.deploy(brief, other, draft.0[other].at.offset(dx, dy));
            }
        }
        Some(())
    }
}

impl Author<'_> {
    /// Changes one figure, mark or manner of one order.
    fn adjust(&mut self, orders: &mut Vec<StandingOrder>) -> Option<()> {
        let index = self.picker.index(orders.len())?;
        let old = orders[index];
        let order = &mut orders[index];
        match old.verb {
            Verb::Fire | Verb::Throw | Verb::Use => return self.adjust_a_shot(orders, index),
            Verb::Hold | Verb::Wait if self.picker.percent(20) => *order = self.pause(),
            Verb::Hold if self.can_rush() && self.picker.percent(15) => order.rush ^= true,
            Verb::Hold if old.at.is_some() && self.picker.percent(25) => order.repeat ^= true,
            Verb::Hold => {
                let nudge = |feet: Feet| self.picker.nudge(feet.squares() / 4 + 1);
                order.within = old
                    .within
                    .map(nudge)
                    .zip(old.within)
                    .map(|(by, feet)| Feet(5 * (feet.squares() + by).max(1) as u32));
                order.in_line =
                    old.in_line.map(|count| count.saturating_add_signed(self.picker.nudge(1) as i8).max(1));
                order.at = old.watched().map(|square| Mark::Square(self.near(square, 2)));
            }
            Verb::Wait | Verb::Light => {
                order.rounds =
                    Some(old.rounds.unwrap_or(1).saturating_add_signed(self.picker.nudge(2) as i16).max(1))
            }
            Verb::Move => {
                let near = old.at.and_then(Mark::square).filter(|_| self.picker.percent(75));
                let spread = self.picker.between(1, 3);
                let square = near.map(|square| self.near(square, spread)).or_else(|| self.post())?;
                order.at = Some(Mark::over(square, old.at.and_then(Mark::height)));
            }
            Verb::Strike => order.at = if self.picker.percent(70) { self.enemy() } else { None },
            _ => orders.swap(index, index.checked_sub(1)?),
        }
        Some(())
    }

    fn adjust_a_shot(&mut self, orders: &mut Vec<StandingOrder>, index: usize) -> Option<()> {
        let (old, mut new) = (orders[index], orders[index]);
        match self.picker.between(0, 9) {
            0 | 1 if old.repeat => {
                let times = self.picker.between(1, 6) as usize;
                orders.splice(index..=index, vec![StandingOrder { repeat: false, ..old }; times]);
                return Some(());
            }
            0 => {
                orders.insert(index, old);
                return Some(());
            }
            1 => new.repeat = true,
            2 | 3 if self.can_rush() => new.rush ^= true,
            2 | 3 if old.verb == Verb::Throw => {
                new.rounds = Some(self.picker.between(0, 4) as u16).filter(|it| *it > 0)
            }
            4 if old.at.is_none() => new.risk_friends ^= true,
            5 if self.piece.creature.is_some() && old.verb.shoots() => {
                new.move_to =
                    if old.move_to.is_some() && self.picker.percent(40) { None } else { Some(self.post()?) }
            }
            _ => {
                let near = old.at.and_then(Mark::square).filter(|_| self.picker.percent(70));
                new.at =
                    near.map(|square| Mark::Square(self.near(square, 2))).or_else(|| self.aim_for(old.verb));
                new.risk_friends &= new.at.is_none();
            }
        }
        let is_for_every_such_shot = !new.repeat && self.picker.percent(50);
        orders.iter_mut().filter(|it| is_for_every_such_shot && **it == old).for_each(|it| *it = new);
        orders[index] = new;
        Some(())
    }
}
