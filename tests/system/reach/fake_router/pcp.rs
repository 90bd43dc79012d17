//! The fake router's PCP (RFC 6887) and NAT-PMP (RFC 6886), which share one UDP port.
//!
//! In both, a message begins with a version and an opcode, and a response has its result code in
//! its fourth byte.

use std::net::UdpSocket;

use super::state::{
    EXTERNAL_ADDRESS, GAME_PORT, RouterBehaviour, add_mapping, delete_mapping, has,
};

pub(super) const PORT: u16 = 5351;
const ANNOUNCEMENT_ADDRESS: &str = "224.0.0.1:5350";
const SHORT_LEASE_SECONDS: u32 = 24;

const NAT_PMP_VERSION: u8 = 0;
const PCP_VERSION: u8 = 2;

/// This opcode asks for the external address in NAT-PMP, and announces a restart in both protocols.
const ANNOUNCE: u8 = 0;
const MAP: u8 = 1;
/// A response has the opcode of its request, with this bit set.
const RESPONSE: u8 = 0x80;

const SUCCESS: u8 = 0;
const NAT_PMP_NETWORK_FAILURE: u8 = 3;
const PCP_NETWORK_FAILURE: u8 = 7;
const PCP_NO_RESOURCES: u8 = 8;

pub(super) fn respond(request: &[u8]) -> Option<Vec<u8>> {
    if has(RouterBehaviour::Upnp) {
        return None;
    }
    if has(RouterBehaviour::Garbled) {
        return Some(b"what?".to_vec());
    }
    match request {
        [PCP_VERSION, MAP, ..] if has(RouterBehaviour::Pcp) => Some(pcp_map(request)),
        [NAT_PMP_VERSION, MAP, ..] if has(RouterBehaviour::NatPmp) => Some(nat_pmp_map(request)),
        [NAT_PMP_VERSION, ANNOUNCE] if has(RouterBehaviour::NatPmp) => {
            let result = if has(RouterBehaviour::Offline) {
                NAT_PMP_NETWORK_FAILURE
            } else {
                SUCCESS
            };
            Some(nat_pmp_external_address(result))
        }
        _ => None,
    }
}

pub(super) fn announce_restart(socket: &UdpSocket) {
    let message = if has(RouterBehaviour::Pcp) {
        [&[PCP_VERSION, ANNOUNCE | RESPONSE][..], &[0; 22]].concat()
    } else {
        nat_pmp_external_address(SUCCESS)
    };
    socket.send_to(&message, ANNOUNCEMENT_ADDRESS).unwrap();
}

fn pcp_map(request: &[u8]) -> Vec<u8> {
    let header = |result: u8| [PCP_VERSION, MAP | RESPONSE, 0, result];
    let refusal = |result: u8| [&header(result), &request[4..]].concat();
    if has(RouterBehaviour::Offline) {
        return refusal(PCP_NETWORK_FAILURE);
    }
    if has(RouterBehaviour::Full) {
        return refusal(PCP_NO_RESOURCES);
    }
    let lease_seconds = grant_lease(&request[4..8]);
    let epoch_and_padding = [0; 16];
    let nonce_protocol_and_internal_port = &request[24..42];
    [
        &header(SUCCESS)[..],
        &lease_seconds.to_be_bytes(),
        &epoch_and_padding,
        nonce_protocol_and_internal_port,
        &GAME_PORT.to_be_bytes(),
        &EXTERNAL_ADDRESS.to_ipv6_mapped().octets(),
    ]
    .concat()
}

fn nat_pmp_external_address(result: u8) -> Vec<u8> {
    let header = [NAT_PMP_VERSION, ANNOUNCE | RESPONSE, 0, result];
    let epoch = [0; 4];
    [header, epoch, EXTERNAL_ADDRESS.octets()].concat()
}

fn nat_pmp_map(request: &[u8]) -> Vec<u8> {
    let lease_seconds = grant_lease(&request[8..12]);
    let external_port = if lease_seconds == 0 { 0 } else { GAME_PORT };
    let epoch = [0; 4];
    [
        &[NAT_PMP_VERSION, MAP | RESPONSE, 0, SUCCESS][..],
        &epoch,
        &GAME_PORT.to_be_bytes(),
        &external_port.to_be_bytes(),
        &lease_seconds.to_be_bytes(),
    ]
    .concat()
}

/// Maps the game's port, and returns the length of its lease in seconds. In both protocols, asking
/// for a lifetime of zero deletes the mapping.
fn grant_lease(lifetime_field: &[u8]) -> u32 {
    let requested_seconds = u32::from_be_bytes(lifetime_field.try_into().unwrap());
    if requested_seconds == 0 {
        delete_mapping(GAME_PORT);
        return 0;
    }
    add_mapping(GAME_PORT);
    if has(RouterBehaviour::ShortLeases) {
        SHORT_LEASE_SECONDS
    } else {
        requested_seconds
    }
}
