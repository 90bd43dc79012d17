//! The relay's `/metrics` and `/health`.

use std::sync::Arc;

use axum::{Router, routing::get};
use iroh_relay::server::Metrics;
use prometheus_client::{
    metrics::{counter::ConstCounter, gauge::ConstGauge},
    registry::Registry,
};

use super::access::RelayAccess;
use crate::monitoring::metrics_response;

pub(super) fn routes(metrics: Arc<Metrics>, access: Arc<RelayAccess>) -> Router {
    Router::new()
        .route(
            "/metrics",
            get(async move || metrics_response(&read(&metrics, &access))),
        )
        .route("/health", get(async || "ok\n"))
}

fn read(metrics: &Metrics, access: &RelayAccess) -> Registry {
    let mut registry = Registry::with_prefix("korok_relay");
    let clients = ConstGauge::new(access.client_count() as i64);
    registry.register("clients", "Hosts and guests who are connected", clients);
    for (name, help, count) in [
        ("accepts", "Clients admitted", metrics.accepts.get()),
        ("refusals", "Clients turned away", access.refusals.get()),
        (
            "sent_bytes",
            "Bytes passed on, without the relay's own headers",
            metrics.bytes_sent.get(),
        ),
        (
            "received_bytes",
            "Bytes taken in, likewise",
            metrics.bytes_recv.get(),
        ),
        (
            "dropped_packets",
            "Packets that could not be passed on",
            metrics.send_packets_dropped.get(),
        ),
        (
            "limited_bytes",
            "Bytes that waited for a client's rate limit",
            metrics.bytes_rx_ratelimited_total.get(),
        ),
    ] {
        registry.register(name, help, ConstCounter::new(count));
    }
    registry
}
