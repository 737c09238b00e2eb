//! Users' text, on its way back out.

/// `new` with the line ends that `old` starts with.
pub(crate) fn with_line_ends_of(old: &str, new: String) -> String {
    match old.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) {
        true => new.replace("\r\n", "\n").replace('\n', "\r\n"),
        false => new,
    }
}

/// A name is one line, so that it cannot pass for the next line of a table or a log.
pub(crate) fn one_line(name: &str) -> String {
    name.trim().replace(['\r', '\n'], " ")
}
