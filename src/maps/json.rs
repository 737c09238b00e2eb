//! JSON as exporters write it.

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error};
use serde_json::Value;

use crate::input::deserialize_typed;

/// The key, among a portal's keys or Foundry's flags, of what only Throughshot reads.
pub(super) const OURS: &str = "throughshot";

pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => "the file ends too soon; it may not have been saved or downloaded whole".into(),
        false => format!("the map cannot be read: {error}"),
    })
}

/// A number, which some exporters write in quotes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Number(pub f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text: String = deserialize_typed(deserializer)?;
        let number = text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e12);
        number
            .map(Self)
            .ok_or_else(|| Error::custom(format!("`{text:.40}` is no number that a map can hold")))
    }
}

pub(super) fn number(value: &Value) -> Option<f64> {
    Number::deserialize(value).ok().map(|it| it.0)
}

/// True or false, which may be in quotes or a number.
pub(super) fn flag(value: &Value) -> Option<bool> {
    let quoted = || value.as_str()?.trim().to_lowercase().parse().ok();
    value.as_bool().or_else(quoted).or_else(|| Some(number(value)? != 0.0))
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// One of a list, or `None` if it cannot be read, so that a bad one costs nothing else.
pub(super) struct Entry<T>(pub Option<T>);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Entry<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(serde_json::from_value(Value::deserialize(deserializer)?).ok()))
    }
}

/// An object without its nulls.
pub(super) fn tidy(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
    object
}
