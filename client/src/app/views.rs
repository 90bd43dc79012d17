//! Copies what other parts of the client know into the interface's own plain types, so that the
//! interface need not import those parts.

use crate::{
    audio::Caption,
    net::LanBrowser,
    profile::Profile,
    render::Quality,
    ui::{CaptionView, LanGameView, QualityPreset, RecentGameView},
};

pub(super) fn lan_games(browser: &LanBrowser) -> Vec<LanGameView> {
    let views = browser.games().into_iter().map(|game| LanGameView {
        invite: game.invite,
        name: game.status.name,
        player_count: game.status.players.len(),
        ping: game.ping,
    });
    views.collect()
}

pub(super) fn recent_games(profile: &Profile) -> Vec<RecentGameView> {
    let games = profile.recent_games().into_iter();
    let views = games.map(|game| RecentGameView {
        invite: game.invite,
        name: game.name,
    });
    views.collect()
}

pub(super) fn caption(caption: &Caption) -> CaptionView {
    CaptionView {
        text: caption.text,
        position: caption.position,
        range_metres: caption.range_metres,
    }
}

pub(super) fn quality_preset(quality: Quality) -> QualityPreset {
    match quality {
        Quality::Low => QualityPreset::Low,
        Quality::Medium => QualityPreset::Medium,
        Quality::High => QualityPreset::High,
        Quality::Ultra => QualityPreset::Ultra,
    }
}

pub(super) fn quality_of(preset: QualityPreset) -> Quality {
    match preset {
        QualityPreset::Low => Quality::Low,
        QualityPreset::Medium => Quality::Medium,
        QualityPreset::High => Quality::High,
        QualityPreset::Ultra => Quality::Ultra,
    }
}
