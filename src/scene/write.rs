//! From a scene to the TOML that a GM would have typed. Defaults are left out.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::file::FORMAT;
use super::{Cloud, Drill, Initiative, Light, Mark, Patch, Picture, PieceId, Plan, Scene, StandingOrder};
use crate::grid::{Height, Point, SectionId, Square, SquareSet, Thickness, Wall, WallId, WallKind, Wear};
use crate::rules::{AreaEffect, Name};

pub(super) type Tables<'a> = Box<dyn Iterator<Item = Keys> + 'a>;

/// A table under construction.
#[derive(Default)]
pub(super) struct Keys(pub Table);

impl Keys {
    pub fn set(self, key: &str, value: impl Into<Value>) -> Self {
        self.maybe(key, Some(value))
    }

    pub fn maybe(mut self, key: &str, value: Option<impl Into<Value>>) -> Self {
        self.0.extend(value.map(|value| (key, value.into())));
        self
    }

    pub fn number(self, key: &str, number: impl Into<i64>, usual: impl Into<i64>) -> Self {
        let (number, usual) = (number.into(), usual.into());
        self.maybe(key, (number != usual).then_some(number))
    }

    pub fn flag(self, key: &str, flag: bool, usual: bool) -> Self {
        self.maybe(key, (flag != usual).then_some(flag))
    }

    pub fn word<T: ToString + PartialEq>(self, key: &str, word: T, usual: T) -> Self {
        self.maybe(key, (word != usual).then(|| word.to_string()))
    }

    pub fn maybe_word(self, key: &str, word: Option<impl ToString>) -> Self {
        self.maybe(key, word.map(|word| word.to_string()))
    }

    pub fn list<T: Into<Value>>(self, key: &str, items: impl IntoIterator<Item = T>) -> Self {
        self.maybe(key, Some(Array::from_iter(items)).filter(|items| !items.is_empty()))
    }

