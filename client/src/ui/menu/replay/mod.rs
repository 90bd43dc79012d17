//! The replay viewer's controls, and those of its photo mode.

mod timeline;

use egui::{Align2, Context, LayerId, Sense, Ui, Vec2, vec2};
use glam::{DVec2, DVec3};
use korok_shared::daily::Day;

use crate::ui::{
    action::{JournalAction, ReplayAction, UiAction},
    fitting, format,
    journal_view::ReplayView,
    projection::project,
    screen,
    theme::{INK, MARGIN, text},
    widgets::{
        button, focus_by_default, icons, interactive_panel, primary_button, slider, styled_button,
        world_label,
    },
};

const BUTTON_SIZE: Vec2 = vec2(44.0, 32.0);
const BAR_WIDTH: f32 = 820.0;
const COUNTS_PER_POINT: f64 = 2.5;
const POINTS_PER_NOTCH: f64 = 40.0;
const NOTCHES_PER_PINCH: f64 = 6.0;
const NAME_TAG_METRES: f64 = 2.0;

/// `today` is the latest day whose hunt may be raced.
pub(super) fn draw(ui: &mut Ui, view: &ReplayView, today: Day, actions: &mut Vec<UiAction>) {
    let context = &ui.ctx().clone();
    move_camera(ui, actions);
    let offset = vec2(0.0, -MARGIN);
    interactive_panel(context, "replay", Align2::CENTER_BOTTOM, offset, |ui| {
        ui.set_width(screen::fit_width(context, BAR_WIDTH));
        ui.spacing_mut().item_spacing = vec2(6.0, 8.0);
        ui.add_space(4.0);
        if view.is_photo_mode {
            draw_photo_controls(ui, view, actions);
        } else {
            timeline::draw(ui, view, actions);
            ui.horizontal_wrapped(|ui| {
                draw_transport(ui, view, actions);
                draw_other_buttons(ui, view, today, actions);
            });
        }
        ui.add_space(2.0);
    });
    if !view.is_photo_mode {
        draw_players(context, view, actions);
        draw_name_tags(context, view);
    }
}

/// A drag on the world turns the camera, and the wheel or a pinch moves it.
fn move_camera(ui: &mut Ui, actions: &mut Vec<UiAction>) {
    let world = ui.interact(
        ui.max_rect(),
        ui.scope_id().with("replay world"),
        Sense::DRAG,
    );
    let drag = world.drag_delta();
    actions.push(
        ReplayAction::Look(DVec2::new(drag.x.into(), drag.y.into()) * COUNTS_PER_POINT).into(),
    );
    if world.hovered() {
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta()));
        let notches =
            f64::from(scroll) / POINTS_PER_NOTCH + f64::from(pinch.ln()) * NOTCHES_PER_PINCH;
        actions.push(ReplayAction::Zoom(notches).into());
    }
}

fn draw_transport(ui: &mut Ui, view: &ReplayView, actions: &mut Vec<UiAction>) {
    let play = primary_button(
        ui,
        if view.is_paused { "Play" } else { "Pause" },
        vec2(76.0, BUTTON_SIZE.y),
    );
    focus_by_default(&play);
    let clicks = [
        (play, ReplayAction::TogglePause),
        (
            button(ui, "Last catch", BUTTON_SIZE),
            ReplayAction::PreviousMoment,
        ),
        (
            button(ui, "Next catch", BUTTON_SIZE),
            ReplayAction::NextMoment,
        ),
        (
            button(ui, &format!("{}×", view.speed), vec2(62.0, BUTTON_SIZE.y)),
            ReplayAction::NextSpeed,
        ),
        (
            styled_button(ui, "Fly", BUTTON_SIZE, view.followed.is_none()),
            ReplayAction::Follow(None),
        ),
        (
            button(ui, "Photo", BUTTON_SIZE),
            ReplayAction::SetPhotoHour(Some(view.hour)),
        ),
    ];
    actions.extend(
        clicks
            .into_iter()
            .filter(|(response, _)| response.clicked())
            .map(|(_, action)| action.into()),
    );
}

