//! The lifecycle of a server in an Agones fleet.
//!
//! Once a second, the server tells its sidecar that it is healthy, and whether it has become ready,
//! allocated or finished.

use std::time::Duration;

use anyhow::anyhow;
use attohttpc::{Method, ProxySettings, RequestBuilder};
use tokio::{task::spawn_blocking, time::sleep};

use crate::net::RoomHandle;

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
const REQUEST_TIMEOUT: Duration = Duration::from_millis(900);
/// The server shuts down this many heartbeats after its players have gone.
const HEARTBEATS_AFTER_LAST_PLAYER: u32 = 5;
/// A server that a matchmaker allocated waits this many heartbeats for its first player.
const HEARTBEATS_BEFORE_FIRST_PLAYER: u32 = 120;

#[derive(Clone, Copy)]
pub(super) struct AgonesSidecar {
    port: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum FleetState {
    Starting,
    Ready,
    /// The number is how many more heartbeats the server may stay empty.
    Allocated(u32),
    ShutDown,
}

impl FleetState {
    /// Moves on by one heartbeat. `post` makes a request and returns whether it got through.
    ///
    /// A request that failed is made again at the next heartbeat, since the sidecar may start after
    /// the server.
    fn next(
        self,
        has_players: bool,
        post: impl Fn(&str) -> bool,
        is_allocated: impl Fn() -> bool,
    ) -> Self {
        if self == Self::Starting && !post("ready") {
            return self;
        }
        post("health");
        match self {
            Self::Starting => Self::Ready,
            Self::Ready if has_players && post("allocate") => {
                Self::Allocated(HEARTBEATS_AFTER_LAST_PLAYER)
            }
            Self::Ready if !has_players && is_allocated() => {
                Self::Allocated(HEARTBEATS_BEFORE_FIRST_PLAYER)
            }
            Self::Allocated(_) if has_players => Self::Allocated(HEARTBEATS_AFTER_LAST_PLAYER),
            Self::Allocated(0) if post("shutdown") => Self::ShutDown,
            Self::Allocated(heartbeats) => Self::Allocated(heartbeats.saturating_sub(1)),
            Self::Ready | Self::ShutDown => self,
        }
    }
}

impl AgonesSidecar {
    /// Returns `None` for a server that is not in a fleet.
    pub(super) fn from_environment() -> anyhow::Result<Option<Self>> {
        let text = std::env::var(PORT_VARIABLE).unwrap_or_default();
        if text.trim().is_empty() {
            return Ok(None);
        }
        let port = text
            .trim()
            .parse()
            .map_err(|_| anyhow!("For {PORT_VARIABLE}, give a number from 1 to 65535."))?;
        Ok(Some(Self { port }))
    }

    /// Returns when the server should shut down.
    ///
    /// A stalled game sends no heartbeat, so Agones replaces it.
    pub(super) async fn run(self, room: &RoomHandle) {
        let mut state = FleetState::Starting;
        while state != FleetState::ShutDown {
            if room.is_healthy().await {
                let has_players = room.metrics.players.get() > 0;
                let heartbeat = move || {
                    state.next(
                        has_players,
                        |route| self.post(route),
                        || self.is_allocated(),
                    )
                };
                let next = spawn_blocking(heartbeat).await.unwrap_or(state);
                match (state, next) {
                    (FleetState::Starting, FleetState::Ready) => {
                        tracing::info!("ready in the fleet");
                    }
                    (FleetState::Ready, FleetState::Allocated(_)) => {
                        tracing::info!("allocated in the fleet");
                    }
                    _ => {}
                }
                state = next;
            }
            sleep(HEARTBEAT_INTERVAL).await;
        }
    }

    pub(super) fn shut_down(self) {
        self.post("shutdown");
    }

    fn post(self, route: &str) -> bool {
        let request = self
            .request(Method::POST, route)
            .header("content-type", "application/json");
        request
            .text("{}")
            .send()
            .is_ok_and(|response| response.is_success())
    }

    fn is_allocated(self) -> bool {
        let response = self.request(Method::GET, "gameserver").send();
        let Ok(body) = response.and_then(|response| response.bytes()) else {
            return false;
        };
        let server = serde_json::from_slice::<serde_json::Value>(&body);
        server.is_ok_and(|server| server["status"]["state"] == "Allocated")
    }

    fn request(self, method: Method, route: &str) -> RequestBuilder {
        let no_proxy = ProxySettings::builder().build();
        RequestBuilder::new(method, format!("http://localhost:{}/{route}", self.port))
            .proxy_settings(no_proxy)
            .connect_timeout(REQUEST_TIMEOUT)
            .timeout(REQUEST_TIMEOUT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many heartbeats an empty server lasts, up to a thousand.
    fn lifetime(mut state: FleetState, is_allocated: bool) -> usize {
        let mut heartbeats = 0;
        while state != FleetState::ShutDown && heartbeats < 1000 {
            state = state.next(false, |_| true, || is_allocated);
            heartbeats += 1;
        }
        heartbeats
    }

    #[test]
    fn an_empty_server_waits_for_ever_in_the_pool_a_while_if_allocated_and_briefly_if_left() {
        let in_use = FleetState::Ready.next(true, |_| true, || false);
        assert_eq!(lifetime(FleetState::Starting, false), 1000);
        assert_eq!(lifetime(FleetState::Ready, true), 122);
        assert_eq!(lifetime(in_use, true), 6);
    }
}
