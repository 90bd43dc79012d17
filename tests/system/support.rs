//! Servers, players and programs for the tests to use.

use std::{
    fs,
    path::Path,
    process::{Child, Command, ExitStatus, Output, Stdio},
    sync::LazyLock,
    thread,
    time::{Duration, Instant},
};

use korok::net::ConnectOptions;
use korok_server::{Config, Server};
use korok_shared::transport::PlayerKey;
use korok_tests::{InputScript, TestClient, idle_script};
use tempfile::{NamedTempFile, TempDir};
use tokio::runtime::Runtime;

/// Where the players of tests that run in real time are played.
pub(crate) static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// Far longer than anything takes: it only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(240);

/// A server on a free loopback port, and a folder for its files and its players'.
pub(crate) struct Game {
    pub server: Server,
    pub home: TempDir,
}

impl Game {
    pub(crate) fn start(adjust: impl FnOnce(&mut Config)) -> Self {
        let home = TempDir::new().unwrap();
        let mut config = korok_tests::server_config(home.path());
        adjust(&mut config);
        Self {
            server: Server::start(&config).unwrap(),
            home,
        }
    }

    pub(crate) fn address(&self) -> String {
        self.server.address().to_string()
    }

    pub(crate) fn join(&self, caller: ConnectOptions, script: impl InputScript) -> TestClient {
        RUNTIME
            .block_on(TestClient::join(&self.server.invite(), caller, script))
            .unwrap()
    }

    /// Joins, and stands still.
    pub(crate) fn idler(&self, name: &str) -> TestClient {
        self.join(caller(name), idle_script())
    }
}

pub(crate) fn caller(name: &str) -> ConnectOptions {
    ConnectOptions::new(PlayerKey::random(), name.parse().unwrap())
}

/// Asks until there is an answer.
pub(crate) fn wait_for<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// One of the built programs, with no display and with its files in `home`.
pub(crate) fn program(words: &str, home: &Path) -> Command {
    let mut words = words.split_whitespace();
    let built = std::env::current_exe()
        .unwrap()
        .ancestors()
        .nth(2)
        .unwrap()
        .join(words.next().unwrap());
    assert!(
        built.exists(),
        "{} is not built; run scripts/test",
        built.display()
    );
    let mut command = Command::new(built);
    command.args(words).current_dir(home).stdin(Stdio::null());
    command.env("KOROK_HOME", home).env("XDG_RUNTIME_DIR", home);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs a program that must succeed, and returns its standard output.
pub(crate) fn succeeds(command: &mut Command) -> String {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    assert!(
        status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&stderr)
    );
    String::from_utf8(stdout).unwrap()
}

pub(crate) fn json_of(words: &str, home: &TempDir) -> serde_json::Value {
    serde_json::from_str(&succeeds(&mut program(words, home.path()))).unwrap()
}

/// Runs a program that must fail with one sentence, which has `words` in it, and returns that.
pub(crate) fn fails_saying(command: &mut Command, words: &str) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        matches!(output.status.code(), Some(1 | 2)),
        "{command:?}: {}: {said}",
        output.status
    );
    assert!(
        said.contains(words) && said.lines().count() == 1,
        "{command:?} said: {said}"
    );
    said
}

/// A child process that is ended when this is dropped.
pub(crate) struct Running(pub Child);

impl Running {
    /// Sends a signal, which is named without its `SIG`.
    pub(crate) fn signal(&self, name: &str) {
        succeeds(Command::new("kill").args(["-s", name, &self.0.id().to_string()]));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A running program, with all that it has written to either stream.
pub(crate) struct Logged {
    pub process: Running,
    log: NamedTempFile,
}

impl Logged {
    pub(crate) fn start(mut command: Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let writer = || fs::File::options().append(true).open(log.path()).unwrap();
        let process = command.stdout(writer()).stderr(writer()).spawn();
        Self {
            process: Running(process.unwrap()),
            log,
        }
    }

    pub(crate) fn output(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }

    /// Waits for a whole line with these words in it.
    pub(crate) fn line_with(&self, words: &str) -> String {
        wait_for(words, || {
            let output = self.output();
            let line = output
                .split_inclusive('\n')
                .find(|it| it.contains(words) && it.ends_with('\n'));
            line.map(|line| line.trim_end().to_owned())
        })
    }

    pub(crate) fn terminate(mut self) -> ExitStatus {
        self.process.signal("TERM");
        self.process.0.wait().unwrap()
    }
}

impl Drop for Logged {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("A program had said:\n{}", self.output());
        }
    }
}
