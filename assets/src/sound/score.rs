//! Loads the tracks of `data/music.toml` as lists of timed notes, for the sequencer to play.

use std::{collections::BTreeMap, sync::LazyLock};

use korok_shared::rules::ModeKind;
use serde::Deserialize;

use super::{
    instrument::{INSTRUMENTS, Instrument},
    notation::{EIGHTHS_PER_BAR, parse_part},
};

/// The velocity of each eighth of a bar, which gives the 6/8 time its lilt.
const ACCENTS: [f32; 6] = [1.0, 0.78, 0.84, 0.93, 0.78, 0.84];

/// The fanfare, and then the theme of each of [`ModeKind::ALL`].
static SCORES: LazyLock<[MusicScore; 5]> = LazyLock::new(|| {
    let file: MusicFile = crate::parse(include_str!("../../data/music.toml"));
    [
        &file.fanfare,
        &file.theme,
        &file.teams,
        &file.together,
        &file.hide,
    ]
    .map(|track| {
        MusicScore::build(track, &file.chords)
            .unwrap_or_else(|error| panic!("the score is wrong: {error}"))
    })
});

/// The game's pieces of music.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MusicTrack {
    /// The background music, which loops for ever.
    Theme,
    /// The victory music, which plays once.
    Fanfare,
}

/// A group of parts that fade in and out together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MusicLayer {
    /// The full arrangement of the theme.
    Day,
    /// A sparser arrangement of the theme.
    Night,
    /// Drums that join either arrangement while someone is one korok short of winning.
    Chase,
    /// The whole of the fanfare.
    Fanfare,
}

/// Every note of one track.
pub(super) struct MusicScore {
    /// The notes, in the order that they start.
    pub notes: Vec<Note>,
    pub duration_seconds: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Note {
    pub layer: MusicLayer,
    pub instrument: &'static Instrument,
    pub hertz: f32,
    pub start_seconds: f32,
    pub length_seconds: f32,
    /// The velocity that the note's beat in the bar gives it.
    pub accent: f32,
}

/// The contents of `data/music.toml`, which explains its own format.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MusicFile {
    chords: Chords,
    theme: TrackEntry,
    fanfare: TrackEntry,
    teams: TrackEntry,
    together: TrackEntry,
    hide: TrackEntry,
}

/// The pitches of each chord, by the chord's name.
type Chords = BTreeMap<String, String>;
/// The notation of each part, by layer and then by instrument.
type ScoreParts = BTreeMap<MusicLayer, BTreeMap<String, String>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TrackEntry {
    eighths_per_minute: f32,
    /// The parts that every section plays, unless it has its own of the same name.
    #[serde(default)]
    throughout: ScoreParts,
    sections: Vec<SectionEntry>,
}

#[derive(Deserialize)]
struct SectionEntry {
    name: String,
    /// The name of each bar's chord.
    chords: String,
    #[serde(flatten)]
    parts: ScoreParts,
}

impl MusicScore {
    pub(super) fn of(track: MusicTrack) -> &'static Self {
        match track {
            MusicTrack::Theme => Self::theme_of(ModeKind::Race),
            MusicTrack::Fanfare => &SCORES[0],
        }
    }

    pub(super) fn theme_of(mode: ModeKind) -> &'static Self {
        &SCORES[1 + mode as usize]
    }

    fn build(track: &TrackEntry, chords: &Chords) -> Result<Self, String> {
        let mut score = Self {
            notes: Vec::new(),
            duration_seconds: 0.0,
        };
        for section in &track.sections {
            score.append_section(section, track, chords)?;
        }
        score
            .notes
            .sort_by(|a, b| a.start_seconds.total_cmp(&b.start_seconds));
        Ok(score)
    }

    fn append_section(
        &mut self,
        section: &SectionEntry,
        track: &TrackEntry,
        chords: &Chords,
    ) -> Result<(), String> {
        let seconds_per_eighth = 60.0 / track.eighths_per_minute;
        let mut bar_chords = Vec::new();
        for name in section.chords.split_whitespace() {
            let chord = chords.get(name).ok_or(format!("no chord {name}"))?;
            bar_chords.push(chord.as_str());
        }

        for ((layer, name), part) in merge_parts(&track.throughout, &section.parts) {
            let instrument = INSTRUMENTS
                .get(name)
                .ok_or(format!("no instrument {name}"))?;
            let written_notes = parse_part(part, &bar_chords)
                .map_err(|error| format!("{}, {name}: {error}", section.name))?;
            for note in written_notes {
                self.notes.push(Note {
                    layer,
                    instrument,
                    hertz: note.hertz,
                    start_seconds: self.duration_seconds + note.start_eighths * seconds_per_eighth,
                    length_seconds: note.length_eighths * seconds_per_eighth,
                    accent: ACCENTS[note.start_eighths as usize % ACCENTS.len()],
                });
            }
        }
        self.duration_seconds += bar_chords.len() as f32 * EIGHTHS_PER_BAR * seconds_per_eighth;
        Ok(())
    }
}

/// Returns the notation for each layer and instrument, taking `overrides` before `defaults`.
fn merge_parts<'a>(
    defaults: &'a ScoreParts,
    overrides: &'a ScoreParts,
) -> BTreeMap<(MusicLayer, &'a str), &'a str> {
    let mut merged = BTreeMap::new();
    for (&layer, parts) in defaults.iter().chain(overrides) {
        for (instrument, part) in parts {
            merged.insert((layer, instrument.as_str()), part.as_str());
        }
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_theme_runs_a_minute_and_a_half_before_it_repeats_and_is_sparser_at_night() {
        let theme = MusicScore::of(MusicTrack::Theme);
        let note_count = |layer| {
            let notes = theme.notes.iter();
            notes.filter(|note| note.layer == layer).count()
        };
        assert!(theme.duration_seconds > 90.0);
        assert!(note_count(MusicLayer::Night) < note_count(MusicLayer::Day) * 2 / 3);
    }
}
