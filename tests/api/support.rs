//! A small safe wrapper over the C functions. Its methods panic on any status but `TACTUS_OK`; to test a refusal, call
//! the C function with `world.raw` and use `refused`.

// Each topic uses its own part.
#![allow(dead_code)]

pub use glam::{DVec3, Quat, Vec3, dvec3, vec3};
use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;
pub use std::ptr::{null, null_mut};
pub use tactus::ffi::*;

/// The default step.
pub const H: f64 = 1.0 / 60.0;
pub const G: f64 = 9.81;
pub const MODES: [u32; 3] =
    [TACTUS_SYNC_MODE_SYNCHRONOUS, TACTUS_SYNC_MODE_ASYNCHRONOUS, TACTUS_SYNC_MODE_SYNCHRONOUS_FIXED];

pub fn last_error() -> String {
    unsafe { CStr::from_ptr(tactus_last_error()) }.to_str().unwrap().to_owned()
}

#[track_caller]
pub fn ok(status: TactusStatus) {
    assert_eq!(status, TACTUS_OK, "{}", last_error());
}

/// Checks the status, and that the message has `words` in it.
#[track_caller]
pub fn refused(status: TactusStatus, expected: TactusStatus, words: &str) {
    assert_eq!(status, expected, "{}", last_error());
    assert!(last_error().contains(words), "{:?} lacks {words:?}", last_error());
}

#[track_caller]
pub fn near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// The output of a call that must succeed.
#[track_caller]
pub fn output<T>(call: impl FnOnce(*mut T) -> TactusStatus) -> T {
    let mut value = MaybeUninit::uninit();
    ok(call(value.as_mut_ptr()));
    unsafe { value.assume_init() }
}

/// The output of a call that also takes its size.
#[track_caller]
pub fn sized<T>(call: impl FnOnce(*mut T, usize) -> TactusStatus) -> T {
    output(|value| call(value, size_of::<T>()))
}

/// The output of a call that takes a buffer, its capacity and a count.
#[track_caller]
pub fn list<T: Clone + Default>(call: impl Fn(*mut T, usize, *mut usize) -> TactusStatus) -> Vec<T> {
    let mut items = vec![T::default(); output(|count| call(null_mut(), 0, count))];
    assert_eq!(output(|count| call(items.as_mut_ptr(), items.len(), count)), items.len());
    items
}

pub fn v(x: f32, y: f32, z: f32) -> TactusVec3 {
    TactusVec3 { x, y, z }
}

pub fn p(x: f64, y: f64, z: f64) -> TactusPosition {
    TactusPosition { x, y, z }
}

pub fn at(x: f64, y: f64, z: f64) -> TactusTransform {
    posed(dvec3(x, y, z), Quat::IDENTITY)
}

pub fn posed(position: DVec3, rotation: Quat) -> TactusTransform {
    TactusTransform { position: position.into(), rotation: quat(rotation) }
}

pub fn quat(rotation: Quat) -> TactusQuat {
    let [x, y, z, w] = rotation.to_array();
    TactusQuat { x, y, z, w }
}

pub fn position_of(transform: TactusTransform) -> DVec3 {
    dvec3(transform.position.x, transform.position.y, transform.position.z)
}

pub fn rotation_of(TactusTransform { rotation, .. }: TactusTransform) -> Quat {
    Quat::from_xyzw(rotation.x, rotation.y, rotation.z, rotation.w)
}

/// A world point in the frame of `transform`.
pub fn local(transform: TactusTransform, point: DVec3) -> DVec3 {
    rotation_of(transform).as_dquat().conjugate() * (point - position_of(transform))
}

pub fn solver_def() -> TactusSolverDef {
    sized(|def, size| unsafe { tactus_solver_def_init(def, size) })
}

pub fn body_def(kind: u32, transform: TactusTransform) -> TactusBodyDef {
    TactusBodyDef { kind, transform, ..sized(|def, size| unsafe { tactus_body_def_init(def, size) }) }
}

pub fn collider_def(shape: TactusShapeId) -> TactusColliderDef {
    TactusColliderDef { shape, ..sized(|def, size| unsafe { tactus_collider_def_init(def, size) }) }
}

pub fn query_filter() -> TactusQueryFilter {
    sized(|filter, size| unsafe { tactus_query_filter_init(filter, size) })
}

pub fn sphere(radius: f32) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_sphere_shape(radius, shape) })
}

/// Takes half extents.
pub fn cuboid(x: f32, y: f32, z: f32) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_box_shape(v(x, y, z), shape) })
}

/// A cube with 1 m sides.
pub fn cube() -> TactusShapeId {
    cuboid(0.5, 0.5, 0.5)
}

pub fn capsule(half_height: f32, radius: f32) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_capsule_shape(half_height, radius, shape) })
}

/// A repeatable stream of numbers.
pub struct Random(pub u64);

impl Random {
    /// From 0 up to 1, by Sebastiano Vigna's SplitMix64.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.unit()
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }
}

/// Endless frame times at `fps`, each off by up to the fraction `jitter`.
pub fn frames(fps: f64, jitter: f64) -> impl Iterator<Item = f64> {
    let mut random = Random(fps.to_bits());
    std::iter::repeat_with(move || random.between(1.0 - jitter, 1.0 + jitter) / fps)
}

