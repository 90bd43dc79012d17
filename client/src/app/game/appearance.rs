//! Keeps the server told of the outfit and the colour that the player's settings ask for.

use korok_shared::protocol::{Command, Outfit};

use crate::settings::Settings;

/// Changes are sent no more often than this, which is as often as the server takes them.
const MIN_INTERVAL_SECONDS: f64 = 0.6;

#[derive(Default)]
pub(super) struct AppearanceSender {
    sent: Option<(Outfit, u8)>,
    next_send_at_seconds: f64,
}

impl AppearanceSender {
    /// The command that is due, if any. `colour` is the one that the server has given the player.
    pub(super) fn poll(
        &mut self,
        settings: &Settings,
        colour: u8,
        now_seconds: f64,
    ) -> Option<Command> {
        let outfit = settings.outfit(colour);
        if self.sent == Some((outfit, settings.colour)) || now_seconds < self.next_send_at_seconds {
            return None;
        }
        self.sent = Some((outfit, settings.colour));
        self.next_send_at_seconds = now_seconds + MIN_INTERVAL_SECONDS;
        Some(Command::Dress(outfit, settings.colour))
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::protocol::Hat;

    use super::*;

    #[test]
    fn the_last_of_several_quick_changes_is_sent_once() {
        let mut sender = AppearanceSender::default();
        let mut settings = Settings::default();
        assert!(sender.poll(&settings, 0, 0.0).is_some());

        settings.hat = Some(Hat::Fox);
        assert_eq!(sender.poll(&settings, 0, 0.1), None);
        let expected = Command::Dress(settings.outfit(0), settings.colour);
        assert_eq!(sender.poll(&settings, 0, 1.0), Some(expected));
        assert_eq!(sender.poll(&settings, 0, 2.0), None);
    }
}
