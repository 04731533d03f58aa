//! Takes a saved solver or shape apart, as `docs/format.md` describes it.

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
}
