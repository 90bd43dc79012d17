//! Shows a landmark's name for a few seconds when the player arrives at it.

use egui::{Context, LayerId, Rect, Stroke, vec2};
use glam::Vec3Swizzles;
use korok_shared::{math::smoothstep, world::Landmark};

use crate::ui::{
    fitting, placement, screen,
    theme::{CREAM, INK},
    view::HudView,
    widgets::outlined_heading,
};

/// A player arrives within the first distance of a footprint, and has left beyond the second.
const ARRIVAL_METRES: f64 = 8.0;
const DEPARTURE_METRES: f64 = 16.0;
const SHOWN_SECONDS: f64 = 4.0;
const FADE_SECONDS: f64 = 0.5;

/// The landmark that the player is at, if any.
#[derive(Default)]
pub(super) struct PlaceName {
    visit: Option<Visit>,
}

struct Visit {
    landmark: Landmark,
    arrived_at_seconds: f64,
}

impl PlaceName {
    pub(super) fn draw(&mut self, context: &Context, hud: &HudView) {
        let position = hud.session.me.position.xz();
        self.visit
            .take_if(|visit| visit.landmark.distance_to_footprint(position) > DEPARTURE_METRES);
        if self.visit.is_none()
            && let Some(landmark) = hud.world.landmark_near(position, ARRIVAL_METRES)
        {
            self.visit = Some(Visit {
                landmark,
                arrived_at_seconds: hud.now_seconds,
            });
        }
        if let Some(visit) = &self.visit {
            let age_seconds = hud.now_seconds - visit.arrived_at_seconds;
            if age_seconds < SHOWN_SECONDS {
                draw_title(context, &visit.landmark.name(), age_seconds);
            }
        }
    }
}

/// Draws the name over a rule, in the highest gap that the panels leave.
fn draw_title(context: &Context, name: &str, age_seconds: f64) {
    let window = context.content_rect();
    let is_small = screen::is_narrow(context) || screen::is_short(context);
    let font_size = if is_small { 24.0 } else { 36.0 };
    let extent = vec2(fitting::width(context, name, font_size), 1.8 * font_size);
    let column = Rect::from_center_size(window.center(), extent).x_range();
    let Some(gap) = placement::gaps(context, column, extent.y)
        .into_iter()
        .next()
    else {
        return;
    };
    let y = (0.22 * window.height()).clamp(gap.min + extent.y / 2.0, gap.max - extent.y / 2.0);
    let centre = egui::pos2(window.center().x, y);

    let opacity = smoothstep(
        0.0,
        FADE_SECONDS,
        age_seconds.min(SHOWN_SECONDS - age_seconds),
    ) as f32;
    let mut painter = context.layer_painter(LayerId::background());
    painter.set_opacity(opacity);
    outlined_heading(&painter, centre, name, font_size, CREAM);
    let rule = [-0.5, 0.5].map(|side| centre + vec2(side * extent.x * opacity, 0.8 * font_size));
    painter.line_segment(rule, Stroke::new(4.0, INK));
    painter.line_segment(rule, Stroke::new(2.0, CREAM));
}
