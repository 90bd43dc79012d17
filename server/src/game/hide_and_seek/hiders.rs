//! One hider: they pass as a prop while they keep still, must giggle now and then, and can vanish.

use std::ops::Range;

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::{Rng, yaw_to_direction},
    movement::Stance,
    protocol::{
        PlayerId,
        matches::{DisguiseId, HEAD_START_TICKS, HideEvent, HiderStatus},
    },
    time::{TICKS_PER_SECOND, Tick},
    world::{Prop, PropKind, World},
};

use crate::game::{Game, GameOutput, avatar::PlayerStep};

/// A hider who has stood still for this long is disguised.
const STILL_TICKS: u64 = 3 * TICKS_PER_SECOND / 4;
/// A hider who moves less than this is still standing on the same spot.
const SPOT_METRES: f64 = 0.25;
/// The sizes of disguises, which real bushes and most real rocks also have.
const DISGUISE_SCALES: Range<f64> = 0.95..1.3;
const GIGGLE_SECONDS: Range<f64> = 16.0..26.0;
const GIGGLE_RANGE_METRES: f64 = 48.0;
/// A giggle seems to come from up to this far from its hider.
const GIGGLE_BLUR_METRES: f64 = 7.0;
const VANISH_TICKS: u64 = 3 * TICKS_PER_SECOND;
const DECOY_TICKS: u64 = 10 * TICKS_PER_SECOND;
/// A hider counts as caught after this long outside the arena, or without a connection.
const FORFEIT_TICKS: u64 = 10 * TICKS_PER_SECOND;

pub(super) struct Hider {
    pub disguise: Option<(DisguiseId, Prop)>,
    /// What the hider passes as, whenever they are disguised.
    kind: PropKind,
    /// Where they have been standing, and since when.
    spot: (DVec3, Tick),
    was_acting: bool,
    status: HiderStatus,
    /// The status that their client has, if it has any.
    pub told_status: Option<HiderStatus>,
}

impl Hider {
    pub(super) fn has_vanished(&self, now: Tick) -> bool {
        now < self.status.vanished_until
    }
}

impl Game {
    pub(super) fn add_hider(&mut self, id: PlayerId) {
        let seeking_begins = self.now + HEAD_START_TICKS;
        let first_giggle_seconds = self.secrets.range(0.2, 1.0) * GIGGLE_SECONDS.end;
        let hider = Hider {
            disguise: None,
            kind: if self.secrets.chance(0.5) {
                PropKind::Bush
            } else {
                PropKind::Rock
            },
            spot: (DVec3::INFINITY, self.now),
            was_acting: false,
            status: HiderStatus {
                giggles_at: seeking_begins + to_ticks(first_giggle_seconds),
                trick_ready_at: seeking_begins,
                ..HiderStatus::default()
            },
            told_status: None,
        };
        self.hide_and_seek.hiders.insert(id, hider);
    }

    pub(super) fn update_hider(&mut self, id: PlayerId) {
        let now = self.now;
        let arena_metres = self.contest().arena_metres();
        let (Some(avatar), Some(hider)) = (
            self.avatars.get(&id),
            self.hide_and_seek.hiders.get_mut(&id),
        ) else {
            return;
        };
        let feet = avatar.body.position;
        let is_in_arena = feet.xz().distance(self.scoreboard.clearing) < arena_metres;
        let is_standing = matches!(avatar.body.stance, Stance::Standing | Stance::Working);
        if !is_standing || !is_in_arena || feet.distance(hider.spot.0) > SPOT_METRES {
            hider.spot = (feet, now);
            hider.disguise = None;
        } else if hider.disguise.is_none() && now >= hider.spot.1 + STILL_TICKS {
            hider.disguise = new_disguise(hider.kind, feet, &self.world);
        }

        let status = &mut hider.status;
        let is_in_play = is_in_arena && self.scoreboard.is_present(id);
        status.forfeits_at =
            (!is_in_play).then(|| status.forfeits_at.unwrap_or(now + FORFEIT_TICKS));
        let giggles = now >= status.giggles_at;
        if giggles {
            status.giggles_at =
                now + to_ticks(self.secrets.range(GIGGLE_SECONDS.start, GIGGLE_SECONDS.end));
        }
        let status = *status;
        if hider.told_status.replace(status) != Some(status) {
            self.outputs.push(GameOutput::EventFor(
                vec![id],
                HideEvent::Status(status).into(),
            ));
        }

        if status.forfeits_at.is_some_and(|tick| now >= tick) {
            self.catch_hider(id, None);
        } else if giggles {
            self.giggle(feet);
        }
    }

