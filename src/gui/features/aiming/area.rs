//! The Area tool's form: which effect, who uses it, its figures, and keeping it by name.

use std::sync::Arc;

use bevy_egui::egui::{self, Ui};

use crate::grid::{Feet, Template};
use crate::gui::state::{AreaChoice, Command, Notice, ToolCommand};
use crate::gui::toolkit::widgets::{self, Blank, note, number_field, section, text_field};
use crate::gui::toolkit::{PanelContext, heights};
use crate::report::figures::{capital, count};
use crate::rules::{AreaEffect, EffectName};
use crate::scene::{Edit, Piece, Scene};

pub(super) const SHAPES: [(Template, &str); 4] = [
    (Template::Burst, "Burst"),
    (Template::Line, "Line"),
    (Template::Quarter, "Cone, a quarter circle"),
    (Template::Cone, "Cone, as wide as long"),
];
const FIELD: f32 = 112.0;

/// `name` is what the effect is to be kept as.
pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, name: &mut String) {
    let (scene, before) = (panel.scene(), panel.tools.settings.area);
    let mut area = before;
    ui.spacing_mut().combo_width = FIELD + 8.0;
    section(ui, "Effect");
    egui::Grid::new("area")
        .num_columns(2)
        .min_col_width(50.0)
        .max_col_width(FIELD + 8.0)
        .spacing([4.0, 3.0])
        .show(ui, |ui| {
            choose(ui, &scene, &mut area);
            figures(ui, &mut area.spell.effect);
        });
    egui::CollapsingHeader::new("In a drill").show(ui, |ui| limits(ui, &mut area.spell.effect));
    // With other figures it is another effect, until it is kept under that name again.
    if let Some(old) = area.spell.name.take_if(|it| {
        Some(*it) == before.spell.name && area.by == before.by && area.spell.effect != before.spell.effect
    }) {
        // What the rulebook gives is not replaced unless its name is typed.
        *name = if scene.rules.book().effect.contains_key(&old) { String::new() } else { old.spoken() };
    }
    panel.with_settings(|_, it| {
        it.area = area;
        ui.horizontal(|ui| {
            ui.weak("Aim high")
                .on_hover_text("This far above the ground (Page Up and Page Down, or Shift and the wheel)");
            heights::aim_field(ui, "the aim", "no", &mut it.aim_height);
        });
    });
    match area.spell.effect.check(scene.rules.book()) {
        Ok(()) => keep(ui, panel, area, name),
        // The card says it, if there is anything on the map.
        Err(_) if panel.tools.question().is_some() => {}
        Err(cause) => widgets::warning(ui, &cause),
    }
}

fn choose(ui: &mut Ui, scene: &Scene, area: &mut AreaChoice) {
    let creatures = || scene.pieces.iter().filter_map(|it| Some((it, it.creature.as_ref()?)));
    let known = scene.effects_for(area.by.and_then(|id| scene.piece(id)?.creature.as_ref()));
    let for_anyone = known.into_iter().map(|it| (AreaChoice::named(it, area.by), capital(&it.0.spoken())));
    let of_others = creatures().filter(|(piece, _)| Some(piece.id) != area.by).flat_map(|(piece, it)| {
        it.traits().own_effects.iter().map(move |(name, effect)| {
            (
                AreaChoice::named((*name, *effect), Some(piece.id)),
                format!("{}: {}", piece.label.shown(), name.spoken()),
            )
        })
    });
    let unnamed = area.spell.name.is_none().then(|| (*area, "As typed".to_owned()));
    let choices: Vec<_> = unnamed.into_iter().chain(for_anyone).chain(of_others).collect();
    ui.weak("Which");
    widgets::dropdown(ui, "effect", area, choices);
    ui.end_row();

    let mut by = area.by;
    let users = creatures().map(|(piece, _)| (Some(piece.id), piece.label.shown().to_owned()));
    ui.weak("Used by").on_hover_text("A creature must see its mark, and its line or cone starts at itself");
    widgets::dropdown(ui, "user", &mut by, [(None, "Nobody".into())].into_iter().chain(users));
    ui.end_row();
    if by != area.by {
        *area = area.used_by(scene, by);
    }
}

