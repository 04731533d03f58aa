//! What is around the two parts of a saved solver or shape: the magic number, the version, the lengths and the checksum.

use crate::base::{Error, Result, memory};
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::marker::PhantomData;
use std::{fmt, io};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// As in PNG, the high bit and the line ends show a transfer that took the bytes for text.
const MAGIC: [u8; 8] = *b"\x89TAC\r\n\x1a\n";
/// Adding a field that an older library may pass over does not raise it.
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 32;
const CHECKSUM_BYTES: usize = 4;
/// Of nested lists and maps. The format needs half as many, and each costs stack.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Solver = 1,
    Shape = 2,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Solver => "solver",
            Self::Shape => "shape",
        }
    }

    /// Binds caches to the code that wrote them and to the lasting part that they belong with.
    fn seal(self, lasting: &[u8], caches: &[u8]) -> [u8; 8] {
        let stamp = match self {
            Self::Solver => env!("TACTUS_SOLVER_STAMP"),
            Self::Shape => env!("TACTUS_SHAPE_STAMP"),
        };
        [stamp.as_bytes(), lasting, caches].iter().fold(0, |seed, part| xxh3_64_with_seed(part, seed)).to_le_bytes()
    }
}

/// A whole file. With no `caches`, that part is empty.
pub(crate) fn wrap(kind: Kind, lasting: &[u8], caches: Option<&[u8]>) -> Vec<u8> {
    let seal = caches.map(|caches| kind.seal(lasting, caches));
    let (seal, caches) = (seal.as_ref().map_or(&[][..], |seal| seal), caches.unwrap_or_default());
    let [version, kind] = [VERSION, kind as u32].map(u32::to_le_bytes);
    let lengths = [lasting.len(), seal.len() + caches.len()].map(|length| (length as u64).to_le_bytes());
    let parts = [&MAGIC, &version[..], &kind, lengths.as_flattened(), lasting, seal, caches, &[0; CHECKSUM_BYTES]];
    let mut bytes = memory::list(parts.iter().map(|part| part.len()).sum());
    parts.into_iter().for_each(|part| bytes.extend_from_slice(part));
    let (covered, checksum) = bytes.split_last_chunk_mut().expect("it ends with the checksum");
    *checksum = crc32fast::hash(covered).to_le_bytes();
    bytes
}

/// For the fuzzer, which must get past the checksum and the seal to reach the checks behind them.
pub fn sealed_file(is_solver: bool, lasting: &[u8], caches: Option<&[u8]>) -> Vec<u8> {
    wrap(if is_solver { Kind::Solver } else { Kind::Shape }, lasting, caches)
}

/// A file whose checksum is right. Its parts may still hold anything.
pub(crate) struct Opened<'a> {
    kind: Kind,
    pub lasting: &'a [u8],
    sealed_caches: &'a [u8],
}

impl<'a> Opened<'a> {
    pub fn new(kind: Kind, bytes: &'a [u8]) -> Result<Self> {
        let refuse = |cause: String| Error::argument(format!("`bytes` {cause}"));
        if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
            let cause = match bytes.windows(3).take(MAGIC.len()).any(|letters| letters == b"TAC") {
                true => "were changed as text is: write and read them in binary mode",
                false => "were not saved by Tactus: the magic number is wrong",
            };
            return Err(refuse(cause.into()));
        }
        let cut_short =
            |needed: u128| refuse(format!("are cut short: `size` is {}, and {needed} are needed", bytes.len()));
        let Some(header) = bytes.get(..HEADER_BYTES) else { return Err(cut_short(HEADER_BYTES as u128)) };
        let number =
            |at: usize, size: usize| header[at..at + size].iter().rfold(0, |sum, &byte| sum << 8 | u128::from(byte));
        let (version, saved_kind, lasting, caches) = (number(8, 4), number(12, 4), number(16, 8), number(24, 8));
        if version > VERSION.into() {
            return Err(refuse(format!(
                "are of a later format, version {version}; this library reads up to {VERSION}"
            )));
        }
        let length = (HEADER_BYTES + CHECKSUM_BYTES) as u128 + lasting + caches;
        if (bytes.len() as u128) < length {
            return Err(cut_short(length));
        }
        if bytes.len() as u128 > length {
            return Err(refuse(format!("go on after their end: `size` is {}, and {length} were saved", bytes.len())));
        }
        let (covered, checksum) = bytes.split_last_chunk().expect("the length was checked");
        if crc32fast::hash(covered).to_le_bytes() != *checksum {
            return Err(refuse("are damaged: the checksum is wrong".into()));
        }
        match [Kind::Solver, Kind::Shape].into_iter().find(|&known| known as u128 == saved_kind && version > 0) {
            None => Err(damaged("the kind or the version is unknown")),
            Some(found) if found != kind => Err(refuse(format!("hold a {}, not a {}", found.noun(), kind.noun()))),
            Some(_) => {
                let (lasting, sealed_caches) = covered[HEADER_BYTES..].split_at(lasting as usize);
                Ok(Self { kind, lasting, sealed_caches })
            }
        }
    }

    /// None if there are none, if other code wrote them, or if either part has been edited since.
    pub fn caches(&self) -> Option<&'a [u8]> {
        let (seal, caches) = self.sealed_caches.split_first_chunk()?;
        (*seal == self.kind.seal(self.lasting, caches)).then_some(caches)
    }
}

/// For what is wrong behind a right checksum.
pub(crate) fn damaged(cause: impl fmt::Display) -> Error {
    Error::argument(format!("`bytes` are damaged: {cause}"))
}

/// MessagePack, with each struct as a map from the names of its fields.
pub(crate) fn encode(lasting: &impl Serialize) -> Vec<u8> {
    struct Output(Vec<u8>);
    impl io::Write for Output {
        #[inline]
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            memory::extend(&mut self.0, bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut output = Output(Vec::new());
    rmp_serde::encode::write_named(&mut output, lasting).expect("plain data can be encoded");
    output.0
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(lasting: &'a [u8]) -> Result<T> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(lasting);
    decoder.set_max_depth(MAX_DEPTH);
    T::deserialize(&mut decoder).map_err(damaged)
}

/// It grows as items are read, whatever count the bytes claim.
pub(super) fn decode_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> std::result::Result<Vec<T>, D::Error> {
    decode_list_as(deserializer, |item| item)
}

/// `decode_list`, for items that are read as another type.
pub(super) fn decode_list_as<'de, D: Deserializer<'de>, Read: Deserialize<'de>, T>(
    deserializer: D,
    convert: impl Fn(Read) -> T,
) -> std::result::Result<Vec<T>, D::Error> {
    struct Items<Read, F>(F, PhantomData<Read>);
    impl<'de, Read: Deserialize<'de>, T, F: Fn(Read) -> T> Visitor<'de> for Items<Read, F> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<Vec<T>, A::Error> {
            let mut items = Vec::new();
            while let Some(item) = list.next_element()? {
                memory::check();
                // Most lists have one item, and the usual first reservation is for four.
                items.reserve_exact(usize::from(items.is_empty()));
                memory::push(&mut items, self.0(item));
            }
            Ok(items)
        }
    }
    deserializer.deserialize_seq(Items(convert, PhantomData))
}
