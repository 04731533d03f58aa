//! The table of shapes. It belongs to the process and not to a solver, so that solvers can share a cooked mesh.

use super::check::{Checked, Range};
use super::values::TactusShapeId;
use crate::base::{CloneInPlace, Flaw, IdKind, Image, ImageReader, ImageWriter, Result, Shared, Slots, typed_index};
use crate::geometry::Shape;
use crate::jobs::ProcessWide;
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
        let id = TABLE.write(|Table { shapes, .. }| -> Result<_> {
            let index = shapes.insert(None)?;
            let id = shapes.id(index);
            shapes.remove(index);
            shapes.recycle();
            Ok(id)
        })?;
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
        let make = || Self::unlisted(Shape::sphere(1.0).expect("a unit sphere is valid"));
        let made = TABLE.read(|table| table.placeholder.clone());
        made.unwrap_or_else(|| TABLE.write(|table| table.placeholder.get_or_insert_with(make).clone()))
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

struct Table {
    shapes: Slots<ShapeIndex, Option<SharedShape>>,
    /// How many ids have not been released.
    count: usize,
    placeholder: Option<SharedShape>,
}

impl Table {
    const EMPTY: Self = Self { shapes: Slots::new(IdKind::Shape, 0), count: 0, placeholder: None };
}

static TABLE: ProcessWide<Table> = ProcessWide::new(Table::EMPTY);

pub(crate) fn insert(shape: Shape) -> Result<TactusShapeId> {
    // The host's allocator is called outside the lock.
    let mut shared = SharedShape::unlisted(shape);
    TABLE.write(|Table { shapes, count, .. }| {
        let index = shapes.insert(None)?;
        let id = shapes.id(index);
        shared.0.get_mut().expect("it has no other share yet").id = id;
        shapes[index] = Some(shared.clone());
        *count += 1;
        Ok(id)
    })
}

/// `name` is the argument's.
pub(crate) fn get(id: TactusShapeId, name: impl Display) -> Result<SharedShape> {
    TABLE.read(|Table { shapes, .. }| {
        shapes.find(id).and_then(|index| shapes[index].clone()).ok_or_else(|| shapes.refusal(id, &name))
    })
}

/// Ends the id. The shape lives on in the colliders that use it.
pub(crate) fn release(id: TactusShapeId) -> Result<()> {
    let shape = TABLE.write(|Table { shapes, count, .. }| {
        let index = shapes.check(id, "shape")?;
        shapes.remove(index);
        shapes.recycle();
        *count -= 1;
        Ok(shapes[index].take())
    });
    // It is freed outside the lock.
    shape.map(drop)
}

/// For when the library is unloaded. Until then, even an empty table knows which ids have been used.
pub(crate) fn free_if_empty() {
    TABLE.try_write(|table| {
        if table.count == 0 {
            *table = Table::EMPTY;
        }
    });
}
