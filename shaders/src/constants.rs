//! The numbers that shaders share with the code that feeds them.

use korok_assets::{
    clouds, daylight::SKY_TABLE_SIZE, model::SurfaceFinish, palette::PALETTE, plant,
    texture::FoliageSprite, weather,
};
use korok_shared::world;

/// Levels of the land's clipmap. The finest has cells of one metre, and each next one doubles that.
pub const CLIPMAP_LEVELS: usize = 6;
/// Cells along the side of a patch of terrain or water.
pub const PATCH_CELLS: u32 = 8;
/// Water is nearly flat, so a cell of its mesh is this many of a patch's cells wide.
pub const WATER_CELL_STRIDE: u32 = 4;
/// Cells nearer than this have four triangles, to follow the ground that is walked on.
pub const SUBDIVIDED_RANGE_METRES: f32 = 40.0;
/// Above this height, turf gives way to bare rock however gentle the slope.
pub const TURF_LINE_METRES: f32 = 140.0;
/// Every pattern painted on the world repeats within this distance.
pub const PATTERN_PERIOD_METRES: f64 = 4096.0;
/// The shaders' clock wraps here. Waves whose rate is a multiple of 0.01 do not jump when it does.
pub const CLOCK_WRAP_SECONDS: f64 = 200.0 * std::f64::consts::PI;
/// The most shadow cascades that any preset has.
pub const MAX_CASCADES: usize = 4;
/// How far towards the light a shadow caster may be from the cascade that it shades.
pub const SHADOW_CASTER_RANGE_METRES: f32 = 450.0;
/// The sky's backdrop takes in this many times the width and the height that the camera does.
pub const SKY_BACKDROP_ZOOM_OUT: f32 = 1.15;
/// The most characters that bend the grass at once.
pub const MAX_GRASS_BENDERS: usize = 12;
/// Where a plant changes its level of detail, as multiples of the preset's leaf distance.
pub const LEAF_LOD_DISTANCES: [f32; 3] = [2.5, 6.0, 13.0];
/// Vertices of a curved blade of grass: three rows of two, and the tip.
pub const CURVED_BLADE_VERTICES: u32 = 7;
/// The triangles that join the vertices of a curved blade of grass.
pub const CURVED_BLADE_INDICES: [u32; 15] = [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6];
/// This many blades on a square metre cover it. Any more are short, and stand under the others, so
/// they need no curve.
pub const FULL_GRASS_DENSITY: f32 = 240.0;
/// Grass is handed to the GPU in tufts, each of this many consecutive blades of one cell.
pub const BLADES_PER_TUFT: u32 = 8;
/// Threads in a workgroup that places grass, one for each blade.
pub const GRASS_WORKGROUP_SIZE: u32 = 64;
/// The radius that covers a blade's height and lean in frustum culling.
pub const BLADE_CULL_RADIUS_METRES: f32 = 1.2;
/// The most flowers on one cell of the grass field.
pub const FLOWERS_PER_CELL: u32 = 22;

/// The shapes that the particle shader can draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParticleShape {
    /// A soft disc of light.
    Glow,
    /// A pointed leaf.
    Leaf,
    /// A thin ring.
    Bubble,
    /// A disc with a soft edge.
    Disc,
    /// A line that fades towards its far end.
    Streak,
    /// A length of a band with darker edges.
    Ribbon,
    /// A soft ring.
    Ripple,
    /// Two pairs of wings.
    Butterfly,
    /// A beam of light that fades at both ends.
    Shaft,
}

