//! What a bot does about its opponents under party rules: it gusts them, dodges their gusts, and
//! runs for loose koroks.

use glam::{DVec3, Vec3Swizzles};

use super::{
    puzzles::{GUST_METRES, gust_if_aimed},
    skill::SkillProfile,
    steering::Steering,
};
use crate::{
    math::Rng,
    movement::{Input, Stance},
    protocol::{PlayerId, PlayerRole},
    session::{Pose, Session, View},
    time::TICKS_PER_SECOND,
};

/// A bot looks round for someone to gust this often.
const SCAN_TICKS: u64 = TICKS_PER_SECOND / 2;
const QUARRY_METRES: f64 = 28.0;
/// A bot gives a chase up after this long, and then leaves everyone alone for as long again.
const CHASE_TICKS: u64 = 3 * TICKS_PER_SECOND;
/// A bot runs only at what is on its own level, to within this.
const SAME_LEVEL_METRES: f64 = 3.0;
const LOOSE_KOROK_METRES: f64 = 30.0;
/// A bot jumps this long after it sees a gust, which is quick enough to dodge it.
const DODGE_DELAY_TICKS: u64 = 6;

#[derive(Default)]
pub(super) struct Rivalry {
    quarry: Option<PlayerId>,
    /// The time until the next scan or, during a chase, until it is given up.
    ticks_left: u64,
    last_gust_serial: u64,
    ticks_until_dodge: Option<u64>,
}

impl Rivalry {
    /// Returns the input of a step that is spent on an opponent or a loose korok, if this one is.
    pub(super) fn step(
        &mut self,
        view: &View,
        now: f64,
        profile: &SkillProfile,
        steering: &mut Steering,
        session: &Session,
        rng: &mut Rng,
    ) -> Option<Input> {
        let me = &view.me;
        if let Some(korok) = loose_korok(view, profile, session) {
            let pace = korok.xz().distance(me.position.xz()).min(2.0) / 2.0;
            return Some(steering.head_for(me, korok.xz(), pace));
        }
        if session.body().gust_readiness() < 1.0 {
            self.quarry = None;
            return None;
        }
        if self.ticks_left == 0 {
            self.scan(view, now, profile, session, rng);
        }
        self.ticks_left -= 1;

        let quarry = self.quarry?;
        let (_, pose) = session
            .view(now)
            .players
            .into_iter()
            .find(|(id, _)| *id == quarry)?;
        let offset = pose.position - me.position;
        let is_at_landmark = session
            .world()
            .landmark_near(me.position.xz(), 0.0)
            .is_some();
        if offset.y.abs() > SAME_LEVEL_METRES {
            None
        } else if offset.length() < GUST_METRES {
            let pace = if is_at_landmark { 0.0 } else { 1.0 };
            let input = steering.head_for(me, pose.position.xz(), pace);
            Some(gust_if_aimed(input, offset, steering))
        } else {
            (!is_at_landmark).then(|| steering.head_for(me, pose.position.xz(), 1.0))
        }
    }

    /// Whether to jump in this step, because a gust is on its way.
    pub(super) fn dodges(
        &mut self,
        me: &Pose,
        profile: &SkillProfile,
        session: &Session,
        rng: &mut Rng,
    ) -> bool {
        let unseen = session
            .party()
            .gusts
            .iter()
            .filter(|seen| seen.serial > self.last_gust_serial);
        for seen in unseen {
            let is_threat = !session
                .contest()
                .sides
                .are_allies(seen.player, session.player_id())
                && seen.gust.reaches(me.position);
            if is_threat && rng.chance(profile.dodge_chance) {
                self.ticks_until_dodge = Some(DODGE_DELAY_TICKS);
            }
        }
        self.last_gust_serial = session.party().gusts.back().map_or(0, |seen| seen.serial);
        let is_due = self.ticks_until_dodge == Some(0);
        self.ticks_until_dodge = self
            .ticks_until_dodge
            .and_then(|ticks| ticks.checked_sub(1));
        is_due
    }

    fn scan(
        &mut self,
        view: &View,
        now: f64,
        profile: &SkillProfile,
        session: &Session,
        rng: &mut Rng,
    ) {
        if self.quarry.take().is_some() {
            self.ticks_left = CHASE_TICKS;
            return;
        }
        let distance = |pose: &Pose| pose.position.distance(view.me.position);
        let opponents = session.view(now).players.into_iter();
        let nearest = opponents
            .filter(|(id, pose)| {
                distance(pose) < QUARRY_METRES
                    && pose.stance != Stance::Flying
                    && is_fair_game(*id, profile, session)
                    && is_worth_a_gust(*id, view, session)
            })
            .min_by(|(_, one), (_, other)| distance(one).total_cmp(&distance(other)));
        self.ticks_left = SCAN_TICKS;
        if let Some((id, _)) = nearest {
            self.ticks_left = CHASE_TICKS;
            self.quarry = rng.chance(profile.aggression).then_some(id);
        }
    }
}

/// The nearest loose korok that the bot has had time to notice, and would take.
fn loose_korok(view: &View, profile: &SkillProfile, session: &Session) -> Option<DVec3> {
    let feet = view.me.position;
    let reaction_seconds = profile.min_reaction_seconds / 2.0;
    let loose_koroks = session.party().state.loose.values();
    let wanted = loose_koroks.filter(|loose| {
        let stay = loose.since.seconds() + reaction_seconds..loose.returns_at().seconds();
        stay.contains(&view.seconds)
            && is_fair_game(loose.owner, profile, session)
            && loose.to.distance(feet) < LOOSE_KOROK_METRES
            && loose.to.y < feet.y + SAME_LEVEL_METRES
    });
    wanted
        .map(|loose| loose.to)
        .min_by_key(|to| to.distance(feet).to_bits())
}

fn is_fair_game(id: PlayerId, profile: &SkillProfile, session: &Session) -> bool {
    let player = session.scoreboard().players.get(&id);
    let is_person = player.is_some_and(|player| player.role != PlayerRole::Rival);
    !(profile.is_kind && is_person) || session.contest().sides.are_allies(id, session.player_id())
}

/// Whether a gust would knock a korok loose from a leader, or break an opponent's work.
fn is_worth_a_gust(id: PlayerId, view: &View, session: &Session) -> bool {
    let party = session.party();
    let contest = session.contest();
    let is_rich = contest.is_ahead(id, session.player_id())
        && !contest.trails(id)
        && party.state.korok_at_stake(id).is_some();
    let is_working = view.cues.iter().any(|cue| cue.worker == Some(id))
        || party
            .puzzles
            .values()
            .any(|puzzle| puzzle.solver == Some(id));
    let is_opponent = !contest.sides.are_allies(id, session.player_id());
    is_opponent && (is_rich || is_working) && !party.state.is_safe(id, view.seconds)
}
