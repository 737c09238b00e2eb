//! From a scene to the TOML that a GM would have typed. Defaults are left out.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::file::FORMAT;
use super::{
    Cloud, Container, Creature, Gun, GunDrill, Initiative, Lasting, Mark, Past, Patch, Picture, Piece, Plan,
    Scene, StandingOrder,
};
use crate::grid::{Point, SectionId, Square, Thickness, Wall, WallId, WallKind, Wear};
use crate::rules::{GunState, Name, TweakKind};

/// A table under construction.
#[derive(Default)]
struct Keys(Table);

impl Keys {
    fn set(self, key: &str, value: impl Into<Value>) -> Self {
        self.maybe(key, Some(value))
    }

    fn maybe(mut self, key: &str, value: Option<impl Into<Value>>) -> Self {
        self.0.extend(value.map(|value| (key, value.into())));
        self
    }

    fn number(self, key: &str, number: impl Into<i64>, usual: impl Into<i64>) -> Self {
        let (number, usual) = (number.into(), usual.into());
        self.maybe(key, (number != usual).then_some(number))
    }

    fn flag(self, key: &str, flag: bool, usual: bool) -> Self {
        self.maybe(key, (flag != usual).then_some(flag))
    }

    fn word<T: ToString + PartialEq>(self, key: &str, word: T, usual: T) -> Self {
        self.maybe(key, (word != usual).then(|| word.to_string()))
    }

    fn list<T: Into<Value>>(self, key: &str, items: impl IntoIterator<Item = T>) -> Self {
        self.maybe(key, Some(Array::from_iter(items)).filter(|items| !items.is_empty()))
    }

    fn inline(self, key: &str, keys: Keys) -> Self {
        self.maybe(key, Some(keys.into_inline()).filter(|table| !table.is_empty()))
    }

    fn tables(mut self, key: &str, tables: impl IntoIterator<Item = Keys>) -> Self {
        let tables = ArrayOfTables::from_iter(tables.into_iter().map(|keys| keys.0));
        self.0.extend((!tables.is_empty()).then_some((key, Item::ArrayOfTables(tables))));
        self
    }

    fn into_inline(self) -> InlineTable {
        self.0.into_inline_table()
    }

    fn wear(self, wear: Wear) -> Self {
        self.number("damage", wear.damage, 0).flag("weakened", wear.weakened, false).flag(
            "breached",
            wear.breached,
            false,
        )
    }
}

impl From<Square> for Value {
    fn from(square: Square) -> Self {
        Array::from_iter([square.x, square.y].map(i64::from)).into()
    }
}

impl From<Point> for Value {
    fn from(point: Point) -> Self {
        let number = |n: f64| if n.fract() == 0.0 { Value::from(n as i64) } else { n.into() };
        Array::from_iter(point.in_squares().map(number)).into()
    }
}

impl Scene {
    pub fn to_toml(&self) -> String {
        self.document().to_string()
    }

    pub(super) fn document(&self) -> DocumentMut {
        let (setting, size) = (&self.setting, self.walls.size);
        let mut top = Keys::default()
            .set("format", i64::from(FORMAT))
            .word("name", &*setting.name, "")
            .word("about", &*setting.about, "")
            .set("rules", &*self.rules.named)
            .set("size", Square::new(size.width, size.height))
            .maybe("players", setting.players.as_ref().map(Name::as_ref))
            .inline("picture", setting.picture.as_ref().map(picture).unwrap_or_default())
            .word("ground", setting.ground, Default::default())
            .word("wind", setting.wind, Default::default())
            .list(
                "initiative",
                setting.initiative.iter().map(|entry| match entry {
                    Initiative::Side(side) => side.as_ref(),
                    Initiative::Piece(id) => self.id_of(*id),
                }),
            )
            .number("rounds_played", setting.rounds_played, 0)
            .list("acted", setting.acted.iter().map(|id| self.id_of(*id)))
            .maybe("dice", self.record.as_ref().map(|record| record.dice.to_string()))
            .maybe("map", self.map());
        if let Some(it) = &setting.drill {
            let keys = Keys::default()
                .word("objective", &*it.objective, "")
                .set("side", it.side.as_ref())
                .set("win", it.win.word());
            top.0["drill"] =
                Item::Table(keys.maybe("wall", it.wall.as_deref()).set("rounds", i64::from(it.rounds)).0);
        }
        if !self.rules.rulings.is_empty() {
            let choice = |name: &Name| {
                name.as_ref().parse::<bool>().map_or_else(|_| name.as_ref().into(), Value::from)
            };
            top.0["rulings"] =
                Item::Table(self.rules.rulings.iter().map(|(name, chosen)| (name, choice(chosen))).collect());
        }
        let (creatures, objects): (Vec<_>, Vec<_>) =
            self.pieces.iter().partition(|piece| piece.creature.is_some());
        let top = top
            .tables("patch", setting.patches.iter().map(patch))
            .tables("wall", self.walls.iter().map(|(id, wall)| self.wall(id, wall)))
            .tables("block", size.squares().filter_map(|square| self.block(square)))
            .tables("creature", creatures.into_iter().map(|piece| self.piece_keys(piece)))
            .tables("object", objects.into_iter().map(|piece| self.piece_keys(piece)))
            .tables("smoke", setting.clouds.iter().map(cloud))
            .tables("order", setting.orders.iter().map(|order| self.order(order)))
            .tables("plan", setting.plans.iter().map(|plan| self.plan(plan)))
            .tables("history", self.record.iter().flat_map(|record| &record.history).map(past));
        top.0.into()
    }

