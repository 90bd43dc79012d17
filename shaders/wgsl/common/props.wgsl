// Places one instance of a tree, bush or rock.
#include wind

struct Prop {
    @location(10) position_and_scale: vec4f,
    // The cosine and sine of its yaw, how freely it sways, and a number from 0 to 1 of its own.
    @location(11) turn_sway_whim: vec4f,
}

fn turned(prop: Prop, vector: vec3f) -> vec3f {
    let xz = rotate(vector.xz, prop.turn_sway_whim.xy * vec2f(1.0, -1.0));
    return vec3f(xz.x, vector.y, xz.y);
}

// Limbs and leaves both go through here, so they sway together.
fn placed(prop: Prop, local: vec3f, gust: f32) -> vec3f {
    let offset = turned(prop, local) * prop.position_and_scale.w;
    let phase = prop.turn_sway_whim.w * TAU;
    let lean = (0.35 + gust) * (1.0 + 0.6 * sin(globals.seconds * 1.1 + phase));
    let bough = sin(globals.seconds * 2.1 + phase + local.x + 0.7 * local.z) * length(local.xz);
    // The foot of a trunk is solid, so it keeps still.
    let supple = max(local.y - 2.0, 0.0);
    let bend = level(WIND_DIRECTION) * lean * supple * supple * 0.003;
    let sway = bend + UP * bough * 0.012 * (0.4 + gust);
    return prop.position_and_scale.xyz + offset + sway * prop.turn_sway_whim.z;
}
