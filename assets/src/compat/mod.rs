//! The names that release 0.1.0 made public, and that have since changed.
//!
//! Programs written against that release keep compiling. Nothing in this project uses these names.
//! Each public module re-exports the module here that has its name.

pub(crate) mod model;
pub(crate) mod sound;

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
