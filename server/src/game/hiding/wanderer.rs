//! A korok in the open, which wanders, flees from hunters, and is caught by touch.
//!
//! A client draws the korok where it was some time ago. Lag compensation makes up for that: the
//! korok keeps a history of its positions, and a step is tested against the one that its player
//! saw.

use std::{collections::VecDeque, ops::Range};

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use korok_shared::{
    math::{Rng, angle_difference, direction_to_yaw, yaw_to_direction},
    movement::{BODY_RADIUS, Gust},
    protocol::{HidingKind, limits::MAX_REWIND_TICKS, party::KorokSource},
    time::{SubTick, TICK_SECONDS, Tick},
    world::World,
};

use super::{
    HidingPlace, KorokTouch, PlacementRule, WorkResult,
    common::{HITBOX_HALF_METRES, can_stand},
};
use crate::game::avatar::PlayerStep;

pub(super) const PLACEMENT: PlacementRule = PlacementRule {
    order: 5,
    chance: 0.15,
    find,
};
/// This margin makes up for positions being quantized to centimetres.
const TOUCH_MARGIN_METRES: f64 = 0.01;
const WALK_METRES_PER_SECOND: f64 = 1.4;
const TURN_RADIANS_PER_SECOND: f64 = 3.0;
/// The korok turns for home when it is farther away than this.
const ROAM_RADIUS_METRES: f64 = 12.0;
/// The time between two changes of direction while it wanders, and the most that it then turns.
const WANDER_LEG_SECONDS: Range<f64> = 1.0..3.5;
const MAX_WANDER_TURN_RADIANS: f64 = 1.2;
const REST_CHANCE: f64 = 0.25;
/// The korok flees from any hunter who is nearer than this.
const ALARM_METRES: f64 = 13.0;
/// The time between two zigzags while it flees, and the most that it then veers.
const FLEE_LEG_SECONDS: Range<f64> = 0.5..0.9;
const MAX_FLEE_VEER_RADIANS: f64 = 0.55;
/// Even a fresh korok is slower than a hunter.
const FRESH_FLEE_METRES_PER_SECOND: f64 = 8.0;
const TIRED_FLEE_METRES_PER_SECOND: f64 = 4.0;
/// The time that the korok takes to tire, which bounds a chase.
const STAMINA_SECONDS: f64 = 5.0;
/// A gust leaves the korok spinning on the spot for this long.
const DIZZY_SECONDS: f64 = 3.0;
const DIZZY_RADIANS_PER_SECOND: f64 = 11.0;

pub(in crate::game) struct Wanderer {
    position: DVec3,
    yaw: f64,
    home: DVec2,
    target_yaw: f64,
    speed: f64,
    /// The time left until it picks another direction.
    leg_seconds: f64,
    /// How tired it is, from 0 to 1.
    fatigue: f64,
    dizzy_seconds_left: f64,
    rng: Rng,
    /// Its position at each recent tick, newest first.
    history: VecDeque<DVec3>,
    newest_history_tick: Tick,
}

fn find(position: DVec2, rng: &mut Rng, world: &World) -> Option<Box<dyn HidingPlace>> {
    if !can_stand(position, world) {
        return None;
    }
    let own_rng = Rng::new(&[rng.next_u64()]);
    Some(Box::new(Wanderer::new(
        world.ground_point(position),
        own_rng,
    )))
}

impl HidingPlace for Wanderer {
    fn source(&self) -> KorokSource {
        KorokSource::Hidden(HidingKind::Wanderer)
    }

    fn cue_position(&self, _progress: usize) -> DVec3 {
        self.position
    }

    fn judge_work(
        &self,
        _step: &PlayerStep,
        _progress: usize,
        _world: &World,
    ) -> Option<WorkResult> {
        None
    }

    fn tick(&mut self, now: Tick, hunters: &[DVec3], world: &World) {
        if self.dizzy_seconds_left > 0.0 {
            self.dizzy_seconds_left -= TICK_SECONDS;
            self.yaw += DIZZY_RADIANS_PER_SECOND * TICK_SECONDS;
        } else {
            self.choose_direction(hunters);
            self.walk(world);
        }
        self.history.truncate(MAX_REWIND_TICKS as usize + 1);
        self.history.push_front(self.position);
        self.newest_history_tick = now;
    }

    fn feel_gust(&mut self, gust: &Gust, time: SubTick) {
        if self.rewind_to(time).is_some_and(|seen| gust.reaches(seen)) {
            self.dizzy_seconds_left = DIZZY_SECONDS;
        }
    }

    fn visible_yaw(&self) -> Option<f64> {
        Some(self.yaw)
    }

    /// Sweeps the body along its step, and finds the first sub-tick at which it met the hitbox.
    fn touch(&self, step: &PlayerStep) -> Option<KorokTouch> {
        let start = step.previous_view_time.0;
        for part in 0..=SubTick::PER_TICK {
            let fraction = part as f64 / SubTick::PER_TICK as f64;
            let feet = step.previous_position.lerp(step.body.position, fraction);
            let time = SubTick(start + (step.view_time.0 - start) * part / SubTick::PER_TICK);
            if self
                .rewind_to(time)
                .is_some_and(|korok| overlaps(feet, korok))
            {
                let position = self.position;
                return Some(KorokTouch { position, time });
            }
        }
        None
    }
}

impl Wanderer {
    pub(in crate::game) fn new(position: DVec3, mut rng: Rng) -> Self {
        let yaw = rng.angle();
        Self {
            position,
            yaw,
            home: position.xz(),
            target_yaw: yaw,
            speed: 0.0,
            leg_seconds: 0.0,
            fatigue: 0.0,
            dizzy_seconds_left: 0.0,
            rng,
            history: VecDeque::from([position]),
            newest_history_tick: Tick(0),
        }
    }

