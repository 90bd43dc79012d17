//! Between races: who is here, who is ready, and the button that gets things going.

use egui::{Align, Align2, Context, Layout, Sense, Stroke, Ui, Vec2, vec2};
use korok_shared::{
    protocol::{Command, Player, PlayerId, PlayerRole, RacePhase, limits::HANDICAP_RANGE},
    world::Seed,
};

use super::{
    Desk, Hud, Mode, Page, Wish, bidi, fitting, invite,
    style::{self, DEEP_LEAF, FADED, INK, LEAF, MARGIN, text},
    widgets::{self, button, paragraph},
};

const WIDTH: f32 = 400.0;
const INVITE_WIDTH: f32 = 330.0;
const MAX_RECORDS: usize = 5;
const ROW_HEIGHT: f32 = 30.0;
/// More players than fit in this height scroll.
const ROSTER_HEIGHT: f32 = 220.0;

pub(super) fn show(context: &Context, hud: &Hud, desk: &mut Desk, wishes: &mut Vec<Wish>) {
    style::window(
        context,
        "lobby",
        Align2::LEFT_TOP,
        Vec2::splat(MARGIN),
        |ui| {
            ui.set_width(WIDTH);
            ui.add_space(4.0);
            match hud.mode {
                Mode::Explore => hour(ui, hud, desk),
                Mode::Solo | Mode::Friends => roster(ui, hud, wishes),
            }
            records(ui, hud);
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                let size = vec2(0.0, 44.0);
                for (is_green, step) in [(true, next_step(hud)), (false, new_world(hud))] {
                    if let Some((words, command)) = step
                        && button(ui, words, size, is_green).clicked()
                    {
                        wishes.push(Wish::Ask(command));
                    }
                }
                let menu = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    button(ui, "Menu", size, false)
                });
                wishes.extend(
                    menu.inner
                        .clicked()
                        .then(|| Wish::Open(Box::new(Page::Pause))),
                );
            });
            ui.add_space(4.0);
        },
    );
    if let Some(hosting) = &hud.hosting {
        style::window(
            context,
            "invite",
            Align2::RIGHT_TOP,
            vec2(-MARGIN, MARGIN),
            |ui| {
                ui.set_width(
                    INVITE_WIDTH.min(context.content_rect().width() - WIDTH - 7.0 * MARGIN),
                );
                ui.add_space(4.0);
                invite::show(ui, hosting, desk, hud.now, wishes);
                ui.add_space(6.0);
            },
        );
    }
}

/// What this player can do to get a race going, if anything.
pub(super) fn next_step(hud: &Hud) -> Option<(&'static str, Command)> {
    let me = hud
        .board
        .players
        .get(&hud.me)
        .filter(|_| hud.mode != Mode::Explore)?;
    Some(match hud.board.phase {
        _ if hud.board.is_racing(hud.me) => return None,
        RacePhase::Countdown(_) | RacePhase::Hunt(_) => ("Join this race", Command::Ready),
        _ if me.ready => ("Not ready", Command::Unready),
        RacePhase::Results(_) => ("Rematch", Command::Ready),
        RacePhase::Lobby if me.role == PlayerRole::Host => ("Start the race", Command::Ready),
        RacePhase::Lobby => ("Ready to race", Command::Ready),
    })
}

pub(super) fn new_world(hud: &Hud) -> Option<(&'static str, Command)> {
    (hud.is_host() && hud.outcome().is_some())
        .then(|| ("New world", Command::Travel(Seed::random())))
}

pub(super) fn hour(ui: &mut Ui, hud: &Hud, desk: &mut Desk) {
    ui.label(text("Time of day", 24.0, DEEP_LEAF));
    ui.horizontal(|ui| {
        widgets::slider(ui, &mut desk.hour, 0.0..=23.75, 0.25, widgets::time_of_day)
    });
    paragraph(ui, format!("World {}", hud.world.seed()), 16.0, FADED);
}

