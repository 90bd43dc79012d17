//! Bit packing: writes numbers in as few bits as they need, and reads them back.
//!
//! A number of no fixed width is written in an exponential-Golomb code. A value that fits in
//! `usual_bits` costs one bit more than that, and each doubling beyond costs two more. So common
//! values are cheap, and no field has a range to outgrow. A signed number is zigzag-encoded first.

use bitstream_io::{BigEndian, BitRead};

use crate::protocol::{codec::MalformedMessage, limits::MAX_DATAGRAM_BYTES, validation::require};

/// The `usual_bits` of a number that is usually zero, which then takes a single bit.
pub(super) const USUALLY_ZERO: u32 = 0;

/// More than any one item of a list can take, together with all that must follow the list.
const MAX_ITEM_BYTES: usize = 64;
/// The width of the widest number. It is small enough that a sum of a few cannot overflow.
const MAX_NUMBER_BITS: u32 = 48;
const MAX_UNSIGNED: u64 = (1 << (MAX_NUMBER_BITS - 1)) - 1;
const INITIAL_CAPACITY_BYTES: usize = 512;

/// Builds one datagram.
pub(super) struct BitWriter {
    bytes: Vec<u8>,
    /// The bits that do not yet fill a word are the low `pending_bits` of this.
    pending: u128,
    pending_bits: u32,
}

impl BitWriter {
    pub(super) fn new() -> Self {
        Self {
            bytes: Vec::with_capacity(INITIAL_CAPACITY_BYTES),
            pending: 0,
            pending_bits: 0,
        }
    }

    /// Writes the low `width` bits of a value, highest first.
    ///
    /// A busy server spends much of its time here, so it stores whole words and checks nothing.
    pub(super) fn write_bits(&mut self, width: u32, value: impl Into<u64>) {
        let low_bits = value.into() & ((1 << width) - 1);
        self.pending = self.pending << width | u128::from(low_bits);
        self.pending_bits += width;
        if self.pending_bits >= u64::BITS {
            self.pending_bits -= u64::BITS;
            let word = (self.pending >> self.pending_bits) as u64;
            self.bytes.extend(word.to_be_bytes());
        }
    }

    pub(super) fn write_bool(&mut self, value: bool) {
        self.write_bits(1, value);
    }

    /// Writes a number in the exponential-Golomb code of order `usual_bits`.
    pub(super) fn write_unsigned(&mut self, usual_bits: u32, value: impl Into<u64>) {
        let biased = value.into().min(MAX_UNSIGNED) + (1 << usual_bits);
        let width = biased.ilog2() + 1;
        let leading_zeros = width - usual_bits - 1;
        if leading_zeros + width < u64::BITS {
            self.write_bits(leading_zeros + width, biased);
        } else {
            self.write_bits(leading_zeros, 0_u8);
            self.write_bits(width, biased);
        }
    }

    /// Writes a number in zigzag order (0, -1, 1, -2, 2), so that small ones of any sign are short.
    pub(super) fn write_signed(&mut self, usual_bits: u32, value: impl Into<i64>) {
        let value = value.into();
        let zigzag = (value << 1) ^ (value >> 63);
        self.write_unsigned(usual_bits, zigzag as u64);
    }

    /// Writes one bit that says whether there is a value, and then the value if there is.
    pub(super) fn write_option<T>(&mut self, option: Option<T>, write: impl FnOnce(&mut Self, T)) {
        self.write_bool(option.is_some());
        if let Some(value) = option {
            write(self, value);
        }
    }

    /// Writes as many of the items, from the first, as the datagram has room for.
    ///
    /// A one bit comes before each item, and a zero bit ends the list.
    pub(super) fn write_list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        for item in items {
            if self.bytes.len() + self.pending_bits as usize / 8 + MAX_ITEM_BYTES
                > MAX_DATAGRAM_BYTES
            {
                break;
            }
            self.write_bool(true);
            write(self, item);
        }
        self.write_bool(false);
    }

    /// Pads the last byte with zeros, and returns the datagram.
    pub(super) fn finish(mut self) -> Vec<u8> {
        let word = (self.pending << (u64::BITS - self.pending_bits)) as u64;
        let length = self.pending_bits.div_ceil(8) as usize;
        self.bytes.extend(&word.to_be_bytes()[..length]);
        self.bytes
    }
}

/// Reads what a [`BitWriter`] wrote. A number that does not fit the type asked for is malformed.
pub(super) struct BitReader<'a> {
    stream: bitstream_io::BitReader<&'a [u8], BigEndian>,
}

impl<'a> BitReader<'a> {
    pub(super) fn new(datagram: &'a [u8]) -> Result<Self, MalformedMessage> {
        require(datagram.len() <= MAX_DATAGRAM_BYTES)?;
        Ok(Self {
            stream: bitstream_io::BitReader::new(datagram),
        })
    }

    pub(super) fn read_bits<T: TryFrom<u64>>(&mut self, width: u32) -> Result<T, MalformedMessage> {
        let value: u64 = self.stream.read_var(width).map_err(|_| MalformedMessage)?;
        narrow(value)
    }

    pub(super) fn read_bool(&mut self) -> Result<bool, MalformedMessage> {
        self.stream.read_bit().map_err(|_| MalformedMessage)
    }

    pub(super) fn read_unsigned<T: TryFrom<u64>>(
        &mut self,
        usual_bits: u32,
    ) -> Result<T, MalformedMessage> {
        // Counting the zeros also consumes the one after them, which is the number's top bit.
        let leading_zeros = self
            .stream
            .read_unary::<1>()
            .map_err(|_| MalformedMessage)?;
        let low_width = usual_bits + leading_zeros;
        require(low_width < MAX_NUMBER_BITS)?;
        let biased = (1_u64 << low_width) | self.read_bits::<u64>(low_width)?;
        narrow(biased - (1_u64 << usual_bits))
    }

    pub(super) fn read_signed<T: TryFrom<i64>>(
        &mut self,
        usual_bits: u32,
    ) -> Result<T, MalformedMessage> {
        let zigzag: i64 = self.read_unsigned(usual_bits)?;
        narrow((zigzag >> 1) ^ -(zigzag & 1))
    }

    /// Reads an index, and returns that one of `variants`.
    pub(super) fn read_enum<T: Copy>(
        &mut self,
        width: u32,
        variants: &[T],
    ) -> Result<T, MalformedMessage> {
        let index: usize = self.read_bits(width)?;
        variants.get(index).copied().ok_or(MalformedMessage)
    }

    pub(super) fn read_option<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, MalformedMessage>,
    ) -> Result<Option<T>, MalformedMessage> {
        if self.read_bool()? {
            read(self).map(Some)
        } else {
            Ok(None)
        }
    }

    pub(super) fn read_list<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, MalformedMessage>,
    ) -> Result<Vec<T>, MalformedMessage> {
        let mut items = Vec::new();
        while self.read_bool()? {
            items.push(read(self)?);
        }
        Ok(items)
    }

    /// Checks that nothing is left but the padding of the last byte.
    pub(super) fn finish(self) -> Result<(), MalformedMessage> {
        require(self.stream.into_reader().is_empty())
    }
}

fn narrow<Wide, Narrow: TryFrom<Wide>>(value: Wide) -> Result<Narrow, MalformedMessage> {
    Narrow::try_from(value).map_err(|_| MalformedMessage)
}
