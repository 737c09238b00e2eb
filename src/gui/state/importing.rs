//! An import in hand. The map opens at once with the usual choices, and is made afresh as the GM changes them.

use bevy::prelude::*;

use super::background::Background;
use super::command::{Command, GameCommand, ImportChoices, ImportCommand};
use super::creatures::Creatures;
use super::dialog::Dialog;
use super::document::{Document, Documents, Kept};
use super::host::Worth;
use super::phase::Phase;
use super::redraw::Redraw;
use super::tools::{Tool, ToolState};
use crate::disk::{self, FileRef, Opened};
use crate::grid::Scale;
use crate::input::Problem;
use crate::maps::{Bitmap, Choices, Imported, Ruled, Survey};
use crate::plugin::{Gesture, Shown};
use crate::rules::Rules;
use crate::scene::{Bestiary, Edit, Picture, Scene, Setting};
use crate::style::spot;

/// All of an import's rebuilding is one step to undo.
const REBUILDING: Gesture = Gesture(u64::MAX);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Importing>()
        .add_systems(Update, open_when_read.in_set(Phase::Listen))
        .add_systems(Update, follow_choices.in_set(Phase::Derive));
}

#[derive(Resource, Default)]
pub(crate) struct Importing {
    loading: Background<(), Result<Read, Problem>>,
    /// It lasts until another tool is taken up.
    pub draft: Option<Draft>,
}

struct Read {
    survey: Survey,
    map: FileRef,
    is_another_storey: bool,
}

pub(crate) struct Draft {
    map: FileRef,
    pub survey: Survey,
    pub choices: ImportChoices,
    pub has_drift: bool,
    pub notes: Vec<String>,
    /// Why the latest choices cannot be had.
    pub refusal: Option<String>,
    built: Option<ImportChoices>,
}

impl Importing {
    pub fn progress(&self) -> Option<u64> {
        self.loading.progress()
    }

    pub(super) fn begin(&mut self, map: FileRef) {
        self.read(map, None);
    }

    fn read(&mut self, map: FileRef, level: Option<String>) {
        self.loading.forget();
        self.loading.ask((), async move |watch| {
            let survey = disk::survey(&map, None, level.as_deref(), watch).await?;
            Ok(Read { survey, map, is_another_storey: level.is_some() })
        });
    }

    /// Puts a picture under the map: in the old one's place, or else over the whole of it.
    pub(super) fn lay(
        &mut self,
        bitmap: Bitmap,
        scene: &Scene,
        document: &mut Document,
    ) -> Result<Option<Edit>, Problem> {
        if let Some(draft) = &mut self.draft {
            draft.built = None;
            return Ok(draft.survey.lay(bitmap).map(|()| None)?);
        }
        let (bitmap, old) = (bitmap.fit_to_show()?, scene.setting.picture.as_ref());
        // One that was missing keeps its name, so that the game's earlier rounds find it too.
        if let Some(missing) = old.filter(|old| !document.opened.has_picture(&old.file)) {
            document.opened.pictures.insert(missing.file.clone(), bitmap);
            (document.serial, document.saved, document.kept) = (document.serial + 1, None, Kept::Outdated);
            return Ok(None);
        }
        let name = format!("{}.{}", document.stem(scene), bitmap.ending());
        let whole = (default(), scene.walls.size.far_corner());
        let (from, to) = old.map_or(whole, |old| (old.from, old.to));
        let picture = Some(Picture { file: document.opened.adopt(&name, &bitmap), from, to });
        Ok(Some(Edit::setting(Setting { picture, ..scene.setting.clone() })))
    }
}

/// Most pictures are whole squares of one of a few sizes.
fn first_guess(picture: &Bitmap) -> Ruled {
    let fits = |side: &u32| picture.pixels.iter().all(|pixels| pixels % side == 0 && pixels / side >= 5);
    let side = [140, 70, 100, 150, 128, 72, 50].into_iter().find(fits).unwrap_or(100);
    Ruled::Counted { across: f64::from((picture.pixels[0] / side).clamp(10, 200)), down: None }
}

/// A house rulebook's path counts from a scene's file, which an import has not got yet.
fn built_in(named: &str) -> Rules {
    Rules::each_built_in().find(|it| *it.named == *named).unwrap_or_default()
}

