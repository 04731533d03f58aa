//! Runs a family's seeds on all threads, and shrinks the scenes that fail.

use crate::report::{self, Outcome};
use crate::scene::Scene;
use crate::simulation::IS_TRACED;
use crate::support::Random;
use crate::verdict::{Law, Verdict};
use std::fmt::Display;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Mutex;
use std::time::Instant;
use std::{panic, thread};

/// How many of a family's failing scenes are printed, how many of those are shrunk, and the runs that each may take.
const PRINTED_SCENES: usize = 10;
const SHRUNK_SCENES: usize = 2;
const SHRINKING_RUNS: u32 = 24;
/// A scene with no more props is small enough.
const FEW_PROPS: usize = 3;

/// What the runner and the report need of a scene.
pub trait Case: Display + RefUnwindSafe + Sized {
    fn prop_count(&self) -> usize;

    /// The scene with some props left out, if it can do without them.
    fn without(&self, _props: Range<usize>) -> Option<Self> {
        None
    }

    /// The variables that a rerun needs besides the seed, each followed by a space.
    fn environment(&self) -> String;
}

pub struct Family<S = Scene> {
    /// That of its test.
    pub name: &'static str,
    /// How many seeds run by default.
    pub slice: u64,
    pub make: fn(&mut Random) -> S,
    pub judge: fn(&S) -> Verdict,
}

impl<S: Case> Family<S> {
    pub fn run(&self) {
        let start = Instant::now();
        let outcomes = self.outcomes();
        let mut text = String::new();
        for (i, (outcome, law)) in report::examples(&outcomes, PRINTED_SCENES).into_iter().enumerate() {
            let (mut scene, mut verdict) = (self.scene(outcome.seed), outcome.verdict.clone());
            // A trace is of the whole scene alone.
            if i < SHRUNK_SCENES && scene.prop_count() > FEW_PROPS && !*IS_TRACED {
                self.shrink(&mut scene, &mut verdict, law);
            }
            text += &report::block(self.name, outcome, &scene, &verdict);
        }
        report::print(&(text + &report::summary(self.name, &outcomes, start.elapsed())));
        assert!(report::has_passed(&outcomes), "{} breaks a law", self.name);
    }

    fn seeds(&self) -> Range<u64> {
        let Ok(range) = std::env::var("TACTUS_SEEDS") else { return 0..self.slice };
        let (first, end) = range.split_once("..").expect("TACTUS_SEEDS is a range such as 100..200");
        first.parse().unwrap()..end.parse().unwrap()
    }

    /// The name is mixed in so that two families do not draw the same props.
    pub fn scene(&self, seed: u64) -> S {
        let salt = self.name.bytes().fold(0, |salt: u64, byte| salt.rotate_left(8) ^ u64::from(byte));
        (self.make)(&mut Random(seed ^ salt))
    }

    fn verdict(&self, scene: &S) -> Verdict {
        panic::catch_unwind(|| (self.judge)(scene)).unwrap_or_else(|panic| {
            let mut verdict = Verdict::default();
            verdict.fail(Law::Error, panic.downcast_ref::<String>().cloned().unwrap_or_else(|| "a panic".into()));
            verdict
        })
    }

    /// In the order of their seeds.
    fn outcomes(&self) -> Vec<Outcome> {
        let seeds = Mutex::new(self.seeds());
        let run = |seed| {
            let scene = self.scene(seed);
            Outcome { seed, props: scene.prop_count(), verdict: self.verdict(&scene) }
        };
        let work = || std::iter::from_fn(|| seeds.lock().unwrap().next()).map(run).collect::<Vec<_>>();
        let threads = if *IS_TRACED { 1 } else { thread::available_parallelism().map_or(1, usize::from) };
        let mut outcomes: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
            work().into_iter().chain(workers.into_iter().flat_map(|worker| worker.join().unwrap())).collect()
        });
        outcomes.sort_by_key(|outcome| outcome.seed);
        outcomes
    }

    /// Drops ever shorter runs of props, as long as `law` stays broken.
    fn shrink(&self, scene: &mut S, verdict: &mut Verdict, law: Law) {
        let (mut first, mut length) = (0, scene.prop_count().div_ceil(2));
        for _ in 0..SHRINKING_RUNS {
            if first >= scene.prop_count() {
                (first, length) = (0, length / 2);
            }
            length = length.min(scene.prop_count() - 1);
            if length == 0 {
                return;
            }
            let Some(smaller) = scene.without(first..scene.prop_count().min(first + length)) else { return };
            match self.verdict(&smaller) {
                found if found.breaks(law) => (*scene, *verdict) = (smaller, found),
                _ => first += length,
            }
        }
    }
}
