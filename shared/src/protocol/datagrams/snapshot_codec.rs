//! The bit layout of a [`Snapshot`].
//!
//! The lists are delta-compressed within the snapshot: each id is written as its difference from
//! the id before it, and each position as its offset from an origin near the viewer.

use glam::I64Vec3;

use super::{
    EPOCH_BITS,
    bit_packing::{BitReader, BitWriter, USUALLY_ZERO},
    snapshot::{KorokState, PlayerState, Snapshot},
};
use crate::{
    movement::{Body, Stance},
    protocol::{
        clues::{Cue, HidingKind, Hint, SensorLevel},
        codec::{self, MalformedMessage},
        ids::{KorokId, MovementEpoch, PlayerId},
        quantization::{QuantizedLook, QuantizedPosition, WrappedCounter},
        validation::{check_body, check_distance_from_origin},
    },
};

const SENSOR_LEVEL_BITS: u32 = 2;
const HIDING_KIND_BITS: u32 = 3;
const STANCE_BITS: u32 = 3;
const USUAL_BACKLOG_BITS: u32 = 2;
const USUAL_ID_BITS: u32 = 3;
const USUAL_ORIGIN_BITS: u32 = 8;
/// The origin is sent without this many low bits, which puts it on a grid of 128 cm.
const ORIGIN_SHIFT: u32 = 7;
/// The bits that the offset of a korok, a cue or a near player usually fits in, along x, y and z.
const USUAL_NEAR_OFFSET_BITS: [u32; 3] = [12, 9, 12];
/// The bits that the offset of a far player usually fits in, along x, y and z.
const USUAL_FAR_OFFSET_BITS: [u32; 3] = [14, 11, 14];

impl Snapshot {
    /// Packs the snapshot into a datagram. What does not fit is left out, from the last list back.
    ///
    /// The datagram is shortest if positions are near `viewpoint` and each list is sorted by id.
    pub fn encode(&self, viewpoint: QuantizedPosition) -> Vec<u8> {
        let mut writer = BitWriter::new();
        writer.write_bits(WrappedCounter::BITS, self.tick.0);
        writer.write_bits(EPOCH_BITS, self.epoch.0);
        writer.write_bits(WrappedCounter::BITS, self.steps.0);
        writer.write_unsigned(USUAL_BACKLOG_BITS, self.backlog);
        writer.write_option(self.body.as_ref(), write_body);
        writer.write_bits(SENSOR_LEVEL_BITS, self.warmth as u8);
        writer.write_option(self.hint, |writer, hint| {
            writer.write_bits(Hint::BITS, hint.0);
        });
        let origin = write_origin(&mut writer, viewpoint);

        let mut list = ListCoder::near(origin);
        writer.write_list(&self.koroks, |writer, korok| {
            list.write_korok(writer, korok);
        });
        let mut list = ListCoder::near(origin);
        writer.write_list(&self.cues, |writer, cue| list.write_cue(writer, cue));
        let mut list = ListCoder::near(origin);
        writer.write_list(&self.near, |writer, player| {
            list.write_player(writer, player);
        });
        writer.write_unsigned(USUALLY_ZERO, self.far_period);
        let mut list = ListCoder::far(origin);
        writer.write_list(&self.far, |writer, player| {
            list.write_player(writer, player);
        });
        writer.finish()
    }

    /// Unpacks a datagram, and rejects one with a position at which no terrain could be generated.
    pub fn decode(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        let mut reader = BitReader::new(bytes)?;
        let tick = WrappedCounter(reader.read_bits(WrappedCounter::BITS)?);
        let epoch = MovementEpoch(reader.read_bits(EPOCH_BITS)?);
        let steps = WrappedCounter(reader.read_bits(WrappedCounter::BITS)?);
        let backlog = reader.read_unsigned(USUAL_BACKLOG_BITS)?;
        let body = reader.read_option(read_body)?;
        let sensor_level = reader.read_enum(SENSOR_LEVEL_BITS, &SensorLevel::ALL)?;
        let hint = reader.read_option(|reader| reader.read_bits(Hint::BITS).map(Hint))?;
        let origin = read_origin(&mut reader)?;

        let mut list = ListCoder::near(origin);
        let koroks = reader.read_list(|reader| list.read_korok(reader))?;
        let mut list = ListCoder::near(origin);
        let cues = reader.read_list(|reader| list.read_cue(reader))?;
        let mut list = ListCoder::near(origin);
        let near = reader.read_list(|reader| list.read_player(reader))?;
        let far_period = reader.read_unsigned(USUALLY_ZERO)?;
        let mut list = ListCoder::far(origin);
        let far = reader.read_list(|reader| list.read_player(reader))?;
        reader.finish()?;

        Ok(Self {
            tick,
            epoch,
            steps,
            backlog,
            body,
            warmth: sensor_level,
            hint,
            koroks,
            cues,
            near,
            far_period,
            far,
        })
    }
}

/// Writes the body without quantization, because reconciliation compares it bit for bit.
fn write_body(writer: &mut BitWriter, body: &Body) {
    let bytes = codec::encode(body);
    writer.write_list(&bytes, |writer, byte| writer.write_bits(u8::BITS, *byte));
}

fn read_body(reader: &mut BitReader<'_>) -> Result<Body, MalformedMessage> {
    let bytes: Vec<u8> = reader.read_list(|reader| reader.read_bits(u8::BITS))?;
    let body = codec::decode(&bytes)?;
    check_body(&body)?;
    Ok(body)
}

