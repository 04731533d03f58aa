//! The stated limits, all far above what games bring. Calls past them are refused. Shapes have their own.

/// Solvers alive at once.
pub(crate) const MAX_SOLVERS: usize = 65_535;
/// Bodies, colliders, joints or hooks in one solver, and shapes in the process.
pub(crate) const MAX_OBJECTS: usize = 1 << 24;
/// Items in one array argument.
pub(crate) const MAX_ARRAY_LENGTH: usize = 1 << 28;
/// Of a saved solver or shape.
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 36;
pub(crate) const MAX_OBSERVERS: usize = 65_536;
pub(crate) const MAX_EVENTS: u32 = 1 << 24;
/// Attachments between a body and the root of its chain.
pub(crate) const MAX_CHAIN_DEPTH: u32 = 4096;
/// In one ragdoll.
pub(crate) const MAX_BONES: usize = 1024;
/// Of one vehicle: its wheels, its forward gears, and the samples of its torque curve.
pub(crate) const MAX_WHEELS: usize = 64;
pub(crate) const MAX_GEARS: usize = 32;
pub(crate) const MAX_CURVE_SAMPLES: usize = 256;
/// Of a decomposition, and the voxels along its mesh's longest side.
pub(crate) const MAX_PIECES: u32 = 128;
pub(crate) const MIN_RESOLUTION: u32 = 8;
pub(crate) const MAX_RESOLUTION: u32 = 128;
/// Bytes in a sized struct, of this version or any later one.
pub(crate) const MAX_STRUCT_SIZE: usize = 4096;

/// Metres from the origin along each axis; also the length of a ray.
pub(crate) const MAX_COORDINATE: f64 = 1e9;
/// Metres along each axis from a body to its collider, its centre of mass or an attachment.
pub(crate) const MAX_OFFSET: f64 = 1e6;
/// m/s along each axis.
pub(crate) const MAX_SPEED: f64 = 1e5;
/// rad/s about each axis.
pub(crate) const MAX_SPIN: f64 = 1e5;
/// m/s² along each axis.
pub(crate) const MAX_GRAVITY: f64 = 1e5;
/// Each component of a force, a torque or an impulse.
pub(crate) const MAX_LOAD: f64 = 1e18;
/// N s/m², and metres, of an explosion.
pub(crate) const MAX_BLAST_IMPULSE: f64 = 1e12;
pub(crate) const MIN_BLAST_RADIUS: f64 = 1e-3;
/// Kilograms.
pub(crate) const MIN_MASS: f64 = 1e-9;
pub(crate) const MAX_MASS: f64 = 1e15;
/// kg m², about each principal axis.
pub(crate) const MIN_INERTIA: f64 = 1e-18;
pub(crate) const MAX_INERTIA: f64 = 1e27;
/// kg/m³.
pub(crate) const MAX_DENSITY: f64 = 1e9;
/// Friction, damping, and the scales of gravity and of time.
pub(crate) const MAX_COEFFICIENT: f64 = 1e6;
/// Metres of contact margin or allowed penetration.
pub(crate) const MAX_MARGIN: f64 = 10.0;
/// Metres.
pub(crate) const MIN_CHARACTER_RADIUS: f64 = 0.01;
/// Metres of a character's height, step height and snap distance.
pub(crate) const MAX_CHARACTER_SIZE: f64 = 1e3;
/// Metres along each axis in one call.
pub(crate) const MAX_CHARACTER_MOVE: f64 = 1e4;
/// Metres of a wheel's radius, width and travel. The most is also how far it may be from its body, along each axis.
pub(crate) const MIN_WHEEL_SIZE: f64 = 1e-3;
pub(crate) const MAX_WHEEL_SIZE: f64 = 1e3;
/// Radians: the narrowest cone that can limit a swing.
pub(crate) const MIN_SWING: f32 = 1e-3;
/// kg/m².
pub(crate) const MIN_CLOTH_DENSITY: f64 = 1e-5;
/// m/N for stretch and shear, and 1/(N m) for bending.
pub(crate) const MAX_COMPLIANCE: f64 = 1e12;
/// A cloth's sub-steps in a second.
pub(crate) const MAX_CLOTH_RATE: f64 = 1e5;
/// Times that rate, for a cloth under strain.
pub(crate) const MAX_SUB_STEP_SCALE: f64 = 64.0;
/// A rotation whose length is within this of 1 is normalised.
pub(crate) const ROTATION_TOLERANCE: f32 = 0.1;

pub(crate) const MIN_STEP_SECONDS: f64 = 1e-5;
pub(crate) const MAX_STEP_SECONDS: f64 = 10.0;
/// Any other span of time.
pub(crate) const MAX_SECONDS: f64 = 1e9;
pub(crate) const MAX_STEPS_PER_CALL: u32 = 100_000;
/// Sub-steps in a step, and passes over the joints in a sub-step.
pub(crate) const MAX_ITERATIONS: u32 = 256;
/// That can be asked for; a step uses no more than `jobs::MAX_THREADS`.
pub(crate) const MAX_THREADS: u32 = 1024;

/// The fewest bytes of a worker's stack. Steps need far less, but it also runs the host's callbacks.
pub(crate) const WORKER_STACK: usize = 2 << 20;