    fn symbol(&self, square: Square) -> Option<char> {
        self.rules.book().material(self.walls.block(square)?.material).1.symbol
    }

    fn map(&self) -> Option<String> {
        let size = self.walls.size;
        let row =
            |y| (0..size.width).map(move |x| self.symbol(Square::new(x, y)).unwrap_or('.')).chain(['\n']);
        size.squares()
            .any(|square| self.symbol(square).is_some())
            .then(|| (0..size.height).flat_map(row).collect())
    }

    /// Only for a block that its letter in the map does not describe in full.
    fn block(&self, square: Square) -> Option<Keys> {
        let (fabric, wear) = (self.walls.block(square)?, self.walls.wear(SectionId::Block(square)));
        let plain =
            self.symbol(square).is_some() && fabric.thickness == Thickness::BLOCK && wear == Wear::default();
        let keys = Keys::default()
            .set("at", square)
            .set("material", self.rules.book().material(fabric.material).0.as_ref());
        (!plain).then(|| keys.word("thickness", fabric.thickness, Thickness::BLOCK).wear(wear))
    }

    fn wall(&self, id: WallId, wall: &Wall) -> Keys {
        let worn = (0..wall.sections()).filter_map(|index| {
            let wear = self.walls.wear(SectionId::Wall(id, index));
            (wear != Wear::default())
                .then(|| Keys::default().set("index", i64::from(index)).wear(wear).into_inline())
        });
        Keys::default()
            .maybe("id", wall.name.as_deref())
            .set("from", wall.from)
            .set("to", wall.to)
            .set("material", self.rules.book().material(wall.fabric.material).0.as_ref())
            .set("thickness", wall.fabric.thickness.to_string())
            .word("kind", wall.kind, WallKind::Wall)
            .flag("open", wall.open, false)
            .flag("locked", wall.locked, false)
            .flag("secret", wall.secret, false)
            .list("sections", worn)
    }

    fn piece_keys(&self, piece: &Piece) -> Keys {
        let item = piece.item().map(ToString::to_string);
        let head = Keys::default().set("id", &*piece.label.id).maybe("name", piece.label.name.as_deref());
        let mut keys = match &piece.creature {
            Some(figures) => creature(head.set("at", piece.place.at), figures).maybe("weapon", item),
            None => head.maybe("kind", item).set("at", piece.place.at),
        };
        keys = keys.flag("hidden", piece.label.hidden, false);
        if let Some(crew) = &piece.crew {
            keys = keys.list("crew", crew.members.iter().map(|id| self.id_of(*id))).flag(
                "trained",
                crew.trained,
                true,
            );
        }
        if let Some(gun) = &piece.gun {
            keys = self.gun(keys, gun);
        }
        piece.container.iter().fold(keys, container)
    }

    fn gun(&self, keys: Keys, gun: &Gun) -> Keys {
        let book = self.rules.book_of(&gun.item);
        let is_fitted =
            |name: &&Name| book.option.get(*name).is_some_and(|it| it.kind == TweakKind::Modification);
        let repair = gun
            .repair
            .map(|it| Keys::default().set("dc", i64::from(it.dc)).set("hours", i64::from(it.hours)));
        let hangfire =
            gun.hangfire.map(|it| Keys::default().set("rounds", i64::from(it.rounds)).set("at", it.at));
        keys.flag("loaded", gun.loaded, true)
            .list("modifications", gun.options.iter().filter(is_fitted).map(Name::as_ref))
            .list("options", gun.options.iter().filter(|name| !is_fitted(name)).map(Name::as_ref))
            .word("state", gun.state, GunState::Sound)
            .inline("repair", repair.unwrap_or_default())
            .number("spent", gun.spent, 0)
            .number("fouled_barrels", gun.fouled_barrels, 0)
            .maybe("missed", gun.missed.map(|id| self.id_of(id)))
            .maybe("feed", gun.feed.map(|id| self.id_of(id)))
            .inline("hangfire", hangfire.unwrap_or_default())
            .inline(
                "stock",
                gun.stock
                    .iter()
                    .fold(Keys::default(), |keys, (name, left)| keys.set(name.as_ref(), i64::from(*left))),
            )
            .inline("progress", self.progress(gun.drill))
    }

