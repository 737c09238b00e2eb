//! Reading what people type, and telling them what is wrong with it.

mod number;
mod numbering;
mod problem;
mod spanned;
pub(crate) mod tables;
mod text;
mod words;

pub(crate) use number::{leading_number, plain_fractions};
pub(crate) use numbering::Numbering;
pub use problem::Problem;
pub(crate) use problem::{BACKSLASHES, Source};
pub(crate) use spanned::Spanned;
pub(crate) use text::{one_line, with_line_ends_of};
pub(crate) use words::{as_text, choose, deserialize_typed, has_schema, intern, slug, unknown, words};
