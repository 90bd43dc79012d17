//! The real server, on the simulated network.

use std::{
    hash::Hasher,
    net::Ipv4Addr,
    path::Path,
    sync::{Arc, Mutex},
    time::Duration,
};

use korok::net::{ConnectOptions, Dialler};
use korok_server::{Config, Server};
use korok_shared::{
    connection::TransportError,
    lock,
    math::Rng,
    protocol::{Hello, JoinRequest, Welcome},
    transport::{DialledConnection, PlayerKey, dial_with},
    world::World,
};
use quinn::{RecvStream, SendStream};
use tempfile::TempDir;

use crate::{InputScript, LinkConditions, SimHost, TestClient, sim_network::SimNetwork};

thread_local! {
    /// The world of [`server_config`]'s seed. The servers and clients of one test share its tiles,
    /// since generating them again would be a third of the work.
    static DEFAULT_WORLD: World = World::new(&1.into());
}

/// A server on the current runtime, and the simulated network around it.
pub struct TestServer {
    /// The server itself.
    pub server: Server,
    network: Arc<Mutex<SimNetwork>>,
    world: Arc<Mutex<Option<World>>>,
    _folder: TempDir,
}

impl TestServer {
    /// Starts a server. `rng_seed` decides both where koroks hide and what happens to each packet.
    pub fn start(rng_seed: u64, adjust: impl FnOnce(&mut Config)) -> Self {
        let folder = TempDir::new().unwrap();
        let network_seed = Rng::new(&[rng_seed, run_seed()]).next_u64();
        let network = Arc::new(Mutex::new(SimNetwork::new(network_seed)));

        let mut config = server_config(folder.path());
        config.rng_seed = Some(rng_seed);
        // The disk keeps real time, so a test on the virtual clock does without it.
        config.is_fleeting = true;
        config.world = Some(DEFAULT_WORLD.with(World::clone));
        let default_seed = config.seed.clone();
        adjust(&mut config);
        if config.seed != default_seed {
            config.world = config.seed.as_ref().map(World::new);
        }

        let (server, task) = Server::open(&config, &SimHost::new(&network, None)).unwrap();
        tokio::spawn(task);
        Self {
            server,
            network,
            world: Arc::new(config.world.into()),
            _folder: folder,
        }
    }

    /// A hash of the time, the ends and the size of every packet that has been sent so far.
    pub fn packet_hash(&self) -> u64 {
        lock(&self.network).packet_hasher.finish()
    }

    /// Adds a host to the network, with an address of its own.
    pub fn add_host(&self, conditions: LinkConditions) -> SimHost {
        SimHost::new(&self.network, Some(conditions))
    }

    /// The options of a new player on a host.
    pub fn connect_options(&self, host: &SimHost) -> ConnectOptions {
        ConnectOptions {
            dialler: Dialler::with_sockets(Arc::new(host.clone())),
            world: self.world.clone(),
            ..ConnectOptions::new(PlayerKey::random(), Default::default())
        }
    }

    /// Joins as the game does.
    pub async fn join(
        &self,
        options: ConnectOptions,
        script: impl InputScript,
    ) -> Result<TestClient, TransportError> {
        TestClient::join(&self.server.invite(), options, script).await
    }

    /// Joins as a new player on a new host, and fails the test if that is refused.
    pub async fn add_client(
        &self,
        conditions: LinkConditions,
        script: impl InputScript,
    ) -> (TestClient, SimHost) {
        let host = self.add_host(conditions);
        let client = self
            .join(self.connect_options(&host), script)
            .await
            .unwrap();
        (client, host)
    }

    /// Connects, and sends nothing.
    pub async fn dial(&self, host: &SimHost) -> Result<DialledConnection, TransportError> {
        dial_with(Arc::new(host.clone()), &self.server.invite()).await
    }

    /// Joins, and leaves the connection and its streams to the test, as a modified client would.
    pub async fn join_raw(
        &self,
        host: &SimHost,
        name: &str,
    ) -> (DialledConnection, (Welcome, SendStream, RecvStream)) {
        let dialled = self.dial(host).await.unwrap();
        let token = PlayerKey::random().token_for(dialled.fingerprint);
        let request = JoinRequest::new(token, name.parse().unwrap(), String::new());
        let answer = dialled.send_hello(&Hello::join(&request)).await.unwrap();
        (dialled, answer)
    }
}

/// The config of a seeded server on a free loopback port, with its files in `folder`.
pub fn server_config(folder: &Path) -> Config {
    let mut config = Config::default();
    config.bind = (Ipv4Addr::LOCALHOST, 0).into();
    config.seed = Some(1.into());
    config.rng_seed = Some(1);
    config.data = Some(folder.join("server"));
    config
}

/// Lets time pass on the runtime's clock.
pub async fn sleep_seconds(seconds: f64) {
    tokio::time::sleep(Duration::from_secs_f64(seconds)).await;
}

/// Waits for a condition that must hold within so many seconds, and returns how long it took.
pub async fn wait_until(what: &str, seconds: f64, mut condition: impl FnMut() -> bool) -> f64 {
    let began = tokio::time::Instant::now();
    while !condition() {
        assert!(
            began.elapsed().as_secs_f64() < seconds,
            "waited {seconds} s for {what}"
        );
        sleep_seconds(0.05).await;
    }
    began.elapsed().as_secs_f64()
}

/// The value of `KOROK_TEST_SEED`, or zero. Each value gives every test other packet losses.
fn run_seed() -> u64 {
    let Ok(text) = std::env::var("KOROK_TEST_SEED") else {
        return 0;
    };
    text.parse().expect("KOROK_TEST_SEED is a whole number")
}
