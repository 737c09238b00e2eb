//! With `?labels` in the address, the page is told where each widget is, so that a script can find it on the canvas.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiOutput};

use serde_json::json;

use super::js;
use crate::gui::state::Viewpoint;

pub(super) fn plugin(app: &mut App) {
    if js::wants_labels() {
        app.add_systems(Last, publish);
    }
}

fn publish(context: Single<(&mut EguiContext, &EguiOutput)>, view: Res<Viewpoint>) {
    let (mut context, output) = context.into_inner();
    context.get_mut().enable_accesskit();
    let nodes = output.platform_output.accesskit_update.iter().flat_map(|tree| &tree.nodes);
    let zoom = f64::from(view.ui_zoom);
    let widgets = nodes.filter_map(|(_, node)| {
        let (text, it) = (node.label().or(node.value())?, node.bounds()?);
        Some(json!({ "text": text, "box": ([it.x0, it.y0, it.x1, it.y1].map(|n| n * zoom)) }))
    });
    let corner = view.to_screen(Vec2::ZERO) * view.ui_zoom;
    let map = [corner.x, corner.y, view.scale * view.ui_zoom];
    js::show_labels(&json!({ "widgets": widgets.collect::<Vec<_>>(), "map": map }).to_string());
}
