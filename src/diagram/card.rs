//! The column beside the map: what the shot is, why it ends where it does, the odds, and the legend.

use std::collections::BTreeSet;

use glam::Vec2;

use super::svg::{Ink, Sheet, Tag, rectangle};
use super::{Subject, heights, map, shot, strip};
use crate::advice::CoverageOf;
use crate::grid::WallKind;
use crate::odds::{Fate, Odds};
use crate::report::figures::{capital, chance, count, number, percent, share, shortened};
use crate::report::headline::Headline;
use crate::report::{self, Row, reasons};
use crate::scene::Version;
use crate::sim::{Action, End, Exposure, Reach, Spell, Verdict};
use crate::style::{Drawing, Profile, Rgb, Sides};

pub(super) const WIDTH: f32 = 380.0;
const ROWS_SHOWN: usize = 24;
/// The right edge of each column of figures.
const COLUMNS: [f32; 3] = [WIDTH - 120.0, WIDTH - 56.0, WIDTH];

struct Card<'a> {
    sheet: &'a mut Sheet,
    subject: &'a Subject<'a>,
    ink: Ink,
    /// How far down it has got.
    y: f32,
}

/// Returns its height.
pub(super) fn write(sheet: &mut Sheet, subject: &Subject<'_>) -> f32 {
    let (ink, scene) = (sheet.ink, subject.scene);
    let mut card = Card { sheet, subject, ink, y: 0.0 };
    card.words(&scene.setting.name, 0.0, 21.0, ink.text);
    card.words(&format!("{} · a square is 5 ft", scene.rules.book().name), 0.0, 12.0, ink.muted);
    card.words(&capital(scene.setting.version.title()), 0.0, 12.0, ink.muted);
    if let Some((round, who)) = subject.turn {
        card.y += 12.0;
        let whose = who.map(|id| format!(": {}'s turn", scene.name_of(id))).unwrap_or_default();
        card.words(&format!("Round {round}{whose}"), 0.0, 21.0, ink.accent);
    }
    if let Some(CoverageOf { gun, elevation }) = subject.coverage.as_ref().map(|it| it.of) {
        card.y += 12.0;
        card.words(&format!("Field of fire of {}", scene.name_of(gun)), 0.0, 16.0, ink.accent);
        card.words(
            &format!(
                "Against someone {}. Paler is past its listed range.",
                report::heights::of_target(elevation)
            ),
            0.0,
            12.0,
            ink.muted,
        );
    }
    subject.shot.iter().for_each(|(reach, odds)| card.shot(reach, odds));
    card.legend();
    card.y
}

