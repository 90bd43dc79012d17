//! Keeps a sound device open, whatever it does.
//!
//! A device may be missing, vanish, stop asking for samples, ask for them without pause, or report
//! errors by the hundred. Each is dealt with the same way: it is closed, and tried again later.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    time::Duration,
};

use korok_assets::sound::{BLOCK_FRAMES, BLOCK_SECONDS, SILENCE, StereoBlock};
use rodio::cpal::ErrorKind;

use super::mixer::{MAX_VOICES, Mixer, Order, Stage};

pub(super) const CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// A busy machine has an underrun now and then. More errors than this between checks are a flood.
const MAX_ERRORS: u32 = 25;
/// A device that takes this many seconds of sound between two checks has no clock.
const MAX_SECONDS_TAKEN: f32 = 8.0;
/// A device has stopped, or has proved itself, after this many checks in a row.
const CONVINCING_CHECKS: i32 = 4;
/// The first wait before another try, and the longest, in checks.
const RETRY_CHECKS: (u32, u32) = (2, 10);

/// What a device has done since the last check.
#[derive(Default)]
pub(super) struct Vitals {
    blocks: AtomicU32,
    errors: AtomicU32,
    /// Whether the stream must be opened again, though it may go on taking samples.
    is_invalidated: AtomicBool,
}

impl Vitals {
    pub(super) fn report_error(&self, kind: ErrorKind) {
        // On Windows a change of default output is reported once, and the old device plays on.
        if matches!(
            kind,
            ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable
        ) {
            self.is_invalidated.store(true, Relaxed);
        }
        self.errors.fetch_add(1, Relaxed);
    }
}

/// The game's samples, left and right in turn. It never waits, so a device's thread may pull it.
pub(super) struct Feed {
    pub vitals: Arc<Vitals>,
    mixer: Mixer,
    orders: Receiver<Order>,
    shared_stage: Arc<Mutex<Stage>>,
    stage: Stage,
    block: StereoBlock,
    taken: usize,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == 2 * BLOCK_FRAMES {
            self.stage = self
                .shared_stage
                .try_lock()
                .map_or(self.stage, |stage| *stage);
            self.orders
                .try_iter()
                .for_each(|order| self.mixer.take(order));
            (self.block, self.taken) = (self.mixer.next_block(&self.stage), 0);
            self.vitals.blocks.fetch_add(1, Relaxed);
        }
        let sample = self.block[self.taken / 2][self.taken % 2];
        self.taken += 1;
        Some(sample)
    }
}

/// `open` starts a device on a feed, and returns what keeps it playing.
pub(super) struct Keeper<Device, Open> {
    open: Open,
    stage: Arc<Mutex<Stage>>,
    playing: Option<Playing<Device>>,
    checks_until_retry: u32,
    retry_checks: u32,
    has_complained: bool,
}

struct Playing<Device> {
    _device: Device,
    orders: SyncSender<Order>,
    vitals: Arc<Vitals>,
    /// Checks in a row at which it was playing or, below zero, was not.
    streak: i32,
}

impl<Device, Open: FnMut(Feed) -> Option<Device>> Keeper<Device, Open> {
    pub(super) fn new(stage: Arc<Mutex<Stage>>, open: Open) -> Self {
        let retry_checks = RETRY_CHECKS.0;
        Self {
            open,
            stage,
            playing: None,
            checks_until_retry: 0,
            retry_checks,
            has_complained: false,
        }
    }

    /// The order is made only if there is a device to hear it on.
    pub(super) fn send(&self, order: impl FnOnce() -> Order) {
        if let Some(playing) = &self.playing {
            playing.orders.try_send(order()).ok();
        }
    }

    /// Call it every [`CHECK_INTERVAL`]. Returns true when the player should be told of trouble.
    pub(super) fn check(&mut self) -> bool {
        let is_well = match &mut self.playing {
            Some(playing) if playing.vitals.is_invalidated.load(Relaxed) => {
                self.playing = None;
                self.try_to_open()
            }
            Some(playing) => playing.is_well(),
            None if self.checks_until_retry > 0 => {
                self.checks_until_retry -= 1;
                return false;
            }
            None => self.try_to_open(),
        };
        if !is_well {
            (self.playing, self.checks_until_retry) = (None, self.retry_checks);
            self.retry_checks = (2 * self.retry_checks).min(RETRY_CHECKS.1);
            return !std::mem::replace(&mut self.has_complained, true);
        }
        if self
            .playing
            .as_ref()
            .is_some_and(|playing| playing.streak == CONVINCING_CHECKS)
        {
            if std::mem::take(&mut self.has_complained) {
                tracing::info!("the sound is back");
            }
            self.retry_checks = RETRY_CHECKS.0;
        }
        false
    }

