//! Who a server is, and who a player is.

use std::path::Path;

use ring::{hmac, rand::SystemRandom};
use serde::{Deserialize, Serialize};

use crate::{
    files::{FileError, SavedFile},
    protocol::{Fingerprint, PlayerToken},
};

/// What precedes the 32 bytes of an Ed25519 private key in PKCS #8 (RFC 8410).
const ED25519_PKCS8_HEADER: &[u8] =
    b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";

/// A server's self-signed certificate and its private key, both DER.
#[derive(Serialize, Deserialize)]
pub struct ServerIdentity {
    #[serde(with = "hex")]
    pub(super) certificate: Vec<u8>,
    #[serde(with = "hex")]
    pub(super) private_key: Vec<u8>,
}

impl SavedFile for ServerIdentity {
    const VERSION: u32 = 1;
}

impl ServerIdentity {
    /// The identity kept at `path`, made and saved there on first use.
    pub fn load_or_create(path: &Path) -> Result<Self, FileError> {
        if let Some(identity) = Self::load(path)? {
            let usable = super::tls::server(&identity).is_ok();
            return if usable {
                Ok(identity)
            } else {
                Err(FileError::Damaged(path.into()))
            };
        }
        let identity = Self::generate().map_err(|error| FileError::Io(path.into(), error))?;
        identity.save(path)?;
        Ok(identity)
    }

    /// A new one.
    pub fn generate() -> std::io::Result<Self> {
        let made = rcgen::generate_simple_self_signed([super::tls::SERVER_NAME.to_owned()]);
        let made = made.map_err(std::io::Error::other)?;
        Ok(Self {
            certificate: made.cert.der().to_vec(),
            private_key: made.signing_key.serialize_der(),
        })
    }

    /// An identity for a simulated network, which anyone who knows `seed` can forge.
    ///
    /// Its key is Ed25519, whose signatures have a fixed length. Those of ECDSA vary, which would
    /// change the sizes of packets from one run to the next.
    #[doc(hidden)]
    pub fn from_seed(seed: u64) -> std::io::Result<Self> {
        let private_key = [ED25519_PKCS8_HEADER, &expand_seed(seed)].concat();
        let sign = || {
            let key = rcgen::KeyPair::try_from(&private_key[..])?;
            rcgen::CertificateParams::new([super::tls::SERVER_NAME.to_owned()])?.self_signed(&key)
        };
        let certificate = sign().map_err(std::io::Error::other)?.der().to_vec();
        Ok(Self {
            certificate,
            private_key,
        })
    }

    /// What invites carry.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_certificate(&self.certificate)
    }
}

/// The secret that a player is. It never leaves their machine.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlayerKey {
    #[serde(with = "hex")]
    key: [u8; 32],
}

impl SavedFile for PlayerKey {
    const VERSION: u32 = 1;
}

impl PlayerKey {
    /// A new player.
    pub fn random() -> Self {
        Self {
            key: random_bytes(),
        }
    }

    /// Who this player is to one server. No server learns who they are to another.
    pub fn token_for(&self, server: Fingerprint) -> PlayerToken {
        let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &self.key), &server.0);
        PlayerToken(std::array::from_fn(|index| tag.as_ref()[index]))
    }
}

/// A number that no one can guess.
pub fn random_secret() -> u64 {
    u64::from_le_bytes(random_bytes())
}

/// Repeats a seed to fill the 32 bytes that keys and generators take.
pub(super) fn expand_seed(seed: u64) -> [u8; 32] {
    std::array::from_fn(|index| seed.to_le_bytes()[index % 8])
}

fn random_bytes<const N: usize>() -> [u8; N] {
    ring::rand::generate(&SystemRandom::new())
        .expect("the system has random numbers")
        .expose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_keeps_its_certificate() {
        let folder = tempfile::tempdir().unwrap();
        let fingerprint = |file: &str| {
            ServerIdentity::load_or_create(&folder.path().join(file))
                .unwrap()
                .fingerprint()
        };
        assert_eq!(fingerprint("one"), fingerprint("one"));
        assert_ne!(fingerprint("one"), fingerprint("other"));
    }

    #[test]
    fn a_player_is_someone_else_to_each_server() {
        let key = PlayerKey::random();
        let token = |server: &[u8]| key.token_for(Fingerprint::of_certificate(server));
        assert_eq!(token(b"one"), token(b"one"));
        assert_ne!(token(b"one"), token(b"other"));
    }
}
