//! A Foundry scene's tokens, as creatures.

use glam::DVec2;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::account::some_of;
use super::json::{self, OURS};
use crate::grid::{Height, Place, Scale, Square};
use crate::input::{Numbering, Source, one_line, slug};
use crate::report::figures::count;
use crate::rules::{Name, Size};
use crate::scene::{Bestiary, Creature, Label, Piece, PieceId, Scene, StatBlock, Tactic};
use crate::stat_blocks::TokenFigures;

#[derive(Debug, Clone)]
pub(super) struct Token {
    name: String,
    /// In the file's squares, as its width and elevation are.
    centre: DVec2,
    width: Option<f64>,
    pub elevation: f64,
    side: Option<&'static str>,
    hidden: bool,
    figures: TokenFigures,
    /// What an export of ours called it and, for a gun or a barrel, its kind.
    id: Option<String>,
    object: Option<String>,
}

impl Token {
    /// `None` for one that has no place. Its elevation is still in the scene's own units.
    pub fn read(json: &Value, pixels_to_a_square: f64) -> Option<Self> {
        let number = |key: &str| json::number(&json[key]).filter(|it| it.abs() < 1e9);
        let [width, height] = ["width", "height"].map(|key| number(key).filter(|it| *it > 0.0));
        let extent = DVec2::new(width.unwrap_or(1.0), height.or(width).unwrap_or(1.0));
        let delta = if json["delta"].is_object() { &json["delta"] } else { &json["actorData"] };
        let names = [&json["name"], &delta["name"]].into_iter().filter_map(Value::as_str);
        let name = names.map(str::trim).find(|it| !it.is_empty()).unwrap_or("Token");
        // A linked token is its actor, whatever it still holds from before.
        let mut figures = TokenFigures::read(if json["actorLink"] == true { &Value::Null } else { delta });
        let ours = |key: &str| json["flags"][OURS][key].as_str();
        let block = || Bestiary::read(Source { name, text: ours("creature")? }).ok()?.entries.pop();
        figures.whole = figures.whole.or_else(block);
        Some(Self {
            name: name.chars().filter(|it| !it.is_control()).take(80).collect(),
            centre: DVec2::new(number("x")?, number("y")?) / pixels_to_a_square + extent / 2.0,
            width: width.map(|_| extent.max_element()),
            elevation: number("elevation").unwrap_or(0.0)
                - json::number(&json["flags"][OURS]["ground"]).unwrap_or(0.0),
            side: match number("disposition").unwrap_or(-1.0) as i64 {
                1 => Some(Scene::PARTY),
                -1 => Some(Scene::FOES),
                _ => None,
            },
            hidden: json["hidden"] == true,
            figures,
            id: ours("id").map(one_line).filter(|it| !it.is_empty()),
            object: ours("object").map(Into::into),
        })
    }

    /// The entry of its name, with or without the number in `Orc 2` or `Orc (2)`.
    fn entry<'a>(&self, entries: &FxHashMap<String, &'a StatBlock>) -> Option<&'a StatBlock> {
        let stem = self.name.trim_end_matches(|it: char| it.is_ascii_digit() || " ()#".contains(it));
        [&self.name, stem].into_iter().find_map(|name| entries.get(&slug(name)).copied())
    }

    fn stat_block(&self, entry: Option<&StatBlock>) -> StatBlock {
        let TokenFigures { whole, hp, max_hp, ac, has_more } = &self.figures;
        let tactic = if self.side == Some(Scene::FOES) { Tactic::Advance } else { Tactic::Hold };
        let placeholder = || StatBlock::new("", Creature { tactic, ..Creature::default() });
        let mut block = whole.as_ref().or(entry).cloned().unwrap_or_else(placeholder);
        let it = &mut block.creature;
        it.max_hp = max_hp.unwrap_or(it.max_hp.max(hp.unwrap_or(0)));
        it.hp = hp.unwrap_or(it.max_hp).min(it.max_hp);
        it.side = self.side.map(Name::new);
        if let Some(ac) = ac.filter(|_| whole.is_none()) {
            (it.ac, it.touch_ac) = (ac, it.touch_ac.map(|touch| touch.min(ac)));
        }
        match self.width {
            Some(width) if width <= 0.5 => it.size = Size::Tiny,
            Some(width) if width.round() as i32 == it.size.span() => {}
            Some(width) => it.size = Size::ALL[(width.round() as usize).clamp(1, 4) + 1],
            None => {}
        }
        let mut assumed = Vec::new();
        match entry {
            _ if whole.is_some() => {}
            Some(entry) => assumed.push(format!("Figures: taken from the bestiary's {}", entry.name)),
            None => {
                assumed.extend(
                    hp.or(*max_hp).is_none().then(|| format!("Hit points: not given; taken as {}", it.hp)),
                );
                assumed.extend(ac.is_none().then(|| format!("AC: not given; taken as {}", it.ac)));
                assumed.push("Attack, damage, saves and speed: not given; taken as the defaults".into());
            }
        }
        if *has_more && whole.is_none() {
            assumed.push("The token's own changes: only those to hit points and a fixed AC are taken".into());
        }
        it.change_traits(|traits| traits.assumed.extend(assumed));
        StatBlock { name: self.name.as_str().into(), ..block }
    }
}

