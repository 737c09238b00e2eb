//! What loading, aiming and firing do to a gun. `apply` calls these.

use super::{Board, part};
use crate::rules::LoadShare;
use crate::scene::{LoadProgress, Mark, Miss, PieceId};
use crate::sim::field::{Fitted, crew};
use crate::sim::{AttackKind, AttackResult, Event};

impl Board<'_, '_> {
    fn fitted(&self, id: PieceId) -> Option<Fitted> {
        let field = self.field();
        Fitted::gun(&field, &field.piece(id)?, None)
    }

    pub(super) fn discharge(&mut self, by: PieceId, charges: u16) -> Option<()> {
        let weapon = self.fitted(by)?.weapon;
        let (gun, magazine) = (self.gun_mut(by)?, weapon.load.magazine.map_or(0, |it| it.shots));
        gun.spent = gun.spent.saturating_add(charges).min(magazine);
        gun.loaded = gun.spent < magazine;
        gun.drill.start_afresh();
        let (spent, feed) = (gun.spent, gun.feed.filter(|_| weapon.tether.is_some() && magazine > 0)?);
        let cask = self.container_mut(feed)?;
        cask.drawn = cask.drawn.saturating_add(charges).max(spent);
        if cask.drawn >= magazine && !cask.empty {
            self.follow_with(Some(by), Event::Emptied { container: feed });
        }
        Some(())
    }

    pub(super) fn note_loading(
        &mut self,
        by: PieceId,
        rounds: u32,
        share: LoadShare,
        rushed: bool,
    ) -> Option<()> {
        let field = self.field();
        let crewed = field.piece(by).filter(|piece| piece.crew.is_some());
        let loaders = crewed.map(|gun| crew::serving(&field, &gun)).unwrap_or_default();
        let drill = &mut self.gun_mut(by)?.drill;
        (drill.load, drill.rushed) =
            (LoadProgress { rounds, share: Some(share), loaders }, drill.rushed || rushed);
        Some(())
    }

    pub(super) fn load(&mut self, by: PieceId, shots: u16, refill: bool) -> Option<()> {
        let weapon = self.fitted(by)?.weapon;
        let (gun, magazine) = (self.gun_mut(by)?, weapon.load.magazine.map_or(0, |it| it.shots));
        gun.spent = gun.empty_chambers(magazine).saturating_sub(if refill { shots } else { 0 });
        (gun.loaded, gun.drill.load) = (true, LoadProgress::default());
        for (name, each) in &weapon.uses {
            gun.change_stock(name, -i32::from(*each).saturating_mul(shots.into()));
        }
        Some(())
    }

    pub(super) fn load_barrels(&mut self, by: PieceId, ready: u8, all: bool) -> Option<()> {
        let weapon = self.fitted(by)?.weapon;
        let (gun, volley) = (self.gun_mut(by)?, weapon.volley.as_ref()?);
        let before = gun.ready_barrels(volley.barrels);
        for (name, whole) in &weapon.uses {
            let [had, has] = [before, ready].map(|barrels| i32::from(volley.stock_for(*whole, barrels)));
            gun.change_stock(name, had - has);
        }
        (gun.loaded, gun.spent) = (true, volley.barrels.saturating_sub(ready).into());
        if all {
            gun.drill.load = LoadProgress::default();
        }
        Some(())
    }

    /// Being moved or hurt spoils the load of a gun that must then start again.
    #[inline]
    pub(super) fn disturb_load(&mut self, by: Option<PieceId>, who: PieceId) {
        let is_loading = self.gun_mut(who).is_some_and(|gun| gun.drill.load.rounds > 0);
        if is_loading && self.fitted(who).is_some_and(|it| it.weapon.load.restarts) {
            self.follow_with(by, Event::LoadLost { who });
        }
    }

    /// Only an attack roll uses up what the last miss taught.
    pub(super) fn learn_from(
        &mut self,
        by: PieceId,
        target: PieceId,
        result: AttackResult,
        kind: AttackKind,
    ) -> Option<()> {
        if kind == AttackKind::Blow {
            return Some(());
        }
        let gun = part(&self.roster, &mut self.guns, by)?;
        let counts = kind == AttackKind::Aimed || gun.missed.is_some_and(|missed| missed.target == target);
        if counts && self.rules.rewards_a_miss(&gun.item) {
            let at = self.roster.get(target)?.place.at;
            gun.missed = (result == AttackResult::Miss).then_some(Miss { target, at });
        }
        Some(())
    }

    /// A gun that takes time to turn is not laid anew by looking.
    pub(super) fn sight(&mut self, by: PieceId, target: PieceId) -> Option<()> {
        let (gun, place) = (part(&self.roster, &mut self.guns, by)?, self.roster.get(target)?.place);
        let turns_freely = self.rules.weapon(&gun.item).is_none_or(|weapon| weapon.load.retarget == 0);
        if turns_freely || gun.drill.laid_on.is_none_or(|mark| mark.is_on(target, place)) {
            (gun.drill.laid_on, gun.drill.committed) = (Some(Mark::Piece(target)), true);
        }
        Some(())
    }
}
