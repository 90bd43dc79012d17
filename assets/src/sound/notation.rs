//! Parses the text notation of one instrument's part. `data/music.toml` explains the notation.

/// All of the music is in 6/8 time.
pub(super) const EIGHTHS_PER_BAR: f32 = 6.0;

const PITCH_CLASSES: [&str; 12] = [
    "c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b",
];
const REST: &str = "-";

/// A note whose times count from the start of its section.
#[derive(Debug, PartialEq)]
pub(super) struct WrittenNote {
    pub start_eighths: f32,
    pub length_eighths: f32,
    pub hertz: f32,
}

/// Parses a part, and repeats it until it fills a section that has one bar for each of `chords`.
pub(super) fn parse_part(part: &str, chords: &[&str]) -> Result<Vec<WrittenNote>, String> {
    let mut notes = Vec::new();
    let mut now_eighths = 0.0;
    for bar in part.split('|').cycle() {
        let Some(chord) = chords.get((now_eighths / EIGHTHS_PER_BAR) as usize) else {
            break;
        };
        let bar_start = now_eighths;
        for token in bar.split_whitespace() {
            let (names, length) = token.split_once(':').unwrap_or((token, "1"));
            let length_eighths: f32 = length
                .parse()
                .map_err(|_| format!("{token} has no length"))?;
            for name in names.split('+').filter(|name| *name != REST) {
                let pitch = chord_tone(chord, name).unwrap_or(name);
                notes.push(WrittenNote {
                    start_eighths: now_eighths,
                    length_eighths,
                    hertz: pitch_to_hertz(pitch).ok_or(format!("{token} is no note"))?,
                });
            }
            now_eighths += length_eighths;
        }
        if now_eighths == bar_start || now_eighths % EIGHTHS_PER_BAR != 0.0 {
            return Err(format!("'{}' does not fill its bar", bar.trim()));
        }
    }
    Ok(notes)
}

/// If `name` is a number, returns that pitch of `chord`, counting from one.
fn chord_tone<'a>(chord: &'a str, name: &str) -> Option<&'a str> {
    let number: usize = name.parse().ok()?;
    chord.split_whitespace().nth(number.checked_sub(1)?)
}

/// Returns the frequency of a pitch such as `f#5`, in equal temperament with `a4` at 440 Hz.
fn pitch_to_hertz(pitch: &str) -> Option<f32> {
    let (class, octave) = pitch.split_at_checked(pitch.len().checked_sub(1)?)?;
    let semitone = PITCH_CLASSES.iter().position(|known| *known == class)? as f32;
    let octave: f32 = octave.parse().ok()?;
    let octaves_above_a4 = (semitone - 9.0) / 12.0 + octave - 4.0;
    Some(440.0 * octaves_above_a4.exp2())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn note(start_eighths: f32, length_eighths: f32, hertz: f32) -> WrittenNote {
        WrittenNote {
            start_eighths,
            length_eighths,
            hertz,
        }
    }

    #[test]
    fn a_short_part_repeats_over_each_bars_chord() {
        let notes = parse_part("2:2 - a4+a5:3", &["a1 a2", "a2 a3"]).unwrap();
        let first_bar = [
            note(0.0, 2.0, 110.0),
            note(3.0, 3.0, 440.0),
            note(3.0, 3.0, 880.0),
        ];
        assert_eq!(notes[..3], first_bar);
        assert_eq!(notes[3], note(6.0, 2.0, 220.0));
        assert_eq!(notes.len(), 6);
    }

    #[test]
    fn middle_c_has_its_standard_frequency() {
        assert!((pitch_to_hertz("c4").unwrap() - 261.63).abs() < 0.01);
    }

    #[test]
    fn an_error_says_what_is_wrong_with_the_notation() {
        for (part, expected) in [
            ("a4:5", "fill its bar"),
            ("h4:6", "no note"),
            ("a4:x", "no length"),
        ] {
            assert!(parse_part(part, &["a2"]).unwrap_err().contains(expected));
        }
    }
}
