//! From a game's history to its `[[history]]` tables.

use std::sync::Arc;

use super::changes::{self, Change};
use super::{ClockStep, Record};
use crate::grid::{MapSize, SectionId, WallId, Walls};
use crate::scene::write::Keys;
use crate::scene::{Scene, Setting};

impl Record {
    pub(in crate::scene) fn history_keys(&self) -> Vec<Keys> {
        let (mut texts, mut drawn) = (<[String; 3]>::default(), None::<(&Scene, Vec<WallId>)>);
        let mut change = |part: usize, new: String| -> Vec<Change> {
            changes::between(&std::mem::replace(&mut texts[part], new), &texts[part])
        };
        let mut tables = Vec::new();
        for (index, past) in self.history.iter().chain(&self.ahead).enumerate() {
            let scene = &*past.before;
            let thrown = past.thrown.by_purpose();
            let thrown = thrown
                .fold(Keys::default(), |keys, (purpose, it)| keys.list(purpose.word(), it.map(i64::from)));
            let mut keys = Keys::default()
                .maybe("ahead", (index >= self.history.len()).then_some(true))
                .set("dice", past.dice.to_string())
                .inline("thrown", thrown);
            keys = match past.step {
                ClockStep::Round => keys,
                ClockStep::Turn(turn) => keys.inline("turn", scene.order(&turn)),
                ClockStep::Next(finish) => keys.set("next", finish.word()),
            }
            .maybe_word("outcome", past.outcome);
            drawn.take_if(|(earlier, _)| !has_same_map(scene, earlier));
            if drawn.is_none() {
                keys = keys.list("map", change(0, map_text(scene)));
            }
            let (_, walls) =
                drawn.get_or_insert_with(|| (scene, scene.walls.iter().map(|(id, _)| id).collect()));
            tables.push(
                keys.list("wear", change(1, wear_text(scene, walls)))
                    .list("rest", change(2, rest_text(scene))),
            );
        }
        tables
    }
}

fn has_same_map(a: &Scene, b: &Scene) -> bool {
    a.walls.shares_layout_with(&b.walls)
        && (&a.rules.named, &a.rules.rulings, a.setting.ground)
            == (&b.rules.named, &b.rules.rulings, b.setting.ground)
        && (Arc::ptr_eq(&a.setting.patches, &b.setting.patches) || a.setting.patches == b.setting.patches)
}

fn map_text(scene: &Scene) -> String {
    let (ground, patches) = (scene.setting.ground, scene.setting.patches.clone());
    let setting = Setting { ground, patches, ..Setting::default() };
    let (rules, walls) = (scene.rules.clone(), scene.walls.as_drawn());
    Scene { setting, rules, walls, pieces: Vec::new(), record: None }.to_toml()
}

/// A wall goes by its place among `walls`, which is the number that it has once it is read.
fn wear_text(scene: &Scene, walls: &[WallId]) -> String {
    let number = |id: WallId| walls.partition_point(|other| *other < id) as i64;
    let worn = scene.walls.worn().into_iter().map(|(section, wear)| {
        match section {
            SectionId::Wall(id, index) => {
                Keys::default().set("wall", number(id)).set("section", i64::from(index))
            }
            SectionId::Block(square) => Keys::default().set("block", square),
        }
        .wear(wear)
    });
    Keys::default()
        .list("swung", scene.walls.swung().map(|(id, _)| number(id)))
        .tables("worn", worn)
        .into_text()
}

fn rest_text(scene: &Scene) -> String {
    let setting = Setting { ground: Default::default(), patches: Arc::default(), ..scene.setting.clone() };
    let walls = Walls::new(MapSize { width: 1, height: 1 });
    let rest = Scene { setting, walls, record: None, ..scene.clone() };
    let mut head = rest.head();
    for key in ["format", "rules", "rulings", "size"] {
        head.remove(key);
    }
    rest.text_after(head)
}
