//! A fake router that speaks UPnP, PCP or NAT-PMP, and misbehaves on request.
//!
//! It forwards nothing. It takes one command on each line of its input, and prints what it does. A
//! command either turns on a [`RouterBehaviour`], or is one of these:
//!
//! | Command | Effect |
//! | --- | --- |
//! | `recover` | Turns off `mute` and `full`. |
//! | `forget` | Loses every mapping, as a restart does. |
//! | `announce` | Tells the LAN, by multicast, that it has restarted. |
//! | `give-away` | Maps the game's port to another computer. |

mod pcp;
mod state;
mod upnp;

use std::{
    io,
    net::{Ipv4Addr, TcpListener, UdpSocket},
    thread,
};

use self::state::{GAME_PORT, ROUTER_ADDRESS, RouterBehaviour, has, state};
use super::assert_is_in_namespace;

const OTHER_COMPUTER: &str = "192.168.7.99";

#[test]
#[ignore = "run by other tests, inside their namespaces"]
fn run() {
    assert_is_in_namespace();
    let pcp_socket = UdpSocket::bind((ROUTER_ADDRESS, pcp::PORT)).unwrap();
    let announcer = pcp_socket.try_clone().unwrap();
    let ssdp_socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, upnp::SSDP_PORT)).unwrap();
    ssdp_socket
        .join_multicast_v4(&upnp::SSDP_GROUP, &ROUTER_ADDRESS)
        .unwrap();
    let http_listener = TcpListener::bind((ROUTER_ADDRESS, upnp::HTTP_PORT)).unwrap();
    thread::spawn(move || serve_udp(&pcp_socket, pcp::respond));
    thread::spawn(move || serve_udp(&ssdp_socket, upnp::respond_to_search));
    thread::spawn(move || {
        for stream in http_listener.incoming().flatten() {
            upnp::serve_http(&stream);
        }
    });

    for command in io::stdin().lines().map(Result::unwrap) {
        execute(&command, &announcer);
        println!("did {command}");
    }
}

fn execute(command: &str, announcer: &UdpSocket) {
    match command {
        "recover" => state().behaviours.retain(|behaviour| {
            !matches!(behaviour, RouterBehaviour::Mute | RouterBehaviour::Full)
        }),
        "forget" => state().mappings.clear(),
        "announce" => pcp::announce_restart(announcer),
        "give-away" => {
            state().mappings.insert(GAME_PORT, OTHER_COMPUTER);
        }
        behaviour => state()
            .behaviours
            .push(RouterBehaviour::from_command(behaviour)),
    }
}

fn serve_udp(socket: &UdpSocket, respond: fn(&[u8]) -> Option<Vec<u8>>) {
    let mut request = [0; 1500];
    while let Ok((length, sender)) = socket.recv_from(&mut request) {
        if let Some(response) = respond(&request[..length])
            && !has(RouterBehaviour::Mute)
        {
            socket.send_to(&response, sender).unwrap();
        }
    }
}
