//! The way that a dragged token would walk.

use bevy::prelude::*;

use super::phase::Phase;
use super::pointer::{Drag, Pointer};
use crate::plugin::Session;
use crate::sim::Route;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DraggedRoute>().add_systems(Update, find.in_set(Phase::Derive));
}

#[derive(Resource, Default)]
pub(crate) enum DraggedRoute {
    /// Nothing that walks is being dragged by itself.
    #[default]
    None,
    Found(Route),
    NoWay,
}

fn find(pointer: Res<Pointer>, mut session: ResMut<Session>, mut route: ResMut<DraggedRoute>) {
    let scene = session.game.scene().clone();
    let walker = match &pointer.drag {
        Some(Drag::Carry { ids, by, .. }) if ids.len() == 1 && *by != IVec2::ZERO => scene
            .piece(ids[0])
            .filter(|it| it.creature.as_ref().is_some_and(|it| it.is_standing()))
            .map(|it| (it.id, it.place.at.offset(by.x, by.y))),
        _ => None,
    };
    *route = walker.filter(|(_, to)| scene.walls.size.holds(*to)).map_or(DraggedRoute::None, |(id, to)| {
        session.game.sim().route(id, to).map_or(DraggedRoute::NoWay, DraggedRoute::Found)
    });
}
