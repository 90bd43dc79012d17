// The field of grass: where each blade stands, and what it looks like.
//
// The field is a grid of cells fixed to the world. The blades of a cell are numbered, and any
// first few of them cover it evenly. A blade's number is its rank: with distance fewer are kept,
// each shrinks away as its turn comes, and the survivors widen to cover the ground as before.
#include ground
#include wind
#include shadow
#include light

const BLADE_WIDTH = 0.034;
const BLADE_HEIGHT = 0.52;
// The density, per square metre, that `BLADE_WIDTH` suits.
const USUAL_DENSITY = 240.0;
// How near a figure parts the grass, in metres.
const PARTING_METRES = 1.15;

struct Field {
    // The cell under the camera, and where its corner is.
    camera_cell: vec2i,
    cell_corner: vec2f,
    cell_metres: f32,
    // Blades per square metre. Beyond the nearest, `thinning` over the distance squared are kept.
    density: f32,
    thinning: f32,
    // Blades nearer than this are curved; the rest are one triangle.
    curved_metres: f32,
}

struct Blade {
    root: vec3f,
    // Height and width.
    size: u32,
    // Where the tip hangs, as a share of the height.
    lean: u32,
    // The level direction across the blade.
    across: u32,
    // Its colour, by square root for precision, and in alpha how much of the sun it could get.
    colour: u32,
    ground_normal: u32,
}

@group(2) @binding(0) var<uniform> field: Field;

fn density_at(distance: f32) -> f32 {
    return min(field.density, field.thinning / (distance * distance));
}

// Successive ranks follow the R2 sequence, in which every prefix is evenly spread.
fn blade_spot(cell: vec2i, rank: u32) -> vec2f {
    let seed = hash_cell(cell + field.camera_cell);
    let even = vec2u(3242174889u, 2447445413u) * rank + vec2u(seed, hash(seed));
    let jitter = (random4(seed + rank).xy - 0.5) / sqrt(f32(rank) + 1.0);
    let within = fract(vec2f(even >> vec2u(8u)) / 16777216.0 + jitter);
    return field.cell_corner + (vec2f(cell) + within) * field.cell_metres;
}

fn blade_luck(cell: vec2i, rank: u32) -> vec4f {
    return random4(hash(hash_cell(cell + field.camera_cell) + rank));
}

fn parting(root: vec3f) -> vec2f {
    var push = vec2f(0.0);
    for (var index = 0u; index < MAX_PUSHERS; index++) {
        let away = root - globals.pushers[index].xyz;
        let nearness = ease(PARTING_METRES, 0.15, length(away));
        push += normalize(away.xz + 1e-4) * nearness * globals.pushers[index].w;
    }
    return push;
}

// `growth` scales the blade, and `density` is how many stand around it. Where no grass grows, the
// blade has no height.
fn grow_blade(root: vec3f, cell: vec2i, rank: u32, growth: f32, density: f32) -> Blade {
    let luck = blade_luck(cell, rank);
    // The last blades of a dense field are short and dark, or it would close up into a lawn.
    let crowding = f32(rank) / (field.cell_metres * field.cell_metres * USUAL_DENSITY);
    let undergrowth = 1.0 - 0.45 * ease(0.4, 1.0, crowding);
    let at = pattern(root).xz;
    let surface = surface_at(root.xz);
    let mottle = noise(at, 64.0);
    let cover = cover_of(Surface(surface.normal, 0.0, surface.height - 0.15), mottle.r);
    let soil = ease(0.15 + 0.7 * luck.x, 0.0, max(cover.sand, cover.rock));
    let distance = length(root - globals.eye);
    let nearness = ease(globals.grass_metres, 0.1 * globals.grass_metres, distance);

    // Brush strokes make good clumps: each has one value, and so one height and one lean.
    let clump = noise(at, 16.0).a;
    let stature = (0.55 + 0.9 * mottle.g) * (0.68 + 0.5 * clump) * (0.66 + 0.56 * luck.y);
    let thinned = ease(1.0, 0.62, distance / globals.grass_metres) * growth * undergrowth;
    let height = BLADE_HEIGHT * stature * soil * thinned * (1.0 - 0.3 * grove_share(surface));
    let pixel = globals.pixel_angle * distance;
    let width = max(BLADE_WIDTH * pow(max(USUAL_DENSITY / density, 1.0), 0.42), 1.5 * pixel);

    let gust = gust(root);
    let flutter = sin(globals.seconds * 2.7 + luck.z * 2.5 + clump * 9.0 + mottle.r * 30.0);
    let facing = from_angle(luck.w * TAU);
    let droop = from_angle(clump * 19.0) * 0.2 + facing * (0.1 + 0.4 * luck.z * luck.z);
    let blown = WIND_DIRECTION * (0.1 + 0.55 * gust + flutter * (0.06 + 0.12 * gust));
    let lean = droop + blown + parting(root);
    // Far blades turn to face the camera, so that none is thinner than a pixel.
    let square_on = normalize(vec2f(-root.z, root.x) + 1e-4);
    let sideways = vec2f(-facing.y, facing.x);
    let across = mix(square_on, sideways * sign(dot(sideways, square_on)), 0.62 * nearness);

    let variety = 1.0 + nearness * (0.44 * (clump - 0.5) + 0.24 * (luck.y - 0.5));
    let colour = windswept(ground_colour(at, surface, mottle), gust) * variety * undergrowth;
    return Blade(
        root,
        pack2x16float(vec2f(height, width * min(2.0 * thinned, 1.0))),
        pack2x16float(lean / max(1.0, length(lean) / 0.92)),
        pack2x16float(normalize(across)),
        pack4x8unorm(vec4f(sqrt(colour), min(land_ramp(surface.normal), unclouded(root)))),
        pack2x16float(surface.normal.xz),
    );
}

// The point on a blade's spine at `along`, from 0 at the root to 1 at the tip. It bends most at
// the tip, and sinks as it leans so that it does not seem to stretch.
fn spine(blade: Blade, along: f32) -> vec3f {
    let lean = unpack2x16float(blade.lean);
    let rise = along * (1.0 - 0.62 * dot(lean, lean) * along);
    return blade.root + (level(lean) * along * along + UP * rise) * unpack2x16float(blade.size).x;
}

fn blade_sunlit(blade: Blade, position: vec3f) -> f32 {
    let ground_normal = upward(unpack2x16float(blade.ground_normal));
    return min(unpack4x8unorm(blade.colour).a, unshadowed(position, ground_normal));
}
