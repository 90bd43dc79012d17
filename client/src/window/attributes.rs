//! How the window is first opened: its title, its name to the desktop, and its size.

use winit::{
    dpi::{LogicalSize, PhysicalSize, Size as WindowSize},
    event_loop::ActiveEventLoop,
    window::{Window, WindowAttributes},
};

use crate::render::Resolution;

const TITLE: &str = "Korok Hunt";
const USUAL_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
const SMALLEST_SIZE: LogicalSize<f64> = LogicalSize::new(160.0, 90.0);

/// `pixels` is the size that the command line named, if it did.
pub(super) fn attributes(
    event_loop: &ActiveEventLoop,
    pixels: Option<Resolution>,
) -> WindowAttributes {
    let size: WindowSize = match pixels {
        Some(Resolution { width, height }) => PhysicalSize::new(width, height).into(),
        None => usual_size(event_loop).into(),
    };
    let attributes = Window::default_attributes()
        .with_title(TITLE)
        .with_inner_size(size)
        .with_min_inner_size(SMALLEST_SIZE);
    // The desktop matches this with `korok.desktop`, as Wayland's app id and as X11's class.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "korok", "korok",
    );
    attributes
}

/// The usual size is in logical pixels, to suit a HiDPI display, and shrinks to fit a small one.
fn usual_size(event_loop: &ActiveEventLoop) -> LogicalSize<f64> {
    let monitor = event_loop
        .primary_monitor()
        .or_else(|| event_loop.available_monitors().next());
    let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let Some(room) = room.filter(|room| room.height >= SMALLEST_SIZE.height) else {
        return USUAL_SIZE;
    };
    let fit = (room.width / USUAL_SIZE.width)
        .min(room.height / USUAL_SIZE.height)
        .min(1.0);
    LogicalSize::new(USUAL_SIZE.width * fit, USUAL_SIZE.height * fit)
}
