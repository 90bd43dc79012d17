//! Judges gusts: whom each one hits, who dodges it, and what it knocks loose.
//!
//! Lag compensation is in two halves, so that it is fair to both players. The targets are those who
//! were in the cone on the screen of the player who gusts. The gust then lands on each target by the
//! clock of that target's own screen, so everyone has the same moment in which to jump.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::yaw_to_direction,
    movement::{Body, Gust, Input, Stance},
    protocol::{
        Event, KorokId, PlayerId,
        matches::MatchEvent,
        party::{LooseKorok, PartyEvent},
    },
    time::{SubTick, TICKS_PER_SECOND, Tick},
};

use super::{Avatar, Game, GameOutput, avatar::PlayerStep, catches::MAX_WAIT_TICKS, hiding};
use crate::nearest::Nearest;

/// A gust hits at most this many players, the nearest.
const MAX_TARGETS: usize = 4;
/// Players within this distance are told of a gust.
const SEEN_METRES: f32 = 90.0;
/// In a crowd, only this many of the nearest are told of a gust or of a hit, and those in it.
const MAX_WITNESSES: usize = 16;
const MAX_PLAYERS_TOLD_OF_EVERY_HIT: usize = 64;
/// A gust lands this long after it was made, by its target's screen.
const WARNING_TICKS: u64 = 9;
/// It lands after this long at the latest, so that a target gains nothing by holding inputs back.
const MAX_LANDING_TICKS: u64 = 6 * TICKS_PER_SECOND / 10;
/// A korok is thrown this hard, as a share of a shove.
const THROW_STRENGTH: f64 = 0.6;
const MAX_THROW_TICKS: u64 = 3 * TICKS_PER_SECOND;

/// A gust that is on its way to one player.
pub(super) struct PendingHit {
    by: PlayerId,
    target: PlayerId,
    direction: DVec2,
    made_at: Tick,
}

impl Game {
    /// Tells those who are near of a step's gust, and finds whom it will hit.
    pub(super) fn start_gust(&mut self, step: &PlayerStep, gust: Gust) {
        let ticks_ago = SubTick::from(self.now).ticks_since(step.view_time);
        let chest = DVec3::Y;
        let mut targets = Vec::new();
        for (&id, avatar) in self.avatars.iter().filter(|(id, _)| **id != step.player) {
            let seen = avatar.position_ticks_ago(ticks_ago);
            if gust.reaches(seen) {
                targets.push((id, seen));
            }
        }
        targets.sort_by_key(|(_, seen)| seen.distance_squared(gust.origin).to_bits());
        let is_in_sight = |seen: DVec3| {
            self.world
                .has_line_of_sight(gust.origin + chest, seen + chest)
        };
        let targets: Vec<_> = targets
            .into_iter()
            .filter_map(|(id, seen)| is_in_sight(seen).then_some(id))
            .take(MAX_TARGETS)
            .collect();
        let mut witnesses = self.witnesses(gust.origin, &targets);
        witnesses.retain(|id| *id != step.player);
        for target in targets {
            self.pending_hits.push(PendingHit {
                by: step.player,
                target,
                direction: yaw_to_direction(gust.yaw),
                made_at: self.now,
            });
        }
        let event = PartyEvent::Gusted(step.player, gust).into();
        self.outputs.push(GameOutput::EventFor(witnesses, event));
        for korok in self.spawner.koroks_mut() {
            korok.feel_gust(&gust, step.view_time);
        }
    }

    /// Lands the gusts whose time has come.
    pub(super) fn land_gusts(&mut self) {
        let (now, avatars) = (self.now, &self.avatars);
        let is_due = |hit: &mut PendingHit| {
            let is_warned =
                |target: &Avatar| target.view_time >= (hit.made_at + WARNING_TICKS).into();
            now >= hit.made_at + MAX_LANDING_TICKS || avatars.get(&hit.target).is_none_or(is_warned)
        };
        let due: Vec<_> = self.pending_hits.extract_if(.., is_due).collect();
        for hit in due {
            self.land(&hit);
        }
    }

    /// Sends each loose korok that no one has taken back to its owner.
    pub(super) fn return_loose_koroks(&mut self) {
        for (id, loose) in self.party.loose.clone() {
            let returns_at = loose.returns_at();
            let is_over_for_all = self.now >= returns_at + MAX_WAIT_TICKS
                || self
                    .hunters()
                    .all(|(_, avatar)| avatar.view_time >= returns_at.into());
            if is_over_for_all {
                self.spawner.remove_placed(id);
            }
            if !self.is_in_play(id) {
                self.emit(PartyEvent::Returned(id));
            }
        }
    }

