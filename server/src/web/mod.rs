//! Hosts the game's web page, and makes the link that opens it in a browser.

mod files;
mod site;
#[cfg(test)]
mod tests;

use std::{env, net::SocketAddr, path::PathBuf, time::Duration};

use korok_shared::{
    protocol::{BrowserKey, BrowserLink, Invite, ServerAddress},
    transport::ServerIdentity,
};

use crate::{
    config::Config,
    http::{HttpLimits, HttpServer},
    start_error::StartError,
};
use site::Site;

/// Without `--web-root`, the page is in this folder beside the program.
const DEFAULT_ROOT: &str = "web";
const LIMITS: HttpLimits = HttpLimits {
    connections: 128,
    connections_per_address: 32,
    // This is time enough for five megabytes at 150 kbit/s.
    connection_time: Duration::from_secs(300),
};

/// The page that a server sends browsers to: its own, or a copy that is hosted elsewhere.
pub(crate) struct WebPage {
    key: BrowserKey,
    hosted_elsewhere: Option<String>,
    server: Option<HttpServer>,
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
        let key = identity
            .browser_key()
            .ok_or(StartError::KeyNotForBrowsers)?;
        let server = config
            .web
            .map(|address| serve(address, root_folder(config), identity));
        Ok(Some(Self {
            key,
            hosted_elsewhere: config.web_page.clone(),
            server: server.transpose()?,
        }))
    }

    /// The page's URL, with the invite in its fragment, which a browser never sends to a web host.
    pub(crate) fn link(&self, invite: Invite) -> Option<String> {
        let page = match &self.hosted_elsewhere {
            Some(url) => url.clone(),
            None => own_url(self.server.as_ref()?.address(), &invite),
        };
        Some(format!("{page}#{}", BrowserLink::new(invite, self.key)?))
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
    match &config.web_root {
        Some(folder) => folder.clone(),
        None => env::current_exe()
            .unwrap_or_default()
            .with_file_name(DEFAULT_ROOT),
    }
}

/// Browsers give WebGPU and WebTransport only to a page from HTTPS or from their own machine.
fn needs_https(address: SocketAddr) -> bool {
    !address.ip().is_loopback()
}

/// A page that listens on every address is linked at the invite's first.
fn own_url(address: SocketAddr, invite: &Invite) -> String {
    let scheme = if needs_https(address) {
        "https"
    } else {
        "http"
    };
    if !address.ip().is_unspecified() {
        return format!("{scheme}://{address}/");
    }
    let is_ipv6 = |host: &str| host.contains(':');
    let mut hosts = invite.addresses().iter().map(ServerAddress::host);
    let port = address.port();
    match hosts.find(|host| address.is_ipv6() || !is_ipv6(host)) {
        Some(host) if is_ipv6(host) => format!("{scheme}://[{host}]:{port}/"),
        host => format!("{scheme}://{}:{port}/", host.unwrap_or("localhost")),
    }
}
