//! The rule behind each line of the shot card, with the figures of the weapon and rulebook in hand.

use super::armoury;
use crate::input::words;
use crate::rules::{ItemId, RollWay};
use crate::scene::Scene;

words! {
    pub(crate) enum Rule as "rule" {
        Path = "Where the shot goes",
        Walls = "Walls in the way",
        Height = "Height and cover",
        Targets = "Hit, damage and down",
        Totals = "The headline",
        Siege = "Breaching a wall",
        Chain = "Powder that goes off",
        Risk = "Misfires and recoil",
        Loading = "Loading",
        Rulings = "Rulings",
        Odds = "Exact or estimated",
    }
}

impl Rule {
    /// As it holds under every rulebook.
    pub fn general(self) -> &'static str {
        match self {
            Self::Path => {
                "A shot runs from the centre of the firer's square through the centre of the square aimed at. A line meets everyone on its way, a cone everyone inside it, and a single shot only its target. It ends at its range, or at the first wall that it cannot pierce."
            }
            Self::Walls => {
                "A weapon pierces a wall that is no thicker than its limit for that material, and leaves a breach there. Where walls meet, only the hardest counts. Windows, portcullises, curtains and low walls stop no shot."
            }
            Self::Height => {
                "A shot flies straight between the nearest 5-ft cubes of firer and target, and passes over whatever is lower. A low wall right in front of the target gives cover, as does showing only its top. A lob arcs, and pierces nothing."
            }
            Self::Targets => {
                "Hit is the chance that it is struck, or caught in a blast. Per shot is its mean damage over all shots, so misses and misfires count as 0. Down is the chance that it ends at 0 hit points or less. Its defences are counted in."
            }
            Self::Totals => {
                "Enemies down is how many of the gunner's enemies to expect at 0 hit points or less. Friend hurt is the chance that anyone else on the gunner's side takes damage, from the shot, a chain or a misfire."
            }
            Self::Siege => {
                "Walls break in 5-ft sections, each with hit points by its thickness. A shot that is stopped deals its damage less the hardness. The shots and rounds to expect come from playing this gun alone on the round clock until the section falls, with a broken gun or a fallen gunner replaced at once."
            }
            Self::Chain => {
                "A container goes off when one hit deals it enough of a kind that sets it off, counted before hardness. Each blast is then worked out in turn, through any breach that the last one made. The figures count the whole chain."
            }
            Self::Risk => {
                "What the gun can do to whoever fires it, and to those nearby. Every figure on the card has the chance of a misfire counted in."
            }
            Self::Loading => {
                "A click on the map fires as if the gun were ready. While turns are being taken, the card warns when it is not, and a shot on its own turn uses that turn up."
            }
            Self::Rulings => {
                "Where a rule text leaves a gap, the scene has a ruling. Those listed would change this shot if they went another way. Change them under Rulings."
            }
            Self::Odds => {
                "Exact odds follow every way that the dice can fall. When a chain has too many, the shot is rolled thousands of times, and ± spans the 95% interval."
            }
        }
    }

    /// What this scene's rules, and this item's, make of it.
    pub fn particular(self, scene: &Scene, item: Option<&ItemId>) -> Vec<String> {
        let (rules, book) = (&scene.rules, scene.rules.book());
        let (checks, gun) =
            (item.map_or(book, |it| rules.book_of(it)).checks, item.and_then(|it| rules.weapon(it)));
        match (self, gun) {
            (Self::Path, _) => gun
                .into_iter()
                .flat_map(armoury::aiming)
                .chain([format!("diagonals count as {}", book.grid.diagonals)])
                .collect(),
            (Self::Walls, Some(gun)) if gun.pierce.is_empty() => vec!["it pierces nothing".into()],
            (Self::Walls, Some(gun)) => armoury::piercing(gun).collect(),
            (Self::Height, _) => vec![format!("cover takes {} off the attack", checks.cover)],
            (Self::Targets, _) => {
                let roll = match checks.roll {
                    RollWay::Over => "an attack is d20 and the attack bonus, against armour class",
                    RollWay::Under => "an attack is a d20 rolled at or under the gunner's figure",
                };
                gun.map(|it| format!("a hit deals {} {}", it.damage, it.kind()))
                    .into_iter()
                    .chain([roll.into()])
                    .collect()
            }
            (Self::Siege, _) => {
                let each = book.materials().map(|(_, name, it)| {
                    format!("{name}: hardness {}, {} hp an inch", it.hardness, it.hp_per_inch)
                });
                each.collect()
            }
            (Self::Risk, Some(gun)) => {
                let failure = gun.failure.map(|it| format!("it fails on {}% of shots", it.percent));
                failure.into_iter().chain(armoury::risks(gun)).collect()
            }
            (Self::Loading, Some(gun)) => {
                let steps = gun
                    .load
                    .steps
                    .iter()
                    .map(|it| format!("{}: {}", it.name, super::figures::count(it.rounds, "round")));
                steps.filter(|_| gun.load.by_crew.is_none()).chain(armoury::serving(gun)).collect()
            }
            _ => Vec::new(),
        }
    }
}
