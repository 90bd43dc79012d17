//! The names of release 0.1.0, kept for programs that were written against it.
//!
//! Nothing in the project uses them.

use crate::{catalogue, constants, shader::Shader};

/// The old name of [`CLIPMAP_LEVELS`](crate::CLIPMAP_LEVELS).
#[deprecated(note = "use `CLIPMAP_LEVELS`")]
pub const MAP_LEVELS: usize = constants::CLIPMAP_LEVELS;

/// The old name of [`SUBDIVIDED_RANGE_METRES`](crate::SUBDIVIDED_RANGE_METRES).
#[deprecated(note = "use `SUBDIVIDED_RANGE_METRES`")]
pub const QUARTERED_METRES: f32 = constants::SUBDIVIDED_RANGE_METRES;

/// The old name of [`TURF_LINE_METRES`](crate::TURF_LINE_METRES).
#[deprecated(note = "use `TURF_LINE_METRES`")]
pub const TURF_LINE: f32 = constants::TURF_LINE_METRES;

/// The old name of [`PATTERN_PERIOD_METRES`](crate::PATTERN_PERIOD_METRES).
#[deprecated(note = "use `PATTERN_PERIOD_METRES`")]
pub const PATTERN_METRES: f64 = constants::PATTERN_PERIOD_METRES;

/// The old name of [`SHADOW_CASTER_RANGE_METRES`](crate::SHADOW_CASTER_RANGE_METRES).
#[deprecated(note = "use `SHADOW_CASTER_RANGE_METRES`")]
pub const CASTER_REACH: f32 = constants::SHADOW_CASTER_RANGE_METRES;

/// The old name of [`MAX_GRASS_BENDERS`](crate::MAX_GRASS_BENDERS).
#[deprecated(note = "use `MAX_GRASS_BENDERS`")]
pub const MAX_PUSHERS: usize = constants::MAX_GRASS_BENDERS;

/// The old name of [`LEAF_LOD_DISTANCES`](crate::LEAF_LOD_DISTANCES).
#[deprecated(note = "use `LEAF_LOD_DISTANCES`")]
pub const LEAF_LEVEL_DISTANCES: [f32; 3] = constants::LEAF_LOD_DISTANCES;

/// The old name of [`BLADES_PER_TUFT`](crate::BLADES_PER_TUFT).
#[deprecated(note = "use `BLADES_PER_TUFT`")]
pub const TUFT_BLADES: u32 = constants::BLADES_PER_TUFT;

/// The old name of [`GRASS_WORKGROUP_SIZE`](crate::GRASS_WORKGROUP_SIZE).
#[deprecated(note = "use `GRASS_WORKGROUP_SIZE`")]
pub const PLACING_THREADS: u32 = constants::GRASS_WORKGROUP_SIZE;

/// The old name of [`BLADE_CULL_RADIUS_METRES`](crate::BLADE_CULL_RADIUS_METRES).
#[deprecated(note = "use `BLADE_CULL_RADIUS_METRES`")]
pub const BLADE_REACH: f32 = constants::BLADE_CULL_RADIUS_METRES;

/// Vertices of a curved blade of grass, and the indices that join them.
#[deprecated(note = "use `CURVED_BLADE_VERTICES` and `CURVED_BLADE_INDICES`")]
pub const BLADE_MESH: (u32, [u32; 15]) = (
    constants::CURVED_BLADE_VERTICES,
    constants::CURVED_BLADE_INDICES,
);

/// The entry points and overrides that a pipeline names, as they are now and as they were released.
const RELEASED_NAMES: [(&str, &str); 10] = [
    ("fn fullscreen_vertex(", "fn screen_vertex("),
    ("fn downsample(", "fn halve("),
    ("fn upsample(", "fn double("),
    ("fn baseline_vertex(", "fn every_vertex("),
    ("fn place_blades(", "fn place("),
    ("fn bark_fragment(", "fn bark("),
    ("fn rock_fragment(", "fn rock("),
    ("REDUCED_SAMPLING", "IS_FRUGAL"),
    ("USE_FXAA", "SMOOTH_EDGES"),
    ("BLOOM_WEIGHT", "BLOOM_SHARE"),
];

