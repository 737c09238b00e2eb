//! Foundry's codes for what a wall stops, in both directions. It has none for shots, which go where sight does
//! unless nothing solid is there.

use std::sync::Arc;

use glam::DVec2;
use serde::Deserialize;
use serde_json::{Value, json};

use super::storeys::{Extent, Storey};
use crate::grid::{self, WallKind};
use crate::maps::json::{Number, OURS, number, tidy};
use crate::maps::survey::{Fitting, Line, Role, Stated};
use crate::scene::Scene;

const NONE: i64 = 0;
const LIMITED: i64 = 10;
const NORMAL: i64 = 20;
const PROXIMITY: i64 = 30;

#[derive(Deserialize)]
pub(super) struct Wall {
    c: [Number; 4],
    #[serde(rename = "move")]
    movement: Option<Number>,
    sight: Option<Number>,
    sense: Option<Number>,
    door: Option<Number>,
    ds: Option<Number>,
    dir: Option<Number>,
    pub levels: Option<Vec<String>>,
    #[serde(default)]
    flags: Flags,
}

/// Modules write what they like there, so no shape is an error.
#[derive(Deserialize, Default)]
#[serde(from = "Value")]
struct Flags {
    extent: Extent,
    stated: Option<Arc<Stated>>,
    /// Its ends before they were rounded to pixels.
    exact: Option<[f64; 4]>,
}

impl From<Value> for Flags {
    fn from(flags: Value) -> Self {
        Self {
            extent: Extent::of_wall(&flags).above(number(&flags[OURS]["ground"]).unwrap_or(0.0)),
            stated: Stated::deserialize(&flags[OURS]).ok().map(Arc::new),
            exact: Deserialize::deserialize(&flags[OURS]["c"]).ok(),
        }
    }
}

/// Pixels as an export of ours had them before rounding, unless they have been moved in Foundry since.
pub(super) fn unrounded<const N: usize>(given: [f64; N], exact: Option<[f64; N]>) -> [f64; N] {
    exact.filter(|it| it.iter().zip(given).all(|(a, b)| (a - b).abs() <= 1.5)).unwrap_or(given)
}

fn code(number: Option<Number>) -> Option<i64> {
    number.map(|number| number.0 as i64)
}

impl Wall {
    pub fn is_one_way(&self) -> bool {
        code(self.dir).is_some_and(|dir| dir != 0)
    }

    fn role(&self) -> Role {
        // Up to 0.8 the codes were 1 and 2.
        let sight = match code(self.sight.or(self.sense)) {
            None | Some(1) => NORMAL,
            Some(2) => LIMITED,
            Some(code) => code,
        };
        let (door, state) = (code(self.door).unwrap_or(0), code(self.ds));
        let kind = match (code(self.movement) != Some(NONE), sight, door > 0) {
            (true, NORMAL, false) => return Role::Wall,
            (true, LIMITED, false) => return Role::Object,
            (true, NORMAL | LIMITED, true) => WallKind::Door,
            (true, NONE, true) => WallKind::Portcullis,
            (true, ..) => WallKind::Window,
            (false, LIMITED, false) => return Role::Thicket,
            (false, NORMAL | LIMITED, _) => WallKind::Curtain,
            (false, ..) => return Role::Nothing,
        };
        let is = |wanted| door > 0 && state == Some(wanted);
        Role::Fitting(Fitting { kind, open: is(1), locked: is(2), secret: door == 2 })
    }

    /// `None` if no part of it is on the storey.
    pub fn line(&self, storey: &Storey, pixels: f64, per_square: f64) -> Option<Line> {
        let (bottom, top) = storey.part_of(self.flags.extent)?;
        let given = self.c.map(|it| it.0);
        let [x0, y0, x1, y1] = unrounded(given, self.flags.exact);
        Some(Line {
            ends: [DVec2::new(x0, y0) / pixels, DVec2::new(x1, y1) / pixels],
            role: self.role(),
            top: top.map(|it| it / per_square),
            bottom: bottom / per_square,
            stated: self.flags.stated.clone(),
        })
    }
}

/// `pixel` takes a point to the canvas.
pub(super) fn write(scene: &Scene, wall: &grid::Wall, pixel: impl Fn([f64; 2]) -> DVec2) -> Value {
    let [from, to] = [wall.from, wall.to].map(|end| pixel(end.in_squares()));
    let exact = [from.x, from.y, to.x, to.y].map(|it| (it * 1e6).round() / 1e6);
    let mut rounded = exact.map(f64::round);
    // A sliver must not become a wall of no length.
    rounded[2] += f64::from(rounded[..2] == rounded[2..]);
    let is_door = wall.is_gate() || wall.secret || (wall.kind.opens() && (wall.open || wall.locked));
    let solid = if wall.terrain { LIMITED } else { NORMAL };
    let (movement, sight) = match wall.kind {
        WallKind::Wall | WallKind::Door => (NORMAL, solid),
        WallKind::Window if is_door => (NORMAL, PROXIMITY),
        WallKind::Window | WallKind::Portcullis => (NORMAL, NONE),
        WallKind::Curtain => (NONE, solid),
        // So that it is no barrier where the Wall Height module is not installed.
        WallKind::Low => (NONE, NONE),
    };
    let mut json = json!({
        "c": rounded.map(|it| it as i64),
        "move": movement,
        "sight": sight,
        "light": sight,
        "sound": movement,
        "dir": 0,
        "door": u8::from(is_door) + u8::from(wall.secret),
        "ds": if wall.open { 1 } else { 2 * u8::from(is_door && wall.locked) },
        "flags": {},
    });
    if sight == PROXIMITY {
        json["threshold"] = json!({ "sight": 1000, "light": 1000, "attenuation": false });
    }
    let foot = scene.walls.ground_touching(wall.middle());
    if !wall.is_full_height() {
        let bottom = Some(wall.clearance).filter(|it| it.inches() > 0).map(|it| (foot + it).as_feet());
        json["flags"]["wall-height"] =
            json!({ "bottom": bottom, "top": wall.top().map(|it| (foot + it).as_feet()) });
    }
    let fabric = Some(wall.fabric).filter(|it| *it != scene.rules.book().usual_fabric(wall.kind));
    let mut ours = json!(Stated {
        id: wall.name.clone(),
        material: fabric.map(|it| scene.rules.book().material(it.material).0.to_string()),
        thickness: fabric.map(|it| it.thickness),
    });
    ours["c"] = json!((exact != rounded).then_some(exact));
    ours["ground"] = json!(Some(foot.as_feet()).filter(|it| *it != 0.0 && !wall.is_full_height()));
    let ours = tidy(ours);
    if ours != json!({}) || wall.kind == WallKind::Low {
        json["flags"][OURS] = ours;
    }
    json
}
