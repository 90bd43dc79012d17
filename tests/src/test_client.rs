//! A real client, played by a script.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use korok::net::{Client, ConnectOptions, InputSource, SharedSession};
use korok_shared::{
    bot::{Bot, BotSkill},
    connection::TransportError,
    lock,
    math::Rng,
    movement::{Input, ViewAngles},
    protocol::{Command, Event, Invite, PlayerId, Scoreboard},
    session::{Session, View},
};
use tokio::task::JoinHandle;

/// A client on the current runtime. It leaves the game when it is dropped.
pub struct TestClient {
    /// What the client knows.
    pub session: SharedSession,
    controls: Arc<Mutex<SharedControls>>,
    task: JoinHandle<Result<(), TransportError>>,
}

/// What the test and the client's task pass to each other.
#[derive(Default)]
struct SharedControls {
    commands: VecDeque<Command>,
    /// This is `None` until events are asked for, so that a long run does not pile them up.
    events: Option<Vec<Event>>,
    is_leaving: bool,
}

impl TestClient {
    /// Joins a game, and plays it by a script on a new task.
    pub async fn join(
        invite: &Invite,
        options: ConnectOptions,
        script: impl InputScript,
    ) -> Result<Self, TransportError> {
        let client = Client::join(invite, options).await?;
        let controls = Arc::<Mutex<SharedControls>>::default();
        let mut source = ScriptedInput {
            script,
            controls: controls.clone(),
        };
        Ok(Self {
            session: client.session.clone(),
            controls,
            task: tokio::spawn(async move { client.play(&mut source).await }),
        })
    }

    /// Queues a command for the server.
    pub fn send_command(&self, command: Command) {
        lock(&self.controls).commands.push_back(command);
    }

    /// The id of the client's player.
    pub fn id(&self) -> PlayerId {
        self.session.lock().player_id()
    }

    /// The client's copy of the scoreboard.
    pub fn scoreboard(&self) -> Scoreboard {
        self.session.lock().scoreboard().clone()
    }

    /// What the client's screen would show now.
    pub fn view(&self) -> View {
        self.session.lock().view(self.session.now())
    }

    /// Returns the events since the last call. The first call starts the recording.
    pub fn take_events(&self) -> Vec<Event> {
        let events = &mut lock(&self.controls).events;
        events.replace(Vec::new()).unwrap_or_default()
    }

    /// Stops the client without telling the server that its player has left.
    pub fn crash(self) {
        self.task.abort();
    }

    /// Whether the client is still in the game, or trying to reconnect.
    pub fn is_playing(&self) -> bool {
        !self.task.is_finished()
    }

    /// Waits until the client is disconnected for good, and returns the sentence that says why.
    pub async fn disconnect_message(mut self) -> String {
        (&mut self.task).await.unwrap().unwrap_err().to_string()
    }
}

impl Drop for TestClient {
    fn drop(&mut self) {
        lock(&self.controls).is_leaving = true;
    }
}

/// Returns the input for the step at a local time.
pub trait InputScript: FnMut(&Session, f64) -> Input + Send + 'static {}

impl<T: FnMut(&Session, f64) -> Input + Send + 'static> InputScript for T {}

/// A script that stands still.
pub fn idle_script() -> impl InputScript {
    |_: &Session, _| Input::default()
}

/// A script that runs in small, uneven circles, and moves its view in every step as a mouse does.
pub fn circling_script(seed: u64) -> impl InputScript {
    let mut rng = Rng::new(&[seed]);
    let mut yaw = 0.0;
    let mut step = seed * 17;
    move |_: &Session, now: f64| {
        yaw += rng.range(0.01, 0.06);
        step += 1;
        let strafe = if step % 90 < 30 { 127 } else { 0 };
        Input {
            stick: [strafe, 127],
            look: ViewAngles::new(yaw, 0.3 * (2.0 * now).sin()),
            jump: step % 150 < 10,
            ..Input::default()
        }
    }
}

/// A script that hunts koroks as a hard bot does.
pub fn bot_script(seed: u64) -> impl InputScript {
    let mut bot = Bot::new(BotSkill::Hard, seed);
    move |session: &Session, now| bot.input(session, now)
}

struct ScriptedInput<Script> {
    script: Script,
    controls: Arc<Mutex<SharedControls>>,
}

impl<Script: InputScript> InputSource for ScriptedInput<Script> {
    fn input(&mut self, session: &Session, now: f64) -> Input {
        (self.script)(session, now)
    }

    fn command(&mut self, _session: &Session) -> Option<Command> {
        lock(&self.controls).commands.pop_front()
    }

    fn on_event(&mut self, event: &Event) {
        if let Some(events) = &mut lock(&self.controls).events {
            events.push(event.clone());
        }
    }

    fn is_done(&self) -> bool {
        lock(&self.controls).is_leaving
    }
}
