// The field of grass: where each blade stands, and what it looks like.
//
// The field is a grid of cells fixed to the world. The blades of a cell are numbered, and any first
// few of them cover it evenly. A blade's number is its rank. With distance fewer ranks are kept,
// each blade shrinks away as the cut-off nears it, and the survivors widen to cover the ground as
// before.
#include grass_blade
#include ground_cover
#include wind
#include shadows
#include lighting
#include atmosphere

const BLADE_WIDTH_METRES = 0.034;
const BLADE_HEIGHT_METRES = 0.52;
// A character bends the grass within this distance.
const BEND_RADIUS_METRES = 1.15;

struct GrassField {
    // The cell under the camera, and where its corner is.
    camera_cell: vec2i,
    cell_corner: vec2f,
    cell_metres: f32,
    // The full density, in blades per square metre.
    density: f32,
    // At a distance d, at most `thinning / (d * d)` blades are kept on a square metre.
    thinning: f32,
    // Blades nearer than this are curved; the rest are one triangle.
    curved_range_metres: f32,
    tuft_count: u32,
}

// A blade that has its shape, and the inputs to its lighting.
struct UnlitBlade {
    blade: Blade,
    ground: Surface,
    turf: vec3f,
    // How much sunlight the ground's slope and the clouds leave the blade.
    visibility: f32,
    fog: vec4f,
    random: f32,
}

@group(2) @binding(0) var<uniform> field: GrassField;

fn density_at(distance: f32) -> f32 {
    return min(field.density, field.thinning / (distance * distance));
}

// Successive ranks follow the R2 low-discrepancy sequence, in which every prefix is evenly spread.
fn blade_root_xz(cell: vec2i, rank: u32) -> vec2f {
    let seed = hash_cell(cell + field.camera_cell);
    let r2_point = vec2u(3242174889u, 2447445413u) * rank + vec2u(seed, hash(seed));
    let jitter = (random4(seed + rank).xy - 0.5) / sqrt(f32(rank) + 1.0);
    let in_cell = fract(vec2f(r2_point >> vec2u(8u)) / 16777216.0 + jitter);
    return field.cell_corner + (vec2f(cell) + in_cell) * field.cell_metres;
}

fn blade_random(cell: vec2i, rank: u32) -> vec4f {
    return random4(hash(hash_cell(cell + field.camera_cell) + rank));
}

// Returns the lean that nearby characters give a blade. They are sorted by their distance from the
// eye, so most blades look at only one or two.
fn bend_away(root: vec3f, distance: f32) -> vec2f {
    var push = vec2f(0.0);
    for (var index = 0u; index < MAX_GRASS_BENDERS; index++) {
        let bender = globals.grass_benders[index];
        if bender.w > distance + BEND_RADIUS_METRES {
            break;
        }
        let away = root - bender.xyz;
        push += normalize(away.xz + 1e-4) * 1.3 * ease(BEND_RADIUS_METRES, 0.15, length(away));
    }
    return push;
}

