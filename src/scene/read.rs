//! From a scene file's text to a checked scene.

use super::parse::parse;

use super::file::{BlockFile, PictureFile, SceneFile, Text, WallFile};
use super::read_creatures::effects;
use super::{Fog, Lighting, Patch, Picture, Scene, Setting};
use crate::grid::{
    Fabric, Height, MapSize, MaterialId, Point, SectionId, Square, Thickness, Wall, WallKind, Walls, Wear,
};
use crate::input::{Problem, Source, Spanned};
use crate::rules::{BookFile, ReadBook, Rules};

impl Scene {
    pub fn read(source: Source<'_>, read_book: ReadBook<'_>) -> Result<Self, Problem> {
        let file = parse(source)?;
        let mut reader = Reader::of_map(source, &file, read_book)?;
        reader.rest(&file, file.dice.is_some())?;
        reader.record(&file, read_book)?;
        Ok(reader.scene.explored())
    }
}

impl<'a> Reader<'a> {
    /// The rules, the walls and the ground.
    pub fn of_map(source: Source<'a>, file: &SceneFile, read_book: ReadBook<'_>) -> Result<Self, Problem> {
        let rules = read_rules(source, file, read_book)?;
        let rows = map_rows(source, file.map.as_ref());
        let mut reader =
            Reader { source, scene: Scene { rules, ..Scene::empty(read_size(source, file, &rows)?) } };
        reader.map(file.map.as_ref(), &rows)?;
        file.block.iter().try_for_each(|block| reader.block(block))?;
        if let Some(wall) = file.wall.get(Walls::MOST) {
            return Err(source
                .problem(wall.from.span(), format!("the scene is past the limit of {} walls", Walls::MOST)));
        }
        file.wall.iter().try_for_each(|wall| reader.wall(wall))?;
        let patch = |patch| {
            reader.at(patch, |it: &Patch| match (it.ground, it.elevation) {
                (None, None) => Err("a patch needs a `ground`, an `elevation`, or both".into()),
                _ => reader.on_map(it.from).and(reader.on_map(it.to)).map(|_| *it),
            })
        };
        reader.scene.setting.patches = file.patch.iter().map(patch).collect::<Result<_, _>>()?;
        reader.scene.setting.ground = file.ground;
        reader.scene.raise_the_ground();
        Ok(reader)
    }

    /// Everything else but the history.
    pub fn rest(&mut self, file: &SceneFile, was_played: bool) -> Result<(), Problem> {
        self.setting(file)?;
        self.pieces(file, was_played)?;
        self.rehearsal(file)
    }
}

fn read_rules(source: Source<'_>, file: &SceneFile, read_book: ReadBook<'_>) -> Result<Rules, Problem> {
    let mut rules = match &file.rules {
        Some(name) => {
            Rules::new(name.get_ref(), BookFile::named(name.get_ref(), source, name.span(), read_book)?)?
        }
        None => Rules::default(),
    };
    for (name, choice) in &file.rulings {
        let changed = rules.with_ruling(name.get_ref(), choice.as_ref());
        rules = changed.map_err(|problem| source.problem(name.span(), problem.cause()))?;
    }
    Ok(rules)
}

/// Each row of the map, with how many lines below the `map` key it is.
fn map_rows<'a>(source: Source<'_>, map: Option<&'a Text>) -> Vec<(usize, &'a str)> {
    let Some(map) = map else { return Vec::new() };
    let opening = source.text.get(map.span()).and_then(|typed| typed.lines().next());
    let first = usize::from(opening.is_some_and(|line| line.len() <= 3));
    (first..).zip(map.get_ref().lines().map(str::trim)).filter(|(_, row)| !row.is_empty()).collect()
}

