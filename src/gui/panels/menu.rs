//! The bar along the top, and the keys that go with it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Key, KeyboardShortcut, Modifiers, Ui};
use egui_phosphor::regular as icon;

use crate::gui::audience::Audience;
use crate::gui::command::Next;
use crate::gui::desk::Desk;
use crate::gui::dialogs::{Dialog, Pick, Windows};
use crate::gui::files::Recent;
use crate::gui::map::Viewpoint;
use crate::gui::session::Session;
use crate::gui::theme::{self, Screen};
use crate::gui::widgets::strong;
use crate::gui::{Command, host};
use crate::sim::Order;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    New,
    Open,
    Import,
    Export,
    ShareLink,
    Players,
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
    const ALL: [Self; 19] = [
        Self::Export,
        Self::ShareLink,
        Self::SaveAs,
        Self::Redo,
        Self::New,
        Self::Open,
        Self::Import,
        Self::Players,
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
            Self::Open => (icon::FOLDER_OPEN, "Open…", "Open a scene, a map or a picture", command(Key::O)),
            Self::Import => (
                icon::MAP_TRIFOLD,
                "Import a map…",
                "From Universal VTT, Foundry or a plain picture",
                command(Key::I),
            ),
            Self::Export => {
                (icon::EXPORT, "Export…", "A diagram, or the map for another tabletop", shifted(Key::E))
            }
            Self::ShareLink => (icon::LINK, "Copy a link", "A link that opens this scene", shifted(Key::L)),
            Self::Players => (
                icon::MONITOR,
                "Players",
                "A second window for the table, without the secrets",
                plain(Key::F6),
            ),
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

fn file_menu(ui: &mut Ui, desk: &mut Desk, recent: &Recent) -> Option<Item> {
    let buttons = |ui: &mut Ui, items: &[Item]| {
        items.iter().fold(None, |chosen, it| it.button(ui, false, true).or(chosen))
    };
    let opening = buttons(ui, &[Item::New, Item::Open, Item::Import, Item::Examples]);
    ui.add_enabled_ui(!recent.0.is_empty(), |ui| {
        ui.menu_button(format!("{} Recent", icon::CLOCK_COUNTER_CLOCKWISE), |ui| {
            for path in &recent.0 {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                    desk.send(Command::Leave(Next::File(path.clone())));
                }
            }
        });
    });
    ui.separator();
    let last = if host::IS_PAGE { Item::ShareLink } else { Item::Quit };
    buttons(ui, &[Item::Save, Item::SaveAs, Item::Export, last]).or(opening)
}

pub(super) fn show(
    mut screen: Screen,
    mut desk: Desk,
    (session, recent): (Res<Session>, Res<Recent>),
    mut audience: ResMut<Audience>,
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
                        chosen.extend(file_menu(ui, &mut desk, &recent));
                    });
                    let groups: [&[(Item, bool, bool)]; 5] = [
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
                        &[(Item::Players, audience.is_open, true)],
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
            Item::Open => *dialog = Dialog::Pick(Pick::Open),
            Item::Import => *dialog = Dialog::Pick(Pick::Import),
            Item::Export => *dialog = Dialog::Export,
            Item::ShareLink => desk.send(Command::ShareLink),
            Item::Players => audience.is_open ^= true,
            Item::Examples => *dialog = Dialog::Gallery,
            Item::Save => desk.send(Command::Save(None)),
            Item::SaveAs => *dialog = Dialog::Pick(Pick::SaveAs(None)),
            Item::Quit if host::IS_PAGE => {}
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
