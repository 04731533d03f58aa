//! Bounds around runs of a cloth's faces, and around runs of those, for finding the faces near a ridge.

use super::vertices::{Vertices, position_of};
use crate::base::bytes_of;
use crate::geometry::Face;
use crate::math::{Real, Vec3A};

const BRANCHES: usize = 8;

#[derive(Clone, Copy)]
struct Node {
    min: Vec3A,
    max: Vec3A,
}

impl Node {
    const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    #[inline]
    fn of([a, b, c]: [Vec3A; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// All within a distance of a segment.
struct Probe {
    bounds: Node,
    start: Vec3A,
    /// A unit vector, or zero.
    along: Vec3A,
    reach: f32,
}

impl Probe {
    /// The second test is of a ball around the node against the segment's line, since a slanted one has loose bounds.
    #[inline]
    fn may_meet(&self, node: &Node) -> bool {
        (self.bounds.min.cmple(node.max) & node.min.cmple(self.bounds.max)).all() && {
            let aside = (0.5 * (node.min + node.max) - self.start).cross(self.along);
            aside.length_squared() <= (self.reach + 0.5 * node.min.distance(node.max)).squared()
        }
    }
}

/// Its shape is fixed by the order of the faces, and only its bounds change.
#[derive(Clone, Default)]
pub(super) struct FaceTree {
    /// One for each face, then one for each `BRANCHES` of those, and so on.
    nodes: Vec<Node>,
    /// Where each of those levels begins, and where the last one ends.
    levels: Vec<usize>,
}

impl FaceTree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.levels.clear();
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.nodes)
    }

    pub fn fit(&mut self, faces: &[Face], vertices: &[Vertices]) {
        self.clear();
        let corners = |&Face { corners: [a, b, c], .. }| {
            [position_of(vertices, a), position_of(vertices, b), position_of(vertices, c)]
        };
        self.nodes.extend(faces.iter().map(|face| Node::of(corners(face))));
        self.levels.extend([0, faces.len()]);
        while let [.., start, end] = self.levels[..]
            && end - start > BRANCHES
        {
            for first in (start..end).step_by(BRANCHES) {
                let children = &self.nodes[first..end.min(first + BRANCHES)];
                self.nodes.push(children.iter().copied().fold(Node::EMPTY, Node::union));
            }
            self.levels.push(self.nodes.len());
        }
    }

    /// Calls `visit`, in order, for each face that may be within `reach` of a segment.
    pub fn for_each_near(&self, [from, to]: [Vec3A; 2], reach: f32, mut visit: impl FnMut(usize)) {
        let bounds = Node { min: from.min(to) - reach, max: from.max(to) + reach };
        let probe = Probe { bounds, start: from, along: (to - from).normalize_or_zero(), reach };
        self.descend(self.levels.len() - 2, 0, &probe, &mut visit);
    }

    fn descend(&self, level: usize, first: usize, probe: &Probe, visit: &mut impl FnMut(usize)) {
        let nodes = &self.nodes[self.levels[level] + first..self.levels[level + 1]];
        for (index, _) in (first..first + BRANCHES).zip(nodes).filter(|(_, node)| probe.may_meet(node)) {
            if level == 0 { visit(index) } else { self.descend(level - 1, index * BRANCHES, probe, visit) }
        }
    }
}
