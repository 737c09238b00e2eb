//! The functions of `web/page/host.js`.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    pub(super) fn linked_seed() -> Option<String>;
    pub(super) fn brings_a_scene() -> bool;
    pub(super) fn page_width() -> u32;
    pub(super) fn page_height() -> u32;
    pub(super) fn take_key(key: &str, command: bool, alt: bool, shift: bool);
    pub(super) fn is_for_fingers() -> bool;
    pub(super) fn want_keyboard(wanted: bool);
    pub(super) fn take_typed() -> String;
    pub(super) fn ready();

    pub(super) fn next_event() -> Option<String>;
    pub(super) fn take_bytes(handle: u32) -> Vec<u8>;

    pub(super) fn pick_files(accept: &str);
    pub(super) fn download(name: &str, bytes: &[u8]);
    pub(super) fn copy(text: &str);
    pub(super) fn read_clipboard();
    pub(super) fn copy_link(scene: &str, news: &str);

    /// For the next `keep` or `adopt`.
    pub(super) fn attach_picture(name: &str, bytes: &[u8]);
    pub(super) fn keep(id: &str, record: &str, is_listed: bool, is_changed: bool, has_new_pictures: bool);
    pub(super) fn fetch_work(id: &str, opens: bool);
    pub(super) fn forget(id: &str);
    pub(super) fn list_stored();
    pub(super) fn recall(key: &str) -> Option<String>;
    pub(super) fn remember(key: &str, text: &str);
    pub(super) fn read_bestiary() -> Option<String>;
    pub(super) fn write_bestiary(text: &str) -> bool;

    pub(super) fn first_site_files() -> String;
    pub(super) fn adopt(file: &str, record: &str);
    pub(super) fn finish_migration();

    pub(super) fn keep_players_window(wanted: bool) -> bool;
    pub(super) fn picture_address(bytes: &[u8], media_type: &str) -> String;
    pub(super) fn show_players(svg: &str);

    pub(super) fn wants_labels() -> bool;
    pub(super) fn show_labels(json: &str);
}
