// The faces of the hunter and the korok, drawn on the model at rest, in its own metres.
#include math

struct Expression {
    // To the figure's own right and up, each from -1 to 1.
    gaze: vec2f,
    // From 0 to 1: how shut the eyes are, and how open the mouth is.
    blink: f32,
    mouth: f32,
}

// One inside an ellipse and zero outside, with an edge `blur` metres wide.
fn oval(offset: vec2f, radii: vec2f, blur: f32) -> f32 {
    return ease(blur, -blur, (length(offset / radii) - 1.0) * min(radii.x, radii.y));
}

// A stroke that tapers to its ends, and curves up at them by `curl`.
fn stroke(offset: vec2f, radii: vec2f, curl: f32, blur: f32) -> f32 {
    return oval(offset - vec2f(0.0, curl * offset.x * offset.x), radii, blur);
}

fn hunter_face(skin: vec3f, at: vec2f, look: Expression, blur: f32) -> vec3f {
    let side = sign(at.x);
    let eye = at - vec2f(0.108 * side, 1.292);
    let blush = oval(eye - vec2f(0.055 * side, -0.085), vec2f(0.045, 0.028), 0.02);
    var colour = mix(skin, skin * vec3f(1.0, 0.62, 0.6), 0.7 * blush);

    let open = vec2f(0.05, max(0.06 * (1.0 - look.blink), 0.001));
    let white = oval(eye, open, blur);
    let iris = eye - look.gaze * vec2f(0.02, 0.012) + vec2f(0.01 * side, 0.0);
    var eyeball = mix(vec3f(0.95), vec3f(0.05, 0.16, 0.17), oval(iris, vec2f(0.047, 0.062), blur));
    eyeball = mix(eyeball, INK_COLOUR, oval(iris - vec2f(0.0, 0.01), vec2f(0.04, 0.048), blur));
    eyeball = mix(eyeball, vec3f(1.2), oval(iris - vec2f(0.014, 0.023), vec2f(0.014), blur));
    let lash = oval(eye - vec2f(0.003 * side, 0.009), open + vec2f(0.006, 0.003), blur);
    let shut = stroke(eye, vec2f(0.058, 0.008), -7.0, blur) * ease(0.7, 0.9, look.blink);
    let is_open = step(look.blink, 0.9);
    colour = mix(mix(colour, INK_COLOUR, max(lash * is_open, shut)), eyeball, white * is_open);
    let raised = vec2f(0.006 * side, 0.098 + 0.012 * look.mouth);
    let brow = stroke(eye - raised, vec2f(0.034, 0.007), -6.0, blur);
    colour = mix(colour, vec3f(0.2, 0.08, 0.03), brow);

    let lips = at - vec2f(0.0, 1.168 - 0.012 * look.mouth);
    let mouth = stroke(lips, vec2f(0.046, 0.0055 + 0.028 * look.mouth), 7.0, blur);
    let tongue = oval(lips + vec2f(0.0, 0.028), vec2f(0.03, 0.022), blur) * look.mouth;
    return mix(colour, mix(vec3f(0.16, 0.03, 0.035), vec3f(0.85, 0.25, 0.25), tongue), mouth);
}

fn korok_face(leaf: vec3f, at: vec2f, look: Expression, blur: f32) -> vec3f {
    let ribs = abs(fract((at.y - 0.75 * abs(at.x)) / 0.105) - 0.5) * 0.105;
    let veins = max(ease(0.008 + blur, 0.004, abs(at.x)), 0.6 * ease(0.005 + blur, 0.002, ribs));
    let blade = leaf * mix(0.72, 1.12, ease(0.3, 0.85, at.y + 0.25 * at.x));
    var colour = mix(blade, mix(leaf, vec3f(0.9, 0.95, 0.5), 0.5), 0.55 * veins);

    // The holes are roughly cut, so they do not match.
    let side = sign(at.x);
    let eye = at - vec2f(0.083 * side, 0.662 + 0.006 * side) - look.gaze * 0.008;
    let size = vec2f(0.033, 0.041) * (1.0 + 0.1 * side);
    let wide = oval(eye, size * vec2f(1.0, max(1.0 - look.blink, 0.15)), blur);
    let smiling = stroke(eye - vec2f(0.0, 0.012), vec2f(0.046, 0.013), -15.0, blur);
    let joy = step(0.5, look.mouth);
    let mouth = stroke(at - vec2f(0.0, 0.565), vec2f(0.024, 0.014) + 0.026 * look.mouth, 9.0, blur);
    colour = mix(colour, INK_COLOUR, max(mix(wide, smiling, joy), mouth));
    let glint = oval(eye - vec2f(0.01, 0.015), vec2f(0.009), blur);
    return mix(colour, vec3f(1.0), glint * wide * (1.0 - joy));
}