    fn choose_direction(&mut self, hunters: &[DVec3]) {
        let away_from_threat = hunters
            .iter()
            .map(|&hunter| self.position - hunter)
            .min_by_key(|offset| offset.length_squared().to_bits())
            .filter(|offset| offset.length() < ALARM_METRES);
        let fatigue_per_tick = TICK_SECONDS / STAMINA_SECONDS;
        self.leg_seconds -= TICK_SECONDS;

        if let Some(away) = away_from_threat {
            self.fatigue = (self.fatigue + fatigue_per_tick).min(1.0);
            self.flee(away.xz());
        } else {
            self.fatigue = (self.fatigue - fatigue_per_tick).max(0.0);
            if self.leg_seconds <= 0.0 {
                self.wander();
            }
        }
    }

    fn flee(&mut self, away: DVec2) {
        let is_just_alarmed = self.speed <= WALK_METRES_PER_SECOND;
        if self.leg_seconds <= 0.0 || is_just_alarmed {
            let veer = self
                .rng
                .range(-MAX_FLEE_VEER_RADIANS, MAX_FLEE_VEER_RADIANS);
            self.target_yaw = direction_to_yaw(away) + veer;
            self.leg_seconds = self.rng.range(FLEE_LEG_SECONDS.start, FLEE_LEG_SECONDS.end);
        }
        self.speed = FRESH_FLEE_METRES_PER_SECOND.lerp(TIRED_FLEE_METRES_PER_SECOND, self.fatigue);
    }

    fn wander(&mut self) {
        let homeward = self.home - self.position.xz();
        let base_yaw = if homeward.length() > ROAM_RADIUS_METRES {
            direction_to_yaw(homeward)
        } else {
            self.yaw
        };
        let turn = self
            .rng
            .range(-MAX_WANDER_TURN_RADIANS, MAX_WANDER_TURN_RADIANS);
        self.target_yaw = base_yaw + turn;
        self.speed = if self.rng.chance(REST_CHANCE) {
            0.0
        } else {
            WALK_METRES_PER_SECOND
        };
        self.leg_seconds = self
            .rng
            .range(WANDER_LEG_SECONDS.start, WANDER_LEG_SECONDS.end);
    }

    /// Turns and moves for one tick. A korok that is blocked turns aside instead.
    fn walk(&mut self, world: &World) {
        let haste = (self.speed / WALK_METRES_PER_SECOND).max(1.0);
        let max_turn = TURN_RADIANS_PER_SECOND * TICK_SECONDS * haste;
        self.yaw += angle_difference(self.yaw, self.target_yaw).clamp(-max_turn, max_turn);

        let velocity = yaw_to_direction(self.yaw) * self.speed;
        let next = self.position.xz() + velocity * TICK_SECONDS;
        if can_stand(next, world) {
            self.position = world.ground_point(next);
        } else {
            self.target_yaw = self.yaw + 1.0;
        }
    }

    /// The korok's position at an earlier time, if its history reaches that far back.
    fn rewind_to(&self, time: SubTick) -> Option<DVec3> {
        let ticks_ago = SubTick::from(self.newest_history_tick).ticks_since(time);
        let later = self.history.get(ticks_ago.floor() as usize)?;
        let earlier = self.history.get(ticks_ago.ceil() as usize)?;
        Some(later.lerp(*earlier, ticks_ago.fract()))
    }
}

/// Whether a player's collision sphere overlaps a korok's hitbox, given the feet of each.
fn overlaps(player: DVec3, korok: DVec3) -> bool {
    let offset = (player + DVec3::Y * BODY_RADIUS) - (korok + DVec3::Y * HITBOX_HALF_METRES);
    let gap = (offset.abs() - HITBOX_HALF_METRES)
        .max(DVec3::ZERO)
        .length();
    gap <= BODY_RADIUS + TOUCH_MARGIN_METRES
}

#[cfg(test)]
mod tests {
    use korok_shared::{
        movement::{Body, Stance},
        world::Seed,
    };

    use super::*;

    fn korok_in_clearing() -> (World, Wanderer) {
        let world = World::new(&Seed::from(1));
        let home = world.ground_point(world.clearing(0));
        (world, Wanderer::new(home, Rng::new(&[4])))
    }

    #[test]
    fn a_korok_wanders_on_the_ground_near_its_home() {
        let (world, mut korok) = korok_in_clearing();
        let mut farthest: f64 = 0.0;
        for now in (0..20_000).map(Tick) {
            korok.tick(now, &[], &world);
            assert_eq!(korok.position, world.ground_point(korok.position.xz()));
            farthest = farthest.max(korok.position.xz().distance(korok.home));
        }
        let expected = ROAM_RADIUS_METRES / 2.0..2.0 * ROAM_RADIUS_METRES;
        assert!(expected.contains(&farthest), "{farthest}");
    }

    #[test]
    fn a_touch_is_judged_on_where_the_korok_was_seen() {
        let (world, mut korok) = korok_in_clearing();
        let first_position = korok.position;
        korok.speed = WALK_METRES_PER_SECOND;
        korok.leg_seconds = 10.0;
        for now in 1..=58 {
            korok.tick(Tick(now), &[], &world);
        }
        let is_touched = |feet, view_time| {
            let body = Body::new(feet, Stance::Standing);
            let step = PlayerStep::stationary(1, body, Tick(view_time));
            korok.touch(&step).is_some()
        };

        assert!(is_touched(first_position, 0));
        assert!(!is_touched(first_position, 58));
        assert!(
            !is_touched(korok.position + DVec3::Y * 1.2, 58),
            "jumped over it"
        );
    }
}
