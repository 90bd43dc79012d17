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
    let offset = axes * vec3f(corner, 0.0) * puff.centre_and_radius.w;
    let position = puff.centre_and_radius.xyz + offset;
    let clip = project(position);
    return Varyings(clip, position, corner, puff.place_and_opacity, puff.centre_and_radius);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let centre = in.centre_and_radius.xyz;
    let radius = in.centre_and_radius.w;
    let place = in.place_and_opacity.xyz;
    let distance = length(centre - globals.eye);
    let axes = card_axes((globals.eye - centre) / distance);
    let ray = normalize(in.position - globals.eye);
    let billows = noise(in.corner + place.xz * 30.0, 11.0);
    let fray = (billows.r - 0.5) * 0.55 - (billows.b - 0.3) * 0.17;
    let ball = axes * vec3f(in.corner, sqrt(max(1.0 - dot(in.corner, in.corner), 0.0)));

    // The ball is cut off level at the base. A ray that passes under the cut may still meet it.
    let on_base = globals.eye + ray * (CLOUD_BASE_METRES - globals.eye.y) / max(ray.y, 0.01);
    let under = step(in.position.y, CLOUD_BASE_METRES) * step(globals.eye.y, CLOUD_BASE_METRES);
    let reach = max(length(in.corner), under * length(on_base - centre) / radius) + fray;
    let softness = mix(0.42, 0.08, ease(-0.5, 0.3, in.corner.y));
    let opacity = ease(0.98, 0.98 - softness, reach) * in.place_and_opacity.w;

    let above_base = (centre.y + ball.y * radius - CLOUD_BASE_METRES) / radius;
    let normal = normalize(ball * 0.4 + place + vec3f(billows.gr - 0.5, 0.0) * 0.45);
    let high_sun = ease(0.1, 0.4, globals.light_direction.y);
    let facing = dot(normal, normalize(globals.light_direction + UP * 0.6 * high_sun)) + 0.2;
    let flank = ease(0.0, 0.9, above_base + 0.7 * place.y + fray);
    let towards_light = pow(saturate(dot(ray, globals.light_direction)), 5.0);
    let lining = towards_light * (0.25 + 0.6 * ease(0.4, 1.1, length(place * 0.8 + ball * 0.35)));
    let two_tone = 0.55 * ease(-0.1, 0.2, facing) + 0.45 * ease(0.2, 0.9, facing);
    let sunlit = saturate(two_tone * mix(0.3, 1.0, flank) + lining + 0.12 * billows.g);

    let colour = mix(globals.cloud_shade, globals.cloud * 1.25, 0.5 * sunlit * (sunlit + 1.0));
    let haze = 1.0 - exp(-distance / 15000.0 - 0.45 * ease(0.12, 0.03, ray.y));
    return vec4f(mix(colour, sky_colour(ray), haze), 1.0) * opacity;
}
