//! Checks the rules that keep one part of the code from naming another. Test code is exempt.

use std::collections::BTreeSet;

use super::{
    module::{Module, is_within, split_first},
    workspace::Workspace,
};

/// Says what some modules, and everything inside them, must never name.
pub(super) struct LayerRule {
    pub modules: &'static [&'static str],
    /// The absolute paths of crates, modules or items.
    pub must_not_name: &'static [&'static str],
    pub reason: &'static str,
}

impl LayerRule {
    pub(super) fn check(&self, workspace: &Workspace) -> Vec<String> {
        let mut violations = self.check_modules_exist(workspace);
        for layer in self.modules {
            for module in workspace.modules() {
                if !is_within(&module.path, layer) {
                    continue;
                }
                for name in names_used(workspace, module, self.must_not_name) {
                    violations.push(format!(
                        "{}: `{layer}` must not name `{name}`, because {}",
                        module.file, self.reason
                    ));
                }
            }
        }
        violations
    }

    /// Without this check, renaming a module would silently turn its rule off.
    fn check_modules_exist(&self, workspace: &Workspace) -> Vec<String> {
        let is_in_workspace = |path: &&&str| workspace.module(split_first(path).0).is_some();
        self.modules
            .iter()
            .chain(self.must_not_name.iter().filter(is_in_workspace))
            .filter(|path| workspace.module(path).is_none())
            .map(|path| format!("A rule names the module `{path}`, which does not exist"))
            .collect()
    }
}

/// Confines conditional compilation, and some names, to one folder of a crate.
pub(super) struct PlatformRule {
    pub portable_folder: &'static str,
    pub platform_folder: &'static str,
    /// The absolute paths of what only the platform folder may name.
    pub platform_names: &'static [&'static str],
}

impl PlatformRule {
    pub(super) fn check(&self, workspace: &Workspace) -> Vec<String> {
        let mut violations = Vec::new();
        for module in workspace.modules() {
            let file = &module.file;
            if !file.starts_with(self.portable_folder) || file.starts_with(self.platform_folder) {
                continue;
            }
            // One attribute works only at the root of a program, and the library picks its shell.
            let is_exempt = |condition: &str| {
                (file.ends_with("/main.rs") && condition.contains("windows_subsystem"))
                    || (file.ends_with("/lib.rs") && condition.contains("wasm"))
            };
            let conditions = module.conditions.iter().map(String::as_str);
            let conditions = conditions.filter(|condition| !is_exempt(condition));
            let names = names_used(workspace, module, self.platform_names);
            for found in conditions.chain(names.iter().copied()) {
                violations.push(format!(
                    "{file}: `{found}` may appear only under {}",
                    self.platform_folder
                ));
            }
        }
        violations
    }
}

/// Returns those of `names` that a module depends on.
fn names_used<'a>(workspace: &Workspace, module: &Module, names: &[&'a str]) -> BTreeSet<&'a str> {
    module
        .production_paths()
        .filter_map(|written| {
            let dependency = workspace.dependency(module, written);
            names
                .iter()
                .copied()
                .find(|name| is_within(&dependency, name))
        })
        .collect()
}
