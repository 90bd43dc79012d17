//! Plays a link on a thread of its own, steered from the window's.
//!
//! The window leaves the state of its controls here, and the link reads them sixty times a second.
//! A window that draws five frames a second, or none, therefore still runs at full speed.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, sync_channel},
    },
    thread::{self, JoinHandle},
};

use glam::{DVec2, Vec3Swizzles};
use korok_shared::{
    connection::TransportError,
    lock,
    movement::Input,
    protocol::{Command, Event, Fingerprint, Invite, ServerAddress},
    session::Session,
    streaming::TileStreamer,
    time::TICKS_PER_SECOND,
    world::Seed,
};

use super::{Client, ConnectOptions, InputSource, LEAVING_POLL, SharedSession};
use crate::audio::{Audio, RaceSounds};

/// Events that wait for a window that is not drawing. They only drive effects, so old ones can go.
const MAX_EVENTS: usize = 256;
const MAX_COMMANDS: usize = 16;
/// The share of the wheel's remaining travel that is flown in each step.
const DOLLY_EASING: f64 = 0.2;

/// Which address answered, and with what certificate.
type Answered = (ServerAddress, Fingerprint);

#[derive(Default)]
struct Mailbox {
    input: Input,
    /// A press so short that it was over before a step saw it.
    jump_tapped: bool,
    dolly_metres: f64,
    camera: Option<DVec2>,
    commands: VecDeque<Command>,
    events: VecDeque<Event>,
    /// The number of the latest attempt at joining, once the first has failed.
    join_attempt: Option<u32>,
    leaving: bool,
    failure: Option<TransportError>,
}

/// The window's end of a link. Dropping it leaves the game.
pub(crate) struct ClientHandle {
    pub session: SharedSession,
    pub server: Answered,
    mailbox: Arc<Mutex<Mailbox>>,
    thread: Option<JoinHandle<()>>,
}

/// A link that is being made. Dropping it gives up.
pub(crate) struct ConnectAttempt {
    answer: Receiver<Result<(SharedSession, Answered), TransportError>>,
    mailbox: Arc<Mutex<Mailbox>>,
    thread: Option<JoinHandle<()>>,
}

impl ConnectAttempt {
    pub(crate) fn start(
        invite: Invite,
        caller: ConnectOptions,
        audio: Audio,
    ) -> std::io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let (shared, (tell, answer)) = (Arc::<Mutex<Mailbox>>::default(), sync_channel(1));
        let mailbox = shared.clone();
        let journey = async move {
            let on_retry = |attempt| lock(&mailbox).join_attempt = Some(attempt);
            let link = tokio::select! {
                joined = Client::join_reporting(&invite, caller, on_retry) => joined,
                () = until_leaving(&mailbox) => return,
            };
            let link = match link {
                Ok(link) => link,
                Err(error) => return drop(tell.send(Err(error))),
            };
            let (live, dialled) = (link.session.clone(), &link.line.dialled);
            let foley = RaceSounds::new(audio, live.lock().player_id());
            tell.send(Ok((live, (dialled.address.clone(), dialled.fingerprint))))
                .ok();
            let mut pilot = WindowPilot {
                mailbox,
                streamer: None,
                foley,
                steps: 0,
            };
            let failure = link.play(&mut pilot).await.err();
            lock(&pilot.mailbox).failure = failure;
        };
        let thread = thread::spawn(move || {
            runtime.block_on(journey);
            // Looking up a name cannot be interrupted, and need not be waited for.
            runtime.shutdown_background();
        });
        Ok(Self {
            answer,
            mailbox: shared,
            thread: Some(thread),
        })
    }

    /// The number of the present attempt, if it is not the first.
    pub(crate) fn retry_number(&self) -> Option<u32> {
        lock(&self.mailbox).join_attempt
    }

    /// The answer, once.
    pub(crate) fn poll(&mut self) -> Option<Result<ClientHandle, TransportError>> {
        let answer = self.answer.try_recv().ok()?;
        Some(answer.map(|(live, answered)| self.remote(live, answered)))
    }

    pub(crate) fn wait(&mut self) -> Result<ClientHandle, TransportError> {
        let (live, answered) = self.answer.recv().unwrap_or(Err(TransportError::Lost))?;
        Ok(self.remote(live, answered))
    }

    fn remote(&mut self, live: SharedSession, answered: Answered) -> ClientHandle {
        ClientHandle {
            session: live,
            server: answered,
            mailbox: std::mem::take(&mut self.mailbox),
            thread: self.thread.take(),
        }
    }
}

