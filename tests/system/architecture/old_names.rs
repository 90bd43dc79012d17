//! Finds uses of the old names that each library's `compat` module keeps for outside programs.
//!
//! Paths are resolved, and not merely compared, so an enum variant or a foreign type may share an
//! old name. Test code is checked too.

use super::{module::is_in_compat, workspace::Workspace};

pub(super) fn find(workspace: &Workspace) -> Vec<String> {
    let mut violations = Vec::new();
    for module in workspace.modules() {
        if is_in_compat(&module.path) {
            continue;
        }
        for reference in &module.references {
            // A `pub use` from `compat` is what keeps an old name at its old path.
            let is_publishing = reference.is_reexport && is_in_compat(&reference.path);
            let mut aliases = workspace.aliases(module, &reference.path);
            if !is_publishing && let Some(old_name) = aliases.find(|alias| is_in_compat(alias)) {
                violations.push(format!(
                    "{}: `{}` is an old name, kept only for compatibility as `{old_name}`",
                    module.file, reference.path
                ));
            }
        }
    }
    violations
}
