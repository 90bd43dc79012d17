//! How a bot gets a korok once it has noticed one. Each kind of hiding place has its own behaviour.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{perception::BotTarget, puzzles, steering::Steering};
use crate::{
    movement::Input,
    protocol::{HidingKind, KorokId, party::KorokSource},
    session::{Session, View},
    world::World,
};

/// A bot starts its dive this far from the bubbles, and slows for about this last stretch.
const APPROACH_METRES: f64 = 4.0;
/// A bot slows down within this distance of a bush or a stone.
const PROP_APPROACH_METRES: f64 = 5.0;

/// A bot's attempt to get one korok.
pub(super) struct BotTask {
    pub korok: KorokId,
    pub elapsed_ticks: u64,
    /// The positions of the props that the bot has tried, and found nothing in.
    tried_props: Vec<DVec3>,
}

impl BotTask {
    pub(super) fn new(korok: KorokId) -> Self {
        Self {
            korok,
            elapsed_ticks: 0,
            tried_props: Vec::new(),
        }
    }

    /// Decides the input for one step.
    pub(super) fn step(
        &mut self,
        target: &BotTarget,
        view: &View,
        steering: &mut Steering,
        session: &Session,
    ) -> Input {
        self.elapsed_ticks += 1;
        let world = session.world();
        let KorokSource::Hidden(kind) = target.source else {
            return match session.party().puzzles.get(&target.id) {
                Some(puzzle) => puzzles::step(puzzle, &view.me, steering, session),
                None => steering.stand(),
            };
        };
        let me = &view.me;
        let goal = target.position;
        let distance = goal.xz().distance(me.position.xz());
        let arrival_pace = (distance / APPROACH_METRES - 0.2).clamp(0.0, 1.0);
        match kind {
            HidingKind::Wanderer
                if distance < puzzles::GUST_METRES && session.rules().is_party() =>
            {
                let chase = steering.seek(me, goal, 1.0, world);
                puzzles::gust_if_aimed(chase, goal - me.position, steering)
            }
            HidingKind::Wanderer | HidingKind::Trail => steering.seek(me, goal, 1.0, world),
            HidingKind::Summit => steering.seek(me, goal, arrival_pace, world),
            HidingKind::Water => Input {
                sink: distance < APPROACH_METRES,
                ..steering.seek(me, goal, arrival_pace, world)
            },
            HidingKind::Bush => {
                let bush = world.interactable_near(target.position);
                self.interact_with(bush.map(|bush| bush.position), view, steering, world)
            }
            HidingKind::Rock => {
                // The cue does not say which stone hides the korok, so the nearest is tried first.
                let stone = self.nearest_untried_stone(goal.xz(), me.position, world);
                self.interact_with(stone, view, steering, world)
            }
        }
    }

    fn nearest_untried_stone(&self, ring: DVec2, from: DVec3, world: &World) -> Option<DVec3> {
        world
            .stones_around(ring)
            .into_iter()
            .map(|stone| stone.position)
            .filter(|position| !self.tried_props.contains(position))
            .min_by(|one, other| one.distance(from).total_cmp(&other.distance(from)))
    }

    /// Walks up to a bush or a stone, and holds the action button until it is shaken or lifted.
    /// With no prop left to try, the bot starts again.
    fn interact_with(
        &mut self,
        prop_position: Option<DVec3>,
        view: &View,
        steering: &mut Steering,
        world: &World,
    ) -> Input {
        let Some(prop_position) = prop_position else {
            self.tried_props.clear();
            return steering.stand();
        };
        let is_in_reach = world
            .interactable_near(view.me.position)
            .is_some_and(|prop| prop.position == prop_position);
        if !is_in_reach {
            let pace = (prop_position.distance(view.me.position) / PROP_APPROACH_METRES).min(1.0);
            return steering.seek(&view.me, prop_position, pace, world);
        }
        let is_finished = view.effort >= 1.0;
        if is_finished {
            self.tried_props.push(prop_position);
        }
        Input {
            act: !is_finished,
            ..steering.stand()
        }
    }
}
