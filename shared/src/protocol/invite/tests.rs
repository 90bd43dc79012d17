use proptest::prelude::*;

use super::*;

const FINGERPRINT: &str = "000102030405060708090a0b0c0d0e0f";

fn short_form() -> String {
    format!("korok://192.0.2.7:24620,[2001:db8::7]:4000,example.org:1/{FINGERPRINT}")
}

/// Invites and addresses as the game writes them, or as a person would type them.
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
fn assert_same(pasted: &str, clean: &str) {
    assert_eq!(
        pasted.parse::<Invite>(),
        Ok(clean.parse().unwrap()),
        "{pasted:?}"
    );
}

#[test]
fn addresses_are_read_as_people_type_them() {
    for (typed, meant) in [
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
        let read = typed.parse::<Invite>().map(|invite| invite.to_string());
        assert_eq!(read, Ok(format!("korok://{meant}")), "{typed:?}");
    }
}

#[test]
fn both_forms_read_back_and_the_link_is_a_valid_url() {
    let invite: Invite = short_form().parse().unwrap();
    assert_eq!(invite.to_string(), short_form());

    let link = invite.link();
    assert_eq!(
        link,
        format!("korok://192.0.2.7:24620/%5B2001:db8::7%5D:4000/example.org:1/{FINGERPRINT}")
    );
    let strictly = url::Url::options().syntax_violation_callback(Some(&|flaw| panic!("{flaw}")));
    assert_eq!(strictly.parse(&link).unwrap().as_str(), link);
    assert_eq!(link.parse(), Ok(invite));
}

#[test]
fn a_route_from_a_later_release_is_skipped() {
    let later = format!("korok://example.org:1/relay=relay.example:443/{FINGERPRINT}");
    assert_same(&later, &format!("korok://example.org:1/{FINGERPRINT}"));
}

#[test]
fn punctuation_around_anything_is_ignored() {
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
            assert_same(&pattern.replace('@', &clean), &clean);
        }
    }
}

#[test]
fn words_around_an_invite_are_ignored_and_so_is_anything_against_a_whole_one() {
    for clean in clean_texts().iter().filter(|text| text.starts_with(SCHEME)) {
        let against: &[&str] = if clean.ends_with(FINGERPRINT) {
            &["x@abc", "看@™", "@/x", "@.Bye"]
        } else {
            &[]
        };
        let around = [
            "[@](@)",
            "join me: @ see you",
            "<a href=\"@\">here</a>",
            "@ or @",
        ];
        for pattern in around.iter().chain(against) {
            assert_same(&pattern.replace('@', clean), clean);
        }
    }
}

#[test]
fn escapes_and_full_width_characters_are_undone() {
    let encode = |text: &str| {
        percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
    };
    for clean in clean_texts() {
        let escaped: String = clean
            .chars()
            .map(|c| {
                if c.is_ascii_punctuation() {
                    format!("\\{c}")
                } else {
                    c.to_string()
                }
            })
            .collect();
        let full_width: String = clean
            .chars()
            .filter_map(|c| char::from_u32(c as u32 + 0xFEE0))
            .collect();
        for pasted in [encode(&clean), escaped, full_width, clean.to_uppercase()] {
            assert_same(&pasted, &clean);
        }
    }
}

#[test]
fn an_invisible_character_or_a_line_break_can_be_anywhere() {
    for clean in clean_texts() {
        for at in 1..clean.len() {
            for insert in [
                "\u{200B}", "\u{AD}", "\u{200D}", "\n", "\r\n", " \n> ", "=\r\n",
            ] {
                assert_same(&format!("{}{insert}{}", &clean[..at], &clean[at..]), &clean);
            }
        }
    }
}

#[test]
fn a_whole_invite_survives_a_line_break_that_was_pasted_as_a_space() {
    let clean = short_form();
    for at in 1..clean.len() {
        assert_same(
            &format!("Come! {} {} Bye.", &clean[..at], &clean[at..]),
            &clean,
        );
    }
}

#[test]
fn mistakes_name_the_part_that_is_wrong() {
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
fn a_port_is_the_given_one_only_if_the_text_names_none() {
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
    fn whatever_is_accepted_reads_back(text in "(korok://)?[a1:.,/=%_é。\\[\\] \n-]{0,14}") {
        if let Ok(invite) = text.parse::<Invite>() {
            prop_assert_eq!(invite.to_string().parse(), Ok(invite));
        }
    }
}
