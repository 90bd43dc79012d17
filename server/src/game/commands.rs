//! What players ask for, besides moving, and who may ask for it.

use std::time::Duration;

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    movement::Stance,
    protocol::{
        ChatMessage, Command, Event, PlayerId, PlayerName, PlayerRole,
        matches::{MatchCommand, MatchEvent},
    },
    time::TICKS_PER_SECOND,
    world::World,
};

use super::{Game, GameOutput};
use crate::rate_limit::Rate;

const SHOUT_INTERVAL_TICKS: u64 = TICKS_PER_SECOND;
/// The limit on chat messages, markers and changes of name from one player.
const PLAYER_CHAT_RATE: Rate = Rate {
    burst: 6,
    interval: Duration::from_millis(1200),
};
/// The limit on those from all players together, since every player is sent them all.
const TOTAL_CHAT_RATE: Rate = Rate {
    burst: 40,
    interval: Duration::from_millis(100),
};
/// How far from its player a marker may be.
const MAX_MARKER_METRES: f64 = 2000.0;

impl Game {
    /// Carries a command out, or ignores it if the player may not give it now.
    pub(super) fn handle_command(&mut self, id: PlayerId, command: Command) {
        let Some(player) = self.scoreboard.players.get(&id) else {
            return;
        };
        let is_host = player.role == PlayerRole::Host;
        let may_change_setup =
            is_host && !self.scoreboard.phase.is_race() && self.fixed_course_seed.is_none();
        match command {
            Command::Say(message) => self.chat(id, message),
            Command::Mark(position) => self.place_marker(id, position),
            Command::Shout => self.shout(id),
            Command::Kick(target) if is_host && target != id => self.kick(target),
            Command::Handicap(target, extra)
                if may_change_setup && self.rules.handicap_range().contains(&extra) =>
            {
                self.emit(Event::Handicapped(target, extra));
            }
            Command::Travel(seed) if may_change_setup => {
                self.next_world = Some(World::new(&seed));
                self.start_race();
            }
            Command::Match(command) => self.handle_match_command(id, command),
            Command::Dress(outfit, colour) => self.dress(id, outfit, colour),
            Command::Rename(name) if !self.scoreboard.is_racing(id) => self.rename(id, &name),
            command if !self.scoreboard.is_racing(id) => {
                self.handle_non_racer_command(id, &command);
            }
            _ => {}
        }
    }

    /// Handles the commands that are open only to a player who is not in a race.
    fn handle_non_racer_command(&mut self, id: PlayerId, command: &Command) {
        let start = self.start_position(id);
        let (Some(player), Some(avatar)) =
            (self.scoreboard.players.get(&id), self.avatars.get_mut(&id))
        else {
            return;
        };
        let is_race_on = self.scoreboard.phase.is_race();
        let position = avatar.body.position;
        let is_flying = avatar.body.stance == Stance::Flying;
        match *command {
            Command::Follow(target) => avatar.spectating = target,
            Command::Ready if is_race_on && !self.match_state.is_open_to_latecomers() => {}
            Command::Ready if is_race_on => {
                avatar.teleport(start, Stance::Standing);
                avatar.entered_at = self.now;
                self.emit(Event::Entered(id));
            }
            Command::Ready if !player.ready => self.emit(Event::Ready(id, true)),
            Command::Unready if player.ready => self.emit(Event::Ready(id, false)),
            Command::Fly(true) if !is_flying => avatar.teleport(position, Stance::Flying),
            Command::Fly(false) if is_flying && !is_race_on => {
                let ground = self.world.ground_point(position.xz());
                avatar.teleport(position.max(ground), Stance::Airborne);
            }
            _ => {}
        }
    }

    fn handle_match_command(&mut self, id: PlayerId, command: MatchCommand) {
        match command {
            MatchCommand::Emote(emote) => {
                if self.take_chat_token(id) {
                    self.emit(MatchEvent::Emoted(id, emote));
                }
            }
            _ if self.scoreboard.phase.is_race() || self.fixed_course_seed.is_some() => {}
            MatchCommand::Choose(setting) => self.ask_for_setting(id, setting),
            MatchCommand::PickTeam(team) => self.pick_team(id, team),
            MatchCommand::VoteForTwist(index) => self.vote_for_twist(id, index),
        }
    }

    fn chat(&mut self, id: PlayerId, message: ChatMessage) {
        if message.is_empty() {
            return;
        }
        if self.take_chat_token(id) {
            self.emit(Event::Said(Some(id), message));
        } else {
            self.notify(
                id,
                format!("Too many messages at once, so this was not sent: {message}"),
            );
        }
    }

    fn place_marker(&mut self, id: PlayerId, position: DVec3) {
        let avatar = self.avatars.get(&id);
        let is_in_range = avatar
            .is_some_and(|avatar| position.distance(avatar.body.position) < MAX_MARKER_METRES);
        if !is_in_range {
            return;
        }
        if self.take_chat_token(id) {
            self.show_marker(id, position);
        } else {
            self.notify(
                id,
                "Too many markers at once, so that one was not placed.".into(),
            );
        }
    }

    /// In a round with teams, a marker is for its player's own team. Spectators are one too.
    fn show_marker(&mut self, id: PlayerId, position: DVec3) {
        let event = Event::Marked(id, position);
        let sides = &self.match_state.sides;
        if self.scoreboard.phase.is_race() && !sides.members.is_empty() {
            let ids = self.avatars.keys().copied();
            let team = ids.filter(|other| sides.team_of(*other) == sides.team_of(id));
            self.outputs
                .push(GameOutput::EventFor(team.collect(), event));
        } else {
            self.emit(event);
        }
    }

    fn shout(&mut self, id: PlayerId) {
        if let Some(avatar) = self.avatars.get_mut(&id)
            && self.now >= avatar.next_shout_at
        {
            avatar.next_shout_at = self.now + SHOUT_INTERVAL_TICKS;
            self.emit(Event::Shouted(id));
        }
    }

    fn rename(&mut self, id: PlayerId, wanted: &PlayerName) {
        let name = self.unique_name(id, wanted);
        let player = self.scoreboard.players.get(&id);
        if player.is_none_or(|player| player.name == name) {
            return;
        }
        if self.take_chat_token(id) {
            self.emit(Event::Renamed(id, name));
        } else {
            self.notify(
                id,
                "Too many changes at once, so your name stays for now.".into(),
            );
        }
    }

    fn take_chat_token(&mut self, id: PlayerId) -> bool {
        let now = Duration::from_secs_f64(self.now.seconds());
        let Some(avatar) = self.avatars.get_mut(&id) else {
            return false;
        };
        avatar.chat_limit.try_take(PLAYER_CHAT_RATE, now)
            && self.chat_limit.try_take(TOTAL_CHAT_RATE, now)
    }

    fn notify(&mut self, id: PlayerId, text: String) {
        self.outputs.push(GameOutput::Notice(id, text.into()));
    }
}
