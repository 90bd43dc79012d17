//! Every shader, with its entry points and its overridable constants.
//!
//! The tests hold these declarations to what naga finds in the WGSL.

#[cfg(test)]
mod tests;

use crate::shader::{ComputeEntry, FragmentEntry, Override, Shader, VertexEntry, WorldShader};

/// Defines a type for each shader, and lists them all for the tests.
///
/// A shader is written `Type("file")`, followed by `: WorldShader` if it is one.
macro_rules! shaders {
    ($(
        $(#[$doc:meta])*
        $shader:ident($file:literal) $(: $world:ident)? {
            $($constant:ident: $kind:ident = $name:literal,)+
        }
    )+) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug)]
            #[non_exhaustive]
            pub struct $shader;

            impl Shader for $shader {
                const NAME: &'static str = $file;
                const RAW_TEXT: &'static str = include_str!(concat!("../../wgsl/", $file, ".wgsl"));
            }

            $(impl $world for $shader {})?

            impl $shader {
                $(
                    #[doc = concat!("Names `", $name, "` in `", $file, ".wgsl`.")]
                    pub const $constant: $kind<Self> = $kind::new($name);
                )+
            }
        )+

        #[cfg(test)]
        fn declarations() -> Vec<tests::ShaderDeclaration> {
            vec![$(tests::ShaderDeclaration {
                name: $shader::NAME,
                raw_text: $shader::RAW_TEXT,
                items: vec![
                    $((tests::ShaderItemKind::$kind, $shader::$constant.name()),)+
                    $((tests::ShaderItemKind::Override, <$shader as $world>::REDUCED_SAMPLING.name()),)?
                    $((tests::ShaderItemKind::Override, <$shader as $world>::IS_FAR.name()),)?
                ],
            }),+]
        }
    };
}

