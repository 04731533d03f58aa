//! Reads a file's fields in turn.

use crate::Result;

/// What is left to read.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn at(data: &'a [u8], offset: usize) -> Self {
        Self(data.get(offset..).unwrap_or_default())
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        Ok(self.0.split_off(..count).ok_or("it is cut short")?)
    }

    pub fn little_endian(&mut self, size: usize) -> Result<usize> {
        Ok(self.take(size)?.iter().rfold(0, |value, &byte| value << 8 | usize::from(byte)))
    }

    pub fn big_endian(&mut self, size: usize) -> Result<usize> {
        Ok(self.take(size)?.iter().fold(0, |value, &byte| value << 8 | usize::from(byte)))
    }

    /// A number as text, padded with spaces or zeros.
    pub fn decimal(&mut self, size: usize) -> Result<usize> {
        Ok(str::from_utf8(self.take(size)?)?.trim_end_matches([' ', '\0']).parse()?)
    }

    /// Up to a zero, which is skipped, or to the end.
    pub fn c_string(&mut self) -> &'a [u8] {
        let text = self.0.split(|&byte| byte == 0).next().unwrap_or_default();
        *self = Self::at(self.0, text.len() + 1);
        text
    }
}
