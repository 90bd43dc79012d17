//! Tests of who gets a puzzle's korok, and of who is told of a puzzle.

use korok_shared::protocol::party::Puzzle;

use super::*;

impl TestGame {
    fn puzzle(&self, kind: PuzzleKind) -> Puzzle {
        let mut puzzles = self.game.koroks().filter_map(Korok::puzzle);
        puzzles.find(|puzzle| puzzle.kind == kind).unwrap()
    }

    fn visit(&mut self, id: PlayerId, point: DVec3) {
        self.put(id, point);
        self.stand(8);
    }
}

#[test]
fn the_first_to_begin_a_puzzle_keeps_it_while_they_work() {
    let (mut test, [first, second]) = TestGame::party();
    let lanterns = test.puzzle(PuzzleKind::Lanterns).points;
    test.visit(first, lanterns[0]);
    for &lantern in &lanterns {
        test.visit(second, lantern);
    }
    assert_eq!(test.scores([first, second]), [0, 0]);

    for &lantern in &lanterns[1..] {
        test.visit(first, lantern);
    }
    assert_eq!(test.scores([first, second]), [1, 0]);
}

#[test]
fn a_puzzle_that_is_left_unfinished_starts_again_for_anyone() {
    let (mut test, [first, second]) = TestGame::party();
    let stones = test.puzzle(PuzzleKind::StoneGap).points;
    test.visit(first, stones[0]);
    test.put(first, test.ground(0.0, 0.0));
    test.stand(10 * TICKS_PER_SECOND);

    test.visit(second, stones[1]);
    assert_eq!(test.scores([first, second]), [0, 0]);
    test.visit(second, stones[0]);
    test.visit(second, stones[1]);
    assert_eq!(test.scores([first, second]), [0, 1]);
}

#[test]
fn a_player_is_told_of_a_puzzle_only_while_it_is_in_range() {
    let (mut test, [near, far]) = TestGame::party();
    let puzzle = test.puzzle(PuzzleKind::OddTree);
    test.visit(far, test.ground(400.0, 0.0));
    let knows = |id| {
        test.game.avatars[&id]
            .known_puzzles
            .contains_key(&puzzle.id)
    };
    assert_eq!([near, far].map(knows), [true, false]);

    let is_broadcast = |event: &Event| matches!(event, Event::Party(PartyEvent::PuzzleSeen(_)));
    assert!(!test.events.iter().any(is_broadcast));
}
