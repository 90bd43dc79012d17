//! A small HTTP server whose connections are bounded in number, size and time.
//!
//! It has a thread of its own, so that it neither holds up the game nor waits for it.

use std::{
    collections::VecDeque,
    io,
    net::{SocketAddr, TcpListener},
    sync::Arc,
    thread,
    time::Duration,
};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    sync::oneshot,
    task::JoinHandle,
    time::{sleep, timeout},
};
use tokio_rustls::{TlsAcceptor, rustls};

use crate::address::IpPrefix;

const MAX_REQUEST_BYTES: usize = 16 * 1024;
/// How long a client has for its TLS handshake, and then again for its request.
pub(crate) const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// The pause after a failure to accept, which is most likely a lack of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// An HTTP server, which runs until it is dropped.
pub(crate) struct HttpServer {
    address: SocketAddr,
    _stop: oneshot::Sender<()>,
}

#[derive(Clone, Copy)]
pub(crate) struct HttpLimits {
    /// Past this many connections the oldest is closed, so that idle ones keep no one out.
    pub connections: usize,
    /// Past this many from one address, a new connection from there is closed.
    pub connections_per_address: usize,
    /// How long a connection has for its one request and the answer.
    pub connection_time: Duration,
}

struct OpenConnection {
    from: IpPrefix,
    task: JoinHandle<()>,
}

impl HttpServer {
    /// Starts listening. `make_routes` runs on the server's thread, and so may be slow.
    pub(crate) fn start(
        address: SocketAddr,
        limits: HttpLimits,
        tls: Option<rustls::ServerConfig>,
        make_routes: impl FnOnce() -> Router + Send + 'static,
    ) -> io::Result<Self> {
        let tls = tls.map(|config| TlsAcceptor::from(Arc::new(config)));
        Self::start_with(address, limits, move || {
            let routes = make_routes();
            move |stream, _| serve_connection(stream, tls.clone(), routes.clone())
        })
    }

    /// Starts listening, with a handler of the caller's for each connection and its address.
    pub(crate) fn start_with<Handler, Exchange>(
        address: SocketAddr,
        limits: HttpLimits,
        make_handler: impl FnOnce() -> Handler + Send + 'static,
    ) -> io::Result<Self>
    where
        Handler: Fn(TcpStream, SocketAddr) -> Exchange + Send,
        Exchange: Future<Output = ()> + Send + 'static,
    {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let listener = {
            let _in_runtime = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (stop, stopped) = oneshot::channel();
        let task = async move {
            tokio::select! {
                () = accept_connections(listener, limits, make_handler()) => {}
                _ = stopped => {}
            }
        };
        thread::spawn(move || runtime.block_on(task));
        Ok(Self {
            address,
            _stop: stop,
        })
    }

    /// The address that it listens on, with the real port if port 0 was asked for.
    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }
}

async fn accept_connections<Exchange: Future<Output = ()> + Send + 'static>(
    listener: tokio::net::TcpListener,
    limits: HttpLimits,
    handler: impl Fn(TcpStream, SocketAddr) -> Exchange,
) {
    let mut connections = VecDeque::<OpenConnection>::new();
    loop {
        let Ok((stream, address)) = listener.accept().await else {
            sleep(ACCEPT_PAUSE).await;
            continue;
        };
        connections.retain(|connection| !connection.task.is_finished());
        let from = IpPrefix::from(address.ip());
        let from_same_address = connections
            .iter()
            .filter(|connection| connection.from == from);
        if from_same_address.count() >= limits.connections_per_address {
            continue;
        }
        if connections.len() == limits.connections
            && let Some(oldest) = connections.pop_front()
        {
            oldest.task.abort();
            // Its socket is closed before another is accepted.
            oldest.task.await.ok();
        }

        let exchange = handler(stream, address);
        let task = tokio::spawn(async move {
            timeout(limits.connection_time, exchange).await.ok();
        });
        connections.push_back(OpenConnection { from, task });
    }
}

async fn serve_connection(stream: TcpStream, tls: Option<TlsAcceptor>, routes: Router) {
    let Some(tls) = tls else {
        return answer_request(stream, routes).await;
    };
    if let Ok(Ok(stream)) = timeout(REQUEST_TIMEOUT, tls.accept(stream)).await {
        answer_request(stream, routes).await;
    }
}

/// The bounds on a request.
pub(crate) fn connection_builder() -> http1::Builder {
    let mut builder = http1::Builder::new();
    builder
        .max_buf_size(MAX_REQUEST_BYTES)
        .timer(TokioTimer::new())
        .header_read_timeout(REQUEST_TIMEOUT);
    builder
}

async fn answer_request(stream: impl AsyncRead + AsyncWrite + Unpin, routes: Router) {
    let exchange = connection_builder()
        .keep_alive(false)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes));
    // An error here is the client's, and is not worth a line of the log.
    exchange.await.ok();
}
