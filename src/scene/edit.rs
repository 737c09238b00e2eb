//! Changes that the GM makes by hand, held to the same checks as a file.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Creature, Initiative, Mark, Picture, Piece, PieceId, Plan, Scene, Setting, StandingOrder};
use crate::grid::{Fabric, Height, MapSize, SectionId, Square, Wall, WallId, Walls, Wear};
use crate::input::Problem;
use crate::rules::{ItemId, Name, Rules};

#[derive(Debug, Clone)]
pub(crate) enum Edit {
    /// Adds a piece, or replaces the one with its id.
    Put(Box<Piece>),
    Remove(PieceId),
    AddWall(Wall),
    /// `None` removes it.
    SetWall(WallId, Option<Wall>),
    /// Adds a wall in place of whatever other walls lie along the same stretch, as for a door.
    FitWall(Wall),
    /// Takes out whatever walls lie along this one.
    CutWall(Wall),
    SetBlock(Square, Option<Fabric>),
    /// `None` takes it up to the ceiling.
    SetBlockHeight(Square, Option<Height>),
    /// A new size, and the square that the old top left one moves to.
    Resize(MapSize, Square),
    Mend(SectionId),
    /// Other rulings, another rulebook, or the same one read afresh.
    SetRules(Rules),
    SetSetting(Box<Setting>),
    /// Takes up a plan's places and orders.
    Adopt(Plan),
    Replace(Box<Scene>),
    /// All or none, and one step to undo.
    Many(Vec<Edit>),
}

impl Edit {
    pub fn setting(setting: Setting) -> Self {
        Self::SetSetting(Box::new(setting))
    }

    pub fn put(piece: Piece) -> Self {
        Self::Put(Box::new(piece))
    }
}

/// A piece that cannot be as it is.
pub(super) struct PieceFault {
    pub piece: PieceId,
    /// The fault is in its id, not its place.
    pub in_id: bool,
    pub cause: String,
}

impl Scene {
    pub fn edited(mut self, edit: Edit) -> Result<Self, Problem> {
        self.apply(edit)?;
        if self.walls.count() > Walls::MOST || self.pieces.len() > Self::MOST_PIECES {
            return Err(format!(
                "that is past the limit of {} walls and {} pieces",
                Walls::MOST,
                Self::MOST_PIECES
            )
            .into());
        }
        let plans = self.setting.plans.iter().flat_map(|plan| &plan.orders);
        if let Some(fault) = self.setting.orders.iter().chain(plans).find_map(StandingOrder::fault) {
            return Err(fault.into());
        }
        self.drop_stale_names();
        self.check_traits()?;
        self.check_pieces().map_err(|fault| fault.cause)?;
        Ok(self)
    }

    /// Under a newer reading of its own house rulebook.
    pub fn with_reread(&self, rules: &Rules) -> Result<Self, Problem> {
        let mut rules = rules.clone().with_rulings_of(&self.rules);
        rules.named = self.rules.named.clone();
        self.clone().edited(Edit::SetRules(rules))
    }

    fn apply(&mut self, edit: Edit) -> Result<(), String> {
        let size = self.walls.size;
        match edit {
            Edit::Put(mut piece) => {
                piece.place.span = piece.creature.as_ref().map_or(1, |creature| creature.size.span());
                match self.pieces.binary_search_by_key(&piece.id, |other| other.id) {
                    Ok(index) => self.pieces[index] = *piece,
                    Err(index) => self.pieces.insert(index, *piece),
                }
            }
            Edit::Remove(id) => self.remove(id),
            Edit::AddWall(wall) | Edit::FitWall(wall) | Edit::SetWall(_, Some(wall))
                if !size.holds_point(wall.from) || !size.holds_point(wall.to) =>
            {
                return Err("a wall must stay on the map".into());
            }
            Edit::AddWall(wall) | Edit::FitWall(wall) | Edit::SetWall(_, Some(wall))
                if let Some(fault) = wall.height_fault().or_else(|| wall.clearance_fault()) =>
            {
                return Err(fault);
            }
            Edit::AddWall(wall) => drop(self.walls.add(wall)),
            Edit::FitWall(wall) => self.fit_wall(wall),
            Edit::CutWall(mut along) => self.cut_walls(&mut along),
            Edit::Resize(size, shift) => self.resize(size, shift)?,
            Edit::SetWall(id, wall) => self.walls.replace(id, wall),
            Edit::SetBlock(square, _) if !size.holds(square) => {
                return Err("a block must be on the map".into());
            }
            Edit::SetBlock(square, fabric) => self.walls.set_block(square, fabric),
            Edit::SetBlockHeight(square, height) => {
                self.walls.set_block_height(square, height.map(Wall::check_height).transpose()?)
            }
            Edit::Mend(section) => *self.walls.wear_mut(section) = Wear::default(),
            Edit::SetRules(rules) => self.change_rules(rules)?,
            Edit::SetSetting(setting) => {
                let is_repaved = setting.patches != self.setting.patches;
                self.setting =
                    Setting { picture: setting.picture.map(Picture::checked).transpose()?, ..*setting };
                if is_repaved {
                    self.raise_the_ground();
                }
            }
            Edit::Adopt(plan) => self.adopt(plan)?,
            Edit::Replace(scene) => *self = *scene,
            Edit::Many(edits) => edits.into_iter().try_for_each(|edit| self.apply(edit))?,
        }
        Ok(())
    }

