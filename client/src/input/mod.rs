//! Keyboard, mouse and gamepad input.
//!
//! [`Bindings`] map a [`KeyOrButton`] to an [`Action`]. [`Controls`] turn the held actions, the
//! mouse and the sticks into view angles and the movement input that is sent to the server.
//!
//! `window` turns winit's key and button events into [`PressEvent`]s, so `app` needs nothing from
//! winit.

mod action;
mod bindings;
mod controls;
pub(crate) mod gamepad;
mod gamepad_bindings;
mod key_or_button;
mod labels;

pub(crate) use action::Action;
pub(crate) use bindings::Bindings;
pub(crate) use controls::Controls;
pub(crate) use gamepad_bindings::GamepadBindings;
pub(crate) use key_or_button::{KeyOrButton, PressEvent};
pub(crate) use labels::{ActionLabels, InputDevice, KeyLabels};
