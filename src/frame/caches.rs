//! The caches of a saved solver: those of its shapes, and an image of both halves as a snapshot would hold them.

use super::run::{Checkpoint, Work};
use super::state::State;
use crate::api::shapes::SharedShape;
use crate::base::{Flaw, Image, ImageReader, ImageWriter, Result, memory};
use crate::saved::envelope::damaged;
use crate::saved::shapes::ShapeTable;
use std::any::Any;

/// The image comes first, after its length.
type Length = u64;

/// The most that reading a sound image allocates, for each of its bytes.
const EXPANSION: usize = 2;

/// Shapes that only a waiting write still names are added to `shapes`.
pub(super) fn write(state: &State, work: &Work, shapes: &mut ShapeTable) -> Vec<u8> {
    let mut bytes = vec![0; size_of::<Length>()];
    let mut number_of = |shape: &dyn Any| shapes.index(shape.downcast_ref().expect("only shapes are saved outside"));
    let mut writer = ImageWriter::new(&mut bytes, &mut number_of);
    state.put(&mut writer);
    work.put_image(&mut writer);
    let (length, image) = bytes.split_first_chunk_mut().expect("it starts with the length");
    *length = (image.len() as Length).to_le_bytes();
    memory::extend(&mut bytes, &shapes.caches());
    bytes
}

/// The image, and the shapes' caches.
pub(super) fn split(caches: &[u8]) -> Result<(&[u8], &[u8])> {
    let parts = caches
        .split_first_chunk()
        .and_then(|(&length, rest)| rest.split_at_checked(Length::from_le_bytes(length).try_into().ok()?));
    parts.ok_or_else(|| damaged("the caches end too soon"))
}

pub(super) fn read(image: &[u8], shapes: &[SharedShape]) -> std::result::Result<(Box<State>, Checkpoint), Flaw> {
    memory::need(image.len().saturating_mul(EXPANSION));
    let shape_at = |place: u32| shapes.get(place as usize).map(|shape| shape as &dyn Any);
    let mut reader = ImageReader::new(image, &shape_at);
    let halves = (Image::take(&mut reader)?, Checkpoint::take(&mut reader)?);
    reader.finish().map(|()| halves)
}
