//! The words in which the game's events are announced to one player.

use korok_shared::protocol::{
    Contest, Event, PlayerId,
    matches::MatchEvent,
    party::{BeaconKind, Catch, KorokSource, PartyEvent, PuzzleKind},
};

use super::bidi::isolated;

/// What to say of an event, if it is worth saying. `contest` must already include it.
pub(super) fn announcement(
    event: &Event,
    contest: Contest<'_>,
    local_player: PlayerId,
) -> Option<String> {
    if let Some(catch) = event.as_catch() {
        return catch_announcement(&catch, contest, local_player);
    }
    match event {
        Event::Joined(_, player) => Some(format!("{} joined", isolated(&player.name))),
        Event::Party(event) => party_announcement(event, contest, local_player),
        Event::Match(event) => match_announcement(event, contest, local_player),
        Event::Away(id, is_away) => {
            let name = isolated(&contest.scoreboard.players.get(id)?.name);
            let change = if *is_away {
                "lost their connection"
            } else {
                "is back"
            };
            Some(format!("{name} {change}"))
        }
        _ => None,
    }
}

fn catch_announcement(
    catch: &Catch,
    contest: Contest<'_>,
    local_player: PlayerId,
) -> Option<String> {
    let player = contest.scoreboard.players.get(&catch.player)?;
    let name = isolated(&player.name);
    let is_local = catch.player == local_player;
    let victim = catch
        .victim()
        .and_then(|id| contest.scoreboard.players.get(&id));
    let message = match (contest.needed(catch.player)?, victim) {
        (0, _) => return None,
        _ if catch.victim() == Some(local_player) => format!("{name} stole your korok!"),
        (_, Some(victim)) if is_local => {
            format!("You stole a korok from {}!", isolated(&victim.name))
        }
        (_, Some(victim)) => format!("{name} stole a korok from {}", isolated(&victim.name)),
        (1, _) if contest.sides.are_allies(catch.player, local_player) => "One more to win!".into(),
        (1, _) => match contest.sides.badge_of(catch.player) {
            Some(team) => format!("The {} need only one more!", team.name(contest.sides.mode)),
            None => format!("{name} needs only one more!"),
        },
        _ if catch.companion.is_some()
            && catch.source != KorokSource::Puzzle(PuzzleKind::Golden) =>
        {
            "Two of you, two koroks!".into()
        }
        _ if is_local && catch.companion.is_some() => "The golden korok brings a friend!".into(),
        _ if is_local => "You caught a korok!".into(),
        _ if catch.companion.is_some() => format!("{name} caught the golden korok, worth two"),
        _ => format!("{name} caught a korok"),
    };
    Some(message)
}

fn party_announcement(
    event: &PartyEvent,
    contest: Contest<'_>,
    local_player: PlayerId,
) -> Option<String> {
    let name = |id: PlayerId| Some(isolated(&contest.scoreboard.players.get(&id)?.name));
    let message = match *event {
        PartyEvent::Shoved { by, target } if target == local_player => {
            format!("{} gusted you!", name(by)?)
        }
        PartyEvent::Dodged { by, target } if target == local_player => {
            format!("You dodged {}!", name(by)?)
        }
        PartyEvent::Dodged { by, target } if by == local_player => {
            format!("{} dodged", name(target)?)
        }
        PartyEvent::KnockedLoose(_, loose) if loose.owner == local_player => {
            "Your korok is loose!".into()
        }
        PartyEvent::KnockedLoose(_, loose) => format!("{}'s korok is loose!", name(loose.owner)?),
        PartyEvent::BeaconLit(_, beacon) if beacon.kind == BeaconKind::Golden => {
            "The golden korok is out! It is worth two if you trail".into()
        }
        _ => return None,
    };
    Some(message)
}

fn match_announcement(
    event: &MatchEvent,
    contest: Contest<'_>,
    local_player: PlayerId,
) -> Option<String> {
    let name = |id: PlayerId| Some(isolated(&contest.scoreboard.players.get(&id)?.name));
    let message = match *event {
        MatchEvent::HiderCaught {
            seeker: Some(seeker),
            hider,
            ..
        } if hider == local_player => {
            format!("{} found you! Now you seek too", name(seeker)?)
        }
        MatchEvent::HiderCaught {
            seeker: Some(seeker),
            hider,
            ..
        } if seeker == local_player => format!("You found {}!", name(hider)?),
        MatchEvent::HiderCaught {
            seeker: Some(seeker),
            hider,
            ..
        } => format!("{} found {}", name(seeker)?, name(hider)?),
        MatchEvent::HiderCaught {
            seeker: None,
            hider,
            ..
        } => format!("{} strayed, and now seeks", name(hider)?),
        MatchEvent::Boosted { by, target } if target == local_player => {
            format!("{} boosted you!", name(by)?)
        }
        _ => return None,
    };
    Some(message)
}
