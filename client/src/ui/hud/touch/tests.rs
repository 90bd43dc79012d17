//! The roles that fingers take, and what their movements become.

use egui::{pos2, vec2};

use super::*;
use crate::input::Action;

fn press(controls: &mut TouchControls, id: u64, position: Pos2) -> Vec<TouchInput> {
    let window = Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 460.0));
    let jump = TouchButton {
        label: String::new(),
        centre: pos2(900.0, 400.0),
        radius: 50.0,
        effect: ButtonEffect::Action(Action::Jump),
    };
    let role = controls.role_at(position, window, &[jump]);
    inputs(|actions| controls.press(id, role, position, actions))
}

fn inputs(touch: impl FnOnce(&mut Vec<UiAction>)) -> Vec<TouchInput> {
    let mut actions = Vec::new();
    touch(&mut actions);
    let inputs = actions.into_iter().map(|action| match action {
        UiAction::Touch(input) => input,
        _ => panic!("not a touch"),
    });
    inputs.collect()
}

#[test]
fn one_thumb_runs_while_the_other_holds_jump_and_steers() {
    let mut controls = TouchControls::default();
    assert_eq!(press(&mut controls, 1, pos2(100.0, 400.0)), []);
    assert_eq!(
        press(&mut controls, 2, pos2(900.0, 400.0)),
        [TouchInput::Press(Action::Jump, true)]
    );

    let seen = inputs(|actions| {
        controls.drag(1, pos2(101.0, 401.0), actions);
        controls.drag(1, pos2(100.0, 200.0), actions);
        controls.drag(2, pos2(800.0, 400.0), actions);
        controls.lift(2, actions);
        controls.lift(1, actions);
    });
    assert_eq!(seen[0], TouchInput::Move(DVec2::ZERO));
    assert!(matches!(seen[1], TouchInput::Move(tilt) if tilt.distance(DVec2::Y) < 1e-9));
    assert_eq!(
        seen[2..],
        [
            TouchInput::Look(DVec2::new(-240.0, 0.0)),
            TouchInput::Press(Action::Jump, false),
            TouchInput::Move(DVec2::ZERO),
        ]
    );
}

#[test]
fn two_fingers_on_the_world_zoom_and_do_not_turn() {
    let mut controls = TouchControls::default();
    press(&mut controls, 1, pos2(500.0, 200.0));
    press(&mut controls, 2, pos2(600.0, 200.0));
    let seen = inputs(|actions| controls.drag(2, pos2(672.0, 200.0), actions));
    assert_eq!(seen, [TouchInput::Zoom(2.0)]);
}
