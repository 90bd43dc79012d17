//! Checks the WGSL, and the catalogue's declarations of it, with naga.

use naga::{
    back::{hlsl, msl, pipeline_constants::process_overrides},
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};

use super::declarations;
use crate::preprocess::{complete_source, expand_includes};

/// What the catalogue says of one shader.
pub(super) struct ShaderDeclaration {
    pub name: &'static str,
    pub raw_text: &'static str,
    pub items: Vec<(ShaderItemKind, &'static str)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ShaderItemKind {
    VertexEntry,
    FragmentEntry,
    ComputeEntry,
    Override,
}

#[test]
fn every_shader_is_valid_and_translates_for_windows_and_macs() {
    for shader in declarations() {
        let (module, info) = compile(&shader);
        let constants = module
            .overrides
            .iter()
            .map(|(_, constant)| (constant.name.clone().unwrap(), 1.0))
            .collect();
        let (module, info) = process_overrides(&module, &info, None, &constants).unwrap();
        assert_translates_to_hlsl(shader.name, &module, &info);
        assert_translates_to_msl(shader.name, &module, &info);
    }
}

#[test]
fn the_declared_entry_points_and_overrides_are_exactly_those_of_the_wgsl() {
    for mut shader in declarations() {
        let (module, _) = compile(&shader);
        let mut found = Vec::new();
        for entry_point in &module.entry_points {
            let kind = match entry_point.stage {
                naga::ShaderStage::Vertex => ShaderItemKind::VertexEntry,
                naga::ShaderStage::Fragment => ShaderItemKind::FragmentEntry,
                naga::ShaderStage::Compute => ShaderItemKind::ComputeEntry,
                other => panic!("{} has a {other:?} stage", shader.name),
            };
            found.push((kind, entry_point.name.as_str()));
        }
        for (_, constant) in module.overrides.iter() {
            if module.types[constant.ty].inner == naga::TypeInner::Scalar(naga::Scalar::BOOL) {
                found.push((ShaderItemKind::Override, constant.name.as_deref().unwrap()));
            } else {
                // A pipeline sets only switches, so any other override must have its own value.
                assert!(constant.init.is_some(), "{}: {constant:?}", shader.name);
            }
        }
        found.sort();
        shader.items.sort();
        assert_eq!(shader.items, found, "{}", shader.name);
    }
}

#[test]
fn every_file_is_embedded_and_used() {
    let shaders = declarations();
    let mut included = Vec::new();
    for shader in &shaders {
        expand_includes(shader.raw_text, &mut included, &mut String::new());
    }
    assert_eq!(shaders.len(), count_files("wgsl"));
    assert_eq!(included.len(), count_files("wgsl/common"));
}

fn compile(shader: &ShaderDeclaration) -> (naga::Module, ModuleInfo) {
    let name = shader.name;
    let source = complete_source(shader.raw_text);
    let module = naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
    let capabilities = Capabilities::SHADER_FLOAT16_IN_FLOAT32;
    let info = Validator::new(ValidationFlags::all(), capabilities)
        .validate(&module)
        .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
    (module, info)
}

fn assert_translates_to_hlsl(name: &str, module: &naga::Module, info: &ModuleInfo) {
    let mut text = String::new();
    let options = hlsl::Options::default();
    let pipeline_options = hlsl::PipelineOptions::default();
    let entry_points = hlsl::Writer::new(&mut text, &options, &pipeline_options)
        .write(module, info, None)
        .unwrap_or_else(|error| panic!("{name} to HLSL: {error}"))
        .entry_point_names;
    assert!(
        !entry_points.is_empty() && entry_points.iter().all(Result::is_ok),
        "{name} to HLSL: {entry_points:?}"
    );
}

fn assert_translates_to_msl(name: &str, module: &naga::Module, info: &ModuleInfo) {
    let options = msl::Options {
        lang_version: (2, 1),
        ..Default::default()
    };
    let (_, translation) = msl::write_string(module, info, &options, &Default::default())
        .unwrap_or_else(|error| panic!("{name} to MSL: {error}"));
    let entry_points = translation.entry_point_names;
    assert!(
        !entry_points.is_empty() && entry_points.iter().all(Result::is_ok),
        "{name} to MSL: {entry_points:?}"
    );
}

fn count_files(folder: &str) -> usize {
    std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
        .filter(|entry| entry.as_ref().unwrap().path().is_file())
        .count()
}
