//! The colours of a field of fire.

use super::Rgb;
use crate::sim::Exposure;

/// A colour and its opacity. They darken from open to dead, so that they differ by more than hue.
pub(crate) fn shade_of(exposure: Exposure, is_far: bool) -> (Rgb, f32) {
    match (exposure, is_far) {
        (Exposure::Open, false) => (Rgb(255, 206, 84), 0.5),
        (Exposure::Open, true) => (Rgb(255, 240, 200), 0.45),
        (Exposure::Cover, false) => (Rgb(40, 160, 255), 0.62),
        (Exposure::Cover, true) => (Rgb(140, 200, 255), 0.62),
        (Exposure::ThroughWall, false) => (Rgb(196, 60, 190), 0.62),
        (Exposure::ThroughWall, true) => (Rgb(230, 140, 230), 0.62),
        (Exposure::Dead, _) => (Rgb(8, 8, 20), 0.62),
    }
}
