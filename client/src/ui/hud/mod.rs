//! The heads-up display: everything that is drawn over a game while no page is open.
//!
//! The order of drawing matters. Panels reserve their rectangles, and whatever comes later, such as
//! captions, chat and name tags, finds room between them.

mod captions;
mod chat;
mod compass;
mod controls;
mod cup;
mod finale;
mod gust_meter;
pub(super) mod invite;
pub(super) mod lobby;
mod map;
mod match_setup;
mod place_name;
mod progress_ring;
mod prompt_advisor;
mod prompts;
mod race;
pub(super) mod race_buttons;
mod reconnecting;
mod results;
mod roster;
mod sensor;
mod situation;
mod state;
mod stats;
mod touch;
mod tutorial;
mod world_labels;

use egui::{Context, LayerId, Sense, Stroke, Ui};
use korok_shared::protocol::RaceOutcome;

pub(crate) use prompt_advisor::PromptAdvisor;
pub(crate) use situation::RaceSituation;
pub(crate) use state::HudState;
pub(super) use world_labels::draw as draw_world_labels;

use super::{
    action::UiAction,
    journal_view::JournalView,
    modes, screen,
    theme::{CREAM, INK},
    view::{GameKind, HudView},
};
use crate::scene::{DANCE_SECONDS, FinaleStage};

/// Draws the HUD, apart from its labels in the world.
pub(super) fn draw(
    ui: &mut Ui,
    hud: &HudView,
    journal: &JournalView<'_>,
    state: &mut HudState,
    actions: &mut Vec<UiAction>,
) {
    let context = &ui.ctx().clone();
    let world = ui.interact(ui.max_rect(), ui.scope_id().with("world"), Sense::CLICK);
    if world.clicked() && !state.shows_results {
        actions.push(UiAction::CaptureMouse);
    }
    if hud.scoreboard.phase.is_race() {
        modes::current(hud).draw_overlay(context, hud);
    }
    race::draw_countdown(context, hud);

    if state.shows_results
        && let Some(outcome) = hud.outcome()
    {
        if let Some(stage) = hud.finale.filter(|stage| *stage != FinaleStage::Card) {
            finale::draw(context, hud, outcome, stage);
        } else if hud.finale.is_none() && is_winning_korok_dancing(hud, outcome) {
            // The winning korok has its dance before the results cover it.
            race::draw_score_and_clock(context, hud);
        } else {
            results::draw(context, hud, journal, outcome, state, actions);
        }
    } else if hud.scoreboard.phase.is_race() {
        draw_during_race(context, hud, state, actions);
    } else {
        draw_between_races(context, hud, state, actions);
    }

    if hud.is_using_touch() && hud.is_mouse_look {
        state.touch.run(context, hud, actions);
    } else if state.touch.release_all() {
        actions.push(UiAction::ReleaseControls);
    }
    if hud.is_reconnecting {
        reconnecting::draw(context);
    }
    if let Some(stats) = &hud.stats {
        stats::draw(context, stats);
    }
    if !state.shows_results {
        state.place_name.draw(context, hud);
    }
    captions::draw(context, hud);
    chat::draw(context, &mut state.chat, hud.now_seconds, actions);
    if hud.is_motion_reduced && hud.is_mouse_look {
        draw_centre_dot(context);
    }
}

fn is_winning_korok_dancing(hud: &HudView, outcome: &RaceOutcome) -> bool {
    outcome.winner().is_some_and(|(_, winner)| {
        // The result can arrive a little before the catch is drawn.
        let seconds_since_win = hud.session.seconds - winner.scored_at.seconds();
        (-1.0..DANCE_SECONDS).contains(&seconds_since_win)
    })
}

fn draw_during_race(
    context: &Context,
    hud: &HudView,
    state: &HudState,
    actions: &mut Vec<UiAction>,
) {
    race::draw_standings(context, hud);
    race::draw_score_and_clock(context, hud);
    compass::draw(context, hud, state);
    if hud.is_racing() {
        if !hud.contest().is_hide_and_seek() {
            sensor::draw(context, hud);
        }
        progress_ring::draw(context, hud);
        gust_meter::draw(context, hud);
    } else {
        controls::draw(context, hud);
    }
    prompts::draw(context, hud, actions);
}

fn draw_between_races(
    context: &Context,
    hud: &HudView,
    state: &mut HudState,
    actions: &mut Vec<UiAction>,
) {
    if !hud.is_mouse_look {
        lobby::draw(context, hud, state, actions);
    } else {
        gust_meter::draw(context, hud);
        if hud.kind != GameKind::Explore {
            race::draw_standings(context, hud);
        }
    }
    // The invite panel may need all of the right-hand side, and a narrow window has none.
    let shows_invite = !hud.is_mouse_look && hud.hosting.is_some();
    if !shows_invite && !screen::is_narrow(context) {
        controls::draw(context, hud);
    }
    if hud.is_using_touch() && !hud.is_mouse_look {
        prompts::draw_walking_hint(context, hud);
    } else {
        prompts::draw(context, hud, actions);
    }
}

/// Draws a dot that stays still, which eases motion sickness.
fn draw_centre_dot(context: &Context) {
    let painter = context.layer_painter(LayerId::background());
    let centre = context.content_rect().center();
    painter.circle(centre, 3.5, CREAM, Stroke::new(1.5, INK));
}
