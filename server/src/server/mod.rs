//! A room on the network, with its data folder, its page, and the ways to reach it.

mod links;

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, OnceLock},
    thread::{self, JoinHandle},
};

use korok_shared::{
    protocol::{BrowserKey, RelayChoice, ServerAddress},
    relay::RelayStatus,
    streaming::TileStreamer,
    transport::{self, ListenOptions, ServerIdentity, SocketFactory, SystemSockets},
    world::Seed,
};
use quinn::AsyncUdpSocket;
use tokio::sync::oneshot;

use crate::{
    config::Config,
    http::HttpServer,
    metrics::Metrics,
    monitoring,
    net::{self, RelayHost, RoomDriver, RoomHandle},
    reach::{self, LanAnnouncer, PortForwardStatus, PortForwarder, PortProtocol},
    replay_files::ReplayWriter,
    room::Room,
    start_error::StartError,
    store::{Store, StoreContents},
    web::WebPage,
};

/// A running server. Dropping it tells the players and stops it.
pub struct Server {
    address: SocketAddr,
    identity: Arc<ServerIdentity>,
    /// The key that browsers connect by, if the server takes WebTransport.
    browser_key: Option<BrowserKey>,
    seed: Seed,
    public_address: Option<ServerAddress>,
    port_forwarder: Option<PortForwarder>,
    _lan_announcer: Option<LanAnnouncer>,
    _metrics_server: Option<HttpServer>,
    web_page: Option<WebPage>,
    relay: Option<RelayHost>,
    pub(crate) room: RoomHandle,
    /// Dropping this stops the server's task.
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Starts a server on a thread of its own. It is listening when this returns.
    pub fn start(config: &Config) -> Result<Self, StartError> {
        let metrics = Arc::new(OnceLock::new());
        let runtime = net::build_runtime(metrics.clone())
            .map_err(|error| StartError::Listen(config.bind, error))?;
        let (mut server, task) = {
            let _in_runtime = runtime.enter();
            Self::open(config, &SystemSockets)?
        };
        metrics.get_or_init(|| server.metrics());
        server.thread = Some(thread::spawn(move || runtime.block_on(task)));

        if !server.address.ip().is_loopback() {
            match LanAnnouncer::start(server.address, server.identity.fingerprint()) {
                Ok(announcer) => server._lan_announcer = Some(announcer),
                Err(error) => tracing::warn!("not announced on the LAN: {error}"),
            }
        }
        if reach::local_addresses(server.address.ip()).is_empty() {
            tracing::warn!("this computer is on no network, so the invite works only here");
        }
        server.open_port(config.open_port);
        server.set_relay(config.relay.clone())?;
        Ok(server)
    }

    /// Opens a server on any sockets, and returns it with the task that the caller must run.
    #[doc(hidden)]
    pub fn open(
        config: &Config,
        sockets: &dyn SocketFactory,
    ) -> Result<(Self, impl Future<Output = ()> + use<>), StartError> {
        let listen_error = |error| StartError::from_listening(config.bind, error);
        // The port comes first, since it is the likelier mistake when a server is started twice.
        let socket = bind(sockets, config.bind).map_err(listen_error)?;
        let (store, contents) = if config.is_fleeting {
            (None, unsaved_contents(sockets).map_err(listen_error)?)
        } else {
            let (store, contents) = Store::open(config)?;
            (Some(store), contents)
        };
        let identity = contents.identity;
        let web_page = WebPage::start(config, &identity)?;
        let accepts_browsers = web_page.is_some() || config.relay.is_some();
        let listen_options = ListenOptions {
            accepts_browsers,
            rng_seed: sockets.rng_seed(),
        };
        let endpoint =
            transport::listen_with(socket, &identity, listen_options).map_err(listen_error)?;
        let address = endpoint.local_addr().map_err(listen_error)?;

        let mut options =
            config.room_options(config.rng_seed.unwrap_or_else(transport::random_secret));
        options.host = config
            .host
            .as_ref()
            .map(|(key, _)| key.token_for(identity.fingerprint()));
        options.bans = contents.bans;
        options.saves_results = store.is_some();
        let seed = options.world.seed().clone();
        // Whoever shares a world through the config also looks after its tiles.
        let streamer = config
            .world
            .is_none()
            .then(|| TileStreamer::new(options.world.clone()));
        let mut room = Room::new(options);
        room.set_records(contents.records);
        let (mut driver, room) = RoomDriver::new(room, store, streamer);
        driver.replay_writer = config
            .record
            .as_deref()
            .map(ReplayWriter::start)
            .transpose()?;

        let metrics_server = config.metrics.map(|address| {
            monitoring::start(address, room.clone())
                .map_err(|error| StartError::Metrics(address, error))
        });
        let public_address = config.public_address.as_ref();
        let (stop, stopped) = oneshot::channel();
        let server = Self {
            address,
            identity: identity.clone(),
            browser_key: identity.browser_key().filter(|_| accepts_browsers),
            seed,
            public_address: public_address
                .and_then(|text| ServerAddress::parse_with_default_port(text, address.port()).ok()),
            port_forwarder: None,
            _lan_announcer: None,
            _metrics_server: metrics_server.transpose()?,
            web_page,
            relay: None,
            room: room.clone(),
            stop: Some(stop),
            thread: None,
        };
        Ok((
            server,
            net::serve(endpoint, identity, driver, room, stopped),
        ))
    }

