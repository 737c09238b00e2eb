//! Names and choices in any letter case, with a "did you mean" for a slip.

use std::fmt;
use std::str::FromStr;

use bevy_ecs::intern::Interner;
use serde::de::{Deserializer, Error, Visitor};
use unicode_normalization::UnicodeNormalization;

/// The one spelling of a name: `"Bombard's Eye"` is `bombards-eye`.
pub(crate) fn slug(text: &str) -> String {
    let text = text.to_lowercase();
    // An accent can be typed with its letter or after it, and macOS names files the second way.
    let text = if text.is_ascii() { text } else { text.nfc().collect() };
    let text = text.replace(['\'', '’'], "");
    let parts = text.split(|c: char| c.is_whitespace() || c == '_' || c == '-');
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-")
}

/// The one lasting copy of a short name, for a value that must be `Copy`.
pub(crate) fn intern(name: &str) -> &'static str {
    static NAMES: Interner<str> = Interner::new();
    NAMES.intern(name).0
}

/// Says that `typed` is no known `what`, and offers the closest of `known`.
pub(crate) fn unknown<S: AsRef<str>>(what: &str, typed: &str, known: impl IntoIterator<Item = S>) -> String {
    const LISTED: usize = 12;
    let known: Vec<S> = known.into_iter().collect();
    let known = Vec::from_iter(known.iter().map(AsRef::as_ref).collect::<indexmap::IndexSet<&str>>());
    let typed_slug = slug(typed);
    let likeness = |name: &str| {
        let name = slug(name);
        let bare = name.rsplit('/').next().unwrap_or_default();
        let score = |name| strsim::normalized_damerau_levenshtein(&typed_slug, name);
        score(&name).max(score(bare) - 0.01)
    };
    let closest = known.iter().rev().map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0));
    match closest {
        Some((score, name)) if score >= 0.5 => format!("unknown {what} `{typed}`; did you mean `{name}`?"),
        None => format!("unknown {what} `{typed}`; there is none to choose from"),
        _ if known.len() > LISTED => {
            format!("unknown {what} `{typed}`; choose from {} and more", known[..LISTED].join(", "))
        }
        _ => format!("unknown {what} `{typed}`; choose from {}", known.join(", ")),
    }
}

/// Picks the value whose name was typed.
pub(crate) fn choose<S: AsRef<str>, T>(
    what: &str,
    typed: &str,
    choices: impl IntoIterator<Item = (S, T)> + Clone,
) -> Result<T, String> {
    let wanted = slug(typed);
    let found = choices.clone().into_iter().find(|(name, _)| slug(name.as_ref()) == wanted);
    found
        .map(|(_, value)| value)
        .ok_or_else(|| unknown(what, typed, choices.into_iter().map(|(name, _)| name)))
}

/// Reads a value through its `FromStr`, whether it was typed as text, a number or a boolean.
pub(crate) fn deserialize_typed<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: fmt::Display>,
{
    struct Typed<T>(std::marker::PhantomData<T>);

    impl<T: FromStr<Err: fmt::Display>> Visitor<'_> for Typed<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("text or a number")
        }
        fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
            text.parse().map_err(E::custom)
        }
        fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
            self.visit_str(&number.to_string())
        }
        fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
            self.visit_str(&number.to_string())
        }
        fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
            self.visit_str(&number.to_string())
        }
        fn visit_bool<E: Error>(self, flag: bool) -> Result<T, E> {
            self.visit_str(&flag.to_string())
        }
    }

    deserializer.deserialize_any(Typed(std::marker::PhantomData))
}

/// Declares an enum that people type as a word. The first word of each variant is the one written back.
macro_rules! words {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident as $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $word:literal $(| $alias:literal)*),+ $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name { $($(#[$variant_meta])* $variant),+ }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let aliases: &[(&str, Self)] = &[$($(($alias, Self::$variant),)*)+];
                let words = Self::ALL.iter().map(|&choice| (choice.word(), choice));
                $crate::input::choose($what, text, words.chain(aliases.iter().copied()))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.word())
            }
        }

        // Other spellings are read too, so the words are only offered.
        $crate::input::as_text!($name, { "anyOf": [{ "enum": [$($word),+] }, { "type": "string" }] });
    };
}

/// Stores a type in files as the text that its `Display` writes and its `FromStr` reads.
macro_rules! as_text {
    ($name:ty) => {
        $crate::input::as_text!($name, { "type": ["string", "number", "boolean"] });
    };
    ($name:ty, $schema:tt) => {
        $crate::input::has_schema!($name, $schema);

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::input::deserialize_typed(deserializer)
            }
        }
    };
}

/// Gives a JSON Schema to a type that reads itself.
macro_rules! has_schema {
    ($name:ty, $schema:tt) => {
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}

pub(crate) use {as_text, has_schema, words};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slug_ignores_case_spaces_and_apostrophes() {
        assert_eq!(slug("  Bombard’s   Eye "), "bombards-eye");
        assert_eq!(slug("Powder_Keg"), "powder-keg");
    }

    #[test]
    fn a_near_miss_gets_a_suggestion_and_a_far_one_the_list() {
        assert_eq!(unknown("key", "atack", ["at", "attack"]), "unknown key `atack`; did you mean `attack`?");
        assert_eq!(unknown("key", "zzz", ["at", "hp", "at"]), "unknown key `zzz`; choose from at, hp");
    }
}
