//! A bot that hides: it finds cover in the arena, keeps still there, and bolts from a seeker.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{puzzles::arrival_pace, skill::SkillProfile, steering::Steering};
use crate::{
    math::{Rng, yaw_to_direction},
    movement::Input,
    session::{Session, View},
    time::TICK_SECONDS,
    world::BEACH_TOP_METRES,
};

const SITES_TRIED: u32 = 12;
/// A bot keeps this far inside the arena.
const EDGE_MARGIN_METRES: f64 = 8.0;
const ARRIVAL_METRES: f64 = 1.5;
/// A bot that has run for this long stops where it is, since something must be in its way.
const MAX_RUN_SECONDS: f64 = 13.0;
/// A seeker who stays this near for the bot's reaction time makes it bolt.
const DANGER_METRES: f64 = 11.0;
/// A site is worth no more for being farther than this from every seeker.
const SAFE_METRES: f64 = 60.0;

#[derive(Default)]
pub(super) struct Hider {
    site: Option<DVec3>,
    run_seconds: f64,
    danger_seconds: f64,
}

impl Hider {
    pub(super) fn step(
        &mut self,
        view: &View,
        profile: &SkillProfile,
        steering: &mut Steering,
        session: &Session,
        rng: &mut Rng,
    ) -> Input {
        let me = &view.me;
        let contest = session.contest();
        let seekers: Vec<_> = view
            .players
            .iter()
            .filter(|(id, _)| contest.is_seeker(*id))
            .map(|(_, pose)| pose.position.xz())
            .collect();
        let is_hunted = contest
            .seeking_begins()
            .is_some_and(|tick| view.seconds > tick.seconds());
        if is_hunted && nearest_metres(&seekers, me.position.xz()) < DANGER_METRES {
            self.danger_seconds += TICK_SECONDS;
        } else {
            self.danger_seconds = 0.0;
        }

        let is_running = self.run_seconds < MAX_RUN_SECONDS
            && self
                .site
                .is_some_and(|site| site.xz().distance(me.position.xz()) > ARRIVAL_METRES);
        let status = session.hide().status;
        let is_alarmed = self.danger_seconds > profile.min_reaction_seconds / 2.0;
        let vanishes = is_alarmed && view.seconds >= status.trick_ready_at.seconds();
        if self.site.is_none() || (!is_running && (vanishes || status.forfeits_at.is_some())) {
            self.site = Some(choose_site(me.position.xz(), &seekers, session, rng));
            self.run_seconds = 0.0;
        }

        self.run_seconds += TICK_SECONDS;
        let input = match self.site.filter(|_| is_running) {
            Some(site) => steering.seek(
                me,
                site,
                arrival_pace(site.distance(me.position)),
                session.world(),
            ),
            None => steering.stand(),
        };
        if vanishes { input.with_gust() } else { input }
    }
}

/// Chooses dry ground that is far from the seekers, and not reached by running at one.
fn choose_site(from: DVec2, seekers: &[DVec2], session: &Session, rng: &mut Rng) -> DVec3 {
    let world = session.world();
    let centre = session.scoreboard().clearing;
    let radius = session.contest().arena_metres() - EDGE_MARGIN_METRES;
    let sites = (0..SITES_TRIED)
        .map(|_| centre + yaw_to_direction(rng.angle()) * radius * rng.next_f64().sqrt());
    let safety = |site: &DVec2| {
        let first_stride = from.move_towards(*site, DANGER_METRES);
        nearest_metres(seekers, *site).min(SAFE_METRES)
            + 3.0 * nearest_metres(seekers, first_stride).min(DANGER_METRES)
    };
    let best = sites
        .filter(|site| {
            world.height(*site) > BEACH_TOP_METRES && world.landmark_near(*site, 2.0).is_none()
        })
        .max_by_key(|site| safety(site) as u32);
    world.ground_point(best.unwrap_or(centre))
}

fn nearest_metres(positions: &[DVec2], site: DVec2) -> f64 {
    positions
        .iter()
        .map(|position| position.distance(site))
        .fold(f64::MAX, f64::min)
}
