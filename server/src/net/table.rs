//! The task that owns the game: it seats players, ticks, and tells them what happened.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use bytes::Bytes;
use korok_shared::{
    lock,
    protocol::{
        Event, Farewell, Fingerprint, GAME_VERSION, Join, Phase, Player, PlayerId, PlayerToken,
        RaceReport, Status, StatusPlayer, limits::PLACE_KEPT,
    },
    time::{TICK, TICKS_PER_DATAGRAM, TICKS_PER_SECOND},
    transport::{self, frame, send_off},
    world::{Seed, Streamer},
};
use quinn::Connection;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until, timeout_at},
};

use super::{
    Vitals,
    admission::Admission,
    line::{Ends, Line, Parting},
};
use crate::{Config, arena::Arena, replication::Survey};

/// After a longer stall than this, the missed ticks are skipped instead of rushed through.
const MAX_LATE_TICKS: u32 = 30;
/// A server that runs for months starts the tally again when it has this many.
const MAX_REGULARS: usize = 4096;
const STREAM_INTERVAL_TICKS: u64 = TICKS_PER_SECOND / 2;

/// What a connection asks of the game.
pub(super) enum Request {
    Status(oneshot::Sender<Status>),
    Join(Join, Connection, oneshot::Sender<Result<Ends, Farewell>>),
}

/// A player's place, which outlasts their connection.
struct Seat {
    token: PlayerToken,
    line: Option<Line>,
    /// When it is given up, if there is no line by then. A join that came to nothing has none.
    kept_until: Option<Instant>,
}

pub(super) struct Table {
    pub vitals: Arc<Mutex<Vitals>>,
    pub is_paused: Arc<AtomicBool>,
    arena: Arena,
    streamer: Streamer,
    seats: BTreeMap<PlayerId, Seat>,
    name: String,
    admission: Admission,
    /// Wins and handicaps, for those who go and come back.
    regulars: HashMap<PlayerToken, (u16, i8)>,
}

impl Table {
    pub(super) fn new(config: &Config, fingerprint: Fingerprint) -> Self {
        let arena = Arena::new(config, config.luck.unwrap_or_else(transport::secret));
        let streamer = Streamer::new(arena.game.world().clone());
        streamer.follow(arena.game.places(), Some(arena.game.clearing_to_scout()));
        let name = match &config.host {
            Some((_, name)) if *name != Default::default() => format!("{name}'s game"),
            _ => "Korok Hunt".into(),
        };
        let (admission, vitals) = (Admission::new(config, fingerprint), Arc::default());
        Self {
            vitals,
            is_paused: Arc::default(),
            arena,
            streamer,
            seats: BTreeMap::new(),
            name,
            admission,
            regulars: HashMap::new(),
        }
    }

    pub(super) fn seed(&self) -> &Seed {
        self.arena.game.world().seed()
    }

    /// It wakes once for each snapshot: a tick between two would tell no one anything sooner.
    pub(super) async fn run(mut self, mut requests: mpsc::Receiver<Request>) {
        let mut due = Instant::now();
        loop {
            // With no one connected, game time stands still and the server sleeps.
            while self.seats.values().all(|seat| seat.line.is_none()) {
                let request = match self.seats.values().filter_map(|seat| seat.kept_until).min() {
                    Some(expiry) => timeout_at(expiry, requests.recv()).await,
                    None => Ok(requests.recv().await),
                };
                self.clear_seats(Instant::now());
                match request {
                    Ok(Some(request)) => self.answer(request),
                    Ok(None) => return,
                    Err(_) => self.send_events(),
                }
                due = Instant::now();
            }
            while let Ok(request) = requests.try_recv() {
                self.answer(request);
            }
            self.round();
            let is_late = due.elapsed() > TICK * MAX_LATE_TICKS;
            due = if is_late { Instant::now() } else { due + TICK * TICKS_PER_DATAGRAM as u32 };
            sleep_until(due).await;
        }
    }

