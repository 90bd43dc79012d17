//! Checks that every screen, at its fullest and with the widest names, keeps its text apart.

use egui::{Rect, Shape, Vec2, vec2};
use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    protocol::{
        Contest, Event, Player, PlayerId, PlayerName, PlayerRole, RaceOutcome, RacePhase,
        WinRecord, limits::MAX_PLAYERS,
    },
    session::Pose,
    time::Tick,
};

use super::TestApp;
use crate::{
    app::LaunchMode,
    ui::{CaptionView, HudView, UiAction},
};

/// Window sizes in points. A window of 640x360 or 1280x720 pixels has the first, one of 3440x1440
/// the second, and one of 800x600 the third.
const WINDOW_SIZES: [Vec2; 3] = [
    vec2(1280.0, 720.0),
    vec2(1720.0, 720.0),
    vec2(1040.0, 780.0),
];

fn wide_name(index: u32) -> PlayerName {
    format!("{index}{}", "W".repeat(15)).into()
}

/// A host whose game is full of players, chat, markers and notifications. Updating the app would
/// replace all of that with the real game.
fn crowded_host(players: u32) -> TestApp {
    let mut host = TestApp::hosting();
    let mut hud = host.app.hud_view.take().unwrap();
    let now = host.app.now_seconds;
    let ahead = hud.camera.position + hud.camera.heading().extend(0.0).xzy() * 12.0;
    for index in 2..=players {
        let id = PlayerId(index);
        let mut player = Player::new(wide_name(index), index as u8, PlayerRole::Guest);
        player.wins = 3;
        player.score = 2;
        let joined = Event::Joined(id, player);
        hud.scoreboard.apply(&joined);
        let notifications = &mut host.app.notifications;
        let contest = Contest {
            scoreboard: &hud.scoreboard,
            sides: &hud.match_state.sides,
        };
        notifications.handle_event(&joined, contest, hud.local_player, now);

        let hud_state = &mut host.game().hud_state;
        let said = Event::Said(Some(id), "well met ".repeat(12).into());
        hud_state.handle_event(&said, &hud.scoreboard, now);
        hud_state.handle_event(&Event::Marked(id, ahead), &hud.scoreboard, now);

        let pose = Pose {
            position: ahead + DVec3::X * 0.1 * f64::from(index % 12),
            ..hud.session.me
        };
        hud.session.players.push((id, pose));
    }
    let record = |index| WinRecord {
        name: wide_name(index),
        wins: 100,
        best_seconds: Some(61.0),
    };
    hud.scoreboard.records = (0..5).map(record).collect();
    host.app.hud_view = Some(hud);
    host
}

fn hud_view(player: &mut TestApp) -> &mut HudView {
    player.app.hud_view.as_mut().unwrap()
}

/// Each row of text on screen, with the rectangle that its glyphs cover.
fn text_rows(player: &mut TestApp, window_size: Vec2) -> Vec<(String, Rect)> {
    // A panel takes a pass to be measured, and what keeps clear of it takes another.
    for _ in 0..3 {
        player.draw_ui(window_size, vec![]);
    }
    let mut rows = Vec::new();
    for clipped in player.draw_ui(window_size, vec![]) {
        let Shape::Text(text) = clipped.shape else {
            continue;
        };
        for row in &text.galley.rows {
            let origin = text.pos.to_vec2() + row.pos.to_vec2();
            let bounds = row.visuals.mesh_bounds.translate(origin);
            rows.push((row.text(), bounds.intersect(clipped.clip_rect)));
        }
    }
    // Single characters are left out, since the compass's letters pass behind each other.
    rows.retain(|(text, rect)| rect.is_positive() && text.chars().count() > 1);
    rows
}

#[track_caller]
fn assert_no_text_overlaps(player: &mut TestApp, screen: &str) {
    for window_size in WINDOW_SIZES {
        let rows = text_rows(player, window_size);
        assert!(rows.len() > 3, "{screen} is blank");
        for (index, (text, rect)) in rows.iter().enumerate() {
            for (other_text, other_rect) in &rows[..index] {
                let is_its_outline =
                    text == other_text && rect.center().distance(other_rect.center()) < 11.0;
                assert!(
                    is_its_outline || !rect.shrink(1.0).intersects(other_rect.shrink(1.0)),
                    "{screen} at {window_size}: '{text}' is over '{other_text}'"
                );
            }
        }
    }
}

#[test]
fn no_text_in_a_game_is_drawn_over_other_text() {
    check_every_phase(crowded_host(11));
}

#[test]
fn a_full_server_is_counted_and_no_text_is_drawn_over_other_text() {
    let mut host = crowded_host(MAX_PLAYERS.into());
    let rows = text_rows(&mut host, WINDOW_SIZES[0]);
    assert!(
        rows.iter()
            .any(|(text, _)| text.starts_with("0 of 1000 ready"))
    );
    check_every_phase(host);
}

fn check_every_phase(mut host: TestApp) {
    assert_no_text_overlaps(&mut host, "the lobby");
    host.game().hud_state.chat.draft = Some("typing".into());
    assert_no_text_overlaps(&mut host, "the lobby, while typing");

    let caption = || CaptionView {
        text: "A giggle",
        position: None,
        range_metres: 9.0,
    };
    let hud = hud_view(&mut host);
    hud.captions = vec![caption(), caption(), caption()];
    hud.is_mouse_look = true;
    assert_no_text_overlaps(&mut host, "roaming");

    hud_view(&mut host).scoreboard.phase = RacePhase::Countdown(Tick(0));
    assert_no_text_overlaps(&mut host, "the countdown");
    hud_view(&mut host).scoreboard.phase = RacePhase::Hunt(Tick(0));
    assert_no_text_overlaps(&mut host, "the hunt");

    let hud = hud_view(&mut host);
    let me = hud.scoreboard.players.get_mut(&hud.local_player).unwrap();
    me.watching = true;
    assert_no_text_overlaps(&mut host, "watching");

    let hud = hud_view(&mut host);
    let standings = hud.scoreboard.standings().into_iter();
    let outcome = RaceOutcome {
        standings: standings.map(|(id, player)| (id, player.clone())).collect(),
        ticks: 4000,
        timed_out: false,
        routes: vec![],
    };
    hud.scoreboard.phase = RacePhase::Results(outcome);
    hud.session.seconds = 100.0;
    hud.captions.clear();
    host.game().hud_state.shows_results = true;
    assert_no_text_overlaps(&mut host, "the results");
}

#[test]
fn no_text_on_a_page_is_drawn_over_other_text() {
    let mut player = TestApp::new(LaunchMode::Menu);
    player.app.settings.name = wide_name(1);
    let warning = "No sound device is working; sound returns when one is";
    player.app.notify(warning);
    assert_no_text_overlaps(&mut player, "the title");
    player.app.apply(UiAction::OpenHostPage);
    assert_no_text_overlaps(&mut player, "hosting");
    player.app.apply(UiAction::OpenSettingsPage);
    assert_no_text_overlaps(&mut player, "the settings");
}
