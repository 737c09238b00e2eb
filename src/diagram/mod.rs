//! A scene and a shot as an SVG or a PNG, with no display or graphics card.

mod card;
mod heights;
mod map;
mod raster;
mod shot;
mod strip;
mod svg;

use glam::Vec2;

use self::svg::{Ink, Sheet, Tag};
use crate::advice::{Coverage, CoverageOf};
use crate::grid::{Place, Square};
use crate::input::Problem;
use crate::maps::{self, Bitmap};
use crate::odds::{Budget, Odds, Watch};
use crate::scene::{Mark, Scene};
use crate::sim::{Action, Reach, Sim};
use crate::style::{Rgb, middle};

/// The map is drawn in units of the art, and then scaled.
const SQUARE: f32 = 64.0;
/// In pixels, of which SVG counts this many to an inch.
const INCH: f32 = 96.0;
const MARGIN: f32 = 20.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub for_players: bool,
    /// One inch to a square, on white.
    pub for_print: bool,
    /// Two corner squares of the part of the map to show.
    pub area: Option<[Square; 2]>,
    pub field_of_fire: Option<CoverageOf>,
}

/// What goes under the grid of a scene that has a picture.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Underlay<'a> {
    Embedded(&'a Bitmap),
    /// At an address that only a page of our own can read.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Linked(&'a str),
    /// The map is left transparent, for whoever shows the diagram to put the picture behind it.
    SeeThrough,
    /// The plain ground.
    Missing,
}

pub(crate) struct Diagram {
    pub svg: String,
    /// In pixels, as are the next two.
    pub size: Vec2,
    /// The top left and bottom right of the part of the map that is shown.
    pub window: [Vec2; 2],
    /// Where the map's own top left corner falls, and the side of a square.
    pub grid: (Vec2, f32),
    for_print: bool,
}

/// What is drawn. For the players, it has been worked out from the scene as they know it.
struct Subject<'a> {
    scene: &'a Scene,
    shot: Option<(Reach, Odds)>,
    coverage: Option<Coverage>,
    style: Style,
}

impl Diagram {
    pub async fn draw(
        scene: &Scene,
        action: Option<Action>,
        style: Style,
        underlay: Underlay<'_>,
        watch: &Watch,
    ) -> Result<Self, Problem> {
        let known = style.for_players.then(|| scene.for_players());
        let action = known.as_ref().map_or(action, |known| as_seen(scene, known, action?));
        let scene = known.as_ref().unwrap_or(scene);
        let mut shot = None;
        if let Some(action) = action {
            let mut sim = Sim::new(scene);
            let reach = sim.reach(action)?;
            let odds = Odds::of(&mut sim, &reach, Budget::FULL, watch).await?;
            shot = Some((reach, odds.unwrap_or_default()));
        }
        let mut coverage = None;
        if let Some(of) = style.field_of_fire.filter(|of| scene.piece(of.gun).is_some()) {
            coverage = Some(of.work_out(&mut Sim::new(scene), scene, watch).await?);
        }
        Subject { scene, shot, coverage, style }.lay_out(underlay)
    }

    /// A Universal VTT map of the scene as it stands, with its breaches and without its pieces.
    pub fn tabletop_map(scene: &Scene, underlay: Underlay<'_>) -> Result<Vec<u8>, Problem> {
        let extent = Vec2::new(scene.walls.size.width as f32, scene.walls.size.height as f32);
        let own = match (underlay, &scene.setting.picture) {
            (Underlay::Embedded(bitmap), Some(at)) => {
                f64::from(bitmap.pixels[0]) / (at.to - at.from).in_squares()[0]
            }
            _ => 100.0,
        };
        let side =
            (own as f32).round().clamp(50.0, 200.0).min(Bitmap::WIDEST as f32 / extent.max_element()).floor();
        let mut sheet = Sheet::new(Ink::SCREEN);
        // The group will see this picture, so it must not show where the secret doors are.
        let seen = scene.for_players();
        let has_picture = map::ground(&mut sheet, &seen, underlay);
        heights::ground(&mut sheet, &seen);
        map::bare(&mut sheet, &seen, has_picture);
        let svg = sheet.finish(extent * SQUARE, None);
        Ok(maps::to_uvtt(scene, &raster::png(&svg, extent * side, None)?, side as u32))
    }

