//! Hosts a game from a page. The room runs in a Worker, and friends come through a relay.

use korok_shared::{
    player_key::PlayerKey,
    protocol::{DEFAULT_PORT, Fingerprint, Invite, PlayerName, RelayChoice, ServerAddress, codec},
    relay::RelayIdentity,
};
use serde::{Deserialize, Serialize};

use super::{
    dial::Dialler,
    hosted_room::{HostedRoom, page_url, relay_of_page},
};
use crate::hosting::{HostOptions, HostingView, LinkedPage, RelayStatusView};

/// What a hosted game starts from. A page has no options but the menu's.
#[derive(Clone)]
pub(crate) struct HostConfig(HostOptions);

impl From<HostOptions> for HostConfig {
    fn from(options: HostOptions) -> Self {
        Self(options)
    }
}

/// What the page tells the room's Worker at its start.
#[derive(Serialize, Deserialize)]
pub(crate) struct RoomSetUp {
    pub options: HostOptions,
    pub key: PlayerKey,
    pub host_name: PlayerName,
}

/// What the room's Worker tells the page, whenever it changes.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct RoomNews {
    /// The `korok://` link, once the relay has answered.
    pub invite: Option<String>,
    pub relay_status: RelayStatusView,
}

/// A running game. Dropping this ends it.
pub(crate) struct HostedGame {
    room: HostedRoom,
    fingerprint: Fingerprint,
    relay: RelayChoice,
}

/// The options that the host page starts with. A page that came from a relay hosts through that.
pub(crate) fn default_host_options() -> HostOptions {
    let relay = relay_of_page().and_then(|url| url.parse().ok());
    HostOptions {
        is_open_to_internet: true,
        relay: relay.unwrap_or_default(),
        ..HostOptions::default()
    }
}

impl HostedGame {
    /// Starts a room, whose host is the player with this key and name.
    pub(crate) fn start(
        HostConfig(options): &HostConfig,
        key: PlayerKey,
        host_name: PlayerName,
    ) -> anyhow::Result<Self> {
        let fingerprint = RelayIdentity::of_player(&key).fingerprint();
        let set_up = RoomSetUp {
            options: options.clone(),
            key,
            host_name,
        };
        Ok(Self {
            room: HostedRoom::new(codec::encode(&set_up)),
            fingerprint,
            relay: options.relay.clone(),
        })
    }

    /// The invite by which the host joins their own game, with [`Self::dialler`].
    pub(crate) fn local_invite(&self) -> Invite {
        Invite::new([], DEFAULT_PORT, self.fingerprint)
    }

    pub(crate) fn dialler(&self) -> Dialler {
        Dialler {
            own_room: Some(self.room.clone()),
        }
    }

    /// A page has no terminal.
    pub(crate) fn print_links(&self) {}

    /// A page has no way in but its relay, so it is always open.
    pub(crate) fn set_open_to_internet(&mut self, _is_open: bool) -> anyhow::Result<()> {
        Ok(())
    }

    /// A page has no address.
    pub(crate) fn set_public_address(&mut self, _address: Option<ServerAddress>) {}

    pub(crate) fn view(&self) -> HostingView {
        let news = self.room.news();
        let news: RoomNews = news
            .map(|bytes| codec::decode_trusted(&bytes))
            .unwrap_or_default();
        HostingView {
            link: news.invite.map(|invite| format!("{}#{invite}", page_url())),
            page: LinkedPage::Elsewhere,
            relay: self.relay.clone(),
            relay_status: Some(news.relay_status),
            port: None,
        }
    }
}

impl Drop for HostedGame {
    fn drop(&mut self) {
        self.room.stop();
    }
}
