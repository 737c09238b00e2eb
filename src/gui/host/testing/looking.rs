//! Finding widgets by what they say.

use bevy::prelude::*;
use bevy_egui::egui::accesskit::Role;
use kittest::{AccessKitNode, NodeT};

use super::Gui;
use crate::diagram::{Pictures, Underlay};
use crate::gui::features::Backdrop;
use crate::gui::state::{Audience, TokenPictures, Viewpoint};

#[derive(Clone)]
pub(super) struct Widget<'a>(pub AccessKitNode<'a>);

impl<'a> NodeT<'a> for Widget<'a> {
    fn accesskit_node(&self) -> AccessKitNode<'a> {
        self.0
    }

    fn new_related(&self, node: AccessKitNode<'a>) -> Self {
        Self(node)
    }
}

impl std::fmt::Debug for Widget<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} {:?}", self.0.role(), self.text())
    }
}

impl Widget<'_> {
    /// Less its icons.
    fn text(&self) -> String {
        let text = self.0.label().or_else(|| self.0.value()).unwrap_or_default();
        text.replace(|it| ('\u{e000}'..='\u{f8ff}').contains(&it), "").trim().into()
    }

    pub fn centre(&self) -> Vec2 {
        let bounds = self.0.raw_bounds().unwrap();
        Vec2::new((bounds.x0 + bounds.x1) as f32, (bounds.y0 + bounds.y1) as f32) / 2.0
    }
}

impl Gui {
    fn all(&self) -> impl Iterator<Item = Widget<'_>> {
        let all = self.widgets.iter().flat_map(|tree| Widget(tree.root()).children_recursive());
        all.filter(|it| it.0.role() != Role::TextRun)
    }

    pub fn texts(&self) -> Vec<String> {
        self.all().map(|it| it.text()).filter(|text| !text.is_empty()).collect()
    }

    pub fn sees(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    /// The first text that has `part` in it.
    #[track_caller]
    pub fn text_with(&self, part: &str) -> String {
        let found = self.texts().into_iter().find(|text| text.contains(part));
        found.unwrap_or_else(|| panic!("nothing says `{part}` in {:#?}", self.texts()))
    }

    /// The `count` texts that come after one, as along a table's row.
    #[track_caller]
    pub fn texts_after(&self, text: &str, count: usize) -> Vec<String> {
        let after: Vec<_> =
            self.texts().into_iter().skip_while(|it| it != text).skip(1).take(count).collect();
        assert_eq!(after.len(), count, "nothing follows `{text}` in {:#?}", self.texts());
        after
    }

    /// The controls with this name, from the top left.
    pub(super) fn controls(&self, name: &str) -> Vec<Widget<'_>> {
        let is_a_control =
            |it: &Widget| !matches!(it.0.role(), Role::Label | Role::Window | Role::GenericContainer);
        let is_named = |it: &Widget| it.text() == name || it.0.placeholder() == Some(name);
        let mut found: Vec<_> = self.all().filter(is_a_control).filter(is_named).collect();
        found.sort_by_key(|it| it.centre().yx().as_ivec2().to_array());
        found
    }

    #[track_caller]
    pub(super) fn control(&self, name: &str) -> Widget<'_> {
        match &self.controls(name)[..] {
            [only] => only.clone(),
            found => panic!(
                "{} controls are called `{name}`, among {:#?}",
                found.len(),
                Vec::from_iter(self.all())
            ),
        }
    }

    /// The field that has this hint in it, or else the next after this label.
    #[track_caller]
    pub(super) fn field(&self, label: &str) -> Widget<'_> {
        let is_a_field = |it: &Widget| {
            matches!(it.0.role(), Role::TextInput | Role::SpinButton | Role::MultilineTextInput)
        };
        let is_named =
            |it: &Widget| it.text() == label || it.0.placeholder().is_some_and(|it| it.contains(label));
        let found = self.all().skip_while(|it| !is_named(it)).find(is_a_field);
        found.unwrap_or_else(|| panic!("no field follows `{label}` among {:#?}", Vec::from_iter(self.all())))
    }

    #[track_caller]
    pub fn is_enabled(&self, name: &str) -> bool {
        !self.control(name).0.is_disabled()
    }

    /// What the players' window draws, as SVG.
    pub fn players_view(&self) -> String {
        let world = self.app.world();
        let pictures =
            Pictures { underlay: Underlay::Missing, portraits: &world.resource::<TokenPictures>().by_name };
        crate::odds::finish(world.resource::<Audience>().0.draw(&self.scene(), pictures, &default()))
            .unwrap()
            .svg
    }

    /// In the window's points.
    pub fn size_of(&self, name: &str) -> Vec2 {
        let (bounds, zoom) = (self.control(name).0.raw_bounds().unwrap(), self.view().ui_zoom);
        Vec2::new(bounds.width() as f32, bounds.height() as f32) * zoom
    }

    pub fn view(&self) -> &Viewpoint {
        self.app.world().resource()
    }

    /// The width of the picture that is under the map.
    pub fn picture_width(&self) -> Option<u32> {
        self.app.world().resource::<Backdrop>().0.as_ref().map(|(_, size)| size.x as u32)
    }
}
