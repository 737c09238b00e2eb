//! A figure, and how far sampling may have put it out.

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    /// The 95% interval. `None` for an exact figure.
    pub interval: Option<[f64; 2]>,
}

/// Sums of many branches are good to about 13 digits. Dropping the rest turns 0.09999999999999999 back into 0.1.
fn tidy(value: f64) -> f64 {
    let scale = if value < 1e-6 { 1e22 } else { 1e13 };
    (value * scale).round() / scale
}

impl Estimate {
    /// Wilson's interval, which stays honest near 0 and 1.
    pub fn chance(value: f64, trials: Option<u64>) -> Self {
        let value = tidy(value).clamp(0.0, 1.0);
        let interval = trials.map(|trials| {
            let (n, pull) = (trials as f64, Z * Z / trials as f64);
            let middle = (value + pull / 2.0) / (1.0 + pull);
            let half = Z * (value * (1.0 - value) / n + pull / (4.0 * n)).sqrt() / (1.0 + pull);
            [(middle - half).clamp(0.0, value), (middle + half).clamp(value, 1.0)]
        });
        Self { value, interval }
    }

    /// Of something that cannot be negative.
    pub fn mean(value: f64, variance: f64, trials: Option<u64>) -> Self {
        let value = tidy(value);
        let half = trials.map(|trials| Z * (variance / (trials.max(2) - 1) as f64).sqrt());
        Self { value, interval: half.map(|half| [(value - half).max(0.0), value + half]) }
    }

    /// Whether it is the higher by more than the 95% margin of the difference, by Newcombe's method.
    pub fn beats(self, other: Self) -> bool {
        let below = self.interval.map_or(0.0, |[low, _]| self.value - low);
        let above = other.interval.map_or(0.0, |[_, high]| high - other.value);
        self.value - other.value > (below * below + above * above).sqrt()
    }

    pub fn divided_by(self, divisor: f64) -> Self {
        Self {
            value: self.value / divisor,
            interval: self.interval.map(|ends| ends.map(|end| end / divisor)),
        }
    }

    /// The greater distance from the figure to an end of its interval.
    pub fn margin(&self) -> Option<f64> {
        self.interval.map(|[low, high]| (self.value - low).max(high - self.value))
    }
}

/// Whole figures from many trials, added up for their mean.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sums {
    values: u128,
    squares: u128,
}

impl Sums {
    pub fn add(&mut self, value: u64) {
        self.merge(Self { values: value.into(), squares: u128::from(value).pow(2) });
    }

    pub fn merge(&mut self, other: Self) {
        (self.values, self.squares) = (self.values + other.values, self.squares + other.squares);
    }

    /// A trial that added nothing counts as 0.
    pub fn mean(self, trials: u64) -> Estimate {
        let [mean, square] = [self.values, self.squares].map(|sum| sum as f64 / trials.max(1) as f64);
        Estimate::mean(mean, (square - mean * mean).max(0.0), Some(trials))
    }
}

/// Adds the ends too, which is never too narrow, however the parts depend on each other.
impl std::iter::Sum for Estimate {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| {
            let [low, high] = sum.interval.unwrap_or([sum.value; 2]);
            Self {
                value: sum.value + part.value,
                interval: part.interval.map(|ends| [low + ends[0], high + ends[1]]),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_successes_still_leaves_room() {
        // Wilson's upper end at p = 0 is z^2 / (n + z^2).
        let [low, high] = Estimate::chance(0.0, Some(100)).interval.unwrap();
        assert_eq!(low, 0.0);
        assert!((high - Z * Z / (100.0 + Z * Z)).abs() < 1e-12);
    }
}
