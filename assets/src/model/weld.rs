//! Makes a mesh coarser by welding together the vertices that share a cell of a grid.
//!
//! Sculpting on a coarser grid would lose whatever is thinner than a cell. Here vertices that face
//! different ways are kept apart, so a leaf keeps its two sides and a stalk stays round.

use std::collections::{BTreeSet, HashMap};

use glam::Vec3;

use super::SkinVertex;

pub(super) fn weld(
    vertices: &[SkinVertex],
    indices: &[u32],
    cell: f32,
) -> (Vec<SkinVertex>, Vec<u32>) {
    let (mut numbers, mut groups) = (HashMap::new(), Vec::<Vec<SkinVertex>>::new());
    let mut join = |vertex: &SkinVertex| {
        let key = (
            (vertex.position / cell).floor().as_ivec3(),
            vertex.normal.is_negative_bitmask(),
        );
        let number = *numbers.entry(key).or_insert(groups.len());
        groups.resize(numbers.len(), Vec::new());
        groups[number].push(*vertex);
        number as u32
    };
    let numbers: Vec<_> = vertices.iter().map(&mut join).collect();

    let triangles = indices
        .chunks(3)
        .map(|it| [0, 1, 2].map(|corner| numbers[it[corner] as usize]));
    let kept: BTreeSet<_> = triangles
        .filter(|[a, b, c]| a != b && b != c && c != a)
        .collect();
    (
        groups.iter().map(|group| most_central(group)).collect(),
        kept.into_iter().flatten().collect(),
    )
}

/// One of the group, not their mean, so that it is still on the surface.
fn most_central(group: &[SkinVertex]) -> SkinVertex {
    let middle = group.iter().map(|it| it.position).sum::<Vec3>() / group.len() as f32;
    let gap = |vertex: &SkinVertex| vertex.position.distance(middle);
    group.iter().fold(
        group[0],
        |best, it| if gap(it) < gap(&best) { *it } else { best },
    )
}
