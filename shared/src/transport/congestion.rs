//! CUBIC congestion control with a minimum window.
//!
//! QUIC slows datagrams down when packets are lost. On bad Wi-Fi, loss is not congestion, and the
//! usual controller would starve the game of half its snapshots. The game's own rate is small and
//! capped, so that much is always allowed, and anything beyond it is controlled as usual.

use std::{any::Any, sync::Arc, time::Instant};

use quinn::congestion::{Controller, ControllerFactory, CubicConfig};
use quinn_proto::RttEstimator;

use crate::quic::settings::MIN_WINDOW_BYTES;

/// Gives each connection a [`MinWindowController`].
pub(super) struct MinWindowFactory;

impl ControllerFactory for MinWindowFactory {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        let cubic = Arc::new(CubicConfig::default()).build(now, mtu);
        Box::new(MinWindowController { cubic })
    }
}

struct MinWindowController {
    cubic: Box<dyn Controller>,
}

impl Controller for MinWindowController {
    fn window(&self) -> u64 {
        self.cubic.window().max(MIN_WINDOW_BYTES)
    }

    fn initial_window(&self) -> u64 {
        self.cubic.initial_window().max(MIN_WINDOW_BYTES)
    }

    fn on_ack(
        &mut self,
        now: Instant,
        sent: Instant,
        bytes: u64,
        is_app_limited: bool,
        rtt: &RttEstimator,
    ) {
        self.cubic.on_ack(now, sent, bytes, is_app_limited, rtt);
    }

    fn on_congestion_event(
        &mut self,
        now: Instant,
        sent: Instant,
        is_persistent: bool,
        lost_bytes: u64,
    ) {
        self.cubic
            .on_congestion_event(now, sent, is_persistent, lost_bytes);
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.cubic.on_mtu_update(mtu);
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self {
            cubic: self.cubic.clone_box(),
        })
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
