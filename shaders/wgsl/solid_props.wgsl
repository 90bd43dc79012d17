// Rock and bark, of props and of landmarks.
#include solid_surface
#include stone

@vertex
fn shadow_vertex(mesh: SolidVertex, prop: PropInstance) -> @builtin(position) vec4f {
    return world_to_clip(world_position(mesh, prop));
}

@vertex
fn vertex(mesh: SolidVertex, prop: PropInstance) -> Varyings {
    return make_varyings(mesh, prop);
}

// Wood that is a pixel or two wide is lit at its vertices.
@vertex
fn far_vertex(mesh: SolidVertex, prop: PropInstance) -> FarVaryings {
    let in = make_varyings(mesh, prop);
    return FarVaryings(in.clip, shade_solid(in, mesh.colour * 0.95, in.normal).rgb);
}

@fragment
fn far_fragment(in: FarVaryings) -> @location(0) vec4f {
    return vec4f(clamp(in.colour, vec3f(0.0), vec3f(1.5)), 1.0);
}

@fragment
fn bark_fragment(in: Varyings) -> @location(0) vec4f {
    let footprint = length(fwidth(in.position));
    let around = in.local.x + in.local.z * 0.7;
    let furrows = filtered_noise(vec2f(around, in.local.y * 0.16), 1.6, footprint * 0.5);
    let marks = filtered_noise(vec2f(around, in.local.y * 2.2), 9.0, footprint).a;
    // Dark bark is furrowed upward, and pale bark is marked across.
    let colour = in.colour_and_visibility.rgb;
    let paleness = ease(0.25, 0.4, colour.b);
    let furrowed = 0.78 + 0.3 * ease(0.03, 0.3, furrows.b) + 0.25 * (furrows.a - 0.5);
    let albedo = colour * mix(furrowed, 1.0 - 0.72 * ease(0.76, 0.84, marks), paleness);
    return shade_solid(in, albedo, normalize(in.normal + (furrows.rga - 0.5) * 0.3));
}

@fragment
fn rock_fragment(in: Varyings) -> @location(0) vec4f {
    let footprint = length(fwidth(in.position)) * 0.5;
    let normal = normalize(in.normal);
    let mottle = filtered_noise(in.local.xz + in.local.y * 0.6, 8.0, footprint);
    let stone = sample_stone(in.local, normal, 20.0, footprint);
    let above_water = ease(1.5, 3.0, in.position.y);
    let moss = ease(0.98, 1.03, normal.y * 0.62 + mottle.g * 0.75 + mottle.a * 0.08) * above_water;
    let moss_colour = mix(globals.grove_floor_colour, globals.grass_colour, mottle.a);
    let albedo = mix(stone.colour * 1.15, moss_colour, moss);
    let tint = in.colour_and_visibility.rgb;
    return shade_solid(in, albedo * tint, normalize(mix(stone.normal, normal, 0.65)));
}
