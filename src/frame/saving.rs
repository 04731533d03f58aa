//! Saving a solver, and loading one.

use super::caches;
use super::frame_loop::FrameLoop;
use super::run::{Checkpoint, Work};
use super::solver::{Machine, Solver};
use super::state::State;
use crate::api::shapes::SharedShape;
use crate::api::{LoadDef, SolverDef, TactusSolverDef};
use crate::base::{Error, Result, memory, to_seconds};
use crate::saved::envelope::{Kind, Opened, damaged, decode, encode, wrap};
use crate::saved::shapes::{SavedShapes, ShapeTable};
use crate::saved::world::{Fields, SavedWorld, Way};
use serde::{Deserialize, Serialize};

/// The fields of a solver's definition that belong to the process.
const OF_THE_PROCESS: [&str; 2] = ["thread_count", "max_simd_level"];

/// The most that one waiting write adds to the simulation, before pairs are found.
const WRITE_BYTES: usize = 2048;

/// The lasting part.
#[derive(Serialize, Deserialize)]
struct Lasting<'a> {
    #[serde(borrow)]
    shapes: SavedShapes<'a>,
    world: SavedWorld,
}

/// What a load with caches needs of it.
#[derive(Deserialize)]
struct OnlyShapes<'a> {
    #[serde(borrow)]
    shapes: SavedShapes<'a>,
}

impl FrameLoop<'_> {
    /// No step may be running.
    pub fn save(&self, omitted: &[SharedShape], has_caches: bool) -> Vec<u8> {
        let (state, mut home) = (self.solver.read(), self.solver.home.lock());
        let mut shapes = ShapeTable::new(omitted);
        // `describe` applies the waiting writes to a copy of the simulation, which has its journals.
        let (logs, writes) = (self.solver.timeline.lock().bytes_since(0), state.scene.store.waiting_write_count());
        memory::need(memory::total([(home.work().kept_bytes() + logs, 2), (writes, WRITE_BYTES)]));
        let world = describe(&self.solver.def(&state), &state, home.work(), &mut shapes);
        let caches = has_caches.then(|| caches::write(&state, home.work(), &mut shapes));
        let lasting = encode(&Lasting { shapes: shapes.describe(), world });
        wrap(Kind::Solver, &lasting, caches.as_deref())
    }
}

fn describe(def: &SolverDef, state: &State, work: &Work, shapes: &mut ShapeTable) -> SavedWorld {
    let prospect = work.foresee(state.scene.store.waiting_commands(), to_seconds(state.clock.step()));
    let (def, clock) =
        (Fields::whole(TactusSolverDef::from(def), &OF_THE_PROCESS), state.clock.describe(state.display.shown()));
    let mut world = SavedWorld { def, clock, ..SavedWorld::default() };
    state.scene.describe(&prospect, state.clock.epoch(), &mut |shape| shapes.index(shape), &mut world);
    world.share_defaults(Way::Saving);
    world
}

/// All of a loaded solver but what belongs to the process.
pub(crate) struct Loaded {
    /// Of its ids.
    pub owner: u16,
    state: Box<State>,
    /// None if the first step is to make it.
    simulation: Option<Checkpoint>,
}

impl Loaded {
    /// `supplied` has the shapes that were left out.
    pub fn new(bytes: &[u8], supplied: &[SharedShape], how: &LoadDef) -> Result<Self> {
        let opened = Opened::new(Kind::Solver, bytes)?;
        let (image, cooked) = opened.caches().filter(|_| !how.skip_caches).map(caches::split).transpose()?.unzip();
        if let Some(image) = image {
            let shapes = decode::<OnlyShapes>(opened.lasting)?.shapes.load(cooked, supplied, how.require_caches)?;
            match caches::read(image, &shapes) {
                Ok((mut state, simulation)) => {
                    state.scene.drawing.mark_all_moved();
                    return Ok(Self { owner: state.scene.store.owner(), state, simulation: Some(simulation) });
                }
                Err(flaw) if how.require_caches => return Err(damaged(format_args!("in the caches, {}", flaw.0))),
                Err(_) => {}
            }
        } else if how.require_caches {
            return Err(Error::argument("`bytes` have no caches, or those of another build of the library"));
        }
        let Lasting { shapes, mut world } = decode(opened.lasting)?;
        let shapes = shapes.load(cooked, supplied, false)?;
        world.share_defaults(Way::Loading);
        let state = rebuild(&world, &shapes).map_err(|error| damaged(error.message))?;
        Ok(Self { owner: world.ids.owner, state, simulation: None })
    }

    /// Hooks are not saved, so their ids have an owner of their own.
    pub fn into_solver(self, hook_owner: u16, machine: Machine) -> Box<Solver> {
        let solver = Solver::new(hook_owner, self.state, machine);
        self.simulation.into_iter().for_each(|simulation| solver.home.lock().work().adopt(simulation));
        solver
    }
}

/// The simulation is made by the writes that this leaves for the first step.
fn rebuild(world: &SavedWorld, shapes: &[SharedShape]) -> Result<Box<State>> {
    memory::need(world.bytes_to_rebuild());
    let mut state = State::new(world.ids.owner, &world.def.raw.checked("def")?);
    state.clock.rebuild(&world.clock)?;
    state.display.resume(&state.clock, state.mode, world.clock.display_time);
    state.scene.rebuild(world, shapes, state.clock.epoch(), state.clock.step())?;
    state.show_same_instant();
    Ok(state)
}
