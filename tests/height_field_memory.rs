//! Counts the bytes of height fields through the allocator hook. That sees the whole process, so this test has its own.

#[path = "api/support.rs"]
mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use support::*;

const SIDE: usize = 513;
const CELLS: usize = (SIDE - 1) * (SIDE - 1);

static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

unsafe extern "C" fn allocate(size: usize, alignment: usize, _: *mut c_void) -> *mut c_void {
    PEAK.fetch_max(HELD.fetch_add(size as isize, Relaxed) + size as isize, Relaxed);
    unsafe { System.alloc(Layout::from_size_align_unchecked(size, alignment)).cast() }
}

unsafe extern "C" fn deallocate(block: *mut c_void, size: usize, alignment: usize, _: *mut c_void) {
    HELD.fetch_sub(size as isize, Relaxed);
    unsafe { System.dealloc(block.cast(), Layout::from_size_align_unchecked(size, alignment)) }
}

/// The bytes a sample that a field with holes keeps, and the most that it has while cooking. Runs of `run` triangles
/// have one of `material_count` materials.
fn bytes_a_sample(material_count: usize, run: usize) -> [f64; 2] {
    let heights: Vec<f32> = (0..SIDE * SIDE).map(|at| 30.0 * (0.01 * at as f32).sin()).collect();
    let holes: Vec<u8> = (0..CELLS).map(|cell| u8::from(cell % 97 == 0)).collect();
    let materials = vec![TactusMaterial { friction: 0.5, restitution: 0.0 }; material_count];
    let indices: Vec<u16> = (0..2 * CELLS).map(|part| (part / run % material_count.max(1)) as u16).collect();
    let mut def: TactusHeightFieldDef = sized(|def, size| unsafe { tactus_height_field_def_init(def, size) });
    (def.column_count, def.row_count, def.heights, def.holes) =
        (SIDE as u32, SIDE as u32, heights.as_ptr(), holes.as_ptr());
    if material_count > 0 {
        (def.materials, def.material_count, def.material_indices) =
            (materials.as_ptr(), material_count, indices.as_ptr());
    }
    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    let shape = output(|shape| unsafe { tactus_create_height_field_shape(&def, shape) });
    let bytes = [&HELD, &PEAK].map(|count| (count.load(Relaxed) - before) as f64 / (SIDE * SIDE) as f64);
    ok(tactus_release_shape(shape));
    bytes
}

#[test]
fn a_height_field_takes_under_six_bytes_a_sample_even_while_cooking() {
    ok(unsafe { tactus_set_allocator(Some(allocate), Some(deallocate), null_mut()) });
    for (material_count, run, most) in [(0, 1, 5.0), (4, 1, 5.5), (16, 1, 6.0), (256, 2, 6.0)] {
        let [kept, peak] = bytes_a_sample(material_count, run);
        println!("{material_count} materials: {kept:.2} bytes kept, {peak:.2} at the peak");
        assert!(4.0 < kept && peak < most, "{material_count} materials: {kept}, {peak}");
    }
}
