//! Who is in the game: joining, leaving, and losing the connection in between.

use glam::DVec3;
use korok_shared::{
    math::yaw_to_direction,
    movement::Stance,
    protocol::{
        Event, Player, PlayerId, PlayerName, PlayerRole, RacePhase,
        matches::{MatchEvent, Setting},
    },
};

use super::{Avatar, Game, NewPlayer};

/// Players start on a circle of this radius round the centre of the clearing.
const START_RADIUS_METRES: f64 = 4.0;
/// Steps of about the golden angle spread any number of players evenly round that circle.
const START_STEP_RADIANS: f64 = 2.4;
/// Players who give no name are given names this far apart in the list of made-up ones.
const NAME_STRIDE: usize = 7;

impl Game {
    pub(super) fn join(&mut self, id: PlayerId, new: NewPlayer) {
        let earlier_id = new.earlier_id;
        self.add_player(id, new);
        if let Some(earlier_id) = earlier_id {
            self.restore_cup_score(id, earlier_id);
        }
        self.prepare_lobby();
    }

    /// Someone who arrives in a hunt, or once its teams are chosen, is a spectator.
    pub(super) fn add_player(&mut self, id: PlayerId, new: NewPlayer) {
        self.last_player_id = self.last_player_id.max(id);
        let colour = self.claim_colour(new.colour);
        let name = self.unique_name(id, &new.name);
        let stance = match self.scoreboard.phase {
            RacePhase::Lobby | RacePhase::Results(_) => Stance::Standing,
            RacePhase::Countdown(_) if self.match_state.sides.members.is_empty() => Stance::Frozen,
            RacePhase::Countdown(_) | RacePhase::Hunt(_) => Stance::Flying,
        };
        let player = Player {
            wins: new.wins,
            handicap: new.handicap,
            watching: stance == Stance::Flying,
            ..Player::new(name, colour, new.role)
        };
        self.avatars
            .insert(id, Avatar::new(self.start_position(id), stance));
        self.emit(Event::Joined(id, player));
    }

    /// Either change begins a new movement epoch, since a new connection knows no old steps.
    pub(super) fn change_connection(&mut self, id: PlayerId, is_connected: bool) {
        let Some(avatar) = self.avatars.get_mut(&id) else {
            return;
        };
        avatar.teleport(avatar.body.position, avatar.body.stance);
        avatar.known_puzzles.clear();
        self.forget_what_was_shown(id);
        if self.scoreboard.is_present(id) != is_connected {
            self.emit(Event::Away(id, !is_connected));
        }
    }

    pub(super) fn kick(&mut self, id: PlayerId) {
        if self.scoreboard.players.contains_key(&id) {
            self.emit(Event::Kicked(id));
            if self.own_bots.contains(&id) {
                let bots = self.match_state.settings.bots.saturating_sub(1);
                self.initial_settings.bots = self.initial_settings.bots.min(bots);
                self.emit(MatchEvent::Chosen(Setting::Bots(bots)));
            }
            self.leave(id);
        }
    }

    pub(super) fn leave(&mut self, id: PlayerId) {
        if !self.avatars.contains_key(&id) {
            return;
        }
        self.own_bots.retain(|bot| *bot != id);
        self.keep_cup_score(id);
        self.remove_player(id);
        // With no people left, the server's own bots do not race on by themselves.
        let mut players = self.scoreboard.players.values();
        if players.all(|player| player.role == PlayerRole::Rival) {
            self.return_to_lobby();
            self.restore_settings();
        } else if !self.scoreboard.phase.is_race() {
            self.count_proposals();
            self.prepare_lobby();
        }
    }

    pub(super) fn remove_player(&mut self, id: PlayerId) {
        self.avatars.remove(&id);
        self.routes.remove(id);
        self.emit(Event::Left(id));
    }

    pub(super) fn start_position(&self, id: PlayerId) -> DVec3 {
        let direction = yaw_to_direction(f64::from(id.0) * START_STEP_RADIANS);
        self.world
            .ground_point(self.scoreboard.clearing + direction * START_RADIUS_METRES)
    }

    /// Returns the name that a player gets, which no one else's can be mistaken for.
    pub(super) fn unique_name(&self, id: PlayerId, wanted: &PlayerName) -> PlayerName {
        let others = self
            .scoreboard
            .players
            .iter()
            .filter(|(other, _)| **other != id);
        let taken_names = others.map(|(_, other)| &other.name);
        wanted.made_unique(taken_names, id.0 as usize * NAME_STRIDE)
    }

    /// Returns the colour that a newcomer gets. A bot gives its colour up, and a person does not.
    pub(super) fn claim_colour(&mut self, wanted: Option<u8>) -> u8 {
        let colour = wanted.unwrap_or_else(|| self.free_colour());
        let mut players = self.scoreboard.players.iter();
        match players.find(|(_, player)| player.colour == colour) {
            None => colour,
            Some((&bot, holder)) if holder.role == PlayerRole::Rival => {
                self.emit(Event::Recoloured(bot, self.free_colour()));
                colour
            }
            Some(_) => self.free_colour(),
        }
    }

    fn free_colour(&self) -> u8 {
        let players = &self.scoreboard.players;
        let is_free = |colour: &u8| players.values().all(|player| player.colour != *colour);
        (0..=u8::MAX).find(is_free).unwrap_or_default()
    }
}
