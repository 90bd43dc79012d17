//! One uncaught korok, and the claim that decides whose work on it counts.
//!
//! Whoever starts the work has a claim for as long as they keep at it, and no one else's work
//! counts meanwhile. Following a friend to a cue therefore gains nothing. Who started first is
//! judged by the time on each player's screen, so a slower connection can still take a claim over.

use glam::DVec3;
use korok_shared::{
    protocol::{Cue, HidingKind, KorokId, PlayerId},
    time::{SubTick, TICKS_PER_SECOND, Tick},
    world::World,
};

use super::{
    avatar::PlayerStep,
    hiding::{HidingPlace, KorokTouch, MAX_WORK_RANGE_METRES, WorkResult},
};

/// A claim lapses after this long without work, which is time enough to reach the next stone or
/// flower.
const CLAIM_LAPSE_TICKS: u64 = 5 * TICKS_PER_SECOND / 2;
/// After this long a claim is no longer exclusive, so that no one can keep a korok from the rest.
const MAX_EXCLUSIVE_TICKS: u64 = 12 * TICKS_PER_SECOND;

pub(crate) struct Korok {
    pub id: KorokId,
    place: Box<dyn HidingPlace>,
    claim: Option<KorokClaim>,
}

#[derive(Clone, Copy)]
struct KorokClaim {
    player: PlayerId,
    began_at: Tick,
    /// The game time on the player's screen when they began.
    began_view_time: SubTick,
    last_worked_at: Tick,
    /// Whether the claim still keeps other players' work from counting.
    is_exclusive: bool,
    /// The units of work that have been done, out of [`HidingPlace::total_work`].
    progress: usize,
}

impl Korok {
    pub(super) fn new(id: KorokId, place: Box<dyn HidingPlace>) -> Self {
        Self {
            id,
            place,
            claim: None,
        }
    }

    pub(super) fn kind(&self) -> HidingKind {
        self.place.kind()
    }

    /// Where its cue is before any work has been done.
    pub(super) fn initial_cue_position(&self) -> DVec3 {
        self.place.cue_position(0)
    }

    /// What a client in range is told of it.
    pub(crate) fn cue(&self) -> Cue<DVec3> {
        let total_work = self.place.total_work();
        let exclusive_claim = self.claim.filter(|claim| claim.is_exclusive);
        Cue {
            id: self.id,
            kind: self.kind(),
            place: self.place.cue_position(self.progress()),
            worker: exclusive_claim.map(|claim| claim.player),
            progress: (255 * self.progress().min(total_work) / total_work) as u8,
        }
    }

    /// The way that it faces, if it is in the open.
    pub(crate) fn visible_yaw(&self) -> Option<f64> {
        self.place.visible_yaw()
    }

    pub(super) fn tick(&mut self, now: Tick, hunters: &[DVec3], world: &World) {
        if let Some(claim) = &mut self.claim {
            claim.is_exclusive = now.ticks_since(claim.began_at) < MAX_EXCLUSIVE_TICKS;
            if now.ticks_since(claim.last_worked_at) > CLAIM_LAPSE_TICKS {
                self.claim = None;
            }
        }
        self.place.tick(now, hunters, world);
    }

    /// Where and when a step touched it, if it is in the open and the step did.
    pub(super) fn touch(&self, step: &PlayerStep) -> Option<KorokTouch> {
        self.place.touch(step)
    }

    /// Counts a player's step as work here, and returns a touch if that brings the korok out.
    pub(super) fn apply_step(
        &mut self,
        step: &PlayerStep,
        now: Tick,
        world: &World,
    ) -> Option<KorokTouch> {
        let mut claim = self.claim_for(step, now)?;
        let cue_position = self.place.cue_position(claim.progress);
        if step.body.position.distance(cue_position) > MAX_WORK_RANGE_METRES {
            return None;
        }
        if let Some(touch) = self.touch(step) {
            return Some(touch);
        }

        let work = self.place.judge_work(&step.body, claim.progress, world)?;
        let touch = KorokTouch {
            position: self.place.reveal_position(claim.progress),
            time: step.view_time,
        };
        claim.last_worked_at = now;
        claim.progress += 1;
        self.claim = Some(claim);
        (work == WorkResult::Finished).then_some(touch)
    }

    /// The claim under which a step's work would count, unless another player's claim bars it.
    fn claim_for(&self, step: &PlayerStep, now: Tick) -> Option<KorokClaim> {
        match self.claim {
            Some(claim) if claim.player == step.player => Some(claim),
            Some(claim) if claim.is_exclusive && claim.began_view_time <= step.view_time => None,
            _ => Some(KorokClaim {
                player: step.player,
                began_at: now,
                began_view_time: step.view_time,
                last_worked_at: now,
                is_exclusive: true,
                progress: 0,
            }),
        }
    }

    fn progress(&self) -> usize {
        self.claim.map_or(0, |claim| claim.progress)
    }

    /// Where it would come out now, which for a ring of stones is the server's secret.
    #[cfg(test)]
    pub(super) fn reveal_position(&self) -> DVec3 {
        self.place.reveal_position(self.progress())
    }
}
