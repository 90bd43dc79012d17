//! Browser links, and the certificates that follow from them.

use super::*;
use crate::transport::ServerIdentity;

const DAY_SECONDS: i64 = 24 * 60 * 60;
/// The first second of 2027.
const NEW_YEAR: i64 = 1_798_761_600;

fn link_to(identity: &ServerIdentity) -> Invite {
    let addresses = ["[2001:db8::1]:7", "192.0.2.1:8"].map(|address| address.parse().unwrap());
    let invite = Invite::new(addresses, 7, identity.fingerprint());
    invite.with_browser_key(identity.browser_key().unwrap())
}

#[test]
fn a_link_in_a_pages_url_is_read_by_the_page_and_by_the_game() {
    let link = link_to(&ServerIdentity::generate().unwrap());
    let url = url::Url::parse(&format!("https://example.org/hunt/#{link}")).unwrap();

    assert_eq!(url.fragment().unwrap().parse(), Ok(link.clone()));
    assert_eq!(url.as_str().parse(), Ok(link.clone()));
    assert_eq!(format!("Come and play! {url}, now").parse(), Ok(link));
}

#[test]
fn a_link_that_is_cut_anywhere_has_no_key() {
    let text = link_to(&ServerIdentity::generate().unwrap()).link();
    for length in 0..text.len() {
        let parsed = text[..length].parse::<Invite>().ok();
        assert_eq!(parsed.and_then(|invite| invite.browser_key), None);
    }
}

#[test]
fn a_link_that_pairs_one_servers_key_with_anothers_fingerprint_is_proven_by_neither() {
    let honest = ServerIdentity::generate().unwrap();
    let thief = ServerIdentity::generate().unwrap();
    let honest_link = link_to(&honest);
    assert!(honest_link.is_proven_by(honest.certificate()));

    let forged = honest_link.with_browser_key(thief.browser_key().unwrap());
    assert!(!forged.is_proven_by(honest.certificate()));
    assert!(!forged.is_proven_by(thief.certificate()));
}

#[test]
fn a_page_accepts_the_servers_certificate_on_any_day_if_its_clock_is_within_four_days() {
    let key = BrowserKey {
        coordinates: [7; 96],
    };
    // The days include the change of date format in 2050.
    for day in (0..30).chain(8390..8420) {
        let server_time = NEW_YEAR + day * DAY_SECONDS + 5;
        let hash = crate::hash::sha256(&key.certificate_at(server_time));
        let is_accepted = |days_out| {
            key.accepted_hashes(server_time + days_out * DAY_SECONDS)
                .contains(&hash)
        };
        assert!((-4..=4).all(is_accepted));
        assert!(!is_accepted(-8) && !is_accepted(8));
    }
    for absurd_time in [i64::MIN, i64::MAX] {
        assert_eq!(
            BrowserKey::of_certificate(&key.certificate_at(absurd_time)),
            Some(key)
        );
        key.accepted_hashes(absurd_time);
    }
}

#[test]
fn a_certificate_that_the_first_release_saved_has_a_key_for_browsers() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/release-0.1.0/server/certificate.toml"
    );
    let identity = ServerIdentity::load_or_create(path.as_ref()).unwrap();
    assert!(link_to(&identity).is_proven_by(identity.certificate()));
}

/// A page and a server of different releases must build the same bytes.
#[test]
fn the_certificate_is_pinned() {
    let certificate = BrowserKey {
        coordinates: [7; 96],
    }
    .certificate_at(NEW_YEAR);
    assert_eq!(
        hex::encode(crate::hash::sha256(&certificate)),
        "4542a3093fdb72007df86bab75034b8b1a9e2f46af8446a1f6067cc022875e02"
    );
}
