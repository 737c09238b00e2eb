//! The bar along the top, and the keys that go with it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Key, KeyboardShortcut, Modifiers, Ui};
use egui_phosphor::regular as icon;

use crate::gui::Command;
use crate::gui::command::Next;
use crate::gui::desk::Desk;
use crate::gui::dialogs::{Dialog, Windows};
use crate::gui::map::Viewpoint;
use crate::gui::session::Session;
use crate::gui::theme::{self, Screen};
use crate::gui::widgets::strong;
use crate::sim::Order;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    New,
    Open,
    Examples,
    Save,
    SaveAs,
    Quit,
    Undo,
    Redo,
    Fit,
    Armoury,
    Quartermaster,
    Rulings,
    TypeDice,
    EndRound,
    Plans,
}

impl Item {
    /// Those with Shift come before the same key without it.
    const ALL: [Self; 15] = [
        Self::SaveAs,
        Self::Redo,
        Self::New,
        Self::Open,
        Self::Examples,
        Self::Save,
        Self::Quit,
        Self::Undo,
        Self::Fit,
        Self::Armoury,
        Self::Quartermaster,
        Self::Rulings,
        Self::TypeDice,
        Self::EndRound,
        Self::Plans,
    ];

    /// Its icon, name, tooltip and key.
    fn about(self) -> (&'static str, &'static str, &'static str, KeyboardShortcut) {
        let (plain, command) = (
            |key| KeyboardShortcut::new(Modifiers::NONE, key),
            |key| KeyboardShortcut::new(Modifiers::COMMAND, key),
        );
        let shifted = |key| KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            Self::New => (icon::FILE, "New…", "Start on a blank map", command(Key::N)),
            Self::Open => (icon::FOLDER_OPEN, "Open…", "Open a scene file", command(Key::O)),
            Self::Examples => {
                (icon::SQUARES_FOUR, "Examples", "Open one of the example scenes", command(Key::E))
            }
            Self::Save => (icon::FLOPPY_DISK, "Save", "Save the scene as it stands", command(Key::S)),
            Self::SaveAs => {
                (icon::FLOPPY_DISK_BACK, "Save as…", "Save the scene to another file", shifted(Key::S))
            }
            Self::Quit => (icon::SIGN_OUT, "Quit", "Close Throughshot", command(Key::Q)),
            Self::Undo => (
                icon::ARROW_COUNTER_CLOCKWISE,
                "Undo",
                "Take back the last shot or edit, whole",
                command(Key::Z),
            ),
            Self::Redo => (icon::ARROW_CLOCKWISE, "Redo", "Do it again, with the same dice", shifted(Key::Z)),
            Self::Fit => (icon::CORNERS_OUT, "Fit", "Show the whole map", plain(Key::Home)),
            Self::Armoury => (icon::BOOK_OPEN, "Armoury", "Every item's figures", plain(Key::F2)),
            Self::Quartermaster => {
                (icon::COINS, "Quartermaster", "Cost, weight and shots of a loadout", plain(Key::F3))
            }
            Self::Rulings => (
                icon::SCALES,
                "Rulings",
                "The rulebook, and the switches for what it leaves open",
                plain(Key::F4),
            ),
            Self::Plans => (icon::CHART_LINE_UP, "Plans", "Save plans, and see which wins", plain(Key::F5)),
            Self::TypeDice => {
                (icon::DICE_FIVE, "Table dice", "Throw real dice and type them in", plain(Key::T))
            }
            Self::EndRound => (
                icon::HOURGLASS,
                "End round",
                "Everyone follows their orders, and time passes",
                plain(Key::N),
            ),
        }
    }

    fn button(self, ui: &mut Ui, lit: bool, enabled: bool) -> Option<Self> {
        let (icon, name, tip, key) = self.about();
        let (text, key) = (format!("{icon} {name}"), ui.ctx().format_shortcut(&key));
        let button = if egui::containers::menu::is_in_menu(ui) {
            Button::new(text).shortcut_text(&key)
        } else {
            Button::selectable(lit, text)
        };
        let tip = format!("{tip} ({key})");
        ui.add_enabled(enabled, button)
            .on_hover_text(&tip)
            .on_disabled_hover_text(&tip)
            .clicked()
            .then_some(self)
    }
}

pub(super) fn show(
    mut screen: Screen,
    mut desk: Desk,
    session: Res<Session>,
    mut dialog: ResMut<Dialog>,
    mut windows: ResMut<Windows>,
    mut view: ResMut<Viewpoint>,
) -> Result {
    let mut chosen = Vec::new();
    screen.take("top", |ui| {
        egui::Panel::top("menu").frame(theme::panel_frame().inner_margin(egui::vec2(8.0, 5.0))).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    egui::containers::menu::MenuButton::from_button(Button::selectable(
                        false,
                        format!("{} File", icon::LIST),
                    ))
                    .ui(ui, |ui| {
                        let items =
                            [Item::New, Item::Open, Item::Examples, Item::Save, Item::SaveAs, Item::Quit];
                        chosen.extend(items.into_iter().filter_map(|item| item.button(ui, false, true)));
                    });
                    let groups: [&[(Item, bool, bool)]; 4] = [
                        &[(Item::Examples, false, true)],
                        &[
                            (Item::Undo, false, !session.game.past().is_empty()),
                            (Item::Redo, false, session.game.can_redo()),
                            (Item::Fit, false, true),
                        ],
                        &[
                            (Item::Armoury, windows.armoury, true),
                            (Item::Quartermaster, windows.quartermaster, true),
                            (Item::Rulings, windows.rulings, true),
                        ],
                        &[
                            (Item::TypeDice, desk.hand.types_dice, true),
                            (Item::EndRound, false, true),
                            (Item::Plans, windows.plans, true),
                        ],
                    ];
                    for group in groups {
                        chosen.extend(
                            group.iter().filter_map(|&(item, lit, enabled)| item.button(ui, lit, enabled)),
                        );
                        ui.separator();
                    }
                    let scene = &desk.shown.scene;
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                        ui.add(
                            egui::Label::new(egui::RichText::new(&scene.rules.book().name).weak()).truncate(),
                        );
                        ui.add_space(8.0);
                        ui.add(egui::Label::new(strong(&*scene.setting.name)).truncate())
                            .on_hover_text(&*scene.setting.about);
                    });
                });
            },
        );
    })?;
    let ctx = screen.ctx()?;
    if theme::keys_are_free(&ctx) {
        chosen.extend(
            Item::ALL
                .into_iter()
                .filter(|item| ctx.input_mut(|input| input.consume_shortcut(&item.about().3))),
        );
        chosen.extend(
            ctx.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Y)).then_some(Item::Redo),
        );
    }
    for item in chosen {
        match item {
            Item::New => *dialog = Dialog::New([30, 20]),
            Item::Open => *dialog = Dialog::Open,
            Item::Examples => *dialog = Dialog::Gallery,
            Item::Save => desk.send(Command::Save(None)),
            Item::SaveAs => *dialog = Dialog::SaveAs(None),
            Item::Quit => desk.send(Command::Leave(Next::Quit)),
            Item::Undo => desk.send(Command::Undo),
            Item::Redo => desk.send(Command::Redo),
            Item::Fit => view.fit(),
            Item::Armoury => windows.armoury ^= true,
            Item::Quartermaster => windows.quartermaster ^= true,
            Item::Rulings => windows.rulings ^= true,
            Item::Plans => windows.plans ^= true,
            Item::TypeDice => desk.hand.types_dice ^= true,
            Item::EndRound => desk.send(Command::Order(Order::Round)),
        }
    }
    Ok(())
}
