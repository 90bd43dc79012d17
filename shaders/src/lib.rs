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
    "bloom", "clouds", "figures", "flowers", "foliage", "foliage_depth", "grass", "grass_place", "motes", "present",
    "sky", "solids", "stretch", "terrain", "water",
);
const COMMON: &[(&str, &str)] = embed!("common/":
    "air", "blade", "card", "faces", "globals", "ground", "light", "maps", "math", "patches", "props",
    "screen", "shadow", "sprout", "stone", "wind",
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
    file.unwrap_or_else(|| panic!("there is no shader called {name}"))
        .1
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
    fn every_shader_is_valid_and_translates_for_windows_and_macs() {
        for (name, _) in SHADERS {
            let source = source(name);
            let module = naga::front::wgsl::parse_str(&source)
                .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
            let capabilities = Capabilities::SHADER_FLOAT16_IN_FLOAT32;
            let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module);
            let info =
                info.unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
            translate(name, &module, &info);
        }
    }

    fn translate(name: &str, module: &naga::Module, info: &naga::valid::ModuleInfo) {
        use naga::back::{hlsl, msl, pipeline_constants::process_overrides};
        let constants = module
            .overrides
            .iter()
            .map(|(_, it)| (it.name.clone().unwrap(), 1.0))
            .collect();
        let (module, info) = process_overrides(module, info, None, &constants).unwrap();

        let (mut text, options, pipeline) =
            (String::new(), hlsl::Options::default(), Default::default());
        let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None);
        let entries = written
            .unwrap_or_else(|error| panic!("{name} to HLSL: {error}"))
            .entry_point_names;
        assert!(
            !entries.is_empty() && entries.iter().all(Result::is_ok),
            "{name} to HLSL: {entries:?}"
        );

        let options = msl::Options {
            lang_version: (2, 1),
            ..Default::default()
        };
        let written = msl::write_string(&module, &info, &options, &Default::default());
        let entries = written
            .unwrap_or_else(|error| panic!("{name} to MSL: {error}"))
            .1
            .entry_point_names;
        assert!(
            !entries.is_empty() && entries.iter().all(Result::is_ok),
            "{name} to MSL: {entries:?}"
        );
    }

    #[test]
    fn every_file_is_embedded_and_used() {
        let files = |folder: &str| {
            let entries = std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
            entries
                .unwrap()
                .filter(|entry| entry.as_ref().unwrap().path().is_file())
                .count()
        };
        let mut included = Vec::new();
        SHADERS
            .iter()
            .for_each(|(_, text)| expand(text, &mut included, &mut String::new()));

        assert_eq!(
            (SHADERS.len(), included.len()),
            (files("wgsl"), files("wgsl/common"))
        );
    }
}
