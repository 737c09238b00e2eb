//! A value for each square, kept in small tiles that are made when first written.

use super::{MapSize, Square};

/// A rectangle of squares, both corners included.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    low: Square,
    high: Square,
}

impl Bounds {
    pub fn of_map(size: MapSize) -> Self {
        Self { low: Square::default(), high: Square::new(size.width - 1, size.height - 1) }
    }

    pub fn of_square(square: Square) -> Self {
        Self { low: square, high: square }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            low: Square::new(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: Square::new(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }

    /// With `margin` more on every side, as far as the map goes.
    #[inline]
    pub fn widened(self, margin: i32, size: MapSize) -> Self {
        let on_map =
            |it: Square| Square::new(it.x.min(size.width - 1).max(0), it.y.min(size.height - 1).max(0));
        Self {
            low: on_map(self.low.offset(-margin, -margin)),
            high: on_map(self.high.offset(margin, margin)),
        }
    }

    #[inline]
    pub fn holds(self, square: Square) -> bool {
        (self.low.x..=self.high.x).contains(&square.x) && (self.low.y..=self.high.y).contains(&square.y)
    }

    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        self.holds(other.low) && self.holds(other.high)
    }
}

const SIDE: usize = 8;

/// As quick to read as a plain array, but its cost follows the squares in use and not the size of the map.
#[derive(Debug, Clone)]
pub(crate) struct Tiles<T> {
    bounds: Bounds,
    /// In squares, and then in tiles.
    extent: [usize; 2],
    across: usize,
    /// For each tile, its place in `tiles`. The first of those is blank, and stands for all not yet written.
    table: Vec<u16>,
    tiles: Vec<[T; SIDE * SIDE]>,
}

const _: () = assert!((MapSize::LIMIT as usize).div_ceil(SIDE).pow(2) < u16::MAX as usize);

impl<T: Default> Default for Tiles<T> {
    fn default() -> Self {
        Self::new(Bounds::default())
    }
}

impl<T: Default> Tiles<T> {
    /// `bounds` must lie on a map.
    pub fn new(bounds: Bounds) -> Self {
        let extent = [bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y].map(|n| n as usize + 1);
        let [across, down] = extent.map(|squares| squares.div_ceil(SIDE));
        Self { bounds, extent, across, table: vec![0; across * down], tiles: vec![Self::blank()] }
    }

    fn blank() -> [T; SIDE * SIDE] {
        std::array::from_fn(|_| T::default())
    }

    #[inline]
    fn locate(&self, square: Square) -> Option<(usize, usize)> {
        let x = square.x.wrapping_sub(self.bounds.low.x) as u32 as usize;
        let y = square.y.wrapping_sub(self.bounds.low.y) as u32 as usize;
        (x < self.extent[0] && y < self.extent[1])
            .then(|| (y / SIDE * self.across + x / SIDE, y % SIDE * SIDE + x % SIDE))
    }

    /// The default for a square that is out of bounds, or has never been written.
    #[inline]
    pub fn get(&self, square: Square) -> &T {
        let (tile, within) = self.locate(square).map_or((0, 0), |(tile, within)| (self.table[tile], within));
        &self.tiles[usize::from(tile)][within]
    }

    /// `None` for a square that is out of bounds.
    #[inline]
    pub fn get_mut(&mut self, square: Square) -> Option<&mut T> {
        let (tile, within) = self.locate(square)?;
        if self.table[tile] == 0 {
            self.table[tile] = self.tiles.len() as u16;
            self.tiles.push(Self::blank());
        }
        Some(&mut self.tiles[usize::from(self.table[tile])][within])
    }

    #[inline]
    pub fn is_unwritten(&self) -> bool {
        self.tiles.len() == 1
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.table) + size_of_val(&*self.tiles)
    }
}
