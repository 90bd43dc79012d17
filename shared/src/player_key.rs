//! The long-lived key that identifies a player.

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use crate::{
    files::SavedFile,
    protocol::{Fingerprint, PlayerToken},
};

/// The secret key that identifies a player. It never leaves their machine.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlayerKey {
    #[serde(with = "hex")]
    key: [u8; 32],
}

impl SavedFile for PlayerKey {
    const VERSION: u32 = 1;
}

impl PlayerKey {
    /// Generates the key of a new player.
    pub fn random() -> Self {
        Self {
            key: random_bytes(),
        }
    }

    /// Derives the player's token for one server, as an HMAC of that server's fingerprint.
    ///
    /// A server therefore cannot work out the player's token for any other server.
    pub fn token_for(&self, server: Fingerprint) -> PlayerToken {
        PlayerToken(self.derive(&server.0))
    }

    /// A name for this device in the player's own saved data. The key cannot be worked out from it.
    #[doc(hidden)]
    pub fn device_id(&self) -> String {
        hex::encode(&self.derive(b"device id")[..8])
    }

    /// Derives a secret for one purpose. A purpose of 16 bytes would be some server's fingerprint.
    pub(crate) fn derive(&self, purpose: &[u8]) -> [u8; 32] {
        let mac = Hmac::<Sha256>::new_from_slice(&self.key).expect("HMAC takes a key of any size");
        mac.chain_update(purpose).finalize().into_bytes().into()
    }
}

/// Returns a number that no one can guess, from the system's secure random generator.
pub fn random_secret() -> u64 {
    u64::from_le_bytes(random_bytes())
}

/// Returns bytes from the system's secure random generator.
pub(crate) fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_has_a_different_token_for_each_server() {
        let key = PlayerKey::random();
        let token = |certificate: &[u8]| key.token_for(Fingerprint::of_certificate(certificate));
        assert_eq!(token(b"one"), token(b"one"));
        assert_ne!(token(b"one"), token(b"other"));
    }
}
