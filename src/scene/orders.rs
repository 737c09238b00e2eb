//! What a rehearsal is made of: orders, tactics, an objective, and named plans.

use std::sync::Arc;

use super::{Limits, Piece, PieceId, Scene};
use crate::grid::{Feet, Gap, Height, Place, Point, Spot, Square, Walls};
use crate::input::{choose, words};
use crate::rules::{EffectName, Name};

/// What something is aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    Piece(PieceId),
    Square(Square),
    /// A point this far above a square's ground.
    Air(Square, Height),
}

impl Mark {
    pub fn over(square: Square, height: Option<Height>) -> Self {
        height.map_or(Self::Square(square), |height| Self::Air(square, height))
    }

    /// The plain square, if the spot is the centre of someone standing there.
    pub fn at_spot(walls: &Walls, spot: Spot) -> Self {
        let height = (spot.z - walls.ground(spot.square)).min(Height::LIMIT);
        Self::over(spot.square, Some(height).filter(|it| *it != Height::HALF_SQUARE))
    }

    /// The square that it is, or is over.
    pub fn square(mut self) -> Option<Square> {
        self.square_mut().copied()
    }

    pub fn square_mut(&mut self) -> Option<&mut Square> {
        match self {
            Self::Piece(_) => None,
            Self::Square(square) | Self::Air(square, _) => Some(square),
        }
    }

    pub fn height(self) -> Option<Height> {
        if let Self::Air(_, height) = self { Some(height) } else { None }
    }

    /// Whether it is a piece, or a square that the piece is on.
    pub fn is_on(self, id: PieceId, place: Place) -> bool {
        match self {
            Self::Piece(marked) => marked == id,
            Self::Square(square) | Self::Air(square, _) => place.covers(square),
        }
    }
}

words! {
    /// What an order does: the `do` of an `[[order]]`.
    #[non_exhaustive]
    pub enum Verb as "order" {
        /// Fires, after any clearing, loading, laying and priming that the gun needs.
        Fire = "fire",
        /// Loads, or tops up a magazine.
        Load = "load",
        /// Loads, and waits for enemies to be near, in line, or on a square.
        Hold = "hold",
        /// Walks to a square, or to next to a piece.
        Move = "move",
        /// Closes with an enemy and strikes.
        Strike = "strike",
        /// Walks to a container and lights its fuse.
        Light = "light",
        /// Throws what is held, with or without a fuse.
        Throw = "throw",
        /// Clears a jam, cleans, or repairs.
        Clear = "clear",
        /// Joins a gun's crew when it is short of hands.
        Serve = "serve",
        /// Takes a cart apart, so that it can be carried.
        Dismantle = "dismantle",
        /// Sets a cart up again.
        Assemble = "assemble",
        /// Sets a container as a charge against a wall.
        Prepare = "prepare",
        /// Makes an explosive, for a creature with the ability.
        Craft = "craft",
        /// Gets powder back out of sand.
        Sift = "sift",
        /// Walks to a door and opens it.
        Open = "open",
        /// Walks to a door and shuts it.
        Shut = "shut" | "close",
        /// Runs out of the blast of a lit container.
        TakeCover = "take-cover",
        /// Does nothing.
        Wait = "wait",
        /// Uses an area effect, such as a spell or a breath.
        Use = "use" | "cast" | "breathe",
    }
}

impl Verb {
    pub(crate) fn needs_mark(self) -> bool {
        matches!(self, Self::Move | Self::Light | Self::Serve | Self::Prepare | Self::Sift)
    }

    pub(crate) fn is_for_a_door(self) -> bool {
        matches!(self, Self::Open | Self::Shut)
    }

    pub(crate) fn shoots(self) -> bool {
        matches!(self, Self::Fire | Self::Throw)
    }

