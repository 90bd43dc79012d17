//! Numbers in as few bits as they need.
//!
//! A number of no fixed size is written in an exponential Golomb code: one that fits in `usual`
//! bits costs one bit more than that, and each doubling beyond costs two. Nothing has a range to
//! outgrow, and what is usual is cheap.

use bitstream_io::{BigEndian, BitRead, BitReader, BitWrite, BitWriter};

use crate::protocol::{codec::MalformedMessage, limits::MAX_DATAGRAM_BYTES};

/// More than any one item of a list can take, with all that must follow the list.
const MAX_ITEM_BYTES: usize = 64;
/// No number is wider. Sums of a few of them cannot overflow.
const MAX_BITS: u32 = 48;

pub(super) struct Writer {
    bits: BitWriter<Vec<u8>, BigEndian>,
    written: usize,
}

impl Writer {
    pub(super) fn new() -> Self {
        Self {
            bits: BitWriter::new(Vec::with_capacity(512)),
            written: 0,
        }
    }

    /// Writes the low `width` bits of a value.
    pub(super) fn fixed(&mut self, width: u32, value: impl Into<u64>) {
        let low = value.into() & ((1 << width) - 1);
        self.bits
            .write_var(width, low)
            .expect("the value fits, and a vector takes any number");
        self.written += width as usize;
    }

    pub(super) fn flag(&mut self, flag: bool) -> bool {
        self.fixed(1, flag);
        flag
    }

    pub(super) fn whole(&mut self, usual: u32, value: impl Into<u64>) {
        let shifted = value.into().min((1 << (MAX_BITS - 1)) - 1) + (1 << usual);
        let width = shifted.ilog2() + 1;
        self.fixed(width - usual - 1, 0_u8);
        self.fixed(width, shifted);
    }

    /// Small numbers of either sign are interleaved: 0, -1, 1, -2, 2.
    pub(super) fn signed(&mut self, usual: u32, value: impl Into<i64>) {
        let value = value.into();
        self.whole(usual, ((value << 1) ^ (value >> 63)) as u64);
    }

    /// Writes as many of the items, from the first, as a datagram has room for.
    pub(super) fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        for item in items {
            if self.written / 8 + MAX_ITEM_BYTES > MAX_DATAGRAM_BYTES {
                break;
            }
            self.flag(true);
            write(self, item);
        }
        self.flag(false);
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.fixed(
            (self.written.next_multiple_of(8) - self.written) as u32,
            0_u8,
        );
        self.bits.into_writer()
    }
}

pub(super) struct Reader<'a>(BitReader<&'a [u8], BigEndian>);

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self, MalformedMessage> {
        if bytes.len() > MAX_DATAGRAM_BYTES {
            Err(MalformedMessage)
        } else {
            Ok(Self(BitReader::new(bytes)))
        }
    }

    pub(super) fn fixed<T: TryFrom<u64>>(&mut self, width: u32) -> Result<T, MalformedMessage> {
        fitted(
            self.0
                .read_var::<u64>(width)
                .map_err(|_| MalformedMessage)?,
        )
    }

    pub(super) fn flag(&mut self) -> Result<bool, MalformedMessage> {
        self.0.read_bit().map_err(|_| MalformedMessage)
    }

    pub(super) fn whole<T: TryFrom<u64>>(&mut self, usual: u32) -> Result<T, MalformedMessage> {
        let width = usual + self.0.read_unary::<1>().map_err(|_| MalformedMessage)?;
        if width >= MAX_BITS {
            return Err(MalformedMessage);
        }
        fitted((1 << width | self.fixed::<u64>(width)?) - (1 << usual))
    }

    pub(super) fn signed<T: TryFrom<i64>>(&mut self, usual: u32) -> Result<T, MalformedMessage> {
        let folded: i64 = self.whole(usual)?;
        fitted((folded >> 1) ^ -(folded & 1))
    }

    /// One of a table, by its index.
    pub(super) fn choice<T: Copy>(
        &mut self,
        width: u32,
        table: &[T],
    ) -> Result<T, MalformedMessage> {
        table
            .get(self.fixed::<usize>(width)?)
            .copied()
            .ok_or(MalformedMessage)
    }

    pub(super) fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, MalformedMessage>,
    ) -> Result<Option<T>, MalformedMessage> {
        self.flag()?.then(|| read(self)).transpose()
    }

    pub(super) fn list<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, MalformedMessage>,
    ) -> Result<Vec<T>, MalformedMessage> {
        std::iter::from_fn(|| self.optional(&mut read).transpose()).collect()
    }

    /// Nothing may be left but the padding of the last byte.
    pub(super) fn finish(self) -> Result<(), MalformedMessage> {
        if self.0.into_reader().is_empty() {
            Ok(())
        } else {
            Err(MalformedMessage)
        }
    }
}

fn fitted<Wide, T: TryFrom<Wide>>(value: Wide) -> Result<T, MalformedMessage> {
    T::try_from(value).map_err(|_| MalformedMessage)
}
