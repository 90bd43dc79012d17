//! Keeps a page that has no GPU to one frame in flight.
//!
//! A browser queues up to three frames, and then asks for more in bursts. With a software adapter
//! that buys nothing, since the page and the adapter share the cores. It only makes frames uneven,
//! and adds two of them between a key and its effect. Natively the swapchain sets this limit.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use crate::{platform, render::Gpu};

#[derive(Default)]
pub(super) struct FrameFence {
    is_waiting: Arc<AtomicBool>,
}

impl FrameFence {
    /// Starts to wait for all the work that has been submitted.
    pub(super) fn place(&self, gpu: &Gpu) {
        if platform::IS_BROWSER && gpu.is_software() {
            let is_waiting = self.is_waiting.clone();
            is_waiting.store(true, Ordering::Relaxed);
            gpu.queue
                .on_submitted_work_done(move || is_waiting.store(false, Ordering::Relaxed));
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.is_waiting.load(Ordering::Relaxed)
    }
}
