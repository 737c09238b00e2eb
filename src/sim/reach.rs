//! All that an action could reach, chains included, without rolling.

use std::collections::BTreeSet;

use super::{Action, Event, Footprint, Sim, Table, Target, Traced, Unfolding};
use crate::dice::{Highest, Roller};
use crate::grid::{Feet, SectionId};
use crate::input::Problem;
use crate::scene::{Piece, PieceId, Scene};

#[derive(Debug, Clone)]
pub(crate) struct Reach {
    pub action: Action,
    pub first: Traced,
    /// The blasts that follow if every die shows its highest, in order.
    pub blasts: Vec<Footprint>,
    /// The areas of the misfire table's rows.
    pub mishaps: Vec<Footprint>,
}

/// Plays scripts with the highest dice, to see how far a chain runs.
struct Utmost(Highest, Unfolding);

impl Table for Utmost {
    fn dice(&mut self) -> &mut impl Roller {
        &mut self.0
    }

    fn emit(&mut self, event: Event) {
        self.1.note(event);
    }

    fn is_lit(&self, container: PieceId) -> bool {
        self.1.chain.is_lit(container)
    }

    fn worn(&self, section: SectionId) -> u32 {
        self.1.worn(section)
    }
}

impl Sim {
    pub fn reach(&mut self, action: Action) -> Result<Reach, Problem> {
        let mut reach = Reach { action, first: self.trace(action)?, blasts: Vec::new(), mishaps: Vec::new() };
        let mut table = Utmost(Highest, Unfolding::starting(action));
        reach.first.script.play_every_branch(&mut table);
        while let Some(next) = table.1.chain.pop() {
            let traced = self.trace_supposing(next, &table.1.supposed)?;
            traced.script.play_every_branch(&mut table);
            let list =
                if matches!(next, Action::Mishap { .. }) { &mut reach.mishaps } else { &mut reach.blasts };
            list.push(traced.footprint);
        }
        Ok(reach)
    }

    pub fn section_hp_left(&self, section: SectionId) -> u32 {
        let walls = self.walls();
        walls
            .fabric(section)
            .map_or(0, |fabric| self.rules().book().section_strength(fabric, walls.wear(section)).1)
    }

    /// Whether `other` is someone else on the gunner's side.
    pub fn are_friends(&mut self, gunner: Option<PieceId>, other: PieceId) -> bool {
        let field = self.field();
        let gunner = gunner.filter(|id| *id != other).and_then(|id| field.creature(id));
        gunner
            .zip(field.creature(other))
            .is_some_and(|(gunner, other)| !other.is_down() && gunner.is_friend_of(other))
    }

    /// The containers whose blasts could touch a section, and the most damage that each could deal it.
    pub fn powder_near(&mut self, section: SectionId) -> Vec<(PieceId, u32)> {
        let point = self.walls().middle(section);
        let field = self.field();
        let explosives = field.rules.explosives();
        let widest = explosives.map(|explosive| explosive.blast.radius).max().unwrap_or(Feet(0));
        let squares = field.walls.size.around(point.square(), widest.squares() + 2);
        let threat = |piece: super::field::Seen<'_>| {
            let explosive =
                field.rules.explosive(&piece.container.filter(|it| !it.detonated && !it.inert)?.item)?;
            let (blast, at) = (explosive.blast, piece.place.at);
            let steps = at.x.abs_diff(point.square().x).max(at.y.abs_diff(point.square().y));
            let most = match blast.fire.rolls_again || blast.physical.rolls_again {
                true => u32::from(u16::MAX),
                false => (blast.fire.highest() + blast.physical.highest())
                    .max(explosive.demolition.map_or(0, |it| it.damage.into())),
            };
            (steps as i32 <= blast.radius.squares() + 2).then_some((*piece.id, most))
        };
        squares.flat_map(|square| field.on(square)).filter_map(threat).collect()
    }
}

impl Reach {
    /// Those on the gunner's side whom the shot or its chain can reach, misfires aside.
    pub fn friends_in_the_way<'a>(&self, scene: &'a Scene) -> Vec<&'a Piece> {
        let gunner = self.first.footprint.gunner.and_then(|id| scene.piece(id)?.creature.as_ref());
        let spared = |target: &&Target| target.barrels == Some(0);
        let reached: BTreeSet<_> =
            self.footprints().flat_map(|it| &it.targets).filter(|it| !spared(it)).map(|it| it.id).collect();
        let is_friend = |piece: &&Piece| {
            piece
                .creature
                .as_ref()
                .zip(gunner)
                .is_some_and(|(it, gunner)| !it.is_down() && it.is_friend_of(gunner))
        };
        reached.into_iter().filter_map(|id| scene.piece(id)).filter(is_friend).collect()
    }

    /// The action's own footprint, then those of its chain.
    pub fn footprints(&self) -> impl Iterator<Item = &Footprint> + Clone {
        std::iter::once(&self.first.footprint).chain(&self.blasts)
    }
}
