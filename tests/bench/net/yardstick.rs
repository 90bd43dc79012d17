//! renet, encrypted, doing nothing but carry messages: one each way per client, 30 times a second.

use std::{
    net::{Ipv4Addr, UdpSocket},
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

use crate::{
    child::{Reading, Subject, attend},
    load::{MEASURED_SECONDS, WARM_UP_SECONDS},
};

const KEY: [u8; 32] = [7; 32];

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    // As much as the game's own socket asks for.
    socket2::SockRef::from(&socket)
        .set_recv_buffer_size(1 << 21)
        .unwrap();
    socket
}

/// Calls `round` thirty times a second, with the time since the last call.
fn repeat(seconds: f64, mut round: impl FnMut(Duration)) {
    let (began, period) = (
        Instant::now(),
        Duration::from_secs_f64(DATAGRAM_INTERVAL_SECONDS),
    );
    for count in 1..=(seconds / DATAGRAM_INTERVAL_SECONDS) as u32 {
        round(period);
        thread::sleep((period * count).saturating_sub(began.elapsed()));
    }
}

pub(crate) fn serve(players: usize, bytes: usize) -> bool {
    let (socket, received) = (socket(), Arc::new(Mutex::new([0; 2])));
    let (address, counts) = (socket.local_addr().unwrap(), received.clone());
    let config = ServerConfig {
        current_time: Duration::ZERO,
        max_clients: players,
        protocol_id: 0,
        public_addresses: vec![address],
        authentication: ServerAuthentication::Secure { private_key: KEY },
    };
    thread::spawn(move || {
        let mut transport = NetcodeServerTransport::new(config, socket).unwrap();
        let (mut server, message) = (
            RenetServer::new(ConnectionConfig::default()),
            Bytes::from(vec![0; bytes]),
        );
        repeat(3600.0, |elapsed| {
            server.update(elapsed);
            transport.update(elapsed, &mut server).unwrap();
            let mut counts = lock(&counts);
            for client in server.clients_id() {
                counts[1] += std::iter::from_fn(|| server.receive_message(client, Unreliable))
                    .count() as u64;
                server.send_message(client, Unreliable, message.clone());
                counts[0] += 1;
            }
            transport.send_packets(&mut server);
        });
    });
    attend(address, || Reading {
        messages: *lock(&received),
        ..Reading::default()
    })
}

/// `bytes` is the size of a message down, and of one up.
pub(crate) fn measure(players: usize, bytes: [usize; 2]) -> Reading {
    let mut server = Subject::start(&["serve-renet", &players.to_string(), &bytes[0].to_string()]);
    let connect = |id: usize| {
        let addresses = vec![server.address.parse().unwrap()];
        let token =
            ConnectToken::generate(Duration::ZERO, 0, 300, id as u64, 15, addresses, None, &KEY);
        let authentication = ClientAuthentication::Secure {
            connect_token: token.unwrap(),
        };
        let transport = NetcodeClientTransport::new(Duration::ZERO, authentication, socket());
        (
            RenetClient::new(ConnectionConfig::default()),
            transport.unwrap(),
        )
    };
    let (mut clients, message) = (
        (0..players).map(connect).collect::<Vec<_>>(),
        Bytes::from(vec![0; bytes[1]]),
    );
    let mut round = |elapsed| {
        for (client, transport) in &mut clients {
            client.update(elapsed);
            transport.update(elapsed, client).unwrap();
            if client.is_connected() {
                while client.receive_message(Unreliable).is_some() {}
                client.send_message(Unreliable, message.clone());
                transport.send_packets(client).unwrap();
            }
        }
    };
    repeat(WARM_UP_SECONDS, &mut round);
    let before = server.read();
    repeat(MEASURED_SECONDS, &mut round);
    assert!(clients.iter().all(|(client, _)| client.is_connected()));
    server.read().since(&before)
}
