//! What a server sends: one player's own progress, and what is around them.

use glam::I64Vec3;

use super::{
    KorokId, MovementEpoch, QuantizedLook, QuantizedPosition, WrappedCounter,
    bits::{Reader, Writer},
};
use crate::{
    movement::{Body, Stance},
    protocol::{
        Cue, HidingKind, Hint, PlayerId, SensorLevel,
        codec::{self, MalformedMessage},
        limits::MAX_DISTANCE_FROM_ORIGIN_METRES,
    },
};

/// The bits that a place's distance from the viewpoint usually fits in, along x, y and z.
const NEAR_BITS: [u32; 3] = [12, 9, 12];
const FAR_BITS: [u32; 3] = [14, 11, 14];
/// The viewpoint itself is sent in steps of two to the power of this many centimetres.
const ORIGIN_SHIFT: u32 = 7;
const ID_BITS: u32 = 3;

/// What one player is told of one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// When.
    pub tick: WrappedCounter,
    /// The player's movement epoch.
    pub epoch: MovementEpoch,
    /// How many steps of it the server has taken.
    pub steps: WrappedCounter,
    /// How many more it has received, and not had the time to take.
    pub backlog: u8,
    /// Their body after those steps, exactly. Prediction is exact too, so it is seldom sent.
    pub body: Option<Body>,
    /// Their sensor.
    pub warmth: SensorLevel,
    /// The way that the wind points them, if it does.
    pub hint: Option<Hint>,
    /// The koroks in the open near them.
    pub koroks: Vec<KorokState>,
    /// The signs of hidden ones near them.
    pub cues: Vec<Cue>,
    /// The nearest players, who are in every snapshot.
    pub near: Vec<PlayerState>,
    /// The others take turns: each is in one snapshot out of this many.
    pub far_period: u8,
    /// Those whose turn it is.
    pub far: Vec<PlayerState>,
}

/// Someone else, as far as it takes to draw them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerState {
    /// Who.
    pub id: PlayerId,
    /// Where their feet are.
    pub place: QuantizedPosition,
    /// Where they look.
    pub glance: QuantizedLook,
    /// How they move.
    pub stance: Stance,
}

/// A korok, as far as it takes to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KorokState {
    /// Which.
    pub id: KorokId,
    /// Where its feet are.
    pub place: QuantizedPosition,
    /// Where it faces.
    pub glance: QuantizedLook,
}

impl Snapshot {
    /// It is shortest if places are near `viewpoint`, and each list is in the order of its ids.
    /// What does not fit a datagram is left out, from the last list back.
    pub fn encode(&self, viewpoint: QuantizedPosition) -> Vec<u8> {
        let mut bits = Writer::new();
        bits.fixed(16, self.tick.0);
        bits.fixed(8, self.epoch.0);
        bits.fixed(16, self.steps.0);
        bits.whole(2, self.backlog);
        bits.flag(self.body.is_some());
        self.body
            .inspect(|body| bits.list(&codec::encode(body), |bits, byte| bits.fixed(8, *byte)));
        bits.fixed(2, self.warmth as u8);
        bits.flag(self.hint.is_some());
        self.hint.inspect(|hint| bits.fixed(Hint::BITS, hint.0));

        let origin = viewpoint.0 >> ORIGIN_SHIFT;
        origin
            .to_array()
            .into_iter()
            .for_each(|axis| bits.signed(8, axis));
        let run = |usual_bits| Run {
            origin: origin << ORIGIN_SHIFT,
            usual_bits,
            id: 0,
        };
        let [mut koroks, mut cues, mut near, mut far] =
            [NEAR_BITS, NEAR_BITS, NEAR_BITS, FAR_BITS].map(run);
        bits.list(&self.koroks, |bits, korok| {
            koroks.write(bits, korok.id.0, korok.place);
            korok.glance.write(bits);
        });
        bits.list(&self.cues, |bits, cue| {
            cues.write(bits, cue.id.0, cue.place);
            bits.fixed(3, cue.kind as u8);
            bits.whole(0, cue.progress);
            bits.flag(cue.worker.is_some());
            cue.worker.inspect(|worker| bits.whole(ID_BITS, worker.0));
        });
        bits.list(&self.near, |bits, player| player.write(&mut near, bits));
        bits.whole(0, self.far_period);
        bits.list(&self.far, |bits, player| player.write(&mut far, bits));
        bits.finish()
    }

