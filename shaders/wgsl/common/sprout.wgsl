// The field of grass: where each blade stands, and what it looks like.
//
// The field is a grid of cells fixed to the world. The blades of a cell are numbered, and any
// first few of them cover it evenly. A blade's number is its rank: with distance fewer are kept,
// each shrinks away as its turn comes, and the survivors widen to cover the ground as before.
#include blade
#include ground
#include wind
#include shadow
#include light
#include air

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
    tuft_count: u32,
}

// A blade that has grown, and what it takes to light it.
struct Sprout {
    blade: Blade,
    ground: Surface,
    sward: vec3f,
    // How much of the sun its slope and the clouds leave it.
    open: f32,
    fog: vec4f,
    luck: f32,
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

// The pushers are in order of their distance from the eye, so most blades look at one or two.
fn parting(root: vec3f, distance: f32) -> vec2f {
    var push = vec2f(0.0);
    for (var index = 0u; index < MAX_PUSHERS; index++) {
        let pusher = globals.pushers[index];
        if pusher.w > distance + PARTING_METRES {
            break;
        }
        let away = root - pusher.xyz;
        push += normalize(away.xz + 1e-4) * 1.3 * ease(PARTING_METRES, 0.15, length(away));
    }
    return push;
}

// `growth` scales the blade, and `density` is how many stand around it. Where no grass grows, the
// blade has no height.
fn grow_blade(root: vec3f, cell: vec2i, rank: u32, growth: f32, density: f32) -> Sprout {
    let luck = blade_luck(cell, rank);
    // The last blades of a dense field are short and dark, or it would close up into a lawn.
    let crowding = f32(rank) / (field.cell_metres * field.cell_metres * USUAL_DENSITY);
    let undergrowth = 1.0 - 0.45 * ease(0.4, 1.0, crowding);
    let at = pattern(root).xz;
    let surface = surface_of(surface_texel(root.xz, 0u));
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
    let lean = droop + blown + parting(root, distance);
    // Far blades turn to face the camera, so that none is thinner than a pixel.
    let square_on = normalize(vec2f(-root.z, root.x) + 1e-4);
    let sideways = vec2f(-facing.y, facing.x);
    let across = mix(square_on, sideways * sign(dot(sideways, square_on)), 0.62 * nearness);

    let variety = 1.0 + nearness * (0.44 * (clump - 0.5) + 0.24 * (luck.y - 0.5));
    let colour = windswept(ground_colour(at, surface, mottle), gust) * variety * undergrowth;
    let blade = Blade(
        root,
        pack2x16float(vec2f(height, width * min(2.0 * thinned, 1.0))),
        vec4u(),
        pack2x16float(lean / max(1.0, length(lean) / 0.92)),
        pack2x16float(normalize(across)),
    );
    let open = min(land_ramp(surface.normal), unclouded(root));
    return Sprout(blade, surface, saturate(colour), open, fog_at(root), luck.x);
}

fn sunlit_at(sprout: Sprout, along: f32) -> f32 {
    let position = spine(sprout.blade, along);
    return min(sprout.open, roughly_unshadowed(position, sprout.ground.normal, sprout.luck));
}

// `along` is from 0 at the root to 1 at the tip.
fn colour_at(sprout: Sprout, along: f32, sunlit: f32) -> vec3f {
    let blade = sprout.blade;
    let middle = spine(blade, 0.7);
    let to_eye = normalize(globals.eye - middle);
    // All that tells a blade from the ground fades with distance.
    let nearness = ease(0.75 * globals.grass_metres, 2.0, length(globals.eye - middle));

    let sward = sprout.sward;
    let shaded_foot = mix(sward * 0.42, DEEP_FOLIAGE_COLOUR, 0.4);
    let tip = mix(sward, GRASS_TIP_COLOUR, 0.42);
    let close_up = mix(mix(shaded_foot, sward, ease(0.1, 0.72, along)), tip, ease(0.5, 1.0, along));
    let albedo = mix(sward, close_up, nearness);

    // Either face is lit as the one towards the eye, and mostly as the ground is. Only the top
    // gleams, so its slope stands for the whole blade's.
    let across = level(unpack2x16float(blade.across));
    let face = normalize(cross(across, spine(blade, 1.0) - spine(blade, 0.9)) + 1e-6);
    let normal = normalize(sprout.ground.normal + face * sign(dot(face, to_eye)) * 0.55 * nearness);
    let sheen = pow(saturate(dot(normal, normalize(to_eye + globals.light_direction))), 28.0);
    let backlit = pow(saturate(-dot(to_eye, globals.light_direction)), 4.0);
    let gleam = (0.1 * sheen + 0.38 * backlit * tip) * along * along * nearness * sunlit;

    let colour = lit(albedo, middle, sprout.ground.normal, sunlit) + gleam * globals.light;
    return fogged(colour, sprout.fog);
}
