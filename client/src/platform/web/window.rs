//! The page as a window: its canvas, the pointer, full screen, and links that are opened in it.

use egui::epaint::MarginF32;
use wasm_bindgen::prelude::*;
use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event_loop::EventLoop,
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys},
    window::{Window, WindowAttributes},
};

use crate::platform::types::PointerGrab;

#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    #[wasm_bindgen(js_name = replaceCanvas)]
    fn replace_canvas() -> web_sys::HtmlCanvasElement;
    #[wasm_bindgen(js_name = safeAreaInsets)]
    fn insets_from_top_clockwise() -> Vec<f32>;
    /// Whether the main pointing device is a finger, as on a phone or a tablet.
    #[wasm_bindgen(js_name = isTouchFirst)]
    pub(crate) fn is_touch_first() -> bool;
    /// Whether the keyboard is still the game's, though its canvas has just lost the focus.
    #[wasm_bindgen(js_name = hasPageFocus)]
    pub(crate) fn is_focus_in_own_field() -> bool;
    /// The URL of this page, without any link.
    #[wasm_bindgen(js_name = urlOfPage)]
    pub(crate) fn page_url() -> Option<String>;
    #[wasm_bindgen(js_name = onLinkChange)]
    fn on_link_change(callback: &Closure<dyn Fn(String)>);
}

#[wasm_bindgen(raw_module = "./capture.js")]
extern "C" {
    #[wasm_bindgen(js_name = wantPointerLock)]
    fn want_pointer_lock(is_wanted: bool);
    #[wasm_bindgen(js_name = wantFullScreen)]
    fn want_full_screen(is_wanted: bool);
    /// Whether the browser has ended full screen since the last call, as it does on Escape.
    #[wasm_bindgen(js_name = wasFullScreenEnded)]
    pub(crate) fn was_full_screen_ended() -> bool;
}

/// Hands the event loop to the browser, and returns at once.
pub(crate) fn run_event_loop<T>(
    event_loop: EventLoop<T>,
    handler: impl ApplicationHandler<T> + 'static,
) -> Result<(), EventLoopError> {
    event_loop.spawn_app(handler);
    Ok(())
}

/// Puts the window on a new canvas, whose size is the page's.
pub(crate) fn adapt_window(mut attributes: WindowAttributes) -> WindowAttributes {
    attributes.inner_size = None;
    attributes.min_inner_size = None;
    attributes.with_canvas(Some(replace_canvas()))
}

/// Asks for pointer lock. If the browser refuses, the page asks again at each click and key.
pub(crate) fn grab_pointer(window: &Window) -> PointerGrab {
    want_pointer_lock(true);
    PointerGrab {
        is_granted: true,
        // winit multiplies a browser's motion by the pixel ratio, which a mouse knows nothing of.
        motion_scale: window.scale_factor().recip(),
        first_motion_includes_warp: false,
    }
}

pub(crate) fn release_pointer(_window: &Window) {
    want_pointer_lock(false);
}

/// Pointer lock hides the pointer by itself. winit would panic if it were shown during a resize.
pub(crate) fn keep_pointer_hidden(_window: &Window) {}

/// The whole page fills the screen, and not only the canvas, or the text fields would be hidden.
pub(crate) fn set_full_screen(_window: &Window, is_full_screen: bool) {
    want_full_screen(is_full_screen);
}

/// How much of each edge is behind a notch, a bar or an on-screen keyboard, in logical pixels.
pub(crate) fn safe_area_insets() -> MarginF32 {
    match insets_from_top_clockwise()[..] {
        [top, right, bottom, left] => MarginF32 {
            left,
            right,
            top,
            bottom,
        },
        _ => MarginF32::ZERO,
    }
}

/// Calls `on_link` when another link to this page is opened in its tab, which reloads nothing.
pub(crate) fn listen_for_links(on_link: impl Fn(String) + 'static) -> LinkListener {
    let callback = Closure::<dyn Fn(String)>::new(on_link);
    on_link_change(&callback);
    LinkListener {
        _callback: callback,
    }
}

/// Keeps alive the function that the page sends links to.
#[must_use]
pub(crate) struct LinkListener {
    _callback: Closure<dyn Fn(String)>,
}
