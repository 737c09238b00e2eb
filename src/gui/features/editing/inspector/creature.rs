//! A creature's figures, conditions and abilities.

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{self, Ui};

use crate::gui::features::editing::placing::side_choices;
use crate::gui::toolkit::PanelContext;
use crate::gui::toolkit::widgets::{self, Blank, form, number_field, section};
use crate::report::figures::{capital, count};
use crate::rules::{Condition, Name, Size};
use crate::scene::{Creature, Lasting, PieceId, Scene, Tactic};
use crate::sim::{Action, Job};

fn number<N: Numeric>(ui: &mut Ui, name: &str, value: &mut N, range: std::ops::RangeInclusive<N>) {
    ui.weak(name);
    ui.add(number_field(value).range(range).clamp_existing_to_range(false).speed(0.15));
}

/// A figure that follows from the others until it is changed by hand.
fn derived<N: Numeric + TryFrom<i64>>(ui: &mut Ui, name: &str, own: &mut Option<N>, current: impl Into<i64>) {
    let current = current.into();
    let mut value = current;
    number(ui, name, &mut value, 0..=999);
    if value != current {
        *own = N::try_from(value).ok();
    }
}

/// What is typed into hit points: `56`, `68-12`, or with a sign first a change.
struct Sum {
    total: i32,
    is_a_change: bool,
}

impl std::str::FromStr for Sum {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let text = typed.replace(['−', '–'], "-").replace('-', "+-");
        let is_a_change = text.trim_start().starts_with('+');
        let term = |it: &str| {
            it.trim().replace("- ", "-").parse::<i32>().ok().filter(|it| it.unsigned_abs() < 100_000)
        };
        let terms = text.split('+').skip(is_a_change.into()).map(term);
        let total =
            terms.into_iter().try_fold(0i32, |sum, it| sum.checked_add(it?)).ok_or("type 56, -12 or +5")?;
        Ok(Self { total, is_a_change })
    }
}

impl std::fmt::Display for Sum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.total.fmt(f)
    }
}

fn hit_points(ui: &mut Ui, it: &mut Creature) {
    let mut typed = Sum { total: it.hp, is_a_change: false };
    ui.weak("Hit points").on_hover_text("A number, or a change such as -12 or +5");
    widgets::typed(ui, "hit points", &mut typed, 48.0);
    if typed.is_a_change {
        it.hp = it.hp.saturating_add(typed.total).clamp(-9999, it.max_hp.max(it.hp));
    } else if typed.total != it.hp {
        it.hp = typed.total.clamp(-9999, 99_999);
    }
}

