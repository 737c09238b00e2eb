//! A result, ready to print either way.

use std::io::{self, Write};

use comfy_table::{Table, TableComponent, presets};

use serde::Serialize;
use serde_json::{Value, json};

use crate::grid::Square;
use crate::input::Problem;

use crate::odds::Estimate;
use crate::scene::Scene;

pub(super) struct Output {
    json: Value,
    text: String,
}

impl Output {
    pub fn new(json: impl Serialize) -> Self {
        Self { json: serde_json::to_value(json).unwrap_or_default(), text: String::new() }
    }

    /// Adds a key to the JSON.
    pub fn key(&mut self, key: &str, value: impl Serialize) {
        self.json[key] = serde_json::to_value(value).unwrap_or_default();
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text.push_str(line.as_ref());
        self.text.push('\n');
    }

    /// Set off by a blank line. A table with no rows is left out.
    pub fn table<const N: usize>(&mut self, header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
        let mut table = Table::new();
        table.load_preset(presets::NOTHING).set_style(TableComponent::HeaderLines, '-');
        table.set_header(header).add_rows(rows.into_iter().map(|row| row.map(|cell| plain(&cell))));
        if !table.is_empty() {
            self.line(format!("\n{}", table.trim_fmt()));
        }
    }

    /// Whole figures on the part of the map that has any. `figures` are in order, row by row.
    pub fn map(&mut self, scene: &Scene, figures: &[(Square, f64)]) {
        let span = |of: fn(&(Square, f64)) -> i32, extent: i32| {
            Some(
                (figures.iter().map(of).min()? - 1).max(0)
                    ..=(figures.iter().map(of).max()? + 1).min(extent - 1),
            )
        };
        let size = scene.walls.size;
        let Some((columns, rows)) = span(|it| it.0.x, size.width).zip(span(|it| it.0.y, size.height)) else {
            return;
        };
        self.line(columns.clone().fold("    ".to_owned(), |line, x| line + &format!("{x:>4}")));
        for y in rows {
            let cell = |x| match figures.binary_search_by_key(&(y, x), |(at, _)| (at.y, at.x)) {
                Ok(index) if figures[index].1 < 0.5 => "<1".into(),
                Ok(index) => format!("{:.0}", figures[index].1),
                Err(_) => if scene.walls.has_floor(Square::new(x, y)) { "." } else { "#" }.into(),
            };
            self.line(columns.clone().fold(format!("{y:>4}"), |line, x| line + &format!("{:>4}", cell(x))));
        }
    }

    /// A reader that closes the pipe has had all that it wants.
    pub fn print(self, as_json: bool) -> Result<(), Problem> {
        let text =
            if as_json { format!("{}\n", self.json) } else { self.text.trim_start_matches('\n').to_owned() };
        match io::stdout().write_all(plain(&text).as_bytes()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(format!("cannot write the result: {error}").into())
            }
            _ => Ok(()),
        }
    }
}

/// A terminal would obey it, or reorder the line around it.
fn is_a_control(letter: char) -> bool {
    (letter.is_control() && !matches!(letter, '\n' | '\t'))
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// With each control spelt out, as `\u001b`. That is its escape in JSON and TOML too, so they keep their meaning.
pub(super) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match is_a_control(letter) {
            true => plain += &format!("\\u{:04x}", u32::from(letter)),
            false => plain.push(letter),
        }
    }
    plain
}

/// A JSON object of `head`'s keys and these figures, with the intervals of any that are sampled.
pub(super) fn with_figures<'a>(
    mut head: Value,
    figures: impl IntoIterator<Item = (&'a str, Estimate)>,
) -> Value {
    for (key, figure) in figures {
        head[key] = json!(figure.value);
        if let Some(interval) = figure.interval {
            head["intervals"][key] = json!(interval);
        }
    }
    head
}
