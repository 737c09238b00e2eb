//! A number typed over a token opens the box, and not a letter of what follows is lost.

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key};

use super::entry::{Typed, field_id};
use crate::gui::state::{Dialog, Notice, Pointer, Tool, ToolState, piece_under};
use crate::gui::toolkit::{PanelContext, Screen, is_asking};
use crate::scene::{Mark, Piece, PieceId, Scene};

pub(super) fn hear(
    mut screen: Screen,
    mut panel: PanelContext,
    (pointer, dialog): (Res<Pointer>, Res<Dialog>),
    mut typed: ResMut<Typed>,
) -> Result {
    let ctx = screen.ctx()?;
    if !matches!(*dialog, Dialog::Change(_)) {
        *typed = default();
        let first = ctx.input(|input| {
            input
                .events
                .iter()
                .find_map(|it| if let Event::Text(text) = it { text.chars().next() } else { None })
        });
        let opens = first.is_some_and(|it| it.is_ascii_digit() || "+-xX".contains(it));
        if !opens || is_asking(&ctx) || ctx.egui_wants_keyboard_input() || pointer.drag.is_some() {
            return Ok(());
        }
        match targets(&panel.shown.scene, &panel.tools, &pointer) {
            ids if ids.is_empty() => {
                panel.send(Notice::News("Point at a creature or select it, and then type.".into()));
                return Ok(());
            }
            ids => panel.send(Dialog::Change(ids)),
        }
    } else if ctx.memory(|memory| memory.has_focus(field_id())) {
        return Ok(());
    }
    // The field gets the keys only once it has been laid out, some frames from now.
    ctx.input_mut(|input| {
        input.events.retain(|event| match event {
            Event::Text(text) => {
                let is_the_opener =
                    typed.text.is_empty() && !typed.has_begun && text.eq_ignore_ascii_case("x");
                typed.text += if is_the_opener { "" } else { text };
                typed.has_begun = true;
                false
            }
            Event::Key { key: Key::Escape, .. } => true,
            Event::Key { key, pressed, .. } => {
                typed.is_entered |= *pressed && *key == Key::Enter;
                if *pressed && *key == Key::Backspace {
                    typed.text.pop();
                }
                false
            }
            _ => true,
        });
    });
    Ok(())
}

/// Whoever is pointed at, with the rest of the selection if they are in it. Else the selection, or the aim's target.
fn targets(scene: &Scene, tools: &ToolState, pointer: &Pointer) -> Vec<PieceId> {
    let can_be_hurt = |it: &&Piece| it.creature.is_some() || (it.container.is_some() && !it.is_gone());
    let shows_selection = !tools.tool.forecasts() && !matches!(tools.tool, Tool::Coach | Tool::Fog);
    let chosen = match tools.question().and_then(|it| it.mark()) {
        Some(Mark::Piece(id)) => vec![id],
        _ if shows_selection => tools.selected.pieces(),
        _ => Vec::new(),
    };
    let pointed = pointer.hovering(scene).and_then(|at| piece_under(scene, at)).filter(can_be_hurt);
    let ids = pointed.filter(|it| !chosen.contains(&it.id)).map_or(chosen, |it| vec![it.id]);
    ids.into_iter().filter_map(|id| scene.piece(id)).filter(can_be_hurt).map(|it| it.id).collect()
}
