use proptest::{collection::vec, option, prelude::*, sample::select, test_runner::RngSeed};

use super::*;
use crate::{
    movement::{Body, Input, Stance, ViewAngles},
    protocol::{
        Cue, HidingKind, Hint, PlayerId, SensorLevel,
        codec::MalformedMessage,
        limits::{MAX_DATAGRAM_BYTES, MAX_INPUTS_PER_PACKET},
    },
};

fn position() -> impl Strategy<Value = DVec3> {
    let axis = || prop_oneof![-100.0..100.0, -1e9..1e9];
    [axis(), axis(), axis()].prop_map(DVec3::from_array)
}

prop_compose! {
    fn player()(
        id: u32,
        at in position(),
        yaw in -9.0..9.0,
        pitch in -2.0..2.0,
        stance in select(&Stance::ALL[..]),
    ) -> PlayerState {
        let glance = QuantizedLook::new(yaw, pitch);
        PlayerState { id: PlayerId(id), place: QuantizedPosition::quantize(at), glance, stance }
    }
}

prop_compose! {
    fn cue()(
        like in player(),
        kind in select(&HidingKind::ALL[..]),
        worker: Option<u32>,
        progress: u8,
    ) -> Cue {
        let worker = worker.map(PlayerId);
        Cue { id: KorokId(like.id.0), kind, place: like.place, worker, progress }
    }
}

prop_compose! {
    fn snapshot(most_far: usize)(
        (tick, epoch, steps, backlog, far_period) in any::<(u16, u8, u16, u8, u8)>(),
        body in option::of(position()),
        (metres, hint) in (0.0..70.0, option::of(-9.0..9.0)),
        (koroks, cues) in (vec(player(), 0..4), vec(cue(), 0..4)),
        (near, far) in (vec(player(), 0..8), vec(player(), 0..most_far)),
    ) -> Snapshot {
        let korok = |PlayerState { id, place, glance, .. }| {
            KorokState { id: KorokId(id.0), place, glance }
        };
        Snapshot {
            tick: WrappedCounter(tick),
            epoch: MovementEpoch(epoch),
            steps: WrappedCounter(steps),
            body: body.map(|at| Body::new(at, Stance::Gliding)),
            warmth: SensorLevel::from_distance(metres),
            hint: hint.map(Hint::from_yaw),
            koroks: koroks.into_iter().map(korok).collect(),
            backlog, cues, near, far_period, far,
        }
    }
}

prop_compose! {
    fn step()(
        stick: [i8; 2],
        yaw: u16,
        pitch: i8,
        [jump, sink, act]: [bool; 3],
        dolly: i8,
        seen: u16,
        is_idle: bool,
    ) -> InputStep {
        let input = Input { stick, look: ViewAngles { yaw, pitch }, jump, sink, act, dolly };
        InputStep { input: if is_idle { Input::default() } else { input }, seen: WrappedCounter(seen) }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_snapshot_comes_back_whole_and_not_if_cut_or_padded(
        sent in snapshot(8),
        viewpoint in position(),
    ) {
        let bytes = sent.encode(QuantizedPosition::quantize(viewpoint));
        prop_assert_eq!(Snapshot::decode(&bytes), Ok(sent));
        prop_assert_eq!(Snapshot::decode(&bytes[..bytes.len() - 1]), Err(MalformedMessage));
        prop_assert_eq!(Snapshot::decode(&[&bytes[..], &[0]].concat()), Err(MalformedMessage));
    }

    #[test]
    fn an_overfull_snapshot_loses_only_its_last_far_players(mut sent in snapshot(120)) {
        let received = Snapshot::decode(&sent.encode(QuantizedPosition::default())).unwrap();
        sent.far.truncate(received.far.len().max(10));
        prop_assert_eq!(received, sent);
    }

    #[test]
    fn inputs_come_back_whole_as_far_as_a_datagram_goes(
        epoch: u8,
        first: u16,
        steps in vec(step(), 0..=MAX_INPUTS_PER_PACKET),
    ) {
        let mut sent = InputPacket { epoch: MovementEpoch(epoch), first_step: WrappedCounter(first), steps };
        let bytes = sent.encode();
        let received = InputPacket::decode(&bytes).unwrap();
        sent.steps.truncate(received.steps.len().max(60));
        prop_assert!(bytes.len() <= MAX_DATAGRAM_BYTES && received == sent);
    }

    #[test]
    fn a_damaged_snapshot_is_malformed_or_harmless(
        sent in snapshot(8),
        flips in vec(any::<(usize, u8)>(), 1..4),
    ) {
        let mut bytes = sent.encode(QuantizedPosition::default());
        for (place, mask) in flips {
            let length = bytes.len();
            bytes[place % length] ^= mask;
        }
        if let Ok(received) = Snapshot::decode(&bytes) {
            let players = received.near.iter().chain(&received.far).map(|it| it.place.dequantize());
            let mut places = players.chain(received.body.map(|it| it.position));
            prop_assert!(places.all(|it| it.length() < 1e11));
        }
    }

    #[test]
    fn a_counter_is_known_again_across_any_wrap(
        known in 40_000..u64::MAX / 2,
        ahead in -32_000..32_000_i64,
    ) {
        let count = known.saturating_add_signed(ahead);
        prop_assert_eq!(WrappedCounter::from_count(count).expand_near(known), count);
    }

    #[test]
    fn places_and_glances_are_as_fine_as_they_should_be(
        at in position(),
        yaw in -9.0..9.0,
        pitch in -1.5..1.5,
    ) {
        let glance = QuantizedLook::new(yaw, pitch);
        prop_assert!(QuantizedPosition::quantize(at).dequantize().abs_diff_eq(at, 0.0051));
        prop_assert!(crate::math::angle_difference(glance.yaw(), yaw).abs() < 0.004);
        prop_assert!((glance.pitch() - pitch).abs() < 0.06);
    }
}

#[test]
fn too_many_inputs_and_a_body_that_is_not_finite_are_malformed() {
    let steps = vec![InputStep::default(); MAX_INPUTS_PER_PACKET + 1];
    let packet = InputPacket {
        steps,
        ..InputPacket::default()
    };
    assert_eq!(InputPacket::decode(&packet.encode()), Err(MalformedMessage));

    let body = Some(Body::new(DVec3::NAN, Stance::Standing));
    let snapshot = Snapshot {
        body,
        ..Snapshot::default()
    };
    assert_eq!(
        Snapshot::decode(&snapshot.encode(QuantizedPosition::default())),
        Err(MalformedMessage)
    );
}
