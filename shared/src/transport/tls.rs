//! TLS with certificate pinning in place of certificate authorities.
//!
//! The handshake proves that the server holds the key of the certificate that it presents. Then
//! `dial` compares the certificate's fingerprint with the pinned one, before any message is sent.

use std::sync::Arc;

use quinn::crypto::rustls::{HandshakeData, QuicClientConfig, QuicServerConfig};
use rustls::{
    Error,
    crypto::{CryptoProvider, ring::kx_group},
    pki_types::{PrivatePkcs8KeyDer, UnixTime},
    server::{ClientHello, ResolvesServerCert},
    sign::{CertifiedKey, SingleCertAndKey},
    version::TLS13,
};

use crate::{protocol::BrowserKey, quic::SignatureOnlyVerifier};

/// The name in every server's certificate. TLS requires one, but nothing checks it.
pub(super) const SERVER_NAME: &str = "korok";
/// The ALPN protocol id has no version in it, so that any two releases get as far as a hello.
const ALPN: &[u8] = b"korok";
/// WebTransport runs over HTTP/3.
const BROWSER_ALPN: &[u8] = b"h3";

/// Reads a certificate and its PKCS #8 private key, both in DER form, and checks that they match.
pub(super) fn certified_key(certificate: &[u8], private_key: &[u8]) -> Result<CertifiedKey, Error> {
    let key = PrivatePkcs8KeyDer::from(private_key.to_vec());
    CertifiedKey::from_der(
        vec![certificate.to_vec().into()],
        key.into(),
        &crypto_provider(),
    )
}

/// Configures a server's QUIC. With a `browser_key`, it also takes WebTransport connections.
pub(super) fn server_config(
    lasting: CertifiedKey,
    browser_key: Option<BrowserKey>,
) -> Result<quinn::ServerConfig, Error> {
    let mut tls = config_with(CertificateByProtocol {
        lasting: Arc::new(lasting),
        browser_key,
    })?;
    tls.alpn_protocols = vec![ALPN.to_vec()];
    if browser_key.is_some() {
        tls.alpn_protocols.push(BROWSER_ALPN.to_vec());
    }
    let quic =
        QuicServerConfig::try_from(tls).map_err(|error| Error::General(error.to_string()))?;
    Ok(quinn::ServerConfig::with_crypto(Arc::new(quic)))
}

pub(super) fn https_config(lasting: CertifiedKey) -> Result<rustls::ServerConfig, Error> {
    config_with(SingleCertAndKey::from(lasting))
}

/// Whether a connection has negotiated HTTP/3, as a browser's does.
pub(super) fn is_from_browser(connection: &quinn::Connection) -> bool {
    let handshake = connection
        .handshake_data()
        .and_then(|data| data.downcast::<HandshakeData>().ok());
    handshake.is_some_and(|handshake| handshake.protocol.as_deref() == Some(BROWSER_ALPN))
}

fn config_with(resolver: impl ResolvesServerCert + 'static) -> Result<rustls::ServerConfig, Error> {
    let builder = rustls::ServerConfig::builder_with_provider(crypto_provider().into())
        .with_protocol_versions(&[&TLS13])?
        .with_no_client_auth();
    Ok(builder.with_cert_resolver(Arc::new(resolver)))
}

/// Shows the game the lasting certificate, and a browser today's short-lived one for the same key.
#[derive(Debug)]
struct CertificateByProtocol {
    lasting: Arc<CertifiedKey>,
    browser_key: Option<BrowserKey>,
}

impl ResolvesServerCert for CertificateByProtocol {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let is_game = hello
            .alpn()
            .into_iter()
            .flatten()
            .any(|protocol| protocol == ALPN);
        let Some(browser_key) = self.browser_key.filter(|_| !is_game) else {
            return Some(self.lasting.clone());
        };
        let certificate = browser_key.certificate_at(UnixTime::now().as_secs() as i64);
        Some(Arc::new(CertifiedKey::new(
            vec![certificate.into()],
            self.lasting.key.clone(),
        )))
    }
}

pub(super) fn client_config() -> Result<quinn::ClientConfig, Error> {
    let verifier = SignatureOnlyVerifier(crypto_provider().signature_verification_algorithms);
    // Only X25519 is offered. Given the choice, a server takes P-384, which costs many times more.
    let provider = CryptoProvider {
        kx_groups: vec![kx_group::X25519],
        ..crypto_provider()
    };
    let mut tls = rustls::ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    tls.alpn_protocols = vec![ALPN.to_vec()];
    let quic =
        QuicClientConfig::try_from(tls).map_err(|error| Error::General(error.to_string()))?;
    Ok(quinn::ClientConfig::new(Arc::new(quic)))
}

#[allow(
    deprecated,
    reason = "ring lacks only post-quantum keys, and builds anywhere"
)]
fn crypto_provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}
