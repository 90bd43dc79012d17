//! What players ask for, besides moving, and who may ask for it.

use std::time::Duration;

use glam::Vec3Swizzles;
use korok_shared::{
    movement::Stance,
    protocol::{Command, Event, PlayerId, PlayerRole, limits::HANDICAP_RANGE},
    time::TICKS_PER_SECOND,
    world::{Seed, World},
};

use super::Game;
use crate::rate_limit::Rate;

const SHOUT_INTERVAL_TICKS: u64 = TICKS_PER_SECOND;
/// Lines of chat and markers: from one player, and from everyone, since everyone is sent them all.
const TALK: Rate = Rate {
    burst: 6,
    interval: Duration::from_millis(1200),
};
const HUBBUB: Rate = Rate {
    burst: 40,
    interval: Duration::from_millis(100),
};
/// How far from its player a marker may be, in metres.
const MARKER_METRES: f64 = 2000.0;

impl Game {
    pub(crate) fn command(&mut self, id: PlayerId, command: Command) {
        let (Some(player), Some(avatar)) =
            (self.scoreboard.players.get(&id), self.avatars.get(&id))
        else {
            return;
        };
        let (is_host, feet) = (player.role == PlayerRole::Host, avatar.body.position);
        let is_between_races = !self.scoreboard.phase.is_race();
        match command {
            Command::Say(words) if !words.is_empty() => {
                if self.may_talk(id) {
                    self.emit(Event::Said(Some(id), words));
                } else {
                    let notice =
                        format!("Too many messages at once, so this was not sent: {words}");
                    self.notices.push((id, notice.into()));
                }
            }
            Command::Mark(at) if at.distance(feet) < MARKER_METRES => {
                if self.may_talk(id) {
                    self.emit(Event::Marked(id, at));
                } else {
                    let notice = "Too many markers at once, so that one was not placed.";
                    self.notices.push((id, notice.to_owned().into()));
                }
            }
            Command::Kick(whom) if is_host && whom != id => self.kick(whom),
            Command::Handicap(whom, extra)
                if is_host && is_between_races && HANDICAP_RANGE.contains(&extra) =>
            {
                self.emit(Event::Handicapped(whom, extra));
            }
            Command::Travel(seed) if is_host && is_between_races => {
                self.travel_to(&seed);
                self.begin_race();
            }
            command => self.command_avatar(id, &command),
        }
    }

    pub(crate) fn kick(&mut self, whom: PlayerId) {
        if self.scoreboard.players.contains_key(&whom) {
            self.emit(Event::Kicked(whom));
            self.leave(whom);
        }
    }

    /// Sets the world of the next race.
    pub(crate) fn travel_to(&mut self, seed: &Seed) {
        self.next_world = Some(World::new(seed));
    }

    fn may_talk(&mut self, id: PlayerId) -> bool {
        let now = Duration::from_secs_f64(self.now.seconds());
        self.avatars
            .get_mut(&id)
            .is_some_and(|it| it.chat_limit.try_take(TALK, now))
            && self.hubbub.try_take(HUBBUB, now)
    }

    fn command_avatar(&mut self, id: PlayerId, command: &Command) {
        let start = self.start_of(id);
        let (Some(player), Some(avatar)) =
            (self.scoreboard.players.get(&id), self.avatars.get_mut(&id))
        else {
            return;
        };
        let flying = avatar.body.stance == Stance::Flying;
        match *command {
            Command::Shout if self.now >= avatar.next_shout_at => {
                avatar.next_shout_at = self.now + SHOUT_INTERVAL_TICKS;
                self.emit(Event::Shouted(id));
            }
            _ if self.scoreboard.is_racing(id) => {}
            Command::Follow(whom) => avatar.spectating = whom,
            Command::Ready if self.scoreboard.phase.is_race() => {
                avatar.teleport(start, Stance::Standing);
                avatar.entered_at = self.now;
                self.emit(Event::Entered(id));
            }
            Command::Ready if !player.ready => self.emit(Event::Ready(id, true)),
            Command::Unready if player.ready => self.emit(Event::Ready(id, false)),
            Command::Fly(true) if !flying => avatar.teleport(avatar.body.position, Stance::Flying),
            Command::Fly(false) if flying && !self.scoreboard.phase.is_race() => {
                let ground = self.world.ground_point(avatar.body.position.xz());
                avatar.teleport(avatar.body.position.max(ground), Stance::Airborne);
            }
            _ => {}
        }
    }
}
