//! Tests of hide-and-seek, and of what its seekers are told.

use glam::Vec3Swizzles;
use korok_shared::{
    math::golden_spiral,
    protocol::matches::{Disguise, HEAD_START_TICKS, HideEvent},
};

use super::*;
use crate::replication::SnapshotBuilder;

impl TestGame {
    /// A round whose first player seeks, and whose hiders stand 12 m from them.
    fn hide_and_seek<const N: usize>() -> (Self, [PlayerId; N]) {
        let (mut test, ids) = Self::hosted(&[Setting::Mode(ModeKind::Hide)]);
        test.start_hunt();
        for (index, id) in ids.into_iter().enumerate().skip(1) {
            test.put(id, test.ground(6.0 * index as f64 - 6.0, 12.0));
        }
        (test, ids)
    }

    fn is_in_snapshot(&self, viewer: PlayerId, id: PlayerId) -> bool {
        let snapshot = SnapshotBuilder::new(&self.game)
            .build(viewer)
            .unwrap()
            .snapshot;
        snapshot
            .near
            .iter()
            .chain(&snapshot.far)
            .any(|player| player.id == id)
    }

    /// Takes what a player has been told of hiders since the last call.
    fn take_news(&mut self, viewer: PlayerId) -> Vec<HideEvent> {
        let events = std::mem::take(&mut self.private_events).into_iter();
        events
            .filter_map(|(id, event)| match event {
                Event::Match(MatchEvent::Hide(event)) if id == viewer => Some(event),
                _ => None,
            })
            .collect()
    }

    fn position(&self, id: PlayerId) -> DVec3 {
        self.game.avatars[&id].body.position
    }

    fn search_at(&mut self, seeker: PlayerId, position: DVec3) {
        self.put(seeker, position);
        self.play(4, |id| Input {
            act: id == seeker,
            ..Input::default()
        });
    }
}

#[test]
fn a_seeker_is_told_nothing_in_the_head_start_and_then_only_of_a_nameless_prop() {
    let (mut test, [seeker, hider]) = TestGame::hide_and_seek();
    test.stand(HEAD_START_TICKS - 1);
    assert_eq!(test.stance(seeker), Stance::Frozen);
    assert_eq!(test.take_news(seeker), []);
    assert!(!test.is_in_snapshot(seeker, hider) && test.is_in_snapshot(hider, seeker));

    test.stand(10);
    let [HideEvent::DisguiseSeen(_, Disguise { prop, wearer: None })] = test.take_news(seeker)[..]
    else {
        panic!("there should be one disguise");
    };
    assert_eq!(prop.position, test.position(hider));
    assert!(!test.is_in_snapshot(seeker, hider));

    test.put(hider, test.ground(3.0, 12.0));
    test.stand(10);
    assert!(test.is_in_snapshot(seeker, hider));
}

#[test]
fn a_hider_who_is_out_of_sight_is_not_sent_in_the_open_or_in_disguise() {
    let (mut test, [seeker, hider]) = TestGame::hide_and_seek();
    let world = test.game.world.clone();
    let either_side_of_a_hill = |index| {
        let hill = world.ground_point(golden_spiral(index, 12.0));
        let feet = [-45.0, 45.0].map(|x| world.ground_point(hill.xz() + x * glam::DVec2::X));
        let is_dry_and_low = |side: &DVec3| (1.0..hill.y - 6.0).contains(&side.y);
        feet.iter().all(is_dry_and_low).then_some(feet)
    };
    let [lookout, hidden] = (0..4000).find_map(either_side_of_a_hill).unwrap();
    test.run(HEAD_START_TICKS - 1);
    test.put(seeker, lookout);
    test.put(hider, hidden);

    for _ in 0..2 * TICKS_PER_SECOND {
        test.run(1);
        assert!(!test.is_in_snapshot(seeker, hider));
    }
    assert_eq!(test.take_news(seeker), []);
}

#[test]
fn a_disguise_must_be_searched_and_the_caught_seek_but_do_not_win() {
    let (mut test, [seeker, first, second]) = TestGame::hide_and_seek();
    test.stand(HEAD_START_TICKS);
    test.put(seeker, test.position(first));
    test.stand(4);
    assert_eq!(test.team(first), Some(Team::HIDERS));

    test.search_at(seeker, test.position(first));
    assert_eq!(test.team(first), Some(Team::SEEKERS));
    test.search_at(first, test.position(second));

    assert_eq!(test.result().winners, [seeker]);
    assert_eq!(test.scores([seeker, first, second]), [1, 1, 0]);
}

#[test]
fn a_hider_who_vanishes_leaves_a_decoy_and_cannot_be_caught_for_a_moment() {
    let (mut test, [seeker, hider]) = TestGame::hide_and_seek();
    test.stand(HEAD_START_TICKS + 10);
    test.take_news(seeker);
    test.play(4, |id| {
        if id == hider {
            Input::default().with_gust()
        } else {
            Input::default()
        }
    });
    test.put(hider, test.ground(5.0, 12.0));

    test.search_at(seeker, test.position(hider));
    test.stand(20);

    assert!(matches!(test.take_news(seeker)[..], [HideEvent::Puff(_)]));
    assert!(test.game.contest().is_hider(hider) && !test.is_in_snapshot(seeker, hider));
}

#[test]
fn hiders_giggle_near_where_they_are_and_win_at_the_time_limit_and_turns_rotate() {
    let (mut test, ids @ [seeker, hider, stray]) = TestGame::hide_and_seek();
    test.put(stray, test.ground(150.0, 0.0));
    assert_eq!(test.run(test.game.rules.time_limit_ticks), "results");

    let news = test.take_news(seeker);
    let errors: Vec<_> = news
        .iter()
        .filter_map(|event| match event {
            HideEvent::Giggle(position) => Some(position.xz().distance(test.position(hider).xz())),
            _ => None,
        })
        .collect();
    assert!(errors.len() > 3 && errors.iter().all(|metres| (0.01..10.0).contains(metres)));
    assert_eq!(test.result().winners, [hider]);

    for next_seeker in [hider, stray, seeker] {
        test.start_hunt();
        assert_eq!(
            ids.map(|id| test.game.contest().is_seeker(id)),
            ids.map(|id| id == next_seeker)
        );
    }
}

#[test]
fn the_round_ends_when_the_last_hider_or_the_last_seeker_leaves() {
    for leaver in [0, 1] {
        let (mut test, ids) = TestGame::hide_and_seek::<2>();
        test.apply(GameInput::Leave(ids[leaver]));

        assert_eq!(test.run(1), "results");
        assert_eq!(test.result().winners, [ids[1 - leaver]]);
        assert_eq!(test.stance(ids[1 - leaver]), Stance::Standing);
    }
}
