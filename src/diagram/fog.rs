//! The fog over the players' map.

use super::map::at;
use super::svg::{Sheet, Tag, rectangle};
use crate::grid::SquareSet;
use crate::scene::{Scene, Version};

/// The players' version of a scene has what they see now as `revealed`, and what they know nothing of as `concealed`.
pub(super) fn draw(sheet: &mut Sheet, scene: &Scene) {
    let fog = &scene.setting.fog;
    if !fog.is_on || scene.setting.version != Version::Players {
        return;
    }
    let outline = |squares: &SquareSet| {
        let runs = squares
            .runs()
            .into_iter()
            .map(|[from, to]| rectangle(at(from.corner()), at(to.offset(1, 1).corner())));
        Tag::path(runs.collect()).set("fill", "#000").set("shape-rendering", "crispEdges")
    };
    sheet.add(outline(&fog.seen.clone().without(&fog.revealed)).set("opacity", 0.6));
    sheet.add(outline(&fog.concealed));
}
