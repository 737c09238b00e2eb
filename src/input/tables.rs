//! A TOML text cut at its tables' headers, so that a large file need never be one document in memory.

use std::collections::BTreeSet;

use toml_parser::lexer::TokenKind;

/// A header and its keys, with the comments and blank lines above it.
pub(crate) struct Table<'a> {
    /// The first part of the header's name. It is empty for the keys above all headers, and the comments below them.
    pub key: &'a str,
    /// The header is `[[key]]` and no more.
    pub starts_an_item: bool,
    pub text: &'a str,
}

/// Their texts add up to `text`. If that is no sound TOML the cuts may be anywhere.
pub(crate) fn split(text: &str) -> Vec<Table<'_>> {
    let (mut tables, mut start, mut end) = (Vec::new(), 0, 0);
    let (mut key, mut starts_an_item) = ("", false);
    let (mut depth, mut line_is_blank, mut in_header) = (0i32, true, false);
    for token in toml_parser::Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Comment => continue,
            TokenKind::Newline | TokenKind::Eof => {
                if depth == 0 && !line_is_blank {
                    (end, line_is_blank, in_header) = (span.end, true, false);
                }
                continue;
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                if line_is_blank {
                    tables.push(Table { key, starts_an_item, text: &text[start..end] });
                    (start, key, in_header) = (end, "", true);
                }
                depth += 1;
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth -= 1,
            _ if in_header && key.is_empty() => {
                (key, starts_an_item) = (text[span].trim_matches(['"', '\'']), depth == 2);
            }
            _ => starts_an_item &= !in_header,
        }
        line_is_blank = false;
    }
    tables.push(Table { key, starts_an_item, text: &text[start..end] });
    tables.push(Table { key: "", starts_an_item: false, text: &text[end..] });
    tables
}

/// Those above the first header, and the headers' own.
pub(crate) fn top_keys(text: &str) -> BTreeSet<String> {
    let tables = split(text);
    let above = tables[0].text.parse::<toml::Table>().unwrap_or_default().into_iter().map(|(key, _)| key);
    above.chain(tables.iter().filter(|it| !it.key.is_empty()).map(|it| it.key.into())).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_real_headers_cut_and_comments_go_with_what_follows() {
        let parts = [
            "a = '''\n[[wall]]\n'''\nb = [\n[1],\n]\n",
            "\n# [x]\n[[ \"wall\" ]] # one\nc = { d = [1] }\n",
            "[[wall.sections]]\n",
            "[drill]\n",
            "# end",
        ];
        let text = parts.concat();
        let cut: Vec<_> = super::split(&text).iter().map(|it| (it.key, it.starts_an_item, it.text)).collect();
        let heads = [("", false), ("wall", true), ("wall", false), ("drill", false), ("", false)];
        assert_eq!(cut, Vec::from_iter(heads.into_iter().zip(parts).map(|((a, b), c)| (a, b, c))));
    }
}
