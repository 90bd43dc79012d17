// Cumulus: soft cards, each shaded partly as a ball and partly as the heap that it belongs to.
#include air

struct Puff {
    @location(0) centre_and_radius: vec4f,
    // Where it is in its cloud, from -1 to 1, and how much of the cloud shows.
    @location(1) place_and_opacity: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // From the puff's middle, in radii: in the world, and on the card.
    @location(0) offset: vec3f,
    @location(1) corner: vec2f,
    @location(2) haze: vec4f,
    // From 0 to 1, as the light comes to be behind it.
    @location(3) backlit: f32,
    @location(4) @interpolate(flat, either) place_and_opacity: vec4f,
    // The eye from its middle, and its middle above the base, in radii.
    @location(5) @interpolate(flat, either) eye_and_rise: vec4f,
}

// Half the side of a card, in radii. It leaves room for the frayed edge.
const CARD = 1.15;

@vertex
fn vertex(puff: Puff, @builtin(vertex_index) index: u32) -> Varyings {
    let centre = puff.centre_and_radius.xyz;
    let radius = puff.centre_and_radius.w;
    let axes = card_axes(normalize(globals.eye - centre));
    // Nothing shows below the near edge of the base, so the card stops there.
    let rise = (centre.y - CLOUD_BASE_METRES) / radius;
    let lowest = select(CARD, rise * axes[1].y - 1.3 * axes[2].y + 0.05, axes[2].y < 0.0);
    let corner = max(card_corner(index) * CARD, vec2f(-CARD, -lowest));
    let offset = axes * vec3f(corner, 0.0);

    let position = centre + offset * radius;
    let ray = normalize(position - globals.eye);
    let haze = 1.0 - exp(-length(centre - globals.eye) / 15000.0 - 0.45 * ease(0.12, 0.03, ray.y));
    return Varyings(
        project(position),
        offset,
        corner,
        vec4f(sky_colour(ray), haze),
        pow(saturate(dot(ray, globals.light_direction)), 5.0),
        puff.place_and_opacity,
        vec4f((globals.eye - centre) / radius, rise),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let place = in.place_and_opacity.xyz;
    let eye = in.eye_and_rise.xyz;
    let rise = in.eye_and_rise.w;
    let billows = noise(in.corner + place.xz * 30.0, 11.0);
    let fray = (billows.r - 0.5) * 0.55 - (billows.b - 0.3) * 0.17;
    let ball = in.offset + normalize(eye) * sqrt(max(1.0 - dot(in.corner, in.corner), 0.0));

    // The ball is cut off level at the base. A ray that passes under the cut may still meet it.
    let ray = in.offset - eye;
    let on_base = eye + ray * (-rise - eye.y) / max(ray.y, 0.01);
    let under = step(in.offset.y, -rise) * step(eye.y, -rise);
    let reach = max(length(in.corner), under * length(on_base)) + fray;
    let softness = mix(0.42, 0.08, ease(-0.5, 0.3, in.corner.y));
    let opacity = ease(0.98, 0.98 - softness, reach) * in.place_and_opacity.w;

    let normal = normalize(ball * 0.4 + place + vec3f(billows.gr - 0.5, 0.0) * 0.45);
    let high_sun = ease(0.1, 0.4, globals.light_direction.y);
    let facing = dot(normal, normalize(globals.light_direction + UP * 0.6 * high_sun)) + 0.2;
    let flank = ease(0.0, 0.9, rise + ball.y + 0.7 * place.y + fray);
    let lining = in.backlit * (0.25 + 0.6 * ease(0.4, 1.1, length(place * 0.8 + ball * 0.35)));
    let two_tone = 0.55 * ease(-0.1, 0.2, facing) + 0.45 * ease(0.2, 0.9, facing);
    let sunlit = saturate(two_tone * mix(0.3, 1.0, flank) + lining + 0.12 * billows.g);

    let colour = mix(globals.cloud_shade, globals.cloud * 1.25, 0.5 * sunlit * (sunlit + 1.0));
    return vec4f(fogged(colour, in.haze), 1.0) * opacity;
}
