//! The instanced draws of the props that one view may see.

use crate::render::gpu::DrawBatch;

#[derive(Default)]
pub(super) struct PropBatches {
    pub near: SurfaceBatches,
    /// These have the shaders for far things.
    pub far: SurfaceBatches,
    /// These stand in for the crowns that are only a few pixels across.
    pub impostors: BatchList,
}

/// The draws of each kind of surface.
#[derive(Default)]
pub(super) struct SurfaceBatches {
    pub limbs: BatchList,
    pub crowns: BatchList,
    pub rocks: BatchList,
}

#[derive(Default)]
pub(super) struct BatchList(pub Vec<DrawBatch>);

impl BatchList {
    /// Adds an instance to the last draw if it continues that, and otherwise starts a new draw.
    pub(super) fn push(&mut self, mesh: usize, lod: usize, instance: u32) {
        if let Some(last) = self.0.last_mut()
            && (last.mesh, last.lod, last.instances.end) == (mesh, lod, instance)
        {
            last.instances.end += 1;
        } else {
            self.0.push(DrawBatch {
                mesh,
                lod,
                instances: instance..instance + 1,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_consecutive_instances_of_one_mesh_share_a_draw() {
        let mut list = BatchList::default();
        for (mesh, lod, instance) in [(1, 0, 4), (1, 0, 5), (1, 0, 7), (2, 0, 8), (2, 1, 9)] {
            list.push(mesh, lod, instance);
        }
        let ranges = Vec::from_iter(list.0.into_iter().map(|batch| batch.instances));
        assert_eq!(ranges, [4..6, 7..8, 8..9, 9..10]);
    }
}
