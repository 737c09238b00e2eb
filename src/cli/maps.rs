//! `import`, `render` and `export`.

use std::path::{Path, PathBuf};

use clap::Args;
use glam::DVec2;
use serde_json::json;

use super::args::{SceneArgs, ShotArgs, elevation, square};
use super::creature;
use super::output::Output;
use super::progress::with_bar;
use super::shot::with_options;
use crate::advice::CoverageOf;
use crate::diagram::{Painting, Style};
use crate::disk::{self, Contents, Export, Exported, FileRef, Opened, store};
use crate::grid::{Fabric, Height, Scale, Square};
use crate::input::Problem;
use crate::maps::{Choices, Imported, ObjectsAs, OpeningsAs, Ruled, Survey};
use crate::odds::{Watch, finish};
use crate::rules::Rules;
use crate::sandbox::gun_named;
use crate::scene::{Bestiary, Scene, Version};

#[derive(Args)]
pub(super) struct ImportArgs {
    /// A .dd2vtt, .uvtt or .df2vtt file, a Foundry scene's .json, or a PNG, JPEG or WebP
    map: PathBuf,
    /// The scene to write. Its picture goes beside it
    #[arg(short, long, value_name = "SCENE")]
    output: PathBuf,
    /// Replaces the scene if there is one already
    #[arg(long)]
    force: bool,
    /// A built-in rulebook, or a house rulebook's file
    #[arg(long, value_name = "RULEBOOK", default_value = "fifth-war")]
    rules: String,
    /// A preset such as palisade, or a thickness and material [default: 1 ft stone]
    #[arg(long, value_name = "MADE-OF")]
    walls: Option<String>,
    /// The same for doors [default: 2 in wood]
    #[arg(long, value_name = "MADE-OF")]
    doors: Option<String>,
    /// The same for the outlines of pillars, rocks and furniture [default: as the walls]
    #[arg(long, value_name = "MADE-OF")]
    objects: Option<String>,
    /// walls, low or nothing
    #[arg(long, value_name = "KIND", default_value = "walls")]
    objects_as: ObjectsAs,
    /// For portals that do not block sight: windows, open-doors or shut-doors
    #[arg(long, value_name = "KIND", default_value = "windows")]
    openings_as: OpeningsAs,
    /// How wide one of the map's squares is, such as "10 ft" or "2 m"
    #[arg(long, value_name = "LENGTH")]
    scale: Option<Scale>,
    /// The storey of a Foundry scene that has several [default: the starting one, or the lowest above ground]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The picture, for a map that has none inside or beside it
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// A plain picture's size in squares
    #[arg(long, value_name = "ACROSS[xDOWN]", value_parser = counted)]
    squares: Option<Ruled>,
    /// Or two opposite corners of one of its squares, in pixels
    #[arg(long, value_name = "X,Y", value_parser = square, num_args = 2, conflicts_with = "squares")]
    mark: Vec<Square>,
    /// Shrinks walls that were exported a little too large, as Dungeon Alchemist's are
    #[arg(long)]
    fit_grid: bool,
    /// Closes gaps of up to 9 inches between walls
    #[arg(long)]
    close_gaps: bool,
    /// A bestiary or stat blocks, whose figures go to the Foundry tokens of the same names
    #[arg(long, value_name = "FILE")]
    bestiary: Vec<PathBuf>,
}

#[derive(Args)]
pub(super) struct RenderArgs {
    #[command(flatten)]
    shot: ShotArgs,
    /// The .svg or .png to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replaces the file even if it is no earlier diagram
    #[arg(long)]
    force: bool,
    /// The players' version: no hidden pieces, secret doors, fuses, thicknesses or other sides' figures
    #[arg(long)]
    player: bool,
    /// One inch to a square, on white
    #[arg(long)]
    print: bool,
    /// Draws only the part between two corner squares
    #[arg(long, value_name = "X,Y", value_parser = square, num_args = 2)]
    area: Vec<Square>,
    /// Shades this gun's field of fire
    #[arg(long, value_name = "ID", group = "gun")]
    field_of_fire: Option<String>,
    /// For a target whose feet are this far above the ground
    #[arg(long, value_name = "FEET", value_parser = elevation, requires = "field_of_fire", allow_hyphen_values = true)]
    elevation: Option<Height>,
}

#[derive(Args)]
pub(super) struct ExportArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// The .dd2vtt, .uvtt or .df2vtt to write, or the .json of a Foundry scene
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replaces the file if there is one already
    #[arg(long)]
    force: bool,
    /// The players' version: no hidden pieces, secret doors, locks, thicknesses or other sides' figures
    #[arg(long)]
    player: bool,
    /// Paints the rubble, blocks and ground on a copy of the scene's picture
    #[arg(long)]
    paint: bool,
}

