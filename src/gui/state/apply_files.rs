//! Opening, saving and leaving a scene.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::command::{Changes, Command, CreatureCommand, FileCommand};
use super::dialog::{Dialog, Next, Pick};
use super::document::{Baseline, Document, Documents, Kept};
use super::export::Exporting;
use super::host::{FetchFor, HostRequest, Platform, Worth};
use super::importing::Importing;
use super::notices::{Notice, Notices};
use super::storage::{Memo, Memos, WorkId};
use crate::disk::{self, FileRef, Opened, Work, store};
use crate::input::Problem;
use crate::plugin::{Instruction, Loaded, Request, Session, Shown};
use crate::scene::{Edit, Piece, Scene, Version};
use crate::sim::Order;

const MOST_RECENT: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(note_arrival);
}

#[derive(SystemParam)]
pub(super) struct Files<'w> {
    documents: Documents<'w>,
    platform: Res<'w, Platform>,
    session: Res<'w, Session>,
    shown: Res<'w, Shown>,
    memos: Res<'w, Memos>,
    importing: ResMut<'w, Importing>,
    exporting: ResMut<'w, Exporting>,
    notices: ResMut<'w, Notices>,
    outbox: MessageWriter<'w, Command>,
    exit: MessageWriter<'w, AppExit>,
}

pub(super) fn apply(In(command): In<FileCommand>, mut files: Files) {
    if let Err(problem) = files.apply(command) {
        files.ask(Dialog::Problem(problem));
    }
}

fn note_arrival(
    _: On<Loaded>,
    (document, memos): (Res<Document>, Res<Memos>),
    mut dialog: ResMut<Dialog>,
    mut outbox: MessageWriter<Command>,
) {
    let Opened { scene, path, .. } = &document.opened;
    outbox.write_batch(path.as_deref().and_then(|path| as_recent(&memos, path)));
    if let Some(missing) = scene.setting.picture.as_ref().filter(|it| !document.opened.has_picture(&it.file))
    {
        *dialog = Dialog::MissingPicture(missing.file.clone());
    }
}

fn as_recent(memos: &Memos, path: &Path) -> Option<Command> {
    let path = store::locate(path)?;
    let older = memos.recent_files().into_iter().filter(|it| *it != path && store::locate(it).is_some());
    let recent: Vec<PathBuf> = [path.clone()].into_iter().chain(older).take(MOST_RECENT).collect();
    Some(Command::Remember(Memo::RecentFiles, serde_json::to_string(&recent).ok()?))
}

