//! A turn as the players saw it: what happened, without the figures behind it or anyone who stayed hidden.

use rustc_hash::FxHashSet;

use super::events::tell;
use crate::dice::Roll;
use crate::grid::SectionId;
use crate::scene::{Mark, Piece, PieceId, Scene};
use crate::sim::{AttackResult, Entry, Event, Turn};

/// Each with the dice that were the players' own.
pub(super) fn lines(turn: &Turn) -> Vec<(String, &[Roll])> {
    let mut cast = turn.cast().into_owned();
    // Whoever is in the fog from start to end is as good as hidden.
    let (fogged, visible) = (turn.after.out_of_sight(), turn.after.visibility());
    let throughout = Vec::from_iter(cast.out_of_sight().into_iter().filter(|id| fogged.contains(id)));
    cast.setting.fog = Default::default();
    let hidden = cast.pieces.iter().filter(|it| it.label.hidden && !it.is_gone());
    let mut unseen: FxHashSet<_> = hidden.map(|it| it.id).collect();
    for piece in &mut cast.pieces {
        if piece.label.hidden && turn.after.piece(piece.id).is_some_and(Piece::is_gone) {
            piece.label.name = Some(Scene::UNSEEN.into());
        }
        piece.label.hidden &= turn.after.piece(piece.id).is_none_or(|it| it.label.hidden && !it.is_gone());
    }
    let mut seen = cast.clone();
    for piece in seen.pieces.iter_mut().filter(|it| throughout.contains(&it.id) && !it.is_gone()) {
        piece.label.hidden = true;
        unseen.insert(piece.id);
    }
    let (known, mut lines) = (seen.for_players(), Vec::new());
    let is_in_the_fog = |entry: &&Entry| match entry.event {
        Event::Moved { who, .. } | Event::Pushed { who, .. } => fogged.contains(&who),
        Event::Pierced { section, .. }
        | Event::Breached { section }
        | Event::Opened { section }
        | Event::Shut { section } => visible.as_ref().is_some_and(|it| !it.shows(&turn.after.walls, section)),
        _ => false,
    };
    for entry in turn.entries.iter().filter(|it| !is_in_the_fog(it)) {
        let shows_itself = match entry.event {
            Event::Revealed { who } => Some(who),
            Event::Fired { .. }
            | Event::Threw
            | Event::Used { .. }
            | Event::Swung
            | Event::Detonated { .. } => entry.by,
            _ => None,
        };
        shows_itself.filter(|id| known.piece(*id).is_some()).iter().for_each(|id| _ = unseen.remove(id));
        let line = Witness { real: &cast, known: &known, unseen: &unseen }.line(entry);
        // How many sections there are would tell where one wall ends and a secret door starts.
        let is_repeated = |it: &(String, _)| it.0.starts_with("The wall") && lines.last() == Some(it);
        lines.extend(line.filter(|it| !is_repeated(it)));
    }
    lines
}

struct Witness<'a> {
    real: &'a Scene,
    known: &'a Scene,
    unseen: &'a FxHashSet<PieceId>,
}

