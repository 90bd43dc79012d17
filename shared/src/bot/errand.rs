//! What a bot does about a sign once it has noticed one.

use glam::{DVec3, Vec3Swizzles};

use super::{eyes::Sign, legs::Legs};
use crate::{
    movement::Input,
    protocol::{HidingKind, KorokId},
    session::View,
    world::World,
};

/// It starts its dive this far from the bubbles, and slows for the last stretch, in metres.
const CLOSE_METRES: f64 = 4.0;

pub(super) struct Errand {
    pub id: KorokId,
    pub steps: u64,
    /// The stones that it has lifted and found nothing under.
    tried: Vec<DVec3>,
}

impl Errand {
    pub(super) fn new(id: KorokId) -> Self {
        Self {
            id,
            steps: 0,
            tried: Vec::new(),
        }
    }

    pub(super) fn input(
        &mut self,
        sign: &Sign,
        view: &View,
        legs: &mut Legs,
        world: &World,
    ) -> Input {
        self.steps += 1;
        let (me, goal) = (&view.me, sign.position.xz());
        let distance = goal.distance(me.position.xz());
        let braking = (distance / CLOSE_METRES - 0.2).clamp(0.0, 1.0);
        match sign.kind {
            HidingKind::Wanderer | HidingKind::Trail => legs.walk(me, goal, 1.0),
            HidingKind::Summit => legs.walk(me, goal, braking),
            HidingKind::Water => Input {
                sink: distance < CLOSE_METRES,
                ..legs.walk(me, goal, braking)
            },
            HidingKind::Bush => self.work(
                world.interactable_near(sign.position).map(|it| it.position),
                view,
                legs,
                world,
            ),
            HidingKind::Rock => {
                // The cue does not say which stone it is, so it tries the nearest first.
                let stones = world
                    .stones_around(goal)
                    .into_iter()
                    .map(|stone| stone.position);
                let range = |stone: &DVec3| stone.distance(me.position);
                let untried = stones.filter(|stone| !self.tried.contains(stone));
                self.work(
                    untried.min_by(|a, b| range(a).total_cmp(&range(b))),
                    view,
                    legs,
                    world,
                )
            }
        }
    }

    /// Walks up to a bush or a stone, and holds the action until that is done.
    fn work(&mut self, prop: Option<DVec3>, view: &View, legs: &mut Legs, world: &World) -> Input {
        let Some(prop) = prop else {
            self.tried.clear();
            return legs.stand();
        };
        if world
            .interactable_near(view.me.position)
            .is_none_or(|held| held.position != prop)
        {
            return legs.walk(
                &view.me,
                prop.xz(),
                (prop.distance(view.me.position) / 5.0).min(1.0),
            );
        }
        if view.effort >= 1.0 {
            self.tried.push(prop);
        }
        Input {
            act: view.effort < 1.0,
            ..legs.stand()
        }
    }
}
