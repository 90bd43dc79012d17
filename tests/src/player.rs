//! A real client, played by a script.

use std::sync::{Arc, Mutex};

use korok::net::{Caller, Link, LiveSession, Pilot};
use korok_shared::{
    bot::{Bot, Skill},
    lock,
    math::Dice,
    movement::{Input, Look},
    protocol::{Board, Command, Event, Invite, PlayerId},
    session::{Session, View},
    transport::LinkError,
};
use tokio::task::JoinHandle;

/// Gives the input for the step at a local time.
pub trait Script: FnMut(&Session, f64) -> Input + Send + 'static {}

impl<T: FnMut(&Session, f64) -> Input + Send + 'static> Script for T {}

/// Stands still.
pub fn idling() -> impl Script {
    |_: &Session, _| Input::default()
}

/// Runs in small, uneven circles, turning and nodding at every step as a hand on a mouse does.
pub fn circling(seed: u64) -> impl Script {
    let (mut dice, mut yaw, mut steps) = (Dice::new(&[seed]), 0.0, seed * 17);
    move |_: &Session, now: f64| {
        (yaw, steps) = (yaw + dice.between(0.01, 0.06), steps + 1);
        let look = Look::new(yaw, 0.3 * (2.0 * now).sin());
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
pub fn bot(seed: u64) -> impl Script {
    let mut bot = Bot::new(Skill::Hard, seed);
    move |session: &Session, now| bot.input(session, now)
}

/// It leaves the game when it is dropped.
pub struct Player {
    /// What it knows.
    pub live: LiveSession,
    notes: Arc<Mutex<Notes>>,
    task: JoinHandle<Result<(), LinkError>>,
}

#[derive(Default)]
struct Notes {
    commands: Vec<Command>,
    /// None until they are asked for, so that a long run does not hoard them.
    events: Option<Vec<Event>>,
    is_leaving: bool,
}

impl Player {
    /// Joins, and plays on a task of the current runtime.
    pub async fn join(
        invite: &Invite,
        caller: Caller,
        script: impl Script,
    ) -> Result<Self, LinkError> {
        let (link, notes) = (
            Link::join(invite, caller).await?,
            Arc::<Mutex<Notes>>::default(),
        );
        let (live, mut pilot) = (
            link.live.clone(),
            Scripted {
                script,
                notes: notes.clone(),
            },
        );
        Ok(Self {
            live,
            notes,
            task: tokio::spawn(async move { link.play(&mut pilot).await }),
        })
    }

    /// Sends a command.
    pub fn ask(&self, command: Command) {
        lock(&self.notes).commands.insert(0, command);
    }

    /// Who it is.
    pub fn id(&self) -> PlayerId {
        self.live.lock().me()
    }

    /// The race, as it knows it.
    pub fn board(&self) -> Board {
        self.live.lock().board().clone()
    }

    /// What its screen would show now.
    pub fn view(&self) -> View {
        self.live.lock().view(self.live.now())
    }

    /// The events since the last call. The first call begins the record.
    pub fn take_events(&self) -> Vec<Event> {
        lock(&self.notes)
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
    pub async fn farewell(mut self) -> String {
        (&mut self.task).await.unwrap().unwrap_err().to_string()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        lock(&self.notes).is_leaving = true;
    }
}

struct Scripted<S> {
    script: S,
    notes: Arc<Mutex<Notes>>,
}

impl<S: Script> Pilot for Scripted<S> {
    fn input(&mut self, session: &Session, now: f64) -> Input {
        (self.script)(session, now)
    }

    fn command(&mut self, _: &Session) -> Option<Command> {
        lock(&self.notes).commands.pop()
    }

    fn event(&mut self, event: &Event) {
        lock(&self.notes)
            .events
            .iter_mut()
            .for_each(|events| events.push(event.clone()));
    }

    fn is_done(&self) -> bool {
        lock(&self.notes).is_leaving
    }
}
