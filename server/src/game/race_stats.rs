//! Keeps count of what one player does in a race, for the awards.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    movement::{Body, Stance},
    protocol::party::AwardKind,
    time::TICKS_PER_SECOND,
};

/// A shorter glide than this earns nothing, and nor does a lower speed.
const MIN_GLIDE_METRES: f64 = 20.0;
const MIN_TOP_SPEED: f64 = 14.0;

#[derive(Default)]
pub(super) struct RaceStats {
    pub thefts: u32,
    pub times_gusted: u32,
    pub dodges: u32,
    quickest_find_ticks: Option<u64>,
    glide_metres: f64,
    longest_glide_metres: f64,
    top_speed: f64,
    distance_metres: f64,
}

impl RaceStats {
    pub(super) fn add_step(&mut self, body: &Body, previous_position: DVec3) {
        let metres = body.position.xz().distance(previous_position.xz());
        self.distance_metres += metres;
        self.top_speed = self.top_speed.max(body.velocity.xz().length());
        match body.stance {
            Stance::Gliding => self.glide_metres += metres,
            Stance::Airborne => {}
            _ => self.glide_metres = 0.0,
        }
        self.longest_glide_metres = self.longest_glide_metres.max(self.glide_metres);
    }

    pub(super) fn add_find(&mut self, search_ticks: u64) {
        let quickest = self.quickest_find_ticks.get_or_insert(search_ticks);
        *quickest = search_ticks.min(*quickest);
    }

    /// The amount that an award of a kind would be for, if the player has earned one.
    pub(super) fn amount(&self, kind: AwardKind) -> Option<u32> {
        let at_least = |amount: f64, least: f64| if amount >= least { amount as u32 } else { 0 };
        let amount = match kind {
            AwardKind::Thefts => self.thefts,
            AwardKind::LongestGlide => at_least(self.longest_glide_metres, MIN_GLIDE_METRES),
            AwardKind::QuickestFind => self.quickest_find_ticks?.div_ceil(TICKS_PER_SECOND) as u32,
            AwardKind::MostGusted => self.times_gusted,
            AwardKind::TopSpeed => at_least(self.top_speed, MIN_TOP_SPEED),
            AwardKind::Dodges => self.dodges,
            AwardKind::Distance => self.distance_metres as u32,
        };
        (amount > 0).then_some(amount)
    }
}
