//! Finding another tool's map, and its picture, on disk.

use std::path::Path;

use super::{MAP_MB, folder_of, read, store};
use crate::input::Problem;
use crate::maps::{Bitmap, ENDINGS, Survey};
use crate::odds::Watch;

pub(crate) fn is_map(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub(crate) fn read_picture(path: &Path) -> Result<Bitmap, Problem> {
    read(path, MAP_MB).and_then(Bitmap::new).map_err(|cause| Problem::new(cause).in_file(path.display()))
}

/// `picture` takes the place of the map's own. Each [`Survey::stage`] is one step on `watch`.
pub(crate) async fn survey(path: &Path, picture: Option<&Path>, watch: &Watch) -> Result<Survey, Problem> {
    let blame = |cause: String| Problem::new(cause).in_file(path.display());
    let bytes = read(path, MAP_MB).map_err(blame)?;
    watch.rest(1).await;
    let mut survey =
        Survey::read(&path.file_stem().unwrap_or_default().to_string_lossy(), bytes).map_err(blame)?;
    watch.rest(1).await;
    if let Some(path) = picture {
        survey.lay(read_picture(path)?).map_err(|cause| Problem::new(cause).in_file(path.display()))?;
    } else {
        if survey.picture.is_none() {
            look_beside(path, &mut survey);
        }
        survey.check_picture().map_err(blame)?;
    }
    watch.rest(1).await;
    Ok(survey)
}

/// For a picture with the name that the map gives, or the name of its file, or its own name.
fn look_beside(map: &Path, survey: &mut Survey) {
    let stem = |path: &Path| path.file_stem().map(|stem| stem.to_string_lossy().to_lowercase());
    let wanted = [
        survey.picture_named.as_ref().and_then(|it| stem(Path::new(it))),
        stem(map),
        Some(survey.name.to_lowercase()),
    ];
    let is_picture = |path: &Path| image::ImageFormat::from_path(path).is_ok() && is_map(path);
    let mut beside = store::list(folder_of(map));
    beside.sort();
    let found = wanted
        .iter()
        .flatten()
        .find_map(|name| beside.iter().find(|it| is_picture(it) && stem(it).as_ref() == Some(name)));
    match found.map(|path| read_picture(path)) {
        Some(Ok(picture)) => survey.picture = Some(picture),
        Some(Err(problem)) => survey.lose_picture(&problem.to_string()),
        None => {}
    }
}
