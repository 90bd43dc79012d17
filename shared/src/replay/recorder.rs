//! Records a round, from what a server knows or from what one client is told.
//!
//! Recording only adds to lists in memory. Whatever goes beyond a limit is left out.

use std::collections::BTreeMap;

use glam::DVec3;

use super::{
    FRAMES_PER_SECOND, Moment, MomentKind, Replay, ReplayHeader, ReplayPlayer, Sample, Scenery,
    Subject, Thing, Track,
    file::{MAX_FRAMES, MAX_ITEMS, MAX_PLAYERS, MAX_SAMPLES},
    quantize_yaw,
    scenery::Standing,
};
use crate::{
    climate::Season,
    movement::{Gust, Stance},
    protocol::{
        Contest, Event, KorokId, Outfit, PlayerId, RaceOutcome, RacePhase,
        matches::{MatchEvent, RoundResult},
        party::PartyEvent,
    },
    rules::Rules,
    session::Pose,
    world::Seed,
};

/// The movement of this many players is recorded: the first that were seen.
const MAX_TRACKED_PLAYERS: u16 = 32;

/// The round that is being recorded.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each field is named for its type")]
pub struct RoundContext<'a> {
    pub seed: &'a Seed,
    pub season: Season,
    pub rules: &'a Rules,
    pub contest: Contest<'a>,
    pub outfits: &'a BTreeMap<PlayerId, Outfit>,
}

/// What there is to be seen at one moment.
pub struct Observation {
    /// The players, with the most important first.
    pub players: Vec<(PlayerId, Pose)>,
    /// The koroks that are out in the open.
    pub koroks: Vec<(KorokId, Pose)>,
    /// Everything else.
    pub standing: Vec<Standing>,
}

/// A replay in the making.
pub struct Recorder {
    replay: Replay,
    next_frame: u32,
    sample_count: usize,
    player_indices: BTreeMap<PlayerId, u16>,
    /// The index of the track or the scenery that each thing had in the last frame.
    open_tracks: BTreeMap<Subject, usize>,
    open_scenery: BTreeMap<Thing, usize>,
}

impl Recorder {
    /// Starts to record a hunt, if one is under way.
    pub fn start(context: RoundContext<'_>) -> Option<Self> {
        let scoreboard = context.contest.scoreboard;
        let RacePhase::Hunt(start) = scoreboard.phase else {
            return None;
        };
        let header = ReplayHeader {
            seed: context.seed.to_string(),
            mode: context.contest.sides.mode.to_string(),
            rules: context.rules.set.to_string(),
            season: context.season.name().to_lowercase(),
            daily: None,
            clearing: scoreboard.clearing.into(),
            start_hour: scoreboard.start_hour.rem_euclid(24.0),
            seconds_per_hour: context.rules.seconds_per_hour_of_day,
            start_seconds: start.seconds(),
            seconds: 0.0,
            timed_out: false,
        };
        Some(Self {
            replay: Replay {
                header,
                players: Vec::new(),
                tracks: Vec::new(),
                moments: Vec::new(),
                scenery: Vec::new(),
            },
            next_frame: 0,
            sample_count: 0,
            player_indices: BTreeMap::new(),
            open_tracks: BTreeMap::new(),
            open_scenery: BTreeMap::new(),
        })
    }

    /// Whether this is the recording of the hunt in a context.
    pub fn is_of(&self, context: RoundContext<'_>) -> bool {
        matches!(context.contest.scoreboard.phase, RacePhase::Hunt(start) if start.seconds() == self.replay.header.start_seconds)
    }

    /// Whether a frame is due at a game time.
    pub fn is_due(&self, game_seconds: f64) -> bool {
        self.frame_at(game_seconds)
            .is_some_and(|frame| frame >= self.next_frame)
    }

    /// Adds a frame. If any have been missed, every track has a gap there.
    pub fn add_frame(
        &mut self,
        game_seconds: f64,
        observation: &Observation,
        context: RoundContext<'_>,
    ) {
        let Some(frame) = self
            .frame_at(game_seconds)
            .filter(|frame| *frame >= self.next_frame)
        else {
            return;
        };
        let mut open_tracks = std::mem::take(&mut self.open_tracks);
        if std::mem::replace(&mut self.next_frame, frame + 1) != frame {
            open_tracks.clear();
        }
        let mut poses = Vec::new();
        for (id, pose) in observation
            .players
            .iter()
            .filter(|(_, pose)| pose.stance != Stance::Flying)
        {
            let index = self
                .register(*id, context)
                .filter(|index| *index < MAX_TRACKED_PLAYERS);
            poses.extend(index.map(|index| (Subject::Player(index), pose)));
        }
        poses.extend(
            observation
                .koroks
                .iter()
                .map(|(id, pose)| (Subject::Korok(id.0), pose)),
        );
        for (subject, pose) in poses {
            self.add_sample(subject, pose, frame, open_tracks.get(&subject).copied());
        }
        self.add_scenery(&observation.standing, frame);
    }

