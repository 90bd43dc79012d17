//! What a link does to the packets on it.

use std::time::Duration;

use korok_shared::math::Rng;

/// After a loss, the chance that the next packet is lost too.
const BURSTINESS: f64 = 0.25;
/// How much later than the rest a packet that is held up arrives, in seconds.
const HOLD_UP_SECONDS: f64 = 0.04;

/// A kind of link. All but the round trip apply to each way separately.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkConditions {
    /// For reports.
    pub name: &'static str,
    /// On average, in milliseconds.
    pub round_trip_ms: f64,
    /// The most that a packet is early or late by, in milliseconds.
    pub jitter_ms: f64,
    /// The share of packets lost, in bursts. A fifth as many are held up, and as many doubled.
    pub loss: f64,
}

#[expect(missing_docs, reason = "the figures say it all")]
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
    pub const ALL: [Self; 3] = [Self::GOOD, Self::POOR, Self::AWFUL];
}

/// One way along one link.
pub(crate) struct Lane {
    dice: Rng,
    lost_the_last: bool,
}

impl Lane {
    pub(crate) fn new(dice: Rng) -> Self {
        Self {
            dice,
            lost_the_last: false,
        }
    }

    /// The delay of each copy of a packet that arrives: none, one or two.
    pub(crate) fn carry(&mut self, conditions: LinkConditions) -> Vec<Duration> {
        let LinkConditions {
            round_trip_ms: round_trip,
            jitter_ms: jitter,
            loss,
            ..
        } = conditions;
        // Bursts begin just often enough to make the whole come to `loss`.
        let onset = loss * (1.0 - BURSTINESS) / (1.0 - loss);
        self.lost_the_last = self.dice.chance(if self.lost_the_last {
            BURSTINESS
        } else {
            onset
        });
        let copies = if self.lost_the_last {
            0
        } else {
            1 + usize::from(self.dice.chance(loss / 5.0))
        };
        let delay = |_| {
            let held = if self.dice.chance(loss / 5.0) {
                HOLD_UP_SECONDS
            } else {
                0.0
            };
            let millis = round_trip / 2.0 + self.dice.range(-jitter, jitter);
            Duration::from_secs_f64(millis / 1000.0 + held)
        };
        (0..copies).map(delay).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_awful_link_is_as_awful_as_it_says() {
        let mut lane = Lane::new(Rng::new(&[1]));
        let packets: Vec<_> = (0..50_000)
            .map(|_| lane.carry(LinkConditions::AWFUL))
            .collect();
        let share = |count: usize| count as f64 / packets.len() as f64;
        let lost = share(packets.iter().filter(|copies| copies.is_empty()).count());
        let doubled = share(packets.iter().filter(|copies| copies.len() == 2).count());
        let bursts = share(
            packets
                .windows(2)
                .filter(|it| it.iter().all(Vec::is_empty))
                .count(),
        );
        assert!((lost - 0.1).abs() < 0.005 && doubled > 0.01 && bursts > 2.0 * lost * lost);

        let millis = || packets.iter().flatten().map(Duration::as_millis);
        assert_eq!((millis().min(), millis().max()), (Some(170), Some(269)));
    }
}