impl Files<'_> {
    fn ask(&mut self, dialog: Dialog) {
        *self.documents.dialog = dialog;
    }

    fn request(&mut self, request: HostRequest) {
        self.documents.host.write(request);
    }

    fn stem(&self) -> String {
        self.documents.open.stem(&self.shown.scene)
    }

    fn apply(&mut self, command: FileCommand) -> Result<(), Problem> {
        match command {
            FileCommand::Leave(next) if self.documents.open.has_changes(&self.shown) => {
                self.ask(Dialog::Unsaved(next));
            }
            FileCommand::Leave(next) => self.leave(next, Changes::StayStored)?,
            FileCommand::LeaveAnyway(next, changes) => self.leave(next, changes)?,
            FileCommand::Save(then) => match (*self.platform, self.documents.open.opened.path.clone()) {
                (Platform::Page, _) => self.download(self.stem(), then)?,
                (Platform::Desktop, None) => self.request(HostRequest::Pick(Pick::SaveAs(then))),
                (Platform::Desktop, Some(path)) if self.documents.open.opened.is_changed_elsewhere() => {
                    self.ask(Dialog::ChangedElsewhere(path, then));
                }
                (Platform::Desktop, Some(path)) => self.save(&path, then)?,
            },
            FileCommand::Overwrite(path, then) => self.save(&path, then)?,
            FileCommand::Download(stem, then) => self.download(stem, then)?,
            FileCommand::CopyLink(version) => self.copy_link(version),
            FileCommand::Pick(pick) => match (*self.platform, pick.name_to_save(&self.stem()), pick) {
                (Platform::Page, _, Pick::SaveAs(then)) => self.ask(Dialog::SaveAs(then)),
                (Platform::Page, Some(name), pick) => self.picked(pick, FileRef::on_disk(name))?,
                (.., pick) => self.request(HostRequest::Pick(pick)),
            },
            FileCommand::Picked(pick, file) => self.picked(pick, file)?,
            FileCommand::ShowStored => {
                self.request(HostRequest::ListStored);
                self.ask(Dialog::StoredScenes);
            }
            FileCommand::DownloadStored(id) => self.request(HostRequest::Fetch(id, FetchFor::Download)),
            FileCommand::Forget(id) => self.request(HostRequest::Forget(id)),
            FileCommand::Resume(id, work, worth) => {
                let document = self.replace(work.open()?);
                (document.id, document.stem, document.worth) =
                    (id, work.stem.clone().or(document.stem.take()), worth);
                document.baseline = if worth == Worth::Untouched { Baseline::None } else { Baseline::Due };
                document.saved.take_if(|_| !work.is_saved);
            }
            FileCommand::HandOver(work) => self.hand_over(&work),
        }
        Ok(())
    }

    fn replace(&mut self, opened: Opened) -> &mut Document {
        self.importing.draft = None;
        self.documents.replace(opened)
    }

    fn leave(&mut self, next: Next, changes: Changes) -> Result<(), Problem> {
        self.documents.open.when_left = changes;
        match next {
            Next::Blank(size) => _ = self.replace(Opened::unsaved(Scene::empty(size))),
            Next::Example(example) => _ = self.replace(Opened::example(example)?),
            Next::Link(text) => self.replace(Opened::from_text(text)?).worth = Worth::Changed,
            Next::File(file) if disk::is_map(&file.path) => self.importing.begin(file),
            Next::File(file) => {
                let document = self.replace(Opened::read(&file)?);
                (document.stem, document.worth, document.baseline) =
                    (Some(file.stem()), Worth::Changed, Baseline::Due);
            }
            Next::Stored(id) => self.request(HostRequest::Fetch(id, FetchFor::Opening)),
            Next::Quit => _ = self.exit.write(AppExit::Success),
        }
        Ok(())
    }

    fn picked(&mut self, pick: Pick, file: FileRef) -> Result<(), Problem> {
        let (document, scene) = (&mut *self.documents.open, &self.shown.scene);
        let is_awaited = matches!(*self.documents.dialog, Dialog::MissingPicture(_)) && file.is_picture();
        let edit = match pick {
            Pick::Open if is_awaited => {
                self.ask(Dialog::None);
                return self.picked(Pick::Picture, file);
            }
            Pick::Open | Pick::Import => return self.apply(FileCommand::Leave(Next::File(file))),
            Pick::SaveAs(then) => return self.save(&file.path, then),
            Pick::HouseRules => Some(Edit::SetRules(file.read_rules()?.with_rulings_of(&scene.rules))),
            Pick::Picture => self.importing.lay(file.read_picture()?, scene, document)?,
            Pick::Portrait(ids) => {
                let portrait = file
                    .read_picture()?
                    .portrait()
                    .map_err(|it| Problem::new(it).in_file(file.path.display()))?;
                let name = document.opened.adopt(&format!("{}-token.png", file.stem()), &portrait);
                let pictured = |mut piece: Piece| {
                    piece.label.picture = Some(name.clone());
                    Edit::put(piece)
                };
                Some(Edit::Many(
                    ids.iter().filter_map(|id| scene.piece(*id).cloned()).map(pictured).collect(),
                ))
            }
            Pick::HouseRulesToSave => self.save_rules(&file)?,
            Pick::StatBlocks => {
                self.outbox.write(CreatureCommand::Read(vec![file]).into());
                None
            }
            Pick::BestiaryToShare => {
                self.outbox.write(CreatureCommand::Share(file.path).into());
                None
            }
            Pick::CopyToShare => {
                document.opened.save(&file.path.with_extension("zip"), &self.session.game.for_saving())?;
                self.notices.show(Notice::News(format!("Saved {}, secrets included", file.path.display())));
                None
            }
            Pick::Export(_, contents) => {
                self.exporting.begin(document.opened.clone(), scene.clone(), contents, file.path);
                self.notices.show(Notice::News("Drawing…".into()));
                None
            }
        };
        let order = edit.map(|edit| Instruction::new(Request::Order(Order::Edit(edit)), default()));
        self.documents.instructions.write_batch(order);
        Ok(())
    }

    /// On a desktop the scene follows that file from then on.
    fn save_rules(&mut self, file: &FileRef) -> Result<Option<Edit>, Problem> {
        let rules = &self.shown.scene.rules;
        let Some(book) = rules.house_book().filter(|_| rules.house_files().count() == 1) else {
            return Err(Problem::new(
                "these rules are in more than one file; save the scene, which copies them all",
            ));
        };
        let name = file.path.display().to_string();
        let edit = match *self.platform {
            Platform::Desktop => {
                file.write_text(&book.text)?;
                Some(Edit::SetRules(file.read_rules()?.with_rulings_of(rules)))
            }
            Platform::Page => {
                let bytes = Arc::new(book.text.clone().into_bytes());
                self.request(HostRequest::Download { name: name.clone(), bytes });
                None
            }
        };
        self.notices.show(Notice::News(format!("Saved {name}")));
        Ok(edit)
    }

    fn save(&mut self, path: &Path, then: Option<Next>) -> Result<(), Problem> {
        let document = &mut *self.documents.open;
        document.opened = document.opened.save(path, &self.session.game.for_saving())?;
        self.outbox.write_batch(as_recent(&self.memos, path));
        self.note_saved(FileRef::on_disk(path).stem(), &path.display().to_string(), then);
        Ok(())
    }

    fn download(&mut self, stem: String, then: Option<Next>) -> Result<(), Problem> {
        let document = &mut *self.documents.open;
        let whole = document.opened.whole(&self.session.game.for_saving(), &stem)?;
        // Under another name it is another scene, and the old one stays as it was saved.
        if document.stem.as_ref().is_some_and(|old| *old != stem) {
            self.documents.host.write(document.revert_stored());
            document.id = WorkId::fresh();
        }
        let name = format!("{stem}.{}", whole.ending);
        self.note_saved(stem, &name, then);
        self.request(HostRequest::Download { name, bytes: Arc::new(whole.bytes) });
        Ok(())
    }

    fn note_saved(&mut self, stem: String, name: &str, then: Option<Next>) {
        let document = &mut *self.documents.open;
        (document.stem, document.saved) = (Some(stem), Some(self.shown.scene.clone()));
        (document.kept, document.baseline) = (Kept::Outdated, Baseline::Due);
        self.notices.show(Notice::News(format!("Saved {name}")));
        self.outbox.write_batch(then.map(|next| FileCommand::LeaveAnyway(next, Changes::StayStored).into()));
    }

    /// Work that does not open is handed over as its text, for the GM to mend.
    fn hand_over(&mut self, work: &Work) {
        let named = || Some(crate::input::slug(&work.name)).filter(|name| !name.is_empty());
        let stem = work.stem.clone().or_else(named).unwrap_or("scene".into());
        let (ending, bytes) = match work.open().and_then(|opened| opened.whole(&opened.scene, &stem)) {
            Ok(whole) => (whole.ending, whole.bytes),
            Err(_) => ("toml", work.text.clone().into_bytes()),
        };
        self.request(HostRequest::Download { name: format!("{stem}.{ending}"), bytes: Arc::new(bytes) });
    }

    fn copy_link(&mut self, version: Version) {
        let (scene, opened) = (&self.shown.scene, &self.documents.open.opened);
        if scene.pictures().next().is_some() || scene.rules.house_book().is_some() {
            let why = "A link cannot hold a picture or house rules. Save the scene, and send the file.";
            return self.notices.show(Notice::Warning(why.into()));
        }
        let scene = match version {
            Version::Gm => self.session.game.for_saving().to_toml_over(&opened.text, &opened.scene),
            Version::Players => scene.to_hand_out().to_toml(),
        };
        self.request(HostRequest::CopyLink { scene, version });
    }
}
