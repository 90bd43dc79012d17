//! What the interface says of a cup: its round, its champion, and the vote on the next twist.

use egui::{Context, Ui, vec2};
use korok_shared::protocol::{
    RaceOutcome,
    matches::{MatchCommand, Twist},
};

use crate::ui::{
    action::UiAction,
    fitting, modes,
    theme::{FADED, text},
    view::HudView,
    widgets::styled_button,
};

/// The line under the countdown that says which round of the cup this is.
pub(super) fn round_line(hud: &HudView) -> Option<String> {
    let cup = hud.cup()?;
    let round = format!(
        "Round {} of {}",
        cup.rounds_played.saturating_add(1),
        cup.rounds
    );
    Some(match cup.twist {
        Some(twist) => format!("{round}: {}", twist_name(twist)),
        None => round,
    })
}

/// Who won the round that has ended, or the cup if that has ended too and `is_of_cup`.
pub(super) fn title(
    context: &Context,
    hud: &HudView,
    outcome: &RaceOutcome,
    is_of_cup: bool,
) -> String {
    let champion = hud
        .cup()
        .and_then(|cup| cup.champion())
        .filter(|_| is_of_cup);
    if champion == Some(hud.local_player) {
        "You take the cup!".into()
    } else if let Some(player) = champion.and_then(|id| hud.scoreboard.players.get(&id)) {
        format!("{} takes the cup!", fitting::name(context, &player.name))
    } else {
        let result = hud.result().cloned().unwrap_or_default();
        modes::of(result.sides.mode).results_title(context, hud, outcome, &result)
    }
}

/// Draws the twists that can be voted for, if there are any, in a row of this width.
pub(super) fn draw_ballot(ui: &mut Ui, hud: &HudView, width: f32, actions: &mut Vec<UiAction>) {
    let Some((cup, ballot)) = hud.cup().and_then(|cup| Some((cup, cup.ballot?))) else {
        return;
    };
    let round = cup.rounds_played.saturating_add(1);
    ui.label(text(
        format!("Vote on the twist for round {round} of {}", cup.rounds),
        16.0,
        FADED,
    ));
    let votes = &hud.match_state.twist_votes;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        for (index, twist) in (0..).zip(ballot) {
            let label = match votes.values().filter(|vote| **vote == index).count() {
                0 => twist_name(twist).into(),
                count => format!("{}  {count}", twist_name(twist)),
            };
            let is_own_vote = votes.get(&hud.local_player) == Some(&index);
            if styled_button(ui, &label, vec2(width / 3.0 - 4.0, 34.0), is_own_vote).clicked() {
                actions.push(UiAction::SendCommand(
                    MatchCommand::VoteForTwist(index).into(),
                ));
            }
        }
    });
}

fn twist_name(twist: Twist) -> &'static str {
    match twist {
        Twist::Night => "Night",
        Twist::Winter => "Winter",
        Twist::Summit => "Summit",
        Twist::Wanderers => "Wanderers",
        Twist::Mode(mode) => modes::of(mode).name(),
    }
}