    fn progress(&self, it: GunDrill) -> Keys {
        Keys::default()
            .maybe("job", it.work.map(|(job, _)| job.word()))
            .maybe("rounds", it.work.map(|(_, rounds)| i64::from(rounds)))
            .number("hands", it.hands, 0)
            .number("extra_rounds", it.extra_rounds, 0)
            .flag("primed", it.primed, false)
            .flag("rushed", it.rushed, false)
            .flag("interrupted", it.interrupted, false)
            .flag("tested", it.tested, false)
            .flag("apart", it.apart, false)
            .maybe("laid_on", it.laid_on.map(|mark| self.mark(mark)))
    }

    fn mark(&self, mark: Mark) -> Value {
        match mark {
            Mark::Piece(id) => self.id_of(id).into(),
            Mark::Square(square) => square.into(),
        }
    }

    fn order(&self, order: &StandingOrder) -> Keys {
        Keys::default()
            .set("by", self.id_of(order.by))
            .set("do", order.verb.word())
            .maybe("at", order.at.map(|mark| self.mark(mark)))
            .maybe("within", order.within.map(|feet| feet.to_string()))
            .maybe("in_line", order.in_line.map(i64::from))
            .maybe("rounds", order.rounds.map(i64::from))
            .flag("repeat", order.repeat, false)
            .flag("rush", order.rush, false)
            .flag("done", order.done, false)
    }

    fn plan(&self, plan: &Plan) -> Keys {
        let places =
            plan.places.iter().fold(Keys::default(), |keys, (id, at)| keys.set(self.id_of(*id), *at));
        let orders = plan.orders.iter().map(|order| self.order(order).into_inline());
        Keys::default().set("name", &*plan.name).inline("place", places).list("order", orders)
    }
}

fn past(past: &Past) -> Keys {
    let thrown = past
        .thrown
        .by_purpose()
        .fold(Keys::default(), |keys, (purpose, values)| keys.list(purpose.word(), values.map(i64::from)));
    Keys::default()
        .set("dice", past.dice.to_string())
        .inline("thrown", thrown)
        .inline("turn", past.turn.map(|turn| past.before.order(&turn)).unwrap_or_default())
        .set("scene", Scene { record: None, ..Scene::clone(&past.before) }.to_toml())
}

fn creature(keys: Keys, it: &Creature) -> Keys {
    let usual = Creature::default();
    let saves =
        Keys::default().number("fortitude", it.saves.fortitude, 0).number("reflex", it.saves.reflex, 0);
    let conditions = it.conditions.iter().fold(Keys::default(), |keys, (condition, lasting)| match lasting {
        Lasting::Rounds(rounds) => keys.set(condition.word(), i64::from(rounds)),
        Lasting::UntilEnded => keys.set(condition.word(), true),
    });
    let burning = it.conditions.fire.map(|fire| {
        Keys::default().set("damage", fire.damage.to_string()).set("put_out_dc", i64::from(fire.put_out_dc))
    });
    keys.maybe("side", it.side.as_ref().map(Name::as_ref))
        .word("size", it.size, usual.size)
        .set("hp", i64::from(it.hp))
        .number("max_hp", it.max_hp, it.hp)
        .number("ac", it.ac, usual.ac)
        .maybe("touch_ac", it.touch_ac.map(i64::from))
        .number("attack", it.attack, usual.attack)
        .inline("saves", saves.number("will", it.saves.will, 0))
        .maybe("hit_dice", it.hit_dice.map(i64::from))
        .maybe("attack_under", it.attack_under.map(i64::from))
        .maybe("save_under", it.save_under.map(i64::from))
        .number("strength", it.strength, usual.strength)
        .number("damage_bonus", it.damage_bonus, 0)
        .number("craft", it.craft, 0)
        .word("speed", it.speed, usual.speed)
        .word("melee", it.melee, usual.melee)
        .word("tactic", it.tactic, usual.tactic)
        .list("abilities", it.abilities.iter().map(Name::as_ref))
        .inline("conditions", conditions)
        .inline("burning", burning.unwrap_or_default())
}

fn container(keys: Keys, it: &Container) -> Keys {
    keys.number("damage", it.damage, 0)
        .flag("detonated", it.detonated, false)
        .flag("inert", it.inert, false)
        .number("sifted", it.sifted, 0)
        .maybe("fuse", it.fuse.map(i64::from))
        .maybe("set_against", it.set_against)
}

fn picture(it: &Picture) -> Keys {
    Keys::default().set("file", &*it.file).set("from", it.from).set("to", it.to)
}

fn patch(patch: &Patch) -> Keys {
    Keys::default().set("ground", patch.ground.word()).set("from", patch.from).set("to", patch.to)
}

fn cloud(cloud: &Cloud) -> Keys {
    let lasts = Keys::default()
        .maybe("heavy_after", cloud.lasts.heavy_after.map(i64::from))
        .set("calm", i64::from(cloud.lasts.calm))
        .set("moderate", i64::from(cloud.lasts.moderate))
        .set("strong", i64::from(cloud.lasts.strong));
    let squares = Array::from_iter(cloud.squares.iter().copied());
    Keys::default().set("squares", squares).number("age", cloud.age, 0).inline("lasts", lasts)
}
