//! The error page, which says why a game could not be started, joined or kept, and offers a remedy.

use egui::{Context, Ui};
use korok_shared::{
    connection::TransportError,
    protocol::{CloseCode, limits::MAX_PASSWORD_BYTES},
};

use crate::ui::{
    action::UiAction,
    screen,
    theme::INK,
    widgets::{focus_by_default, footer, page_panel, paragraph, text_field, was_submitted},
};

/// A browser does not tell a page why a connection failed, so this lists every cause.
const NO_ANSWER_IN_BROWSER: &str = "\
    • Ask the host whether the game is still running.\n\
    • This network may block UDP, as offices and schools do. Try another, or mobile data.\n\
    • Check that this device has the right date.\n\
    • If the host has set the game up afresh, this link has expired. Ask for a new one.";
const OTHER_RELEASE_IN_BROWSER: &str = "Reload the page to get its newest copy. If that does not \
    help, ask the host to update, or to send the link to their own server's page.";

pub(crate) struct ErrorPage {
    title: &'static str,
    message: String,
    recovery: Option<RecoveryOption>,
}

/// What the player gave when joining, which decides how a failure is explained.
#[derive(Clone, Copy, Default)]
pub(crate) struct JoinAttempt {
    pub lacked_password: bool,
    /// Whether the invite named no certificate, so that the one remembered was expected instead.
    pub lacked_fingerprint: bool,
    pub is_in_browser: bool,
}

/// What the page offers besides going back.
enum RecoveryOption {
    Retry,
    EnterPassword { typed: String },
    TrustCertificate,
    LeaveAndJoin,
}

impl ErrorPage {
    pub(crate) fn could_not_start(message: String) -> Self {
        Self {
            title: "Could not start",
            message,
            recovery: None,
        }
    }

    /// Asks before an invite takes the player out of the game that they are in.
    pub(crate) fn already_playing() -> Self {
        Self {
            title: "Join another game?",
            message: "You opened an invite. Joining that game leaves this one.".into(),
            recovery: Some(RecoveryOption::LeaveAndJoin),
        }
    }

    pub(crate) fn could_not_join(error: &TransportError, attempt: JoinAttempt) -> Self {
        let enter_password = RecoveryOption::EnterPassword {
            typed: String::new(),
        };
        let mut message = error.to_string();
        let (title, recovery) = match error {
            TransportError::Closed(_, CloseCode::Password) if attempt.lacked_password => {
                message = "This game has a password. Ask the host for it.".into();
                ("Password", Some(enter_password))
            }
            TransportError::Closed(_, CloseCode::Password) => {
                ("Wrong password", Some(enter_password))
            }
            TransportError::OtherCertificate(address) if attempt.lacked_fingerprint => {
                message = format!(
                    "The server at {address} has a different certificate from last time. It may \
                     have been set up afresh, or be someone else's. To be sure, ask the host for \
                     an invite."
                );
                (
                    "This server has changed",
                    Some(RecoveryOption::TrustCertificate),
                )
            }
            TransportError::OtherCertificate(_) => ("This invite is out of date", None),
            TransportError::NoRoute { direct, relayed } => {
                message = format!("• Directly: {direct}\n\n• By relay: {relayed}");
                ("No route to the host", Some(RecoveryOption::Retry))
            }
            TransportError::NoAnswer(address) if attempt.is_in_browser => {
                message = format!("No answer from {address}.\n\n{NO_ANSWER_IN_BROWSER}");
                ("No answer", Some(RecoveryOption::Retry))
            }
            _ if attempt.is_in_browser && error.is_release_mismatch() => {
                message = format!("{message}\n\n{OTHER_RELEASE_IN_BROWSER}");
                ("This page is of another release", None)
            }
            TransportError::NotForBrowsers | TransportError::NoWebTransport => {
                ("Could not join", None)
            }
            TransportError::NoAnswer(_) | TransportError::UnknownHost(_) => {
                ("No answer", Some(RecoveryOption::Retry))
            }
            _ => ("Could not join", Some(RecoveryOption::Retry)),
        };
        Self {
            title,
            message,
            recovery,
        }
    }

    pub(crate) fn disconnected(error: &TransportError, attempt: JoinAttempt) -> Self {
        Self {
            title: "Disconnected",
            ..Self::could_not_join(error, attempt)
        }
    }

    pub(super) fn message(&self) -> &str {
        &self.message
    }

    pub(super) fn draw(&mut self, context: &Context, actions: &mut Vec<UiAction>) {
        let is_compact = screen::is_short(context) || screen::is_narrow(context);
        let font_size = if is_compact { 18.0 } else { 21.0 };
        page_panel(context, self.title, 560.0, |ui| {
            paragraph(ui, &self.message, font_size, INK);
            let is_submitted = match &mut self.recovery {
                Some(RecoveryOption::EnterPassword { typed }) => draw_password_field(ui, typed),
                _ => false,
            };
            let confirm_label = self.recovery.as_ref().map(RecoveryOption::button_label);
            let clicks = footer(ui, Some("Back"), confirm_label);
            if clicks.back {
                actions.push(UiAction::Back);
            }
            if let Some(recovery) = &self.recovery
                && (clicks.confirm || is_submitted)
            {
                actions.extend(recovery.actions());
            }
        });
    }
}

impl RecoveryOption {
    fn button_label(&self) -> &'static str {
        match self {
            Self::Retry => "Try again",
            Self::EnterPassword { .. } => "Join",
            Self::TrustCertificate => "Trust it, and join",
            Self::LeaveAndJoin => "Leave, and join",
        }
    }

    fn actions(&self) -> Vec<UiAction> {
        match self {
            Self::Retry => vec![UiAction::Retry],
            Self::EnterPassword { typed } => {
                // The field limits characters, and the protocol limits bytes.
                let password = &typed[..typed.floor_char_boundary(MAX_PASSWORD_BYTES)];
                vec![UiAction::RetryWithPassword(password.into())]
            }
            Self::TrustCertificate => vec![UiAction::TrustAndRetry],
            Self::LeaveAndJoin => vec![UiAction::LeaveGame, UiAction::Retry],
        }
    }
}

/// Draws the password field, and returns whether Enter was pressed in it.
fn draw_password_field(ui: &mut Ui, typed: &mut String) -> bool {
    let field = text_field(ui, typed, "Password", MAX_PASSWORD_BYTES);
    focus_by_default(&field);
    was_submitted(&field)
}
