//! System and command tests. None needs a display. They share one binary, so that Bevy is linked once.

mod advice;
mod blasts;
mod commands;
mod diagrams;
mod drills;
mod formats;
mod geometry;
mod house_rules;
mod input;
mod maps;
mod odds;
mod properties;
mod rulebooks;
mod shots;
mod support;
