//! The look of the interface: rounded cream panels, leaf-green accents and large type.

use std::sync::Arc;

use egui::{
    Align2, Color32, Context, FontData, FontFamily, FontId, Margin, Order, Painter, Pos2, Rect,
    RichText, Sense, Shape, Stroke, Ui, Vec2,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    vec2,
};
use egui_system_font_provider::SystemFontProvider;
use korok_assets::palette::PALETTE;

use super::{bidi, placement};

pub(super) const CREAM: Color32 = Color32::from_rgb(0xFB, 0xF4, 0xDF);
pub(super) const INK: Color32 = Color32::from_rgb(0x3B, 0x3A, 0x2E);
pub(super) const FADED: Color32 = Color32::from_rgb(0x73, 0x6B, 0x54);
pub(super) const LEAF: Color32 = Color32::from_rgb(0x5B, 0xA2, 0x3A);
pub(super) const DEEP_LEAF: Color32 = Color32::from_rgb(0x33, 0x6B, 0x34);
/// Dark enough for cream type to stand out on it.
pub(super) const BUTTON: Color32 = Color32::from_rgb(0x43, 0x86, 0x33);
pub(super) const ALARM: Color32 = Color32::from_rgb(0xA8, 0x3C, 0x2A);
pub(super) const EMPTY: Color32 = Color32::from_rgb(0xE4, 0xDA, 0xBC);
pub(super) const GOLD: Color32 = Color32::from_rgb(0xF2, 0xB1, 0x34);
/// Between a panel and the edge of the window.
pub(super) const MARGIN: f32 = 18.0;

pub(crate) fn install_theme(context: &Context) {
    let first = InsertFontFamily {
        family: FontFamily::Proportional,
        priority: FontPriority::Highest,
    };
    context.add_font(FontInsert::new(
        "bold",
        FontData::from_static(ttf_noto_sans::BOLD),
        vec![first],
    ));
    context.add_font_provider(Arc::new(SystemFontProvider::new()));
    context.set_theme(egui::Theme::Light);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(9.0, 5.0);
        style.interaction.selectable_labels = false;
        style.wrap_mode = Some(egui::TextWrapMode::Extend);
        style
            .text_styles
            .insert(egui::TextStyle::Body, FontId::proportional(16.0));
        (style.spacing.slider_rail_height, style.spacing.scroll) =
            (10.0, egui::style::ScrollStyle::solid());
        let visuals = &mut style.visuals;
        (
            visuals.window_fill,
            visuals.extreme_bg_color,
            visuals.override_text_color,
        ) = (CREAM, CREAM, Some(INK));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (LEAF, CREAM);
        (visuals.slider_trailing_fill, visuals.handle_shape) =
            (true, egui::style::HandleShape::Circle);
        visuals.text_cursor.stroke.color = INK;
        let widgets = &mut visuals.widgets;
        for widget in [
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
        ] {
            (widget.bg_fill, widget.fg_stroke) = (EMPTY, Stroke::new(3.0, DEEP_LEAF));
            widget.corner_radius = 8.into();
        }
    });
}

/// Text for one line. A player's text that may need several is for `widgets::paragraph`.
pub(super) fn text(words: impl ToString, size: f32, colour: Color32) -> RichText {
    RichText::new(bidi::visual_order(&words.to_string()))
        .size(size)
        .color(colour)
}

pub(super) fn player_colour(index: u8) -> Color32 {
    let [red, green, blue] = PALETTE.player_colour(index).to_array();
    egui::Rgba::from_rgb(red, green, blue).into()
}

/// A cream panel, `offset` from a corner or side of the window. Clicks go through it.
pub(super) fn panel(
    context: &Context,
    id: &str,
    anchor: Align2,
    offset: Vec2,
    contents: impl FnOnce(&mut Ui),
) {
    framed(
        context,
        area(id, anchor, offset).interactable(false),
        contents,
    );
}

/// The same, over everything else.
pub(super) fn notice(
    context: &Context,
    id: &str,
    anchor: Align2,
    offset: Vec2,
    contents: impl FnOnce(&mut Ui),
) {
    framed(
        context,
        area(id, anchor, offset)
            .interactable(false)
            .order(Order::Foreground),
        contents,
    );
}

/// A panel with controls in it. Returns where it is.
pub(super) fn window(
    context: &Context,
    id: &str,
    anchor: Align2,
    offset: Vec2,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    framed(context, area(id, anchor, offset), contents)
}

