//! System and command tests. None needs a display. They share one binary, so that Bevy is linked once.

mod advice;
mod blasts;
mod commands;
mod drills;
mod geometry;
mod house_rules;
mod input;
mod odds;
mod properties;
mod rulebooks;
mod shots;
mod support;
