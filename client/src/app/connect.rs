//! Starts a room or a server in this process if a game needs one, and begins connecting.

use std::{
    io,
    sync::{Arc, mpsc::Receiver},
};

use korok_server::RoomOptions;
use korok_shared::{
    bot::BotSkill,
    daily::Day,
    protocol::Invite,
    replay::Replay,
    rules::RuleSet,
    world::{Seed, World},
};

use super::observer::GameObserver;
use crate::{
    audio::Audio,
    net::{ConnectAttempt, ConnectOptions, Destination, LocalRoom},
    platform::{HostConfig, HostedGame},
    profile::Profile,
};

const SOLO_BOT_COUNT: u8 = 3;

/// A game that the player wants to be in.
#[derive(Clone)]
pub(crate) enum GameRequest {
    /// A race against bots alone.
    Solo,
    /// A day's hunt, against a friend's run if there is one, and else the player's own best.
    Daily(Day, Option<Arc<Replay>>),
    /// A world to roam alone.
    Explore,
    /// A game for friends, on a server with this configuration.
    Host(HostConfig),
    /// Someone else's game, by its invite and its password, which is empty for none.
    Join(Invite, String),
}

/// A game that has been asked for, and has not yet answered. Dropping this gives up.
pub(super) struct PendingConnection {
    pub attempt: ConnectAttempt,
    pub host: GameHost,
    pub request: GameRequest,
    pub replays: Receiver<Replay>,
}

/// What runs a game.
pub(super) enum GameHost {
    /// A room in this process, for a game that is played alone.
    LocalRoom(LocalRoom),
    /// A server in this process, for a game with friends.
    OwnServer(HostedGame),
    /// Someone else's server.
    Elsewhere,
}

/// What is needed to start a game, besides the request itself.
pub(super) struct StartContext<'a> {
    pub options: ConnectOptions,
    pub profile: &'a Profile,
    pub audio: Audio,
    /// The world for a game that is played alone. `None` asks for a random one.
    pub private_seed: Option<Seed>,
    pub is_beginner: bool,
}

impl PendingConnection {
    pub(super) fn start(request: GameRequest, context: StartContext<'_>) -> anyhow::Result<Self> {
        let mut options = context.options;
        let (destination, host) = match &request {
            GameRequest::Solo => {
                start_local_room(context.private_seed, SOLO_BOT_COUNT, context.is_beginner)?
            }
            GameRequest::Daily(day, _) => {
                let room = LocalRoom::start_solo(korok_server::daily::room_options(*day))?;
                (Destination::Local(room.clone()), GameHost::LocalRoom(room))
            }
            GameRequest::Explore => start_local_room(context.private_seed, 0, false)?,
            GameRequest::Host(config) => {
                let server = HostedGame::start(config, options.key.clone(), options.name.clone())?;
                options.dialler = server.dialler();
                let destination = Destination::Remote(server.local_invite());
                (destination, GameHost::OwnServer(server))
            }
            GameRequest::Join(invite, password) => {
                let invite = context.profile.with_known_fingerprint(invite.clone())?;
                options.password.clone_from(password);
                (Destination::Remote(invite), GameHost::Elsewhere)
            }
        };
        let (make_observer, replays) = GameObserver::prepare(context.audio);
        let attempt = ConnectAttempt::start(destination, options, make_observer)?;
        Ok(Self {
            attempt,
            host,
            request,
            replays,
        })
    }
}

fn start_local_room(
    seed: Option<Seed>,
    bot_count: u8,
    is_beginner: bool,
) -> io::Result<(Destination, GameHost)> {
    let world = World::new(&seed.unwrap_or_else(Seed::random));
    let mut options = RoomOptions::new(world, fastrand::u64(..));
    options.choose_rules(RuleSet::Party);
    options.bots = bot_count;
    if is_beginner {
        options.bot_skill = BotSkill::Easy;
        options.is_first_race = true;
    }
    let room = LocalRoom::start_solo(options)?;
    Ok((Destination::Local(room.clone()), GameHost::LocalRoom(room)))
}
