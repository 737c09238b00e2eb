//! The command line. It sends orders and shows results, and holds no rules.

mod advice;
mod args;
mod catalogue;
mod coach;
mod creature;
mod debrief;
mod drill;
mod editors;
mod field_of_fire;
mod maps;
mod output;
mod progress;
mod shot;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command};
use self::output::Output;
use crate::input::Problem;

const BAD_INPUT: u8 = 2;

/// Runs the `throughshot` program on this process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command {
        Some(command) => progress::shown(|| perform(command)).and_then(|output| output.print(cli.json)),
        None => open_window(cli.scene.as_deref(), cli.seed),
    };
    result.map_or_else(
        |problem| {
            complain(&problem);
            ExitCode::from(BAD_INPUT)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn perform(command: Command) -> Result<Output, Problem> {
    match command {
        Command::Preview(args) => shot::preview(&args),
        Command::Fire(args) => shot::fire(&args),
        Command::Run(args) => drill::run(&args),
        Command::Simulate(args) if args.shot.is_empty() => drill::simulate(&args),
        Command::Simulate(args) => shot::simulate(&args),
        Command::Coach(args) => coach::run(&args),
        Command::Danger(args) => advice::danger(&args),
        Command::FieldOfFire(args) => field_of_fire::show(&args),
        Command::Aim(args) => advice::aim(&args),
        Command::Compare(args) => advice::compare(&args),
        Command::Demolish(args) => advice::demolish(&args),
        Command::Quartermaster(args) => catalogue::quartermaster(&args),
        Command::Rules(args) => catalogue::rules(&args),
        Command::Creature(args) => creature::show(&args),
        Command::Import(args) => maps::import(&args),
        Command::Render(args) => maps::render(&args),
        Command::Export(args) => maps::export(&args),
        Command::Schema { kind } => Ok(editors::schema(kind)),
        Command::Completions { shell } => Ok(editors::completions(shell)),
        Command::Check { file } => catalogue::check(&file),
    }
}

fn complain(problem: &Problem) {
    progress::tell(&format!("error: {problem}"));
}

/// A seed for dice that nobody has asked to repeat. It is small enough to type back in.
fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(()) % 1_000_000_000
}

fn no_window(cause: &str) -> Problem {
    let commands =
        Cli::command().get_subcommands().map(clap::Command::get_name).collect::<Vec<_>>().join(", ");
    format!("{cause}.\nThese commands need no window: {commands}. Try `throughshot --help`.").into()
}

#[cfg(feature = "gui")]
fn open_window(scene: Option<&Path>, seed: Option<u64>) -> Result<(), Problem> {
    use crate::disk::{self, Opened};
    // A map is imported once the window is there to ask about it.
    let map = scene.filter(|path| disk::is_map(path));
    let opened = match scene.filter(|_| map.is_none()) {
        Some(path) => disk::open_scene(path)?,
        None => Opened::example(&crate::scene::EXAMPLES[0])?,
    };
    crate::gui::explain_failures(|cause| {
        complain(&no_window(cause));
        std::process::exit(BAD_INPUT.into())
    });
    crate::gui::run_on_desktop(opened, map.map(Path::to_owned), seed.unwrap_or_else(fresh_seed));
    Ok(())
}

#[cfg(not(feature = "gui"))]
fn open_window(_: Option<&Path>, _: Option<u64>) -> Result<(), Problem> {
    Err(no_window("this build has no window, because it was made without the `gui` feature"))
}
