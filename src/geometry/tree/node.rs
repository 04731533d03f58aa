//! A node: eight boxes side by side, each around an item or another node.

use crate::base::Image;
use crate::geometry::descent::LEAF;
use crate::geometry::half_space::PLANE_REACH;
use crate::math::{Bounds, NONE, Vec3A, Vec4};
use bytemuck::{Pod, Zeroable};

pub(super) const WIDTH: usize = 8;

/// One number for each lane of a node.
pub(super) type Lanes = [Vec4; 2];

/// A place with this bit is a handle in the tree of endless items.
pub(super) const ENDLESS: u32 = 1 << 31;

#[inline]
pub(super) fn is_endless(bounds: &Bounds) -> bool {
    (bounds.max - bounds.min).max_element() >= PLANE_REACH
}

/// `Bounds` in vector registers.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Extent {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Extent {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Twice the centre.
    #[inline]
    pub fn middle(self) -> Vec3A {
        self.min.with_clean_spare() + self.max.with_clean_spare()
    }

    /// The sum of the three sides.
    #[inline]
    pub fn girth(self) -> f32 {
        (self.max - self.min).max(Vec3A::ZERO).element_sum()
    }

    /// Half the surface, to which the chance of being hit by a ray is proportional.
    #[inline]
    pub fn area(self) -> f32 {
        let sides = (self.max - self.min).max(Vec3A::ZERO);
        sides.dot(sides.yzx())
    }
}

impl From<Bounds> for Extent {
    #[inline]
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}

impl From<Extent> for Bounds {
    #[inline]
    fn from(extent: Extent) -> Self {
        Self { min: extent.min.into(), max: extent.max.into() }
    }
}

/// A lane of a node.
#[derive(Clone, Copy, PartialEq, Image)]
pub(super) struct Slot(pub u32);

impl Slot {
    /// The parent of the root.
    pub const ROOT: Self = Self(NONE);

    #[inline]
    pub fn new(node: usize, lane: usize) -> Self {
        Self((node * WIDTH + lane) as u32)
    }

    #[inline]
    pub fn node(self) -> usize {
        self.0 as usize / WIDTH
    }

    #[inline]
    pub fn lane(self) -> usize {
        self.0 as usize % WIDTH
    }
}

/// An item or a node.
#[derive(Clone, Copy, Pod, Zeroable, Image)]
#[repr(transparent)]
pub(super) struct Child(pub u32);

impl Child {
    const ITEM: u32 = LEAF;

    /// Of one that is an item.
    pub fn item(self) -> u32 {
        self.0 & !Self::ITEM
    }

    /// The node's index, or else the item.
    #[inline]
    pub fn node(self) -> Result<usize, u32> {
        if self.0 & Self::ITEM == 0 { Ok(self.0 as usize) } else { Err(self.item()) }
    }
}

/// The contents of a lane.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Entry {
    min: [f32; 3],
    pub child: Child,
    max: [f32; 3],
    /// Of an item.
    pub handle: u32,
}

impl Entry {
    pub const VACANT: Self = Self::new(Child(NONE), NONE, Bounds::EMPTY);

    const fn new(child: Child, handle: u32, bounds: Bounds) -> Self {
        Self { min: bounds.min.to_array(), child, max: bounds.max.to_array(), handle }
    }

    pub fn item(item: u32, handle: u32, bounds: Bounds) -> Self {
        assert!(item < Child::ITEM, "a tree's item has 31 bits");
        Self::new(Child(item | Child::ITEM), handle, bounds)
    }

    pub fn node(node: usize, extent: Extent) -> Self {
        Self::new(Child(node as u32), NONE, extent.into())
    }

    #[inline]
    pub fn extent(&self) -> Extent {
        Extent { min: self.min.into(), max: self.max.into() }
    }

    /// Twice the centre, along one axis.
    #[inline]
    pub fn middle(&self, axis: usize) -> f32 {
        self.min[axis] + self.max[axis]
    }

    pub fn with_extent(self, extent: Extent) -> Self {
        Self::new(self.child, self.handle, extent.into())
    }
}

