//! Servers, players and programs for the tests to use.

use std::{
    net::Ipv4Addr,
    path::Path,
    process::{Child, Command, Output, Stdio},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use korok::net::{Credentials, Link, LiveSession, Pilot};
use korok_server::{Config, Server};
use korok_shared::{
    movement::Input,
    protocol::{self, Event, Invite},
    session::Session,
    transport::{LinkError, PlayerKey},
    world::World,
};
use tempfile::TempDir;

/// Far longer than anything takes: it only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(300);

/// A server on a free loopback port, and a folder for its files and its players'.
pub(crate) struct Game {
    pub server: Server,
    pub home: TempDir,
}

impl Game {
    pub(crate) fn start(adjust: impl FnOnce(&mut Config)) -> Self {
        let home = TempDir::new().unwrap();
        let mut config = Config::default();
        config.bind = (Ipv4Addr::LOCALHOST, 0).into();
        config.seed = Some(1.into());
        config.luck = Some(1);
        config.data = Some(home.path().join("server"));
        adjust(&mut config);
        Self { server: Server::start(&config).unwrap(), home }
    }

    pub(crate) fn address(&self) -> String {
        self.server.address().to_string()
    }

    /// Joins, and stands still.
    pub(crate) fn idler(&self, name: &str) -> Player {
        Player::join(&self.server.invite(), credentials(name), |_, _| (Input::default(), None))
            .unwrap()
    }
}

pub(crate) fn credentials(name: &str) -> Credentials {
    Credentials { key: PlayerKey::random(), name: name.parse().unwrap(), password: String::new() }
}

/// A real client on a thread of its own. It leaves when dropped.
pub(crate) struct Player {
    pub live: LiveSession,
    leaving: Arc<AtomicBool>,
    thread: Option<thread::JoinHandle<Result<(), LinkError>>>,
}

type Decision = (Input, Option<protocol::Command>);

impl Player {
    pub(crate) fn join(
        invite: &Invite,
        credentials: Credentials,
        decide: impl FnMut(&Session, f64) -> Decision + Send + 'static,
    ) -> Result<Self, LinkError> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let link = runtime.block_on(Link::join(invite, credentials, World::new))?;
        let (live, leaving) = (link.live.clone(), Arc::new(AtomicBool::new(false)));
        let mut pilot = Scripted { decide, command: None, leaving: leaving.clone() };
        let thread = thread::spawn(move || runtime.block_on(link.play(&mut pilot)));
        Ok(Self { live, leaving, thread: Some(thread) })
    }

    /// Waits for the server to end the connection, and returns its sentence.
    pub(crate) fn farewell(mut self) -> String {
        let thread = self.thread.take().unwrap();
        wait_for("the connection to end", || thread.is_finished().then_some(()));
        thread.join().unwrap().unwrap_err().to_string()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.leaving.store(true, Ordering::Relaxed);
        self.thread.take().map(thread::JoinHandle::join);
    }
}

struct Scripted<Decide> {
    decide: Decide,
    command: Option<protocol::Command>,
    leaving: Arc<AtomicBool>,
}

impl<Decide: FnMut(&Session, f64) -> Decision + Send> Pilot for Scripted<Decide> {
    fn input(&mut self, session: &Session, now: f64) -> Input {
        let (input, command) = (self.decide)(session, now);
        self.command = command.or(self.command);
        input
    }

    fn command(&mut self, _: &Session) -> Option<protocol::Command> {
        self.command.take()
    }

    fn event(&mut self, _: &Event) {}

    fn is_done(&self) -> bool {
        self.leaving.load(Ordering::Relaxed)
    }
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
    let built =
        std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join(words.next().unwrap());
    assert!(built.exists(), "{} is not built; run scripts/test", built.display());
    let mut command = Command::new(built);
    command.args(words).current_dir(home).stdin(Stdio::null());
    command.env("KOROK_HOME", home).env("XDG_RUNTIME_DIR", home);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs a program that must succeed, and returns its standard output.
pub(crate) fn succeeds(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Runs a program that must fail with one sentence, which has `words` in it.
pub(crate) fn fails_saying(command: &mut Command, words: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{command:?}: {}: {said}", output.status);
    assert!(said.contains(words) && said.lines().count() == 1, "{command:?} said: {said}");
}

/// A child process that is ended when this is dropped.
pub(crate) struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
