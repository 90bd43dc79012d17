//! Life in an Agones fleet: the server tells its sidecar that it is ready, healthy, in use and
//! done.

use std::time::Duration;

use anyhow::anyhow;
use tokio::{task::spawn_blocking, time::sleep};

use crate::net::Handle;

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const BEAT: Duration = Duration::from_secs(1);
const CALL_TIMEOUT: Duration = Duration::from_millis(900);
/// Beats that it stays empty before it ends: after its players have gone, and if none ever came to
/// a server that a matchmaker allocated.
const EMPTY_BEATS: (u32, u32) = (5, 120);

#[derive(Clone, Copy)]
pub(super) struct Sidecar {
    port: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Starting,
    Ready,
    /// With the beats that it may yet stay empty.
    Allocated(u32),
    Done,
}

impl Stage {
    /// Moves on by one beat. `post` makes a call and says whether it got through; one that did not
    /// is made again at the next beat, since the sidecar may start after the server.
    fn beat(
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
            Self::Ready if has_players && post("allocate") => Self::Allocated(EMPTY_BEATS.0),
            Self::Ready if !has_players && is_allocated() => Self::Allocated(EMPTY_BEATS.1),
            Self::Allocated(_) if has_players => Self::Allocated(EMPTY_BEATS.0),
            Self::Allocated(0) if post("shutdown") => Self::Done,
            Self::Allocated(beats) => Self::Allocated(beats.saturating_sub(1)),
            Self::Ready | Self::Done => self,
        }
    }
}

impl Sidecar {
    pub(super) fn from_environment() -> anyhow::Result<Option<Self>> {
        let given = std::env::var(PORT_VARIABLE)
            .ok()
            .filter(|port| !port.trim().is_empty());
        let port = given.map(|port| port.trim().parse()).transpose();
        let port =
            port.map_err(|_| anyhow!("For {PORT_VARIABLE}, give a number from 1 to 65535."))?;
        Ok(port.map(|port| Self { port }))
    }

    /// Returns when the server has served its purpose. A stalled game says nothing, and so is
    /// replaced.
    pub(super) async fn attend(self, game: &Handle) {
        let mut stage = Stage::Starting;
        while stage != Stage::Done {
            if game.is_healthy().await {
                let has_players = game.vitals.players.get() > 0;
                let beat = move || {
                    stage.beat(
                        has_players,
                        |route| self.post(route),
                        || self.is_allocated(),
                    )
                };
                let next = spawn_blocking(beat).await.unwrap_or(stage);
                match (std::mem::replace(&mut stage, next), next) {
                    (Stage::Starting, Stage::Ready) => tracing::info!("ready in the fleet"),
                    (Stage::Ready, Stage::Allocated(_)) => tracing::info!("allocated in the fleet"),
                    _ => {}
                }
            }
            sleep(BEAT).await;
        }
    }

    pub(super) fn shut_down(self) {
        self.post("shutdown");
    }

    fn post(self, route: &str) -> bool {
        let request = self
            .request(attohttpc::Method::POST, route)
            .header("content-type", "application/json");
        request
            .text("{}")
            .send()
            .is_ok_and(|answer| answer.is_success())
    }

    fn is_allocated(self) -> bool {
        let answer = self
            .request(attohttpc::Method::GET, "gameserver")
            .send()
            .and_then(|it| it.bytes());
        let server = answer
            .ok()
            .and_then(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).ok());
        server.is_some_and(|server| server["status"]["state"] == "Allocated")
    }

    fn request(self, method: attohttpc::Method, route: &str) -> attohttpc::RequestBuilder {
        let request = attohttpc::RequestBuilder::new(
            method,
            format!("http://localhost:{}/{route}", self.port),
        );
        let no_proxy = attohttpc::ProxySettings::builder().build();
        request
            .proxy_settings(no_proxy)
            .connect_timeout(CALL_TIMEOUT)
            .timeout(CALL_TIMEOUT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many beats an empty server lasts, up to a thousand.
    fn lifetime(from: Stage, is_allocated: bool) -> usize {
        let stages = std::iter::successors(Some(from), |it| {
            Some(it.beat(false, |_| true, || is_allocated))
        });
        stages
            .take(1000)
            .take_while(|stage| *stage != Stage::Done)
            .count()
    }

    #[test]
    fn an_empty_server_waits_for_ever_in_the_pool_a_while_if_allocated_and_briefly_if_left() {
        let in_use = Stage::Ready.beat(true, |_| true, || false);
        assert_eq!(
            [
                lifetime(Stage::Starting, false),
                lifetime(Stage::Ready, true),
                lifetime(in_use, true)
            ],
            [1000, 122, 6]
        );
    }
}
