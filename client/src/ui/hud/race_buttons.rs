//! Decides which buttons get the next race going. The lobby, the results and the pause page all
//! offer the same ones.

use korok_shared::{
    protocol::{Command, PlayerRole, RacePhase},
    rules::ModeKind,
    world::Seed,
};

use crate::ui::view::{GameKind, HudView};

/// A button that sends the server a command.
pub(crate) struct RaceButton {
    pub label: &'static str,
    pub command: Command,
    /// Whether this is the main button, which changes whether the player is ready.
    pub is_main: bool,
}

/// The buttons that the local player has now, with the main one first.
pub(crate) fn available(hud: &HudView) -> impl Iterator<Item = RaceButton> {
    main_button(hud).into_iter().chain(new_world_button(hud))
}

/// The button with which the local player starts, joins or backs out of the next race, if any.
pub(super) fn main_button(hud: &HudView) -> Option<RaceButton> {
    let me = hud.me()?;
    if hud.kind == GameKind::Explore || hud.is_racing() {
        return None;
    }
    let is_round_lost = hud.result().is_some_and(|result| result.winners.is_empty());
    let has_mode_changed = hud
        .result()
        .is_some_and(|result| result.sides.mode != hud.match_state.settings.mode);
    let is_race = hud.match_state.settings.mode == ModeKind::Race;
    let (label, command) = match hud.scoreboard.phase {
        _ if hud.scoreboard.phase.is_race() && !hud.match_state.is_open_to_latecomers() => {
            return None;
        }
        RacePhase::Countdown(_) | RacePhase::Hunt(_) => ("Join this race", Command::Ready),
        _ if me.ready => ("Not ready", Command::Unready),
        RacePhase::Results(_) if hud.cup().is_some_and(|cup| !cup.is_over()) => {
            ("Next round", Command::Ready)
        }
        _ if hud.match_state.settings.cup_rounds > 0 && hud.is_host() => {
            ("Start a cup", Command::Ready)
        }
        RacePhase::Results(_) if has_mode_changed => (
            if hud.is_host() { "Start" } else { "Ready" },
            Command::Ready,
        ),
        RacePhase::Results(_) if is_round_lost || hud.daily.is_some() => {
            ("Try again", Command::Ready)
        }
        RacePhase::Results(_) => ("Rematch", Command::Ready),
        RacePhase::Lobby if !is_race && hud.is_host() => ("Start", Command::Ready),
        RacePhase::Lobby if !is_race => ("Ready", Command::Ready),
        RacePhase::Lobby if me.role == PlayerRole::Host => ("Start the race", Command::Ready),
        RacePhase::Lobby => ("Ready to race", Command::Ready),
    };
    Some(RaceButton {
        label,
        command,
        is_main: true,
    })
}

fn new_world_button(hud: &HudView) -> Option<RaceButton> {
    if !hud.is_host() || hud.outcome().is_none() || hud.daily.is_some() {
        return None;
    }
    Some(RaceButton {
        label: "New world",
        command: Command::Travel(Seed::random()),
        is_main: false,
    })
}
