//! A player that is a program: a session's view in, an input out.
//!
//! The server's rivals and `korok bot` are both this. It knows only what its session was told, and
//! it moves by the inputs that a keyboard would give.

mod eyes;

use glam::{DVec2, Vec3Swizzles};

use eyes::Eyes;

use crate::{
    math::{Dice, heading, turn_between, yaw_of},
    movement::{Input, Look, Stance},
    protocol::{Command, Phase},
    session::{Pose, Session},
    time::{TICK_SECONDS, TICKS_PER_SECOND},
};

/// In radians per second: a calm sweep of the mouse.
const TURN_SPEED: f64 = 3.2;
/// How far from the start it searches, in metres.
const HUNT_RADIUS: f64 = 230.0;
/// How far from the start it strolls between races, in metres.
const STROLL_RADIUS: f64 = 14.0;
/// A searcher looks about them, so they go slower than someone who has seen a korok.
const SEARCH_PACE: f64 = 0.7;
const STROLL_PACE: f64 = 0.3;
const ARRIVED_METRES: f64 = 3.0;
/// It gives up on a waypoint that takes longer than this.
const PATIENCE_STEPS: u64 = 25 * TICKS_PER_SECOND;
/// How long it walks sideways after running into something.
const DETOUR_STEPS: u32 = 20;

/// The mind of one bot.
pub struct Bot {
    dice: Dice,
    eyes: Eyes,
    yaw: f64,
    waypoint: Option<DVec2>,
    steps_on_the_way: u64,
    blocked_steps: u32,
    detour_steps: u32,
}

impl Bot {
    /// A bot whose whims follow from `seed`.
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(&[seed]);
        Self {
            yaw: dice.angle(),
            dice,
            eyes: Eyes::default(),
            waypoint: None,
            steps_on_the_way: 0,
            blocked_steps: 0,
            detour_steps: 0,
        }
    }

    /// What it would like to tell the server: it is always ready to race.
    pub fn command(session: &Session) -> Option<Command> {
        let board = session.board();
        let ready = board.players.get(&session.me())?.ready && !board.phase.is_race();
        (!ready && !board.is_racing(session.me())).then_some(Command::Ready)
    }

    /// Its input for the step at local time `now`.
    pub fn input(&mut self, session: &Session, now: f64) -> Input {
        let view = session.view(now);
        let here = view.me.position.xz();
        if view.me.stance == Stance::Frozen {
            self.waypoint = None;
            return Input { look: Look::new(self.yaw, 0.0), ..Input::default() };
        }
        let hunting = matches!(session.board().phase, Phase::Hunt(_));
        let (goal, pace) = match self.eyes.quarry(&view, session.world(), &mut self.dice) {
            Some(korok) => (korok.xz(), 1.0),
            None if hunting => (self.waypoint(session, here, HUNT_RADIUS), SEARCH_PACE),
            None => (self.waypoint(session, here, STROLL_RADIUS), STROLL_PACE),
        };
        self.walk(&view.me, goal, pace)
    }

    /// Somewhere dry within `radius` of the start, kept until it is reached.
    fn waypoint(&mut self, session: &Session, here: DVec2, radius: f64) -> DVec2 {
        let start = session.board().clearing;
        self.steps_on_the_way += 1;
        if let Some(waypoint) = self.waypoint
            && waypoint.distance(here) > ARRIVED_METRES
            && self.steps_on_the_way < PATIENCE_STEPS
        {
            return waypoint;
        }
        let pick = |_| start + heading(self.dice.angle()) * radius * self.dice.unit().sqrt();
        let dry = (0..8).map(pick).find(|&at| session.world().terrain().height(at) > 0.0);
        self.steps_on_the_way = 0;
        *self.waypoint.insert(dry.unwrap_or(start))
    }

    fn walk(&mut self, me: &Pose, goal: DVec2, pace: f64) -> Input {
        let turn = turn_between(self.yaw, yaw_of(goal - me.position.xz()));
        self.yaw += turn.clamp(-TURN_SPEED * TICK_SECONDS, TURN_SPEED * TICK_SECONDS);
        // Slowing down while facing away keeps it from circling its goal.
        let ahead = pace * libm::cos(turn).max(0.0);

        let blocked = ahead > 0.25 && me.velocity.xz().length() < 1.0;
        self.blocked_steps = if blocked { self.blocked_steps + 1 } else { 0 };
        self.detour_steps = self.detour_steps.saturating_sub(1);
        if self.blocked_steps > DETOUR_STEPS {
            (self.blocked_steps, self.detour_steps) = (0, DETOUR_STEPS);
        }
        let push = if self.detour_steps > 0 { DVec2::X } else { DVec2::Y * ahead };
        Input {
            stick: Input::stick_from(push),
            look: Look::new(self.yaw, 0.0),
            jump: self.detour_steps == DETOUR_STEPS,
            ..Input::default()
        }
    }
}
