//! The table of shapes. It belongs to the process and not to a solver, so that solvers can share a cooked mesh.

use super::check::{Checked, Range};
use super::values::TactusShapeId;
use crate::base::{CloneInPlace, Flaw, IdKind, Image, ImageReader, ImageWriter, Result, Shared, Slots, typed_index};
use crate::geometry::Shape;
use once_cell::sync::Lazy;
use parking_lot::RwLock;
use std::fmt::{self, Debug, Display};
use std::ops::Deref;

/// A share in a shape, which keeps it alive. Two are equal if they are of the very same shape.
#[derive(CloneInPlace)]
pub(crate) struct SharedShape(Shared<Entry>);

struct Entry {
    shape: Shape,
    /// The host may since have released it. It is 0 for a shape that the library made for itself.
    id: TactusShapeId,
}

impl SharedShape {
    /// One that is not in the table.
    pub fn unlisted(shape: Shape) -> Self {
        Self(Shared::from(Entry { shape, id: 0 }))
    }

    /// One with an id of its own, which has already been released.
    pub fn released(shape: Shape) -> Result<Self> {
        let mut shapes = SHAPES.write();
        let index = shapes.insert(None)?;
        let id = shapes.id(index);
        shapes.remove(index);
        shapes.recycle();
        Ok(Self(Shared::from(Entry { shape, id })))
    }

    /// Whether it has, or had, an id.
    pub fn is_listed(&self) -> bool {
        self.0.id != 0
    }

    /// The same for two that are equal.
    pub fn address(&self) -> usize {
        std::ptr::from_ref::<Entry>(&self.0).addr()
    }

    /// Stands in for the shape of a destroyed collider.
    pub fn placeholder() -> Self {
        static SHAPE: Lazy<SharedShape> =
            Lazy::new(|| SharedShape::unlisted(Shape::sphere(1.0).expect("a unit sphere is valid")));
        SHAPE.clone()
    }
}

impl Deref for SharedShape {
    type Target = Shape;

    #[inline]
    fn deref(&self) -> &Shape {
        &self.0.shape
    }
}

impl PartialEq for SharedShape {
    fn eq(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }
}

impl Image for SharedShape {
    fn put(&self, writer: &mut ImageWriter) {
        writer.outside(self);
    }

    fn take(reader: &mut ImageReader) -> std::result::Result<Self, Flaw> {
        reader.outside()
    }
}

impl Debug for SharedShape {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "shape {:#x}", self.0.id)
    }
}

impl Checked<TactusShapeId> for SharedShape {
    fn check(id: TactusShapeId, _: Range, name: impl Display) -> Result<Self> {
        get(id, name)
    }

    fn to_raw(&self) -> TactusShapeId {
        self.0.id
    }
}

typed_index! {
    struct ShapeIndex;
}

static SHAPES: RwLock<Slots<ShapeIndex, Option<SharedShape>>> = RwLock::new(Slots::new(IdKind::Shape, 0));

pub(crate) fn insert(shape: Shape) -> Result<TactusShapeId> {
    let mut shapes = SHAPES.write();
    let index = shapes.insert(None)?;
    let id = shapes.id(index);
    shapes[index] = Some(SharedShape(Shared::from(Entry { shape, id })));
    Ok(id)
}

/// `name` is the argument's.
pub(crate) fn get(id: TactusShapeId, name: impl Display) -> Result<SharedShape> {
    let shapes = SHAPES.read();
    shapes.find(id).and_then(|index| shapes[index].clone()).ok_or_else(|| shapes.refusal(id, &name))
}

/// Ends the id. The shape lives on in the colliders that use it.
pub(crate) fn release(id: TactusShapeId) -> Result<()> {
    let mut shapes = SHAPES.write();
    let index = shapes.check(id, "shape")?;
    let shape = shapes[index].take();
    shapes.remove(index);
    shapes.recycle();
    // A large mesh is freed outside the lock.
    drop(shapes);
    drop(shape);
    Ok(())
}
