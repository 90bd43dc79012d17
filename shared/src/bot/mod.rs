//! A player that is a program: a session's view in, an input out.
//!
//! The server's rivals and `korok bot` are both this. It knows only what its session was told, and
//! it moves by the inputs that a keyboard would give.

mod errand;
mod eyes;
mod legs;
mod skill;

pub use crate::compat::bot::*;
use glam::{DVec2, Vec3Swizzles};

use errand::Errand;
use eyes::{Eyes, Sign};
use legs::Legs;
use skill::Limits;
pub use skill::{BotExploit, BotSkill};

use crate::{
    math::{Rng, yaw_to_direction},
    movement::{Input, Stance},
    protocol::{Command, HidingKind, KorokId, RacePhase, SensorLevel},
    session::{Session, View},
    time::{TICK_SECONDS, TICKS_PER_SECOND},
};

/// How far from the start it searches, in metres.
const HUNT_RADIUS: f64 = 230.0;
/// How far from the start it strolls between races, in metres.
const STROLL_RADIUS: f64 = 14.0;
const STROLL_PACE: f64 = 0.3;
const ARRIVED_METRES: f64 = 3.0;
/// It gives up on a place or a korok that takes longer than this.
const PATIENCE_STEPS: u64 = 30 * TICKS_PER_SECOND;

/// The mind of one bot.
pub struct Bot {
    limits: Limits,
    quirk: Option<BotExploit>,
    dice: Rng,
    eyes: Eyes,
    legs: Legs,
    errand: Option<Errand>,
    /// A korok that it could not get, and the seconds until it will try again.
    given_up_on: Option<(KorokId, f64)>,
    waypoint: Option<DVec2>,
    steps_on_the_way: u64,
    /// As of the last step.
    warmth: SensorLevel,
    score: u8,
    /// Seconds left of standing still, and of turning round to look.
    gloating: f64,
    peering: f64,
}

impl Bot {
    /// A bot whose whims follow from `seed`.
    pub fn new(skill: BotSkill, seed: u64) -> Self {
        let (mut dice, limits) = (Rng::new(&[seed]), skill.limits());
        Self {
            legs: Legs::new(dice.angle(), limits.turn_speed),
            limits,
            quirk: None,
            dice,
            eyes: Eyes::default(),
            errand: None,
            given_up_on: None,
            waypoint: None,
            steps_on_the_way: 0,
            warmth: SensorLevel::Cold,
            score: 0,
            gloating: 0.0,
            peering: 0.0,
        }
    }

    #[doc(hidden)]
    pub fn with_exploit(self, quirk: Option<BotExploit>) -> Self {
        Self { quirk, ..self }
    }

    /// What it would like to tell the server: it is always ready to race.
    pub fn command(session: &Session) -> Option<Command> {
        let board = session.scoreboard();
        let ready = board.players.get(&session.player_id())?.ready && !board.phase.is_race();
        (!ready && !board.is_racing(session.player_id())).then_some(Command::Ready)
    }

    /// Its input for the step at local time `now`.
    pub fn input(&mut self, session: &Session, now: f64) -> Input {
        let view = match self.quirk {
            Some(BotExploit::ShadowsTheLeader) => session.view(now),
            _ => session.view_without_players(now),
        };
        if view.me.stance == Stance::Frozen {
            self.waypoint = None;
            return self.legs.stand();
        }
        if !matches!(session.scoreboard().phase, RacePhase::Hunt(_)) {
            let goal = self.waypoint(session, view.me.position.xz(), STROLL_RADIUS);
            return self.legs.walk(&view.me, goal, STROLL_PACE);
        }
        self.take_stock(session, &view);
        if self.gloating > 0.0 {
            return self.legs.stand();
        }
        let signs = self.signs(session, &view);
        match self.eyes.watch(
            &view.me,
            &signs,
            &self.limits,
            session.world(),
            &mut self.dice,
        ) {
            Some(sign) => self.pursue(&sign, session, &view),
            None if self.peering > 0.0 => self.legs.look_around(),
            None => self.search(session, &view),
        }
    }

