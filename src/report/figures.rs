//! Numbers as a GM reads them.

use crate::odds::Estimate;

/// Never rounds something possible to 0%, or something uncertain to 100%.
pub(crate) fn percent(chance: f64) -> String {
    match chance * 100.0 {
        ..1e-9 => "0%".into(),
        ..0.05 => "<0.1%".into(),
        low @ ..9.95 => format!("{}%", (low * 10.0).round() / 10.0),
        middle @ ..99.5 => format!("{middle:.0}%"),
        ..99.999_999_9 => ">99%".into(),
        _ => "100%".into(),
    }
}

pub(crate) fn chance(estimate: Estimate) -> String {
    let margin = estimate.margin().map(|margin| format!(" ±{:.1}", (margin * 1000.0).ceil() / 10.0));
    percent(estimate.value) + &margin.unwrap_or_default()
}

pub(crate) fn number(value: f64) -> String {
    if value.abs() < 1.0 { format!("{value:.2}") } else { format!("{value:.1}") }
}

pub(crate) fn mean(estimate: Estimate) -> String {
    number(estimate.value)
        + &estimate.margin().map(|margin| format!(" ±{}", number(margin))).unwrap_or_default()
}

/// Of a damage roll.
pub(crate) fn share(share: f64) -> String {
    match share {
        ..=0.0 => "none".into(),
        1.0 => "full".into(),
        _ if (1.0 / share).fract() == 0.0 => format!("1/{}", 1.0 / share),
        _ => format!("x{}", (share * 100.0).round() / 100.0),
    }
}

/// `1 round`, `2 rounds`.
pub(crate) fn count(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// `Young blue… 2`. The number at its end stays, since that tells one of a kind from the next.
pub(crate) fn shortened(name: &str, most_letters: usize) -> String {
    if name.chars().count() <= most_letters {
        return name.into();
    }
    let number = name
        .rfind([' ', '-'])
        .map(|at| &name[at..])
        .filter(|it| it[1..].parse::<u16>().is_ok())
        .unwrap_or_default();
    let start: String = name.chars().take(most_letters.saturating_sub(number.len() + 1)).collect();
    format!("{}…{number}", start.trim_end())
}

pub(crate) fn choice(choice: &str) -> String {
    match choice {
        "true" => "Yes".into(),
        "false" => "No".into(),
        other if other.starts_with(char::is_alphabetic) => capital(&other.replace('-', " ")),
        figures => figures.into(),
    }
}

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_never_claims_a_false_certainty() {
        let shown = [0.0, 0.0001, 0.0475, 0.495, 0.9999, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.1%", "4.8%", "50%", ">99%", "100%"]);
    }

    #[test]
    fn a_long_name_keeps_its_number() {
        let shown = ["Old marsh wyrm", "Old marsh wyrm 12", "Old marsh wyrmling"].map(|it| shortened(it, 14));
        assert_eq!(shown, ["Old marsh wyrm", "Old marsh… 12", "Old marsh wyr…"]);
    }
}
