//! A grid's distance and units, which are free text.

use serde_json::Value;

use crate::grid::Scale;
use crate::input::{leading_number, plain_fractions, slug};

/// Each unit's length in feet, with the words for it in the languages that Foundry is played in.
const UNITS: [(f64, &[&str]); 4] = [
    (
        1.0,
        &[
            "ft",
            "fts",
            "feet",
            "feets",
            "foot",
            "′",
            "pie",
            "pies",
            "pied",
            "pieds",
            "pi",
            "pé",
            "pés",
            "piede",
            "piedi",
            "fuß",
            "fuss",
            "voet",
            "fot",
            "stóp",
            "stopy",
            "фт",
            "фут",
            "футы",
            "футов",
            "尺",
            "呎",
            "英尺",
            "フィート",
            "피트",
        ],
    ),
    (3.0, &["yd", "yds", "yard", "yards", "ярд", "ярдов"]),
    (
        1.0 / 0.3048,
        &[
            "m",
            "mt",
            "mts",
            "metre",
            "metres",
            "meter",
            "meters",
            "mètre",
            "mètres",
            "metro",
            "metros",
            "metri",
            "metry",
            "metrów",
            "м",
            "метр",
            "метра",
            "метров",
            "米",
            "公尺",
            "メートル",
            "미터",
        ],
    ),
    (
        5.0,
        &[
            "sq", "sqs", "square", "squares", "space", "spaces", "case", "cases", "casilla", "casillas",
            "feld", "felder",
        ],
    ),
];

pub(super) struct Ruler {
    /// The scene's units to a square, which its heights and lights are in.
    pub per_square: f64,
    pub scale: Option<Scale>,
    /// Why the scale is a guess, or why there is none.
    pub doubt: Option<String>,
}

impl Ruler {
    pub fn new(distance: &Value, units: &Value) -> Self {
        let text = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => plain_fractions(text).trim().to_owned(),
            other => other.to_string(),
        };
        let (distance, units) = (text(distance), text(units));
        let typed = format!("{:.40}", format!("{distance} {units}").trim());
        let unclear = |why: &str| Some(format!("The scene's square is `{typed}`, {why}."));
        let Some((per_square, rest)) = leading_number(&distance).ok().filter(|(number, _)| *number > 0.0)
        else {
            return Self {
                per_square: 5.0,
                scale: None,
                doubt: unclear("which is no length").filter(|_| !distance.is_empty()),
            };
        };
        // A distance of 1 with `5 ft` for its unit is one way to count in squares.
        let (length, unit) = match leading_number(&units) {
            Ok((each, unit)) if per_square == 1.0 || per_square == each => (each, unit),
            _ => (per_square, if units.is_empty() { rest } else { &units }),
        };
        let (feet, doubt) = match feet_in(unit) {
            Some(feet) => (Some(length * feet), None),
            None if !unit.trim().is_empty() => (None, unclear("and that is no unit of a battle map")),
            // Foundry's own default is 1, which means nothing.
            None if length < 5.0 => (None, unclear("with no unit, which says nothing of its size")),
            None => (Some(length), unclear("with no unit; took that for feet")),
        };
        let scale = feet.filter(|feet| *feet >= 1.0).and_then(|feet| feet.to_string().parse().ok());
        let is_odd = feet.is_some() && scale.is_none();
        Self {
            per_square,
            scale,
            doubt: if is_odd { unclear("which is no battle map's scale") } else { doubt },
        }
    }
}

fn feet_in(unit: &str) -> Option<f64> {
    let word = if matches!(unit.trim(), "'" | "’") { "ft".into() } else { slug(unit) };
    let word = word.trim_end_matches("(s)").trim_end_matches('.');
    UNITS.iter().find(|(_, words)| words.contains(&word)).map(|(feet, _)| *feet)
}
