//! Numbers as people type them: `1.5`, `1,5`, `3/2`, `1 1/2`, `1½`.

/// Spells out fraction glyphs, so that `1½` reads as `1 1/2`.
pub(crate) fn plain_fractions(text: &str) -> String {
    const GLYPHS: [(char, &str); 10] = [
        ('½', " 1/2"),
        ('¼', " 1/4"),
        ('¾', " 3/4"),
        ('⅛', " 1/8"),
        ('⅜', " 3/8"),
        ('⅝', " 5/8"),
        ('⅞', " 7/8"),
        ('⅓', " 1/3"),
        ('⅔', " 2/3"),
        ('⁄', "/"),
    ];
    GLYPHS.iter().fold(text.to_owned(), |text, (glyph, plain)| text.replace(*glyph, plain))
}

/// Splits off the number that `text` starts with.
pub(crate) fn leading_number(text: &str) -> Result<(f64, &str), String> {
    let text = text.trim_start();
    if text.starts_with(['-', '−']) {
        return Err(format!("`{text}` is negative"));
    }
    let end = text.find(|c: char| !(c.is_ascii_digit() || c.is_whitespace() || ".,/-".contains(c)));
    let (number, rest) = text.split_at(end.unwrap_or(text.len()));
    let bad = || format!("`{text}` does not start with a number such as 6, 1.5 or 1 1/2");
    let terms = |part: &'_ str| -> Result<Vec<f64>, String> {
        let terms = part.split(|c: char| c.is_whitespace() || c == '-').filter(|term| !term.is_empty());
        terms.map(|term| decimal(term)?.ok_or_else(bad)).collect()
    };
    let (above, below) = number.split_once('/').unwrap_or((number, "1"));
    match (&terms(above)?[..], &terms(below)?[..]) {
        ([top], [bottom]) if *bottom > 0.0 => Ok((top / bottom, rest)),
        ([whole, top], [bottom]) if number.contains('/') && *bottom > 0.0 => Ok((whole + top / bottom, rest)),
        _ => Err(bad()),
    }
}

fn decimal(term: &str) -> Result<Option<f64>, String> {
    if let Some((whole, part)) = term.split_once(',')
        && part.len() == 3
        && !matches!(whole, "" | "0")
    {
        return Err(format!("`{term}` is ambiguous: write {whole}{part} or {whole}.{part}"));
    }
    Ok(term.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()))
}
