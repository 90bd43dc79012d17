//! Tests of the supervisor against fake devices that fail in each way that real ones do.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
    sync::Arc,
};

use rodio::cpal::ErrorKind;

use super::{stream::MixerStream, supervisor::DeviceSupervisor};

const CHECKS_PER_PERIOD: u32 = 20;

/// How a fake device behaves between two checks.
#[derive(Clone, Copy, PartialEq)]
enum DeviceBehaviour {
    Healthy,
    Missing,
    Stalled,
    FloodsErrors,
    HasNoClock,
}

impl DeviceBehaviour {
    /// Does to `stream` what such a device would, and returns whether any sound came out.
    fn drive(self, stream: &mut MixerStream) -> bool {
        match self {
            Self::Healthy => return stream.take(4000).fold(0.0, f32::max) > 1e-4,
            Self::FloodsErrors => {
                for _ in 0..500 {
                    stream.health.report_error(ErrorKind::Xrun);
                }
            }
            Self::HasNoClock => stream.health.report_blocks(100_000),
            Self::Missing | Self::Stalled => {}
        }
        false
    }
}

/// What the player got from one period of [`CHECKS_PER_PERIOD`] checks.
#[derive(Debug, PartialEq)]
struct PlaybackOutcome {
    warnings: usize,
    ends_audible: bool,
}

const AUDIBLE: PlaybackOutcome = PlaybackOutcome {
    warnings: 0,
    ends_audible: true,
};
const SILENT: PlaybackOutcome = PlaybackOutcome {
    warnings: 0,
    ends_audible: false,
};
const SILENT_WITH_WARNING: PlaybackOutcome = PlaybackOutcome {
    warnings: 1,
    ends_audible: false,
};

/// Runs one supervisor through a period of each behaviour in turn.
fn run_periods<const N: usize>(behaviours: [DeviceBehaviour; N]) -> [PlaybackOutcome; N] {
    let current_behaviour = Cell::new(DeviceBehaviour::Healthy);
    // The supervisor holds the only strong reference, so this one dies when it closes the device.
    let open_device = RefCell::new(Weak::new());
    let mut supervisor = DeviceSupervisor::new(Arc::default(), |stream: MixerStream| {
        let device = Rc::new(RefCell::new(stream));
        open_device.replace(Rc::downgrade(&device));
        (current_behaviour.get() != DeviceBehaviour::Missing).then_some(device)
    });
    behaviours.map(|behaviour| {
        current_behaviour.set(behaviour);
        let mut outcome = SILENT;
        for _ in 0..CHECKS_PER_PERIOD {
            outcome.warnings += usize::from(supervisor.check());
            outcome.ends_audible = match open_device.borrow().upgrade() {
                Some(device) => behaviour.drive(&mut device.borrow_mut()),
                None => false,
            };
        }
        outcome
    })
}

#[test]
fn each_kind_of_fault_warns_once_and_the_sound_comes_back_after_it() {
    use DeviceBehaviour::{FloodsErrors, HasNoClock, Healthy, Missing, Stalled};
    for fault in [Missing, Stalled, FloodsErrors, HasNoClock] {
        assert_eq!(
            run_periods([Healthy, fault, fault, Healthy, fault]),
            [
                AUDIBLE,
                SILENT_WITH_WARNING,
                SILENT,
                AUDIBLE,
                SILENT_WITH_WARNING
            ]
        );
    }
}

#[test]
fn a_device_that_is_plugged_in_after_the_start_is_found() {
    assert_eq!(
        run_periods([DeviceBehaviour::Missing, DeviceBehaviour::Healthy]),
        [SILENT_WITH_WARNING, AUDIBLE]
    );
}

#[test]
fn a_change_of_default_output_is_followed_at_once_and_one_underrun_changes_nothing() {
    let opened = RefCell::new(Vec::new());
    let mut supervisor = DeviceSupervisor::new(Arc::default(), |stream: MixerStream| {
        opened.borrow_mut().push(stream.health);
        Some(())
    });
    supervisor.check();
    for (error, times_opened) in [(ErrorKind::Xrun, 1), (ErrorKind::StreamInvalidated, 2)] {
        opened.borrow()[0].report_error(error);
        let should_warn = supervisor.check();
        assert!(!should_warn);
        assert_eq!(opened.borrow().len(), times_opened);
    }
}
