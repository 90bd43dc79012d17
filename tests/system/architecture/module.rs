//! What the architecture rules need to know about one Rust module.
//!
//! Paths are plain strings with `::` between their segments. An absolute path begins with the name
//! of a crate.

use std::collections::{BTreeMap, BTreeSet};

/// One module, which is a file or an inline `mod` block.
#[derive(Default)]
pub(super) struct Module {
    /// The module's absolute path, such as `korok::ui::menu`.
    pub path: String,
    /// The file that holds the module, relative to the workspace.
    pub file: String,
    /// The names of the items and modules that are defined here.
    pub definitions: BTreeSet<String>,
    /// What each name that a `use` introduces stands for.
    pub imports: BTreeMap<String, Import>,
    /// The modules whose every name is imported with `*`.
    pub glob_imports: Vec<Import>,
    /// Every path that the module's code names, in a `use` or inline.
    pub references: BTreeSet<PathReference>,
    /// The source of each `cfg` outside test code that tests anything but `test`.
    pub conditions: Vec<String>,
}

pub(super) struct Import {
    /// The imported path, as it is written.
    pub path: String,
    /// Whether the `use` has any kind of `pub`.
    pub is_reexport: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PathReference {
    /// The path, as it is written.
    pub path: String,
    pub is_reexport: bool,
    pub is_in_test: bool,
}

impl Module {
    pub(super) fn new(path: String, file: &str) -> Self {
        Self {
            path,
            file: file.to_owned(),
            ..Self::default()
        }
    }

    /// Returns the written paths that are named outside test code.
    pub(super) fn production_paths(&self) -> impl Iterator<Item = &str> {
        self.references
            .iter()
            .filter(|reference| !reference.is_in_test)
            .map(|reference| reference.path.as_str())
    }
}

/// Returns whether `path` is `ancestor`, or something inside it.
pub(super) fn is_within(path: &str, ancestor: &str) -> bool {
    path.strip_prefix(ancestor)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// Returns whether a path goes through a `compat` module, where a library keeps its old names.
pub(super) fn is_in_compat(path: &str) -> bool {
    path.split("::").any(|segment| segment == "compat")
}

/// Splits a path into its first segment and the rest, which is empty or begins with `::`.
pub(super) fn split_first(path: &str) -> (&str, &str) {
    path.split_at(path.find("::").unwrap_or(path.len()))
}

/// Returns a path without its last segment, or `None` if it has only one.
pub(super) fn parent(path: &str) -> Option<&str> {
    let (parent, _) = path.rsplit_once("::")?;
    Some(parent)
}
