//! The real server, on the simulated network.

use std::{
    hash::Hasher,
    net::Ipv4Addr,
    path::Path,
    sync::{Arc, Mutex},
    time::Duration,
};

use korok::net::ConnectOptions;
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
    /// The world of [`config`]'s seed. The servers and players of one test share its tiles, since
    /// growing them again would be a third of the work.
    static DEFAULT_WORLD: World = World::new(&1.into());
}

/// A seeded server's options, for a free loopback port and with its files in `folder`.
pub fn server_config(folder: &Path) -> Config {
    let mut config = Config::default();
    config.bind = (Ipv4Addr::LOCALHOST, 0).into();
    (config.seed, config.rng_seed) = (Some(1.into()), Some(1));
    config.data = Some(folder.join("server"));
    config
}

/// The value of `KOROK_TEST_SEED`, or zero. Each value gives every test other packet losses.
fn run_seed() -> u64 {
    let Ok(text) = std::env::var("KOROK_TEST_SEED") else {
        return 0;
    };
    text.parse().expect("KOROK_TEST_SEED is a whole number")
}

/// Lets time pass.
pub async fn sleep_seconds(seconds: f64) {
    tokio::time::sleep(Duration::from_secs_f64(seconds)).await;
}

/// Waits for something that must come true within so many seconds, and returns how long it took.
pub async fn wait_until(what: &str, seconds: f64, mut is_so: impl FnMut() -> bool) -> f64 {
    let began = tokio::time::Instant::now();
    while !is_so() {
        assert!(
            began.elapsed().as_secs_f64() < seconds,
            "waited {seconds} s for {what}"
        );
        sleep_seconds(0.05).await;
    }
    began.elapsed().as_secs_f64()
}

/// A server, and the network around it.
pub struct TestServer {
    /// It runs on the current runtime.
    pub server: Server,
    network: Arc<Mutex<SimNetwork>>,
    world: Arc<Mutex<Option<World>>>,
    _folder: TempDir,
}

impl TestServer {
    /// `luck` decides both where koroks hide and what befalls each packet.
    pub fn start(luck: u64, adjust: impl FnOnce(&mut Config)) -> Self {
        let folder = TempDir::new().unwrap();
        let wires = Arc::new(Mutex::new(SimNetwork::new(
            Rng::new(&[luck, run_seed()]).next_u64(),
        )));
        let mut config = server_config(folder.path());
        // The disk keeps real time, so a test on the virtual clock does without it.
        (config.rng_seed, config.is_fleeting) = (Some(luck), true);
        config.world = Some(DEFAULT_WORLD.with(World::clone));
        let usual_seed = config.seed.clone();
        adjust(&mut config);
        if config.seed != usual_seed {
            config.world = config.seed.as_ref().map(World::new);
        }
        let (server, serving) = Server::open(&config, &SimHost::new(&wires, None)).unwrap();
        tokio::spawn(serving);
        Self {
            server,
            network: wires,
            world: Arc::new(config.world.into()),
            _folder: folder,
        }
    }

    /// A hash of the time, ends and size of every packet that has been sent so far.
    pub fn packet_hash(&self) -> u64 {
        lock(&self.network).packet_hasher.finish()
    }

    /// A new machine, with an address of its own.
    pub fn add_host(&self, conditions: LinkConditions) -> SimHost {
        SimHost::new(&self.network, Some(conditions))
    }

    /// A new player at a machine.
    pub fn connect_options(&self, machine: &SimHost) -> ConnectOptions {
        let (network, world) = (Arc::new(machine.clone()), self.world.clone());
        ConnectOptions {
            network,
            world,
            ..ConnectOptions::new(PlayerKey::random(), Default::default())
        }
    }

    /// Joins as the game does.
    pub async fn join(
        &self,
        caller: ConnectOptions,
        script: impl InputScript,
    ) -> Result<TestClient, TransportError> {
        TestClient::join(&self.server.invite(), caller, script).await
    }

    /// A new player on a new machine, who must get in.
    pub async fn add_client(
        &self,
        conditions: LinkConditions,
        script: impl InputScript,
    ) -> (TestClient, SimHost) {
        let machine = self.add_host(conditions);
        (
            self.join(self.connect_options(&machine), script)
                .await
                .unwrap(),
            machine,
        )
    }

    /// Connects, and says nothing.
    pub async fn dial(&self, machine: &SimHost) -> Result<DialledConnection, TransportError> {
        dial_with(Arc::new(machine.clone()), &self.server.invite()).await
    }

    /// Joins, and leaves the rest to the caller, as a modified client would.
    pub async fn join_raw(
        &self,
        machine: &SimHost,
        name: &str,
    ) -> (DialledConnection, (Welcome, SendStream, RecvStream)) {
        let dialled = self.dial(machine).await.unwrap();
        let token = PlayerKey::random().token_for(dialled.fingerprint);
        let hello = Hello::join(&JoinRequest::new(
            token,
            name.parse().unwrap(),
            String::new(),
        ));
        let seat = dialled.send_hello(&hello).await.unwrap();
        (dialled, seat)
    }
}
