//! Playing a script with the game's dice, and then each follow-up that it calls for.

use super::{Board, Log};
use crate::dice::{DiceSource, Roller};
use crate::scene::PieceId;
use crate::sim::field::{Detail, Field};
use crate::sim::script::{Script, Table, Traced};
use crate::sim::trace::Footprint;
use crate::sim::{Action, Chain, Entry, Event};

struct GameTable<'a> {
    by: Option<PieceId>,
    dice: &'a mut DiceSource,
    chain: &'a mut Chain,
    log: &'a mut Log,
}

impl Table for GameTable<'_> {
    fn dice(&mut self) -> &mut impl Roller {
        self.dice
    }

    #[inline]
    fn emit(&mut self, event: Event) {
        if let Some(action) = Chain::follow_up(event) {
            self.chain.push(action);
        }
        self.log.entries.push(Entry { by: self.by, event, rolls: std::mem::take(&mut self.dice.fallen) });
    }

    fn is_lit(&self, container: PieceId) -> bool {
        self.chain.is_lit(container)
    }
}

/// Rolls it and logs its events, which are still to be applied.
pub(in crate::sim) fn play_script(
    script: &Script,
    by: Option<PieceId>,
    dice: &mut DiceSource,
    chain: &mut Chain,
    log: &mut Log,
) {
    by.into_iter().for_each(|piece| dice.hand_to(piece.0));
    script.play(&mut GameTable { by, dice, chain, log });
}

/// Does what the `Trace` and `Resolve` schedules do, for the clock, which holds the board for a whole round.
pub(in crate::sim) struct Resolver<'a> {
    pub traced: &'a mut Traced,
    /// Where each footprint is kept, if anyone will draw them.
    pub footprints: Option<&'a mut Vec<Footprint>>,
}

impl Resolver<'_> {
    /// Resolves an action and its whole chain. Returns whether it could be done.
    pub fn act(&mut self, board: &mut Board, action: Action) -> bool {
        let can_be_done = self.trace(board, action);
        if can_be_done {
            board.chain.begin(action);
            self.resolve(board);
            self.run_chain(board);
        }
        can_be_done
    }

    pub fn run_chain(&mut self, board: &mut Board) {
        while let Some(next) = board.chain.pop() {
            // A follow-up that is refused, such as a fuse in sanded powder, has an empty script.
            self.trace(board, next);
            self.resolve(board);
        }
        board.chain.clear();
    }

    fn trace(&mut self, board: &Board, action: Action) -> bool {
        let detail = if self.footprints.is_some() { Detail::Whole } else { Detail::Targets };
        self.traced.retrace(&Field { detail, ..board.field() }, action).is_ok()
    }

    fn resolve(&mut self, board: &mut Board) {
        let Traced { footprint, script } = &*self.traced;
        self.footprints.iter_mut().for_each(|kept| kept.push(footprint.clone()));
        play_script(script, footprint.actor, &mut board.dice, &mut board.chain, &mut board.log);
        board.apply_log(script.cloud.as_ref());
    }
}
