//! A [`Connection`] over one of the page's sessions: WebTransport, or a port to the room's Worker.

use std::{
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use korok_shared::{
    connection::{
        Connection, FrameDecoder, MAX_QUEUED_BATCHES, MessageBatch, Received, SendQueueFull,
        TrafficCounters, TransportError,
    },
    protocol::{DisconnectReason, NetRoute, limits::MAX_SERVER_MESSAGE_BYTES},
};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// The class of this name in `session.js`.
    pub type Session;
    #[wasm_bindgen(method, getter, js_name = addressIndex)]
    pub(super) fn address_index(this: &Session) -> usize;
    #[wasm_bindgen(method, getter, js_name = unsentChunks)]
    fn unsent_chunks(this: &Session) -> usize;
    #[wasm_bindgen(method, getter, js_name = roundTripMs)]
    fn round_trip_ms(this: &Session) -> f64;
    #[wasm_bindgen(method, getter)]
    fn ending(this: &Session) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = sendChunk)]
    fn send_chunk(this: &Session, bytes: Vec<u8>);
    #[wasm_bindgen(method, js_name = sendDatagram)]
    fn send_datagram(this: &Session, bytes: Vec<u8>);
    #[wasm_bindgen(method, js_name = takeChunk)]
    fn take_chunk(this: &Session) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = takeDatagram)]
    fn take_datagram(this: &Session) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = nextArrival)]
    fn next_arrival(this: &Session) -> js_sys::Promise;
    #[wasm_bindgen(method)]
    fn close(this: &Session, reason: Option<Vec<u8>>);
}

/// A page has only one thread, so the wrappers never see another.
pub(crate) struct SessionConnection {
    route: NetRoute,
    session: SendWrapper<Session>,
    next_arrival: SendWrapper<Option<JsFuture>>,
    decoder: FrameDecoder,
    /// A browser does not say what its own headers add, so these count only the game's bytes.
    traffic: TrafficCounters,
}

impl SessionConnection {
    pub(crate) fn boxed(session: Session, route: NetRoute) -> Box<dyn Connection> {
        Box::new(Self {
            route,
            session: SendWrapper::new(session),
            next_arrival: SendWrapper::new(None),
            decoder: FrameDecoder::new(MAX_SERVER_MESSAGE_BYTES),
            traffic: TrafficCounters::default(),
        })
    }

    fn take_arrival(&mut self) -> Result<Option<Received>, TransportError> {
        if let Some(datagram) = self.session.take_datagram() {
            self.traffic.bytes_received += datagram.len() as u64;
            return Ok(Some(Received::Datagram(datagram.into())));
        }
        loop {
            if let Some(message) = self.decoder.next_message()? {
                return Ok(Some(Received::Message(message)));
            }
            let Some(chunk) = self.session.take_chunk() else {
                break;
            };
            self.traffic.bytes_received += chunk.len() as u64;
            self.decoder.push(&chunk);
        }
        match self.session.ending().as_deref() {
            None => Ok(None),
            Some([]) => Err(TransportError::Lost),
            Some([code, sentence @ ..]) => {
                Err(TransportError::closed_by_peer((*code).into(), sentence))
            }
        }
    }

    fn count_sent(&mut self, bytes: &[u8]) {
        self.traffic.bytes_sent += bytes.len() as u64;
        self.traffic.packets_sent += 1;
    }
}

impl Connection for SessionConnection {
    fn send_messages(&mut self, messages: MessageBatch) -> Result<(), SendQueueFull> {
        if self.session.unsent_chunks() >= MAX_QUEUED_BATCHES {
            return Err(SendQueueFull::default());
        }
        let bytes = messages.into_bytes();
        self.count_sent(&bytes);
        self.session.send_chunk(bytes.into());
        Ok(())
    }

    fn send_datagram(&mut self, bytes: Bytes) {
        self.count_sent(&bytes);
        self.session.send_datagram(bytes.into());
    }

    fn poll_receive(
        &mut self,
        context: &mut Context<'_>,
    ) -> Poll<Result<Received, TransportError>> {
        loop {
            if let Some(received) = self.take_arrival()? {
                return Poll::Ready(Ok(received));
            }
            let arrival = self
                .next_arrival
                .get_or_insert_with(|| self.session.next_arrival().into());
            ready!(Pin::new(arrival).poll(context)).ok();
            *self.next_arrival = None;
        }
    }

    fn close(&mut self, reason: DisconnectReason) {
        self.session.close(Some(reason.encode()));
    }

    fn round_trip(&self) -> Duration {
        Duration::try_from_secs_f64(self.session.round_trip_ms() / 1000.0).unwrap_or_default()
    }

    fn route(&self) -> NetRoute {
        self.route
    }

    fn traffic(&self) -> TrafficCounters {
        self.traffic
    }
}

impl Drop for SessionConnection {
    fn drop(&mut self) {
        self.session.close(None);
    }
}
