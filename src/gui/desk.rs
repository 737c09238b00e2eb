//! What the GM has in hand: the tool, the selection, and the aim.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::art::Art;
use super::session::{Opening, Shown};
use super::{Command, Phase};
use crate::grid::{Fabric, Feet, MaterialId, SectionId, Thickness, WallKind};
use crate::rules::{ItemId, Name};
use crate::scene::{Edit, Ground, Mark, PieceId, Scene, Verb};
use crate::sim::{Action, Order};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hand>()
        .add_observer(take_up_scene)
        .add_systems(Update, drop_what_is_gone.in_set(Phase::Forecast).run_if(resource_changed::<Shown>));
}

/// What nearly every panel needs.
#[derive(SystemParam)]
pub(super) struct Desk<'w> {
    pub shown: Res<'w, Shown>,
    pub art: Res<'w, Art>,
    pub hand: ResMut<'w, Hand>,
    commands: MessageWriter<'w, Command>,
}

impl Desk<'_> {
    pub fn scene(&self) -> std::sync::Arc<Scene> {
        self.shown.scene.clone()
    }

    pub fn send(&mut self, command: Command) {
        self.commands.write(command);
    }

    pub fn act(&mut self, action: Action) {
        self.send(Command::Order(Order::Act(action)));
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tool {
    Select,
    #[default]
    Aim,
    Blast,
    Orders,
    Measure,
    Demolish,
    Place,
    Wall,
    Block,
    Ground,
    Erase,
}

impl Tool {
    /// Whether the right-hand panel is the shot card.
    pub fn forecasts(self) -> bool {
        matches!(self, Self::Aim | Self::Blast | Self::Measure)
    }
}

/// A thing on the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Thing {
    Piece(PieceId),
    Section(SectionId),
}

impl Thing {
    pub fn removal(self) -> Edit {
        match self {
            Self::Piece(id) => Edit::Remove(id),
            Self::Section(SectionId::Wall(id, _)) => Edit::SetWall(id, None),
            Self::Section(SectionId::Block(square)) => Edit::SetBlock(square, None),
        }
    }
}

/// An order that is waiting for a click on the map.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Pending {
    pub by: PieceId,
    pub verb: Verb,
    /// For this turn, and not as a standing order.
    pub now: bool,
    pub rush: bool,
}

/// What the place tool puts down.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Stamp {
    /// An index into the creature presets.
    Creature(usize),
    Item(ItemId),
}

#[derive(Resource, Clone, PartialEq)]
pub(super) struct Hand {
    pub tool: Tool,
    pub selected: Option<Thing>,
    pub gun: Option<PieceId>,
    /// What the pointer is asking about.
    pub hovered: Option<Action>,
    /// What the card goes back to when the pointer leaves the map.
    pub pinned: Option<Action>,
    /// The GM throws real dice and types them in.
    pub types_dice: bool,
    pub pending: Option<Pending>,

    pub stamp: Stamp,
    pub side: Option<Name>,
    pub fabric: Fabric,
    pub wall_kind: WallKind,
    pub ground: Ground,
    pub radius: Feet,
    pub craft: i16,
}

impl Default for Hand {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            selected: None,
            gun: None,
            hovered: None,
            pinned: None,
            types_dice: false,
            pending: None,
            stamp: Stamp::Creature(0),
            side: None,
            fabric: Fabric { material: MaterialId::default(), thickness: Thickness::inches(12) },
            wall_kind: WallKind::Wall,
            ground: Ground::Dirt,
            radius: Feet(15),
            craft: 8,
        }
    }
}

impl Hand {
    /// What the card is about.
    pub fn question(&self) -> Option<Action> {
        let suits = |action: &Action| match *action {
            Action::Shoot { by, .. } => self.tool == Tool::Aim && self.gun == Some(by),
            Action::Measure { .. } => self.tool == Tool::Measure,
            _ => self.tool == Tool::Blast,
        };
        self.hovered.filter(suits).or(self.pinned.filter(suits))
    }

    /// Takes up a gun, keeping the pinned mark if there is one.
    pub fn take_gun(&mut self, gun: PieceId) {
        (self.tool, self.gun) = (Tool::Aim, Some(gun));
        self.pinned = match self.pinned {
            Some(Action::Shoot { at, .. }) if at != Mark::Piece(gun) => Some(Action::Shoot { by: gun, at }),
            _ => None,
        };
    }

    pub fn take_powder(&mut self, container: PieceId) {
        (self.tool, self.pinned) = (Tool::Blast, Some(Action::light(container)));
    }

    pub fn select(&mut self, thing: Thing) {
        (self.tool, self.selected) = (Tool::Select, Some(thing));
    }
}

/// A scene opens on its first order to fire, so that there is something to see at once.
fn take_up_scene(opening: On<Opening>, mut hand: ResMut<Hand>) {
    let scene = &opening.0;
    let mut shots = scene.setting.orders.iter().filter(|order| order.verb == Verb::Fire);
    let shot = shots.next().and_then(|order| Some((scene.gun_of(scene.piece(order.by)?)?.id, order.at)));
    let gun = shot.map(|(gun, _)| gun).or(scene
        .pieces
        .iter()
        .find(|piece| piece.gun.is_some())
        .map(|piece| piece.id));
    *hand = Hand {
        tool: match gun {
            _ if scene.setting.drill.is_some() => Tool::Orders,
            Some(_) => Tool::Aim,
            None => Tool::Place,
        },
        selected: gun.filter(|_| scene.setting.drill.is_some()).map(Thing::Piece),
        gun,
        pinned: shot.and_then(|(by, at)| Some(Action::Shoot { by, at: at? })),
        types_dice: hand.types_dice,
        ..default()
    };
}

fn drop_what_is_gone(shown: Res<Shown>, mut hand: ResMut<Hand>) {
    let scene = &shown.scene;
    hand.selected.take_if(|thing| match *thing {
        Thing::Piece(id) => scene.piece(id).is_none(),
        Thing::Section(section) => scene.walls.fabric(section).is_none(),
    });
    if hand.gun.and_then(|id| scene.piece(id)?.gun.as_ref()).is_none() {
        hand.gun = scene.pieces.iter().find(|piece| piece.gun.is_some()).map(|piece| piece.id);
    }
    let is_there = |id| scene.piece(id).is_some_and(|piece| !piece.is_gone());
    hand.pinned.take_if(|action| !action.actor().is_none_or(is_there));
    hand.pending.take_if(|pending| !is_there(pending.by));
    if hand.fabric.material.0 >= scene.rules.book().material.len() {
        hand.fabric.material = MaterialId::default();
    }
    if matches!(&hand.stamp, Stamp::Item(item) if scene.rules.item(item).is_none()) {
        hand.stamp = Stamp::Creature(0);
    }
}
