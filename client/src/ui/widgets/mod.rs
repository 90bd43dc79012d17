//! The building blocks of pages and of the HUD. Every control works by any device.

pub(super) mod badges;
mod buttons;
mod focus;
mod form;
pub(super) mod icons;
mod logo;
mod materials;
mod outlined;
mod page;
mod panels;
mod paragraph;
mod text_field;

pub(super) use buttons::{button, primary_button, styled_button};
pub(super) use focus::{allocate_control, focus_by_default};
pub(super) use form::{
    FORM_ROW_HEIGHT, SLIDER_VALUE_WIDTH, choice, footer, form_row, slider, stepper, switch,
    switch_row,
};
pub(super) use logo::draw_logo;
pub(super) use outlined::{outlined_heading, outlined_text, world_label};
pub(super) use page::{page_panel, page_with_footer};
pub(super) use panels::{foreground_panel, interactive_panel, panel};
pub(super) use paragraph::paragraph;
pub(super) use text_field::{focus_text_field, name_field, text_field, was_submitted};
