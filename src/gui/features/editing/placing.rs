//! What the place tool puts down.

use bevy::prelude::default;

use crate::grid::{Place, Square};
use crate::gui::state::{
    Command, Notice, PlacedSide, Selection, Stamp, Thing, ToolCommand, ToolSettings, piece_at,
};
use crate::gui::toolkit::PanelContext;
use crate::input::Problem;
use crate::report::figures::capital;
use crate::rules::{Item, ItemId, Name};
use crate::scene::{Bestiary, Creature, Crew, Edit, Gun, Piece, Scene, StatBlock};

/// The scene's sides, with two stock ones to start a blank map with.
pub(super) fn side_choices(scene: &Scene, current: Option<&Name>) -> Vec<(Option<Name>, String)> {
    let stock = [Scene::PARTY, Scene::FOES].map(Name::new);
    let known: indexmap::IndexSet<_> =
        scene.sides().into_iter().chain(stock).chain(current.cloned()).collect();
    let named = known.into_iter().map(|name| (Some(name.clone()), capital(name.as_ref())));
    named.chain([(None, "None".into())]).collect()
}

pub(super) fn place(panel: &mut PanelContext, square: Square) {
    let (scene, settings) = (panel.scene(), &panel.tools.settings);
    let placed = match &settings.stamp {
        Stamp::Item(item) => {
            with_piece(&scene, self::item(&scene, settings, item, square)).map(|it| vec![it])
        }
        Stamp::Creatures(blocks) => group(&scene, settings, blocks, square),
    };
    let hides = settings.places_hidden;
    let mut placed = match placed {
        Ok(placed) => placed,
        Err(problem) => return panel.send(Notice::from(problem)),
    };
    placed
        .iter_mut()
        .filter(|it| scene.piece(it.piece.id).is_none())
        .for_each(|it| it.piece.label.hidden = hides);
    panel.send(Command::edit(Edit::Many(placed.iter().map(Placed::edit).collect())));
    panel.send(ToolCommand::Select(Selection(placed.iter().map(|it| Thing::Piece(it.piece.id)).collect())));
    for Placed { piece, joined } in placed {
        if piece.gun.is_some() {
            panel.send(ToolCommand::Arm(piece.id));
        }
        let name = capital(piece.label.shown());
        if let Some(gun) = joined {
            panel.send(Notice::News(format!("{name} joins the crew of {}.", gun.label.shown())));
        } else if piece.crew.is_some_and(|crew| crew.members.is_empty()) {
            panel.send(Notice::Warning(format!("{name} has no crew yet. Place creatures next to it.")));
        }
    }
}

struct Placed {
    piece: Piece,
    /// The gun whose crew it has joined.
    joined: Option<Piece>,
}

impl Placed {
    fn edit(&self) -> Edit {
        Edit::Many([&self.piece].into_iter().chain(&self.joined).cloned().map(Edit::put).collect())
    }
}

fn with_piece(scene: &Scene, piece: Piece) -> Result<Placed, Problem> {
    let placed = Placed { joined: gun_to_join(scene, &piece), piece };
    scene.clone().edited(placed.edit()).map(|_| placed)
}

/// One creature goes exactly where it is put. Several gather round that square, on this side of any wall.
fn group(
    scene: &Scene,
    settings: &ToolSettings,
    blocks: &[StatBlock],
    square: Square,
) -> Result<Vec<Placed>, Problem> {
    let is_alone = blocks.len() == 1 && settings.copies == 1;
    let (mut scene, mut all) = (scene.clone(), Vec::new());
    for block in blocks.iter().flat_map(|it| std::iter::repeat_n(it, settings.copies.into())) {
        let room = if is_alone {
            Some(square)
        } else {
            scene.room_near(square, block.creature.size.span()).map(|it| it.at)
        };
        let at =
            room.ok_or_else(|| format!("there is no room there for {}, so nobody was placed", block.name))?;
        let piece = creature(&scene, settings, block, at);
        let placed = Placed { joined: gun_to_join(&scene, &piece), piece };
        scene = scene.edited(placed.edit())?;
        all.push(placed);
    }
    Ok(all)
}

