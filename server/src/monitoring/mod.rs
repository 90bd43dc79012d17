//! Serves `/metrics` for Prometheus, and `/health`.
//!
//! This has a thread of its own, so that it still answers when the game does not.

mod http;

use std::{
    io,
    net::{SocketAddr, TcpListener},
    sync::Arc,
    thread,
};

use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    routing::get,
};
use prometheus_client::{encoding::text::encode, metrics::counter::Counter, registry::Registry};
use tokio::sync::oneshot;

use crate::{metrics::Metrics, net::RoomHandle, output::DROPPED_LINES};

const OPEN_METRICS_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// An HTTP server for the two routes, which runs until it is dropped.
pub(crate) struct MetricsServer {
    _stop: oneshot::Sender<()>,
}

impl MetricsServer {
    pub(crate) fn start(address: SocketAddr, room: RoomHandle) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        tracing::info!("metrics are at http://{}/metrics", listener.local_addr()?);
        let listener = {
            let _in_runtime = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (stop, stopped) = oneshot::channel();
        let task = async {
            tokio::select! {
                () = http::serve(listener, routes(room)) => {}
                _ = stopped => {}
            }
        };
        thread::spawn(move || runtime.block_on(task));
        Ok(Self { _stop: stop })
    }
}

fn routes(room: RoomHandle) -> Router {
    let registry = Arc::new(registry(&room.metrics));
    let metrics = async move || {
        let mut text = String::new();
        // Writing to a string cannot fail.
        encode(&mut text, &registry).ok();
        ([(CONTENT_TYPE, OPEN_METRICS_TYPE)], text)
    };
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
