//! `field-of-fire`.

use super::args::FieldOfFireArgs;
use super::output::Output;
use super::progress::with_bar;
use super::shot::with_options;
use crate::advice::{Coverage, CoverageOf};
use crate::grid::Square;
use crate::input::Problem;
use crate::odds::finish;
use crate::report::{FieldOfFire, heights};
use crate::sandbox::gun_named;
use crate::scene::Scene;
use crate::sim::{Exposure, Sim};

fn symbol(exposure: Exposure) -> char {
    match exposure {
        Exposure::Open => '.',
        Exposure::Cover => 'c',
        Exposure::ThroughWall => 'w',
        Exposure::Dead => 'x',
    }
}

pub(super) fn show(args: &FieldOfFireArgs) -> Result<Output, Problem> {
    let (_, scene) = args.scene.open()?;
    let gun = gun_named(&scene, &args.by).map_err(|cause| args.scene.blame(cause))?;
    let scene = with_options(scene, Some(gun), &args.with)?;
    let (of, squares) =
        (CoverageOf { gun, elevation: args.elevation }, scene.walls.size.squares().count() as u64);
    let coverage = with_bar(
        "{bar:40} {percent}%, {eta} left",
        squares,
        |_| "",
        |watch| finish(of.work_out(&mut Sim::new(&scene), &scene, watch)),
    );
    let coverage = coverage.map_err(|problem| args.scene.blame(problem))?;

    let mut output = Output::new(FieldOfFire::new(&scene, &coverage));
    let target = heights::of_target(of.elevation);
    output.line(format!("The field of fire of {} (@), against someone {target}.\n", scene.id_of(gun)));
    draw(&mut output, &scene, &coverage);
    let rows = Exposure::ALL
        .iter()
        .map(|&it| [symbol(it).to_string(), it.title().into(), coverage.count(it).to_string()]);
    output.table(["Mark", "Target", "Squares"], rows);
    output.line("\nA blank is out of range, and # is no place to be.");
    Ok(output)
}

fn draw(output: &mut Output, scene: &Scene, coverage: &Coverage) {
    let (size, gun) = (scene.walls.size, scene.piece(coverage.of.gun).map(|piece| piece.place));
    output.line(
        (0..size.width).step_by(5).fold("     ".to_owned(), |line, x| line + &format!("{x:<10}")).trim_end(),
    );
    for y in 0..size.height {
        let cell = |square: Square| match coverage.at(square) {
            _ if gun.is_some_and(|it| it.covers(square)) => '@',
            Some(covered) => symbol(covered.exposure),
            None if scene.walls.has_floor(square) => ' ',
            None => '#',
        };
        let cells: String = (0..size.width).flat_map(|x| [' ', cell(Square::new(x, y))]).collect();
        output.line(format!("{y:>4}{}", cells.trim_end()));
    }
}
