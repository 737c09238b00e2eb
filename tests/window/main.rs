//! Drives the real window with real mouse and key input. It needs an X display of 1280 x 720, a graphics
//! driver, `xdotool` and ImageMagick, so it is ignored unless asked for. `.ci/run` runs it under Xvfb.

mod aiming;
mod drills;
mod screen;
mod terminal;
