// What only landmarks have: masonry, painted woodwork, lamps, and a windmill's turning sails.
#include solid_surface

// Sails turn about their own Z axis.
fn spin(mesh: SolidVertex) -> SolidVertex {
    let turn = from_angle(globals.time_seconds * SAIL_RATE);
    return SolidVertex(
        vec3f(rotate(mesh.local.xy, turn), mesh.local.z),
        vec3f(rotate(mesh.normal.xy, turn), mesh.normal.z),
        mesh.colour,
    );
}

@vertex
fn vertex(mesh: SolidVertex, prop: PropInstance) -> Varyings {
    return make_varyings(mesh, prop);
}

@vertex
fn sail_vertex(mesh: SolidVertex, prop: PropInstance) -> Varyings {
    var out = make_varyings(spin(mesh), prop);
    out.local = mesh.local;
    return out;
}

@vertex
fn sail_shadow_vertex(mesh: SolidVertex, prop: PropInstance) -> @builtin(position) vec4f {
    return world_to_clip(world_position(spin(mesh), prop));
}

@fragment
fn masonry_fragment(in: Varyings) -> @location(0) vec4f {
    let footprint = length(fwidth(in.position)) * 0.5;
    let normal = normalize(in.normal);
    let point = in.local.xz + in.local.y * vec2f(0.7, -0.6);
    let grain = filtered_noise(point, 4.0, footprint);
    let weathering = filtered_noise(point, 32.0, footprint);
    let stone = in.colour_and_visibility.rgb * (0.72 + 0.2 * grain.a + 0.3 * weathering.r);
    let damp = 0.22 * ease(7.0, -1.0, in.local.y) + 0.16 * normal.y + 0.25 * grain.g;
    let moss = 0.8 * ease(0.8, 0.88, weathering.g + damp);
    let albedo = mix(stone, mix(globals.grove_floor_colour, globals.grass_colour, grain.a), moss);
    return shade_solid(in, albedo, normalize(normal + (grain.rga - 0.5) * 0.35));
}

// A colour that is brighter than white is a lamp's: dark glass by day, and a light at night.
@fragment
fn paint_fragment(in: Varyings) -> @location(0) vec4f {
    let footprint = length(fwidth(in.position)) * 0.5;
    let colour = in.colour_and_visibility.rgb;
    let around = in.local.x + in.local.z * 0.7;
    let brush = filtered_noise(vec2f(around, in.local.y * 0.4 + in.local.z * 0.3), 8.0, footprint);
    let is_lamp = step(1.5, colour.r);
    let albedo = mix(colour * (0.72 + 0.2 * brush.a + 0.26 * brush.r), SLATE_COLOUR * 0.4, is_lamp);
    let lit = shade_solid(in, albedo, normalize(in.normal));
    return lit + vec4f(colour * is_lamp * lamp_brightness() * (1.0 - saturate(in.fog.a)), 0.0);
}

// Lamps are lit as the sun sets.
fn lamp_brightness() -> f32 {
    return 0.8 * ease(0.16, 0.0, globals.sun_direction.y);
}