    /// Items keep their own rulebook, unless a house rulebook takes them over.
    fn change_rules(&mut self, new: Rules) -> Result<(), String> {
        let old = std::mem::replace(&mut self.rules, new.clone());
        self.walls.renumber(|material| new.book().find_material(old.book().material(material).0.as_ref()))?;
        let moved = |item: &ItemId| {
            let is_a_bow = old.weapon(item).is_some_and(|it| it.powderless);
            let taken_over = (is_a_bow || new.house_book().is_some())
                .then(|| new.find_item(&item.to_string()).ok())
                .flatten();
            let found = taken_over
                .or_else(|| new.find_item(&old.full_name(item)).ok())
                .ok_or_else(|| format!("`{item}`, which those rules lack"))?;
            let kind = |rules: &Rules, item| rules.item(item).map(|item| (item.kind(), item.can_be_held()));
            if kind(&old, item) == kind(&new, &found) {
                Ok(found)
            } else {
                Err(format!("`{item}`, which is another kind of thing there"))
            }
        };
        for piece in &mut self.pieces {
            let items = piece
                .container
                .iter_mut()
                .map(|it| &mut it.item)
                .chain(piece.prop.iter_mut().map(|it| &mut it.0));
            for item in items.chain(piece.gun.iter_mut().map(|gun| &mut gun.item)) {
                *item = moved(item).map_err(|cause| format!("`{}` has the item {cause}", piece.label.id))?;
            }
            if let Some(gun) = &mut piece.gun {
                gun.stock.retain(|(name, _)| new.stock_for(&gun.item).any(|used| used == name));
                for (index, option) in gun.options.iter().enumerate() {
                    new.find_option(&gun.item, option.as_ref(), &gun.options[..index])?;
                }
            }
            if let Some(lost) =
                piece.creature.iter().flat_map(|it| &it.abilities).find(|name| new.ability(name).is_none())
            {
                return Err(format!("`{}` has the ability `{lost}`, which those rules lack", piece.label.id));
            }
        }
        Ok(())
    }

    /// Takes every mention of the piece away with it.
    pub(super) fn remove(&mut self, id: PieceId) {
        self.pieces.retain(|piece| piece.id != id);
        for piece in &mut self.pieces {
            if let Some(creature) = &mut piece.creature {
                creature.task.take_if(|task| task.on == id);
            }
            if let Some(crew) = &mut piece.crew {
                crew.members.retain(|member| *member != id);
            }
            if let Some(gun) = &mut piece.gun {
                gun.missed.take_if(|missed| missed.target == id);
                gun.drill.load.loaders.retain(|loader| *loader != id);
                gun.feed.take_if(|feed| *feed == id);
                gun.drill.laid_on.take_if(|mark| *mark == Mark::Piece(id));
            }
        }
        let setting = &mut self.setting;
        setting.orders.retain(|order| !order.mentions(id));
        setting.acted.retain(|other| *other != id);
        setting.turn.take_if(|turn| turn.who == id);
        let mut plans = setting.plans.to_vec();
        plans.iter_mut().for_each(|plan| plan.keep_to(|other| other != id));
        setting.drill.iter_mut().for_each(|drill| Arc::make_mut(&mut drill.limits).forget(id));
        setting.plans = plans.into();
    }

