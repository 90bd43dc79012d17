//! Simplifies a mesh by vertex clustering: the vertices that share a cell of a grid become one.
//!
//! Sculpting on a coarser grid would lose whatever is thinner than a cell. Here vertices that face
//! different ways are kept apart, so a leaf keeps its two sides and a stalk stays round.

use std::collections::{BTreeSet, HashMap};

use glam::Vec3;

use super::sculpt::{ModelPieceMesh, SkinVertex};

pub(super) fn cluster_vertices(mesh: &ModelPieceMesh, cell_metres: f32) -> ModelPieceMesh {
    let mut clusters: Vec<Vec<SkinVertex>> = Vec::new();
    let mut cluster_by_key = HashMap::new();
    let mut cluster_of_vertex = Vec::with_capacity(mesh.vertices.len());
    for vertex in &mesh.vertices {
        let cell = (vertex.position / cell_metres).floor().as_ivec3();
        let normal_octant = vertex.normal.is_negative_bitmask();
        let cluster = *cluster_by_key
            .entry((cell, normal_octant))
            .or_insert(clusters.len());
        if cluster == clusters.len() {
            clusters.push(Vec::new());
        }
        clusters[cluster].push(*vertex);
        cluster_of_vertex.push(cluster as u32);
    }

    // Triangles that have collapsed are dropped, and the set drops duplicates.
    let mut triangles = BTreeSet::new();
    for corners in mesh.indices.chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| cluster_of_vertex[corners[corner] as usize]);
        if a != b && b != c && c != a {
            triangles.insert([a, b, c]);
        }
    }
    ModelPieceMesh {
        vertices: clusters
            .iter()
            .map(|cluster| most_central(cluster))
            .collect(),
        indices: triangles.into_iter().flatten().collect(),
    }
}

/// The vertex nearest to a cluster's centroid. The centroid itself may not be on the surface.
fn most_central(cluster: &[SkinVertex]) -> SkinVertex {
    let sum: Vec3 = cluster.iter().map(|vertex| vertex.position).sum();
    let centroid = sum / cluster.len() as f32;
    let mut best = cluster[0];
    for vertex in cluster {
        if vertex.position.distance(centroid) < best.position.distance(centroid) {
            best = *vertex;
        }
    }
    best
}
