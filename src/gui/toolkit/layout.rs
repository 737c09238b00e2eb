//! How the panels share out the screen.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{self, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::form_factor::{CARD_WIDTH, FormFactor, ROOM_FOR_PANELS};
use super::theme;
use crate::gui::state::{Tool, ToolState, Touchscreen};

/// What is pulled out over the map on a compact screen, one at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sheet {
    Tools,
    /// The right-hand panel.
    Details,
    Log,
}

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
    app.insert_resource(Room {
        rest: egui::Rect::ZERO,
        tool_options: None,
        is_compact: false,
        is_on_its_side: false,
        sheet: None,
    })
    .configure_sets(EguiPrimaryContextPass, (panels, map, Windows, Dialogs, Shortcuts).chain())
    .add_systems(EguiPrimaryContextPass, (begin_layout.in_set(Begin), shield_behind_menus.after(Shortcuts)));
}

/// For a system that belongs to some tools only.
pub(crate) fn with_tool(is_wanted: fn(Tool) -> bool) -> impl Fn(Res<ToolState>) -> bool + Clone {
    move |tools| is_wanted(tools.tool)
}

/// The parts of the window that no panel has taken yet.
#[derive(Resource)]
struct Room {
    rest: egui::Rect,
    tool_options: Option<egui::Rect>,
    is_compact: bool,
    /// Compact, but with room for a sheet beside the map. One is then always out.
    is_on_its_side: bool,
    sheet: Option<Sheet>,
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

    pub fn is_compact(&self) -> bool {
        self.room.is_compact
    }

    pub fn sheet(&self) -> Option<Sheet> {
        self.room
            .sheet
            .filter(|_| self.room.is_compact)
            .or(self.room.is_on_its_side.then_some(Sheet::Details))
    }

    pub fn pull_out(&mut self, sheet: Option<Sheet>) {
        self.room.sheet = sheet;
    }

    /// `usual` on a wide screen. On a compact one it is a sheet, at the bottom or where there is room at the side.
    fn panel(
        &mut self,
        sheet: Sheet,
        name: &'static str,
        usual: egui::Panel,
        contents: impl FnOnce(&mut Ui),
    ) -> Result {
        let (room, id) = (self.room.rest.size(), egui::Id::new((name, "sheet")));
        let fixed = |panel: egui::Panel| panel.frame(theme::panel_frame()).resizable(false);
        let panel = match self.sheet() {
            _ if !self.room.is_compact => usual,
            open if open != Some(sheet) => return Ok(()),
            _ if self.room.is_on_its_side => fixed(egui::Panel::right(id)).exact_size(CARD_WIDTH),
            _ => fixed(egui::Panel::bottom(id)).exact_size((room.y * 0.6).min(460.0).floor()),
        };
        self.take(&format!("{name} panel"), |ui| _ = panel.show(ui, contents))
    }

    /// What it leaves of the left-hand panel is for [`tool_options`](Self::tool_options).
    pub fn toolbox(&mut self, contents: impl FnOnce(&mut Ui)) -> Result {
        let (panel, mut left) =
            (egui::Panel::left("toolbox").frame(theme::panel_frame()).resizable(false), None);
        self.panel(Sheet::Tools, "toolbox", panel.exact_size(200.0), |ui| {
            contents(ui);
            left = Some(ui.available_rect_before_wrap());
        })?;
        self.room.tool_options = left;
        Ok(())
    }

    pub fn tool_options(&mut self, tool: Tool, contents: impl FnOnce(&mut Ui)) -> Result {
        let Some(room) = self.room.tool_options else { return Ok(()) };
        let mut ui = self.ui("tool options", room)?;
        egui::ScrollArea::vertical().id_salt(tool as u8).min_scrolled_height(0.0).auto_shrink(false).show(
            &mut ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                contents(ui);
            },
        );
        Ok(())
    }

    pub fn right(&mut self, name: &'static str, contents: impl FnOnce(&mut Ui)) -> Result {
        let panel = egui::Panel::right(name).frame(theme::panel_frame()).resizable(false);
        self.panel(Sheet::Details, name, panel.exact_size(CARD_WIDTH), contents)
    }

    /// However far it is pulled up, it leaves room for the map.
    pub fn drawer(&mut self, name: &'static str, height: f32, contents: impl FnOnce(&mut Ui)) -> Result {
        let heights = 60.0..=(self.room.rest.height() * 0.6).max(60.0);
        let panel = egui::Panel::bottom(name).frame(strip_frame()).resizable(true);
        self.panel(Sheet::Log, name, panel.default_size(height).size_range(heights), contents)
    }

    /// Under the map, as tall as what is in it.
    pub fn strip(&mut self, name: &'static str, contents: impl FnOnce(&mut Ui)) -> Result {
        let panel = egui::Panel::bottom(egui::Id::new((name, "strip"))).frame(strip_frame()).resizable(false);
        self.take(&format!("{name} strip"), |ui| _ = panel.show(ui, contents))
    }

    /// The gist of the right-hand panel, on a compact screen with no sheet out.
    pub fn gist(&mut self, name: &'static str, contents: impl FnOnce(&mut Ui)) -> Result {
        if self.room.is_compact && self.sheet().is_none() { self.strip(name, contents) } else { Ok(()) }
    }
}

fn strip_frame() -> egui::Frame {
    theme::panel_frame().inner_margin(egui::vec2(10.0, 6.0))
}

fn begin_layout(
    mut screen: Screen,
    window: Single<&Window, With<PrimaryWindow>>,
    touchscreen: Option<Res<Touchscreen>>,
) -> Result {
    let (ctx, form) = (screen.ctx()?, FormFactor::of(window.size(), touchscreen.is_some()));
    form.apply(&ctx);
    // For a frame after a change of zoom, egui reports a size that the window never had.
    let least = if form.is_compact { Vec2::new(240.0, 160.0) } else { ROOM_FOR_PANELS };
    screen.room.rest = ctx.viewport_rect().union(egui::Rect::ZERO.with_max_x(least.x).with_max_y(least.y));
    screen.room.is_compact = form.is_compact;
    let size = window.size() / form.zoom;
    screen.room.is_on_its_side = form.is_compact && size.x > size.y.max(1.7 * CARD_WIDTH);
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
