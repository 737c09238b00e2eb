//! What the GM has in hand: the tool, the selection, and the aim.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::art::Art;
use super::selection::Selection;
use super::session::{Opening, Shown};
use super::{Command, Phase};
use crate::grid::{Fabric, Feet, MaterialId, SectionId, Square, Template, Wall, WallId, WallKind};
use crate::rules::{ItemId, Name, Rules};
use crate::scene::{Edit, Ground, Mark, PieceId, Scene, StandingOrder, Verb};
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

    /// The copies become the selection, so that they can be dragged into place.
    pub fn duplicate(&mut self) {
        let Some((edit, copies)) = self.hand.selected.duplicated(&self.shown.scene) else { return };
        self.hand.selected = copies;
        self.send(Command::edit(edit));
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
    Room,
    Door,
    Block,
    Ground,
    Erase,
    /// In hand from when a map is imported until the GM takes up another.
    Import,
}

impl Tool {
    /// Whether the right-hand panel is the shot card.
    pub fn forecasts(self) -> bool {
        matches!(self, Self::Aim | Self::Blast | Self::Measure)
    }

    pub fn draws_walls(self) -> bool {
        matches!(self, Self::Wall | Self::Room | Self::Door)
    }
}

/// A thing on the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Thing {
    Piece(PieceId),
    Section(SectionId),
}

impl Thing {
    pub fn wall(id: WallId) -> Self {
        Self::Section(SectionId::Wall(id, 0))
    }

    /// A wall is selected whole, whichever section was clicked.
    pub fn whole(self) -> Self {
        if let Self::Section(SectionId::Wall(id, _)) = self { Self::wall(id) } else { self }
    }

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
    pub order: StandingOrder,
    pub given: Given,
    pub asking: Asking,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Given {
    /// As this round's turn.
    Now,
    Standing,
    /// In place of the standing order with this index.
    Instead(usize),
}

/// What the click is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Asking {
    Mark,
    Move,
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
    pub selected: Selection,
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
    /// What the door tool puts in, but for its ends.
    pub door: Wall,
    pub snaps: bool,
    pub ground: Ground,
    /// Ground is laid in rectangles, not with a brush.
    pub ground_by_box: bool,
    /// `None` for the ruler.
    pub template: Option<Template>,
    pub ruler: Option<[Square; 2]>,
    pub radius: Feet,
    pub craft: i16,
}

impl Default for Hand {
    fn default() -> Self {
        let usual = |kind| Rules::default().book().usual_fabric(kind);
        Self {
            tool: Tool::default(),
            selected: Selection::default(),
            gun: None,
            hovered: None,
            pinned: None,
            types_dice: false,
            pending: None,
            stamp: Stamp::Creature(0),
            side: Some(Name::new(super::map::PRESETS[0].usual_side)),
            fabric: usual(WallKind::Wall),
            door: Wall::new(default(), default(), usual(WallKind::Door), WallKind::Door),
            snaps: true,
            ground_by_box: false,
            template: Some(Template::Burst),
            ruler: None,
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
            Action::Measure(it) => {
                self.tool == Tool::Measure && (Some(it.template), it.length) == (self.template, self.radius)
            }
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
        (self.tool, self.selected) = (Tool::Select, Some(thing).into());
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
        selected: gun.filter(|_| scene.setting.drill.is_some()).map(Thing::Piece).into(),
        gun,
        pinned: shot.and_then(|(by, at)| Some(Action::Shoot { by, at: at? })),
        types_dice: hand.types_dice,
        ..default()
    };
}

fn drop_what_is_gone(shown: Res<Shown>, mut hand: ResMut<Hand>) {
    let scene = &shown.scene;
    hand.selected.0.retain(|thing| match *thing {
        Thing::Piece(id) => scene.piece(id).is_some(),
        Thing::Section(section) => scene.walls.fabric(section).is_some(),
    });
    if hand.gun.and_then(|id| scene.piece(id)?.gun.as_ref()).is_none() {
        hand.gun = scene.pieces.iter().find(|piece| piece.gun.is_some()).map(|piece| piece.id);
    }
    let is_there = |id| scene.piece(id).is_some_and(|piece| !piece.is_gone());
    hand.pinned.take_if(|action| !action.actor().is_none_or(is_there));
    hand.pending.take_if(|pending| !is_there(pending.order.by));
    let hand = &mut *hand;
    for fabric in [&mut hand.fabric, &mut hand.door.fabric] {
        if fabric.material.0 >= scene.rules.book().material.len() {
            fabric.material = MaterialId::default();
        }
    }
    if matches!(&hand.stamp, Stamp::Item(item) if scene.rules.item(item).is_none()) {
        hand.stamp = Stamp::Creature(0);
    }
}
