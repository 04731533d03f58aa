//! The shapes of a solver. The rest of its file names each by its place in the table.

use super::description::{SavedShape, kind_name};
use super::digest::digest;
use super::loading::{refusal, with_caches};
use crate::api::shapes::SharedShape;
use crate::base::{Error, Result, memory};
use crate::geometry::Packable;
use crate::saved::envelope::{damaged, decode_list};
use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

/// The most that hash tables take for each shape, as they grow.
const ENTRY_BYTES: usize = 96;

/// Collects each shape once. Give it every shape before asking for `describe` or `caches`.
#[derive(Default)]
pub(crate) struct ShapeTable {
    entries: Vec<(SharedShape, Storage)>,
    /// By the shape's address.
    places: HashMap<usize, u32>,
    /// By the address of cooked data: the first entry that has it.
    sources: HashMap<usize, u32>,
    omitted: HashSet<usize>,
    /// By the address of their cooked data.
    omitted_sources: HashMap<usize, SharedShape>,
}

#[derive(Clone, Copy)]
enum Storage {
    Whole,
    Instance { source: u32 },
    Omitted,
}

impl ShapeTable {
    /// The host is to supply the `omitted` shapes on loading: those that are used, or whose cooked data is.
    pub fn new(omitted: &[SharedShape]) -> Self {
        memory::need(omitted.len() * ENTRY_BYTES);
        let cooked = omitted.iter().rev().filter_map(|shape| Some((shape.cooked_address()?, shape.clone())));
        Self {
            omitted: omitted.iter().map(SharedShape::address).collect(),
            omitted_sources: cooked.collect(),
            ..Self::default()
        }
    }

    /// The shape's place in the table, to which it is added if it is new.
    pub fn index(&mut self, shape: &SharedShape) -> u32 {
        if let Some(&place) = self.places.get(&shape.address()) {
            return place;
        }
        let cooked = shape.cooked_address();
        let storage = if self.omitted.contains(&shape.address()) {
            Storage::Omitted
        } else {
            cooked.and_then(|cooked| self.source(cooked)).map_or(Storage::Whole, |source| Storage::Instance { source })
        };
        let place = self.entries.len() as u32;
        memory::push(&mut self.entries, (shape.clone(), storage));
        memory::make_room(&mut self.places, 1);
        self.places.insert(shape.address(), place);
        if let Some(cooked) = cooked {
            memory::make_room(&mut self.sources, 1);
            self.sources.entry(cooked).or_insert(place);
        }
        place
    }

    fn source(&mut self, cooked: usize) -> Option<u32> {
        let known = self.sources.get(&cooked).copied();
        known.or_else(|| self.omitted_sources.remove(&cooked).map(|omitted| self.index(&omitted)))
    }

    pub fn describe(&self) -> SavedShapes<'static> {
        let describe = |(shape, storage): &(SharedShape, Storage)| match *storage {
            Storage::Whole => SavedShape::of(shape),
            Storage::Instance { source } => SavedShape::Instance { source, scale: shape.cooked_scale().into() },
            Storage::Omitted => SavedShape::Omitted { kind: kind_name(shape), digest: digest(shape) },
        };
        let unlisted = (0..).zip(&self.entries).filter(|(_, (shape, _))| !shape.is_listed());
        SavedShapes {
            list: memory::collect(self.entries.iter().map(describe).inspect(|_| memory::check())),
            internal: memory::collect(unlisted.map(|(place, _)| place)),
        }
    }

    pub fn caches(&self) -> Vec<u8> {
        let mut caches = Vec::new();
        for (shape, storage) in &self.entries {
            match storage {
                Storage::Whole => shape.write_caches(&mut caches),
                Storage::Omitted => shape.caches_digest().pack(&mut caches),
                Storage::Instance { .. } => {}
            }
        }
        caches
    }
}

/// The lasting form of a `ShapeTable`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(crate) struct SavedShapes<'a> {
    #[serde(deserialize_with = "decode_list")]
    list: Vec<SavedShape<'a>>,
    /// The places of those that the library made for itself, which have no id.
    #[serde(deserialize_with = "decode_list")]
    internal: Vec<u32>,
}

impl SavedShapes<'_> {
    /// The shapes, by their places. `caches` is what `ShapeTable::caches` gave; with none they are cooked again. The
    /// `supplied` shapes keep their ids, and the rest are as if the host had released theirs. If `is_exact`, they must
    /// be cooked as the saver's were.
    pub fn load(&self, caches: Option<&[u8]>, supplied: &[SharedShape], is_exact: bool) -> Result<Vec<SharedShape>> {
        let supplied = self.by_digest(supplied)?;
        memory::need(self.internal.len() * ENTRY_BYTES);
        let internal: HashSet<u32> = self.internal.iter().copied().collect();
        with_caches(caches, |mut caches| {
            let mut shapes: Vec<SharedShape> = memory::list(self.list.len());
            for (place, saved) in (0..).zip(&self.list) {
                memory::check();
                let shape = match *saved {
                    SavedShape::Omitted { digest, .. } => {
                        let (shape, cooking) = (supplied[&digest], caches.as_mut().map(|caches| caches.item::<u64>()));
                        let cooking = cooking.transpose().map_err(refusal)?;
                        if is_exact && cooking != Some(shape.caches_digest()) {
                            return Err(Error::argument(format!(
                                "the supplied {shape:?} is not cooked as the saver's was"
                            )));
                        }
                        shapes.push(shape.clone());
                        continue;
                    }
                    SavedShape::Instance { source, scale } => {
                        let source = shapes.get(source as usize);
                        let source = source.ok_or_else(|| damaged("an instance comes before its source"))?;
                        source.with_cooked_scale(scale.into()).map_err(refusal)?
                    }
                    _ => saved.load(caches.as_deref_mut())?,
                };
                let is_internal = internal.contains(&place);
                shapes.push(if is_internal { SharedShape::unlisted(shape) } else { SharedShape::released(shape)? });
            }
            Ok(shapes)
        })
    }

    /// Checks that all that were left out are there, before any time is spent on the others.
    fn by_digest<'s>(&self, supplied: &'s [SharedShape]) -> Result<HashMap<u64, &'s SharedShape>> {
        memory::need(supplied.len() * ENTRY_BYTES);
        let mut found = None;
        for saved in &self.list {
            if let SavedShape::Omitted { kind, digest: wanted } = saved {
                let found: &HashMap<_, _> =
                    found.get_or_insert_with(|| supplied.iter().rev().map(|shape| (digest(shape), shape)).collect());
                if !found.contains_key(wanted) {
                    let kind: String = kind.chars().take(32).filter(char::is_ascii_graphic).collect();
                    let cause =
                        format!("a {} that was left out, whose digest is {wanted:016x}", kind.replace('_', " "));
                    return Err(Error::argument(format!("the supplied `shapes` lack {cause}")));
                }
            }
        }
        Ok(found.unwrap_or_default())
    }
}