    /// An answer that no one waits for any more is dropped, and with it any seat that it gave.
    fn answer(&mut self, request: Request) {
        match request {
            Request::Status(answer) => drop(answer.send(self.status())),
            Request::Join(join, connection, answer) => {
                drop(answer.send(self.seat(&join, connection)))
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
            seed: self.seed().to_string(),
            phase: board.phase.word().into(),
            goal: board.goal.into(),
            players: players.collect(),
        }
    }

    fn seat(&mut self, join: &Join, connection: Connection) -> Result<Ends, Farewell> {
        let known = self.seats.iter().find(|(_, seat)| seat.token == join.token).map(|(id, _)| *id);
        let from = connection.remote_address().ip();
        let role = self.admission.judge(join, from, known.is_some(), self.seats.len())?;
        let id = known.unwrap_or_else(|| {
            let colour = join.colour.unwrap_or(self.arena.game.free_colour());
            let (wins, handicap) = self.regulars.get(&join.token).copied().unwrap_or_default();
            self.arena.game.admit(Player {
                wins,
                handicap,
                ..Player::new(join.name.clone(), colour, role)
            })
        });
        let mut seat = self.seats.remove(&id).unwrap_or(Seat {
            token: join.token,
            line: None,
            kept_until: None,
        });
        seat.line.take().inspect(|old| send_off(&old.connection, &Farewell::Replaced));
        self.arena.game.set_away(id, false);
        // The newcomer's welcome includes these events, so they go out before the seat is added.
        self.send_events();

        let (mut line, ends) = Line::new(connection);
        self.arena.welcome(id).inspect(|welcome| line.tell(frame(welcome).into()));
        self.seats.insert(id, Seat { line: Some(line), ..seat });
        Ok(ends)
    }

    fn round(&mut self) {
        let (began, vitals) = (std::time::Instant::now(), self.vitals.clone());
        let mut vitals = lock(&vitals);
        self.listen(&mut vitals);
        if !self.is_paused.load(Relaxed) {
            (0..TICKS_PER_DATAGRAM).for_each(|_| self.arena.tick());
        }
        self.send_events();

        let survey = Survey::of(&self.arena.game);
        for (&id, seat) in &self.seats {
            if let Some(line) = &seat.line
                && let Some((snapshot, viewpoint)) = survey.snapshot(id)
            {
                let bytes = snapshot.encode(viewpoint);
                vitals.sent.count(bytes.len());
                line.connection.send_datagram(bytes.into()).ok();
            }
        }
        if self.arena.game.now().0.is_multiple_of(STREAM_INTERVAL_TICKS) {
            self.streamer
                .follow(self.arena.game.places(), Some(self.arena.game.clearing_to_scout()));
        }
        vitals.time_round(began.elapsed());
    }

    fn listen(&mut self, vitals: &mut Vitals) {
        let (game, now) = (&mut self.arena.game, Instant::now());
        for (&id, seat) in &mut self.seats {
            let Some(line) = &mut seat.line else { continue };
            let heard = line.listen(id, game, now, vitals);
            if line.has_spoken {
                seat.kept_until = Some(now + PLACE_KEPT);
            }
            if let Err(parting) = heard {
                seat.line = None;
                seat.kept_until.take_if(|_| parting == Parting::ForGood);
                seat.kept_until.inspect(|_| game.set_away(id, true));
            }
        }
        self.clear_seats(now);
    }

    fn clear_seats(&mut self, now: Instant) {
        let is_given_up =
            |_: &PlayerId, seat: &mut Seat| seat.line.is_none() && seat.kept_until <= Some(now);
        for (id, _) in self.seats.extract_if(.., is_given_up) {
            if let Some(player) = self.arena.game.board().players.get(&id) {
                tracing::info!("{} left", player.name);
            }
            self.arena.game.leave(id);
        }
    }

    /// They are encoded once, and every line shares the bytes.
    fn send_events(&mut self) {
        let events = self.arena.take_events();
        for event in &events {
            self.log(event);
            self.act_on(event);
        }
        if !events.is_empty() {
            let frames: Bytes = events.iter().flat_map(frame).collect();
            let lines = self.seats.values_mut().filter_map(|seat| seat.line.as_mut());
            lines.for_each(|line| line.tell(frames.clone()));
        }
    }

    fn act_on(&mut self, event: &Event) {
        match event {
            Event::Kicked(id) if let Some(seat) = self.seats.remove(id) => {
                self.admission.kick(seat.token);
                seat.line.inspect(|line| send_off(&line.connection, &Farewell::Kicked));
            }
            Event::Travelled(_) => self.streamer = Streamer::new(self.arena.game.world().clone()),
            Event::Phase(Phase::Results(outcome)) if let Some((id, _)) = outcome.winner() => {
                self.remember(*id)
            }
            Event::Handicapped(id, _) => self.remember(*id),
            _ => {}
        }
    }

    fn remember(&mut self, id: PlayerId) {
        if let (Some(seat), Some(player)) =
            (self.seats.get(&id), self.arena.game.board().players.get(&id))
        {
            if self.regulars.len() == MAX_REGULARS {
                self.regulars.clear();
            }
            self.regulars.insert(seat.token, (player.wins, player.handicap));
        }
    }

    fn log(&self, event: &Event) {
        match event {
            Event::Joined(_, player) => tracing::info!("{} joined", player.name),
            Event::Away(id, away) if let Some(player) = self.arena.game.board().players.get(id) => {
                tracing::info!(
                    "{} {}",
                    player.name,
                    if *away { "lost their connection" } else { "is back" }
                );
            }
            Event::Ready(id, true)
                if let Some(player) = self.arena.game.board().players.get(id) =>
            {
                tracing::info!("{} is ready", player.name)
            }
            Event::Phase(Phase::Hunt(_)) => tracing::info!("the hunt is on"),
            Event::Phase(Phase::Results(outcome)) => {
                tracing::info!("{}", RaceReport::from(outcome))
            }
            _ => {}
        }
    }
}
