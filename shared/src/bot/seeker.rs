//! A bot that seeks: it chases a hider whom it sees, and searches round the last giggle it heard.
//!
//! Its session lists the disguises apart from the real props, but a person could not tell them
//! apart. So the bot searches both alike.

use glam::{DVec3, Vec3Swizzles};

use super::{
    perception::is_in_vision_cone,
    puzzles::{GUST_METRES, arrival_pace, gust_if_aimed},
    skill::SkillProfile,
    steering::Steering,
};
use crate::{
    movement::Input,
    session::{Session, View},
    time::TICK_SECONDS,
    world::{Prop, PropKind},
};

/// A bot searches the bushes and stones within this distance of where a giggle seemed to be.
const SUSPECT_METRES: f64 = 10.0;
/// A bot gives up on a giggle after this long.
const PATIENCE_SECONDS: f64 = 20.0;
const SEARCH_METRES: f64 = 2.2;
const SEARCH_SECONDS: f64 = 0.6;
/// The farthest that the sharpest eyes notice a hider who is on the move.
const SIGHT_METRES: f64 = 60.0;

#[derive(Default)]
pub(super) struct Seeker {
    /// Where a hider was last heard or seen, and the game time at which that was.
    lead: Option<(DVec3, f64)>,
    last_giggle_seconds: f64,
    searched: Vec<DVec3>,
    search_seconds: f64,
}

impl Seeker {
    /// Returns the input for one step, unless the bot has nothing to go on.
    pub(super) fn step(
        &mut self,
        view: &View,
        profile: &SkillProfile,
        steering: &mut Steering,
        session: &Session,
    ) -> Option<Input> {
        let me = &view.me;
        let hiders = view
            .players
            .iter()
            .filter(|(id, _)| session.contest().is_hider(*id));
        let seen = hiders
            .map(|(_, pose)| pose.position)
            .filter(|position| {
                position.distance(me.position) < SIGHT_METRES * profile.sight_range_share
                    && is_in_vision_cone(me, *position)
            })
            .min_by_key(|position| position.distance(me.position).to_bits());
        if let Some(hider) = seen {
            self.follow(hider, view.seconds);
            let chase = steering.seek(me, hider, profile.beacon_pace, session.world());
            let gusts = !profile.is_kind && hider.distance(me.position) < GUST_METRES;
            return Some(if gusts {
                gust_if_aimed(chase, hider - me.position, steering)
            } else {
                chase
            });
        }

        self.lead
            .take_if(|(_, since)| view.seconds - *since > PATIENCE_SECONDS);
        if let Some(&(position, seconds)) = session.hide().giggles.last()
            && seconds > self.last_giggle_seconds
            && view.seconds > seconds + profile.min_reaction_seconds
        {
            self.last_giggle_seconds = seconds;
            if self
                .lead
                .is_none_or(|(lead, _)| position.distance(me.position) < lead.distance(me.position))
            {
                self.follow(position, seconds);
            }
        }
        self.search(view, profile, steering, session)
    }

    fn follow(&mut self, position: DVec3, seconds: f64) {
        self.lead = Some((position, seconds));
        self.searched.clear();
    }

    fn search(
        &mut self,
        view: &View,
        profile: &SkillProfile,
        steering: &mut Steering,
        session: &Session,
    ) -> Option<Input> {
        let (me, world) = (&view.me, session.world());
        let (lead, _) = self.lead?;
        if lead.xz().distance(me.position.xz()) > 2.0 * SUSPECT_METRES {
            return Some(steering.seek(me, lead, profile.beacon_pace, world));
        }
        let is_suspect = |prop: &Prop| {
            matches!(prop.kind, PropKind::Bush | PropKind::Rock)
                && prop.outcrop_shape().is_none()
                && prop.position.xz().distance(lead.xz()) < SUSPECT_METRES
                && !self.searched.contains(&prop.position)
        };
        let disguises = session
            .hide()
            .disguises
            .values()
            .map(|disguise| disguise.prop);
        let props = world.props_near(lead.xz()).into_iter().chain(disguises);
        let Some(suspect) = props
            .filter(is_suspect)
            .min_by_key(|prop| prop.position.distance(me.position).to_bits())
        else {
            self.lead = None;
            return None;
        };

        let distance = suspect.position.xz().distance(me.position.xz());
        if distance > SEARCH_METRES + suspect.scale / 2.0 {
            return Some(steering.seek(
                me,
                suspect.position,
                arrival_pace(distance).min(profile.search_pace),
                world,
            ));
        }
        self.search_seconds += TICK_SECONDS;
        if self.search_seconds > SEARCH_SECONDS {
            self.search_seconds = 0.0;
            self.searched.push(suspect.position);
        }
        Some(Input {
            act: true,
            ..steering.stand()
        })
    }
}
