//! Builds the short-lived X.509 certificates that browsers are shown, from a public key and a date.
//!
//! A page must arrive at the same bytes as the server, so they are written out here, and must never
//! change. A page has no private key to sign with, so the signature is a constant. A browser that
//! has been given a certificate's hash does not check the signature, which could add nothing.

use time::{Duration, OffsetDateTime};

use crate::hash::sha256;

/// The server changes its certificate this often. Each is valid for one period before its own and
/// one after, which makes twelve days, and allows for a clock that is up to four days out.
const PERIOD: Duration = Duration::days(4);

/// The DER of a P-384 `SubjectPublicKeyInfo`, up to the coordinates of its uncompressed point.
const PUBLIC_KEY_HEADER: &[u8] = b"\x30\x76\x30\x10\x06\x07\x2a\x86\x48\xce\x3d\x02\x01\
    \x06\x05\x2b\x81\x04\x00\x22\x03\x62\x00\x04";
/// The DER of version 3, and of the serial number 1.
const VERSION_AND_SERIAL: &[u8] = b"\xa0\x03\x02\x01\x02\x02\x01\x01";
/// The DER of the signature algorithm, ECDSA with SHA-256.
const ALGORITHM: &[u8] = b"\x30\x0a\x06\x08\x2a\x86\x48\xce\x3d\x04\x03\x02";
/// The DER of the name `CN=korok`, which is both the issuer and the subject.
const NAME: &[u8] = b"\x30\x10\x31\x0e\x30\x0c\x06\x03\x55\x04\x03\x0c\x05korok";
/// The DER of one extension, which says that this is no authority. Chromium refuses a certificate
/// that has none.
const EXTENSIONS: &[u8] = b"\xa3\x0d\x30\x0b\x30\x09\x06\x03\x55\x1d\x13\x04\x02\x30\x00";
/// The DER of a well-formed signature, in which both numbers are 1.
const SIGNATURE: &[u8] = b"\x03\x09\x00\x30\x06\x02\x01\x01\x02\x01\x01";

const SEQUENCE_TAG: u8 = 0x30;
const UTC_TIME_TAG: u8 = 0x17;
const GENERALIZED_TIME_TAG: u8 = 0x18;

/// A server's lasting ECDSA P-384 public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BrowserKey {
    pub(super) coordinates: [u8; 96],
}

impl BrowserKey {
    pub(in crate::protocol::invite) fn from_hex(digits: &str) -> Option<Self> {
        let coordinates = hex::FromHex::from_hex(digits).ok()?;
        Some(Self { coordinates })
    }

    pub(in crate::protocol::invite) fn to_hex(self) -> String {
        hex::encode(self.coordinates)
    }

    /// Finds the key in a server's own certificate, unless it is of another kind.
    pub fn of_certificate(certificate: &[u8]) -> Option<Self> {
        let mut windows = certificate.windows(PUBLIC_KEY_HEADER.len());
        let start = windows.position(|window| window == PUBLIC_KEY_HEADER)?;
        let coordinates = *certificate[start + PUBLIC_KEY_HEADER.len()..].first_chunk()?;
        Some(Self { coordinates })
    }

    /// The key as an uncompressed point, in the form of SEC 1.
    #[cfg(feature = "relay")]
    pub(crate) fn to_point(self) -> Vec<u8> {
        [
            &PUBLIC_KEY_HEADER[PUBLIC_KEY_HEADER.len() - 1..],
            &self.coordinates,
        ]
        .concat()
    }

    /// The certificate that a server presents at a time, in seconds since 1970.
    pub fn certificate_at(&self, unix_seconds: i64) -> Vec<u8> {
        let period_start =
            unix_seconds.saturating_sub(unix_seconds.rem_euclid(PERIOD.whole_seconds()));
        let start = OffsetDateTime::UNIX_EPOCH.saturating_add(Duration::seconds(period_start));
        let not_before = encode_time(start.saturating_sub(PERIOD));
        let not_after = encode_time(start.saturating_add(PERIOD * 2));
        let validity = encode(SEQUENCE_TAG, &[&not_before, &not_after]);

        let signed_part = encode(
            SEQUENCE_TAG,
            &[
                VERSION_AND_SERIAL,
                ALGORITHM,
                NAME,
                &validity,
                NAME,
                PUBLIC_KEY_HEADER,
                &self.coordinates,
                EXTENSIONS,
            ],
        );
        encode(SEQUENCE_TAG, &[&signed_part, ALGORITHM, SIGNATURE])
    }

    /// The SHA-256 hashes of the certificates that are valid at a time, for a page to accept.
    pub fn accepted_hashes(&self, unix_seconds: i64) -> [[u8; 32]; 3] {
        [-1, 0, 1].map(|periods| {
            let time = unix_seconds.saturating_add(periods * PERIOD.whole_seconds());
            sha256(&self.certificate_at(time))
        })
    }
}

/// X.509 writes a year with two digits until 2049, and with four after that.
fn encode_time(time: OffsetDateTime) -> Vec<u8> {
    let date = format!(
        "{:04}{:02}{:02}000000Z",
        time.year(),
        u8::from(time.month()),
        time.day()
    );
    if time.year() < 2050 {
        encode(UTC_TIME_TAG, &[&date.as_bytes()[2..]])
    } else {
        encode(GENERALIZED_TIME_TAG, &[date.as_bytes()])
    }
}

/// Encodes a DER element. No element of a certificate here is longer than 255 bytes.
fn encode(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    const ONE_LENGTH_BYTE_FOLLOWS: u8 = 0x81;
    let contents = parts.concat();
    let mut element = vec![tag];
    if contents.len() >= 0x80 {
        element.push(ONE_LENGTH_BYTE_FOLLOWS);
    }
    element.push(contents.len() as u8);
    element.extend(contents);
    element
}
