//! Walks the syntax tree of one file, and records what each of its modules defines and names.

use std::mem;

use syn::{
    Arm, Attribute, Field, FieldValue, ImplItem, Item, ItemMod, ItemUse, Macro, Meta, MetaList,
    Path, Stmt, TraitItem, UseTree, Variant, Visibility,
    buffer::{Cursor, TokenBuffer},
    visit::{self, Visit},
};

use super::module::{Import, Module, PathReference};

/// A module whose body is in a file of its own.
pub(super) struct FileModule {
    pub path: String,
    pub is_test: bool,
}

/// What one file holds.
#[derive(Default)]
pub(super) struct ScannedFile {
    /// The file's own module, and those that are written inline in it.
    pub modules: Vec<Module>,
    /// The modules that the file declares with `mod name;`.
    pub children: Vec<FileModule>,
}

pub(super) fn scan(file: &str, source: &str, module: FileModule) -> ScannedFile {
    let syntax = syn::parse_file(source).unwrap_or_else(|error| panic!("{file}: {error}"));
    let mut scanner = ImportScanner {
        module: Module::new(module.path, file),
        is_in_test: module.is_test,
        output: ScannedFile::default(),
    };
    scanner.visit_file(&syntax);
    scanner.output.modules.push(scanner.module);
    scanner.output
}

struct ImportScanner {
    /// The module that is being visited.
    module: Module,
    is_in_test: bool,
    output: ScannedFile,
}

impl ImportScanner {
    /// Visits a node that may have attributes. Those are visited first, and one that marks test
    /// code holds until the end of the node.
    fn visit_scope(&mut self, visit_node: impl FnOnce(&mut Self)) {
        let was_in_test = self.is_in_test;
        visit_node(self);
        self.is_in_test = was_in_test;
    }

    fn add_reference(&mut self, path: String, is_reexport: bool) {
        self.module.references.insert(PathReference {
            path,
            is_reexport,
            is_in_test: self.is_in_test,
        });
    }

    fn add_inline_path(&mut self, path: String) {
        // A lone lower-case word is usually a variable, which may share its name with a module.
        if path.contains("::") || path.starts_with(char::is_uppercase) {
            self.add_reference(path, false);
        }
    }

    fn add_condition(&mut self, name: &str, arguments: &str) {
        let is_about_tests = arguments == "test" || arguments.starts_with("test,");
        if !self.is_in_test && !is_about_tests {
            self.module.conditions.push(format!("{name}({arguments})"));
        }
    }

    /// Flattens a nested `use`. `prefix` is the path so far, and is empty or ends with `::`.
    fn add_use_tree(&mut self, prefix: &str, tree: &UseTree, is_reexport: bool) {
        let (last_segment, alias) = match tree {
            UseTree::Path(branch) => {
                let prefix = format!("{prefix}{}::", branch.ident);
                self.add_use_tree(&prefix, &branch.tree, is_reexport);
                return;
            }
            UseTree::Group(group) => {
                for branch in &group.items {
                    self.add_use_tree(prefix, branch, is_reexport);
                }
                return;
            }
            UseTree::Glob(_) => {
                let path = prefix.trim_end_matches("::").to_owned();
                self.add_reference(path.clone(), is_reexport);
                self.module.glob_imports.push(Import { path, is_reexport });
                return;
            }
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        let path = if last_segment == "self" {
            prefix.trim_end_matches("::").to_owned()
        } else {
            format!("{prefix}{last_segment}")
        };
        let name = alias.unwrap_or_else(|| path.rsplit("::").next().unwrap().to_owned());
        self.add_reference(path.clone(), is_reexport);
        let import = Import { path, is_reexport };
        self.module.imports.entry(name).or_insert(import);
    }

    /// Finds the paths in the arguments of a macro or an attribute, which syn leaves as tokens.
    fn add_paths_in_tokens(&mut self, mut cursor: Cursor) {
        while let Some((_, after_token)) = cursor.token_tree() {
            if let Some((inside, ..)) = cursor.any_group() {
                self.add_paths_in_tokens(inside);
                cursor = after_token;
            } else if let Some((path, after_path)) = read_path(cursor) {
                self.add_inline_path(path);
                cursor = after_path;
            } else {
                cursor = after_token;
            }
        }
    }
}

impl Visit<'_> for ImportScanner {
    fn visit_item(&mut self, item: &Item) {
        self.module.definitions.extend(defined_name(item));
        self.visit_scope(|scanner| visit::visit_item(scanner, item));
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        self.visit_scope(|scanner| visit::visit_impl_item(scanner, item));
    }