    /// The action button swaps a hider's disguise, and the gust button does their trick.
    pub(in crate::game) fn apply_hiders_step(&mut self, step: &PlayerStep) {
        let now = self.now;
        let Some(hider) = self.hide_and_seek.hiders.get_mut(&step.player) else {
            return;
        };
        let was_acting = std::mem::replace(&mut hider.was_acting, step.input.act);
        if step.input.act && !was_acting {
            hider.kind = if hider.kind == PropKind::Bush {
                PropKind::Rock
            } else {
                PropKind::Bush
            };
            hider.disguise = None;
        }
        if !step.input.gusts() || now < hider.status.trick_ready_at {
            return;
        }
        let feet = step.body.position;
        hider.status.vanished_until = now + VANISH_TICKS;
        hider.status.trick_ready_at = now + HiderStatus::TRICK_COOLDOWN_TICKS;
        hider.spot.1 = now;
        let decoy = hider
            .disguise
            .take()
            .or_else(|| new_disguise(hider.kind, feet, &self.world));
        self.hide_and_seek
            .decoys
            .extend(decoy.map(|(id, prop)| (id, prop, now + DECOY_TICKS)));
        let viewers = self
            .avatars
            .keys()
            .copied()
            .filter(|id| self.can_see(*id, feet));
        self.outputs.push(GameOutput::EventFor(
            viewers.collect(),
            HideEvent::Puff(feet).into(),
        ));
    }

    fn giggle(&mut self, feet: DVec3) {
        let blur = yaw_to_direction(self.secrets.angle())
            * GIGGLE_BLUR_METRES
            * self.secrets.next_f64().sqrt();
        let ground = self.world.ground_point(feet.xz() + blur);
        let heard_at = ground.with_y(ground.y.max(feet.y));
        let avatars = self.avatars.iter();
        let listeners = avatars
            .filter(|(_, avatar)| self.viewpoint(avatar).distance(heard_at) < GIGGLE_RANGE_METRES);
        let listeners = listeners.map(|(id, _)| *id).collect();
        self.outputs.push(GameOutput::EventFor(
            listeners,
            HideEvent::Giggle(heard_at).into(),
        ));
    }
}

/// Makes a prop as the world makes its own. There is none for feet that are not on the terrain.
///
/// Its looks follow from its position, so they give away neither its wearer nor a secret.
fn new_disguise(kind: PropKind, feet: DVec3, world: &World) -> Option<(DisguiseId, Prop)> {
    let mut rng = Rng::new(&[
        feet.x.to_bits(),
        feet.z.to_bits(),
        (kind == PropKind::Bush).into(),
    ]);
    let position = world.ground_point(feet.xz());
    (feet.y - position.y < SPOT_METRES).then(|| {
        let prop = Prop {
            kind,
            position,
            yaw: rng.angle(),
            scale: rng.range(DISGUISE_SCALES.start, DISGUISE_SCALES.end),
            variant: rng.next_u64() as u8,
        };
        (DisguiseId(rng.next_u64() as u32), prop)
    })
}

fn to_ticks(seconds: f64) -> u64 {
    (seconds * TICKS_PER_SECOND as f64) as u64
}