    /// A list with each on a line of its own.
    pub fn lines<T: Into<Value>>(self, key: &str, lines: impl IntoIterator<Item = T>) -> Self {
        let mut list = Array::from_iter(lines);
        list.iter_mut().for_each(|line| line.decor_mut().set_prefix("\n    "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
        self.maybe(key, Some(list).filter(|list| !list.is_empty()))
    }

    pub fn inline(self, key: &str, keys: Keys) -> Self {
        self.maybe(key, Some(keys.into_inline()).filter(|table| !table.is_empty()))
    }

    pub fn tables(mut self, key: &str, tables: impl IntoIterator<Item = Keys>) -> Self {
        let tables = ArrayOfTables::from_iter(tables.into_iter().map(|keys| keys.0));
        self.0.extend((!tables.is_empty()).then_some((key, Item::ArrayOfTables(tables))));
        self
    }

    pub fn into_text(self) -> String {
        DocumentMut::from(self.0).to_string()
    }

    /// As one `[[key]]` table, after a blank line.
    pub fn into_listed(self, key: &str) -> String {
        format!("\n{}", Self::default().tables(key, [self]).into_text())
    }

    pub fn into_inline(self) -> InlineTable {
        self.0.into_inline_table()
    }

    pub fn wear(self, wear: Wear) -> Self {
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
        self.text_after(self.head())
    }

    /// `head`, and then the lists.
    pub(super) fn text_after(&self, head: DocumentMut) -> String {
        let mut text = head.to_string();
        for (key, tables) in self.lists() {
            text.extend(tables.map(|table| table.into_listed(key)));
        }
        text
    }

    /// Every key but the [lists](Self::lists).
    pub(super) fn head(&self) -> DocumentMut {
        let (setting, size) = (&self.setting, self.walls.size);
        let (fog, turn) = (
            &setting.fog,
            setting.turn.map(|it| Keys::default().set("of", self.id_of(it.who)).set("from", it.from)),
        );
        let squares = |set: &SquareSet| (!set.is_empty()).then(|| set.to_string());
        let mut top = Keys::default()
            .set("format", i64::from(FORMAT))
            .word("name", &*setting.name, "")
            .word("about", &*setting.about, "")
            .set("rules", &*self.rules.named)
            .set("size", Square::new(size.width, size.height))
            .maybe("players", setting.players.as_ref().map(Name::as_ref))
            .inline("picture", setting.picture.as_ref().map(picture).unwrap_or_default())
            .inline("lighting", setting.lighting.ambience.keys())
            .flag("fog", fog.is_on, false)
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
            .inline("turn", turn.unwrap_or_default())
            .maybe("dice", self.record.as_ref().map(|record| record.dice.to_string()))
            .maybe("map", self.map())
            .maybe("revealed", squares(&fog.revealed))
            .maybe("concealed", squares(&fog.concealed))
            .maybe("seen", squares(&fog.seen));
        if let Some(drill) = &setting.drill {
            top.0["drill"] = Item::Table(self.drill_keys(drill).0);
        }
        if !self.rules.rulings.is_empty() {
            let choice = |name: &Name| {
                name.as_ref().parse::<bool>().map_or_else(|_| name.as_ref().into(), Value::from)
            };
            top.0["rulings"] =
                Item::Table(self.rules.rulings.iter().map(|(name, chosen)| (name, choice(chosen))).collect());
        }
        if !setting.effects.is_empty() {
            let mut effects = Table::from_iter(
                setting.effects.iter().map(|(name, it)| (name.as_ref(), Item::Table(effect(it).0))),
            );
            effects.set_implicit(true);
            top.0["effect"] = Item::Table(effects);
        }
        top.0.into()
    }

    /// Each array of tables, made a table at a time: as one document they would take a hundred times the file's size.
    pub(super) fn lists(&self) -> [(&'static str, Tables<'_>); 10] {
        let setting = &self.setting;
        let pieces = |creatures: bool| {
            let pieces = self.pieces.iter().filter(move |piece| piece.creature.is_some() == creatures);
            pieces.map(|piece| self.piece_keys(piece))
        };
        let mut blocks: Vec<_> = self.walls.blocks().map(|(square, _)| square).collect();
        blocks.sort_unstable_by_key(|square| (square.y, square.x));
        [
            ("patch", Box::new(setting.patches.iter().map(patch))),
            ("wall", Box::new(self.walls.iter().map(|(id, wall)| self.wall(id, wall)))),
            ("block", Box::new(blocks.into_iter().filter_map(|square| self.block(square)))),
            ("light", Box::new(setting.lighting.lights.iter().map(Light::keys))),
            ("creature", Box::new(pieces(true))),
            ("object", Box::new(pieces(false))),
            ("smoke", Box::new(setting.clouds.iter().map(cloud))),
            ("order", Box::new(setting.orders.iter().map(|order| self.order(order)))),
            ("plan", Box::new(setting.plans.iter().map(|plan| self.plan(plan)))),
            ("history", Box::new(self.record.iter().flat_map(|record| record.history_keys()))),
        ]
    }

    fn symbol(&self, square: Square) -> Option<char> {
        self.rules.book().material(self.walls.block(square)?.material).1.symbol
    }

    fn map(&self) -> Option<String> {
        let size = self.walls.size;
        let row =
            |y| (0..size.width).map(move |x| self.symbol(Square::new(x, y)).unwrap_or('.')).chain(['\n']);
        self.walls
            .blocks()
            .any(|(square, _)| self.symbol(square).is_some())
            .then(|| (0..size.height).flat_map(row).collect())
    }

    /// Only for a block that its letter in the map does not describe in full.
    fn block(&self, square: Square) -> Option<Keys> {
        let (fabric, wear) = (self.walls.block(square)?, self.walls.wear(SectionId::Block(square)));
        let height = self.walls.block_height(square);
        let plain = self.symbol(square).is_some()
            && height.is_none()
            && fabric.thickness == Thickness::BLOCK
            && wear == Wear::default();
        let keys = Keys::default()
            .set("at", square)
            .set("material", self.rules.book().material(fabric.material).0.as_ref());
        (!plain).then(|| {
            keys.word("thickness", fabric.thickness, Thickness::BLOCK).maybe_word("height", height).wear(wear)
        })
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
            .maybe_word("height", wall.height)
            .word("clearance", wall.clearance, Height::ZERO)
            .word("kind", wall.kind, WallKind::Wall)
            .flag("open", wall.open, false)
            .flag("locked", wall.locked, false)
            .flag("secret", wall.secret, false)
            .flag("terrain", wall.terrain, false)
            .list("sections", worn)
    }

    pub(super) fn mark(&self, mark: Mark) -> Value {
        match mark {
            Mark::Piece(id) => self.id_of(id).into(),
            Mark::Square(square) => square.into(),
            Mark::Air(Square { x, y }, height) => {
                Array::from_iter([Value::from(i64::from(x)), i64::from(y).into(), height.to_string().into()])
                    .into()
            }
        }
    }

    pub(super) fn order(&self, order: &StandingOrder) -> Keys {
        let door_name = order.door.and_then(|point| self.door_name(point));
        Keys::default()
            .set("by", self.id_of(order.by))
            .set("do", order.verb.word())
            .maybe_word("effect", order.effect)
            .maybe("at", order.at.map(|mark| self.mark(mark)).or(door_name.map(Value::from)))
            .maybe("door", order.door.filter(|_| door_name.is_none()))
            .maybe("towards", order.towards)
            .maybe("move", order.move_to)
            .maybe("within", order.within.map(|feet| feet.to_string()))
            .maybe("in_line", order.in_line.map(i64::from))
            .maybe("rounds", order.rounds.map(i64::from))
            .flag("repeat", order.repeat, false)
            .flag("rush", order.rush, false)
            .flag("risk_friends", order.risk_friends, false)
            .flag("begun", order.begun, false)
            .flag("done", order.done, false)
    }

    fn drill_keys(&self, drill: &Drill) -> Keys {
        let zones = drill.limits.zones.iter().map(|zone| {
            Keys::default()
                .set("from", zone.from)
                .set("to", zone.to)
                .word("side", &zone.side, &drill.side)
                .into_inline()
        });
        Keys::default()
            .word("objective", &*drill.objective, "")
            .set("side", drill.side.as_ref())
            .set("win", drill.win.word())
            .maybe("wall", drill.wall.as_deref())
            .set("rounds", i64::from(drill.rounds))
            .list("zone", zones)
            .list("lock_place", drill.limits.locked_places.iter().map(|id| self.id_of(*id)))
            .list("lock_orders", drill.limits.locked_orders.iter().map(|id| self.id_of(*id)))
    }

    fn by_piece(&self, values: impl Iterator<Item = (PieceId, impl Into<Value>)>) -> Keys {
        values.fold(Keys::default(), |keys, (id, value)| keys.set(self.id_of(id), value))
    }

    fn plan(&self, plan: &Plan) -> Keys {
        Keys::default()
            .set("name", &*plan.name)
            .inline("place", self.by_piece(plan.places.iter().copied()))
            .inline("lob", self.by_piece(plan.lobs.iter().copied()))
            .inline("when_charged", self.by_piece(plan.when_charged.iter().map(|(id, it)| (*id, it.word()))))
            .lines("order", plan.orders.iter().map(|order| self.order(order).into_inline()))
    }
}

pub(super) fn effect(it: &AreaEffect) -> Keys {
    Keys::default()
        .set("shape", it.shape.word())
        .set("size", it.size.to_string())
        .set("damage", it.damage.to_string())
        .maybe_word("save", it.save)
        .maybe_word("range", it.range)
        .maybe("recharge", it.recharge.map(i64::from))
        .maybe("uses", it.uses.map(i64::from))
}

fn picture(it: &Picture) -> Keys {
    Keys::default().set("file", &*it.file).set("from", it.from).set("to", it.to)
}

fn patch(patch: &Patch) -> Keys {
    Keys::default()
        .maybe_word("ground", patch.ground)
        .set("from", patch.from)
        .set("to", patch.to)
        .maybe_word("elevation", patch.elevation)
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
