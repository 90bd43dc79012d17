//! The interface of hide-and-seek: the blindfold, who is left, and what each role can do.

use egui::{Context, LayerId, Stroke, Ui, vec2};
use glam::DVec3;
use korok_shared::{
    protocol::{
        RaceOutcome,
        matches::{RoundResult, Team},
    },
    time::Tick,
};

use super::ModeUi;
use crate::{
    input::Action,
    ui::{
        format,
        projection::project,
        theme::{CREAM, DARK_WOOD, FADED, GOLD, text},
        view::{HudView, Prompt},
        widgets::{icons, outlined_heading, outlined_text, world_label},
    },
};

/// A seeker is told what to do for this long after being let go.
const LESSON_SECONDS: f64 = 10.0;
/// A hider is warned this long before they must giggle.
const GIGGLE_WARNING_SECONDS: f64 = 4.0;
const GIGGLE_SHOWN_SECONDS: f64 = 3.0;
/// A hider is reminded of their trick when a seeker is this near.
const DANGER_METRES: f64 = 18.0;

pub(super) struct HideUi;

impl ModeUi for HideUi {
    fn name(&self) -> &'static str {
        "Hide"
    }

    fn how_to_play(&self) -> &'static str {
        "Hiders keep still to pass as a bush or a stone, and seekers search wherever they hear a giggle."
    }

    fn lobby_heading(&self, _hud: &HudView) -> String {
        "Hide and seek".into()
    }

    fn opening_line(&self, hud: &HudView) -> String {
        match hud.match_state.sides.team_of(hud.local_player) {
            Some(Team::SEEKERS) => "You seek: find them all",
            Some(_) => "You are a korok: hide!",
            None => "The koroks are about to hide",
        }
        .into()
    }

    fn draw_score(&self, ui: &mut Ui, hud: &HudView, size: f32) {
        let hiding = hud.contest().members(Team::HIDERS).count() as u8;
        icons::score_leaves(ui, hiding, hud.match_state.sides.goal, size);
        ui.label(text("hiding", 0.5 * size, FADED));
    }

    fn draw_overlay(&self, context: &Context, hud: &HudView) {
        let painter = context.layer_painter(LayerId::background());
        if let Some(seconds) =
            head_start_left(hud).filter(|_| hud.contest().is_seeker(hud.local_player))
        {
            let window = context.viewport_rect();
            painter.rect_filled(window, 0, DARK_WOOD);
            outlined_heading(
                &painter,
                window.center(),
                &format!("{:.0}", seconds.ceil()),
                130.0,
                CREAM,
            );
            outlined_text(
                &painter,
                window.center() + vec2(0.0, 110.0),
                "No peeking!",
                28.0,
                CREAM,
            );
            return;
        }
        for &(position, since) in &hud.hide.giggles {
            let age = ((hud.session.seconds - since) / GIGGLE_SHOWN_SECONDS) as f32;
            if let Some(point) =
                project(context, &hud.camera, position + DVec3::Y).filter(|_| age < 1.0)
            {
                let growth = if hud.is_motion_reduced { 0.5 } else { age };
                painter.circle_stroke(
                    point,
                    50.0 + 50.0 * growth,
                    Stroke::new(5.0 * (1.0 - age), GOLD),
                );
                world_label(&painter, point, "Hee hee!", 18.0);
            }
        }
    }

    fn clock_seconds(&self, hud: &HudView) -> f64 {
        hud.seconds_left().ceil()
    }

    fn prompt(&self, hud: &HudView) -> Option<Prompt> {
        let contest = hud.contest();
        let seconds_sought = hud.session.seconds - contest.seeking_begins()?.seconds();
        if contest.is_hider(hud.local_player) {
            return hiders_prompt(hud);
        }
        let is_due =
            contest.is_seeker(hud.local_player) && (0.0..LESSON_SECONDS).contains(&seconds_sought);
        is_due.then(|| Prompt::with_action(Action::Interact, "Search the bushes and stones"))
    }

    fn results_title(
        &self,
        _context: &Context,
        hud: &HudView,
        _outcome: &RaceOutcome,
        result: &RoundResult,
    ) -> String {
        match (
            result.winning_team,
            result.winners.contains(&hud.local_player),
        ) {
            (Some(Team::SEEKERS), true) => "You found them all!",
            (Some(Team::SEEKERS), false) => "The seekers win!",
            (_, true) => "Never found!",
            (_, false) => "The koroks win!",
        }
        .into()
    }

    fn results_line(&self, outcome: &RaceOutcome, result: &RoundResult) -> String {
        let sides = &result.sides;
        format!(
            "{} of {} found in {}",
            sides.count(Team::SEEKERS),
            sides.goal,
            format::duration(outcome.seconds())
        )
    }
}

fn head_start_left(hud: &HudView) -> Option<f64> {
    let seconds = hud.contest().seeking_begins()?.seconds() - hud.session.seconds;
    (seconds > 0.0).then_some(seconds)
}

fn hiders_prompt(hud: &HudView) -> Option<Prompt> {
    let status = hud.hide.status;
    let seconds_until = |tick: Tick| (tick.seconds() - hud.session.seconds).ceil();
    let mut others = hud.session.players.iter();
    let is_in_danger = others.any(|(id, pose)| {
        hud.contest().is_seeker(*id)
            && pose.position.distance(hud.session.me.position) < DANGER_METRES
    });
    let is_disguised = hud
        .hide
        .disguises
        .values()
        .any(|disguise| disguise.wearer == Some(hud.local_player));
    let prompt = if let Some(tick) = status.forfeits_at {
        Prompt::plain(format!(
            "Back inside the lights! {:.0}",
            seconds_until(tick).max(0.0)
        ))
    } else if seconds_until(status.vanished_until) > 0.0 {
        Prompt::plain("No one can see you: run!")
    } else if is_in_danger && seconds_until(status.trick_ready_at) <= 0.0 {
        Prompt::with_action(Action::Gust, "Vanish")
    } else if let Some(seconds) = head_start_left(hud).filter(|_| !is_disguised) {
        Prompt::plain(format!("Run, then keep still! {:.0}", seconds.ceil()))
    } else if !is_disguised {
        Prompt::plain("Keep still to hide")
    } else if head_start_left(hud).is_some() {
        Prompt::with_action(Action::Interact, "Bush or stone")
    } else if (0.0..=GIGGLE_WARNING_SECONDS).contains(&seconds_until(status.giggles_at)) {
        Prompt::plain(format!(
            "You will giggle in {:.0}",
            seconds_until(status.giggles_at).max(1.0)
        ))
    } else {
        return None;
    };
    Some(prompt)
}
