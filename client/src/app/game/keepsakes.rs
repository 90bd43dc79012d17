//! What a game leaves for the journal: koroks for the album, results and replays. It also has the
//! ghost of a daily hunt.

use std::sync::{Arc, mpsc::Receiver};

use glam::{DVec3, Vec3Swizzles};
use korok_assets::{
    album::{self, AlbumKorok, Circumstances, HIDER_SOURCE, UNLOCKS},
    daylight::Daylight,
};
use korok_server::RoomOptions;
use korok_shared::{
    climate::Weather,
    daily::Day,
    protocol::{Event, KorokId, PlayerId, PlayerRole, RaceOutcome, RacePhase, matches::MatchEvent},
    replay::Replay,
    rules::ModeKind,
};

use super::SessionState;
use crate::{
    app::connect::GameRequest,
    journal::{Change, DailyResult, Find, PlayedRound, Progress, ReplayLibrary, today},
    scene::SceneHunter,
};

/// A korok is said to have been found near a landmark within this distance.
const PLACE_METRES: f64 = 500.0;
/// The ghost's hunter has an id that no player has, and the palette's white.
const GHOST_ID: PlayerId = PlayerId(u32::MAX);
const GHOST_COLOUR: u8 = 7;

pub(in crate::app) struct Keepsakes {
    replays: Receiver<Replay>,
    changes: Vec<Change>,
    /// The koroks of this round that turned out to be ones of the album.
    pub(super) named_koroks: Vec<(KorokId, &'static AlbumKorok)>,
    daily: Option<DailyHunt>,
}

struct DailyHunt {
    day: Day,
    /// Whether the run was begun on the hunt's own day.
    is_on_the_day: bool,
    ghost: Option<Arc<Replay>>,
    is_ghost_a_friends: bool,
}

/// What a frame's events are weighed against.
#[derive(Clone, Copy)]
pub(in crate::app) struct JournalContext<'a> {
    pub progress: &'a Progress,
    pub library: &'a ReplayLibrary,
}

impl Keepsakes {
    pub(super) fn new(request: &GameRequest, replays: Receiver<Replay>) -> Self {
        let daily = match request {
            GameRequest::Daily(day, ghost) => Some(DailyHunt {
                day: *day,
                is_on_the_day: false,
                ghost: ghost.clone(),
                is_ghost_a_friends: ghost.is_some(),
            }),
            _ => None,
        };
        Self {
            replays,
            changes: Vec::new(),
            named_koroks: Vec::new(),
            daily,
        }
    }

    pub(in crate::app) fn day(&self) -> Option<Day> {
        self.daily.as_ref().map(|daily| daily.day)
    }

    pub(in crate::app) fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    pub(in crate::app) fn take_replays(&self) -> Vec<Replay> {
        self.replays.try_iter().collect()
    }

    /// The ghost's name and its hunter, while it is running.
    pub(super) fn ghost(&self, state: &SessionState) -> Option<(String, SceneHunter)> {
        let daily = self
            .daily
            .as_ref()
            .filter(|_| matches!(state.scoreboard.phase, RacePhase::Hunt(_)))?;
        let replay = daily.ghost.as_ref()?;
        let player = replay.players.first()?;
        let pose = replay.pose_of(0, state.scoreboard.hunt_seconds(state.view.seconds))?;
        let name = if daily.is_ghost_a_friends {
            player.name().to_string()
        } else {
            "Your best".into()
        };
        let is_near = pose.position.distance(state.view.me.position) < PLACE_METRES;
        is_near.then(|| {
            (
                name,
                SceneHunter {
                    id: GHOST_ID,
                    pose,
                    colour: GHOST_COLOUR,
                    outfit: player.outfit(),
                },
            )
        })
    }

