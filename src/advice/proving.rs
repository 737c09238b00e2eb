//! One weapon tried on a target in an empty field.

use super::Compared;
use crate::grid::{Feet, MapSize, Square};
use crate::input::Problem;
use crate::odds::Watch;
use crate::rules::{ItemId, Name, Rules};
use crate::scene::{Creature, Crew, Gun, Label, Piece, PieceId, Scene};
use crate::sim::Sim;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ProvingGround {
    pub distance: Feet,
    /// The target's.
    pub ac: i16,
    pub hp: i32,
    /// The gunner's.
    pub attack: i16,
}

impl Default for ProvingGround {
    fn default() -> Self {
        Self { distance: Feet(30), ac: 15, hp: 20, attack: 5 }
    }
}

impl ProvingGround {
    pub const FARTHEST: Feet = Feet(1000);

    /// A gun that stands by itself has a full, trained crew. `None` if called off.
    pub async fn try_out(
        self,
        rules: &Rules,
        item: &ItemId,
        watch: &Watch,
    ) -> Result<Option<Compared>, Problem> {
        let weapon = rules.weapon(item).ok_or_else(|| format!("`{item}` is no weapon"))?;
        let (muzzle, squares) = (Square::new(2, 3), self.distance.min(Self::FARTHEST).squares().max(1));
        let piece = |id: u32, at| Piece::bare(PieceId(id), Label::new(format!("piece-{id}")), at);
        let someone = |id, at, side, hp| {
            let Self { ac, attack, .. } = self;
            let creature =
                Creature { side: Some(Name::new(side)), hp, max_hp: hp, ac, attack, ..Creature::default() };
            Piece { creature: Some(creature), ..piece(id, at) }
        };
        let hands = weapon.load.by_crew.as_ref().map_or(0, |it| it.trained.len()).max(weapon.crew.into());
        let posts = [(0, -1), (0, 1), (-1, -1), (-1, 1), (0, -2), (0, 2), (-1, -2), (-1, 2)];
        let posts = (2..).zip(posts).take(if weapon.crew > 0 { hands } else { 0 });
        let crew =
            Vec::from_iter(posts.map(|(id, (x, y))| someone(id, muzzle.offset(x, y), Scene::PARTY, 30)));
        let holder = match weapon.crew {
            0 => someone(0, muzzle, Scene::PARTY, 30),
            _ => {
                let members = crew.iter().map(|it| it.id).collect();
                Piece { crew: Some(Crew { members, trained: true, ..Crew::default() }), ..piece(0, muzzle) }
            }
        };
        let holder = Piece { gun: Some(Gun::new(item.clone())), ..holder };
        let target = someone(1, muzzle.offset(squares, 0), Scene::FOES, self.hp.max(1));
        let (target_id, pieces) = (target.id, [holder.clone(), target].into_iter().chain(crew).collect());
        let scene =
            Scene { pieces, rules: rules.clone(), ..Scene::empty(MapSize { width: squares + 5, height: 7 }) };
        Compared::of(&mut Sim::new(&scene), &scene, &holder, item.clone(), target_id, watch).await
    }
}
