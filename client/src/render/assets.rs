//! The meshes and textures that a renderer draws with, and the background jobs that generate them.

use korok_assets::{
    clouds,
    mesh::{Mesh, SolidVertex},
    model::{ModelId, SkinVertex},
    plant::{Impostor, Plant, SortedCrown},
    rock::{outcrop_mesh, rock_mesh},
    texture::{FoliageSprite, Image, noise_texture, sprite_texture, stone_texture},
};
use korok_shared::world::{OUTCROP_SHAPES, ROCK_SHAPES, Species, TREE_VARIANTS};
use serde::{Deserialize, Serialize};

use crate::platform::{Job, run_job};

pub(crate) struct RenderAssets {
    pub(super) textures: GlobalTextures,
    pub(super) props: PropAssets,
    /// The meshes of each of [`ModelId::ALL`], one for each variant.
    pub(super) models: Vec<Vec<Mesh<SkinVertex>>>,
}

/// The textures that every pass may sample.
#[derive(Serialize, Deserialize)]
pub(crate) struct GlobalTextures {
    pub noise: Image,
    pub stone: Image,
    pub cloud_shadows: Image,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PropAssets {
    /// The plants, in the order that the culler numbers them: trees by species, then bushes.
    pub plants: Vec<PlantAssets>,
    /// The rocks, and then the outcrops.
    pub rocks: Vec<Mesh<SolidVertex>>,
    pub sprites: Vec<Image>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PlantAssets {
    pub limbs: Mesh<SolidVertex>,
    pub crown: SortedCrown,
    pub impostor: Impostor,
    pub height_metres: f32,
}

impl RenderAssets {
    /// Generates everything, and calls `report_progress` with numbers from 0 to 1.
    pub(crate) async fn generate(report_progress: impl Fn(f32)) -> Self {
        // Every job is started before any is waited for, so that a pool of Workers shares them.
        let model_jobs =
            Vec::from_iter((0..ModelId::ALL.len()).map(|index| run_job(ModelJob(index))));
        report_progress(0.2);
        let props = run_job(PropAssetsJob);
        let textures = run_job(GlobalTexturesJob);

        let mut models = Vec::new();
        for job in model_jobs {
            models.push(job.await);
            report_progress(0.2 + 0.6 * models.len() as f32 / ModelId::ALL.len() as f32);
        }
        Self {
            textures: textures.await,
            props: props.await,
            models,
        }
    }
}

/// Sculpts the model with this index in [`ModelId::ALL`].
#[derive(Serialize, Deserialize)]
pub(crate) struct ModelJob(usize);

impl Job for ModelJob {
    const NAME: &str = "model";
    type Output = Vec<Mesh<SkinVertex>>;

    fn run(self) -> Self::Output {
        ModelId::ALL[self.0].build_meshes()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PropAssetsJob;

impl Job for PropAssetsJob {
    const NAME: &str = "props";
    type Output = PropAssets;

    fn run(self) -> PropAssets {
        let mut plants = Vec::new();
        for species in Species::ALL {
            plants.extend((0..TREE_VARIANTS).map(|variant| Plant::tree(species, variant)));
        }
        plants.extend((0..TREE_VARIANTS).map(Plant::bush));
        let sprites = FoliageSprite::ALL.map(sprite_texture);
        let prepare = |(index, plant): (usize, Plant)| PlantAssets {
            impostor: Impostor::bake(&plant.leaves, &sprites, index),
            crown: SortedCrown::new(plant.leaves),
            limbs: plant.limbs,
            height_metres: plant.height,
        };
        let rocks = (0..ROCK_SHAPES).map(rock_mesh);
        PropAssets {
            plants: plants.into_iter().enumerate().map(prepare).collect(),
            rocks: rocks.chain((0..OUTCROP_SHAPES).map(outcrop_mesh)).collect(),
            sprites: sprites.into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct GlobalTexturesJob;

impl Job for GlobalTexturesJob {
    const NAME: &str = "textures";
    type Output = GlobalTextures;

    fn run(self) -> GlobalTextures {
        GlobalTextures {
            noise: noise_texture(),
            stone: stone_texture(),
            cloud_shadows: clouds::shadow_texture(&clouds::generate_clouds()),
        }
    }
}
