//! A player whose client and link fail at random, for the chaos tests.

use korok::net::ConnectOptions;
use korok_shared::math::Rng;
use korok_tests::{LinkConditions, SimHost, TestClient, TestServer, bot_script};

/// A player who keeps one identity while their client stops and starts and their link fails.
pub(super) struct FlakyPlayer {
    pub host: SimHost,
    pub options: ConnectOptions,
    pub client: Option<TestClient>,
    /// How often this player's earlier clients reconnected.
    pub past_reconnections: u32,
}

impl FlakyPlayer {
    pub(super) fn new(server: &TestServer, conditions: LinkConditions) -> Self {
        let host = server.add_host(conditions);
        Self {
            options: server.connect_options(&host),
            host,
            client: None,
            past_reconnections: 0,
        }
    }

    /// Half of the time this causes a fault, and otherwise it recovers from one.
    pub(super) async fn act_at_random(&mut self, server: &TestServer, rng: &mut Rng) {
        match rng.below(12) {
            0 => self.leave(),
            1 => self.crash(),
            2 | 3 => self.host.set_offline(true),
            4 => self.host.change_address(),
            5 => {
                let conditions = LinkConditions::PLAYABLE[rng.below(3)];
                self.host.set_conditions(conditions);
            }
            _ => self.recover(server, rng).await,
        }
    }

    pub(super) async fn recover(&mut self, server: &TestServer, rng: &mut Rng) {
        self.host.set_offline(false);
        if self.client.is_none() {
            let script = bot_script(rng.next_u64());
            self.client = server.join(self.options.clone(), script).await.ok();
        }
    }

    pub(super) fn leave(&mut self) {
        drop(self.take_client());
    }

    fn crash(&mut self) {
        if let Some(client) = self.take_client() {
            client.crash();
        }
    }

    fn take_client(&mut self) -> Option<TestClient> {
        let client = self.client.take()?;
        self.past_reconnections += client.session.net_stats().reconnections;
        Some(client)
    }
}
