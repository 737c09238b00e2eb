//! Where a creature can walk or fly, or a crew can push its gun, and by what way.

mod doorways;
mod flier;
mod routes;
mod terrain;
mod walker;

pub(super) use doorways::{door_between, doors_between, doors_on_the_way};
pub(super) use routes::Routes;
pub(super) use terrain::{Gait, Way, can_step, has_stairs};
pub(super) use walker::{Path, Walk, Walker};
