//! What differs between the window systems: how a window is named, and how the pointer is held.

use winit::{
    dpi::PhysicalPosition,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::{CursorGrabMode, Window, WindowAttributes},
};

/// Adds the id by which the desktop finds the game's launcher.
///
/// Linux desktops match it with `korok.desktop`, as Wayland's app id and as X11's class.
pub(crate) fn with_desktop_id(attributes: WindowAttributes) -> WindowAttributes {
    #[cfg(target_os = "linux")]
    return winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "korok", "korok",
    );
    #[cfg(not(target_os = "linux"))]
    attributes
}

/// The result of [`grab_pointer`], and how to read raw mouse motion until the pointer is released.
pub(crate) struct PointerGrab {
    /// Whether the system keeps the pointer in the window. Raw motion arrives even if it does not.
    pub is_granted: bool,
    /// The factor that turns raw motion into mouse counts.
    pub motion_scale: f64,
    /// Whether the first motion includes the pointer's jump to the middle of the window.
    pub first_motion_includes_warp: bool,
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
