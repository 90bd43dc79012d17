//! Opens a window and its graphics device, without waiting for either.
//!
//! A desktop answers at once, but a browser gives out adapters and devices only by promises.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, Waker},
};

use anyhow::anyhow;
use winit::event_loop::ActiveEventLoop;

use super::{
    WindowOptions, attributes::window_attributes, game_window::GameWindow, swapchain::Swapchain,
};
use crate::render::FailedAdapters;

/// An open window, and the adapters that have failed so far.
type OpenResult = anyhow::Result<(GameWindow, FailedAdapters)>;

/// A window that is waiting for its device.
pub(super) struct WindowOpening(Pin<Box<dyn Future<Output = OpenResult>>>);

impl WindowOpening {
    /// Starts to open a window on the best adapter that has not failed.
    pub(super) fn start(
        event_loop: &ActiveEventLoop,
        options: WindowOptions,
        mut failed_adapters: FailedAdapters,
    ) -> anyhow::Result<Self> {
        let window = event_loop
            .create_window(window_attributes(event_loop, options))
            .map_err(|error| {
                anyhow!("The window could not be opened ({error}); check your display.")
            })?;
        let window = Arc::new(window);
        let display = event_loop.owned_display_handle();
        Ok(Self(Box::pin(async move {
            let (swapchain, gpu) = Swapchain::open(&window, display, &mut failed_adapters).await?;
            let window = GameWindow::new(window, swapchain, gpu, options);
            Ok((window, failed_adapters))
        })))
    }

    /// Returns the result if there is one yet. Do not call this again after that.
    pub(super) fn poll(&mut self) -> Option<OpenResult> {
        match self
            .0
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
        {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}
