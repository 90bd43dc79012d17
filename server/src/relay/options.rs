//! The options of `korok-server relay`, and what follows from them.

use std::{
    net::{Ipv4Addr, SocketAddr},
    num::NonZero,
    path::{Path, PathBuf},
};

use anyhow::anyhow;
use clap::Args;
use korok_shared::{
    files::{self, values},
    protocol::{RelayAddress, ServerAddress},
    transport::ServerIdentity,
};
use tokio_rustls::rustls::{
    self,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};

use crate::{
    config::{LogFormat, parse},
    reach,
};

const HTTPS_PORT: u16 = 443;
const MAX_CLIENTS: usize = 10_000;
const MAX_CLIENT_KILOBYTES: u32 = 100_000;

/// The options of a relay.
#[derive(Args)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "these comments are the help text"
)]
#[command(about = None, long_about = None)]
pub struct RelayOptions {
    /// The address and TCP port to listen on: HTTP on loopback, HTTPS anywhere else
    #[arg(long, value_name = "ADDR:PORT", value_parser = parse::socket_address)]
    pub(super) bind: SocketAddr,
    /// The name or address that others reach the relay at, which goes in its URL
    #[arg(long, value_name = "HOST[:PORT]", value_parser = parse::public_address)]
    public_address: Option<String>,
    /// A PEM file with the certificate chain; without one, the relay signs its own
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// A PEM file with that certificate's private key
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// The folder for a self-signed certificate; `relay` among the user's files if not given
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Serve only those who have the relay's whole URL, or an invite from someone who has
    #[arg(
        long,
        value_name = "S",
        env = "KOROK_RELAY_SECRET",
        hide_env_values = true
    )]
    #[arg(allow_hyphen_values = true)]
    secret: Option<String>,
    /// The folder of the game's page; the one that came with this program, if any, if not given
    #[arg(long, value_name = "DIR")]
    pub(super) web_root: Option<PathBuf>,
    /// How many hosts and guests may be connected
    #[arg(long, value_name = "N", default_value_t = 256)]
    #[arg(value_parser = |text: &str| values::parse_number(text, &(1..=MAX_CLIENTS)))]
    pub(super) max_clients: usize,
    /// How many kilobytes each of them may send in a second
    #[arg(long, value_name = "KB", default_value_t = 500)]
    #[arg(value_parser = |text: &str| values::parse_number(text, &(1..=MAX_CLIENT_KILOBYTES)))]
    client_rate: u32,
    /// Serve /metrics and /health over HTTP here
    #[arg(long, value_name = "ADDR:PORT", value_parser = parse::socket_address)]
    pub(super) metrics: Option<SocketAddr>,
    /// How logs are written: text or json
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub(super) log: LogFormat,
}

impl RelayOptions {
    pub(super) fn client_bytes_per_second(&self) -> NonZero<u32> {
        NonZero::new(self.client_rate * 1000).unwrap_or(NonZero::<u32>::MIN)
    }

    /// Returns `None` for plain HTTP.
    pub(super) fn tls_config(&self) -> anyhow::Result<Option<rustls::ServerConfig>> {
        if let (Some(chain), Some(key)) = (&self.tls_cert, &self.tls_key) {
            return tls_from_files(chain, key).map(Some);
        }
        if self.bind.ip().is_loopback() {
            return Ok(None);
        }
        if self.is_named() {
            anyhow::bail!(
                "A relay with a name needs a certificate for it; give --tls-cert and --tls-key, or \
                 give its IP address."
            );
        }
        // The certificate is kept, so that a browser which has accepted it does so after a restart.
        let folder = match &self.data {
            Some(folder) => folder.clone(),
            None => files::home_folder()?.join("relay"),
        };
        let identity = ServerIdentity::load_or_create(&folder.join("certificate.toml"))?;
        Ok(Some(identity.https_config()?))
    }

    /// How others reach a relay that listens on `bound`.
    pub(super) fn advertised(
        &self,
        bound: SocketAddr,
        has_tls: bool,
    ) -> anyhow::Result<RelayAddress> {
        let secret = self
            .secret
            .as_deref()
            .map(str::trim)
            .filter(|secret| !secret.is_empty());
        let Some(public) = &self.public_address else {
            let ips = reach::local_addresses(bound.ip());
            let ip = ips.first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into());
            let address = if bound.ip().is_unspecified() {
                SocketAddr::new(ip, bound.port())
            } else {
                bound
            };
            return Ok(RelayAddress::new(address.into(), has_tls, secret));
        };
        // Plain HTTP with a public address is behind a proxy, which has the TLS.
        let default_port = if has_tls { bound.port() } else { HTTPS_PORT };
        let address = ServerAddress::parse_with_default_port(public, default_port)?;
        Ok(RelayAddress::new(address, true, secret))
    }

    fn is_named(&self) -> bool {
        let public = self.public_address.as_deref().unwrap_or_default();
        ServerAddress::parse_with_default_port(public, HTTPS_PORT)
            .is_ok_and(|address| address.host().parse::<std::net::IpAddr>().is_err())
    }
}

fn tls_from_files(chain: &Path, key: &Path) -> anyhow::Result<rustls::ServerConfig> {
    let unreadable = |path: &Path, option, error| {
        anyhow!(
            "Could not read {} ({error}); give a PEM file with {option}.",
            path.display()
        )
    };
    let certificates = CertificateDer::pem_file_iter(chain)
        .and_then(Iterator::collect)
        .map_err(|error| unreadable(chain, "--tls-cert", error))?;
    let key =
        PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable(key, "--tls-key", error))?;
    rustls::ServerConfig::builder_with_provider(iroh_relay::tls::default_provider())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(certificates, key)
        .map_err(|error| {
            anyhow!("The certificate cannot be used with that key ({error}); check both files.")
        })
}
