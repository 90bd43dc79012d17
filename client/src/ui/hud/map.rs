//! The map beside the results: hill-shaded land, with its landmarks, and everyone's route and
//! catches. North is up.

use std::f64::consts::SQRT_2;

use egui::{
    Color32, ColorImage, Context, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, TextureHandle,
    Ui, Vec2, vec2,
};
use glam::{DVec2, Vec3};
use korok_assets::palette::PALETTE;
use korok_shared::{
    math::smoothstep,
    protocol::RaceOutcome,
    world::{BEACH_TOP_METRES, CLIFF_SLOPE, GROVE_MOISTURE, Terrain},
};

use crate::ui::{
    theme::{CREAM, INK, player_colour},
    view::HudView,
    widgets::icons,
};

const SIDE_POINTS: f32 = 290.0;
const SIDE_TEXELS: usize = 128;
/// The distance from the middle of the smallest map to its edge.
const MIN_HALF_SIDE_METRES: f64 = 120.0;
/// The map shows the routes of this many of the best, and the local player's.
const MAX_ROUTES: usize = 12;
/// Half of the map's side, as a share of the routes' extent. More than a half leaves a border.
const HALF_SIDE_PER_EXTENT: f64 = 0.58;
/// However far the routes go, landmarks are marked only this near to the middle.
const MAX_LANDMARK_RADIUS_METRES: f64 = 900.0;
const DEEP_WATER: Vec3 = Vec3::new(0.05, 0.3, 0.55);

/// The map's picture of the land, which is painted once for each race.
#[derive(Default)]
pub(super) struct RouteMap {
    land: Option<(MapArea, TextureHandle)>,
    /// The context that holds the picture. A new graphics device comes with a new one.
    context: Option<Context>,
}

/// The square of the world that a map shows.
#[derive(Clone, Copy, PartialEq)]
struct MapArea {
    centre: DVec2,
    half_side_metres: f64,
}

impl RouteMap {
    pub(super) fn draw(&mut self, ui: &mut Ui, hud: &HudView, outcome: &RaceOutcome) {
        // Routes are measured from the clearing in which the race started.
        let (low, high) = route_bounds(outcome);
        let middle = (low + high) / 2.0;
        let extent = (high - low).max_element();
        let area = MapArea {
            centre: hud.scoreboard.clearing + middle,
            half_side_metres: (HALF_SIDE_PER_EXTENT * extent).max(MIN_HALF_SIDE_METRES),
        };

        let texture = self.land_texture(ui.ctx(), hud.world.terrain(), area);
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(SIDE_POINTS), Sense::hover());
        egui::Image::new(texture)
            .corner_radius(12)
            .paint_at(ui, rect);

        let to_screen =
            |point: &[i16; 2]| area.project(hud.scoreboard.clearing + to_metres(point), rect);
        // The winner is drawn last, and so on top.
        let racers = outcome.standings.iter().zip(&outcome.routes).enumerate();
        let racers = racers
            .filter(|(rank, ((id, _), _))| *rank < MAX_ROUTES || *id == hud.local_player)
            .map(|(_, racer)| racer)
            .rev();
        let painter = ui.painter();
        for ((_, player), route) in racers.clone() {
            let colour = player_colour(player.colour);
            let path: Vec<_> = route.path.iter().map(to_screen).collect();
            painter.add(Shape::line(path.clone(), Stroke::new(4.5, CREAM)));
            painter.add(Shape::line(path, Stroke::new(2.5, colour)));
        }
        for ((_, player), route) in racers {
            let colour = player_colour(player.colour);
            for catch in &route.catches {
                painter.circle(to_screen(catch), 5.0, colour, Stroke::new(1.5, INK));
            }
        }
        icons::start_flag(painter, to_screen(&[0, 0]) + vec2(4.0, -9.0));
        draw_landmarks(painter, hud.world.terrain(), area, rect);
    }

    /// The picture of `area`, which is painted afresh if the last one showed another.
    fn land_texture(
        &mut self,
        context: &Context,
        terrain: &Terrain,
        area: MapArea,
    ) -> &TextureHandle {
        let is_of_other_area = self
            .land
            .as_ref()
            .is_some_and(|(painted, _)| *painted != area);
        if is_of_other_area || self.context.as_ref() != Some(context) {
            self.land = None;
            self.context = Some(context.clone());
        }
        let (_, texture) = self.land.get_or_insert_with(|| {
            let image = paint_land(terrain, area);
            (
                area,
                context.load_texture("map", image, egui::TextureOptions::LINEAR),
            )
        });
        texture
    }
}

