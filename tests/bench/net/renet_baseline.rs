//! The baseline for the load test: the renet library, with encryption, doing nothing but carry one
//! message each way for each client, 30 times a second.

use std::{
    net::{Ipv4Addr, SocketAddr, UdpSocket},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use korok_shared::{lock, time::DATAGRAM_INTERVAL_SECONDS};
use renet::{Bytes, ConnectionConfig, DefaultChannel::Unreliable, RenetClient, RenetServer};
use renet_netcode::{
    ClientAuthentication, ConnectToken, NetcodeClientTransport, NetcodeServerTransport,
    ServerAuthentication, ServerConfig,
};

use crate::server_process::{
    MEASURED_SECONDS, ResourceUsage, ServerProcess, WARM_UP_SECONDS, report_to_parent,
};

const PRIVATE_KEY: [u8; 32] = [7; 32];
const PROTOCOL_ID: u64 = 0;
const TOKEN_LIFETIME_SECONDS: u64 = 300;
const CLIENT_TIMEOUT_SECONDS: i32 = 15;
/// This is as much as the game's own socket asks for.
const RECEIVE_BUFFER_BYTES: usize = 1 << 21;

/// Measures renet's server, with messages of the given sizes in each direction.
pub(crate) fn measure(players: usize, bytes_down: usize, bytes_up: usize) -> ResourceUsage {
    let mut server =
        ServerProcess::start(&["serve-renet", &players.to_string(), &bytes_down.to_string()]);
    let address = server.address.parse().unwrap();
    let mut clients: Vec<_> = (0..players)
        .map(|id| BaselineClient::connect(address, id as u64))
        .collect();
    let message = Bytes::from(vec![0; bytes_up]);
    let mut update_clients = |elapsed| {
        for client in &mut clients {
            client.update(elapsed, &message);
        }
    };

    run_at_datagram_rate(WARM_UP_SECONDS, &mut update_clients);
    let before = server.usage();
    run_at_datagram_rate(MEASURED_SECONDS, &mut update_clients);

    assert!(clients.iter().all(|client| client.renet.is_connected()));
    server.usage().since(&before)
}

/// Runs renet's server, in the child process.
pub(crate) fn serve(players: usize, message_bytes: usize) {
    let socket = bind_socket();
    let address = socket.local_addr().unwrap();
    let config = ServerConfig {
        current_time: Duration::ZERO,
        max_clients: players,
        protocol_id: PROTOCOL_ID,
        public_addresses: vec![address],
        authentication: ServerAuthentication::Secure {
            private_key: PRIVATE_KEY,
        },
    };
    let totals = Arc::new(Mutex::new(MessageTotals::default()));
    let server_totals = totals.clone();
    thread::spawn(move || {
        let mut transport = NetcodeServerTransport::new(config, socket).unwrap();
        let mut server = RenetServer::new(ConnectionConfig::default());
        let message = Bytes::from(vec![0; message_bytes]);
        run_at_datagram_rate(3600.0, |elapsed| {
            server.update(elapsed);
            transport.update(elapsed, &mut server).unwrap();
            let mut totals = lock(&server_totals);
            for client in server.clients_id() {
                while server.receive_message(client, Unreliable).is_some() {
                    totals.received += 1;
                }
                server.send_message(client, Unreliable, message.clone());
                totals.sent += 1;
            }
            transport.send_packets(&mut server);
        });
    });
    report_to_parent(address, || {
        let totals = lock(&totals);
        let mut usage = ResourceUsage::default();
        usage.down.messages = totals.sent;
        usage.up.messages = totals.received;
        usage
    });
}

#[derive(Default)]
struct MessageTotals {
    sent: u64,
    received: u64,
}

struct BaselineClient {
    renet: RenetClient,
    transport: NetcodeClientTransport,
}

impl BaselineClient {
    fn connect(server_address: SocketAddr, id: u64) -> Self {
        let connect_token = ConnectToken::generate(
            Duration::ZERO,
            PROTOCOL_ID,
            TOKEN_LIFETIME_SECONDS,
            id,
            CLIENT_TIMEOUT_SECONDS,
            vec![server_address],
            None,
            &PRIVATE_KEY,
        )
        .unwrap();
        let authentication = ClientAuthentication::Secure { connect_token };
        let transport = NetcodeClientTransport::new(Duration::ZERO, authentication, bind_socket());
        Self {
            renet: RenetClient::new(ConnectionConfig::default()),
            transport: transport.unwrap(),
        }
    }

    fn update(&mut self, elapsed: Duration, message: &Bytes) {
        self.renet.update(elapsed);
        self.transport.update(elapsed, &mut self.renet).unwrap();
        if self.renet.is_connected() {
            while self.renet.receive_message(Unreliable).is_some() {}
            self.renet.send_message(Unreliable, message.clone());
            self.transport.send_packets(&mut self.renet).unwrap();
        }
    }
}

fn bind_socket() -> UdpSocket {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    socket2::SockRef::from(&socket)
        .set_recv_buffer_size(RECEIVE_BUFFER_BYTES)
        .unwrap();
    socket
}

/// Calls `update` 30 times a second for so many seconds, passing it the interval between calls.
fn run_at_datagram_rate(seconds: f64, mut update: impl FnMut(Duration)) {
    let started_at = Instant::now();
    let interval = Duration::from_secs_f64(DATAGRAM_INTERVAL_SECONDS);
    for count in 1..=(seconds / DATAGRAM_INTERVAL_SECONDS) as u32 {
        update(interval);
        thread::sleep((interval * count).saturating_sub(started_at.elapsed()));
    }
}
