//! System and command tests. None needs a display. They share one binary, so that Bevy is linked once.

mod advice;
mod blasts;
mod commands;
mod conditions;
mod crews;
mod diagrams;
mod drills;
mod formats;
mod geometry;
mod house_rules;
mod imports;
mod input;
mod library;
mod maps;
mod odds;
mod orders;
mod plugin;
mod properties;
mod rulebooks;
mod saved_games;
mod shots;
mod support;
mod targets;
mod turns;