fn read_size(source: Source<'_>, file: &SceneFile, rows: &[(usize, &str)]) -> Result<MapSize, Problem> {
    let widest = rows.iter().map(|(_, row)| row.chars().count()).max().unwrap_or(0) as i64;
    let (extent, span) = match (&file.size, &file.map) {
        (Some(size), _) => (size.get_ref().clone(), size.span()),
        (None, Some(map)) => (vec![widest, rows.len() as i64], map.span()),
        (None, None) => return Err(source.problem(0..0, "a scene needs `size = [width, height]` or a `map`")),
    };
    let size = match extent[..] {
        [width, height] if widest <= width.max(0) && rows.len() as i64 <= height.max(0) => {
            MapSize::new(width, height)
        }
        [_, _] => Err(format!("the map is {widest} x {} squares, which is more than `size`", rows.len())),
        _ => Err("`size` is two whole numbers, such as [30, 12]".into()),
    };
    size.map_err(|cause| source.problem(span, cause))
}

/// A scene in the making, and the text that it comes from.
pub(super) struct Reader<'a> {
    pub source: Source<'a>,
    pub scene: Scene,
}

impl Reader<'_> {
    /// Blames the line of `value` for whatever `check` finds wrong with it.
    pub fn at<T, R>(
        &self,
        value: &Spanned<T>,
        check: impl FnOnce(&T) -> Result<R, String>,
    ) -> Result<R, Problem> {
        check(value.get_ref()).map_err(|cause| self.source.problem(value.span(), cause))
    }

    pub fn on_map(&self, square: Square) -> Result<Square, String> {
        let size = self.scene.walls.size;
        if size.holds(square) { Ok(square) } else { Err(format!("{square} is off the {size} map")) }
    }

    pub fn point(&self, what: &str, numbers: &[f64]) -> Result<Point, String> {
        let size = self.scene.walls.size;
        match *numbers {
            [x, y] if x.is_finite() && y.is_finite() && size.holds_point(Point::from_squares([x, y])) => {
                Ok(Point::from_squares([x, y]))
            }
            [x, y] => Err(format!("the {what} [{x}, {y}] is off the {size} map")),
            _ => Err(format!("a {what} is two numbers, such as [4, 7.5], with a point for decimals")),
        }
    }

    fn walls(&mut self) -> &mut Walls {
        &mut self.scene.walls
    }

    fn material(&self, typed: Option<&Text>, usual: MaterialId) -> Result<MaterialId, Problem> {
        typed.map_or(Ok(usual), |typed| self.at(typed, |name| self.scene.rules.book().find_material(name)))
    }

    fn map(&mut self, map: Option<&Text>, rows: &[(usize, &str)]) -> Result<(), Problem> {
        let rules = self.scene.rules.clone();
        let legend =
            rules.book().materials().filter_map(|(id, name, material)| Some((material.symbol?, id, name)));
        for (y, (below, row)) in (0..).zip(rows) {
            for (x, symbol) in (0..).zip(row.chars()).filter(|(_, symbol)| *symbol != '.') {
                let exact = legend.clone().find(|(known, ..)| *known == symbol);
                let Some((_, material, _)) =
                    exact.or_else(|| legend.clone().find(|(known, ..)| known.eq_ignore_ascii_case(&symbol)))
                else {
                    let known: Vec<_> = legend.map(|(symbol, _, name)| format!("{symbol} {name}")).collect();
                    let cause = format!(
                        "`{symbol}` at [{x}, {y}] is no map symbol; use . floor, {}",
                        known.join(", ")
                    );
                    return Err(self.source.problem_below(map.map_or(0..0, Spanned::span), *below, cause));
                };
                self.walls()
                    .set_block(Square::new(x, y), Some(Fabric { material, thickness: Thickness::BLOCK }));
            }
        }
        Ok(())
    }

    fn block(&mut self, block: &BlockFile) -> Result<(), Problem> {
        let square = self.at(&block.at, |square| self.on_map(*square))?;
        let usual =
            self.scene.walls.block(square).unwrap_or(self.scene.rules.book().usual_fabric(WallKind::Wall));
        let material = self.material(block.material.as_ref(), usual.material)?;
        self.walls().set_block(
            square,
            Some(Fabric { material, thickness: block.thickness.unwrap_or(Thickness::BLOCK) }),
        );
        let height = block.height.as_ref().map(|it| self.at(it, |it| Wall::check_height(*it))).transpose()?;
        self.walls().set_block_height(square, height);
        let BlockFile { damage, weakened, breached, .. } = *block;
        *self.walls().wear_mut(SectionId::Block(square)) = Wear { damage, weakened, breached };
        Ok(())
    }

    fn wall(&mut self, file: &WallFile) -> Result<(), Problem> {
        let corner = |numbers: &Vec<f64>| self.point("wall's end", numbers);
        let usual = self.scene.rules.book().usual_fabric(file.kind);
        let opens = |open: &bool| match *open && !file.kind.opens() {
            true => {
                Err("only a door, portcullis, window or curtain can be open; add `kind = \"door\"`".into())
            }
            false => Ok(*open),
        };
        let wall = Wall {
            name: file.id.as_ref().map(|id| id.get_ref().trim().into()),
            from: self.at(&file.from, corner)?,
            to: self.at(&file.to, corner)?,
            fabric: Fabric {
                material: self.material(file.material.as_ref(), usual.material)?,
                thickness: file.thickness.unwrap_or(usual.thickness),
            },
            kind: file.kind,
            locked: file.locked,
            secret: file.secret,
            terrain: file.terrain,
            open: file.open.as_ref().map_or(Ok(false), |open| self.at(open, opens))?,
            height: file.height.as_ref().map(|it| *it.get_ref()),
            clearance: file.clearance.as_ref().map_or(Height::ZERO, |it| *it.get_ref()),
        };
        for (key, fault) in [(&file.height, wall.height_fault()), (&file.clearance, wall.clearance_fault())] {
            if let Some((key, cause)) = key.as_ref().zip(fault) {
                return Err(self.source.problem(key.span(), cause));
            }
        }
        let count = wall.sections();
        let id = self.walls().add(wall);
        for section in &file.sections {
            let (index, wear) = self.at(section, |section| match section.index < count {
                true => Ok((
                    section.index,
                    Wear { damage: section.damage, weakened: section.weakened, breached: section.breached },
                )),
                false => Err(format!("this wall has {count} sections, counted from 0")),
            })?;
            *self.walls().wear_mut(SectionId::Wall(id, index)) = wear;
        }
        Ok(())
    }

    fn picture(&self, file: &PictureFile) -> Result<Picture, String> {
        let size = self.scene.walls.size;
        let (from, to) =
            (file.from.unwrap_or_default(), file.to.unwrap_or([size.width, size.height].map(f64::from)));
        Picture {
            file: file.file.trim().into(),
            from: Point::from_squares(from),
            to: Point::from_squares(to),
        }
        .checked()
    }

    fn setting(&mut self, file: &SceneFile) -> Result<(), Problem> {
        let clouds = file.smoke.iter().map(|cloud| {
            self.at(cloud, |cloud| {
                cloud.squares.iter().try_for_each(|at| self.on_map(*at).map(drop)).map(|()| cloud.clone())
            })
        });
        let lights = file.light.iter().map(|light| self.at(light, |it| it.clone().checked()));
        self.scene.setting = Setting {
            name: file.name.trim().into(),
            about: file.about.trim().replace("\r\n", "\n").into(),
            lighting: Lighting { ambience: file.lighting.clone(), lights: lights.collect::<Result<_, _>>()? }
                .into(),
            picture: file.picture.as_ref().map(|it| self.at(it, |it| self.picture(it))).transpose()?,
            fog: Fog::new(file.fog, [&file.seen, &file.revealed, &file.concealed].map(Clone::clone)).into(),
            wind: file.wind,
            effects: effects(self.source, &file.effect, |it| it.check(self.scene.rules.book()))?.into(),
            clouds: clouds.collect::<Result<_, _>>()?,
            ..self.scene.setting.clone()
        };
        Ok(())
    }
}
