//! A 3.5 table with several creatures side by side.

use super::labels::{self, Label};
use super::lines::Line;

/// The line at fault, and the cause.
type Fault = (usize, String);

fn cells(text: &str) -> Vec<&str> {
    text.split('\t').map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

/// Each column of such a table as lines of its own, among the stretches of text around it.
pub(super) fn apart(lines: Vec<Line>) -> Result<Vec<Vec<Line>>, Fault> {
    let (mut stretches, mut from, mut at) = (Vec::new(), 0, 0);
    while let Some(line) = lines.get(at) {
        let is_hit_dice = labels::at(line, 0, true).is_some_and(|it| it.label == Label::HitDice);
        let count = if is_hit_dice { line.lower.matches("hp)").count() } else { 0 };
        if count < 2 || !line.text.contains('\t') {
            at += 1;
            continue;
        }
        let is_heading = |line: &&Line| (count..=count + 1).contains(&cells(&line.text).len());
        let top = at - lines[from..at].iter().rev().take(3).take_while(is_heading).count();
        let (rows, end) = rows(&lines, top, at);
        stretches.push(lines[from..top].to_vec());
        stretches.extend(columns(&rows, count)?);
        (from, at) = (end, end);
    }
    stretches.push(lines.into_iter().skip(from).collect());
    Ok(stretches)
}

/// The table's rows, with any that a line break in a cell has cut joined up, and the line after it.
fn rows(lines: &[Line], top: usize, hit_dice: usize) -> (Vec<Line>, usize) {
    let label = |line: &Line| labels::at(line, 0, false).map(|it| it.label);
    let (mut rows, mut end) = (lines[top..=hit_dice].to_vec(), hit_dice + 1);
    while let Some(next) = lines[end..].iter().take(4).position(|it| label(it).is_some()) {
        let row = &lines[end + next];
        if matches!(label(row), Some(Label::HitDice | Label::Size)) || !row.text.contains('\t') {
            break;
        }
        if let Some(last) = rows.last_mut() {
            let cut = lines[end..end + next].iter().flat_map(|it| [" ", &it.text]);
            *last = Line::new(last.number, &(last.text.clone() + &String::from_iter(cut)), true);
        }
        rows.push(row.clone());
        end += next + 1;
    }
    (rows, end)
}

fn columns(rows: &[Line], count: usize) -> Result<Vec<Vec<Line>>, Fault> {
    let mut columns = vec![Vec::new(); count];
    for row in rows {
        let (label, cells) = (labels::at(row, 0, false).map(|it| it.label), cells(&row.text));
        let (name, values) = match label {
            Some(_) if cells.len() == count + 1 => (cells[0], &cells[1..]),
            Some(Label::Other | Label::Initiative) => continue,
            None if cells.len() >= count => ("", &cells[cells.len() - count..]),
            _ => {
                return Err((
                    row.number,
                    format!("this row needs a cell for each of the table's {count} creatures"),
                ));
            }
        };
        for (column, value) in columns.iter_mut().zip(values) {
            column.push(Line::new(row.number, format!("{name} {value}").trim(), true));
        }
    }
    Ok(columns)
}
