//! What the GM has in hand: the tool, the selection, and the aim.

use std::sync::Arc;

use bevy::prelude::*;

use super::area::AreaChoice;
use super::selection::{Selection, Thing};
use crate::advice::CoverageOf;
use crate::grid::{Fabric, Feet, Height, MaterialId, Point, SectionId, Square, Template, Wall, WallKind};
use crate::rules::{ItemId, Name, Rules};
use crate::scene::{Bestiary, Ground, Mark, Patch, PieceId, Scene, StandingOrder, StatBlock, Verb};
use crate::sim::Action;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    Select,
    #[default]
    Aim,
    Blast,
    /// A spell, a breath or any other area effect.
    Area,
    Turns,
    Orders,
    Coach,
    Fog,
    Measure,
    Demolish,
    Place,
    Wall,
    Room,
    Door,
    Block,
    Ground,
    Height,
    Erase,
    /// In hand from when a map is imported until the GM takes up another.
    Import,
}

impl Tool {
    /// Whether the right-hand panel is the shot card.
    pub fn forecasts(self) -> bool {
        matches!(self, Self::Aim | Self::Blast | Self::Area | Self::Measure)
    }

    /// Whether the right-hand panel is the inspector.
    pub fn inspects(self) -> bool {
        matches!(self, Self::Select | Self::Place | Self::Demolish) || self.builds()
    }

    /// Whether it changes the map itself.
    pub fn builds(self) -> bool {
        self.paves() || self.draws_walls() || matches!(self, Self::Block | Self::Erase)
    }

    pub fn paves(self) -> bool {
        matches!(self, Self::Ground | Self::Height)
    }

    pub fn draws_walls(self) -> bool {
        matches!(self, Self::Wall | Self::Room | Self::Door)
    }
}

/// An order that is waiting for a click on the map.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pending {
    pub order: StandingOrder,
    pub given: Given,
    pub asking: Asking,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Given {
    /// As this round's turn.
    Now,
    Standing,
    /// In place of the standing order with this index.
    Instead(usize),
}

/// What the click is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Asking {
    Mark,
    Move,
}

/// What the place tool puts down.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Stamp {
    /// One of each.
    Creatures(Arc<[StatBlock]>),
    Item(ItemId),
}

impl Default for Stamp {
    fn default() -> Self {
        Self::Creatures(Bestiary::shipped().entries.iter().take(1).cloned().collect())
    }
}

/// The side that the place tool gives a creature.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum PlacedSide {
    /// The party for a soldier, the foes for a goblin.
    ByKind,
    Chosen(Option<Name>),
}

/// The choices that go with the tools.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ToolSettings {
    pub stamp: Stamp,
    /// How many times over a click places its creatures.
    pub copies: u8,
    pub side: PlacedSide,
    pub places_hidden: bool,
    pub fabric: Fabric,
    pub wall_kind: WallKind,
    /// Of new walls and blocks. With none they reach the ceiling.
    pub wall_height: Option<Height>,
    pub clearance: Height,
    /// What the door tool puts in, but for its ends.
    pub door: Wall,
    pub snaps: bool,
    pub ground: Ground,
    /// What the height tool raises or sinks the ground to.
    pub elevation: Height,
    /// Ground is laid in rectangles, not with a brush.
    pub ground_by_box: bool,
    /// The eraser takes up ground, and leaves what is on it.
    pub erases_ground: bool,
    /// `None` for the ruler.
    pub template: Option<Template>,
    pub radius: Feet,
    pub area: AreaChoice,
    pub craft: i16,
    /// An aim is at a point this far above the square.
    pub aim_height: Option<Height>,
    pub shows_field_of_fire: bool,
    /// How far above the ground the field of fire's target is.
    pub target_elevation: Height,
}

impl ToolSettings {
    /// What the wall and room tools draw.
    pub fn wall(&self, from: Point, to: Point) -> Wall {
        let height =
            self.wall_height.filter(|height| self.wall_kind != WallKind::Low || *height < Height::SQUARE);
        Wall { height, clearance: self.clearance, ..Wall::new(from, to, self.fabric, self.wall_kind) }
    }
}

