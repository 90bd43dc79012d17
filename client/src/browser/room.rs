//! The Worker's end of a game that the page hosts: the room, and its place at the relay.

use std::time::Duration;

use js_sys::{Function, Uint8Array};
use korok_server::{Origin, RoomOptions};
use korok_shared::{
    player_key::random_secret,
    protocol::{Invite, NetRoute, RelayChoice, codec},
    relay::{RelayIdentity, RelayListener, RelayStatus},
    rules::RuleSet,
    world::{Seed, World},
};
use tokio::sync::oneshot;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::{
    net::{HOST_ORIGIN, LocalRoom},
    platform::{RoomNews, RoomSetUp, Session, SessionConnection, sleep},
};

/// How long the relay is kept after the room has stopped, so that its guests are told why.
const FAREWELL_TIME: Duration = Duration::from_secs(1);

/// The room, as its Worker holds it. Freeing this ends the game.
#[wasm_bindgen]
pub struct WorkerRoom {
    room: LocalRoom,
    _stop: oneshot::Sender<()>,
}

#[wasm_bindgen]
impl WorkerRoom {
    /// Starts from the page's [`RoomSetUp`]. `on_news` is given each [`RoomNews`].
    #[wasm_bindgen(constructor)]
    pub fn new(set_up: &[u8], on_news: Function) -> Result<Self, JsError> {
        let set_up: RoomSetUp = codec::decode_trusted(set_up);
        let identity = RelayIdentity::of_player(&set_up.key);
        let room = LocalRoom::start(room_options(&set_up, &identity))?;
        let (stop, stopped) = oneshot::channel();
        let tell_page = move |news: &RoomNews| {
            let bytes = Uint8Array::from(&codec::encode(news)[..]);
            on_news.call1(&JsValue::NULL, &bytes).ok();
        };
        spawn_local(serve_guests(
            room.clone(),
            identity,
            set_up.options.relay,
            stopped,
            tell_page,
        ));
        Ok(Self { room, _stop: stop })
    }

    /// Takes a connection from the host's own page.
    pub fn accept(&self, session: Session) {
        let room = self.room.clone();
        let connection = SessionConnection::boxed(session, NetRoute::Local);
        spawn_local(async move { room.accept(connection, HOST_ORIGIN).await });
    }
}

fn room_options(set_up: &RoomSetUp, identity: &RelayIdentity) -> RoomOptions {
    let chosen = &set_up.options;
    let seed = match chosen.seed.trim() {
        "" => Seed::random(),
        typed => typed.to_owned().into(),
    };
    let mut options = RoomOptions::new(World::new(&seed), random_secret());
    options.name = format!("{}'s game", set_up.host_name);
    options.choose_rules(RuleSet::Party);
    options.goal = chosen.goal;
    options.start_hour = chosen.start_hour;
    options.bots = chosen.bot_count;
    options.bot_skill = chosen.bot_skill;
    options.password.clone_from(&chosen.password);
    options.host = Some(set_up.key.token_for(identity.fingerprint()));
    options
}

async fn serve_guests(
    room: LocalRoom,
    identity: RelayIdentity,
    relay: RelayChoice,
    stopped: oneshot::Receiver<()>,
    tell_page: impl Fn(&RoomNews),
) {
    let fingerprint = identity.fingerprint();
    let mut news = RoomNews::default();
    let mut report = async |status: RelayStatus| {
        if let RelayStatus::Connected(route) = &status {
            news.invite = Some(Invite::only_through(route.clone(), fingerprint).link());
        }
        news.relay_status = status.into();
        tell_page(&news);
    };
    let listener = match RelayListener::open(identity, &relay, None).await {
        Ok(listener) => listener,
        Err(error) => return report(RelayStatus::Failed(error)).await,
    };
    tokio::select! {
        () = listener.accept_all(|connection| room.accept(connection, Origin::Relay)) => {}
        () = listener.stay_connected(report) => {}
        _ = stopped => {}
    }
    drop(room);
    sleep(FAREWELL_TIME).await;
    listener.close().await;
}
