//! Finding another tool's map, and its pictures.

use std::collections::BTreeMap;
use std::path::Path;

use super::files::{FileRef, MAP_MB};
use crate::input::{Problem, slug};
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
    look_beside(map, &mut survey, picture.is_some());
    match picture {
        Some(file) => survey.lay(file.read_picture()?).map_err(|cause| file.blame(cause))?,
        None => survey.check_pictures().map_err(blame)?,
    }
    watch.rest(1).await;
    Ok(survey)
}

/// Each layer is looked for in the map's folder, and in those of its path's folders that are under that. The map's own
/// picture may also have the name of the map or of its file.
fn look_beside(map: &FileRef, survey: &mut Survey, has_main: bool) {
    let mut pictures = map.beside();
    pictures.retain(FileRef::is_picture);
    let stem = |name: &Path| slug(&name.file_stem().unwrap_or_default().to_string_lossy());
    let by_stem = |wanted: String| pictures.iter().find(|it| stem(&it.path) == wanted).cloned();
    let read = |file: FileRef| file.read_picture().map_err(|problem| problem.to_string());
    let find = |path: &[String]| {
        let mut nested = (0..path.len()).map(|from| map.named(&path[from..].join("/")));
        nested
            .find(|it| it.is_picture() && it.exists())
            .or_else(|| by_stem(stem(Path::new(path.last()?))))
            .map(read)
    };
    let mut found = BTreeMap::new();
    for layer in survey.layers.iter_mut().filter(|it| it.is_missing()) {
        let picture = found.entry(layer.path.clone()).or_insert_with(|| find(&layer.path));
        picture.iter().for_each(|it| layer.take(it.clone()));
    }
    if survey.main_layer().is_missing() && !has_main {
        let file = by_stem(stem(&map.path)).or_else(|| by_stem(slug(&survey.name)));
        file.into_iter().for_each(|it| survey.main_layer_mut().take(read(it)));
    }
}
