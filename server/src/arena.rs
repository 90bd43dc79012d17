//! A game with the server's own bots in it.
//!
//! Each rival is a whole client without a socket: it has a session, is sent the same snapshots and
//! events as anyone, and answers with input packets.

use korok_shared::{
    bot::Bot,
    math::Rng,
    protocol::{Event, PlayerId, PlayerName, PlayerRole, Welcome},
    session::Session,
    time::TICKS_PER_DATAGRAM,
    world::{Seed, World},
};

use crate::{Config, game::Game, replication::Survey};

pub(crate) struct Arena {
    pub game: Game,
    rivals: Vec<(Session, Bot)>,
}

impl Arena {
    /// `luck` decides where koroks hide and what the bots fancy.
    pub(crate) fn new(config: &Config, luck: u64) -> Self {
        let seed = config.seed.clone().unwrap_or_else(Seed::random);
        let mut dice = Rng::new(&[luck]);
        let world = config.world.clone().unwrap_or_else(|| World::new(&seed));
        let mut game = Game::new(world, config.goal, config.hour, dice.next_u64());
        let ids: Vec<_> = (0..config.bots)
            .map(|_| game.join(&PlayerName::default(), PlayerRole::Rival))
            .collect();
        // Their welcomes already show them all.
        game.take_events();

        let mut arena = Self {
            game,
            rivals: Vec::new(),
        };
        let mut quirk = config.quirk;
        let rival = |welcome| {
            let bot = Bot::new(config.skill, dice.next_u64()).with_exploit(quirk.take());
            (Session::new(welcome, arena.game.world().clone(), 0.0), bot)
        };
        arena.rivals = ids
            .into_iter()
            .filter_map(|id| arena.welcome(id))
            .map(rival)
            .collect();
        arena
    }

    pub(crate) fn welcome(&self, you: PlayerId) -> Option<Welcome> {
        let (avatar, scoreboard) = (
            self.game.avatars().get(&you)?,
            self.game.scoreboard().clone(),
        );
        let (seed, tick) = (self.game.world().seed().clone(), self.game.now());
        Some(Welcome {
            you,
            seed,
            board: scoreboard,
            tick,
            epoch: avatar.epoch,
            body: avatar.body,
        })
    }

    pub(crate) fn tick(&mut self) {
        self.game.tick();
        let now = self.game.now().seconds();
        for (session, bot) in &mut self.rivals {
            session.advance(now, |session, now| bot.input(session, now));
        }
        if !self.rivals.is_empty() && self.game.now().0.is_multiple_of(TICKS_PER_DATAGRAM) {
            let survey = Survey::of(&self.game);
            for (session, _) in &mut self.rivals {
                survey
                    .snapshot(session.player_id())
                    .inspect(|(it, _)| session.receive_snapshot(it, now));
            }
            for (session, _) in &self.rivals {
                self.game
                    .receive(session.player_id(), &session.input_packet(), 0);
            }
        }
    }

    /// What has happened since the last call, which the rivals are told on the way.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        let events = self.game.take_events();
        self.rivals
            .retain(|(session, _)| self.game.scoreboard().is_present(session.player_id()));
        for (session, _) in &mut self.rivals {
            events.iter().for_each(|event| session.receive_event(event));
            if session.world().seed() != self.game.world().seed() {
                session.set_world(self.game.world().clone());
            }
        }
        events
    }
}
