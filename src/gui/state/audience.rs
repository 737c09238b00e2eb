//! What the players' screen shows. It is a [`Diagram`] for players, so it keeps the same secrets as an export.

use bevy::prelude::*;

use super::phase::Phase;
use super::picking::action_at;
use super::pointer::Pointer;
use super::portraits::TokenPictures;
use super::tools::ToolState;
use super::viewpoint::Viewpoint;
use crate::diagram::{Diagram, Pictures, Style};
use crate::odds::Watch;
use crate::plugin::Shown;
use crate::scene::{Mark, Scene, Version};
use crate::sim::Action;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Audience>().add_systems(Update, follow_the_gm.in_set(Phase::Advise));
}

#[derive(Resource, Default)]
pub(crate) struct Audience(pub PlayersView);

/// The GM's own aim, and the part of the map that the GM has in sight.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct PlayersView {
    /// The scene's, and the token pictures'.
    revisions: [u64; 2],
    action: Option<Action>,
    style: Style,
}

impl PlayersView {
    /// An aim that cannot be taken leaves the map as it is.
    pub async fn draw(self, scene: &Scene, pictures: Pictures<'_>, watch: &Watch) -> Option<Diagram> {
        match Diagram::draw(scene, self.action, self.style, pictures, watch).await {
            Ok(diagram) => Some(diagram),
            Err(_) => Diagram::draw(scene, None, self.style, pictures, watch).await.ok(),
        }
    }
}

fn follow_the_gm(
    mut audience: ResMut<Audience>,
    tools: Res<ToolState>,
    (shown, pictures): (Res<Shown>, Res<TokenPictures>),
    (view, pointer): (Res<Viewpoint>, Res<Pointer>),
) {
    let style = Style {
        version: Version::Players,
        area: Some(view.in_sight(shown.scene.walls.size)),
        field_of_fire: tools.field_of_fire(),
        ..default()
    };
    let (scene, mut action) = (&*shown.scene, tools.question());
    // The aim must glide over someone hidden as it would over bare floor: a jump or a gap would show where they are.
    let is_hidden = |mark| {
        let Mark::Piece(id) = mark else { return false };
        scene.piece(id).is_some_and(|it| it.label.hidden) || scene.out_of_sight().contains(&id)
    };
    if let Some(at) = pointer
        .hovering(scene)
        .filter(|_| action == tools.hovered && action.and_then(Action::mark).is_some_and(is_hidden))
    {
        action = action_at(&scene.without_hidden(), &tools, at);
    }
    audience.0 = PlayersView { revisions: [shown.revision, pictures.revision], action, style };
}
