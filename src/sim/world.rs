//! The world, and the ways in and out of it.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;

use super::board::{Arrivals, Board, Log, Resolver};
use super::clock::{self, Choice, Clock, Route, Standing, TurnOptions};
use super::field::crew::Firing;
use super::field::{Detail, Field, FieldParam, Fittings, Roster, readiness};
use super::movement::{Routes, Walker};
use super::schedules::{self, Current, Resolve, Trace};
use super::script::{Script, Traced};
use super::trace::{self, Exposure, Footprint};
use super::{Action, Chain, Change, Entry, Reach, Refusal, Supposed, reach};
use crate::dice::{DiceSource, DiceState};
use crate::grid::{Distance, Height, Place, SectionId, Square, Walls};
use crate::input::Problem;
use crate::rules::Rules;
use crate::scene::{Creature, Drill, Finish, Gun, Piece, PieceId, Scene, Setting, StandingOrder};

/// A scene brought to life. It keeps no history; a [`Game`](super::Game) does.
pub(crate) struct Sim {
    world: World,
    field: SystemState<FieldParam<'static, 'static>>,
    board: SystemState<Board<'static, 'static>>,
    routes: Routes,
    /// The clock's buffers, and the order of turns until a piece or a crew changes.
    traced: Traced,
    turn_order: Option<Vec<PieceId>>,
    /// Pieces have come or gone since the scene was restored.
    is_reshaped: bool,
}

impl Sim {
    pub fn new(scene: &Scene) -> Self {
        let mut world = World::new();
        schedules::add_to(&mut world);
        world.init_resource::<Supposed>();
        world.init_resource::<Chain>();
        world.init_resource::<Log>();
        world.init_resource::<Arrivals>();
        world.init_resource::<Fittings>();
        world.init_resource::<Roster>();
        world.insert_resource(DiceSource::new(0));
        let mut sim = Self {
            field: SystemState::new(&mut world),
            board: SystemState::new(&mut world),
            world,
            routes: Routes::default(),
            traced: Traced::default(),
            turn_order: None,
            is_reshaped: false,
        };
        sim.restore(scene);
        sim
    }

    pub fn restore(&mut self, scene: &Scene) {
        let old = std::mem::replace(&mut *self.world.resource_mut(), Roster::new(scene.walls.size));
        old.iter().for_each(|slot| _ = self.world.despawn(slot.entity));
        self.world.insert_resource(scene.walls.clone());
        self.world.insert_resource(scene.setting.clone());
        scene.pieces.iter().for_each(|piece| self.spawn(piece.clone()));
        self.set_rules(scene.rules.clone());
        self.is_reshaped = false;
    }

    /// Goes back to the scene that it was last restored to, for another trial. It reuses the entities if it can.
    pub fn rewind(&mut self, scene: &Scene) {
        if self.is_reshaped {
            return self.restore(scene);
        }
        let mut board = Self::borrow(&mut self.board, &mut self.world);
        board.reset(scene);
        self.routes.walls_may_have_changed();
        self.turn_order.take_if(|_| std::mem::take(&mut board.log.crews_changed));
    }

    pub fn scene(&self) -> Scene {
        let roster = self.world.resource::<Roster>();
        let pieces = roster.iter().filter_map(|slot| self.piece(slot.id)).collect();
        let (rules, walls) = (self.rules().clone(), self.walls().clone());
        Scene { setting: self.world.resource::<Setting>().clone(), rules, walls, pieces, record: None }
    }

    pub fn piece(&self, id: PieceId) -> Option<Piece> {
        let entity = self.world.entity(self.world.resource::<Roster>().get(id)?.entity);
        Some(Piece {
            id,
            label: entity.get().cloned()?,
            place: *entity.get()?,
            creature: entity.get().cloned(),
            gun: entity.get().cloned(),
            crew: entity.get().cloned(),
            container: entity.get().cloned(),
            prop: entity.get().cloned(),
        })
    }

    fn spawn(&mut self, piece: Piece) {
        fn add(entity: &mut EntityWorldMut<'_>, part: Option<impl Bundle>) {
            if let Some(part) = part {
                entity.insert(part);
            }
        }
        let acted = self.world.resource::<Setting>().acted.contains(&piece.id);
        let entity = self.world.spawn((piece.id, piece.label.clone(), piece.place)).id();
        self.world.resource_mut::<Roster>().add(&piece, entity, acted);
        let mut entity = self.world.entity_mut(entity);
        add(&mut entity, piece.creature);
        add(&mut entity, piece.gun);
        add(&mut entity, piece.crew);
        add(&mut entity, piece.container);
        add(&mut entity, piece.prop);
    }

