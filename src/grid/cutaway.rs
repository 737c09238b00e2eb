//! The ground and the walls along a line, for drawing it from the side.

use super::ray::Along;
use super::{Fabric, Flight, Height, SectionId, Square, View, Walls};

/// Places along it are in feet from the start of the flight.
#[derive(Debug, Default)]
pub(crate) struct Cutaway {
    /// Each square, with where the line enters and leaves it.
    pub squares: Vec<(Square, [f64; 2])>,
    pub slabs: Vec<Slab>,
}

/// A wall or block that the line crosses on the plan, at whatever height.
#[derive(Debug)]
pub(crate) struct Slab {
    pub section: SectionId,
    pub fabric: Fabric,
    pub stretch: [f64; 2],
    /// Above level 0. With no top it reaches the ceiling.
    pub bottom: Height,
    pub top: Option<Height>,
}

impl Flight {
    /// The true level length to its aim, in feet.
    pub fn level_feet(&self) -> f64 {
        (self.to.square.centre() - self.from.square.centre()).length() * Height::SQUARE.as_feet()
    }
}

impl Walls {
    /// As far as the square that is `feet` along.
    pub fn cutaway(&self, flight: &Flight, feet: f64) -> Cutaway {
        let half = Height::HALF_SQUARE.as_feet();
        let Some(ray) = flight.ray() else {
            return Cutaway {
                squares: vec![(flight.from.square, [-3.0 * half, 3.0 * half])],
                slabs: Vec::new(),
            };
        };
        let along = |at: Along| at.fraction() * flight.level_feet();
        let legs: Vec<_> =
            ray.legs().take_while(|leg| along(leg.enter) <= feet && self.size.holds(leg.square)).collect();
        let start = |at: Along| if at == Along::ORIGIN { -1.4 * half } else { along(at) };
        let view = View { solid: |wall| wall.stops_shots() || wall.gives_cover(), ..self.view() };
        let crossings = view.crossings(ray, legs.last().map_or(Along::ORIGIN, |leg| leg.exit), |_, _| false);
        let sections = crossings
            .iter()
            .flat_map(|crossing| crossing.gap.iter().map(move |section| (crossing, *section)));
        let slabs = sections.filter_map(|(crossing, section)| {
            let (fabric, at) = (self.fabric(section)?, along(crossing.at));
            let (stretch, bottom) = match section {
                SectionId::Block(square) if ray.passes_through(square) => {
                    (<[Along; 2]>::from(ray.within(square)).map(along), self.ground(square))
                }
                SectionId::Block(square) => ([at; 2], self.ground(square)),
                SectionId::Wall(id, _) => {
                    let half = fabric.thickness.as_inches() / 24.0;
                    ([at - half, at + half], self.ground_touching(crossing.point) + self.get(id)?.clearance)
                }
            };
            Some(Slab { section, fabric, stretch, bottom, top: self.top_of(section, crossing.point) })
        });
        Cutaway {
            squares: legs.iter().map(|leg| (leg.square, [start(leg.enter), along(leg.exit)])).collect(),
            slabs: slabs.collect(),
        }
    }
}
