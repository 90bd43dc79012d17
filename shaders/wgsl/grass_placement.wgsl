// GPU-driven grass: a compute pass places, thins, culls and lights the field, and lists the blades
// that are left for the indirect draws.
#include grass_field

// The arguments of an indirect draw, as the graphics APIs lay them out.
struct DrawArgs {
    vertex_count: atomic<u32>,
    instance_count: u32,
    first_vertex: u32,
    first_instance: u32,
}

struct DrawIndexedArgs {
    index_count: atomic<u32>,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

// Each atomic count starts the frame at zero, and also allocates the slots of its list.
struct GrassDraws {
    curved: DrawIndexedArgs,
    flat: DrawArgs,
    flowers: DrawArgs,
}

@group(2) @binding(1) var<storage, read_write> curved_blades: array<Blade>;
@group(2) @binding(2) var<storage, read_write> flat_blades: array<Blade>;
@group(2) @binding(3) var<storage, read_write> flowers: array<Blade>;
@group(2) @binding(4) var<storage, read_write> draws: GrassDraws;
// Each tuft has a signed byte each for its cell's x and z, and then its index within the cell. The
// client's `render/passes/grass/tufts.rs` writes them.
@group(2) @binding(5) var<storage, read> tufts: array<u32>;

fn is_in_frustum(centre: vec3f, radius: f32) -> bool {
    let offset = centre - globals.eye;
    let slopes = vec2f(length(globals.right), length(globals.up));
    let off_axis = abs(vec2f(dot(offset, globals.right), dot(offset, globals.up))) / slopes;
    let outside = off_axis - dot(offset, globals.forward) * slopes;
    return all(outside < radius * sqrt(1.0 + slopes * slopes));
}

// Each thread handles one blade.
@compute @workgroup_size(GRASS_WORKGROUP_SIZE)
fn place_blades(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x / BLADES_PER_TUFT >= field.tuft_count {
        return;
    }
    let tuft = tufts[thread.x / BLADES_PER_TUFT];
    let cell = bitcast<vec2i>(vec2u(tuft << 24u, tuft << 16u)) >> vec2u(24u);
    let rank = (tuft >> 16u) * BLADES_PER_TUFT + thread.x % BLADES_PER_TUFT;
    let root_xz = blade_root_xz(cell, rank);
    let root = vec3f(root_xz.x, ground_height(root_xz), root_xz.y);
    let distance = length(root - globals.eye);

    // Shrinking follows the thinning alone, so that the nearest blades are all full grown.
    let area = field.cell_metres * field.cell_metres;
    let growth = ease(1.0, 0.7, (f32(rank) + 0.5) * distance * distance / (area * field.thinning));
    // A cell's number of blades is seldom whole, so each cell rounds it up or down at random.
    let rounding = unpack2x16unorm(hash_cell(cell + field.camera_cell)).x;
    let is_in_field = f32(rank) + rounding < area * field.density;
    if growth > 0.0 && is_in_field && is_in_frustum(root, BLADE_CULL_RADIUS_METRES) {
        let unlit = build_blade(root, cell, rank, growth, density_at(distance));
        let height = unpack2x16float(unlit.blade.size).x;
        if height >= 0.02 && is_in_frustum(root, 1.1 * height + 0.2) {
            let is_canopy = f32(rank) < area * FULL_GRASS_DENSITY;
            let sunlit = emit_blade(unlit, is_canopy && distance < field.curved_range_metres);
            if rank < FLOWERS_PER_CELL {
                maybe_emit_flower(unlit, sunlit, blade_random(cell, rank + 1000u).x);
            }
        }
    }
}

// Lights a blade, appends it to its list, and returns how sunlit its tip is.
fn emit_blade(unlit: UnlitBlade, is_curved: bool) -> f32 {
    let sunlit =
        mix(vec4f(blade_sunlight(unlit, 0.0)), vec4f(blade_sunlight(unlit, 1.0)), BLADE_ROWS);
    var blade = unlit.blade;
    blade.colours = vec4u(
        pack_colour(blade_colour(unlit, BLADE_ROWS.x, sunlit.x)),
        pack_colour(blade_colour(unlit, BLADE_ROWS.y, sunlit.y)),
        pack_colour(blade_colour(unlit, BLADE_ROWS.z, sunlit.z)),
        pack_colour(blade_colour(unlit, BLADE_ROWS.w, sunlit.w)),
    );
    if is_curved {
        curved_blades[atomicAdd(&draws.curved.index_count, BLADE_INDICES) / BLADE_INDICES] = blade;
    } else {
        flat_blades[atomicAdd(&draws.flat.vertex_count, 3u) / 3u] = blade;
    }
    return sunlit.w;
}

fn maybe_emit_flower(unlit: UnlitBlade, sunlit: f32, random: f32) {
    let point = pattern_position(unlit.blade.root).xz;
    let flower_cover = flower_patch(flower_noise(point), flower_kind(point), unlit.ground);
    if random < flower_cover.a + 0.006 * globals.flower_scale {
        let top = spine_point(unlit.blade, 1.0);
        var flower = unlit.blade;
        let stem = apply_lighting(globals.grass_cool_colour, top, UP, sunlit);
        let petals = apply_lighting(flower_cover.rgb, top, UP, 0.15 + 0.85 * sunlit);
        let centre = apply_lighting(FLOWER_HEART_COLOUR, top, UP, sunlit);
        flower.colours = vec4u(
            pack_colour(apply_fog(stem, unlit.fog)),
            pack_colour(apply_fog(petals, unlit.fog)),
            pack_colour(apply_fog(centre, unlit.fog)),
            0u,
        );
        flowers[atomicAdd(&draws.flowers.vertex_count, 9u) / 9u] = flower;
    }
}
