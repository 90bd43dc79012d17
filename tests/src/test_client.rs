//! A real client, played by a script.

use std::sync::{Arc, Mutex};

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

/// Gives the input for the step at a local time.
pub trait InputScript: FnMut(&Session, f64) -> Input + Send + 'static {}

impl<T: FnMut(&Session, f64) -> Input + Send + 'static> InputScript for T {}

/// Stands still.
pub fn idle_script() -> impl InputScript {
    |_: &Session, _| Input::default()
}

/// Runs in small, uneven circles, turning and nodding at every step as a hand on a mouse does.
pub fn circling_script(seed: u64) -> impl InputScript {
    let (mut dice, mut yaw, mut steps) = (Rng::new(&[seed]), 0.0, seed * 17);
    move |_: &Session, now: f64| {
        (yaw, steps) = (yaw + dice.range(0.01, 0.06), steps + 1);
        let look = ViewAngles::new(yaw, 0.3 * (2.0 * now).sin());
        let stick = [if steps % 90 < 30 { 127 } else { 0 }, 127];
        Input {
            stick,
            look,
            jump: steps % 150 < 10,
            ..Input::default()
        }
    }
}

/// Hunts.
pub fn bot_script(seed: u64) -> impl InputScript {
    let mut bot = Bot::new(BotSkill::Hard, seed);
    move |session: &Session, now| bot.input(session, now)
}

/// It leaves the game when it is dropped.
pub struct TestClient {
    /// What it knows.
    pub session: SharedSession,
    controls: Arc<Mutex<SharedControls>>,
    task: JoinHandle<Result<(), TransportError>>,
}

#[derive(Default)]
struct SharedControls {
    commands: Vec<Command>,
    /// None until they are asked for, so that a long run does not hoard them.
    events: Option<Vec<Event>>,
    is_leaving: bool,
}

impl TestClient {
    /// Joins, and plays on a task of the current runtime.
    pub async fn join(
        invite: &Invite,
        caller: ConnectOptions,
        script: impl InputScript,
    ) -> Result<Self, TransportError> {
        let (link, notes) = (
            Client::join(invite, caller).await?,
            Arc::<Mutex<SharedControls>>::default(),
        );
        let (live, mut pilot) = (
            link.session.clone(),
            ScriptedInput {
                script,
                controls: notes.clone(),
            },
        );
        Ok(Self {
            session: live,
            controls: notes,
            task: tokio::spawn(async move { link.play(&mut pilot).await }),
        })
    }

    /// Sends a command.
    pub fn send_command(&self, command: Command) {
        lock(&self.controls).commands.insert(0, command);
    }

    /// Who it is.
    pub fn id(&self) -> PlayerId {
        self.session.lock().player_id()
    }

    /// The race, as it knows it.
    pub fn scoreboard(&self) -> Scoreboard {
        self.session.lock().scoreboard().clone()
    }

    /// What its screen would show now.
    pub fn view(&self) -> View {
        self.session.lock().view(self.session.now())
    }

    /// The events since the last call. The first call begins the record.
    pub fn take_events(&self) -> Vec<Event> {
        lock(&self.controls)
            .events
            .replace(Vec::new())
            .unwrap_or_default()
    }

    /// Stops without a goodbye.
    pub fn crash(self) {
        self.task.abort();
    }

    /// Whether it is still in the game, or trying to be.
    pub fn is_playing(&self) -> bool {
        !self.task.is_finished()
    }

    /// Waits for the game to end for it, and returns the sentence that says why.
    pub async fn disconnect_message(mut self) -> String {
        (&mut self.task).await.unwrap().unwrap_err().to_string()
    }
}

impl Drop for TestClient {
    fn drop(&mut self) {
        lock(&self.controls).is_leaving = true;
    }
}

struct ScriptedInput<S> {
    script: S,
    controls: Arc<Mutex<SharedControls>>,
}

impl<S: InputScript> InputSource for ScriptedInput<S> {
    fn input(&mut self, session: &Session, now: f64) -> Input {
        (self.script)(session, now)
    }

    fn command(&mut self, _: &Session) -> Option<Command> {
        lock(&self.controls).commands.pop()
    }

    fn event(&mut self, event: &Event) {
        lock(&self.controls)
            .events
            .iter_mut()
            .for_each(|events| events.push(event.clone()));
    }

    fn is_done(&self) -> bool {
        lock(&self.controls).is_leaving
    }
}