    /// Rejects a snapshot with anything in it at a place where no terrain could be grown.
    pub fn decode(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        let mut bits = Reader::new(bytes)?;
        let (tick, epoch) = (
            WrappedCounter(bits.fixed(16)?),
            MovementEpoch(bits.fixed(8)?),
        );
        let (steps, backlog) = (WrappedCounter(bits.fixed(16)?), bits.whole(2)?);
        let body = bits
            .optional(|bits| codec::decode::<Body>(&bits.list(|bits| bits.fixed(8))?)?.checked())?;
        let warmth = bits.choice(2, &[SensorLevel::Cold, SensorLevel::Warm, SensorLevel::Hot])?;
        let hint = bits.optional(|bits| bits.fixed(Hint::BITS).map(Hint))?;

        let origin = I64Vec3::new(bits.signed(8)?, bits.signed(8)?, bits.signed(8)?);
        let run = |usual_bits| Run {
            origin: origin << ORIGIN_SHIFT,
            usual_bits,
            id: 0,
        };
        let [mut koroks, mut cues, mut near, mut far] =
            [NEAR_BITS, NEAR_BITS, NEAR_BITS, FAR_BITS].map(run);
        let koroks = bits.list(|bits| {
            let (id, place) = koroks.read(bits)?;
            Ok(KorokState {
                id: KorokId(id),
                place,
                glance: QuantizedLook::read(bits)?,
            })
        })?;
        let cues = bits.list(|bits| {
            let (id, place) = cues.read(bits)?;
            let (kind, progress) = (bits.choice(3, &HidingKind::ALL)?, bits.whole(0)?);
            let worker = bits.optional(|bits| bits.whole(ID_BITS).map(PlayerId))?;
            Ok(Cue {
                id: KorokId(id),
                kind,
                place,
                worker,
                progress,
            })
        })?;
        let near = bits.list(|bits| PlayerState::read(&mut near, bits))?;
        let far_period = bits.whole(0)?;
        let far = bits.list(|bits| PlayerState::read(&mut far, bits))?;
        bits.finish()?;
        Ok(Self {
            tick,
            epoch,
            steps,
            backlog,
            body,
            warmth,
            hint,
            koroks,
            cues,
            near,
            far_period,
            far,
        })
    }
}

/// The things of one list: each id is written from the one before, and each place from the origin.
struct Run {
    origin: I64Vec3,
    usual_bits: [u32; 3],
    id: u32,
}

impl Run {
    fn write(&mut self, bits: &mut Writer, id: u32, place: QuantizedPosition) {
        bits.whole(
            ID_BITS,
            id.wrapping_sub(std::mem::replace(&mut self.id, id)),
        );
        let offset = place.0.wrapping_sub(self.origin).to_array();
        offset
            .into_iter()
            .zip(self.usual_bits)
            .for_each(|(axis, usual)| bits.signed(usual, axis));
    }

    fn read(
        &mut self,
        bits: &mut Reader<'_>,
    ) -> Result<(u32, QuantizedPosition), MalformedMessage> {
        self.id = self.id.wrapping_add(bits.whole(ID_BITS)?);
        let [x, y, z] = self.usual_bits;
        let place = self.origin + I64Vec3::new(bits.signed(x)?, bits.signed(y)?, bits.signed(z)?);
        (QuantizedPosition(place).dequantize().length() < MAX_DISTANCE_FROM_ORIGIN_METRES)
            .then_some((self.id, QuantizedPosition(place)))
            .ok_or(MalformedMessage)
    }
}

impl PlayerState {
    fn write(&self, run: &mut Run, bits: &mut Writer) {
        run.write(bits, self.id.0, self.place);
        self.glance.write(bits);
        bits.fixed(3, self.stance as u8);
    }

    fn read(run: &mut Run, bits: &mut Reader<'_>) -> Result<Self, MalformedMessage> {
        let ((id, place), glance) = (run.read(bits)?, QuantizedLook::read(bits)?);
        Ok(Self {
            id: PlayerId(id),
            place,
            glance,
            stance: bits.choice(3, &Stance::ALL)?,
        })
    }
}

impl QuantizedLook {
    fn write(self, bits: &mut Writer) {
        bits.fixed(Self::YAW_BITS, self.yaw);
        bits.fixed(Self::PITCH_BITS, self.pitch);
    }

    fn read(bits: &mut Reader<'_>) -> Result<Self, MalformedMessage> {
        Ok(Self {
            yaw: bits.fixed(Self::YAW_BITS)?,
            pitch: bits.fixed(Self::PITCH_BITS)?,
        })
    }
}
