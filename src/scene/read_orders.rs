//! A scene file's orders, drill, plans and saved history.

use std::sync::Arc;

use super::file::{MarkFile, OrderFile, PastFile, PlanFile, SceneFile, Text};
use super::read::Reader;
use super::{Drill, Initiative, Mark, Past, Plan, Record, Scene, StandingOrder, Verb, Victory};
use crate::dice::Thrown;
use crate::input::{Problem, Source, choose};
use crate::rules::{Name, ReadBook};

impl Reader<'_> {
    pub fn rehearsal(&mut self, file: &SceneFile, read_book: ReadBook<'_>) -> Result<(), Problem> {
        self.scene.setting.rounds_played = file.rounds_played;
        let side = |typed| {
            self.at(typed, |name: &String| choose("side", name, self.sides().map(|it| (it, it.clone()))))
        };
        self.scene.setting.players = file.players.as_ref().map(side).transpose()?;
        self.scene.setting.acted = file.acted.iter().map(|id| self.id(id)).collect::<Result<_, _>>()?;
        self.scene.setting.orders =
            file.order.iter().map(|order| self.order(order)).collect::<Result<_, _>>()?;
        self.scene.setting.initiative =
            file.initiative.iter().map(|name| self.initiative(name)).collect::<Result<_, _>>()?;
        self.scene.setting.drill =
            file.drill.as_ref().map(|drill| self.at(drill, |drill| self.drill(drill))).transpose()?;
        self.scene.setting.plans = file.plan.iter().map(|plan| self.plan(plan)).collect::<Result<_, _>>()?;
        if let Some(dice) = file.dice {
            let history =
                file.history.iter().map(|past| self.past(past, read_book)).collect::<Result<_, _>>()?;
            self.scene.record = Some(Arc::new(Record { dice, history }));
        }
        Ok(())
    }

    fn sides(&self) -> impl Iterator<Item = &Name> + Clone {
        self.scene.pieces.iter().filter_map(|piece| piece.creature.as_ref()?.side.as_ref())
    }

    pub fn mark(&self, mark: &MarkFile) -> Result<Mark, String> {
        match mark {
            MarkFile::Id(id) => self.scene.find(id).map(|piece| Mark::Piece(piece.id)),
            MarkFile::Square(square) => self.on_map(*square).map(Mark::Square),
        }
    }

    fn order(&self, file: &OrderFile) -> Result<StandingOrder, Problem> {
        let OrderFile { repeat, rush, within, in_line, rounds, done, .. } = *file;
        let at = file.at.as_ref().map(|at| self.at(at, |mark| self.mark(mark))).transpose()?;
        let verb = self.at(&file.verb, |verb| match (verb, within.is_some() || in_line.is_some()) {
            _ if verb.needs_mark() && at.is_none() => Err(format!("an order to {verb} needs `at`")),
            (Verb::Hold, false) => Err("an order to hold needs `within` or `in_line`".into()),
            (Verb::Hold, true) | (_, false) => Ok(*verb),
            (_, true) => Err("`within` and `in_line` are for an order to hold; put one before this".into()),
        })?;
        Ok(StandingOrder { by: self.id(&file.by)?, verb, at, repeat, rush, within, in_line, rounds, done })
    }

    fn initiative(&self, typed: &Text) -> Result<Initiative, Problem> {
        let sides = self.sides().map(|side| (side.as_ref(), Initiative::Side(side.clone())));
        let pieces = self.scene.pieces.iter().map(|piece| (&*piece.label.id, Initiative::Piece(piece.id)));
        self.at(typed, |name| choose("side or id", name, sides.chain(pieces)))
    }

    fn drill(&self, drill: &Drill) -> Result<Drill, String> {
        if !(1..=Drill::MOST_ROUNDS).contains(&drill.rounds) {
            return Err(format!("`rounds` is from 1 to the limit of {}", Drill::MOST_ROUNDS));
        }
        choose("side", drill.side.as_ref(), self.sides().map(|side| (side, ())))?;
        let named: Vec<_> = self
            .scene
            .walls
            .iter()
            .filter_map(|(_, wall)| wall.name.as_deref())
            .map(|name| (name, name))
            .collect();
        let wall = drill.wall.as_ref().map(|wall| choose("wall", wall, named)).transpose()?;
        if (drill.win == Victory::Breach) != wall.is_some() {
            return Err("`win = \"breach\"` and `wall` go together".into());
        }
        Ok(Drill { wall: wall.map(Into::into), ..drill.clone() })
    }

    fn plan(&self, file: &PlanFile) -> Result<Plan, Problem> {
        let places = file.place.iter().map(|(id, at)| Ok((self.id(id)?, self.at(id, |_| self.on_map(*at))?)));
        Ok(Plan {
            name: file.name.trim().into(),
            places: places.collect::<Result<_, Problem>>()?,
            orders: file.order.iter().map(|order| self.order(order)).collect::<Result<_, _>>()?,
        })
    }

    fn past(&self, file: &PastFile, read_book: ReadBook<'_>) -> Result<Past, Problem> {
        let source = Source { text: file.scene.get_ref(), ..self.source };
        let damaged = |problem: Problem| {
            self.source
                .problem(file.scene.span(), format!("the saved history is damaged: {}", problem.cause()))
        };
        let reader = Reader { source: self.source, scene: Scene::read(source, read_book).map_err(damaged)? };
        let mut thrown = Thrown::default();
        for (purpose, values) in &file.thrown {
            values.iter().for_each(|value| thrown.push(*purpose, Some(*value).filter(|value| *value > 0)));
        }
        let turn = file.turn.as_ref().map(|order| reader.order(order)).transpose()?;
        Ok(Past { before: Arc::new(reader.scene), dice: file.dice, thrown, turn })
    }
}
