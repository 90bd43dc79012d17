// Small things in the air: fireflies, haloes, leaves and bubbles.
#include light
#include air

// The order of `MoteShape` in the client's scene.
const GLOW = 0u;
const LEAF = 1u;
const BUBBLE = 2u;

struct Mote {
    @location(0) centre_and_radius: vec4f,
    @location(1) colour_and_opacity: vec4f,
    @location(2) twist: f32,
    @location(3) shape: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    @location(1) colour_and_opacity: vec4f,
    @location(2) @interpolate(flat, either) shape: u32,
}

@vertex
fn vertex(mote: Mote, @builtin(vertex_index) index: u32) -> Varyings {
    let centre = mote.centre_and_radius.xyz;
    let corner = card_corner(index);
    let turned = rotate(corner, from_angle(mote.twist)) * mote.centre_and_radius.w;
    let position = centre + card_axes(normalize(globals.eye - centre)) * vec3f(turned, 0.0);
    var colour = mote.colour_and_opacity.rgb;
    if mote.shape != GLOW {
        colour = lit(colour, centre, UP, 0.9) + colour * 0.7 * globals.night;
    }
    let shown = (1.0 - fog_at(centre).a) * ease(0.25, 0.8, length(globals.eye - centre));
    let opacity = mote.colour_and_opacity.a * shown;
    return Varyings(project(position), corner, vec4f(colour, opacity), mote.shape);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let blur = length(fwidth(in.corner));
    let colour = in.colour_and_opacity.rgb;
    let radius = length(in.corner);
    // A glow only adds light: it has colour, and no opacity.
    var paint = vec4f(colour * (exp(-radius * radius * 40.0) + 0.14 * ease(1.0, 0.0, radius)), 0.0);
    if in.shape == LEAF {
        let inside = 0.48 * (1.0 - in.corner.y * in.corner.y) - abs(in.corner.x);
        let fold = select(1.0, 0.78, in.corner.x > 0.0);
        paint = vec4f(colour * fold, 1.0) * ease(-blur, blur, inside);
    }
    if in.shape == BUBBLE {
        let highlight = ease(0.3, 0.2, length(in.corner - 0.3));
        let film = 0.25 + 0.75 * max(ease(0.6, 0.8, radius), highlight);
        paint = vec4f(colour, 1.0) * film * ease(blur, -blur, radius - 0.92);
    }
    return paint * in.colour_and_opacity.a;
}
