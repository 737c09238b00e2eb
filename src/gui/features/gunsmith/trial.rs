//! The gun's odds beside those of the one that it starts from, kept up with the form.

use bevy_egui::egui::{self, RichText, Ui};

use crate::advice::{Compared, ProvingGround, SUSTAINED_ROUNDS};
use crate::grid::Feet;
use crate::gui::state::{Background, Redraw};
use crate::gui::toolkit::theme::POWDER;
use crate::gui::toolkit::widgets::{self, form, note, number_field, section, strong};
use crate::input::Problem;
use crate::odds::Watch;
use crate::report::armoury::Entry;
use crate::report::figures::{capital, chance, mean, shortened};
use crate::rules::{GunDesign, Rules};

#[derive(Default)]
pub(super) struct Trial {
    ground: ProvingGround,
    task: Background<(GunDesign, ProvingGround), Result<Option<Tried>, Problem>>,
    /// Why it could not be kept, until it is changed.
    refusal: Option<Problem>,
}

struct Tried {
    /// Before and after.
    odds: [Compared; 2],
    warnings: Vec<String>,
    properties: Vec<String>,
}

async fn try_out(
    rules: Rules,
    design: GunDesign,
    ground: ProvingGround,
    watch: &Watch,
) -> Result<Option<Tried>, Problem> {
    let (made, item) = rules.with_gun(&design, "house-rules.toml")?;
    let overruled = made.weapon(&item).map(|it| design.overruled(it)).unwrap_or_default();
    let changed = rules.own_items().filter(|(id, _)| *id != item && rules.weapon(id) != made.weapon(id));
    let changed = Vec::from_iter(changed.map(|(_, it)| it.goods().name));
    let warnings = [
        (!overruled.is_empty())
            .then(|| format!("One of the scene's rulings decides its {}.", overruled.join(" and "))),
        (!changed.is_empty())
            .then(|| format!("Those that are based on it change too: {}.", changed.join(", "))),
    ];
    let warnings = warnings.into_iter().flatten().collect();
    let properties =
        made.item(&item).map(|it| Entry::new(&made, item.clone(), it).properties).unwrap_or_default();
    let (before, after) =
        (ground.try_out(&rules, &design.base, watch).await?, ground.try_out(&made, &item, watch).await?);
    Ok(before.zip(after).map(|odds| Tried { odds: odds.into(), warnings, properties }))
}

impl Trial {
    pub fn follow(&mut self, rules: &Rules, design: &GunDesign, redraw: &mut Redraw) {
        let (rules, design, ground) = (rules.clone(), design.clone(), self.ground);
        let question = (design.clone(), ground);
        self.refusal.take_if(|_| !self.task.was_asked(&question));
        self.task.ask(question, async move |watch| try_out(rules, design, ground, watch).await);
        self.task.poll(redraw);
    }

    pub fn refuse(&mut self, problem: Problem) {
        self.refusal = Some(problem);
    }

    pub fn show(&mut self, ui: &mut Ui, rules: &Rules, design: &GunDesign) {
        section(ui, "Against one target");
        let ground = &mut self.ground;
        form(ui, "ground", 4, |ui| {
            ui.weak("Distance");
            ui.add(number_field(&mut ground.distance.0).range(5..=ProvingGround::FARTHEST.0).suffix(" ft"));
            ui.weak("Attack");
            ui.add(number_field(&mut ground.attack).range(-20..=50).speed(0.1));
            ui.end_row();
            ui.weak("Its AC");
            ui.add(number_field(&mut ground.ac).range(0..=60).speed(0.1));
            ui.weak("Its hp");
            ui.add(number_field(&mut ground.hp).range(1..=9999));
            ui.end_row();
        });
        ground.distance = Feet(ground.distance.0 / 5 * 5);
        section(ui, "The odds");
        match (&self.refusal, self.task.answer()) {
            (Some(problem), _) | (_, Some(Err(problem))) => widgets::warning(ui, problem.cause()),
            (_, Some(Ok(Some(tried)))) => tried.show(
                ui,
                [rules.title(&design.base), if design.replaces { "Changed" } else { &design.weapon.name }],
            ),
            _ => widgets::working(ui),
        }
    }
}

impl Tried {
    fn show(&self, ui: &mut Ui, names: [&str; 2]) {
        let column = |it: &Compared| {
            [
                ("Hit", chance(it.hit)),
                ("Damage a shot", mean(it.mean_damage)),
                ("Damage a round", it.per_round.map(mean).unwrap_or_default()),
                ("Target down", chance(it.down)),
                ("Misfire", chance(it.misfire)),
                ("To the gunner", mean(it.firer_damage)),
            ]
        };
        egui::Grid::new("odds").striped(true).min_row_height(20.0).spacing([10.0, 5.0]).show(ui, |ui| {
            ui.label("");
            names.into_iter().for_each(|it| _ = ui.label(strong(shortened(it, 13))));
            ui.end_row();
            for ((name, before), (_, after)) in column(&self.odds[0]).into_iter().zip(column(&self.odds[1])) {
                ui.weak(name);
                ui.label(&before);
                ui.label(if after == before {
                    RichText::new(after)
                } else {
                    RichText::new(after).color(POWDER)
                });
                ui.end_row();
            }
        });
        note(
            ui,
            format!(
                "Misses and misfires count as 0. A round is the mean of {SUSTAINED_ROUNDS} from a loaded start, with loading and any broken gun counted in."
            ),
        );
        self.warnings.iter().for_each(|it| widgets::warning(ui, it));
        section(ui, "All its rules");
        note(ui, capital(&self.properties.join(" · ")));
    }
}
