//! The host's memory: the only place where its pointers are followed.

use crate::api::record::{Def, Growable};
use crate::base::limits::{MAX_ARRAY_LENGTH, MAX_FILE_BYTES, MAX_STRUCT_SIZE};
use crate::base::{Error, ErrorKind, Result, memory};
use glam::Vec3;
use std::ffi::c_void;
use std::ptr::{copy_nonoverlapping, write_bytes};

/// Where one result goes. A call that changes something must `check` it first.
pub(super) struct Out<T> {
    pointer: *mut T,
    name: &'static str,
}

impl<T> Out<T> {
    /// # Safety
    /// `pointer` is null or writable.
    pub unsafe fn new(pointer: *mut T, name: &'static str) -> Self {
        Self { pointer, name }
    }

    pub fn check(&self) -> Result<()> {
        non_null(self.pointer, self.name)
    }

    pub fn write(self, value: T) -> Result<()> {
        self.check()?;
        self.write_if_wanted(value);
        Ok(())
    }

    /// For an output that may be null.
    pub fn write_if_wanted(self, value: T) {
        if !self.pointer.is_null() {
            // SAFETY: not null, so writable.
            unsafe { self.pointer.write_unaligned(value) };
        }
    }
}

/// Room for some results, each of the size that the host was built with.
pub(super) struct OutArray<T> {
    pointer: *mut T,
    item_size: usize,
    capacity: usize,
}

impl<T: Copy> OutArray<T> {
    /// # Safety
    /// `pointer` is null or has room for `capacity` items.
    pub unsafe fn new(pointer: *mut T, capacity: usize, name: &str) -> Result<Self> {
        if capacity > 0 {
            non_null(pointer, name)?;
        }
        Ok(Self { pointer, item_size: size_of::<T>(), capacity })
    }

    /// # Safety
    /// `pointer` is null or has room for `capacity` items of `item_size` bytes.
    pub unsafe fn sized(pointer: *mut T, item_size: usize, capacity: usize, name: &str) -> Result<Self>
    where
        T: Growable,
    {
        if capacity > 0 {
            non_null(pointer, name)?;
            check_size(item_size, name)?;
        }
        Ok(Self { pointer, item_size, capacity })
    }

    /// Writes as many as fit, and returns that number.
    pub fn fill(&mut self, items: impl Iterator<Item = T>) -> usize {
        let mut count = 0;
        for item in items.take(self.capacity) {
            // SAFETY: `count` is below the capacity, so `item_size` bytes are writable there. The item has no padding
            // unless its size is `item_size`.
            unsafe {
                let place = self.pointer.cast::<u8>().add(count * self.item_size);
                if self.item_size == size_of::<T>() {
                    place.cast::<T>().write_unaligned(item);
                } else {
                    write_bytes(place, 0, self.item_size);
                    copy_nonoverlapping((&raw const item).cast(), place, self.item_size.min(size_of::<T>()));
                }
            }
            count += 1;
        }
        count
    }

    /// Gives a whole list and its length, or only the length if there is no buffer. Returns whether it gave the list.
    /// It commits an attempt.
    pub fn give_list(mut self, items: impl Iterator<Item = T> + Clone, count: Out<usize>) -> Result<bool> {
        count.check()?;
        let length = items.clone().count();
        memory::commit();
        if !self.pointer.is_null() && length > self.capacity {
            let message = format!("`capacity` is {}, and there are {length} items", self.capacity);
            return Err(Error::new(ErrorKind::BufferTooSmall, message));
        }
        self.fill(items);
        count.write(length)?;
        Ok(!self.pointer.is_null())
    }
}

impl OutArray<u8> {
    /// `give_list` for a saved file.
    pub fn give_bytes(self, bytes: &[u8], size: Out<usize>) -> Result<()> {
        size.check()?;
        memory::commit();
        if !self.pointer.is_null() {
            if bytes.len() > self.capacity {
                let message = format!("`capacity` is {}, and there are {} bytes", self.capacity, bytes.len());
                return Err(Error::new(ErrorKind::BufferTooSmall, message));
            }
            // SAFETY: there is room for them, and they are the library's own.
            unsafe { copy_nonoverlapping(bytes.as_ptr(), self.pointer, bytes.len()) };
        }
        size.write(bytes.len())
    }
}

/// Writes one struct of `size` bytes.
///
/// # Safety
/// `pointer` is null or has room for `size` bytes.
pub(super) unsafe fn write_sized<T: Growable>(pointer: *mut T, size: usize, name: &str, value: T) -> Result<()> {
    // SAFETY: as the caller promises.
    unsafe { OutArray::sized(pointer, size, 1, name) }?.fill(std::iter::once(value));
    Ok(())
}

/// `write_sized`, setting the struct's own `size` too.
///
/// # Safety
/// `pointer` is null or has room for `size` bytes.
pub(super) unsafe fn write_def<T: Def>(pointer: *mut T, size: usize, name: &str, def: T) -> Result<()> {
    // SAFETY: as the caller promises; the first call has checked that there are at least four bytes.
    unsafe {
        write_sized(pointer, size, name, def)?;
        pointer.cast::<u32>().write_unaligned(size as u32);
    }
    Ok(())
}

