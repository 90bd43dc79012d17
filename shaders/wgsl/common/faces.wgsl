// The faces of the hunter and the korok, painted procedurally from distances to ellipses. Points
// are on the model in its rest pose, in the model's own metres.
#include math

struct Expression {
    // Where the eyes look, to the character's own right and up, each from -1 to 1.
    gaze: vec2f,
    // How shut the eyes are, from 0 to 1.
    blink: f32,
    // How open the mouth is, from 0 to 1.
    mouth: f32,
}

// Returns one inside an ellipse and zero outside, with an edge `blur` metres wide.
fn ellipse_mask(offset: vec2f, radii: vec2f, blur: f32) -> f32 {
    return ease(blur, -blur, (length(offset / radii) - 1.0) * min(radii.x, radii.y));
}

// Returns the mask of a brush stroke that tapers to its ends, and curves up at them by `curl`.
fn stroke_mask(offset: vec2f, radii: vec2f, curl: f32, blur: f32) -> f32 {
    return ellipse_mask(offset - vec2f(0.0, curl * offset.x * offset.x), radii, blur);
}

fn hunter_face(skin: vec3f, point: vec2f, expression: Expression, blur: f32) -> vec3f {
    let side = sign(point.x);
    let eye = point - vec2f(0.108 * side, 1.292);
    let blush = ellipse_mask(eye - vec2f(0.055 * side, -0.085), vec2f(0.045, 0.028), 0.02);
    var colour = mix(skin, skin * vec3f(1.0, 0.62, 0.6), 0.7 * blush);

    let eye_radii = vec2f(0.05, max(0.06 * (1.0 - expression.blink), 0.001));
    let white = ellipse_mask(eye, eye_radii, blur);
    let iris = eye - expression.gaze * vec2f(0.02, 0.012) + vec2f(0.01 * side, 0.0);
    var eyeball =
        mix(vec3f(0.95), vec3f(0.05, 0.16, 0.17), ellipse_mask(iris, vec2f(0.047, 0.062), blur));
    eyeball =
        mix(eyeball, INK_COLOUR, ellipse_mask(iris - vec2f(0.0, 0.01), vec2f(0.04, 0.048), blur));
    eyeball =
        mix(eyeball, vec3f(1.2), ellipse_mask(iris - vec2f(0.014, 0.023), vec2f(0.014), blur));
    let lash =
        ellipse_mask(eye - vec2f(0.003 * side, 0.009), eye_radii + vec2f(0.006, 0.003), blur);
    let shut = stroke_mask(eye, vec2f(0.058, 0.008), -7.0, blur) * ease(0.7, 0.9, expression.blink);
    let is_open = step(expression.blink, 0.9);
    colour = mix(mix(colour, INK_COLOUR, max(lash * is_open, shut)), eyeball, white * is_open);
    let raised = vec2f(0.006 * side, 0.098 + 0.012 * expression.mouth);
    let brow = stroke_mask(eye - raised, vec2f(0.034, 0.007), -6.0, blur);
    colour = mix(colour, vec3f(0.2, 0.08, 0.03), brow);

    let lips = point - vec2f(0.0, 1.168 - 0.012 * expression.mouth);
    let mouth = stroke_mask(lips, vec2f(0.046, 0.0055 + 0.028 * expression.mouth), 7.0, blur);
    let tongue =
        ellipse_mask(lips + vec2f(0.0, 0.028), vec2f(0.03, 0.022), blur) * expression.mouth;
    return mix(colour, mix(vec3f(0.16, 0.03, 0.035), vec3f(0.85, 0.25, 0.25), tongue), mouth);
}

fn korok_face(leaf: vec3f, point: vec2f, expression: Expression, blur: f32) -> vec3f {
    let ribs = abs(fract((point.y - 0.75 * abs(point.x)) / 0.105) - 0.5) * 0.105;
    let veins = max(ease(0.008 + blur, 0.004, abs(point.x)), 0.6 * ease(0.005 + blur, 0.002, ribs));
    let blade = leaf * mix(0.72, 1.12, ease(0.3, 0.85, point.y + 0.25 * point.x));
    var colour = mix(blade, mix(leaf, vec3f(0.9, 0.95, 0.5), 0.5), 0.55 * veins);

    // The mask's eye holes are roughly cut, so they do not match.
    let side = sign(point.x);
    let eye = point - vec2f(0.083 * side, 0.662 + 0.006 * side) - expression.gaze * 0.008;
    let size = vec2f(0.033, 0.041) * (1.0 + 0.1 * side);
    let open_eye = ellipse_mask(eye, size * vec2f(1.0, max(1.0 - expression.blink, 0.15)), blur);
    let smiling_eye = stroke_mask(eye - vec2f(0.0, 0.012), vec2f(0.046, 0.013), -15.0, blur);
    let is_smiling = step(0.5, expression.mouth);
    let mouth = stroke_mask(
        point - vec2f(0.0, 0.565),
        vec2f(0.024, 0.014) + 0.026 * expression.mouth,
        9.0,
        blur,
    );
    colour = mix(colour, INK_COLOUR, max(mix(open_eye, smiling_eye, is_smiling), mouth));
    let glint = ellipse_mask(eye - vec2f(0.01, 0.015), vec2f(0.009), blur);
    return mix(colour, vec3f(1.0), glint * open_eye * (1.0 - is_smiling));
}