fn is_free_to_serve(scene: &Scene, piece: &Piece, gun: Square) -> bool {
    let near = piece.place.nearest_to(gun);
    piece.creature.as_ref().is_some_and(Creature::is_standing)
        && near.steps_to(gun) <= 1
        && scene.walls.view().clear(near, gun)
        && {
            let (here, there) = scene.walls.facing(piece.place, Place::one(gun));
            here.is_next_to(there)
        }
        && scene.gun_of(piece).is_none()
}

/// A gun next to a new creature that is not another side's, with the creature in its crew.
fn gun_to_join(scene: &Scene, new: &Piece) -> Option<Piece> {
    let side = new.creature.as_ref()?.side.as_ref();
    scene.pieces.iter().filter(|gun| is_free_to_serve(scene, new, gun.place.at)).find_map(|gun| {
        let mut crew = gun.crew.clone()?;
        let is_welcome = crew.members.is_empty() || scene.side_of(gun.id) == side;
        crew.members.push(new.id);
        is_welcome.then(|| Piece { crew: Some(crew), ..gun.clone() })
    })
}

/// On a block with a top, it stands on that.
fn standing(scene: &Scene, place: Place) -> Place {
    Place { elevation: scene.walls.least_elevation(place).unwrap_or_default(), ..place }
}

/// The party is whatever the players' side is called, and the foes are their enemies if they have just one.
fn side_by_kind(scene: &Scene, block: &StatBlock) -> Name {
    let (players, sides) = (scene.players_side(), scene.sides());
    let others: Vec<_> = sides.iter().filter(|it| **it != players).collect();
    match (block.creature.side.clone().unwrap_or_else(|| Name::new(Scene::FOES)), &others[..]) {
        (side, _) if side.as_ref() == Scene::PARTY => players,
        (side, [only]) if side.as_ref() == Scene::FOES && sides.contains(&players) => (*only).clone(),
        (side, _) => side,
    }
}

fn creature(scene: &Scene, settings: &ToolSettings, block: &StatBlock, square: Square) -> Piece {
    let mut piece = scene.piece_from(block, square);
    piece.place = standing(scene, piece.place);
    let side = match &settings.side {
        PlacedSide::ByKind => Some(side_by_kind(scene, block)),
        PlacedSide::Chosen(side) => side.clone(),
    };
    piece.creature.iter_mut().for_each(|it| it.side = side.clone());
    piece
}

fn item(scene: &Scene, settings: &ToolSettings, item: &ItemId, square: Square) -> Piece {
    let object = Piece { place: standing(scene, Place::one(square)), ..scene.object_of(item, square) };
    let gun = Some(Gun::new(item.clone()));
    let holder = piece_at(scene, square).filter(|piece| piece.creature.is_some());
    match (scene.rules.item(item), holder) {
        (Some(Item::Weapon(weapon)), _) if weapon.crew > 0 => {
            // Whoever of one side stands next to it, and has no gun, becomes its crew.
            let near = scene.pieces.iter().filter(|it| is_free_to_serve(scene, it, square));
            let mut free = near.filter_map(|it| Some((it.id, &it.creature.as_ref()?.side))).peekable();
            let side = free.peek().map(|(_, side)| *side);
            let members = free.filter(|(_, other)| Some(*other) == side).map(|(id, _)| id).collect();
            Piece { crew: Some(Crew { members, ..default() }), ..object }
        }
        (Some(held), Some(holder)) if held.can_be_held() => Piece { gun, ..holder.clone() },
        (Some(Item::Weapon(_)), _) => {
            Piece { gun, ..creature(scene, settings, &Bestiary::shipped().entries[0], square) }
        }
        _ => object,
    }
}
