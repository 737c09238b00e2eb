//! The commands and their flags.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand};

use super::coach::CoachArgs;
use super::creature::CreatureArgs;
use super::editors::FileKind;
use super::maps::{ExportArgs, ImportArgs, RenderArgs};
use crate::dice::Purpose;
use crate::grid::{Feet, Height, Square, Template};
use crate::report::armoury::Column;
use crate::rules::{Damages, Save};
use crate::scene::Mark;

const EXAMPLES: &str = "\
Examples:
  throughshot                                   open the window
  throughshot preview gatehouse --by gun --at ogre
  throughshot fire tavern --by landlord --at bruiser --roll misfire=63 --roll damage=31
  throughshot danger magazine --detonate keg --for thief
  throughshot preview magazine --burst 20 --corner 12,6 --damage \"8d6 fire\" --save \"dexterity 15\"
  throughshot simulate hold-the-bridge --trials 10000
  throughshot coach hold-the-bridge
  throughshot import tomb.dd2vtt -o tomb.toml
  throughshot render gatehouse --by gun --at ogre -o shot.png

SCENE is a file, or the name of a built-in example.";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The scene to open in the window, or a map to import there
    pub scene: Option<PathBuf>,
    /// Seeds the window's dice
    #[arg(long)]
    pub seed: Option<u64>,
    /// Prints one JSON object in place of tables
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Shows what a shot reaches and the odds, without rolling
    #[command(after_help = "Example:\n  throughshot preview gatehouse --by gun --at ogre")]
    Preview(ShotArgs),
    /// Rolls a shot once, as if the gun were ready
    #[command(
        after_help = "Example:\n  throughshot fire tavern --by landlord --at bruiser --roll misfire=63"
    )]
    Fire(FireArgs),
    /// Rolls a shot many times or, without one, compares the scene's plans
    #[command(after_help = "Example:\n  throughshot simulate hold-the-bridge --trials 1000")]
    Simulate(SimulateArgs),
    /// Plays the scene's orders once, round by round
    #[command(after_help = "Example:\n  throughshot run hold-the-bridge --seed 7")]
    Run(RunArgs),
    /// Searches for plans that win a drill more often
    #[command(after_help = "Examples:
  throughshot coach hold-the-bridge -o coached.toml
  throughshot coach hold-the-bridge --side ogres")]
    Coach(CoachArgs),
    /// Shows what one creature would suffer on each square
    #[command(after_help = "Example:\n  throughshot danger magazine --detonate keg --for thief")]
    Danger(DangerArgs),
    /// Shows where a gun can reach a target, and where the dead ground is
    #[command(after_help = "Example:\n  throughshot field-of-fire siege --by tower-gun --elevation 30")]
    FieldOfFire(FieldOfFireArgs),
    /// Finds the best places to aim a gun
    #[command(after_help = "Example:\n  throughshot aim tavern --by landlord --move")]
    Aim(AimArgs),
    /// Tries every gun on the same target
    #[command(after_help = "Example:\n  throughshot compare gatehouse --by gun --at ogre --all")]
    Compare(CompareArgs),
    /// Works out the barrels needed to blow a wall
    #[command(after_help = "Example:\n  throughshot demolish gatehouse --wall gate --craft 8")]
    Demolish(DemolishArgs),
    /// Adds up a loadout's cost, weight and shots
    #[command(after_help = "Example:\n  throughshot quartermaster fifth-war cannon 2xpowder-keg")]
    Quartermaster(QuartermasterArgs),
    /// Lists a rulebook's items, options and rulings
    #[command(after_help = "Example:\n  throughshot rules realms --sort damage")]
    Rules(RulesArgs),
    /// Reads stat blocks, and prints them as a bestiary's or a scene's tables
    #[command(after_help = "Examples:
  throughshot creature troll.txt >> bestiary.toml
  throughshot creature troll.txt --at 4,7 >> tonight.toml")]
    Creature(CreatureArgs),
    /// Makes a scene from a Universal VTT map, a Foundry scene or a picture
    #[command(after_help = "Examples:
  throughshot import tomb.dd2vtt -o tomb.toml --walls \"3 ft stone\" --doors iron-plate
  throughshot import inn.jpg --squares 30x20 -o inn.toml")]
    Import(ImportArgs),
    /// Draws a scene, and a shot with its odds, as an SVG or PNG
    #[command(after_help = "Examples:
  throughshot render gatehouse --by gun --at ogre -o shot.png
  throughshot render magazine --detonate keg --player --print -o table.svg")]
    Render(RenderArgs),
    /// Writes the map with its breaches as Universal VTT or a Foundry scene
    #[command(after_help = "Examples:
  throughshot export after.toml --player -o after.dd2vtt
  throughshot export after.toml -o after.json")]
    Export(ExportArgs),
    /// Validates a scene or a house rulebook
    #[command(after_help = "Example:\n  throughshot check tonight.toml")]
    Check { file: PathBuf },
    /// Prints the JSON Schema of scenes or house rulebooks, for a text editor
    #[command(after_help = "Example:\n  throughshot schema scene > scene.schema.json")]
    Schema { kind: FileKind },
    /// Prints a shell's completion script
    #[command(
        after_help = "Example:\n  throughshot completions bash > ~/.local/share/bash-completion/completions/throughshot"
    )]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(super) struct SceneArgs {
    /// A scene file, or the name of a built-in example
    pub scene: PathBuf,
    /// Sets a ruling for this command only
    #[arg(long, value_name = "NAME=CHOICE", value_parser = pair)]
    pub ruling: Vec<(String, String)>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("pointed").args(["prepare", "template", "effect"])))]
