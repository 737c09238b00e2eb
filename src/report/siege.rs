//! What it takes to open a wall, in words.

use super::figures::{mean, number};
use crate::advice::{Outlook, Siege};

pub(crate) fn sentence(siege: &Siege) -> String {
    match siege.outlook {
        Outlook::Expected(it) => {
            let broken = (it.guns_broken.value > 0.0).then(|| {
                format!(
                    " The gun breaks {} times on the way, and repairs are not counted.",
                    number(it.guns_broken.value)
                )
            });
            format!(
                "Expect {} shots and {} rounds to breach {}, with nobody in the way.{}",
                mean(it.shots),
                mean(it.rounds),
                if siege.has_more_behind { "the first block of several" } else { "it" },
                broken.unwrap_or_default()
            )
        }
        Outlook::Never => "This weapon will never breach it.".into(),
        Outlook::TooMany => format!("It would take more than {} shots to breach it.", Siege::MOST_SHOTS),
        Outlook::CannotFire => "Nobody can keep this gun firing at it, so there is no count of shots.".into(),
    }
}
