//! The things that a player can bind a key to, with the names and the default key of each.

use winit::{event::MouseButton, keyboard::KeyCode};

use super::key_or_button::KeyOrButton;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Forward,
    Left,
    Back,
    Right,
    Jump,
    Dive,
    /// Shakes a bush or lifts a rock.
    Interact,
    Gust,
    Shout,
    /// Puts a marker in the world, for the other players to see.
    Mark,
    Chat,
    /// Opens the list of emotes.
    Emote,
    /// Says that the player is ready or, for the host, starts the race.
    Ready,
    /// Switches between walking and flying.
    Fly,
    /// Moves a flying camera on to the next player.
    Follow,
    LookUp,
    LookLeft,
    LookDown,
    LookRight,
    Screenshot,
    ToggleStats,
}

/// The fixed facts about one action.
struct ActionInfo {
    settings_key: &'static str,
    label: &'static str,
    default_binding: KeyOrButton,
}

impl Action {
    /// Every action, in the order of the enum, so that `action as usize` is an index into it.
    pub(super) const ALL: [Self; 21] = [
        Self::Forward,
        Self::Left,
        Self::Back,
        Self::Right,
        Self::Jump,
        Self::Dive,
        Self::Interact,
        Self::Gust,
        Self::Shout,
        Self::Mark,
        Self::Chat,
        Self::Emote,
        Self::Ready,
        Self::Fly,
        Self::Follow,
        Self::LookUp,
        Self::LookLeft,
        Self::LookDown,
        Self::LookRight,
        Self::Screenshot,
        Self::ToggleStats,
    ];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    /// Whether the action moves a body, or a camera that flies.
    pub(crate) fn is_movement(self) -> bool {
        matches!(
            self,
            Self::Forward | Self::Left | Self::Back | Self::Right | Self::Jump | Self::Dive
        )
    }

    /// The action's name under `keys` in the settings file.
    pub(crate) fn settings_key(self) -> &'static str {
        self.info().settings_key
    }

    /// The action's name on the settings page.
    pub(crate) fn label(self) -> &'static str {
        self.info().label
    }

    pub(super) fn default_binding(self) -> KeyOrButton {
        self.info().default_binding
    }

    fn info(self) -> ActionInfo {
        let info = |settings_key, label, default_key| ActionInfo {
            settings_key,
            label,
            default_binding: KeyOrButton::Key(default_key),
        };
        match self {
            Self::Forward => info("forward", "Forward", KeyCode::KeyW),
            Self::Left => info("left", "Left", KeyCode::KeyA),
            Self::Back => info("back", "Back", KeyCode::KeyS),
            Self::Right => info("right", "Right", KeyCode::KeyD),
            Self::Jump => info("jump", "Jump, glide", KeyCode::Space),
            Self::Dive => info("dive", "Surf, dive", KeyCode::ShiftLeft),
            Self::Interact => info("act", "Shake, lift", KeyCode::KeyE),
            Self::Gust => ActionInfo {
                settings_key: "gust",
                label: "Gust",
                default_binding: KeyOrButton::Mouse(MouseButton::Left),
            },
            Self::Shout => info("shout", "Shout", KeyCode::KeyQ),
            Self::Mark => info("mark", "Point", KeyCode::KeyG),
            Self::Chat => info("chat", "Chat", KeyCode::KeyT),
            Self::Emote => info("emote", "Emote", KeyCode::KeyC),
            Self::Ready => info("ready", "Ready, start", KeyCode::Enter),
            Self::Fly => info("fly", "Fly, land", KeyCode::KeyF),
            Self::Follow => info("follow", "Follow", KeyCode::Tab),
            Self::LookUp => info("look-up", "Look up", KeyCode::ArrowUp),
            Self::LookLeft => info("look-left", "Look left", KeyCode::ArrowLeft),
            Self::LookDown => info("look-down", "Look down", KeyCode::ArrowDown),
            Self::LookRight => info("look-right", "Look right", KeyCode::ArrowRight),
            Self::Screenshot => info("screenshot", "Screenshot", KeyCode::F12),
            Self::ToggleStats => info("figures", "Figures", KeyCode::F3),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_of_actions_is_in_the_order_of_the_enum() {
        for (index, action) in Action::all().enumerate() {
            assert_eq!(action as usize, index);
        }
    }
}
