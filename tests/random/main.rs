//! Property tests on seeded random input. `TACTUS_SEEDS=1000..9000` tries other seeds.

mod driver;

use driver::forging::{Outcome, forge};
use driver::support::Random;
use driver::{CALL_BYTES, Options, run_sequence};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

fn seeds(count: u64) -> Range<u64> {
    let Ok(range) = std::env::var("TACTUS_SEEDS") else { return 0..count };
    let (first, end) = range.split_once("..").expect("TACTUS_SEEDS is a range such as 100..200");
    first.parse().unwrap()..end.parse().unwrap()
}

fn bytes(seed: u64, count: usize) -> Vec<u8> {
    let mut random = Random(seed);
    (0..count).map(|_| random.below(256) as u8).collect()
}

/// Runs `test` without printing its panic, and gives the place of that, which tells one fault from another.
fn fault_of(test: impl FnOnce() + UnwindSafe) -> Option<String> {
    thread_local!(static PLACE: Cell<Option<String>> = const { Cell::new(None) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| match PLACE.take() {
            Some(_) => PLACE.set(info.location().map(ToString::to_string)),
            None => print(info),
        }));
    });
    PLACE.set(Some(String::new()));
    let has_failed = panic::catch_unwind(test).is_err();
    PLACE.take().filter(|_| has_failed)
}

/// Leaves out every call without which `fails` still holds.
fn shrink(mut calls: Vec<u8>, fails: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    for length in [16, 4, 2, 1, 1, 1].map(|calls| calls * CALL_BYTES) {
        for end in (length..=calls.len()).rev().step_by(length) {
            let shorter = [&calls[..end - length], &calls[end..]].concat();
            if fails(&shorter) {
                calls = shorter;
            }
        }
    }
    calls
}

/// For each fault that `test` finds, prints a short sequence of calls that shows it.
fn check_sequences(count: u64, options: Options, test: fn(&[u8], Options)) {
    let mut faults = BTreeMap::<String, Vec<(usize, u64)>>::new();
    for seed in seeds(count) {
        let length = (20 + seed as usize % 200) * CALL_BYTES;
        if let Some(fault) = fault_of(|| test(&bytes(seed, length), options)) {
            faults.entry(fault).or_default().push((length, seed));
        }
    }
    for (fault, failures) in &mut faults {
        failures.sort_unstable();
        let fails = |calls: &[u8]| fault_of(|| test(calls, options)).as_ref() == Some(fault);
        let shrunk = failures.iter().take(4).map(|&(length, seed)| (shrink(bytes(seed, length), fails), seed));
        let (calls, seed) = shrunk.min_by_key(|(calls, _)| calls.len()).unwrap();
        eprintln!("== {} seeds fail at {fault}; seed {seed} with these calls", failures.len());
        _ = panic::catch_unwind(|| test(&calls, Options { prints_calls: true, ..options }));
    }
    assert!(faults.is_empty());
}

#[test]
fn random_calls_agree_with_the_model() {
    check_sequences(300, Options::default(), |calls, options| _ = run_sequence(calls, options));
}

#[test]
fn extreme_values_never_poison_a_solver_or_show_a_nan() {
    let extreme = Options { is_extreme: true, ..Options::default() };
    check_sequences(200, extreme, |calls, options| _ = run_sequence(calls, options));
}

#[test]
fn random_calls_give_the_same_bits_on_other_threads_and_lanes() {
    check_sequences(60, Options::default(), |calls, options| {
        assert_eq!(run_sequence(calls, options), run_sequence(calls, Options { is_other_machine: true, ..options }));
    });
}

#[test]
fn bodies_outside_rollback_come_through_every_restore() {
    for (count, is_extreme) in [(300, false), (60, true)] {
        let options = Options { is_extreme, has_outside: true, ..Options::default() };
        check_sequences(count, options, |calls, options| _ = run_sequence(calls, options));
    }
}

#[test]
fn awkward_shapes_are_refused_or_work() {
    let cook = |seed: u64| driver::cooking::cook(&bytes(seed, 64));
    let faults: BTreeMap<_, _> = seeds(2000).filter_map(|seed| Some((fault_of(|| cook(seed))?, seed))).collect();
    faults.values().for_each(|&seed| _ = panic::catch_unwind(|| cook(seed)));
    assert!(faults.is_empty(), "a seed for each fault: {faults:?}");
}

#[test]
fn forged_files_are_refused_or_work() {
    let mut counts = BTreeMap::<_, u32>::new();
    for seed in seeds(1500) {
        let outcome = panic::catch_unwind(|| forge(&bytes(seed, 64), |_| {}));
        *counts.entry(outcome.map_err(|_| seed)).or_default() += 1;
    }
    eprintln!("{counts:?}");
    assert!(counts.keys().all(Result::is_ok), "each `Err` is a seed that fails");
    assert!(counts.contains_key(&Ok(Outcome::Refused)) && counts.contains_key(&Ok(Outcome::Used)));
}
