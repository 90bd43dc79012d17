//! One hidden korok, and the work that brings it out.
//!
//! Whoever starts the work has a claim for as long as they keep at it, and no one else's work
//! counts meanwhile. Following a friend to a cue therefore gains nothing. Who started is
//! judged by the moments on their screens, so a slower link can still take a claim over.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    movement::{EYE_HEIGHT, Stance},
    protocol::{Cue, HidingKind, KorokId, PlayerId},
    time::{SubTick, TICKS_PER_SECOND, Tick},
    world::World,
};

use super::{avatar::Visit, wanderer::Wanderer};

/// Time enough to get from one stone or flower to the next.
const CLAIM_LAPSE_TICKS: u64 = 5 * TICKS_PER_SECOND / 2;
/// After this long, anyone who sets to work takes the claim over, so that none can be sat on.
const MAX_CLAIM_TICKS: u64 = 12 * TICKS_PER_SECOND;
/// The least work that frees a korok: of shaking or lifting, under water at the bubbles, or on the
/// last stretch to a pinwheel.
const WORK_STEPS: usize = 2 * TICKS_PER_SECOND as usize;
/// For a dive and a climb: how near the work begins, and how near it must end, in metres.
const DIVE_METRES: (f64, f64) = (5.0, 3.0);
const CLIMB_METRES: (f64, f64) = (10.0, 3.0);
/// No step counts from farther than this, in metres. A korok bolts less far in the longest rewind.
const NOTICE_METRES: f64 = CLIMB_METRES.0;
/// How near a flower counts as touching it, in metres.
const FLOWER_METRES: f64 = 2.0;

/// Where a korok is, in as much detail as only the server has.
pub(super) enum Spot {
    Open(Wanderer),
    Bush(DVec3),
    /// The stones of a ring, of which the korok is under the first.
    Stones(Vec<DVec3>),
    SeaBed(DVec3),
    /// The flowers, in order.
    Trail(Vec<DVec3>),
    Summit(DVec3),
}

/// Where a korok came out, and when that was on the screen of whoever freed it.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub position: DVec3,
    pub at: SubTick,
}

pub(crate) struct Hideout {
    pub id: KorokId,
    pub(super) spot: Spot,
    claim: Option<Claim>,
}

#[derive(Clone, Copy)]
struct Claim {
    player: PlayerId,
    began: Tick,
    /// What was on their screen then.
    seen: SubTick,
    worked: Tick,
    /// Whether it still bars others.
    is_sole: bool,
    /// Steps of work, or flowers of a trail.
    progress: usize,
}

impl Spot {
    pub(super) fn kind(&self) -> HidingKind {
        match self {
            Self::Open(_) => HidingKind::Wanderer,
            Self::Bush(_) => HidingKind::Bush,
            Self::Stones(_) => HidingKind::Rock,
            Self::SeaBed(_) => HidingKind::Water,
            Self::Trail(_) => HidingKind::Trail,
            Self::Summit(_) => HidingKind::Summit,
        }
    }

    /// Where its cue is, after some progress. For stones that is their middle, which tells nothing.
    pub(super) fn place(&self, progress: usize) -> DVec3 {
        match self {
            Self::Open(wanderer) => wanderer.position,
            Self::Bush(at) | Self::SeaBed(at) | Self::Summit(at) => *at,
            Self::Stones(stones) => stones.iter().sum::<DVec3>() / stones.len() as f64,
            Self::Trail(flowers) => flowers[progress.min(flowers.len() - 1)],
        }
    }
}

impl Hideout {
    pub(super) fn new(id: KorokId, spot: Spot) -> Self {
        Self {
            id,
            spot,
            claim: None,
        }
    }

    pub(crate) fn cue(&self) -> Cue<DVec3> {
        let progress = self.claim.map_or(0, |claim| claim.progress);
        let whole = match &self.spot {
            Spot::Trail(flowers) => flowers.len(),
            _ => WORK_STEPS,
        };
        Cue {
            id: self.id,
            kind: self.spot.kind(),
            place: self.spot.place(progress),
            worker: self
                .claim
                .filter(|claim| claim.is_sole)
                .map(|claim| claim.player),
            progress: (255 * progress.min(whole) / whole) as u8,
        }
    }

    /// The way that it faces, if it is in the open.
    pub(crate) fn yaw(&self) -> Option<f64> {
        if let Spot::Open(wanderer) = &self.spot {
            Some(wanderer.yaw)
        } else {
            None
        }
    }

    pub(super) fn tick(&mut self, now: Tick, hunters: &[DVec3], world: &World) {
        self.claim
            .take_if(|claim| now.ticks_since(claim.worked) > CLAIM_LAPSE_TICKS);
        self.claim
            .iter_mut()
            .for_each(|it| it.is_sole = now.ticks_since(it.began) < MAX_CLAIM_TICKS);
        if let Spot::Open(wanderer) = &mut self.spot {
            wanderer.step(now, hunters, world);
        }
    }

    /// When a step touched it, if it is in the open and the step did.
    pub(super) fn touch(&self, visit: &Visit) -> Option<Touch> {
        let Spot::Open(wanderer) = &self.spot else {
            return None;
        };
        wanderer.touch(visit).map(|at| Touch {
            position: wanderer.position,
            at,
        })
    }

    /// Counts a player's step as work here, and returns a touch if that frees the korok.
    pub(super) fn visit(&mut self, visit: &Visit, now: Tick, world: &World) -> Option<Touch> {
        let mine = self.claim.filter(|claim| claim.player == visit.player);
        if mine.is_none()
            && self
                .claim
                .is_some_and(|it| it.is_sole && it.seen <= visit.seen)
        {
            return None;
        }
        let claim = mine.unwrap_or(Claim {
            player: visit.player,
            began: now,
            seen: visit.seen,
            worked: now,
            is_sole: true,
            progress: 0,
        });
        let (body, place) = (&visit.body, self.spot.place(claim.progress));
        let distance = body.position.distance(place);
        let held = || {
            world
                .interactable_near(body.position)
                .filter(|_| body.stance == Stance::Working)
        };
        // Effort that was made under someone else's claim does not count.
        let has_heaved = body.interaction_progress() >= 1.0 && claim.progress + 1 >= WORK_STEPS;
        let vigil = |(begins, ends): (f64, f64)| {
            (distance < begins).then_some((1, claim.progress >= WORK_STEPS && distance < ends))
        };

        let (gain, is_done) = match &self.spot {
            _ if distance > NOTICE_METRES => None,
            Spot::Open(_) => return self.touch(visit),
            Spot::Bush(bush) => held()
                .filter(|it| it.position == *bush)
                .map(|_| (1, has_heaved)),
            Spot::Stones(stones) => (held().filter(|it| stones.contains(&it.position)))
                .map(|stone| (1, has_heaved && stone.position == stones[0])),
            Spot::SeaBed(_) => vigil(DIVE_METRES).filter(|_| body.position.y < -EYE_HEIGHT),
            Spot::Summit(_) => vigil(CLIMB_METRES),
            Spot::Trail(flowers) => (body.position.xz().distance(place.xz()) < FLOWER_METRES)
                .then_some((1, claim.progress + 1 == flowers.len())),
        }?;
        self.claim = Some(Claim {
            worked: now,
            progress: claim.progress + gain,
            ..claim
        });
        let position = if let Spot::Stones(stones) = &self.spot {
            stones[0]
        } else {
            place
        };
        is_done.then_some(Touch {
            position,
            at: visit.seen,
        })
    }
}
