// A blade of grass or a flower, as the placement pass stores it: placed, bent and already lit.
#include globals

// The brightest value that a packed colour can hold.
const MAX_BLADE_BRIGHTNESS = 1.5;
// How far along a curved blade each row of its vertices is. The rows bunch at the tip, where the
// blade bends most.
const BLADE_ROWS = vec4f(0.0, 0.4, 0.733, 1.0);

struct Blade {
    root: vec3f,
    // The height and the width in metres, as two half floats.
    size: u32,
    // The packed colour of each row of vertices. A flower stores the colours of its stem, its
    // petals and its centre here.
    colours: vec4u,
    // The tip's horizontal offset as a fraction of the height, as two half floats.
    lean: u32,
    // The horizontal direction across the blade, as two half floats.
    across: u32,
}

// Stores the square root of each channel in a byte, which keeps precision in the dark.
fn pack_colour(colour: vec3f) -> u32 {
    return pack4x8unorm(vec4f(sqrt(max(colour, vec3f(0.0)) / MAX_BLADE_BRIGHTNESS), 0.0));
}

fn unpack_colour(packed: u32) -> vec3f {
    let encoded = unpack4x8unorm(packed).rgb;
    return encoded * encoded * MAX_BLADE_BRIGHTNESS;
}

// Returns the point on a blade's spine at `along`, from 0 at the root to 1 at the tip. The spine
// bends most at the tip, and sinks as it leans so that it does not seem to stretch.
fn spine_point(blade: Blade, along: f32) -> vec3f {
    let lean = unpack2x16float(blade.lean);
    let rise = along * (1.0 - 0.62 * dot(lean, lean) * along);
    return blade.root
        + (horizontal(lean) * along * along + UP * rise) * unpack2x16float(blade.size).x;
}

// No pass reads the frame's alpha, so grass stores its negated depth there for `korok bench`.
fn grass_output(colour: vec3f, fragment_position: vec4f) -> vec4f {
    return vec4f(colour, -1.0 / fragment_position.w);
}
