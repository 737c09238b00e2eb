//! The scene as the players know it. Whatever is drawn or worked out for them starts from this, so a secret cannot
//! come out through a chain's outline or the odds.

use super::{Creature, Crew, Drill, Gun, Label, Piece, Scene, Setting};
use crate::grid::{Gap, SectionId, Wall, WallKind, Walls, Wear};
use crate::rules::Name;

impl Scene {
    /// The sides that a new scene starts with.
    pub const PARTY: &str = "party";
    pub const FOES: &str = "foes";

    /// The stated side, or else the one that is rehearsing, or else one called `party`.
    pub fn players_side(&self) -> Name {
        let drilling = || self.setting.drill.as_ref().map(|drill| drill.side.clone());
        self.setting.players.clone().or_else(drilling).unwrap_or_else(|| Name::new(Self::PARTY))
    }

    /// The setting with another objective. A drill for the party's enemies does not make them the players.
    pub fn setting_with(&self, drill: Drill) -> Setting {
        let side = self.players_side();
        let kept = (drill.side != side && self.sides().contains(&side)).then_some(side);
        Setting { drill: Some(drill), players: self.setting.players.clone().or(kept), ..self.setting.clone() }
    }

    /// Walls keep their thickness, since a shot must stop where it really would; it is for the drawing to leave it out.
    pub fn for_players(&self) -> Self {
        let side = self.players_side();
        let Setting { name, picture, ground, patches, wind, clouds, .. } = self.setting.clone();
        let setting = Setting {
            name,
            picture,
            ground,
            patches,
            wind,
            clouds,
            players: Some(side.clone()),
            ..Setting::default()
        };
        let mut known = Self { setting, walls: self.known_walls(), record: None, ..self.clone() };
        for piece in self.pieces.iter().filter(|piece| piece.label.hidden && !piece.is_gone()) {
            known.remove(piece.id);
        }
        for piece in &mut known.pieces {
            piece.container.iter_mut().for_each(|it| it.fuse = None);
            piece.gun.iter_mut().for_each(|gun| gun.hangfire = None);
            if self.side_of(piece.id) != Some(&side) {
                veil(piece);
            }
        }
        known
    }

    /// The fight as one side would plan it: without its hidden enemies and, for the players, without the GM's other
    /// secrets. Whoever is in sight keeps their figures and orders, since a rehearsal needs them.
    pub fn known_to(&self, side: &Name) -> Self {
        let (mut known, is_the_players) =
            (Self { record: None, ..self.clone() }, *side == self.players_side());
        for piece in self.pieces.iter().filter(|piece| piece.label.hidden && !piece.is_gone()) {
            if self.side_of(piece.id).map_or(is_the_players, |other| other != side) {
                known.remove(piece.id);
            }
        }
        for (id, wall) in self.walls.iter().filter(|(_, wall)| is_the_players && wall.secret && !wall.open) {
            known.walls.replace(id, Some(self.disguised(wall)));
        }
        known
    }

    /// A secret door passes for the wall beside it.
    fn disguised(&self, door: &Wall) -> Wall {
        let beside = [door.from, door.to].into_iter().flat_map(|end| {
            let meets = move |other: &&Wall| (other.nearest_to(end) - end).length() <= Gap::HAIRLINE;
            self.walls.around(end).map(|(_, other)| other).filter(meets)
        });
        let mut beside = beside.filter(|other| other.kind == WallKind::Wall && !other.secret);
        let fabric = beside.next().map_or(self.rules.book().usual_fabric(WallKind::Wall), |it| it.fabric);
        Wall { kind: WallKind::Wall, fabric, locked: false, secret: false, ..door.clone() }
    }

    fn known_walls(&self) -> Walls {
        let mut known = self.walls.clone();
        for (id, wall) in self.walls.iter() {
            let looks = if wall.secret && !wall.open { self.disguised(wall) } else { wall.clone() };
            let seen = Wall { name: None, locked: false, secret: false, ..looks };
            if seen != *wall {
                known.replace(id, Some(seen));
            }
            for section in (0..wall.sections()).map(|index| SectionId::Wall(id, index)) {
                if self.walls.wear(section).damage > 0 {
                    *known.wear_mut(section) = Wear { damage: 1, ..self.walls.wear(section) };
                }
            }
        }
        known
    }
}

/// Leaves what anyone can see: where it is, its size, what it holds, and whether it is on its feet.
fn veil(piece: &mut Piece) {
    piece.label = Label { id: piece.label.shown().into(), name: None, hidden: false };
    if let Some(it) = &mut piece.creature {
        let plain = Creature::default();
        let hp = if it.is_down() { 0 } else { plain.hp };
        *it = Creature {
            side: it.side.take(),
            size: it.size,
            conditions: it.conditions.clone(),
            moving: it.moving,
            fly: it.fly.and(Some(plain.speed)).filter(|_| piece.place.is_aloft()),
            hp,
            ..plain
        };
    }
    piece.gun.iter_mut().for_each(|gun| {
        *gun = Gun { state: gun.state, options: gun.options.clone(), ..Gun::new(gun.item.clone()) }
    });
    piece
        .crew
        .iter_mut()
        .for_each(|crew| *crew = Crew { members: std::mem::take(&mut crew.members), ..Crew::default() });
    piece.container.iter_mut().for_each(|it| (it.inert, it.sifted, it.set_against) = (false, 0, None));
}
