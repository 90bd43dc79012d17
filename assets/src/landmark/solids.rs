//! Meshes a landmark's solids. Faces that are buried are left out, and ambient occlusion is baked
//! into the colours of the vertices.

use glam::{DVec3, Vec3};
use korok_shared::{
    math::{Rng, smoothstep},
    world::{Convex, Material, Shape, Solid},
};

use super::{Finish, LandmarkDetail, limb};
use crate::{
    mesh::{Mesh, SolidVertex},
    palette::PALETTE,
    polyhedron::{self, Face, FaceCorner},
    random::RngExt,
};

/// Occlusion is judged by how near other solids come to a point this far out from the surface.
const OCCLUSION_REACH_METRES: f64 = 1.4;
/// A point that is wholly enclosed keeps this much of its colour. Shade leans blue.
const OCCLUDED_TINT: Vec3 = Vec3::new(0.5, 0.53, 0.62);
/// A solid that is smaller than this has no bevel, and hides nothing.
const MIN_BEVELLED_RADIUS_METRES: f64 = 1.9;
/// The shader takes a colour that is brighter than white for a lamp's.
const LAMP_BRIGHTNESS: f32 = 4.0;

pub(super) struct SolidMesher<'a> {
    drawn: Vec<(&'a Solid, Material)>,
    detail: LandmarkDetail,
    ground_y: &'a dyn Fn(DVec3) -> f64,
}

impl<'a> SolidMesher<'a> {
    pub(super) fn new(
        solids: &'a [Solid],
        detail: LandmarkDetail,
        ground_y: &'a dyn Fn(DVec3) -> f64,
    ) -> Self {
        let drawn = solids
            .iter()
            .filter(|solid| detail == LandmarkDetail::Near || !solid.is_detail)
            .filter_map(|solid| Some((solid, solid.material?)))
            .collect();
        Self {
            drawn,
            detail,
            ground_y,
        }
    }

    /// Builds one mesh of all the solids that have a finish.
    pub(super) fn mesh(&self, finish: Finish) -> Mesh<SolidVertex> {
        let mut mesh = Mesh::new();
        for &(solid, material) in &self.drawn {
            if finish_of(material) != finish {
                continue;
            }
            let neighbours = self.large_neighbours(solid);
            let colour = colour_of(solid, material);
            let vertex = |corner: FaceCorner| {
                let position = corner.position + solid.centre;
                let tint = match material {
                    Material::Lamp => Vec3::ONE,
                    _ => occlusion_tint(position, corner.normal, &neighbours),
                };
                FaceCorner { position, ..corner }.to_vertex(colour * tint)
            };
            match &solid.shape {
                Shape::Limb(joints) => limb::add_tube(&mut mesh, joints, self.detail, vertex),
                Shape::Convex(convex) => {
                    let is_bevelled = self.detail == LandmarkDetail::Near
                        && solid.radius > MIN_BEVELLED_RADIUS_METRES;
                    for face in self.visible_faces(solid, convex, &neighbours) {
                        if is_bevelled {
                            face.add_bevelled(&mut mesh, vertex);
                        } else {
                            face.add_plain(&mut mesh, 0.35, vertex);
                        }
                    }
                }
            }
        }
        mesh.end_level();
        mesh
    }

    fn large_neighbours(&self, solid: &Solid) -> Vec<&'a Solid> {
        let is_neighbour = |other: &&Solid| {
            let reach = solid.radius + other.radius + 2.0 * OCCLUSION_REACH_METRES;
            other.radius > MIN_BEVELLED_RADIUS_METRES
                && other.centre.distance(solid.centre) < reach
                && !std::ptr::eq(*other, solid)
        };
        let solids = self.drawn.iter().map(|&(other, _)| other);
        solids.filter(is_neighbour).collect()
    }

    fn visible_faces(&self, solid: &Solid, convex: &Convex, neighbours: &[&Solid]) -> Vec<Face> {
        let mut facets = convex.facets.clone();
        if self.detail == LandmarkDetail::Near {
            facets.extend(&convex.chips);
        }
        let mut faces = polyhedron::faces(&facets);
        faces.retain(|face| {
            let corners = || {
                face.corners
                    .iter()
                    .map(|corner| corner.position + solid.centre)
            };
            let is_inside = |other: &&Solid| {
                matches!(other.shape, Shape::Convex(_))
                    && corners().all(|corner| other.signed_distance(corner) < -0.01)
            };
            // Far land is drawn coarsely, and may lie a little below its true height.
            let is_underground = |corner: DVec3| corner.y < (self.ground_y)(corner) - 1.5;
            !neighbours.iter().any(is_inside) && !corners().all(is_underground)
        });
        faces
    }
}

fn occlusion_tint(position: DVec3, normal: DVec3, neighbours: &[&Solid]) -> Vec3 {
    let probe = position + normal * OCCLUSION_REACH_METRES;
    let distances = neighbours.iter().map(|solid| solid.signed_distance(probe));
    let clearance = distances.fold(OCCLUSION_REACH_METRES, f64::min);
    let openness = smoothstep(-0.6, 1.0, clearance / OCCLUSION_REACH_METRES);
    OCCLUDED_TINT.lerp(Vec3::ONE, openness as f32)
}

fn finish_of(material: Material) -> Finish {
    match material {
        Material::Rock => Finish::Rock,
        Material::Masonry => Finish::Masonry,
        Material::Bark => Finish::Bark,
        Material::Timber
        | Material::Plaster
        | Material::Slate
        | Material::Canvas
        | Material::Opening
        | Material::Lamp => Finish::Paint,
    }
}

/// The material's colour, varied a little from one solid to the next.
fn colour_of(solid: &Solid, material: Material) -> Vec3 {
    let mut rng = Rng::new(&solid.centre.to_array().map(f64::to_bits));
    let palette = |name: &str| PALETTE.land[name].0;
    let colour = match material {
        Material::Rock => Vec3::ONE,
        // A wall that is faced with stones shows as the mortar between them, and from afar as
        // their average.
        Material::Masonry if solid.radius > 5.0 => return palette("masonry") * 0.8,
        Material::Masonry => palette("masonry").lerp(palette("rock"), rng.range_f32(0.0, 0.5)),
        Material::Bark => palette("bark"),
        Material::Timber => palette("timber"),
        Material::Plaster => return palette("plaster"),
        Material::Slate => palette("slate"),
        Material::Canvas => return palette("canvas"),
        Material::Opening => palette("ink"),
        Material::Lamp => return palette("lamp") * LAMP_BRIGHTNESS,
    };
    colour * rng.range_f32(0.86, 1.1)
}