shaders! {
    /// Downsamples and upsamples the frame, to blur it.
    BloomShader("bloom") {
        VERTEX: VertexEntry = "fullscreen_vertex",
        DOWNSAMPLE: FragmentEntry = "downsample",
        UPSAMPLE: FragmentEntry = "upsample",
    }

    /// Draws the billboards that clouds are made of.
    CloudShader("clouds"): WorldShader {
        IS_IN_BACKDROP: Override = "IS_IN_BACKDROP",
        VERTEX: VertexEntry = "vertex",
        FRAGMENT: FragmentEntry = "fragment",
    }

    /// Draws the flowers that [`GrassPlacementShader`] lists.
    FlowerShader("flowers"): WorldShader {
        VERTEX: VertexEntry = "vertex",
        FRAGMENT: FragmentEntry = "fragment",
    }

    /// Shades the crowns of trees and bushes.
    FoliageShader("foliage"): WorldShader {
        VERTEX: VertexEntry = "vertex",
        FRAGMENT: FragmentEntry = "fragment",
    }

    /// Draws crowns into the shadow maps.
    FoliageShadowShader("foliage_shadow"): WorldShader {
        VERTEX: VertexEntry = "shadow_vertex",
        FRAGMENT: FragmentEntry = "shadow_fragment",
    }

    /// Draws blades of grass.
    GrassShader("grass"): WorldShader {
        CURVED_VERTEX: VertexEntry = "curved_vertex",
        FLAT_VERTEX: VertexEntry = "flat_vertex",
        BASELINE_VERTEX: VertexEntry = "baseline_vertex",
        FRAGMENT: FragmentEntry = "fragment",
    }

    /// Thins and culls the field of grass.
    GrassSelectionShader("grass_selection"): WorldShader {
        SELECT_BLADES: ComputeEntry = "select_blades",
    }

    /// Shapes and lights the grass and flowers that [`GrassSelectionShader`] lists.
    GrassPlacementShader("grass_placement"): WorldShader {
        PLACE_BLADES: ComputeEntry = "place_blades",
    }

    /// Draws far crowns as one card each.
    ImpostorShader("impostors"): WorldShader {
        VERTEX: VertexEntry = "vertex",
        FRAGMENT: FragmentEntry = "fragment",
    }

    /// Draws the masonry, woodwork and sails of landmarks.
    LandmarkShader("landmarks"): WorldShader {
        VERTEX: VertexEntry = "vertex",
        SAIL_VERTEX: VertexEntry = "sail_vertex",
        SAIL_SHADOW_VERTEX: VertexEntry = "sail_shadow_vertex",
        MASONRY_FRAGMENT: FragmentEntry = "masonry_fragment",
        PAINT_FRAGMENT: FragmentEntry = "paint_fragment",
    }

    /// Draws skinned models and their outlines.
    ModelShader("models"): WorldShader {
        VERTEX: VertexEntry = "vertex",
        FRAGMENT: FragmentEntry = "fragment",
        OUTLINE_VERTEX: VertexEntry = "outline_vertex",
        OUTLINE_FRAGMENT: FragmentEntry = "outline_fragment",
        SHADOW_VERTEX: VertexEntry = "shadow_vertex",
    }

    /// Draws billboard particles.
    ParticleShader("particles"): WorldShader {
        VERTEX: VertexEntry = "vertex",
        FRAGMENT: FragmentEntry = "fragment",
    }

    /// Anti-aliases, tone-maps and dithers the HDR frame.
    PresentShader("present") {
        VERTEX: VertexEntry = "fullscreen_vertex",
        FRAGMENT: FragmentEntry = "fragment",
        USE_FXAA: Override = "USE_FXAA",
        REDUCED_SAMPLING: Override = "REDUCED_SAMPLING",
        TARGET_IS_SRGB: Override = "TARGET_IS_SRGB",
    }

    /// Draws the sky, the sun, the moon and the stars.
    SkyShader("sky"): WorldShader {
        VERTEX: VertexEntry = "vertex",
        FRAGMENT: FragmentEntry = "fragment",
        BACKDROP_VERTEX: VertexEntry = "backdrop_vertex",
        BACKDROP_FRAGMENT: FragmentEntry = "backdrop_fragment",
        HAS_STARS: Override = "HAS_STARS",
    }

    /// Draws rock and bark, of props and of landmarks.
    SolidPropShader("solid_props"): WorldShader {
        VERTEX: VertexEntry = "vertex",
        BARK_FRAGMENT: FragmentEntry = "bark_fragment",
        ROCK_FRAGMENT: FragmentEntry = "rock_fragment",
        FAR_VERTEX: VertexEntry = "far_vertex",
        FAR_FRAGMENT: FragmentEntry = "far_fragment",
        SHADOW_VERTEX: VertexEntry = "shadow_vertex",
    }

    /// Draws the ground.
    TerrainShader("terrain"): WorldShader {
        VERTEX: VertexEntry = "vertex",
        FRAGMENT: FragmentEntry = "fragment",
        SHADOW_VERTEX: VertexEntry = "shadow_vertex",
        TURF_VERTEX: VertexEntry = "turf_vertex",
        TURF_FRAGMENT: FragmentEntry = "turf_fragment",
        BED_VERTEX: VertexEntry = "bed_vertex",
        BED_FRAGMENT: FragmentEntry = "bed_fragment",
        HAS_ROCK: Override = "HAS_ROCK",
        HAS_SAND: Override = "HAS_SAND",
    }

    /// Draws ferns, reeds, logs, scree and the like.
    UndergrowthShader("undergrowth"): WorldShader {
        VERTEX: VertexEntry = "vertex",
        FRAGMENT: FragmentEntry = "fragment",
    }

    /// Scales a finished picture up to the size of the window.
    UpscaleShader("upscale") {
        VERTEX: VertexEntry = "fullscreen_vertex",
        FRAGMENT: FragmentEntry = "fragment",
    }

    /// Draws the water of waterfalls.
    WaterfallShader("waterfall"): WorldShader {
        VERTEX: VertexEntry = "vertex",
        FRAGMENT: FragmentEntry = "fragment",
    }

    /// Draws the sea and lakes.
    WaterShader("water"): WorldShader {
        HAS_SURF: Override = "HAS_SURF",
        VERTEX: VertexEntry = "vertex",
        FRAGMENT: FragmentEntry = "fragment",
    }
}
