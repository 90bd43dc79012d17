//! Groups a skeleton's leaves into the few rounded lobes of a crown, by k-means clustering.

use glam::{Vec2, Vec3};

use super::lsystem::{FoliageKind, LSystem};

const K_MEANS_ITERATIONS: u32 = 6;

/// One mass of leaves: an ellipsoid on a broadleaf plant, or a cone on a pine.
pub(super) struct FoliageLobe {
    pub centre: Vec3,
    /// The horizontal radius and the vertical radius.
    pub radii: Vec2,
}

impl FoliageLobe {
    fn around(cluster: &[Vec3], system: &LSystem) -> Self {
        let centre = centroid(cluster);
        let total_distance: f32 = cluster.iter().map(|leaf| leaf.distance(centre)).sum();
        let spread = total_distance / cluster.len() as f32;
        let margin = system.lobe_margin_metres;
        let radii = match system.foliage {
            FoliageKind::Broad => Vec2::new(1.0, 0.8) * (spread + margin),
            FoliageKind::Needles => Vec2::new(1.9 * spread + 0.1, 0.9 * spread + margin),
        };
        Self { centre, radii }
    }

    pub(super) fn top(&self) -> f32 {
        self.centre.y + self.radii.y
    }
}

pub(super) fn cluster_leaves(leaves: &[Vec3], system: &LSystem) -> Vec<FoliageLobe> {
    // A pine's tiers are clustered by height alone.
    let axis_weights = match system.foliage {
        FoliageKind::Broad => Vec3::ONE,
        FoliageKind::Needles => Vec3::Y,
    };
    let mut centres = farthest_point_seeds(leaves, system.lobe_count, axis_weights);
    let mut clusters = Vec::new();
    for _ in 0..K_MEANS_ITERATIONS {
        clusters = vec![Vec::new(); centres.len()];
        for &leaf in leaves {
            let (index, _) = nearest_centre(&centres, leaf, axis_weights);
            clusters[index].push(leaf);
        }
        clusters.retain(|cluster| !cluster.is_empty());
        centres = clusters.iter().map(|cluster| centroid(cluster)).collect();
    }
    clusters
        .iter()
        .map(|cluster| FoliageLobe::around(cluster, system))
        .collect()
}

/// Picks the first centres by farthest-point sampling, so that they start well apart.
fn farthest_point_seeds(leaves: &[Vec3], count: usize, axis_weights: Vec3) -> Vec<Vec3> {
    let mut seeds = Vec::new();
    for _ in 0..count {
        let gap = |leaf: &Vec3| nearest_centre(&seeds, *leaf, axis_weights).1;
        if let Some(&farthest) = leaves.iter().max_by(|a, b| gap(a).total_cmp(&gap(b))) {
            seeds.push(farthest);
        }
    }
    seeds
}

/// Returns the index of the centre nearest to `leaf` and its distance, or zeros if there is none.
fn nearest_centre(centres: &[Vec3], leaf: Vec3, axis_weights: Vec3) -> (usize, f32) {
    centres
        .iter()
        .map(|&centre| ((centre - leaf) * axis_weights).length())
        .enumerate()
        .min_by(|(_, a), (_, b)| a.total_cmp(b))
        .unwrap_or((0, 0.0))
}

fn centroid(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len() as f32
}
