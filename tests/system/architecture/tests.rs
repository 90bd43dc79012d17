//! Tests of the checks themselves, on small made-up sources: each rule can fail, and does not fail
//! without cause.

use super::{PLATFORM_RULE, cycles, forbidden_names::LayerRule, old_names, workspace::Workspace};

const UI_RULE: LayerRule = LayerRule {
    modules: &["korok::ui"],
    must_not_name: &["korok::net", "wgpu"],
    reason: "it only draws",
};

fn workspace(files: &[(&str, &str)]) -> Workspace {
    let sources = files
        .iter()
        .map(|&(file, source)| (file.to_owned(), source.to_owned()));
    Workspace::parse(sources.collect())
}

/// Returns a client with the given `ui`, and a `net` which imports that.
fn client_with_ui(ui_source: &str) -> Workspace {
    workspace(&[
        (
            "client/src/lib.rs",
            "mod net; mod platform; mod ui; pub use net::Client;",
        ),
        ("client/src/net.rs", "use crate::ui; pub struct Client;"),
        (
            "client/src/platform/mod.rs",
            "#[cfg(unix)] pub use std::time::Instant;",
        ),
        ("client/src/ui.rs", ui_source),
    ])
}

/// Each of these is a way for `ui` to name `net`.
const USES_OF_NET: [&str; 12] = [
    "use crate::net::Client;",
    "use crate::{platform::Instant, net::{self as network}};",
    "use super::net::*;",
    "use crate::Client;",
    "use super::*; fn f(_: Client) {}",
    "fn f(_: Vec<crate::net::Client>) {}",
    "fn f() { use crate::net; }",
    "fn f() { println!(\"{}\", (crate::net::NAME)); }",
    "#[derive(crate::net::Derive)] struct S;",
    "mod inner { use super::super::net; }",
    "#[cfg(test)] mod tests {} use crate::net;",
    "fn f() { #[cfg(test)] g(); crate::net::connect(); }",
];

/// None of these is a dependency of `ui` on `net`.
const LOOKALIKES_OF_NET: [&str; 7] = [
    "#[cfg(test)] use crate::net::Client;",
    "#[cfg(test)] mod tests { use crate::net::Client; }",
    "impl S { #[cfg(test)] fn f() { crate::net::connect(); } }",
    "use std::net; fn f(_: net::IpAddr) {}",
    "use super::*; fn f(net: u8) -> u8 { net }",
    "mod net {} use net::Thing;",
    "/// See [`crate::net`].\nconst TEXT: &str = \"crate::net::Client\";",
];

#[test]
fn a_circle_is_found_however_the_import_is_written() {
    for source in USES_OF_NET {
        let violations = cycles::find(&client_with_ui(source));
        assert_eq!(violations.len(), 1, "{source}: {violations:?}");
        for expected in ["korok::net -> korok::ui -> korok::net", "client/src/ui.rs"] {
            assert!(violations[0].contains(expected), "{violations:?}");
        }
    }
}

#[test]
fn a_forbidden_module_is_found_however_the_import_is_written() {
    for source in USES_OF_NET {
        assert_eq!(
            UI_RULE.check(&client_with_ui(source)),
            ["client/src/ui.rs: `korok::ui` must not name `korok::net`, because it only draws"],
            "{source}"
        );
    }
}

#[test]
fn test_code_comments_and_namesakes_are_not_imports() {
    for source in LOOKALIKES_OF_NET {
        let client = client_with_ui(source);
        assert!(cycles::find(&client).is_empty(), "{source}");
        assert!(UI_RULE.check(&client).is_empty(), "{source}");
    }
}

#[test]
fn a_circle_of_three_inside_a_folder_is_found_through_their_parents_reexport() {
    let circles_with = |source_of_c: &str| {
        cycles::find(&workspace(&[
            ("shared/src/lib.rs", "mod world;"),
            (
                "shared/src/world/mod.rs",
                "mod a; mod b; mod c; pub use a::A; pub struct World;",
            ),
            ("shared/src/world/a.rs", "use super::b; pub struct A;"),
            ("shared/src/world/b.rs", "use crate::world::c;"),
            ("shared/src/world/c.rs", source_of_c),
        ]))
    };
    assert_eq!(circles_with("use super::A;").len(), 1);
    assert!(circles_with("use super::World;").is_empty());
}