/// Reads a struct of any version. Fields that it is too old to have come from `base`.
///
/// # Safety
/// `pointer` is null, or readable for as many bytes as the struct's `size` says, and at least four.
pub(super) unsafe fn read_def<T: Def>(pointer: *const T, name: &str, mut base: T) -> Result<T> {
    non_null(pointer, name)?;
    // SAFETY: as the caller promises.
    let size = unsafe { pointer.cast::<u32>().read_unaligned() } as usize;
    check_size(size, name)?;
    // SAFETY: as the caller promises.
    let bytes = unsafe { std::slice::from_raw_parts(pointer.cast::<u8>(), size) };
    let (known, tail) = bytes.split_at(size.min(size_of::<T>()));
    if tail.iter().any(|&byte| byte != 0) {
        return Err(Error::argument(format!("`{name}` has a size of {size} and sets fields that this library lacks")));
    }
    // SAFETY: no more than a `T` is written, and any bytes make a valid one.
    unsafe { copy_nonoverlapping(known.as_ptr(), (&raw mut base).cast(), known.len()) };
    Ok(base)
}

/// Reads an array of structs, which the first one's `size` spaces.
///
/// # Safety
/// `pointer` is null, or readable for `count` times as many bytes as that size says.
pub(super) unsafe fn read_defs<T: Def>(pointer: *const T, count: usize, name: &str) -> Result<Vec<T>> {
    non_null(pointer, name)?;
    // SAFETY: as the caller promises.
    let size_at = |offset: usize| unsafe { pointer.byte_add(offset).cast::<u32>().read_unaligned() } as usize;
    let read = |index: usize| {
        let (name, offset) = (format!("{name}[{index}]"), index * size_at(0));
        if size_at(offset) != size_at(0) {
            return Err(Error::argument(format!(
                "`{name}` has another size than the first: fill each by its init function"
            )));
        }
        // SAFETY: as the caller promises, and this one is no longer than the first.
        unsafe { read_def(pointer.byte_add(offset), &name, T::DEFAULT) }
    };
    memory::try_collect((0..count).map(read))
}

/// # Safety
/// `pointer` is null or readable for `count` items, which do not change during `'a`.
pub(super) unsafe fn slice<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(pointer, count, name)?;
    if !pointer.is_aligned() {
        return Err(Error::argument(format!("`{name}` is not aligned to {} bytes", align_of::<T>())));
    }
    // SAFETY: as the caller promises, and checked above.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// A saved file, which may be longer than other arrays.
///
/// # Safety
/// `bytes` is null or readable for `size` bytes, which do not change during `'a`.
pub(super) unsafe fn file_bytes<'a>(bytes: *const c_void, size: usize) -> Result<&'a [u8]> {
    non_null(bytes, "bytes")?;
    if size as u64 > MAX_FILE_BYTES.min(isize::MAX as u64) {
        return Err(Error::limit(format!("`size` is {size}, over the limit of {MAX_FILE_BYTES}")));
    }
    // SAFETY: as the caller promises, and checked above.
    Ok(unsafe { std::slice::from_raw_parts(bytes.cast(), size) })
}

/// Copies `count` items that start `stride` bytes apart, at any alignment.
///
/// # Safety
/// `first` is null, or each of the items is readable and valid.
pub(super) unsafe fn read_strided<T: Copy>(
    first: *const T,
    count: usize,
    stride: usize,
    [name, stride_name]: [&str; 2],
) -> Result<Vec<T>> {
    let strides = size_of::<T>()..=MAX_STRUCT_SIZE;
    if !strides.contains(&stride) {
        return Err(Error::argument(format!("`{stride_name}` is {stride}, outside {strides:?} bytes")));
    }
    check_array(first, count, name)?;
    // SAFETY: as the caller promises.
    Ok(memory::collect((0..count).map(|index| unsafe { first.byte_add(index * stride).read_unaligned() })))
}

fn check_array<T>(pointer: *const T, count: usize, name: &str) -> Result<()> {
    if count > 0 {
        non_null(pointer, name)?;
    }
    if count > MAX_ARRAY_LENGTH {
        return Err(Error::limit(format!("`{name}` has {count} items, more than {MAX_ARRAY_LENGTH}")));
    }
    Ok(())
}

/// Zeroes and lends out several named arrays of `count` vectors, if all of them are usable.
///
/// # Safety
/// Each pointer is null or has room for `count` vectors, which nothing else uses during `'a`.
pub(super) unsafe fn vectors_out<'a, const N: usize>(
    arrays: [(*mut Vec3, &str); N],
    count: usize,
) -> Result<[&'a mut [Vec3]; N]> {
    for (index, &(pointer, name)) in arrays.iter().enumerate() {
        non_null(pointer, name)?;
        if !pointer.is_aligned() {
            return Err(Error::argument(format!("`{name}` is not aligned to {} bytes", align_of::<Vec3>())));
        }
        let overlaps = |other: &&(*mut Vec3, &str)| other.0.addr().abs_diff(pointer.addr()) < count * size_of::<Vec3>();
        if let Some((_, other)) = arrays[..index].iter().find(overlaps) {
            return Err(Error::argument(format!("`{name}` overlaps `{other}`")));
        }
    }
    // SAFETY: as the caller promises, and checked above; the memory is initialised before it is lent.
    Ok(arrays.map(|(pointer, _)| unsafe {
        write_bytes(pointer, 0, count);
        std::slice::from_raw_parts_mut(pointer, count)
    }))
}

fn non_null<T>(pointer: *const T, name: &str) -> Result<()> {
    if pointer.is_null() { Err(Error::argument(format!("`{name}` is null"))) } else { Ok(()) }
}

fn check_size(size: usize, name: &str) -> Result<()> {
    if size == 0 || size > MAX_STRUCT_SIZE || !size.is_multiple_of(4) {
        let advice = "pass `sizeof` the struct, and fill an input with its init function first";
        return Err(Error::argument(format!("`{name}` cannot have a size of {size}: {advice}")));
    }
    Ok(())
}