    pub fn take_off(&mut self, id: PieceId) {
        if let Some(entity) = self.world.resource_mut::<Roster>().remove(id) {
            self.world.despawn(entity);
        }
        self.world.resource_mut::<Fittings>().forget();
        (self.turn_order, self.is_reshaped) = (None, true);
    }

    /// Adds or replaces a piece with no checks, for asking "what if?".
    pub fn put(&mut self, piece: Piece) {
        self.take_off(piece.id);
        self.spawn(piece);
    }

    /// Puts a piece on a square with no checks, and those who serve it around it.
    pub fn relocate(&mut self, id: PieceId, to: Square) {
        let field = self.field();
        let Some(walker) = field.piece(id).map(|piece| Walker::new(&field, piece)) else { return };
        let (crew, to) = (walker.crew_places(to), walker.place_at(to));
        drop(walker);
        let mut board = Self::borrow(&mut self.board, &mut self.world);
        crew.into_iter().flatten().chain([(id, to)]).for_each(|(id, to)| board.shift(id, to));
    }

    pub fn set_rules(&mut self, rules: Rules) {
        self.world.insert_resource(rules);
        self.world.resource_mut::<Fittings>().forget();
        self.turn_order = None;
        self.with_routes(|field, routes| routes.take_up(field));
    }

    pub fn rules(&self) -> &Rules {
        self.world.resource()
    }

    pub fn walls(&self) -> &Walls {
        self.world.resource()
    }

    pub fn dice(&mut self) -> Mut<'_, DiceSource> {
        self.world.resource_mut()
    }

    pub fn dice_state(&self) -> DiceState {
        self.world.resource::<DiceSource>().state
    }

    /// The events since this was last called.
    pub fn drain_log(&mut self) -> impl Iterator<Item = Entry> {
        self.world.resource_mut::<Log>().into_inner().drain()
    }

    /// The same, left where they are.
    pub fn log(&self) -> &[Entry] {
        &self.world.resource::<Log>().entries
    }

    /// From now on, every step of a walk is logged too.
    pub fn log_steps(&mut self) {
        self.world.resource_mut::<Log>().steps = Some(Vec::new());
    }

    pub fn steps(&self) -> &[(PieceId, Place)] {
        self.world.resource::<Log>().steps.as_deref().unwrap_or_default()
    }

    pub fn place_of(&self, id: PieceId) -> Option<Place> {
        self.world.resource::<Roster>().get(id).map(|slot| slot.place)
    }

    pub fn creature(&self, id: PieceId) -> Option<&Creature> {
        self.world.get(self.world.resource::<Roster>().get(id)?.entity)
    }

    pub fn gun(&self, id: PieceId) -> Option<&Gun> {
        self.world.get(self.world.resource::<Roster>().get(id)?.entity)
    }

    fn field(&mut self) -> Field<'_> {
        self.field.get(&self.world).expect("`restore` has put every resource in place").into()
    }

    fn borrow<'a>(
        state: &'a mut SystemState<Board<'static, 'static>>,
        world: &'a mut World,
    ) -> Board<'a, 'a> {
        state.get_mut(world).expect("`restore` has put every resource in place")
    }

    fn with_routes<T>(&mut self, ask: impl FnOnce(&Field, &mut Routes) -> T) -> T {
        let field = self.field.get(&self.world).expect("`restore` has put every resource in place");
        self.routes.walls_may_have_changed();
        ask(&field.into(), &mut self.routes)
    }
}

/// Single actions, through the schedules.
impl Sim {
    fn run_trace(&mut self, action: Action) -> Result<(), Problem> {
        self.world.resource_mut::<Current>().action = Some(action);
        self.world.run_schedule(Trace);
        self.world.resource_mut::<Current>().refusal.take().map_or(Ok(()), |cause| Err(cause.into()))
    }

    pub fn trace(&mut self, action: Action) -> Result<Traced, Problem> {
        self.run_trace(action)?;
        let footprint = std::mem::take(&mut *self.world.resource_mut::<Footprint>());
        Ok(Traced { footprint, script: std::mem::take(&mut *self.world.resource_mut::<Script>()) })
    }

    pub fn reach(&mut self, action: Action) -> Result<Reach, Problem> {
        let first = self.trace(action)?;
        let field = self.field();
        Ok(Reach { objections: readiness::objections(&field, action), ..Reach::of(&field, action, first)? })
    }

