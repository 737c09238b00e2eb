//! Foundry's heights: those of walls from the Wall Height module, and storeys from Levels or from version 14.

use serde::Deserialize;
use serde_json::Value;

use crate::input::{choose, slug};

/// From a bottom to a top, in the scene's own units. An end that is not given is infinite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Extent {
    bottom: f64,
    top: f64,
}

impl Extent {
    /// Each end may be a number, a number in quotes, or null.
    fn new(bottom: &Value, top: &Value) -> Self {
        let number = |it: &Value| {
            it.as_f64().or_else(|| it.as_str()?.trim().parse().ok()).filter(|n: &f64| n.is_finite())
        };
        Self {
            bottom: number(bottom).unwrap_or(f64::NEG_INFINITY),
            top: number(top).unwrap_or(f64::INFINITY),
        }
    }

    pub fn of_level(elevation: &Value) -> Self {
        Self::new(&elevation["bottom"], &elevation["top"])
    }
}

/// The modules' part of a wall's or a scene's `flags`. Modules write what they like there, so no shape is an error.
#[derive(Deserialize, Default)]
#[serde(transparent)]
pub(super) struct Flags(Value);

impl Flags {
    pub fn wall_extent(&self) -> Extent {
        match (&self.0["wall-height"], &self.0["wallHeight"]) {
            (Value::Null, older) => Extent::new(&older["wallHeightBottom"], &older["wallHeightTop"]),
            (newer, _) => Extent::of_level(newer),
        }
    }

    pub fn storeys(&self) -> Vec<Storey> {
        let listed =
            self.0["levels"]["sceneLevels"].as_array().into_iter().flatten().filter(|it| it.is_array());
        listed
            .map(|it| Storey {
                name: it[2].as_str().unwrap_or_default().into(),
                extent: Extent::new(&it[0], &it[1]),
            })
            .collect()
    }
}

#[derive(Debug, Clone)]
pub(super) struct Storey {
    pub name: String,
    pub extent: Extent,
}

impl Storey {
    /// A scene with no storeys: all that is above the ground.
    pub const OPEN_AIR: Self =
        Self { name: String::new(), extent: Extent { bottom: 0.0, top: f64::INFINITY } };

    pub fn floor(&self) -> f64 {
        let Extent { bottom, top } = self.extent;
        if bottom.is_finite() { bottom } else { (top - 10.0).min(0.0) }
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
