//! The numbers that shaders share with the code that feeds them.

use korok_assets::{
    clouds, daylight::SKY_TABLE_SIZE, model::SurfaceFinish, palette::PALETTE,
    plant::LEAF_CARD_LOD_FRACTIONS, texture::Sprite, weather,
};
use korok_shared::world;

/// Levels of the land's maps. Each has cells twice as wide as the one before, from one metre.
pub const CLIPMAP_LEVELS: usize = 6;
/// Cells along the side of a patch of terrain or water.
pub const PATCH_CELLS: u32 = 8;
/// Cells nearer than this, in metres, have four triangles to follow the ground that is walked on.
pub const SUBDIVIDED_RANGE_METRES: f32 = 40.0;
/// Above this height in metres, turf gives way to bare rock however gentle the slope.
pub const TURF_LINE_METRES: f32 = 140.0;
/// Every pattern painted on the world repeats within this many metres.
pub const PATTERN_PERIOD_METRES: f64 = 4096.0;
/// The shaders' clock wraps here. Waves whose rate is a multiple of 0.01 do not jump when it does.
pub const CLOCK_WRAP_SECONDS: f64 = 200.0 * std::f64::consts::PI;
/// The most shadow cascades that any preset has.
pub const MAX_CASCADES: usize = 4;
/// How far towards the light a caster may be from the cascade that it shades, in metres.
pub const SHADOW_CASTER_RANGE_METRES: f32 = 450.0;
/// The most figures that part the grass at once.
pub const MAX_GRASS_BENDERS: usize = 12;
/// Where a plant changes its level of detail, as multiples of the preset's leaf distance.
pub const LEAF_LOD_DISTANCES: [f32; 3] = [2.5, 6.0, 13.0];
/// Vertices of a curved blade of grass, and the indices that join them.
pub const BLADE_MESH: (u32, [u32; 15]) = (7, [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6]);
/// Blades are handed to the GPU in tufts of this many ranks of one cell.
pub const BLADES_PER_TUFT: u32 = 8;
/// The threads of a workgroup that places grass, one for each blade.
pub const GRASS_WORKGROUP_SIZE: u32 = 64;
/// Covers a blade's height and lean when it is tested against the view, in metres.
pub const BLADE_CULL_RADIUS_METRES: f32 = 1.2;
/// The most flowers on one cell of the grass field.
pub const FLOWERS_PER_CELL: u32 = 22;

/// The same numbers, as WGSL.
pub(crate) fn wgsl() -> String {
    let real = |value: f64| format!("{value:?}");
    let whole = |value: usize| format!("{value}u");
    let pair = |[x, y]: [f64; 2]| format!("vec2f({x:?}, {y:?})");
    let numbers = [
        ("MAP_LEVELS", whole(CLIPMAP_LEVELS)),
        ("PATCH_CELLS", whole(PATCH_CELLS as usize)),
        ("PATTERN_METRES", real(PATTERN_PERIOD_METRES)),
        ("WIND_DIRECTION", pair(weather::WIND_DIRECTION.into())),
        ("GUST_EDGES", pair(weather::GUST_THRESHOLDS.map(f64::from))),
        ("SURF_RATE", real(weather::SURF_RATE)),
        ("MAX_CASCADES", whole(MAX_CASCADES)),
        ("CASTER_REACH", real(SHADOW_CASTER_RANGE_METRES.into())),
        ("QUARTERED_METRES", real(SUBDIVIDED_RANGE_METRES.into())),
        ("TURF_LINE", real(TURF_LINE_METRES.into())),
        ("TUFT_BLADES", whole(BLADES_PER_TUFT as usize)),
        ("PLACING_THREADS", whole(GRASS_WORKGROUP_SIZE as usize)),
        ("BLADE_REACH", real(BLADE_CULL_RADIUS_METRES.into())),
        ("MAX_PUSHERS", whole(MAX_GRASS_BENDERS)),
        (
            "LEAF_LEVEL_DISTANCES",
            pair([0, 1].map(|it| LEAF_LOD_DISTANCES[it].into())),
        ),
        ("MIDDLE_LEAF_SHARE", real(LEAF_CARD_LOD_FRACTIONS[1].into())),
        ("BLADE_VERTICES", whole(BLADE_MESH.0 as usize)),
        ("BLADE_INDICES", whole(BLADE_MESH.1.len())),
        ("FLOWERS_PER_CELL", whole(FLOWERS_PER_CELL as usize)),
        ("BEACH_TOP", real(world::BEACH_TOP_METRES)),
        ("CLIFF_SLOPE", real(world::CLIFF_SLOPE)),
        ("GROVE_MOISTURE", real(world::GROVE_MOISTURE)),
        ("HEATH_MOISTURE", real(world::HEATH_MOISTURE)),
        ("CLOUD_FIELD_METRES", real(clouds::FIELD_SIZE_METRES.into())),
        ("CLOUD_BASE_METRES", real(clouds::BASE_HEIGHT_METRES.into())),
        ("SKY_TABLE_SIZE", pair(SKY_TABLE_SIZE.map(f64::from))),
        ("SPRITE_NEEDLE_MASS", whole(Sprite::NeedleMass as usize)),
        ("FINISH_TINTED", whole(SurfaceFinish::Tinted as usize)),
        ("FINISH_FACE", whole(SurfaceFinish::Face as usize)),
        ("FINISH_MASK", whole(SurfaceFinish::Mask as usize)),
        ("FINISH_BARK", whole(SurfaceFinish::Bark as usize)),
    ];
    let colours = PALETTE.land.iter().map(|(name, colour)| {
        let [red, green, blue] = colour.0.to_array();
        (
            format!("{}_COLOUR", name.to_uppercase()),
            format!("vec3f({red:?}, {green:?}, {blue:?})"),
        )
    });
    let all = numbers
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value))
        .chain(colours);
    all.map(|(name, value)| format!("const {name} = {value};\n"))
        .collect()
}
