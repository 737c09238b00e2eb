//! An order, with pieces and doors named by their ids.

use crate::grid::{Feet, Height, Square};
use crate::input::Problem;
use crate::scene::{Edit, Mark, PieceId, Scene, StandingOrder, Verb};

/// What a gun or creature is to do. Its parts are the keys of an `[[order]]` in a scene file.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Order {
    by: String,
    named: Option<String>,
    effect: Option<String>,
    /// All but the ids, which only a scene can look up.
    draft: StandingOrder,
}

impl Order {
    /// An order for the piece with the id `by`. A gun with a crew takes its own orders.
    pub fn new(by: &str, verb: Verb) -> Self {
        Self { by: by.into(), named: None, effect: None, draft: StandingOrder::new(PieceId(0), verb, None) }
    }

    fn with(mut self, change: impl FnOnce(&mut StandingOrder)) -> Self {
        change(&mut self.draft);
        self
    }

    /// The id of its target, or of the door to open or shut.
    pub fn at(self, id: &str) -> Self {
        Self { named: Some(id.into()), ..self.with(|it| it.at = None) }
    }

    /// The square `[x, y]` as its target.
    pub fn at_square(self, [x, y]: [i32; 2]) -> Self {
        Self { named: None, ..self.with(|it| it.at = Some(Mark::Square(Square::new(x, y)))) }
    }

    /// The point `feet` above that square's ground: to fire at, or for a flier to move to.
    pub fn at_point(self, [x, y]: [i32; 2], feet: u16) -> Self {
        Self {
            named: None,
            ..self.with(|it| it.at = Some(Mark::Air(Square::new(x, y), Height::feet(feet.into()))))
        }
    }

    /// The area effect to use, by name.
    pub fn effect(self, name: &str) -> Self {
        Self { effect: Some(name.into()), ..self }
    }

    /// It is carried out again and again.
    pub fn repeat(self) -> Self {
        self.with(|it| it.repeat = true)
    }

    /// The load is rushed.
    pub fn rush(self) -> Self {
        self.with(|it| it.rush = true)
    }

    /// A shot may pick a target with a friend in harm's way.
    pub fn risk_friends(self) -> Self {
        self.with(|it| it.risk_friends = true)
    }

    /// A move to `[x, y]` in the same turn as a shot, or as clearing the gun.
    pub fn moving_to(self, [x, y]: [i32; 2]) -> Self {
        self.with(|it| it.move_to = Some(Square::new(x, y)))
    }

    /// The square beyond the wall that a charge is set against.
    pub fn towards(self, [x, y]: [i32; 2]) -> Self {
        self.with(|it| it.towards = Some(Square::new(x, y)))
    }

    /// A hold ends when an enemy is this near.
    pub fn within(self, feet: u16) -> Self {
        self.with(|it| it.within = Some(Feet(feet.into())))
    }

    /// A hold ends when this many enemies are in one shot.
    pub fn in_line(self, enemies: u8) -> Self {
        self.with(|it| it.in_line = Some(enemies))
    }

    /// The length of a fuse, or of a wait.
    pub fn rounds(self, rounds: u16) -> Self {
        self.with(|it| it.rounds = Some(rounds))
    }

    /// The edit that puts `orders` in place of those that the same pieces have.
    pub(crate) fn standing(orders: &[Self], scene: &Scene) -> Result<Edit, Problem> {
        let orders = orders.iter().map(|order| order.in_scene(scene)).collect::<Result<Vec<_>, _>>()?;
        let mut setting = scene.setting.clone();
        setting.orders.retain(|old| orders.iter().all(|new| new.by != old.by));
        setting.orders.extend(orders);
        Ok(Edit::setting(setting))
    }

    pub(crate) fn in_scene(&self, scene: &Scene) -> Result<StandingOrder, Problem> {
        let (mut order, size) =
            (StandingOrder { by: scene.find(&self.by)?.id, ..self.draft }, scene.walls.size);
        if let Some(square) = order.squares_mut().find(|square| !size.holds(**square)) {
            return Err(format!("{square} is off the {size} map").into());
        }
        let user = scene.piece(order.by).and_then(|piece| piece.creature.as_ref());
        order.effect =
            self.effect.as_ref().map(|typed| scene.find_effect(user, typed)).transpose()?.map(|it| it.0);
        order.at.and_then(Mark::height).map(|it| Height::from_feet(it.as_feet())).transpose()?;
        match (&self.named, order.at, order.verb.is_for_a_door()) {
            (Some(id), _, true) => order.door = Some(scene.find_door(id)?),
            (Some(id), _, false) => order.at = Some(Mark::Piece(scene.find(id)?.id)),
            (None, Some(Mark::Square(square)), true) => {
                (order.at, order.door) = (None, Some(scene.door_beside(square)?))
            }
            (None, ..) => {}
        }
        order.fault().map_or(Ok(order), |fault| Err(fault.into()))
    }
}
