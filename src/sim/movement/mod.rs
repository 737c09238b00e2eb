//! Where a creature can walk, or a crew can push its gun, and by what way.

mod routes;
mod terrain;
mod walker;

pub(super) use routes::Routes;
pub(super) use terrain::{Gait, Way, can_step};
pub(super) use walker::{Path, Walk, Walker, doors_on_the_way};
