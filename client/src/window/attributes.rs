//! The attributes that the window opens with: its title, its id on the desktop, and its size.

use winit::{
    dpi::{LogicalSize, PhysicalSize, Size},
    event_loop::ActiveEventLoop,
    window::{Window, WindowAttributes},
};

use super::WindowOptions;
use crate::platform;

const TITLE: &str = "Korok Hunt";
/// The default size is in logical pixels, so that it suits a HiDPI display.
const DEFAULT_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
const MIN_SIZE: LogicalSize<f64> = LogicalSize::new(160.0, 90.0);

pub(super) fn window_attributes(
    event_loop: &ActiveEventLoop,
    options: WindowOptions,
) -> WindowAttributes {
    let size: Size = if options.is_size_explicit {
        let pixels = options.graphics.size;
        PhysicalSize::new(pixels.width, pixels.height).into()
    } else {
        default_size(event_loop).into()
    };
    let attributes = Window::default_attributes()
        .with_title(TITLE)
        .with_inner_size(size)
        .with_min_inner_size(MIN_SIZE);
    platform::adapt_window(attributes)
}

/// The default size, shrunk if need be to fit a small monitor.
fn default_size(event_loop: &ActiveEventLoop) -> LogicalSize<f64> {
    let monitor = event_loop
        .primary_monitor()
        .or_else(|| event_loop.available_monitors().next());
    let Some(monitor) = monitor else {
        return DEFAULT_SIZE;
    };
    let available = monitor.size().to_logical::<f64>(monitor.scale_factor());
    if available.height < MIN_SIZE.height {
        return DEFAULT_SIZE;
    }
    let scale = (available.width / DEFAULT_SIZE.width)
        .min(available.height / DEFAULT_SIZE.height)
        .min(1.0);
    LogicalSize::new(DEFAULT_SIZE.width * scale, DEFAULT_SIZE.height * scale)
}
