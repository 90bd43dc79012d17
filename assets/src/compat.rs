//! The names that release 0.1.0 made public, and that have since changed.
//!
//! Programs written against that release keep compiling. Nothing in this project uses these names.
//! Each public module re-exports the module here that has its name.

pub(crate) mod clouds {
    use glam::{DVec2, Vec3};

    pub use crate::clouds::{BASE_HEIGHT_METRES as BASE_METRES, FIELD_SIZE_METRES as FIELD_METRES};
    use crate::{
        clouds::{Cloud, field_position, generate_clouds, shadow_texture},
        texture::Image,
    };

    /// The former name of [`field_position`].
    #[deprecated(since = "0.2.0", note = "use `field_position`")]
    pub fn in_field(at: DVec2, seconds: f64) -> DVec2 {
        field_position(at, seconds)
    }

    /// The former name of [`generate_clouds`].
    #[deprecated(since = "0.2.0", note = "use `generate_clouds`")]
    pub fn clouds() -> Vec<Cloud> {
        generate_clouds()
    }

    /// The former name of [`shadow_texture`].
    #[deprecated(since = "0.2.0", note = "use `shadow_texture`")]
    pub fn shadows(clouds: &[Cloud]) -> Image {
        shadow_texture(clouds)
    }

    impl Cloud {
        /// The former name of [`Self::offset_and_scale`].
        #[deprecated(since = "0.2.0", note = "use `offset_and_scale`")]
        pub fn seen_from(&self, in_field: DVec2) -> (Vec3, f32) {
            self.offset_and_scale(in_field)
        }
    }
}

pub(crate) mod model {
    use glam::Mat4;

    pub use crate::model::{BoneChannel as Move, SurfaceFinish as Finish};
    use crate::{
        mesh::Mesh,
        model::{Clip, Model, SkinVertex, UntypedPose},
    };

    impl Model {
        /// The former name of [`Self::variant_count`].
        #[deprecated(since = "0.2.0", note = "use `variant_count`")]
        pub fn variants(self) -> usize {
            self.variant_count()
        }

        /// The former name of [`Self::build_meshes`].
        #[deprecated(since = "0.2.0", note = "use `build_meshes`")]
        pub fn meshes(self) -> Vec<Mesh<SkinVertex>> {
            self.build_meshes()
        }

        /// The former name of [`Self::lod_for_triangle_size`].
        #[deprecated(since = "0.2.0", note = "use `lod_for_triangle_size`")]
        pub fn level_within(self, metres: f32) -> usize {
            self.lod_for_triangle_size(metres)
        }

        /// The model in its rest pose.
        #[deprecated(since = "0.2.0", note = "use `SkeletonPose::rest`")]
        pub fn posture(self) -> Posture {
            Posture(UntypedPose::rest(self))
        }
    }

    /// A pose whose clips and bones are looked up at run time. New code uses
    /// [`SkeletonPose`](crate::model::SkeletonPose), whose clips and bones are typed.
    pub struct Posture(UntypedPose);

    impl Posture {
        /// Adds `weight` of a clip, `phase` loops after its start, if the model has that clip.
        #[deprecated(since = "0.2.0", note = "use `SkeletonPose::add_clip`")]
        pub fn play(&mut self, clip: Clip, phase: f32, weight: f32) {
            self.0.add_clip(clip, phase, weight);
        }

        /// Moves one bone on top of the clips. Panics if the model has no bone of that name.
        #[deprecated(since = "0.2.0", note = "use `SkeletonPose::add_offset`")]
        pub fn nudge(&mut self, bone: &str, how: Move, amount: f32) {
            let index = self.0.bone_index(bone);
            self.0.add_offset(index, how, amount);
        }

        /// For each bone, the matrix that takes its vertices from the rest pose to this one.
        #[deprecated(since = "0.2.0", note = "use `SkeletonPose::bone_matrices`")]
        pub fn bones(&self) -> Vec<Mat4> {
            self.0.bone_matrices()
        }
    }
}

// These are all methods, so `palette` has nothing to re-export.
mod palette {
    use glam::Vec3;

    use crate::palette::Palette;

    impl Palette {
        /// The former name of [`Self::player_colour_count`].
        #[deprecated(since = "0.2.0", note = "use `player_colour_count`")]
        pub fn player_colours(&self) -> u8 {
            self.player_colour_count()
        }

        /// The former name of [`Self::player_colour`].
        #[deprecated(since = "0.2.0", note = "use `player_colour`")]
        pub fn player(&self, index: u8) -> Vec3 {
            self.player_colour(index)
        }

        /// The former name of [`Self::mask_colour`].
        #[deprecated(since = "0.2.0", note = "use `mask_colour`")]
        pub fn mask(&self, index: u32) -> Vec3 {
            self.mask_colour(index)
        }
    }
}

pub(crate) mod plant {
    pub use crate::plant::LEAF_CARD_LOD_FRACTIONS as LEAF_CARD_SHARES;
}

pub(crate) mod rock {
    use crate::{
        mesh::{Mesh, SolidVertex},
        rock::rock_mesh,
    };

    /// The former name of [`rock_mesh`].
    #[deprecated(since = "0.2.0", note = "use `rock_mesh`")]
    pub fn rock(shape: usize) -> Mesh<SolidVertex> {
        rock_mesh(shape)
    }
}

