//! Tests of config files in many encodings and spellings, and of the advice for their errors.

use super::*;
use crate::files::{disk::decode_text, values::parse_number};

#[derive(Debug, PartialEq)]
struct ParsedConfig {
    max_players: Option<u16>,
    seed: Option<String>,
    errors: Vec<String>,
}

fn parse(bytes: &[u8]) -> ParsedConfig {
    let mut file = ConfigFile::parse(Path::new("a.toml"), &decode_text(bytes));
    ParsedConfig {
        max_players: file.take("max-players", |text| parse_number(text, &(1..=256))),
        seed: file.take("seed", |text| Ok(text.to_owned())),
        errors: file.into_errors().iter().map(ToString::to_string).collect(),
    }
}

fn encode_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_way_of_saving_a_file_means_the_same() {
    let clean = "max-players = 8\nseed = \"Zoë 007\"\n";
    let with_byte_order_mark = format!("\u{feff}{clean}");
    let variants: [Vec<u8>; 10] = [
        clean.into(),
        clean.replace('\n', "\r\n").into(),
        clean.trim().into(),
        with_byte_order_mark.clone().into(),
        encode_utf16(&with_byte_order_mark, u16::to_le_bytes),
        encode_utf16(&with_byte_order_mark, u16::to_be_bytes),
        encode_utf16(clean, u16::to_le_bytes),
        b"max-players=8\nseed='Zo\xEB 007'".into(),
        "# mine\n  MAX_PLAYERS = \"8\" # few\nseed = Zoë 007  # nice\n".into(),
        "max-players = 8\nseed = “Zoë 007”".into(),
    ];
    let expected = ParsedConfig {
        max_players: Some(8),
        seed: Some("Zoë 007".into()),
        errors: Vec::new(),
    };
    for bytes in variants {
        assert_eq!(parse(&bytes), expected, "{bytes:?}");
    }
}

#[test]
fn an_error_names_its_file_line_and_key_and_spoils_no_other_line() {
    for (line, advice) in [
        (
            "max-palyers = 8",
            "there is no 'max-palyers'; the nearest key is 'max-players'",
        ),
        (
            "max-players = 999",
            "for 'max-players', give a number from 1 to 256",
        ),
        ("max-players = \"8", "close the quotes of 'max-players'"),
        ("max-players 8", "write it as key = value"),
        ("seed: c2VjcmV0==", "write it as key = value"),
    ] {
        let expected = ParsedConfig {
            max_players: None,
            seed: Some("1".into()),
            errors: vec![format!("a.toml, line 2: {advice}.")],
        };
        assert_eq!(parse(format!("seed = 1\n{line}").as_bytes()), expected);
    }
}

#[test]
fn a_file_of_many_long_errors_gets_a_few_short_sentences() {
    let long_key = "k".repeat(50_000);
    let bad_lines = "a = 1\nb\n".repeat(5000);
    let text = format!("[{long_key}]\n{long_key} = 1\n{bad_lines}");
    let errors = parse(text.as_bytes()).errors;
    assert_eq!(errors.len(), MAX_ERRORS);
    assert!(errors.iter().all(|error| error.len() < 200), "{errors:?}");
}
