//! The bots that a room plays itself.
//!
//! Each is a whole client without a connection. It has a session, is given the same snapshots and
//! events as any player, and answers with input packets, so it knows nothing that a player does
//! not.

use korok_shared::{
    bot::Bot, math::Rng, protocol::Event, session::Session, time::TICKS_PER_DATAGRAM,
};

use super::RoomOptions;
use crate::{
    game::{Game, GameInput},
    replication::SnapshotBuilder,
};

#[derive(Default)]
pub(super) struct Bots {
    clients: Vec<BotClient>,
}

struct BotClient {
    bot: Bot,
    session: Session,
}

impl Bots {
    /// Takes control of every player who is in the game so far.
    pub(super) fn new(game: &Game, options: &RoomOptions, rng: &mut Rng) -> Self {
        let mut exploit = options.bot_exploit;
        let mut clients = Vec::new();
        for welcome in game.avatars().keys().filter_map(|&id| game.welcome(id)) {
            let bot = Bot::new(options.bot_skill, rng.next_u64()).with_exploit(exploit.take());
            let mut session = Session::new(welcome, game.world().clone(), 0.0);
            session.receive_event(&Event::Rules(*game.rules()));
            clients.push(BotClient { bot, session });
        }
        Self { clients }
    }

    /// Steps every bot, and returns their input packets if this is a tick on which clients send.
    pub(super) fn tick(&mut self, game: &Game) -> Vec<GameInput> {
        let now = game.now().seconds();
        for BotClient { bot, session } in &mut self.clients {
            session.advance(now, |session, now| bot.input(session, now));
        }
        if self.clients.is_empty() || !game.now().0.is_multiple_of(TICKS_PER_DATAGRAM) {
            return Vec::new();
        }

        let builder = SnapshotBuilder::new(game);
        let mut inputs = Vec::with_capacity(self.clients.len());
        for BotClient { session, .. } in &mut self.clients {
            if let Some(built) = builder.build(session.player_id()) {
                session.receive_snapshot(&built.snapshot, now);
            }
            inputs.push(GameInput::Movement {
                player: session.player_id(),
                packet: session.input_packet(),
                round_trip_ticks: 0,
            });
        }
        inputs
    }

    pub(super) fn receive_event(&mut self, event: &Event, game: &Game) {
        if let Event::Left(id) = event {
            self.clients
                .retain(|client| client.session.player_id() != *id);
        }
        for BotClient { session, .. } in &mut self.clients {
            session.receive_event(event);
            if let Event::Travelled(_) = event {
                session.set_world(game.world().clone());
            }
        }
    }
}
