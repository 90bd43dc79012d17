//! Hosts the game's web page, and knows its URL.

mod files;
mod location;
mod site;
#[cfg(test)]
mod tests;

use std::{net::SocketAddr, path::PathBuf, time::Duration};

use korok_shared::{protocol::ServerAddress, transport::ServerIdentity};

use crate::{
    config::Config,
    http::{HttpLimits, HttpServer},
    reach::{self, PortForwardStatus, PortForwarder, PortProtocol},
    start_error::StartError,
};
pub(crate) use files::{INDEX_PATH, PageFiles, read_all as read_page_files};
pub(crate) use location::MARKER_FILE;
pub use location::installed_page_folder;
pub(crate) use site::Site;

pub(crate) const LIMITS: HttpLimits = HttpLimits {
    connections: 128,
    connections_per_address: 32,
    // This is time enough for five megabytes at 150 kbit/s.
    connection_time: Duration::from_secs(300),
};

/// The page that a server sends browsers to: its own, or a copy that is hosted elsewhere.
pub(crate) struct WebPage {
    hosted_elsewhere: Option<String>,
    server: Option<HttpServer>,
    port_forwarder: Option<PortForwarder>,
}

impl WebPage {
    /// Starts serving the page if the config asks for that. Returns `None` if it names no page.
    pub(crate) fn start(
        config: &Config,
        identity: &ServerIdentity,
    ) -> Result<Option<Self>, StartError> {
        if config.web.is_none() && config.web_page.is_none() {
            return Ok(None);
        }
        identity
            .browser_key()
            .ok_or(StartError::KeyNotForBrowsers)?;
        let server = config
            .web
            .map(|address| serve(address, root_folder(config), identity));
        Ok(Some(Self {
            hosted_elsewhere: config.web_page.clone(),
            server: server.transpose()?,
            port_forwarder: None,
        }))
    }

    pub(crate) fn url(&self, public_address: Option<&ServerAddress>) -> Option<String> {
        if let Some(url) = &self.hosted_elsewhere {
            return Some(url.clone());
        }
        let forwarded = self.forwarding().and_then(|status| status.public_address());
        Some(own_url(
            self.server.as_ref()?.address(),
            public_address,
            forwarded,
        ))
    }

    /// Asks the router to forward the page's port, if links point at it, or removes the forwarding.
    pub(crate) fn open_port(&mut self, is_wanted: bool) {
        if let (Some(server), None) = (&self.server, &self.hosted_elsewhere) {
            let slot = &mut self.port_forwarder;
            reach::set_forwarding(slot, server.address(), PortProtocol::Tcp, is_wanted);
        }
    }

    pub(crate) fn forwarding_advice(&self) -> Option<String> {
        let PortForwardStatus::Failed(_, local_address) = self.forwarding()? else {
            return None;
        };
        Some(format!(
            "The router did not open TCP port {} for the page, so the link opens in a browser \
             only on your own network.",
            local_address.port()
        ))
    }

    pub(crate) fn forwarding(&self) -> Option<PortForwardStatus> {
        self.port_forwarder.as_ref().map(PortForwarder::status)
    }
}

fn serve(
    address: SocketAddr,
    root: PathBuf,
    identity: &ServerIdentity,
) -> Result<HttpServer, StartError> {
    let files = files::read_all(&root).map_err(|error| StartError::WebRoot(root, error))?;
    let listen_error = |error| StartError::Web(address, error);
    let tls = needs_https(address).then(|| identity.https_config());
    let tls = tls.transpose().map_err(listen_error)?;
    HttpServer::start(address, LIMITS, tls, || Site::new(files).into_routes()).map_err(listen_error)
}

fn root_folder(config: &Config) -> PathBuf {
    let folder = config.web_root.clone().or_else(installed_page_folder);
    folder.unwrap_or_else(location::folder_beside_program)
}

/// Browsers give WebGPU and WebTransport only to a page from HTTPS or from their own machine.
fn needs_https(address: SocketAddr) -> bool {
    !address.ip().is_loopback()
}

/// The URL of a page that listens on `bound`, at the address that the most people can reach.
fn own_url(
    bound: SocketAddr,
    public_address: Option<&ServerAddress>,
    forwarded: Option<SocketAddr>,
) -> String {
    if !needs_https(bound) {
        return format!("http://{bound}/");
    }
    let port = forwarded.unwrap_or(bound).port();
    let local_ips = reach::local_addresses(bound.ip()).into_iter();
    let mut ips = forwarded
        .map(|address| address.ip())
        .into_iter()
        .chain(local_ips);
    let host = match (public_address, ips.next()) {
        (Some(address), _) => address.host().to_owned(),
        (None, Some(ip)) => ip.to_string(),
        (None, None) => "localhost".into(),
    };
    let is_ipv6 = host.contains(':');
    if is_ipv6 {
        format!("https://[{host}]:{port}/")
    } else {
        format!("https://{host}:{port}/")
    }
}