fn draw_other_buttons(ui: &mut Ui, view: &ReplayView, today: Day, actions: &mut Vec<UiAction>) {
    if let Some(entry) = view.entry
        && styled_button(
            ui,
            if entry.is_kept { "Kept" } else { "Keep" },
            BUTTON_SIZE,
            entry.is_kept,
        )
        .clicked()
    {
        actions.push(JournalAction::SetKept(entry, !entry.is_kept).into());
    }
    if button(ui, "Save file", BUTTON_SIZE).clicked() {
        actions.push(JournalAction::ExportReplay.into());
    }
    let day = view
        .replay
        .header
        .daily
        .as_ref()
        .and_then(|date| date.parse::<Day>().ok());
    if let Some(day) = day.filter(|day| *day <= today && day.seed() == view.replay.seed())
        && button(ui, "Race this ghost", BUTTON_SIZE).clicked()
    {
        actions.push(JournalAction::RaceGhost(day).into());
    }
    if button(ui, "Close", BUTTON_SIZE).clicked() {
        actions.push(UiAction::Back);
    }
}

fn draw_photo_controls(ui: &mut Ui, view: &ReplayView, actions: &mut Vec<UiAction>) {
    let mut hour = view.hour;
    ui.horizontal(|ui| slider(ui, &mut hour, 0.0..=23.75, 0.25, format::time_of_day));
    if hour != view.hour {
        actions.push(ReplayAction::SetPhotoHour(Some(hour)).into());
    }
    ui.horizontal(|ui| {
        let save = primary_button(ui, "Save picture", BUTTON_SIZE);
        focus_by_default(&save);
        if save.clicked() {
            actions.push(UiAction::TakePicture);
        }
        if button(ui, "Done", BUTTON_SIZE).clicked() {
            actions.push(ReplayAction::SetPhotoHour(None).into());
        }
    });
}

/// Lists the players who can be followed now, with their scores at this time.
fn draw_players(context: &Context, view: &ReplayView, actions: &mut Vec<UiAction>) {
    let mut indices: Vec<_> = view.positions.iter().map(|(index, _)| *index).collect();
    indices.sort_unstable();
    indices.dedup();
    if indices.is_empty() {
        return;
    }
    let max_height = context.content_rect().height() / 3.0;
    interactive_panel(
        context,
        "replay players",
        Align2::LEFT_TOP,
        Vec2::splat(MARGIN),
        |ui| {
            let area = egui::ScrollArea::vertical()
                .max_height(max_height)
                .min_scrolled_height(max_height);
            area.content_margin(4).show(ui, |ui| {
                for index in indices {
                    let player = &view.replay.players[usize::from(index)];
                    ui.horizontal(|ui| {
                        icons::player_dot(ui, player.colour, 14.0);
                        let name =
                            fitting::elided(context, &player.name().to_string(), 15.0, 100.0);
                        if styled_button(ui, &name, vec2(120.0, 28.0), view.followed == Some(index))
                            .clicked()
                        {
                            actions.push(ReplayAction::Follow(Some(index)).into());
                        }
                        ui.label(text(view.scores[usize::from(index)], 19.0, INK));
                    });
                }
            });
        },
    );
}

fn draw_name_tags(context: &Context, view: &ReplayView) {
    let painter = context.layer_painter(LayerId::background());
    for &(index, feet) in view
        .positions
        .iter()
        .filter(|(index, _)| view.followed != Some(*index))
    {
        if let Some(point) = project(context, &view.camera, feet + DVec3::Y * NAME_TAG_METRES) {
            let name = fitting::name(context, view.replay.players[usize::from(index)].name());
            world_label(&painter, point - vec2(0.0, 10.0), &name, 15.0);
        }
    }
}
