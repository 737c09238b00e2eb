//! Why a plan loses, in words.

use super::figures::percent;
use crate::advice::{Cause, Debrief, Rehearsed};

pub(crate) fn heading(cause: Cause) -> &'static str {
    match cause {
        Cause::OverrunWhileLoading => "Overrun while loading",
        Cause::GunBurst => "Gun burst",
        Cause::OutOfShot => "Out of shot",
        Cause::OutOfTime => "Out of time",
        Cause::FriendlyFire => "Friendly fire",
        Cause::Outfought => "Outfought",
    }
}

pub(crate) fn meaning(cause: Cause) -> &'static str {
    match cause {
        Cause::OverrunWhileLoading => "A blow landed on someone who was loading, and the side went down",
        Cause::GunBurst => "A gun was broken, or backfired and put someone down",
        Cause::OutOfShot => "A gun had nothing left to load with",
        Cause::OutOfTime => "The rounds ran out, with nothing else gone wrong",
        Cause::FriendlyFire => "The side's own shot or blast put one of it down",
        Cause::Outfought => "The side was beaten, with nothing else gone wrong",
    }
}

/// Each cause's share of the lost trials, in whole percents that add up to 100. Empty if none was lost.
pub(crate) fn shares(debrief: &Debrief) -> Vec<String> {
    let all = debrief.trials_lost();
    let Some(mut whole) =
        debrief.lost.iter().map(|lost| (lost * 100).checked_div(all)).collect::<Option<Vec<_>>>()
    else {
        return Vec::new();
    };
    let mut by_remainder = Vec::from_iter(0..whole.len());
    by_remainder.sort_by_key(|cause| std::cmp::Reverse(debrief.lost[*cause] * 100 % all));
    let missing = 100 - whole.iter().sum::<u64>();
    by_remainder.into_iter().take(missing as usize).for_each(|cause| whole[cause] += 1);
    let shown = |(share, lost)| match share {
        0 if lost > 0 => "<1%".into(),
        100 if lost < all => ">99%".into(),
        share => format!("{share}%"),
    };
    whole.into_iter().zip(debrief.lost).map(shown).collect()
}

/// For a mishap that leads the losses, but that the plan's wins often have too, so that it cannot be the whole reason.
pub(crate) fn caveat(debrief: &Debrief) -> Option<String> {
    let (lost, won) = (debrief.trials_lost(), debrief.trials - debrief.trials_lost());
    let cause = Cause::ALL.iter().copied().max_by_key(|cause| debrief.lost[*cause as usize])?;
    let [in_losses, in_wins] = [(debrief.lost, lost), (debrief.won_despite, won)]
        .map(|(count, all)| count[cause as usize] as f64 / all as f64);
    let what = match cause {
        Cause::GunBurst => "A gun bursts",
        Cause::OutOfShot => "A gun runs out of shot",
        Cause::FriendlyFire => "Friendly fire puts someone down",
        Cause::OverrunWhileLoading | Cause::OutOfTime | Cause::Outfought => return None,
    };
    (lost.min(won) >= 20 && in_wins >= in_losses / 2.0)
        .then(|| format!("{what} in {} of its wins too, so that is not the whole reason.", percent(in_wins)))
}

pub(crate) fn friendly_fire(plan: &Rehearsed) -> Option<String> {
    let Debrief { friend_hurt, friend_down, usual_accident, .. } = plan.debrief;
    let [culprit, victim] = usual_accident?.map(|id| plan.scene.name_of(id));
    let down = match friend_down.value {
        0.0 => String::new(),
        chance => format!(", and put someone down in {}", percent(chance)),
    };
    let whom = if culprit == victim {
        format!("{victim} is caught in their own blast")
    } else {
        format!("{culprit} hits {victim}")
    };
    Some(format!(
        "Its own shots or blasts hurt the side in {} of trials{down}. Most often {whom}.",
        percent(friend_hurt.value)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shares_that_are_shown_add_up() {
        let of = |lost| shares(&Debrief { lost, ..Debrief::default() });
        assert_eq!(of([1, 1, 1, 0, 0, 0]), ["34%", "33%", "33%", "0%", "0%", "0%"]);
        assert_eq!(of([0, 999, 0, 0, 1, 0]), ["0%", ">99%", "0%", "0%", "<1%", "0%"]);
        assert!(of([0; 6]).is_empty());
    }
}
