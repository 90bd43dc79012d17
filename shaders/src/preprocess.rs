//! A small preprocessor, which prepends the shared constants and expands `#include` lines.

use crate::constants;

/// Lists files of `wgsl/common`, each as its name and its text.
macro_rules! embed_includes {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../wgsl/common/", $name, ".wgsl")))),+]
    };
}

const INCLUDES: &[(&str, &str)] = embed_includes![
    "atmosphere",
    "clipmap",
    "crown_shading",
    "faces",
    "fullscreen",
    "globals",
    "grass_blade",
    "grass_candidate",
    "grass_field",
    "ground_cover",
    "ground_paint",
    "leaf_card",
    "lighting",
    "math",
    "prop_instance",
    "shadows",
    "solid_surface",
    "stone",
    "terrain_patch",
    "wind",
];

/// Turns the text of a shader's file into complete WGSL.
///
/// # Panics
///
/// Panics if the text includes a file that does not exist.
pub(crate) fn complete_source(text: &'static str) -> String {
    let mut source = constants::as_wgsl();
    expand_includes(text, &mut Vec::new(), &mut source);
    source
}

/// Appends `text` to `source`, with each include that is not yet in `included` expanded in place.
pub(crate) fn expand_includes(
    text: &'static str,
    included: &mut Vec<&'static str>,
    source: &mut String,
) {
    for line in text.lines() {
        match line.strip_prefix("#include ") {
            Some(name) if included.contains(&name) => {}
            Some(name) => {
                included.push(name);
                expand_includes(find_include(name), included, source);
            }
            None => source.extend([line, "\n"]),
        }
    }
}

fn find_include(name: &str) -> &'static str {
    match INCLUDES.iter().find(|(file_name, _)| *file_name == name) {
        Some((_, text)) => text,
        None => panic!("there is no include called {name}"),
    }
}
