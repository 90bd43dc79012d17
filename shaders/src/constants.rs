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
/// Every pattern painted on the world repeats within this many metres.
pub const PATTERN_METRES: f64 = 4096.0;
/// The shaders' clock wraps here. Waves whose rate is a multiple of 0.01 do not jump when it does.
pub const CLOCK_WRAP_SECONDS: f64 = 200.0 * std::f64::consts::PI;
/// The most shadow cascades that any preset has.
pub const MAX_CASCADES: usize = 4;
/// The most figures that part the grass at once.
pub const MAX_PUSHERS: usize = 12;
/// Where a plant changes its level of detail, as multiples of the preset's leaf distance.
pub const LEAF_LEVEL_DISTANCES: [f32; 2] = [2.5, 6.0];
/// Vertices of a curved blade of grass, and the indices that join them.
pub const BLADE_MESH: (u32, [u32; 15]) = (7, [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6]);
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
        ("MAX_PUSHERS", whole(MAX_PUSHERS)),
        ("LEAF_LEVEL_DISTANCES", pair(LEAF_LEVEL_DISTANCES.map(f64::from))),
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
        (format!("{}_COLOUR", name.to_uppercase()), format!("vec3f({red:?}, {green:?}, {blue:?})"))
    });
    let all = numbers.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(colours);
    all.map(|(name, value)| format!("const {name} = {value};\n")).collect()
}