impl Default for ToolSettings {
    fn default() -> Self {
        let usual = |kind| Rules::default().book().usual_fabric(kind);
        Self {
            stamp: default(),
            copies: 1,
            side: PlacedSide::ByKind,
            places_hidden: false,
            fabric: usual(WallKind::Wall),
            wall_kind: WallKind::Wall,
            wall_height: None,
            clearance: Height::ZERO,
            elevation: Height::feet(10),
            door: Wall::new(default(), default(), usual(WallKind::Door), WallKind::Door),
            snaps: true,
            ground: Ground::Dirt,
            ground_by_box: false,
            erases_ground: false,
            template: Some(Template::Burst),
            radius: Feet(15),
            area: default(),
            craft: 8,
            aim_height: None,
            shows_field_of_fire: false,
            target_elevation: Height::ZERO,
        }
    }
}

#[derive(Resource, Default)]
pub(crate) struct ToolState {
    pub tool: Tool,
    pub settings: ToolSettings,
    pub selected: Selection,
    /// The creatures to be placed have just been chosen, so their figures are on show.
    pub shows_stamp: bool,
    pub gun: Option<PieceId>,
    /// What the pointer is asking about.
    pub hovered: Option<Action>,
    /// What the card goes back to when the pointer leaves the map.
    pub pinned: Option<Action>,
    pub pending: Option<Pending>,
    pub ruler: Option<[Square; 2]>,
    /// Its plan stays on show while the barrels are placed and set.
    pub to_demolish: Option<SectionId>,
    /// The GM throws real dice and types them in.
    pub types_dice: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum ToolCommand {
    Take(Tool),
    /// Aims a gun, keeping the pinned mark if there is one.
    TakeGun(PieceId),
    TakePowder(PieceId),
    /// Takes the place tool, with this to put down.
    TakeItem(ItemId),
    TakeCreatures(Arc<[StatBlock]>),
    TakeArea(AreaChoice),
    /// Makes it the gun to aim, without taking up Aim.
    Arm(PieceId),
    Select(Selection),
    /// Selects it, with the tool that shows its figures.
    Inspect(Thing),
    Hover(Option<Action>),
    Pin(Action),
    Await(Option<Pending>),
    Rule([Square; 2]),
    Demolish(Option<SectionId>),
    Set(ToolSettings),
    TypeDice(bool),
}

impl ToolState {
    /// What the card is about.
    pub fn question(&self) -> Option<Action> {
        let suits = |action: &Action| match *action {
            Action::Shoot { by, .. } => self.tool == Tool::Aim && self.gun == Some(by),
            Action::Measure(it) => {
                self.tool == Tool::Measure
                    && (Some(it.template), it.length) == (self.settings.template, self.settings.radius)
            }
            Action::Effect(..) => self.tool == Tool::Area && self.settings.area.gives(*action),
            _ => self.tool == Tool::Blast,
        };
        self.hovered.filter(suits).or(self.pinned.filter(suits))
    }

    /// What the ground and height tools lay.
    pub fn patch(&self, from: Square, to: Square) -> Patch {
        let raises = self.tool == Tool::Height;
        Patch {
            ground: (!raises).then_some(self.settings.ground),
            elevation: raises.then_some(self.settings.elevation),
            from,
            to,
        }
    }

    /// The creatures whose figures are on show, before they are placed.
    pub fn stamp_on_show(&self) -> Option<&Arc<[StatBlock]>> {
        match &self.settings.stamp {
            Stamp::Creatures(blocks) if self.shows_stamp && self.tool == Tool::Place => Some(blocks),
            _ => None,
        }
    }

    /// The field of fire that is shown.
    pub fn field_of_fire(&self) -> Option<CoverageOf> {
        let gun = self.gun.filter(|_| self.tool == Tool::Aim && self.settings.shows_field_of_fire)?;
        Some(CoverageOf { gun, elevation: self.settings.target_elevation })
    }

    /// The piece that is being given orders.
    pub fn actor(&self) -> Option<PieceId> {
        match self.selected.only() {
            Some(Thing::Piece(id)) if self.tool == Tool::Orders => Some(id),
            _ => None,
        }
    }