#[test]
fn a_file_that_is_declared_only_for_tests_is_test_code() {
    let client = workspace(&[
        ("client/src/lib.rs", "mod net {} mod ui;"),
        ("client/src/ui/mod.rs", "#[cfg(test)] mod tests;"),
        ("client/src/ui/tests.rs", "use wgpu::Device;"),
    ]);
    assert!(UI_RULE.check(&client).is_empty());
}

#[test]
fn a_forbidden_crate_is_found_inline_and_under_another_name() {
    for source in [
        "fn f(_: &wgpu::Device) {}",
        "use wgpu::{self, Device};",
        "use wgpu as gpu;",
    ] {
        assert_eq!(UI_RULE.check(&client_with_ui(source)).len(), 1, "{source}");
    }
}

#[test]
fn a_rule_about_modules_that_do_not_exist_fails() {
    let client = workspace(&[("client/src/lib.rs", "mod interface {} mod network {}")]);
    assert_eq!(UI_RULE.check(&client).len(), 2);
}

#[test]
fn platform_code_is_found_outside_the_platform_layer_and_only_there() {
    for (source, expected_violations) in [
        ("#[cfg(windows)] fn f() {}", 1),
        ("#[cfg(not(test))] fn f() {}", 1),
        ("#[cfg_attr(unix, inline)] fn f() {}", 1),
        ("fn f() -> bool { cfg!(unix) }", 1),
        ("use std::time::{Duration, Instant};", 1),
        ("use std::thread; fn f() { thread::spawn(g); }", 1),
        ("fn f() { std::fs::read(PATH); }", 1),
        (
            "use crate::platform::Instant; fn f() { Instant::now(); }",
            0,
        ),
        ("use std::time::Duration;", 0),
        ("#[cfg_attr(test, derive(Debug))] struct S;", 0),
        ("#[cfg(all(test, unix))] mod tests { use std::fs; }", 0),
    ] {
        let violations = PLATFORM_RULE.check(&client_with_ui(source));
        assert_eq!(violations.len(), expected_violations, "{source}");
    }
}

#[test]
fn the_program_may_choose_its_windows_subsystem_and_nothing_else() {
    let violations_in = |source| PLATFORM_RULE.check(&workspace(&[("client/src/main.rs", source)]));
    assert!(violations_in(r#"#![cfg_attr(windows, windows_subsystem = "windows")]"#).is_empty());
    assert_eq!(violations_in("#[cfg(windows)] fn main() {}").len(), 1);
}

#[test]
fn an_old_name_is_found_but_a_variant_or_foreign_type_that_shares_it_is_not() {
    for (source, is_old_name) in [
        ("use korok_shared::math::Dice;", true),
        (
            "use korok_shared::math; fn f() { math::Dice::new(); }",
            true,
        ),
        ("use korok_shared::math::*; fn f(_: Dice) {}", true),
        ("#[cfg(test)] use korok_shared::math::Dice;", true),
        ("use korok_shared::math::Rng;", false),
        (
            "use korok_shared::math::Toy; const T: Toy = Toy::Dice;",
            false,
        ),
        ("use casino::Dice; fn f(_: Dice) {}", false),
        (
            "use korok_shared::math::*; struct Dice; fn f(_: Dice) {}",
            false,
        ),
    ] {
        let workspace = workspace(&[
            ("shared/src/lib.rs", "mod compat; pub mod math;"),
            (
                "shared/src/compat.rs",
                "pub(crate) mod math { pub use crate::math::Rng as Dice; }",
            ),
            (
                "shared/src/math.rs",
                "pub use crate::compat::math::*; pub struct Rng; pub enum Toy { Dice }",
            ),
            ("server/examples/game.rs", source),
        ]);
        let violations = old_names::find(&workspace);
        assert_eq!(!violations.is_empty(), is_old_name, "{source}");
        for violation in violations {
            assert!(
                violation.starts_with("server/examples/game.rs"),
                "{violation}"
            );
        }
        assert!(cycles::find(&workspace).is_empty());
    }
}
