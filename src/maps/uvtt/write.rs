//! From a scene to a Universal VTT file.

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::grid::{Point, Wall, WallKind};
use crate::maps::account::some_of;
use crate::maps::json::OURS;
use crate::maps::outgoing::{Floor, Losses, fitting, standing};
use crate::maps::survey::Fitting;
use crate::scene::{Light, Scene, Version};

/// The format's only lines block sight, and these do not.
fn is_left_out(wall: &Wall) -> bool {
    wall.is_low() || wall.is_overhead()
}

pub(in crate::maps) fn losses(scene: &Scene, losses: &mut Losses) {
    let (all, lighting) = (standing(scene), &scene.setting.lighting);
    let kept = Vec::from_iter(all.iter().filter(|wall| !is_left_out(wall)));
    let number = |is_one: &dyn Fn(&Wall) -> bool| kept.iter().filter(|wall| is_one(wall)).count();
    let shown = |kind| number(&|it| it.kind == kind && !it.is_concealed());
    let secret =
        Vec::from_iter(kept.iter().filter(|it| it.is_concealed()).map(|it| it.middle().square().to_string()));
    losses.count(
        "Universal VTT has no secret doors, so it has plain wall for",
        secret.len(),
        "secret door",
        &format!(", by {}", some_of(&secret)),
    );
    let open = number(&|it| it.open && it.kind != WallKind::Window);
    losses.count("Shut", open, "open door", ", which other tools would take for a window");
    losses.count(
        "Other tools will see no lock on",
        number(&|it| it.locked && !it.is_concealed()),
        "door",
        "",
    );
    let unlike = shown(WallKind::Portcullis) + shown(WallKind::Curtain);
    losses.count("Other tools will see a plain door for each portcullis and curtain:", unlike, "door", "");
    let topped = number(&|it| !it.is_full_height());
    losses.count("Universal VTT has no heights:", topped, "wall", " will reach from floor to ceiling");
    losses.count(
        "Left out",
        all.iter().filter(|it| it.is_low()).count(),
        "low wall",
        ", which would block sight",
    );
    let arches = all.iter().filter(|it| it.is_overhead() && !it.is_low()).count();
    losses.count("Left out", arches, "wall", " that can be walked under");
    let made = number(&|it| it.fabric != scene.rules.book().usual_fabric(it.kind) || it.name.is_some());
    losses.count("Left out the material, thickness and name of", made, "wall", "");
    let pieces = scene.pieces.iter().filter(|it| !it.is_gone()).count();
    losses.count("Universal VTT has no tokens: left out", pieces, "piece", "");
    losses.count("Left out", lighting.lights.iter().filter(|it| it.hidden).count(), "hidden light", "");
    let is_foundrys =
        |it: &&Light| it.bright.or(it.tint).is_some() || it.beam.is_some() || it.animation.is_some();
    let lights = lighting.lights.iter().filter(|it| !it.hidden).filter(is_foundrys).count();
    losses.count("Kept only the place, range and colour of", lights, "light", "");
    let is_dark = lighting.ambience.darkness.is_some() || lighting.ambience.daylight.is_some();
    losses.when(is_dark, "Left out the scene's darkness.");
}