    fn try_to_open(&mut self) -> bool {
        let (orders, waiting) = sync_channel(MAX_VOICES);
        let (stage, vitals) = (*korok_shared::lock(&self.stage), Arc::<Vitals>::default());
        let feed = Feed {
            vitals: vitals.clone(),
            mixer: Mixer::new(&stage),
            orders: waiting,
            shared_stage: self.stage.clone(),
            stage,
            block: SILENCE,
            taken: 0,
        };
        self.playing = (self.open)(feed).map(|_device| Playing {
            _device,
            orders,
            vitals,
            streak: 0,
        });
        self.playing.is_some()
    }
}

impl<Device> Playing<Device> {
    fn is_well(&mut self) -> bool {
        let seconds = self.vitals.blocks.swap(0, Relaxed) as f32 * BLOCK_SECONDS;
        self.streak = if seconds > 0.0 {
            self.streak.max(0).saturating_add(1)
        } else {
            self.streak.min(0) - 1
        };
        self.vitals.errors.swap(0, Relaxed) <= MAX_ERRORS
            && seconds < MAX_SECONDS_TAKEN
            && self.streak > -CONVINCING_CHECKS
    }
}

#[cfg(test)]
mod tests {
    use std::{cell::RefCell, rc::Rc};

    use super::*;

    /// How a make-believe device behaves between two checks.
    #[derive(Clone, Copy, PartialEq)]
    enum Fit {
        Well,
        Missing,
        Stalled,
        Flooding,
        Racing,
    }

    /// For each spell of 20 checks: how often the player was told, and whether it ended in sound.
    fn history<const N: usize>(spells: [Fit; N]) -> [(usize, bool); N] {
        let (fit, plugged) = (RefCell::new(Fit::Well), RefCell::new(std::rc::Weak::new()));
        let mut keeper = Keeper::new(Arc::default(), |feed| {
            let device = Rc::new(RefCell::new(feed));
            plugged.replace(Rc::downgrade(&device));
            (*fit.borrow() != Fit::Missing).then_some(device)
        });
        spells.map(|spell| {
            fit.replace(spell);
            let (mut told, mut was_heard) = (0, false);
            for _ in 0..20 {
                told += usize::from(keeper.check());
                was_heard = plugged.borrow().upgrade().is_some_and(|device| {
                    let mut feed = device.borrow_mut();
                    match spell {
                        Fit::Well => return feed.by_ref().take(4000).fold(0.0, f32::max) > 1e-4,
                        Fit::Flooding => {
                            (0..500).for_each(|_| feed.vitals.report_error(ErrorKind::Xrun))
                        }
                        Fit::Racing => drop(feed.vitals.blocks.fetch_add(100_000, Relaxed)),
                        Fit::Missing | Fit::Stalled => {}
                    }
                    false
                });
            }
            (told, was_heard)
        })
    }

    #[test]
    fn each_kind_of_trouble_is_told_once_and_the_sound_comes_back_after_it() {
        for fit in [Fit::Missing, Fit::Stalled, Fit::Flooding, Fit::Racing] {
            let expected = [(0, true), (1, false), (0, false), (0, true), (1, false)];
            assert_eq!(history([Fit::Well, fit, fit, Fit::Well, fit]), expected);
        }
    }

    #[test]
    fn a_device_that_is_plugged_in_after_the_start_is_found() {
        assert_eq!(history([Fit::Missing, Fit::Well]), [(1, false), (0, true)]);
    }

    #[test]
    fn a_change_of_default_output_is_followed_at_once_and_one_underrun_changes_nothing() {
        let opened = RefCell::new(Vec::new());
        let mut keeper = Keeper::new(Arc::default(), |feed: Feed| {
            opened.borrow_mut().push(feed.vitals);
            Some(())
        });
        keeper.check();
        for (kind, streams) in [(ErrorKind::Xrun, 1), (ErrorKind::StreamInvalidated, 2)] {
            opened.borrow()[0].report_error(kind);
            let is_player_told = keeper.check();
            assert_eq!((is_player_told, opened.borrow().len()), (false, streams));
        }
    }
}