fn area(id: &str, anchor: Align2, offset: Vec2) -> egui::Area {
    egui::Area::new(egui::Id::unique(id))
        .anchor(anchor, offset)
        .fade_in(false)
        .sense(Sense::CLICK)
}

fn framed(context: &Context, area: egui::Area, contents: impl FnOnce(&mut Ui)) -> Rect {
    let shadow = egui::Shadow {
        offset: [0, 3],
        blur: 10,
        spread: 0,
        color: Color32::from_black_alpha(45),
    };
    let frame = egui::Frame::new()
        .fill(CREAM)
        .corner_radius(18)
        .inner_margin(Margin::symmetric(18, 10));
    let rect = area
        .show(context, |ui| frame.shadow(shadow).show(ui, contents))
        .response
        .rect;
    placement::reserve(context, rect);
    rect
}

pub(super) fn tick(painter: &Painter, at: Pos2, stroke: Stroke) {
    let points = [vec2(-7.0, 0.0), vec2(-2.0, 6.0), vec2(8.0, -6.0)];
    painter.add(Shape::line(points.map(|point| at + point).into(), stroke));
}

/// A crown and a number, for someone who has won any races.
pub(super) fn wins(ui: &mut Ui, wins: u16) {
    if wins > 0 {
        let (rect, response) = ui.allocate_exact_size(vec2(42.0, 20.0), Sense::hover());
        let foot = rect.left_bottom() + vec2(0.0, -3.0);
        for peak in [vec2(0.0, -12.0), vec2(9.0, -15.0), vec2(18.0, -12.0)] {
            let corners = [foot + vec2(1.5, 0.0), foot + peak, foot + vec2(16.5, 0.0)];
            ui.painter()
                .add(Shape::convex_polygon(corners.into(), GOLD, Stroke::NONE));
        }
        ui.painter().text(
            foot + vec2(21.0, -7.0),
            Align2::LEFT_CENTER,
            wins,
            FontId::proportional(16.0),
            INK,
        );
        response.on_hover_text("Races won this evening");
    }
}

/// The name of a key, as a key cap.
pub(super) fn key_cap(ui: &mut Ui, key: &str, size: f32) {
    let frame = egui::Frame::new()
        .fill(DEEP_LEAF)
        .corner_radius(7)
        .inner_margin(Margin::symmetric(8, 1));
    frame.show(ui, |ui| ui.label(text(key, size, CREAM)));
}

/// A player's colour.
pub(super) fn dot(ui: &mut Ui, colour: u8, size: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    ui.painter().circle(
        rect.center(),
        size / 2.0,
        player_colour(colour),
        Stroke::new(1.5, INK),
    );
}

/// A row of leaves, of which `score` are green. A goal too long for that is written as a number.
pub(super) fn leaves(ui: &mut Ui, score: u8, goal: u8, size: f32) {
    const MOST_LEAVES: u8 = 10;
    let count = if goal > MOST_LEAVES { 1 } else { goal };
    let (rect, _) =
        ui.allocate_exact_size(vec2(f32::from(count) * size * 0.95, size), Sense::hover());
    for index in 0..count {
        let centre = rect.left_center() + vec2((f32::from(index) + 0.5) * size * 0.95, 0.0);
        leaf(ui.painter(), centre, size / 2.0, index < score);
    }
    if goal > MOST_LEAVES {
        ui.label(text(format!("{score} / {goal}"), 0.7 * size, INK));
    }
}

/// A caught korok's leaf has a rib and an outline, so that colour is not all that marks it.
pub(super) fn leaf(painter: &Painter, centre: Pos2, radius: f32, is_caught: bool) {
    let along = vec2(0.64, -0.77) * radius * 1.15;
    let edge = |step: i32| {
        let (side, lengthwise) = if step < 10 {
            (1.0, step as f32 / 5.0 - 1.0)
        } else {
            (-1.0, 3.0 - step as f32 / 5.0)
        };
        let width = 0.56 * (1.0 - lengthwise * lengthwise) * (1.0 - 0.25 * lengthwise);
        centre + along * lengthwise + along.rot90() * width * side
    };
    let line = Stroke::new(radius / 9.0, if is_caught { DEEP_LEAF } else { EMPTY });
    painter.add(Shape::convex_polygon(
        (0..20).map(edge).collect(),
        if is_caught { LEAF } else { EMPTY },
        line,
    ));
    painter.line_segment([centre - along * 1.2, centre + along * 0.45], line);
}

/// Seconds as minutes and seconds.
pub(super) fn clock(seconds: f64) -> String {
    let seconds = seconds as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
