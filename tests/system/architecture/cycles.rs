//! Finds import circles between sibling modules, at every level of every crate.
//!
//! A module counts as one with all that is inside it. A parent and its child may name each other.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{
    module::{is_in_compat, is_within, parent},
    workspace::Workspace,
};

/// For each module, the siblings that it imports, each with a sentence that says where it does.
type ImportGraph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, String>>;

pub(super) fn find(workspace: &Workspace) -> Vec<String> {
    let graph = build_graph(workspace);
    let mut violations = Vec::new();
    for (&start, imported) in &graph {
        for &next in imported.keys() {
            // A circle is found from each of its modules, and is reported from only the first.
            if let Some(way_back) = shortest_route(&graph, next, start)
                && way_back.iter().all(|&module| module >= start)
            {
                violations.push(describe(&graph, &[&[start], &way_back[..]].concat()));
            }
        }
    }
    violations
}

fn build_graph(workspace: &Workspace) -> ImportGraph<'_> {
    let mut graph = ImportGraph::new();
    for module in workspace.modules() {
        for written in module.production_paths() {
            let dependency = workspace.dependency(module, written);
            // Old names are re-exported by the very modules that they refer to.
            if is_in_compat(&module.path) || is_in_compat(&dependency) {
                continue;
            }
            if let Some(target) = workspace.enclosing_module(&dependency)
                && let Some(importer) = branch_apart_from(&module.path, &target.path)
                && let Some(imported) = branch_apart_from(&target.path, &module.path)
            {
                let evidence = format!("{} names `{written}`", module.file);
                let edges = graph.entry(importer).or_default();
                edges.entry(imported).or_insert(evidence);
            }
        }
    }
    graph
}

/// Returns the outermost module that holds `path` and not `other`. Returns `None` if `path` itself
/// holds `other`, or if the two are in different crates.
fn branch_apart_from<'a>(path: &'a str, other: &str) -> Option<&'a str> {
    if is_within(other, path) {
        return None;
    }
    let mut branch = path;
    while !is_within(other, parent(branch)?) {
        branch = parent(branch)?;
    }
    Some(branch)
}

/// Searches breadth first, and returns the modules on the way, with both ends.
fn shortest_route<'a>(graph: &ImportGraph<'a>, from: &'a str, to: &str) -> Option<Vec<&'a str>> {
    let mut visited = BTreeSet::from([from]);
    let mut routes = VecDeque::from([vec![from]]);
    while let Some(route) = routes.pop_front() {
        let last = route[route.len() - 1];
        if last == to {
            return Some(route);
        }
        for &next in graph.get(last).into_iter().flat_map(BTreeMap::keys) {
            if visited.insert(next) {
                routes.push_back([&route[..], &[next]].concat());
            }
        }
    }
    None
}

fn describe(graph: &ImportGraph, circle: &[&str]) -> String {
    let mut description = format!("Imports must go one way: {}", circle.join(" -> "));
    for pair in circle.windows(2) {
        description += "\n    ";
        description += &graph[pair[0]][pair[1]];
    }
    description
}