#[command(group(ArgGroup::new("laid").args(["burst", "effect"])))]
#[command(group(ArgGroup::new("dealt").args(["burst", "harm"])))]
#[command(group(ArgGroup::new("gun").args(["by"]).multiple(true)))]
pub(super) struct ShotArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    #[command(flatten)]
    pub what: What,
    /// The piece or square aimed at, or a point that far above a square
    #[arg(long, value_name = "ID|X,Y|X,Y,FEET", requires = "by", allow_hyphen_values = true)]
    pub at: Option<String>,
    /// Adds an option, such as debris, rushed or lobbed, to the gun
    #[arg(long, value_name = "OPTION", requires = "gun")]
    pub with: Vec<String>,
    /// Uses an area effect of the scene, the rulebook or the creature, from --corner or --by someone
    #[arg(long, value_name = "NAME", conflicts_with_all = ["detonate", "crush", "harm", "repair", "clear", "sift", "with"])]
    pub effect: Option<String>,
    /// The corner that a template starts from, and its height if that is in the air
    #[arg(long, value_name = "X,Y|X,Y,FEET", value_parser = corner, requires = "laid", conflicts_with = "by", allow_hyphen_values = true)]
    pub corner: Option<(Square, Option<Height>)>,
    /// For a corner on a wall, the square beside it that the effect starts in
    #[arg(long, value_name = "X,Y", value_parser = square, requires = "corner")]
    pub side: Option<Square>,
    /// The damage that --burst or --harm deals, such as "8d6 fire" or "7 acid"
    #[arg(long, value_name = "DICE [KIND]", requires = "dealt")]
    pub damage: Option<Damages>,
    /// The save for half of a template's damage, such as "dexterity 15"
    #[arg(long, value_name = "SAVE DC", requires_all = ["burst", "damage"])]
    pub save: Option<Save>,
    /// The creature that prepares the charge
    #[arg(long, value_name = "ID", requires = "prepare")]
    pub sapper: Option<String>,
    /// A line, quarter or cone in place of the burst
    #[arg(long, requires = "burst")]
    pub template: Option<Template>,
    /// The square beyond the wall that the charge is set against, or the corner that a template points at
    #[arg(long, value_name = "X,Y", value_parser = square, requires = "pointed")]
    pub towards: Option<Square>,
}

