//! One lane of a batch of contacts, for the direct solve. The batch goes on following the contact, but gives no
//! impulse.

use super::batch::{ContactBatch, POINTS, PointRows, entry};
use crate::math::lanes::Row;
use crate::math::{Real, SLOP, Vec4};
use crate::simulation::mechanisms::{ContactGeometry, ContactRows, Impulses};
use crate::simulation::solver::step::Step;
use glam::{DVec2, Vec3};

/// Metres. A point that is to come this near may bear a load in the step.
const NEAR: f32 = 0.1 * SLOP;
/// Radians. Faces that are nearer to parallel lie on each other.
const FLAT: f32 = 0.06;

/// What a lane had before it was muted: each point's own response, which is zero for one that is not there.
pub(crate) type Responses = [f32; POINTS];

fn vector(rows: &[Row; 3], lane: usize) -> Vec3 {
    Vec3::new(rows[0].0[lane], rows[1].0[lane], rows[2].0[lane])
}

fn present(responses: &Responses) -> impl Iterator<Item = usize> {
    (0..POINTS).filter(|&index| responses[index] > 0.0)
}

impl ContactBatch {
    fn responses(&self, lane: usize) -> Responses {
        std::array::from_fn(|index| self.couplings[entry(index, index)].0[lane])
    }

    pub fn count(&self, lane: usize) -> usize {
        present(&self.responses(lane)).count()
    }

    /// A normal speed or movement, at one point.
    fn at(&self, lane: usize, index: usize, rows: &[Row; 3]) -> f32 {
        vector(rows, lane).dot(Vec3::new(1.0, self.point[index].u.0[lane], self.point[index].v.0[lane]))
    }

    /// A field of each point. One that is not there has `absent`.
    #[inline]
    fn of_points(&self, lane: usize, field: impl Fn(&PointRows) -> &Row, absent: f32) -> Vec4 {
        let [a, b, c, d] = &self.point;
        let values = Vec4::new(field(a).0[lane], field(b).0[lane], field(c).0[lane], field(d).0[lane]);
        Vec4::select(Vec4::from(self.responses(lane)).cmpgt(Vec4::ZERO), values, Vec4::splat(absent))
    }

    /// Whether a point may touch within the step, if the bodies close as they do or by a further `fall`.
    pub fn may_bear(&self, lane: usize, step_seconds: f32, fall: f32) -> bool {
        self.of_points(lane, |point| &point.impulse, 0.0).max_element() > 0.0 || {
            let (u, v) = (self.of_points(lane, |point| &point.u, 0.0), self.of_points(lane, |point| &point.v, 0.0));
            let approach = vector(&self.approach, lane);
            let closing = (u * approach.y + v * approach.z + approach.x).min(Vec4::ZERO) * step_seconds;
            (self.of_points(lane, |point| &point.separation, f32::INFINITY) + closing).min_element() < NEAR + fall
        }
    }

    pub fn normal(&self, lane: usize) -> Vec3 {
        vector(&self.normal, lane)
    }

    pub fn depth(&self, lane: usize) -> f32 {
        (-self.of_points(lane, |point| &point.separation, 0.0).min_element()).fmax(0.0)
    }

    /// Whether two faces lie on each other.
    pub fn is_flat(&self, lane: usize) -> bool {
        let (responses, mut span) = (self.responses(lane), 0.0f32);
        let (mut low, mut high) = (f32::MAX, f32::MIN);
        for point in present(&responses).map(|index| &self.point[index]) {
            (low, high) = (low.fmin(point.separation.0[lane]), high.fmax(point.separation.0[lane]));
            span = span.fmax(2.0 * point.u.0[lane].abs().fmax(point.v.0[lane].abs()));
        }
        present(&responses).count() > 2 && high - low < FLAT * span
    }

    pub fn geometry(&self, lane: usize, responses: &Responses, step: &Step) -> ContactGeometry {
        let [normal, tangent] = [&self.normal, &self.tangent].map(|rows| vector(rows, lane).as_dvec3());
        let mut geometry = ContactGeometry {
            normal,
            tangent,
            arms: self.arms.each_ref().map(|rows| vector(rows, lane).as_dvec3()),
            creep_return: DVec2::from(
                self.creep.each_ref().map(|row| f64::from(-row.0[lane] * self.is_held.0[lane] * step.creep_rate)),
            ),
            ..ContactGeometry::default()
        };
        if self.has_surfaces {
            geometry.belt = DVec2::from(self.surfaces.belt.each_ref().map(|row| f64::from(row.0[lane])));
            let left = self.surfaces.most.0[lane] - self.step_impulse.iter().map(|row| row.0[lane]).sum::<f32>();
            geometry.most_load = left.is_finite().then_some(left.fmax(0.0).into());
        }
        for (place, index) in present(responses).enumerate() {
            let point = &self.point[index];
            geometry.offsets[place] =
                tangent * f64::from(point.u.0[lane]) + normal.cross(tangent) * f64::from(point.v.0[lane]);
            geometry.separations[place] = (point.separation.0[lane] + self.at(lane, index, &self.opening)).into();
        }
        geometry
    }

    /// Mutes a lane, and gives its contact between two `parts` with the last step's impulses.
    pub fn hand_over(&mut self, lane: usize, parts: [usize; 2], step: &Step) -> (ContactRows, Impulses, Responses) {
        let (responses, take) = (self.responses(lane), |row: &mut Row| f64::from(std::mem::take(&mut row.0[lane])));
        let [along, across, twist] = self.friction_impulse.each_mut().map(take);
        let mut impulses = Impulses { slide: DVec2::new(along, across), twist, ..Impulses::default() };
        for (place, index) in present(&responses).enumerate() {
            impulses.points[place] = take(&mut self.point[index].impulse);
            self.couplings[entry(index, index)].0[lane] = 0.0;
        }
        self.note_direct_load(lane, &impulses);
        let grip = [&self.friction, &self.radius].map(|row| f64::from(row.0[lane]));
        (
            ContactRows::new(parts, present(&responses).count(), grip, self.geometry(lane, &responses, step)),
            impulses,
            responses,
        )
    }

    pub fn resists_rolling(&self, lane: usize) -> bool {
        self.has_surfaces && self.surfaces.lever.0[lane] > 0.0
    }

    /// Rolling resistance stays in the lanes.
    fn note_direct_load(&mut self, lane: usize, impulses: &Impulses) {
        if self.has_surfaces {
            self.surfaces.direct_load.0[lane] = impulses.points.iter().sum::<f64>() as f32;
        }
    }

    /// Adds a sub-step's impulses to the step's. After the last, the lane keeps a `steady` share of them for the next.
    pub fn take_back(&mut self, lane: usize, responses: &Responses, impulses: &Impulses, steady: Option<f64>) {
        self.note_direct_load(lane, impulses);
        for (index, impulse) in present(responses).zip(impulses.points) {
            self.step_impulse[index].0[lane] += impulse as f32;
            if let Some(share) = steady {
                self.point[index].impulse.0[lane] = (impulse * share) as f32;
                self.couplings[entry(index, index)].0[lane] = responses[index];
            }
        }
        for (row, impulse) in self.friction_impulse.iter_mut().zip(impulses.slide.extend(impulses.twist).to_array()) {
            row.0[lane] = steady.map_or(0.0, |share| (impulse * share) as f32);
        }
    }
}
