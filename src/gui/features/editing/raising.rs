//! Page Up, Page Down and the shifted wheel, for the editor's tools.

use bevy::prelude::*;

use crate::grid::{Height, Place};
use crate::gui::state::{Command, Pointer, Tool};
use crate::gui::toolkit::heights::{height_steps, stepped};
use crate::gui::toolkit::{PanelContext, Screen};
use crate::scene::{Edit, Piece, Scene};

/// They change the level that the height tool paints, or else raise and lower the selected pieces.
pub(super) fn hear(mut screen: Screen, mut panel: PanelContext, pointer: Res<Pointer>) -> Result {
    if panel.tools.tool.forecasts() {
        return Ok(());
    }
    let (scene, steps) = (panel.scene(), height_steps(&screen.ctx()?, pointer.at.is_some()));
    if panel.tools.tool == Tool::Height {
        panel.with_settings(|_, it| it.elevation = stepped(it.elevation, steps, Height::LIMIT * -1));
    } else if steps != 0 {
        let selected = panel.tools.selected.pieces().into_iter().filter_map(|id| scene.piece(id));
        let edits: Vec<_> =
            selected.filter_map(|piece| raised(&scene, piece, steps)).map(Edit::put).collect();
        if !edits.is_empty() {
            panel.send(Command::edit(Edit::Many(edits)));
        }
    }
    Ok(())
}

/// It comes down no lower than whatever is under it. `None` if it stays where it is.
fn raised(scene: &Scene, piece: &Piece, steps: i32) -> Option<Piece> {
    let elevation =
        stepped(piece.place.elevation, steps, scene.walls.least_elevation(piece.place).unwrap_or_default());
    (elevation != piece.place.elevation)
        .then(|| Piece { place: Place { elevation, ..piece.place }, ..piece.clone() })
}
