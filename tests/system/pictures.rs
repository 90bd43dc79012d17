//! Small pictures of every pass, on two back ends, against the references in `tests/pictures/`.
//!
//! After a change of look, `KOROK_BLESS=1 scripts/test pictures` remakes the references. Look at
//! them before committing.

use std::{fs::File, io::BufReader, path::Path};

use imgref::ImgVec;
use rendiff::Threshold;
use tempfile::TempDir;

use crate::support::{program, succeeds};

const SIZE: &str = "192x108";

/// A name, the options, and how many pixels may be clearly different. Back ends round and filter
/// differently, which shows most in the finest detail: grass, leaves and glitter.
const CASES: [(&str, &str, usize); 6] = [
    ("meadow", "--view meadow --quality medium", 120),
    ("forest", "--view forest --quality low", 120),
    (
        "far-coast",
        "--view coast --at 1000000,-1000000 --quality low",
        120,
    ),
    ("sunset", "--view sunset --quality high", 160),
    ("night", "--view night --quality low", 60),
    ("hunter", "--view hunter --act glide --quality low", 120),
];

fn reference(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("pictures/{name}.png"))
}

fn load(path: &Path) -> ImgVec<[u8; 4]> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap()))
        .read_info()
        .unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes
        .chunks(3)
        .map(|rgb| [rgb[0], rgb[1], rgb[2], 255])
        .collect();
    ImgVec::new(pixels, info.width as usize, info.height as usize)
}

/// Takes a shot, and says how it differs from its reference if that is by too much.
fn difference(backend: &str, (name, options, tolerance): (&str, &str, usize)) -> Option<String> {
    let home = TempDir::new().unwrap();
    let words = format!("korok shot --seed 2 --size {SIZE} --out shot.png {options}");
    succeeds(program(&words, home.path()).env("WGPU_BACKEND", backend));
    let shot = home.path().join("shot.png");
    if std::env::var_os("KOROK_BLESS").is_some()
        && backend == "vulkan"
        && CASES.contains(&(name, options, tolerance))
    {
        std::fs::copy(&shot, reference(name)).unwrap();
    }
    let histogram =
        rendiff::diff(load(&shot).as_ref(), load(&reference(name)).as_ref()).histogram();
    let allowed = Threshold::new([(3, usize::MAX), (10, 10 * tolerance), (255, tolerance)]);
    (!allowed.allows(histogram)).then(|| {
        format!(
            "{name} on {backend}: {} pixels differ clearly",
            histogram.0[11..].iter().sum::<usize>()
        )
    })
}

#[test]
fn pictures_match_their_references_on_vulkan_and_on_gl() {
    let differences = ["vulkan", "gl"]
        .into_iter()
        .flat_map(|it| CASES.map(|case| difference(it, case)));
    assert_eq!(differences.flatten().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_comparison_notices_missing_grass_and_a_moved_sun() {
    for ((name, options, tolerance), change) in
        [(CASES[5], "--grass off"), (CASES[1], "--hour 13.5")]
    {
        assert!(difference("vulkan", (name, &format!("{options} {change}"), tolerance)).is_some());
    }
}
