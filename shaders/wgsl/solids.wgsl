// Limbs and rocks.
#include props
#include stone
#include shadow
#include light
#include air

struct Solid {
    @location(0) local: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour_and_unclouded: vec4f,
    // From the prop's own origin, shifted so that no two are patterned alike.
    @location(3) local: vec3f,
    @location(4) fog: vec4f,
}

struct Far {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

fn position_of(solid: Solid, prop: Prop) -> vec3f {
    return placed(prop, solid.local, gust(prop.position_and_scale.xyz));
}

@vertex
fn shadow_vertex(solid: Solid, prop: Prop) -> @builtin(position) vec4f {
    return project(position_of(solid, prop));
}

fn varyings(solid: Solid, prop: Prop) -> Varyings {
    let position = position_of(solid, prop);
    let shift = prop.turn_sway_whim.w * vec3f(40.0, 0.0, 70.0);
    return Varyings(
        project(position),
        position,
        turned(prop, solid.normal),
        vec4f(solid.colour, unclouded(position)),
        turned(prop, solid.local) * prop.position_and_scale.w + shift,
        fog_at(position),
    );
}

@vertex
fn vertex(solid: Solid, prop: Prop) -> Varyings {
    return varyings(solid, prop);
}

fn finish(in: Varyings, albedo: vec3f, normal: vec3f) -> vec4f {
    let open = min(unshadowed(in.position, normalize(in.normal)), in.colour_and_unclouded.a);
    let light = max(min(toon(normal), open), bounce(normal));
    return vec4f(fogged(lit(albedo, in.position, normal, light), in.fog), 1.0);
}

// Wood that is a pixel or two wide is lit at its vertices.
@vertex
fn far_vertex(solid: Solid, prop: Prop) -> Far {
    let in = varyings(solid, prop);
    return Far(in.clip, finish(in, solid.colour * 0.95, in.normal).rgb);
}

@fragment
fn far_fragment(in: Far) -> @location(0) vec4f {
    return vec4f(clamp(in.colour, vec3f(0.0), vec3f(1.5)), 1.0);
}

@fragment
fn bark(in: Varyings) -> @location(0) vec4f {
    let footprint = length(fwidth(in.position));
    let around = in.local.x + in.local.z * 0.7;
    let furrows = soft_noise(vec2f(around, in.local.y * 0.16), 1.6, footprint * 0.5);
    let marks = soft_noise(vec2f(around, in.local.y * 2.2), 9.0, footprint).a;
    // Dark bark is furrowed upward, and pale bark is marked across.
    let colour = in.colour_and_unclouded.rgb;
    let paleness = ease(0.25, 0.4, colour.b);
    let furrowed = 0.78 + 0.3 * ease(0.03, 0.3, furrows.b) + 0.25 * (furrows.a - 0.5);
    let albedo = colour * mix(furrowed, 1.0 - 0.72 * ease(0.76, 0.84, marks), paleness);
    return finish(in, albedo, normalize(in.normal + (furrows.rga - 0.5) * 0.3));
}

@fragment
fn rock(in: Varyings) -> @location(0) vec4f {
    let footprint = length(fwidth(in.position)) * 0.5;
    let normal = normalize(in.normal);
    let mottle = soft_noise(in.local.xz + in.local.y * 0.6, 8.0, footprint);
    let stone = stone(in.local, normal, 20.0, footprint);
    let damp = ease(1.5, 3.0, in.position.y);
    let moss = ease(0.98, 1.03, normal.y * 0.62 + mottle.g * 0.75 + mottle.a * 0.08) * damp;
    let albedo = mix(stone.colour * 1.15, mix(GROVE_FLOOR_COLOUR, GRASS_COLOUR, mottle.a), moss);
    return finish(in, albedo, normalize(mix(stone.normal, normal, 0.65)));
}
