// Small helpers that know nothing of the game.

const PI = 3.14159265;
const TAU = 6.28318531;
const UP = vec3f(0.0, 1.0, 0.0);

// Eases from 0 at `start` to 1 at `end`. Unlike `smoothstep`, the edges may be in either order.
fn ease(start: f32, end: f32, value: f32) -> f32 {
    // The edges are mostly constants, and then so is the reciprocal.
    let t = saturate((value - start) * (1.0 / (end - start)));
    return t * t * (3.0 - 2.0 * t);
}

// An integer hash: rounds of xorshift and multiplication.
fn hash(key: u32) -> u32 {
    var bits = (key ^ (key >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

fn hash_cell(cell: vec2i) -> u32 {
    return hash(bitcast<u32>(cell.x) + hash(bitcast<u32>(cell.y) + 1u));
}

// Returns four pseudo-random numbers from 0 to 1.
fn random4(key: u32) -> vec4f {
    return unpack4x8unorm(hash(key));
}

fn from_angle(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

// Rotates `point` by the angle of the unit vector `rotation`.
fn rotate(point: vec2f, rotation: vec2f) -> vec2f {
    return vec2f(
        point.x * rotation.x - point.y * rotation.y,
        point.x * rotation.y + point.y * rotation.x,
    );
}

// Makes a horizontal vector from its x and z.
fn horizontal(xz: vec2f) -> vec3f {
    return vec3f(xz.x, 0.0, xz.y);
}

// Makes an upward unit vector from its x and z.
fn normal_from_xz(xz: vec2f) -> vec3f {
    return vec3f(xz.x, sqrt(max(1.0 - dot(xz, xz), 0.001)), xz.y);
}

// Returns the right, up and forward axes of an upright billboard that faces along `facing`.
fn billboard_axes(facing: vec3f) -> mat3x3f {
    let right = normalize(vec3f(facing.z, 0.0, -facing.x + 1e-5));
    return mat3x3f(right, cross(facing, right), facing);
}

// Returns one of the six vertices of a square from -1 to 1, as two triangles.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32((0x16u >> vertex) & 1u), f32((0x34u >> vertex) & 1u)) * 2.0 - 1.0;
}

fn max_component(colour: vec3f) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}