    /// An initiative or a drill that names what is no longer there would be saved, and then not open.
    pub(super) fn drop_stale_names(&mut self) {
        let has_side = |side: &Name| {
            self.pieces
                .iter()
                .any(|piece| piece.creature.as_ref().is_some_and(|it| it.side.as_ref() == Some(side)))
        };
        let initiative = self.setting.initiative.iter().filter(|entry| match entry {
            Initiative::Side(side) => has_side(side),
            Initiative::Piece(id) => self.piece(*id).is_some(),
        });
        let initiative = initiative.cloned().collect();
        let has_wall = |name: &str| self.walls.iter().any(|(_, wall)| wall.name.as_deref() == Some(name));
        let mut drill = self
            .setting
            .drill
            .as_ref()
            .filter(|drill| has_side(&drill.side) && drill.wall.as_deref().is_none_or(has_wall))
            .cloned();
        if let Some(drill) =
            drill.as_mut().filter(|it| !it.limits.zones.iter().all(|zone| has_side(&zone.side)))
        {
            Arc::make_mut(&mut drill.limits).zones.retain(|zone| has_side(&zone.side));
        }
        let players = self.setting.players.as_ref().filter(|side| has_side(side)).cloned();
        (self.setting.initiative, self.setting.drill, self.setting.players) = (initiative, drill, players);
    }

    /// In a saved game someone may have come round under another. The later one takes the nearest free square.
    pub(super) fn part_overlaps(&mut self) {
        let is_standing = |piece: &Piece| {
            piece.creature.as_ref().is_some_and(Creature::is_standing) && !piece.place.is_aloft()
        };
        let on_map = |piece: &&Piece| is_standing(piece) && self.walls.size.holds(piece.place.at);
        let mut crowded: FxHashSet<_> =
            self.pieces.iter().filter(on_map).flat_map(|it| it.place.squares()).collect();
        let mut taken = FxHashSet::default();
        for Piece { place, .. } in
            self.pieces.iter_mut().filter(|it| is_standing(it) && self.walls.size.holds(it.place.at))
        {
            let is_free = |at: &Square| {
                let mut squares = place.moved_to(*at).squares();
                squares.all(|it| {
                    self.walls.has_floor(it)
                        && !crowded.contains(&it)
                        && self.walls.view().clear(place.at, it)
                })
            };
            if place.squares().any(|square| taken.contains(&square)) {
                place.at = place
                    .at
                    .around(4)
                    .filter(is_free)
                    .min_by_key(|at| at.steps_to(place.at))
                    .unwrap_or(place.at);
                crowded.extend(place.squares());
            }
            taken.extend(place.squares());
        }
    }

    pub(super) fn check_pieces(&self) -> Result<(), PieceFault> {
        let (mut ids, mut taken) =
            (FxHashSet::default(), FxHashMap::<Square, SmallVec<[&Piece; 1]>>::default());
        for piece in &self.pieces {
            let (id, at, size) = (&piece.label.id, piece.place.at, self.walls.size);
            let fault = |in_id, cause| Err(PieceFault { piece: piece.id, in_id, cause });
            if id.is_empty() {
                return fault(true, "an id cannot be empty".into());
            }
            if !ids.insert(id) {
                return fault(true, format!("two pieces have the id `{id}`"));
            }
            if !size.holds(at) || !piece.place.squares().all(|square| size.holds(square)) {
                return fault(
                    false,
                    format!("`{id}` at {at} is off the {size} map, whose squares count from 0"),
                );
            }
            if !(Height::ZERO..=Height::LIMIT).contains(&piece.place.elevation) {
                return fault(false, format!("`{id}` cannot be {} above the ground", piece.place.elevation));
            }
            if !piece.is_gone() && !self.walls.has_space_for(piece.place) {
                let on_top = self
                    .walls
                    .least_elevation(piece.place)
                    .map(|it| format!("; an `elevation` of {it} puts it on top"));
                return fault(
                    false,
                    format!("`{id}` at {at} is inside a block or on a wall{}", on_top.unwrap_or_default()),
                );
            }
            for square in
                piece.place.squares().filter(|_| piece.creature.as_ref().is_some_and(Creature::is_standing))
            {
                let here = taken.entry(square).or_default();
                if let Some(other) = here.iter().find(|other| self.walls.are_level(piece.place, other.place))
                {
                    return fault(
                        false,
                        format!("`{id}` at {at} stands on the same square as `{}`", other.label.id),
                    );
                }
                here.push(piece);
            }
            if let Some(crew) = &piece.crew
                && let Some(twice) =
                    (1..crew.members.len()).find(|&n| crew.members[..n].contains(&crew.members[n]))
            {
                return fault(
                    true,
                    format!("`{}` is in the crew of `{id}` twice", self.id_of(crew.members[twice])),
                );
            }
        }
        Ok(())
    }
}