impl Draft {
    fn new(
        Read { survey, map: file, .. }: Read,
        rules: &Rules,
        bestiary: &Bestiary,
    ) -> Result<(Self, Opened), Problem> {
        let rules = built_in(&rules.named);
        let ruled = survey.picture().filter(|_| survey.is_plain_picture()).map(first_guess);
        let mut map = Choices { ruled, ..Choices::usual(&rules) };
        let Imported { scene, notes, .. } = survey.build(&rules, &map, bestiary).or_else(|_| {
            // A map too large at its own scale still opens, so that the GM can give it another.
            map.scale = Some(Scale::USUAL);
            survey.build(&rules, &map, bestiary)
        })?;
        let mut opened = Opened::unsaved(scene.clone());
        opened.pictures.extend(scene.setting.picture.map(|it| it.file).zip(survey.picture().cloned()));
        let (has_drift, choices) =
            (survey.drift().is_some(), ImportChoices { map, rules: rules.named, marked_squares: 1 });
        Ok((
            Self {
                map: file,
                survey,
                built: Some(choices.clone()),
                choices,
                has_drift,
                notes,
                refusal: None,
            },
            opened,
        ))
    }
}

pub(super) fn apply(In(command): In<ImportCommand>, mut importing: ResMut<Importing>, shown: Res<Shown>) {
    match (command, &mut importing.draft) {
        (ImportCommand::Cancel, _) => importing.loading.forget(),
        (ImportCommand::Choose(choices), Some(draft)) => draft.choices = choices,
        (ImportCommand::Level(name), Some(draft)) => {
            let map = draft.map.clone();
            importing.read(map, Some(name));
        }
        (ImportCommand::MarkSquare(corners), Some(Draft { choices, .. })) => {
            let Some(Picture { from, to, .. }) = shown.scene.setting.picture else { return };
            let corners = corners.map(|corner| ((corner - spot(from)) / spot(to - from)).as_dvec2());
            choices.map.ruled = Some(Ruled::Marked { corners, squares: choices.marked_squares });
        }
        (_, None) => {}
    }
}

fn open_when_read(
    mut importing: ResMut<Importing>,
    mut documents: Documents,
    (shown, creatures): (Res<Shown>, Res<Creatures>),
    mut redraw: ResMut<Redraw>,
) {
    importing.loading.poll(&mut redraw);
    let read = match (importing.loading.take(), &mut importing.draft) {
        (Some(Ok(Read { mut survey, is_another_storey: true, .. })), draft) => {
            let Some(draft) = draft else { return };
            // A picture that the GM chose serves for every storey that names the same one.
            let (old, new) = (draft.survey.main_layer(), survey.main_layer());
            if let Some(chosen) = old.bitmap.clone().filter(|_| new.is_missing() && new.path == old.path) {
                // It has been shown already, so it is sound.
                let _ = survey.lay(chosen);
            }
            (draft.has_drift, draft.survey, draft.built) = (survey.drift().is_some(), survey, None);
            return;
        }
        (read, _) => read,
    };
    match read.map(|read| Draft::new(read?, &shown.scene.rules, &creatures.known())) {
        Some(Ok((draft, opened))) => {
            let document = documents.replace(opened);
            (document.saved, document.worth, importing.draft) = (None, Worth::Changed, Some(draft));
        }
        Some(Err(problem)) => *documents.dialog = Dialog::Problem(problem),
        None => {}
    }
}

fn follow_choices(
    (tools, creatures): (Res<ToolState>, Res<Creatures>),
    mut importing: ResMut<Importing>,
    mut document: ResMut<Document>,
    mut outbox: MessageWriter<Command>,
) {
    importing.draft.take_if(|_| tools.tool != Tool::Import);
    let Some(draft) = &mut importing.draft else { return };
    if draft.built.replace(draft.choices.clone()).as_ref() == Some(&draft.choices) {
        return;
    }
    match draft.survey.build(&built_in(&draft.choices.rules), &draft.choices.map, &creatures.known()) {
        Ok(Imported { mut scene, notes, .. }) => {
            if let Some((picture, bitmap)) = scene.setting.picture.as_mut().zip(draft.survey.picture()) {
                picture.file = document.opened.adopt(&picture.file, bitmap);
            }
            outbox.write(GameCommand::Adjust(Edit::Replace(Box::new(scene)), REBUILDING).into());
            (draft.notes, draft.refusal) = (notes, None);
        }
        Err(cause) => draft.refusal = Some(cause),
    }
}
