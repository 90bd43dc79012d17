// A blade of grass or a flower, as it is listed for drawing: placed, bent and already lit.
#include globals

// The brightest colour that one can hold.
const BRIGHTEST_BLADE = 1.5;
// How far along a curved blade each row of its vertices is. They bunch at the tip, where it bends.
const BLADE_ROWS = vec4f(0.0, 0.4, 0.733, 1.0);

struct Blade {
    root: vec3f,
    // Height and width.
    size: u32,
    // Of each row. A flower's are of its stem, its petals and its heart.
    colours: vec4u,
    // Where the tip hangs, as a share of the height.
    lean: u32,
    // The level direction across the blade.
    across: u32,
}

// By square root, for precision in the dark.
fn pack_colour(colour: vec3f) -> u32 {
    return pack4x8unorm(vec4f(sqrt(max(colour, vec3f(0.0)) / BRIGHTEST_BLADE), 0.0));
}

fn unpack_colour(packed: u32) -> vec3f {
    let root = unpack4x8unorm(packed).rgb;
    return root * root * BRIGHTEST_BLADE;
}

// The point on a blade's spine at `along`, from 0 at the root to 1 at the tip. It bends most at
// the tip, and sinks as it leans so that it does not seem to stretch.
fn spine(blade: Blade, along: f32) -> vec3f {
    let lean = unpack2x16float(blade.lean);
    let rise = along * (1.0 - 0.62 * dot(lean, lean) * along);
    return blade.root + (level(lean) * along * along + UP * rise) * unpack2x16float(blade.size).x;
}

// Nothing is drawn by the frame's alpha, so grass leaves its depth there for `korok bench`.
fn as_grass(colour: vec3f, fragment_position: vec4f) -> vec4f {
    return vec4f(colour, -1.0 / fragment_position.w);
}
