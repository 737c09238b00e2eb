//! The store of the first site, which held files by their bare names.

use std::path::Path;

use super::files::{Bundle, FileRef, has_ending};
use super::opened::Opened;
use super::work::Work;

impl Work {
    /// Each scene among the files, with the name of its file.
    /// One that does not open keeps its text, so that it can still be downloaded.
    pub fn from_first_site(files: Bundle) -> Vec<(String, Self)> {
        let migrate = |file: FileRef| {
            let (name, text) = (file.path.display().to_string(), file.read_text().ok()?);
            let mut old = if name.starts_with("unsaved-") && has_ending(&file.path, &["json"]) {
                serde_json::from_str(&text).unwrap_or(Self { text, ..Self::default() })
            } else if has_ending(&file.path, &["toml"]) && !file.is_rulebook() {
                Self { text, is_saved: true, path: Some(file.path.clone()), ..Self::default() }
            } else {
                return None;
            };
            old.stem = old.path.take().map(|path| file.other(path).stem());
            let own = files.get(&Path::new(&name).with_extension("picture").display().to_string());
            old.pictures.extend(own.map(|bytes| (Self::SHOWN_PICTURE.into(), bytes.clone())));
            let new = Opened::parse(old.text.clone(), &file).ok().and_then(|mut opened| {
                old.lend_pictures(&mut opened);
                Self::new(&opened, &opened.scene, old.stem.clone(), old.is_saved).ok()
            });
            Some((name, new.unwrap_or(old)))
        };
        FileRef::all_of(Path::new(""), files.clone()).into_iter().filter_map(migrate).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    fn picture(width: u32) -> Vec<u8> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(width, 4).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        bytes.into_inner()
    }

    #[test]
    fn each_scene_takes_its_own_picture_and_rules_and_none_is_dropped() {
        let scene = "rules = 'rules/house.toml'\nsize = [4, 4]\npicture = { file = 'art/map.png' }\n";
        let in_hand = serde_json::json!({
            "name": "", "path": "keep.toml", "stamp": 1790000000000u64, "text": format!("name = 'Later'\n{scene}"), "is_saved": false,
        });
        let files = [
            ("keep.toml", scene.into()),
            ("house.toml", b"extends = 'flintlock'\nname = 'Ours'".into()),
            ("map.png", picture(4)),
            ("unsaved-01.json", in_hand.to_string().into()),
            ("unsaved-01.picture", picture(8)),
            ("broken.toml", b"size = [4,".into()),
            ("recent.json", b"[\"keep.toml\"]".into()),
            ("hints-seen", Vec::new()),
        ];
        let files = files.map(|(name, bytes)| (name.to_owned(), Arc::new(bytes)));
        let [(_, broken), (_, saved), (_, in_hand)] = &Work::from_first_site(files.into())[..] else {
            panic!()
        };
        assert_eq!((&*broken.text, broken.stem.as_deref()), ("size = [4,", Some("broken")));
        for (work, name, is_saved, width) in [(saved, "", true, 4), (in_hand, "Later", false, 8)] {
            let opened = work.open().unwrap();
            assert_eq!((&*work.name, work.stem.as_deref(), work.is_saved), (name, Some("keep"), is_saved));
            assert_eq!((&*opened.scene.rules.book().name, &opened.path), ("Ours", &None));
            assert_eq!(opened.picture("art/map.png").unwrap().pixels, [width, 4]);
        }
    }
}
