// The grass's second compute pass: shapes and lights the blades that were selected, and lists them
// for the indirect draws.
#include grass_candidate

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
@group(2) @binding(5) var<storage, read> selected: SelectedBlades;

// This is what `grass_selection.wgsl` writes.
struct SelectedBlades {
    workgroups: vec3u,
    count: u32,
    blades: array<u32>,
}

// Each thread handles one blade.
@compute @workgroup_size(GRASS_WORKGROUP_SIZE)
fn place_blades(@builtin(global_invocation_id) thread: vec3u) {
    let blade = unpack_candidate(selected.blades[thread.x]);
    let density = density_at(blade.distance);
    let unlit = build_blade(blade.root, blade.cell, blade.rank, blade.growth, density);
    let height = unpack2x16float(unlit.blade.size).x;
    let is_in_view = is_in_frustum(blade.root, 1.1 * height + 0.2);
    if thread.x < selected.count && height >= 0.02 && is_in_view {
        let is_canopy = f32(blade.rank) < cell_area() * FULL_GRASS_DENSITY;
        let sunlit = emit_blade(unlit, is_canopy && blade.distance < field.curved_range_metres);
        if blade.rank < FLOWERS_PER_CELL {
            maybe_emit_flower(unlit, sunlit, blade_random(blade.cell, blade.rank + 1000u).x);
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