pub(crate) mod sound {
    use glam::Vec2;

    pub use crate::sound::{
        AmbienceParams as Elements, AmbienceSynth as Weather, BLOCK_FRAMES as BLOCK,
        MusicLayer as Layer, MusicTrack as Piece, Sequencer as Band, SoundEffect as Sound,
        StateVariableFilter as Filter, StereoBlock as Block,
    };
    use crate::sound::{
        AmbienceParams, AmbienceSynth, Fader, MusicLayer, Ramp, Reverb, Sequencer, SoundEffect,
        StateVariableFilter, StereoBlock, amplitude_at, pan_gains,
    };

    /// The former name of [`pan_gains`].
    #[deprecated(since = "0.2.0", note = "use `pan_gains`")]
    pub fn panned(pan: f32) -> Vec2 {
        pan_gains(pan)
    }

    /// The former name of [`amplitude_at`].
    #[doc(hidden)]
    #[deprecated(since = "0.2.0", note = "use `amplitude_at`")]
    pub fn strength_of(hertz: f32, samples: &[f32]) -> f32 {
        amplitude_at(hertz, samples)
    }

    impl AmbienceSynth {
        /// The former name of [`Self::mix_into`].
        #[deprecated(since = "0.2.0", note = "use `mix_into`")]
        pub fn play(&mut self, elements: AmbienceParams, out: &mut StereoBlock) {
            self.mix_into(elements, out);
        }
    }

    impl Fader {
        /// The former name of [`Self::ease_towards`].
        #[deprecated(since = "0.2.0", note = "use `ease_towards`")]
        pub fn towards(&mut self, wanted: f32, seconds: f32) -> Ramp {
            self.ease_towards(wanted, seconds)
        }
    }

    impl Reverb {
        /// The former name of [`Self::process`].
        #[deprecated(since = "0.2.0", note = "use `process`")]
        pub fn echo(&mut self, sent: &StereoBlock, out: &mut StereoBlock) {
            self.process(sent, out);
        }
    }

    impl Sequencer {
        /// The former name of [`Self::duration_seconds`].
        #[deprecated(since = "0.2.0", note = "use `duration_seconds`")]
        pub fn seconds(&self) -> f32 {
            self.duration_seconds()
        }

        /// The former name of [`Self::is_finished`].
        #[deprecated(since = "0.2.0", note = "use `is_finished`")]
        pub fn is_over(&self) -> bool {
            self.is_finished()
        }

        /// The former name of [`Self::mix_into`].
        #[deprecated(since = "0.2.0", note = "use `mix_into`")]
        pub fn play(&mut self, out: &mut StereoBlock, level_of: impl Fn(MusicLayer) -> Ramp) {
            self.mix_into(out, level_of);
        }
    }

    impl SoundEffect {
        /// The former name of [`Self::synthesise`].
        #[deprecated(since = "0.2.0", note = "use `synthesise`")]
        pub fn samples(self, take: u64) -> Vec<f32> {
            self.synthesise(take)
        }

        /// The former name of [`Self::range_metres`].
        #[deprecated(since = "0.2.0", note = "use `range_metres`")]
        pub fn metres(self) -> f64 {
            self.range_metres()
        }
    }

    impl StateVariableFilter {
        /// The former name of [`Self::low_pass`].
        #[deprecated(since = "0.2.0", note = "use `low_pass`")]
        pub fn low(&mut self, sample: f32) -> f32 {
            self.low_pass(sample)
        }

        /// The former name of [`Self::band_pass`].
        #[deprecated(since = "0.2.0", note = "use `band_pass`")]
        pub fn band(&mut self, sample: f32) -> f32 {
            self.band_pass(sample)
        }
    }
}

pub(crate) mod texture {
    pub use crate::texture::FoliageSprite as Sprite;
    use crate::texture::{FoliageSprite, Image, noise_texture, sprite_texture, stone_texture};

    /// The former name of [`noise_texture`].
    #[deprecated(since = "0.2.0", note = "use `noise_texture`")]
    pub fn noise() -> Image {
        noise_texture()
    }

    /// The former name of [`stone_texture`].
    #[deprecated(since = "0.2.0", note = "use `stone_texture`")]
    pub fn stone() -> Image {
        stone_texture()
    }

    /// The former name of [`sprite_texture`].
    #[deprecated(since = "0.2.0", note = "use `sprite_texture`")]
    pub fn sprite(sprite: FoliageSprite) -> Image {
        sprite_texture(sprite)
    }
}

pub(crate) mod weather {
    use glam::DVec2;

    pub use crate::weather::GUST_THRESHOLDS as GUST_EDGES;
    use crate::weather::{gust_strength, wave_run_up};

    /// The former name of [`gust_strength`].
    #[deprecated(since = "0.2.0", note = "use `gust_strength`")]
    pub fn gust(at: DVec2, seconds: f64) -> f32 {
        gust_strength(at, seconds)
    }

    /// The former name of [`wave_run_up`].
    #[deprecated(since = "0.2.0", note = "use `wave_run_up`")]
    pub fn wave(at: DVec2, seconds: f64) -> f32 {
        wave_run_up(at, seconds)
    }
}
