//! The second floor: the theme, the art, and the widgets that features share.

mod art;
pub(crate) mod badges;
mod canvas;
mod context;
mod dialogs;
mod events;
mod fabric;
mod form_factor;
mod guns;
pub(crate) mod heights;
mod key_list;
mod keys;
mod layout;
mod sprites;
pub(crate) mod theme;
pub(crate) mod widgets;

use bevy::prelude::*;

pub(crate) use self::art::{Art, SPRITE, TILE, mipmapped, texture_of};
pub(crate) use self::canvas::{Canvas, tag};
pub(crate) use self::context::PanelContext;
pub(crate) use self::dialogs::{Answer, modal, modal_form};
pub(crate) use self::events::event_lines;
pub(crate) use self::fabric::{Refit, change_fabric, fabric_picker, material_picker};
pub(crate) use self::form_factor::is_compact;
pub(crate) use self::guns::{gun_options, gun_remedies, pick_piece, when_charged};
pub(crate) use self::key_list::{KeyGroup, KeyList};
pub(crate) use self::keys::{BROWSING, is_asking, pressed};
pub(crate) use self::layout::{Layout, Screen, Sheet, with_tool};
pub(crate) use self::sprites::{Layer, despawn_all, facing, on_square, scatter, wash};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((art::plugin, theme::plugin, layout::plugin, keys::plugin));
}