#[derive(Args)]
#[group(multiple = false)]
pub(super) struct What {
    /// The gun, or whoever holds or serves it
    #[arg(long, value_name = "ID", requires = "at")]
    pub by: Option<String>,
    /// Sets a container off by its fuse
    #[arg(long, value_name = "ID")]
    pub detonate: Option<String>,
    /// Sets a container off by crushing it
    #[arg(long, value_name = "ID")]
    pub crush: Option<String>,
    /// Deals damage to a container or creature, as from a torch or an axe
    #[arg(long, value_name = "ID", requires = "damage")]
    pub harm: Option<String>,
    /// A template of this radius or length. With no --damage it only measures
    #[arg(long, value_name = "FEET", requires = "corner")]
    pub burst: Option<Feet>,
    /// Makes the one attempt to repair a broken gun
    #[arg(long, value_name = "ID")]
    pub repair: Option<String>,
    /// Clears a jammed or fouled gun
    #[arg(long, value_name = "ID")]
    pub clear: Option<String>,
    /// Sifts the sand out of a container's powder
    #[arg(long, value_name = "ID")]
    pub sift: Option<String>,
    /// Prepares a container as a demolition charge
    #[arg(long, value_name = "ID", requires_all = ["sapper", "towards"])]
    pub prepare: Option<String>,
}

impl ShotArgs {
    pub fn is_empty(&self) -> bool {
        let What { by, detonate, crush, harm, burst, repair, clear, sift, prepare } = &self.what;
        burst.is_none()
            && [&self.effect, by, detonate, crush, harm, repair, clear, sift, prepare]
                .into_iter()
                .all(Option::is_none)
    }
}

#[derive(Args)]
pub(super) struct DiceArgs {
    /// Makes the dice repeatable
    #[arg(long)]
    pub seed: Option<u64>,
    /// Dice thrown at the table, before modifiers: misfire, attack, damage, fire, save, duration or check
    #[arg(long, value_name = "PURPOSE=V,V...", value_parser = rolls)]
    pub roll: Vec<(Purpose, Vec<u32>)>,
    /// Saves the scene as it is afterwards
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replaces FILE if it exists
    #[arg(long, requires = "output")]
    pub force: bool,
}

#[derive(Args)]
pub(super) struct FireArgs {
    #[command(flatten)]
    pub shot: ShotArgs,
    #[command(flatten)]
    pub dice: DiceArgs,
}

#[derive(Args)]
pub(super) struct SimulateArgs {
    #[command(flatten)]
    pub shot: ShotArgs,
    /// How many times to roll
    #[arg(long, default_value_t = 10_000)]
    pub trials: u64,
    /// How many rounds of the orders to play, if not the drill's own limit
    #[arg(long, value_parser = rounds(), conflicts_with = "What")]
    pub rounds: Option<u32>,
    /// Prints the comparison of plans as CSV
    #[arg(long, conflicts_with_all = ["What", "json"])]
    pub csv: bool,
    /// Draws where enemies walk and where the side falls under each plan
    #[arg(long, conflicts_with_all = ["What", "csv"])]
    pub map: bool,
    /// Makes the dice repeatable
    #[arg(long)]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// How many rounds to play. A drill stops sooner if it is won or lost
    #[arg(long, value_parser = rounds())]
    pub rounds: Option<u32>,
    /// Plays one of the scene's plans
    #[arg(long, value_name = "NAME")]
    pub plan: Option<String>,
    #[command(flatten)]
    pub dice: DiceArgs,
}

#[derive(Args)]
pub(super) struct DangerArgs {
    #[command(flatten)]
    pub shot: ShotArgs,
    /// The creature whose danger is mapped
    #[arg(long = "for", value_name = "ID")]
    pub who: String,
    /// Draws the chance to go down, not the mean damage
    #[arg(long)]
    pub down: bool,
}

#[derive(Args)]
pub(super) struct FieldOfFireArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The gun, or whoever holds or serves it
    #[arg(long, value_name = "ID")]
    pub by: String,
    /// How far above the ground the target's feet are
    #[arg(long, value_name = "FEET", default_value = "0", value_parser = elevation, allow_hyphen_values = true)]
    pub elevation: Height,
    /// Adds an option, such as lobbed, to the gun
    #[arg(long, value_name = "OPTION")]
    pub with: Vec<String>,
}

