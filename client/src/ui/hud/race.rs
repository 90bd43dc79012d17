//! The state of a race: the countdown, the player's score, the clock and the standings.

use egui::{Align2, Context, Id, LayerId, RichText, Stroke, Ui, emath::TSTransform, vec2};
use korok_shared::protocol::{Player, PlayerId, PlayerRole};

use super::{compass, cup};
use crate::ui::{
    fitting, format, modes, motion, screen,
    theme::{CREAM, DEEP_LEAF, FADED, GOLD, INK, MARGIN, text},
    view::HudView,
    widgets::{badges, outlined_heading, outlined_text, panel},
};

/// The standings show this many players, and the local player too if they are further down.
const MAX_STANDINGS: usize = 8;
const MAX_COMPACT_STANDINGS: usize = 3;
const COMPACT_NAME_WIDTH: f32 = 100.0;
const COUNTDOWN_FONT_SIZE: f32 = 130.0;
const COUNTDOWN_HOP: f32 = 26.0;
/// The distance from one row of the standings to the next.
const ROW_PITCH: f32 = 33.0;
/// How long "Go!" stays up once the hunt has begun.
const GO_SECONDS: f64 = 1.0;

pub(super) fn draw_countdown(context: &Context, hud: &HudView) {
    let window = context.content_rect();
    let painter = context.layer_painter(LayerId::background());
    let rise = if screen::is_short(context) || screen::is_narrow(context) {
        0.06
    } else {
        0.15
    };
    let centre = window.center() - vec2(0.0, rise * window.height());
    let scoreboard = &hud.scoreboard;
    let number = scoreboard.phase.countdown_number(hud.session.seconds);
    let progress =
        motion::progress_since_change(context, Id::unique("countdown"), number.unwrap_or(0).into());
    // Each size of type takes room in the font atlas, so the word hops and does not grow.
    let word_centre = centre - vec2(0.0, COUNTDOWN_HOP * (motion::pop(progress, 1.0) - 1.0));
    if let Some(number) = number {
        outlined_heading(
            &painter,
            word_centre,
            &number.to_string(),
            COUNTDOWN_FONT_SIZE,
            CREAM,
        );
        let goal = modes::current(hud).opening_line(hud);
        if let Some(line) = cup::round_line(hud) {
            outlined_text(&painter, centre + vec2(0.0, 148.0), &line, 20.0, GOLD);
        }
        outlined_text(
            &painter,
            centre + vec2(0.0, 110.0),
            &goal,
            if screen::is_narrow(context) {
                24.0
            } else {
                28.0
            },
            CREAM,
        );
    } else if scoreboard.phase.is_race()
        && scoreboard.hunt_seconds(hud.session.seconds) < GO_SECONDS
    {
        outlined_heading(&painter, word_centre, "Go!", COUNTDOWN_FONT_SIZE, GOLD);
    }
}

pub(super) fn draw_score_and_clock(context: &Context, hud: &HudView) {
    let mode = modes::current(hud);
    if mode.has_score(hud) {
        let (anchor, offset, leaf_size) = if screen::is_narrow(context) {
            (Align2::LEFT_TOP, vec2(MARGIN, MARGIN), 28.0)
        } else {
            (Align2::CENTER_TOP, vec2(0.0, MARGIN), 40.0)
        };
        panel(context, "score", anchor, offset, |ui| {
            ui.horizontal(|ui| mode.draw_score(ui, hud, leaf_size));
        });
    }
    let clock = format::duration(mode.clock_seconds(hud));
    let offset = vec2(-MARGIN, MARGIN);
    panel(context, "clock", Align2::RIGHT_TOP, offset, |ui| {
        ui.label(text(clock, 26.0, INK));
    });
}

pub(super) fn draw_standings(context: &Context, hud: &HudView) {
    let is_narrow = screen::is_narrow(context);
    let is_compact = is_narrow || screen::is_short(context);
    let max_rows = if is_compact {
        MAX_COMPACT_STANDINGS
    } else {
        MAX_STANDINGS
    };
    let is_under_compass = is_narrow && hud.scoreboard.phase.is_race();
    let offset = vec2(
        MARGIN,
        if is_under_compass {
            compass::BOTTOM_OFFSET
        } else {
            MARGIN
        },
    );
    panel(context, "standings", Align2::LEFT_TOP, offset, |ui| {
        egui::Grid::new("rows").min_col_width(0.0).show(ui, |ui| {
            for (rank, (id, player)) in hud.scoreboard.standings().into_iter().enumerate() {
                if rank < max_rows || id == hud.local_player {
                    draw_standings_row(ui, hud, id, player, rank.min(max_rows));
                }
            }
        });
    });
}

/// Draws a player's row, which slides to its place when they overtake or are overtaken.
fn draw_standings_row(ui: &mut Ui, hud: &HudView, id: PlayerId, player: &Player, row: usize) {
    let is_local = id == hud.local_player;
    let motion_id = Id::unique("standings").with(id.0);
    let rows_to_go = motion::ease(ui.ctx(), motion_id, row as f32) - row as f32;
    let slide = TSTransform::from_translation(vec2(0.0, rows_to_go * ROW_PITCH));
    ui.with_visual_transform(slide, |ui| {
        badges::player_badge(ui, hud.match_state.sides.badge_of(id), player.colour, 14.0);
    });
    let draw_name = |ui: &mut Ui| {
        let colour = if is_local { DEEP_LEAF } else { INK };
        let name = if screen::is_narrow(ui.ctx()) || screen::is_short(ui.ctx()) {
            fitting::elided(ui.ctx(), &player.name.to_string(), 19.0, COMPACT_NAME_WIDTH)
        } else {
            fitting::name(ui.ctx(), &player.name)
        };
        ui.label(text(name, 19.0, colour));
        if is_local {
            ui.label(text("you", 13.0, FADED));
        }
    };
    ui.with_visual_transform(slide, |ui| ui.horizontal(draw_name));
    ui.with_visual_transform(slide, |ui| {
        let cell = ui.label(score_or_status(hud, id, player)).rect;
        let progress = motion::progress_since_change(ui.ctx(), motion_id, player.score.into());
        if progress < 1.0 && player.score > 0 {
            let burst = Stroke::new(4.0 * (1.0 - progress), GOLD);
            ui.painter()
                .circle_stroke(cell.center(), 10.0 + 10.0 * progress, burst);
        }
    });
    ui.end_row();
}

/// The last cell of a player's row: their score while they race, and otherwise their status.
fn score_or_status(hud: &HudView, id: PlayerId, player: &Player) -> RichText {
    let status = if player.away {
        "away"
    } else if !hud.scoreboard.phase.is_race() {
        match player.role {
            PlayerRole::Host => "host",
            PlayerRole::Rival => "bot",
            PlayerRole::Guest if player.ready => "ready",
            PlayerRole::Guest => "",
        }
    } else if player.watching {
        "watching"
    } else if hud.contest().is_hider(id) {
        "hiding"
    } else {
        return text(describe_score(hud, player), 21.0, INK);
    };
    text(status, 15.0, FADED)
}

/// A player's score, with their own goal beside it if they have a handicap.
fn describe_score(hud: &HudView, player: &Player) -> String {
    if player.handicap == 0 || !hud.match_state.sides.members.is_empty() {
        player.score.to_string()
    } else {
        format!("{}/{}", player.score, hud.scoreboard.goal_of(player))
    }
}