fn counted(typed: &str) -> Result<Ruled, String> {
    let numbers: Option<Vec<f64>> =
        typed.split(['x', 'X', '×', ',']).map(|it| it.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[across]) => Ok(Ruled::Counted { across, down: None }),
        Some(&[across, down]) => Ok(Ruled::Counted { across, down: Some(down) }),
        _ => Err("it is the squares across and down, such as 30x20".into()),
    }
}

pub(super) fn keep_unless(force: bool, path: &Path) -> Result<(), Problem> {
    match store::is_taken(path) {
        true if !force => {
            Err(Problem::new("the file exists already; add --force to replace it").in_file(path.display()))
        }
        _ => Ok(()),
    }
}

impl ImportArgs {
    fn choices(&self, rules: &Rules, survey: &Survey) -> Result<Choices, String> {
        let usual = Choices::usual(rules);
        let made_of = |flag: &str, typed: &Option<String>, usual: Fabric| match typed {
            Some(typed) => {
                rules.book().find_fabric(typed, usual).map_err(|cause| format!("--{flag}: {cause}"))
            }
            None => Ok(usual),
        };
        let marked = self.mark.first_chunk::<2>().zip(survey.main_layer().bitmap.as_ref()).map(
            |(corners, picture)| {
                let pixels = DVec2::from(picture.pixels.map(f64::from));
                Ruled::Marked {
                    corners: corners.map(|it| DVec2::new(it.x.into(), it.y.into()) / pixels),
                    squares: 1,
                }
            },
        );
        let ruled = self.squares.or(marked);
        if ruled.is_some() && !survey.is_plain_picture() {
            return Err("--squares and --mark are for a plain picture; this map has a grid of its own".into());
        }
        let walls = made_of("walls", &self.walls, usual.walls)?;
        Ok(Choices {
            walls,
            doors: made_of("doors", &self.doors, usual.doors)?,
            objects: made_of("objects", &self.objects, walls)?,
            objects_as: self.objects_as,
            openings_as: self.openings_as,
            scale: self.scale,
            ruled,
            undo_drift: self.fit_grid,
            close_gaps: self.close_gaps,
        })
    }
}

pub(super) fn import(args: &ImportArgs) -> Result<Output, Problem> {
    if disk::is_map(&args.output) || disk::store::same_file(&args.map, &args.output) {
        return Err(
            Problem::new("a scene needs a name of its own, such as map.toml").in_file(args.output.display())
        );
    }
    keep_unless(args.force, &args.output)?;
    let rules = disk::open_rules(&args.rules)?;
    let inputs = args
        .bestiary
        .iter()
        .map(|it| ("bestiary", &**it))
        .chain(args.picture.as_deref().map(|it| ("picture", it)));
    let mut inputs = inputs.chain(rules.house_files().map(|it| ("rulebook", Path::new(it))));
    if let Some((what, path)) = inputs.find(|(_, path)| store::same_file(path, &args.output)) {
        return Err(Problem::new(format!("the scene would replace its {what}")).in_file(path.display()));
    }
    let mut bestiary = Bestiary::shipped().clone();
    for path in &args.bestiary {
        bestiary.entries.extend(creature::read(path)?.entries);
    }
    let survey = with_bar("{bar:40} {msg}", Survey::STEPS, Survey::stage, |watch| {
        let picture = args.picture.as_ref().map(FileRef::on_disk);
        finish(disk::survey(&FileRef::on_disk(&args.map), picture.as_ref(), args.level.as_deref(), watch))
    })?;
    let built = survey.build(&rules, &args.choices(&rules, &survey)?, &bestiary);
    let Imported { mut scene, tally, notes } =
        built.map_err(|cause| Problem::new(cause).in_file(args.map.display()))?;

    let mut opened = Opened::unsaved(scene.clone());
    if let Some((picture, bitmap)) = scene.setting.picture.as_mut().zip(survey.picture()) {
        let stem = args.output.file_stem().unwrap_or_default().to_string_lossy();
        picture.file = format!("{stem}.{}", bitmap.ending()).into();
        opened.pictures.insert(picture.file.clone(), bitmap.clone());
    }
    let saved = opened.save(&args.output, &scene)?.scene;

    let (size, picture) = (saved.walls.size, saved.setting.picture.map(|picture| picture.file));
    let mut output = Output::new(tally);
    output.key("format", survey.format);
    output.key("size", [size.width, size.height]);
    output.key("picture", &picture);
    output.key("levels", &survey.levels);
    output.key("level", survey.level_name());
    output.key("tokens", scene.pieces.len());
    output.key("lights", scene.setting.lighting.lights.len());
    output.key("notes", &notes);
    let beside = picture.as_ref().map(|file| format!(", with its picture in {file}")).unwrap_or_default();
    output.line(format!("Wrote {}: {size} squares{beside}.", args.output.display()));
    notes.iter().for_each(|note| output.line(format!("- {note}")));
    let offers = [
        (survey.main_layer().bitmap.is_none(), "--picture FILE"),
        (args.scale.is_none() && survey.scale.is_none(), "--scale"),
        (survey.levels.len() > 1, "--level NAME"),
        (!scene.pieces.is_empty() && args.bestiary.is_empty(), "--bestiary FILE"),
        (tally.gaps_open > 0, "--close-gaps"),
        (!args.fit_grid && survey.drift().is_some(), "--fit-grid"),
        (survey.has_openings(), "--openings-as"),
        (tally.walls + tally.doors > 0, "--walls, --doors"),
    ];
    let offers: Vec<_> = offers.into_iter().filter_map(|(applies, flag)| applies.then_some(flag)).collect();
    if !offers.is_empty() {
        output.line(format!("\nTo change these, see {}.", offers.join(", ")));
    }
    Ok(output)
}

