//! What a hover, a click and a drag on the map mean to Aim, Blast, Area and Measure.

use bevy::prelude::*;

use crate::gui::state::{
    AreaChoice, Drag, Pointer, PointerEvent, Tool, ToolCommand, action_at, measure, piece_under, square_at,
};
use crate::gui::toolkit::heights::{height_steps, stepped_aim};
use crate::gui::toolkit::{PanelContext, Screen};

pub(super) fn follow(mut panel: PanelContext, pointer: Res<Pointer>) {
    let scene = panel.scene();
    let hovered = pointer.hovering(&scene).and_then(|at| action_at(&scene, &panel.tools, at));
    // A finger asks nothing until it is lifted, or a card that grew would move the map from under it.
    let asked = hovered.filter(|_| !pointer.is_touch);
    if panel.tools.hovered != asked {
        panel.send(ToolCommand::Hover(asked));
    }
    match (&pointer.event, hovered) {
        // The second click of a double click would fire again, and a finger could not see the odds first.
        (Some(PointerEvent::Click { again: false, .. }), Some(action))
            if panel.tools.tool != Tool::Measure && !pointer.is_touch =>
        {
            panel.send(ToolCommand::Pin(action));
            panel.act(action);
        }
        (Some(PointerEvent::Click { .. } | PointerEvent::RightClick { .. }), Some(action)) => {
            panel.send(ToolCommand::Pin(action));
        }
        (Some(PointerEvent::Click { at, .. }), None) if panel.tools.tool == Tool::Area => {
            // A line or cone starts at whoever is clicked. An effect keeps its figures, since the GM chose them.
            if let Some(user) = piece_under(&scene, *at).filter(|it| it.creature.is_some()) {
                let area = AreaChoice { by: Some(user.id), ..panel.tools.settings.area };
                panel.send(ToolCommand::TakeArea(area));
            }
        }
        _ => {}
    }
    if let (Some(Drag::Measure { from }), Some(to)) = (pointer.dragged(), pointer.at) {
        let extent = Vec2::new(scene.walls.size.width as f32, scene.walls.size.height as f32);
        let [from, to] = [*from, to].map(|at| at.clamp(Vec2::ZERO, extent - 0.01));
        let settings = &panel.tools.settings;
        let laid = match panel.tools.tool {
            Tool::Area => settings.area.laid(from, to, settings.aim_height),
            _ => measure(&panel.tools, from, to),
        };
        match laid {
            Some(action) => panel.send(ToolCommand::Pin(action)),
            None if panel.tools.tool == Tool::Measure && settings.template.is_none() => {
                panel.send(ToolCommand::Rule([from, to].map(square_at)))
            }
            None => {}
        }
    }
}

pub(super) fn raise_the_aim(mut screen: Screen, mut panel: PanelContext, pointer: Res<Pointer>) -> Result {
    if matches!(panel.tools.tool, Tool::Aim | Tool::Area) {
        let steps = height_steps(&screen.ctx()?, pointer.at.is_some());
        panel.with_settings(|_, it| it.aim_height = stepped_aim(it.aim_height, steps));
    }
    Ok(())
}
