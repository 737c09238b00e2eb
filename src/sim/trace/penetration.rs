//! Which barriers a shot pierces, and which stops it.

use super::{BarrierHit, Limit, Verdict};
use crate::grid::{Barrier, Crossing, Distance, Fabric, Flight};
use crate::rules::Weapon;
use crate::sim::field::Field;

/// A joint is one barrier: the one hardest for this shot to pierce.
pub(super) fn hardest(
    field: &Field,
    weapon: Option<&Weapon>,
    flight: &Flight,
    crossing: &Crossing,
    distance: Distance,
) -> Option<BarrierHit> {
    let book = field.rules.book();
    let judge = |barrier: &Barrier| {
        let thickness = if book.grid.oblique_thickness { barrier.slanted } else { barrier.fabric.thickness };
        let fabric = Fabric { thickness, ..barrier.fabric };
        let (limit, verdict) =
            weapon.map_or((Limit::Never, Verdict::Stopped), |gun| pierce(field, gun, fabric, distance));
        let (point, gap) = (crossing.point, crossing.gap.clone());
        BarrierHit {
            section: barrier.section,
            fabric,
            point,
            height_feet: flight.feet_at(crossing.fraction()),
            distance,
            limit,
            verdict,
            share_after: 0.0,
            gap,
        }
    };
    let difficulty =
        |met: &BarrierHit| (met.verdict, book.material(met.fabric.material).1.hardness, met.fabric.thickness);
    crossing.barriers.iter().rev().map(judge).max_by_key(difficulty)
}

fn pierce(field: &Field, weapon: &Weapon, fabric: Fabric, distance: Distance) -> (Limit, Verdict) {
    let book = field.rules.book();
    let figures = weapon.pierce.get(book.material(fabric.material).0);
    let Some(pierce) = figures.or_else(|| weapon.pierce.get(book.family(fabric.material))) else {
        return (Limit::Never, Verdict::Stopped);
    };
    let remaining_feet = (f64::from(weapon.range.listed().0) - distance.feet()).max(0.0);
    let allowed = pierce.allowed(remaining_feet);
    let limit = match allowed {
        None => Limit::Any,
        Some(allowed) if Some(allowed) == pierce.up_to => Limit::UpTo(allowed),
        Some(allowed) => Limit::ByRange { allowed, remaining_feet },
    };
    match allowed.is_none_or(|allowed| fabric.thickness <= allowed) {
        true if pierce.halves => (limit, Verdict::Halved),
        true => (limit, Verdict::Pierced),
        false => (limit, Verdict::Stopped),
    }
}