/// A solver that is not owned: what a hook or another thread gets.
#[derive(Clone, Copy)]
pub struct Solver {
    pub raw: *mut TactusSolver,
}

// Any thread may call a solver.
unsafe impl Send for Solver {}
unsafe impl Sync for Solver {}

type Hook<'a> = Box<dyn FnMut(Solver, u64) + 'a>;

/// Owns a solver and its hooks.
pub struct World<'a> {
    solver: Solver,
    hooks: Vec<*mut Hook<'a>>,
}

impl<'a> World<'a> {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(change: impl FnOnce(&mut TactusSolverDef)) -> Self {
        let mut def = solver_def();
        change(&mut def);
        Self::owning(output(|solver| unsafe { tactus_create_solver(&def, solver) }))
    }

    pub fn owning(raw: *mut TactusSolver) -> Self {
        Self { solver: Solver { raw }, hooks: Vec::new() }
    }

    pub fn in_mode(mode: u32) -> Self {
        Self::with(|def| def.sync_mode = mode)
    }

    /// With no gravity and no sleep.
    pub fn in_space(mode: u32) -> Self {
        Self::with(|def| (def.sync_mode, def.gravity, def.enable_sleep) = (mode, v(0.0, 0.0, 0.0), 0))
    }

    /// `hook` takes the solver and the step's number. A panic in it aborts, so record what it sees and assert later.
    pub fn hook(&mut self, phase: u32, order: i32, hook: impl FnMut(Solver, u64) + 'a) -> TactusHookId {
        unsafe extern "C" fn call(raw: *mut TactusSolver, step: u64, _: f64, hook: *mut c_void) {
            unsafe { (*hook.cast::<Hook>())(Solver { raw }, step) }
        }
        let hook = Box::into_raw(Box::new(Box::new(hook) as Hook));
        self.hooks.push(hook);
        output(|id| unsafe { tactus_add_hook(self.raw, phase, order, Some(call), hook.cast(), id) })
    }
}

impl std::ops::Deref for World<'_> {
    type Target = Solver;

    fn deref(&self) -> &Solver {
        &self.solver
    }
}

impl Drop for World<'_> {
    fn drop(&mut self) {
        record_hash(self.raw);
        ok(tactus_destroy_solver(self.raw));
        self.hooks.drain(..).for_each(|hook| drop(unsafe { Box::from_raw(hook) }));
    }
}

/// Adds a world's last state hash to the file that `TACTUS_HASHES` names, so that two builds can be compared.
fn record_hash(solver: *const TactusSolver) {
    let (Some(path), mut hash) = (std::env::var_os("TACTUS_HASHES"), 0) else { return };
    if unsafe { tactus_get_state_hash(solver, &mut hash) } == TACTUS_OK {
        let line = format!("{} {hash:016x}\n", std::thread::current().name().unwrap_or("-"));
        let mut file = std::fs::File::options().create(true).append(true).open(path).unwrap();
        std::io::Write::write_all(&mut file, line.as_bytes()).unwrap();
    }
}

/// The frame loop.
impl Solver {
    pub fn update(self, frame_seconds: f64) {
        ok(tactus_update(self.raw, frame_seconds));
    }

    pub fn advance(self, frame_seconds: f64) -> u32 {
        output(|steps| unsafe { tactus_advance_clock(self.raw, frame_seconds, steps) })
    }

    pub fn start(self, steps: u32) {
        ok(tactus_start_simulation(self.raw, steps));
    }

    pub fn complete(self) {
        ok(tactus_complete_simulation(self.raw));
    }

    /// Runs and completes `steps` steps.
    pub fn step(self, steps: u32) {
        self.start(steps);
        self.complete();
    }

    pub fn update_kinematics(self) {
        ok(tactus_update_kinematics(self.raw));
    }

    pub fn set_time_scale(self, scale: f64) {
        ok(tactus_set_time_scale(self.raw, scale));
    }

    pub fn time(self) -> TactusTimeInfo {
        sized(|time, size| unsafe { tactus_get_time(self.raw, time, size) })
    }
}

/// Building and writing.
impl Solver {
    pub fn create_body(self, def: &TactusBodyDef) -> TactusBodyId {
        output(|body| unsafe { tactus_create_body(self.raw, def, body) })
    }

    pub fn create_collider(self, body: TactusBodyId, def: &TactusColliderDef) -> TactusColliderId {
        output(|collider| unsafe { tactus_create_collider(self.raw, body, def, collider) })
    }

    /// A body with one collider.
    pub fn add_with(self, body: &TactusBodyDef, collider: &TactusColliderDef) -> TactusBodyId {
        let body = self.create_body(body);
        self.create_collider(body, collider);
        body
    }

    pub fn add(self, kind: u32, shape: TactusShapeId, transform: TactusTransform) -> TactusBodyId {
        self.add_with(&body_def(kind, transform), &collider_def(shape))
    }

