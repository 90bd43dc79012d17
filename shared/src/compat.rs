//! The names that release 0.1.0 made public, and that have since changed.
//!
//! Programs written against that release keep compiling. Nothing in this project uses these names.
//! Items that the release hid from its documentation were not public, and need not be here.
//!
//! Each module here is re-exported by the public module of the same name. A type or a constant is
//! aliased with `pub use`, because a `type` alias cannot be used as a tuple struct's constructor or
//! to import an enum's variants. A function or a method has a deprecated forwarder.

pub(crate) mod bot {
    pub use crate::bot::{BotExploit as Quirk, BotSkill as Skill};
}

pub(crate) mod codec {
    pub use crate::protocol::codec::MalformedMessage as Malformed;
}

#[cfg(feature = "native")]
pub(crate) mod files {
    use std::path::{Path, PathBuf};

    use crate::files::{
        ConfigError, ConfigFile, FileError, home_folder, is_home_overridden, write_atomically,
    };
    pub use crate::files::{ConfigError as Mistake, ConfigFile as Sheet, SavedFile as Saved};

    /// The earlier name of [`home_folder`].
    #[deprecated(since = "0.2.0", note = "use `home_folder`")]
    pub fn home() -> Result<PathBuf, FileError> {
        home_folder()
    }

    /// The earlier name of [`is_home_overridden`].
    #[deprecated(since = "0.2.0", note = "use `is_home_overridden`")]
    pub fn is_home_moved() -> bool {
        is_home_overridden()
    }

    /// The earlier name of [`write_atomically`].
    #[deprecated(since = "0.2.0", note = "use `write_atomically`")]
    pub fn replace(path: &Path, contents: &str) -> Result<(), FileError> {
        write_atomically(path, contents)
    }

    impl ConfigFile {
        /// The earlier name of [`Self::into_errors`].
        #[deprecated(since = "0.2.0", note = "use `into_errors`")]
        pub fn mistakes(self) -> Vec<ConfigError> {
            self.into_errors()
        }
    }
}

pub(crate) mod limits {
    pub use crate::protocol::limits::{
        MAX_CLIENT_MESSAGE_BYTES as MAX_REQUEST_BYTES,
        MAX_INTERPOLATION_DELAY_TICKS as MAX_DELAY_TICKS,
        MAX_SERVER_MESSAGE_BYTES as MAX_REPLY_BYTES, RECONNECT_GRACE_PERIOD as PLACE_KEPT,
    };
    use crate::rules::Rules;

    /// The handicaps of the classic rules.
    #[deprecated(since = "0.2.0", note = "use `Rules::handicap_range`")]
    pub const HANDICAPS: std::ops::RangeInclusive<i8> = Rules::CLASSIC.handicap_range();
}

pub(crate) mod math {
    use glam::DVec2;

    pub use crate::math::Rng as Dice;
    use crate::math::{Rng, angle_difference, direction_to_yaw, golden_spiral, yaw_to_direction};

    /// The earlier name of [`yaw_to_direction`].
    #[deprecated(since = "0.2.0", note = "use `yaw_to_direction`")]
    pub fn heading(yaw: f64) -> DVec2 {
        yaw_to_direction(yaw)
    }

    /// The earlier name of [`direction_to_yaw`].
    #[deprecated(since = "0.2.0", note = "use `direction_to_yaw`")]
    pub fn yaw_of(direction: DVec2) -> f64 {
        direction_to_yaw(direction)
    }

    /// The earlier name of [`angle_difference`].
    #[deprecated(since = "0.2.0", note = "use `angle_difference`")]
    pub fn turn_between(from: f64, to: f64) -> f64 {
        angle_difference(from, to)
    }

    /// The earlier name of [`golden_spiral`].
    #[deprecated(since = "0.2.0", note = "use `golden_spiral`")]
    pub fn spiral(index: u32, spacing: f64) -> DVec2 {
        golden_spiral(index, spacing)
    }

    impl Rng {
        /// The earlier name of [`Self::next_u64`].
        #[deprecated(since = "0.2.0", note = "use `next_u64`")]
        pub fn bits(&mut self) -> u64 {
            self.next_u64()
        }

