//! A named alternative to a side's places and orders.

use std::sync::Arc;

use super::{Gun, Mark, Piece, PieceId, Scene, StandingOrder, WhenCharged};
use crate::grid::Square;
use crate::input::slug;
use crate::rules::{Name, Rules};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Plan {
    pub name: Arc<str>,
    pub places: Vec<(PieceId, Square)>,
    /// They take the place of all the scene's orders for each piece that is placed or ordered here.
    pub orders: Vec<StandingOrder>,
    /// Whether each of these guns lobs its shots.
    pub lobs: Vec<(PieceId, bool)>,
    pub when_charged: Vec<(PieceId, WhenCharged)>,
}

impl Plan {
    /// However it is spelt, since a plan is asked for by any spelling of its name.
    pub fn is_called(&self, name: &str) -> bool {
        slug(&self.name) == slug(name)
    }

    pub fn covers(&self, id: PieceId) -> bool {
        self.places.iter().any(|(placed, _)| *placed == id) || self.orders.iter().any(|order| order.by == id)
    }

    /// Drops all that names any other piece.
    pub(super) fn keep_to(&mut self, is_kept: impl Fn(PieceId) -> bool) {
        self.places.retain(|(id, _)| is_kept(*id));
        self.lobs.retain(|(id, _)| is_kept(*id));
        self.when_charged.retain(|(id, _)| is_kept(*id));
        self.orders.retain(|it| is_kept(it.by) && !matches!(it.at, Some(Mark::Piece(id)) if !is_kept(id)));
    }
}

impl Gun {
    fn lob_option<'a>(&self, rules: &'a Rules) -> Option<&'a Name> {
        rules.options_for(&self.item).find(|(_, tweak)| tweak.lobbed).map(|(name, _)| name)
    }

    /// `None` for a gun that has no such choice.
    pub fn lobs(&self, rules: &Rules) -> Option<bool> {
        self.lob_option(rules).map(|option| self.options.contains(option))
    }

    /// `None` if it is asked to lob, and cannot.
    pub fn set_lob(&mut self, rules: &Rules, lobs: bool) -> Option<()> {
        let Some(option) = self.lob_option(rules) else { return (!lobs).then_some(()) };
        self.options.retain(|other| other != option);
        if lobs {
            self.options.push(rules.find_option(&self.item, option.as_ref(), &self.options).ok()?);
        }
        Some(())
    }
}

impl Scene {
    pub(super) fn adopt(&mut self, plan: Plan) -> Result<(), String> {
        fn for_piece<T: Copy>(list: &[(PieceId, T)], id: PieceId) -> Option<T> {
            list.iter().find(|(other, _)| *other == id).map(|(_, value)| *value)
        }
        for Piece { id, label, place, gun, crew, .. } in &mut self.pieces {
            place.at = for_piece(&plan.places, *id).unwrap_or(place.at);
            if let Some(lobs) = for_piece(&plan.lobs, *id) {
                let set = gun.as_mut().and_then(|gun| gun.set_lob(&self.rules, lobs));
                set.ok_or_else(|| format!("`{}` has no gun that can lob", label.id))?;
            }
            if let Some(answer) = for_piece(&plan.when_charged, *id) {
                crew.as_mut().ok_or_else(|| format!("`{}` is no gun with a crew", label.id))?.when_charged =
                    answer;
            }
        }
        self.setting.orders.retain(|order| !plan.covers(order.by));
        self.setting.orders.extend(plan.orders);
        Ok(())
    }

    /// The plans of another moment in the same game, less whatever names a piece or square that is not here.
    pub fn plans_from(&self, other: &Self) -> Arc<[Plan]> {
        let size = self.walls.size;
        let mut plans = other.setting.plans.to_vec();
        for plan in &mut plans {
            plan.keep_to(|id| self.piece(id).is_some() && self.id_of(id) == other.id_of(id));
            plan.places.retain(|(_, at)| size.holds(*at));
            plan.orders.retain_mut(|order| {
                order.door.is_none_or(|point| size.holds_point(point))
                    && order.squares_mut().all(|square| size.holds(*square))
            });
        }
        plans.into()
    }

    /// The rehearsing side's places and orders as they now stand.
    pub fn as_plan(&self, name: &str) -> Plan {
        let side = self.drill().map(|drill| drill.side);
        let is_ours = |id: PieceId| self.side_of(id).is_none_or(|it| Some(it) == side.as_ref());
        let ours = || self.pieces.iter().filter(|piece| is_ours(piece.id));
        Plan {
            name: name.into(),
            places: ours().map(|piece| (piece.id, piece.place.at)).collect(),
            orders: self.setting.orders.iter().copied().filter(|order| is_ours(order.by)).collect(),
            lobs: ours().filter_map(|it| Some((it.id, it.gun.as_ref()?.lobs(&self.rules)?))).collect(),
            when_charged: ours().filter_map(|it| Some((it.id, it.crew.as_ref()?.when_charged))).collect(),
        }
    }
}
