// Cumulus: soft cards, each shaded partly as a ball and partly as the heap that it belongs to.
#include air

struct Puff {
    @location(0) centre_and_radius: vec4f,
    // Where it is in its cloud, from -1 to 1, and how much of the cloud shows.
    @location(1) place_and_opacity: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) corner: vec2f,
    @location(2) @interpolate(flat, either) place_and_opacity: vec4f,
    @location(3) @interpolate(flat, either) centre_and_radius: vec4f,
}

@vertex
fn vertex(puff: Puff, @builtin(vertex_index) index: u32) -> Varyings {
    let corner = card_corner(index) * 1.15;
    let axes = card_axes(normalize(globals.eye - puff.centre_and_radius.xyz));
    let position = puff.centre_and_radius.xyz + axes * vec3f(corner, 0.0) * puff.centre_and_radius.w;
    return Varyings(project(position), position, corner, puff.place_and_opacity, puff.centre_and_radius);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let centre = in.centre_and_radius.xyz;
    let radius = in.centre_and_radius.w;
    let place = in.place_and_opacity.xyz;
    let distance = length(centre - globals.eye);
    let axes = card_axes((globals.eye - centre) / distance);
    let billows = noise(in.corner * sqrt(radius) + place.xz * 90.0 + radius, 110.0);
    let reach = length(in.corner) + (billows.r - 0.5) * 0.6 - (billows.b - 0.3) * 0.14;

    // The base is level, but from underneath one sees all of it.
    let above_base = (in.position.y - CLOUD_BASE_METRES) / radius + (billows.g - 0.5) * 0.3;
    let floor = ease(-0.16, 0.06, above_base + 1.1 * abs(axes[2].y));
    let softness = mix(0.3, 0.07, ease(-0.4, 0.4, in.corner.y));
    let opacity = ease(0.98, 0.98 - softness, reach) * floor * in.place_and_opacity.w;

    let ball = axes * vec3f(in.corner, sqrt(max(1.0 - reach * reach, 0.0)));
    let normal = normalize(ball * 0.6 + place + vec3f(billows.g - 0.5, billows.r - 0.5, 0.0) * 0.5);
    let source = normalize(globals.light_direction + UP * 0.35 * ease(0.1, 0.4, globals.light_direction.y));
    let facing = dot(normal, source) + 0.45 * min(above_base, 1.0) + 0.25 * ball.y;
    let lining = pow(saturate(-dot(axes[2], globals.light_direction)), 4.0) * ease(0.6, 1.0, reach);
    let sunlit = saturate(0.65 * ease(-0.12, 0.12, facing) + 0.35 * ease(0.2, 0.75, facing) + 0.5 * lining);

    let colour = mix(globals.cloud_shade, globals.cloud * 1.05, sunlit);
    let haze = 1.0 - exp(-distance / 13000.0 - 0.3 * ease(0.1, 0.0, -axes[2].y));
    return vec4f(mix(colour, sky_colour(normalize(in.position - globals.eye)), haze), 1.0) * opacity;
}