    /// Resolves an action and its whole chain, as if its gun were loaded, and adds each footprint to `footprints`.
    pub fn act(&mut self, action: Action, footprints: &mut Vec<Footprint>) -> Result<(), Problem> {
        let field = self.field();
        if let Some(why) =
            readiness::objections(&field, action).into_iter().find(|why| why.stops_a_single_shot())
        {
            let name = action.actor().and_then(|id| field.label(id)).map_or("it", |label| label.shown());
            return Err(why.of_action(name, action).into());
        }
        self.run_trace(action)?;
        self.world.resource_mut::<Chain>().begin(action);
        loop {
            footprints.push(self.world.resource::<Footprint>().clone());
            self.world.run_schedule(Resolve);
            let Some(next) = self.world.resource_mut::<Chain>().pop() else { break };
            // A follow-up that is refused, such as a fuse in sanded powder, has an empty script.
            let _ = self.run_trace(next);
        }
        self.world.resource_mut::<Chain>().clear();
        if let (Action::Shoot { .. } | Action::Effect(..), Some(actor), Some(_)) =
            (action, action.actor(), self.open_turn())
        {
            self.with_clock(Some(footprints), |clock| clock.spend_turn_on(actor));
        }
        Ok(())
    }

    pub fn change(
        &mut self,
        targets: &[PieceId],
        change: Change,
        footprints: &mut Vec<Footprint>,
    ) -> Result<(), String> {
        self.with_clock(Some(footprints), |clock| clock.board.change(&mut clock.resolver, targets, change))
    }
}

/// Questions that are asked many times over, and so go straight to the rules.
impl Sim {
    pub fn trace_supposing(&mut self, action: Action, supposed: &Supposed) -> Result<Traced, Problem> {
        Ok(Traced::of(&Field { supposed, ..self.field() }, action)?)
    }

    /// For odds alone: a line or cone leaves out the squares that nobody is on.
    pub fn targets(&mut self, action: Action, footprint: &mut Footprint) -> Result<(), Problem> {
        Ok(trace::trace(&Field { detail: Detail::Targets, ..self.field() }, action, footprint)?)
    }

    /// The same, with its script.
    pub fn trace_for_odds(&mut self, action: Action) -> Result<Traced, Problem> {
        Ok(Traced::of(&Field { detail: Detail::Targets, ..self.field() }, action)?)
    }

    /// The same, with its chain too.
    pub fn reach_for_odds(&mut self, action: Action) -> Result<Reach, Problem> {
        let field = Field { detail: Detail::Targets, ..self.field() };
        Ok(Reach::of(&field, action, Traced::of(&field, action)?)?)
    }

    /// What a gun could do to a Medium creature at `elevation` over each square that is in range.
    pub fn exposures(
        &mut self,
        by: PieceId,
        elevation: Height,
        squares: &[Square],
    ) -> Result<Vec<Option<(Exposure, Distance)>>, Problem> {
        Ok(trace::exposures(&self.field(), by, elevation, squares)?)
    }

    pub fn gunner_of(&mut self, gun: PieceId) -> Option<PieceId> {
        let field = self.field();
        Firing::of(&field, &field.piece(gun)?).gunner
    }

    /// Whether `other` is someone else on the gunner's side.
    pub fn are_friends(&self, gunner: Option<PieceId>, other: PieceId) -> bool {
        let roster = self.world.resource::<Roster>();
        let side = gunner.filter(|id| *id != other).and_then(|id| roster.get(id)?.side);
        roster.get(other).is_some_and(|other| other.takes_room && other.is_friend_of(side))
    }

    pub fn section_hp_left(&self, section: SectionId) -> u32 {
        let (walls, book) = (self.walls(), self.rules().book());
        walls.fabric(section).map_or(0, |fabric| book.section_strength(fabric, walls.wear(section)).1)
    }

    pub fn powder_near(&mut self, section: SectionId) -> Vec<(PieceId, u32)> {
        reach::powder_near(&self.field(), section)
    }
}

