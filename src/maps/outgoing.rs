//! What both exports share: the walls that still stand, the picture, and an account of what is lost.

use std::collections::BTreeMap;

use super::survey::Fitting;
use super::{Bitmap, foundry, uvtt};
use crate::grid::{Fabric, Height, Point, SectionId, Square, Wall, WallKind, straight_runs};
use crate::report::figures::count;
use crate::rules::Rules;
use crate::scene::{Ground, Scene, Version};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tabletop {
    Universal,
    Foundry,
}

/// The picture that goes out, with its top left and bottom right.
pub(crate) struct Floor {
    pub bitmap: Bitmap,
    pub corners: [Point; 2],
}

impl Floor {
    /// Foundry 9 refuses a finer grid.
    pub const LEAST_PIXELS: u32 = 50;

    pub fn pixels_per_square(&self) -> u32 {
        let across = (self.corners[1] - self.corners[0]).in_squares()[0];
        (f64::from(self.bitmap.pixels[0]) / across).round().max(1.0) as u32
    }

    pub fn covers(&self, scene: &Scene) -> bool {
        self.corners == [Point::default(), scene.walls.size.far_corner()]
    }
}

impl Tabletop {
    /// Whether the format can place the picture as it is. Universal VTT has only a whole number of pixels to a square.
    pub fn takes(self, floor: &Floor, scene: &Scene) -> bool {
        let squares = [scene.walls.size.width, scene.walls.size.height].map(|it| it as u32);
        let fits =
            |axis: usize| floor.bitmap.pixels[axis].abs_diff(squares[axis] * floor.pixels_per_square()) <= 1;
        self == Self::Foundry || (floor.covers(scene) && fits(0) && fits(1))
    }

    /// Foundry keeps its picture in a file of its own, which `picture` names.
    pub fn write(self, scene: &Scene, floor: &Floor, picture: &str) -> Vec<u8> {
        match self {
            Self::Universal => uvtt::write(scene, floor),
            Self::Foundry => foundry::write(scene, floor, picture),
        }
    }

    /// A sentence for each thing that the file will not hold, or that other tools will not see.
    pub fn losses(self, scene: &Scene) -> Vec<String> {
        let (mut losses, walls, setting) = (Losses::default(), &scene.walls, &scene.setting);
        match self {
            Self::Universal => uvtt::losses(scene, &mut losses),
            Self::Foundry => foundry::losses(scene, &mut losses),
        }
        let blocks = walls.blocks().filter(|(square, _)| walls.view().block(*square).is_some()).count();
        losses.count("Wrote", blocks, "solid block", " as walls around the outside");
        let cracked = walls.worn().iter().filter(|(_, wear)| !wear.breached).count();
        losses.count("Left out the damage to", cracked, "standing section", "");
        losses.when(walls.relief().is_some(), "The ground has no elevation in other tools.");
        let mut grounds = setting.patches.iter().filter_map(|it| it.ground).chain([setting.ground]);
        losses.when(
            grounds.any(|it| matches!(it, Ground::Rough | Ground::Water | Ground::Stairs)),
            "Rough ground, water and stairs slow nobody there.",
        );
        let others = [
            (scene.rules.named != Rules::default().named, "rulebook"),
            (!scene.rules.rulings.is_empty(), "rulings"),
            (setting.wind != Default::default(), "wind"),
            (!setting.about.is_empty() && setting.version == Version::Gm, "description"),
            (!setting.effects.is_empty(), "area effects"),
            (!setting.orders.is_empty(), "orders"),
            (!setting.plans.is_empty(), "plans"),
            (setting.drill.is_some(), "drill"),
            (!setting.clouds.is_empty(), "smoke"),
        ];
        let others = Vec::from_iter(others.into_iter().filter_map(|(has, what)| has.then_some(what)));
        losses.when(!others.is_empty(), &format!("Left out the scene's {}.", others.join(", ")));
        losses.0
    }
}

#[derive(Default)]
pub(super) struct Losses(Vec<String>);

impl Losses {
    pub fn when(&mut self, applies: bool, sentence: &str) {
        self.0.extend(applies.then(|| sentence.into()));
    }

    pub fn count(&mut self, before: &str, number: usize, noun: &str, after: &str) {
        self.when(number > 0, &format!("{before} {}{after}.", count(number as u64, noun)));
    }
}

pub(super) fn fitting(wall: &Wall) -> Fitting {
    Fitting { kind: wall.kind, open: wall.open, locked: wall.locked, secret: wall.secret }
}

/// Each unbroken stretch of wall, and then the faces of the blocks.
pub(super) fn standing(scene: &Scene) -> Vec<Wall> {
    let (walls, mut standing) = (&scene.walls, Vec::new());
    for (id, wall) in walls.iter() {
        let stretches = walls.standing(id).into_iter();
        let is_reversed = wall.sections() > 0 && wall.section_ends(0).0 != wall.from;
        let stretches = stretches.map(|(a, b)| if is_reversed { (b, a) } else { (a, b) });
        standing.extend(stretches.map(|(from, to)| Wall { from, to, ..wall.clone() }));
    }
    let top = |square: Square| {
        let stands = walls.block(square).is_some() && walls.view().stands(SectionId::Block(square));
        stands.then(|| walls.block_height(square).unwrap_or(Height::SKY))
    };
    let mut faces = BTreeMap::<_, Vec<_>>::new();
    for (square, fabric) in walls.blocks() {
        let Some(height) = top(square) else { continue };
        let open = square
            .sides()
            .into_iter()
            .filter(|(next, _)| walls.size.holds(*next) && top(*next) < Some(height));
        faces
            .entry((height, fabric.material, fabric.thickness))
            .or_default()
            .extend(open.map(|(_, ends)| ends));
    }
    for ((height, material, thickness), faces) in faces {
        let (height, fabric) = (Some(height).filter(|it| *it < Height::SKY), Fabric { material, thickness });
        let runs = straight_runs(faces).into_iter();
        standing
            .extend(runs.map(|(from, to)| Wall { height, ..Wall::new(from, to, fabric, WallKind::Wall) }));
    }
    standing
}
