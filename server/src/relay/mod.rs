//! `korok-server relay`: iroh's relay, behind this server's own bounded HTTP, with the game's page.

mod access;
mod connection;
mod metrics;
mod options;

use std::{net::SocketAddr, sync::Arc};

use anyhow::anyhow;
use axum::{
    Router,
    http::{HeaderMap, StatusCode, header::ACCESS_CONTROL_ALLOW_ORIGIN},
    routing::get,
};
use iroh_relay::{
    KeyCache,
    http::RELAY_PROBE_PATH,
    server::{ClientRateLimit, Handlers, Metrics, QuicConfig, RelayService, Server, ServerConfig},
};
use tokio_rustls::{TlsAcceptor, rustls};

use crate::{
    http::HttpServer,
    monitoring,
    signal::StopSignal,
    start_error::StartError,
    terminal::print_queued,
    web::{self, INDEX_PATH, PageFiles, Site},
};
use access::RelayAccess;
use connection::RelayConnections;
pub use options::RelayOptions;

const NO_PAGE_TEXT: &str = "This is a relay for Korok Hunt. It does not have the game's page.\n";

/// Runs a relay until a signal stops it.
pub fn serve_relay(options: &RelayOptions) -> anyhow::Result<()> {
    options.log.init_logging();
    let signal = StopSignal::listen()?;
    let tls = options.tls_config()?;
    let page = read_page(options)?;

    // The token does not depend on the port, which is not known yet if it was given as zero.
    let token = options
        .advertised(options.bind, tls.is_some())?
        .access_token();
    let access = Arc::new(RelayAccess::new(token, options.max_clients));
    let metrics = Arc::<Metrics>::default();
    let relay = RelayService::new(
        Handlers::default(),
        HeaderMap::new(),
        Some(ClientRateLimit::new(options.client_bytes_per_second())),
        KeyCache::new(options.max_clients),
        access.clone(),
        metrics.clone(),
    );
    let server = listen(options.bind, relay, tls.clone(), page)?;
    let _metrics_server = match options.metrics {
        Some(address) => monitoring::serve(address, metrics::routes(metrics, access))
            .map(Some)
            .map_err(|error| StartError::Metrics(address, error))?,
        None => None,
    };

    let advertised = options.advertised(server.address(), tls.is_some())?;
    signal.run_until_signalled(async {
        let _discovery = match (tls, advertised.discovery_port()) {
            (Some(tls), Some(port)) => {
                start_discovery(SocketAddr::new(options.bind.ip(), port), tls).await
            }
            _ => None,
        };
        tracing::info!("relaying on TCP {}", server.address());
        print_queued(format_args!("Relay: {advertised}"));
        std::future::pending::<()>().await;
    });
    tracing::info!("stopping");
    Ok(())
}

fn listen(
    address: SocketAddr,
    relay: RelayService,
    tls: Option<rustls::ServerConfig>,
    page: Option<PageFiles>,
) -> anyhow::Result<HttpServer> {
    let make_handler = move || {
        let connections = RelayConnections {
            relay,
            other_routes: routes(page),
            tls: tls.map(|config| TlsAcceptor::from(Arc::new(config))),
        };
        move |stream, from| {
            let exchange = connections.clone().serve(stream, from);
            // An error here is the client's, and is not worth a line of the log.
            async { drop(exchange.await) }
        }
    };
    HttpServer::start_with(address, web::LIMITS, make_handler).map_err(|error| {
        anyhow!("Could not listen on TCP {address} ({error}); give another address with --bind.")
    })
}

/// Everything but the relay itself: the probe by which clients find it, and the page.
fn routes(page: Option<PageFiles>) -> Router {
    let routes = match page {
        Some(files) => Site::new(files).into_routes(),
        None => Router::new().route("/", get(async || NO_PAGE_TEXT)),
    };
    // A page from any host may probe the relay.
    let probe = async || (StatusCode::OK, [(ACCESS_CONTROL_ALLOW_ORIGIN, "*")]);
    routes.route(RELAY_PROBE_PATH, get(probe))
}

/// Reads the page, if there is one, and marks it as a relay's, so that it hosts through this one.
fn read_page(options: &RelayOptions) -> Result<Option<PageFiles>, StartError> {
    let Some(root) = options.web_root.clone().or_else(web::installed_page_folder) else {
        return Ok(None);
    };
    let mut files =
        web::read_page_files(&root).map_err(|error| StartError::WebRoot(root, error))?;
    if let Some(index) = files.get_mut(INDEX_PATH) {
        *index = String::from_utf8_lossy(index)
            .replacen("<body ", "<body data-is-relay ", 1)
            .into();
    }
    Ok(Some(files))
}

/// Tells clients their public addresses, by QUIC address discovery. Relaying works without that.
async fn start_discovery(address: SocketAddr, tls: rustls::ServerConfig) -> Option<Server> {
    let mut quic = QuicConfig::new(address);
    quic.server_config = Some(tls);
    let mut config = ServerConfig::default();
    config.quic = Some(quic);
    match Server::spawn(config).await {
        Ok(server) => {
            tracing::info!("helping with hole punching on UDP {address}");
            Some(server)
        }
        Err(error) => {
            tracing::warn!("no hole punching, since UDP {address} could not be opened ({error:#})");
            None
        }
    }
}
