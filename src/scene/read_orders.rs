//! A scene file's orders, drill and plans.

use indexmap::IndexMap;

use super::file::{DrillFile, MarkFile, OrderFile, PlanFile, SceneFile, Text, TurnFile, ZoneFile};
use super::read::Reader;
use super::{Drill, Initiative, Limits, Mark, OpenTurn, PieceId, Plan, StandingOrder, Victory, Zone};
use crate::grid::{Point, Square};
use crate::input::{Problem, Spanned, choose, one_line};
use crate::rules::Name;

impl Reader<'_> {
    pub fn rehearsal(&mut self, file: &SceneFile) -> Result<(), Problem> {
        self.scene.setting.rounds_played = file.rounds_played;
        let side = |typed| self.at(typed, |name: &String| self.side(name));
        self.scene.setting.players = file.players.as_ref().map(side).transpose()?;
        self.scene.setting.acted = file.acted.iter().map(|id| self.id(id)).collect::<Result<_, _>>()?;
        self.scene.setting.turn = file.turn.as_ref().map(|turn| self.open_turn(turn)).transpose()?;
        self.scene.setting.orders =
            file.order.iter().map(|order| self.order(order)).collect::<Result<_, _>>()?;
        self.scene.setting.initiative =
            file.initiative.iter().map(|name| self.initiative(name)).collect::<Result<_, _>>()?;
        self.scene.setting.drill = file.drill.as_ref().map(|drill| self.drill(drill)).transpose()?;
        self.scene.setting.plans = file.plan.iter().map(|plan| self.plan(plan)).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn open_turn(&self, file: &TurnFile) -> Result<OpenTurn, Problem> {
        let (who, place) = self.at(&file.of, |id| self.scene.find(id).map(|it| (it.id, it.place)))?;
        let from = file.from.as_ref().map_or(Ok(place.at), |it| self.at(it, |at| self.on_map(*at)))?;
        Ok(OpenTurn { who, from })
    }

    fn sides(&self) -> impl Iterator<Item = &Name> + Clone {
        self.scene.pieces.iter().filter_map(|piece| piece.creature.as_ref()?.side.as_ref())
    }

    fn side(&self, typed: &str) -> Result<Name, String> {
        choose("side", typed, self.sides().map(|side| (side, side.clone())))
    }

    pub fn mark(&self, mark: &MarkFile) -> Result<Mark, String> {
        match mark {
            MarkFile::Id(id) => self.scene.find(id).map(|piece| Mark::Piece(piece.id)),
            MarkFile::Square(square) => self.on_map(*square).map(Mark::Square),
            MarkFile::Air(square, height) => self.on_map(*square).map(|it| Mark::Air(it, *height)),
        }
    }

    pub fn order(&self, file: &OrderFile) -> Result<StandingOrder, Problem> {
        let OrderFile { repeat, rush, risk_friends, within, in_line, rounds, begun, done, .. } = *file;
        let verb = *file.verb.get_ref();
        let square = |it: &Option<Spanned<Square>>| {
            it.as_ref().map(|it| self.at(it, |at| self.on_map(*at))).transpose()
        };
        let (mut at, mut door) = (None, None);
        match &file.at {
            Some(mark) if verb.is_for_a_door() => door = Some(self.at(mark, |mark| self.door(mark))?),
            Some(mark) => at = Some(self.at(mark, |mark| self.mark(mark))?),
            None => {}
        }
        if let Some(point) = &file.door {
            door = Some(self.at(point, |numbers| self.point("door's place", numbers))?);
        }
        let by = self.id(&file.by)?;
        let user = self.scene.piece(by).and_then(|piece| piece.creature.as_ref());
        let effect = |typed| self.at(typed, |name: &String| Ok(self.scene.find_effect(user, name)?.0));
        let order = StandingOrder {
            by,
            effect: file.effect.as_ref().map(effect).transpose()?,
            verb,
            at,
            repeat,
            rush,
            risk_friends,
            move_to: square(&file.move_to)?,
            towards: square(&file.towards)?,
            door,
            within,
            in_line,
            rounds,
            begun,
            done,
        };
        self.at(&file.verb, |_| order.fault().map_or(Ok(order), Err))
    }

    fn door(&self, mark: &MarkFile) -> Result<Point, String> {
        match mark {
            MarkFile::Id(id) => self.scene.find_door(id),
            MarkFile::Square(square) | MarkFile::Air(square, _) => {
                self.scene.door_beside(self.on_map(*square)?)
            }
        }
    }

    fn initiative(&self, typed: &Text) -> Result<Initiative, Problem> {
        let sides = self.sides().map(|side| (side.as_ref(), Initiative::Side(side.clone())));
        let pieces = self.scene.pieces.iter().map(|piece| (&*piece.label.id, Initiative::Piece(piece.id)));
        self.at(typed, |name| choose("side or id", name, sides.chain(pieces)))
    }

    fn drill(&self, file: &Spanned<DrillFile>) -> Result<Drill, Problem> {
        let (drill, DrillFile { zone, lock_place, lock_orders, .. }) =
            (self.at(file, |it| self.objective(it))?, file.get_ref());
        let ids = |typed: &[Text]| typed.iter().map(|id| self.id(id)).collect::<Result<_, _>>();
        let limits = Limits {
            zones: zone
                .iter()
                .map(|it| self.at(it, |zone| self.zone(zone, &drill.side)))
                .collect::<Result<_, _>>()?,
            locked_places: ids(lock_place)?,
            locked_orders: ids(lock_orders)?,
        };
        Ok(Drill { limits: limits.into(), ..drill })
    }

    fn zone(&self, file: &ZoneFile, rehearsing: &Name) -> Result<Zone, String> {
        let (side, size) =
            (self.side(file.side.as_deref().unwrap_or(rehearsing.as_ref()))?, self.scene.walls.size);
        Zone::new(side, [file.from, file.to], size)
            .ok_or_else(|| format!("the zone is off the {size} map, whose squares count from 0"))
    }

    fn objective(&self, drill: &DrillFile) -> Result<Drill, String> {
        if !(1..=Drill::MOST_ROUNDS).contains(&drill.rounds) {
            return Err(format!("`rounds` is from 1 to the limit of {}", Drill::MOST_ROUNDS));
        }
        let plain = Drill::plain(self.side(&drill.side)?);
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
        let (objective, wall) = (drill.objective.as_str().into(), wall.map(Into::into));
        Ok(Drill { objective, wall, win: drill.win, rounds: drill.rounds, ..plain })
    }

    fn by_piece<T: Copy>(&self, table: &IndexMap<Text, T>) -> Result<Vec<(PieceId, T)>, Problem> {
        table.iter().map(|(id, value)| Ok((self.id(id)?, *value))).collect()
    }

    fn plan(&self, file: &PlanFile) -> Result<Plan, Problem> {
        let places = file.place.iter().map(|(id, at)| Ok((self.id(id)?, self.at(id, |_| self.on_map(*at))?)));
        Ok(Plan {
            name: one_line(&file.name).into(),
            places: places.collect::<Result<_, Problem>>()?,
            lobs: self.by_piece(&file.lob)?,
            when_charged: self.by_piece(&file.when_charged)?,
            orders: file.order.iter().map(|order| self.order(order)).collect::<Result<_, _>>()?,
        })
    }
}
