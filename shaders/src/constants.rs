//! The numbers that shaders share with the code that feeds them.

use korok_assets::{
    clouds, daylight::SKY_TABLE_SIZE, model::Finish, palette::PALETTE, plant::LEAF_CARD_SHARES,
    texture::Sprite, weather,
};
use korok_shared::world;

/// Levels of the land's maps. Each has cells twice as wide as the one before, from one metre.
pub const MAP_LEVELS: usize = 6;
/// Cells along the side of a patch of terrain or water.
pub const PATCH_CELLS: u32 = 8;
/// Cells nearer than this, in metres, have four triangles to follow the ground that is walked on.
pub const QUARTERED_METRES: f32 = 40.0;
/// Above this height in metres, turf gives way to bare rock however gentle the slope.
pub const TURF_LINE: f32 = 140.0;
/// Every pattern painted on the world repeats within this many metres.
pub const PATTERN_METRES: f64 = 4096.0;
/// The shaders' clock wraps here. Waves whose rate is a multiple of 0.01 do not jump when it does.
pub const CLOCK_WRAP_SECONDS: f64 = 200.0 * std::f64::consts::PI;
/// The most shadow cascades that any preset has.
pub const MAX_CASCADES: usize = 4;
/// How far towards the light a caster may be from the cascade that it shades, in metres.
pub const CASTER_REACH: f32 = 450.0;
/// The most figures that part the grass at once.
pub const MAX_PUSHERS: usize = 12;
/// Where a plant changes its level of detail, as multiples of the preset's leaf distance.
pub const LEAF_LEVEL_DISTANCES: [f32; 3] = [2.5, 6.0, 13.0];
/// Vertices of a curved blade of grass, and the indices that join them.
pub const BLADE_MESH: (u32, [u32; 15]) = (7, [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6]);
/// Blades are handed to the GPU in tufts of this many ranks of one cell.
pub const TUFT_BLADES: u32 = 8;
/// The threads of a workgroup that places grass, one for each blade.
pub const PLACING_THREADS: u32 = 64;
/// Covers a blade's height and lean when it is tested against the view, in metres.
pub const BLADE_REACH: f32 = 1.2;
/// The most flowers on one cell of the grass field.
pub const FLOWERS_PER_CELL: u32 = 22;

/// The same numbers, as WGSL.
pub(crate) fn wgsl() -> String {
    let real = |value: f64| format!("{value:?}");
    let whole = |value: usize| format!("{value}u");
    let pair = |[x, y]: [f64; 2]| format!("vec2f({x:?}, {y:?})");
    let numbers = [
        ("MAP_LEVELS", whole(MAP_LEVELS)),
        ("PATCH_CELLS", whole(PATCH_CELLS as usize)),
        ("PATTERN_METRES", real(PATTERN_METRES)),
        ("WIND_DIRECTION", pair(weather::WIND_DIRECTION.into())),
        ("GUST_EDGES", pair(weather::GUST_EDGES.map(f64::from))),
        ("SURF_RATE", real(weather::SURF_RATE)),
        ("MAX_CASCADES", whole(MAX_CASCADES)),
        ("CASTER_REACH", real(CASTER_REACH.into())),
        ("QUARTERED_METRES", real(QUARTERED_METRES.into())),
        ("TURF_LINE", real(TURF_LINE.into())),
        ("TUFT_BLADES", whole(TUFT_BLADES as usize)),
        ("PLACING_THREADS", whole(PLACING_THREADS as usize)),
        ("BLADE_REACH", real(BLADE_REACH.into())),
        ("MAX_PUSHERS", whole(MAX_PUSHERS)),
        (
            "LEAF_LEVEL_DISTANCES",
            pair([0, 1].map(|it| LEAF_LEVEL_DISTANCES[it].into())),
        ),
        ("MIDDLE_LEAF_SHARE", real(LEAF_CARD_SHARES[1].into())),
        ("BLADE_VERTICES", whole(BLADE_MESH.0 as usize)),
        ("BLADE_INDICES", whole(BLADE_MESH.1.len())),
        ("FLOWERS_PER_CELL", whole(FLOWERS_PER_CELL as usize)),
        ("BEACH_TOP", real(world::BEACH_TOP)),
        ("CLIFF_SLOPE", real(world::CLIFF_SLOPE)),
        ("GROVE_MOISTURE", real(world::GROVE_MOISTURE)),
        ("HEATH_MOISTURE", real(world::HEATH_MOISTURE)),
        ("CLOUD_FIELD_METRES", real(clouds::FIELD_METRES.into())),
        ("CLOUD_BASE_METRES", real(clouds::BASE_METRES.into())),
        ("SKY_TABLE_SIZE", pair(SKY_TABLE_SIZE.map(f64::from))),
        ("SPRITE_NEEDLE_MASS", whole(Sprite::NeedleMass as usize)),
        ("FINISH_TINTED", whole(Finish::Tinted as usize)),
        ("FINISH_FACE", whole(Finish::Face as usize)),
        ("FINISH_MASK", whole(Finish::Mask as usize)),
        ("FINISH_BARK", whole(Finish::Bark as usize)),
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
