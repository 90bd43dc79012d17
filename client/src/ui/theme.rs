//! The interface's colours, fonts and egui style: paper, wood and leaf, with large type.

use egui::{
    Color32, Context, FontData, FontFamily, FontId, RichText, Stroke, Style, Visuals,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    vec2,
};
use korok_assets::palette::PALETTE;

use super::bidi;
use crate::platform;

/// The colour of panels, and of text on a dark background.
pub(super) const CREAM: Color32 = Color32::from_rgb(0xFB, 0xF4, 0xDF);
/// The colour of ordinary text and of outlines.
pub(super) const INK: Color32 = Color32::from_rgb(0x3B, 0x3A, 0x2E);
/// The colour of secondary text.
pub(super) const FADED: Color32 = Color32::from_rgb(0x73, 0x6B, 0x54);
/// The accent colour, which marks progress and selection.
pub(super) const LEAF: Color32 = Color32::from_rgb(0x5B, 0xA2, 0x3A);
/// The colour of headings, and of the local player's name.
pub(super) const DEEP_LEAF: Color32 = Color32::from_rgb(0x33, 0x6B, 0x34);
/// The green of a primary button, which is dark enough for cream text to stand out on it.
pub(super) const BUTTON: Color32 = Color32::from_rgb(0x43, 0x86, 0x33);
/// The colour of error messages.
pub(super) const ERROR: Color32 = Color32::from_rgb(0xA8, 0x3C, 0x2A);
/// The colour of whatever is not yet filled.
pub(super) const EMPTY: Color32 = Color32::from_rgb(0xE4, 0xDA, 0xBC);
/// The colour of highlights, such as the focus ring.
pub(super) const GOLD: Color32 = Color32::from_rgb(0xF2, 0xB1, 0x34);

/// The colour of a panel's frame, and of the logo's outline.
pub(super) const WOOD: Color32 = Color32::from_rgb(0x96, 0x68, 0x3E);
pub(super) const DARK_WOOD: Color32 = Color32::from_rgb(0x55, 0x3A, 0x24);
/// The colour of a plain button.
pub(super) const PALE_WOOD: Color32 = Color32::from_rgb(0xEB, 0xD3, 0xA2);

const DISPLAY_FAMILY: &str = "display";

/// The space between a panel and the edge of the window, in points.
pub(super) const MARGIN: f32 = 18.0;

/// Gives a new egui context the game's font and style.
pub(crate) fn install_theme(context: &Context) {
    let display_family = FontFamily::Name(DISPLAY_FAMILY.into());
    let first_in = |family| InsertFontFamily {
        family,
        priority: FontPriority::Highest,
    };
    let body = FontData::from_static(ttf_noto_sans::BOLD);
    let families = vec![
        first_in(FontFamily::Proportional),
        first_in(display_family.clone()),
    ];
    context.add_font(FontInsert::new("bold", body, families));
    let display = FontData::from_static(include_bytes!("../../fonts/YoungSerif-Regular.ttf"));
    context.add_font(FontInsert::new(
        DISPLAY_FAMILY,
        display,
        vec![first_in(display_family)],
    ));
    platform::add_system_fonts(context);
    context.set_theme(egui::Theme::Light);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A long press means nothing else here, and a slow frame can make one of any tap.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    context.all_styles_mut(set_style);
}

fn set_style(style: &mut Style) {
    style.spacing.item_spacing = vec2(9.0, 5.0);
    style.spacing.slider_rail_height = 10.0;
    style.spacing.scroll = egui::style::ScrollStyle::solid();
    style.interaction.selectable_labels = false;
    style.wrap_mode = Some(egui::TextWrapMode::Extend);
    style
        .text_styles
        .insert(egui::TextStyle::Body, FontId::proportional(16.0));
    set_visuals(&mut style.visuals);
}

fn set_visuals(visuals: &mut Visuals) {
    visuals.window_fill = CREAM;
    visuals.extreme_bg_color = CREAM;
    visuals.override_text_color = Some(INK);
    visuals.selection.bg_fill = LEAF;
    visuals.selection.stroke.color = CREAM;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.text_cursor.stroke.color = INK;
    let widgets = &mut visuals.widgets;
    for widget in [
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
    ] {
        widget.bg_fill = EMPTY;
        widget.fg_stroke = Stroke::new(3.0, DEEP_LEAF);
        widget.corner_radius = 8.into();
    }
}

/// Styles one line of text. A player's text that may wrap needs `widgets::paragraph` instead.
pub(super) fn text(line: impl ToString, size: f32, colour: Color32) -> RichText {
    RichText::new(bidi::visual_order(&line.to_string()))
        .size(size)
        .color(colour)
}

/// Styles a heading.
pub(super) fn heading(line: &str, size: f32) -> RichText {
    let line = bidi::visual_order(line);
    let font = display_font(&line, size);
    RichText::new(line).font(font).color(DEEP_LEAF)
}

/// The display face, or the body's if `line` has letters of a script that the display face lacks.
pub(super) fn display_font(line: &str, size: f32) -> FontId {
    let is_latin = |character: char| character <= '\u{17F}' || "…’−".contains(character);
    if line.chars().all(is_latin) {
        FontId::new(size, FontFamily::Name(DISPLAY_FAMILY.into()))
    } else {
        FontId::proportional(size)
    }
}

/// The colour at `index` among the palette's player colours.
pub(super) fn player_colour(index: u8) -> Color32 {
    let [red, green, blue] = PALETTE.player_colour(index).to_array();
    egui::Rgba::from_rgb(red, green, blue).into()
}
