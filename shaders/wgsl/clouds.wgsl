// Cumulus clouds, as soft billboards ("puffs"). Each is shaded partly as a sphere and partly as the
// cloud that it belongs to.
#include atmosphere

// This is true in the sky's backdrop, and false in the reflection.
override IS_IN_BACKDROP: bool = false;

struct PuffInstance {
    @location(0) centre_and_radius: vec4f,
    // Where the puff is in its cloud, from -1 to 1, and the cloud's opacity.
    @location(1) cloud_offset_and_opacity: vec4f,
    // The height of the puff's centre above the base of its cloud, in radii.
    @location(2) rise: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // The offset from the puff's centre, in radii: `offset` in the world, and `corner` on the card.
    @location(0) offset: vec3f,
    @location(1) corner: vec2f,
    @location(2) haze: vec4f,
    // This rises from 0 to 1 as the light comes to be behind the puff.
    @location(3) backlit: f32,
    @location(4) @interpolate(flat, either) cloud_offset_and_opacity: vec4f,
    // The eye's offset from the puff's centre, and that centre's height above the cloud base, both
    // in radii.
    @location(5) @interpolate(flat, either) eye_and_rise: vec4f,
}

// Half the side of a card, in radii. It leaves room for the frayed edge.
const CARD_RADIUS = 1.15;

@vertex
fn vertex(puff: PuffInstance, @builtin(vertex_index) index: u32) -> Varyings {
    let centre = puff.centre_and_radius.xyz;
    let radius = puff.centre_and_radius.w;
    let axes = billboard_axes(normalize(globals.eye - centre));
    // Nothing shows below the near edge of the base, so the card stops there.
    let rise = puff.rise;
    let lowest = select(CARD_RADIUS, rise * axes[1].y - 1.3 * axes[2].y + 0.3, axes[2].y < 0.0);
    let corner = max(quad_corner(index) * CARD_RADIUS, vec2f(-CARD_RADIUS, -lowest));
    let offset = axes * vec3f(corner, 0.0);

    let position = centre + offset * radius;
    let ray = normalize(position - globals.eye);
    let haze = 1.0 - exp(-length(centre - globals.eye) / 15000.0 - 0.45 * ease(0.12, 0.03, ray.y));
    let zoom = select(1.0, 1.0 / SKY_BACKDROP_ZOOM_OUT, IS_IN_BACKDROP);
    return Varyings(
        world_to_clip(position) * vec4f(zoom, zoom, 1.0, 1.0),
        offset,
        corner,
        vec4f(sky_colour(ray), haze),
        pow(saturate(dot(ray, globals.light_direction)), 5.0),
        puff.cloud_offset_and_opacity,
        vec4f((globals.eye - centre) / radius, rise),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let cloud_offset = in.cloud_offset_and_opacity.xyz;
    let eye = in.eye_and_rise.xyz;
    let rise = in.eye_and_rise.w;
    let point = in.corner + cloud_offset.xz * 30.0;
    let billows = noise(point, 11.0);
    // Finer noise, dragged about by the billows, tears the edge into wisps.
    let wisps = noise(point * vec2f(0.7, 1.0) + billows.gr * 0.9, 3.2).g;
    let fray = (billows.r - 0.5) * 0.62 - (billows.b - 0.3) * 0.14 + (wisps - 0.5) * 0.42;
    let sphere = in.offset + normalize(eye) * sqrt(max(1.0 - dot(in.corner, in.corner), 0.0));

    // The sphere is cut off flat at the base. A ray that passes under the cut may still meet it.
    let ray = in.offset - eye;
    let on_base = eye + ray * (-rise - eye.y) / max(ray.y, 0.01);
    let under = step(in.offset.y, -rise) * step(eye.y, -rise);
    let edge_distance = max(length(in.corner), under * length(on_base)) + fray;
    // Only the top of a cloud's outside is crisp. Within it, the puffs melt into one another.
    let outside = ease(0.45, 0.95, length(cloud_offset + in.offset * 0.4));
    let softness = mix(0.72, 0.36, ease(-0.5, 0.4, in.corner.y) * outside);
    let within_card = ease(CARD_RADIUS, 0.9, length(in.corner));
    // From above or from the side, the base is no longer in sight to hide the cut.
    let above_base = max(
        ease(-0.25, 0.1, rise + in.offset.y + 0.5 * fray),
        ease(0.0, -0.15, normalize(eye).y),
    );
    let density = ease(1.06, 1.06 - softness, edge_distance) * within_card * above_base;
    let opacity = density * in.cloud_offset_and_opacity.w;

    let normal = normalize(sphere * 0.28 + cloud_offset + vec3f(billows.gr - 0.5, 0.0) * 0.45);
    let high_sun = ease(0.1, 0.4, globals.light_direction.y);
    let facing = dot(normal, normalize(globals.light_direction + UP * 0.6 * high_sun)) + 0.2;
    let flank = ease(-0.1, 1.15, rise + 0.75 * sphere.y + 0.9 * cloud_offset.y + fray);
    let silver_lining =
        in.backlit * (0.25 + 0.6 * ease(0.4, 1.1, length(cloud_offset * 0.8 + sphere * 0.35)));
    let two_tone = 0.5 * ease(-0.3, 0.35, facing) + 0.5 * ease(0.1, 0.95, facing);
    let sunlit = saturate(two_tone * mix(0.3, 1.0, flank) + silver_lining + 0.2 * (wisps - 0.2));

    // Light shines through where the cloud is thin, which gives its outside a bright rim.
    let rim = (1.0 - density) * outside * (0.2 * flank * sunlit + 0.9 * in.backlit);
    let body =
        mix(globals.cloud_shade_colour, globals.cloud_colour * 1.25, 0.5 * sunlit * (sunlit + 1.0));
    let colour = body + globals.cloud_colour * rim;
    return vec4f(apply_fog(colour, in.haze), 1.0) * opacity;
}
