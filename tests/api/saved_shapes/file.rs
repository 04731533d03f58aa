//! Saves and loads a shape, and puts a file together from its parts, as `docs/format.md` describes it.

pub use super::parts::Parts;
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

impl Parts {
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
