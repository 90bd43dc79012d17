//! A computer player: a session's view goes in, and an input comes out.
//!
//! The server's own bots and `korok bot` both use this. A bot knows only what its session was told,
//! and it moves by the inputs that a keyboard would give.
//!
//! Each step, a bot takes the first of these that applies: wait out the countdown, stroll between
//! races, hide or seek, fight an opponent, celebrate a catch, pursue a target that it has noticed, make for a
//! beacon, look around, or search.

mod beacons;
mod hider;
mod perception;
mod puzzles;
mod rivalry;
mod seeker;
mod skill;
mod steering;
mod task;
mod teamwork;
mod trap;
mod wander;

use std::f64::consts::TAU;

use glam::{DVec3, Vec3Swizzles};

pub use crate::{compat::bot::*, rules::BotSkill};
use beacons::BeaconChoice;
use hider::Hider;
use perception::{BotTarget, Perception};
use rivalry::Rivalry;
use seeker::Seeker;
pub use skill::BotExploit;
use skill::SkillProfile;
use steering::Steering;
use task::BotTask;
use wander::{ARRIVAL_RADIUS_METRES, WanderBehaviour};

use crate::{
    math::{Rng, yaw_to_direction},
    movement::{Input, Stance},
    protocol::{
        Command, KorokId, RacePhase, SensorLevel,
        party::{Beacon, BeaconKind},
    },
    session::{Session, View},
    time::{TICK_SECONDS, TICKS_PER_SECOND},
};

/// During a race, a bot searches within this distance of the clearing.
const SEARCH_RADIUS_METRES: f64 = 230.0;
/// Between races, a bot strolls within this distance of the clearing.
const STROLL_RADIUS_METRES: f64 = 14.0;
/// The speed of a stroll, as a share of a run.
const STROLL_PACE: f64 = 0.3;
/// A bot follows a hint towards a point this far off, which is beyond any landmark in the way.
const HINT_STRIDE_METRES: f64 = 100.0;
/// On its way to a beacon, a bot turns aside only for a korok within this share of the distance.
const WISP_DETOUR_SHARE: f64 = 0.5;
const GOLDEN_DETOUR_SHARE: f64 = 0.15;
/// A bot gives up on a waypoint or a korok that takes longer than this.
const PATIENCE_TICKS: u64 = 30 * TICKS_PER_SECOND;

/// The state and decisions of one computer player.
pub struct Bot {
    profile: SkillProfile,
    exploit: Option<BotExploit>,
    rng: Rng,
    perception: Perception,
    steering: Steering,
    wander: WanderBehaviour,
    beacons: BeaconChoice,
    rivalry: Rivalry,
    hider: Hider,
    seeker: Seeker,
    task: Option<BotTask>,
    abandoned: Option<AbandonedKorok>,
    previous_sensor_level: SensorLevel,
    previous_score: u8,
    celebration_seconds_left: f64,
    look_around_seconds_left: f64,
}

/// A korok that the bot could not get, and ignores for a while.
struct AbandonedKorok {
    id: KorokId,
    seconds_until_retry: f64,
}

impl Bot {
    /// Creates a bot whose random choices follow from `seed`.
    pub fn new(skill: BotSkill, seed: u64) -> Self {
        let mut rng = Rng::new(&[seed]);
        let profile = skill.profile();
        let steering = Steering::new(rng.angle(), profile.turn_speed);
        Self {
            profile,
            exploit: None,
            rng,
            perception: Perception::default(),
            steering,
            wander: WanderBehaviour::default(),
            beacons: BeaconChoice::default(),
            rivalry: Rivalry::default(),
            hider: Hider::default(),
            seeker: Seeker::default(),
            task: None,
            abandoned: None,
            previous_sensor_level: SensorLevel::Cold,
            previous_score: 0,
            celebration_seconds_left: 0.0,
            look_around_seconds_left: 0.0,
        }
    }

    /// Makes the bot play in a way that the rules should not reward.
    #[doc(hidden)]
    pub fn with_exploit(self, exploit: Option<BotExploit>) -> Self {
        Self { exploit, ..self }
    }

