//! From `[[history]]` tables to the scenes that they stand for.

use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::changes::{self, Change};
use super::{ClockStep, Fingerprint, Past, Record};
use crate::dice::{DiceState, Purpose, Thrown};
use crate::grid::{SectionId, Square, WallId, Walls, Wear};
use crate::input::{Problem, Source, Spanned};
use crate::rules::ReadBook;
use crate::scene::file::{OrderFile, SceneFile};
use crate::scene::parse::parse;
use crate::scene::read::Reader;
use crate::scene::{Finish, Scene};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::scene) struct PastFile {
    dice: Spanned<DiceState>,
    #[serde(default)]
    thrown: IndexMap<Purpose, Vec<u32>>,
    turn: Option<OrderFile>,
    next: Option<Finish>,
    outcome: Option<Fingerprint>,
    /// It was played and then gone back from, so it is still to come.
    #[serde(default)]
    ahead: bool,
    #[serde(default)]
    map: Vec<Change>,
    #[serde(default)]
    wear: Vec<Change>,
    #[serde(default)]
    rest: Vec<Change>,
    /// A whole scene, in place of the changes.
    scene: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct WearFile {
    swung: Vec<u32>,
    worn: Vec<WornFile>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct WornFile {
    wall: u32,
    section: u16,
    block: Option<Square>,
    damage: u32,
    weakened: bool,
    breached: bool,
}

/// The three texts so far, and the map that the first of them reads as.
struct Moments<'a> {
    name: &'a str,
    read_book: ReadBook<'a>,
    texts: [String; 3],
    map: Option<Scene>,
}

impl Moments<'_> {
    fn next(&mut self, file: &PastFile) -> Result<Scene, Problem> {
        let source = |text| Source { name: self.name, text };
        if let Some(text) = &file.scene {
            let whole = parse(source(text))?;
            let mut reader = Reader::of_map(source(text), &whole, self.read_book)?;
            return reader.rest(&whole, true).map(|()| reader.scene);
        }
        for (text, changes) in self.texts.iter_mut().zip([&file.map, &file.wear, &file.rest]) {
            if !changes.is_empty() {
                *text =
                    changes::apply(text, changes).ok_or(Problem::new("its changes do not fit together"))?;
            }
        }
        let [map, wear, rest] = &self.texts;
        let map = match self.map.take().filter(|_| file.map.is_empty()) {
            Some(same) => same,
            None => Reader::of_map(source(map), &parse(source(map))?, self.read_book)?.scene,
        };
        let mut reader = Reader { source: source(rest), scene: self.map.insert(map).clone() };
        let wear = toml::from_str(wear).map_err(|error| Problem::new(error.message()))?;
        wear_down(&mut reader.scene.walls, &wear).ok_or(Problem::new("it names a wall that is not there"))?;
        reader.rest(&parse(source(rest))?, true).map(|()| reader.scene)
    }
}

fn wear_down(walls: &mut Walls, file: &WearFile) -> Option<()> {
    for id in file.swung.iter().copied().map(WallId) {
        walls.set_open(id, !walls.get(id).filter(|wall| wall.opens())?.open);
    }
    for &WornFile { wall, section, block, damage, weakened, breached } in &file.worn {
        let section = match block {
            Some(square) => walls.block(square).map(|_| SectionId::Block(square)),
            None => walls
                .get(WallId(wall))
                .filter(|it| section < it.sections())
                .map(|_| SectionId::Wall(WallId(wall), section)),
        };
        *walls.wear_mut(section?) = Wear { damage, weakened, breached };
    }
    Some(())
}

impl Reader<'_> {
    pub(in crate::scene) fn record(
        &mut self,
        file: &SceneFile,
        read_book: ReadBook<'_>,
    ) -> Result<(), Problem> {
        let Some(dice) = file.dice else { return Ok(()) };
        // A history may name the game's house rulebook by the path that it had before the game was saved elsewhere.
        let rules = &self.scene.rules;
        let find_book = |named_in: &str, path: &str| {
            read_book(named_in, path).or_else(|cause| match rules.house_files().next() {
                Some(_) if named_in == self.source.name => read_book(named_in, &rules.named),
                _ => Err(cause),
            })
        };
        let mut moments =
            Moments { name: self.source.name, read_book: &find_book, texts: Default::default(), map: None };
        let mut record = Record { dice, history: Vec::new(), ahead: Vec::new() };
        for past in &file.history {
            let list = if past.ahead { &mut record.ahead } else { &mut record.history };
            list.push(self.past(past, &mut moments)?);
        }
        self.scene.record = Some(Arc::new(record));
        Ok(())
    }

    fn past(&self, file: &PastFile, moments: &mut Moments<'_>) -> Result<Past, Problem> {
        let scene = moments.next(file).map_err(|problem| {
            let cause = format!(
                "the saved history is damaged: {}; delete the [[history]] tables to open the game without it",
                problem.cause()
            );
            self.source.problem(file.dice.span(), cause)
        })?;
        let mut thrown = Thrown::default();
        for (purpose, values) in &file.thrown {
            values.iter().for_each(|value| thrown.push(*purpose, Some(*value).filter(|value| *value > 0)));
        }
        let reader = Reader { source: self.source, scene };
        let turn = file.turn.as_ref().map(|order| reader.order(order)).transpose()?;
        Ok(Past {
            before: Arc::new(reader.scene),
            dice: *file.dice.get_ref(),
            thrown,
            step: turn.map(ClockStep::Turn).or(file.next.map(ClockStep::Next)).unwrap_or(ClockStep::Round),
            outcome: file.outcome,
        })
    }
}
