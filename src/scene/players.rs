//! The scene as the players know it. Whatever is drawn or worked out for them starts from this, so a secret cannot
//! come out through a chain's outline or the odds.

use std::sync::Arc;

use super::{
    Conditions, Creature, Crew, Drill, Gun, Initiative, Lasting, Lighting, Piece, Scene, Setting, Tactic,
};
use crate::grid::{Fabric, Gap, Thickness, Wall};
use crate::input::{Numbering, slug, words};
use crate::rules::Name;

words! {
    /// Whom a scene, or something made of it, is for.
    #[derive(Default)]
    pub(crate) enum Version as "version" {
        #[default]
        Gm = "gm",
        Players = "players",
    }
}

impl Version {
    pub fn title(self) -> &'static str {
        match self {
            Self::Gm => "the GM's version, secrets included",
            Self::Players => "the players' version, without secrets",
        }
    }
}

impl Scene {
    /// The sides that a new scene starts with.
    pub const PARTY: &str = "party";
    pub const FOES: &str = "foes";
    /// What the players call a hidden barrel that has gone off.
    pub const UNSEEN: &str = "Something";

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

    /// Whether whoever this scene is for may know a piece's figures.
    pub fn shows_figures_of(&self, piece: &Piece) -> bool {
        self.setting.version == Version::Gm
            || piece.container.is_some()
            || self.side_of(piece.id) == self.setting.players.as_ref()
    }

    /// Nor those who are in the fog.
    pub fn without_hidden(&self) -> Self {
        let mut known = Self { record: None, ..self.clone() };
        for piece in self.pieces.iter().filter(|piece| piece.label.hidden && !piece.is_gone()) {
            known.remove(piece.id);
        }
        self.out_of_sight().into_iter().for_each(|id| known.remove(id));
        known
    }

    /// For working out a shot. Walls keep their thickness, since it must stop where it really would, so nothing that
    /// is drawn or said may show that.
    pub fn for_players(&self) -> Self {
        self.without_hidden().veiled(|_, fabric| (None, fabric)).within_fog_of(self)
    }

    /// For the players to have whole, so every wall is of the usual thickness. They keep their own orders and drill.
    pub fn to_hand_out(&self) -> Self {
        let (visible, side, book) = (self.without_hidden(), self.players_side(), self.rules.book());
        let drill = self.setting.drill.clone().filter(|it| it.side == side);
        let goal = drill.as_ref().and_then(|it| it.wall.as_deref());
        let mut known = visible
            .veiled(|wall, fabric| {
                let thickness = wall.map_or(Thickness::BLOCK, |it| book.usual_fabric(it.kind).thickness);
                let name = wall.and_then(|it: &Wall| it.name.clone()).filter(|name| Some(&**name) == goal);
                (name, Fabric { thickness, ..fabric })
            })
            .within_fog_of(self);
        known.pieces.iter_mut().for_each(|it| it.label.picture = None);
        let is_theirs = |id| visible.side_of(id) == Some(&side);
        let is_in_sight = |door| known.walls.door_near(door, Gap::HAIRLINE).is_some();
        let orders =
            visible.setting.orders.iter().filter(|it| is_theirs(it.by) && it.door.is_none_or(is_in_sight));
        let orders = Vec::from_iter(orders.copied());
        let theirs =
            visible.pieces.iter().filter(|it| is_theirs(it.id)).filter_map(|it| it.creature.as_ref());
        let used = Vec::from_iter(
            theirs.flat_map(|it| it.traits().effect_names()).chain(orders.iter().filter_map(|it| it.effect)),
        );
        let effects = self.setting.effects.iter().filter(|(name, _)| used.contains(name));
        let initiative = self
            .setting
            .initiative
            .iter()
            .filter(|it| !matches!(it, Initiative::Piece(id) if known.piece(*id).is_none()));
        known.setting = Setting {
            about: "The players' version. Other sides are taken for ordinary folk who advance, and walls are of the usual thickness.".into(),
            effects: Arc::new(effects.map(|(name, it)| (*name, *it)).collect()),
            drill: drill.map(|it| Drill { limits: Arc::default(), ..it }),
            initiative: initiative.cloned().collect(),
            rounds_played: self.setting.rounds_played,
            acted: visible.setting.acted.clone(),
            orders,
            ..known.setting
        };
        for piece in known.pieces.iter_mut().filter(|it| !is_theirs(it.id)) {
            piece
                .creature
                .iter_mut()
                .filter(|it| it.side.is_some())
                .for_each(|it| it.tactic = Tactic::Advance);
        }
        known.drop_stale_names();
        known
    }

