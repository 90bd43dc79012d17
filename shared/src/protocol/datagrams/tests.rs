//! Property tests of the datagrams: round trips, truncation, corruption and precision.

use glam::DVec3;
use proptest::{collection::vec, option, prelude::*, sample::select, test_runner::RngSeed};

use super::*;
use crate::{
    math::angle_difference,
    movement::{Body, Input, Stance, ViewAngles},
    protocol::{
        Cue, HidingKind, Hint, KorokId, MovementEpoch, PlayerId, QuantizedLook, QuantizedPosition,
        SensorLevel, WrappedCounter,
        codec::MalformedMessage,
        limits::{MAX_DATAGRAM_BYTES, MAX_INPUTS_PER_PACKET},
    },
};

fn any_position() -> impl Strategy<Value = DVec3> {
    let axis = || prop_oneof![-100.0..100.0, -1e9..1e9];
    [axis(), axis(), axis()].prop_map(DVec3::from_array)
}

fn korok_at_player(player: PlayerState) -> KorokState {
    KorokState {
        id: KorokId(player.id.0),
        place: player.place,
        glance: player.glance,
    }
}

prop_compose! {
    fn any_player()(
        id: u32,
        position in any_position(),
        yaw in -9.0..9.0,
        pitch in -2.0..2.0,
        stance in select(&Stance::ALL[..]),
    ) -> PlayerState {
        PlayerState {
            id: PlayerId(id),
            place: QuantizedPosition::quantize(position),
            glance: QuantizedLook::new(yaw, pitch),
            stance,
        }
    }
}

prop_compose! {
    fn any_cue()(
        korok in any_player().prop_map(korok_at_player),
        kind in select(&HidingKind::ALL[..]),
        worker: Option<u32>,
        progress: u8,
    ) -> Cue {
        let worker = worker.map(PlayerId);
        Cue { id: korok.id, kind, place: korok.place, worker, progress }
    }
}

prop_compose! {
    fn any_snapshot(far_limit: usize)(
        (tick, epoch, steps, backlog, far_period) in any::<(u16, u8, u16, u8, u8)>(),
        body_position in option::of(any_position()),
        (sensor_metres, hint_yaw) in (0.0..70.0, option::of(-9.0..9.0)),
        (koroks, cues) in (vec(any_player(), 0..4), vec(any_cue(), 0..4)),
        (near, far) in (vec(any_player(), 0..8), vec(any_player(), 0..far_limit)),
    ) -> Snapshot {
        Snapshot {
            tick: WrappedCounter(tick),
            epoch: MovementEpoch(epoch),
            steps: WrappedCounter(steps),
            backlog,
            body: body_position.map(|position| Body::new(position, Stance::Gliding)),
            warmth: SensorLevel::from_distance(sensor_metres),
            hint: hint_yaw.map(Hint::from_yaw),
            koroks: koroks.into_iter().map(korok_at_player).collect(),
            cues,
            near,
            far_period,
            far,
        }
    }
}

prop_compose! {
    fn any_step()(
        stick: [i8; 2],
        yaw: u16,
        pitch: i8,
        [jump, sink, act]: [bool; 3],
        dolly: i8,
        seen: u16,
        is_idle: bool,
    ) -> InputStep {
        let input = if is_idle {
            Input::default()
        } else {
            Input { stick, look: ViewAngles { yaw, pitch }, jump, sink, act, dolly }
        };
        InputStep { input, seen: WrappedCounter(seen) }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_snapshot_round_trips_unless_it_is_truncated_or_padded(
        sent in any_snapshot(8),
        viewpoint in any_position(),
    ) {
        let bytes = sent.encode(QuantizedPosition::quantize(viewpoint));
        let truncated = &bytes[..bytes.len() - 1];
        let padded = [&bytes[..], &[0]].concat();
        prop_assert_eq!(Snapshot::decode(&bytes), Ok(sent));
        prop_assert_eq!(Snapshot::decode(truncated), Err(MalformedMessage));
        prop_assert_eq!(Snapshot::decode(&padded), Err(MalformedMessage));
    }

    #[test]
    fn an_overfull_snapshot_loses_only_its_last_far_players(mut sent in any_snapshot(120)) {
        let received = Snapshot::decode(&sent.encode(QuantizedPosition::default())).unwrap();
        sent.far.truncate(received.far.len().max(10));
        prop_assert_eq!(received, sent);
    }

    #[test]
    fn the_inputs_that_fit_a_datagram_round_trip(
        epoch: u8,
        first_step: u16,
        steps in vec(any_step(), 0..=MAX_INPUTS_PER_PACKET),
    ) {
        let mut sent = InputPacket {
            epoch: MovementEpoch(epoch),
            first_step: WrappedCounter(first_step),
            steps,
        };
        let bytes = sent.encode();
        let received = InputPacket::decode(&bytes).unwrap();
        sent.steps.truncate(received.steps.len().max(60));
        prop_assert!(bytes.len() <= MAX_DATAGRAM_BYTES);
        prop_assert_eq!(received, sent);
    }

    #[test]
    fn a_corrupted_snapshot_is_malformed_or_has_its_positions_in_range(
        sent in any_snapshot(8),
        flips in vec(any::<(usize, u8)>(), 1..4),
    ) {
        let mut bytes = sent.encode(QuantizedPosition::default());
        let length = bytes.len();
        for (index, mask) in flips {
            bytes[index % length] ^= mask;
        }
        if let Ok(received) = Snapshot::decode(&bytes) {
            for player in received.near.iter().chain(&received.far) {
                prop_assert!(player.place.dequantize().length() < 1e11);
            }
            if let Some(body) = received.body {
                prop_assert!(body.position.length() < 1e11);
            }
        }
    }

    #[test]
    fn a_wrapped_counter_is_restored_across_any_wrap(
        known in 40_000..u64::MAX / 2,
        ahead in -32_000..32_000_i64,
    ) {
        let count = known.saturating_add_signed(ahead);
        prop_assert_eq!(WrappedCounter::from_count(count).expand_near(known), count);
    }

    #[test]
    fn quantization_keeps_positions_and_looks_within_tolerance(
        position in any_position(),
        yaw in -9.0..9.0,
        pitch in -1.5..1.5,
    ) {
        let restored = QuantizedPosition::quantize(position).dequantize();
        let look = QuantizedLook::new(yaw, pitch);
        prop_assert!(restored.abs_diff_eq(position, 0.0051));
        prop_assert!(angle_difference(look.yaw(), yaw).abs() < 0.004);
        prop_assert!((look.pitch() - pitch).abs() < 0.06);
    }
}

#[test]
fn a_packet_with_too_many_inputs_is_malformed() {
    let packet = InputPacket {
        steps: vec![InputStep::default(); MAX_INPUTS_PER_PACKET + 1],
        ..InputPacket::default()
    };
    assert_eq!(InputPacket::decode(&packet.encode()), Err(MalformedMessage));
}

#[test]
fn a_snapshot_whose_body_is_not_finite_is_malformed() {
    let snapshot = Snapshot {
        body: Some(Body::new(DVec3::NAN, Stance::Standing)),
        ..Snapshot::default()
    };
    let bytes = snapshot.encode(QuantizedPosition::default());
    assert_eq!(Snapshot::decode(&bytes), Err(MalformedMessage));
}
