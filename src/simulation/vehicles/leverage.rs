//! How a touch moves with a body, and how an impulse there moves the body.

use glam::{Mat3A, Vec3A};

/// A velocity, or a small move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Twist {
    pub linear: Vec3A,
    pub angular: Vec3A,
}

/// Inverse, and in the world's axes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Inertia {
    pub linear: Vec3A,
    pub angular: Mat3A,
}

/// The solver's bodies, by slot.
pub(crate) trait Bodies {
    fn velocity(&self, slot: u32) -> Twist;
    fn set_velocity(&mut self, slot: u32, velocity: Twist);
    /// Since the step began.
    fn movement(&self, slot: u32) -> Twist;
    fn inverse_inertia(&self, slot: u32) -> Inertia;
}

/// `J` and `M⁻¹ Jᵀ` for three axes at one point. Each has a linear half and an angular one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leverage {
    jacobian: [Mat3A; 2],
    response: [Mat3A; 2],
}

impl Leverage {
    #[inline]
    pub fn new(axes: &Mat3A, arm: Vec3A, inertia: &Inertia) -> Self {
        let each = |column: &dyn Fn(Vec3A) -> Vec3A| {
            Mat3A::from_cols(column(axes.x_axis), column(axes.y_axis), column(axes.z_axis))
        };
        let (levers, shifts) = (each(&|axis| arm.cross(axis)), each(&|axis| axis * inertia.linear));
        Self { jacobian: [axes.transpose(), levers.transpose()], response: [shifts, inertia.angular * levers] }
    }

    #[inline]
    pub fn along_axes(&self, vector: Vec3A) -> Vec3A {
        self.jacobian[0] * vector
    }

    /// Along the three axes.
    #[inline]
    pub fn at_point(&self, twist: Twist) -> Vec3A {
        self.jacobian[0] * twist.linear + self.jacobian[1] * twist.angular
    }

    #[inline]
    pub fn apply(&self, velocity: &mut Twist, impulse: Vec3A) {
        velocity.linear += self.response[0] * impulse;
        velocity.angular += self.response[1] * impulse;
    }

    /// `J M⁻¹ Jᵀ`.
    #[inline]
    pub fn own_response(&self) -> Mat3A {
        self.jacobian[0] * self.response[0] + self.jacobian[1] * self.response[1]
    }
}