        /// The earlier name of [`Self::next_f64`].
        #[deprecated(since = "0.2.0", note = "use `next_f64`")]
        pub fn unit(&mut self) -> f64 {
            self.next_f64()
        }

        /// The earlier name of [`Self::range`].
        #[deprecated(since = "0.2.0", note = "use `range`")]
        pub fn between(&mut self, low: f64, high: f64) -> f64 {
            self.range(low, high)
        }
    }
}

pub(crate) mod movement {
    use glam::{DQuat, DVec2};

    pub use crate::movement::ViewAngles as Look;
    use crate::{
        movement::{Body, Input, view_rotation},
        rules::Rules,
        world::World,
    };

    /// The speed of a run under the classic rules, in metres per second.
    #[deprecated(since = "0.2.0", note = "use `Rules::run_speed`")]
    pub const RUN_SPEED: f64 = Rules::CLASSIC.run_speed;

    /// The earlier name of [`view_rotation`].
    #[deprecated(since = "0.2.0", note = "use `view_rotation`")]
    pub fn orientation(yaw: f64, pitch: f64) -> DQuat {
        view_rotation(yaw, pitch)
    }

    impl Body {
        /// Calls [`Self::simulate`] with the classic rules.
        #[deprecated(since = "0.2.0", note = "use `simulate`")]
        pub fn step(&mut self, input: Input, world: &World) {
            self.simulate(input, &Rules::CLASSIC, world);
        }

        /// The earlier name of [`Self::interaction_progress`].
        #[deprecated(since = "0.2.0", note = "use `interaction_progress`")]
        pub fn effort(&self) -> f64 {
            self.interaction_progress()
        }
    }

    impl Input {
        /// The earlier name of [`Self::quantize_stick`].
        #[deprecated(since = "0.2.0", note = "use `quantize_stick`")]
        pub fn stick_from(push: DVec2) -> [i8; 2] {
            Self::quantize_stick(push)
        }
    }
}

pub(crate) mod protocol {
    use glam::DVec3;

    pub use crate::protocol::{
        ChatMessage as Chat, CloseCode as Remedy, DisconnectReason as Farewell,
        HelloIntent as Intent, HidingKind as Hiding, InputStep as Step, JoinRequest as Join,
        LAN_FINGERPRINT_KEY as LAN_FINGERPRINT, LAN_SERVICE_TYPE as LAN_SERVICE,
        MovementEpoch as Epoch, PlayerName as Name, PlayerRole as Role, PlayerRoute as Route,
        QuantizedLook as Glance, QuantizedPosition as Place, RaceOutcome as Outcome,
        RacePhase as Phase, Scoreboard as Board, SensorLevel as Warmth, ServerAddress as Address,
        ServerStatus as Status, WinRecord as Record, WrappedCounter as Wrapped,
    };
    use crate::protocol::{
        CloseCode, Cue, DisconnectReason, Event, HidingKind, Hint, InviteError, Player, PlayerName,
        QuantizedPosition, RacePhase, Scoreboard, SensorLevel, ServerAddress, Welcome,
        WrappedCounter, codec::MalformedMessage, sanitize_line,
    };

    /// The earlier name of [`sanitize_line`].
    #[deprecated(since = "0.2.0", note = "use `sanitize_line`")]
    pub fn printable(text: &str) -> String {
        sanitize_line(text)
    }

    impl<Position> Cue<Position> {
        /// The earlier name of [`Self::with_position`].
        #[deprecated(since = "0.2.0", note = "use `with_position`")]
        pub fn at<Other>(&self, position: Other) -> Cue<Other> {
            self.with_position(position)
        }

        /// The earlier name of [`Self::shake_strength`].
        #[deprecated(since = "0.2.0", note = "use `shake_strength`")]
        pub fn stirring(&self, seconds: f64) -> f64 {
            self.shake_strength(seconds)
        }
    }

    impl DisconnectReason {
        /// The earlier name of [`Self::close_code`].
        #[deprecated(since = "0.2.0", note = "use `close_code`")]
        pub fn remedy(&self) -> CloseCode {
            self.close_code()
        }
    }

