//! Saved shapes: one in a file of its own, or a solver's in a table. `docs/format-shapes.md` describes them for users.

mod description;
mod digest;
mod loading;
mod table;

pub(crate) use table::{SavedShapes, ShapeTable};

use super::envelope::{self, Kind, Opened};
use crate::base::Result;
use crate::geometry::Shape;
use description::SavedShape;

/// A whole file.
pub(crate) fn save_shape(shape: &Shape) -> Vec<u8> {
    let mut caches = Vec::new();
    shape.write_caches(&mut caches);
    let caches = (!caches.is_empty()).then_some(&caches[..]);
    envelope::wrap(Kind::Shape, &envelope::encode(&SavedShape::of(shape)), caches)
}

pub(crate) fn load_shape(bytes: &[u8]) -> Result<Shape> {
    let file = Opened::new(Kind::Shape, bytes)?;
    let saved: SavedShape = envelope::decode(file.lasting)?;
    loading::with_caches(file.caches(), |caches| saved.load(caches))
}
