//! The bots that a room plays itself.
//!
//! Each is a whole client without a connection. It has a session, is given the same snapshots and
//! events as any player, and answers with input packets, so it knows nothing that a player does
//! not.

use std::collections::VecDeque;

use korok_shared::{
    bot::{Bot, BotExploit},
    math::Rng,
    protocol::{
        Event, InputPacket, PlayerId, Snapshot,
        matches::{MatchEvent, Setting},
    },
    session::Session,
    time::{TICK_DURATION, TICKS_PER_DATAGRAM, Tick},
};

use super::{BotTrial, RoomOptions};
use crate::{
    game::{Game, GameInput},
    replication::SnapshotBuilder,
};

pub(super) struct Bots {
    clients: Vec<BotClient>,
    rng: Rng,
    exploit: Option<BotExploit>,
    trial: Option<BotTrial>,
}

struct BotClient {
    bot: Bot,
    session: Session,
    /// How long a message takes each way. It is zero unless a trial is being run.
    delay_ticks: u64,
    /// What is on its way to the bot, and to the server, each with the tick at which it arrives.
    inbox: VecDeque<(Tick, ServerMessage)>,
    outbox: VecDeque<(Tick, InputPacket)>,
}

enum ServerMessage {
    Event(Event),
    Snapshot(Snapshot),
}

impl Bots {
    pub(super) fn new(options: &RoomOptions, rng: Rng) -> Self {
        Self {
            clients: Vec::new(),
            rng,
            exploit: options.bot_exploit,
            trial: options.bot_trial,
        }
    }

    /// Takes control of the game's bots that have no client yet. Each starts from a welcome, so
    /// call this only when every event so far has been passed on.
    pub(super) fn adopt_new_bots(&mut self, game: &Game) {
        for welcome in game.own_bots().iter().filter_map(|&id| game.welcome(id)) {
            if self
                .clients
                .iter()
                .any(|client| client.session.player_id() == welcome.you)
            {
                continue;
            }
            let index = self.clients.len();
            let skill = match self.trial {
                Some(BotTrial::FirstSkill(skill)) if index == 0 => skill,
                _ => game.match_state().settings.skill,
            };
            let round_trip_ticks = match self.trial {
                Some(BotTrial::RoundTrips(times)) => {
                    times[index % 2].div_duration_f64(TICK_DURATION)
                }
                _ => 0.0,
            };
            let mut session = Session::new(welcome, game.world().clone(), game.now().seconds());
            for event in game.welcome_events() {
                session.receive_event(&event);
            }
            self.clients.push(BotClient {
                bot: Bot::new(skill, self.rng.next_u64()).with_exploit(self.exploit.take()),
                session,
                delay_ticks: (round_trip_ticks / 2.0).round() as u64,
                inbox: VecDeque::new(),
                outbox: VecDeque::new(),
            });
        }
    }

    /// Steps every bot, and returns the input packets that reach the server in this tick.
    pub(super) fn tick(&mut self, game: &Game) -> Vec<GameInput> {
        let now = game.now();
        let is_sending = !self.clients.is_empty() && now.0.is_multiple_of(TICKS_PER_DATAGRAM);
        let builder = is_sending.then(|| SnapshotBuilder::new(game));
        let mut inputs = Vec::new();
        for client in &mut self.clients {
            let BotClient { bot, session, .. } = client;
            let player = session.player_id();
            session.advance(now.seconds(), |session, now| bot.input(session, now));
            client.deliver(game);
            if let Some(built) = builder.as_ref().and_then(|builder| builder.build(player)) {
                client.receive(ServerMessage::Snapshot(built.snapshot), game);
                let packet = client.session.input_packet();
                client.outbox.push_back((now + client.delay_ticks, packet));
            }
            while let Some((_, packet)) = client.outbox.pop_front_if(|(due, _)| *due <= now) {
                inputs.push(GameInput::Movement {
                    player,
                    packet,
                    round_trip_ticks: 2 * client.delay_ticks,
                });
            }
        }
        inputs
    }

    pub(super) fn receive_event(&mut self, event: &Event, game: &Game) {
        if let Event::Left(id) = event {
            self.clients
                .retain(|client| client.session.player_id() != *id);
        }
        for client in &mut self.clients {
            if let &Event::Match(MatchEvent::Chosen(Setting::Skill(skill))) = event {
                client.bot = Bot::new(skill, self.rng.next_u64());
            }
            client.receive(ServerMessage::Event(event.clone()), game);
        }
    }

    pub(super) fn receive_private_event(&mut self, id: PlayerId, event: &Event, game: &Game) {
        let mut clients = self.clients.iter_mut();
        if let Some(client) = clients.find(|client| client.session.player_id() == id) {
            client.receive(ServerMessage::Event(event.clone()), game);
        }
    }
}

impl BotClient {
    fn receive(&mut self, message: ServerMessage, game: &Game) {
        self.inbox
            .push_back((game.now() + self.delay_ticks, message));
        self.deliver(game);
    }

    /// Gives the session whatever has arrived by now.
    fn deliver(&mut self, game: &Game) {
        while let Some((_, message)) = self.inbox.pop_front_if(|(due, _)| *due <= game.now()) {
            match message {
                ServerMessage::Snapshot(snapshot) => {
                    self.session
                        .receive_snapshot(&snapshot, game.now().seconds());
                }
                ServerMessage::Event(event) => {
                    self.session.receive_event(&event);
                    if let Event::Travelled(_) = event {
                        self.session.set_world(game.world().clone());
                    }
                }
            }
        }
    }
}
