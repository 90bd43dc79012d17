//! Who is in the game: arriving, leaving, and losing the connection in between.

use korok_shared::{
    movement::Stance,
    protocol::{Event, Player, PlayerId, PlayerName, PlayerRole, RacePhase},
};

use super::{Avatar, Game};

impl Game {
    /// Admits someone who has no colour in mind.
    pub(crate) fn join(&mut self, name: &PlayerName, role: PlayerRole) -> PlayerId {
        self.admit(Player::new(name.clone(), self.free_colour(), role))
    }

    /// Their name and their colour are changed if someone has them already, but a bot gives way.
    pub(crate) fn admit(&mut self, mut player: Player) -> PlayerId {
        self.arrivals = self.arrivals.wrapping_add(1);
        let id = PlayerId(self.arrivals);
        match self
            .scoreboard
            .players
            .iter()
            .find(|(_, other)| other.colour == player.colour)
        {
            Some((
                &bot,
                Player {
                    role: PlayerRole::Rival,
                    ..
                },
            )) => self.emit(Event::Recoloured(bot, self.free_colour())),
            Some(_) => player.colour = self.free_colour(),
            None => {}
        }
        let names = self.scoreboard.players.values().map(|other| &other.name);
        player.name = player.name.made_unique(names, id.0 as usize * 7);
        player.watching = matches!(self.scoreboard.phase, RacePhase::Hunt(_));
        let stance = match self.scoreboard.phase {
            RacePhase::Lobby | RacePhase::Results(_) => Stance::Standing,
            RacePhase::Countdown(_) => Stance::Frozen,
            RacePhase::Hunt(_) => Stance::Flying,
        };
        self.avatars
            .insert(id, Avatar::new(self.start_of(id), stance));
        self.emit(Event::Joined(id, player));
        id
    }

    pub(crate) fn free_colour(&self) -> u8 {
        let is_free = |colour: &u8| {
            self.scoreboard
                .players
                .values()
                .all(|other| other.colour != *colour)
        };
        (0..=u8::MAX).find(is_free).unwrap_or_default()
    }

    /// A player has lost their connection, or has a new one, which knows nothing of the old steps.
    pub(crate) fn set_away(&mut self, id: PlayerId, away: bool) {
        let Some(avatar) = self.avatars.get_mut(&id) else {
            return;
        };
        avatar.teleport(avatar.body.position, avatar.body.stance);
        if self.scoreboard.is_present(id) == away {
            self.emit(Event::Away(id, away));
        }
    }

    pub(crate) fn leave(&mut self, id: PlayerId) {
        if self.avatars.remove(&id).is_some() {
            self.routes.remove(id);
            self.emit(Event::Left(id));
            self.abandon_if_deserted();
        }
    }
}