impl Drop for ConnectAttempt {
    fn drop(&mut self) {
        lock(&self.mailbox).leaving = true;
    }
}

async fn until_leaving(mailbox: &Mutex<Mailbox>) {
    while !lock(mailbox).leaving {
        tokio::time::sleep(LEAVING_POLL).await;
    }
}

impl ClientHandle {
    /// Sets the input for every step from now on.
    pub(crate) fn set_input(&self, input: Input) {
        let mut mailbox = lock(&self.mailbox);
        mailbox.jump_tapped |= input.jump && !mailbox.input.jump;
        mailbox.input = input;
    }

    /// Moves a flying body forward, over the next few steps.
    pub(crate) fn dolly(&self, metres: f64) {
        lock(&self.mailbox).dolly_metres += metres;
    }

    /// Keeps the world loaded round the camera too, which may be following someone else.
    pub(crate) fn set_camera_position(&self, camera: DVec2) {
        lock(&self.mailbox).camera = Some(camera);
    }

    pub(crate) fn send_command(&self, command: Command) {
        let commands = &mut lock(&self.mailbox).commands;
        if commands.len() < MAX_COMMANDS {
            commands.push_back(command);
        }
    }

    pub(crate) fn take_events(&self) -> VecDeque<Event> {
        std::mem::take(&mut lock(&self.mailbox).events)
    }

    /// Why the link has ended, if it has.
    pub(crate) fn failure(&self) -> Option<TransportError> {
        lock(&self.mailbox).failure.clone()
    }
}

impl Drop for ClientHandle {
    fn drop(&mut self) {
        lock(&self.mailbox).leaving = true;
        self.thread.take().map(JoinHandle::join);
    }
}

struct WindowPilot {
    mailbox: Arc<Mutex<Mailbox>>,
    streamer: Option<(Seed, TileStreamer)>,
    foley: RaceSounds,
    steps: u64,
}

impl InputSource for WindowPilot {
    fn input(&mut self, session: &Session, now: f64) -> Input {
        let view = session.view(now);
        self.foley.local_player = session.player_id();
        self.foley
            .update(session.scoreboard(), &view, session.world());
        if self.steps.is_multiple_of(TICKS_PER_SECOND / 4) {
            let camera = lock(&self.mailbox).camera;
            let world = session.world();
            self.streamer.take_if(|(seed, _)| seed != world.seed());
            let (_, streamer) = self
                .streamer
                .get_or_insert_with(|| (world.seed().clone(), TileStreamer::new(world.clone())));
            streamer.request(
                camera.into_iter().chain([view.me.position.xz()]).collect(),
                None,
            );
        }
        self.steps += 1;

        let mut mailbox = lock(&self.mailbox);
        let dolly = (mailbox.dolly_metres * DOLLY_EASING * 10.0).round() as i8;
        mailbox.dolly_metres -= f64::from(dolly) / 10.0;
        let jump = std::mem::take(&mut mailbox.jump_tapped) || mailbox.input.jump;
        Input {
            jump,
            dolly,
            ..mailbox.input
        }
    }

    fn command(&mut self, _: &Session) -> Option<Command> {
        lock(&self.mailbox).commands.pop_front()
    }

    fn event(&mut self, event: &Event) {
        self.foley.on_event(event);
        let events = &mut lock(&self.mailbox).events;
        if events.len() == MAX_EVENTS {
            events.pop_front();
        }
        events.push_back(event.clone());
    }

    fn is_done(&self) -> bool {
        lock(&self.mailbox).leaving
    }
}
