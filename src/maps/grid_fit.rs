//! Getting a picture, or walls that have drifted, onto the grid.

use glam::DVec2;

use super::survey::{Line, Survey};

/// Where the squares are on a plain picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Ruled {
    /// With no count down, the squares are taken to be square.
    Counted { across: f64, down: Option<f64> },
    /// Two opposite corners of a box of `squares` by `squares`, as fractions of the picture's width and height.
    Marked { corners: [DVec2; 2], squares: u8 },
}

impl Ruled {
    /// The picture's top left and bottom right, in squares.
    pub(super) fn frame(self, pixels: [u32; 2]) -> Result<[DVec2; 2], String> {
        let pixels = DVec2::from(pixels.map(f64::from));
        let (start, size) = match self {
            Self::Counted { across, down } => {
                (DVec2::ZERO, DVec2::new(across, down.unwrap_or(across * pixels.y / pixels.x)))
            }
            Self::Marked { corners: [a, b], squares } => {
                let side = ((a - b).abs() * pixels).element_sum() / 2.0 / f64::from(squares);
                let middle = a.midpoint(b) * pixels;
                let lead = |side: f64| middle / side - f64::from(squares) / 2.0;
                // A hand is a pixel or two out, which adds up across the map. Most pictures are whole squares from
                // edge to edge, so that is preferred if it agrees with the mark.
                let misfit = |side: f64| {
                    let off = |value: DVec2| (value - value.round()).abs().max_element();
                    off(lead(side)).max(off(pixels / side))
                };
                let most_off = 0.06 / f64::from(squares);
                let counts = [1.0 - most_off, 1.0 + most_off]
                    .map(|part| (pixels.x / side * part).round().min(2000.0) as u32);
                let whole = (counts[0].max(1)..=counts[1]).map(|count| pixels.x / f64::from(count));
                match whole
                    .filter(|side| misfit(*side) < 0.07)
                    .min_by(|a, b| (a - side).abs().total_cmp(&(b - side).abs()))
                {
                    Some(side) => (DVec2::ZERO, (pixels / side).round()),
                    None => (-lead(side), pixels / side),
                }
            }
        };
        match size.is_finite() && size.min_element() >= 0.5 {
            true => Ok([start, start + size]),
            false => Err("a picture must be at least one square across and down".into()),
        }
    }
}

/// Dungeon Alchemist writes its walls a few percent too far from the map's middle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Drift {
    pub factor: f64,
    /// The share of the walls' length that lies on grid lines, as given and once corrected.
    pub on_grid: [f64; 2],
    pub(super) middle: DVec2,
}

impl Drift {
    pub(super) fn undo(self, point: DVec2) -> DVec2 {
        self.middle + (point - self.middle) / self.factor
    }
}

/// The mean, by length, of a score for how far each line is from a grid line once its ends are `moved`.
fn mean(lines: &[Line], moved: impl Fn(DVec2) -> DVec2, score: impl Fn(f64) -> f64) -> f64 {
    let (mut on, mut all) = (0.0, f64::MIN_POSITIVE);
    for [from, to] in lines.iter().map(|line| line.ends.map(&moved)) {
        let off = (from - from.round()).abs().max((to - from.round()).abs()).min_element();
        all += from.distance(to);
        on += score(off) * from.distance(to);
    }
    on / all
}

/// In squares: a line this close to a grid line is taken to be on it.
const NEAR: f64 = 0.1;

impl Survey {
    /// `None` unless undoing it puts far more of the walls on the grid.
    pub fn drift(&self) -> Option<Drift> {
        let [from, to] = self.frame.filter(|_| !self.is_ours)?;
        let middle = from.midpoint(to);
        let by = |factor| Drift { factor, on_grid: [0.0; 2], middle };
        let closeness = |off: f64| (NEAR - off).max(0.0);
        let scored = (10..=60u8).map(|n| by(1.0 + f64::from(n) / 1000.0));
        let scored = scored.map(|it| (mean(&self.lines, |end| it.undo(end), closeness), it));
        let (fit, best) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let on_grid =
            [by(1.0), best].map(|it| mean(&self.lines, |end| it.undo(end), |off| f64::from(off <= NEAR)));
        // Walls traced along their outer faces fit some factor too, but they are all out by the same distance.
        let is_traced = |hundredths: u8| {
            let inwards = |end: DVec2| end - (end - middle).signum() * f64::from(hundredths) / 100.0;
            mean(&self.lines, inwards, closeness) >= fit * 0.95
        };
        (on_grid[1] >= 0.5 && on_grid[1] >= on_grid[0] + 0.25 && !(5..=50).any(is_traced))
            .then_some(Drift { on_grid, ..best })
    }
}