    impl Event {
        /// The earlier name of [`Self::validated`].
        #[deprecated(since = "0.2.0", note = "use `validated`")]
        pub fn checked(self) -> Result<Self, MalformedMessage> {
            self.validated()
        }
    }

    impl HidingKind {
        /// The earlier name of [`Self::cue_range_metres`].
        #[deprecated(since = "0.2.0", note = "use `cue_range_metres`")]
        pub fn radius(self) -> f64 {
            self.cue_range_metres()
        }

        /// The earlier name of [`Self::as_str`].
        #[deprecated(since = "0.2.0", note = "use `as_str`")]
        pub fn word(self) -> &'static str {
            self.as_str()
        }
    }

    impl Hint {
        /// The earlier name of [`Self::from_yaw`].
        #[deprecated(since = "0.2.0", note = "use `from_yaw`")]
        pub fn towards(yaw: f64) -> Self {
            Self::from_yaw(yaw)
        }
    }

    impl PlayerName {
        /// The earlier name of [`Self::looks_like`].
        #[deprecated(since = "0.2.0", note = "use `looks_like`")]
        pub fn is_like(&self, other: &Self) -> bool {
            self.looks_like(other)
        }

        /// The earlier name of [`Self::made_unique`].
        #[deprecated(since = "0.2.0", note = "use `made_unique`")]
        pub fn unlike<'a>(&self, taken: impl Iterator<Item = &'a Self>, choice: usize) -> Self {
            self.made_unique(taken, choice)
        }
    }

    impl QuantizedPosition {
        /// The earlier name of [`Self::quantize`].
        #[deprecated(since = "0.2.0", note = "use `quantize`")]
        pub fn of(position: DVec3) -> Self {
            Self::quantize(position)
        }

        /// The earlier name of [`Self::dequantize`].
        #[deprecated(since = "0.2.0", note = "use `dequantize`")]
        pub fn position(self) -> DVec3 {
            self.dequantize()
        }
    }

    impl RacePhase {
        /// The earlier name of [`Self::countdown_number`].
        #[deprecated(since = "0.2.0", note = "use `countdown_number`")]
        pub fn count(&self, now: f64) -> Option<u8> {
            self.countdown_number(now)
        }

        /// The earlier name of [`Self::as_str`].
        #[deprecated(since = "0.2.0", note = "use `as_str`")]
        pub fn word(&self) -> &'static str {
            self.as_str()
        }
    }

    impl Scoreboard {
        /// The earlier name of [`Self::koroks_needed`].
        #[deprecated(since = "0.2.0", note = "use `koroks_needed`")]
        pub fn needs(&self, player: &Player) -> u8 {
            self.koroks_needed(player)
        }

        /// Calls [`Self::hour_of_day`] with the classic rules.
        #[deprecated(since = "0.2.0", note = "use `hour_of_day`")]
        pub fn hour(&self, now: f64) -> f64 {
            self.hour_of_day(&crate::rules::Rules::CLASSIC, now)
        }
    }

    impl SensorLevel {
        /// The earlier name of [`Self::from_distance`].
        #[deprecated(since = "0.2.0", note = "use `from_distance`")]
        pub fn at(metres: f64) -> Self {
            Self::from_distance(metres)
        }
    }

    impl ServerAddress {
        /// The earlier name of [`Self::parse_with_default_port`].
        #[deprecated(since = "0.2.0", note = "use `parse_with_default_port`")]
        pub fn parse_at(text: &str, port: u16) -> Result<Self, InviteError> {
            Self::parse_with_default_port(text, port)
        }
    }

    impl Welcome {
        /// The earlier name of [`Self::validated`].
        #[deprecated(since = "0.2.0", note = "use `validated`")]
        pub fn checked(self) -> Result<Self, MalformedMessage> {
            self.validated()
        }
    }

    impl WrappedCounter {
        /// The earlier name of [`Self::from_count`].
        #[deprecated(since = "0.2.0", note = "use `from_count`")]
        pub fn of(count: u64) -> Self {
            Self::from_count(count)
        }

        /// The earlier name of [`Self::expand_near`].
        #[deprecated(since = "0.2.0", note = "use `expand_near`")]
        pub fn near(self, known: u64) -> u64 {
            self.expand_near(known)
        }
    }
}

