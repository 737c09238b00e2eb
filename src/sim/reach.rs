//! All that an action could reach, chains included, without rolling.

use std::collections::BTreeSet;

use super::field::{Field, PieceRef};
use super::script::{Table, Traced};
use super::trace::Footprint;
use super::{Action, ChainState, Event, Refusal};
use crate::dice::{Highest, Roller};
use crate::grid::{Feet, SectionId};
use crate::scene::{Piece, PieceId, Scene};

#[derive(Debug, Clone)]
pub(crate) struct Reach {
    pub action: Action,
    pub first: Traced,
    /// The blasts that follow if every die shows its highest, in order.
    pub blasts: Vec<Footprint>,
    /// The areas of the misfire table's rows.
    pub mishaps: Vec<Footprint>,
    /// What the round clock would hold against it.
    pub objections: Vec<Refusal>,
}

/// Plays scripts with the highest dice, to see how far a chain runs.
struct Utmost(Highest, ChainState);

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

/// The containers whose blasts could touch a section, and the most damage that each could deal it.
pub(super) fn powder_near(field: &Field, section: SectionId) -> Vec<(PieceId, u32)> {
    let middle = field.walls.middle(section).square();
    let widest = field.rules.explosives().map(|explosive| explosive.blast.radius).max().unwrap_or(Feet(0));
    let threat = |piece: PieceRef| {
        let explosive = field.rules.explosive(&piece.container.filter(|it| it.can_explode())?.item)?;
        let blast = explosive.blast;
        let most = match blast.fire.rolls_again() || blast.physical.rolls_again() {
            true => u32::from(u16::MAX),
            false => {
                let rolled = blast.fire.highest() + blast.physical.highest();
                let breaching = explosive.breaching.map_or(0, |rule| rule.times.of(rolled));
                rolled.max(breaching).max(explosive.demolition.map_or(0, |it| it.damage.into()))
            }
        };
        (piece.place.at.steps_to(middle) as i32 <= blast.radius.squares() + 2).then_some((piece.id, most))
    };
    field
        .walls
        .size
        .around(middle, widest.squares() + 2)
        .flat_map(|it| field.on(it))
        .filter_map(threat)
        .collect()
}

impl Reach {
    /// Follows an action that has been traced through all of its chain.
    pub(super) fn of(field: &Field, action: Action, first: Traced) -> Result<Self, String> {
        let mut reach =
            Self { action, first, blasts: Vec::new(), mishaps: Vec::new(), objections: Vec::new() };
        let mut table = Utmost(Highest, ChainState::starting(action));
        reach.first.script.play_every_branch(&mut table);
        while let Some(next) = table.1.chain.pop() {
            let traced = Traced::of(&Field { supposed: &table.1.supposed, ..*field }, next)?;
            traced.script.play_every_branch(&mut table);
            let list =
                if matches!(next, Action::Mishap { .. }) { &mut reach.mishaps } else { &mut reach.blasts };
            list.push(traced.footprint);
        }
        Ok(reach)
    }

    /// Everyone whom the shot or its chain can hurt, misfires aside. Some come more than once.
    pub fn in_harms_way(&self) -> impl Iterator<Item = PieceId> {
        self.footprints().flat_map(|it| &it.targets).filter(|it| it.can_be_hit()).map(|it| it.id)
    }

    /// Those on the gunner's side whom the shot or its chain can reach, misfires aside.
    pub fn friends_in_the_way<'a>(&self, scene: &'a Scene) -> Vec<&'a Piece> {
        let gunner = self.first.footprint.gunner.and_then(|id| scene.piece(id)?.creature.as_ref());
        let reached: BTreeSet<_> = self.in_harms_way().collect();
        let is_friend = |piece: &&Piece| {
            piece
                .creature
                .as_ref()
                .zip(gunner)
                .is_some_and(|(it, gunner)| !it.is_down() && it.is_friend_of(gunner))
        };
        reached.into_iter().filter_map(|id| scene.piece(id)).filter(is_friend).collect()
    }

    /// The section that a shot is meant for: the one that keeps it from its mark, or else one right by that mark.
    pub fn wall_aimed_at(&self, scene: &Scene) -> Option<SectionId> {
        const NEAR: f64 = 1.2;
        let (Action::Shoot { at, .. }, first) = (self.action, &self.first.footprint) else { return None };
        let path = first.path?;
        let (from, aim) = (path.from().centre(), path.through().centre());
        let short_of_it = first.stopper().filter(|met| (met.point - from).length() <= (aim - from).length());
        if short_of_it.is_some() || at.square().is_none() {
            return short_of_it.map(|met| met.section);
        }
        let met = first.barriers.iter().map(|met| (met.section, met.point));
        let all = met.chain(first.sections.iter().map(|it| (*it, scene.walls.middle(*it))));
        let near = all.map(|(section, point)| (section, (point - aim).length())).filter(|it| it.1 <= NEAR);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// The action's own footprint, then those of its chain.
    pub fn footprints(&self) -> impl Iterator<Item = &Footprint> + Clone {
        std::iter::once(&self.first.footprint).chain(&self.blasts)
    }
}
