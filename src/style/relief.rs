//! Heights as seen from above: tints, shaded edges, labels and shadows. All is in squares, with y downwards.

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::{Rgb, middle, spot};
use crate::grid::{Height, Place, Square, Walls};
use crate::report::heights;
use crate::scene::{Piece, Scene};

/// A rectangle of translucent colour.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Tint {
    pub corners: [Vec2; 2],
    pub colour: Rgb,
    pub opacity: f32,
}

const LIGHT: Rgb = Rgb(255, 246, 222);
const DARK: Rgb = Rgb(4, 6, 16);

/// Higher ground is lighter, and each drop has a bright lip and a shadow below it. In the order to draw them.
pub(crate) fn terrain(walls: &Walls) -> Vec<Tint> {
    if walls.relief().is_none() {
        return Vec::new();
    }
    let (size, mut tints) = (walls.size, Vec::new());
    for y in 0..size.height {
        for (from, to, ground) in
            runs(size.width, |x| Some(walls.ground(Square::new(x, y))).filter(|it| *it != Height::ZERO))
        {
            let strength = (ground.as_feet().abs() as f32 / 40.0).sqrt().min(1.2);
            let (colour, opacity) =
                if ground > Height::ZERO { (LIGHT, 0.3 * strength) } else { (DARK, 0.5 * strength) };
            tints.push(Tint {
                corners: [Vec2::new(from, y as f32), Vec2::new(to, y as f32 + 1.0)],
                colour,
                opacity,
            });
        }
    }
    // The second pass is the first with its axes swapped.
    for (swapped, lines, length) in [(false, size.height, size.width), (true, size.width, size.height)] {
        let ground = |along, across| {
            walls.ground(if swapped { Square::new(across, along) } else { Square::new(along, across) })
        };
        let point = |along, across| if swapped { Vec2::new(across, along) } else { Vec2::new(along, across) };
        for line in 1..lines {
            let drop =
                |along| Some(ground(along, line - 1) - ground(along, line)).filter(|it| *it != Height::ZERO);
            for (from, to, drop) in runs(length, drop) {
                let depth = (0.1 + drop.as_feet().abs() as f32 * 0.022).min(0.55);
                let bands = [
                    (depth, DARK, 0.2),
                    (depth * 0.6, DARK, 0.25),
                    (depth * 0.25, DARK, 0.4),
                    (-0.05, LIGHT, 0.75),
                ];
                tints.extend(bands.map(|(width, colour, opacity)| {
                    let (a, b) = (
                        point(from, line as f32),
                        point(to, line as f32 + width * drop.as_feet().signum() as f32),
                    );
                    Tint { corners: [a.min(b), a.max(b)], colour, opacity }
                }));
            }
        }
    }
    tints
}

/// Each stretch of `0..length` that has one value, with its ends.
fn runs(length: i32, value: impl Fn(i32) -> Option<Height>) -> Vec<(f32, f32, Height)> {
    let mut runs = Vec::<(f32, f32, Height)>::new();
    for (at, value) in (0..length).filter_map(|at| Some((at as f32, value(at)?))) {
        match runs.last_mut().filter(|(_, end, last)| (*end, *last) == (at, value)) {
            Some((_, end, _)) => *end += 1.0,
            None => runs.push((at, at + 1.0, value)),
        }
    }
    runs
}

/// A height, written on the map.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Caption {
    pub at: Vec2,
    pub text: String,
    pub is_of_ground: bool,
}

