//! The pages that open over the world. Each keeps what has been typed into it.

mod host;
mod join;
mod pause;
mod settings;
mod title;
mod trouble;

use egui::Context;
use korok_shared::protocol::ServerAddress;

use host::HostForm;
use join::JoinForm;
use settings::SettingsForm;
pub(crate) use trouble::Trouble;

use super::{Desk, Hud, Wish};
use crate::{
    input::{Action, ActionLabels},
    profile::RecentGame,
    settings::Settings,
};

pub(crate) enum Page {
    /// With the name as it is being typed, once it has been read from the settings.
    Title(Option<String>),
    Host(Box<HostForm>),
    Join(JoinForm),
    Connecting {
        /// `None` for a game on this machine.
        address: Option<ServerAddress>,
        /// The number of the present attempt, if it is not the first.
        retry: Option<u32>,
    },
    Trouble(Trouble),
    Settings(SettingsForm),
    Pause,
}

/// What a page may read and change.
pub(crate) struct Menu<'a> {
    pub settings: &'a mut Settings,
    pub keys: &'a ActionLabels,
    pub game: Option<(&'a Hud, &'a mut Desk)>,
    pub wishes: &'a mut Vec<Wish>,
}

impl Menu<'_> {
    fn wish_if(&mut self, is_wished: bool, wish: impl FnOnce() -> Wish) {
        self.wishes.extend(is_wished.then(wish));
    }
}

impl Page {
    pub(crate) fn title() -> Self {
        Self::Title(None)
    }

    pub(crate) fn join(recent: Vec<RecentGame>) -> Self {
        Self::Join(JoinForm::new(recent))
    }

    pub(crate) fn settings() -> Wish {
        Wish::Open(Box::new(Self::Settings(SettingsForm::default())))
    }

    pub(crate) fn show(&mut self, context: &Context, mut menu: Menu<'_>) {
        match self {
            Self::Title(name) => title::show(context, name, &mut menu),
            Self::Host(form) => form.show(context, &mut menu),
            Self::Join(form) => form.show(context, &mut menu),
            Self::Connecting { address, retry } => {
                join::connecting(context, address.as_ref(), *retry, &mut menu)
            }
            Self::Trouble(trouble) => trouble.show(context, &mut menu),
            Self::Settings(form) => form.show(context, &mut menu),
            Self::Pause => pause::show(context, menu),
        }
    }

    /// Another page is opening over this one.
    pub(crate) fn cover(&mut self) {
        if let Self::Join(form) = self {
            form.lan = None;
        }
    }

    pub(crate) fn trouble(&self) -> Option<String> {
        if let Self::Trouble(trouble) = self {
            Some(trouble.sentence.clone())
        } else {
            None
        }
    }

    /// The action that the next key is to be bound to.
    pub(crate) fn rebinding(&self) -> Option<Action> {
        if let Self::Settings(form) = self {
            form.rebinding
        } else {
            None
        }
    }

    pub(crate) fn stop_rebinding(&mut self) {
        if let Self::Settings(form) = self {
            form.rebinding = None;
        }
    }
}