pub(super) fn roster(ui: &mut Ui, hud: &Hud, wishes: &mut Vec<Wish>) {
    ui.label(text(
        format!("First to {}", hud.board.goal),
        24.0,
        DEEP_LEAF,
    ));
    ui.add(
        egui::Label::new(text(
            format!("World {}", bidi::isolated(hud.world.seed())),
            15.0,
            FADED,
        ))
        .truncate(),
    );
    let mut players = hud.board.standings();
    if !hud.board.phase.is_race() {
        players.sort_by_key(|(id, player)| (player.role == PlayerRole::Rival, *id));
    }
    let scroll = egui::ScrollArea::vertical()
        .max_height(ROSTER_HEIGHT)
        .min_scrolled_height(ROSTER_HEIGHT);
    scroll.id_salt("roster").content_margin(4).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
        for (id, player) in players {
            let size = vec2(ui.available_width(), ROW_HEIGHT);
            ui.push_id(id, |ui| {
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    row(ui, hud, id, player, wishes)
                })
            });
        }
    });
}

/// Those who have won most on this server.
pub(super) fn records(ui: &mut Ui, hud: &Hud) {
    if !hud.board.records.is_empty() {
        ui.add_space(4.0);
        egui::Grid::new("records")
            .spacing([22.0, 1.0])
            .show(ui, |ui| {
                for heading in ["All-time", "Wins", "Best"] {
                    ui.label(text(heading, 14.0, FADED));
                }
                for record in hud.board.records.iter().take(MAX_RECORDS) {
                    ui.end_row();
                    let best = record.best_seconds.map_or("–".into(), style::clock);
                    for cell in [
                        fitting::name(ui.ctx(), &record.name),
                        record.wins.to_string(),
                        best,
                    ] {
                        ui.label(text(cell, 16.0, INK));
                    }
                }
            });
    }
}

/// From right to left, so that the name gets whatever room is over.
fn row(ui: &mut Ui, hud: &Hud, id: PlayerId, player: &Player, wishes: &mut Vec<Wish>) {
    let small = Vec2::splat(ROW_HEIGHT - 2.0);
    if hud.is_host() && id == hud.me {
        ui.add_space(small.x + 6.0);
    } else if hud.is_host()
        && button(ui, "×", small, false)
            .on_hover_text("Remove from the game")
            .clicked()
    {
        wishes.push(Wish::Ask(Command::Kick(id)));
    }
    let may_handicap = hud.is_host() && !hud.board.phase.is_race();
    let mut nudge = |ui: &mut Ui, sign: &str, change: i8| {
        let extra = player.handicap.saturating_add(change);
        let is_possible =
            HANDICAP_RANGE.contains(&extra) && hud.board.goal.saturating_add_signed(extra) > 0;
        if may_handicap
            && button(ui, sign, small, false)
                .on_hover_text("Koroks they need")
                .clicked()
            && is_possible
        {
            wishes.push(Wish::Ask(Command::Handicap(id, extra)));
        }
    };
    nudge(ui, "+", 1);
    let goal = hud.board.goal_of(player);
    let words = if hud.board.phase.is_race() {
        format!("{}/{goal}", player.score)
    } else {
        goal.to_string()
    };
    ui.label(text(
        words,
        17.0,
        if player.handicap == 0 { FADED } else { INK },
    ));
    style::leaf(
        ui.painter(),
        ui.cursor().right_center() - vec2(7.0, 0.0),
        8.0,
        true,
    );
    ui.add_space(19.0);
    nudge(ui, "−", -1);
    style::wins(ui, player.wins);

    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
        if player.ready {
            style::tick(ui.painter(), rect.center(), Stroke::new(3.5, LEAF));
        }
        style::dot(ui, player.colour, 15.0);
        let remark = match player.role {
            _ if player.away => "away",
            _ if player.watching => "watching",
            _ if player.ready => "ready",
            _ if id == hud.me => "you",
            PlayerRole::Host => "host",
            PlayerRole::Rival => "bot",
            PlayerRole::Guest => "",
        };
        let room = ui.available_width() - fitting::width(ui.ctx(), remark, 13.0) - 10.0;
        let name = fitting::elided(ui.ctx(), &player.name.to_string(), 19.0, room);
        ui.label(text(name, 19.0, if id == hud.me { DEEP_LEAF } else { INK }));
        ui.label(text(remark, 13.0, FADED));
    });
}
