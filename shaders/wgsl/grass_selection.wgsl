// The grass's first compute pass: thins and culls the field, and lists the blades that are left.
//
// Most blades of the nearest cells are out of view. Packing the rest together (stream compaction)
// keeps every thread busy in the costly pass that follows.
#include grass_candidate

// Both counts start the frame at zero. The first three numbers are an indirect dispatch.
struct SelectedBlades {
    workgroups_x: atomic<u32>,
    workgroups_y: u32,
    workgroups_z: u32,
    count: atomic<u32>,
    blades: array<u32>,
}

// Each tuft is packed as its first blade. The client's `render/passes/grass/tufts.rs` writes them.
@group(2) @binding(1) var<storage, read> tufts: array<u32>;
@group(2) @binding(2) var<storage, read_write> selected: SelectedBlades;

// Each thread handles one blade.
@compute @workgroup_size(GRASS_WORKGROUP_SIZE)
fn select_blades(@builtin(global_invocation_id) thread: vec3u) {
    let tuft = thread.x / BLADES_PER_TUFT;
    let packed = tufts[tuft] + ((thread.x % BLADES_PER_TUFT) << 16u);
    let blade = unpack_candidate(packed);
    // A cell's number of blades is seldom whole, so each cell rounds it up or down at random.
    let rounding = unpack2x16unorm(hash_cell(blade.cell + field.camera_cell)).x;
    let is_in_field = f32(blade.rank) + rounding < cell_area() * field.density;
    let is_in_view = is_in_frustum(blade.root, BLADE_CULL_RADIUS_METRES);
    if tuft < field.tuft_count && is_in_field && is_in_view && blade.growth > 0.0 {
        let slot = atomicAdd(&selected.count, 1u);
        selected.blades[slot] = packed;
        if slot % GRASS_WORKGROUP_SIZE == 0u {
            atomicAdd(&selected.workgroups_x, 1u);
        }
    }
}
