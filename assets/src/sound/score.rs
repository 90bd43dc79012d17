//! Reads `data/music.toml`, whose head explains the notation, into lists of notes.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use super::{
    MusicLayer,
    instrument::{INSTRUMENTS, Instrument},
};

const EIGHTHS_PER_BAR: f32 = 6.0;
/// How hard each eighth of a bar is played, which is what makes it lilt.
const ACCENTS: [f32; 6] = [1.0, 0.78, 0.84, 0.93, 0.78, 0.84];

/// The theme and the fanfare.
pub(super) static SCORES: LazyLock<[Score; 2]> = LazyLock::new(|| {
    let music: Music = crate::parse(include_str!("../../data/music.toml"));
    [&music.theme, &music.fanfare].map(|piece| {
        let score = Score::read(piece, &music.chords);
        score.unwrap_or_else(|mistake| panic!("the score is wrong: {mistake}"))
    })
});

pub(super) struct Score {
    /// In the order that they start.
    pub notes: Vec<Note>,
    pub seconds: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Note {
    pub layer: MusicLayer,
    pub instrument: &'static Instrument,
    pub hertz: f32,
    /// In seconds, as is `length`.
    pub start: f32,
    pub length: f32,
    pub accent: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Music {
    chords: BTreeMap<String, String>,
    theme: Written,
    fanfare: Written,
}

/// By layer, and then by instrument.
type Parts = BTreeMap<MusicLayer, BTreeMap<String, String>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    eighths_per_minute: f32,
    #[serde(default)]
    throughout: Parts,
    sections: Vec<Section>,
}

#[derive(Deserialize)]
struct Section {
    name: String,
    chords: String,
    #[serde(flatten)]
    parts: Parts,
}

impl Score {
    fn read(piece: &Written, chords: &BTreeMap<String, String>) -> Result<Self, String> {
        let eighth = 60.0 / piece.eighths_per_minute;
        let mut score = Self {
            notes: Vec::new(),
            seconds: 0.0,
        };
        for section in &piece.sections {
            let chord = |name| {
                chords
                    .get(name)
                    .map(String::as_str)
                    .ok_or(format!("no chord {name}"))
            };
            let bars = section
                .chords
                .split_whitespace()
                .map(chord)
                .collect::<Result<Vec<_>, _>>()?;
            let parts: BTreeMap<_, _> = listed(&piece.throughout)
                .chain(listed(&section.parts))
                .collect();
            for ((layer, name), part) in parts {
                let instrument = INSTRUMENTS
                    .get(name)
                    .ok_or(format!("no instrument {name}"))?;
                let notes = read_part(part, &bars)
                    .map_err(|mistake| format!("{}, {name}: {mistake}", section.name))?;
                score
                    .notes
                    .extend(notes.into_iter().map(|(at, eighths, hertz)| Note {
                        layer,
                        instrument,
                        hertz,
                        start: score.seconds + at * eighth,
                        length: eighths * eighth,
                        accent: ACCENTS[at as usize % ACCENTS.len()],
                    }));
            }
            score.seconds += bars.len() as f32 * EIGHTHS_PER_BAR * eighth;
        }
        score.notes.sort_by(|a, b| a.start.total_cmp(&b.start));
        Ok(score)
    }
}

fn listed(parts: &Parts) -> impl Iterator<Item = ((MusicLayer, &str), &str)> {
    parts.iter().flat_map(|(&layer, parts)| {
        parts
            .iter()
            .map(move |(name, part)| ((layer, name.as_str()), part.as_str()))
    })
}

/// The start and length of each note, in eighths, and its pitch. `bars` holds their chords.
fn read_part(part: &str, bars: &[&str]) -> Result<Vec<(f32, f32, f32)>, String> {
    let (mut notes, mut at) = (Vec::new(), 0.0);
    for bar in part.split('|').cycle() {
        let Some(chord) = bars.get((at / EIGHTHS_PER_BAR) as usize) else {
            break;
        };
        let began = at;
        for word in bar.split_whitespace() {
            let (names, eighths) = word.split_once(':').unwrap_or((word, "1"));
            let eighths: f32 = eighths
                .parse()
                .map_err(|_| format!("{word} has no length"))?;
            for name in names.split('+').filter(|name| *name != "-") {
                let of_chord = name
                    .parse()
                    .ok()
                    .and_then(|number: usize| chord.split_whitespace().nth(number.checked_sub(1)?));
                let hertz = pitch(of_chord.unwrap_or(name)).ok_or(format!("{word} is no note"))?;
                notes.push((at, eighths, hertz));
            }
            at += eighths;
        }
        if at == began || at % EIGHTHS_PER_BAR != 0.0 {
            return Err(format!("'{}' does not fill its bar", bar.trim()));
        }
    }
    Ok(notes)
}

/// Of a name such as `f#5`, in equal temperament.
fn pitch(name: &str) -> Option<f32> {
    const NAMES: [&str; 12] = [
        "c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b",
    ];
    let (letter, octave) = name.split_at_checked(name.len().checked_sub(1)?)?;
    let semitone = NAMES.iter().position(|known| *known == letter)? as f32;
    Some(440.0 * ((semitone - 9.0) / 12.0 + octave.parse::<f32>().ok()? - 4.0).exp2())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_part_repeats_over_each_bars_chord() {
        let notes = read_part("2:2 - a4+a5:3", &["a1 a2", "a2 a3"]).unwrap();
        let first = [(0.0, 2.0, 110.0), (3.0, 3.0, 440.0), (3.0, 3.0, 880.0)];
        assert_eq!(
            (&notes[..3], notes[3], notes.len()),
            (&first[..], (6.0, 2.0, 220.0), 6)
        );
        assert!((pitch("c4").unwrap() - 261.63).abs() < 0.01);
    }

    #[test]
    fn a_slip_of_the_pen_is_named() {
        for (part, said) in [
            ("a4:5", "fill its bar"),
            ("h4:6", "no note"),
            ("a4:x", "no length"),
        ] {
            assert!(read_part(part, &["a2"]).unwrap_err().contains(said));
        }
    }

    #[test]
    fn the_theme_runs_a_minute_and_a_half_before_it_repeats_and_is_sparser_at_night() {
        let theme = &SCORES[0];
        let count = |layer| {
            theme
                .notes
                .iter()
                .filter(|note| note.layer == layer)
                .count()
        };
        assert!(theme.seconds > 90.0);
        assert!(count(MusicLayer::Night) < count(MusicLayer::Day) * 2 / 3);
    }
}
