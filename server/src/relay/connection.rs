//! Serves one TCP connection to the relay, which asks for a file or becomes a relay's WebSocket.

use std::{
    io,
    net::{Shutdown, SocketAddr},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use axum::{
    Router,
    body::Body,
    http::{HeaderValue, Request, Response, header::CONNECTION},
};
use hyper::{
    body::Incoming,
    service::{Service, service_fn},
};
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use iroh_relay::{
    http::RELAY_PATH,
    server::{RelayService, http_server::RelayServiceWithNotify, streams::MaybeTlsStream},
};
use socket2::{SockRef, Socket};
use tokio::{net::TcpStream, sync::Notify, time::timeout};
use tokio_rustls::TlsAcceptor;

use super::access::ADDRESS_HEADER;
use crate::http::{REQUEST_TIMEOUT, connection_builder};

#[derive(Clone)]
pub(super) struct RelayConnections {
    pub relay: RelayService,
    pub other_routes: Router,
    pub tls: Option<TlsAcceptor>,
}

/// iroh takes an upgraded socket into a task of its own, and waits without end for the client to
/// say who it is. This second handle shuts the socket down, unless it has been given up in time.
struct ShutdownOnDrop(Option<Socket>);

impl Drop for ShutdownOnDrop {
    fn drop(&mut self) {
        if let Some(socket) = &self.0 {
            socket.shutdown(Shutdown::Both).ok();
        }
    }
}

impl RelayConnections {
    /// Returns when the request has been answered, or the relay has admitted the client.
    pub(super) async fn serve(self, stream: TcpStream, from: SocketAddr) -> io::Result<()> {
        let mut guard = ShutdownOnDrop(Some(SockRef::from(&stream).try_clone()?));
        let stream = match &self.tls {
            Some(tls) => MaybeTlsStream::Tls(timeout(REQUEST_TIMEOUT, tls.accept(stream)).await??),
            None => MaybeTlsStream::Plain(stream),
        };

        let admission = Arc::new(Notify::new());
        let admitted = admission.notified();
        let relay = RelayServiceWithNotify::new(self.relay, admission.clone());
        let other_routes = TowerToHyperService::new(self.other_routes);
        let is_upgrading = AtomicBool::new(false);
        let service = service_fn(async |request| {
            let response = answer(request, from, &relay, &other_routes).await?;
            is_upgrading.store(response.status().is_informational(), Ordering::Relaxed);
            io::Result::Ok(response)
        });
        let exchange = connection_builder().serve_connection(TokioIo::new(stream), service);
        exchange.with_upgrades().await.map_err(io::Error::other)?;

        if is_upgrading.load(Ordering::Relaxed) {
            timeout(REQUEST_TIMEOUT, admitted).await?;
            guard.0 = None;
        }
        Ok(())
    }
}

async fn answer(
    mut request: Request<Incoming>,
    from: SocketAddr,
    relay: &RelayServiceWithNotify,
    other_routes: &TowerToHyperService<Router>,
) -> io::Result<Response<Body>> {
    let mut response = if request.uri().path() == RELAY_PATH {
        let address = HeaderValue::try_from(from.ip().to_canonical().to_string());
        request
            .headers_mut()
            .insert(ADDRESS_HEADER, address.map_err(io::Error::other)?);
        let response = relay.call(request).into_inner();
        response.map_err(io::Error::other)?.map(Body::new)
    } else {
        let Ok(response) = other_routes.call(request).await;
        response
    };
    if !response.status().is_informational() {
        response
            .headers_mut()
            .insert(CONNECTION, HeaderValue::from_static("close"));
    }
    Ok(response)
}