    /// On paper it is 150 pixels to an inch. Otherwise it is reduced as far as it must be.
    pub fn png(&self) -> Result<Vec<u8>, Problem> {
        const DOTS: f32 = 150.0;
        match self.for_print {
            true => raster::png(&self.svg, self.size * DOTS / INCH, Some(DOTS)),
            false => raster::png(
                &self.svg,
                self.size * (Bitmap::WIDEST as f32 / self.size.max_element()).min(1.5),
                None,
            ),
        }
    }

    /// RGBA rows, with the width and height that `scale` gives.
    pub fn pixels(&self, scale: f32) -> Result<(Vec<u8>, [u32; 2]), Problem> {
        let pixmap = raster::pixmap(&self.svg, self.size * scale)?;
        let size = [pixmap.width(), pixmap.height()];
        Ok((pixmap.take_demultiplied(), size))
    }
}

/// A hidden piece's own shot or blast is not shown, and an aim at it is an aim at where it is.
fn as_seen(scene: &Scene, known: &Scene, action: Action) -> Option<Action> {
    match action.mark() {
        _ if action.actor().is_some_and(|id| known.piece(id).is_none())
            || matches!(action, Action::Work { .. }) =>
        {
            None
        }
        Some(Mark::Piece(id)) if known.piece(id).is_none() => Some(action.aimed_past(scene, id)),
        _ => Some(action),
    }
}

impl Subject<'_> {
    /// The top left of what is shown, and its extent, in squares.
    fn area(&self) -> Result<(Vec2, Vec2), String> {
        let size = self.scene.walls.size;
        let corners =
            self.style.area.unwrap_or([Square::default(), Square::new(size.width - 1, size.height - 1)]);
        if let Some(off) = corners.iter().find(|square| !size.holds(**square)) {
            return Err(format!("{off} is off the {size} map"));
        }
        let [a, b] = corners.map(|square| middle(Place::one(square)));
        Ok((a.min(b) - 0.5, (a - b).abs() + 1.0))
    }

    fn lay_out(&self, underlay: Underlay<'_>) -> Result<Diagram, Problem> {
        let (start, extent) = self.area()?;
        let for_print = self.style.for_print;
        let side = if for_print {
            INCH
        } else {
            (Vec2::new(1180.0, 820.0) / extent).min_element().clamp(26.0, 80.0).floor()
        };
        let window = [Vec2::splat(MARGIN), MARGIN + extent * side];
        let origin = window[0] - start * side;

        let mut sheet = Sheet::new(if for_print { Ink::PAPER } else { Ink::SCREEN });
        let map = sheet.group(|sheet| {
            map::ground(sheet, self.scene, underlay);
            heights::ground(sheet, self.scene);
            self.coverage.iter().for_each(|coverage| heights::field_of_fire(sheet, coverage));
            map::grid_and_walls(sheet, self.scene, self.style.for_players, SQUARE / side);
            self.shot.iter().for_each(|(reach, _)| shot::shade(sheet, reach));
            heights::labels(sheet, self.scene, SQUARE / side);
            map::tokens(sheet, self.scene);
            self.shot.iter().for_each(|(reach, _)| shot::marks(sheet, self.scene, reach));
            map::names(sheet, self, SQUARE / side);
            heights::badges(sheet, self.scene, SQUARE / side);
        });
        // The card keeps its size beside a large map when the whole is shrunk to fit a screen.
        let zoom = if for_print { 1.0 } else { (window[1].x / 1300.0).max(window[1].y / 900.0).max(1.0) };
        let mut card_height = 0.0;
        let card = sheet.group(|sheet| card_height = card::write(sheet, self));
        let size = (Vec2::new(
            window[1].x + MARGIN + card::WIDTH * zoom,
            window[1].y.max(MARGIN + card_height * zoom),
        ) + MARGIN)
            .ceil();

        let frame = [svg::rectangle(Vec2::ZERO, size), svg::rectangle(window[0], window[1])];
        let paper = if matches!(underlay, Underlay::SeeThrough) { frame.concat() } else { frame[0].clone() };
        sheet.add(Tag::path(paper).set("fill", sheet.ink.paper).set("fill-rule", "evenodd"));
        sheet.add(Tag::new("clipPath").set("id", "window").add(Tag::path(frame[1].clone())));
        sheet.add(Tag::new("g").set("clip-path", "url(#window)").add(map.placed(origin, side / SQUARE)));
        sheet.add(Tag::path(frame[1].clone()).stroke(Rgb::LINE, 1.0));
        sheet.add(card.placed(Vec2::new(window[1].x + MARGIN, MARGIN), zoom));
        Ok(Diagram {
            svg: sheet.finish(size, for_print.then_some(INCH)),
            size,
            window,
            grid: (origin, side),
            for_print,
        })
    }
}
