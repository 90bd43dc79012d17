//! One uncaught korok, and the claim that decides whose work on it counts.
//!
//! Whoever starts the work has a claim for as long as they keep at it, and no one else's work
//! counts meanwhile. Following a friend to a cue therefore gains nothing. Who started first is
//! judged by the time on each player's screen, so a slower connection can still take a claim over.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    movement::Gust,
    protocol::{
        Cue, KorokId, PlayerId,
        party::{KorokSource, Puzzle, PuzzleKind},
    },
    time::{SubTick, TICKS_PER_SECOND, Tick},
    world::World,
};

use super::{
    avatar::PlayerStep,
    hiding::{HidingPlace, KorokTouch, MAX_WORK_RANGE_METRES, WorkResult},
};

/// After this long a claim is no longer exclusive, so that no one can keep a korok from the rest.
const MAX_EXCLUSIVE_TICKS: u64 = 12 * TICKS_PER_SECOND;

pub(crate) struct Korok {
    pub id: KorokId,
    /// The only player who is told of it and can catch it, if it is kept for one.
    pub reserved_for: Option<PlayerId>,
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
            reserved_for: None,
            place,
            claim: None,
        }
    }

    pub(super) fn source(&self) -> KorokSource {
        self.place.source()
    }

    /// Where its cue is before any work has been done.
    pub(super) fn initial_cue_position(&self) -> DVec3 {
        self.place.cue_position(0)
    }

    /// Where its cue is now, or the next thing to go to in its puzzle.
    pub(crate) fn position(&self) -> DVec3 {
        self.place.cue_position(self.progress())
    }

    /// The player whose claim keeps everyone else's work from counting.
    pub(crate) fn worker(&self) -> Option<PlayerId> {
        let exclusive_claim = self.claim.filter(|claim| claim.is_exclusive);
        exclusive_claim.map(|claim| claim.player)
    }

    /// What a client in range is told of it, if it is in a classic hiding place.
    pub(crate) fn cue(&self) -> Option<Cue<DVec3>> {
        let KorokSource::Hidden(kind) = self.source() else {
            return None;
        };
        let total_work = self.place.total_work();
        Some(Cue {
            id: self.id,
            kind,
            place: self.position(),
            worker: self.worker(),
            progress: (255 * self.progress().min(total_work) / total_work) as u8,
        })
    }

    /// What a client in range is told of it, if it is in a puzzle.
    pub(super) fn puzzle(&self) -> Option<Puzzle> {
        let KorokSource::Puzzle(kind) = self.source() else {
            return None;
        };
        let timed_claim = self.claim.filter(|_| kind == PuzzleKind::Dash);
        Some(Puzzle {
            id: self.id,
            kind,
            points: self.place.puzzle_points().to_vec(),
            stage: (self.progress() * usize::from(kind.stage_count()) / self.place.total_work())
                as u8,
            solver: self.claim.map(|claim| claim.player),
            deadline: timed_claim.map(|claim| claim.last_worked_at + self.place.lapse_ticks()),
        })
    }

    /// Whether it goes to the earliest touch, and not to whoever has claimed it.
    pub(super) fn is_caught_by_touch(&self) -> bool {
        self.visible_yaw().is_some() || matches!(self.source(), KorokSource::Loose(_))
    }

    /// Takes a player's claim away, with all the work that they have done.
    pub(super) fn break_claim(&mut self, player: PlayerId) {
        self.claim.take_if(|claim| claim.player == player);
    }

    pub(super) fn feel_gust(&mut self, gust: &Gust, time: SubTick) {
        self.place.feel_gust(gust, time);
    }

    /// The way that it faces, if it is in the open.
    pub(crate) fn visible_yaw(&self) -> Option<f64> {
        self.place.visible_yaw()
    }

    pub(super) fn tick(&mut self, now: Tick, hunters: &[DVec3], world: &World) {
        if let Some(claim) = &mut self.claim {
            claim.is_exclusive = now.ticks_since(claim.began_at) < MAX_EXCLUSIVE_TICKS;
            if now.ticks_since(claim.last_worked_at) > self.place.lapse_ticks() {
                self.claim = None;
            }
        }
        self.place.tick(now, hunters, world);
    }

    /// Where and when a step touched it, if it is in the open and the step did.
    pub(super) fn touch(&self, step: &PlayerStep) -> Option<KorokTouch> {
        self.place.touch(step)
    }

    /// The centre and the radius of a circle outside which no step can be work on it.
    pub(super) fn work_circle(&self) -> (DVec2, f64) {
        let centre = self.position().xz();
        let start = self.initial_cue_position();
        let points = self.place.puzzle_points().iter().chain([&start]);
        let distances = points.map(|point| point.xz().distance(centre));
        (
            centre,
            distances.fold(0.0, f64::max) + MAX_WORK_RANGE_METRES,
        )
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
        let mut points = self.place.puzzle_points().iter().chain([&cue_position]);
        if points.all(|point| step.body.position.distance(*point) > MAX_WORK_RANGE_METRES) {
            return None;
        }
        if let Some(touch) = self.touch(step) {
            return Some(touch);
        }

        let work = self.place.judge_work(step, claim.progress, world)?;
        let touch = KorokTouch {
            position: self.place.reveal_position(claim.progress),
            time: step.view_time,
        };
        claim.last_worked_at = now;
        claim.progress = match work {
            WorkResult::Reached(progress) => progress,
            _ => claim.progress + 1,
        };
        self.claim = (work != WorkResult::Failed).then_some(claim);
        (work == WorkResult::Finished).then_some(touch)
    }

    /// The claim under which a step's work would count, unless another player's claim bars it.
    fn claim_for(&self, step: &PlayerStep, now: Tick) -> Option<KorokClaim> {
        match self.claim {
            _ if self.reserved_for.is_some_and(|id| id != step.player) => None,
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
