//! Loads the module tree of every crate, by following `mod` declarations from each crate's root.

use std::{collections::BTreeMap, fs, path::Path};

use super::{
    module::{Module, parent, split_first},
    scanner::{FileModule, scan},
};

/// The folder of each package, and the name of its library.
const PACKAGES: [(&str, &str); 7] = [
    ("assets", "korok_assets"),
    ("client", "korok"),
    ("fuzz", "korok_fuzz"),
    ("server", "korok_server"),
    ("shaders", "korok_shaders"),
    ("shared", "korok_shared"),
    ("tests", "korok_tests"),
];

/// The text of each Rust file, by its path in the workspace.
pub(super) type SourceFiles = BTreeMap<String, String>;

/// Every module of every library, program, test, benchmark and example.
#[derive(Default)]
pub(super) struct Workspace {
    /// The key is the module's absolute path. A crate that is not a library is named by its file.
    modules: BTreeMap<String, Module>,
}

impl Workspace {
    pub(super) fn read(root: &Path) -> Self {
        let mut sources = SourceFiles::new();
        for (folder, _) in PACKAGES {
            read_folder(root, folder, &mut sources);
        }
        Self::parse(sources)
    }

    pub(super) fn parse(mut sources: SourceFiles) -> Self {
        let mut workspace = Self::default();
        for (folder, library) in PACKAGES {
            let root_file = format!("{folder}/src/lib.rs");
            if sources.contains_key(&root_file) {
                workspace.load_crate(library, &root_file, &mut sources);
            }
        }
        // Loading a crate takes its files out of `sources`. Those that are left belong to programs:
        // first the ones that have a `main.rs`, and then the ones that are a single file.
        while let Some(root_file) = sources
            .keys()
            .min_by_key(|file| !file.ends_with("/main.rs"))
            .cloned()
        {
            workspace.load_crate(&root_file, &root_file, &mut sources);
        }
        workspace
    }

    fn load_crate(&mut self, name: &str, root_file: &str, sources: &mut SourceFiles) {
        let (folder, _) = root_file.rsplit_once('/').unwrap();
        let mut pending = vec![FileModule {
            path: name.to_owned(),
            is_test: false,
        }];
        while let Some(next) = pending.pop() {
            let (_, inner_path) = split_first(&next.path);
            let stem = format!("{folder}{}", inner_path.replace("::", "/"));
            let candidates = if inner_path.is_empty() {
                vec![root_file.to_owned()]
            } else {
                vec![format!("{stem}.rs"), format!("{stem}/mod.rs")]
            };
            let (file, source) = candidates
                .iter()
                .find_map(|file| sources.remove_entry(file))
                .unwrap_or_else(|| panic!("{} is not in any of {candidates:?}", next.path));

            let scanned = scan(&file, &source, next);
            pending.extend(scanned.children);
            for module in scanned.modules {
                self.modules.insert(module.path.clone(), module);
            }
        }
    }

    pub(super) fn modules(&self) -> impl Iterator<Item = &Module> {
        self.modules.values()
    }

    pub(super) fn module(&self, path: &str) -> Option<&Module> {
        self.modules.get(path)
    }

    /// Returns the innermost module on an absolute path, or `None` if that is in a foreign crate.
    pub(super) fn enclosing_module(&self, path: &str) -> Option<&Module> {
        self.module(path)
            .or_else(|| self.enclosing_module(parent(path)?))
    }
}

fn read_folder(root: &Path, folder: &str, sources: &mut SourceFiles) {
    for entry in fs::read_dir(root.join(folder)).unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        if entry.path().is_dir() && name != "target" {
            read_folder(root, &path, sources);
        } else if name.ends_with(".rs") {
            sources.insert(path, fs::read_to_string(entry.path()).unwrap());
        }
    }
}
