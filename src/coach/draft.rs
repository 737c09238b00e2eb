//! A plan in the making.

use super::brief::{Brief, Member};
use crate::grid::Square;
use crate::scene::{Edit, Mark, Piece, PieceId, Plan, Scene, StandingOrder, Verb, WhenCharged};

/// A part for each of the brief's members, in the same order.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Draft(pub Vec<Part>);

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Part {
    pub at: Square,
    pub orders: Vec<StandingOrder>,
    /// `None` where it has no such choice.
    pub lobs: Option<bool>,
    pub when_charged: Option<WhenCharged>,
}

impl Part {
    /// More could not be kept in mind at the table.
    pub const MOST_ORDERS: usize = 8;

    pub fn of(scene: &Scene, piece: &Piece) -> Self {
        Self {
            at: piece.place.at,
            orders: scene.setting.orders.iter().copied().filter(|it| it.by == piece.id && !it.done).collect(),
            lobs: piece.gun.as_ref().and_then(|gun| gun.lobs(&scene.rules)),
            when_charged: piece.crew.as_ref().map(|crew| crew.when_charged),
        }
    }

    /// Makes these its orders, less any that a file could not hold or that would never be reached.
    pub fn give(&mut self, by: PieceId, orders: impl IntoIterator<Item = StandingOrder>) {
        let sound = orders.into_iter().filter(|it| it.fault().is_none() && it.at != Some(Mark::Piece(by)));
        self.orders = sound.map(|order| StandingOrder { by, ..order }).take(Self::MOST_ORDERS).collect();
        for index in 1..self.orders.len() {
            // The shot of an ambush goes at whoever walks into it, so it must not be said to go elsewhere.
            if self.orders[index - 1].watched().is_some() && self.orders[index].verb.shoots() {
                self.orders[index] = StandingOrder { at: None, move_to: None, ..self.orders[index] };
            }
        }
        let is_endless =
            |it: &StandingOrder| it.repeat && it.at.is_none() && matches!(it.verb, Verb::Strike | Verb::Wait);
        if let Some(last) = self.orders.iter().position(is_endless) {
            self.orders.truncate(last + 1);
        }
    }

    pub fn has_the_orders_of(&self, other: &Self) -> bool {
        let is_the_same = |(a, b): (&StandingOrder, &StandingOrder)| StandingOrder { by: b.by, ..*a } == *b;
        self.orders.len() == other.orders.len() && self.orders.iter().zip(&other.orders).all(is_the_same)
    }
}

impl Draft {
    fn of(brief: &Brief, scene: &Scene) -> Self {
        Self(brief.members.iter().filter_map(|it| Some(Part::of(scene, scene.piece(it.id)?))).collect())
    }

    pub fn present(brief: &Brief) -> Self {
        Self::of(brief, &brief.scene)
    }

    /// As much of one of the scene's plans as the zone and the locks allow, and whether that is all of it.
    /// `None` if it is for another side.
    pub fn from_plan(brief: &Brief, plan: &Plan) -> Option<(Self, bool)> {
        brief.members.iter().find(|it| plan.covers(it.id) && brief.scene.side_of(it.id).is_some())?;
        let adopted = brief.scene.clone().edited(Edit::Adopt(plan.clone())).ok()?;
        let whole = Self::of(brief, &adopted);
        let mut allowed = whole.clone();
        for ((part, present), member) in allowed.0.iter_mut().zip(Self::present(brief).0).zip(&brief.members)
        {
            let place = brief.scene.piece(member.id)?.place.moved_to(part.at);
            let may_start_there = member.may_be_placed && place.squares().all(|it| brief.is_in_the_zone(it));
            let at = if may_start_there { part.at } else { present.at };
            *part = Part { at, ..if member.takes_orders { part.clone() } else { present } };
        }
        let is_where_it_was = |(now, was): (&Piece, &Piece)| {
            now.place == was.place || brief.members.iter().any(|it| it.id == now.id)
        };
        let is_whole =
            allowed == whole && adopted.pieces.iter().zip(&brief.scene.pieces).all(is_where_it_was);
        Some((allowed, is_whole))
    }

    /// It names only what it changes, and every order.
    pub fn to_plan(&self, brief: &Brief, name: &str) -> Plan {
        let mut plan = Plan { name: name.into(), ..Plan::default() };
        for ((part, present), &Member { id, .. }) in
            self.0.iter().zip(Self::present(brief).0).zip(&brief.members)
        {
            // Placing a piece is how a plan says that it has no orders.
            let is_relieved = part.orders.is_empty() && !present.orders.is_empty();
            plan.places.extend((part.at != present.at || is_relieved).then_some((id, part.at)));
            plan.orders.extend(&part.orders);
            plan.lobs.extend(part.lobs.filter(|_| part.lobs != present.lobs).map(|it| (id, it)));
            plan.when_charged.extend(
                part.when_charged.filter(|_| part.when_charged != present.when_charged).map(|it| (id, it)),
            );
        }
        plan
    }

    /// It is the other, but for pieces that it gives no orders.
    pub fn is_part_of(&self, other: &Self) -> bool {
        let is_kept = |(ours, theirs): (&Part, &Part)| {
            ours == theirs || *ours == Part { orders: Vec::new(), ..theirs.clone() }
        };
        self.0.iter().zip(&other.0).all(is_kept)
    }

    /// `None` if two pieces would stand on one square.
    pub fn adopted(&self, brief: &Brief) -> Option<Scene> {
        brief.scene.clone().edited(Edit::Adopt(self.to_plan(brief, ""))).ok()
    }

    /// How long it takes to read aloud: 3 for an order, and 1 for each detail. What several share is said once.
    pub fn length(&self, present: &Self) -> usize {
        let of_order = |it: &StandingOrder| {
            3 + [it.at.is_some(), it.rush, it.risk_friends, it.move_to.is_some()]
                .into_iter()
                .filter(|it| *it)
                .count()
        };
        let of_part = |(index, (part, was)): (usize, (&Part, &Part))| {
            let is_said = self.0[..index].iter().any(|earlier| earlier.has_the_orders_of(part));
            let orders =
                if is_said { part.orders.len().min(1) } else { part.orders.iter().map(of_order).sum() };
            let changes = [part.at != was.at, part.lobs != was.lobs, part.when_charged != was.when_charged];
            orders + changes.into_iter().filter(|it| *it).count()
        };
        self.0.iter().zip(&present.0).enumerate().map(of_part).sum()
    }
}