/// Stands each on the map, and says what became of them. `place` takes the file's squares to the scene's.
pub(super) fn stand(
    tokens: &[Token],
    scene: &mut Scene,
    bestiary: &Bestiary,
    scale: Scale,
    place: impl Fn(DVec2) -> [f64; 2],
) -> Vec<String> {
    let entries = bestiary.entries.iter().map(|it| (slug(&it.name), it)).collect();
    let (mut ids, mut names, mut taken) = (Numbering::default(), Numbering::default(), Taken::default());
    let (mut pieces, mut fates) = (Vec::new(), <[Vec<&str>; 4]>::default());
    let [from_bestiary, placeholders, moved, dropped] = &mut fates;
    for token in tokens {
        let entry = token.entry(&entries);
        let block = token.stat_block(entry);
        let item = token.object.as_ref().and_then(|name| scene.rules.find_item(name).ok());
        let span = if item.is_some() { 1 } else { block.creature.size.span() };
        // A token with no width of its own keeps its corner, however large the creature is.
        let to_corner = token.width.map_or(0.5, |_| f64::from(span) / 2.0);
        let [x, y] = place(token.centre).map(|it| (it - to_corner).round().clamp(-1e6, 1e6) as i32);
        let elevation = Height::from_feet(token.elevation * scale.squares() * Height::SQUARE.as_feet());
        let wanted = elevation.ok().map(|elevation| Place { at: Square::new(x, y), span, elevation });
        // Objects and the fallen may share a square with anything.
        let takes_room = item.is_none() && !block.creature.is_down();
        let others = if takes_room { &taken } else { &Taken::default() };
        let room =
            wanted.filter(|_| pieces.len() < Scene::MOST_PIECES).and_then(|it| room_near(it, scene, others));
        let Some(place) = room else {
            dropped.push(&token.name);
            continue;
        };
        place
            .squares()
            .filter(|_| takes_room)
            .for_each(|square| taken.entry(square).or_default().push(place));
        moved.extend((room != wanted).then_some(&*token.name));
        if token.figures.whole.is_none() && item.is_none() {
            if entry.is_some() { &mut *from_bestiary } else { &mut *placeholders }.push(&token.name);
        }
        let (id, name) =
            (ids.fresh(&token.id.clone().unwrap_or_else(|| block.id()), '-'), names.fresh(&token.name, ' '));
        let label = Label { name: Some(name.into()), hidden: token.hidden, ..Label::new(id) };
        pieces.push(Piece {
            id: PieceId(pieces.len() as u32),
            label,
            place,
            ..item.map_or_else(|| scene.piece_from(&block, place.at), |it| scene.object_of(&it, place.at))
        });
    }
    let placed = (!pieces.is_empty()).then(|| format!("Placed {}.", count(pieces.len() as u64, "token")));
    scene.pieces = pieces;
    let sentences = [
        ["Took the figures of", "from the bestiary"],
        ["Gave placeholder figures to", "that no bestiary has"],
        ["Moved", "to the nearest free square"],
        ["Dropped", "off the map, or with no room"],
    ];
    let told = fates.iter().zip(sentences).filter(|it| !it.0.is_empty());
    let told = told.map(|(names, [did, why])| {
        format!("{did} {} {why}: {}.", count(names.len() as u64, "token"), some_of(names))
    });
    placed.into_iter().chain(told).collect()
}

type Taken = FxHashMap<Square, Vec<Place>>;

/// Foundry lets tokens overlap each other and the walls. None is moved through a wall, or more than two squares.
fn room_near(wanted: Place, scene: &Scene, taken: &Taken) -> Option<Place> {
    let walls = &scene.walls;
    let is_free = |place: &Place| {
        let mut others = place.squares().filter_map(|it| taken.get(&it)).flatten();
        place.squares().all(|it| walls.size.holds(it))
            && walls.has_space_for(*place)
            && !others.any(|other| walls.are_level(*place, *other))
    };
    let is_reached = |at: &Square| !walls.has_floor(wanted.at) || walls.view().clear(wanted.at, *at);
    let near = || {
        let places = walls.size.around(wanted.at, 2).filter(is_reached).map(|at| wanted.moved_to(at));
        places.filter(is_free).min_by_key(|it| it.at.x.abs_diff(wanted.at.x) + it.at.y.abs_diff(wanted.at.y))
    };
    Some(wanted).filter(is_free).or_else(|| walls.size.holds(wanted.at).then(near).flatten())
}
