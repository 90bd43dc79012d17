//! Golden-image tests: small pictures of every render pass, on two back ends, are compared with the
//! references in `tests/pictures/`.
//!
//! After a change of look, `KOROK_BLESS=1 scripts/test pictures` remakes the references. Look at
//! them before committing.

use std::{
    env, fs,
    io::Cursor,
    path::{Path, PathBuf},
};

use imgref::ImgVec;
use rendiff::Threshold;
use tempfile::TempDir;

use crate::support::{expect_success, program};

const SIZE: &str = "192x108";
/// Any number of pixels may be off by up to this many levels out of 255.
const INVISIBLE_DIFFERENCE: u8 = 3;
/// Ten times a case's tolerance may be off by up to this many. Any more is a clear difference.
const SLIGHT_DIFFERENCE: u8 = 10;

struct PictureCase {
    /// The name of the reference picture.
    name: &'static str,
    shot_options: &'static str,
    /// How many pixels may be clearly different. Back ends round and filter differently, which
    /// shows most in the finest detail: grass, leaves and glitter.
    tolerance_pixels: usize,
}

const MEADOW: PictureCase = PictureCase {
    name: "meadow",
    shot_options: "--view meadow --quality medium",
    tolerance_pixels: 120,
};
const FOREST: PictureCase = PictureCase {
    name: "forest",
    shot_options: "--view forest --quality low",
    tolerance_pixels: 120,
};
const FAR_COAST: PictureCase = PictureCase {
    name: "far-coast",
    shot_options: "--view coast --at 1000000,-1000000 --quality low",
    tolerance_pixels: 120,
};
const SUNSET: PictureCase = PictureCase {
    name: "sunset",
    shot_options: "--view sunset --quality high",
    tolerance_pixels: 160,
};
const NIGHT: PictureCase = PictureCase {
    name: "night",
    shot_options: "--view night --quality low",
    tolerance_pixels: 60,
};
const HUNTER: PictureCase = PictureCase {
    name: "hunter",
    shot_options: "--view hunter --act glide --quality low",
    tolerance_pixels: 120,
};

#[test]
fn pictures_match_their_references_on_vulkan_and_on_gl() {
    let is_blessing = env::var_os("KOROK_BLESS").is_some();
    let mut mismatches = Vec::new();
    for backend in ["vulkan", "gl"] {
        for case in [MEADOW, FOREST, FAR_COAST, SUNSET, NIGHT, HUNTER] {
            let png = case.render(backend, "");
            if is_blessing && backend == "vulkan" {
                fs::write(case.reference_path(), &png).unwrap();
            }
            if let Err(mismatch) = case.compare(&png) {
                mismatches.push(format!("{} on {backend}: {mismatch}", case.name));
            }
        }
    }
    assert!(mismatches.is_empty(), "{mismatches:#?}");
}

#[test]
fn the_comparison_notices_missing_grass_and_a_moved_sun() {
    for (case, change) in [(HUNTER, "--grass off"), (FOREST, "--hour 13.5")] {
        let png = case.render("vulkan", change);
        assert!(case.compare(&png).is_err(), "{change}");
    }
}

impl PictureCase {
    fn reference_path(&self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("pictures/{}.png", self.name))
    }

    /// Runs `korok shot`, and returns the PNG that it writes.
    fn render(&self, backend: &str, extra_options: &str) -> Vec<u8> {
        let home = TempDir::new().unwrap();
        let command_line = format!(
            "korok shot --seed 2 --size {SIZE} --out shot.png {} {extra_options}",
            self.shot_options
        );
        expect_success(program(&command_line, home.path()).env("WGPU_BACKEND", backend));
        fs::read(home.path().join("shot.png")).unwrap()
    }

    /// Compares a PNG with the reference, and describes the difference if it is too great.
    fn compare(&self, png: &[u8]) -> Result<(), String> {
        let reference = fs::read(self.reference_path()).unwrap();
        let difference = rendiff::diff(decode(png).as_ref(), decode(&reference).as_ref());
        let histogram = difference.histogram();
        let threshold = Threshold::new([
            (INVISIBLE_DIFFERENCE, usize::MAX),
            (SLIGHT_DIFFERENCE, 10 * self.tolerance_pixels),
            (u8::MAX, self.tolerance_pixels),
        ]);
        if threshold.allows(histogram) {
            return Ok(());
        }
        let clear_differences = &histogram.0[usize::from(SLIGHT_DIFFERENCE) + 1..];
        let count: usize = clear_differences.iter().sum();
        Err(format!("{count} pixels differ clearly"))
    }
}

fn decode(png: &[u8]) -> ImgVec<[u8; 4]> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes
        .chunks(3)
        .map(|rgb| [rgb[0], rgb[1], rgb[2], 255])
        .collect();
    ImgVec::new(pixels, info.width as usize, info.height as usize)
}
