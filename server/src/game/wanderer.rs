//! A korok in the open: how it wanders and bolts, and whether a player has touched it.

use std::collections::VecDeque;

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use korok_shared::{
    math::{Rng, angle_difference, direction_to_yaw, yaw_to_direction},
    movement::BODY_RADIUS,
    protocol::limits::MAX_REWIND_TICKS,
    time::{SubTick, TICK_SECONDS, Tick},
    world::{BEACH_TOP_METRES, World},
};

use super::avatar::Visit;

/// Half the size of the bounding box, which stands on the korok's feet, in metres.
const HALF_BOX: DVec3 = DVec3::new(0.55, 0.55, 0.55);
/// Makes up for places being sent in whole centimetres.
const SLACK_METRES: f64 = 0.01;
/// In metres per second.
const WALK_SPEED: f64 = 1.4;
/// In radians per second.
const TURN_SPEED: f64 = 3.0;
/// It turns for home when farther from it than this, in metres.
const ROAM_RADIUS: f64 = 12.0;
/// The steepest ground that it walks on, as rise per metre.
const MAX_SLOPE: f64 = 0.5;
/// The shortest and longest time between changes of mind.
const WHIM_SECONDS: (f64, f64) = (1.0, 3.5);
const REST_CHANCE: f64 = 0.25;
/// It bolts from anyone this near, in metres.
const ALARM_METRES: f64 = 13.0;
/// Fresh, and worn out, in metres per second. Even fresh it is slower than a hunter.
const BOLT_SPEED: (f64, f64) = (8.0, 4.0);
/// How long it takes to wear out, which bounds a chase.
const STAMINA_SECONDS: f64 = 5.0;

pub(super) struct Wanderer {
    pub position: DVec3,
    pub yaw: f64,
    home: DVec2,
    wanted_yaw: f64,
    speed: f64,
    whim_seconds: f64,
    /// From 0 to 1.
    weariness: f64,
    dice: Rng,
    /// Its position at each recent tick, newest first, and which tick that is.
    trail: VecDeque<DVec3>,
    newest: Tick,
}

impl Wanderer {
    pub(super) fn new(position: DVec3, mut dice: Rng) -> Self {
        let yaw = dice.angle();
        Self {
            position,
            yaw,
            home: position.xz(),
            wanted_yaw: yaw,
            speed: 0.0,
            whim_seconds: 0.0,
            weariness: 0.0,
            dice,
            trail: VecDeque::from([position]),
            newest: Tick(0),
        }
    }

    /// Whether a korok can stand at a place: dry, gentle and clear of trunks and rocks.
    pub(super) fn can_stand(at: DVec2, world: &World) -> bool {
        let ground = world.ground_point(at);
        ground.y > BEACH_TOP_METRES / 2.0
            && world.gradient(at).length() < MAX_SLOPE
            && !world.overlaps_sphere(ground + DVec3::Y * HALF_BOX.y, HALF_BOX.x * 0.9)
    }

    pub(super) fn step(&mut self, now: Tick, hunters: &[DVec3], world: &World) {
        let away = hunters.iter().map(|&hunter| self.position - hunter);
        let threat = away
            .min_by_key(|it| it.length_squared().to_bits())
            .filter(|it| it.length() < ALARM_METRES);
        let tiring = if threat.is_some() {
            TICK_SECONDS
        } else {
            -TICK_SECONDS
        };
        self.weariness = (self.weariness + tiring / STAMINA_SECONDS).clamp(0.0, 1.0);
        self.whim_seconds -= TICK_SECONDS;
        match threat {
            Some(away) => self.bolt(away.xz()),
            None if self.whim_seconds <= 0.0 => self.change_its_mind(),
            None => {}
        }
        let most = TURN_SPEED * TICK_SECONDS * (self.speed / WALK_SPEED).max(1.0);
        self.yaw += angle_difference(self.yaw, self.wanted_yaw).clamp(-most, most);

        let velocity = yaw_to_direction(self.yaw) * self.speed;
        let next = self.position.xz() + velocity * TICK_SECONDS;
        if Self::can_stand(next, world) {
            self.position = world.ground_point(next);
        } else {
            self.wanted_yaw = self.yaw + 1.0;
        }
        self.trail.truncate(MAX_REWIND_TICKS as usize + 1);
        self.trail.push_front(self.position);
        self.newest = now;
    }

