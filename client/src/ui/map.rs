//! The map on the results page: the land, with everyone's route and catches.

use egui::{Color32, ColorImage, Rect, Sense, Shape, Stroke, TextureHandle, Ui, Vec2};
use glam::{DVec2, Vec3};
use korok_assets::palette::PALETTE;
use korok_shared::{
    math::smoothstep,
    protocol::RaceOutcome,
    world::{BEACH_TOP_METRES, CLIFF_SLOPE, GROVE_MOISTURE, Terrain},
};

use super::{
    Hud, guides,
    style::{self, CREAM, INK},
};

const SIDE_POINTS: f32 = 290.0;
const TEXELS: usize = 128;
/// From the middle of the smallest map to its edge, in metres.
const LEAST_REACH: f64 = 120.0;

/// The picture of the land, which is painted once for each race.
#[derive(Default)]
pub(super) struct Map {
    painted: Option<(DVec2, f64, TextureHandle)>,
}

impl Map {
    pub(super) fn show(&mut self, ui: &mut Ui, hud: &Hud, outcome: &RaceOutcome) {
        let place = |&at: &[i16; 2]| DVec2::from(at.map(f64::from));
        let points = || {
            outcome
                .routes
                .iter()
                .flat_map(|it| it.path.iter().chain(&it.catches))
                .map(place)
        };
        let (low, high) = (
            points().fold(DVec2::ZERO, DVec2::min),
            points().fold(DVec2::ZERO, DVec2::max),
        );
        let (middle, reach) = (
            (low + high) / 2.0,
            (0.58 * (high - low).max_element()).max(LEAST_REACH),
        );
        let centre = hud.board.clearing + middle;
        self.painted
            .take_if(|(painted, its_reach, _)| (*painted, *its_reach) != (centre, reach));
        let (.., texture) = self.painted.get_or_insert_with(|| {
            let land = paint(hud.world.terrain(), centre, reach);
            (
                centre,
                reach,
                ui.ctx()
                    .load_texture("map", land, egui::TextureOptions::LINEAR),
            )
        });

        let (rect, _) = ui.allocate_exact_size(Vec2::splat(SIDE_POINTS), Sense::hover());
        egui::Image::new(&*texture)
            .corner_radius(12)
            .paint_at(ui, rect);
        let on_map = |at: DVec2| on_map(rect, (at - middle) / reach);
        let racers = || outcome.standings.iter().zip(&outcome.routes).rev();
        for ((_, player), route) in racers() {
            let path: Vec<_> = route.path.iter().map(place).map(on_map).collect();
            ui.painter()
                .add(Shape::line(path.clone(), Stroke::new(4.5, CREAM)));
            ui.painter().add(Shape::line(
                path,
                Stroke::new(2.5, style::player_colour(player.colour)),
            ));
        }
        for ((_, player), route) in racers() {
            for at in route.catches.iter().map(place).map(on_map) {
                ui.painter().circle(
                    at,
                    5.0,
                    style::player_colour(player.colour),
                    Stroke::new(1.5, INK),
                );
            }
        }
        guides::flag(ui.painter(), on_map(DVec2::ZERO) + Vec2::new(4.0, -9.0));
    }
}

/// North is up. `at` is from -1 to 1 each way.
fn on_map(rect: Rect, at: DVec2) -> egui::Pos2 {
    rect.center() + Vec2::new(at.x as f32, at.y as f32) * SIDE_POINTS / 2.0
}

fn paint(terrain: &Terrain, centre: DVec2, reach: f64) -> ColorImage {
    let cell = 2.0 * reach / TEXELS as f64;
    let colour = |name: &str| PALETTE.land[name].0;
    let texel = |index: usize| {
        let at =
            centre - reach + DVec2::new((index % TEXELS) as f64, (index / TEXELS) as f64) * cell;
        let height = terrain.height(at);
        let slope = (height - terrain.height(at - cell * 0.7)) / cell;
        let layers = [
            (
                colour("grove_floor"),
                smoothstep(-0.01, 0.03, terrain.moisture(at) - GROVE_MOISTURE),
            ),
            (
                colour("rock"),
                smoothstep(0.6, 1.0, slope.abs() / CLIFF_SLOPE),
            ),
            (
                colour("sand"),
                smoothstep(BEACH_TOP_METRES + 0.3, BEACH_TOP_METRES - 0.3, height),
            ),
            (colour("shallows"), smoothstep(0.2, -0.2, height)),
            (Vec3::new(0.05, 0.3, 0.55), smoothstep(-1.0, -9.0, height)),
        ];
        let ground = layers
            .into_iter()
            .fold(colour("grass"), |under, (over, share)| {
                under.lerp(over, share as f32)
            });
        let relief = if height > 0.0 {
            1.0 + slope.clamp(-0.5, 0.5) as f32
        } else {
            1.0
        };
        let [red, green, blue] = (ground * relief).lerp(Vec3::splat(0.9), 0.14).to_array();
        Color32::from(egui::Rgba::from_rgb(red, green, blue))
    };
    ColorImage::new([TEXELS; 2], (0..TEXELS * TEXELS).map(texel).collect())
}