/// `floor` must cover the map.
pub(in crate::maps) fn write(scene: &Scene, floor: &Floor) -> Vec<u8> {
    let xy = |[x, y]: [f64; 2]| json!({ "x": x, "y": y });
    let portal = |wall: &Wall| {
        let [dx, dy] = (wall.to - wall.from).in_squares();
        let mut portal = json!({
            "position": xy(wall.middle().in_squares()),
            "bounds": [xy(wall.from.in_squares()), xy(wall.to.in_squares())],
            "rotation": dy.atan2(dx),
            // To other tools this means a door, and the opposite a window.
            "closed": wall.kind != WallKind::Window,
            "freestanding": false,
        });
        if ![WallKind::Door, WallKind::Window].map(Fitting::shut).contains(&fitting(wall)) {
            portal[OURS] = json!(fitting(wall));
        }
        portal
    };
    let (mut walls, mut objects, mut portals, mut secret_doors) = (vec![], vec![], vec![], vec![]);
    for wall in standing(scene).iter().filter(|wall| !is_left_out(wall)) {
        match wall.kind.opens() {
            true if wall.is_concealed() => {
                secret_doors.push(portal(wall));
                walls.push([wall.from, wall.to]);
            }
            true => portals.push(portal(wall)),
            false => if wall.terrain { &mut objects } else { &mut walls }.push([wall.from, wall.to]),
        }
    }
    let chained = |lines: &[[Point; 2]]| -> Value {
        polylines(lines)
            .iter()
            .map(|points| Value::from_iter(points.iter().map(|it| xy(it.in_squares()))))
            .collect()
    };
    let (size, lighting) = (scene.walls.size, &scene.setting.lighting);
    let lights = lighting.lights.iter().filter(|it| !it.hidden).map(|it| {
        json!({
            "position": xy(it.at),
            "range": it.range,
            "intensity": it.intensity.unwrap_or(1.0),
            "color": it.colour.as_deref().unwrap_or("ffffffff"),
            "shadows": it.shadows.unwrap_or(true),
        })
    });
    let mut file = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": { "x": 0, "y": 0 },
            "map_size": { "x": size.width, "y": size.height },
            "pixels_per_grid": floor.pixels_per_square(),
        },
        "line_of_sight": chained(&walls),
        "objects_line_of_sight": chained(&objects),
        "portals": portals,
        "environment": {
            "baked_lighting": lighting.ambience.baked.unwrap_or(true),
            "ambient_light": lighting.ambience.ambient.as_deref().unwrap_or("ffffffff"),
        },
        "lights": Value::from_iter(lights),
        OURS: { "name": &*scene.setting.name, "version": scene.setting.version },
    });
    if scene.setting.version == Version::Gm {
        file[OURS]["secret_doors"] = secret_doors.into();
    }
    file["image"] = BASE64_STANDARD.encode(&*floor.bitmap.bytes).into();
    file.to_string().into_bytes()
}

/// Chains lines so that no two chains share an end: Foundry's importer joins such ends with a wall of no length.
fn polylines(lines: &[[Point; 2]]) -> Vec<Vec<Point>> {
    let mut meeting = IndexMap::<Point, Vec<usize>>::new();
    for (index, ends) in lines.iter().enumerate().rev() {
        ends.iter().for_each(|end| meeting.entry(*end).or_default().push(index));
    }
    // A walk from where an odd number of lines meet can end only at another such point. What is left is loops.
    let points = lines.as_flattened().iter().copied();
    let odd = Vec::from_iter(points.clone().filter(|point| meeting[point].len() % 2 == 1));
    let (mut used, mut chains) = (vec![false; lines.len()], Vec::<Vec<Point>>::new());
    let mut ending_at = FxHashMap::<Point, usize>::default();
    for (start, is_odd) in odd.into_iter().map(|it| (it, true)).chain(points.map(|it| (it, false))) {
        if is_odd && ending_at.contains_key(&start) {
            continue;
        }
        let (mut chain, mut at) = (vec![start], start);
        while let Some(index) = meeting[&at].pop() {
            if !std::mem::replace(&mut used[index], true) {
                at = lines[index][usize::from(lines[index][0] == at)];
                chain.push(at);
            }
        }
        match ending_at.get(&start).map(|index| &mut chains[*index]) {
            _ if chain.len() == 1 => {}
            Some(longer) if longer[0] == start => drop(longer.splice(..1, chain)),
            Some(longer) => longer.extend(&chain[1..]),
            None => {
                ending_at.extend([(start, chains.len()), (at, chains.len())]);
                chains.push(chain);
            }
        }
    }
    chains
}
