//! Takes the lasting part of a saved solver apart and puts it together again, as `docs/format.md` describes it.

use crate::saved_shapes::file::Parts;
use crate::support::*;
pub use rmpv::Value;

pub fn lasting_of(file: &[u8]) -> Value {
    rmpv::decode::read_value(&mut &Parts::of(file).lasting[..]).unwrap()
}

/// With no caches, and the right checksum.
pub fn file_of(lasting: &Value) -> Vec<u8> {
    let mut parts = Parts { version: 1, kind: 1, lasting: Vec::new(), caches: Vec::new() };
    rmpv::encode::write_value(&mut parts.lasting, lasting).unwrap();
    parts.file()
}

/// What a path such as `world.bodies.0.id` leads to. A key that is not there is added.
pub fn find<'a>(value: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(value, |value, key| {
        if value.is_nil() {
            *value = Value::Map(Vec::new());
        }
        match value {
            Value::Array(items) => &mut items[key.parse::<usize>().unwrap()],
            Value::Map(entries) => {
                let place = entries.iter().position(|entry| entry.0.as_str() == Some(key)).unwrap_or(entries.len());
                entries.extend((place == entries.len()).then(|| (key.into(), Value::Nil)));
                &mut entries[place].1
            }
            other => panic!("{other} has no `{key}`"),
        }
    })
}

pub fn edited(file: &[u8], edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut lasting = lasting_of(file);
    edit(&mut lasting);
    file_of(&lasting)
}

pub fn try_load(bytes: &[u8]) -> Result<World<'static>, TactusStatus> {
    let mut solver = null_mut();
    let def = TactusSolverDef { thread_count: 1, ..solver_def() };
    match unsafe { tactus_load_solver(bytes.as_ptr().cast(), bytes.len(), &def, &mut solver) } {
        TACTUS_OK => Ok(World::owning(solver)),
        status => {
            assert!(solver.is_null());
            Err(status)
        }
    }
}
