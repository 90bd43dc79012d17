// Places one instance of a tree, bush or rock, and sways it in the wind.
#include wind

struct PropInstance {
    @location(10) position_and_scale: vec4f,
    // The cosine and sine of the prop's yaw, how freely it sways, and a random number from 0 to 1.
    @location(11) rotation_sway_random: vec4f,
}

fn rotate_by_prop(prop: PropInstance, vector: vec3f) -> vec3f {
    let xz = rotate(vector.xz, prop.rotation_sway_random.xy * vec2f(1.0, -1.0));
    return vec3f(xz.x, vector.y, xz.y);
}

// Limbs and leaves are both placed by this function, so they sway together.
fn prop_to_world(prop: PropInstance, local: vec3f, gust: f32) -> vec3f {
    let offset = rotate_by_prop(prop, local) * prop.position_and_scale.w;
    let phase = prop.rotation_sway_random.w * TAU;
    let lean = (0.35 + gust) * (1.0 + 0.6 * sin(globals.time_seconds * 1.1 + phase));
    let branch_bob =
        sin(globals.time_seconds * 2.1 + phase + local.x + 0.7 * local.z) * length(local.xz);
    // The foot of a trunk is solid, so it keeps still.
    let flexible_height = max(local.y - 2.0, 0.0);
    let bend = horizontal(WIND_DIRECTION) * lean * flexible_height * flexible_height * 0.003;
    let sway = bend + UP * branch_bob * 0.012 * (0.4 + gust);
    return prop.position_and_scale.xyz + offset + sway * prop.rotation_sway_random.z;
}