/// One for each stretch of ground at one level, and for walls of one height no more than one in a few squares.
pub(crate) fn captions(scene: &Scene) -> Vec<Caption> {
    const SPACING: f32 = 7.0;
    let walls = &scene.walls;
    if !walls.has_heights() {
        return Vec::new();
    }
    let of_walls = walls.iter().filter(|(_, wall)| !wall.opens() || !wall.open).filter_map(|(id, wall)| {
        let (from, to) = walls
            .standing(id)
            .into_iter()
            .max_by(|a, b| (a.1 - a.0).length().total_cmp(&(b.1 - b.0).length()))?;
        Some((
            (to - from).length(),
            spot(from).midpoint(spot(to)),
            heights::of_wall(wall)? + if wall.clearance == Height::ZERO { " high" } else { "" },
        ))
    });
    let standing = walls.blocks().filter(|(square, _)| walls.view().block(*square).is_some());
    let of_blocks = standing.filter_map(|(square, _)| {
        Some((1.0, spot(square.centre()), walls.block_height(square)?.to_string()))
    });
    let mut built: Vec<_> = of_walls.chain(of_blocks).collect();
    built.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.x.total_cmp(&b.1.x)).then(a.1.y.total_cmp(&b.1.y)));
    let mut said = FxHashSet::default();
    built.retain(|(_, at, text)| said.insert(((*at / SPACING).as_ivec2(), text.clone())));
    let built =
        Vec::from_iter(built.into_iter().map(|(_, at, text)| Caption { at, text, is_of_ground: false }));

    let taken: FxHashSet<Square> =
        scene.pieces.iter().flat_map(|it| it.place.squares()).flat_map(|it| it.around(1)).collect();
    // A caption is wider than a square. The smallest stretches choose first, since they have the least choice.
    let crowded_by = |at: Vec2| (-2..=2).map(move |dx| Square::new(at.x as i32 + dx, at.y as i32));
    let mut crowded: FxHashSet<Square> = built.iter().flat_map(|it| crowded_by(it.at)).collect();
    let mut plateaus = plateaus(walls);
    plateaus.sort_by_key(Vec::len);
    let ground = plateaus.into_iter().filter_map(|squares| {
        let centre = squares.iter().map(|it| spot(it.centre())).sum::<Vec2>() / squares.len() as f32;
        let rank = |it: &Square| {
            (
                crowded.contains(it),
                taken.contains(it),
                !walls.is_bare(*it),
                (spot(it.centre()).distance_squared(centre) * 16.0) as u32,
            )
        };
        let square = squares.iter().copied().min_by_key(rank)?;
        crowded.extend(crowded_by(spot(square.centre())));
        Some(Caption {
            at: spot(square.centre()),
            text: heights::level(walls.ground(square)),
            is_of_ground: true,
        })
    });
    ground.chain(built).collect()
}

/// The connected squares of each level but 0.
fn plateaus(walls: &Walls) -> Vec<Vec<Square>> {
    let (size, mut plateaus) = (walls.size, Vec::new());
    let mut seen =
        vec![
            false;
            if walls.relief().is_some() { (size.width * size.height) as usize } else { return plateaus }
        ];
    let mut is_new = |it: Square| !std::mem::replace(&mut seen[(it.y * size.width + it.x) as usize], true);
    for start in size.squares().filter(|it| walls.ground(*it) != Height::ZERO) {
        let (mut squares, mut done) = (Vec::from_iter(is_new(start).then_some(start)), 0);
        while let Some(square) = squares.get(done) {
            let level = square
                .beside()
                .into_iter()
                .filter(|it| size.holds(*it) && walls.ground(*it) == walls.ground(start));
            squares.extend(level.filter(|it| is_new(*it)));
            done += 1;
        }
        plateaus.extend((done > 0).then_some(squares));
    }
    plateaus
}

/// Where a piece is drawn. One that is over another is moved up, so that both show.
pub(crate) fn token_centre(scene: &Scene, piece: &Piece) -> Vec2 {
    let is_under = |it: &Piece| {
        it.place.elevation < piece.place.elevation && it.place.steps_to(piece.place) == 0 && !it.is_gone()
    };
    let is_over_another = piece.place.is_aloft() && scene.pieces.iter().any(is_under);
    middle(piece.place) - Vec2::Y * if is_over_another { 0.4 } else { 0.0 }
}

/// The centre of the shadow of a piece that is aloft. It lies farther off the higher the piece is.
pub(crate) fn shadow_of(place: Place) -> Option<Vec2> {
    let away = (0.14 + place.elevation.as_feet() as f32 * 0.006).min(0.42);
    place.is_aloft().then(|| middle(place) + Vec2::new(0.8, 1.0) * away)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Source;

    #[test]
    fn a_rampart_is_captioned_clear_of_its_stairs() {
        let text = "size = [9, 9]
            patch = [{ from = [4, 0], to = [4, 6], elevation = 15 }, { from = [3, 3], to = [3, 3], elevation = 10 }]";
        let captions =
            captions(&Scene::read(Source { name: "scene", text }, &|_, _| Err(String::new())).unwrap());
        let at = |text: &str| captions.iter().find(|it| it.text == text).unwrap().at;
        assert_eq!((at("+10 ft"), at("+15 ft")), (Vec2::new(3.5, 3.5), Vec2::new(4.5, 2.5)));
    }
}
