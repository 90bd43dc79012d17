// Particles: small quads, each of which draws one shape from its corner's coordinates.
#include lighting
#include atmosphere

struct ParticleInstance {
    // The glow is 1 for a particle that stays bright at night.
    @location(0) centre_and_glow: vec4f,
    @location(1) colour_and_opacity: vec4f,
    // These go from the centre to the quad's side, and to its end.
    @location(2) across: vec3f,
    @location(3) along: vec3f,
    @location(4) shape: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    @location(1) colour_and_opacity: vec4f,
    @location(2) @interpolate(flat, either) shape: u32,
}

@vertex
fn vertex(particle: ParticleInstance, @builtin(vertex_index) index: u32) -> Varyings {
    let centre = particle.centre_and_glow.xyz;
    let corner = quad_corner(index);
    let position = centre + particle.across * corner.x + particle.along * corner.y;
    var colour = particle.colour_and_opacity.rgb;
    if particle.shape != SHAPE_GLOW && particle.shape != SHAPE_SHAFT {
        let glow = 0.7 * globals.night * particle.centre_and_glow.w;
        colour = apply_lighting(colour, centre, UP, 0.9) + colour * glow;
    }
    let fade = (1.0 - fog_at(centre).a) * ease(0.25, 0.8, length(globals.eye - centre));
    let opacity = particle.colour_and_opacity.a * fade;
    return Varyings(world_to_clip(position), corner, vec4f(colour, opacity), particle.shape);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let blur = length(fwidth(in.corner));
    return shade_shape(in.shape, in.corner, in.colour_and_opacity.rgb, blur)
        * in.colour_and_opacity.a;
}

// Returns a premultiplied colour. A shape that only adds light has colour, and no opacity.
fn shade_shape(shape: u32, point: vec2f, colour: vec3f, blur: f32) -> vec4f {
    let radius = length(point);
    let solid = vec4f(colour, 1.0);
    switch shape {
        case SHAPE_LEAF: {
            let inside = 0.48 * (1.0 - point.y * point.y) - abs(point.x);
            let shaded = colour * select(1.0, 0.78, point.x > 0.0);
            return vec4f(shaded, 1.0) * ease(-blur, blur, inside);
        }
        case SHAPE_BUBBLE: {
            let highlight = ease(0.3, 0.2, length(point - 0.3));
            let film = 0.25 + 0.75 * max(ease(0.6, 0.8, radius), highlight);
            return solid * film * ease(blur, -blur, radius - 0.92);
        }
        case SHAPE_DISC: {
            return solid * ease(1.0, 0.6 - blur, radius);
        }
        case SHAPE_STREAK: {
            return solid * (1.0 - abs(point.x)) * (0.5 - 0.5 * point.y);
        }
        case SHAPE_RIBBON: {
            let edged = mix(colour, colour * vec3f(0.2, 0.42, 0.8), ease(0.45, 0.75, abs(point.x)));
            return vec4f(edged, 1.0) * ease(1.0, 0.8, abs(point.x));
        }
        case SHAPE_RIPPLE: {
            return solid * ease(0.62, 0.9, radius) * ease(1.0, 0.9, radius);
        }
        case SHAPE_BUTTERFLY: {
            let wing = vec2f(abs(point.x), point.y);
            let fore = length(wing - vec2f(0.52, 0.3)) / 0.48;
            let outside = min(fore, length(wing - vec2f(0.36, -0.4)) / 0.38);
            let markings = max(ease(0.78, 0.95, wing.x + 0.3 * wing.y), ease(0.14, 0.06, wing.x));
            let marked = colour * (1.0 - 0.8 * markings);
            return vec4f(marked, 1.0) * ease(1.0 + blur, 1.0 - blur, outside);
        }
        case SHAPE_SHAFT: {
            let along = ease(-1.0, -0.55, point.y) * ease(1.0, 0.1, point.y);
            let rays = 0.75 + 0.25 * sin(point.x * 9.0);
            return vec4f(colour * along * rays * ease(1.0, 0.35, abs(point.x)), 0.0);
        }
        default: {
            let brightness = exp(-radius * radius * 40.0) + 0.14 * ease(1.0, 0.0, radius);
            return vec4f(colour * brightness, 0.0);
        }
    }
}
