//! Copies what other parts of the client know into the interface's own plain types, so that the
//! interface need not import those parts.

use crate::{
    audio::Caption,
    net::LanBrowser,
    profile::Profile,
    render::QualityLevel,
    ui::{CaptionView, LanGameView, QualityPreset, RecentGameView},
};

pub(super) fn lan_games(browser: &LanBrowser) -> Vec<LanGameView> {
    let views = browser.games().into_iter().map(|game| LanGameView {
        invite: game.invite,
        name: game.status.name,
        player_count: game.status.players.len(),
        mode: game.mode,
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

pub(super) fn quality_preset(quality: QualityLevel) -> QualityPreset {
    match quality {
        QualityLevel::Low => QualityPreset::Low,
        QualityLevel::Medium => QualityPreset::Medium,
        QualityLevel::High => QualityPreset::High,
        QualityLevel::Ultra => QualityPreset::Ultra,
    }
}

pub(super) fn quality_of(preset: QualityPreset) -> QualityLevel {
    match preset {
        QualityPreset::Low => QualityLevel::Low,
        QualityPreset::Medium => QualityLevel::Medium,
        QualityPreset::High => QualityLevel::High,
        QualityPreset::Ultra => QualityLevel::Ultra,
    }
}
