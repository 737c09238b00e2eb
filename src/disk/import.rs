//! Finding another tool's map, and its picture.

use std::path::Path;

use super::files::{FileRef, MAP_MB};
use crate::input::Problem;
use crate::maps::Survey;
use crate::odds::Watch;

/// `picture` takes the place of the map's own, and `level` names a storey. Each [`Survey::stage`] is one step on `watch`.
pub(crate) async fn survey(
    map: &FileRef,
    picture: Option<&FileRef>,
    level: Option<&str>,
    watch: &Watch,
) -> Result<Survey, Problem> {
    let blame = |cause: String| map.blame(cause);
    let bytes = map.read(MAP_MB).map_err(blame)?;
    watch.rest(1).await;
    let mut survey = Survey::read(&map.stem(), bytes, level).map_err(blame)?;
    watch.rest(1).await;
    if let Some(file) = picture {
        survey.lay(file.read_picture()?).map_err(|cause| file.blame(cause))?;
    } else {
        if survey.picture.is_none() {
            look_beside(map, &mut survey);
        }
        survey.check_picture().map_err(blame)?;
    }
    watch.rest(1).await;
    Ok(survey)
}

/// For a picture with the name that the map gives, or the name of its file, or its own name.
fn look_beside(map: &FileRef, survey: &mut Survey) {
    let stem = |path: &Path| path.file_stem().map(|stem| stem.to_string_lossy().to_lowercase());
    let wanted = [
        survey.picture_named.as_ref().and_then(|it| stem(Path::new(it))),
        stem(&map.path),
        Some(survey.name.to_lowercase()),
    ];
    let mut pictures = map.beside();
    pictures.retain(FileRef::is_picture);
    let found = wanted
        .iter()
        .flatten()
        .find_map(|name| pictures.iter().find(|it| stem(&it.path).as_ref() == Some(name)));
    match found.map(FileRef::read_picture) {
        Some(Ok(picture)) => survey.picture = Some(picture),
        Some(Err(problem)) => survey.lose_picture(&problem.to_string()),
        None => {}
    }
}