// Gives a blade its size, lean and base colour. `growth` scales the blade, and `density` is how
// many blades stand on a square metre around it. Where no grass grows, the blade has no height.
fn build_blade(root: vec3f, cell: vec2i, rank: u32, growth: f32, density: f32) -> UnlitBlade {
    let random = blade_random(cell, rank);
    // The last blades of a dense field are short and dark, or it would close up into a lawn.
    let crowding = f32(rank) / (field.cell_metres * field.cell_metres * FULL_GRASS_DENSITY);
    let undergrowth = 1.0 - 0.45 * ease(0.4, 1.0, crowding);
    let point = pattern_position(root).xz;
    let surface = decode_surface(surface_texel(root.xz, 0u));
    let mottle = noise(point, 64.0);
    let features = feature_texel(root.xz, 0u);
    let lowered = Surface(surface.normal, 0.0, surface.height - 0.1);
    let cover = ground_cover(lowered, mottle.r, features.g);
    let smothered = max(1.25 * features.r, 0.72 * litter_amount(surface, mottle));
    let bareness = max(max(cover.sand, cover.rock), smothered);
    let soil = ease(0.15 + 0.7 * random.x, 0.0, bareness);
    let distance = length(root - globals.eye);
    let nearness = ease(globals.grass_range_metres, 0.1 * globals.grass_range_metres, distance);

    // Brush strokes make good clumps: each has one value, and so one height and one lean.
    let clump = noise(point, 16.0).a;
    let height_scale = (0.55 + 0.9 * mottle.g) * (0.68 + 0.5 * clump) * (0.66 + 0.56 * random.y);
    let shrink = ease(1.0, 0.62, distance / globals.grass_range_metres) * growth * undergrowth;
    // Only a few tufts of stubble stand out of snow.
    let unburied = 1.0 - globals.snow * step(clump * mottle.g - 0.25 * random.z, 0.4);
    let season_scale = globals.grass_height_scale * unburied * (1.0 - 0.3 * grove_amount(surface));
    let height = BLADE_HEIGHT_METRES * height_scale * soil * shrink * season_scale;
    let pixel_metres = globals.pixel_angle * distance;
    let widening = pow(max(FULL_GRASS_DENSITY / density, 1.0), 0.42);
    let width = max(BLADE_WIDTH_METRES * widening, 1.5 * pixel_metres);

    let gust = gust_strength(root);
    let flutter = sin(globals.time_seconds * 2.7 + random.z * 2.5 + clump * 9.0 + mottle.r * 30.0);
    let facing = from_angle(random.w * TAU);
    let droop = from_angle(clump * 19.0) * 0.2 + facing * (0.1 + 0.4 * random.z * random.z);
    let blown = WIND_DIRECTION * (0.1 + 0.55 * gust + flutter * (0.06 + 0.12 * gust));
    let lean = droop + blown + bend_away(root, distance);
    // Far blades turn to face the camera, so that none is thinner than a pixel.
    let facing_camera = normalize(vec2f(-root.z, root.x) + 1e-4);
    let sideways = vec2f(-facing.y, facing.x);
    let across = mix(facing_camera, sideways * sign(dot(sideways, facing_camera)), 0.62 * nearness);

    let variety = 1.0 + nearness * (0.44 * (clump - 0.5) + 0.24 * (random.y - 0.5));
    let turf = apply_gust_tint(ground_colour(turf_noise(point), surface, mottle), gust);
    let colour = mix(turf, STUBBLE_COLOUR, globals.snow * nearness) * variety * undergrowth;
    let blade = Blade(
        root,
        pack2x16float(vec2f(height, width * min(2.0 * shrink, 1.0))),
        vec4u(),
        pack2x16float(lean / max(1.0, length(lean) / 0.92)),
        pack2x16float(normalize(across)),
    );
    let visibility = min(terrain_ramp(surface.normal), cloud_visibility(root));
    return UnlitBlade(blade, surface, saturate(colour), visibility, fog_at(root), random.x);
}

fn blade_sunlight(unlit: UnlitBlade, along: f32) -> f32 {
    let position = spine_point(unlit.blade, along);
    let shadow = cheap_shadow_visibility(position, unlit.ground.normal, unlit.random);
    return min(unlit.visibility, shadow);
}

// Returns the lit and fogged colour at `along`, which is from 0 at the root to 1 at the tip.
fn blade_colour(unlit: UnlitBlade, along: f32, sunlit: f32) -> vec3f {
    let blade = unlit.blade;
    let middle = spine_point(blade, 0.7);
    let to_eye = normalize(globals.eye - middle);
    // All that tells a blade from the ground fades with distance.
    let nearness = ease(0.75 * globals.grass_range_metres, 2.0, length(globals.eye - middle));

    let turf = unlit.turf;
    let root_colour = mix(turf * 0.42, DEEP_FOLIAGE_COLOUR, 0.4);
    let tip = mix(turf, globals.grass_tip_colour, 0.42);
    let close_up = mix(mix(root_colour, turf, ease(0.1, 0.72, along)), tip, ease(0.5, 1.0, along));
    let albedo = mix(turf, close_up, nearness);

    // Either face is lit as the one towards the eye, and mostly as the ground is. Only the top has
    // a highlight, so its slope stands for the whole blade's.
    let across = horizontal(unpack2x16float(blade.across));
    let face = normalize(cross(across, spine_point(blade, 1.0) - spine_point(blade, 0.9)) + 1e-6);
    let normal = normalize(unlit.ground.normal + face * sign(dot(face, to_eye)) * 0.55 * nearness);
    let specular = pow(saturate(dot(normal, normalize(to_eye + globals.light_direction))), 28.0);
    let backlit = pow(saturate(-dot(to_eye, globals.light_direction)), 4.0);
    let highlight = (0.1 * specular + 0.38 * backlit * tip) * along * along * nearness * sunlit;

    let colour = apply_lighting(albedo, middle, unlit.ground.normal, sunlit)
        + highlight * globals.light_colour;
    return apply_fog(colour, unlit.fog);
}
