//! Captures the mouse for mouse look, and turns its raw motion into counts.

use glam::DVec2;
use winit::window::Window;

use crate::platform::{self, PointerGrab};

#[derive(Default)]
pub(super) struct MouseCapture {
    /// The current grab, or `None` while the pointer is free.
    grab: Option<PointerGrab>,
}

impl MouseCapture {
    /// Captures the pointer, unless it is captured already.
    pub(super) fn capture(&mut self, window: &Window) {
        if self.grab.is_none() {
            self.grab = Some(platform::grab_pointer(window));
        }
    }

    /// Frees the pointer, unless it is free already.
    pub(super) fn release(&mut self, window: &Window) {
        if self.grab.take().is_some() {
            platform::release_pointer(window);
        }
    }

    /// Forgets a grab that the system refused, so that the next [`Self::capture`] tries again.
    ///
    /// A grab fails while a window manager has the pointer, so each click is another chance.
    pub(super) fn retry_if_refused(&mut self) {
        if self.grab.as_ref().is_some_and(|grab| !grab.is_granted) {
            self.grab = None;
        }
    }

    /// The counts by which a raw motion should turn the view. A free pointer turns nothing.
    pub(super) fn motion_to_counts(&mut self, raw_motion: DVec2) -> DVec2 {
        let Some(grab) = &mut self.grab else {
            return DVec2::ZERO;
        };
        if grab.first_motion_includes_warp {
            grab.first_motion_includes_warp = false;
            return DVec2::ZERO;
        }
        raw_motion * grab.motion_scale
    }
}
