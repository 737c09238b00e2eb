//! What the bar offers: each item's words, key and command.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};
use egui_phosphor::regular as icon;

use crate::gui::state::{
    Command, Dialog, FileCommand, Floating, GameCommand, Next, Pick, Platform, Situation, ToolCommand,
    ViewCommand,
};
use crate::gui::toolkit::PanelContext;
use crate::plugin::Session;
use crate::report::titles::title;
use crate::scene::Finish;
use crate::sim::Order;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MenuItem {
    New,
    Open,
    Import,
    Examples,
    Stored,
    Save,
    SaveAs,
    CopyToShare,
    Export,
    CopyLink,
    Quit,
    Undo,
    Redo,
    Fit,
    TypeDice,
    EndRound,
    /// What End round is while turns are being taken.
    NextTurn,
    Window(Floating),
}

use MenuItem::*;

pub(super) const OPENING: [MenuItem; 5] = [New, Open, Import, Examples, Stored];
pub(super) const SAVING: [MenuItem; 6] = [Save, SaveAs, CopyToShare, Export, CopyLink, Quit];
pub(super) const ON_THE_BAR: [&[MenuItem]; 6] = [
    &[Examples],
    &[Undo, Redo, Fit],
    &[Window(Floating::Armoury), Window(Floating::Quartermaster), Window(Floating::Rulings)],
    &[TypeDice, EndRound, Window(Floating::Plans)],
    &[Window(Floating::Players)],
    &[Window(Floating::Help)],
];

/// Every key that there is. One with more modifiers comes before the same key with fewer, which would match it too.
pub(super) fn bindings(platform: Platform) -> Vec<(KeyboardShortcut, MenuItem)> {
    let items = OPENING.iter().chain(&SAVING).chain(ON_THE_BAR[1..].iter().copied().flatten());
    let keyed = items.filter(|it| it.is_offered(platform)).filter_map(|it| Some((it.key(platform)?, *it)));
    let mut bindings: Vec<_> =
        keyed.chain([(KeyboardShortcut::new(Modifiers::COMMAND, Key::Y), Redo)]).collect();
    bindings.sort_by_key(|(key, _)| !(key.modifiers.shift || key.modifiers.alt));
    bindings
}

/// For a page, which must take these from the browser.
#[cfg(any(test, target_family = "wasm"))]
pub(crate) fn shortcuts(platform: Platform) -> impl Iterator<Item = KeyboardShortcut> {
    bindings(platform).into_iter().map(|(key, _)| key)
}

impl MenuItem {
    pub fn is_offered(self, platform: Platform) -> bool {
        match self {
            Stored | CopyLink => platform == Platform::Page,
            CopyToShare | Quit => platform == Platform::Desktop,
            _ => true,
        }
    }

    /// Its icon, name and tooltip.
    pub fn words(self) -> [&'static str; 3] {
        match self {
            New => [icon::FILE, "New…", "Start on a blank map"],
            Open => [icon::FOLDER_OPEN, "Open…", "Open a scene, a map or a picture"],
            Import => [icon::MAP_TRIFOLD, "Import a map…", "From Universal VTT, Foundry or a plain picture"],
            Examples => [icon::SQUARES_FOUR, "Examples", "Open one of the example scenes"],
            Stored => [icon::ARCHIVE, "Stored scenes…", "The scenes that this browser holds"],
            Save => [icon::FLOPPY_DISK, "Save", "Save the scene as it stands"],
            SaveAs => [icon::FLOPPY_DISK_BACK, "Save as…", "Save the scene to another file"],
            CopyToShare => {
                [icon::PACKAGE, "Save a copy to share…", "One file, with the picture and house rules in it"]
            }
            Export => [icon::EXPORT, "Export…", "A diagram, or the map for another tabletop"],
            CopyLink => {
                [icon::LINK, "Copy a link…", "A link that opens this scene, for the players or the GM"]
            }
            Quit => [icon::SIGN_OUT, "Quit", "Close Throughshot"],
            Undo => [icon::ARROW_COUNTER_CLOCKWISE, "Undo", "Take back the last shot or edit, whole"],
            Redo => [icon::ARROW_CLOCKWISE, "Redo", "Do it again, with the same dice"],
            Fit => [icon::CORNERS_OUT, "Fit", "Show the whole map"],
            TypeDice => [icon::DICE_FIVE, "Table dice", "Throw real dice and type them in"],
            EndRound => [icon::HOURGLASS, "End round", "Everyone follows their orders, and time passes"],
            NextTurn => [icon::CARET_RIGHT, "Next turn", "End this turn, and begin the next"],
            Window(Floating::Help) => [icon::QUESTION, "Help", "Every key, the map's legend, and the rules"],
            Window(Floating::Armoury) => {
                [icon::BOOK_OPEN, "Armoury", "Every weapon and its rules, and making your own"]
            }
            Window(Floating::Quartermaster) => {
                [icon::COINS, "Quartermaster", "Cost, weight and shots of a loadout"]
            }
            Window(Floating::Rulings) => {
                [icon::SCALES, "Rulings", "The rulebook, and the switches for what it leaves open"]
            }
            Window(Floating::Plans) => [icon::CHART_LINE_UP, "Plans", "Save plans, and see which wins"],
            Window(Floating::Players) => {
                [icon::MONITOR, "Players", "A second window for the table, without the secrets"]
            }
        }
    }

