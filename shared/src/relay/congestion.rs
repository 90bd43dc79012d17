//! CUBIC with the game's minimum window, as in `transport`, for iroh's own QUIC library.

use std::{any::Any, sync::Arc};

use iroh::endpoint::{Controller, ControllerFactory, RttEstimator};
use noq_proto::congestion::CubicConfig;
use web_time::Instant;

use crate::quic::settings::MIN_WINDOW_BYTES;

pub(super) struct MinWindowFactory;

impl ControllerFactory for MinWindowFactory {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        Box::new(MinWindowController(
            Arc::new(CubicConfig::default()).build(now, mtu),
        ))
    }
}

#[derive(Debug)]
struct MinWindowController(Box<dyn Controller>);

impl Controller for MinWindowController {
    fn window(&self) -> u64 {
        self.0.window().max(MIN_WINDOW_BYTES)
    }

    fn initial_window(&self) -> u64 {
        self.0.initial_window().max(MIN_WINDOW_BYTES)
    }

    fn on_ack(
        &mut self,
        now: Instant,
        sent: Instant,
        bytes: u64,
        packet: u64,
        is_app_limited: bool,
        rtt: &RttEstimator,
    ) {
        self.0.on_ack(now, sent, bytes, packet, is_app_limited, rtt);
    }

    fn on_congestion_event(
        &mut self,
        now: Instant,
        sent: Instant,
        is_persistent: bool,
        is_ecn: bool,
        lost_bytes: u64,
        last_lost: u64,
    ) {
        self.0
            .on_congestion_event(now, sent, is_persistent, is_ecn, lost_bytes, last_lost);
    }

    fn on_spurious_congestion_event(&mut self) {
        self.0.on_spurious_congestion_event();
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.0.on_mtu_update(mtu);
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self(self.0.clone_box()))
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
