//! What height does to a shot, and how high things are, in words.

use super::figures::capital;
use crate::grid::{Cleared, Height, SectionId, Wall};
use crate::scene::{Piece, Scene};
use crate::sim::{Footprint, Path};

/// `2 ft`, `1.5 ft` or `4 in`.
pub(crate) fn margin(feet: f64) -> String {
    match (feet * 12.0).round() {
        0.0 => "a hair".into(),
        inches @ ..12.0 => format!("{inches} in"),
        _ => format!("{} ft", (feet * 10.0).round() / 10.0),
    }
}

/// `+20 ft` or `-10 ft`, from level 0.
pub(crate) fn level(height: Height) -> String {
    format!("{}{height}", if height > Height::ZERO { "+" } else { "" })
}

/// `on the ground`, or `30 ft up`.
pub(crate) fn of_target(elevation: Height) -> String {
    if elevation == Height::ZERO { "on the ground".into() } else { format!("{elevation} up") }
}

/// `Clears the palisade by 2 ft`.
fn cleared(scene: &Scene, cleared: &Cleared) -> String {
    let name = match cleared.section {
        SectionId::Wall(id, _) => scene.walls.get(id).map(|wall| match &wall.name {
            Some(name) => name.clone(),
            None if wall.is_low() => "low wall".into(),
            None => wall.kind.to_string(),
        }),
        SectionId::Block(_) => None,
    };
    format!("Clears the {} by {}", name.as_deref().unwrap_or("block"), margin(cleared.by_feet))
}

/// Of a path that ends in the ground: `bank` if it runs into a rise, and `ground` if it comes down on it.
pub(super) fn ground_struck(scene: &Scene, path: &Path) -> &'static str {
    let height = path.flight.feet_at(path.flight.fraction_at(path.stop));
    let is_under_the_top = height < scene.walls.ground_touching(path.stop).as_feet() - 0.05;
    if is_under_the_top && path.from() != path.through() { "bank" } else { "ground" }
}

/// What a shot flies over, and whom it cannot get at. A sentence each, with no full stop.
pub(crate) fn of_shot(scene: &Scene, footprint: &Footprint) -> Vec<String> {
    const MOST_WALLS: usize = 3;
    let mut closest: Vec<_> = footprint.cleared.iter().enumerate().collect();
    // Two walls that meet where it passes are one to whoever looks.
    closest.dedup_by_key(|(_, it)| (it.point, it.by_feet));
    closest.sort_by(|a, b| a.1.by_feet.total_cmp(&b.1.by_feet));
    let others = closest.drain(MOST_WALLS.min(closest.len())..).count();
    closest.sort_by_key(|(index, _)| *index);
    let walls = closest.into_iter().map(|(_, it)| cleared(scene, it));
    let dead =
        footprint.in_dead_ground.map(|id| capital(&format!("{} is in dead ground", scene.name_of(id))));
    walls
        .chain((others > 0).then(|| format!("Clears {others} more with room to spare")))
        .chain(dead)
        .collect()
}

/// A fall comes after the shot has done its work, so the odds leave it out, and this says so.
pub(super) fn fall(scene: &Scene, piece: &Piece) -> Option<String> {
    piece.creature.as_ref().filter(|it| it.fly.is_some() && it.is_standing())?;
    let drop = scene.walls.drop_under(piece.place);
    let dice = scene.rules.book().checks.fall.dice(drop)?;
    Some(format!("if it goes down it falls {drop} for {dice} more"))
}

pub(super) fn of_piece(scene: &Scene, piece: &Piece) -> impl Iterator<Item = String> {
    let (ground, elevation) = (scene.walls.ground_under(piece.place), piece.place.elevation);
    let parts = [
        (ground != Height::ZERO).then(|| format!("ground at {}", level(ground))),
        piece.place.is_aloft().then(|| format!("{elevation} up")),
        piece.creature.as_ref().and_then(|it| it.fly).map(|speed| format!("flies {speed}")),
    ];
    parts.into_iter().flatten()
}

/// `10 ft`, or `8 ft to 20 ft` for an arch. `None` for a wall with no height of its own.
pub(crate) fn of_wall(wall: &Wall) -> Option<String> {
    match (wall.clearance, wall.height) {
        (Height::ZERO, height) => height.map(|it| it.to_string()),
        (clearance, None) => Some(format!("from {clearance} up")),
        (clearance, Some(height)) => Some(format!("{clearance} to {height}")),
    }
}
