// Draws flowers. Each has nine vertices: a triangle for the stem, and a billboard for the head.
#include grass_blade

const HEAD_RADIUS_METRES = 0.04;

@group(2) @binding(1) var<storage, read> flowers: array<Blade>;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) petal_colour: vec3f,
    @location(1) centre_colour: vec3f,
    @location(2) on_head: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let flower = flowers[index / 9u];
    let corner = index % 9u;
    let top = spine_point(flower, 0.9) + UP * 0.2 * unpack2x16float(flower.size).x;
    let distance = length(globals.eye - top);
    if corner < 3u {
        let side = horizontal(unpack2x16float(flower.across)) * (f32(corner) - 0.5) * 0.012;
        let stem = unpack_colour(flower.colours.x);
        let position = select(flower.root + side, top, corner == 2u);
        return Varyings(world_to_clip(position), stem, stem, vec2f(0.0));
    }

    let lean = horizontal(unpack2x16float(flower.lean));
    let facing = normalize((globals.eye - top) / distance + UP * 0.9 + lean);
    let growth = ease(0.0, 0.55, unpack2x16float(flower.size).x);
    let radius =
        max(HEAD_RADIUS_METRES * (1.0 + distance * 0.025), 1.3 * globals.pixel_angle * distance);
    let on_head = quad_corner(corner - 3u);
    let position = top + billboard_axes(facing) * vec3f(on_head * radius * growth, 0.02);
    let petal_colour = unpack_colour(flower.colours.y);
    let centre_colour = unpack_colour(flower.colours.z);
    let rotated = rotate(on_head, unpack2x16float(flower.across));
    return Varyings(world_to_clip(position), petal_colour, centre_colour, rotated);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let radius = length(in.on_head);
    let outline = 0.6 + 0.4 * abs(cos(2.5 * atan2(in.on_head.y, in.on_head.x + 1e-5)));
    if radius > outline {
        discard;
    }
    let colour =
        mix(in.centre_colour, in.petal_colour * (0.72 + 0.36 * radius), ease(0.2, 0.3, radius));
    return grass_output(colour, in.clip);
}
