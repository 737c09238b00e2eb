//! The same shot with every gun in the armoury.

use super::SideTotals;
use super::practice::damage_per_round;
use crate::input::Problem;
use crate::odds::{Budget, Estimate, Fate, Luck, Odds, Watch};
use crate::rules::ItemId;
use crate::scene::{Gun, Mark, Piece, PieceId, Scene};
use crate::sim::{Action, Sim};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Compared {
    pub item: ItemId,
    pub exact: bool,
    pub hit: Estimate,
    pub mean_damage: Estimate,
    pub down: Estimate,
    pub totals: SideTotals,
    pub misfire: Estimate,
    pub firer_damage: Estimate,
    pub firer_down: Estimate,
    /// Over several rounds. `None` against a container.
    pub per_round: Option<Estimate>,
}

impl Compared {
    /// `None` if called off.
    pub async fn of(
        sim: &mut Sim,
        scene: &Scene,
        holder: &Piece,
        item: ItemId,
        target: PieceId,
        watch: &Watch,
    ) -> Result<Option<Self>, Problem> {
        let own = holder.gun.clone().filter(|gun| gun.item == item);
        let fresh =
            Gun { options: own.iter().flat_map(|it| it.options.clone()).collect(), ..Gun::new(item.clone()) };
        sim.put(Piece { gun: own.or(Some(fresh.clone())), ..holder.clone() });
        let reach = sim.reach(Action::Shoot { by: holder.id, at: Mark::Piece(target) })?;
        let Some(odds) = Odds::of(sim, &reach, Budget::SURVEY, watch).await? else { return Ok(None) };
        let gunner = reach.first.footprint.gunner;
        let down = |id: PieceId| scene.piece(id).and_then(|piece| odds.down(piece));
        Ok(Some(Self {
            item,
            exact: odds.trials.is_none(),
            hit: odds.fate(target, Fate::Hit),
            mean_damage: odds.mean_damage(target),
            down: down(target).unwrap_or_else(|| odds.fate(target, Fate::Detonates)),
            totals: SideTotals::of(scene, gunner, &odds).unwrap_or_default(),
            misfire: odds.luck(Luck::Misfire),
            firer_damage: gunner.map(|id| odds.mean_damage(id)).unwrap_or_default(),
            firer_down: gunner.and_then(down).unwrap_or_default(),
            per_round: damage_per_round(scene, &Piece { gun: Some(fresh), ..holder.clone() }, target, watch)
                .await,
        }))
    }
}

/// The deadliest to `target` first. `every_book` takes in the other rulebooks' guns too.
pub(crate) async fn compare_guns(
    scene: &Scene,
    by: PieceId,
    target: PieceId,
    every_book: bool,
    watch: &Watch,
) -> Result<Vec<Compared>, Problem> {
    let holder = scene.piece(by).filter(|piece| piece.creature.is_some() || piece.crew.is_some());
    let holder = holder.ok_or_else(|| format!("`{}` cannot hold a gun", scene.id_of(by)))?;
    let count = if every_book { usize::MAX } else { scene.rules.own_items().count() };
    let (mut sim, mut rows) = (Sim::new(scene), Vec::new());
    let listed = scene.rules.items().take(count).filter(|(_, item)| item.can_be_held()).map(|(id, _)| id);
    // The one in hand may be another rulebook's.
    for item in
        indexmap::IndexSet::<_>::from_iter(listed.chain(holder.gun.as_ref().map(|it| it.item.clone())))
    {
        let Some(row) = Compared::of(&mut sim, scene, holder, item, target, watch).await? else { break };
        rows.push(row);
    }
    rows.sort_by(|a, b| {
        b.down.value.total_cmp(&a.down.value).then(b.mean_damage.value.total_cmp(&a.mean_damage.value))
    });
    Ok(rows)
}
