//! What an import assumed, clipped or dropped, as counts and as sentences.

use serde::Serialize;

use super::survey::{Line, Role};
use super::{Choices, Survey};
use crate::grid::{Fabric, Height, Scale, Wall, WallKind};
use crate::report::figures::count;
use crate::report::reasons::fabric;
use crate::scene::Scene;

/// Counts of the file's lines.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct Tally {
    pub walls: u64,
    pub objects: u64,
    /// Portcullises among them.
    pub doors: u64,
    pub portcullises: u64,
    pub secret_doors: u64,
    pub windows: u64,
    pub curtains: u64,
    /// Those of the above with a height or a clearance of their own.
    pub with_heights: u64,
    /// Those of the above that lost a stretch to a twin, and to the map's edge.
    pub shortened: u64,
    pub clipped: u64,
    pub dropped_outside: u64,
    /// With no length, or the twin of another.
    pub dropped_empty: u64,
    pub dropped_not_solid: u64,
    pub gaps_closed: u64,
    pub gaps_open: u64,
    /// Walls that a door was drawn on.
    #[serde(skip)]
    pub doorways_cut: u64,
    /// Windows and curtains that were drawn on a wall.
    #[serde(skip)]
    pub walled_up: u64,
    /// The walls and the doors whose materials the file does not give.
    #[serde(skip)]
    assumed: [u64; 2],
}

impl Tally {
    pub(super) fn count(&mut self, line: &Line, wall: &Wall) {
        self.secret_doors += u64::from(wall.secret);
        self.portcullises += u64::from(wall.kind == WallKind::Portcullis);
        self.with_heights += u64::from(wall.height.is_some() || wall.clearance != Height::ZERO);
        if line.stated.as_ref().is_none_or(|it| it.material.is_none()) {
            self.assumed[0] += u64::from(line.role == Role::Wall);
            self.assumed[1] += u64::from(wall.kind == WallKind::Door);
        }
        *match (line.role, wall.kind) {
            (Role::Object, _) => &mut self.objects,
            (_, WallKind::Door | WallKind::Portcullis) => &mut self.doors,
            (_, WallKind::Window) => &mut self.windows,
            (_, WallKind::Curtain) => &mut self.curtains,
            (_, WallKind::Wall | WallKind::Low) => &mut self.walls,
        } += 1;
    }
}

impl Survey {
    pub(super) fn account(
        &self,
        scene: &Scene,
        choices: &Choices,
        scale: Scale,
        tally: Tally,
    ) -> Vec<String> {
        let made = |of: Fabric| format!("Assumed {} for", fabric(scene, of));
        let (objects_as, objects) = (choices.objects_as, fabric(scene, choices.objects));
        let openings = self.lines.iter().filter(|line| line.role == Role::Opening).count() as u64;
        let counted = [
            (&*made(choices.walls), tally.assumed[0], "wall", ""),
            (&made(choices.doors), tally.assumed[1], "door", ""),
            (
                "Shots pass through",
                tally.portcullises,
                "barred door",
                ", and walkers do not: such a portcullis opens only to an order",
            ),
            ("Kept", tally.secret_doors, "secret door", " from the players"),
            (
                "Took",
                tally.objects,
                "line",
                &format!(" around objects and terrain as {objects_as} of {objects}"),
            ),
            (
                "Took",
                openings.saturating_sub(tally.walled_up),
                "see-through portal",
                &format!(" as {}", choices.openings_as),
            ),
            ("Shots pass through", tally.windows, "window", ""),
            ("Shots and walkers pass through", tally.curtains, "curtain", ", and sight does not"),
            ("Kept the heights of", tally.with_heights, "wall", ""),
            ("Kept", scene.setting.lighting.lights.len() as u64, "light", ", for export only"),
            ("Clipped", tally.clipped, "line", " at the map's edge"),
            ("Dropped", tally.dropped_outside, "line", " outside the picture"),
            ("Dropped", tally.dropped_empty, "line", " with no length, or drawn twice"),
            ("Shortened", tally.shortened, "line", " that ran along another"),
            ("Cut a doorway in", tally.doorways_cut, "wall", " that a door was drawn on"),
            ("Walled up", tally.walled_up, "opening", " where a window or a curtain was drawn on solid wall"),
            ("Dropped", tally.dropped_not_solid, "line", " that would stop no shot"),
            ("Closed", tally.gaps_closed, "hairline gap", ""),
            ("Left", tally.gaps_open, "hairline gap", " that a shot could slip through"),
        ];
        let counted = counted.into_iter().filter(|(_, number, ..)| *number > 0);
        let counted = counted.map(|(did, number, noun, why)| format!("{did} {}{why}.", count(number, noun)));
        let of_scale = [
            self.scale_doubt.clone().filter(|_| choices.scale.is_none()),
            (scale != Scale::USUAL)
                .then(|| format!("Each of the map's squares is {scale}; redrew it in squares of 5 ft.")),
            choices.scale.or(self.scale).is_none().then(|| "Assumed 5 ft to a square.".into()),
        ];
        of_scale.into_iter().flatten().chain(counted).chain(self.laid.notes.iter().cloned()).collect()
    }
}

/// The first few that differ.
pub(super) fn some_of(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 8;
    let unlike: indexmap::IndexSet<_> = names.iter().map(AsRef::as_ref).collect();
    let more = if unlike.len() > MOST { " and more" } else { "" };
    unlike.into_iter().take(MOST).collect::<Vec<_>>().join(", ") + more
}
