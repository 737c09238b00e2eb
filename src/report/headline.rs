//! The few figures that a GM reads first. The card, the diagram, the chat text and the commands all lead with them.

use super::figures::{capital, chance, mean};
use super::reasons;
use crate::advice::SideTotals;
use crate::odds::{Estimate, Luck, Odds};
use crate::scene::{Scene, Version};
use crate::sim::{Action, Reach};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Breach,
    Down,
    EnemiesDown,
    FriendHurt,
    GunnerHurt,
    UserHurt,
    Misfire,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Figure {
    pub topic: Topic,
    pub estimate: Estimate,
}

impl Figure {
    pub fn name(self) -> &'static str {
        match self.topic {
            Topic::Breach => "breach",
            Topic::Down => "creatures down",
            Topic::EnemiesDown => "enemies down",
            Topic::FriendHurt => "friend hurt",
            Topic::GunnerHurt => "gunner hurt",
            Topic::UserHurt => "user hurt",
            Topic::Misfire => "misfire",
        }
    }

    pub fn value(self) -> String {
        if matches!(self.topic, Topic::Down | Topic::EnemiesDown) {
            mean(self.estimate)
        } else {
            chance(self.estimate)
        }
    }

    pub fn is_a_warning(self) -> bool {
        matches!(self.topic, Topic::FriendHurt | Topic::GunnerHurt | Topic::UserHurt)
            && self.estimate.value > 0.0
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Headline {
    /// The wall that is likeliest to be breached, where that is all that the shot is good for.
    pub wall: Option<String>,
    pub figures: Vec<Figure>,
}

impl Headline {
    pub fn of(scene: &Scene, reach: &Reach, odds: &Odds) -> Self {
        let is_a_creature = |id| scene.piece(id).is_some_and(|it| it.creature.is_some());
        let likeliest = odds.breaches.iter().rev().max_by(|a, b| a.1.total_cmp(b.1));
        let breach =
            likeliest.map(|(section, _)| *section).filter(|_| !reach.in_harms_way().any(is_a_creature));
        let gunner = reach.first.footprint.gunner;
        // With no side a gunner has neither friends nor enemies, and a zero would mislead.
        let totals = SideTotals::of(scene, gunner.filter(|id| scene.side_of(*id).is_some()), odds);
        let gunner_hurt = gunner.map(|id| odds.damage_at_least(id, 1)).filter(|it| it.value > 0.0);
        let friend_hurt =
            totals.map(|it| it.friend_hurt).filter(|it| it.value > 0.0 || gunner_hurt.is_none());
        let is_an_effect = matches!(reach.action, Action::Effect(..));
        // With nobody behind it, an effect has no enemies to count.
        let down = odds
            .pieces
            .keys()
            .filter_map(|id| scene.piece(*id))
            .filter(|it| it.creature.as_ref().is_some_and(|it| !it.is_down()));
        let down = (is_an_effect && totals.is_none() && breach.is_none())
            .then(|| down.filter_map(|it| odds.down(it)).sum());
        let figures = [
            (Topic::Down, down),
            (Topic::Breach, breach.map(|section| odds.breach(section))),
            (Topic::EnemiesDown, totals.filter(|_| breach.is_none()).map(|it| it.enemies_down)),
            (Topic::FriendHurt, friend_hurt),
            (if is_an_effect { Topic::UserHurt } else { Topic::GunnerHurt }, gunner_hurt),
            (Topic::Misfire, gunner.filter(|_| !is_an_effect).map(|_| odds.luck(Luck::Misfire))),
        ];
        // These would tell the players of another side's hit points, or a wall's.
        let is_told = |topic| {
            scene.setting.version == Version::Gm
                || !matches!(topic, Topic::Down | Topic::EnemiesDown | Topic::Breach)
        };
        Self {
            wall: breach.map(|section| reasons::barrier(scene, section)),
            figures: figures
                .into_iter()
                .filter(|(topic, _)| is_told(*topic))
                .filter_map(|(topic, it)| Some(Figure { topic, estimate: it? }))
                .collect(),
        }
    }

    /// `Enemies down 0.75 · gunner hurt 5% · misfire 10%`.
    pub fn sentence(&self) -> Option<String> {
        let said = |figure: &Figure| match (figure.topic, &self.wall) {
            (Topic::Breach, Some(wall)) => format!("breaches the {wall} {}", figure.value()),
            _ => format!("{} {}", figure.name(), figure.value()),
        };
        let parts: Vec<_> = self.figures.iter().map(said).collect();
        (!parts.is_empty()).then(|| capital(&parts.join(" · ")))
    }
}
