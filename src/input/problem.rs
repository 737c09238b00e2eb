//! The one error type for bad input.

use std::fmt;
use std::ops::Range;

use super::unknown;

pub(crate) const BACKSLASHES: &str =
    "between double quotes a backslash starts an escape; write / in a path, or use 'single quotes'";

/// Something wrong with a file, a command or an order, in words for the person who wrote it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    file: Option<String>,
    line: Option<(usize, String)>,
    cause: String,
}

impl Problem {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string() }
    }

    /// Names the file at fault, unless a deeper one has been named already.
    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// The line at fault, counting from 1.
    pub fn line(&self) -> Option<usize> {
        self.line.as_ref().map(|(number, _)| *number)
    }

    /// What is wrong, without the file and line.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl From<String> for Problem {
    fn from(cause: String) -> Self {
        Self::new(cause)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = &self.cause;
        match (&self.file, &self.line) {
            (Some(file), Some((number, text))) => write!(f, "{file}:{number}: {cause}\n{number:>5} | {text}"),
            (Some(file), None) => write!(f, "{file}: {cause}"),
            (None, _) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Problem {}

/// A file's name and text, for pointing at its lines.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl Source<'_> {
    pub fn problem(&self, span: Range<usize>, cause: impl fmt::Display) -> Problem {
        self.problem_below(span, 0, cause)
    }

    /// Points `lines` further down than `span`, into a string of many lines.
    pub fn problem_below(&self, span: Range<usize>, lines: usize, cause: impl fmt::Display) -> Problem {
        let index = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + lines;
        let text = self.text.lines().nth(index).unwrap_or_default().trim().chars().take(100).collect();
        Problem { file: Some(self.name.into()), line: Some((index + 1, text)), cause: cause.to_string() }
    }

    pub fn toml_problem(&self, error: &toml::de::Error) -> Problem {
        let cause = reword(error.message().trim());
        let Some(span) = error.span() else { return Problem::new(cause).in_file(self.name) };
        let slip = self.slip(span.start, error.message());
        self.problem(span, slip.unwrap_or(cause))
    }

    /// The usual slips in typing TOML, which its parser reports by their effects.
    fn slip(&self, at: usize, message: &str) -> Option<String> {
        let (before, rest) = self.text.split_at_checked(at)?;
        let line = self.text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next()?.trim();
        let header = line.strip_prefix('[').and_then(|it| it.trim_start_matches('[').split(']').next());
        let is_listed =
            |name: &str| self.text.lines().any(|it| it.trim().starts_with(&format!("[[{name}]]")));
        let is_misbracketed = |name: &&str| {
            (message.starts_with("duplicate key") && is_listed(name))
                || message.contains("map, expected a sequence")
        };
        if rest.starts_with(['“', '”', '‘', '’']) {
            Some("text goes between straight quotes (\"), not curly ones".into())
        } else if line.contains('\\') && (message.contains("escape") || message.contains("unicode")) {
            Some(BACKSLASHES.into())
        } else if let Some(name) = header.filter(is_misbracketed) {
            Some(format!("every `{name}` is headed with double brackets, as [[{name}]]"))
        } else {
            let name = header.filter(|_| {
                line.starts_with("[[")
                    && (message.starts_with("invalid type") || message.starts_with("invalid length"))
            })?;
            Some(format!("there is only one `{name}`, so it is headed with single brackets, as [{name}]"))
        }
    }

    /// Refuses a file from a later release before its unknown keys can confuse the reader.
    pub fn check_format(&self, table: &toml::de::DeTable<'_>, newest: u32) -> Result<(), Problem> {
        let Some(value) = table.get("format") else { return Ok(()) };
        match value.get_ref().as_integer().and_then(|n| u64::from_str_radix(n.as_str(), n.radix()).ok()) {
            Some(format) if format > u64::from(newest) => Err(self.problem(
                value.span(),
                format!("format {format} is from a newer Throughshot; this one reads up to format {newest}"),
            )),
            Some(1..) => Ok(()),
            _ => Err(self.problem(value.span(), format!("`format` is a whole number, such as {newest}"))),
        }
    }
}

/// Serde words its errors for programmers.
fn reword(message: &str) -> String {
    if message.starts_with("unknown field") {
        let mut quoted = message.split('`').skip(1).step_by(2);
        let key = quoted.next().unwrap_or_default();
        return unknown("key", key, quoted);
    }
    let ranges: [(_, i64, i64); 6] = [
        ("u8", 0, u8::MAX.into()),
        ("i8", i8::MIN.into(), i8::MAX.into()),
        ("u16", 0, u16::MAX.into()),
        ("i16", i16::MIN.into(), i16::MAX.into()),
        ("u32", 0, u32::MAX.into()),
        ("i32", i32::MIN.into(), i32::MAX.into()),
    ];
    if let Some((number, wanted)) =
        message.strip_prefix("invalid value: integer ").and_then(|it| it.split_once(", expected "))
        && let Some((_, least, most)) = ranges.iter().find(|range| range.0 == wanted)
    {
        return format!("{number} is out of range: this is a whole number from {least} to {most}");
    }
    let whole =
        ["u8", "u16", "u32", "u64", "usize"].map(|name| (name, "a whole number, 0 or more and not huge"));
    let other = [("i16", "a whole number"), ("i32", "a whole number"), ("f64", "a number")];
    let mut message = message.replace("missing field", "missing key").replace("a sequence", "a list in [ ]");
    for (name, plain) in whole.into_iter().chain(other).chain([("a boolean", "true or false")]) {
        message = message.replace(&format!("expected {name}"), &format!("expected {plain}"));
    }
    message
}
