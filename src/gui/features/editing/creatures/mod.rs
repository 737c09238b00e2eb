//! Creatures to place: pasted ones and the bestiaries, and the figures of those in hand.

mod card;
mod list;
mod pasting;
#[cfg(test)]
mod tests;

pub(super) use self::card::card;
pub(super) use self::list::list;
pub(super) use self::pasting::{hear_paste, paste_button};
