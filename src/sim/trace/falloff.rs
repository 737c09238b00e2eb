//! What a shot loses to each thing in its way. Both the shares that are shown and the steps that are rolled read this.

use smallvec::SmallVec;

use super::{AimedShot, Footprint, Verdict};
use crate::rules::{AfterHit, Attacks, Shape, Weapon};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum Loss {
    Nothing,
    Half,
    All,
}

/// An index into the footprint's targets or barriers.
#[derive(Debug, Clone, Copy)]
pub(in crate::sim) enum Obstacle {
    Target(usize),
    Barrier(usize),
}

fn loss_to_a_hit(weapon: &Weapon) -> Loss {
    match weapon.after_hit {
        // Each barrel has a ball of its own.
        _ if weapon.volley.is_some() => Loss::Nothing,
        _ if weapon.attacks == Attacks::Stray => Loss::All,
        AfterHit::GoesOn => Loss::Nothing,
        AfterHit::Halves => Loss::Half,
        AfterHit::Stops => Loss::All,
    }
}

/// Everything in the shot's way in order, with what is lost in passing a barrier or hitting a target.
pub(in crate::sim) fn course(weapon: &Weapon, footprint: &Footprint) -> SmallVec<[(Obstacle, Loss); 4]> {
    let mut course = SmallVec::new();
    for behind in 0..=footprint.barriers.len() {
        let here = footprint.targets.iter().enumerate().filter(|(_, target)| target.behind == behind);
        course.extend(here.map(|(index, _)| (Obstacle::Target(index), loss_to_a_hit(weapon))));
        course.extend(footprint.barriers.get(behind).map(|barrier| {
            let loss = match barrier.verdict {
                Verdict::Pierced => Loss::Nothing,
                Verdict::Halved => Loss::Half,
                Verdict::Stopped => Loss::All,
            };
            (Obstacle::Barrier(behind), loss)
        }));
    }
    course
}

/// Follows the course supposing that every attack hits, and notes what is left at each square, target and barrier.
pub(super) fn share_out(shot: &AimedShot, footprint: &mut Footprint) {
    let course = course(&shot.weapon, footprint);
    let Footprint { squares, barriers, targets, .. } = footprint;
    let (mut share, mut halvings) = (shot.weapon.share.fraction(), 0);
    let mut squares = squares.iter_mut().peekable();
    for (obstacle, loss) in course {
        let before = share;
        share *= match loss {
            Loss::Nothing => 1.0,
            Loss::Half => 0.5,
            Loss::All => 0.0,
        };
        match obstacle {
            Obstacle::Target(index) => {
                let target = &mut targets[index];
                (target.share, target.share_after, target.halvings) = (before, share, halvings);
                let is_line = shot.weapon.shape != Shape::Cone;
                let is_as_near = |behind, distance| (behind, distance) <= (target.behind, target.distance);
                while let Some(covered) = squares.next_if(|it| is_as_near(it.behind, it.distance)) {
                    covered.share = before;
                    if is_line && covered.square == target.spot.square {
                        break;
                    }
                }
            }
            Obstacle::Barrier(index) => {
                barriers[index].share_after = share;
                std::iter::from_fn(|| squares.next_if(|it| it.behind <= index))
                    .for_each(|it| it.share = before);
            }
        }
        halvings += u32::from(loss == Loss::Half);
    }
    squares.for_each(|covered| covered.share = share);
}