    /// The command that a bot would send now, if any. A bot is always ready to race.
    pub fn command(session: &Session) -> Option<Command> {
        let scoreboard = session.scoreboard();
        let player = scoreboard.players.get(&session.player_id())?;
        let is_ready = player.ready && !scoreboard.phase.is_race();
        let is_racing = scoreboard.is_racing(session.player_id());
        let must_wait =
            scoreboard.phase.is_race() && !session.match_state().is_open_to_latecomers();
        (!is_ready && !is_racing && !must_wait).then_some(Command::Ready)
    }

    /// Decides the input for the step at local time `now`.
    pub fn input(&mut self, session: &Session, now: f64) -> Input {
        let view = match self.exploit {
            Some(BotExploit::ShadowsTheLeader) => session.view(now),
            _ => session.view_without_players(now),
        };
        if view.me.stance == Stance::Frozen {
            self.wander.forget_waypoint();
            self.hider = Hider::default();
            self.seeker = Seeker::default();
            return self.steering.stand();
        }
        if !matches!(session.scoreboard().phase, RacePhase::Hunt(_)) {
            let goal = self.waypoint(session, &view, STROLL_RADIUS_METRES);
            return self
                .steering
                .seek(&view.me, goal, STROLL_PACE, session.world());
        }

        if session.contest().is_hide_and_seek() {
            return self.hide_or_seek(session, &session.view(now));
        }
        self.count_down_timers();
        self.react_to_score(session);
        self.react_to_sensor(view.warmth);
        if !session.rules().is_party() {
            return self.hunt(session, &view, None);
        }
        let Self {
            rivalry,
            profile,
            steering,
            rng,
            ..
        } = self;
        let dodges = rivalry.dodges(&view.me, profile, session, rng);
        let mut input = match rivalry.step(&view, now, profile, steering, session, rng) {
            Some(input) => input,
            None => {
                let beacon = self.beacons.update(session, &view.me, now);
                let place = beacon.and_then(|beacon| {
                    teamwork::take_place(&beacon, &view.me, now, &mut self.steering, session)
                });
                place.unwrap_or_else(|| self.hunt(session, &view, beacon))
            }
        };
        input.jump |= dodges;
        input
    }

    fn hide_or_seek(&mut self, session: &Session, view: &View) -> Input {
        let Self {
            profile,
            steering,
            rng,
            ..
        } = self;
        if session.contest().is_hider(session.player_id()) {
            return self.hider.step(view, profile, steering, session, rng);
        }
        if let Some(input) = self.seeker.step(view, profile, steering, session) {
            return input;
        }
        let goal = self.waypoint(session, view, session.contest().arena_metres());
        self.steering
            .seek(&view.me, goal, self.profile.search_pace, session.world())
    }

    fn hunt(&mut self, session: &Session, view: &View, beacon: Option<Beacon>) -> Input {
        if self.celebration_seconds_left > 0.0 {
            return self.steering.stand();
        }
        let beacon = beacon.filter(|_| self.exploit.is_none());
        let mut targets = self.targets(session, view);
        if let Some(beacon) = beacon {
            let share = match beacon.kind {
                BeaconKind::Wisp => WISP_DETOUR_SHARE,
                BeaconKind::Golden if beacons::needs_only_one(session) => 1.0,
                BeaconKind::Golden | BeaconKind::Pair => GOLDEN_DETOUR_SHARE,
            };
            let detour_metres = share * beacon.position.distance(view.me.position);
            let is_begun = |id: KorokId| {
                let puzzle = session.party().puzzles.get(&id);
                let is_solving =
                    puzzle.is_some_and(|puzzle| puzzle.solver == Some(session.player_id()));
                is_solving || (beacon.kind == BeaconKind::Wisp && self.perception.is_focused_on(id))
            };
            targets.retain(|target| {
                is_begun(target.id) || target.position.distance(view.me.position) < detour_metres
            });
        }
        let noticed = self.perception.update(
            &view.me,
            &targets,
            &self.profile,
            session.world(),
            &mut self.rng,
        );
        match (noticed, beacon) {
            (Some(target), _) => self.pursue(&target, session, view),
            (None, Some(beacon)) => beacons::travel(
                &beacon,
                &view.me,
                &self.profile,
                &mut self.steering,
                session,
            ),
            _ if self.look_around_seconds_left > 0.0 => self.steering.look_around(),
            _ => self.search(session, view),
        }
    }

