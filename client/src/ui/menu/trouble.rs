//! Says what went wrong, and offers the way forward.

use egui::Context;
use korok_shared::{
    protocol::{CloseCode, limits::MAX_PASSWORD_BYTES},
    transport::TransportError,
};

use super::Menu;
use crate::{
    app::GameRequest,
    ui::{
        Wish,
        style::INK,
        widgets::{card, field, first, footer, is_entered, paragraph},
    },
};

pub(crate) struct Trouble {
    title: &'static str,
    pub(super) sentence: String,
    way: Option<(Way, GameRequest)>,
}

#[derive(PartialEq)]
enum Way {
    Retry,
    /// As typed so far.
    Password(String),
    Trust,
    LeaveAndJoin,
}

impl Trouble {
    pub(crate) fn starting(error: &anyhow::Error) -> Self {
        Self {
            title: "Could not start",
            sentence: error.to_string(),
            way: None,
        }
    }

    pub(crate) fn already_playing(plan: GameRequest) -> Self {
        let sentence = "You opened an invite. Joining that game leaves this one.".into();
        Self {
            title: "Join another game?",
            sentence,
            way: Some((Way::LeaveAndJoin, plan)),
        }
    }

    pub(crate) fn joining(error: &TransportError, plan: GameRequest) -> Self {
        let (mut sentence, is_first_try) = (
            error.to_string(),
            matches!(&plan, GameRequest::Join(_, it) if it.is_empty()),
        );
        let (title, way) = match error {
            TransportError::Closed(_, CloseCode::Password) if is_first_try => {
                sentence = "This game has a password. Ask the host for it.".into();
                ("Password", Some(Way::Password(String::new())))
            }
            TransportError::Closed(_, CloseCode::Password) => {
                ("Wrong password", Some(Way::Password(String::new())))
            }
            TransportError::OtherCertificate(address) if plan.could_trust(error) => {
                sentence = format!(
                    "The server at {address} has a different certificate from last time. It may \
                     have been set up afresh, or be someone else's. To be sure, ask the host for \
                     an invite."
                );
                ("This server has changed", Some(Way::Trust))
            }
            TransportError::OtherCertificate(_) => ("This invite is out of date", None),
            TransportError::NoAnswer(_) | TransportError::UnknownHost(_) => {
                ("No answer", Some(Way::Retry))
            }
            _ => ("Could not join", Some(Way::Retry)),
        };
        Self {
            title,
            sentence,
            way: way.map(|way| (way, plan)),
        }
    }

    pub(crate) fn playing(error: &TransportError, plan: GameRequest) -> Self {
        Self {
            title: "Disconnected",
            ..Self::joining(error, plan)
        }
    }

    pub(super) fn show(&mut self, context: &Context, menu: &mut Menu<'_>) {
        card(context, self.title, 560.0, |ui| {
            paragraph(ui, &self.sentence, 21.0, INK);
            let (onward, is_entered) = match &mut self.way {
                Some((Way::Password(typed), _)) => (
                    Some("Join"),
                    is_entered(&first(field(ui, typed, "Password", MAX_PASSWORD_BYTES))),
                ),
                Some((Way::Retry, _)) => (Some("Try again"), false),
                Some((Way::Trust, _)) => (Some("Trust it, and join"), false),
                Some((Way::LeaveAndJoin, _)) => (Some("Leave, and join"), false),
                None => (None, false),
            };
            let (is_back, is_onward) = footer(ui, Some("Back"), onward);
            menu.wish_if(is_back, || Wish::Back);
            let is_leaving = matches!(self.way, Some((Way::LeaveAndJoin, _)));
            menu.wish_if(is_onward && is_leaving, || Wish::Leave);
            menu.wishes.extend(
                self.way
                    .as_ref()
                    .filter(|_| is_onward || is_entered)
                    .map(|way| match way {
                        (Way::Password(typed), GameRequest::Join(invite, _)) => {
                            let password = &typed[..typed.floor_char_boundary(MAX_PASSWORD_BYTES)];
                            Wish::Go(GameRequest::Join(invite.clone(), password.into()))
                        }
                        (Way::Trust, plan) => Wish::Trust(plan.clone()),
                        (_, plan) => Wish::Go(plan.clone()),
                    }),
            );
        });
    }
}
