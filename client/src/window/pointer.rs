//! Holds on to the mouse pointer, as far as each platform allows.

use glam::DVec2;
use winit::{
    dpi::PhysicalPosition,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::{CursorGrabMode, Window},
};

#[derive(Default)]
pub(super) struct Pointer {
    /// What each raw movement counts for. Zero while the pointer is free.
    weight: f64,
    is_grabbed: bool,
    /// Whether the next movement includes the jump to the middle, as it does on macOS.
    includes_warp: bool,
}

impl Pointer {
    pub(super) fn hold(&mut self, window: &Window, is_wanted: bool) {
        match (is_wanted, self.weight > 0.0) {
            (true, false) => self.capture(window),
            (false, true) => self.release(window),
            _ => {}
        }
    }

    /// The pointer may be outside a window that has moved, so it is freed to be captured again.
    pub(super) fn follow_window(&mut self, window: &Window) {
        if self.weight > 0.0 {
            self.release(window);
        }
    }

    /// A grab fails while a window manager has the pointer, so a click is another chance.
    pub(super) fn retry(&mut self) {
        if !self.is_grabbed {
            self.weight = 0.0;
        }
    }

    /// X11 cannot lock the pointer and macOS cannot confine it. If both fail, looking still works.
    fn capture(&mut self, window: &Window) {
        // Windows and macOS lock the pointer where it is, and a click outside would lose the focus.
        let size = window.inner_size();
        window
            .set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2))
            .ok();
        self.includes_warp = cfg!(target_os = "macos");
        let is_locked = window.set_cursor_grab(CursorGrabMode::Locked).is_ok();
        let is_confined = !is_locked && window.set_cursor_grab(CursorGrabMode::Confined).is_ok();
        self.is_grabbed = is_locked || is_confined;
        let is_x11 = window.window_handle().is_ok_and(|handle| {
            matches!(
                handle.as_raw(),
                RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)
            )
        });
        // While it confines the pointer, X11 reports every movement twice.
        self.weight = if is_confined && is_x11 { 0.5 } else { 1.0 };
        window.set_cursor_visible(false);
    }

    fn release(&mut self, window: &Window) {
        self.weight = 0.0;
        window.set_cursor_grab(CursorGrabMode::None).ok();
        window.set_cursor_visible(true);
    }

    /// The counts that a raw movement should turn the view by.
    pub(super) fn counts(&mut self, raw: DVec2) -> DVec2 {
        if std::mem::take(&mut self.includes_warp) {
            DVec2::ZERO
        } else {
            raw * self.weight
        }
    }
}
