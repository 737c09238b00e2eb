//! A plan on the map: where each piece starts, goes and shoots.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Shape, Stroke};
use indexmap::{IndexMap, IndexSet};

use super::search::{Coach, Search};
use crate::grid::{Place, Square};
use crate::gui::features::rehearsing::debrief::Debriefing;
use crate::gui::state::Viewpoint;
use crate::gui::toolkit::theme::{CALM, POWDER};
use crate::gui::toolkit::{Canvas, PanelContext, Screen, tag, widgets};
use crate::report::figures::capital;
use crate::scene::{Mark, Piece, Plan, StandingOrder, Verb};
use crate::style::Sides;

/// What is done on each square, without repeats.
type Captions = IndexMap<Square, IndexSet<String>>;

pub(super) fn paint(
    mut screen: Screen,
    panel: PanelContext,
    view: Res<Viewpoint>,
    (coach, debriefing): (Res<Coach>, Res<Debriefing>),
) -> Result {
    let is_on_the_board = |it: &&Search| {
        it.is_current && it.brief.scene.setting.rounds_played == panel.shown.scene.setting.rounds_played
    };
    let search = coach.search().filter(is_on_the_board).filter(|_| debriefing.plan().is_none());
    let Some((search, plan)) = search.and_then(|it| Some((it, it.plan_on_show()?))) else { return Ok(()) };
    let (scene, mut captions) = (&search.brief.scene, Captions::new());
    let (canvas, sides) = (Canvas::new(screen.ctx()?, &view, scene), Sides::of(scene));
    let mut pieces = Vec::from_iter(scene.pieces.iter().filter(|piece| plan.covers(piece.id)));
    pieces.sort_by_key(|piece| piece.crew.is_none());
    for piece in pieces {
        let start = start_of(&plan, piece);

        if panel.shown.scene.piece(piece.id).is_none_or(|now| now.place.at != start.at) {
            let mut faint = canvas.painter.clone();
            faint.multiply_opacity(0.8);
            widgets::paint_token(&faint, &panel.art, scene, &sides, piece, view.rect_of(start));
            canvas.boxed(view.rect_of(start), CALM);
        }
        canvas.orders(&plan, piece, &mut captions);
    }
    let starts = scene.pieces.iter().flat_map(|piece| [piece.place, start_of(&plan, piece)]);
    let mut taken = Vec::from_iter(starts.map(|place| view.rect_of(place).shrink(3.0)));
    for (square, words) in captions {
        taken.push(canvas.caption(square, &Vec::from_iter(words).join(", "), &taken));
    }
    Ok(())
}

fn start_of(plan: &Plan, piece: &Piece) -> Place {
    plan.places
        .iter()
        .find(|(id, _)| *id == piece.id)
        .map_or(piece.place, |(_, at)| piece.place.moved_to(*at))
}

fn caption(order: &StandingOrder, times: usize) -> String {
    match (order.verb, order.within, order.in_line) {
        (Verb::Hold, Some(feet), _) => format!("Hold to {feet}"),
        (Verb::Hold, _, Some(enemies)) => format!("Hold for {enemies}"),
        (Verb::Hold, ..) => "Watch".into(),
        (Verb::Strike, ..) => "Fight".into(),
        (verb, ..) if times > 1 => format!("{} x{times}", capital(&verb.phrase())),
        (verb, ..) => capital(&verb.phrase()),
    }
}

impl Canvas<'_> {
    fn orders(&self, plan: &Plan, piece: &Piece, captions: &mut Captions) {
        let (orders, mut here) =
            (Vec::from_iter(plan.orders.iter().filter(|it| it.by == piece.id)), start_of(plan, piece).at);
        for run in orders.chunk_by(|a, b| a == b) {
            let order = run[0];
            if let Some(to) = order.move_to {
                self.arrow([std::mem::replace(&mut here, to), to], CALM, false);
            }
            let mark = order.door.map(|point| point.square()).or_else(|| match order.at? {
                Mark::Piece(id) => Some(start_of(plan, self.scene.piece(id)?).at),
                mark => mark.square(),
            });
            let is_from_afar =
                order.verb.shoots() || matches!(order.verb, Verb::Use | Verb::Hold | Verb::Strike);
            match mark {
                Some(to) if is_from_afar => {
                    self.arrow([here, to], POWDER, true);
                    self.boxed(self.view.rect_of(Place::one(to)), POWDER);
                }
                Some(to) if order.verb != Verb::TakeCover => {
                    self.arrow([std::mem::replace(&mut here, to), to], CALM, false)
                }
                _ => {}
            }
            // A crew shares its gun's caption.
            let gun = self
                .scene
                .gun_of(piece)
                .map(|gun| start_of(plan, gun).at)
                .filter(|gun| gun.steps_to(here) <= 2 && piece.gun.is_none());
            let at = mark.or(gun.filter(|gun| captions.contains_key(gun))).unwrap_or(here);
            if order.verb != Verb::Move {
                captions.entry(at).or_default().insert(caption(order, run.len()));
            }
        }
    }

    /// Beside a square, on the first side that is in view and clear of all that is `taken`.
    fn caption(&self, square: Square, text: &str, taken: &[egui::Rect]) -> egui::Rect {
        let rect = self.view.rect_of(Place::one(square)).expand(2.0);
        let size = self.painter.layout_no_wrap(text.into(), egui::FontId::proportional(11.0), POWDER).size()
            + egui::vec2(6.0, 0.0);
        let sides = [
            (rect.right_center(), Align2::LEFT_CENTER),
            (rect.left_center(), Align2::RIGHT_CENTER),
            (rect.center_top(), Align2::CENTER_BOTTOM),
            (rect.center_bottom(), Align2::CENTER_TOP),
        ];
        let is_free = |(at, anchor): &(Pos2, Align2)| {
            let wanted = anchor.anchor_size(*at, size);
            self.view.rect.contains_rect(wanted) && !taken.iter().any(|other| other.intersects(wanted))
        };
        let (at, anchor) = sides.into_iter().find(is_free).unwrap_or(sides[0]);
        tag(&self.painter, at, anchor, text, POWDER)
    }

    fn arrow(&self, squares: [Square; 2], color: Color32, is_dashed: bool) {
        let [from, to] = squares.map(|square| self.centre(square));
        let along = (to - from).normalized();
        let (from, to): (Pos2, Pos2) =
            (from + along * self.view.scale * 0.3, to - along * self.view.scale * 0.1);
        if squares[0] == squares[1] {
            return;
        } else if is_dashed {
            self.painter.extend(Shape::dashed_line(
                &[from, to],
                Stroke::new(3.5, Color32::from_black_alpha(110)),
                7.0,
                5.0,
            ));
            self.painter.extend(Shape::dashed_line(&[from, to], Stroke::new(1.8, color), 7.0, 5.0));
        } else {
            self.line(vec![from, to], 2.0, color);
        }
        let barb = |side: f32| to - along * 8.0 + along.rot90() * 4.5 * side;
        self.line(vec![barb(1.0), to, barb(-1.0)], 2.0, color);
    }
}
