// Billboard particles: fireflies, haloes, leaves, bubbles, rain and snow.
#include lighting
#include atmosphere

// A streak's width, as a share of its length.
const STREAK_WIDTH = 0.035;

struct ParticleInstance {
    @location(0) centre_and_radius: vec4f,
    @location(1) colour_and_opacity: vec4f,
    @location(2) rotation: f32,
    @location(3) shape: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    @location(1) colour_and_opacity: vec4f,
    @location(2) @interpolate(flat, either) shape: u32,
}

@vertex
fn vertex(particle: ParticleInstance, @builtin(vertex_index) index: u32) -> Varyings {
    let centre = particle.centre_and_radius.xyz;
    let corner = quad_corner(index);
    let proportions = vec2f(select(1.0, STREAK_WIDTH, particle.shape == SHAPE_STREAK), 1.0);
    let rotated =
        rotate(corner * proportions, from_angle(particle.rotation)) * particle.centre_and_radius.w;
    let position = centre + billboard_axes(normalize(globals.eye - centre)) * vec3f(rotated, 0.0);
    var colour = particle.colour_and_opacity.rgb;
    if particle.shape != SHAPE_GLOW {
        colour = apply_lighting(colour, centre, UP, 0.9) + colour * 0.7 * globals.night;
    }
    let fade = (1.0 - fog_at(centre).a) * ease(0.25, 0.8, length(globals.eye - centre));
    let opacity = particle.colour_and_opacity.a * fade;
    return Varyings(world_to_clip(position), corner, vec4f(colour, opacity), particle.shape);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let blur = length(fwidth(in.corner));
    let colour = in.colour_and_opacity.rgb;
    let radius = length(in.corner);
    // A glow only adds light: it has colour, and no opacity.
    var premultiplied =
        vec4f(colour * (exp(-radius * radius * 40.0) + 0.14 * ease(1.0, 0.0, radius)), 0.0);
    if in.shape == SHAPE_LEAF {
        let inside = 0.48 * (1.0 - in.corner.y * in.corner.y) - abs(in.corner.x);
        let fold = select(1.0, 0.78, in.corner.x > 0.0);
        premultiplied = vec4f(colour * fold, 1.0) * ease(-blur, blur, inside);
    }
    if in.shape == SHAPE_BUBBLE {
        let highlight = ease(0.3, 0.2, length(in.corner - 0.3));
        let film = 0.25 + 0.75 * max(ease(0.6, 0.8, radius), highlight);
        premultiplied = vec4f(colour, 1.0) * film * ease(blur, -blur, radius - 0.92);
    }
    if in.shape == SHAPE_DISC {
        premultiplied = vec4f(colour, 1.0) * ease(1.0, 0.6 - blur, radius);
    }
    if in.shape == SHAPE_STREAK {
        premultiplied = vec4f(colour, 1.0) * (1.0 - abs(in.corner.x)) * (0.5 - 0.5 * in.corner.y);
    }
    return premultiplied * in.colour_and_opacity.a;
}
