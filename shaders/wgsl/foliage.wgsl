// Crowns: cards that face the viewer, shaded as if each lobe were one soft ball.
//
// Near crowns are many cards deep, so `foliage_depth.wgsl` first finds the one that each pixel
// shows. Far ones cut their own outline, and look their shadow up at their vertices.
#include card
#include shadow
#include light
#include air

override IS_FAR: bool = false;

struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uv_and_sprite_and_open: vec4f,
    // Where on the lobe this is, square to the eye, as if the lobe had a radius of one.
    @location(1) aside: vec3f,
    @location(2) fog: vec4f,
    @location(3) @interpolate(flat, either) lobe_and_radius: vec4f,
    @location(4) @interpolate(flat, either) place: vec3f,
    @location(5) @interpolate(flat, either) colour_and_glow: vec4f,
}

fn on_ball(aside: vec3f, to_eye: vec3f) -> vec3f {
    return normalize(aside + to_eye * sqrt(max(1.0 - dot(aside, aside), 0.02)));
}

// The shadow is looked up on the lobe's sunny side, where only other things can shade it. Each
// leaf's `value` shifts it a little, which frays the edge better than a blur would.
fn unshadowed_lobe(lobe_and_radius: vec4f, on_ball: vec3f, value: f32) -> f32 {
    let light = globals.light_direction;
    let aside = on_ball * (0.7 + 0.2 * value);
    let sunny_side = (aside + light * (1.05 - dot(aside, light))) * lobe_and_radius.w;
    return roughly_unshadowed(lobe_and_radius.xyz + sunny_side, vec3f(0.0), value);
}

@vertex
fn vertex(card: Card, prop: Prop) -> Varyings {
    let corner = place_corner(card, prop, false);
    let radii = card.radii_and_corner.xy * prop.position_and_scale.w;
    let lobe_and_radius = vec4f(corner.lobe, min(radii.x, 1.3 * radii.y));
    let to_eye = normalize(globals.eye - corner.lobe);
    let aside = corner.on_lobe - to_eye * dot(corner.on_lobe, to_eye);
    var open = unclouded(corner.lobe);
    if IS_FAR {
        let ball = on_ball(aside, to_eye);
        open = min(open, unshadowed_lobe(lobe_and_radius, ball, prop.turn_sway_whim.w));
    }
    let tint = mix(vec3f(0.86, 0.96, 1.08), vec3f(1.16, 1.05, 0.88), prop.turn_sway_whim.w);
    let throb = sin(globals.seconds * 0.8 + prop.turn_sway_whim.w * 60.0);
    return Varyings(
        project(corner.position),
        vec4f(corner.uv_and_sprite, open),
        aside,
        fog_at(corner.position),
        lobe_and_radius,
        turned(prop, card.place_and_size.xyz),
        vec4f(card.colour_and_twist.rgb * tint, globals.night * (0.75 + 0.25 * throb)),
    );
}

@fragment
fn near_fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(shade(in, leaf_at(in.uv_and_sprite_and_open.xyz).g), 1.0);
}

@fragment
fn far_fragment(in: Varyings) -> @location(0) vec4f {
    let leaf = leaf_at(in.uv_and_sprite_and_open.xyz);
    let coverage = coverage_of(leaf);
    if coverage < globals.edge_cutoff {
        discard;
    }
    return vec4f(shade(in, leaf.g), coverage);
}

// `value` is the leaf's own, from 0 to 1.
fn shade(in: Varyings, value: f32) -> vec3f {
    let to_eye = normalize(globals.eye - in.lobe_and_radius.xyz);
    let ball = on_ball(in.aside, to_eye);
    let normal = normalize(ball + in.place * 0.7 + UP * 0.25);
    let rim = length(in.aside);

    var open = saturate(in.uv_and_sprite_and_open.w);
    if !IS_FAR {
        open = min(open, unshadowed_lobe(in.lobe_and_radius, ball, value));
    }
    let facing = dot(normal, globals.light_direction) + (value - 0.5) * 0.42;
    let against = saturate(-dot(to_eye, globals.light_direction));
    let backlit = against * against * against * ease(0.55, 1.0, rim);
    let tones = 0.72 * ease(0.1, 0.22, facing) + 0.28 * ease(0.62, 0.72, facing);
    let sunlit = max(tones, backlit) * open;

    let exposure = ease(-0.75, 0.75, normal.y + 0.4 * dot(ball, in.place) + (value - 0.5) * 0.6);
    let colour = in.colour_and_glow.rgb;
    let interior = mix(colour * 0.7, DEEP_FOLIAGE_COLOUR, 0.5);
    let albedo = mix(interior, colour, exposure) * (0.92 + 0.2 * value);
    let shimmer = 0.07 * exposure * ease(0.2, 1.0, rim) + 0.55 * ease(0.8, 0.95, value);
    let glow = mix(SPIRIT_COLOUR, colour * 2.0, 0.3) * in.colour_and_glow.a * shimmer;
    let scattered = 0.06 + 0.2 * exposure * exposure;
    let position = in.lobe_and_radius.xyz + ball * in.lobe_and_radius.w;
    return fogged(lit(albedo, position, normal, scattered + 0.8 * sunlit) + glow, in.fog);
}