    /// Runs from a hunter in zigzags.
    fn bolt(&mut self, away: DVec2) {
        if self.whim_seconds <= 0.0 || self.speed <= WALK_SPEED {
            self.wanted_yaw = direction_to_yaw(away) + self.dice.range(-0.55, 0.55);
            self.whim_seconds = self.dice.range(0.5, 0.9);
        }
        self.speed = BOLT_SPEED.0.lerp(BOLT_SPEED.1, self.weariness);
    }

    fn change_its_mind(&mut self) {
        let homeward = self.home - self.position.xz();
        let way = if homeward.length() > ROAM_RADIUS {
            direction_to_yaw(homeward)
        } else {
            self.yaw
        };
        self.wanted_yaw = way + self.dice.range(-1.2, 1.2);
        self.speed = if self.dice.chance(REST_CHANCE) {
            0.0
        } else {
            WALK_SPEED
        };
        self.whim_seconds = self.dice.range(WHIM_SECONDS.0, WHIM_SECONDS.1);
    }

    /// The first moment of a step at which the body was in the box that its player was seeing.
    pub(super) fn touch(&self, visit: &Visit) -> Option<SubTick> {
        let (from, began) = visit.before;
        (0..=SubTick::PER_TICK).find_map(|part| {
            let feet = from.lerp(visit.body.position, part as f64 / SubTick::PER_TICK as f64);
            let moment = SubTick(began.0 + (visit.seen.0 - began.0) * part / SubTick::PER_TICK);
            let offset =
                (feet + DVec3::Y * BODY_RADIUS) - (self.place_at(moment)? + DVec3::Y * HALF_BOX.y);
            let gap = (offset.abs() - HALF_BOX).max(DVec3::ZERO).length();
            (gap <= BODY_RADIUS + SLACK_METRES).then_some(moment)
        })
    }

    fn place_at(&self, moment: SubTick) -> Option<DVec3> {
        let ticks_ago = SubTick::from(self.newest).ticks_since(moment);
        let [later, earlier] =
            [ticks_ago.floor(), ticks_ago.ceil()].map(|it| self.trail.get(it as usize));
        Some(later?.lerp(*earlier?, ticks_ago.fract()))
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::{
        movement::{Body, Stance},
        world::Seed,
    };

    use super::*;

    fn korok() -> (World, Wanderer) {
        let world = World::new(&Seed::from(1));
        let home = world.ground_point(world.clearing(0));
        (world, Wanderer::new(home, Rng::new(&[4])))
    }

    #[test]
    fn a_korok_wanders_on_the_ground_near_its_home() {
        let (world, mut korok) = korok();
        let mut farthest: f64 = 0.0;
        for now in (0..20_000).map(Tick) {
            korok.step(now, &[], &world);
            assert_eq!(korok.position, world.ground_point(korok.position.xz()));
            farthest = farthest.max(korok.position.xz().distance(korok.home));
        }
        assert!(
            (ROAM_RADIUS / 2.0..2.0 * ROAM_RADIUS).contains(&farthest),
            "{farthest}"
        );
    }

    #[test]
    fn a_touch_is_judged_on_where_the_korok_was_seen() {
        let (world, mut korok) = korok();
        let seen_at = korok.position;
        (korok.speed, korok.whim_seconds) = (WALK_SPEED, 10.0);
        (1..=58).for_each(|now| korok.step(Tick(now), &[], &world));
        let is_touched = |feet, seen| {
            korok
                .touch(&Visit::still(
                    1,
                    Body::new(feet, Stance::Standing),
                    Tick(seen),
                ))
                .is_some()
        };

        assert!(is_touched(seen_at, 0));
        assert!(!is_touched(seen_at, 58));
        assert!(
            !is_touched(korok.position + DVec3::Y * 1.2, 58),
            "jumped over it"
        );
    }
}
