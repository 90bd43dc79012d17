//! A host's key at a relay, and the proof that it belongs with the fingerprint in the invite.
//!
//! iroh proves only that the host holds the key that the link names. A link could pair one host's
//! key with another's fingerprint, and so collect the tokens that players have there. The host's
//! first message is therefore a [`HostProof`], and a guest sends nothing until it has checked that.

use iroh::SecretKey;
use ring::signature::{ECDSA_P384_SHA384_ASN1, UnparsedPublicKey};
use serde::{Deserialize, Serialize};

use crate::{
    player_key::PlayerKey,
    protocol::{BrowserKey, Fingerprint},
};

/// What a host needs in order to be found at a relay, and trusted.
#[derive(Clone)]
pub struct RelayIdentity {
    pub(super) secret: SecretKey,
    pub(super) proof: HostProof,
}

/// A server's certificate, and its signature over the key that the server has at the relay.
///
/// A host with no certificate gives that key in its place, which needs no signature.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct HostProof {
    certificate: Vec<u8>,
    signature: Vec<u8>,
}

impl RelayIdentity {
    /// The identity of a player who hosts with no certificate, as a browser does. It is the same
    /// each time, so their link is too.
    pub fn of_player(key: &PlayerKey) -> Self {
        let secret = SecretKey::from_bytes(&key.derive(b"korok: hosting through a relay"));
        let proof = HostProof {
            certificate: secret.public().as_bytes().to_vec(),
            signature: Vec::new(),
        };
        Self { secret, proof }
    }

    /// The identity of a server, for which `sign` signs with the key of its certificate.
    #[cfg(feature = "native")]
    pub(crate) fn certified<Error>(
        secret: [u8; 32],
        certificate: Vec<u8>,
        sign: impl FnOnce(&[u8]) -> Result<Vec<u8>, Error>,
    ) -> Result<Self, Error> {
        let secret = SecretKey::from_bytes(&secret);
        let proof = HostProof {
            certificate,
            signature: sign(&signed_text(secret.public().as_bytes()))?,
        };
        Ok(Self { secret, proof })
    }

    /// The fingerprint that this host's invites must have.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_certificate(&self.proof.certificate)
    }

    pub(super) fn public_key(&self) -> [u8; 32] {
        *self.secret.public().as_bytes()
    }
}

impl HostProof {
    /// Whether the holder of `host_key` is the server that has this fingerprint.
    pub(super) fn proves(&self, host_key: &[u8; 32], fingerprint: Fingerprint) -> bool {
        let is_signed = BrowserKey::of_certificate(&self.certificate).is_some_and(|key| {
            UnparsedPublicKey::new(&ECDSA_P384_SHA384_ASN1, key.to_point())
                .verify(&signed_text(host_key), &self.signature)
                .is_ok()
        });
        Fingerprint::of_certificate(&self.certificate) == fingerprint
            && (is_signed || self.certificate == host_key)
    }
}

/// Nothing that TLS signs with the same key begins like this.
fn signed_text(host_key: &[u8; 32]) -> Vec<u8> {
    [b"korok: my key at a relay is ", &host_key[..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transport::ServerIdentity;

    #[test]
    fn a_proof_holds_only_for_its_own_key_and_fingerprint() {
        let server = || {
            ServerIdentity::generate()
                .unwrap()
                .relay_identity()
                .unwrap()
        };
        let player = || RelayIdentity::of_player(&PlayerKey::random());
        let hosts = [server(), server(), player(), player()];
        for (shown, showing) in hosts.iter().enumerate() {
            for (keyed, key) in hosts.iter().map(RelayIdentity::public_key).enumerate() {
                for (pinned, fingerprint) in
                    hosts.iter().map(RelayIdentity::fingerprint).enumerate()
                {
                    let is_honest = shown == keyed && shown == pinned;
                    assert_eq!(showing.proof.proves(&key, fingerprint), is_honest);
                }
            }
        }
    }
}
