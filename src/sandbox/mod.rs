//! The library's front door: the same game that the window and the commands drive.

mod order;
mod rounds;

use std::path::Path;

pub use order::Order;

use crate::advice::CoverageOf;
use crate::dice::{Purpose, Thrown};
use crate::disk::{self, Opened};
use crate::grid::{Height, Square};
use crate::input::Problem;
use crate::odds::{self, Budget, Odds, Watch, finish};
use crate::report::{self, FieldOfFire, Outcome, Preview};
use crate::scene::{Mark, PieceId, Scene};
use crate::sim::{self, Action, Game, Origin, Placement, Spell, Trigger};

/// A scene in play, with its dice and its history.
pub struct Sandbox {
    game: Game,
}

/// Something to preview or roll, with pieces named by their ids.
#[derive(Debug, Clone, PartialEq)]
pub struct Shot(Kind);

#[derive(Debug, Clone, PartialEq)]
enum Kind {
    At(String, String),
    AtSquare(String, Square),
    InTheAir(String, Square, f64),
    Detonate(String, Trigger),
    Effect(String, Placement),
    Use { by: String, effect: String, at: String },
}

impl Shot {
    /// The gun `by`, or the one that it holds or serves, fires at another piece.
    pub fn at(by: &str, target: &str) -> Self {
        Self(Kind::At(by.into(), target.into()))
    }

    /// The same, aimed at the square `[x, y]`.
    pub fn at_square(by: &str, [x, y]: [i32; 2]) -> Self {
        Self(Kind::AtSquare(by.into(), Square::new(x, y)))
    }

    /// The same, aimed at the point `feet` above that square's ground.
    pub fn at_point(by: &str, [x, y]: [i32; 2], feet: f64) -> Self {
        Self(Kind::InTheAir(by.into(), Square::new(x, y), feet))
    }

    /// A container's fuse burns down.
    pub fn detonate(container: &str) -> Self {
        Self(Kind::Detonate(container.into(), Trigger::Fuse))
    }

    /// An area effect of the scene or its rulebook, from a corner. A line or cone points `towards` another.
    pub fn effect(name: &str, [x, y]: [i32; 2], towards: Option<[i32; 2]>) -> Self {
        let corner = Square::new(x, y);
        Self(Kind::Effect(
            name.into(),
            Placement::new(corner, towards.map_or(corner, |[x, y]| Square::new(x, y))),
        ))
    }

    /// The creature `by` uses an area effect, its own or the scene's, at another piece.
    pub fn effect_by(by: &str, name: &str, target: &str) -> Self {
        Self(Kind::Use { by: by.into(), effect: name.into(), at: target.into() })
    }

    pub(crate) fn crush(container: &str) -> Self {
        Self(Kind::Detonate(container.into(), Trigger::Crushed))
    }

    pub(crate) fn action(&self, scene: &Scene) -> Result<Action, Problem> {
        let id = |typed: &str| scene.find(typed).map(|piece| piece.id);
        Ok(match &self.0 {
            Kind::At(by, target) => Action::Shoot { by: gun_named(scene, by)?, at: Mark::Piece(id(target)?) },
            Kind::AtSquare(by, square) => {
                Action::Shoot { by: gun_named(scene, by)?, at: Mark::Square(*square) }
            }
            Kind::InTheAir(by, square, feet) => Action::Shoot {
                by: gun_named(scene, by)?,
                at: Mark::Air(*square, Height::from_feet(*feet)?.above_ground()?),
            },
            Kind::Effect(typed, place) => {
                let (name, effect) = scene.find_effect(None, typed)?;
                Action::Effect(Spell { name: Some(name), effect }, Origin::Corner(*place))
            }
            Kind::Use { by, effect, at } => effect_of(scene, by, effect, Mark::Piece(id(at)?))?,
            Kind::Detonate(container, trigger) => {
                Action::Detonate { container: id(container)?, trigger: *trigger }
            }
        })
    }
}