    /// A browser keeps Ctrl+N, F5 and F6 for itself.
    pub fn key(self, platform: Platform) -> Option<KeyboardShortcut> {
        let (plain, command, shifted) =
            (Modifiers::NONE, Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let (modifiers, key) = match (self, platform) {
            (New, Platform::Desktop) => (command, Key::N),
            (New, Platform::Page) => (Modifiers::ALT, Key::N),
            (Open, _) => (command, Key::O),
            (Import, _) => (command, Key::I),
            (Examples, _) => (command, Key::E),
            (Stored, _) => (Modifiers::ALT, Key::O),
            (Save, _) => (command, Key::S),
            (SaveAs, _) => (shifted, Key::S),
            (CopyToShare, _) => return None,
            (Export, _) => (shifted, Key::E),
            (CopyLink, _) => (shifted, Key::L),
            (Quit, _) => (command, Key::Q),
            (Undo, _) => (command, Key::Z),
            (Redo, _) => (shifted, Key::Z),
            (Fit, _) => (plain, Key::Home),
            (TypeDice, _) => (plain, Key::T),
            (EndRound | NextTurn, _) => (plain, Key::N),
            (Window(Floating::Help), _) => (plain, Key::F1),
            (Window(Floating::Armoury), _) => (plain, Key::F2),
            (Window(Floating::Quartermaster), _) => (plain, Key::F3),
            (Window(Floating::Rulings), _) => (plain, Key::F4),
            (Window(Floating::Plans), Platform::Desktop) => (plain, Key::F5),
            (Window(Floating::Plans), Platform::Page) => (plain, Key::F8),
            (Window(Floating::Players), Platform::Desktop) => (plain, Key::F6),
            (Window(Floating::Players), Platform::Page) => (plain, Key::F9),
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    /// Whether a text field has its own use for the key.
    pub fn yields_to_typing(self) -> bool {
        matches!(self, Undo | Redo | Fit | TypeDice | EndRound | NextTurn)
    }
}

/// A button and its key go through this alike.
#[derive(SystemParam)]
pub(super) struct Menu<'w> {
    pub panel: PanelContext<'w>,
    pub platform: Res<'w, Platform>,
    session: Res<'w, Session>,
    situation: Res<'w, Situation>,
}

impl Menu<'_> {
    pub fn meant_by(&self, item: MenuItem) -> MenuItem {
        if item == EndRound && self.panel.shown.scene.setting.turn.is_some() { NextTurn } else { item }
    }

    /// Undo and redo name what they would do.
    pub fn tip(&self, item: MenuItem) -> String {
        let game = &self.session.game;
        match item {
            Undo if let Some(turn) = game.past().last() => format!("Undo {}", title(turn)),
            Redo if let Some(turn) = game.future().next() => format!("Redo {}", title(turn)),
            _ => item.words()[2].into(),
        }
    }

    pub fn is_enabled(&self, item: MenuItem) -> bool {
        match item {
            Undo => !self.session.game.past().is_empty(),
            Redo => self.session.game.can_redo(),
            EndRound | NextTurn => self.situation.ending.is_none(),
            _ => true,
        }
    }

    pub fn is_lit(&self, item: MenuItem) -> bool {
        match item {
            TypeDice => self.panel.tools.types_dice,
            Window(window) => self.panel.windows.has(window),
            _ => false,
        }
    }

    pub fn choose(&mut self, item: MenuItem) {
        let item = self.meant_by(item);
        let command: Command = match item {
            _ if !self.is_enabled(item) => return,
            New => Dialog::New.into(),
            Open => FileCommand::Pick(Pick::Open).into(),
            Import => FileCommand::Pick(Pick::Import).into(),
            Examples => Dialog::Gallery.into(),
            Stored => FileCommand::ShowStored.into(),
            Save => FileCommand::Save(None).into(),
            SaveAs => FileCommand::Pick(Pick::SaveAs(None)).into(),
            CopyToShare => FileCommand::Pick(Pick::CopyToShare).into(),
            Export => Dialog::Export.into(),
            CopyLink => Dialog::Link.into(),
            Quit => FileCommand::Leave(Next::Quit).into(),
            Undo => GameCommand::Undo.into(),
            Redo => GameCommand::Redo.into(),
            Fit => ViewCommand::Fit.into(),
            TypeDice => ToolCommand::TypeDice(!self.is_lit(item)).into(),
            EndRound => GameCommand::Order(Order::Round).into(),
            NextTurn => GameCommand::Order(Order::Next(Finish::AsUsual)).into(),
            Window(window) => Command::Show(window, !self.is_lit(item)),
        };
        self.panel.send(command);
    }
}
