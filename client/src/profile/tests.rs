//! Tests of the profile, each in a temporary folder.

use std::{fs, path::Path};

use korok_shared::protocol::Fingerprint;

use super::*;

/// An invite whose fingerprint is one hex digit, repeated.
fn invite_with_fingerprint(digit: &str) -> Invite {
    format!("korok://example.org/{}", digit.repeat(32))
        .parse()
        .unwrap()
}

fn fingerprint(digit: &str) -> Fingerprint {
    invite_with_fingerprint(digit).fingerprint.unwrap()
}

#[test]
fn the_player_is_the_same_next_time_but_not_in_a_second_window() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Profile::open_in(folder.path().into()).unwrap();
    let token = |profile: &Profile| profile.key.token_for(fingerprint("1"));

    let first = open();
    let first_token = token(&first);
    assert_ne!(token(&open()), first_token);
    drop(first);
    assert_eq!(token(&open()), first_token);
}

#[test]
fn a_bare_address_is_pinned_to_its_first_certificate_until_an_invite_names_another() {
    let folder = tempfile::tempdir().unwrap();
    let profile = Profile::open_in(folder.path().into()).unwrap();
    let expected = |invite: Invite| profile.with_known_fingerprint(invite).unwrap().fingerprint;
    let bare: Invite = "EXAMPLE.org:24620".parse().unwrap();
    assert_eq!(expected(bare.clone()), None);

    let server = VerifiedServer::new(Some(bare.addresses()[0].clone()), fingerprint("1"));
    profile.remember_server(&bare, &server, None).unwrap();

    assert_eq!(expected(bare), Some(fingerprint("1")));
    assert_eq!(
        expected(invite_with_fingerprint("2")),
        Some(fingerprint("2"))
    );
}

#[test]
fn the_settings_and_known_servers_of_the_first_release_open_whole() {
    let release = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/release-0.1.0");
    let folder = tempfile::tempdir().unwrap();
    for file in ["settings.toml", KNOWN_SERVERS_FILE] {
        fs::copy(release.join(file), folder.path().join(file)).unwrap();
    }
    let profile = Profile::open_in(folder.path().into()).unwrap();

    let (settings, warnings) = profile.settings_file().load();
    assert_eq!(warnings, [""; 0]);
    profile.settings_file().save(&settings).unwrap();
    let original = fs::read_to_string(release.join("settings.toml")).unwrap();
    let saved = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    for line in original.lines().skip(1) {
        assert!(saved.lines().any(|kept| kept == line), "{line}");
    }

    let recent: Invite = profile.recent_games()[0].invite.parse().unwrap();
    let pinned = profile.with_known_fingerprint(recent).unwrap().fingerprint;
    assert_eq!(
        pinned.unwrap().to_string(),
        "4edcae198996ad089c4e47852ee4f7ae"
    );
}
