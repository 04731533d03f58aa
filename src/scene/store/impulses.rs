//! Impulses, which act at once and so need nothing kept but their command.

use super::{Drive, Store};
use crate::base::limits::MAX_OFFSET;
use crate::base::{BodyIndex, Error, Result};
use crate::exchange::{Activity, Write};
use glam::{DVec3, Vec3};

/// A force and a torque, or their impulses, in world axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Load {
    pub linear: Vec3,
    pub angular: Vec3,
    /// Where `linear` acts; none is the centre of mass.
    pub point: Option<DVec3>,
}

impl Store {
    pub fn apply_impulse(&mut self, body: BodyIndex, load: &Load) -> Result<()> {
        let (linear, angular) = self.about_centre(body, load)?;
        if linear != Vec3::ZERO || angular != Vec3::ZERO {
            self.send_mass_if_stale(body);
            self.send(Write::Impulse { body, linear, angular });
            self.expect_activity(body, Activity::Awake);
        }
        Ok(())
    }

    /// Does nothing to a body that is not dynamic.
    pub(in crate::scene) fn blast(&mut self, body: BodyIndex, impulses: [Vec3; 2], max_speed: f32) {
        if self.drive(body) == Drive::Dynamic && impulses != [Vec3::ZERO; 2] && max_speed > 0.0 {
            self.send_mass_if_stale(body);
            self.send(Write::Blast { body, impulses, max_speed });
            self.expect_activity(body, Activity::Awake);
        }
    }

    pub(in crate::scene) fn shove(&mut self, character: BodyIndex, velocity: Vec3) {
        self.send(Write::Shove { body: character, velocity });
    }

    /// The linear and the angular part of a load on a dynamic body, once it is moved to the centre of mass.
    pub(in crate::scene) fn about_centre(&self, body: BodyIndex, load: &Load) -> Result<(Vec3, Vec3)> {
        self.require_dynamic(body)?;
        let Some(point) = load.point else { return Ok((load.linear, load.angular)) };
        let arm = point - self.pose(body).transform_point(self.balance(body).centre);
        if arm.abs().max_element() > MAX_OFFSET {
            return Err(Error::argument(format!("`point` is more than {MAX_OFFSET:e} m from the body")));
        }
        Ok((load.linear, load.angular + arm.as_vec3().cross(load.linear)))
    }
}