    pub(super) fn apply(&mut self, command: ToolCommand) {
        match command {
            ToolCommand::Take(tool) => self.tool = tool,
            ToolCommand::TakeGun(gun) => {
                (self.tool, self.gun) = (Tool::Aim, Some(gun));
                self.pinned = match self.pinned {
                    Some(Action::Shoot { at, .. }) if at != Mark::Piece(gun) => {
                        Some(Action::Shoot { by: gun, at })
                    }
                    _ => None,
                };
            }
            ToolCommand::TakePowder(id) => (self.tool, self.pinned) = (Tool::Blast, Some(Action::light(id))),
            ToolCommand::TakeItem(item) => {
                (self.tool, self.settings.stamp) = (Tool::Place, Stamp::Item(item))
            }
            ToolCommand::TakeCreatures(blocks) => {
                (self.tool, self.settings.stamp, self.shows_stamp) =
                    (Tool::Place, Stamp::Creatures(blocks), true);
                self.selected = default();
            }
            ToolCommand::TakeArea(area) => (self.tool, self.settings.area) = (Tool::Area, area),
            ToolCommand::Arm(gun) => self.gun = Some(gun),
            ToolCommand::Select(selection) => {
                (self.selected, self.pending, self.shows_stamp) = (selection, None, false)
            }
            ToolCommand::Inspect(thing) => (self.tool, self.selected) = (Tool::Select, Some(thing).into()),
            ToolCommand::Hover(action) => {
                // With nothing pinned for this tool, the card keeps the last thing asked about.
                let last = self.hovered.take();
                if action.is_none() && self.question().is_none() && last.is_some() {
                    self.pinned = last;
                }
                self.hovered = action;
            }
            ToolCommand::Pin(action) => self.pinned = Some(action),
            ToolCommand::Await(pending) => self.pending = pending,
            ToolCommand::Demolish(section) => self.to_demolish = section,
            ToolCommand::Rule(ends) => self.ruler = Some(ends),
            ToolCommand::Set(settings) => {
                // What is on the map follows, if it has the direction that the new shape needs.
                if let (Some(Action::Measure(laid)), Some(template)) = (&mut self.pinned, settings.template)
                    && (template == Template::Burst || laid.corner != laid.towards)
                {
                    (laid.template, laid.length) = (template, settings.radius);
                }
                self.pinned = self.pinned.map(|pinned| settings.area.reshaped(pinned));
                self.settings = settings;
            }
            ToolCommand::TypeDice(on) => self.types_dice = on,
        }
    }

    /// A scene opens on its first order to fire or to use an effect, so that there is something to see at once.
    pub(super) fn take_up(&mut self, scene: &Scene) {
        let mut shots = scene.setting.orders.iter().filter(|order| order.verb == Verb::Fire);
        let shot = shots.next().and_then(|order| Some((scene.gun_of(scene.piece(order.by)?)?.id, order.at)));
        let gun = shot.map(|(gun, _)| gun).or(first_gun(scene));
        *self = Self {
            tool: match gun {
                _ if scene.setting.turn.is_some() => Tool::Turns,
                _ if scene.setting.drill.is_some() => Tool::Orders,
                Some(_) => Tool::Aim,
                None => Tool::Place,
            },
            selected: gun.filter(|_| scene.setting.drill.is_some()).map(Thing::Piece).into(),
            gun,
            pinned: shot.and_then(|(by, at)| Some(Action::Shoot { by, at: at? })),
            types_dice: self.types_dice,
            ..default()
        };
        if !matches!(self.tool, Tool::Orders | Tool::Turns)
            && shot.is_none()
            && let Some((area, at)) = AreaChoice::first_ordered(scene)
        {
            (self.tool, self.settings.area, self.pinned) = (Tool::Area, area, area.at_a_mark(at));
        }
    }

    pub(super) fn drop_what_is_gone(&mut self, scene: &Scene) {
        self.selected.0.retain(|thing| match *thing {
            Thing::Piece(id) => scene.piece(id).is_some(),
            Thing::Section(section) => scene.walls.fabric(section).is_some(),
        });
        if self.gun.and_then(|id| scene.piece(id)?.gun.as_ref()).is_none() {
            self.gun = first_gun(scene);
        }
        self.to_demolish.take_if(|it| scene.walls.fabric(*it).is_none() || scene.walls.wear(*it).breached);
        let is_there = |id| scene.piece(id).is_some_and(|piece| !piece.is_gone());
        self.pinned.take_if(|action| !action.actor().is_none_or(is_there));
        self.pending.take_if(|pending| !is_there(pending.order.by));
        let settings = &mut self.settings;
        for fabric in [&mut settings.fabric, &mut settings.door.fabric] {
            if fabric.material.0 >= scene.rules.book().material.len() {
                fabric.material = MaterialId::default();
            }
        }
        if matches!(&settings.stamp, Stamp::Item(item) if scene.rules.item(item).is_none()) {
            settings.stamp = default();
        }
        settings.area.follow(scene);
        self.pinned = self.pinned.map(|pinned| self.settings.area.reshaped(pinned));
    }
}

fn first_gun(scene: &Scene) -> Option<PieceId> {
    scene.pieces.iter().find(|piece| piece.gun.is_some()).map(|piece| piece.id)
}
