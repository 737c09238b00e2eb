//! The figures that old-school blocks give in ways of their own.

use super::attack_lists::rolled;
use super::block::Block;
use super::draft::{Blow, Draft};
use super::labels::Label;
use super::scan::{dice, has_any, number, split_outside, twice_mean};
use crate::grid::Feet;

/// The number in brackets that follows another.
pub(super) fn bracketed(rest: &str) -> Option<i16> {
    let (figure, rest) = number(rest.trim_start().strip_prefix(['[', '(', '/'])?)?;
    (!rest.trim_start().starts_with(char::is_alphabetic)).then_some(figure)
}

impl Draft {
    pub fn read_old_school(&mut self, block: &Block<'_>) {
        self.read_either_ac(block);

        if let Some(text) = block.get(Label::Speed) {
            self.read_movement(text);
        }
        match block.get(Label::Thac0).and_then(|it| Some((it, number(it)?))) {
            Some((text, (bonus, _))) if text.starts_with(['+', '-']) => self.attack = Some(bonus),
            Some((_, (thac0, rest))) => self.attack = Some(bracketed(rest).unwrap_or(20 - thac0)),
            None => {}
        }
        match block.get(Label::Damage) {
            Some(damage) => self.read_damage_apart(block.get(Label::Attack).unwrap_or("1"), damage),
            None => self.read_attack_lists(block.all(Label::Attack)),
        }
        let has_bonus = self.attack.is_some() || self.routine.iter().any(|it| it.1.bonus.is_some());
        if let Some(dice) = self.hit_dice.filter(|_| !has_bonus) {
            self.attack = Some(dice.min(15) as i16);
            self.assumed.add("Attack", &format!("not given; taken as +{}, from its Hit Dice", dice.min(15)));
        }
    }

    fn read_either_ac(&mut self, block: &Block<'_>) {
        let mut given = block.all(Label::Ac).filter_map(number);
        let Some((first, rest)) = given.next() else { return };
        let second = bracketed(rest).or(given.next().map(|it| it.0));
        self.ac = Some(match second.filter(|second| (18..=21).contains(&(first + second))) {
            Some(second) => first.max(second),
            None if first < 10 => {
                self.assumed.add("AC", &format!("{first} is taken as descending, which is {}", 20 - first));
                20 - first
            }
            None => first,
        });
    }

    pub fn read_hit_dice(&mut self, text: &str) {
        let (count, twice) = match (number(text), dice(text)) {
            _ if text.starts_with('½') || text.starts_with("1/2") => (1, 5),
            _ if text.starts_with('¼') || text.starts_with("1/") => (1, 3),
            (Some((count, rest)), Some((dice, _))) if rest.starts_with('d') => {
                (count, twice_mean(dice) as i32)
            }
            (Some((count, rest)), _) => {
                let signed = Some(rest.trim_start()).filter(|it| it.starts_with(['+', '-']));
                // `1-1` is a die less one, but `3-5` is three to five dice.
                let bonus = signed.and_then(number).map_or(0, |it| it.0);
                (count, 9 * i32::from(count) + if -bonus > count { 0 } else { 2 * i32::from(bonus) })
            }
            _ => return,
        };
        self.hit_dice = Some(count.unsigned_abs().max(1));
        if self.hp.is_none() {
            let hp = (twice / 2).max(1);
            self.hp = Some(hp);
            self.assumed.add("Hit points", &format!("not given; taken as {hp}, the average of its Hit Dice"));
        }
    }

    /// `90' (30')` is feet in a turn and in a round, and `9` or `9"` is tens of feet in a turn.
    fn read_movement(&mut self, text: &str) {
        (self.speed, self.fly) = (None, None);
        let text = text.replace(" (fl", ", fl");
        for part in split_outside(&text, "/|,|;") {
            let figures = part.trim_start_matches(['(', ' ']);
            let figures =
                ["flying", "fly", "fl"].iter().find_map(|it| figures.strip_prefix(it)).unwrap_or(figures);
            let Some((first, rest)) = number(figures) else { continue };
            let is_in_feet = has_any(rest, "'|’|′|ft|feet") || first >= 30 && first % 10 == 0;
            let in_a_round =
                rest.split_once('(').and_then(|it| number(it.1)).filter(|it| is_in_feet && it.0 * 3 == first);
            let feet = match in_a_round {
                Some((feet, _)) => feet.unsigned_abs().into(),
                None if is_in_feet && first < 90 => first.unsigned_abs().into(),
                None => {
                    let feet =
                        (u32::from(first.unsigned_abs()) * if is_in_feet { 1 } else { 10 } + 7) / 15 * 5;
                    self.assumed.add("Speed", &format!("{part} is taken as {feet} ft in a round"));
                    feet
                }
            };
            let speed = if part.contains("fl") { &mut self.fly } else { &mut self.speed };
            speed.get_or_insert(Feet(feet));
        }
    }

    /// `#AT 3; D 1-3/1-3/1-6`.
    fn read_damage_apart(&mut self, attacks: &str, damage: &str) {
        let first_way = |text| split_outside(text, " or ").first().copied().unwrap_or_default();
        let count = |part| number(part).map_or(1, |it| it.0.clamp(1, 100) as u8);
        let named = split_outside(first_way(attacks), "/|,");
        let dealt = split_outside(first_way(damage), "/|,");
        let says_more = has_any(attacks, " or |+|&| and |plus|breath|special") || named.len() > dealt.len();
        let mut is_whole = !says_more && !damage.contains(" or ");
        for (at, part) in dealt.iter().enumerate() {
            // In `1d8 + 2d8` the second is a hug or the like, which does not come with every hit.
            let more = part.split_once(" + ").filter(|it| dice(it.1).is_some_and(|it| !it.0.is_fixed()));
            let Some((damage, rest)) = rolled(more.map_or(*part, |it| it.0)) else {
                is_whole = false;
                continue;
            };
            is_whole &= more.is_none() && !has_any(rest, "+|plus|and|(");
            let name = named.get(at).filter(|_| named.len() == dealt.len());
            let blow = Blow { name: damage.to_string(), bonus: None, damage, extra: None };
            self.routine.push((name.map_or(1, |it| count(it)), blow));
        }
        if !is_whole {
            self.other_attacks
                .add("Attacks in full", &format!("{} for {damage}", attacks.trim_end_matches([',', ';'])));
        }
    }
}