    /// As it reads after "cannot".
    pub(crate) fn phrase(self) -> String {
        self.word().replace('-', " ")
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct StandingOrder {
    pub by: PieceId,
    pub verb: Verb,
    /// With none, a shot or blow goes to the nearest enemy that it can reach.
    pub at: Option<Mark>,
    pub repeat: bool,
    pub rush: bool,
    /// A shot with no `at` may take a target with a friend in harm's way.
    pub risk_friends: bool,
    /// A move in the same turn as a shot, or as clearing a gun.
    pub move_to: Option<Square>,
    /// The square beyond the wall that a charge is set against.
    pub towards: Option<Square>,
    /// A point on the door to open or shut. Unlike a wall's number, it outlasts edits and saves.
    pub door: Option<Point>,
    /// What is used. With none, whichever of its own is best.
    pub effect: Option<EffectName>,
    /// A hold ends when an enemy is this near, or when this many are in one shot.
    pub within: Option<Feet>,
    pub in_line: Option<u8>,
    /// The length of a fuse, or what is left of a wait.
    pub rounds: Option<u16>,
    /// It is loading a whole volley, and does not stop at the first barrel.
    pub begun: bool,
    pub done: bool,
}

impl StandingOrder {
    pub const USUAL_FUSE: u16 = 2;

    pub fn new(by: PieceId, verb: Verb, at: Option<Mark>) -> Self {
        Self {
            by,
            verb,
            at,
            repeat: false,
            rush: false,
            risk_friends: false,
            move_to: None,
            towards: None,
            door: None,
            effect: None,
            within: None,
            in_line: None,
            rounds: None,
            begun: false,
            done: false,
        }
    }

    /// The square that a hold lays the gun on.
    pub fn watched(&self) -> Option<Square> {
        match self.at {
            Some(Mark::Square(square)) if self.verb == Verb::Hold => Some(square),
            _ => None,
        }
    }

    /// Every square that it names.
    pub fn squares_mut(&mut self) -> impl Iterator<Item = &mut Square> {
        let at = self.at.as_mut().and_then(Mark::square_mut);
        at.into_iter().chain(&mut self.move_to).chain(&mut self.towards)
    }

    /// What would keep it from being read back from a file.
    pub fn fault(&self) -> Option<String> {
        let (verb, waits_for_enemies) = (self.verb, self.within.is_some() || self.in_line.is_some());
        Some(match verb {
            _ if verb.needs_mark() && self.at.is_none() => format!("an order to {verb} needs `at`"),
            _ if self.at.and_then(Mark::height).is_some()
                && !verb.shoots()
                && !matches!(verb, Verb::Move | Verb::Use) =>
            {
                "a point in the air is for an order to fire, throw, use or move".into()
            }
            _ if self.effect.is_some() && verb != Verb::Use => "`effect` is for an order to use".into(),
            Verb::Hold if !waits_for_enemies && self.watched().is_none() => {
                "an order to hold needs `within` or `in_line`, or a square as its `at`".into()
            }
            _ if waits_for_enemies && verb != Verb::Hold => {
                "`within` and `in_line` are for an order to hold; put one before this".into()
            }
            _ if self.move_to.is_some() && !verb.shoots() && verb != Verb::Clear => {
                "`move` is for an order to fire, throw or clear; give a move an order of its own".into()
            }
            _ if self.towards.is_some() && verb != Verb::Prepare => {
                "`towards` is for an order to prepare".into()
            }
            _ if self.door.is_some() && !verb.is_for_a_door() => {
                "`door` is for an order to open or shut".into()
            }
            _ => return None,
        })
    }

    pub fn mentions(&self, id: PieceId) -> bool {
        self.by == id || self.at == Some(Mark::Piece(id))
    }
}

words! {
    /// What a creature does when it has no orders.
    #[derive(Default)]
    pub(crate) enum Tactic as "tactic" {
        /// Stands, and strikes whoever comes next to it.
        #[default]
        Hold = "hold",
        Advance = "advance",
        /// Runs at the nearest gun's crew, at twice its speed.
        Charge = "charge",
        Shoot = "shoot",
        /// Runs from the nearest enemy at twice its speed, and serves no gun.
        Flee = "flee",
    }
}

words! {
    #[derive(Default)]
    pub(crate) enum Victory as "way to win" {
        /// Put every enemy down in time.
        #[default]
        Defeat = "defeat",
        /// Have anyone standing when time is up.
        Survive = "survive",
        /// Breach a named wall in time.
        Breach = "breach",
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Drill {
    pub objective: Arc<str>,
    /// The side that is rehearsing.
    pub side: Name,
    pub win: Victory,
    pub wall: Option<Arc<str>>,
    pub rounds: u32,
    pub limits: Arc<Limits>,
}

impl Drill {
    pub const MOST_ROUNDS: u32 = 10_000;
    pub const USUAL_ROUNDS: u32 = 20;

    /// A fight to the finish.
    pub fn plain(side: Name) -> Self {
        Self {
            objective: "".into(),
            side,
            win: Victory::Defeat,
            wall: None,
            rounds: Self::USUAL_ROUNDS,
            limits: Arc::default(),
        }
    }
}

/// An entry in the order of initiative.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Initiative {
    Side(Name),
    Piece(PieceId),
}

/// The turn that has begun, and waits for the GM to end it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct OpenTurn {
    pub who: PieceId,
    /// Where it began.
    pub from: Square,
}

words! {
    /// What a piece does with what is left of its turn.
    pub(crate) enum Finish as "way to end a turn" {
        /// One that plays itself follows its orders or its tactic. One played by hand goes on with the work in hand.
        AsUsual = "as-usual",
        Idle = "idle",
        Load = "load",
        Prime = "prime",
    }
}

impl Scene {
    /// The side of a creature, or of a gun's crew.
    pub fn side_of(&self, id: PieceId) -> Option<&Name> {
        let piece = self.piece(id)?;
        let first = piece.crew.as_ref().and_then(|crew| self.piece(*crew.members.first()?));
        first.unwrap_or(piece).creature.as_ref()?.side.as_ref()
    }

    /// The players' first, then the rest in the order that they appear.
    pub fn sides(&self) -> Vec<Name> {
        let sides: indexmap::IndexSet<_> =
            self.pieces.iter().filter_map(|piece| piece.creature.as_ref()?.side.as_ref()).collect();
        let (mut sides, players) = (Vec::from_iter(sides.into_iter().cloned()), self.players_side());
        sides.sort_by_key(|side| *side != players);
        sides
    }

    /// Whether rounds would come to anything: there are orders or plans, or two sides to follow their tactics.
    pub fn has_a_fight(&self) -> bool {
        !self.setting.orders.is_empty() || !self.setting.plans.is_empty() || self.sides().len() > 1
    }

    /// The stated drill, or else a plain fight for the side that has the first order.
    pub fn drill(&self) -> Option<Drill> {
        let mut ordered = self
            .setting
            .orders
            .iter()
            .chain(self.setting.plans.iter().flat_map(|plan| &plan.orders))
            .map(|order| order.by);
        let mut side =
            || ordered.find_map(|id| self.side_of(id)).cloned().or_else(|| self.sides().into_iter().next());
        self.setting.drill.clone().or_else(|| side().map(Drill::plain))
    }

    /// The middle of the door or window with this id.
    pub fn find_door(&self, typed: &str) -> Result<Point, String> {
        let doors = self.walls.iter().filter(|(_, wall)| wall.opens());
        let named: Vec<_> =
            doors.filter_map(|(_, door)| Some((door.name.as_deref()?, door.middle()))).collect();
        choose("door", typed, named)
    }

    /// The id that [`find_door`](Self::find_door) would turn into this point, if there is one.
    pub fn door_name(&self, point: Point) -> Option<&str> {
        let name = self.walls.door_near(point, Gap::HAIRLINE)?.1.name.as_deref()?;
        (self.find_door(name) == Ok(point)).then_some(name)
    }

    /// The door that an order means by a square: the nearest one that touches it.
    pub fn door_beside(&self, square: Square) -> Result<Point, String> {
        let door = self.walls.door_near(square.centre(), 0.75);
        door.map(|(_, door)| door.middle()).ok_or_else(|| format!("there is no door beside {square}"))
    }

    /// Whether a piece in this scene could ever have a use for an order.
    pub fn suits(&self, piece: &Piece, verb: Verb) -> bool {
        let weapon = piece.gun.as_ref().and_then(|gun| self.rules.weapon(&gun.item));
        let containers =
            || self.pieces.iter().filter_map(|it| it.container.as_ref()).filter(|it| !it.detonated);
        let Some(creature) = &piece.creature else {
            let cart = weapon.and_then(|weapon| weapon.load.cart);
            return match verb {
                Verb::Dismantle | Verb::Assemble => cart.is_some_and(|cart| cart.rig_trained.is_some()),
                Verb::Move => cart.is_some(),
                _ => matches!(verb, Verb::Fire | Verb::Load | Verb::Hold | Verb::Clear | Verb::Wait),
            };
        };
        let makes_bombs = self.rules.craft_for(&creature.abilities).is_some();
        match verb {
            Verb::Fire | Verb::Load | Verb::Clear => weapon.is_some(),
            Verb::Throw => weapon.is_none() && (piece.gun.is_some() || makes_bombs),
            Verb::Dismantle | Verb::Assemble => false,
            Verb::Serve => self.pieces.iter().any(|it| it.crew.is_some()),
            Verb::Light | Verb::Prepare => containers().next().is_some(),
            Verb::TakeCover => {
                containers().next().is_some()
                    || self
                        .pieces
                        .iter()
                        .any(|it| it.item().and_then(|item| self.rules.explosive(item)).is_some())
            }
            Verb::Sift => containers().any(|it| it.inert),
            Verb::Craft => makes_bombs,
            Verb::Use => creature.traits().effect_names().next().is_some(),
            Verb::Open | Verb::Shut => self.walls.iter().any(|(_, wall)| wall.opens()),
            Verb::Hold | Verb::Move | Verb::Strike | Verb::Wait => true,
        }
    }
}
