//! Tests of the format, on a party race of four bots that its first version recorded.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use super::*;

/// This file must never be replaced: it shows that old replays still open.
const SAMPLE: &[u8] = include_bytes!("version-1.korok");

#[test]
fn the_sample_opens_and_its_moments_add_up_to_its_scores() {
    let replay = Replay::from_bytes(SAMPLE).unwrap();
    let summary = replay.summary();
    assert_eq!(
        (summary.seed.as_str(), summary.mode.as_str()),
        ("hills", "race")
    );
    assert_eq!(summary.scores[&summary.winner.unwrap()], 5);

    let end = replay.frame_at(replay.header.seconds + 1.0);
    let scores: Vec<_> = replay
        .players
        .iter()
        .filter_map(|player| player.score)
        .collect();
    assert_eq!((end.scores, end.players.len()), (scores, 4));
    assert!(!replay.frame_at(1.0).party.puzzles.is_empty());
    assert_eq!(Replay::from_bytes(&replay.to_bytes()), Ok(replay));
}

#[test]
fn whoever_catches_a_korok_is_shown_beside_it() {
    let replay = Replay::from_bytes(SAMPLE).unwrap();
    assert!(replay.best_moment().unwrap().is_theft());
    for moment in replay.highlights() {
        let pose = replay.pose_of(moment.player, moment.seconds()).unwrap();
        assert!(
            pose.position
                .distance(replay.header.to_position(moment.position))
                < 8.0
        );
    }
}

#[test]
fn a_file_that_is_cut_short_or_has_a_bit_flipped_is_refused() {
    // The ten bytes after the version are gzip's header, most of which means nothing.
    for index in (20..SAMPLE.len()).step_by(211).chain([8, SAMPLE.len() - 1]) {
        let mut flipped = SAMPLE.to_vec();
        flipped[index] ^= 1;
        assert_eq!(Replay::from_bytes(&flipped), Err(ReplayError::Damaged));
        assert_eq!(
            Replay::from_bytes(&SAMPLE[..index]),
            Err(ReplayError::Damaged)
        );
    }
}

#[test]
fn a_newer_file_a_foreign_one_and_a_decompression_bomb_are_told_apart() {
    let mut bomb = GzEncoder::new(SAMPLE[..10].to_vec(), Compression::fast());
    bomb.write_all(&vec![0; 9 << 20]).unwrap();
    for (bytes, expected) in [
        (b"KOROKRPL\x02\x00anything".to_vec(), ReplayError::Newer),
        (b"version = 1".to_vec(), ReplayError::NotAReplay),
        (bomb.finish().unwrap(), ReplayError::TooLarge),
        (
            [SAMPLE, &vec![0; MAX_FILE_BYTES as usize]].concat(),
            ReplayError::TooLarge,
        ),
    ] {
        assert_eq!(Replay::from_bytes(&bytes), Err(expected));
    }
}

#[test]
fn a_replay_that_holds_what_no_round_could_is_refused() {
    let forgeries: [fn(&mut Replay); 4] = [
        |replay| replay.header.clearing[0] = f64::NAN,
        |replay| replay.header.seconds = 1e9,
        |replay| replay.players.truncate(1),
        |replay| replay.moments.reverse(),
    ];
    for forge in forgeries {
        let mut replay = Replay::from_bytes(SAMPLE).unwrap();
        forge(&mut replay);
        assert_eq!(
            Replay::from_bytes(&replay.to_bytes()),
            Err(ReplayError::Damaged)
        );
    }
}
