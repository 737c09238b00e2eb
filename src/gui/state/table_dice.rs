//! An order that waits for dice from the table, each roll asked for as those before it call for it.

use bevy::prelude::*;

use super::command::DiceReply;
use crate::dice::{Dice, Purpose, Thrown};
use crate::plugin::{Instruction, Loaded, Request, Session};
use crate::report::events::tell;
use crate::rules::SaveKind;
use crate::sim::{Entry, Event, Game, Order};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TableDice>().add_observer(|_: On<Loaded>, mut dice: ResMut<TableDice>| dice.0 = None);
}

#[derive(Resource, Default)]
pub(crate) struct TableDice(pub Option<Throwing>);

pub(crate) struct Throwing {
    order: Order,
    /// `None` where the GM left the roll to the program.
    pub answers: Vec<(Purpose, Option<u32>)>,
    pub next: Question,
}

pub(crate) struct Question {
    pub purpose: Purpose,
    pub dice: Dice,
    pub about: Option<String>,
    /// Which save it is, and what it needs.
    pub save: Option<(Option<SaveKind>, String)>,
    pub so_far: Vec<Entry>,
}

fn thrown(answers: &[(Purpose, Option<u32>)]) -> Thrown {
    let mut thrown = Thrown::default();
    answers.iter().for_each(|(purpose, value)| thrown.push(*purpose, *value));
    thrown
}

/// Rehearses the order with the answers so far, and finds the first roll that they do not cover.
fn next_question(game: &mut Game, order: &Order, answers: &[(Purpose, Option<u32>)]) -> Option<Question> {
    let turn = game.rehearse(order.clone(), thrown(answers)).ok()?;
    let mut throws = turn.entries.iter().enumerate().flat_map(|(index, entry)| {
        entry
            .rolls
            .iter()
            .flat_map(move |roll| roll.throws.iter().map(move |throw| (index, roll.purpose, throw.dice)))
    });
    let (index, purpose, dice) = throws.nth(answers.len())?;
    let cast = turn.cast();
    let about = tell(&cast, &turn.entries[index]).target.map(|id| cast.name_of(id).to_owned());
    let save = match turn.entries[index].event {
        Event::Saved { kind, needs, .. } if purpose == Purpose::Save => Some((kind, needs.to_string())),
        _ => None,
    };
    Some(Question { purpose, dice, about, save, so_far: turn.entries[..index].to_vec() })
}

impl TableDice {
    /// Returns whether the order needs any dice.
    pub(super) fn begin(&mut self, session: &mut Session, order: &Order) -> bool {
        let next = session.check(order).ok().and_then(|()| next_question(&mut session.game, order, &[]));
        let Some(next) = next else { return false };
        self.0 = Some(Throwing { order: order.clone(), answers: Vec::new(), next });
        true
    }
}

pub(super) fn apply(
    In(reply): In<DiceReply>,
    mut dice: ResMut<TableDice>,
    mut session: ResMut<Session>,
    mut instructions: MessageWriter<Instruction>,
) {
    let Some(Throwing { order, mut answers, next }) = dice.0.take() else { return };
    match reply {
        DiceReply::Shows(value) => answers.push((next.purpose, Some(value))),
        DiceReply::RollThis => answers.push((next.purpose, None)),
        DiceReply::Back => _ = answers.pop(),
        DiceReply::RollTheRest => {}
        DiceReply::Cancel => return,
    }
    match next_question(&mut session.game, &order, &answers)
        .filter(|_| !matches!(reply, DiceReply::RollTheRest))
    {
        Some(next) => dice.0 = Some(Throwing { order, answers, next }),
        None => _ = instructions.write(Instruction::new(Request::Order(order), thrown(&answers))),
    }
}