    /// This scene, which has no hidden pieces, without its other secrets. See [`walls_as_seen`](Self::walls_as_seen).
    fn veiled(&self, told: impl Fn(Option<&Wall>, Fabric) -> (Option<String>, Fabric)) -> Self {
        let side = self.players_side();
        let Setting { name, picture, lighting, ground, patches, wind, clouds, .. } = self.setting.clone();
        let lights = lighting.lights.iter().filter(|it| !it.hidden).cloned().collect();
        let setting = Setting {
            name,
            version: Version::Players,
            picture,
            lighting: Arc::new(Lighting { lights, ambience: lighting.ambience.clone() }),
            ground,
            patches,
            wind,
            clouds,
            players: Some(side.clone()),
            ..Setting::default()
        };
        let mut known = Self { setting, walls: self.walls_as_seen(told), ..self.clone() };
        let is_theirs = |piece: &Piece| self.side_of(piece.id) == Some(&side);
        let mut ids = Numbering::default();
        // An id that was made of a piece's place in the file has counted the hidden ones.
        let counted = |piece: &Piece| {
            let (stem, number) = piece.label.id.split_once('-')?;
            ["creature", "object"].into_iter().find(|it| *it == stem && number.parse::<u32>().is_ok())
        };
        for piece in self.pieces.iter().filter(|it| is_theirs(it) && counted(it).is_none()) {
            ids.fresh(&piece.label.id, '-');
        }
        for (number, piece) in (1..).zip(&mut known.pieces) {
            if std::mem::take(&mut piece.label.hidden) {
                piece.label.name = Some(Self::UNSEEN.into());
            }
            if let Some(stem) = counted(piece) {
                piece.label.id = format!("{stem}-{number}").into();
            } else if is_theirs(piece) {
                continue;
            }
            let shown: Arc<str> = piece.label.shown().into();
            let id = ids.fresh(Some(&*slug(&shown)).filter(|it| !it.is_empty()).unwrap_or("piece"), '-');
            (piece.label.name, piece.label.id) = (Some(shown).filter(|it| **it != id), id.into());
        }
        for piece in &mut known.pieces {
            piece.container.iter_mut().for_each(|it| it.fuse = None);
            piece.gun.iter_mut().for_each(|gun| gun.hangfire = None);
            if !is_theirs(piece) {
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
        for (id, wall) in self.walls.iter().filter(|(_, wall)| is_the_players && wall.is_concealed()) {
            known.walls.replace(id, Some(self.disguised(wall)));
        }
        known
    }
}

/// Leaves what anyone can see: where it is, its size, what it holds, and whether it is on its feet.
fn veil(piece: &mut Piece) {
    if let Some(it) = &mut piece.creature {
        let plain = Creature::default();
        let mut conditions = Conditions::default();
        for (condition, lasting) in it.conditions.iter() {
            conditions
                .add(condition, if lasting == Lasting::UntilEnded { lasting } else { Lasting::Rounds(1) });
        }
        conditions.fire = it.conditions.fire;
        let hp = if it.is_down() { 0 } else { plain.hp };
        *it = Creature {
            side: it.side.take(),
            size: it.size,
            conditions,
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
    piece
        .container
        .iter_mut()
        .for_each(|it| (it.inert, it.sifted, it.set_against, it.drawn) = (false, 0, None, 0));
}
