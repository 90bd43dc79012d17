//! The browser's clock, and timers that keep their pace in a hidden tab.

use std::{
    future::poll_fn,
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
pub(crate) use web_time::{Instant, Instant as TimerInstant};

#[wasm_bindgen(raw_module = "./timers.js")]
extern "C" {
    fn delay(milliseconds: f64) -> js_sys::Promise;
}

/// A future that is ready at a deadline.
pub(crate) struct Sleep {
    deadline: Instant,
    timer: Option<JsFuture>,
}

pub(crate) fn sleep(duration: Duration) -> Sleep {
    sleep_until(Instant::now() + duration)
}

pub(crate) fn sleep_until(deadline: Instant) -> Sleep {
    Sleep {
        deadline,
        timer: None,
    }
}

impl Future for Sleep {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        loop {
            let time_left = self.deadline.saturating_duration_since(Instant::now());
            // Even a sleep that is overdue waits for its timer once. A task that is always late
            // would otherwise never let the page draw.
            if time_left.is_zero() && self.timer.is_some() {
                return Poll::Ready(());
            }
            let milliseconds = (time_left.as_secs_f64() * 1000.0).ceil();
            let timer = self.timer.get_or_insert_with(|| delay(milliseconds).into());
            if Pin::new(timer).poll(context).is_pending() {
                return Poll::Pending;
            }
            if Instant::now() >= self.deadline {
                return Poll::Ready(());
            }
            self.timer = None;
        }
    }
}

/// The error of a [`timeout`] that ran out.
pub(crate) struct Elapsed;

pub(crate) async fn timeout<T>(
    duration: Duration,
    work: impl Future<Output = T>,
) -> Result<T, Elapsed> {
    tokio::select! {
        biased;
        output = work => Ok(output),
        () = sleep(duration) => Err(Elapsed),
    }
}

/// A timer that fires at once and then every `period`, and skips the times that it misses.
pub(crate) fn interval(period: Duration) -> Interval {
    Interval {
        period,
        next: sleep(Duration::ZERO),
    }
}

pub(crate) struct Interval {
    period: Duration,
    next: Sleep,
}

impl Interval {
    /// Waits for the next tick. Cancelling this loses nothing.
    pub(crate) async fn tick(&mut self) {
        poll_fn(|context| Pin::new(&mut self.next).poll(context)).await;
        let periods_missed = self.next.deadline.elapsed().div_duration_f64(self.period) as u32;
        self.next =
            sleep_until(self.next.deadline + self.period * periods_missed.saturating_add(1));
    }
}

/// The time since 1970, by the browser's clock.
pub(crate) fn unix_time() -> Duration {
    web_time::SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
}
