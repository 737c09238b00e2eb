//! The whole window with no display, driven by labels, the mouse and the keys as a user would.

mod browser;
mod input;
mod looking;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::render::sync_world::SyncWorldPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowResolution};
use bevy::winit::{UpdateMode, WinitPlugin, WinitSettings};
use bevy_egui::egui::OutputCommand;
use bevy_egui::{EguiContext, EguiFullOutput, EguiOutput, EguiPlugin, EguiPostUpdateSet};
use tempfile::TempDir;

pub(crate) use self::browser::Browser;
use super::app::AppPlugin;
use super::desktop::Desktop;
use crate::disk::{self, Opened};
use crate::gui::state::{Command, CreatureCommand, HostRequest, Phase, Platform, Redraw};
use crate::plugin::Shown;
use crate::scene::{Piece, Scene};

const FRAME: Duration = Duration::from_millis(100);

pub(crate) struct Gui {
    pub app: App,
    /// The GM's files, and the program's own.
    folder: Arc<TempDir>,
    window: Entity,
    widgets: Option<kittest::State>,
    /// The hints of a first start were on show, and have been dismissed.
    pub was_hinted: bool,
}

/// Tests leave the real clipboard alone.
#[derive(Resource, Default)]
pub(crate) struct Clipboard(pub String);

impl Gui {
    /// A scene on a desktop, from the file `scene.toml`.
    pub fn with_scene(text: &str) -> Self {
        Self::with_files(&[("scene.toml", text.as_bytes())])
    }

    /// It opens the first.
    pub fn with_files(files: &[(&str, &[u8])]) -> Self {
        let folder = Arc::new(TempDir::new().unwrap());
        files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        Self::on_desktop(disk::open_scene(&folder.path().join(files[0].0)).unwrap(), folder)
    }

    pub fn example(name: &str) -> Self {
        Self::on_desktop(disk::open_scene(Path::new(name)).unwrap(), Arc::new(TempDir::new().unwrap()))
    }

    /// By way of File > New.
    pub fn blank() -> Self {
        let mut gui = Self::example("gatehouse");
        gui.click_all(&["File", "New…", "Create"]);
        gui
    }

    /// Ends with no chance to tidy up, and starts again on an example.
    pub fn kill_and_restart(self) -> Self {
        let folder = self.folder.clone();
        drop(self);
        Self::on_desktop(disk::open_scene(Path::new("gatehouse")).unwrap(), folder)
    }

    fn on_desktop(opened: Opened, folder: Arc<TempDir>) -> Self {
        let desktop =
            Desktop { own_folder: Some(folder.path().join("own")), start_folder: folder.path().into() };
        Self::start(AppPlugin { opened, seed: 1, platform: Platform::Desktop }, desktop, folder)
    }

    fn start(window: AppPlugin, host: impl Plugin, folder: Arc<TempDir>) -> Self {
        // Tall, so that little needs scrolling to.
        let screen = Window { resolution: WindowResolution::new(1500, 1200), ..default() };
        let no_gpu = WgpuSettings { backends: None, ..default() };
        let engine = DefaultPlugins
            .set(WindowPlugin { primary_window: Some(screen), close_when_requested: false, ..default() })
            .set(RenderPlugin { render_creation: no_gpu.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins((engine, SyncWorldPlugin, EguiPlugin::default(), window, host))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .init_resource::<Clipboard>()
            .add_systems(Update, read_clipboard.in_set(Phase::Mirror))
            .add_systems(Update, |mut it: Single<&mut EguiContext>| it.get_mut().enable_accesskit())
            .add_systems(
                PostUpdate,
                copy.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
            );
        app.finish();
        app.cleanup();
        let window =
            app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
        let mut gui = Self { app, folder, window, widgets: None, was_hinted: false };
        gui.settle();
        gui.was_hinted = gui.sees("Got it");
        if gui.was_hinted {
            gui.click("Got it");
        }
        gui
    }

    /// Returns whether it asks for another frame at once.
    pub fn frame(&mut self) -> bool {
        self.app.update();
        let world = self.app.world_mut();
        let mut output = world.query::<&mut EguiOutput>().single_mut(world).unwrap();
        self.widgets = output.platform_output.accesskit_update.take().map(kittest::State::new);
        world.resource_mut::<Messages<RequestRedraw>>().drain().count() > 0
    }

    /// How long it would now sleep for, if left alone.
    pub fn sleep(&self) -> Duration {
        match self.app.world().resource::<WinitSettings>().focused_mode {
            UpdateMode::Reactive { wait, .. } => wait,
            UpdateMode::Continuous => Duration::ZERO,
        }
    }

    /// Draws frames for as long as the real window would, and waits for any work in the background.
    pub fn settle(&mut self) {
        let start = Instant::now();
        loop {
            let is_drawing = self.frame();
            // Its clock stands still while it waits, or a slow machine would outlast a notice.
            let is_waiting = !is_drawing && self.sleep() == Redraw::POLL;
            self.app.insert_resource(TimeUpdateStrategy::ManualDuration(if is_waiting {
                Duration::ZERO
            } else {
                FRAME
            }));
            if is_waiting {
                std::thread::sleep(Duration::from_millis(5));
            } else if !is_drawing {
                return;
            }
            assert!(start.elapsed() < Duration::from_secs(120), "the window never came to rest");
        }
    }

    pub fn wait(&mut self, time: Duration) {
        (0..time.div_duration_f32(FRAME) as u32).for_each(|_| _ = self.frame());
        self.settle();
    }

    pub fn wait_for(&mut self, text: &str) {
        let has_come = (0..2000).any(|_| {
            self.frame();
            self.sees(text)
        });
        assert!(has_come, "never saw `{text}` in {:#?}", self.texts());
        self.settle();
    }

    /// For what is shown only while work is going on.
    #[track_caller]
    pub fn wait_while_busy_for(&mut self, text: &str) {
        while !self.sees(text) {
            assert!(self.frame() || self.sleep() == Redraw::POLL, "it finished without saying `{text}`");
        }
    }

    /// The entities that have a component.
    pub fn count<C: Component>(&mut self) -> usize {
        self.app.world_mut().query::<&C>().iter(self.app.world()).count()
    }

    pub fn scene(&self) -> Arc<Scene> {
        self.app.world().resource::<Shown>().scene.clone()
    }

    pub fn piece(&self, id: &str) -> Piece {
        self.scene().find(id).unwrap().clone()
    }

    pub fn hp(&self, id: &str) -> i32 {
        self.piece(id).creature.unwrap().hp
    }

    /// Copies it in another program, comes back, and presses Paste.
    pub fn paste(&mut self, text: &str) {
        self.app.insert_resource(Clipboard(text.into()));
        self.click("Paste");
    }

    pub fn title(&self) -> &str {
        &self.app.world().get::<Window>(self.window).unwrap().title
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

fn copy(mut output: Single<&mut EguiFullOutput>, mut clipboard: ResMut<Clipboard>) {
    for command in output.0.iter_mut().flat_map(|it| it.platform_output.commands.drain(..)) {
        if let OutputCommand::CopyText(text) = command {
            clipboard.0 = text;
        }
    }
}

fn read_clipboard(
    mut requests: MessageReader<HostRequest>,
    clipboard: Res<Clipboard>,
    mut outbox: MessageWriter<Command>,
) {
    let asked = requests.read().filter(|it| matches!(it, HostRequest::ReadClipboard));
    outbox.write_batch(asked.map(|_| CreatureCommand::Paste(clipboard.0.clone()).into()));
}

/// A plain PNG. Tests tell pictures apart by their width.
pub(crate) fn picture(width: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(width, 350).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}
