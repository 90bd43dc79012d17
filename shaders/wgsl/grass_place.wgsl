// Places, thins and culls the field, and lists what is left for the indirect draws.
#include blade

const THREADS = 64u;
// Covers a blade's height and lean when a cell or a root is tested against the view, in metres.
const BLADE_REACH = 0.9;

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

fn in_view(centre: vec3f, radius: f32) -> bool {
    let offset = centre - globals.eye;
    let slopes = vec2f(length(globals.right), length(globals.up));
    let aside = abs(vec2f(dot(offset, globals.right), dot(offset, globals.up))) / slopes;
    let outside = aside - dot(offset, globals.forward) * slopes;
    return all(outside < radius * sqrt(1.0 + slopes * slopes));
}

// One workgroup takes one cell.
@compute @workgroup_size(THREADS)
fn place(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let cell = vec2i(group.xy) - vec2i(groups.xy / 2u);
    let middle = field.cell_corner + (vec2f(cell) + 0.5) * field.cell_metres;
    let centre = vec3f(middle.x, ground_height(middle), middle.y);
    let radius = field.cell_metres;
    let nearest = max(length(centre - globals.eye) - radius, 0.01);
    if nearest > globals.grass_metres || !in_view(centre, radius + BLADE_REACH) {
        return;
    }
    let area = field.cell_metres * field.cell_metres;
    let ranks = u32(ceil(density_at(nearest) * area));
    for (var rank = thread; rank < ranks; rank += THREADS) {
        let spot = blade_spot(cell, rank);
        let root = vec3f(spot.x, ground_height(spot), spot.y);
        let distance = length(root - globals.eye);
        // Shrinking follows the thinning alone, so that the nearest blades are all full grown.
        let allowed = area * field.thinning / (distance * distance);
        let growth = ease(1.0, 0.7, (f32(rank) + 0.5) / allowed);
        if growth > 0.0 && in_view(root, BLADE_REACH) {
            sow(grow_blade(root, cell, rank, growth, density_at(distance)), cell, rank);
        }
    }
}

fn sow(blade: Blade, cell: vec2i, rank: u32) {
    if unpack2x16float(blade.size).x < 0.02 {
        return;
    }
    if length(blade.root - globals.eye) < field.curved_metres {
        curved[atomicAdd(&draws.curved_indices, BLADE_INDICES) / BLADE_INDICES] = blade;
    } else {
        flat[atomicAdd(&draws.flat_vertices, 3u) / 3u] = blade;
    }
    if rank < FLOWERS_PER_CELL {
        let drift = flower_drift(pattern(blade.root).xz, surface_at(blade.root.xz));
        if blade_luck(cell, rank + 1000u).x < drift.a + 0.006 {
            var flower = blade;
            flower.colour = pack4x8unorm(vec4f(sqrt(drift.rgb), unpack4x8unorm(blade.colour).a));
            flowers[atomicAdd(&draws.flower_vertices, 9u) / 9u] = flower;
        }
    }
}
