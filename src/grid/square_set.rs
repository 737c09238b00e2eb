//! Any squares of a map, one bit each.

use std::fmt;
use std::str::FromStr;

use super::{MapSize, Square};
use crate::input::as_text;

const WORDS_IN_A_ROW: usize = (MapSize::LIMIT as usize).div_ceil(64);

/// Row by row, with no empty word at the end, so that equal sets compare equal.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct SquareSet(Vec<u64>);

/// A square's word and its bit in that. `None` if no map has such a square.
fn locate(Square { x, y }: Square) -> Option<(usize, u64)> {
    let is_on_a_map = [x, y].iter().all(|n| (0..MapSize::LIMIT).contains(n));
    is_on_a_map.then(|| (y as usize * WORDS_IN_A_ROW + x as usize / 64, 1 << (x % 64)))
}

impl SquareSet {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, square: Square) -> bool {
        locate(square).is_some_and(|(word, bit)| self.0.get(word).is_some_and(|it| it & bit != 0))
    }

    pub fn insert(&mut self, square: Square) {
        if let Some((word, bit)) = locate(square) {
            self.0.resize(self.0.len().max(word + 1), 0);
            self.0[word] |= bit;
        }
    }

    pub fn with(mut self, other: &Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, theirs)| *own |= theirs);
        self
    }

    pub fn without(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(own, theirs)| *own &= !theirs);
        self.0.truncate(self.0.iter().rposition(|word| *word != 0).map_or(0, |last| last + 1));
        self
    }

    /// Row by row.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let (left, y) = ((index % WORDS_IN_A_ROW * 64) as i32, (index / WORDS_IN_A_ROW) as i32);
            let rest = std::iter::successors(Some(word), |it| Some(it & it.wrapping_sub(1)));
            rest.take_while(|it| *it != 0).map(move |it| Square::new(left + it.trailing_zeros() as i32, y))
        })
    }

    /// The first and last of each unbroken stretch of a row.
    pub fn runs(&self) -> Vec<[Square; 2]> {
        let mut runs = Vec::<[Square; 2]>::new();
        for square in self.iter() {
            match runs.last_mut() {
                Some([_, last]) if last.offset(1, 0) == square => *last = square,
                _ => runs.push([square; 2]),
            }
        }
        runs
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::default();
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

/// A line for each row: `4: 0-12 15`.
impl fmt::Display for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.runs().chunk_by(|a, b| a[0].y == b[0].y) {
            write!(f, "{}:", row[0][0].y)?;
            for [from, to] in row {
                if from == to { write!(f, " {}", from.x) } else { write!(f, " {}-{}", from.x, to.x) }?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// Rows may be a stretch too, as in `4-9: 0-12`.
impl FromStr for SquareSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let stretches = |typed: &str| -> Option<Vec<i32>> {
            let number = |it: &str| it.parse().ok().filter(|n| (0..MapSize::LIMIT).contains(n));
            let joined = typed.split(['-', '–']).map(str::trim).collect::<Vec<_>>().join("-");
            let mut all = std::collections::BTreeSet::new();
            for part in joined.split([' ', '\t', ',']).filter(|it| !it.is_empty()) {
                let (from, to) = part.split_once('-').unwrap_or((part, part));
                let (from, to): (i32, i32) = (number(from)?, number(to)?);
                all.extend(from.min(to)..=from.max(to));
            }
            Some(Vec::from_iter(all))
        };
        let mut set = Self::default();
        for line in text.lines().map(str::trim).filter(|it| !it.is_empty()) {
            let (rows, columns) = line
                .split_once(':')
                .and_then(|(rows, columns)| stretches(rows).zip(stretches(columns)))
                .ok_or_else(|| format!("`{line}` is not a row and its columns, such as 4: 0-12 15"))?;
            rows.iter().for_each(|y| columns.iter().for_each(|x| set.insert(Square::new(*x, *y))));
        }
        Ok(set)
    }
}

as_text!(SquareSet, { "type": "string", "description": "A line for each row, such as 4: 0-12 15." });
