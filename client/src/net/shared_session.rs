//! A session that the client's task steps and the window reads, with its clock.

use std::sync::{Arc, Mutex, MutexGuard};

use korok_shared::{lock, session::Session};

use super::stats::NetStats;
use crate::platform::TimerInstant;

/// A session, its local clock and its network statistics, which any thread may read.
#[derive(Clone)]
pub struct SharedSession {
    session: Arc<Mutex<Session>>,
    net_stats: Arc<Mutex<NetStats>>,
    clock: Arc<Mutex<LocalClock>>,
}

struct LocalClock {
    /// The instant at which local time was zero, moved later by every pause.
    zero: TimerInstant,
    paused_at: Option<TimerInstant>,
    rate: f64,
}

impl SharedSession {
    /// Shares a session whose local time was zero at `started`.
    pub(super) fn new(session: Session, started: TimerInstant, clock_rate: f64) -> Self {
        let clock = LocalClock {
            zero: started,
            paused_at: None,
            rate: clock_rate,
        };
        Self {
            session: Arc::new(Mutex::new(session)),
            net_stats: Arc::default(),
            clock: Arc::new(Mutex::new(clock)),
        }
    }

    /// Locks the session until the guard is dropped.
    pub fn lock(&self) -> MutexGuard<'_, Session> {
        lock(&self.session)
    }

    /// The session's local time, in seconds.
    pub fn now(&self) -> f64 {
        let clock = lock(&self.clock);
        let now = clock.paused_at.unwrap_or_else(TimerInstant::now);
        (now - clock.zero).as_secs_f64() * clock.rate
    }

    /// How the connection is doing.
    pub fn net_stats(&self) -> NetStats {
        *lock(&self.net_stats)
    }

    /// Stops or restarts local time, in step with a room that is paused too.
    pub(crate) fn set_paused(&self, is_paused: bool) {
        let mut clock = lock(&self.clock);
        if is_paused {
            clock.paused_at.get_or_insert_with(TimerInstant::now);
        } else if let Some(paused_at) = clock.paused_at.take() {
            clock.zero += paused_at.elapsed();
        }
    }

    pub(super) fn lock_net_stats(&self) -> MutexGuard<'_, NetStats> {
        lock(&self.net_stats)
    }
}
