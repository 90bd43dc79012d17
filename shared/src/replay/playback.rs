//! Works out what a replay shows at any time, from nothing but the replay. Seeking is therefore the
//! same as playing, in either direction.

use std::collections::BTreeSet;

use glam::DVec3;

use super::{
    FRAMES_PER_SECOND, Moment, MomentKind, Replay, ReplayPlayer, Subject, Track, dequantize_yaw,
    scenery::Standing,
};
use crate::{
    climate::{Season, Weather},
    math::angle_difference,
    movement::{Gust, Stance},
    protocol::{
        Cue, Event, KorokId, Outfit, PlayerId, PlayerName,
        party::{Catch, KorokSource, LooseKorok, PartyEvent, PuzzleKind},
    },
    session::{HideView, PartyView, Pose, SeenGust},
    time::{TICKS_PER_SECOND, Tick},
    world::Seed,
};

/// A frame has no more than this many of each kind of thing, whatever a file holds.
const MAX_SHOWN: usize = 64;
/// A gust has faded by this age.
const GUST_SECONDS: f64 = 2.0;

/// What a replay shows at one time. A [`PlayerId`] is the player's index, and a game time is the
/// time since the hunt began.
#[derive(Default)]
#[allow(missing_docs, reason = "the fields are those of a session's views")]
pub struct ReplayFrame {
    pub hour: f64,
    pub weather: Weather,
    pub players: Vec<(PlayerId, Pose)>,
    pub koroks: Vec<(KorokId, Pose)>,
    pub cues: Vec<Cue<DVec3>>,
    pub party: PartyView,
    pub hide: HideView,
    /// The players who are still hiding.
    pub hiders: BTreeSet<PlayerId>,
    /// The score of each player, by index.
    pub scores: Vec<u8>,
}

impl Replay {
    /// The seed of the round's world.
    pub fn seed(&self) -> Seed {
        self.header.seed.clone().into()
    }

    /// The round's season.
    pub fn season(&self) -> Season {
        self.header.season.parse().unwrap_or_default()
    }

    /// What there is to see at a time since the hunt began.
    pub fn frame_at(&self, seconds: f64) -> ReplayFrame {
        let header = &self.header;
        let seconds_of_hunt = seconds.min(header.seconds);
        let hiders = (0..)
            .zip(&self.players)
            .filter(|(_, player)| player.is_hider);
        let mut frame = ReplayFrame {
            hour: (header.start_hour + seconds_of_hunt / header.seconds_per_hour).rem_euclid(24.0),
            weather: Weather::at(&self.seed(), header.start_seconds + seconds),
            hiders: hiders.map(|(index, _)| PlayerId(index)).collect(),
            scores: vec![0; self.players.len()],
            ..ReplayFrame::default()
        };
        for (track, pose) in self
            .tracks
            .iter()
            .filter_map(|track| Some((track, self.pose_on(track, seconds)?)))
        {
            match track.subject {
                Subject::Player(index) if frame.players.len() < MAX_SHOWN => {
                    frame.players.push((PlayerId(index.into()), pose));
                }
                Subject::Korok(id)
                    if frame.koroks.len() < MAX_SHOWN && seconds < header.seconds =>
                {
                    frame.koroks.push((KorokId(id), pose));
                }
                _ => {}
            }
        }
        for (serial, moment) in (0..)
            .zip(&self.moments)
            .take_while(|(_, moment)| moment.seconds() <= seconds)
        {
            self.apply_moment(serial, moment, seconds, &mut frame);
        }
        frame
            .party
            .state
            .loose
            .retain(|_, loose| seconds < loose.returns_at().seconds());
        if seconds < header.seconds {
            self.add_scenery(seconds, &mut frame);
        }
        frame
    }

    /// Where one player was at a time, if that is known.
    pub fn pose_of(&self, player: u16, seconds: f64) -> Option<Pose> {
        let mut tracks = self
            .tracks
            .iter()
            .filter(|track| track.subject == Subject::Player(player));
        tracks.find_map(|track| self.pose_on(track, seconds))
    }