impl Witness<'_> {
    fn is_theirs(&self, id: PieceId) -> bool {
        self.known.side_of(id) == self.known.setting.players.as_ref()
    }

    /// A secret door that is opened or shut is seen for what it is.
    fn wall(&self, section: SectionId, is_seen_to_open: bool) -> String {
        let SectionId::Wall(id, _) = section else { return "wall".into() };
        let fitting =
            self.real.walls.get(id).filter(|it| it.opens() && (is_seen_to_open || !it.is_concealed()));
        fitting.map_or("wall".into(), |it| it.kind.to_string())
    }

    fn line<'e>(&self, entry: &'e Entry) -> Option<(String, &'e [Roll])> {
        use Event::*;
        let told = tell(self.known, entry);
        let subject = told.target.or(entry.by);
        let on_wall =
            |section, opens, text: &str| Some((format!("The {} {text}", self.wall(section, opens)), &[][..]));
        match entry.event {
            Pierced { section, .. } => return on_wall(section, false, "is pierced"),
            Breached { section } => return on_wall(section, false, "is breached"),
            Opened { section } => return on_wall(section, true, "is opened"),
            Shut { section } => return on_wall(section, true, "is shut"),
            _ if subject.is_some_and(|id| self.unseen.contains(&id)) => return None,
            _ => {}
        }
        let (is_to_them, is_by_them) =
            (subject.is_some_and(|id| self.is_theirs(id)), entry.by.is_some_and(|id| self.is_theirs(id)));
        let of = |text: &str| format!("{} {text}", subject.map_or("", |id| self.known.name_of(id)));
        let text = match entry.event {
            Pierced { .. } | Breached { .. } | Opened { .. } | Shut { .. } => return None,
            Hung { .. } | StayedLoaded | SectionDamaged { .. } | Weakened { .. } | Noise | ToldOtherwise => {
                return None;
            }
            Laid { at: Mark::Piece(id) } | Began { on: id, .. } if self.unseen.contains(&id) => return None,
            Battered { section } => of(&format!("batters the {}", self.wall(section, false))),
            Landed { at, .. } => format!("It lands on {at}"),
            FuseLit { .. } => of("is lit"),
            Attacked { target: Some(_), result: AttackResult::Hit | AttackResult::Threat, .. } => {
                of("is hit")
            }
            Attacked { target: Some(_), result: AttackResult::Miss, .. } => of("is missed"),
            Confirmed { critical, .. } => {
                of(if critical { "takes a critical hit" } else { "escapes the critical" })
            }
            Saved { passed, .. } => of(if passed { "makes a save" } else { "fails a save" }),
            Checked { passed, .. } if is_by_them => {
                format!("The check {}", if passed { "succeeds" } else { "fails" })
            }
            Damaged { amount: 1.., .. } if !is_to_them => of("is hurt"),
            Afflicted { condition, .. } if !is_to_them => of(&format!("is {condition}")),
            Healed { .. } if !is_to_them => of("is healed"),
            Failed { .. } if !is_by_them => "The gun fails".into(),
            Fired { .. }
            | WentOffLate { .. }
            | Threw
            | Used { .. }
            | Swung
            | Revealed { .. }
            | FellShort
            | Attacked { result: AttackResult::Misfire, .. }
            | Damaged { .. }
            | Healed { .. }
            | Downed { .. }
            | Afflicted { .. }
            | SetAlight { .. }
            | Recovered { .. }
            | Pushed { .. }
            | Fell { .. }
            | Lit { .. }
            | Detonated { .. }
            | Spilled { .. }
            | Smoked
            | Moved { .. }
            | Rigged { .. }
            | SmokeCleared => told.text,
            RoundEnded => tell(self.real, entry).text,
            // Only of their own side.
            Defended { .. }
            | Evaded { .. }
            | Marked { .. }
            | Unmarked { .. }
            | RolledInitiative { .. }
            | TurnBegan => is_to_them.then_some(told.text)?,
            Recharged { .. }
            | Held { .. }
            | Failed { .. }
            | TableRolled { .. }
            | GunLeft { .. }
            | BarrelFouled { .. }
            | DamageRolled { .. }
            | Attacked { .. }
            | Emptied { .. }
            | Checked { .. }
            | Worked { .. }
            | Began { .. }
            | Crafted
            | Prepared { .. }
            | Sifted { .. }
            | Loading { .. }
            | Loaded { .. }
            | BarrelsLoaded { .. }
            | Connected { .. }
            | Primed
            | FusePinchedOut
            | Interrupted
            | LoadLost { .. }
            | Toiled { .. }
            | Laid { .. }
            | Sighted { .. }
            | Watched { .. }
            | Charged { .. }
            | Rallied
            | Joined { .. }
            | Waited
            | Refused { .. } => is_by_them.then_some(told.text)?,
        };
        let are_their_dice = match entry.event {
            Saved { .. } | Afflicted { .. } | Healed { .. } | RolledInitiative { .. } => is_to_them,
            Landed { .. } | FuseLit { .. } => false,
            _ => is_by_them,
        };
        Some((text, if are_their_dice { &entry.rolls } else { &[] }))
    }
}