pub(super) fn render(args: &RenderArgs) -> Result<Output, Problem> {
    if !matches!(Export::of(&args.output), Ok(Export::Svg | Export::Png)) {
        return Err(Problem::new("a diagram's name ends in .svg or .png").in_file(args.output.display()));
    }
    let (opened, scene, action) = match args.shot.is_empty() {
        true => args.shot.scene.open().map(|(opened, scene)| (opened, scene, None))?,
        false => args.shot.open().map(|(opened, scene, action)| (opened, scene, Some(action)))?,
    };
    let gun = args
        .field_of_fire
        .as_ref()
        .map(|id| gun_named(&scene, id))
        .transpose()
        .map_err(|it| args.shot.scene.blame(it))?;
    let scene = with_options(scene, gun.filter(|_| args.shot.what.by.is_none()), &args.shot.with)?;
    let field_of_fire = gun.map(|gun| CoverageOf { gun, elevation: args.elevation.unwrap_or_default() });
    let style = Style {
        version: version(args.player),
        for_print: args.print,
        area: args.area.first_chunk().copied(),
        field_of_fire,
    };
    let contents = Contents { action, style, ..Contents::default() };
    let may_replace = args.force || disk::is_a_spare_diagram(&args.output);
    let mut output = write(&opened, &scene, contents, &args.output, may_replace)
        .map_err(|it| args.shot.scene.blame(it))?;
    let side = scene.players_side();
    if args.player && scene.pieces.iter().all(|piece| scene.side_of(piece.id) != Some(&side)) {
        output.line("Nobody's figures are shown. To show the players their own, add `players = \"SIDE\"` to the scene.");
    }
    Ok(output)
}

pub(super) fn export(args: &ExportArgs) -> Result<Output, Problem> {
    if !matches!(Export::of(&args.output), Ok(Export::Universal | Export::Foundry)) {
        let cause = "a map's name ends in .dd2vtt, .uvtt or .df2vtt, or in .json for Foundry";
        return Err(Problem::new(cause).in_file(args.output.display()));
    }
    let (opened, scene) = args.scene.open()?;
    let style = Style { version: version(args.player), ..Style::default() };
    let painting = if args.paint { Painting::Changes } else { Painting::Nothing };
    write(&opened, &scene, Contents { action: None, style, painting }, &args.output, args.force)
}

fn version(for_players: bool) -> Version {
    if for_players { Version::Players } else { Version::Gm }
}

fn write(
    opened: &Opened,
    scene: &Scene,
    contents: Contents,
    path: &Path,
    force: bool,
) -> Result<Output, Problem> {
    // The scene's own files are refused with their own reason, and `--force` would not help.
    keep_unless(force || opened.reads(path), path)?;
    let exported = finish(opened.export(scene, contents, path, &Watch::default()))?;
    exported.write()?;
    let Exported { version, picture, notes, .. } = &exported;
    let picture = picture.as_ref().map(|(name, _)| name);
    let mut output = Output::new(
        json!({ "file": path.display().to_string(), "version": version, "picture": picture, "notes": notes }),
    );
    output.line(format!("Wrote {}: {}.", path.display(), version.title()));
    notes.iter().for_each(|note| output.line(format!("- {note}")));
    Ok(output)
}