    fn count_down_timers(&mut self) {
        self.celebration_seconds_left -= TICK_SECONDS;
        self.look_around_seconds_left -= TICK_SECONDS;
        if let Some(abandoned) = &mut self.abandoned {
            abandoned.seconds_until_retry -= TICK_SECONDS;
            if abandoned.seconds_until_retry <= 0.0 {
                self.abandoned = None;
            }
        }
    }

    fn react_to_score(&mut self, session: &Session) {
        let player = session.scoreboard().players.get(&session.player_id());
        let score = player.map_or(0, |player| player.score);
        if score > self.previous_score {
            self.celebration_seconds_left = self.profile.celebration_seconds;
            self.look_around_seconds_left = 0.0;
        }
        self.previous_score = score;
    }

    fn react_to_sensor(&mut self, level: SensorLevel) {
        if level > self.previous_sensor_level && level == SensorLevel::Hot {
            // Looking around is done at half the turn speed, so this is one full turn.
            self.look_around_seconds_left = 2.0 * TAU / self.profile.turn_speed;
        }
        self.previous_sensor_level = level;
    }

    /// Everything that the bot could go for, whether it has noticed it or not.
    fn targets(&self, session: &Session, view: &View) -> Vec<BotTarget> {
        let mut targets = Vec::new();
        for (id, pose) in &view.koroks {
            targets.push(BotTarget::wanderer(*id, pose.position));
        }
        if self.exploit != Some(BotExploit::OnlyChases) {
            for cue in &view.cues {
                // There is nothing to gain where an opponent is already shaking or lifting.
                if cue.worker.is_none_or(|id| id == session.player_id()) {
                    targets.push(BotTarget::cue(cue, view.seconds));
                }
            }
            let party = session.party();
            for puzzle in party.puzzles.values() {
                let is_free = puzzle.solver.is_none_or(|id| id == session.player_id());
                if is_free && !party.state.beacons.contains_key(&puzzle.id) {
                    targets.push(BotTarget::puzzle(puzzle));
                }
            }
        }
        if let Some(abandoned) = &self.abandoned {
            targets.retain(|target| target.id != abandoned.id);
        }
        targets
    }

    fn pursue(&mut self, target: &BotTarget, session: &Session, view: &View) -> Input {
        let mut task = match self.task.take() {
            Some(task) if task.korok == target.id => task,
            _ => BotTask::new(target.id),
        };
        let input = task.step(target, view, &mut self.steering, session);
        if task.elapsed_ticks > PATIENCE_TICKS {
            self.abandoned = Some(AbandonedKorok {
                id: target.id,
                seconds_until_retry: PATIENCE_TICKS as f64 * TICK_SECONDS,
            });
        } else {
            self.task = Some(task);
        }
        input
    }

    fn search(&mut self, session: &Session, view: &View) -> Input {
        let (me, world) = (&view.me, session.world());
        if self.exploit == Some(BotExploit::ShadowsTheLeader)
            && let Some(leader) = leading_opponent_position(session, view)
        {
            let pace = (leader.xz().distance(me.position.xz()) / ARRIVAL_RADIUS_METRES).min(1.0);
            return self.steering.seek(me, leader, pace, world);
        }
        let goal = match view.hint {
            // While a korok is abandoned, a hint would only lead back to it.
            Some(hint) if self.abandoned.is_none() => {
                let ahead = yaw_to_direction(hint.yaw()) * HINT_STRIDE_METRES;
                me.position + DVec3::new(ahead.x, 0.0, ahead.y)
            }
            _ => self.waypoint(session, view, SEARCH_RADIUS_METRES),
        };
        self.steering
            .seek(me, goal, self.profile.search_pace, world)
    }

    fn waypoint(&mut self, session: &Session, view: &View, radius_metres: f64) -> DVec3 {
        self.wander
            .waypoint(session, view.me.position, radius_metres, &mut self.rng)
    }
}

fn leading_opponent_position(session: &Session, view: &View) -> Option<DVec3> {
    let standings = session.scoreboard().standings();
    let (leader, _) = standings
        .iter()
        .find(|(id, _)| *id != session.player_id())?;
    let (_, pose) = view.players.iter().find(|(id, _)| id == leader)?;
    Some(pose.position)
}
