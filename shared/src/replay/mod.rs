//! Replays: what happened in one round, in a form that every later release can open.
//!
//! A replay holds positions and events, and never inputs to run again. Its types share nothing with
//! the protocol's, and name kinds of thing in words, so that neither can change the other.
//! `docs/replays.md` describes the format. **No type in this file may change:** a new version of the
//! format gets types of its own.

mod file;
mod from_session;
mod playback;
mod recorder;
mod scenery;
mod summary;
#[cfg(test)]
mod tests;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

pub use file::{FILE_EXTENSION, MAX_FILE_BYTES, ReplayError, is_replay};
pub use from_session::SessionRecorder;
pub use playback::ReplayFrame;
pub use recorder::{Observation, Recorder, RoundContext};
pub use scenery::Standing;
pub use summary::ReplaySummary;

/// The number of samples of each track in a second.
pub const FRAMES_PER_SECOND: u32 = 10;
/// The length of one unit of a [`Point`].
const POINT_METRES: f64 = 0.02;

/// A position, from the middle of the clearing at sea level.
type Point = [i32; 3];

/// One recorded round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// What the round was.
    pub header: ReplayHeader,
    /// Everyone who took part. Other parts refer to a player by their index here.
    pub players: Vec<ReplayPlayer>,
    tracks: Vec<Track>,
    /// What happened, in order.
    pub moments: Vec<Moment>,
    scenery: Vec<Scenery>,
}

/// What a round was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplayHeader {
    /// The seed of its world.
    pub seed: String,
    /// The name of its mode.
    pub mode: String,
    /// The name of its rules.
    pub rules: String,
    /// The name of its season.
    pub season: String,
    /// The date of the daily hunt that it was, if it was one.
    pub daily: Option<String>,
    clearing: [f64; 2],
    start_hour: f64,
    seconds_per_hour: f64,
    /// The game time at which the hunt began, from which the weather follows.
    start_seconds: f64,
    /// The length of the hunt, in seconds.
    pub seconds: f64,
    /// Whether time ran out.
    pub timed_out: bool,
}

/// One player of a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplayPlayer {
    /// Their name, as the file has it. Sanitise it before showing it.
    pub name: String,
    /// An index into the palette's player colours: their team's, if they had a badge.
    pub colour: u8,
    /// The names of their hat, their cloak and their glider.
    outfit: [String; 3],
    /// Whether they began as a hider.
    is_hider: bool,
    /// Their score at the end, unless they had left by then.
    pub score: Option<u8>,
    /// Whether they won.
    pub has_won: bool,
}

/// An unbroken run of samples of one player or one korok, with one sample for each frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Track {
    subject: Subject,
    first_frame: u32,
    samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Subject {
    Player(u16),
    Korok(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Sample {
    position: Point,
    /// The yaw, in 256ths of a turn.
    yaw: u8,
    /// An index into `Stance::ALL`.
    stance: u8,
}

/// Something that happened at one time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    frame: u32,
    /// The player who did it.
    pub player: u16,
    position: Point,
    /// What they did.
    pub kind: MomentKind,
}

/// The kinds of [`Moment`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum MomentKind {
    /// The player caught a korok, or stole it from `victim`.
    Catch { korok: u32, victim: Option<u16> },
    /// The player made a gust, with a yaw in 256ths of a turn.
    Gust { yaw: u8 },
    /// The player's gust hit `target`.
    Shove { target: u16 },
    /// The player knocked a korok away from `owner`. It landed at `to`.
    Knock { korok: u32, owner: u16, to: Point },
    /// The player was hiding, and was found by `seeker` or forfeited.
    Found { seeker: Option<u16> },
}

/// Something that stood in the world, unchanged, for a range of frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Scenery {
    first_frame: u32,
    last_frame: u32,
    thing: Thing,
}

/// A cue, a puzzle, a beacon or a disguise. One of a kind that is not known is not drawn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Thing {
    kind: String,
    id: u32,
    points: Vec<Point>,
    /// A cue's progress, a puzzle's stage, or a disguise's yaw, scale and variant.
    numbers: [u8; 3],
    /// The player who works at it or wears it.
    player: Option<u16>,
}

impl ReplayHeader {
    /// Where the round started.
    pub fn clearing(&self) -> DVec2 {
        self.clearing.into()
    }

    fn origin(&self) -> DVec3 {
        DVec3::new(self.clearing[0], 0.0, self.clearing[1])
    }

    fn to_point(&self, position: DVec3) -> Point {
        ((position - self.origin()) / POINT_METRES)
            .round()
            .as_ivec3()
            .into()
    }

    fn to_position(&self, point: Point) -> DVec3 {
        self.origin() + DVec3::from(point.map(f64::from)) * POINT_METRES
    }
}

impl Moment {
    /// The time since the hunt began.
    pub fn seconds(&self) -> f64 {
        f64::from(self.frame) / f64::from(FRAMES_PER_SECOND)
    }
}

fn quantize_yaw(yaw: f64) -> u8 {
    (yaw / std::f64::consts::TAU * 256.0).round() as i64 as u8
}

fn dequantize_yaw(yaw: u8) -> f64 {
    f64::from(yaw) / 256.0 * std::f64::consts::TAU
}
