//! What a client sends: its latest steps, each written as a change from the one before.

use super::{
    MovementEpoch, WrappedCounter,
    bits::{Reader, Writer},
};
use crate::{
    movement::{Input, ViewAngles},
    protocol::{codec::MalformedMessage, limits::MAX_INPUTS_PER_PACKET},
    time::SubTick,
};

/// The bits that a step's turn, and its change of the stick, usually fit in.
const TURN_BITS: u32 = 7;
const STICK_BITS: u32 = 2;
/// What the moment seen usually moves on by in a step.
const USUAL_ADVANCE: u16 = SubTick::PER_TICK as u16;

/// The inputs that the server has not yet acknowledged, so that a loss costs nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputPacket {
    /// The epoch that they belong to.
    pub epoch: MovementEpoch,
    /// How many steps of the epoch come before the first of them.
    pub first_step: WrappedCounter,
    /// Oldest first.
    pub steps: Vec<InputStep>,
}

/// One step of one player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputStep {
    /// Their controls.
    pub input: Input,
    /// The [`SubTick`] that the koroks on their screen were at, when the step was on it too.
    pub seen: WrappedCounter,
}

impl InputPacket {
    /// Steps that do not fit a datagram are left for a later one.
    pub fn encode(&self) -> Vec<u8> {
        let (mut bits, mut before) = (Writer::new(), InputStep::default());
        bits.fixed(8, self.epoch.0);
        bits.fixed(16, self.first_step.0);
        bits.list(&self.steps, |bits, step| {
            step.write(std::mem::replace(&mut before, *step), bits)
        });
        bits.finish()
    }

    /// Rejects what no honest client sends.
    pub fn decode(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        let (mut bits, mut before) = (Reader::new(bytes)?, InputStep::default());
        let (epoch, first_step) = (
            MovementEpoch(bits.fixed(8)?),
            WrappedCounter(bits.fixed(16)?),
        );
        let steps =
            bits.list(|bits| InputStep::read(before, bits).inspect(|step| before = *step))?;
        bits.finish()?;
        let is_honest = steps.len() <= MAX_INPUTS_PER_PACKET;
        is_honest
            .then_some(Self {
                epoch,
                first_step,
                steps,
            })
            .ok_or(MalformedMessage)
    }
}

impl InputStep {
    fn write(self, before: Self, bits: &mut Writer) {
        let (input, old) = (self.input, before.input);
        bits.signed(TURN_BITS, input.look.yaw.wrapping_sub(old.look.yaw) as i16);
        bits.signed(0, input.look.pitch.wrapping_sub(old.look.pitch));
        bits.signed(
            0,
            self.seen
                .0
                .wrapping_sub(before.seen.0)
                .wrapping_sub(USUAL_ADVANCE) as i16,
        );
        if bits.flag(
            input
                != Input {
                    look: input.look,
                    ..old
                },
        ) {
            for (axis, old) in input.stick.into_iter().zip(old.stick) {
                bits.signed(STICK_BITS, axis.wrapping_sub(old));
            }
            for button in [input.jump, input.sink, input.act] {
                bits.flag(button);
            }
            bits.signed(0, input.dolly);
        }
    }

    fn read(before: Self, bits: &mut Reader<'_>) -> Result<Self, MalformedMessage> {
        let old = before.input;
        let look = ViewAngles {
            yaw: old.look.yaw.wrapping_add_signed(bits.signed(TURN_BITS)?),
            pitch: old.look.pitch.wrapping_add(bits.signed(0)?),
        };
        let seen = before
            .seen
            .0
            .wrapping_add(USUAL_ADVANCE)
            .wrapping_add_signed(bits.signed(0)?);
        let changed = bits.optional(|bits| {
            let mut axis = |old: i8| {
                bits.signed(STICK_BITS)
                    .map(|change| old.wrapping_add(change))
            };
            let stick = [axis(old.stick[0])?, axis(old.stick[1])?];
            let (jump, sink, act) = (bits.flag()?, bits.flag()?, bits.flag()?);
            Ok(Input {
                stick,
                look,
                jump,
                sink,
                act,
                dolly: bits.signed(0)?,
            })
        })?;
        Ok(Self {
            input: changed.unwrap_or(Input { look, ..old }),
            seen: WrappedCounter(seen),
        })
    }
}