#[derive(Args)]
pub(super) struct AimArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The gun, or whoever holds or serves it
    #[arg(long, value_name = "ID")]
    pub by: String,
    /// Also tries every square within one move
    #[arg(long = "move")]
    pub may_move: bool,
    /// Ranks by `kills`, or by the `damage` that enemies lose hit points to
    #[arg(long, value_name = "BY", default_value = "kills")]
    pub rank: crate::advice::Goal,
    /// How many enemies down one friend down cancels
    #[arg(long, value_name = "N", default_value = "2", conflicts_with = "no_friendly_fire")]
    pub friend_weight: crate::rules::Amount,
    /// Rules out any aim that can reach a friend
    #[arg(long)]
    pub no_friendly_fire: bool,
    /// How many aims to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    pub top: usize,
}

#[derive(Args)]
pub(super) struct CompareArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Whoever fires
    #[arg(long, value_name = "ID")]
    pub by: String,
    /// The target
    #[arg(long, value_name = "ID")]
    pub at: String,
    /// Takes in the guns of every rulebook
    #[arg(long)]
    pub all: bool,
}

#[derive(Args)]
pub(super) struct DemolishArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// A wall's id, or the square of a block
    #[arg(long, value_name = "ID|X,Y")]
    pub wall: String,
    /// The sapper's Craft (engineering) bonus
    #[arg(long, default_value_t = 0, allow_hyphen_values = true)]
    pub craft: i16,
}

#[derive(Args)]
pub(super) struct QuartermasterArgs {
    /// A built-in rulebook, or a house rulebook's file
    pub rulebook: String,
    /// Items, each with any count before it and options after it: 2xpowder-keg, musket+masterwork
    pub items: Vec<String>,
    /// Years since firearms first appeared, where prices depend on it
    #[arg(long)]
    pub year: Option<u16>,
    /// Buys at country prices
    #[arg(long)]
    pub rural: bool,
    /// The powder maker's points of skill
    #[arg(long, default_value_t = 10)]
    pub skill: u16,
}

#[derive(Args)]
pub(super) struct RulesArgs {
    /// A built-in rulebook, or a house rulebook's file. All five if left out
    pub rulebook: Option<String>,
    /// Lists only items with all these words
    #[arg(long, value_name = "WORDS", default_value = "")]
    pub search: String,
    /// book, name, damage, range, misfire, load, cost or weight
    #[arg(long, value_name = "COLUMN", default_value = "book")]
    pub sort: Column,
}

fn rounds() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=i64::from(crate::scene::Drill::MOST_ROUNDS))
}

fn pair(typed: &str) -> Result<(String, String), String> {
    let (name, value) = typed.split_once('=').ok_or("it needs an = between a name and a value")?;
    Ok((name.into(), value.into()))
}

pub(super) fn square(typed: &str) -> Result<Square, String> {
    let numbers =
        typed.trim().trim_matches(['[', ']', '(', ')']).split(',').map(|number| number.trim().parse().ok());
    let numbers: Option<Vec<i32>> = numbers.collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| "a square is two whole numbers, such as 4,7".into())
}

pub(super) fn elevation(typed: &str) -> Result<Height, String> {
    typed.parse::<Height>()?.above_ground()
}

/// `4,7` or `4,7,20`. `None` for anything else, which may be an id.
pub(super) fn square_or_point(typed: &str) -> Option<Result<Mark, String>> {
    if let Ok(square) = square(typed) {
        return Some(Ok(Mark::Square(square)));
    }
    let (second_comma, _) = typed.match_indices(',').nth(1)?;
    let (square, height) = (square(&typed[..second_comma]).ok()?, &typed[second_comma + 1..]);
    Some(elevation(height.trim().trim_end_matches([']', ')'])).map(|height| Mark::Air(square, height)))
}

fn corner(typed: &str) -> Result<(Square, Option<Height>), String> {
    let mark = square_or_point(typed).transpose()?;
    mark.and_then(|it| Some((it.square()?, it.height())))
        .ok_or_else(|| "a corner is two whole numbers, such as 4,7".into())
}

fn rolls(typed: &str) -> Result<(Purpose, Vec<u32>), String> {
    let (purpose, values) = pair(typed)?;
    let value = |value: &str| {
        crate::dice::read_face(value).ok_or_else(|| format!("`{value}` is not a number that dice can show"))
    };
    Ok((purpose.parse()?, values.split(',').map(value).collect::<Result<_, _>>()?))
}
