//! A world that is saved at any frame goes on with the same bits in a new process. Without its caches it loses nothing,
//! and what was at rest stays so.

mod game;
mod rest;

use crate::readings::*;
use crate::support::*;
use crate::verdict::{Law, Verdict};
pub use game::Game;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

const STEPS: u64 = 600;
/// Has the test's own program take over this game, from the bytes on its input.
const GAME: &str = "TACTUS_SAVED_GAME";
const ANSWER: &str = "the last hash is ";

pub fn make(random: &mut Random) -> Game {
    Game::new((random.unit() * (1u64 << 48) as f64) as u64)
}

/// Up to where it is saved. In asynchronous mode, steps are then running.
pub fn begin(game: &Game) -> World<'static> {
    let world = game.build();
    for frame in 0..game.frame {
        game.write(*world, frame, u32::MAX);
        game.update(*world, frame);
    }
    if game.is_mid_frame {
        game.write(*world, game.frame, u32::MAX);
    }
    world
}

/// From there on, and gives the state hash at the end.
pub fn finish(game: &Game, world: Solver) -> u64 {
    let last = world.time().completed_steps + STEPS;
    for frame in (game.frame..).take_while(|_| world.time().completed_steps < last) {
        if frame > game.frame || !game.is_mid_frame {
            game.write(world, frame, u32::MAX);
        }
        game.update(world, frame);
        world.events();
    }
    world.complete();
    output(|hash| unsafe { tactus_get_state_hash(world.raw, hash) })
}

/// Returns whether this is the new process of another's test, which then has its answer.
pub fn take_over() -> bool {
    let Ok(seed) = std::env::var(GAME) else { return false };
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).unwrap();
    let def = TactusSolverDef { thread_count: 2, max_simd_level: TACTUS_SIMD_LEVEL_BASELINE, ..solver_def() };
    println!("{ANSWER}{}.", finish(&Game::new(seed.parse().unwrap()), *load_with(&bytes, &def, &load_def())));
    true
}

fn finish_in_new_process(game: &Game, bytes: &[u8]) -> u64 {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "saves", "--nocapture"]).env(GAME, game.seed.to_string());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(bytes).unwrap();
    let output = child.wait_with_output().unwrap();
    let [text, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let answer = text.split_once(ANSWER).and_then(|(_, rest)| rest.split_once('.')?.0.parse().ok());
    answer.unwrap_or_else(|| panic!("the new process fails: {errors}"))
}

pub fn judge(game: &Game) -> Verdict {
    let (mut verdict, world, twin) = (Verdict::default(), begin(game), begin(game));
    let bytes = save(*world);
    // What the host reads of running steps, and so what it does, depends on when they complete.
    twin.complete();
    let copy = load_with(&bytes, &solver_def(), &TactusLoadDef { skip_caches: 1, ..load_def() });
    if let Some(loss) = difference(&readings(*world, &[]), &readings(*copy, &[])) {
        verdict.fail(Law::Forgotten, loss);
    }
    let (unsaved, saved, loaded) = (finish(game, *twin), finish(game, *world), finish_in_new_process(game, &bytes));
    for (hash, whose) in [(saved, "the one that was saved"), (loaded, "the one that was loaded")] {
        if hash != unsaved {
            verdict.fail(Law::Restored, format!("{STEPS} steps on, {whose} differs from one that was neither"));
        }
    }
    rest::judge(game, *copy, &mut verdict);
    verdict
}