    /// A static slab whose top is at y = 0.
    pub fn add_floor(self) -> TactusBodyId {
        self.add(TACTUS_BODY_STATIC, cuboid(100.0, 0.5, 100.0), at(0.0, -0.5, 0.0))
    }

    /// A dynamic 1 m cube of 1 kg.
    pub fn add_crate(self, transform: TactusTransform, linear_velocity: TactusVec3) -> TactusBodyId {
        let def = TactusBodyDef { linear_velocity, mass: 1.0, ..body_def(TACTUS_BODY_DYNAMIC, transform) };
        self.add_with(&def, &collider_def(cube()))
    }

    pub fn destroy_body(self, body: TactusBodyId) {
        ok(tactus_destroy_body(self.raw, body));
    }

    pub fn teleport(self, body: TactusBodyId, transform: TactusTransform) {
        ok(tactus_teleport_body(self.raw, body, transform));
    }

    pub fn move_kinematic(self, body: TactusBodyId, transform: TactusTransform) {
        ok(tactus_move_kinematic(self.raw, body, transform));
    }

    pub fn attach(self, child: TactusBodyId, parent: TactusBodyId, offset: TactusTransform) {
        ok(tactus_attach_body(self.raw, child, parent, offset));
    }

    pub fn ignore(self, a: TactusBodyId, b: TactusBodyId, is_ignored: bool) {
        ok(tactus_ignore_collisions(self.raw, a, b, is_ignored.into()));
    }

    pub fn set_velocity(self, body: TactusBodyId, velocity: TactusVec3) {
        ok(tactus_set_linear_velocity(self.raw, body, velocity));
    }

    pub fn set_spin(self, body: TactusBodyId, spin: TactusVec3) {
        ok(tactus_set_angular_velocity(self.raw, body, spin));
    }

    pub fn apply_force(self, body: TactusBodyId, force: TactusVec3) {
        ok(tactus_apply_force(self.raw, body, force));
    }

    pub fn apply_impulse(self, body: TactusBodyId, impulse: TactusVec3) {
        ok(tactus_apply_impulse(self.raw, body, impulse));
    }
}

/// Reading.
impl Solver {
    pub fn transform(self, body: TactusBodyId) -> TactusTransform {
        output(|transform| unsafe { tactus_get_transform(self.raw, body, transform) })
    }

    pub fn position(self, body: TactusBodyId) -> DVec3 {
        position_of(self.transform(body))
    }

    pub fn drawn(self, body: TactusBodyId) -> TactusTransform {
        output(|transform| unsafe { tactus_get_interpolated_transform(self.raw, body, transform) })
    }

    pub fn velocity(self, body: TactusBodyId) -> Vec3 {
        let velocity = output(|velocity| unsafe { tactus_get_linear_velocity(self.raw, body, velocity) });
        vec3(velocity.x, velocity.y, velocity.z)
    }

    pub fn spin(self, body: TactusBodyId) -> Vec3 {
        let spin = output(|spin| unsafe { tactus_get_angular_velocity(self.raw, body, spin) });
        vec3(spin.x, spin.y, spin.z)
    }

    pub fn activity(self, body: TactusBodyId) -> u32 {
        output(|activity| unsafe { tactus_get_body_activity(self.raw, body, activity) })
    }

    pub fn ray(self, origin: TactusPosition, translation: TactusVec3) -> TactusHit {
        sized(|hit, size| unsafe { tactus_cast_ray(self.raw, origin, translation, null(), hit, size) })
    }

    pub fn filtered_ray(
        self,
        origin: TactusPosition,
        translation: TactusVec3,
        filter: &TactusQueryFilter,
    ) -> TactusHit {
        sized(|hit, size| unsafe { tactus_cast_ray(self.raw, origin, translation, filter, hit, size) })
    }

    /// Empties the queue.
    pub fn events(self) -> Vec<TactusEvent> {
        let poll = || {
            let mut event = TactusEvent::default();
            let count =
                output(|count| unsafe { tactus_poll_events(self.raw, &mut event, size_of_val(&event), 1, count) });
            (count == 1).then_some(event)
        };
        std::iter::from_fn(poll).collect()
    }

    pub fn contacts(self, body: TactusBodyId) -> Vec<TactusContact> {
        let size = size_of::<TactusContact>();
        list(|items, room, count| unsafe { tactus_get_body_contacts(self.raw, body, items, size, room, count) })
    }

    pub fn moved(self) -> Vec<TactusBodyId> {
        list(|items, room, count| unsafe { tactus_poll_moved_bodies(self.raw, items, room, count) })
    }

    pub fn bodies(self) -> Vec<TactusBodyId> {
        list(|items, room, count| unsafe { tactus_get_bodies(self.raw, items, room, count) })
    }

    /// The bits of every body's pose and velocity.
    pub fn bits(self) -> Vec<u64> {
        let numbers = self.bodies().into_iter().flat_map(|body| {
            let (transform, velocity, spin) = (self.transform(body), self.velocity(body), self.spin(body));
            let singles =
                rotation_of(transform).to_array().into_iter().chain(velocity.to_array()).chain(spin.to_array());
            singles.map(f64::from).chain(position_of(transform).to_array())
        });
        numbers.map(f64::to_bits).collect()
    }
}
