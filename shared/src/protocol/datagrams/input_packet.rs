//! The client's datagram, which uses input redundancy and delta compression.
//!
//! Each packet repeats every input that the server has not acknowledged, so a lost packet needs no
//! retransmission. The repeats are cheap, because each input is written as its difference from the
//! one before it in the packet.

use super::{
    EPOCH_BITS,
    bit_packing::{BitReader, BitWriter, USUALLY_ZERO},
};
use crate::{
    movement::{Input, ViewAngles},
    protocol::{
        codec::MalformedMessage, ids::MovementEpoch, limits::MAX_INPUTS_PER_PACKET,
        quantization::WrappedCounter, validation::require,
    },
    time::SubTick,
};

/// The bits that the change of yaw in one step usually fits in.
const USUAL_YAW_DELTA_BITS: u32 = 7;
/// The bits that the change of one axis of the stick usually fits in.
const USUAL_STICK_DELTA_BITS: u32 = 2;
/// The time on screen usually advances by one tick in a step, so only the error in that is sent.
const USUAL_SEEN_ADVANCE: u16 = SubTick::PER_TICK as u16;

/// All of a player's inputs that the server has not yet acknowledged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputPacket {
    /// The movement epoch that the steps belong to.
    pub epoch: MovementEpoch,
    /// How many steps of the epoch come before the first in this packet.
    pub first_step: WrappedCounter,
    /// The steps, oldest first.
    pub steps: Vec<InputStep>,
}

/// A player's input for one movement step, with the time that lag compensation rewinds to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputStep {
    /// The state of the player's controls.
    pub input: Input,
    /// The [`SubTick`] at which koroks were drawn when this step was on the player's screen.
    pub seen: WrappedCounter,
}

impl InputPacket {
    /// Packs the steps into a datagram. Any that do not fit are left for a later one.
    pub fn encode(&self) -> Vec<u8> {
        let mut writer = BitWriter::new();
        writer.write_bits(EPOCH_BITS, self.epoch.0);
        writer.write_bits(WrappedCounter::BITS, self.first_step.0);
        let mut previous = InputStep::default();
        writer.write_list(&self.steps, |writer, step| {
            write_step(writer, *step, previous);
            previous = *step;
        });
        writer.finish()
    }

    /// Unpacks a datagram, and rejects one with more steps than an honest client sends.
    pub fn decode(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        let mut reader = BitReader::new(bytes)?;
        let epoch = MovementEpoch(reader.read_bits(EPOCH_BITS)?);
        let first_step = WrappedCounter(reader.read_bits(WrappedCounter::BITS)?);
        let mut previous = InputStep::default();
        let steps = reader.read_list(|reader| {
            let step = read_step(reader, previous)?;
            previous = step;
            Ok(step)
        })?;
        reader.finish()?;
        require(steps.len() <= MAX_INPUTS_PER_PACKET)?;
        Ok(Self {
            epoch,
            first_step,
            steps,
        })
    }
}

fn write_step(writer: &mut BitWriter, step: InputStep, previous: InputStep) {
    let look = step.input.look;
    let yaw_delta = look.yaw.wrapping_sub(previous.input.look.yaw) as i16;
    let pitch_delta = look.pitch.wrapping_sub(previous.input.look.pitch);
    let expected_seen = previous.seen.0.wrapping_add(USUAL_SEEN_ADVANCE);
    let seen_error = step.seen.0.wrapping_sub(expected_seen) as i16;
    writer.write_signed(USUAL_YAW_DELTA_BITS, yaw_delta);
    writer.write_signed(USUALLY_ZERO, pitch_delta);
    writer.write_signed(USUALLY_ZERO, seen_error);

    // In most steps only the look changes, and then the other controls cost one bit in all.
    let unchanged = Input {
        look,
        ..previous.input
    };
    let controls_changed = step.input != unchanged;
    writer.write_bool(controls_changed);
    if controls_changed {
        write_controls(writer, step.input, unchanged);
    }
}

fn read_step(
    reader: &mut BitReader<'_>,
    previous: InputStep,
) -> Result<InputStep, MalformedMessage> {
    let yaw_delta = reader.read_signed(USUAL_YAW_DELTA_BITS)?;
    let pitch_delta = reader.read_signed(USUALLY_ZERO)?;
    let seen_error = reader.read_signed(USUALLY_ZERO)?;
    let look = ViewAngles {
        yaw: previous.input.look.yaw.wrapping_add_signed(yaw_delta),
        pitch: previous.input.look.pitch.wrapping_add(pitch_delta),
    };
    let expected_seen = previous.seen.0.wrapping_add(USUAL_SEEN_ADVANCE);
    let seen = WrappedCounter(expected_seen.wrapping_add_signed(seen_error));

    let unchanged = Input {
        look,
        ..previous.input
    };
    let controls_changed = reader.read_bool()?;
    let input = if controls_changed {
        read_controls(reader, unchanged)?
    } else {
        unchanged
    };
    Ok(InputStep { input, seen })
}

/// Writes everything in `input` but its look.
fn write_controls(writer: &mut BitWriter, input: Input, baseline: Input) {
    for (axis, baseline_axis) in input.stick.into_iter().zip(baseline.stick) {
        writer.write_signed(USUAL_STICK_DELTA_BITS, axis.wrapping_sub(baseline_axis));
    }
    writer.write_bool(input.jump);
    writer.write_bool(input.sink);
    writer.write_bool(input.act);
    writer.write_signed(USUALLY_ZERO, input.dolly);
}

/// Reads everything in an input but its look, which is taken from `baseline`.
fn read_controls(reader: &mut BitReader<'_>, baseline: Input) -> Result<Input, MalformedMessage> {
    let mut stick = baseline.stick;
    for axis in &mut stick {
        *axis = axis.wrapping_add(reader.read_signed(USUAL_STICK_DELTA_BITS)?);
    }
    Ok(Input {
        stick,
        look: baseline.look,
        jump: reader.read_bool()?,
        sink: reader.read_bool()?,
        act: reader.read_bool()?,
        dolly: reader.read_signed(USUALLY_ZERO)?,
    })
}
