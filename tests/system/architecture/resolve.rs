//! Name resolution: turns a path, as a module writes it, into the absolute path of what it names.
//!
//! This is a small part of what the compiler does. It knows `crate`, `self`, `super`, imports and
//! re-exports. It takes a `use` inside a function to hold for the whole module, and it cannot see
//! through a `*` import from a foreign crate.

use std::iter;

use super::{
    module::{Import, Module, is_within, parent, split_first},
    workspace::Workspace,
};

/// No real chain of re-exports is this long. The limit only ends a loop.
const MAX_REEXPORTS: usize = 16;

impl Workspace {
    /// Returns every absolute path that a written path goes by, from the module that writes it,
    /// through each import and re-export, to the definition.
    pub(super) fn aliases(&self, module: &Module, written: &str) -> impl Iterator<Item = String> {
        let first = self.to_absolute(module, written);
        iter::successors(Some(first), |path| self.follow_import(path)).take(MAX_REEXPORTS)
    }

    /// Returns what a module depends on by writing a path.
    ///
    /// Imports are followed while they are the module's own or an ancestor's, so `super::Thing`
    /// leads to the sibling that defines it. What any other module re-exports is that module's
    /// business: `platform::Instant` is a dependency on `platform`, and not on `std::time`.
    pub(super) fn dependency(&self, module: &Module, written: &str) -> String {
        let mut dependency = String::new();
        for alias in self.aliases(module, written) {
            dependency = alias;
            let owner = self.enclosing_module(&dependency);
            if !owner.is_some_and(|owner| is_within(&module.path, &owner.path)) {
                break;
            }
        }
        dependency
    }

    fn to_absolute(&self, module: &Module, written: &str) -> String {
        let (first, _) = split_first(written);
        if self.glob_source(module, first).is_some() {
            return format!("{}::{written}", module.path);
        }
        to_absolute_without_globs(module, written)
    }

    /// If an absolute path leads to an import, returns the path that the import stands for.
    fn follow_import(&self, path: &str) -> Option<String> {
        let owner = self.enclosing_module(path)?;
        let (name, rest) = split_first(path[owner.path.len()..].strip_prefix("::")?);
        if owner.definitions.contains(name) {
            return None;
        }
        if let Some(import) = owner.imports.get(name) {
            return Some(self.to_absolute(owner, &import.path) + rest);
        }
        let source = self.glob_source(owner, name)?;
        Some(format!("{}::{name}{rest}", source.path))
    }

    /// Returns the module that gives `module` a name through one or more `*` imports.
    fn glob_source<'a>(&'a self, module: &'a Module, name: &str) -> Option<&'a Module> {
        let mut visited = vec![module.path.as_str()];
        let mut pending = vec![module];
        while let Some(current) = pending.pop() {
            let is_visible =
                |import: &Import| import.is_reexport || is_within(&module.path, &current.path);
            let has_name = current.definitions.contains(name)
                || current.imports.get(name).is_some_and(is_visible);
            if has_name {
                // A module's own name shadows any that a glob would give it.
                return (current.path != module.path).then_some(current);
            }
            for glob in current.glob_imports.iter().filter(|glob| is_visible(glob)) {
                if let Some(source) = self.module(&to_absolute_without_globs(current, &glob.path))
                    && !visited.contains(&source.path.as_str())
                {
                    visited.push(&source.path);
                    pending.push(source);
                }
            }
        }
        None
    }
}

fn to_absolute_without_globs(module: &Module, written: &str) -> String {
    let (first, rest) = split_first(written);
    match first {
        "crate" => {
            let (crate_name, _) = split_first(&module.path);
            format!("{crate_name}{rest}")
        }
        "self" => format!("{}{rest}", module.path),
        "super" => {
            let mut base = parent(&module.path).unwrap_or_default();
            let mut rest = rest;
            while is_within(rest, "::super") {
                base = parent(base).unwrap_or_default();
                rest = &rest["::super".len()..];
            }
            format!("{base}{rest}")
        }
        _ if is_local_name(module, first) => format!("{}::{written}", module.path),
        _ => written.to_owned(),
    }
}

fn is_local_name(module: &Module, name: &str) -> bool {
    // After `use wgpu::{self}`, the name `wgpu` still means the crate.
    let is_imported = |import: &Import| !is_within(&import.path, name);
    module.definitions.contains(name) || module.imports.get(name).is_some_and(is_imported)
}