    /// The event that a client would have been sent for a moment, if it needs one to be drawn.
    pub fn event_of(&self, moment: &Moment) -> Option<Event> {
        let id = |index: u16| PlayerId(index.into());
        let (player, position) = (id(moment.player), self.header.to_position(moment.position));
        let tick = Tick((moment.seconds() * TICKS_PER_SECOND as f64) as u64);
        let event = match moment.kind {
            MomentKind::Catch { korok, victim } => PartyEvent::Caught(Catch {
                player,
                korok: KorokId(korok),
                companion: None,
                source: victim.map_or(KorokSource::Puzzle(PuzzleKind::Golden), |victim| {
                    KorokSource::Loose(id(victim))
                }),
                hinted: false,
                position,
                tick,
            }),
            MomentKind::Shove { target } => PartyEvent::Shoved {
                by: player,
                target: id(target),
            },
            MomentKind::Knock { korok, owner, to } => {
                let to = self.header.to_position(to);
                let loose = LooseKorok {
                    owner: id(owner),
                    by: player,
                    from: position,
                    to,
                    since: tick,
                    is_touched: false,
                };
                PartyEvent::KnockedLoose(KorokId(korok), loose)
            }
            MomentKind::Gust { .. } | MomentKind::Found { .. } => return None,
        };
        Some(event.into())
    }

    /// Interpolates a track. One that lasts to the end of the round holds its last pose after that.
    fn pose_on(&self, track: &Track, seconds: f64) -> Option<Pose> {
        let rate = f64::from(FRAMES_PER_SECOND);
        let last = track.samples.len().checked_sub(1)?;
        let offset = seconds * rate - f64::from(track.first_frame);
        let lasts_to_the_end =
            (f64::from(track.first_frame) + last as f64) / rate > self.header.seconds - 1.0;
        if offset < 0.0 || (offset >= (last + 1) as f64 && !lasts_to_the_end) {
            return None;
        }
        let [from, to] =
            [0, 1].map(|step| track.samples[(offset as usize).saturating_add(step).min(last)]);
        let [start, end] = [from, to].map(|sample| self.header.to_position(sample.position));
        let yaw = dequantize_yaw(from.yaw);
        Some(Pose {
            position: start.lerp(end, offset.fract()),
            velocity: (end - start) * rate,
            yaw: yaw + angle_difference(yaw, dequantize_yaw(to.yaw)) * offset.fract(),
            pitch: 0.0,
            stance: Stance::ALL
                .get(usize::from(from.stance))
                .copied()
                .unwrap_or(Stance::Standing),
        })
    }

    fn apply_moment(&self, serial: u64, moment: &Moment, seconds: f64, frame: &mut ReplayFrame) {
        let mut add_to_score = |player: Option<u16>, change: i8| {
            if let Some(score) = player.and_then(|index| frame.scores.get_mut(usize::from(index))) {
                *score = score.saturating_add_signed(change);
            }
        };
        let player = PlayerId(moment.player.into());
        match moment.kind {
            MomentKind::Catch { victim, .. } => {
                add_to_score(Some(moment.player), 1);
                add_to_score(victim, -1);
            }
            MomentKind::Found { seeker } => {
                add_to_score(seeker, 1);
                frame.hiders.remove(&player);
            }
            MomentKind::Gust { yaw }
                if seconds - moment.seconds() < GUST_SECONDS
                    && frame.party.gusts.len() < MAX_SHOWN =>
            {
                let gust = Gust {
                    origin: self.header.to_position(moment.position),
                    yaw: dequantize_yaw(yaw),
                };
                frame.party.gusts.push_back(SeenGust {
                    serial,
                    player,
                    gust,
                    seconds: moment.seconds(),
                });
            }
            _ => {}
        }
        if let Some(event) = self.event_of(moment) {
            frame.party.state.apply(&event);
        }
    }

    fn add_scenery(&self, seconds: f64, frame: &mut ReplayFrame) {
        let number = (seconds * f64::from(FRAMES_PER_SECOND)) as u32;
        let present = self
            .scenery
            .iter()
            .filter(|scenery| (scenery.first_frame..=scenery.last_frame).contains(&number));
        for standing in present
            .filter_map(|scenery| scenery.thing.to_standing(&self.header))
            .take(4 * MAX_SHOWN)
        {
            match standing {
                Standing::Cue(cue) => frame.cues.push(cue),
                Standing::Puzzle(puzzle) => {
                    frame.party.puzzles.insert(puzzle.id, puzzle);
                }
                Standing::Beacon(id, beacon) => {
                    frame.party.state.beacons.insert(id, beacon);
                }
                Standing::Disguise(id, disguise) => {
                    frame.hide.disguises.insert(id, disguise);
                }
            }
        }
    }
}

impl ReplayPlayer {
    /// The player's name, which is safe to show.
    pub fn name(&self) -> PlayerName {
        self.name.clone().into()
    }

    /// What the player wore. Anything that this release lacks is replaced.
    pub fn outfit(&self) -> Outfit {
        let [hat, cloak, glider] = &self.outfit;
        let usual = Outfit::for_colour(self.colour);
        Outfit {
            hat: hat.parse().unwrap_or(usual.hat),
            cloak: cloak.parse().unwrap_or(usual.cloak),
            glider: glider.parse().unwrap_or(usual.glider),
        }
    }
}
