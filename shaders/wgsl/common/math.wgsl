// Small helpers that know nothing of the game.

const PI = 3.14159265;
const TAU = 6.28318531;
const UP = vec3f(0.0, 1.0, 0.0);

// Eases from 0 at `start` to 1 at `end`. Unlike `smoothstep`, the edges may be in either order.
fn ease(start: f32, end: f32, value: f32) -> f32 {
    let t = saturate((value - start) / (end - start));
    return t * t * (3.0 - 2.0 * t);
}

fn hash(key: u32) -> u32 {
    var bits = (key ^ (key >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

fn hash_cell(cell: vec2i) -> u32 {
    return hash(bitcast<u32>(cell.x) + hash(bitcast<u32>(cell.y) + 1u));
}

// Four numbers from 0 to 1.
fn random4(key: u32) -> vec4f {
    return unpack4x8unorm(hash(key));
}

fn from_angle(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

// Turns `point` by the angle of the unit vector `turn`.
fn rotate(point: vec2f, turn: vec2f) -> vec2f {
    return vec2f(point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x);
}

// A level vector, from its x and z.
fn level(xz: vec2f) -> vec3f {
    return vec3f(xz.x, 0.0, xz.y);
}

// An upward unit vector, from its x and z.
fn upward(xz: vec2f) -> vec3f {
    return vec3f(xz.x, sqrt(max(1.0 - dot(xz, xz), 0.001)), xz.y);
}

// Right, up and `facing`: the axes of an upright card that faces that way.
fn card_axes(facing: vec3f) -> mat3x3f {
    let right = normalize(vec3f(facing.z, 0.0, -facing.x + 1e-5));
    return mat3x3f(right, cross(facing, right), facing);
}

// The corners of a square from -1 to 1, as two triangles.
fn card_corner(vertex: u32) -> vec2f {
    return vec2f(f32((0x16u >> vertex) & 1u), f32((0x34u >> vertex) & 1u)) * 2.0 - 1.0;
}

fn brightest(colour: vec3f) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}