    /// The counters of what it has done so far.
    #[doc(hidden)]
    pub fn metrics(&self) -> Metrics {
        self.room.metrics.clone()
    }

    /// The address that it listens on, with the real port if port 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The seed of the world that it began in.
    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// Starts waiting at a relay, or with `None` leaves it, and with it those who came that way.
    pub fn set_relay(&mut self, choice: Option<RelayChoice>) -> Result<(), StartError> {
        self.relay = None;
        if let Some(choice) = choice {
            let identity = self.identity.relay_identity().map_err(StartError::Relay)?;
            let host = RelayHost::start(identity, choice, self.address.ip(), self.room.clone());
            self.relay = Some(host.map_err(StartError::Relay)?);
        }
        Ok(())
    }

    /// What has come of [`Self::set_relay`], if a relay was asked for.
    pub fn relay_status(&self) -> Option<RelayStatus> {
        Some(self.relay.as_ref()?.state().status)
    }

    /// Asks the router to forward the game's port and the page's, or removes the forwarding.
    pub fn open_port(&mut self, is_wanted: bool) {
        let game_port = &mut self.port_forwarder;
        reach::set_forwarding(game_port, self.address, PortProtocol::Udp, is_wanted);
        if let Some(page) = &mut self.web_page {
            page.open_port(is_wanted);
        }
    }

    /// What has come of [`Self::open_port`], if forwarding was asked for.
    pub fn forwarding(&self) -> Option<PortForwardStatus> {
        self.port_forwarder.as_ref().map(PortForwarder::status)
    }

    pub(crate) fn page_forwarding(&self) -> Option<PortForwardStatus> {
        self.web_page.as_ref()?.forwarding()
    }

    /// What the host should know if the router has opened the game's port, but not its page's.
    #[doc(hidden)]
    pub fn page_forwarding_advice(&self) -> Option<String> {
        self.forwarding()?.public_address()?;
        self.web_page.as_ref()?.forwarding_advice()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

/// Binds a socket. On a machine without IPv6, "every address" falls back to every IPv4 address.
fn bind(sockets: &dyn SocketFactory, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    match sockets.bind(address) {
        Err(error)
            if address.ip() == Ipv6Addr::UNSPECIFIED
                && error.kind() != io::ErrorKind::AddrInUse =>
        {
            sockets.bind((Ipv4Addr::UNSPECIFIED, address.port()).into())
        }
        result => result,
    }
}

/// What a server without a data folder starts with: a new identity, and no history.
fn unsaved_contents(sockets: &dyn SocketFactory) -> io::Result<StoreContents> {
    let identity = match sockets.rng_seed() {
        Some(seed) => ServerIdentity::from_seed(seed)?,
        None => ServerIdentity::generate()?,
    };
    Ok(StoreContents {
        identity: Arc::new(identity),
        bans: Vec::new(),
        records: Vec::new(),
    })
}
