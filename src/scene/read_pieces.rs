//! A scene file's creatures and objects.

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::file::{GunKeys, ObjectFile, ProgressFile, SceneFile, Text};
use super::read::Reader;
use super::{
    Container, Creature, Crew, Gun, GunDrill, LoadProgress, Miss, Piece, PieceId, Prop, Scene, Toil,
};
use crate::grid::{Height, Square};
use crate::input::{Problem, Spanned, choose, one_line};
use crate::rules::{Item, ItemId, LoadShare};

impl Reader<'_> {
    /// Pieces can name each other, so all of them get their ids before any is filled in.
    pub fn pieces(&mut self, file: &SceneFile, was_played: bool) -> Result<(), Problem> {
        let creatures = file.creature.iter().map(|it| (&it.id, (&it.name, it.hidden), &it.at, "creature"));
        let heads: Vec<_> = creatures
            .chain(file.object.iter().map(|it| (&it.id, (&it.name, it.hidden), &it.at, "object")))
            .collect();
        if let Some((_, _, at, _)) = heads.get(Scene::MOST_PIECES) {
            return Err(self.source.problem(
                at.span(),
                format!("the scene is past the limit of {} pieces", Scene::MOST_PIECES),
            ));
        }
        let mut taken = FxHashSet::<String>::default();
        for (index, (typed, (name, hidden), at, kind)) in (0..).zip(&heads) {
            let id =
                typed.as_ref().map_or_else(|| format!("{kind}-{}", index + 1), |id| one_line(id.get_ref()));
            // Before anything names it: the id that the second should have had would be blamed as unknown.
            if !taken.insert(id.nfc().collect()) {
                let span = typed.as_ref().map_or(at.span(), Spanned::span);
                return Err(self.source.problem(span, format!("two pieces have the id `{id}`")));
            }
            let label = super::Label {
                name: name.as_deref().map(|name| one_line(name).into()),
                hidden: *hidden,
                ..super::Label::new(id)
            };
            self.scene.pieces.push(Piece::bare(PieceId(index), label, *at.get_ref()));
        }
        for (index, creature) in file.creature.iter().enumerate() {
            self.scene.pieces[index] = self.creature(creature, self.scene.pieces[index].clone())?;
        }
        for (index, object) in (file.creature.len()..).zip(&file.object) {
            self.scene.pieces[index] = self.object(object, self.scene.pieces[index].clone())?;
        }
        if was_played {
            self.scene.part_overlaps();
        }
        self.scene.check_pieces().map_err(|fault| {
            let (id, _, at, _) = heads[fault.piece.0 as usize];
            self.source
                .problem(id.as_ref().filter(|_| fault.in_id).map_or(at.span(), Spanned::span), fault.cause)
        })?;
        Ok(())
    }

    pub fn id(&self, typed: &Text) -> Result<PieceId, Problem> {
        self.at(typed, |id| self.scene.find(id).map(|piece| piece.id))
    }

    pub fn elevation(&self, typed: &Option<Spanned<Height>>) -> Result<Height, Problem> {
        typed.as_ref().map_or(Ok(Height::ZERO), |typed| self.at(typed, |height| height.above_ground()))
    }

    pub fn held_item(&self, typed: &str) -> Result<ItemId, String> {
        let item = self.scene.rules.find_item(typed)?;
        match self.scene.rules.item(&item).is_some_and(Item::can_be_held) {
            true => Ok(item),
            false => Err(format!("`{item}` can be neither fired nor thrown; make it an [[object]]")),
        }
    }

    pub fn misplaced(
        &self,
        key: Option<(&str, std::ops::Range<usize>)>,
        belongs_on: &str,
    ) -> Result<(), Problem> {
        key.map_or(Ok(()), |(key, span)| {
            Err(self.source.problem(span, format!("`{key}` is only for {belongs_on}")))
        })
    }

    pub fn gun(&self, item: ItemId, named: &Text, keys: GunKeys, crew: &[PieceId]) -> Result<Gun, Problem> {
        let masterwork =
            (keys.masterwork == Some(true)).then(|| Spanned::new(named.span(), "masterwork".to_owned()));
        let mut options = Vec::new();
        for typed in
            masterwork.into_iter().chain([keys.modifications, keys.options].into_iter().flatten().flatten())
        {
            options.push(self.at(&typed, |name| self.scene.rules.find_option(&item, name, &options))?);
        }
        if let Some(hangfire) = keys.hangfire {
            self.at(named, |_| {
                self.on_map(hangfire.at).and(hangfire.height.unwrap_or_default().above_ground())
            })?;
        }
        let used: Vec<_> = self.scene.rules.stock_for(&item).map(|name| (name, name)).collect();
        let held = |(typed, left)| {
            Ok((self.at(&typed, |name: &String| choose("stock", name, used.clone()).cloned())?, left))
        };
        let stock = keys.stock.into_iter().flatten().map(held).collect::<Result<_, Problem>>()?;
        let loaded = keys.loaded.unwrap_or(true);
        let missed = keys.missed.map(|id| self.id(&id)).transpose()?.and_then(|id| self.scene.piece(id));
        let missed = missed.map(|it| Miss { target: it.id, at: keys.missed_at.unwrap_or(it.place.at) });
        if let Some(at) = keys.missed_at {
            self.at(named, |_| self.on_map(at))?;
        }
        Ok(Gun {
            stock,
            drill: self.progress(keys.progress.unwrap_or_default(), loaded, crew)?,
            item,
            loaded,
            state: keys.state.unwrap_or_default(),
            options,
            repair: keys.repair,
            spent: keys.spent.unwrap_or(0),
            fouled_barrels: keys.fouled_barrels.unwrap_or(0),
            missed,
            feed: keys.feed.map(|id| self.id(&id)).transpose()?,
            hangfire: keys.hangfire,
        })
    }

    fn progress(&self, file: ProgressFile, loaded: bool, crew: &[PieceId]) -> Result<GunDrill, Problem> {
        let ProgressFile {
            extra_rounds,
            primed,
            rushed,
            interrupted,
            tested,
            apart,
            committed,
            watching,
            ..
        } = file;
        let share = |it| {
            self.at(it, |share: &f64| {
                LoadShare::from_fraction(*share).ok_or("`load_share` is from 0 to 1".into())
            })
        };
        let mut load = LoadProgress {
            rounds: file.load_rounds,
            share: file.load_share.as_ref().map(share).transpose()?,
            loaders: file.loaders.iter().map(|id| self.id(id)).collect::<Result<_, _>>()?,
        };
        if file.job == Some(Toil::Load) && !loaded {
            let mut likeliest = crew.to_vec();
            likeliest.sort_by_key(|id| {
                !self.scene.piece(*id).and_then(|it| it.creature.as_ref()).is_some_and(Creature::can_act)
            });
            (load.rounds, load.loaders) =
                (file.rounds, likeliest.into_iter().take(file.hands.into()).collect());
        }
        Ok(GunDrill {
            load,
            work: file.job.filter(|job| *job != Toil::Load).map(|job| (job, file.rounds)),
            extra_rounds,
            primed,
            rushed,
            interrupted,
            tested,
            apart,
            laid_on: file.laid_on.map(|mark| self.at(&mark, |mark| self.mark(mark))).transpose()?,
            committed,
            watching,
        })
    }

    fn object(&self, file: &ObjectFile, mut piece: Piece) -> Result<Piece, Problem> {
        fn given<T>(
            key: &'static str,
            value: &Option<Spanned<T>>,
        ) -> Option<(&'static str, std::ops::Range<usize>)> {
            value.as_ref().map(|value| (key, value.span()))
        }
        fn value<T: Copy>(value: &Option<Spanned<T>>) -> Option<T> {
            value.as_ref().map(|value| *value.get_ref())
        }
        piece.place.elevation = self.elevation(&file.elevation)?;
        let item = self.at(&file.kind, |kind| self.scene.rules.find_item(kind))?;
        match self.scene.rules.item(&item) {
            Some(Item::Weapon(_)) => {
                let members =
                    file.crew.iter().flat_map(Spanned::get_ref).map(|member| self.crew_member(member));
                let crew = Crew {
                    members: members.collect::<Result<_, _>>()?,
                    trained: value(&file.trained).unwrap_or(true),
                    when_charged: value(&file.when_charged).unwrap_or_default(),
                    fighting: value(&file.fighting).unwrap_or(false),
                };
                piece.gun = Some(self.gun(item, &file.kind, file.gun_keys(), &crew.members)?);
                piece.crew = Some(crew);
            }
            Some(Item::Explosive(_)) => {
                let facing = |at: &Spanned<Square>| self.at(at, |square| self.on_map(*square));
                piece.container = Some(Container {
                    item,
                    damage: value(&file.damage).unwrap_or(0),
                    detonated: value(&file.detonated).unwrap_or(false),
                    inert: value(&file.inert).unwrap_or(false),
                    sifted: value(&file.sifted).unwrap_or(0),
                    fuse: value(&file.fuse),
                    set_against: file.set_against.as_ref().map(facing).transpose()?,
                    drawn: value(&file.drawn).unwrap_or(0),
                    empty: value(&file.empty).unwrap_or(false),
                });
            }
            _ => piece.prop = Some(Prop(item)),
        }
        if piece.gun.is_none() {
            let keys = [
                file.gun_keys().first,
                given("crew", &file.crew),
                given("trained", &file.trained),
                given("when_charged", &file.when_charged),
                given("fighting", &file.fighting),
            ];
            self.misplaced(keys.into_iter().flatten().next(), "a gun")?;
        }
        if piece.container.is_none() {
            let keys = [
                given("damage", &file.damage),
                given("detonated", &file.detonated),
                given("inert", &file.inert),
                given("sifted", &file.sifted),
                given("fuse", &file.fuse),
                given("set_against", &file.set_against),
                given("drawn", &file.drawn),
                given("empty", &file.empty),
            ];
            self.misplaced(keys.into_iter().flatten().next(), "something that explodes")?;
        }
        Ok(piece)
    }

    fn crew_member(&self, typed: &Text) -> Result<PieceId, Problem> {
        self.at(typed, |id| {
            let member = self.scene.find(id)?;
            member
                .creature
                .as_ref()
                .map(|_| member.id)
                .ok_or_else(|| format!("`{id}` is no creature, so cannot be crew"))
        })
    }
}
