//! Where the selected piece can move to, and the squares that its orders name.

use bevy::prelude::*;
use bevy_egui::egui::Align2;

use crate::grid::Place;
use crate::gui::state::{Phase, Situation, Viewpoint};
use crate::gui::toolkit::theme::{CALM, POWDER, color};
use crate::gui::toolkit::{Canvas, PanelContext, Screen, despawn_all, on_square, tag, wash};
use crate::report::figures::capital;
use crate::scene::{Mark, PieceId, Verb};

pub(super) fn plugin(app: &mut App) {
    let shade = |mut commands: Commands, situation: Res<Situation>| {
        for square in &situation.reach {
            commands.spawn((InReach, on_square(*square, wash(color(CALM).with_alpha(0.16)))));
        }
    };
    let reshade = (despawn_all::<InReach>, shade).chain().run_if(resource_changed::<Situation>);
    app.add_systems(Update, reshade.in_set(Phase::Mirror));
}

#[derive(Component)]
struct InReach;

impl Canvas<'_> {
    /// The squares that a piece's standing orders name.
    fn ordered_squares(&self, by: PieceId) {
        for order in self.scene.setting.orders.iter().filter(|it| it.by == by && !it.done) {
            let at = order.at.and_then(Mark::square);
            for (square, verb) in [(at, order.verb), (order.move_to, Verb::Move)] {
                let Some(rect) = square.map(|it| self.view.rect_of(Place::one(it))) else { continue };
                self.boxed(rect, POWDER);
                tag(
                    &self.painter,
                    rect.center_top(),
                    Align2::CENTER_BOTTOM,
                    &capital(&verb.phrase()),
                    POWDER,
                );
            }
        }
    }
}

pub(super) fn paint(mut screen: Screen, panel: PanelContext, view: Res<Viewpoint>) -> Result {
    let canvas = Canvas::new(screen.ctx()?, &view, &panel.shown.scene);
    panel.tools.actor().into_iter().for_each(|id| canvas.ordered_squares(id));
    Ok(())
}
