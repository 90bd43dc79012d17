//! The task that owns the game: it seats players, ticks, and tells them what happened.

use std::{collections::BTreeMap, sync::Arc};

use korok_shared::{
    protocol::{
        Command, Event, Farewell, Fingerprint, GAME_VERSION, InputPacket, Join, Phase, PlayerId,
        PlayerToken, RaceReport, Role, Status, StatusPlayer, Welcome, codec,
    },
    time::{TICK, TICKS_PER_SECOND},
    transport::{self, send_off},
    world::{Seed, Streamer, terrain_hash},
};
use quinn::Connection;
use tokio::{
    sync::{
        mpsc::{self, error::TryRecvError},
        oneshot,
    },
    time::{Instant, sleep_until},
};

use crate::{Config, arena::Arena, replication};

/// Messages from one client that wait for the next tick. An honest one sends one or two.
const INBOX_MESSAGES: usize = 8;
/// Events that wait for one client. Past this, it is not reading and is let go.
const OUTBOX_EVENTS: usize = 1024;
/// After a longer stall than this, the missed ticks are skipped instead of rushed through.
const MAX_LATE_TICKS: u32 = 30;
const STREAM_INTERVAL_TICKS: u64 = TICKS_PER_SECOND / 4;

/// What a connection asks of the game.
pub(super) enum Request {
    Status(oneshot::Sender<Status>),
    Join(Join, Connection, oneshot::Sender<Result<Admission, Farewell>>),
}

/// A connection's ends of its seat.
pub(super) struct Admission {
    pub welcome: Welcome,
    pub inbox: mpsc::Sender<Message>,
    pub outbox: mpsc::Receiver<Arc<Event>>,
}

pub(super) enum Message {
    Command(Command),
    Inputs(InputPacket),
}

struct Seat {
    token: PlayerToken,
    connection: Connection,
    inbox: mpsc::Receiver<Message>,
    outbox: mpsc::Sender<Arc<Event>>,
}

pub(super) struct Table {
    arena: Arena,
    streamer: Streamer,
    seats: BTreeMap<PlayerId, Seat>,
    name: String,
    host: Option<PlayerToken>,
    password: String,
    max_players: u16,
}

impl Table {
    pub(super) fn new(config: &Config, fingerprint: Fingerprint) -> Self {
        let arena = Arena::new(config, config.luck.unwrap_or_else(transport::secret));
        let streamer = Streamer::new(arena.world.clone());
        streamer.follow(arena.game.places(), Some(arena.game.clearing_to_scout()));
        // Worked out now, so that the first player to join does not hold up a tick with it.
        terrain_hash();
        let name = match &config.host {
            Some((_, name)) if *name != Default::default() => format!("{name}'s game"),
            _ => "Korok Hunt".into(),
        };
        Self {
            arena,
            streamer,
            seats: BTreeMap::new(),
            name,
            host: config.host.as_ref().map(|(key, _)| key.token_for(fingerprint)),
            password: config.password.clone().unwrap_or_default(),
            max_players: config.max_players,
        }
    }

    pub(super) fn seed(&self) -> &Seed {
        &self.arena.seed
    }

    pub(super) async fn run(mut self, mut requests: mpsc::Receiver<Request>) {
        let mut due = Instant::now();
        loop {
            // With no one here, game time stands still and the server sleeps.
            while self.seats.is_empty() {
                let Some(request) = requests.recv().await else { return };
                self.answer(request);
                due = Instant::now();
            }
            while let Ok(request) = requests.try_recv() {
                self.answer(request);
            }
            self.tick();
            due = if due.elapsed() > TICK * MAX_LATE_TICKS { Instant::now() } else { due + TICK };
            sleep_until(due).await;
        }
    }

    /// An answer that no one waits for any more is dropped, and with it any seat that it gave.
    fn answer(&mut self, request: Request) {
        match request {
            Request::Status(answer) => drop(answer.send(self.status())),
            Request::Join(join, connection, answer) => {
                drop(answer.send(self.seat(join, connection)))
            }
        }
    }

