//! The dialog: what the gun starts from, and keeping it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::fields;
use super::trial::Trial;
use crate::disk::unsaved_rules_path;
use crate::gui::state::{Command, Dialog, Notice, Redraw, ToolCommand};
use crate::gui::toolkit::widgets::{self, note};
use crate::gui::toolkit::{PanelContext, Screen, is_compact, modal_form};
use crate::input::Problem;
use crate::rules::{GunDesign, ItemId, Rules, Weapon};
use crate::scene::{Edit, Piece};

pub(super) struct Bench {
    design: GunDesign,
    /// Whoever holds the old gun takes the new one.
    hands_over: bool,
    trial: Trial,
    /// Escape gives up only a form that is as it was opened.
    fresh: GunDesign,
}

fn copy_of(rules: &Rules, base: &ItemId) -> Option<GunDesign> {
    let weapon = rules.weapon(base)?;
    let name = |number| {
        format!(
            "House {}{}",
            weapon.name.to_lowercase(),
            if number > 1 { format!(" {number}") } else { String::new() }
        )
    };
    let name = (1..).map(name).find(|name| rules.own_items().all(|(_, it)| it.goods().name != name))?;
    Some(GunDesign { base: base.clone(), replaces: false, weapon: Weapon { name, ..weapon.clone() } })
}

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    (dialog, mut redraw): (Res<Dialog>, ResMut<Redraw>),
    mut bench: Local<Option<Bench>>,
) -> Result {
    let Dialog::Gun(base, holder) = &*dialog else {
        *bench = None;
        return Ok(());
    };
    let (scene, ctx) = (panel.scene(), screen.ctx()?);
    let Some(fresh) = copy_of(&scene.rules, base) else {
        panel.send(Dialog::None);
        return Ok(());
    };
    let it = bench.get_or_insert_with(|| Bench {
        design: fresh.clone(),
        hands_over: true,
        trial: default(),
        fresh,
    });
    let holder = holder.and_then(|id| scene.piece(id));
    it.trial.follow(&scene.rules, &it.design, &mut redraw);
    let is_escaped = modal_form(&ctx, "Make a gun", 760.0, |ui| {
        it.start(ui, &scene.rules);
        ui.separator();
        if is_compact(&ctx) {
            fields::show(ui, &scene.rules, &mut it.design.weapon);
            it.trial.show(ui, &scene.rules, &it.design);
        } else {
            let height = (ctx.content_rect().height() - 210.0).clamp(200.0, 450.0);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(420.0);
                    let scroll = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                    scroll
                        .auto_shrink(false)
                        .show(ui, |ui| fields::show(ui, &scene.rules, &mut it.design.weapon));
                });
                ui.vertical(|ui| it.trial.show(ui, &scene.rules, &it.design));
            });
        }
        ui.separator();
        it.finish(ui, &mut panel, holder);
    });
    if is_escaped && it.design == it.fresh {
        panel.send(Dialog::None);
    }
    Ok(())
}

impl Bench {
    fn start(&mut self, ui: &mut Ui, rules: &Rules) {
        let (mut base, mut replaces) = (self.design.base.clone(), self.design.replaces);
        ui.horizontal_wrapped(|ui| {
            ui.weak("Start from");
            let weapons = rules.items().filter(|(id, _)| rules.weapon(id).is_some());
            let named = weapons
                .map(|(id, it)| (id.clone(), format!("{}  ({})", it.goods().name, rules.book_of(&id).name)));
            widgets::dropdown(ui, "base", &mut base, named);
            ui.selectable_value(&mut replaces, false, "A new gun");
            let is_own = rules.own_items().any(|(id, _)| id == base);
            let change = ui.add_enabled(is_own, egui::Button::selectable(replaces, "Change this one"));
            replaces |= change
                .on_disabled_hover_text("Only the guns of the scene's own rulebook can be changed")
                .clicked();
        });
        let Some((fresh, old)) = copy_of(rules, &base).zip(rules.weapon(&base)) else { return };
        if base != self.design.base {
            (self.design, self.fresh) = (fresh.clone(), fresh);
        } else if replaces != self.design.replaces {
            let (from, to) =
                if replaces { (&fresh.weapon.name, &old.name) } else { (&old.name, &fresh.weapon.name) };
            if self.design.weapon.name == *from {
                self.design.weapon.name.clone_from(to);
            }
            self.design.replaces = replaces;
        }
    }

    fn finish(&mut self, ui: &mut Ui, panel: &mut PanelContext, holder: Option<&Piece>) {
        let holder = holder.filter(|_| !self.design.replaces);
        ui.horizontal_wrapped(|ui| {
            if ui.add(widgets::primary("Keep it")).clicked()
                && let Err(problem) = self.keep(panel, holder.filter(|_| self.hands_over))
            {
                self.trial.refuse(problem);
            }
            if ui.button("Cancel").clicked() {
                panel.send(Dialog::None);
            }
            if let Some(holder) = holder {
                let who = holder.label.shown();
                ui.checkbox(
                    &mut self.hands_over,
                    if holder.creature.is_some() {
                        format!("Give it to {who}")
                    } else {
                        format!("In place of {who}")
                    },
                );
            }
        });
        note(
            ui,
            "It goes into a house rulebook, which is saved with the scene. Rulings can save that by itself.",
        );
    }

    fn keep(&self, panel: &mut PanelContext, holder: Option<&Piece>) -> Result<(), Problem> {
        let scene = panel.scene();
        let (rules, item) = scene.rules.with_gun(&self.design, &unsaved_rules_path(&scene.rules))?;
        let name = rules.title(&item).to_owned();
        let rearmed = holder.map(|it| Edit::put(scene.rearmed(it, item.clone(), &name)));
        let edit = Edit::Many([Edit::SetRules(rules)].into_iter().chain(rearmed).collect());
        scene.as_ref().clone().edited(edit.clone())?;
        panel.send(Dialog::None);
        panel.send(Command::edit(edit));
        if holder.is_none() && !self.design.replaces {
            panel.send(ToolCommand::TakeItem(item));
            panel.send(Notice::News(format!("{name} is in the house rules. Click the map to place it.")));
        } else {
            panel.send(Notice::News(format!("{name} is in the house rules.")));
        }
        Ok(())
    }
}
