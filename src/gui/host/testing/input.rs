//! The mouse and the keys, as the messages that a real window sends.

use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput, NativeKeyCode};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{WindowCloseRequested, WindowEvent, WindowResized};

use bevy_egui::egui::accesskit::{Action, ActionRequest};
use bevy_egui::{EguiInput, egui};

use super::Gui;
use crate::gui::state::Touchscreen;

/// A square's middle, or any point in squares.
pub(crate) trait Spot: Copy {
    fn spot(self) -> Vec2;
}

impl Spot for [i32; 2] {
    fn spot(self) -> Vec2 {
        IVec2::from(self).as_vec2() + 0.5
    }
}

impl Spot for (f32, f32) {
    fn spot(self) -> Vec2 {
        self.into()
    }
}

impl Gui {
    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.app.world_mut().write_message::<WindowEvent>(message.clone().into());
        self.app.world_mut().write_message(message);
    }

    pub fn on_screen(&self, at: impl Spot) -> Vec2 {
        <[f32; 2]>::from(self.view().to_screen(at.spot()) * self.view().ui_zoom).into()
    }

    fn move_to(&mut self, position: Vec2) {
        self.send(CursorMoved { window: self.window, position, delta: None });
        self.frame();
    }

    fn button(&mut self, button: MouseButton, state: ButtonState) {
        self.send(MouseButtonInput { button, state, window: self.window });
        self.frame();
    }

    fn click_at(&mut self, position: Vec2, button: MouseButton) {
        self.move_to(position);
        self.button(button, Pressed);
        self.button(button, Released);
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.click_at(self.control(name).centre(), MouseButton::Left);
    }

    /// Without waiting for the work that it starts.
    #[track_caller]
    pub fn click_and_go_on(&mut self, name: &str) {
        self.move_to(self.control(name).centre());
        self.button(MouseButton::Left, Pressed);
        self.button(MouseButton::Left, Released);
    }

    #[track_caller]
    pub fn click_all(&mut self, names: &[&str]) {
        for name in names {
            self.click(name);
        }
    }

    /// Of several with one name, counting from the top left.
    #[track_caller]
    pub fn click_nth(&mut self, name: &str, index: usize) {
        let position = self.controls(name).get(index).map(|it| it.centre());
        self.click_at(
            position.unwrap_or_else(|| panic!("too few `{name}` in {:#?}", self.texts())),
            MouseButton::Left,
        );
    }

    #[track_caller]
    pub fn scroll_to(&mut self, name: &str) {
        let ((target_node, target_tree), action) = (self.control(name).0.locate(), Action::ScrollIntoView);
        let event = egui::Event::AccessKitActionRequest(ActionRequest {
            action,
            target_tree,
            target_node,
            data: None,
        });
        let world = self.app.world_mut();
        world.query::<&mut EguiInput>().single_mut(world).unwrap().events.push(event);
        self.settle();
    }

    pub fn hover(&mut self, at: impl Spot) {
        self.move_to(self.on_screen(at));
        self.settle();
    }

    /// Rests on a control until its tooltip is up.
    #[track_caller]
    pub fn point_at(&mut self, name: &str) {
        self.move_to(self.control(name).centre());
        self.wait(std::time::Duration::from_secs(1));
    }

    pub fn click_map(&mut self, at: impl Spot) {
        self.click_at(self.on_screen(at), MouseButton::Left);
    }

    pub fn right_click_map(&mut self, at: impl Spot) {
        self.click_at(self.on_screen(at), MouseButton::Right);
    }

    /// In quick succession.
    pub fn click_map_times(&mut self, at: impl Spot, times: u8) {
        self.move_to(self.on_screen(at));
        for state in (0..times).flat_map(|_| [Pressed, Released]) {
            self.button(MouseButton::Left, state);
        }
        self.settle();
    }

    pub fn drag<S: Spot>(&mut self, path: &[S]) {
        let path: Vec<_> = path.iter().map(|at| self.on_screen(*at)).collect();
        self.move_to(path[0]);
        self.button(MouseButton::Left, Pressed);
        for leg in path.windows(2) {
            (1..=4u8).for_each(|step| self.move_to(leg[0].lerp(leg[1], f32::from(step) / 4.0)));
        }
        self.button(MouseButton::Left, Released);
        self.settle();
    }

    /// Stops at the end of the drag, with the button still down, for `then`.
    pub fn while_dragging(&mut self, from: impl Spot, to: impl Spot, then: impl FnOnce(&mut Self)) {
        let (from, to) = (self.on_screen(from), self.on_screen(to));
        self.move_to(from);
        self.button(MouseButton::Left, Pressed);
        (1..=4u8).for_each(|step| self.move_to(from.lerp(to, f32::from(step) / 4.0)));
        then(self);
        self.button(MouseButton::Left, Released);
        self.settle();
    }

    /// Turns the window into a touchscreen of this size.
    pub fn become_a_phone(&mut self, width: f32, height: f32) {
        self.app.insert_resource(Touchscreen);
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution.set(width, height);
        self.send(WindowResized { window: self.window, width, height });
        self.settle();
    }

    fn touch(&mut self, fingers: &[Vec2], phase: TouchPhase) {
        for (id, &position) in (0..).zip(fingers) {
            self.send(TouchInput { phase, position, window: self.window, force: None, id });
        }
        self.frame();
    }

    /// Each finger goes from its first place to its second.
    fn stroke(&mut self, fingers: &[[Vec2; 2]]) {
        let at = |part: f32| Vec::from_iter(fingers.iter().map(|[from, to]| from.lerp(*to, part)));
        self.touch(&at(0.0), TouchPhase::Started);
        (0..=4u8).for_each(|step| self.touch(&at(f32::from(step) / 4.0), TouchPhase::Moved));
        self.touch(&at(1.0), TouchPhase::Ended);
        self.settle();
    }

    #[track_caller]
    pub fn tap(&mut self, name: &str) {
        self.stroke(&[[self.control(name).centre() * self.view().ui_zoom; 2]]);
    }

    pub fn tap_map(&mut self, at: impl Spot) {
        self.stroke(&[[self.on_screen(at); 2]]);
    }

    /// Two fingers that start on these spots, and end `times` as far apart.
    pub fn pinch<S: Spot>(&mut self, spots: [S; 2], times: f32) {
        let [a, b] = spots.map(|it| self.on_screen(it));
        self.stroke(&[a, b].map(|it| [it, a.midpoint(b).lerp(it, times)]));
    }

    pub fn wheel(&mut self, lines: f32) {
        let phase = TouchPhase::Moved;
        self.send(MouseWheel { unit: MouseScrollUnit::Line, x: 0.0, y: lines, window: self.window, phase });
        self.settle();
    }

    fn key(&mut self, name: &str, state: ButtonState) {
        let unknown = KeyCode::Unidentified(NativeKeyCode::Unidentified);
        let (logical_key, key_code) = match name {
            "Ctrl" => (Key::Control, KeyCode::ControlLeft),
            "Shift" => (Key::Shift, KeyCode::ShiftLeft),
            "Alt" => (Key::Alt, KeyCode::AltLeft),
            "Enter" => (Key::Enter, KeyCode::Enter),
            "Escape" => (Key::Escape, KeyCode::Escape),
            "Delete" => (Key::Delete, KeyCode::Delete),
            "Home" => (Key::Home, KeyCode::Home),
            "PageUp" => (Key::PageUp, KeyCode::PageUp),
            "PageDown" => (Key::PageDown, KeyCode::PageDown),
            "F1" => (Key::F1, KeyCode::F1),
            "F2" => (Key::F2, KeyCode::F2),
            "Backspace" => (Key::Backspace, KeyCode::Backspace),
            "F5" => (Key::F5, KeyCode::F5),
            "F8" => (Key::F8, KeyCode::F8),
            "Space" | " " => (Key::Space, KeyCode::Space),
            letter => (Key::Character(letter.into()), unknown),
        };
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window: self.window,
        });
    }

    pub fn holding(&mut self, key: &str, then: impl FnOnce(&mut Self)) {
        self.key(key, Pressed);
        self.frame();
        then(self);
        self.key(key, Released);
        self.settle();
    }

    /// Such as `f`, `Enter` or `Ctrl+Shift+s`.
    pub fn press(&mut self, keys: &str) {
        match keys.split_once('+') {
            Some((held, rest)) => self.holding(held, |gui| gui.press(rest)),
            None => self.holding(keys, |_| {}),
        }
    }

    /// All down and up again between two frames.
    pub fn press_quickly(&mut self, keys: &str) {
        keys.split('+').for_each(|key| self.key(key, Pressed));
        keys.rsplit('+').for_each(|key| self.key(key, Released));
        self.settle();
    }

    /// The letters and Enter, all between two frames.
    pub fn enter_quickly(&mut self, text: &str) {
        for key in text.chars().map(String::from).chain(["Enter".into()]) {
            [Pressed, Released].into_iter().for_each(|state| self.key(&key, state));
        }
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            [Pressed, Released].into_iter().for_each(|state| self.key(&letter.to_string(), state));
        }
        self.settle();
    }

    /// Types over what a field holds, and leaves the cursor in it.
    #[track_caller]
    pub fn type_into(&mut self, label: &str, text: &str) {
        self.click_at(self.field(label).centre(), MouseButton::Left);
        self.press("Ctrl+a");
        self.type_text(text);
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.type_into(label, text);
        self.press("Enter");
    }

    pub fn drop_files(&mut self, names: &[&str]) {
        for name in names {
            self.send(FileDragAndDrop::DroppedFile { window: self.window, path_buf: self.path(name) });
        }
        self.settle();
    }

    pub fn close_window(&mut self) {
        self.send(WindowCloseRequested { window: self.window });
        self.frame();
        self.frame();
    }
}
