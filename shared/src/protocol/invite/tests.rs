//! Tests of parsing invites as people type them, and as chat and mail programs mangle them.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proptest::prelude::*;

use super::*;

const FINGERPRINT: &str = "000102030405060708090a0b0c0d0e0f";

fn short_form() -> String {
    format!("korok://192.0.2.7:24620,[2001:db8::7]:4000,example.org:1/{FINGERPRINT}")
}

/// Returns invites and addresses as the game writes them, or as a person would type them.
fn clean_texts() -> Vec<String> {
    let link = short_form().parse::<Invite>().unwrap().link();
    let typed = [
        "korok://example.org:4000",
        "korok://[::1]:4000",
        "korok://example.org",
        "example.org:4000",
        "192.0.2.7",
        "[2001:db8::7]:4000",
        "2001:db8::7",
        "::1",
    ];
    typed
        .map(String::from)
        .into_iter()
        .chain([short_form(), link])
        .collect()
}

#[track_caller]
fn assert_parses_like(pasted: &str, clean: &str) {
    assert_eq!(
        pasted.parse::<Invite>(),
        Ok(clean.parse().unwrap()),
        "{pasted:?}"
    );
}

#[test]
fn addresses_are_parsed_as_people_type_them() {
    for (typed, expected) in [
        ("192.0.2.7", "192.0.2.7:24620"),
        ("EXAMPLE.org", "example.org:24620"),
        ("localhost", "localhost:24620"),
        ("example.org:4000", "example.org:4000"),
        ("example.org:80", "example.org:80"),
        ("bücher.example:4000", "xn--bcher-kva.example:4000"),
        ("[2001:db8::7]:4000", "[2001:db8::7]:4000"),
        ("2001:db8::7", "[2001:db8::7]:24620"),
        ("2001:db8::", "[2001:db8::]:24620"),
        ("::1", "[::1]:24620"),
        ("[::1]", "[::1]:24620"),
        (" <korok://example.org:4000/>.\n", "example.org:4000"),
        ("“[::1]:5”,", "[::1]:5"),
        ("http://192.0.2.7:24620", "192.0.2.7:24620"),
        ("https://example.org:443/", "example.org:443"),
        (
            "[example.org:4000](http://example.org:4000)",
            "example.org:4000",
        ),
        ("１９２。０。２。７：４０００", "192.0.2.7:4000"),
        ("korok://example.org:4000です", "example.org:4000"),
        (
            "korok://example.org:4000 5 of us so far",
            "example.org:4000",
        ),
        ("korok://example.org:4000\nthanks", "example.org:4000"),
        ("korok://example.org\nsee you there", "example.org:24620"),
        ("korok://example.org:40 00", "example.org:4000"),
        ("korok://example.org:2462  0 see you", "example.org:24620"),
        ("example.org:24\t620", "example.org:24620"),
        ("korok://example.org:4000 8", "example.org:4000"),
        ("korok://192.0.2.7\nthanks", "192.0.2.7:24620"),
        ("korok://example.org:4000\n-Ann", "example.org:4000"),
        (
            "korok://example.org:4000\n12:30 tonight",
            "example.org:4000",
        ),
        (
            "korok://example.org:4000\n[12:30] Ann: ok",
            "example.org:4000",
        ),
        ("[example.org:4000](example.org:4000)", "example.org:4000"),
    ] {
        let parsed = typed.parse::<Invite>().map(|invite| invite.to_string());
        assert_eq!(parsed, Ok(format!("korok://{expected}")), "{typed:?}");
    }
}

#[test]
fn both_forms_round_trip_and_the_link_is_a_valid_url() {
    let invite: Invite = short_form().parse().unwrap();
    assert_eq!(invite.to_string(), short_form());

    let link = invite.link();
    assert_eq!(
        link,
        format!("korok://192.0.2.7:24620/%5B2001:db8::7%5D:4000/example.org:1/{FINGERPRINT}")
    );
    let strict_parser =
        url::Url::options().syntax_violation_callback(Some(&|flaw| panic!("{flaw}")));
    assert_eq!(strict_parser.parse(&link).unwrap().as_str(), link);
    assert_eq!(link.parse(), Ok(invite));
}

#[test]
fn a_route_from_a_later_release_is_skipped() {
    let later = format!("korok://example.org:1/tunnel=example.net:443/{FINGERPRINT}");
    assert_parses_like(&later, &format!("korok://example.org:1/{FINGERPRINT}"));
}