    /// Adds an event that has happened since the last frame, if it is one that a replay shows.
    pub fn add_event(&mut self, event: &Event) {
        let index = |id: PlayerId| self.player_indices.get(&id).copied();
        if let Some(catch) = event.as_catch() {
            let victim = catch.victim().and_then(index);
            for korok in catch.koroks() {
                self.add_moment(
                    catch.player,
                    catch.position,
                    MomentKind::Catch {
                        korok: korok.0,
                        victim,
                    },
                );
            }
            return;
        }
        match *event {
            Event::Party(PartyEvent::Shoved { by, target }) => {
                if let Some(target) = index(target) {
                    self.add_moment(
                        by,
                        self.replay.header.origin(),
                        MomentKind::Shove { target },
                    );
                }
            }
            Event::Party(PartyEvent::KnockedLoose(korok, loose)) => {
                if let Some(owner) = index(loose.owner) {
                    let to = self.replay.header.to_point(loose.to);
                    self.add_moment(
                        loose.by,
                        loose.from,
                        MomentKind::Knock {
                            korok: korok.0,
                            owner,
                            to,
                        },
                    );
                }
            }
            Event::Match(MatchEvent::HiderCaught {
                seeker,
                hider,
                position,
                ..
            }) => {
                let seeker = seeker.and_then(index);
                self.add_moment(hider, position, MomentKind::Found { seeker });
            }
            _ => {}
        }
    }

    /// Adds a gust. It comes apart from events, as a player is sent none for their own.
    pub fn add_gust(&mut self, player: PlayerId, gust: &Gust) {
        self.add_moment(
            player,
            gust.origin,
            MomentKind::Gust {
                yaw: quantize_yaw(gust.yaw),
            },
        );
    }

    /// Ends the recording with the round's result.
    pub fn finish(
        mut self,
        outcome: &RaceOutcome,
        result: &RoundResult,
        context: RoundContext<'_>,
    ) -> Replay {
        for (id, player) in &outcome.standings {
            if let Some(index) = self.register(*id, context) {
                let recorded = &mut self.replay.players[usize::from(index)];
                recorded.score = Some(player.score);
                recorded.has_won = result.winners.contains(id);
            }
        }
        self.replay.header.seconds = outcome
            .seconds()
            .min((MAX_FRAMES / FRAMES_PER_SECOND).into());
        self.replay.header.timed_out = outcome.timed_out;
        self.replay
    }

    fn frame_at(&self, game_seconds: f64) -> Option<u32> {
        let frame =
            (game_seconds - self.replay.header.start_seconds) * f64::from(FRAMES_PER_SECOND) + 1e-6;
        (0.0..f64::from(MAX_FRAMES))
            .contains(&frame)
            .then_some(frame as u32)
    }

    /// The index of a player, who is added to the replay if they are new to it.
    fn register(&mut self, id: PlayerId, context: RoundContext<'_>) -> Option<u16> {
        if !self.player_indices.contains_key(&id) && self.replay.players.len() < MAX_PLAYERS {
            let player = context.contest.scoreboard.players.get(&id)?;
            let outfit = context
                .outfits
                .get(&id)
                .copied()
                .unwrap_or(Outfit::for_colour(player.colour));
            self.player_indices
                .insert(id, self.replay.players.len() as u16);
            self.replay.players.push(ReplayPlayer {
                name: player.name.to_string(),
                colour: context
                    .contest
                    .sides
                    .badge_of(id)
                    .map_or(player.colour, |team| team.colour()),
                outfit: [
                    outfit.hat.to_string(),
                    outfit.cloak.to_string(),
                    outfit.glider.to_string(),
                ],
                is_hider: context.contest.is_hider(id),
                score: None,
                has_won: false,
            });
        }
        self.player_indices.get(&id).copied()
    }

    fn add_sample(&mut self, subject: Subject, pose: &Pose, frame: u32, open_track: Option<usize>) {
        let Replay { header, tracks, .. } = &mut self.replay;
        if self.sample_count == MAX_SAMPLES || tracks.len() == MAX_ITEMS {
            return;
        }
        let index = open_track.unwrap_or_else(|| {
            tracks.push(Track {
                subject,
                first_frame: frame,
                samples: Vec::new(),
            });
            tracks.len() - 1
        });
        tracks[index].samples.push(Sample {
            position: header.to_point(pose.position),
            yaw: quantize_yaw(pose.yaw),
            stance: pose.stance as u8,
        });
        self.sample_count += 1;
        self.open_tracks.insert(subject, index);
    }

    fn add_scenery(&mut self, standing: &[Standing], frame: u32) {
        let open = std::mem::take(&mut self.open_scenery);
        let Replay {
            header, scenery, ..
        } = &mut self.replay;
        let index_of = |id: PlayerId| self.player_indices.get(&id).copied();
        for thing in standing
            .iter()
            .filter_map(|standing| Thing::of(standing, header, index_of))
        {
            if let Some(&index) = open.get(&thing) {
                scenery[index].last_frame = frame;
                self.open_scenery.insert(thing, index);
            } else if scenery.len() < MAX_ITEMS {
                self.open_scenery.insert(thing.clone(), scenery.len());
                scenery.push(Scenery {
                    first_frame: frame,
                    last_frame: frame,
                    thing,
                });
            }
        }
    }

    fn add_moment(&mut self, player: PlayerId, position: DVec3, kind: MomentKind) {
        if let Some(&player) = self.player_indices.get(&player)
            && self.replay.moments.len() < MAX_ITEMS
        {
            let position = self.replay.header.to_point(position);
            self.replay.moments.push(Moment {
                frame: self.next_frame,
                player,
                position,
                kind,
            });
        }
    }
}