fn figures(ui: &mut Ui, it: &mut AreaEffect) {
    ui.weak("Shape");
    widgets::dropdown(ui, "shape", &mut it.shape, SHAPES.map(|(shape, name)| (shape, name.into())));
    it.range = it.range.filter(|_| it.shape == Template::Burst);
    ui.end_row();
    ui.weak(if it.shape == Template::Burst { "Radius" } else { "Length" });
    widgets::typed(ui, "size", &mut it.size, FIELD);
    ui.end_row();
    ui.weak("Damage").on_hover_text("Dice and a kind: 8d6 fire, or 4d6 fire + 4d6 radiant");
    widgets::typed(ui, "damage", &mut it.damage, FIELD);
    ui.end_row();
    ui.weak("Save").on_hover_text("For half, with its DC: dexterity 15");
    let mut save = Blank(it.save);
    widgets::typed_with_hint(ui, "save", &mut save, FIELD, "none");
    it.save = save.0;
    ui.end_row();
}

/// What holds a creature back from using it. Zero stands for no limit.
fn limits(ui: &mut Ui, it: &mut AreaEffect) {
    let mut limit = |value: &mut Option<u8>, most: u8, unlimited: &str, text: fn(u8) -> String| {
        let mut number = value.unwrap_or(0);
        let text = |n: f64, _| if n < 1.0 { unlimited.into() } else { text(n as u8) };
        ui.add(
            number_field(&mut number)
                .range(0..=most)
                .clamp_existing_to_range(false)
                .speed(0.05)
                .custom_formatter(text),
        );
        *value = Some(number).filter(|n| *n > 0);
    };
    limit(&mut it.uses, 20, "Any number of uses", |uses| count(uses, "use"));
    limit(&mut it.recharge, 6, "No recharge", |face| format!("Recharges on {face} or more"));
    if it.shape == Template::Burst {
        let mut range = Blank::<Feet>(it.range);
        ui.horizontal(|ui| {
            ui.weak("Range");
            widgets::typed_with_hint(ui, "range", &mut range, 80.0, "in sight");
        });
        it.range = range.0;
    }
}

fn keep(ui: &mut Ui, panel: &mut PanelContext, area: AreaChoice, typed: &mut String) {
    let scene = panel.scene();
    let user = area.by.and_then(|id| scene.piece(id));
    if let Some(name) = area.spell.name {
        if scene.setting.effects.contains_key(&name) && ui.button("Drop it from the scene").clicked() {
            let mut setting = scene.setting.clone();
            Arc::make_mut(&mut setting.effects).shift_remove(&name);
            panel.send(Command::edit(Edit::setting(setting)));
        }
        return drop(note(ui, "Change a figure to make another."));
    }
    section(ui, "Keep it by name");
    ui.horizontal(|ui| {
        let field = ui.add(text_field(ui, typed).hint_text("Its name").desired_width(96.0));
        let is_entered = field.lost_focus() && ui.input(|it| it.key_pressed(egui::Key::Enter));
        let name = typed.parse::<EffectName>().ok();
        let is_taken = name
            .is_some_and(|it| scene.effects_for(user.and_then(|it| it.creature.as_ref())).contains_key(&it));
        let is_clicked = ui
            .add_enabled(name.is_some(), egui::Button::new(if is_taken { "Replace" } else { "Keep" }))
            .clicked();
        let Some(name) = name.filter(|_| is_clicked || is_entered) else { return };
        panel.send(Command::edit(keeping(&scene, user, name, area.spell.effect)));
        panel.send(ToolCommand::TakeArea(AreaChoice::named((name, area.spell.effect), area.by)));
        let place = user.map_or("in this scene".into(), |it| format!("for {}", it.label.shown()));
        panel.send(Notice::News(format!("{} is kept {place}.", capital(&name.spoken()))));
        typed.clear();
    });
}

/// As its user's own, or else as the scene's.
fn keeping(scene: &Scene, user: Option<&Piece>, name: EffectName, effect: AreaEffect) -> Edit {
    match user.cloned() {
        Some(mut piece) => {
            piece
                .creature
                .iter_mut()
                .for_each(|it| it.change_traits(|it| _ = it.own_effects.insert(name, effect)));
            Edit::put(piece)
        }
        None => {
            let mut setting = scene.setting.clone();
            Arc::make_mut(&mut setting.effects).insert(name, effect);
            Edit::setting(setting)
        }
    }
}
