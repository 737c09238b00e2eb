//! A scene and a shot as an SVG or a PNG, with no display or graphics card.

mod card;
mod floor;
mod fog;
mod heights;
mod map;
mod raster;
mod shot;
mod strip;
mod svg;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

pub(crate) use self::floor::{Painting, floor};
use self::svg::{Ink, Sheet, Tag};
use crate::advice::{Coverage, CoverageOf};
use crate::grid::{Place, Square};
use crate::input::Problem;
use crate::maps::Bitmap;
use crate::odds::{Budget, Odds, Watch};
use crate::report::reasons;
use crate::scene::{PieceId, Scene, Version};
use crate::sim::{Action, Reach, Sim};
use crate::style::{Rgb, middle};

/// The map is drawn in units of the art, and then scaled.
const SQUARE: f32 = 64.0;
/// In pixels, of which SVG counts this many to an inch.
const INCH: f32 = 96.0;
const MARGIN: f32 = 20.0;
/// Near the start of each diagram's file, so that a later one may take its place unasked.
const SIGNATURE: &str = "throughshot-diagram";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub version: Version,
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

/// The pictures that a scene names.
#[derive(Clone, Copy)]
pub(crate) struct Pictures<'a> {
    pub underlay: Underlay<'a>,
    pub portraits: &'a Portraits,
}

/// Tokens' pictures, cut to shape, by the names that the scene gives them.
pub(crate) type Portraits = BTreeMap<Arc<str>, Bitmap>;

pub(crate) struct Diagram {
    pub svg: String,
    /// In pixels, as are the next two.
    pub size: Vec2,
    /// The top left and bottom right of the part of the map that is shown.
    pub window: [Vec2; 2],
    /// Where the map's own top left corner falls, and the side of a square.
    pub grid: (Vec2, f32),
    /// For the GM: what was asked for and is not in it.
    pub notes: Vec<String>,
    for_print: bool,
}

/// What is drawn. For the players, it has been worked out from the scene as they know it.
struct Subject<'a> {
    scene: &'a Scene,
    /// The same, with no wall's true thickness in it if that is a secret.
    map: &'a Scene,
    shot: Option<(Reach, Odds)>,
    coverage: Option<Coverage>,
    style: Style,
    /// While turns are being taken: the round, and whose turn it is if that may be told.
    turn: Option<(u32, Option<PieceId>)>,
}

impl Diagram {
    pub async fn draw(
        scene: &Scene,
        action: Option<Action>,
        style: Style,
        pictures: Pictures<'_>,
        watch: &Watch,
    ) -> Result<Self, Problem> {
        let known = (style.version == Version::Players).then(|| [scene.for_players(), scene.to_hand_out()]);
        let (real, [scene, map]) = (scene, known.as_ref().map_or([scene; 2], <[_; 2]>::each_ref));
        let secret =
            action.filter(|_| known.is_some()).and_then(|it| reasons::kept_from_players(real, scene, it));
        let (action, mut notes) = (action.filter(|_| secret.is_none()), Vec::from_iter(secret));
        let mut shot = None;
        if let Some(action) = action {
            let mut sim = Sim::new(scene);
            let reach = sim.reach(action)?;
            let odds = Odds::of(&mut sim, &reach, Budget::FULL, watch).await?;
            shot = Some((reach, odds.unwrap_or_default()));
        }
        let mut coverage = None;
        match style.field_of_fire {
            Some(of) if scene.piece(of.gun).is_some() => {
                coverage = Some(of.work_out(&mut Sim::new(scene), scene, watch).await?)
            }
            Some(of) => {
                notes.push(format!("The field of fire is left out: {} is hidden.", real.name_of(of.gun)))
            }
            None => {}
        }
        // Were only those in sight named, a pause with no name would give the others away.
        let turn = real.setting.turn.map(|it| {
            let who = scene
                .piece(it.who)
                .filter(|it| known.is_none() || real.side_of(it.id) == Some(&real.players_side()));
            (real.setting.rounds_played.saturating_add(1), who.map(|it| it.id))
        });
        Ok(Self { notes, ..Subject { scene, map, shot, coverage, style, turn }.lay_out(pictures)? })
    }

    /// Whether a file that starts with these bytes is a diagram, as it was written.
    pub fn made(start: &[u8]) -> bool {
        let is_signed =
            start[..start.len().min(120)].windows(SIGNATURE.len()).any(|it| it == SIGNATURE.as_bytes());
        is_signed && (start.starts_with(b"<svg ") || start.starts_with(b"\x89PNG"))
    }

    /// On paper it is 150 pixels to an inch. Otherwise it is reduced as far as it must be.
    pub fn png(&mut self) -> Result<Vec<u8>, Problem> {
        const DOTS: f32 = 150.0;
        let scale = if self.for_print {
            DOTS / INCH
        } else {
            (Bitmap::WIDEST as f32 / self.size.max_element()).min(1.5)
        };
        let drawing = raster::Drawing::new(&self.svg)?;
        let missing = drawing.letters_with_no_font();
        if !missing.is_empty() {
            self.notes.push(format!(
                "No font here has {missing:.20}, so a box stands for each. An SVG keeps them."
            ));
        }
        raster::png(drawing.pixmap(self.size * scale)?, self.for_print.then_some(DOTS), SIGNATURE)
    }

    /// RGBA rows, with the width and height that `scale` gives.
    pub fn pixels(&self, scale: f32) -> Result<(Vec<u8>, [u32; 2]), Problem> {
        let pixmap = raster::Drawing::new(&self.svg)?.pixmap(self.size * scale)?;
        let size = [pixmap.width(), pixmap.height()];
        Ok((pixmap.take_demultiplied(), size))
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

    fn lay_out(&self, Pictures { underlay, portraits }: Pictures<'_>) -> Result<Diagram, Problem> {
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
        sheet.portraits = portraits.clone();
        let map = sheet.group(|sheet| {
            map::backdrop(sheet, self.scene, underlay);
            map::patches(sheet, self.scene);
            heights::ground(sheet, self.scene);
            self.coverage.iter().for_each(|coverage| heights::field_of_fire(sheet, coverage));
            map::grid_and_walls(sheet, self.map, SQUARE / side);
            self.shot.iter().for_each(|(reach, _)| shot::shade(sheet, reach));
            heights::labels(sheet, self.map, SQUARE / side);
            fog::draw(sheet, self.scene);
            map::tokens(sheet, self.scene);
            map::dials(sheet, self);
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
            svg: sheet.finish(size, for_print.then_some(INCH), Some(SIGNATURE)),
            size,
            window,
            grid: (origin, side),
            notes: Vec::new(),
            for_print,
        })
    }
}