    /// Reacts to its own catches, and to the sensor turning hot.
    fn take_stock(&mut self, session: &Session, view: &View) {
        self.gloating -= TICK_SECONDS;
        self.peering -= TICK_SECONDS;
        self.given_up_on = self
            .given_up_on
            .map(|(id, left)| (id, left - TICK_SECONDS))
            .filter(|it| it.1 > 0.0);
        let score = session
            .scoreboard()
            .players
            .get(&session.player_id())
            .map_or(0, |me| me.score);
        if std::mem::replace(&mut self.score, score) < score {
            (self.gloating, self.peering) = (self.limits.gloating, 0.0);
        }
        if std::mem::replace(&mut self.warmth, view.warmth) < view.warmth
            && view.warmth == SensorLevel::Hot
        {
            self.peering = 2.0 * std::f64::consts::TAU / self.limits.turn_speed;
        }
    }

    /// Everything that it could go for. Where someone else is at work, there is nothing to gain.
    fn signs(&self, session: &Session, view: &View) -> Vec<Sign> {
        let wanderers = view.koroks.iter().map(|&(id, pose)| Sign {
            id,
            kind: HidingKind::Wanderer,
            position: pose.position,
            stands_out: true,
        });
        let cues = view.cues.iter().filter(|cue| {
            self.quirk != Some(BotExploit::OnlyChases)
                && cue.worker.is_none_or(|it| it == session.player_id())
        });
        let cues = cues.map(|cue| Sign {
            id: cue.id,
            kind: cue.kind,
            position: cue.place,
            stands_out: !matches!(cue.kind, HidingKind::Bush | HidingKind::Rock)
                || cue.shake_strength(view.seconds) > 0.0,
        });
        wanderers
            .chain(cues)
            .filter(|sign| self.given_up_on.is_none_or(|(id, _)| id != sign.id))
            .collect()
    }

    fn pursue(&mut self, sign: &Sign, session: &Session, view: &View) -> Input {
        self.errand.take_if(|errand| errand.id != sign.id);
        let errand = self.errand.get_or_insert_with(|| Errand::new(sign.id));
        let input = errand.input(sign, view, &mut self.legs, session.world());
        if self
            .errand
            .take_if(|errand| errand.steps > PATIENCE_STEPS)
            .is_some()
        {
            self.given_up_on = Some((sign.id, PATIENCE_STEPS as f64 * TICK_SECONDS));
        }
        input
    }

    fn search(&mut self, session: &Session, view: &View) -> Input {
        let here = view.me.position.xz();
        if self.quirk == Some(BotExploit::ShadowsTheLeader)
            && let Some((leader, _)) = session
                .scoreboard()
                .standings()
                .iter()
                .find(|it| it.0 != session.player_id())
            && let Some((_, pose)) = view.players.iter().find(|(id, _)| id == leader)
        {
            let gap = pose.position.xz().distance(here);
            return self.legs.walk(
                &view.me,
                pose.position.xz(),
                (gap / ARRIVED_METRES).min(1.0),
            );
        }
        // A hint would only lead back to what it has given up on.
        let goal = match view.hint.filter(|_| self.given_up_on.is_none()) {
            Some(hint) => here + yaw_to_direction(hint.yaw()),
            None => self.waypoint(session, here, HUNT_RADIUS),
        };
        self.legs.walk(&view.me, goal, self.limits.pace)
    }

    /// Somewhere dry within `radius` of the start, kept until it is reached.
    fn waypoint(&mut self, session: &Session, here: DVec2, radius: f64) -> DVec2 {
        let start = session.scoreboard().clearing;
        self.steps_on_the_way += 1;
        if let Some(waypoint) = self.waypoint
            && waypoint.distance(here) > ARRIVED_METRES
            && self.steps_on_the_way < PATIENCE_STEPS
        {
            return waypoint;
        }
        let pick =
            |_| start + yaw_to_direction(self.dice.angle()) * radius * self.dice.next_f64().sqrt();
        let dry = (0..8)
            .map(pick)
            .find(|&at| session.world().terrain().height(at) > 0.0);
        self.steps_on_the_way = 0;
        *self.waypoint.insert(dry.unwrap_or(start))
    }
}
