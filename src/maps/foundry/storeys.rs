//! Foundry's heights: those of walls from the Wall Height module, and storeys from Levels or from version 14.

use serde_json::Value;

use crate::input::{choose, slug};
use crate::maps::json::{list, number};

/// From a bottom to a top, in the scene's own units. An end that is not given is infinite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Extent {
    bottom: f64,
    top: f64,
}

impl Default for Extent {
    fn default() -> Self {
        Self { bottom: f64::NEG_INFINITY, top: f64::INFINITY }
    }
}

impl Extent {
    /// Each end may be a number, a number in quotes, or null.
    fn new(bottom: &Value, top: &Value) -> Self {
        Self {
            bottom: number(bottom).unwrap_or(f64::NEG_INFINITY),
            top: number(top).unwrap_or(f64::INFINITY),
        }
    }

    pub fn of_level(elevation: &Value) -> Self {
        Self::new(&elevation["bottom"], &elevation["top"])
    }

    pub fn above(self, ground: f64) -> Self {
        Self { bottom: self.bottom - ground, top: self.top - ground }
    }

    pub fn of_wall(flags: &Value) -> Self {
        match (&flags["wall-height"], &flags["wallHeight"]) {
            (Value::Null, older) => Self::new(&older["wallHeightBottom"], &older["wallHeightTop"]),
            (newer, _) => Self::of_level(newer),
        }
    }
}

/// Version 14's own levels, or else the Levels module's.
pub(super) fn all(levels: &[Value], flags: &Value) -> Vec<Storey> {
    let text = |it: &Value| it.as_str().map(String::from);
    let own = levels.iter().map(|it| Storey {
        id: text(&it["_id"]),
        name: text(&it["name"]).unwrap_or_default(),
        extent: Extent::of_level(&it["elevation"]),
    });
    let listed = list(&flags["levels"]["sceneLevels"]).iter().filter(|it| it.is_array() && levels.is_empty());
    let listed = listed.map(|it| Storey {
        id: None,
        name: text(&it[2]).unwrap_or_default(),
        extent: Extent::new(&it[0], &it[1]),
    });
    own.chain(listed).collect()
}

#[derive(Debug, Clone)]
pub(super) struct Storey {
    pub id: Option<String>,
    pub name: String,
    pub extent: Extent,
}

impl Storey {
    /// A scene with no storeys: all that is above the ground.
    pub const OPEN_AIR: Self =
        Self { id: None, name: String::new(), extent: Extent { bottom: 0.0, top: f64::INFINITY } };

    pub fn floor(&self) -> f64 {
        let Extent { bottom, top } = self.extent;
        if bottom.is_finite() { bottom } else { (top - 10.0).min(0.0) }
    }

    pub fn ceiling(&self) -> f64 {
        self.extent.top
    }

    /// Whether a version 14 document's `levels` or `level` has it here. `None` if it has no such key to go by.
    pub fn lists(&self, document: &Value) -> Option<bool> {
        let (id, levels) = (self.id.as_deref()?, list(&document["levels"]));
        let among = (!levels.is_empty()).then(|| levels.iter().any(|it| it == id));
        document["level"].as_str().map(|own| own == id).or(among)
    }

    /// Whether someone whose feet are at this elevation is in it.
    pub fn holds(&self, elevation: f64) -> bool {
        (self.extent.bottom..self.extent.top).contains(&elevation)
    }

    /// The bottom and any top that a wall has above this storey's floor. `None` if no part of it is here.
    pub fn part_of(&self, wall: Extent) -> Option<(f64, Option<f64>)> {
        let (floor, ceiling) = (self.floor(), self.extent.top);
        let is_here = wall.top > floor.max(wall.bottom) && wall.bottom < ceiling;
        is_here.then(|| ((wall.bottom - floor).max(0.0), (wall.top < ceiling).then_some(wall.top - floor)))
    }
}

/// Names that can be told apart when they are typed.
pub(super) fn names(storeys: &[Storey]) -> Vec<String> {
    let name = |(index, storey): (usize, &Storey)| match storey.name.trim() {
        name if slug(name).is_empty() => format!("Level {}", index + 1),
        name if storeys[..index].iter().any(|it| slug(&it.name) == slug(name)) => {
            format!("{name} ({})", index + 1)
        }
        name => name.into(),
    };
    storeys.iter().enumerate().map(name).collect()
}

/// The one that is asked for, or else the starting one, or the lowest above ground, or the highest below it.
pub(super) fn pick(
    storeys: &[Storey],
    asked: Option<&str>,
    starting: Option<usize>,
) -> Result<usize, String> {
    if let Some(asked) = asked.filter(|_| !storeys.is_empty()) {
        return choose("level", asked, names(storeys).into_iter().zip(0..));
    }
    let by_height = |a: &usize, b: &usize| storeys[*a].extent.bottom.total_cmp(&storeys[*b].extent.bottom);
    let above_ground = (0..storeys.len()).filter(|index| storeys[*index].extent.top > 0.0).min_by(by_height);
    Ok(starting.or(above_ground).or((0..storeys.len()).max_by(by_height)).unwrap_or(0))
}

/// A tile's or a light's, where the Levels module or Foundry itself gives one.
pub(super) fn elevation(document: &Value) -> Option<f64> {
    number(&document["flags"]["levels"]["rangeBottom"]).or(number(&document["elevation"]))
}