/// Returns WGSL declarations of these constants, of those that shaders need from other crates, and
/// of the palette's colours.
pub(crate) fn as_wgsl() -> String {
    let mut wgsl = WgslConstants::default();

    wgsl.uint("CLIPMAP_LEVELS", CLIPMAP_LEVELS);
    wgsl.uint("PATCH_CELLS", PATCH_CELLS as usize);
    wgsl.uint("WATER_CELL_STRIDE", WATER_CELL_STRIDE as usize);
    wgsl.float("SUBDIVIDED_RANGE_METRES", SUBDIVIDED_RANGE_METRES);
    wgsl.float("PATTERN_PERIOD_METRES", PATTERN_PERIOD_METRES);
    wgsl.float("TURF_LINE_METRES", TURF_LINE_METRES);
    wgsl.float("BEACH_TOP_METRES", world::BEACH_TOP_METRES);
    wgsl.float("LAKE_SHORE_TOP_METRES", world::LAKE_SHORE_TOP_METRES);
    wgsl.float("CLIFF_SLOPE", world::CLIFF_SLOPE);
    wgsl.float("GROVE_MOISTURE", world::GROVE_MOISTURE);
    wgsl.float("HEATH_MOISTURE", world::HEATH_MOISTURE);

    wgsl.vec2("WIND_DIRECTION", weather::WIND_DIRECTION.to_array());
    wgsl.vec2("GUST_THRESHOLDS", weather::GUST_THRESHOLDS);
    wgsl.float("SURF_RATE", weather::SURF_RATE);
    wgsl.float("SAIL_RATE", weather::SAIL_RATE);
    wgsl.float("CLOUD_FIELD_METRES", clouds::FIELD_SIZE_METRES);
    wgsl.float("CLOUD_BASE_METRES", clouds::BASE_HEIGHT_METRES);
    wgsl.vec2("SKY_TABLE_SIZE", SKY_TABLE_SIZE);
    wgsl.float("SKY_BACKDROP_ZOOM_OUT", SKY_BACKDROP_ZOOM_OUT);

    wgsl.uint("MAX_CASCADES", MAX_CASCADES);
    wgsl.float("SHADOW_CASTER_RANGE_METRES", SHADOW_CASTER_RANGE_METRES);

    wgsl.float("FULL_GRASS_DENSITY", FULL_GRASS_DENSITY);
    wgsl.uint("BLADES_PER_TUFT", BLADES_PER_TUFT as usize);
    wgsl.uint("GRASS_WORKGROUP_SIZE", GRASS_WORKGROUP_SIZE as usize);
    wgsl.float("BLADE_CULL_RADIUS_METRES", BLADE_CULL_RADIUS_METRES);
    wgsl.uint("MAX_GRASS_BENDERS", MAX_GRASS_BENDERS);
    wgsl.uint("BLADE_VERTICES", CURVED_BLADE_VERTICES as usize);
    wgsl.uint("BLADE_INDICES", CURVED_BLADE_INDICES.len());
    wgsl.uint("FLOWERS_PER_CELL", FLOWERS_PER_CELL as usize);

    let [middle_lod, far_lod, _] = LEAF_LOD_DISTANCES;
    wgsl.vec2("LEAF_LOD_DISTANCES", [middle_lod, far_lod]);
    wgsl.float(
        "MIDDLE_LOD_LEAF_FRACTION",
        plant::LEAF_CARD_LOD_FRACTIONS[1],
    );
    wgsl.float("FAR_MASS_SCALE", plant::FAR_MASS_SCALE);
    wgsl.float("LEAF_EDGE_COVERAGE", plant::LEAF_EDGE_COVERAGE);
    wgsl.float("LEAF_NORMAL_OUTWARD_BEND", plant::LEAF_NORMAL_OUTWARD_BEND);
    wgsl.float("LEAF_NORMAL_UPWARD_BEND", plant::LEAF_NORMAL_UPWARD_BEND);
    wgsl.float("IMPOSTOR_TEXELS", plant::Impostor::PICTURE_TEXELS);
    wgsl.uint("IMPOSTOR_GRID_SIDE", plant::Impostor::GRID_SIDE as usize);
    wgsl.uint("SPRITE_NEEDLE_MASS", FoliageSprite::NeedleMass as usize);

    wgsl.uint("FINISH_TINTED", SurfaceFinish::Tinted as usize);
    wgsl.uint("FINISH_FACE", SurfaceFinish::Face as usize);
    wgsl.uint("FINISH_MASK", SurfaceFinish::Mask as usize);
    wgsl.uint("FINISH_BARK", SurfaceFinish::Bark as usize);
    wgsl.uint("SHAPE_GLOW", ParticleShape::Glow as usize);
    wgsl.uint("SHAPE_LEAF", ParticleShape::Leaf as usize);
    wgsl.uint("SHAPE_BUBBLE", ParticleShape::Bubble as usize);
    wgsl.uint("SHAPE_DISC", ParticleShape::Disc as usize);
    wgsl.uint("SHAPE_STREAK", ParticleShape::Streak as usize);
    wgsl.uint("SHAPE_RIBBON", ParticleShape::Ribbon as usize);
    wgsl.uint("SHAPE_RIPPLE", ParticleShape::Ripple as usize);
    wgsl.uint("SHAPE_BUTTERFLY", ParticleShape::Butterfly as usize);
    wgsl.uint("SHAPE_SHAFT", ParticleShape::Shaft as usize);

    for (name, colour) in &PALETTE.land {
        let name = format!("{}_COLOUR", name.to_uppercase());
        wgsl.vec3(&name, colour.0.to_array());
    }
    wgsl.text
}

/// Writes `const` declarations. Floats are written with `{:?}`, which keeps the decimal point.
#[derive(Default)]
struct WgslConstants {
    text: String,
}

impl WgslConstants {
    fn uint(&mut self, name: &str, value: usize) {
        self.declare(name, &format!("{value}u"));
    }

    fn float(&mut self, name: &str, value: impl Into<f64>) {
        self.declare(name, &format!("{:?}", value.into()));
    }

    fn vec2(&mut self, name: &str, value: [impl Into<f64>; 2]) {
        let [x, y]: [f64; 2] = value.map(Into::into);
        self.declare(name, &format!("vec2f({x:?}, {y:?})"));
    }

    fn vec3(&mut self, name: &str, [x, y, z]: [f32; 3]) {
        self.declare(name, &format!("vec3f({x:?}, {y:?}, {z:?})"));
    }

    fn declare(&mut self, name: &str, value: &str) {
        self.text.extend(["const ", name, " = ", value, ";\n"]);
    }
}
