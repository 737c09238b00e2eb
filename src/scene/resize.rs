//! Growing or cropping the map.

use std::sync::Arc;

use super::{Mark, Patch, Scene, Zone};
use crate::grid::{MapSize, SectionId, Square, Wall, Walls};

impl Scene {
    /// Walls, blocks, ground, zones and smoke are cropped. A piece or an order's square off the new map is refused.
    pub(super) fn resize(&mut self, size: MapSize, shift: Square) -> Result<(), String> {
        let moved = |square: Square| square.offset(shift.x, shift.y);
        let old = std::mem::replace(&mut self.walls, Walls::new(size));
        for (id, wall) in old.iter() {
            let [from, to] = [wall.from, wall.to].map(|end| (end + shift.corner()).in_squares());
            if let Some((from, to)) = size.clip(from, to) {
                self.walls.add_part(&old, id, Wall { from, to, ..wall.clone() }, shift.corner());
            }
        }
        for (square, fabric) in old.blocks().filter(|(square, _)| size.holds(moved(*square))) {
            self.walls.set_block(moved(square), Some(fabric));
            self.walls.set_block_height(moved(square), old.block_height(square));
            *self.walls.wear_mut(SectionId::Block(moved(square))) = old.wear(SectionId::Block(square));
        }

        let setting = &mut self.setting;
        let cropped =
            |patch: &Patch| Patch { from: moved(patch.from), to: moved(patch.to), ..*patch }.within(size);
        setting.patches = setting.patches.iter().filter_map(cropped).collect();
        if let Some(drill) = &mut setting.drill {
            let zones = &mut Arc::make_mut(&mut drill.limits).zones;
            *zones = zones
                .drain(..)
                .filter_map(|it| Zone::new(it.side, [it.from, it.to].map(moved), size))
                .collect();
        }
        for cloud in &mut setting.clouds {
            cloud.squares = cloud.squares.iter().copied().map(moved).filter(|it| size.holds(*it)).collect();
        }
        if let Some(picture) = &mut setting.picture {
            (picture.from, picture.to) = (picture.from + shift.corner(), picture.to + shift.corner());
        }

        Arc::make_mut(&mut setting.lighting).lights.iter_mut().for_each(|it| *it = it.moved(shift.corner()));

        let fog = Arc::make_mut(&mut setting.fog);
        for set in [&mut fog.seen, &mut fog.revealed, &mut fog.concealed] {
            *set = set.iter().map(moved).filter(|it| size.holds(*it)).collect();
        }
        if let Some(turn) = &mut setting.turn {
            let Square { x, y } = moved(turn.from);
            turn.from = Square::new(x.clamp(0, size.width - 1), y.clamp(0, size.height - 1));
        }
        let mut plans = setting.plans.to_vec();
        let mut squares = Vec::new();
        let mut orders = Vec::from_iter(&mut setting.orders);
        for plan in &mut plans {
            squares.extend(plan.places.iter_mut().map(|(_, at)| at));
            orders.extend(&mut plan.orders);
        }
        for order in orders {
            order.door = order.door.map(|point| point + shift.corner());
            if order.door.is_some_and(|point| !size.holds_point(point)) {
                return Err("an order names a door that would be off the map".into());
            }
            squares.extend(order.squares_mut());
        }
        for piece in &mut self.pieces {
            if !piece.place.squares().all(|square| size.holds(moved(square))) {
                return Err(format!("`{}` at {} would be off the map", piece.label.id, piece.place.at));
            }
            piece.place.at = moved(piece.place.at);
            squares.extend(piece.container.as_mut().and_then(|it| it.set_against.as_mut()));
            if let Some(gun) = &mut piece.gun {
                gun.missed.take_if(|missed| !size.holds(moved(missed.at)));
                squares.extend(gun.missed.as_mut().map(|it| &mut it.at));
                squares.extend(gun.hangfire.as_mut().map(|it| &mut it.at));
                squares.extend(gun.drill.laid_on.as_mut().and_then(Mark::square_mut));
            }
        }
        for square in squares {
            if !size.holds(moved(*square)) {
                return Err(format!("an order, a plan or an aim names {square}, which would be off the map"));
            }
            *square = moved(*square);
        }
        setting.plans = plans.into();
        self.raise_the_ground();
        Ok(())
    }
}