/// Returns the complete source of the shader that the release called `name`, with the release's
/// names for its entry points and overrides.
///
/// # Panics
///
/// Panics if the release had no such shader.
#[deprecated(note = "use `Shader::source` on the shader's type")]
pub fn source(name: &str) -> String {
    let mut source = match name {
        "bloom" => catalogue::BloomShader::source(),
        "clouds" => catalogue::CloudShader::source(),
        "figures" => catalogue::ModelShader::source(),
        "flowers" => catalogue::FlowerShader::source(),
        "foliage" => released_foliage(),
        "foliage_depth" => {
            let shadow = catalogue::FoliageShadowShader::RAW_TEXT.replace("#include leaf_card", "");
            catalogue::FoliageShader::source() + &shadow
        }
        "grass" => catalogue::GrassShader::source(),
        "grass_place" => catalogue::GrassPlacementShader::source(),
        "motes" => catalogue::ParticleShader::source(),
        "present" => catalogue::PresentShader::source(),
        "sky" => catalogue::SkyShader::source().replace("fn vertex(", "fn screen_vertex("),
        "solids" => catalogue::SolidPropShader::source(),
        "stretch" => catalogue::UpscaleShader::source(),
        "terrain" => catalogue::TerrainShader::source(),
        "water" => catalogue::WaterShader::source(),
        _ => panic!("there is no shader called {name}"),
    };
    for (current, released) in RELEASED_NAMES {
        source = source.replace(current, released);
    }
    source
}

/// The release had a fragment shader for near crowns, and another for far ones.
fn released_foliage() -> String {
    let mut source = catalogue::FoliageShader::source().replace(
        "@fragment\nfn fragment(in: Varyings) -> @location(0) vec4f",
        "fn fragment(in: Varyings) -> vec4f",
    );
    for name in ["near_fragment", "far_fragment"] {
        source += &format!(
            "@fragment fn {name}(in: Varyings) -> @location(0) vec4f {{ return fragment(in); }}\n"
        );
    }
    source
}

#[cfg(test)]
mod tests {
    #[test]
    #[allow(deprecated, reason = "this is the test of the deprecated function")]
    fn every_released_shader_still_has_its_released_entry_points() {
        let released = [
            ("bloom", "screen_vertex halve double"),
            ("clouds", "vertex fragment"),
            (
                "figures",
                "vertex shadow_vertex outline_vertex outline_fragment fragment",
            ),
            ("flowers", "vertex fragment"),
            ("foliage", "vertex near_fragment far_fragment"),
            (
                "foliage_depth",
                "vertex fragment shadow_vertex shadow_fragment",
            ),
            ("grass", "curved_vertex flat_vertex every_vertex fragment"),
            ("grass_place", "place"),
            ("motes", "vertex fragment"),
            ("present", "screen_vertex fragment"),
            (
                "sky",
                "screen_vertex fragment backdrop_vertex backdrop_fragment",
            ),
            (
                "solids",
                "shadow_vertex vertex far_vertex far_fragment bark rock",
            ),
            ("stretch", "screen_vertex fragment"),
            (
                "terrain",
                "shadow_vertex vertex fragment turf_vertex turf_fragment bed_vertex bed_fragment",
            ),
            ("water", "vertex fragment"),
        ];
        for (name, entry_points) in released {
            let module = naga::front::wgsl::parse_str(&super::source(name)).unwrap();
            let mut found: Vec<_> = module
                .entry_points
                .iter()
                .map(|entry| &entry.name)
                .collect();
            let mut expected: Vec<_> = entry_points.split(' ').collect();
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{name}");
        }
    }
}