    fn status(&self) -> Status {
        let board = self.arena.game.board();
        let players = board.standings().into_iter().map(|(_, player)| StatusPlayer {
            name: player.name.to_string(),
            score: player.score.into(),
        });
        Status {
            name: self.name.clone(),
            version: GAME_VERSION.into(),
            seed: self.arena.seed.to_string(),
            phase: board.phase.word().into(),
            goal: board.goal.into(),
            players: players.collect(),
        }
    }

    fn seat(&mut self, join: Join, connection: Connection) -> Result<Admission, Farewell> {
        let is_host = self.host == Some(join.token);
        if join.terrain_hash != terrain_hash() {
            return Err(Farewell::OtherTerrain);
        }
        if !is_host && !self.password.is_empty() && join.password != self.password {
            return Err(Farewell::WrongPassword);
        }
        let id = match self.seats.iter().find(|(_, seat)| seat.token == join.token) {
            Some((&id, old)) => {
                send_off(&old.connection, &Farewell::Replaced);
                self.arena.game.rejoin(id);
                id
            }
            None if !is_host && self.seats.len() >= self.max_players.into() => {
                return Err(Farewell::Full(self.max_players));
            }
            None => {
                self.arena.game.join(&join.name, if is_host { Role::Host } else { Role::Guest })
            }
        };
        // The newcomer's welcome includes these events, so they go out before the seat is added.
        self.send_events();

        let welcome = self.arena.welcome(id).ok_or(Farewell::TooSlow)?;
        let (to_game, inbox) = mpsc::channel(INBOX_MESSAGES);
        let (outbox, to_client) = mpsc::channel(OUTBOX_EVENTS);
        self.seats.insert(id, Seat { token: join.token, connection, inbox, outbox });
        Ok(Admission { welcome, inbox: to_game, outbox: to_client })
    }

    fn tick(&mut self) {
        self.read_inboxes();
        self.arena.tick();
        self.send_events();
        if self.arena.is_sending() {
            for (&id, seat) in &self.seats {
                if let Some(snapshot) = replication::snapshot(&self.arena.game, id) {
                    seat.connection.send_datagram(codec::encode(&snapshot).into()).ok();
                }
            }
        }
        if self.arena.game.now().0.is_multiple_of(STREAM_INTERVAL_TICKS) {
            self.streamer
                .follow(self.arena.game.places(), Some(self.arena.game.clearing_to_scout()));
        }
    }

    fn read_inboxes(&mut self) {
        let game = &mut self.arena.game;
        self.seats.retain(|&id, seat| {
            loop {
                match seat.inbox.try_recv() {
                    Ok(Message::Command(command)) => game.command(id, command),
                    Ok(Message::Inputs(packet)) => {
                        let round_trip = seat.connection.rtt().div_duration_f64(TICK).ceil();
                        game.receive(id, &packet, round_trip as u64);
                    }
                    Err(TryRecvError::Empty) => return true,
                    Err(TryRecvError::Disconnected) => {
                        if let Some(player) = game.board().players.get(&id) {
                            tracing::info!("{} left", player.name);
                        }
                        game.leave(id);
                        return false;
                    }
                }
            }
        });
    }

    fn send_events(&mut self) {
        for event in self.arena.take_events().into_iter().map(Arc::new) {
            log(&event);
            for seat in self.seats.values() {
                if let Err(mpsc::error::TrySendError::Full(_)) = seat.outbox.try_send(event.clone())
                {
                    send_off(&seat.connection, &Farewell::TooSlow);
                }
            }
        }
    }
}

fn log(event: &Event) {
    match event {
        Event::Joined(_, player) => tracing::info!("{} joined", player.name),
        Event::Phase(Phase::Hunt(_)) => tracing::info!("the hunt is on"),
        Event::Phase(Phase::Results(outcome)) => tracing::info!("{}", RaceReport::from(outcome)),
        _ => {}
    }
}