/// The round clock.
impl Sim {
    /// Everyone who has not acted follows their orders, and then the round ends.
    pub fn play_round(&mut self, mut footprints: Option<&mut Vec<Footprint>>) {
        let order = self.turn_order.take().unwrap_or_else(|| clock::initiative(&self.field()));
        // Those before an open turn have had theirs, even if they could not act in it.
        let first = self.open_turn().and_then(|open| order.iter().position(|id| *id == open)).unwrap_or(0);
        let (mut turns, mut is_over, mut has_changed) = (order[first..].iter(), false, false);
        while !is_over {
            self.with_clock(footprints.as_deref_mut(), |clock| {
                // What a turn has made must have its entity before anyone else acts.
                while clock.board.arrivals.is_empty() && !is_over {
                    match turns.next() {
                        Some(id) => clock.take_turn(*id),
                        None => {
                            clock.end_round();
                            is_over = true;
                        }
                    }
                }
                has_changed = clock.board.log.crews_changed;
            });
        }
        self.turn_order = (!has_changed).then_some(order);
    }

    fn open_turn(&self) -> Option<PieceId> {
        self.world.resource::<Setting>().turn.map(|turn| turn.who)
    }

    /// Closes the open turn, if there is one, and opens the next. After the last, the round ends.
    pub fn next_turn(&mut self, finish: Finish, footprints: &mut Vec<Footprint>) {
        let last = self.open_turn();
        self.with_clock(Some(footprints), |clock| clock.close_turn(finish));
        self.open_turn_after(last, footprints);
    }

    pub fn open_turn_after(&mut self, mut last: Option<PieceId>, footprints: &mut Vec<Footprint>) {
        self.turn_order = None;
        for is_a_new_round in [false, true] {
            if is_a_new_round {
                self.with_clock(Some(footprints), |clock| clock.end_round());
            }
            let order = clock::initiative(&self.field());
            let first =
                last.take().and_then(|last| order.iter().position(|id| *id == last)).map_or(0, |it| it + 1);
            if order[first..].iter().any(|id| self.with_clock(Some(footprints), |clock| clock.open_turn(*id)))
            {
                return;
            }
        }
    }

    pub fn roll_initiative(&mut self, ids: &[PieceId]) {
        self.turn_order = None;
        self.with_clock(None, |clock| clock.board.roll_initiative(ids));
    }

    pub fn turn_options(&mut self) -> TurnOptions {
        self.with_routes(clock::turn_options)
    }

    pub fn route(&mut self, id: PieceId, to: Square) -> Result<Route, Refusal> {
        self.with_routes(|field, routes| clock::route(field, routes, id, to))
    }

    /// One turn, by hand.
    pub fn obey(&mut self, order: &StandingOrder, footprints: &mut Vec<Footprint>) -> Result<(), Refusal> {
        self.turn_order = None;
        self.with_clock(Some(footprints), |clock| clock.obey(order))
    }

    fn with_clock<T>(
        &mut self,
        footprints: Option<&mut Vec<Footprint>>,
        play: impl FnOnce(&mut Clock) -> T,
    ) -> T {
        let mut board = Self::borrow(&mut self.board, &mut self.world);
        let resolver = Resolver { traced: &mut self.traced, footprints };
        let result = play(&mut Clock { board: &mut board, routes: &mut self.routes, resolver });
        let Arrivals { pieces, held } = std::mem::take(&mut *board.arrivals);
        pieces.into_iter().for_each(|piece| self.put(piece));
        for (id, gun) in held {
            self.piece(id).into_iter().for_each(|piece| self.put(Piece { gun: Some(gun.clone()), ..piece }));
        }
        result
    }

    pub fn standing(&mut self, drill: &Drill) -> Standing {
        Standing::of(&self.field(), drill)
    }

    /// For each order, whether a piece could take it as its turn now.
    pub fn choices(&mut self, id: PieceId) -> Vec<Choice> {
        self.with_routes(|field, routes| clock::choices(field, routes, id))
    }

    /// The squares that a piece could end this turn's move on, nearest first and its own included.
    pub fn within_one_move(&mut self, id: PieceId) -> Vec<Square> {
        self.with_routes(|field, routes| clock::squares_in_reach(field, routes, id))
    }

    /// The same after several turns' moves, if nobody else stirred.
    pub fn within_moves(&mut self, id: PieceId, moves: u32) -> Vec<Square> {
        self.with_routes(|field, routes| clock::squares_within(field, routes, id, moves))
    }

    pub fn is_out_of_shot(&mut self, gun: PieceId) -> bool {
        clock::is_out_of_shot(&self.field(), gun)
    }

    /// In place of all that there are.
    pub fn give_orders(&mut self, orders: &[StandingOrder]) {
        self.world.resource_mut::<Setting>().orders = orders.into();
    }

    /// Moves the clock on, with nothing happening meanwhile.
    pub fn skip_to(&mut self, rounds_played: u32) {
        self.world.resource_mut::<Setting>().rounds_played = rounds_played;
    }
}
