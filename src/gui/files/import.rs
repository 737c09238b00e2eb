//! An import in hand. The map opens at once with the usual choices, and is made afresh as the GM changes them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui;

use super::Document;
use crate::disk::{self, Opened};
use crate::grid::{Scale, Square};
use crate::gui::desk::{Hand, Tool};
use crate::gui::dialogs::Dialog;
use crate::gui::job::Job;
use crate::gui::pace::Pace;
use crate::gui::session::Shown;
use crate::gui::{Command, Phase};
use crate::input::Problem;
use crate::maps::{Bitmap, Choices, Imported, Ruled, Survey};
use crate::rules::Rules;
use crate::scene::{Edit, Picture, Scene, Setting};
use crate::style::spot;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Importing>().add_systems(Update, follow_choices.after(obey).before(Phase::Obey));
}

#[derive(Resource, Default)]
pub(in crate::gui) struct Importing {
    loading: Job<PathBuf, Result<Survey, Problem>>,
    /// It lasts until another tool is taken up.
    pub draft: Option<Draft>,
}

pub(in crate::gui) struct Draft {
    pub survey: Survey,
    pub rules: Rules,
    pub choices: Choices,
    /// How many squares across the box is that the GM marks.
    pub marked_squares: u8,
    pub has_drift: bool,
    pub notes: Vec<String>,
    /// Why the latest choices cannot be had.
    pub refusal: Option<String>,
    built: Option<(Arc<str>, Choices)>,
}

impl Importing {
    pub fn begin(&mut self, path: &Path) {
        let path = path.to_owned();
        self.loading.ask(path.clone(), async move |watch| disk::survey(&path, None, watch).await);
    }

    pub fn progress(&self) -> Option<u64> {
        self.loading.progress()
    }

    pub fn cancel(&mut self) {
        self.loading.forget();
    }
}

/// Most pictures are whole squares of one of a few sizes.
fn first_guess(picture: &Bitmap) -> Ruled {
    let fits = |side: &u32| picture.pixels.iter().all(|pixels| pixels % side == 0 && pixels / side >= 5);
    let side = [140, 70, 100, 150, 128, 72, 50].into_iter().find(fits).unwrap_or(100);
    Ruled::Counted { across: f64::from((picture.pixels[0] / side).clamp(10, 200)), down: None }
}

impl Draft {
    fn new(survey: Survey, rules: &Rules) -> Result<(Self, Opened), Problem> {
        // A house rulebook's path counts from a scene's file, which this has not got yet.
        let rules = Rules::each_built_in().find(|it| it.named == rules.named).unwrap_or_default();
        let ruled = survey.picture.as_ref().filter(|_| survey.is_plain_picture()).map(first_guess);
        let mut choices = Choices { ruled, ..Choices::usual(&rules) };
        let Imported { scene, notes, .. } = survey.build(&rules, &choices).or_else(|_| {
            // A map too large at its own scale still opens, so that the GM can give it another.
            choices.scale = Some(Scale::USUAL);
            survey.build(&rules, &choices)
        })?;
        let mut opened = Opened::unsaved(scene.clone());
        if let Some((picture, bitmap)) = scene.setting.picture.zip(survey.picture.as_ref()) {
            opened.pictures.keep(&picture.file, bitmap);
        }
        let (has_drift, built) = (survey.drift().is_some(), Some((rules.named.clone(), choices)));
        Ok((
            Self { survey, rules, choices, marked_squares: 1, has_drift, notes, refusal: None, built },
            opened,
        ))
    }

    fn mark(&mut self, scene: &Scene, corners: [Vec2; 2]) {
        let Some(Picture { from, to, .. }) = scene.setting.picture else { return };
        let corners = corners.map(|corner| ((corner - spot(from)) / spot(to - from)).as_dvec2());
        self.choices.ruled = Some(Ruled::Marked { corners, squares: self.marked_squares });
    }
}

pub(super) fn obey(
    mut inbox: MessageReader<Command>,
    (mut importing, mut document, shown): (ResMut<Importing>, ResMut<Document>, Res<Shown>),
    (mut dialog, mut pace): (ResMut<Dialog>, ResMut<Pace>),
    mut commands: Commands,
) {
    importing.loading.poll(&mut pace);
    match importing.loading.take().map(|survey| Draft::new(survey?, &shown.scene.rules)) {
        Some(Ok((draft, opened))) => {
            document.take_up(opened, false, &mut commands);
            commands.queue(|world: &mut World| {
                world.resource_mut::<Hand>().tool = Tool::Import;
                world.resource_mut::<Importing>().draft = Some(draft);
            });
        }
        Some(Err(problem)) => *dialog = Dialog::Problem(problem),
        None => {}
    }
    for command in inbox.read() {
        let done = match (command, &mut importing.draft) {
            (Command::MarkSquare(corners), Some(draft)) => {
                draft.mark(&shown.scene, *corners);
                continue;
            }
            (Command::Undo | Command::Redo, Some(_)) => {
                commands.queue(|world: &mut World| world.resource_mut::<Hand>().tool = Tool::Select);
                continue;
            }
            (Command::UsePicture(path), Some(draft)) => {
                draft.built = None;
                disk::read_picture(path).and_then(|picture| Ok(draft.survey.lay(picture)?))
            }
            (Command::UsePicture(path), None) => lay_under(&shown.scene, &mut document, path)
                .map(|edit| _ = commands.write_message(Command::edit(edit))),
            _ => continue,
        };
        if let Err(problem) = done {
            *dialog = Dialog::Problem(problem);
        }
    }
}

/// In the old picture's place, or else over the whole map.
fn lay_under(scene: &Scene, document: &mut Document, path: &Path) -> Result<Edit, Problem> {
    let bitmap = disk::read_picture(path)?.fit_to_show()?;
    let name = format!("{}.{}", document.stem(scene), bitmap.ending());
    let whole = (default(), Square::new(scene.walls.size.width, scene.walls.size.height).corner());
    let (from, to) = scene.setting.picture.as_ref().map_or(whole, |old| (old.from, old.to));
    let picture = Some(Picture { file: document.opened.adopt(&name, &bitmap), from, to });
    Ok(Edit::setting(Setting { picture, ..scene.setting.clone() }))
}

fn follow_choices(
    hand: Res<Hand>,
    mut importing: ResMut<Importing>,
    mut document: ResMut<Document>,
    mut outbox: MessageWriter<Command>,
) {
    importing.draft.take_if(|_| hand.tool != Tool::Import);
    let Some(draft) = &mut importing.draft else { return };
    let wanted = Some((draft.rules.named.clone(), draft.choices));
    if std::mem::replace(&mut draft.built, wanted.clone()) == wanted {
        return;
    }
    match draft.survey.build(&draft.rules, &draft.choices) {
        Ok(Imported { mut scene, notes, .. }) => {
            if let Some((picture, bitmap)) = scene.setting.picture.as_mut().zip(draft.survey.picture.as_ref())
            {
                picture.file = document.bypass_change_detection().opened.adopt(&picture.file, bitmap);
            }
            outbox.write(Command::Adjust(Edit::Replace(Box::new(scene)), egui::Id::new("import")));
            (draft.notes, draft.refusal) = (notes, None);
        }
        Err(cause) => draft.refusal = Some(cause),
    }
}
