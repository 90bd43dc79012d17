//! A game with the server's own bots in it.
//!
//! Each rival is a whole client without a socket: it has a session, is sent the same snapshots and
//! events as anyone, and answers with input packets.

use korok_shared::{
    bot::Bot,
    math::Dice,
    protocol::{Event, Name, PlayerId, Role, Welcome},
    session::Session,
    time::TICKS_PER_DATAGRAM,
    world::{Seed, World},
};

use crate::{Config, game::Game, replication};

pub(crate) struct Arena {
    pub game: Game,
    pub seed: Seed,
    pub world: World,
    rivals: Vec<(Session, Bot)>,
}

impl Arena {
    /// `luck` decides where koroks hide and what the bots fancy.
    pub(crate) fn new(config: &Config, luck: u64) -> Self {
        let seed = config.seed.clone().unwrap_or_else(Seed::random);
        let world = World::new(&seed);
        let mut dice = Dice::new(&[luck]);
        let mut game = Game::new(world.clone(), config.goal, config.hour, dice.bits());
        let ids: Vec<_> =
            (0..config.bots).map(|_| game.join(&Name::default(), Role::Rival)).collect();
        // Their welcomes already show them all.
        game.take_events();

        let mut arena = Self { game, seed, world, rivals: Vec::new() };
        let mut quirk = config.quirk;
        let rival = |welcome| {
            let bot = Bot::new(config.skill, dice.bits()).with_quirk(quirk.take());
            (Session::new(welcome, arena.world.clone(), 0.0), bot)
        };
        arena.rivals = ids.into_iter().filter_map(|id| arena.welcome(id)).map(rival).collect();
        arena
    }

    pub(crate) fn welcome(&self, you: PlayerId) -> Option<Welcome> {
        let snapshot = replication::snapshot(&self.game, you)?;
        Some(Welcome { you, seed: self.seed.clone(), board: self.game.board().clone(), snapshot })
    }

    /// Whether snapshots go out in this tick.
    pub(crate) fn is_sending(&self) -> bool {
        self.game.now().0.is_multiple_of(TICKS_PER_DATAGRAM)
    }

    pub(crate) fn tick(&mut self) {
        self.game.tick();
        let (now, is_sending) = (self.game.now().seconds(), self.is_sending());
        for (session, bot) in &mut self.rivals {
            session.advance(now, |session, now| bot.input(session, now));
            if is_sending && let Some(snapshot) = replication::snapshot(&self.game, session.me()) {
                session.receive_snapshot(&snapshot, now);
                self.game.receive(session.me(), &session.input_packet(), 0);
            }
        }
    }

    /// What has happened since the last call, which the rivals are told on the way.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        let events = self.game.take_events();
        for (session, _) in &mut self.rivals {
            events.iter().for_each(|event| session.receive_event(event));
        }
        events
    }
}
