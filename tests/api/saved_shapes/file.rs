//! Takes a saved shape apart and puts it together again, as `docs/format.md` describes it.

use crate::support::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub fn save(shape: TactusShapeId) -> Vec<u8> {
    list(|bytes: *mut u8, room, size| unsafe { tactus_save_shape(shape, bytes.cast(), room, size) })
}

pub fn try_load(bytes: &[u8], shape: &mut TactusShapeId) -> TactusStatus {
    unsafe { tactus_load_shape(bytes.as_ptr().cast(), bytes.len(), shape) }
}

#[track_caller]
pub fn load(bytes: &[u8]) -> TactusShapeId {
    let mut shape = 0;
    ok(try_load(bytes, &mut shape));
    shape
}

#[derive(Clone)]
pub struct Parts {
    pub version: u32,
    pub kind: u32,
    pub lasting: Vec<u8>,
    /// Without their seal.
    pub caches: Vec<u8>,
}

impl Parts {
    pub fn of(file: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(*file[at..].first_chunk().unwrap());
        let (lasting, sealed) = file[32..file.len() - 4].split_at(word(16) as usize);
        Self {
            version: word(8),
            kind: word(12),
            lasting: lasting.into(),
            caches: sealed.get(8..).unwrap_or(&[]).into(),
        }
    }

    /// With the seal and the checksum right.
    pub fn file(&self) -> Vec<u8> {
        self.file_of(env!("TACTUS_SHAPE_STAMP"))
    }

    /// As the code with that stamp would write it.
    pub fn file_of(&self, stamp: &str) -> Vec<u8> {
        let sealed = [stamp.as_bytes(), &self.lasting, &self.caches];
        let seal = sealed.iter().fold(0, |seed, part| xxh3_64_with_seed(part, seed)).to_le_bytes();
        let caches = if self.caches.is_empty() { Vec::new() } else { [&seal[..], &self.caches].concat() };
        let mut file = b"\x89TAC\r\n\x1a\n".to_vec();
        file.extend([self.version, self.kind].map(u32::to_le_bytes).as_flattened());
        file.extend([self.lasting.len(), caches.len()].map(|length| (length as u64).to_le_bytes()).as_flattened());
        file.extend(self.lasting.iter().chain(&caches));
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }
}