#[test]
fn punctuation_around_an_invite_or_address_is_ignored() {
    for clean in clean_texts() {
        for pattern in [
            "@。",
            "@🙂",
            "@™",
            "@ℹ️",
            "🙂@",
            "@?utm_source=chat",
            "~@~",
            "_@_",
            "[@]",
            "(@).",
            "`@`",
            "「@」",
            "@!",
        ] {
            assert_parses_like(&pattern.replace('@', &clean), &clean);
        }
    }
}

#[test]
fn words_around_an_invite_with_a_scheme_are_ignored() {
    for clean in clean_texts().iter().filter(|text| text.starts_with(SCHEME)) {
        for pattern in [
            "[@](@)",
            "join me: @ see you",
            "<a href=\"@\">here</a>",
            "@ or @",
        ] {
            assert_parses_like(&pattern.replace('@', clean), clean);
        }
    }
}

#[test]
fn text_that_touches_an_invite_with_a_fingerprint_is_ignored() {
    for clean in clean_texts()
        .iter()
        .filter(|text| text.ends_with(FINGERPRINT))
    {
        for pattern in ["x@abc", "看@™", "@/x", "@.Bye"] {
            assert_parses_like(&pattern.replace('@', clean), clean);
        }
    }
}

fn escape_punctuation(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn to_full_width(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    text.chars()
        .filter_map(|character| char::from_u32(character as u32 + FULL_WIDTH_OFFSET))
        .collect()
}

#[test]
fn escapes_and_full_width_characters_are_undone() {
    for clean in clean_texts() {
        for pasted in [
            utf8_percent_encode(&clean, NON_ALPHANUMERIC).to_string(),
            escape_punctuation(&clean),
            to_full_width(&clean),
            clean.to_uppercase(),
        ] {
            assert_parses_like(&pasted, &clean);
        }
    }
}

#[test]
fn an_invisible_character_or_a_line_break_can_be_anywhere() {
    for clean in clean_texts() {
        for index in 1..clean.len() {
            for insert in [
                "\u{200B}", "\u{AD}", "\u{200D}", "\n", "\r\n", " \n> ", "=\r\n",
            ] {
                assert_parses_like(
                    &format!("{}{insert}{}", &clean[..index], &clean[index..]),
                    &clean,
                );
            }
        }
    }
}

#[test]
fn a_whole_invite_survives_a_line_break_that_was_pasted_as_a_space() {
    let clean = short_form();
    for index in 1..clean.len() {
        assert_parses_like(
            &format!("Come! {} {} Bye.", &clean[..index], &clean[index..]),
            &clean,
        );
    }
}

#[test]
fn errors_name_the_part_that_is_wrong() {
    for (typed, error) in [
        (" ", InviteError::Empty),
        ("korok://", InviteError::Empty),
        ("example.org:99999", InviteError::Port("99999".into())),
        ("example.org:0", InviteError::Port("0".into())),
        ("example.org:40o0", InviteError::Port("40o0".into())),
        ("192.0.2:4000", InviteError::Host("192.0.2".into())),
        ("010.0.0.1", InviteError::Host("010.0.0.1".into())),
        ("exa mple.org", InviteError::Host("exa mple.org".into())),
        (
            "ada@example.org",
            InviteError::Host("ada@example.org".into()),
        ),
        ("korok://example.org/00010203", InviteError::Fingerprint),
        (
            "korok://example.org:1/192.0.2.7:24",
            InviteError::Fingerprint,
        ),
        ("korok://example.org:1/%5", InviteError::Fingerprint),
        ("a,b,c,d,e,f,g,h,i", InviteError::TooMany),
        (
            &"a".repeat(300),
            InviteError::Host(format!("{}…", "a".repeat(40))),
        ),
        (&"a".repeat(50_000), InviteError::TooLong),
    ] {
        assert_eq!(typed.parse::<Invite>(), Err(error));
    }
}

#[test]
fn the_default_port_is_used_only_if_the_text_names_none() {
    let port = |text| {
        ServerAddress::parse_with_default_port(text, 4000)
            .unwrap()
            .port
    };
    assert_eq!(
        [port("example.org"), port("example.org:24620"), port("::1")],
        [4000, 24620, 4000]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        cases: 5000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_accepted_invite_round_trips(text in "(korok://)?[a1:.,/=%_é。\\[\\] \n-]{0,14}") {
        if let Ok(invite) = text.parse::<Invite>() {
            prop_assert_eq!(invite.to_string().parse(), Ok(invite));
        }
    }
}