impl Card<'_> {
    /// Wrapped by a guess at the letters' width, since an SVG's reader picks the font.
    fn words(&mut self, text: &str, indent: f32, size: f32, colour: Rgb) {
        let most = ((WIDTH - indent) / (size * 0.53)) as usize;
        let mut lines = Vec::<String>::new();
        for word in text.split_whitespace() {
            match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < most) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.into()),
            }
        }
        for line in lines {
            let text = Tag::text(&line, Vec2::new(indent, self.y + size), size, colour);
            self.sheet.add(if size > 15.0 { text.bold() } else { text });
            self.y += size * 1.4;
        }
    }

    fn heading(&mut self, title: &str) {
        self.y += 28.0;
        self.sheet
            .add(Tag::text(&title.to_uppercase(), Vec2::Y * (self.y - 6.0), 11.0, self.ink.muted).bold());
    }

    fn shot(&mut self, reach: &Reach, odds: &Odds) {
        let (scene, first, ink) = (self.subject.scene, &reach.first.footprint, self.ink);
        let (for_players, is_an_effect) =
            (scene.setting.version == Version::Players, matches!(reach.action, Action::Effect(..)));
        self.y += 12.0;
        self.words(&reasons::action(scene, reach.action), 0.0, 16.0, ink.accent);
        if let Action::Effect(Spell { name: Some(_), effect }, _) = reach.action
            && !for_players
        {
            self.words(&report::defences::effect(&effect), 0.0, 12.5, ink.text);
        }
        self.y += 4.0;
        self.y += match Profile::new(scene, first, WIDTH) {
            Some(profile) => heights::profile(self.sheet, self.subject, &profile, self.y),
            None => strip::draw(self.sheet, self.subject, first, self.y),
        };
        report::heights::of_shot(scene, first)
            .iter()
            .for_each(|sentence| self.words(sentence, 0.0, 12.5, ink.text));
        for met in &first.barriers {
            self.words(
                &capital(&reasons::barrier_hit(scene, met)),
                0.0,
                12.5,
                if met.verdict == Verdict::Stopped { ink.warning } else { ink.text },
            );
        }
        if let Some(end) =
            reasons::end(scene, first).filter(|_| first.path.is_some_and(|it| it.end != End::Barrier))
        {
            self.words(&end, 0.0, 12.5, ink.muted);
        }
        if !reach.blasts.is_empty() {
            self.words(&format!("Can set off {} more.", reach.blasts.len()), 0.0, 12.5, ink.text);
        }
        let rows = report::rows(scene, reach, Some(odds));
        if matches!(reach.action, Action::Measure(_)) {
            self.words(
                &format!("Covers {}.", count(first.squares.len() as u64, "square")),
                0.0,
                12.5,
                ink.text,
            );
            return self.targets(&rows, None);
        }
        // Another side's aim is not the players' to know, so neither are the odds that follow from it.
        let gunner = first.gunner.and_then(|id| scene.piece(id));
        if !gunner.is_none_or(|it| scene.shows_figures_of(it)) {
            return self.targets(&rows, None);
        }
        self.targets(&rows, Some(odds));
        self.y += 8.0;
        let headline = Headline::of(scene, reach, odds);
        headline.sentence().iter().for_each(|line| self.words(line, 0.0, 13.0, ink.text));
        if let Some(gunner) = gunner.filter(|it| odds.mean_damage(it.id).value > 0.0) {
            let (hurt, down) = (odds.damage_at_least(gunner.id, 1), odds.down(gunner).unwrap_or_default());
            self.words(
                &format!("Risk to {}: hurt {}, down {}", gunner.label.shown(), chance(hurt), chance(down)),
                0.0,
                13.0,
                ink.text,
            );
        }
        let method = match odds.trials {
            Some(trials) => format!("Estimated from {trials} trials."),
            None if is_an_effect => if for_players { "" } else { "Exact odds." }.into(),
            None if for_players => "Misfires are counted in.".into(),
            None => "Exact odds, misfires counted in.".into(),
        };
        let assumed = if for_players { " Other sides are taken for ordinary folk." } else { "" };
        self.words(&(method + assumed), 0.0, 11.5, ink.muted);
    }

    fn targets(&mut self, rows: &[Row], odds: Option<&Odds>) {
        let (scene, ink, sides) = (self.subject.scene, self.ink, Sides::of(self.subject.scene));
        self.heading(if rows.is_empty() { "Nobody is in its way" } else { "Target" });
        let pieces = || rows.iter().filter_map(|row| Some((row, scene.piece(row.id)?)));
        if odds.is_some() && pieces().any(|(_, piece)| scene.shows_figures_of(piece)) {
            for (name, x) in ["HIT", "PER SHOT", "DOWN"].into_iter().zip(COLUMNS) {
                self.sheet
                    .add(Tag::text(name, Vec2::new(x, self.y - 6.0), 11.0, ink.muted).bold().anchored("end"));
            }
        }
        for (row, piece) in pieces().take(ROWS_SHOWN) {
            let (top, odds) = (self.y + 14.0, odds.filter(|_| scene.shows_figures_of(piece)));
            map::token(self.sheet, scene, &sides, piece, Vec2::new(14.0, top + 3.0), 28.0);
            let name = shortened(piece.label.shown(), 24);
            self.sheet.add(Tag::text(&name, Vec2::new(36.0, top), 13.5, ink.text).bold());
            let mut details = vec![row.distance.to_string()];
            details
                .extend((row.share > 0.0 && row.share < 1.0).then(|| format!("{} damage", share(row.share))));
            if let Some(odds) = odds {
                let fall = odds.down(piece).unwrap_or_else(|| odds.fate(row.id, Fate::Detonates));
                let cells = [
                    percent(odds.fate(row.id, Fate::Hit).value),
                    number(odds.mean_damage(row.id).value),
                    percent(fall.value),
                ];
                for ((cell, x), colour) in cells.iter().zip(COLUMNS).zip([ink.text, ink.text, ink.accent]) {
                    self.sheet.add(Tag::text(cell, Vec2::new(x, top), 13.5, colour).anchored("end"));
                }
                details.push(row.reason.clone());
                details.extend(piece.container.is_some().then(|| format!("goes off {}", chance(fall))));
                details.extend(
                    odds.conditions(row.id).map(|(condition, it)| format!("{condition} {}", chance(it))),
                );
            }
            self.y += 18.0;
            self.words(&details.join(" · "), 36.0, 11.5, ink.muted);
            self.y += 4.0;
        }
        if rows.len() > ROWS_SHOWN {
            self.words(&format!("…and {} more", rows.len() - ROWS_SHOWN), 0.0, 11.5, ink.muted);
        }
    }

    /// Only what is on this map.
    fn legend(&mut self) {
        let (scene, mut keys) = (self.subject.scene, Vec::<(Tag, String)>::new());
        let swatch = || rectangle(Vec2::ZERO, Vec2::splat(32.0));
        let dot = |fill: Rgb| Tag::circle(Vec2::splat(16.0), 12.0, fill);
        if let Some(coverage) = &self.subject.coverage {
            let shown = Exposure::ALL.iter().filter(|it| coverage.count(**it) > 0);
            keys.extend(shown.map(|it| (heights::exposed(swatch(), *it, false), it.title().into())));
        }
        if let Some((reach, _)) = &self.subject.shot {
            let first = &reach.first.footprint;
            let met = |stopped| first.barriers.iter().any(|met| (met.verdict == Verdict::Stopped) == stopped);
            keys.push((shot::covered(swatch(), 1.0), "Covered".into()));
            if reach.footprints().any(|it| !it.sheltered.is_empty()) {
                keys.push((shot::sheltered(self.sheet, swatch()), "Sheltered".into()));
            }
            let others = [
                (first.squares.iter().any(|it| it.share < 1.0), shot::covered(swatch(), 0.25), "Less damage"),
                (!reach.blasts.is_empty(), shot::chained(swatch()), "A later blast"),
                (met(false), dot(Rgb::BACKDROP).stroke(Rgb::POWDER, 5.0), "Pierced"),
                (met(true), dot(Rgb::WARNING), "Stopped"),
                (
                    !reach.friends_in_the_way(scene).is_empty(),
                    dot(Rgb::RAISED).stroke(Rgb::WARNING, 5.0),
                    "Friend at risk",
                ),
            ];
            keys.extend(others.into_iter().filter(|it| it.0).map(|(_, key, name)| (key, name.into())));
        }
        let fabrics = scene
            .walls
            .iter()
            .filter(|(_, it)| it.kind != WallKind::Curtain)
            .map(|(_, wall)| wall.fabric)
            .chain(scene.walls.blocks().map(|it| it.1));
        for material in fabrics.map(|fabric| fabric.material).collect::<BTreeSet<_>>() {
            let (name, material) = scene.rules.book().material(material);
            let paint = self.sheet.tiled(Drawing::from(material.looks_like));
            keys.push((Tag::path(swatch()).set("fill", paint), capital(name.as_ref())));
        }
        let fittings = [
            (WallKind::Window, Tag::path(swatch()).set("fill", "#b3ebff")),
            (WallKind::Portcullis, dot(Rgb::BARS)),
            (WallKind::Curtain, Tag::path(swatch()).set("fill", Rgb::CLOTH)),
        ];
        let fittings =
            fittings.into_iter().filter(|(kind, _)| scene.walls.iter().any(|(_, wall)| wall.kind == *kind));
        keys.extend(fittings.map(|(kind, key)| (key, capital(kind.word()))));
        if scene.walls.iter().any(|(_, wall)| wall.secret) {
            keys.push((
                self.sheet.group(|sheet| map::badge(sheet, Vec2::splat(16.0), "S", Rgb::CALM)),
                "Secret door".into(),
            ));
        }
        let sides = Sides::of(scene);
        keys.extend(sides.names.iter().map(|side| (dot(sides.livery(Some(side)).0), capital(side.as_ref()))));
        if keys.is_empty() {
            return;
        }
        self.heading("Legend");
        let (top, ground) = (self.y, || Tag::path(swatch()).set("fill", Rgb::RAISED));
        for (index, (key, name)) in (0u16..).zip(keys) {
            let at = Vec2::new(f32::from(index % 3) * WIDTH / 3.0, top + 2.0 + f32::from(index / 3) * 22.0);
            self.sheet.add(Tag::new("g").add(ground()).add(key).placed(at, 0.5));
            self.sheet.add(Tag::text(&name, at + Vec2::new(22.0, 12.5), 12.0, self.ink.text));
            self.y = at.y + 18.0;
        }
    }
}
