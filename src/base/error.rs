//! Why a call was refused.

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    InvalidArgument,
    InvalidId,
    InvalidState,
    Busy,
    BufferTooSmall,
    Limit,
    Poisoned,
    /// Its message is empty, so that it takes no memory.
    OutOfMemory,
}

#[derive(Debug)]
pub(crate) struct Error {
    pub kind: ErrorKind,
    /// Names the argument and the cause.
    pub message: String,
}

impl Error {
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub fn argument(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    pub fn state(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidState, message)
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }
}