    /// Notes what an event adds to the journal, and returns what to tell the player of that.
    pub(super) fn handle_event(
        &mut self,
        event: &Event,
        state: &SessionState,
        journal: JournalContext<'_>,
    ) -> Vec<String> {
        let me = state.local_player;
        if let Some(catch) = event.as_catch().filter(|catch| catch.player == me) {
            return self.add_to_album(
                catch.source.as_str(),
                Some(catch.korok),
                catch.position,
                state,
                journal.progress,
            );
        }
        match event {
            &Event::Match(MatchEvent::HiderCaught {
                seeker, position, ..
            }) if seeker == Some(me) => {
                return self.add_to_album(HIDER_SOURCE, None, position, state, journal.progress);
            }
            Event::Phase(RacePhase::Countdown(_)) => self.begin_round(journal.library),
            Event::Phase(RacePhase::Results(outcome)) => {
                self.changes.extend(self.result_of(outcome, state));
            }
            _ => {}
        }
        Vec::new()
    }

    fn begin_round(&mut self, library: &ReplayLibrary) {
        self.named_koroks.clear();
        if let Some(daily) = &mut self.daily {
            daily.is_on_the_day = daily.day == today();
            if !daily.is_ghost_a_friends {
                daily.ghost = library.ghost(daily.day).map(Arc::new);
            }
        }
    }

    fn add_to_album(
        &mut self,
        source: &'static str,
        id: Option<KorokId>,
        position: DVec3,
        state: &SessionState,
        progress: &Progress,
    ) -> Vec<String> {
        let hour = state
            .scoreboard
            .hour_of_day(&state.rules, state.view.seconds);
        let circumstances = Circumstances {
            source,
            season: state.season,
            weather: Weather::at(state.world.seed(), state.view.seconds),
            mode: state.match_state.sides.mode,
            is_night: Daylight::at(hour as f32).night > 0.5,
        };
        let Some(korok) = album::discover(circumstances, |name| progress.album.contains_key(name))
        else {
            return Vec::new();
        };
        let landmarks = state
            .world
            .terrain()
            .landmarks_within(position.xz(), PLACE_METRES);
        let nearest = landmarks
            .iter()
            .min_by_key(|landmark| landmark.position.distance(position).to_bits());
        let find = Find {
            day: today(),
            place: nearest.map_or("no landmark".into(), |landmark| landmark.name()),
            seed: state.world.seed().to_string(),
        };
        self.changes.push(Change::Found(korok.name.clone(), find));
        self.named_koroks.extend(id.map(|id| (id, korok)));

        let unlocked = UNLOCKS
            .iter()
            .filter(|(needed, _)| *needed == progress.found_count() + 1);
        let mut messages = vec![format!("{} joins your album!", korok.name)];
        messages
            .extend(unlocked.map(|(_, unlock)| format!("You have unlocked {}", unlock.describe())));
        messages
    }

    fn result_of(&self, outcome: &RaceOutcome, state: &SessionState) -> Option<Change> {
        let me = state.local_player;
        let result = state.match_state.result.as_ref()?;
        let position = outcome.standings.iter().position(|(id, _)| *id == me)?;
        if let Some(daily) = &self.daily {
            let best = DailyResult {
                best_seconds: outcome.seconds(),
                is_on_the_day: daily.is_on_the_day,
            };
            return (!outcome.timed_out).then_some(Change::Daily(daily.day, best));
        }

        let has_won = result.winners.contains(&me);
        let is_race = result.sides.mode == ModeKind::Race;
        let is_timed = has_won
            && is_race
            && !outcome.timed_out
            && state.scoreboard.goal_of(&outcome.standings[position].1)
                == RoomOptions::DEFAULT_GOAL;
        // In a race everyone is ahead or behind. In other modes, only if just one of the two won.
        let friends = outcome
            .standings
            .iter()
            .enumerate()
            .filter(|(_, (id, player))| {
                *id != me
                    && player.role != PlayerRole::Rival
                    && (is_race || result.winners.contains(id) != has_won)
            });
        Some(Change::Round(PlayedRound {
            mode: result.sides.mode,
            has_won,
            timed_win: is_timed.then(|| (state.rules.set.to_string(), outcome.seconds())),
            friends: friends
                .map(|(other, (_, player))| (player.name.to_string(), position < other))
                .collect(),
        }))
    }
}
