//! TLS with certificate pinning in place of certificate authorities.
//!
//! The handshake proves that the server holds the key of the certificate that it presents. Then
//! `dial` compares the certificate's fingerprint with the pinned one, before any message is sent.

use std::sync::Arc;

use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use rustls::{
    DigitallySignedStruct, Error, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{CryptoProvider, WebPkiSupportedAlgorithms, ring::kx_group, verify_tls13_signature},
    pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime},
    version::TLS13,
};

/// The name in every server's certificate. TLS requires one, but nothing checks it.
pub(super) const SERVER_NAME: &str = "korok";
/// The ALPN protocol id has no version in it, so that any two releases get as far as a hello.
const ALPN: &[u8] = b"korok";

/// Configures a server's TLS from a certificate and its PKCS #8 private key, both in DER form.
pub(super) fn server_config(
    certificate: &[u8],
    private_key: &[u8],
) -> Result<quinn::ServerConfig, Error> {
    let key = PrivatePkcs8KeyDer::from(private_key.to_vec());
    let mut tls = rustls::ServerConfig::builder_with_provider(crypto_provider().into())
        .with_protocol_versions(&[&TLS13])?
        .with_no_client_auth()
        .with_single_cert(vec![certificate.to_vec().into()], key.into())?;
    tls.alpn_protocols = vec![ALPN.to_vec()];
    let quic =
        QuicServerConfig::try_from(tls).map_err(|error| Error::General(error.to_string()))?;
    Ok(quinn::ServerConfig::with_crypto(Arc::new(quic)))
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

/// Accepts any certificate, but checks that the server holds that certificate's private key.
#[derive(Debug)]
struct SignatureOnlyVerifier(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for SignatureOnlyVerifier {
    fn verify_server_cert(
        &self,
        _certificate: &CertificateDer<'_>,
        _intermediates: &[CertificateDer<'_>],
        _name: &ServerName<'_>,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _message: &[u8],
        _certificate: &CertificateDer<'_>,
        _signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(rustls::PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
