//! The page that shows a hosted game's link as a QR code, for a friend's phone to scan.

use egui::{Color32, Context, Rect, Sense, Ui, Vec2, emath::GuiRounding, vec2};
use qrcode::{Color, EcLevel, QrCode};

use crate::ui::{
    action::UiAction,
    theme::ERROR,
    widgets::{footer, page_panel, paragraph},
};

const MAX_SIDE: f32 = 480.0;
/// The height of all of the page but the code.
const OTHER_HEIGHT: f32 = 220.0;
/// A scanner needs this many empty modules all round the code.
const QUIET_ZONE_MODULES: usize = 4;

pub(crate) struct QrCodePage {
    /// This is `None` if the link is too long for any code.
    code: Option<Box<QrCode>>,
}

impl QrCodePage {
    pub(super) fn new(link: &str) -> Self {
        // A screen does not get torn or dirty, and less redundancy makes for larger modules.
        let code = QrCode::with_error_correction_level(link, EcLevel::L);
        Self {
            code: code.ok().map(Box::new),
        }
    }

    pub(super) fn draw(&self, context: &Context, actions: &mut Vec<UiAction>) {
        let max_side = MAX_SIDE.min(context.content_rect().height() - OTHER_HEIGHT);
        page_panel(context, "Scan to join", MAX_SIDE + 10.0, |ui| {
            match &self.code {
                Some(code) => {
                    ui.vertical_centered(|ui| {
                        draw_code(ui, code, max_side.min(ui.available_width()));
                    });
                }
                None => paragraph(
                    ui,
                    "This link is too long for a code; copy it instead.",
                    19.0,
                    ERROR,
                ),
            }
            if footer(ui, Some("Back"), None).back {
                actions.push(UiAction::Back);
            }
        });
    }
}

fn draw_code(ui: &mut Ui, code: &QrCode, max_side: f32) {
    let side_modules = (code.width() + 2 * QUIET_ZONE_MODULES) as f32;
    // Each module is a whole number of pixels, or the code would blur.
    let pixels_per_point = ui.pixels_per_point();
    let module = (max_side * pixels_per_point / side_modules)
        .floor()
        .max(1.0)
        / pixels_per_point;
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(module * side_modules), Sense::hover());
    ui.painter().rect_filled(rect, 8.0, Color32::WHITE);

    let origin = rect.min.round_to_pixels(pixels_per_point)
        + Vec2::splat(QUIET_ZONE_MODULES as f32 * module);
    let mut mesh = egui::Mesh::default();
    for row in 0..code.width() {
        for column in 0..code.width() {
            if code[(column, row)] == Color::Dark {
                let corner = origin + vec2(column as f32, row as f32) * module;
                mesh.add_colored_rect(
                    Rect::from_min_size(corner, Vec2::splat(module)),
                    Color32::BLACK,
                );
            }
        }
    }
    ui.painter().add(mesh);
}
