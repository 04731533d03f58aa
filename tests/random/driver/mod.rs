//! Runs a sequence of calls, chosen by some bytes, on a solver and on a simple model of one, and panics where they
//! disagree. The property tests and the fuzzers share it.

/// Makes a call on the solver, and notes it for the report of a failure.
macro_rules! call {
    ($run:expr, $function:ident($($argument:expr),* $(,)?)) => {
        call!(@bind $run, $function, [], $($argument,)*)
    };
    (@bind $run:expr, $function:ident, [$($bound:ident)*], $next:expr, $($rest:expr,)*) => {{
        let argument = $next;
        call!(@bind $run, $function, [$($bound)* argument], $($rest,)*)
    }};
    (@bind $run:expr, $function:ident, [$($bound:ident)*],) => {{
        if $run.options.prints_calls {
            eprintln!("{}{:x?}", stringify!($function), ($(&$bound,)*));
        }
        #[allow(unused_unsafe)]
        unsafe { $function($run.world.raw, $($bound),*) }
    }};
}

mod bodies;
mod checks;
mod cloth;
pub mod cooking;
mod dice;
pub mod forging;
mod frames;
mod model;
mod outside;
mod parts;
mod pieces;
mod queries;
#[path = "../../api/saving/readings.rs"]
mod readings;
mod rollback;
#[allow(dead_code)]
#[path = "../../api/saved_shapes/parts.rs"]
mod saved_parts;
mod saving;
mod seats;
#[path = "../../api/support.rs"]
pub mod support;
mod vehicles;
mod volumes;

use dice::Dice;
use model::Model;
use std::hash::{DefaultHasher, Hasher};
use support::*;

/// Each call takes this many bytes, so that one can be cut out of a sequence and leave the rest alone.
pub const CALL_BYTES: usize = 8;

/// Only the first two may make a difference to the results.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub is_extreme: bool,
    /// Some bodies are outside rollback, so that no replay is as the first run was.
    pub has_outside: bool,
    /// Uses several threads and the narrowest SIMD level.
    pub is_other_machine: bool,
    pub prints_calls: bool,
}

type Call = fn(&mut Run, &mut Dice);

/// The writes, each with its weight. They are allowed in a before-step hook too.
const WRITES: &[(usize, Call)] = &[
    (20, Run::create_body),
    (7, Run::destroy_body),
    (10, Run::set_kind),
    (7, Run::set_enabled),
    (5, Run::set_body_def),
    (10, Run::teleport),
    (12, Run::move_kinematic),
    (8, Run::set_velocity),
    (5, Run::push),
    (4, Run::sleep_or_wake),
    (3, Run::set_mass),
    (14, Run::attach),
    (3, Run::detach),
    (7, Run::create_collider),
    (6, Run::change_collider),
    (3, Run::destroy_collider),
    (4, Run::batch),
    (5, Run::split),
    (5, Run::ignore),
    (6, Run::grip),
    (8, Run::change_volume),
    (3, Run::explode),
    (7, Run::create_joint),
    (5, Run::change_joint),
    (3, Run::create_character),
    (8, Run::move_character),
    (6, Run::seat),
    (2, Run::create_ragdoll),
    (3, Run::change_ragdoll),
    (6, Run::create_vehicle),
    (6, Run::drive),
    (4, Run::change_vehicle),
    (2, Run::create_cloth),
    (6, Run::change_cloth),
    (2, Run::set_observers),
    (3, Run::shift_origin),
    (3, Run::query),
];

const FRAME_CALLS: &[(usize, Call)] = &[
    (30, Run::update),
    (14, Run::start),
    (6, Run::complete),
    (4, Run::update_kinematics),
    (6, Run::change_settings),
    (6, Run::update_with_hook),
    (3, Run::settle),
    (1, Run::pause_long),
];

const ROLLBACK_CALLS: &[(usize, Call)] =
    &[(2, Run::take_snapshot), (1, Run::restore_snapshot), (3, Run::replay), (5, Run::save_and_load)];

struct Run {
    world: Solver,
    owner: World<'static>,
    options: Options,
    model: Model,
    saved: Vec<rollback::Saved>,
    /// Released at the end.
    shapes: Vec<TactusShapeId>,
    /// Of all that was read.
    digest: DefaultHasher,
}

fn machine(options: Options) -> TactusSolverDef {
    let (thread_count, max_simd_level) =
        if options.is_other_machine { (3, TACTUS_SIMD_LEVEL_BASELINE) } else { (1, TACTUS_SIMD_LEVEL_AUTOMATIC) };
    TactusSolverDef { thread_count, max_simd_level, ..solver_def() }
}

/// Gives a digest of every state and event on the way.
pub fn run_sequence(bytes: &[u8], options: Options) -> u64 {
    run_sequence_then(bytes, options, |_| {})
}

/// `last` is given the solver after the last call.
fn run_sequence_then(bytes: &[u8], options: Options, last: impl FnOnce(Solver)) -> u64 {
    let world = World::with(|def| *def = TactusSolverDef { sleep_seconds: 0.05, ..machine(options) });
    let floor = cuboid(20.0, 0.5, 20.0);
    let ground = world.add(TACTUS_BODY_STATIC, floor, at(0.0, -2.5, 0.0));
    let model = Model::new(ground);
    let mut run = Run {
        world: *world,
        owner: world,
        options,
        model,
        saved: Vec::new(),
        shapes: vec![floor],
        digest: DefaultHasher::new(),
    };
    for bytes in bytes.chunks_exact(CALL_BYTES) {
        run.make_one_of(&[WRITES, FRAME_CALLS, ROLLBACK_CALLS], &mut Dice::new(bytes, options.is_extreme));
    }
    last(run.world);
    run.finish();
    run.shapes.iter().for_each(|&shape| ok(tactus_release_shape(shape)));
    run.digest.finish()
}

impl Run {
    fn make_one_of(&mut self, tables: &[&[(usize, Call)]], dice: &mut Dice) {
        let calls = || tables.iter().copied().flatten().flat_map(|&(weight, call)| std::iter::repeat_n(call, weight));
        let call = calls().nth(dice.below(calls().count())).unwrap();
        call(self, dice);
        self.check();
    }
}

/// Holds a call's status against the model's verdict, and returns whether it succeeded.
#[track_caller]
fn expect(status: TactusStatus, is_allowed: bool) -> bool {
    if is_allowed {
        ok(status);
    } else {
        assert!(!cooking::accepted(status), "the call should have been refused");
    }
    is_allowed
}
