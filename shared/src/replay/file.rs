//! Writes a replay as a file, and reads one that may have come from anyone.

use std::io::{Read, Write};

use bincode::config::{self, Config};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use super::{FRAMES_PER_SECOND, MomentKind, Replay, Sample, Subject};
use crate::world::MAX_DISTANCE_FROM_ORIGIN_METRES;

/// What the name of a replay's file ends in.
pub const FILE_EXTENSION: &str = "korok";
/// The largest file. A round with the most that is ever recorded takes about half of this.
pub const MAX_FILE_BYTES: u64 = 4 << 20;
const MAX_PAYLOAD_BYTES: usize = 8 << 20;

const MAGIC: &[u8; 8] = b"KOROKRPL";
const VERSION: u16 = 1;

pub(super) const MAX_FRAMES: u32 = 20 * 60 * FRAMES_PER_SECOND;
pub(super) const MAX_PLAYERS: usize = 2048;
/// The most tracks, the most moments, and the most pieces of scenery.
pub(super) const MAX_ITEMS: usize = 20_000;
pub(super) const MAX_SAMPLES: usize = 400_000;
const MAX_POINTS: usize = 16;
const MAX_TEXT_BYTES: usize = 256;

/// Why a file cannot be opened as a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// It does not begin as a replay does.
    #[error("This is not a replay of Korok Hunt.")]
    NotAReplay,
    /// It has a later version of the format.
    #[error("This replay was saved by a newer Korok Hunt; update this copy to watch it.")]
    Newer,
    /// It is larger than the limit, before or after it is decompressed.
    #[error("This file is too large to be a replay.")]
    TooLarge,
    /// It fails its checksum, ends early, or holds what no round could.
    #[error("This replay is cut short or damaged; get another copy of it.")]
    Damaged,
}

/// Whether a file begins as a replay of any version does.
pub fn is_replay(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

impl Replay {
    /// The contents of the replay's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut stored = self.clone();
        for track in &mut stored.tracks {
            to_differences(&mut track.samples);
        }
        let payload = bincode::serde::encode_to_vec(&stored, bincode_config());
        let start = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        let mut encoder = GzEncoder::new(start, Compression::default());
        let written = encoder.write_all(&payload.expect("a replay is plain data"));
        written
            .and_then(|()| encoder.finish())
            .expect("memory takes any write")
    }

    /// Reads the contents of a file, in time and memory that the limits here bound.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?;
        let (version, compressed) = rest.split_first_chunk().ok_or(ReplayError::Damaged)?;
        match u16::from_le_bytes(*version) {
            0 => return Err(ReplayError::Damaged),
            VERSION => {}
            _ => return Err(ReplayError::Newer),
        }
        let mut payload = Vec::new();
        let mut decoder = GzDecoder::new(compressed).take(MAX_PAYLOAD_BYTES as u64 + 1);
        if bytes.len() as u64 <= MAX_FILE_BYTES {
            decoder
                .read_to_end(&mut payload)
                .map_err(|_| ReplayError::Damaged)?;
        }
        if bytes.len() as u64 > MAX_FILE_BYTES || payload.len() > MAX_PAYLOAD_BYTES {
            return Err(ReplayError::TooLarge);
        }
        Self::from_payload(&payload)
    }

    /// Reads what a file holds once it is decompressed. A fuzzer starts here, past the checksum.
    pub fn from_payload(payload: &[u8]) -> Result<Self, ReplayError> {
        let decoded = bincode::serde::decode_from_slice::<Self, _>(payload, bincode_config());
        let (mut replay, length) = decoded.map_err(|_| ReplayError::Damaged)?;
        if length != payload.len() || !replay.is_within_limits() {
            return Err(ReplayError::Damaged);
        }
        for track in &mut replay.tracks {
            from_differences(&mut track.samples);
        }
        Ok(replay)
    }

    fn is_within_limits(&self) -> bool {
        let header = &self.header;
        let is_player = |index: u16| usize::from(index) < self.players.len();
        let are_numbers_sound = header.clearing().length() < MAX_DISTANCE_FROM_ORIGIN_METRES / 2.0
            && (0.0..=24.0).contains(&header.start_hour)
            && (1.0..=1e6).contains(&header.seconds_per_hour)
            && (0.0..1e12).contains(&header.start_seconds)
            && (0.0..=f64::from(MAX_FRAMES / FRAMES_PER_SECOND)).contains(&header.seconds);
        let names = self.players.iter().map(|player| &player.name);
        let mut texts = names.chain([&header.seed, &header.mode, &header.rules]);
        let are_sizes_sound = self.players.len() <= MAX_PLAYERS
            && [self.tracks.len(), self.moments.len(), self.scenery.len()]
                .iter()
                .all(|count| *count <= MAX_ITEMS)
            && self
                .tracks
                .iter()
                .map(|track| track.samples.len())
                .sum::<usize>()
                <= MAX_SAMPLES
            && self
                .scenery
                .iter()
                .all(|scenery| scenery.thing.points.len() <= MAX_POINTS)
            && texts.all(|text| text.len() <= MAX_TEXT_BYTES);
        let are_tracks_sound = self.tracks.iter().all(|track| match track.subject {
            Subject::Player(index) => is_player(index),
            Subject::Korok(_) => true,
        });
        let are_moments_sound = self.moments.is_sorted_by_key(|moment| moment.frame)
            && self.moments.iter().all(|moment| {
                let other = match moment.kind {
                    MomentKind::Catch { victim: other, .. }
                    | MomentKind::Found { seeker: other } => other,
                    MomentKind::Shove { target: other }
                    | MomentKind::Knock { owner: other, .. } => Some(other),
                    MomentKind::Gust { .. } => None,
                };
                is_player(moment.player) && other.is_none_or(is_player)
            });
        are_numbers_sound && are_sizes_sound && are_tracks_sound && are_moments_sound
    }
}

fn bincode_config() -> impl Config {
    // The limit counts the bytes of each number as it is in memory, which is up to eight for one.
    config::standard().with_limit::<{ 4 * MAX_PAYLOAD_BYTES }>()
}

/// Delta encoding: each position and yaw is replaced by its change from the sample before.
fn to_differences(samples: &mut [Sample]) {
    let mut previous = Sample::default();
    for sample in samples {
        let before = std::mem::replace(&mut previous, *sample);
        sample.position =
            [0, 1, 2].map(|axis| sample.position[axis].wrapping_sub(before.position[axis]));
        sample.yaw = sample.yaw.wrapping_sub(before.yaw);
    }
}

fn from_differences(samples: &mut [Sample]) {
    let mut previous = Sample::default();
    for sample in samples {
        sample.position =
            [0, 1, 2].map(|axis| sample.position[axis].wrapping_add(previous.position[axis]));
        sample.yaw = sample.yaw.wrapping_add(previous.yaw);
        previous = *sample;
    }
}
