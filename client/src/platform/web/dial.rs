//! Connects to a server over WebTransport, and has it prove who it is.

use std::time::Duration;

use js_sys::Date;
use korok_shared::{
    connection::{Connection, TransportError},
    protocol::{Invite, codec, limits::GREETING_TIMEOUT},
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::{
    connection::{Session, WebTransportConnection},
    time::timeout,
};
use crate::platform::types::VerifiedServer;

/// An address that has not answered in this long is given up.
const DIAL_TIMEOUT: Duration = Duration::from_secs(8);

#[wasm_bindgen(raw_module = "./transport.js")]
extern "C" {
    #[wasm_bindgen(js_name = openSession)]
    fn open_session(addresses: Vec<String>, hashes: Vec<u8>, timeout_ms: f64) -> js_sys::Promise;
}

/// Makes connections to servers.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Dialler {}

impl Dialler {
    /// Tries all of an invite's addresses at once. Nothing is sent before the server is verified.
    pub(crate) async fn dial(
        &self,
        invite: &Invite,
    ) -> Result<(Box<dyn Connection>, VerifiedServer), TransportError> {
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
        let mut connection: Box<dyn Connection> = Box::new(WebTransportConnection::new(session));
        let proof = timeout(GREETING_TIMEOUT, connection.receive_message()).await;
        let certificate: Vec<u8> = codec::decode(&proof.unwrap_or(Err(TransportError::Lost))?)?;
        if !invite.is_proven_by(&certificate) {
            return Err(TransportError::OtherCertificate(address));
        }
        Ok((
            connection,
            VerifiedServer {
                address,
                fingerprint,
            },
        ))
    }
}

fn explain(failure: &JsValue, invite: &Invite) -> TransportError {
    let error = failure.dyn_ref::<js_sys::Error>();
    match error.map(|error| String::from(error.message())).as_deref() {
        Some("unsupported") => TransportError::NoWebTransport,
        Some("local-network-denied") => TransportError::LocalNetworkDenied,
        _ => TransportError::NoAnswer(invite.addresses()[0].clone()),
    }
}