/// Writes an origin near `viewpoint`, and returns it in centimetres.
fn write_origin(writer: &mut BitWriter, viewpoint: QuantizedPosition) -> I64Vec3 {
    let cell = viewpoint.0 >> ORIGIN_SHIFT;
    write_vector(writer, [USUAL_ORIGIN_BITS; 3], cell);
    cell << ORIGIN_SHIFT
}

fn read_origin(reader: &mut BitReader<'_>) -> Result<I64Vec3, MalformedMessage> {
    let cell = read_vector(reader, [USUAL_ORIGIN_BITS; 3])?;
    Ok(cell << ORIGIN_SHIFT)
}

fn write_vector(writer: &mut BitWriter, usual_bits: [u32; 3], vector: I64Vec3) {
    writer.write_signed(usual_bits[0], vector.x);
    writer.write_signed(usual_bits[1], vector.y);
    writer.write_signed(usual_bits[2], vector.z);
}

fn read_vector(
    reader: &mut BitReader<'_>,
    usual_bits: [u32; 3],
) -> Result<I64Vec3, MalformedMessage> {
    Ok(I64Vec3::new(
        reader.read_signed(usual_bits[0])?,
        reader.read_signed(usual_bits[1])?,
        reader.read_signed(usual_bits[2])?,
    ))
}

fn write_look(writer: &mut BitWriter, look: QuantizedLook) {
    writer.write_bits(QuantizedLook::YAW_BITS, look.yaw);
    writer.write_bits(QuantizedLook::PITCH_BITS, look.pitch);
}

fn read_look(reader: &mut BitReader<'_>) -> Result<QuantizedLook, MalformedMessage> {
    Ok(QuantizedLook {
        yaw: reader.read_bits(QuantizedLook::YAW_BITS)?,
        pitch: reader.read_bits(QuantizedLook::PITCH_BITS)?,
    })
}

/// Writes or reads the items of one list, and holds the baselines of their deltas.
struct ListCoder {
    origin: I64Vec3,
    usual_offset_bits: [u32; 3],
    previous_id: u32,
}

impl ListCoder {
    fn near(origin: I64Vec3) -> Self {
        Self {
            origin,
            usual_offset_bits: USUAL_NEAR_OFFSET_BITS,
            previous_id: 0,
        }
    }

    fn far(origin: I64Vec3) -> Self {
        Self {
            usual_offset_bits: USUAL_FAR_OFFSET_BITS,
            ..Self::near(origin)
        }
    }

    fn write_korok(&mut self, writer: &mut BitWriter, korok: &KorokState) {
        self.write_id(writer, korok.id.0);
        self.write_position(writer, korok.place);
        write_look(writer, korok.glance);
    }

    fn read_korok(&mut self, reader: &mut BitReader<'_>) -> Result<KorokState, MalformedMessage> {
        Ok(KorokState {
            id: KorokId(self.read_id(reader)?),
            place: self.read_position(reader)?,
            glance: read_look(reader)?,
        })
    }

    fn write_cue(&mut self, writer: &mut BitWriter, cue: &Cue) {
        self.write_id(writer, cue.id.0);
        self.write_position(writer, cue.place);
        writer.write_bits(HIDING_KIND_BITS, cue.kind as u8);
        writer.write_unsigned(USUALLY_ZERO, cue.progress);
        writer.write_option(cue.worker, |writer, worker| {
            writer.write_unsigned(USUAL_ID_BITS, worker.0);
        });
    }

    fn read_cue(&mut self, reader: &mut BitReader<'_>) -> Result<Cue, MalformedMessage> {
        Ok(Cue {
            id: KorokId(self.read_id(reader)?),
            place: self.read_position(reader)?,
            kind: reader.read_enum(HIDING_KIND_BITS, &HidingKind::ALL)?,
            progress: reader.read_unsigned(USUALLY_ZERO)?,
            worker: reader
                .read_option(|reader| reader.read_unsigned(USUAL_ID_BITS).map(PlayerId))?,
        })
    }

    fn write_player(&mut self, writer: &mut BitWriter, player: &PlayerState) {
        self.write_id(writer, player.id.0);
        self.write_position(writer, player.place);
        write_look(writer, player.glance);
        writer.write_bits(STANCE_BITS, player.stance as u8);
    }

    fn read_player(&mut self, reader: &mut BitReader<'_>) -> Result<PlayerState, MalformedMessage> {
        Ok(PlayerState {
            id: PlayerId(self.read_id(reader)?),
            place: self.read_position(reader)?,
            glance: read_look(reader)?,
            stance: reader.read_enum(STANCE_BITS, &Stance::ALL)?,
        })
    }

    fn write_id(&mut self, writer: &mut BitWriter, id: u32) {
        writer.write_unsigned(USUAL_ID_BITS, id.wrapping_sub(self.previous_id));
        self.previous_id = id;
    }

    fn read_id(&mut self, reader: &mut BitReader<'_>) -> Result<u32, MalformedMessage> {
        let delta = reader.read_unsigned(USUAL_ID_BITS)?;
        self.previous_id = self.previous_id.wrapping_add(delta);
        Ok(self.previous_id)
    }

    fn write_position(&self, writer: &mut BitWriter, position: QuantizedPosition) {
        let offset = position.0.wrapping_sub(self.origin);
        write_vector(writer, self.usual_offset_bits, offset);
    }

    fn read_position(
        &self,
        reader: &mut BitReader<'_>,
    ) -> Result<QuantizedPosition, MalformedMessage> {
        let offset = read_vector(reader, self.usual_offset_bits)?;
        let position = QuantizedPosition(self.origin + offset);
        check_distance_from_origin(position.dequantize().length())?;
        Ok(position)
    }
}
