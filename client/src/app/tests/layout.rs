//! Every screen, at its fullest and with the widest names, must keep its text apart.

use egui::{Pos2, Rect, Shape, Vec2, vec2};
use glam::{DVec3, Vec3Swizzles};
use korok_shared::protocol::{Event, Player, PlayerRole, RaceOutcome, WinRecord};

use super::*;
use crate::{audio::Caption, ui::Wish};

/// These sizes are in points. A window of 640x360 or 1280x720 pixels has the first, one of
/// 3440x1440 the second, and one of 800x600 the third.
const WINDOWS: [Vec2; 3] = [
    vec2(1280.0, 720.0),
    vec2(1720.0, 720.0),
    vec2(1040.0, 780.0),
];

fn wide_name(index: u32) -> korok_shared::protocol::PlayerName {
    format!("{index}{}", "W".repeat(15)).into()
}

/// A host whose game is full of players, chat, markers and news. The link is no longer followed.
fn crowded_host() -> Person {
    let mut host = Person::new(Launch::Command(
        GameRequest::Host(Box::new(config(0, |_| {}))),
        None,
    ));
    host.sees("Copy the invite");
    let mut hud = host.app.hud.take().unwrap();
    let (now, ahead) = (
        host.app.now,
        hud.camera.position + hud.camera.heading().extend(0.0).xzy() * 12.0,
    );
    for index in 2..12 {
        let (id, player) = (
            PlayerId(index),
            Player::new(wide_name(index), index as u8, PlayerRole::Guest),
        );
        let joined = Event::Joined(
            id,
            Player {
                wins: 3,
                score: 2,
                ..player
            },
        );
        hud.board.apply(&joined);
        host.app.news.hear(&joined, &hud.board, hud.me, now);
        for event in [
            Event::Said(Some(id), "well met ".repeat(12).into()),
            Event::Marked(id, ahead),
        ] {
            host.play().desk.hear(&event, &hud.board, now);
        }
        let position = ahead + DVec3::X * 0.1 * f64::from(index);
        hud.view.players.push((
            id,
            korok_shared::session::Pose {
                position,
                ..hud.view.me
            },
        ));
    }
    let record = |index| WinRecord {
        name: wide_name(index),
        wins: 100,
        best_seconds: Some(61.0),
    };
    hud.board.records = (0..5).map(record).collect();
    host.app.hud = Some(hud);
    host
}

/// Each piece of text, with the part of the window that it inks.
fn texts(person: &mut Person, window: Vec2) -> Vec<(String, Rect)> {
    let mut shapes = Vec::new();
    // A panel takes a pass to be measured, and what keeps clear of it takes another.
    for _ in 0..4 {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, window));
        let input = egui::RawInput {
            screen_rect,
            ..Default::default()
        };
        let mut output = person
            .context
            .run_ui(input, |ui| person.app.draw_ui(ui, None));
        output.textures_delta.clear();
        shapes = output.shapes;
    }
    let mut texts = Vec::new();
    for clipped in shapes {
        let Shape::Text(text) = clipped.shape else {
            continue;
        };
        for row in &text.galley.rows {
            let ink = row
                .visuals
                .mesh_bounds
                .translate(text.pos.to_vec2() + row.pos.to_vec2());
            texts.push((row.text(), ink.intersect(clipped.clip_rect)));
        }
    }
    // The compass's letters pass behind each other.
    texts.retain(|(words, rect)| rect.is_positive() && words.chars().count() > 1);
    texts
}

#[track_caller]
fn assert_nothing_overlaps(person: &mut Person, screen: &str) {
    for window in WINDOWS {
        let texts = texts(person, window);
        assert!(texts.len() > 3, "{screen} is blank");
        for (index, (words, rect)) in texts.iter().enumerate() {
            for (other_words, other) in &texts[..index] {
                let is_its_outline =
                    words == other_words && rect.center().distance(other.center()) < 11.0;
                assert!(
                    is_its_outline || !rect.shrink(1.0).intersects(other.shrink(1.0)),
                    "{screen} at {window}: '{words}' is over '{other_words}'"
                );
            }
        }
    }
}

#[test]
fn no_text_in_a_game_is_drawn_over_other_text() {
    let mut host = crowded_host();
    assert_nothing_overlaps(&mut host, "the lobby");
    host.play().desk.draft = Some("typing".into());
    assert_nothing_overlaps(&mut host, "the lobby, while typing");

    let hud = host.app.hud.as_mut().unwrap();
    let caption = || Caption {
        text: "A giggle",
        position: None,
        range_metres: 9.0,
        seconds_left: 1.0,
    };
    hud.captions = vec![caption(), caption(), caption()];
    hud.is_looking = true;
    assert_nothing_overlaps(&mut host, "roaming");

    let now = korok_shared::time::Tick(0);
    for (screen, phase) in [
        ("the countdown", RacePhase::Countdown(now)),
        ("the hunt", RacePhase::Hunt(now)),
    ] {
        host.app.hud.as_mut().unwrap().board.phase = phase;
        assert_nothing_overlaps(&mut host, screen);
    }
    let hud = host.app.hud.as_mut().unwrap();
    hud.board.players.get_mut(&hud.me).unwrap().watching = true;
    assert_nothing_overlaps(&mut host, "watching");

    let hud = host.app.hud.as_mut().unwrap();
    let standings = hud
        .board
        .standings()
        .into_iter()
        .map(|(id, player)| (id, player.clone()));
    let outcome = RaceOutcome {
        standings: standings.collect(),
        ticks: 4000,
        timed_out: false,
        routes: vec![],
    };
    hud.board.phase = RacePhase::Results(outcome);
    hud.view.seconds = 100.0;
    hud.captions.clear();
    host.play().desk.shows_results = true;
    assert_nothing_overlaps(&mut host, "the results");
}

#[test]
fn no_text_on_a_page_is_drawn_over_other_text() {
    let mut person = Person::new(Launch::Menu);
    person.app.settings.name = wide_name(1);
    person
        .app
        .notify("No sound device is working; sound returns when one is");
    assert_nothing_overlaps(&mut person, "the title");
    person
        .app
        .grant(Wish::Open(Box::new(Page::Host(Box::default()))));
    assert_nothing_overlaps(&mut person, "hosting");
    person.app.grant(Page::settings());
    assert_nothing_overlaps(&mut person, "the settings");
}
