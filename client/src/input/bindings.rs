//! Key bindings: which key or mouse button does each action.

use winit::keyboard::KeyCode;

use super::{action::Action, gamepad_bindings::GamepadBindings, key_or_button::KeyOrButton};

/// One key or button for each action. No two actions have the same one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bindings {
    by_action: [KeyOrButton; Action::ALL.len()],
    pub gamepad: GamepadBindings,
}

impl Default for Bindings {
    fn default() -> Self {
        let by_action = Action::ALL.map(Action::default_binding);
        Self {
            by_action,
            gamepad: GamepadBindings::default(),
        }
    }
}

impl Bindings {
    pub(crate) fn binding(&self, action: Action) -> KeyOrButton {
        self.by_action[action as usize]
    }

    /// The action that a press does, if any.
    ///
    /// The right Shift and the keypad's Enter act as the left Shift and the main Enter, and R as the
    /// left mouse button, unless they are bound themselves.
    pub(crate) fn action(&self, pressed: KeyOrButton) -> Option<Action> {
        if let Some(action) = self.action_bound_to(pressed) {
            return Some(action);
        }
        let main = match pressed {
            KeyOrButton::Key(KeyCode::NumpadEnter) => KeyOrButton::Key(KeyCode::Enter),
            KeyOrButton::Key(KeyCode::ShiftRight) => KeyOrButton::Key(KeyCode::ShiftLeft),
            KeyOrButton::Key(KeyCode::KeyR) => KeyOrButton::LEFT_BUTTON,
            _ => return None,
        };
        self.action_bound_to(main)
    }

    /// Binds an action. If another action has that key or button, the two swap.
    pub(crate) fn bind(&mut self, action: Action, binding: KeyOrButton) {
        match self.action_bound_to(binding) {
            Some(other) => self.by_action.swap(action as usize, other as usize),
            None => self.by_action[action as usize] = binding,
        }
    }

    fn action_bound_to(&self, binding: KeyOrButton) -> Option<Action> {
        Action::all().find(|&action| self.binding(action) == binding)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_another_actions_key_swaps_the_two() {
        let key_e = KeyOrButton::Key(KeyCode::KeyE);
        let space = KeyOrButton::Key(KeyCode::Space);
        let mut bindings = Bindings::default();

        bindings.bind(Action::Jump, key_e);

        assert_eq!(bindings.action(key_e), Some(Action::Jump));
        assert_eq!(bindings.action(space), Some(Action::Interact));
    }
}