mod session {
    use crate::{
        protocol::{PlayerId, Scoreboard},
        session::Session,
        time::Tick,
        world::World,
    };

    impl Session {
        /// The earlier name of [`Self::player_id`].
        #[deprecated(since = "0.2.0", note = "use `player_id`")]
        pub fn me(&self) -> PlayerId {
            self.player_id()
        }

        /// The earlier name of [`Self::scoreboard`].
        #[deprecated(since = "0.2.0", note = "use `scoreboard`")]
        pub fn board(&self) -> &Scoreboard {
            self.scoreboard()
        }

        /// The earlier name of [`Self::correction_count`].
        #[deprecated(since = "0.2.0", note = "use `correction_count`")]
        pub fn corrections(&self) -> u64 {
            self.correction_count()
        }

        /// The earlier name of [`Self::interpolation_delay_seconds`].
        #[deprecated(since = "0.2.0", note = "use `interpolation_delay_seconds`")]
        pub fn delay(&self) -> f64 {
            self.interpolation_delay_seconds()
        }

        /// The earlier name of [`Self::newest_snapshot_tick`].
        #[deprecated(since = "0.2.0", note = "use `newest_snapshot_tick`")]
        pub fn newest(&self) -> Tick {
            self.newest_snapshot_tick()
        }

        /// The earlier name of [`Self::set_world`].
        #[deprecated(since = "0.2.0", note = "use `set_world`")]
        pub fn travel(&mut self, world: World) {
            self.set_world(world);
        }
    }
}

pub(crate) mod time {
    pub use crate::time::{
        DATAGRAM_INTERVAL_SECONDS as DATAGRAM_SECONDS, SubTick as Moment, TICK_DURATION as TICK,
    };
    use crate::time::{SubTick, Tick};

    impl SubTick {
        /// The earlier name of [`Self::from_seconds`].
        #[deprecated(since = "0.2.0", note = "use `from_seconds`")]
        pub fn at(seconds: f64) -> Self {
            Self::from_seconds(seconds)
        }

        /// The earlier name of [`Self::minus_ticks`].
        #[deprecated(since = "0.2.0", note = "use `minus_ticks`")]
        pub fn less(self, ticks: u64) -> Self {
            self.minus_ticks(ticks)
        }
    }

    impl Tick {
        /// The earlier name of [`Self::ticks_since`].
        #[deprecated(since = "0.2.0", note = "use `ticks_since`")]
        pub fn since(self, earlier: Self) -> u64 {
            self.ticks_since(earlier)
        }
    }
}

#[cfg(feature = "native")]
pub(crate) mod transport {
    use quinn::{Connection, RecvStream, SendStream};
    use serde::{Serialize, de::DeserializeOwned};

    pub use crate::{
        connection::TransportError as LinkError, transport::DialledConnection as Dialled,
    };
    use crate::{
        connection::{TransportError, encode_frame},
        protocol::{DisconnectReason, Hello, Invite, ServerStatus},
        transport::{
            DialledConnection, disconnect, query_status, random_secret, was_closed_by_player,
        },
    };

    #[doc(hidden)]
    pub use crate::transport::{
        SocketFactory as Network, SystemSockets as Internet, dial_with as dial_over,
    };

    /// The earlier name of [`encode_frame`].
    #[deprecated(since = "0.2.0", note = "use `encode_frame`")]
    pub fn frame<T: Serialize>(message: &T) -> Vec<u8> {
        encode_frame(message)
    }

    /// The earlier name of [`was_closed_by_player`].
    #[deprecated(since = "0.2.0", note = "use `was_closed_by_player`")]
    pub fn has_left(connection: &Connection) -> bool {
        was_closed_by_player(connection)
    }

    /// The earlier name of [`random_secret`].
    #[deprecated(since = "0.2.0", note = "use `random_secret`")]
    pub fn secret() -> u64 {
        random_secret()
    }

