//! Architecture tests: they read the workspace's source, and hold the direction of its imports.
//!
//! The rules are the tables in this file. `docs/architecture.md` gives the reasons for them.

mod cycles;
mod forbidden_names;
mod module;
mod old_names;
mod resolve;
mod scanner;
mod tests;
mod workspace;

use std::{path::Path, sync::LazyLock};

use self::{
    forbidden_names::{LayerRule, PlatformRule},
    workspace::Workspace,
};

/// What a module must not name if it is to run anywhere, in a test, and on a virtual clock.
const IO_AND_REAL_TIME: &[&str] = &[
    "tokio",
    "quinn",
    "std::fs",
    "std::thread",
    "std::time::Instant",
    "std::time::SystemTime",
    "std::net::UdpSocket",
];

const LAYER_RULES: &[LayerRule] = &[
    LayerRule {
        modules: &["korok::ui"],
        must_not_name: &[
            "korok::app",
            "korok::audio",
            "korok::net",
            "korok::render",
            "korok::window",
            "korok_server",
            "wgpu",
        ],
        reason: "the interface only draws a view and returns actions",
    },
    LayerRule {
        modules: &["korok::app"],
        must_not_name: &["wgpu", "winit"],
        reason: "the app runs without a window or a GPU",
    },
    LayerRule {
        modules: &["korok::net"],
        must_not_name: &["korok::audio", "korok::scene", "quinn", "tokio::time"],
        reason: "the client plays over any connection, and whether or not anything is shown",
    },
    LayerRule {
        modules: &["korok::frame", "korok::hiding", "korok::scene"],
        must_not_name: &["wgpu"],
        reason: "the scene describes a frame as plain data",
    },
    LayerRule {
        modules: &["korok::render"],
        must_not_name: &[
            "korok::net",
            "korok::scene",
            "korok_shared::session",
            "winit",
        ],
        reason: "the renderer draws any frame to any texture",
    },
    LayerRule {
        modules: &[
            "korok_server::game",
            "korok_server::replication",
            "korok_server::room",
        ],
        must_not_name: IO_AND_REAL_TIME,
        reason: "the server's core has no socket, clock, thread or disk",
    },
    LayerRule {
        modules: &[
            "korok_shared::bot",
            "korok_shared::connection",
            "korok_shared::movement",
            "korok_shared::protocol",
            "korok_shared::rules",
            "korok_shared::session",
            "korok_shared::world",
        ],
        must_not_name: IO_AND_REAL_TIME,
        reason: "the shared core has no socket, clock, thread or disk",
    },
];

const PLATFORM_RULE: PlatformRule = PlatformRule {
    portable_folder: "client/src/",
    platform_folder: "client/src/platform/",
    platform_names: &[
        "std::fs",
        "std::thread::Builder",
        "std::thread::spawn",
        "std::time::Instant",
        "std::time::SystemTime",
    ],
};

static WORKSPACE: LazyLock<Workspace> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    Workspace::read(root)
});

#[track_caller]
fn assert_no_violations(violations: &[String]) {
    assert!(violations.is_empty(), "\n{}\n", violations.join("\n"));
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    assert_no_violations(&cycles::find(&WORKSPACE));
}

#[test]
fn no_module_names_what_its_layer_must_not_know() {
    let violations: Vec<_> = LAYER_RULES
        .iter()
        .flat_map(|rule| rule.check(&WORKSPACE))
        .collect();
    assert_no_violations(&violations);
}

#[test]
fn the_client_reaches_the_system_only_through_its_platform_layer() {
    assert_no_violations(&PLATFORM_RULE.check(&WORKSPACE));
}

#[test]
fn nothing_uses_a_name_that_is_kept_only_for_compatibility() {
    assert_no_violations(&old_names::find(&WORKSPACE));
}
