//! The part of the map that is in view.

use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2, Rect};

use super::phase::Phase;
use super::tools::ToolState;
use crate::grid::{MapSize, Place, Square};
use crate::plugin::{Loaded, Shown};
use crate::style::middle;

/// Points to a square.
const TAPPABLE: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    let keep_framed = |mut view: ResMut<Viewpoint>, shown: Res<Shown>, tools: Res<ToolState>| {
        if view.framing == Framing::Opening(None) {
            let piece = tools.gun.and_then(|id| shown.scene.piece(id)).or(shown.scene.pieces.first());
            view.framing = piece.map_or(Framing::Whole, |it| Framing::Opening(Some(middle(it.place))));
        }
        view.frame(shown.scene.walls.size);
    };
    let view = Viewpoint {
        rect: Rect::ZERO,
        ui_zoom: 1.0,
        centre: Vec2::ZERO,
        scale: 32.0,
        framing: Framing::Opening(None),
        is_compact: false,
        shows_names: true,
    };
    app.insert_resource(view)
        .add_observer(|_: On<Loaded>, mut view: ResMut<Viewpoint>| view.framing = Framing::Opening(None))
        .add_systems(Update, keep_framed.in_set(Phase::Derive));
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum ViewCommand {
    Fit,
    Pan(egui::Vec2),
    /// Whatever is under the point stays there.
    Zoom(f32, Pos2),
    Resize {
        rect: Rect,
        ui_zoom: f32,
        is_compact: bool,
    },
    /// Names give way to figures that are written on the squares.
    ShowNames(bool),
}

#[derive(Clone, Copy, PartialEq)]
enum Framing {
    /// The whole map, unless a small screen would leave its squares too small to tap. Then it is around this spot.
    Opening(Option<Vec2>),
    Whole,
    /// The GM has panned or zoomed.
    Free,
}

#[derive(Resource)]
pub(crate) struct Viewpoint {
    /// What the panels leave, in egui's points.
    pub rect: Rect,
    pub ui_zoom: f32,
    /// In squares.
    centre: Vec2,
    /// Points to a square.
    pub scale: f32,
    framing: Framing,
    pub is_compact: bool,
    pub shows_names: bool,
}

impl Viewpoint {
    /// Below this many points to a square there is no room for words.
    pub fn is_legible(&self) -> bool {
        self.scale >= 19.0
    }

    pub fn has_room_for_badges(&self) -> bool {
        self.scale >= 15.0
    }

    pub fn to_screen(&self, spot: Vec2) -> Pos2 {
        self.rect.center() + egui::Vec2::from(((spot - self.centre) * self.scale).to_array())
    }

    pub fn to_map(&self, position: Pos2) -> Vec2 {
        self.centre + Vec2::from(<[f32; 2]>::from(position - self.rect.center())) / self.scale
    }

    pub fn rect_of(&self, place: Place) -> Rect {
        Rect::from_center_size(
            self.to_screen(middle(place)),
            egui::Vec2::splat(self.scale * place.span as f32),
        )
    }

    /// The corner squares of the part of the map that is in view.
    pub fn in_sight(&self, size: MapSize) -> [Square; 2] {
        let corners = [self.rect.min, self.rect.max].map(|corner| self.to_map(corner).floor().as_ivec2());
        corners.map(|it| Square::new(it.x.clamp(0, size.width - 1), it.y.clamp(0, size.height - 1)))
    }

    pub(super) fn apply(&mut self, command: ViewCommand) {
        match command {
            ViewCommand::Fit => self.framing = Framing::Whole,
            ViewCommand::Pan(by) => {
                (self.centre, self.framing) =
                    (self.centre - Vec2::new(by.x, by.y) / self.scale, Framing::Free)
            }
            ViewCommand::Zoom(factor, anchor) => {
                let before = self.to_map(anchor);
                self.scale = (self.scale * factor).clamp(self.scale.min(3.0), 220.0);
                self.centre += before - self.to_map(anchor);
                self.framing = Framing::Free;
            }
            ViewCommand::Resize { rect, ui_zoom, is_compact } => {
                (self.rect, self.ui_zoom, self.is_compact) = (rect, ui_zoom, is_compact)
            }
            ViewCommand::ShowNames(shown) => self.shows_names = shown,
        }
    }

    fn frame(&mut self, size: MapSize) {
        let extent = Vec2::new(size.width as f32, size.height as f32);
        let room = Vec2::new(self.rect.width(), self.rect.height()) - 36.0;
        let whole = (room / extent).min_element().clamp(0.3, 90.0);
        (self.centre, self.scale) = match self.framing {
            Framing::Free => return,
            Framing::Opening(Some(spot)) if self.is_compact && whole < TAPPABLE * 0.75 => {
                let half = (room.max(Vec2::ZERO) / TAPPABLE).min(extent) / 2.0;
                (spot.clamp(half, extent - half), TAPPABLE)
            }
            Framing::Opening(_) | Framing::Whole => (extent / 2.0, whole),
        };
    }
}
