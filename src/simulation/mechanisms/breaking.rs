//! A breakable joint gives what it can bear in a step, and then nothing. Its reaction is what it was asked for.

use super::joint::JointRows;
use super::linkage::Linkage;
use super::row::Status;
use crate::exchange::share_borne;
use crate::math::Real;
use glam::DVec3;

/// Solves in one push for joints that break. In the last, all that are overloaded do.
const MAX_ROUNDS: usize = 8;
/// Joints break together if each bears at most this many times the share of its load that the weakest does.
const TOGETHER: f64 = 1.05;

impl Linkage {
    /// Breaks the most overloaded joints first, since that may relieve the others.
    pub(super) fn break_overloaded(&mut self) {
        for round in 1..=MAX_ROUNDS {
            let rows = &mut self.network.rows;
            let share_of = |joint: &JointRows, rows: &[_]| match joint.is_broken || joint.bearable == [f64::INFINITY; 2]
            {
                true => 1.0,
                false => share_borne(joint.total, joint.impulse(&self.laws, rows), joint.bearable),
            };
            let least = self.joints.iter().map(|joint| share_of(joint, rows)).fold(1.0, f64::fmin);
            if least == 1.0 {
                return;
            }
            for joint in &mut self.joints {
                let share = share_of(joint, rows);
                if share < 1.0 && (share <= TOGETHER * least || round == MAX_ROUNDS) {
                    let impulse = joint.impulse(&self.laws, rows);
                    joint.total = [0, 1].map(|at| joint.total[at] + impulse[at]);
                    joint.is_broken = true;
                    for row in &mut rows[joint.rows.clone()] {
                        (row.least, row.most, row.status) = (row.impulse * share, row.impulse * share, Status::AtLeast);
                    }
                }
            }
            self.network.is_factorised = false;
            self.network.solve(&self.plan);
        }
    }

    /// Adds a sub-step's impulses to the step's.
    pub(super) fn book_impulses(&mut self) {
        let rows = &mut self.network.rows;
        for joint in &mut self.joints {
            let impulse = if joint.is_broken { [DVec3::ZERO; 2] } else { joint.impulse(&self.laws, rows) };
            joint.total = [0, 1].map(|at| joint.total[at] + impulse[at]);
            if joint.is_broken {
                rows[joint.rows.clone()]
                    .iter_mut()
                    .for_each(|row| (row.least, row.most, row.impulse) = (0.0, 0.0, 0.0));
            }
        }
    }
}