    /// The earlier name of [`disconnect`].
    #[deprecated(since = "0.2.0", note = "use `disconnect`")]
    pub fn send_off(connection: &Connection, reason: &DisconnectReason) {
        disconnect(connection, reason);
    }

    /// The earlier name of [`query_status`].
    #[deprecated(since = "0.2.0", note = "use `query_status`")]
    pub async fn status(invite: &Invite) -> Result<ServerStatus, TransportError> {
        query_status(invite).await
    }

    impl DialledConnection {
        /// The earlier name of [`Self::send_hello`].
        #[deprecated(since = "0.2.0", note = "use `send_hello`")]
        pub async fn greet<Answer: DeserializeOwned>(
            &self,
            hello: &Hello,
        ) -> Result<(Answer, SendStream, RecvStream), TransportError> {
            self.send_hello(hello).await
        }

        /// The earlier name of [`Self::close`].
        #[deprecated(since = "0.2.0", note = "use `close`")]
        pub async fn hang_up(&self) {
            self.close().await;
        }
    }

    impl TransportError {
        /// The earlier name of [`Self::is_transient`].
        #[deprecated(since = "0.2.0", note = "use `is_transient`")]
        pub fn is_passing(&self) -> bool {
            self.is_transient()
        }
    }
}

#[cfg(feature = "native")]
pub(crate) mod values {
    use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

    use crate::files::values::{parse_bool, parse_number};

    /// The earlier name of [`parse_number`].
    #[deprecated(since = "0.2.0", note = "use `parse_number`")]
    pub fn number<T: FromStr + PartialOrd + Display>(
        text: &str,
        range: &RangeInclusive<T>,
    ) -> Result<T, String> {
        parse_number(text, range)
    }

    /// The earlier name of [`parse_bool`].
    #[deprecated(since = "0.2.0", note = "use `parse_bool`")]
    pub fn switch(text: &str) -> Result<bool, String> {
        parse_bool(text)
    }
}

pub(crate) mod world {
    use glam::{DVec2, DVec3};

    #[cfg(feature = "native")]
    pub use crate::streaming::TileStreamer as Streamer;
    pub use crate::world::{BEACH_TOP_METRES as BEACH_TOP, RockFacet as Facet, TreeLimb as Limb};
    use crate::world::{Prop, TreeLimb, World};

    #[cfg(feature = "native")]
    impl crate::streaming::TileStreamer {
        /// The earlier name of [`Self::request`].
        #[deprecated(since = "0.2.0", note = "use `request`")]
        pub fn follow(&self, positions: Vec<DVec2>, clearing: Option<u32>) {
            self.request(positions, clearing);
        }
    }

    impl TreeLimb {
        /// The earlier name of [`Self::normal_and_distance`].
        #[deprecated(since = "0.2.0", note = "use `normal_and_distance`")]
        pub fn surface(&self, point: DVec3) -> (DVec3, f64) {
            self.normal_and_distance(point)
        }
    }

    impl World {
        /// The earlier name of [`Self::ground_point`].
        #[deprecated(since = "0.2.0", note = "use `ground_point`")]
        pub fn ground(&self, position: DVec2) -> DVec3 {
            self.ground_point(position)
        }

        /// The earlier name of [`Self::overlaps_sphere`].
        #[deprecated(since = "0.2.0", note = "use `overlaps_sphere`")]
        pub fn obstructs(&self, centre: DVec3, radius: f64) -> bool {
            self.overlaps_sphere(centre, radius)
        }

        /// The earlier name of [`Self::has_line_of_sight`].
        #[deprecated(since = "0.2.0", note = "use `has_line_of_sight`")]
        pub fn in_sight(&self, from: DVec3, to: DVec3) -> bool {
            self.has_line_of_sight(from, to)
        }

        /// The earlier name of [`Self::interactable_near`].
        #[deprecated(since = "0.2.0", note = "use `interactable_near`")]
        pub fn handle_near(&self, feet: DVec3) -> Option<Prop> {
            self.interactable_near(feet)
        }

        /// The earlier name of [`Self::load_around`].
        #[deprecated(since = "0.2.0", note = "use `load_around`")]
        pub fn stream(&self, positions: &[DVec2]) {
            self.load_around(positions);
        }
    }
}
