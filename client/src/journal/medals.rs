//! The medal times of the daily hunt, which bots work out in the background by running it.

use std::{collections::BTreeMap, time::Duration};

use korok_shared::daily::Day;
use serde::{Deserialize, Serialize};

use crate::platform::{Job, JobQueue};

pub(crate) const MEDAL_NAMES: [&str; 3] = ["Gold", "Silver", "Bronze"];

/// The index of the best medal that a time earns, if it earns one.
pub(crate) fn medal_for(seconds: f64, medal_seconds: [u32; 3]) -> Option<usize> {
    medal_seconds
        .iter()
        .position(|limit| seconds <= f64::from(*limit))
}

#[derive(Serialize, Deserialize)]
pub(crate) struct MedalJob(Day);

impl Job for MedalJob {
    const NAME: &str = "medal times";
    type Output = (Day, [u32; 3]);

    fn run(self) -> Self::Output {
        (self.0, korok_server::daily::medal_seconds(self.0))
    }
}

/// The medal times of each day that has been asked about. One day is worked out at a time.
#[derive(Default)]
pub(crate) struct MedalTimes {
    known: BTreeMap<Day, [u32; 3]>,
    running: Option<JobQueue<MedalJob>>,
}

impl MedalTimes {
    /// A day's times, if they are known yet. Ask again until they are.
    pub(crate) fn get(&mut self, day: Day) -> Option<[u32; 3]> {
        if let Some((done, times)) = self
            .running
            .as_ref()
            .and_then(|queue| queue.receive(Duration::ZERO))
        {
            self.known.insert(done, times);
            self.running = None;
        }
        if self.running.is_none() && !self.known.contains_key(&day) {
            self.running.insert(JobQueue::new(1)).send(MedalJob(day));
        }
        self.known.get(&day).copied()
    }
}
