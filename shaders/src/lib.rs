//! The game's WGSL, embedded.
//!
//! WGSL has no includes, so a line `#include name` brings in `wgsl/common/name.wgsl`, once. Every
//! shader also starts with the constants that it shares with Rust and with the palette, so that
//! each number has one home.

mod constants;

pub use constants::*;

macro_rules! embed {
    ($folder:literal: $($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../wgsl/", $folder, $name, ".wgsl")))),+]
    };
}

const SHADERS: &[(&str, &str)] = embed!("":
    "bloom", "clouds", "figures", "flowers", "foliage", "grass", "grass_place", "motes", "present",
    "sky", "solids", "terrain", "water",
);
const COMMON: &[(&str, &str)] = embed!("common/":
    "air", "blade", "faces", "globals", "ground", "light", "maps", "math", "patches", "props",
    "screen", "shadow", "stone", "wind",
);

/// The complete source of `wgsl/NAME.wgsl`.
///
/// # Panics
///
/// If there is no such shader, or it includes something that does not exist.
pub fn source(name: &str) -> String {
    let mut source = constants::wgsl();
    expand(find(SHADERS, name), &mut Vec::new(), &mut source);
    source
}

fn find(files: &[(&str, &'static str)], name: &str) -> &'static str {
    let file = files.iter().find(|file| file.0 == name);
    file.unwrap_or_else(|| panic!("there is no shader called {name}")).1
}

fn expand(text: &'static str, included: &mut Vec<&'static str>, source: &mut String) {
    for line in text.lines() {
        match line.strip_prefix("#include ") {
            Some(name) if included.contains(&name) => {}
            Some(name) => {
                included.push(name);
                expand(find(COMMON, name), included, source);
            }
            None => source.extend([line, "\n"]),
        }
    }
}

#[cfg(test)]
mod tests {
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;

    #[test]
    fn every_shader_is_valid() {
        for (name, _) in SHADERS {
            let source = source(name);
            let module = naga::front::wgsl::parse_str(&source)
                .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
            let capabilities = Capabilities::SHADER_FLOAT16_IN_FLOAT32;
            if let Err(error) =
                Validator::new(ValidationFlags::all(), capabilities).validate(&module)
            {
                panic!("{name}: {}", error.emit_to_string(&source));
            }
        }
    }

    #[test]
    fn every_file_is_embedded_and_used() {
        let files = |folder: &str| {
            let entries = std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
            entries.unwrap().filter(|entry| entry.as_ref().unwrap().path().is_file()).count()
        };
        let mut included = Vec::new();
        SHADERS.iter().for_each(|(_, text)| expand(text, &mut included, &mut String::new()));

        assert_eq!((SHADERS.len(), included.len()), (files("wgsl"), files("wgsl/common")));
    }
}
