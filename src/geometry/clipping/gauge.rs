//! Measures the parts of a solid that lie in each of several regions. Where regions overlap, the first one counts.
//!
//! Each convex piece of a region, or its plane, is a *cell*. A piece of the solid is cut by the planes of the first cell that it meets,
//! and each offcut goes on to the next cell. So the parts add up exactly, however the regions abut or overlap.

use super::ball;
use super::facets::placement;
use super::polytope::{HalfSpace, Polytope};
use super::region::for_each_bound;
use super::wetted::Wetted;
use crate::geometry::Shape;
use crate::geometry::convex::Convex;
use crate::math::{Pose, Real, Vec3A};
use glam::{DAffine3, DVec3};
use std::ops::Range;

struct Cell {
    region: usize,
    /// Those that cut the piece.
    bounds: Range<usize>,
}

/// It holds only memory to work in.
#[derive(Default)]
pub(crate) struct Gauge {
    cells: Vec<Cell>,
    bounds: Vec<HalfSpace>,
    /// Each with the first cell that it may be in.
    offcuts: Vec<(Polytope, usize)>,
    spares: Vec<Polytope>,
}

impl Gauge {
    /// Calls `visit` with each part and the number of its region. All poses, and the parts' moments, are about one
    /// origin near the solid. Returns how far the solid can move with no plane coming to cut it; 0 if one does.
    pub fn measure<'a>(
        &mut self,
        solid: &Shape,
        pose: &Pose,
        regions: impl Iterator<Item = (&'a Shape, Pose)> + Clone,
        up: DVec3,
        visit: &mut dyn FnMut(usize, &Wetted),
    ) -> f64 {
        let (place, mut clearance) = (placement(pose), f64::INFINITY);
        for piece in solid.pieces() {
            clearance = clearance.fmin(self.find_cells(piece, &place, regions.clone()));
            match (piece, &self.cells[..]) {
                (_, []) => {}
                (&Convex::Sphere { radius }, [cell]) if self.bounds.len() <= 1 => {
                    visit(cell.region, &ball::wetted(place.translation, radius.into(), self.bounds.first(), up));
                }
                _ => {
                    let mut whole = self.spares.pop().unwrap_or_default();
                    whole.shape_as(piece, &place, up);
                    self.offcuts.push((whole, 0));
                    self.share_out(up, visit);
                }
            }
        }
        clearance
    }

    /// Lists the cells that a piece may be in, and returns its clearance.
    fn find_cells<'a>(
        &mut self,
        piece: &Convex,
        place: &DAffine3,
        regions: impl Iterator<Item = (&'a Shape, Pose)>,
    ) -> f64 {
        self.cells.clear();
        self.bounds.clear();
        let (to_piece, mut clearance) = (place.matrix3.transpose(), f64::INFINITY);
        for (region, (shape, pose)) in regions.enumerate() {
            for cell in shape.pieces().iter().map(Some).chain(shape.is_plane().then_some(None)) {
                let (first, mut gap, mut depth) = (self.bounds.len(), f64::MIN, f64::MAX);
                for_each_bound(cell, &placement(&pose), place.translation, |half| {
                    let (normal, height) =
                        (Vec3A::from_dvec3(to_piece * half.normal), half.height_of(place.translation));
                    let top = height + f64::from(piece.reach(normal));
                    depth = depth.fmin(-top);
                    if top > 0.0 {
                        gap = gap.fmax(height - f64::from(piece.reach(-normal)));
                        self.bounds.push(half);
                    }
                });
                clearance = clearance.fmin(gap.fmax(depth).fmax(0.0));
                if gap >= 0.0 {
                    self.bounds.truncate(first);
                    continue;
                }
                self.cells.push(Cell { region, bounds: first..self.bounds.len() });
                if depth >= 0.0 {
                    return clearance;
                }
            }
        }
        clearance
    }

    fn share_out(&mut self, up: DVec3, visit: &mut dyn FnMut(usize, &Wetted)) {
        let [mut inside, mut spare] = [(); 2].map(|()| self.spares.pop().unwrap_or_default());
        while let Some((mut rest, first)) = self.offcuts.pop() {
            // One that misses a cell goes on whole, or each cell would multiply the offcuts.
            let met = (first..self.cells.len()).find(|&cell| {
                inside.copy_from(&rest);
                inside.cut(&self.bounds[self.cells[cell].bounds.clone()], &mut spare);
                !inside.is_empty()
            });
            if let Some(cell) = met {
                visit(self.cells[cell].region, &Wetted::of(&inside, up));
                if cell + 1 < self.cells.len() {
                    self.cut_off(&mut rest, cell, &mut spare);
                }
            }
            self.spares.push(rest);
        }
        self.spares.extend([inside, spare]);
    }

    /// Lists the parts of `rest` that are outside a cell.
    fn cut_off(&mut self, rest: &mut Polytope, cell: usize, spare: &mut Polytope) {
        for &half in &self.bounds[self.cells[cell].bounds.clone()] {
            let mut offcut = self.spares.pop().unwrap_or_default();
            offcut.cut_from(rest, &half.complement());
            match offcut.is_empty() {
                true => self.spares.push(offcut),
                false => self.offcuts.push((offcut, cell + 1)),
            }
            rest.cut(&[half], spare);
        }
    }
}