    fn visit_trait_item(&mut self, item: &TraitItem) {
        self.visit_scope(|scanner| visit::visit_trait_item(scanner, item));
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        self.visit_scope(|scanner| visit::visit_stmt(scanner, statement));
    }

    fn visit_arm(&mut self, arm: &Arm) {
        self.visit_scope(|scanner| visit::visit_arm(scanner, arm));
    }

    fn visit_variant(&mut self, variant: &Variant) {
        self.visit_scope(|scanner| visit::visit_variant(scanner, variant));
    }

    fn visit_field(&mut self, field: &Field) {
        self.visit_scope(|scanner| visit::visit_field(scanner, field));
    }

    fn visit_field_value(&mut self, field: &FieldValue) {
        self.visit_scope(|scanner| visit::visit_field_value(scanner, field));
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        for attribute in &item.attrs {
            self.visit_attribute(attribute);
        }
        let path = format!("{}::{}", self.module.path, item.ident);
        let Some((_, items)) = &item.content else {
            let is_test = self.is_in_test;
            self.output.children.push(FileModule { path, is_test });
            return;
        };
        let inner = Module::new(path, &self.module.file);
        let outer = mem::replace(&mut self.module, inner);
        for item in items {
            self.visit_item(item);
        }
        let inner = mem::replace(&mut self.module, outer);
        self.output.modules.push(inner);
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        for attribute in &item.attrs {
            self.visit_attribute(attribute);
        }
        let is_reexport = !matches!(item.vis, Visibility::Inherited);
        self.add_use_tree("", &item.tree, is_reexport);
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        let name = path_to_string(attribute.path());
        let arguments = match &attribute.meta {
            Meta::List(list) => without_spaces(&list.tokens),
            _ => String::new(),
        };
        match name.as_str() {
            "test" | "tokio::test" => self.is_in_test = true,
            "cfg" if arguments == "test" || arguments.starts_with("all(test,") => {
                self.is_in_test = true;
            }
            "cfg" | "cfg_attr" => self.add_condition(&name, &arguments),
            _ => visit::visit_attribute(self, attribute),
        }
    }

    fn visit_meta_list(&mut self, list: &MetaList) {
        self.visit_path(&list.path);
        self.add_paths_in_tokens(TokenBuffer::new2(list.tokens.clone()).begin());
    }

    fn visit_macro(&mut self, call: &Macro) {
        if call.path.is_ident("cfg") || call.path.is_ident("cfg_select") {
            let name = path_to_string(&call.path) + "!";
            self.add_condition(&name, &without_spaces(&call.tokens));
        }
        self.visit_path(&call.path);
        self.add_paths_in_tokens(TokenBuffer::new2(call.tokens.clone()).begin());
    }

    fn visit_path(&mut self, path: &Path) {
        self.add_inline_path(path_to_string(path));
        visit::visit_path(self, path);
    }

    /// The path in `pub(in path)` is not an import, so it is skipped.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

fn defined_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

fn path_to_string(path: &Path) -> String {
    let segments: Vec<_> = path
        .segments
        .iter()
        .map(|segment| segment.ident.to_string())
        .collect();
    segments.join("::")
}

fn without_spaces(tokens: &impl ToString) -> String {
    tokens.to_string().split_whitespace().collect()
}

/// Reads identifiers that are joined by `::`, and returns their path and the cursor after them.
fn read_path(cursor: Cursor<'_>) -> Option<(String, Cursor<'_>)> {
    let (first, after_first) = cursor.ident()?;
    let after_separator = skip_colon(after_first).and_then(skip_colon);
    Some(match after_separator.and_then(read_path) {
        Some((rest, after_rest)) => (format!("{first}::{rest}"), after_rest),
        None => (first.to_string(), after_first),
    })
}

fn skip_colon(cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    let (punctuation, rest) = cursor.punct()?;
    (punctuation.as_char() == ':').then_some(rest)
}
