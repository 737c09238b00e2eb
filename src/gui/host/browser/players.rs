//! The players' view, as an SVG in a pop-up.

use std::sync::Arc;

use bevy::prelude::*;

use super::js;
use crate::diagram::{Pictures, Underlay};
use crate::gui::state::{
    Audience, Background, Command, Document, Floating, OpenWindows, Phase, PlayersView, Redraw, TokenPictures,
};
use crate::plugin::Shown;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Phase::Mirror));
}

#[derive(Default)]
struct PopUp {
    drawing: Background<(), ()>,
    last: Option<PlayersView>,
    /// The document's serial and the picture's name, and the address that the page has given it.
    picture: Option<(u64, Arc<str>)>,
    address: Option<String>,
}

fn show(
    (audience, windows): (Res<Audience>, Res<OpenWindows>),
    (document, shown, pictures): (Res<Document>, Res<Shown>, Res<TokenPictures>),
    (mut redraw, mut outbox): (ResMut<Redraw>, MessageWriter<Command>),
    mut it: Local<PopUp>,
) {
    let is_wanted = windows.has(Floating::Players);
    let is_open = js::keep_players_window(is_wanted);
    if is_wanted && !is_open {
        outbox.write(Command::Show(Floating::Players, false));
    }
    it.drawing.poll(&mut redraw);
    it.drawing.take();
    it.last.take_if(|_| !is_open);
    if !is_open || it.drawing.progress().is_some() || it.last.replace(audience.0) == Some(audience.0) {
        return;
    }
    let named = shown.scene.setting.picture.as_ref().map(|picture| (document.serial, picture.file.clone()));
    if it.picture != named {
        let bitmap =
            named.as_ref().and_then(|(_, file)| document.opened.picture(file).ok()?.fit_to_show().ok());
        (it.picture, it.address) = (named, bitmap.map(|it| js::picture_address(&it.bytes, it.media_type())));
    }
    let (view, scene, address) = (audience.0, shown.scene.clone(), it.address.clone());
    let portraits = pictures.by_name.clone();
    it.drawing.ask((), async move |watch| {
        let underlay = address.as_deref().map_or(Underlay::Missing, Underlay::Linked);
        view.draw(&scene, Pictures { underlay, portraits: &portraits }, watch)
            .await
            .iter()
            .for_each(|diagram| js::show_players(&diagram.svg));
    });
    redraw.keep_drawing();
}
