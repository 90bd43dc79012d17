//! The touch controls: a stick under the left thumb, a drag to look, a pinch to zoom, and buttons.
//!
//! egui's own widgets follow only one finger, so these read its raw touch events. Each finger
//! takes its role from where it lands, and keeps that until it lifts.

mod buttons;
mod paint;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use egui::{Context, Event, Order, Pos2, Rect, TouchPhase, Vec2};
use glam::DVec2;

use crate::ui::{
    action::{TouchInput, UiAction},
    view::HudView,
};
use buttons::{ButtonEffect, TouchButton};

/// The height at the foot of the window that the stick and the large buttons take, in points.
pub(super) const CONTROLS_HEIGHT: f32 = 250.0;
/// A finger that is this far from where it landed tilts the stick all the way.
const STICK_RADIUS: f32 = 52.0;
/// A resting thumb trembles by less than this share of the stick's travel.
const STICK_DEAD_ZONE: f32 = 0.12;
/// A finger that lands in this share of the window's width, and below its top third, is the stick.
const STICK_ZONE_WIDTH_SHARE: f32 = 0.45;
/// A drag across an upright phone turns the view by about a third of a turn.
const MOUSE_COUNTS_PER_POINT: f64 = 2.4;
const PINCH_POINTS_PER_NOTCH: f32 = 36.0;
const MAX_FINGERS: usize = 10;

/// The fingers that are on the screen.
#[derive(Default)]
pub(crate) struct TouchControls {
    fingers: BTreeMap<u64, Finger>,
}

#[derive(Clone, Copy)]
struct Finger {
    role: FingerRole,
    position: Pos2,
}

#[derive(Clone, Copy, PartialEq)]
enum FingerRole {
    Stick {
        centre: Pos2,
    },
    Look,
    /// A finger on a button also turns the view, so that a player can steer while they glide.
    Button(ButtonEffect),
}

impl TouchControls {
    /// Forgets every finger, and returns whether there were any.
    pub(crate) fn release_all(&mut self) -> bool {
        !std::mem::take(&mut self.fingers).is_empty()
    }

    /// Reads this frame's touches, and draws the controls.
    pub(super) fn run(&mut self, context: &Context, hud: &HudView, actions: &mut Vec<UiAction>) {
        let buttons = buttons::layout(context, hud);
        for event in context.input(|input| input.events.clone()) {
            let Event::Touch { id, phase, pos, .. } = event else {
                continue;
            };
            match phase {
                TouchPhase::Start if is_on_panel(context, pos) => {}
                TouchPhase::Start => {
                    let role = self.role_at(pos, context.content_rect(), &buttons);
                    self.press(id.0, role, pos, actions);
                }
                TouchPhase::Move => self.drag(id.0, pos, actions),
                TouchPhase::End | TouchPhase::Cancel => self.lift(id.0, actions),
            }
        }
        paint::draw(context, self, &buttons);
    }

    fn role_at(&self, position: Pos2, window: Rect, buttons: &[TouchButton]) -> FingerRole {
        if let Some(button) = buttons.iter().find(|button| button.is_hit_by(position)) {
            return FingerRole::Button(button.effect);
        }
        let share = (position - window.min) / window.size();
        let is_in_stick_zone = share.x < STICK_ZONE_WIDTH_SHARE && share.y > 1.0 / 3.0;
        if is_in_stick_zone && self.stick().is_none() {
            FingerRole::Stick { centre: position }
        } else {
            FingerRole::Look
        }
    }

    fn press(&mut self, id: u64, role: FingerRole, position: Pos2, actions: &mut Vec<UiAction>) {
        if self.fingers.len() == MAX_FINGERS {
            return;
        }
        self.fingers.insert(id, Finger { role, position });
        if let FingerRole::Button(ButtonEffect::Action(action)) = role {
            actions.push(UiAction::Touch(TouchInput::Press(action, true)));
        }
    }

    fn drag(&mut self, id: u64, position: Pos2, actions: &mut Vec<UiAction>) {
        let mut others = self.fingers.iter().filter(|(other_id, _)| **other_id != id);
        let other_looking = others.find(|(_, other)| other.role == FingerRole::Look);
        let pinch_anchor = other_looking.map(|(_, other)| other.position);
        let Some(finger) = self.fingers.get_mut(&id) else {
            return;
        };
        let previous = std::mem::replace(&mut finger.position, position);
        let input = match (finger.role, pinch_anchor) {
            (FingerRole::Stick { centre }, _) => TouchInput::Move(stick_tilt(position - centre)),
            (FingerRole::Look, Some(anchor)) => {
                let spread = position.distance(anchor) - previous.distance(anchor);
                TouchInput::Zoom((spread / PINCH_POINTS_PER_NOTCH).into())
            }
            _ => {
                let moved = position - previous;
                TouchInput::Look(
                    DVec2::new(moved.x.into(), moved.y.into()) * MOUSE_COUNTS_PER_POINT,
                )
            }
        };
        actions.push(UiAction::Touch(input));
    }

    fn lift(&mut self, id: u64, actions: &mut Vec<UiAction>) {
        let Some(finger) = self.fingers.remove(&id) else {
            return;
        };
        match finger.role {
            FingerRole::Stick { .. } => {
                actions.push(UiAction::Touch(TouchInput::Move(DVec2::ZERO)));
            }
            FingerRole::Button(ButtonEffect::Action(action)) => {
                actions.push(UiAction::Touch(TouchInput::Press(action, false)));
            }
            FingerRole::Button(ButtonEffect::Back) => actions.push(UiAction::Back),
            FingerRole::Look => {}
        }
    }

    /// The stick's centre and the finger on it, if there is one.
    fn stick(&self) -> Option<(Pos2, Pos2)> {
        self.fingers.values().find_map(|finger| match finger.role {
            FingerRole::Stick { centre } => Some((centre, finger.position)),
            _ => None,
        })
    }

    fn is_held(&self, effect: ButtonEffect) -> bool {
        let mut fingers = self.fingers.values();
        fingers.any(|finger| finger.role == FingerRole::Button(effect))
    }
}

/// Whether a touch is on a panel that has controls of its own.
fn is_on_panel(context: &Context, position: Pos2) -> bool {
    let layer = context.layer_id_at(position);
    layer.is_some_and(|layer| layer.order != Order::Background)
}

/// The tilt, to the right and forward, for a finger that is `offset` from the stick's centre.
fn stick_tilt(offset: Vec2) -> DVec2 {
    if offset.length() < STICK_DEAD_ZONE * STICK_RADIUS {
        return DVec2::ZERO;
    }
    let tilt = offset / STICK_RADIUS;
    DVec2::new(tilt.x.into(), (-tilt.y).into()).clamp_length_max(1.0)
}
