// Places, thins, culls and lights the field, and lists what is left for the indirect draws.
#include sprout

// The arguments of three indirect draws. Each count starts the frame at zero.
struct Draws {
    curved_indices: atomic<u32>,
    curved_rest: array<u32, 4>,
    flat_vertices: atomic<u32>,
    flat_rest: array<u32, 3>,
    flower_vertices: atomic<u32>,
    flower_rest: array<u32, 3>,
}

@group(2) @binding(1) var<storage, read_write> curved: array<Blade>;
@group(2) @binding(2) var<storage, read_write> flat: array<Blade>;
@group(2) @binding(3) var<storage, read_write> flowers: array<Blade>;
@group(2) @binding(4) var<storage, read_write> draws: Draws;
// From `render/grass/tufts.rs`: a byte each for a cell's x and z, then which tuft of it this is.
@group(2) @binding(5) var<storage, read> tufts: array<u32>;

fn in_view(centre: vec3f, radius: f32) -> bool {
    let offset = centre - globals.eye;
    let slopes = vec2f(length(globals.right), length(globals.up));
    let aside = abs(vec2f(dot(offset, globals.right), dot(offset, globals.up))) / slopes;
    let outside = aside - dot(offset, globals.forward) * slopes;
    return all(outside < radius * sqrt(1.0 + slopes * slopes));
}

// One thread takes one blade.
@compute @workgroup_size(PLACING_THREADS)
fn place(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x / TUFT_BLADES >= field.tuft_count {
        return;
    }
    let tuft = tufts[thread.x / TUFT_BLADES];
    let cell = bitcast<vec2i>(vec2u(tuft << 24u, tuft << 16u)) >> vec2u(24u);
    let rank = (tuft >> 16u) * TUFT_BLADES + thread.x % TUFT_BLADES;
    let spot = blade_spot(cell, rank);
    let root = vec3f(spot.x, ground_height(spot), spot.y);
    let distance = length(root - globals.eye);

    // Shrinking follows the thinning alone, so that the nearest blades are all full grown.
    let area = field.cell_metres * field.cell_metres;
    let growth = ease(1.0, 0.7, (f32(rank) + 0.5) * distance * distance / (area * field.thinning));
    // A cell's share of the field is seldom whole, so each rounds it by its own luck.
    let rounding = unpack2x16unorm(hash_cell(cell + field.camera_cell)).x;
    let is_in_field = f32(rank) + rounding < area * field.density;
    if growth > 0.0 && is_in_field && in_view(root, BLADE_REACH) {
        let sprout = grow_blade(root, cell, rank, growth, density_at(distance));
        let height = unpack2x16float(sprout.blade.size).x;
        if height >= 0.02 && in_view(root, 1.1 * height + 0.2) {
            let sunlit = sow(sprout, distance < field.curved_metres);
            if rank < FLOWERS_PER_CELL {
                blossom(sprout, sunlit, blade_luck(cell, rank + 1000u).x);
            }
        }
    }
}

// Returns how sunlit the tip is.
fn sow(sprout: Sprout, is_curved: bool) -> f32 {
    let sunlit = mix(vec4f(sunlit_at(sprout, 0.0)), vec4f(sunlit_at(sprout, 1.0)), BLADE_ROWS);
    var blade = sprout.blade;
    blade.colours = vec4u(
        pack_colour(colour_at(sprout, BLADE_ROWS.x, sunlit.x)),
        pack_colour(colour_at(sprout, BLADE_ROWS.y, sunlit.y)),
        pack_colour(colour_at(sprout, BLADE_ROWS.z, sunlit.z)),
        pack_colour(colour_at(sprout, BLADE_ROWS.w, sunlit.w)),
    );
    if is_curved {
        curved[atomicAdd(&draws.curved_indices, BLADE_INDICES) / BLADE_INDICES] = blade;
    } else {
        flat[atomicAdd(&draws.flat_vertices, 3u) / 3u] = blade;
    }
    return sunlit.w;
}

fn blossom(sprout: Sprout, sunlit: f32, luck: f32) {
    let at = pattern(sprout.blade.root).xz;
    let drift = flower_drift(at, flower_kind(at), sprout.ground);
    if luck < drift.a + 0.006 {
        let top = spine(sprout.blade, 1.0);
        var flower = sprout.blade;
        flower.colours = vec4u(
            pack_colour(fogged(lit(GRASS_COOL_COLOUR, top, UP, sunlit), sprout.fog)),
            pack_colour(fogged(lit(drift.rgb, top, UP, 0.15 + 0.85 * sunlit), sprout.fog)),
            pack_colour(fogged(lit(FLOWER_HEART_COLOUR, top, UP, sunlit), sprout.fog)),
            0u,
        );
        flowers[atomicAdd(&draws.flower_vertices, 9u) / 9u] = flower;
    }
}
