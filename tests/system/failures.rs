//! The command line's contract: every failure is reported in one sentence.

use std::net::UdpSocket;

use tempfile::TempDir;

use crate::support::{LoopbackServer, expect_failure, program};

#[test]
fn each_failure_is_one_sentence() {
    let full_server = LoopbackServer::start(|config| config.max_players = 1);
    let _occupant = full_server.join_idle("Ada");
    let locked_server = LoopbackServer::start(|config| config.password = Some("hush".into()));
    let empty_server = LoopbackServer::start(|_| {});
    let full = full_server.address();
    let locked = locked_server.address();
    let empty = empty_server.address();
    let wrong_fingerprint = "0".repeat(32);
    let check = |command_line: &str, expected: &str| {
        expect_failure(
            &mut program(command_line, full_server.home.path()),
            expected,
        );
    };

    check(&format!("korok-server --bind {full}"), "is already in use");
    check(&format!("korok host --bind {full}"), "is already in use");
    check(&format!("korok join {full}"), "The server is full");
    check(&format!("korok bot {full} --json"), "The server is full");
    check(
        &format!("korok join {locked} --password guess"),
        "password is missing or wrong",
    );
    check(
        &format!("korok join korok://{full}/{wrong_fingerprint}"),
        "different certificate",
    );
    check(&format!("korok join {empty}"), "no display");
    check("korok join 127.0.0.1:99999", "'99999' is not a port");
    check("korok-server --goal 0", "--goal");
    let shot = "korok shot --seed 1 --out a.png";
    check(&format!("{shot} --size 0x0"), "give a width and a height");
    check(&format!("{shot} --at NaN,0"), "give two numbers");
    check(&format!("{shot} --hour 25"), "give an hour");
}

#[test]
fn no_answer_from_an_address_is_one_sentence() {
    let home = TempDir::new().unwrap();
    let silent_socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent_socket.local_addr().unwrap();
    let mut status = program(&format!("korok-server status {address}"), home.path());
    expect_failure(&mut status, "No answer from 127.0.0.1");
}

#[test]
fn no_graphics_adapter_is_one_sentence() {
    let home = TempDir::new().unwrap();
    let mut shot = program("korok shot --seed 1 --out a.png", home.path());
    shot.env("WGPU_BACKEND", "vulkan")
        .env("VK_ICD_FILENAMES", "none")
        .env("VK_DRIVER_FILES", "none");
    expect_failure(&mut shot, "No usable graphics adapter");
}

#[cfg(target_os = "linux")]
mod oversized_input {
    use std::{fs, os::unix::fs::symlink, process::Command};

    use super::*;

    /// Each command line, with a part of the sentence that it must fail with. `LONG` stands for an
    /// enormous word.
    const CASES: &[(&str, &str)] = &[
        (
            "korok-server simulate --json --races 99999999999",
            "from 0 to 100000",
        ),
        ("korok-server --config /dev/zero", "too large"),
        ("korok-server --password-file /dev/zero", "too large"),
        ("korok-server --config key.toml", "there is no 'kkk"),
        ("korok-server --config value.toml", "for 'skill'"),
        ("korok-server --config LONG", "Could not use kkk"),
        (
            "korok-server --bind 127.0.0.1:0 --data /dev/zero",
            "give a folder",
        ),
        (
            "korok-server --bind 127.0.0.1:0 --data certificate",
            "too large",
        ),
        (
            "korok-server --bind 127.0.0.1:0 --data unsaved",
            "too large",
        ),
        ("korok-server --password LONG", "'…' for '--password"),
        ("korok-server --public-address LONG", "give a host name"),
        ("korok-server --server-name LONG", "1 to 48"),
        ("korok-server --goal LONG", "from 1 to 99"),
        ("korok-server results --data LONG", "There is no folder"),
        ("korok-server status LONG", "too long"),
        ("korok join 127.0.0.1", "too large"),
        (
            "korok shot --seed 1 --out a.png --size LONG",
            "give a width",
        ),
    ];

    /// The saved files that are replaced by links to `/dev/zero`.
    const ENDLESS_FILES: [&str; 3] = [
        "player.toml",
        "certificate/certificate.toml",
        "unsaved/unsaved.json",
    ];

    #[test]
    fn an_endless_or_enormous_input_gets_one_short_sentence_in_little_memory() {
        let folder = TempDir::new().unwrap();
        let home = folder.path();
        let long = "k".repeat(50_000);
        fs::write(home.join("key.toml"), format!("{long} = 1")).unwrap();
        fs::write(home.join("value.toml"), format!("skill = {long}")).unwrap();
        for file in ENDLESS_FILES {
            let path = home.join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            symlink("/dev/zero", path).unwrap();
        }

        for (command_line, expected) in CASES {
            let unlimited = program(&command_line.replace("LONG", &long), home);
            let mut limited = Command::new("prlimit");
            limited
                .arg("--data=1000000000")
                .arg(unlimited.get_program())
                .args(unlimited.get_args())
                .current_dir(home)
                .env("KOROK_HOME", home);
            let message = expect_failure(&mut limited, expected);
            assert!(message.len() < 350, "{command_line}: {message}");
        }
    }
}