    fn land(&mut self, hit: &PendingHit) {
        let PendingHit { by, target, .. } = *hit;
        let is_friendly =
            self.scoreboard.phase.is_race() && self.match_state.sides.are_allies(by, target);
        let can_be_hit = self.scoreboard.is_present(target)
            && !self.has_vanished(target)
            && !self.party.is_safe(target, self.now.seconds());
        let Some(avatar) = self.avatars.get_mut(&target).filter(|_| can_be_hit) else {
            return;
        };
        if matches!(avatar.body.stance, Stance::Flying | Stance::Frozen) {
            return;
        }
        if is_friendly {
            // A teammate who is at work is left to it.
            if self
                .spawner
                .koroks()
                .all(|korok| korok.worker() != Some(target))
            {
                avatar.body.boost(hit.direction);
                avatar.shoved_at = Some(self.now);
                self.tell_of_hit(hit, MatchEvent::Boosted { by, target });
            }
            return;
        }
        if avatar.body.is_dodging() {
            avatar.stats.dodges += 1;
            self.tell_of_hit(hit, PartyEvent::Dodged { by, target });
            return;
        }
        let position = avatar.body.position;
        avatar.body.shove(hit.direction);
        avatar.shoved_at = Some(self.now);
        avatar.stats.times_gusted += 1;
        for korok in self.spawner.koroks_mut() {
            korok.break_claim(target);
        }
        self.tell_of_hit(hit, PartyEvent::Shoved { by, target });

        let is_for_stakes = self.is_undecided_hunt() && self.contest().is_ahead(target, by);
        if is_for_stakes && let Some(korok) = self.party.korok_at_stake(target) {
            self.knock_loose(korok, position, hit);
        }
    }

    /// Tells everyone how a gust landed, or in a crowd only its witnesses. No state depends on it.
    fn tell_of_hit(&mut self, hit: &PendingHit, event: impl Into<Event>) {
        match self.avatars.get(&hit.target) {
            Some(target) if self.avatars.len() > MAX_PLAYERS_TOLD_OF_EVERY_HIT => {
                let witnesses = self.witnesses(target.body.position, &[hit.by, hit.target]);
                self.outputs
                    .push(GameOutput::EventFor(witnesses, event.into()));
            }
            _ => self.emit(event),
        }
    }

    /// The players who are nearest to something that happens, and those who are `involved` in it.
    fn witnesses(&self, position: DVec3, involved: &[PlayerId]) -> Vec<PlayerId> {
        let mut nearest = Nearest::<MAX_WITNESSES>::within(SEEN_METRES);
        for (id, avatar) in &self.avatars {
            let distance_squared = self.viewpoint(avatar).distance_squared(position) as f32;
            if nearest.has_room_for(distance_squared) {
                nearest.insert(id.0 as usize, distance_squared);
            }
        }
        let ids = nearest.into_indices().into_iter();
        let mut witnesses: Vec<_> = ids.map(|id| PlayerId(id as u32)).collect();
        witnesses.extend(involved);
        witnesses.sort_unstable();
        witnesses.dedup();
        witnesses
    }

    fn knock_loose(&mut self, korok: KorokId, from: DVec3, hit: &PendingHit) {
        // The korok flies off sideways, so that both players must run for it. It flies as a shoved
        // body does, and so lands where a player can stand.
        let side = if self.secrets.chance(0.5) { 1.0 } else { -1.0 };
        let mut body = Body::new(from, Stance::Airborne);
        body.shove(
            (hit.direction.perp() * side + hit.direction * 0.4).normalize() * THROW_STRENGTH,
        );
        for _ in 0..MAX_THROW_TICKS {
            body.simulate(Input::default(), &self.rules, &self.world);
            if body.stance != Stance::Airborne {
                break;
            }
        }
        let ground = self.world.ground_point(body.position.xz());
        let to = match body.stance {
            Stance::Standing => body.position,
            _ => ground.with_y(ground.y.max(0.0)),
        };
        let loose = LooseKorok {
            owner: hit.target,
            by: hit.by,
            from,
            to,
            since: self.now,
            is_touched: false,
        };
        self.spawner.place(korok, hiding::loose_place(loose), None);
        self.emit(PartyEvent::KnockedLoose(korok, loose));
    }
}
