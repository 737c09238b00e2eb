//! A scene file's creatures and objects.

use super::file::{CreatureFile, GunKeys, ObjectFile, ProgressFile, SceneFile, Text};
use super::read::Reader;
use super::{Conditions, Container, Creature, Crew, Gun, GunDrill, Lasting, Piece, PieceId, Prop, Scene};
use crate::grid::Square;
use crate::input::{Problem, Spanned, choose};
use crate::rules::{Condition, Item, ItemId};

impl Reader<'_> {
    /// Pieces can name each other, so all of them get their ids before any is filled in.
    pub fn pieces(&mut self, file: &SceneFile) -> Result<(), Problem> {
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
        for (index, (id, (name, hidden), at, kind)) in (0..).zip(&heads) {
            let id = id
                .as_ref()
                .map_or_else(|| format!("{kind}-{}", index + 1), |id| id.get_ref().trim().to_owned());
            let label = super::Label {
                id: id.into(),
                name: name.as_ref().map(|name| name.trim().into()),
                hidden: *hidden,
            };
            self.scene.pieces.push(Piece::bare(PieceId(index), label, *at.get_ref()));
        }
        for (index, creature) in file.creature.iter().enumerate() {
            self.scene.pieces[index] = self.creature(creature, self.scene.pieces[index].clone())?;
        }
        for (index, object) in (file.creature.len()..).zip(&file.object) {
            self.scene.pieces[index] = self.object(object, self.scene.pieces[index].clone())?;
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

    fn creature(&self, file: &CreatureFile, mut piece: Piece) -> Result<Piece, Problem> {
        let usual = Creature::default();
        let either = |ascending: Option<i16>, descending: &Option<Spanned<i16>>, both: &str| match descending
        {
            Some(figure) => self.at(figure, |figure| match ascending {
                Some(_) => Err(format!("give {both}, not both")),
                None => Ok(Some(20i16.saturating_sub(*figure))),
            }),
            None => Ok(ascending),
        };
        let abilities = self.scene.rules.abilities().map(|(name, _)| (name, name));
        let ability =
            |typed| self.at(typed, |name: &String| choose("ability", name, abilities.clone()).cloned());
        let mut conditions = Conditions::default();
        file.conditions.iter().for_each(|(condition, lasting)| conditions.add(*condition, *lasting));
        if file.burning.is_some() {
            conditions.add(Condition::Burning, Lasting::UntilEnded);
            conditions.fire = file.burning;
        }
        let hp = file.hp.or(file.max_hp).unwrap_or(usual.hp);
        piece.place.span = file.size.span();
        piece.creature = Some(Creature {
            side: file.side.clone().filter(|side| !matches!(side.as_ref(), "" | "none")),
            size: file.size,
            hp,
            max_hp: file.max_hp.unwrap_or(hp).max(1),
            ac: either(file.ac, &file.descending_ac, "`ac` or `descending_ac`")?.unwrap_or(usual.ac),
            touch_ac: file.touch_ac,
            attack: either(file.attack, &file.thac0, "`attack` or `thac0`")?.unwrap_or(usual.attack),
            saves: file.saves,
            hit_dice: file.hit_dice,
            attack_under: file.attack_under,
            save_under: file.save_under,
            strength: file.strength.unwrap_or(usual.strength),
            damage_bonus: file.damage_bonus,
            craft: file.craft,
            melee: file.melee.unwrap_or(usual.melee),
            tactic: file.tactic,
            speed: file.speed.unwrap_or(usual.speed),
            abilities: file.abilities.iter().map(ability).collect::<Result<_, _>>()?,
            conditions,
        });
        piece.gun = match &file.weapon {
            Some(weapon) => {
                Some(self.gun(self.at(weapon, |name| self.held_item(name))?, weapon, file.gun_keys())?)
            }
            None => self.misplaced(file.gun_keys().first, "a creature with a `weapon`").map(|()| None)?,
        };
        Ok(piece)
    }

    fn held_item(&self, typed: &str) -> Result<ItemId, String> {
        let item = self.scene.rules.find_item(typed)?;
        match self.scene.rules.item(&item).is_some_and(Item::can_be_held) {
            true => Ok(item),
            false => Err(format!("`{item}` can be neither fired nor thrown; make it an [[object]]")),
        }
    }

    fn misplaced(
        &self,
        key: Option<(&str, std::ops::Range<usize>)>,
        belongs_on: &str,
    ) -> Result<(), Problem> {
        key.map_or(Ok(()), |(key, span)| {
            Err(self.source.problem(span, format!("`{key}` is only for {belongs_on}")))
        })
    }

    fn gun(&self, item: ItemId, named: &Text, keys: GunKeys) -> Result<Gun, Problem> {
        let masterwork =
            (keys.masterwork == Some(true)).then(|| Spanned::new(named.span(), "masterwork".to_owned()));
        let mut options = Vec::new();
        for typed in
            masterwork.into_iter().chain([keys.modifications, keys.options].into_iter().flatten().flatten())
        {
            options.push(self.at(&typed, |name| self.scene.rules.find_option(&item, name, &options))?);
        }
        if let Some(hangfire) = keys.hangfire {
            self.at(named, |_| self.on_map(hangfire.at))?;
        }
        let used: Vec<_> = self.scene.rules.stock_for(&item).map(|name| (name, name)).collect();
        let held = |(typed, left)| {
            Ok((self.at(&typed, |name: &String| choose("stock", name, used.clone()).cloned())?, left))
        };
        let stock = keys.stock.into_iter().flatten().map(held).collect::<Result<_, Problem>>()?;
        let ProgressFile {
            job,
            rounds,
            hands,
            extra_rounds,
            primed,
            rushed,
            interrupted,
            tested,
            apart,
            laid_on,
        } = keys.progress.unwrap_or_default();
        let laid_on = laid_on.map(|mark| self.at(&mark, |mark| self.mark(mark))).transpose()?;
        let work = job.map(|job| (job, rounds.into()));
        Ok(Gun {
            stock,
            drill: GunDrill {
                work,
                hands,
                extra_rounds,
                primed,
                rushed,
                interrupted,
                tested,
                apart,
                laid_on,
            },
            item,
            loaded: keys.loaded.unwrap_or(true),
            state: keys.state.unwrap_or_default(),
            options,
            repair: keys.repair,
            spent: keys.spent.unwrap_or(0),
            fouled_barrels: keys.fouled_barrels.unwrap_or(0),
            missed: keys.missed.map(|id| self.id(&id)).transpose()?,
            feed: keys.feed.map(|id| self.id(&id)).transpose()?,
            hangfire: keys.hangfire,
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
        let item = self.at(&file.kind, |kind| self.scene.rules.find_item(kind))?;
        match self.scene.rules.item(&item) {
            Some(Item::Weapon(_)) => {
                let members =
                    file.crew.iter().flat_map(Spanned::get_ref).map(|member| self.crew_member(member));
                piece.crew = Some(Crew {
                    members: members.collect::<Result<_, _>>()?,
                    trained: value(&file.trained).unwrap_or(true),
                });
                piece.gun = Some(self.gun(item, &file.kind, file.gun_keys())?);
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
                });
            }
            _ => piece.prop = Some(Prop(item)),
        }
        if piece.gun.is_none() {
            self.misplaced(
                file.gun_keys().first.or(given("crew", &file.crew)).or(given("trained", &file.trained)),
                "a gun",
            )?;
        }
        if piece.container.is_none() {
            let keys = [
                given("damage", &file.damage),
                given("detonated", &file.detonated),
                given("inert", &file.inert),
                given("sifted", &file.sifted),
                given("fuse", &file.fuse),
                given("set_against", &file.set_against),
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
