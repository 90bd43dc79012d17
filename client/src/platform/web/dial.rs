//! Connects to a server over WebTransport or through its relay, and has it prove who it is.

use std::time::Duration;

use js_sys::Date;
use korok_shared::{
    connection::{DialOutcome, TransportError, VerifiedServer},
    protocol::{Invite, NetRoute, codec, limits::GREETING_TIMEOUT},
    relay::race_routes,
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::{
    connection::{Session, SessionConnection},
    hosted_room::HostedRoom,
    time::timeout,
};

/// An address that has not answered in this long is given up.
const DIAL_TIMEOUT: Duration = Duration::from_secs(8);

#[wasm_bindgen(raw_module = "./transport.js")]
extern "C" {
    #[wasm_bindgen(js_name = openSession)]
    fn open_session(addresses: Vec<String>, hashes: Vec<u8>, timeout_ms: f64) -> js_sys::Promise;
}

/// Makes connections to servers.
#[derive(Clone, Default)]
pub struct Dialler {
    /// The room that this page hosts, which is then the only server that is dialled.
    pub(super) own_room: Option<HostedRoom>,
}

impl Dialler {
    /// Races an invite's routes. Nothing is sent before the server is verified.
    pub(crate) async fn dial(&self, invite: &Invite) -> DialOutcome {
        if let (Some(room), Some(fingerprint)) = (&self.own_room, invite.fingerprint) {
            let connection = SessionConnection::boxed(room.connect(), NetRoute::Local);
            return Ok((connection, VerifiedServer::new(None, fingerprint)));
        }
        race_routes(invite, dial_web_transport(invite)).await
    }
}

/// Tries all of an invite's addresses at once.
async fn dial_web_transport(invite: &Invite) -> DialOutcome {
    let (Some(key), Some(fingerprint)) = (invite.browser_key(), invite.fingerprint) else {
        return Err(TransportError::NotForBrowsers);
    };
    let hashes = key.accepted_hashes((Date::now() / 1000.0) as i64).concat();
    let addresses = invite.addresses().iter().map(ToString::to_string).collect();
    let opening = open_session(addresses, hashes, DIAL_TIMEOUT.as_secs_f64() * 1000.0);
    let session: Session = match JsFuture::from(opening).await {
        Ok(session) => session.unchecked_into(),
        Err(failure) => return Err(explain(&failure, invite)),
    };

    let address = invite.addresses()[session.address_index()].clone();
    let mut connection = SessionConnection::boxed(session, NetRoute::Direct);
    let proof = timeout(GREETING_TIMEOUT, connection.receive_message()).await;
    let certificate: Vec<u8> = codec::decode(&proof.unwrap_or(Err(TransportError::Lost))?)?;
    if !invite.is_proven_by(&certificate) {
        return Err(TransportError::OtherCertificate(address));
    }
    Ok((connection, VerifiedServer::new(Some(address), fingerprint)))
}

fn explain(failure: &JsValue, invite: &Invite) -> TransportError {
    let error = failure.dyn_ref::<js_sys::Error>();
    match error.map(|error| String::from(error.message())).as_deref() {
        Some("unsupported") => TransportError::NoWebTransport,
        Some("local-network-denied") => TransportError::LocalNetworkDenied,
        _ => TransportError::NoAnswer(invite.addresses()[0].clone()),
    }
}