impl MapArea {
    /// Where a position in the world is on a map that fills `rect`.
    fn project(self, position: DVec2, rect: Rect) -> Pos2 {
        let offset = (position - self.centre) / self.half_side_metres;
        rect.center() + vec2(offset.x as f32, offset.y as f32) * SIDE_POINTS / 2.0
    }
}

/// Marks and names the landmarks. A name that would cover another is left out.
fn draw_landmarks(painter: &Painter, terrain: &Terrain, area: MapArea, rect: Rect) {
    let radius_metres = (SQRT_2 * area.half_side_metres).min(MAX_LANDMARK_RADIUS_METRES);
    let mut labels: Vec<Rect> = Vec::new();
    for landmark in terrain.landmarks_within(area.centre, radius_metres) {
        let point = area.project(landmark.focus(), rect);
        if !rect.shrink(10.0).contains(point) {
            continue;
        }
        let diamond = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| point + way * 5.5);
        painter.add(Shape::convex_polygon(
            diamond.into(),
            INK,
            Stroke::new(1.5, CREAM),
        ));

        let name = painter.layout_no_wrap(landmark.name(), FontId::proportional(11.0), INK);
        let room = rect.shrink2(name.size() / 2.0 + Vec2::splat(6.0));
        let label = Rect::from_center_size(room.clamp(point - vec2(0.0, 15.0)), name.size());
        if !labels
            .iter()
            .any(|other| other.expand(3.0).intersects(label))
        {
            painter.rect_filled(label.expand2(vec2(3.0, 0.0)), 4, CREAM.gamma_multiply(0.8));
            painter.galley(label.min, name, INK);
            labels.push(label);
        }
    }
}

fn to_metres(route_point: &[i16; 2]) -> DVec2 {
    DVec2::from(route_point.map(f64::from))
}

/// The lowest and highest corners of a box round the start, every route and every catch.
fn route_bounds(outcome: &RaceOutcome) -> (DVec2, DVec2) {
    let mut low = DVec2::ZERO;
    let mut high = DVec2::ZERO;
    for route in &outcome.routes {
        for point in route.path.iter().chain(&route.catches) {
            low = low.min(to_metres(point));
            high = high.max(to_metres(point));
        }
    }
    (low, high)
}

fn paint_land(terrain: &Terrain, area: MapArea) -> ColorImage {
    let texel_metres = 2.0 * area.half_side_metres / SIDE_TEXELS as f64;
    let corner = area.centre - area.half_side_metres;
    let mut texels = Vec::with_capacity(SIDE_TEXELS * SIDE_TEXELS);
    for row in 0..SIDE_TEXELS {
        for column in 0..SIDE_TEXELS {
            let position = corner + DVec2::new(column as f64, row as f64) * texel_metres;
            texels.push(land_colour(terrain, position, texel_metres));
        }
    }
    ColorImage::new([SIDE_TEXELS; 2], texels)
}

fn land_colour(terrain: &Terrain, position: DVec2, texel_metres: f64) -> Color32 {
    let height = terrain.height(position);
    // The slope is measured from the north-west, which is where the light seems to come from.
    let slope = (height - terrain.height(position - texel_metres * 0.7)) / texel_metres;
    let grove_share = smoothstep(-0.01, 0.03, terrain.moisture(position) - GROVE_MOISTURE);
    let rock_share = smoothstep(0.6, 1.0, slope.abs() / CLIFF_SLOPE);
    let sand_share = smoothstep(BEACH_TOP_METRES + 0.3, BEACH_TOP_METRES - 0.3, height);

    let palette = |name: &str| PALETTE.land[name].0;
    let mut ground = palette("grass");
    for (layer, share) in [
        (palette("grove_floor"), grove_share),
        (palette("rock"), rock_share),
        (palette("sand"), sand_share),
        (palette("shallows"), smoothstep(0.2, -0.2, height)),
        (DEEP_WATER, smoothstep(-1.0, -9.0, height)),
    ] {
        ground = ground.lerp(layer, share as f32);
    }

    let hill_shading = if height > 0.0 {
        1.0 + slope.clamp(-0.5, 0.5) as f32
    } else {
        1.0
    };
    let paled = (ground * hill_shading).lerp(Vec3::splat(0.9), 0.14);
    egui::Rgba::from_rgb(paled.x, paled.y, paled.z).into()
}
