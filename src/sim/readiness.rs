//! Whether a gun can fire at all.

use super::{Action, Sim};
use crate::input::Problem;
use crate::rules::GunState;
use crate::scene::PieceId;

impl Sim {
    /// A shot is taken as if the gun were loaded, but it must be able to fire at all.
    pub fn check_ready(&mut self, action: Action) -> Result<(), Problem> {
        let Action::Shoot { by, .. } = action else { return Ok(()) };
        Ok(self.field().can_fire(by)?)
    }
}

impl super::field::Field<'_, '_> {
    pub(super) fn can_fire(&self, by: PieceId) -> Result<(), String> {
        let piece = self.need(by)?;
        let (name, Some(gun)) = (piece.label.shown(), piece.gun) else { return Ok(()) };
        let servants = self.servants(&piece);
        if servants.is_empty() && piece.crew.is_none_or(|crew| !crew.members.is_empty()) {
            return Err(format!("{name} cannot fire: nobody is on their feet to do it"));
        }
        let Some((weapon, edge)) =
            self.fitted(gun, servants.first().copied()).filter(|(_, edge)| !edge.swung)
        else {
            return Ok(());
        };
        let empty = weapon.load.magazine.is_some_and(|it| {
            !it.loads_singly && gun.spent.saturating_add(edge.extra_charges.into()) >= it.shots
        });
        let feed = gun.feed.and_then(|id| self.piece(id)).zip(weapon.tether);
        match feed {
            _ if gun.state != GunState::Sound => Err(format!("{name} cannot fire: the gun is {}", gun.state)),
            _ if gun.hangfire.is_some() => {
                Err(format!("{name} cannot fire: the last charge is still fizzing"))
            }
            _ if empty => Err(format!("{name} cannot fire: too few charges are left")),
            Some((feed, _)) if !feed.is_powder() => {
                Err(format!("{name} cannot fire: {} is gone", feed.label.shown()))
            }
            Some((feed, tether))
                if !self.distance(piece.place.nearest_to(feed.place.at), feed.place.at).within(tether) =>
            {
                Err(format!("{name} cannot fire from more than {tether} away from {}", feed.label.shown()))
            }
            _ => Ok(()),
        }
    }
}
