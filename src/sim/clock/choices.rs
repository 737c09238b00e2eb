//! What a piece can do this turn, found by asking the clock's own check.

use super::loading;
use super::planner::Planner;
use crate::grid::{Feet, Point, Square};
use crate::scene::{Mark, PieceId, StandingOrder, Verb};
use crate::sim::Refusal;
use crate::sim::field::{Field, Slot};
use crate::sim::movement::{Routes, Walker};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Choice {
    pub verb: Verb,
    /// `None` if the clock accepts the order with some mark, or with none.
    pub refusal: Option<Refusal>,
}

/// The squares that a piece could end this turn's move on, nearest first and its own included.
pub(in crate::sim) fn squares_in_reach(field: &Field, routes: &mut Routes, id: PieceId) -> Vec<Square> {
    Planner::new(field, routes, id).map(|planner| ends(&planner, 1)).unwrap_or_default()
}

/// The same after several turns' moves, if nobody else stirred.
pub(in crate::sim) fn squares_within(
    field: &Field,
    routes: &mut Routes,
    id: PieceId,
    moves: u32,
) -> Vec<Square> {
    Planner::out_of_turn(field, routes, id).map(|planner| ends(&planner, moves)).unwrap_or_default()
}

/// A piece's way to a square, however many turns that takes.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Route {
    /// Without the square that it starts on.
    pub squares: Vec<Square>,
    pub length: Feet,
    /// How far it goes in one move.
    pub speed: Feet,
}

pub(in crate::sim) fn route(
    field: &Field,
    routes: &mut Routes,
    id: PieceId,
    to: Square,
) -> Result<Route, Refusal> {
    let walker = Walker::new(field, field.piece(id).ok_or(Refusal::NobodyStanding)?);
    let (path, length) = walker.way_to(routes, to)?;
    Ok(Route { squares: path.iter().map(|it| it.at).collect(), length, speed: walker.allowance(1)? })
}

fn ends(planner: &Planner, moves: u32) -> Vec<Square> {
    planner.walker().range(moves).map_or_else(|_| vec![planner.piece.place.at], |range| range.ends())
}

/// Its gun is empty, and there is nothing left to load it with.
pub(in crate::sim) fn is_out_of_shot(field: &Field, id: PieceId) -> bool {
    field
        .piece(id)
        .is_some_and(|piece| loading::load(field, &piece, false).is_err_and(Refusal::is_for_want_of_shot))
}

pub(in crate::sim) fn choices(field: &Field, routes: &mut Routes, id: PieceId) -> Vec<Choice> {
    let reach = squares_in_reach(field, routes, id);
    let mut planner = Planner::new(field, routes, id);
    let choice = |&verb: &Verb| {
        let refusal =
            planner.as_mut().map_or_else(|why| Some(*why), |planner| refusal(planner, verb, &reach));
        Choice { verb, refusal }
    };
    Verb::ALL.iter().map(choice).collect()
}

/// Tries the marks that could make a difference, and gives the most telling reason if none will do.
fn refusal(planner: &mut Planner, verb: Verb, reach: &[Square]) -> Option<Refusal> {
    let (field, piece) = (planner.field, planner.piece);
    let pieces = |wanted: fn(&Slot) -> bool| {
        field.roster.iter().filter(move |it| wanted(it)).map(|it| Mark::Piece(it.id))
    };
    let around =
        field.walls.size.around(piece.place.at, piece.place.span).filter(|it| !piece.place.covers(*it));
    let marks: Vec<Mark> = match verb {
        Verb::Move => reach.iter().copied().chain(around).map(Mark::Square).collect(),
        Verb::Fire | Verb::Throw | Verb::Use => around.map(Mark::Square).collect(),
        Verb::Strike => pieces(|it| it.standing).collect(),
        Verb::Serve => pieces(|it| it.parts.crew).collect(),
        Verb::Light | Verb::Prepare | Verb::Sift => pieces(|it| it.parts.container).collect(),
        Verb::Load | Verb::Hold | Verb::Clear | Verb::Dismantle | Verb::Assemble => Vec::new(),
        Verb::Craft | Verb::Open | Verb::Shut | Verb::TakeCover | Verb::Wait => Vec::new(),
    };
    let doors = field.walls.iter().filter(|(_, wall)| verb.is_for_a_door() && wall.opens());
    let mut doors: Vec<Point> = doors.map(|(_, door)| door.middle()).collect();
    doors.sort_by_key(|door| door.square().steps_to(piece.place.at));
    let plain = StandingOrder::new(piece.id, verb, None);
    let orders = (marks.into_iter().map(|mark| StandingOrder { at: Some(mark), ..plain }))
        .chain(doors.into_iter().map(|door| StandingOrder { door: Some(door), ..plain }));
    let mut why = Refusal::NothingToDo;
    for order in orders.chain([plain]) {
        let refused = planner.check_by_hand(&order).err()?;
        why = if why == Refusal::NothingToDo { refused } else { why };
    }
    Some(why)
}