pub(super) fn figures(ui: &mut Ui, scene: &Scene, it: &mut Creature) {
    const BONUS: std::ops::RangeInclusive<i16> = -99..=99;
    let was = it.clone();
    form(ui, "kind", 2, |ui| {
        ui.weak("Side");
        ui.horizontal(|ui| {
            widgets::dropdown(ui, "side", &mut it.side, side_choices(scene, was.side.as_ref()));
            let mut typed = String::new();
            ui.weak("or new").on_hover_text("Type the name of a new side");
            widgets::typed(ui, "new side", &mut typed, 60.0);
            it.side = Some(Name::new(&typed)).filter(|name| !name.as_ref().is_empty()).or(it.side.take());
        });
        ui.end_row();
        ui.weak("Size");
        widgets::word_dropdown(ui, "size", &mut it.size, Size::ALL);
        ui.end_row();
        ui.weak("Tactic").on_hover_text("What it does in a round when it has no orders");
        widgets::word_dropdown(ui, "tactic", &mut it.tactic, Tactic::ALL);
        ui.end_row();
    });
    section(ui, "Stats");
    form(ui, "figures", 4, |ui| {
        hit_points(ui, it);
        number(ui, "Out of", &mut it.max_hp, 1..=99_999);
        ui.end_row();
        number(ui, "AC", &mut it.ac, BONUS);
        derived(ui, "Touch AC", &mut it.touch_ac, was.touch_ac());
        ui.end_row();
        number(ui, "Attack", &mut it.attack, BONUS);
        number(ui, "Damage +", &mut it.damage_bonus, BONUS);
        ui.end_row();
        number(ui, "Fortitude", &mut it.saves.fortitude, BONUS);
        number(ui, "Reflex", &mut it.saves.reflex, BONUS);
        ui.end_row();
        number(ui, "Speed, ft", &mut it.speed.0, 0..=500);
        let mut fly = it.fly.unwrap_or_default();
        number(ui, "Flies, ft", &mut fly.0, 0..=500);
        it.fly = Some(fly).filter(|speed| speed.0 > 0);
        ui.end_row();
    });
    it.max_hp = if it.hp != was.hp { it.max_hp.max(it.hp) } else { it.max_hp };
    egui::CollapsingHeader::new("More stats").show(ui, |ui| {
        form(ui, "more", 4, |ui| {
            number(ui, "Will", &mut it.saves.will, BONUS);
            derived(ui, "Hit dice", &mut it.hit_dice, was.hit_dice());
            ui.end_row();
            number(ui, "Initiative +", &mut it.initiative_bonus, BONUS);
            number(ui, "Attacks", &mut it.attacks, 1..=Creature::MOST_ATTACKS);

            ui.end_row();
            number(ui, "Strength", &mut it.strength, BONUS);
            number(ui, "Craft", &mut it.craft, BONUS);
            ui.end_row();
        });
        form(ui, "blow", 2, |ui| {
            ui.weak("Melee damage").on_hover_text("Dice and a kind, as 1d8+3 slashing");
            widgets::blow(ui, it, 160.0);
            ui.end_row();
            let mut extra = Blank(it.traits().melee_extra);
            ui.weak("Extra damage").on_hover_text("Damage of another kind with each blow, as 1d6 fire");
            widgets::typed_with_hint(ui, "extra", &mut extra, 160.0, "nothing");
            it.change_traits(|it| it.melee_extra = extra.0);
            ui.end_row();
        });
        widgets::note(ui, "For rulebooks where a d20 must roll low:");
        form(ui, "under", 2, |ui| {
            derived(ui, "Hits on this or less", &mut it.attack_under, was.attack_under());
            ui.end_row();
            derived(ui, "Saves on this or less", &mut it.save_under, was.save_under());
            ui.end_row();
        });
    });
}

pub(super) fn conditions(ui: &mut Ui, panel: &mut PanelContext, id: PieceId, it: &mut Creature) {
    section(ui, "Conditions");
    ui.horizontal_wrapped(|ui| {
        for &condition in Condition::ALL {
            let mut has = it.conditions.has(condition);
            match ui.toggle_value(&mut has, capital(condition.word())).changed() {
                true if has => it.conditions.add(condition, Lasting::UntilEnded),
                true => it.conditions.end(condition),
                false => {}
            }
        }
        it.conditions
            .markers
            .retain(|(marker, _)| !ui.selectable_label(true, capital(&marker.to_string())).clicked());
        ui.toggle_value(&mut it.moving, "Moving")
            .on_hover_text("It changed square in its last turn, so a bombard misses it");
    });
    for (condition, lasting) in it.conditions.clone().iter().filter(|(it, _)| *it != Condition::Burning) {
        let mut rounds = if let Lasting::Rounds(rounds) = lasting { rounds } else { 0 };
        let text = |n: f64, _| {
            if n < 1.0 { "until ended".into() } else { format!("for {}", count(n as u64, "round")) }
        };
        let field = number_field(&mut rounds)
            .speed(0.1)
            .prefix(format!("{} ", capital(condition.word())))
            .custom_formatter(text);
        if ui.add(field).changed() {
            it.conditions.end(condition);
            it.conditions
                .add(condition, if rounds == 0 { Lasting::UntilEnded } else { Lasting::Rounds(rounds) });
        }
    }
    if it.conditions.fire.is_some() && ui.button("Try to put out the flames").clicked() {
        panel.act(Action::Work { on: id, job: Job::PutOut });
    }
    egui::CollapsingHeader::new(format!("Abilities ({})", it.abilities.len())).id_salt("abilities").show(
        ui,
        |ui| {
            let abilities: indexmap::IndexMap<_, _> = panel.shown.scene.rules.abilities().collect();
            for (name, ability) in abilities {
                let mut has = it.abilities.contains(name);
                if ui.checkbox(&mut has, &ability.name).on_hover_text(&ability.says).changed() {
                    it.abilities.retain(|other| other != name);
                    it.abilities.extend(has.then(|| name.clone()));
                }
            }
        },
    );
}