pub(crate) fn effect_of(scene: &Scene, by: &str, typed: &str, at: Mark) -> Result<Action, String> {
    let user = scene.find(by)?;
    let (name, effect) = scene.find_effect(user.creature.as_ref(), typed)?;
    Ok(Action::Effect(Spell { name: Some(name), effect }, Origin::Creature { by: user.id, at }))
}

pub(crate) fn gun_named(scene: &Scene, typed: &str) -> Result<PieceId, String> {
    scene.find(typed).map(|piece| scene.gun_of(piece).unwrap_or(piece).id)
}

impl Sandbox {
    /// Reads a scene from its text. It cannot name a house rulebook on disk; [`open`](Self::open) can.
    pub fn from_toml(text: &str) -> Result<Self, Problem> {
        Opened::from_text(text.into()).map(|opened| Self::new(opened.scene))
    }

    /// Reads a scene file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problem> {
        disk::open_scene(path.as_ref()).map(|opened| Self::new(opened.scene))
    }

    fn new(scene: Scene) -> Self {
        Self { game: Game::new(scene, 0) }
    }

    /// Starts the dice afresh. The same seed gives the same game. It is 0 until this is called.
    pub fn seed(&mut self, seed: u64) {
        self.game.reseed(seed);
    }

    /// The geometry and the odds, without rolling. Past a budget of branches the odds are sampled.
    pub fn preview(&mut self, shot: &Shot) -> Result<Preview, Problem> {
        let action = shot.action(self.game.scene())?;
        let reach = self.game.sim().reach(action)?;
        let odds = finish(Odds::of(self.game.sim(), &reach, Budget::FULL, &Watch::default()))?;
        Ok(Preview::new(self.game.scene(), &reach, &odds.unwrap_or_default()))
    }

    /// The odds from rolling the shot `trials` times, on every core. The scene does not change.
    pub fn simulate(&mut self, shot: &Shot, trials: u64, seed: u64) -> Result<Preview, Problem> {
        let action = shot.action(self.game.scene())?;
        let reach = self.game.sim().reach(action)?;
        let odds = finish(odds::sample(self.game.scene(), action, trials, seed, &Watch::default()))?;
        Ok(Preview::new(self.game.scene(), &reach, &odds.unwrap_or_default()))
    }

    /// What a gun could do to a Medium creature on each square, `feet` above its ground.
    pub fn field_of_fire(&mut self, by: &str, feet: f64) -> Result<FieldOfFire, Problem> {
        let scene = self.game.scene().clone();
        let of =
            CoverageOf { gun: gun_named(&scene, by)?, elevation: Height::from_feet(feet)?.above_ground()? };
        Ok(FieldOfFire::new(&scene, &finish(of.work_out(self.game.sim(), &scene, &Watch::default()))?))
    }

    /// Rolls the shot, as if the gun were loaded, and applies it with its whole chain.
    ///
    /// `thrown` are dice from the table, as totals before modifiers. Those of each purpose are used up in
    /// order, and the rest come from the seed. After an error, nothing has changed.
    pub fn fire(&mut self, shot: &Shot, thrown: &[(Purpose, u32)]) -> Result<Outcome, Problem> {
        let action = shot.action(self.game.scene())?;
        fire(&mut self.game, action, thrown.iter().copied().collect())
    }

    /// Takes back the last shot, turn, round or change of orders, dice and all. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.game.undo()
    }

    /// Does the last thing that was undone again. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.game.redo()
    }

    /// The scene as it now stands, in the scene format.
    pub fn to_toml(&self) -> String {
        self.game.scene().to_toml()
    }
}

pub(crate) fn fire(game: &mut Game, action: Action, thrown: Thrown) -> Result<Outcome, Problem> {
    let reach = game.sim().reach(action)?;
    let previewed = report::rows(game.scene(), &reach, None);
    let warnings = report::reasons::warnings(game.scene(), &reach);
    Ok(Outcome::new(
        game.order(sim::Order::Act(action), thrown)?,
        previewed.iter().map(|row| row.id),
        warnings,
    ))
}
