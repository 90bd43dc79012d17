//! The mailbox between the window and a client that runs in the background.
//!
//! The window leaves the state of its controls here, and the client reads it sixty times a second.
//! A window that draws five frames a second, or none, therefore still plays at full speed.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use glam::{DVec2, Vec3Swizzles};
use korok_shared::{
    connection::{TransportError, VerifiedServer},
    lock,
    movement::{Input, Stance},
    protocol::{Command, Event},
    session::{Session, View},
    time::TICKS_PER_SECOND,
};

use super::{input_source::InputSource, shared_session::SharedSession};
use crate::platform::{Task, TileStreamer};

/// The most events that wait for a window that is not drawing. They only drive effects, so the
/// oldest can be dropped.
const MAX_EVENTS: usize = 256;
/// The most commands that wait for the client. Later ones are dropped.
const MAX_COMMANDS: usize = 16;
/// The share of the wheel's remaining travel that is flown in each step.
const DOLLY_EASING: f64 = 0.2;
/// [`Input::dolly`] is in tenths of a metre.
const DOLLY_UNITS_PER_METRE: f64 = 10.0;
/// The time between two requests for the tiles round the player and the camera.
const TILE_REQUEST_INTERVAL_STEPS: u64 = TICKS_PER_SECOND / 4;

/// The window's end of a client. Dropping it leaves the game.
pub(crate) struct ClientHandle {
    pub session: SharedSession,
    /// The server that answered, unless the room is in this process.
    pub server: Option<VerifiedServer>,
    mailbox: Arc<Mutex<Mailbox>>,
    task: Option<Task<()>>,
}

/// Follows a session on the client's own task, and so keeps time when the window does not.
pub(crate) trait SessionObserver: Send + 'static {
    fn on_step(&mut self, session: &Session, view: &View);
    fn on_event(&mut self, event: &Event);
}

#[derive(Default)]
pub(super) struct Mailbox {
    input: Input,
    /// Whether jump was pressed since the last step, though it may have been released again.
    was_jump_tapped: bool,
    was_gust_tapped: bool,
    was_act_tapped: bool,
    /// How far a flying body has yet to move for the wheel.
    dolly_metres: f64,
    camera_position: Option<DVec2>,
    commands: VecDeque<Command>,
    events: VecDeque<Event>,
    /// The number of the latest attempt at joining, once the first has failed.
    pub retry_number: Option<u32>,
    pub is_leaving: bool,
    pub failure: Option<TransportError>,
}

impl ClientHandle {
    pub(super) fn new(
        session: SharedSession,
        server: Option<VerifiedServer>,
        mailbox: Arc<Mutex<Mailbox>>,
        task: Option<Task<()>>,
    ) -> Self {
        Self {
            session,
            server,
            mailbox,
            task,
        }
    }

    /// Sets the input for every step from now on.
    pub(crate) fn set_input(&self, input: Input) {
        let mut mailbox = lock(&self.mailbox);
        if input.jump && !mailbox.input.jump {
            mailbox.was_jump_tapped = true;
        }
        if input.gusts() && !mailbox.input.gusts() {
            mailbox.was_gust_tapped = true;
        }
        if input.act && !mailbox.input.act {
            mailbox.was_act_tapped = true;
        }
        mailbox.input = input;
    }

    /// Moves a flying body forward, over the next few steps.
    pub(crate) fn dolly(&self, metres: f64) {
        lock(&self.mailbox).dolly_metres += metres;
    }

    /// Keeps the world loaded round the camera too, which may be following someone else.
    pub(crate) fn set_camera_position(&self, position: DVec2) {
        lock(&self.mailbox).camera_position = Some(position);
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

    /// Why the client has stopped for good, if it has.
    pub(crate) fn failure(&self) -> Option<TransportError> {
        lock(&self.mailbox).failure.clone()
    }
}

impl Drop for ClientHandle {
    fn drop(&mut self) {
        lock(&self.mailbox).is_leaving = true;
        if let Some(task) = self.task.take() {
            task.join();
        }
    }
}

/// The client's end of the mailbox.
pub(super) struct MailboxInputSource<Observer> {
    mailbox: Arc<Mutex<Mailbox>>,
    observer: Observer,
    streamer: Option<TileStreamer>,
    step_count: u64,
}

impl<Observer> MailboxInputSource<Observer> {
    pub(super) fn new(mailbox: Arc<Mutex<Mailbox>>, observer: Observer) -> Self {
        Self {
            mailbox,
            observer,
            streamer: None,
            step_count: 0,
        }
    }

    fn request_tiles(&mut self, session: &Session, view: &View) {
        let mut positions = Vec::from_iter(lock(&self.mailbox).camera_position);
        positions.push(view.me.position.xz());
        let world = session.world();
        let streamer = self
            .streamer
            .get_or_insert_with(|| TileStreamer::new(world.clone()));
        streamer.set_world(world.clone());
        streamer.request(positions, None);
    }
}

impl<Observer: SessionObserver> InputSource for MailboxInputSource<Observer> {
    fn input(&mut self, session: &Session, now: f64) -> Input {
        let view = session.view(now);
        self.observer.on_step(session, &view);
        if self.step_count.is_multiple_of(TILE_REQUEST_INTERVAL_STEPS) {
            self.request_tiles(session, &view);
        }
        self.step_count += 1;

        let mut mailbox = lock(&self.mailbox);
        let dolly = (mailbox.dolly_metres * DOLLY_EASING * DOLLY_UNITS_PER_METRE)
            .round()
            .max(-f64::from(i8::MAX)) as i8;
        mailbox.dolly_metres -= f64::from(dolly) / DOLLY_UNITS_PER_METRE;
        let jump = std::mem::take(&mut mailbox.was_jump_tapped) || mailbox.input.jump;
        let gusts = std::mem::take(&mut mailbox.was_gust_tapped) || mailbox.input.gusts();
        let act = std::mem::take(&mut mailbox.was_act_tapped) || mailbox.input.act;
        let input = Input {
            jump,
            act,
            dolly,
            ..mailbox.input
        };
        if gusts && view.me.stance != Stance::Flying {
            input.with_gust()
        } else {
            input
        }
    }

    fn command(&mut self, _session: &Session) -> Option<Command> {
        lock(&self.mailbox).commands.pop_front()
    }

    fn on_event(&mut self, event: &Event) {
        self.observer.on_event(event);
        let events = &mut lock(&self.mailbox).events;
        if events.len() == MAX_EVENTS {
            events.pop_front();
        }
        events.push_back(event.clone());
    }

    fn is_done(&self) -> bool {
        lock(&self.mailbox).is_leaving
    }
}
