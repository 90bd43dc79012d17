//! What a simulated link does to packets: latency, jitter, loss, reordering and duplication.
//!
//! Losses come in bursts, as in the two-state Gilbert model.

use std::time::Duration;

use korok_shared::math::Rng;

/// The chance that the packet after a lost one is lost too.
const BURST_CONTINUATION_CHANCE: f64 = 0.25;
/// How much later than the rest a reordered packet arrives.
const REORDER_DELAY_SECONDS: f64 = 0.04;
/// Loss is this many times as common as reordering, and as duplication.
const LOSSES_PER_REORDER_OR_DUPLICATE: f64 = 5.0;

/// The quality of a network link. Jitter and loss apply to each direction separately.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkConditions {
    /// What reports call this kind of link.
    pub name: &'static str,
    /// The mean round-trip time.
    pub round_trip_ms: f64,
    /// The most by which a packet is early or late.
    pub jitter_ms: f64,
    /// The share of packets that are lost. Packets are also reordered, by 40 ms, and duplicated,
    /// each at a fifth of this rate.
    pub loss: f64,
}

#[expect(missing_docs, reason = "the numbers say it all")]
impl LinkConditions {
    pub const PERFECT: Self = Self {
        name: "perfect",
        round_trip_ms: 2.0,
        jitter_ms: 0.0,
        loss: 0.0,
    };
    pub const GOOD: Self = Self {
        name: "good",
        round_trip_ms: 40.0,
        jitter_ms: 5.0,
        loss: 0.002,
    };
    pub const POOR: Self = Self {
        name: "poor",
        round_trip_ms: 200.0,
        jitter_ms: 15.0,
        loss: 0.02,
    };
    pub const AWFUL: Self = Self {
        name: "awful",
        round_trip_ms: 400.0,
        jitter_ms: 30.0,
        loss: 0.1,
    };
    pub const LOSSY: Self = Self {
        name: "lossy",
        loss: 0.3,
        ..Self::POOR
    };
    /// The links on which the game must play well.
    pub const PLAYABLE: [Self; 3] = [Self::GOOD, Self::POOR, Self::AWFUL];
}

/// Decides the fate of each packet that travels in one direction along one link.
pub(crate) struct OneWayLink {
    rng: Rng,
    was_last_packet_lost: bool,
}

impl OneWayLink {
    pub(crate) fn new(rng: Rng) -> Self {
        Self {
            rng,
            was_last_packet_lost: false,
        }
    }

    /// Sends one packet, and returns the delay of each copy that arrives: none, one or two.
    pub(crate) fn transmit(&mut self, conditions: LinkConditions) -> Vec<Duration> {
        if self.roll_loss(conditions.loss) {
            return Vec::new();
        }
        let duplicate_chance = conditions.loss / LOSSES_PER_REORDER_OR_DUPLICATE;
        let is_duplicated = self.rng.chance(duplicate_chance);
        let mut delays = vec![self.roll_delay(conditions)];
        if is_duplicated {
            delays.push(self.roll_delay(conditions));
        }
        delays
    }

    fn roll_loss(&mut self, mean_loss: f64) -> bool {
        let chance = if self.was_last_packet_lost {
            BURST_CONTINUATION_CHANCE
        } else {
            // Bursts begin just often enough for the overall rate to be `mean_loss`.
            mean_loss * (1.0 - BURST_CONTINUATION_CHANCE) / (1.0 - mean_loss)
        };
        self.was_last_packet_lost = self.rng.chance(chance);
        self.was_last_packet_lost
    }

    fn roll_delay(&mut self, conditions: LinkConditions) -> Duration {
        let reorder_chance = conditions.loss / LOSSES_PER_REORDER_OR_DUPLICATE;
        let extra_seconds = if self.rng.chance(reorder_chance) {
            REORDER_DELAY_SECONDS
        } else {
            0.0
        };
        let jitter_ms = self.rng.range(-conditions.jitter_ms, conditions.jitter_ms);
        let latency_ms = conditions.round_trip_ms / 2.0 + jitter_ms;
        Duration::from_secs_f64(latency_ms / 1000.0 + extra_seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_awful_link_has_its_stated_loss_bursts_duplicates_and_delays() {
        let mut link = OneWayLink::new(Rng::new(&[1]));
        let packets: Vec<_> = (0..50_000)
            .map(|_| link.transmit(LinkConditions::AWFUL))
            .collect();

        let share = |count: usize| count as f64 / packets.len() as f64;
        let lost = share(packets.iter().filter(|copies| copies.is_empty()).count());
        let duplicated = share(packets.iter().filter(|copies| copies.len() == 2).count());
        let lost_pairs = packets
            .windows(2)
            .filter(|pair| pair.iter().all(Vec::is_empty));
        assert!((lost - 0.1).abs() < 0.005);
        assert!(duplicated > 0.01);
        assert!(share(lost_pairs.count()) > 2.0 * lost * lost);

        let delays_ms = || packets.iter().flatten().map(Duration::as_millis);
        assert_eq!(delays_ms().min(), Some(170));
        assert_eq!(delays_ms().max(), Some(269));
    }
}
