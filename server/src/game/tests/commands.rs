//! What players may ask for.

use super::*;

#[test]
fn shouting_is_limited_to_once_a_second() {
    let (mut game, [id]) = game([PlayerRole::Guest]);
    for _ in 0..2 * TICKS_PER_SECOND {
        game.command(id, Command::Shout);
        game.tick();
    }
    assert_eq!(
        game.take_events()
            .iter()
            .filter(|it| **it == Event::Shouted(id))
            .count(),
        2
    );
}

#[test]
fn only_the_host_hands_out_handicaps_and_they_change_who_has_won() {
    let (mut game, [host, guest]) = game([PlayerRole::Host, PlayerRole::Guest]);
    game.command(guest, Command::Handicap(guest, -1));
    game.command(host, Command::Handicap(guest, 100));
    game.command(host, Command::Handicap(host, 1));
    assert_eq!(
        [host, guest].map(|id| game.scoreboard.koroks_needed(&game.scoreboard.players[&id])),
        [3, 2]
    );

    game.command(host, Command::Handicap(guest, -1));
    game.begin_race();
    after(&mut game, COUNTDOWN_TICKS);
    game.command(host, Command::Handicap(host, -4));
    for player in [host, host, guest] {
        touch(&mut game, &[player]);
    }
    assert_eq!(outcome(&game).winner().unwrap().0, guest);
    assert_eq!(
        [host, guest].map(|id| game.scoreboard.players[&id].wins),
        [0, 1]
    );
}

#[test]
fn only_the_host_kicks_or_changes_the_world() {
    let (mut game, [host, guest, bot]) =
        game([PlayerRole::Host, PlayerRole::Guest, PlayerRole::Rival]);
    for (who, players, seed) in [(guest, 3, 1), (host, 2, 7)] {
        for command in [
            Command::Kick(bot),
            Command::Kick(host),
            Command::Travel(7.into()),
        ] {
            game.command(who, command);
        }
        assert_eq!(
            (game.scoreboard.players.len(), game.world.seed()),
            (players, &seed.into())
        );
    }
    assert_eq!(
        (game.scoreboard.phase.as_str(), game.scoreboard.clearing),
        ("countdown", game.world.clearing(0))
    );
}

#[test]
fn chat_and_markers_share_a_limit_and_a_marker_must_be_somewhere() {
    let (mut game, [id]) = game([PlayerRole::Guest]);
    game.take_events();
    for command in [
        Command::Mark(DVec3::NAN),
        Command::Mark(DVec3::splat(1e7)),
        Command::Say(" ".parse().unwrap()),
    ] {
        game.command(id, command);
    }
    assert_eq!(game.take_events(), []);
    for _ in 0..20 {
        game.command(id, Command::Say("hi".parse().unwrap()));
        game.command(id, Command::Mark(game.start_of(id)));
    }
    assert_eq!(game.take_events().len(), 6);
}

#[test]
fn a_bot_gives_up_its_colour_and_a_person_does_not() {
    let (mut game, [bot]) = game([PlayerRole::Rival]);
    let [first, second] =
        [(); 2].map(|()| game.admit(Player::new(PlayerName::default(), 0, PlayerRole::Guest)));
    assert_eq!(
        [first, bot, second].map(|id| game.scoreboard.players[&id].colour),
        [0, 1, 2]
    );
}
