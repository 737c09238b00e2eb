//! How the panels share out the screen.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{self, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::theme;
use crate::gui::state::{Tool, ToolState};

/// The least room, in points, that the panels and the map need.
pub(crate) const SMALLEST: Vec2 = Vec2::new(1000.0, 600.0);
pub(crate) const LEAST_ZOOM: f32 = 0.5;
const RIGHT_WIDTH: f32 = 340.0;

/// The order of drawing. Each panel takes its room from what those before it have left.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Layout {
    Begin,
    Top,
    Toolbox,
    /// Under the toolbox, for the tool in hand.
    ToolOptions,
    /// For the tool in hand.
    Right,
    Timeline,
    Log,
    /// The [`Pointer`](crate::gui::state::Pointer) is read.
    Map,
    /// Tools act on the pointer, and paint on the map.
    Marks,
    Cursors,
    Labels,
    Windows,
    Dialogs,
    /// After every field has had the chance to take effect.
    Shortcuts,
}

pub(super) fn plugin(app: &mut App) {
    use Layout::*;
    let panels = (Begin, Top, Toolbox, ToolOptions, Right, Timeline, Log).chain();
    let map = (Map, Marks, Cursors, Labels).chain();
    app.insert_resource(Room { rest: egui::Rect::ZERO, tool_options: egui::Rect::ZERO })
        .configure_sets(EguiPrimaryContextPass, (panels, map, Windows, Dialogs, Shortcuts).chain())
        .add_systems(
            EguiPrimaryContextPass,
            (begin_layout.in_set(Begin), shield_behind_menus.after(Shortcuts)),
        );
}

/// For a system that belongs to some tools only.
pub(crate) fn with_tool(is_wanted: fn(Tool) -> bool) -> impl Fn(Res<ToolState>) -> bool + Clone {
    move |tools| is_wanted(tools.tool)
}

/// The parts of the window that no panel has taken yet.
#[derive(Resource)]
struct Room {
    rest: egui::Rect,
    tool_options: egui::Rect,
}

#[derive(SystemParam)]
pub(crate) struct Screen<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    room: ResMut<'w, Room>,
}

impl Screen<'_, '_> {
    pub fn ctx(&mut self) -> Result<egui::Context> {
        Ok(self.contexts.ctx_mut()?.clone())
    }

    fn ui(&mut self, name: &str, rect: egui::Rect) -> Result<Ui> {
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(rect);
        Ok(Ui::new(self.ctx()?, egui::Id::new(name), builder))
    }

    /// Lays something out in the room that is left, and leaves the rest to those after it.
    pub fn take(&mut self, name: &str, contents: impl FnOnce(&mut Ui)) -> Result {
        let mut ui = self.ui(name, self.room.rest)?;
        contents(&mut ui);
        self.room.rest = ui.available_rect_before_wrap();
        Ok(())
    }

    /// What it leaves of the left-hand panel is for [`tool_options`](Self::tool_options).
    pub fn toolbox(&mut self, contents: impl FnOnce(&mut Ui)) -> Result {
        let mut left = egui::Rect::ZERO;
        self.take("left", |ui| {
            let panel = egui::Panel::left("toolbox").frame(theme::panel_frame()).resizable(false);
            panel.exact_size(200.0).show(ui, |ui| {
                contents(ui);
                left = ui.available_rect_before_wrap();
            });
        })?;
        self.room.tool_options = left;
        Ok(())
    }

    pub fn tool_options(&mut self, tool: Tool, contents: impl FnOnce(&mut Ui)) -> Result {
        let mut ui = self.ui("tool options", self.room.tool_options)?;
        egui::ScrollArea::vertical().id_salt(tool as u8).auto_shrink(false).show(&mut ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            contents(ui);
        });
        Ok(())
    }

    pub fn right(&mut self, name: &'static str, contents: impl FnOnce(&mut Ui)) -> Result {
        let panel = egui::Panel::right(name).frame(theme::panel_frame()).resizable(false);
        self.take("right", |ui| _ = panel.exact_size(RIGHT_WIDTH).show(ui, contents))
    }

    /// However far it is pulled up, it leaves room for the map.
    pub fn drawer(&mut self, name: &'static str, height: f32, contents: impl FnOnce(&mut Ui)) -> Result {
        let panel = egui::Panel::bottom(name).frame(theme::panel_frame().inner_margin(egui::vec2(10.0, 6.0)));
        let heights = 60.0..=(self.room.rest.height() * 0.6).max(60.0);
        let panel = panel.resizable(true).default_size(height).size_range(heights);
        self.take(&format!("{name} drawer"), |ui| _ = panel.show(ui, contents))
    }
}

fn begin_layout(mut screen: Screen, window: Single<&Window, With<PrimaryWindow>>) -> Result {
    let ctx = screen.ctx()?;
    // A big screen gets bigger panels as well as a bigger map, and a small page smaller ones.
    let times = |size: Vec2| (window.size() / size).min_element();
    let zoom = times(Vec2::new(1700.0, 940.0)).max(times(SMALLEST).clamp(LEAST_ZOOM, 1.0));
    ctx.set_zoom_factor((zoom * 8.0).floor() / 8.0);
    // For a frame after a change of zoom, egui reports a size that the window never had.
    screen.room.rest =
        ctx.viewport_rect().union(egui::Rect::ZERO.with_max_x(SMALLEST.x).with_max_y(SMALLEST.y));
    Ok(())
}

/// The click that closes a menu or a drop-down does nothing else, since it lands on this.
fn shield_behind_menus(mut screen: Screen) -> Result {
    let ctx = screen.ctx()?;
    if egui::Popup::is_any_open(&ctx) {
        let whole = ctx.viewport_rect();
        screen.ui("shield", whole)?.allocate_rect(whole, egui::Sense::CLICK | egui::Sense::DRAG);
    }
    Ok(())
}
