//! What differs between the window systems: the event loop, the window and the pointer.

use winit::{
    application::ApplicationHandler,
    dpi::PhysicalPosition,
    error::EventLoopError,
    event_loop::EventLoop,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::{CursorGrabMode, Fullscreen, Window, WindowAttributes},
};

use crate::platform::types::PointerGrab;

/// Runs the event loop, and returns when it has ended.
pub(crate) fn run_event_loop<T>(
    event_loop: EventLoop<T>,
    mut handler: impl ApplicationHandler<T>,
) -> Result<(), EventLoopError> {
    event_loop.run_app(&mut handler)
}

/// Adds the id by which the desktop finds the game's launcher.
///
/// Linux desktops match it with `korok.desktop`, as Wayland's app id and as X11's class.
pub(crate) fn adapt_window(attributes: WindowAttributes) -> WindowAttributes {
    #[cfg(target_os = "linux")]
    return winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "korok", "korok",
    );
    #[cfg(not(target_os = "linux"))]
    attributes
}

pub(crate) fn set_full_screen(window: &Window, is_full_screen: bool) {
    window.set_fullscreen(is_full_screen.then_some(Fullscreen::Borderless(None)));
}

/// Whether the system has ended full screen by itself since the last call, which no desktop does.
pub(crate) fn was_full_screen_ended() -> bool {
    false
}

/// Whether the keyboard is still the game's, though its window has just lost the focus.
pub(crate) fn is_focus_in_own_field() -> bool {
    false
}

/// How much of each edge of the window is hidden, in logical pixels.
pub(crate) fn safe_area_insets() -> egui::epaint::MarginF32 {
    egui::epaint::MarginF32::ZERO
}

/// Whether the main pointing device is a finger, as on a phone or a tablet.
pub(crate) fn is_touch_first() -> bool {
    false
}

/// Hides the pointer and keeps it in the window, as far as the system allows.
pub(crate) fn grab_pointer(window: &Window) -> PointerGrab {
    // Windows and macOS lock the pointer where it is, and a click outside would lose the focus.
    let size = window.inner_size();
    let middle = PhysicalPosition::new(size.width / 2, size.height / 2);
    window.set_cursor_position(middle).ok();

    // X11 cannot lock the pointer, and macOS cannot confine it.
    let is_locked = window.set_cursor_grab(CursorGrabMode::Locked).is_ok();
    let is_confined = !is_locked && window.set_cursor_grab(CursorGrabMode::Confined).is_ok();
    window.set_cursor_visible(false);

    // While it confines the pointer, X11 reports every movement twice.
    let is_motion_doubled = is_confined && is_x11(window);
    PointerGrab {
        is_granted: is_locked || is_confined,
        motion_scale: if is_motion_doubled { 0.5 } else { 1.0 },
        first_motion_includes_warp: cfg!(target_os = "macos"),
    }
}

/// Hides a grabbed pointer again, since egui shows it whenever it sets its icon.
pub(crate) fn keep_pointer_hidden(window: &Window) {
    window.set_cursor_visible(false);
}

/// Shows the pointer, and lets it leave the window.
pub(crate) fn release_pointer(window: &Window) {
    window.set_cursor_grab(CursorGrabMode::None).ok();
    window.set_cursor_visible(true);
}

fn is_x11(window: &Window) -> bool {
    window.window_handle().is_ok_and(|handle| {
        matches!(
            handle.as_raw(),
            RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)
        )
    })
}
