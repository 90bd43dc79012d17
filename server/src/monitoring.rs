//! Serves `/metrics` for Prometheus, and `/health`. Both still answer when the game does not.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::get,
};
use prometheus_client::{encoding::text::encode, metrics::counter::Counter, registry::Registry};

use crate::{
    http::{HttpLimits, HttpServer},
    metrics::Metrics,
    net::RoomHandle,
    output::DROPPED_LINES,
};

const OPEN_METRICS_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

const LIMITS: HttpLimits = HttpLimits {
    connections: 16,
    // A health check may well come from the same address as the connections that crowd it.
    connections_per_address: usize::MAX,
    connection_time: Duration::from_secs(5),
};

pub(crate) fn start(address: SocketAddr, room: RoomHandle) -> io::Result<HttpServer> {
    serve(address, routes(room))
}

pub(crate) fn serve(address: SocketAddr, routes: Router) -> io::Result<HttpServer> {
    let server = HttpServer::start(address, LIMITS, None, || routes)?;
    tracing::info!("metrics are at http://{}/metrics", server.address());
    Ok(server)
}

pub(crate) fn metrics_response(registry: &Registry) -> Response {
    let mut text = String::new();
    // Writing to a string cannot fail.
    encode(&mut text, registry).ok();
    ([(CONTENT_TYPE, OPEN_METRICS_TYPE)], text).into_response()
}

fn routes(room: RoomHandle) -> Router {
    let registry = Arc::new(registry(&room.metrics));
    let metrics = async move || metrics_response(&registry);
    let health = async move || {
        if room.is_healthy().await {
            (StatusCode::OK, "ok\n")
        } else {
            (
                StatusCode::SERVICE_UNAVAILABLE,
                "the game loop has stalled\n",
            )
        }
    };
    Router::new()
        .route("/metrics", get(metrics))
        .route("/health", get(health))
}

/// No metric has a label, so nothing that a player types can reach the registry.
fn registry(metrics: &Metrics) -> Registry {
    let mut registry = Registry::with_prefix("korok");
    registry.register(
        "players",
        "People who have a place",
        metrics.players.clone(),
    );
    registry.register(
        "round_seconds",
        "The work of two ticks and everyone's snapshots",
        metrics.update_seconds.clone(),
    );

    let mut add = |name: &str, help: &str, counter: &Counter| {
        registry.register(name, help, counter.clone());
    };
    let Metrics { sent, received, .. } = metrics;
    add("races", "Races finished", &metrics.races);
    add("catches", "Koroks caught", &metrics.catches);
    add(
        "refusals",
        "Connections and joins turned away",
        &metrics.refusals,
    );
    add(
        "unsaved_results",
        "Results that could not be stored at once",
        &metrics.unsaved_results,
    );
    add(
        "dropped_lines",
        "Lines of log and console output that nobody read",
        &DROPPED_LINES,
    );
    add("sent_datagrams", "Snapshots sent", &sent.datagrams);
    add("sent_bytes", "Their size, without headers", &sent.bytes);
    add(
        "received_datagrams",
        "Input packets received",
        &received.datagrams,
    );
    add(
        "received_bytes",
        "Their size, without headers",
        &received.bytes,
    );
    registry
}