/// The first `count` lanes are in use, and the others hold empty boxes. What searches read comes first.
#[derive(Clone, Copy, Image)]
#[repr(C)]
pub(super) struct Node {
    /// The lower faces along x, y and z, then the upper ones.
    pub faces: [Lanes; 6],
    pub children: [Child; WIDTH],
    pub count: u8,
    /// An item below has moved since the last refit. If set, it is set in the parent too.
    pub is_dirty: bool,
    pub parent: Slot,
    /// The node's girth when its contents were put together. Growing far past it means that they have drifted apart.
    pub rest_girth: f32,
    handles: [u32; WIDTH],
}

impl Node {
    pub const EMPTY: Self = {
        let (low, high) = ([Vec4::INFINITY; 2], [Vec4::NEG_INFINITY; 2]);
        Self {
            faces: [low, low, low, high, high, high],
            children: [Child(NONE); WIDTH],
            count: 0,
            is_dirty: false,
            parent: Slot::ROOT,
            rest_girth: 0.0,
            handles: [NONE; WIDTH],
        }
    };

    #[inline]
    pub fn len(&self) -> usize {
        self.count.into()
    }

    /// One bit for each lane in use.
    #[inline]
    pub fn used(&self) -> u32 {
        (1 << self.count) - 1
    }

    #[inline]
    pub fn entry(&self, lane: usize) -> Entry {
        let face = |face: usize| self.faces[face][lane / 4].as_ref()[lane % 4];
        let (min, max) = ([face(0), face(1), face(2)], [face(3), face(4), face(5)]);
        Entry { min, child: self.children[lane], max, handle: self.handles[lane] }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.len()).map(|lane| self.entry(lane))
    }

    #[inline]
    pub fn set_entry(&mut self, lane: usize, entry: &Entry) {
        self.set_extent(lane, entry.extent());
        self.children[lane] = entry.child;
        self.handles[lane] = entry.handle;
    }

    #[inline]
    pub fn set_extent(&mut self, lane: usize, extent: Extent) {
        for axis in 0..3 {
            self.faces[axis][lane / 4].as_mut()[lane % 4] = extent.min[axis];
            self.faces[axis + 3][lane / 4].as_mut()[lane % 4] = extent.max[axis];
        }
    }

    /// The box around all lanes.
    #[inline]
    pub fn extent(&self) -> Extent {
        let [x0, y0, z0, x1, y1, z1] = self.faces;
        Extent { min: fold([x0, y0, z0], Vec4::min), max: fold([x1, y1, z1], Vec4::max) }
    }

    /// The child node that `extent` suits best, if there are any.
    #[inline]
    pub fn best_lane(&self, extent: Extent) -> Option<usize> {
        // A child pays for its growth, and a little for its size: or else the ground's node would draw in everything.
        const REFUND: f32 = 15.0 / 16.0;
        let area = |[x, y, z]: [Vec4; 3]| x * y + (x + y) * z;
        let mut costs = [0.0; WIDTH];
        for half in 0..2 {
            let (mut own, mut joint) = ([Vec4::ZERO; 3], [Vec4::ZERO; 3]);
            for axis in 0..3 {
                let (low, high) = (self.faces[axis][half], self.faces[axis + 3][half]);
                own[axis] = (high - low).max(Vec4::ZERO);
                joint[axis] = high.max(Vec4::splat(extent.max[axis])) - low.min(Vec4::splat(extent.min[axis]));
            }
            costs[4 * half..][..4].copy_from_slice((area(joint) - area(own) * REFUND).abs().as_ref());
        }
        // Positive floats order as their bits do. The lane rides in the lowest three, and items sort last.
        let key = |lane: usize| costs[lane].to_bits() & !7 | lane as u32 | self.children[lane].0 & Child::ITEM;
        let best = (0..WIDTH).map(key).fold(NONE, u32::min);
        (best & Child::ITEM == 0).then_some(best as usize % WIDTH)
    }
}

/// Reduces the lanes of each axis to one number.
#[inline]
fn fold(axes: [Lanes; 3], pick: impl Fn(Vec4, Vec4) -> Vec4) -> Vec3A {
    let reduce = |[first, second]: Lanes| {
        let four = pick(first, second);
        let two = pick(four, four.zwxy());
        pick(two, two.yxwz()).x
    };
    Vec3A::new(reduce(axes[0]), reduce(axes[1]), reduce(axes[2]))
}
