//! Creatures apart from any scene: those just pasted, and the GM's own bestiary.

use std::io;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::command::{Command, CreatureCommand};
use super::dialog::Dialog;
use super::host::{HostRequest, Platform};
use super::notices::Notice;
use super::tools::{Tool, ToolCommand, ToolState};
use crate::disk::FileRef;
use crate::input::{Problem, Source};
use crate::plugin::Shown;
use crate::report::figures::count;
use crate::scene::{Bestiary, Edit, Scene, StatBlock};
use crate::stat_blocks;

/// More than this are a book to look things up in, and not a group to place.
const LARGEST_GROUP: usize = 24;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Creatures>()
        .add_systems(Startup, |mut it: ResMut<Creatures>, store: Res<BestiaryStore>| _ = it.reread(&store));
}

/// Where the host keeps the text of the GM's bestiary.
pub(crate) trait TextStore: Send + Sync + 'static {
    /// What to call it in a message.
    fn name(&self) -> String;
    /// Empty until something has been written.
    fn read(&self) -> io::Result<String>;
    fn write(&self, text: &str) -> io::Result<()>;
}

#[derive(Resource)]
pub(crate) struct BestiaryStore(pub Box<dyn TextStore>);

#[derive(Resource, Default)]
pub(crate) struct Creatures {
    /// Since the program started, the latest last.
    pub pasted: Bestiary,
    pub own: Bestiary,
    /// Why the GM's bestiary cannot be read. Until it can, it is not written either.
    pub trouble: Option<Problem>,
}

impl Creatures {
    /// What an imported token can take its figures from. Of two with one name, the later counts.
    pub fn known(&self) -> Bestiary {
        let all = [Bestiary::shipped(), &self.own, &self.pasted].into_iter().flat_map(|it| &it.entries);
        Bestiary { entries: all.cloned().collect() }
    }

    /// Before every change, since the GM or another window may have changed it too. Returns its text.
    fn reread(&mut self, BestiaryStore(store): &BestiaryStore) -> Result<String, Problem> {
        let name = store.name();
        let read = store.read().map_err(|error| Problem::new(error).in_file(&name)).and_then(|text| {
            self.own = Bestiary::read(Source { name: &name, text: &text })?;
            Ok(text)
        });
        self.trouble = read.as_ref().err().cloned();
        read
    }
}

#[derive(SystemParam)]
pub(super) struct Keeper<'w> {
    creatures: ResMut<'w, Creatures>,
    store: Res<'w, BestiaryStore>,
    platform: Res<'w, Platform>,
    shown: Res<'w, Shown>,
    tools: Res<'w, ToolState>,
    outbox: MessageWriter<'w, Command>,
    host: MessageWriter<'w, HostRequest>,
}

pub(super) fn apply(In(command): In<CreatureCommand>, mut keeper: Keeper) {
    if let Err(problem) = keeper.apply(command) {
        keeper.send(Dialog::Problem(problem));
    }
}

fn named(blocks: &[StatBlock]) -> String {
    if let [only] = blocks { only.name.to_string() } else { count(blocks.len() as u64, "creature") }
}

impl Keeper<'_> {
    fn send(&mut self, command: impl Into<Command>) {
        self.outbox.write(command.into());
    }

    fn apply(&mut self, command: CreatureCommand) -> Result<(), Problem> {
        match command {
            CreatureCommand::AskForClipboard => _ = self.host.write(HostRequest::ReadClipboard),
            CreatureCommand::Paste(text) => {
                let taken = stat_blocks::read(Source { name: "The pasted text", text: &text });
                match taken.and_then(|blocks| self.take_in(blocks, true)) {
                    Ok(()) => {}
                    Err(problem) => self.send(Notice::Warning(format!(
                        "Nothing was pasted: {}",
                        problem.cause().replace('`', "")
                    ))),
                }
            }
            CreatureCommand::Read(files) => {
                let blocks = files.iter().map(FileRef::read_creatures).collect::<Result<Vec<_>, _>>()?;
                self.take_in(blocks.concat(), false)?;
            }
            CreatureCommand::Keep(blocks) => {
                let is_known = self.change(|own| own.put(&blocks))?;
                let how = if is_known { ", in place of what had that name" } else { "" };
                self.send(Notice::News(format!("Kept {} in your bestiary{how}.", named(&blocks))));
            }
            CreatureCommand::Drop(block) => {
                self.change(|own| own.remove(&block.name))?;
                // It stays among the pasted, so that a slip can be taken back.
                self.send(Notice::News(format!(
                    "Dropped {} from your bestiary. Keep puts it back.",
                    block.name
                )));
                self.creatures.pasted.put(&[*block]);
            }
            CreatureCommand::Share(path) => {
                let (text, name) = (self.creatures.reread(&self.store)?, path.display().to_string());
                match *self.platform {
                    Platform::Desktop => FileRef::on_disk(path).write_text(&text)?,
                    Platform::Page => {
                        _ = self
                            .host
                            .write(HostRequest::Download { name: name.clone(), bytes: Arc::new(text.into()) })
                    }
                }
                self.send(Notice::News(format!("Saved {name}")));
            }
        }
        Ok(())
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Bestiary) -> T) -> Result<T, Problem> {
        let old = self.creatures.reread(&self.store)?;
        let mut own = self.creatures.own.clone();
        let outcome = change(&mut own);
        let BestiaryStore(store) = &*self.store;
        let written = store.write(&own.to_toml_over(&old, &self.creatures.own));
        written.map_err(|error| {
            Problem::new(format!("your bestiary is as it was: {error}")).in_file(store.name())
        })?;
        self.creatures.own = own;
        Ok(outcome)
    }

    /// Place selects what it has just put down, so with that tool the next paste is a new creature.
    fn take_in(&mut self, mut blocks: Vec<StatBlock>, may_go_on_selected: bool) -> Result<(), Problem> {
        self.creatures.pasted.put(&blocks);
        let scene = self.shown.scene.clone();
        let selected = self.tools.selected.pieces().into_iter().filter_map(|id| scene.piece(id));
        let selected: Vec<_> = selected.filter(|it| it.creature.is_some()).collect();
        match (&blocks[..], &selected[..]) {
            ([block], [first, others @ ..]) if may_go_on_selected && self.tools.tool == Tool::Select => {
                let edit =
                    Edit::Many(selected.iter().map(|it| Edit::put(scene.with_figures(it, block))).collect());
                let too_big = |_| {
                    format!("{} is {}, and there is no room for that there", block.name, block.creature.size)
                };
                Scene::clone(&scene).edited(edit.clone()).map_err(too_big)?;
                self.send(Command::edit(edit));
                let who = if others.is_empty() {
                    first.label.shown().into()
                } else {
                    count(selected.len() as u64, "creature")
                };
                self.send(Notice::News(format!(
                    "Gave {who} the stats of {}. Undo takes that back.",
                    block.name
                )));
            }
            _ => {
                if blocks.len() > LARGEST_GROUP {
                    self.send(Notice::News(format!("Read {}. Search for them under Place.", named(&blocks))));
                    blocks.truncate(1);
                }
                self.send(ToolCommand::TakeCreatures(blocks.into()));
            }
        }
        Ok(())
    }
}
