//! A record that one thread at a time works on, in a list that all of them read.

use crate::base::{Flaw, Image, ImageReader, ImageWriter, Mutex, MutexGuard};

pub(crate) struct Locked<T>(Mutex<T>);

impl<T> Locked<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// The blocks of a loop have records of their own, so this does not wait.
    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock()
    }

    #[inline]
    pub fn get_mut(&mut self) -> &mut T {
        self.0.get_mut()
    }
}

impl<T: Clone> Clone for Locked<T> {
    fn clone(&self) -> Self {
        Self::new(self.lock().clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.get_mut().clone_from(&source.lock());
    }
}

impl<T: Image> Image for Locked<T> {
    fn put(&self, writer: &mut ImageWriter) {
        self.lock().put(writer);
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        T::take(reader).map(Self::new)
    }
}
