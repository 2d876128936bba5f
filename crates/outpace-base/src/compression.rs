//! Files that are packed in a way that outpace does not unpack.

use crate::{Error, Fault};

/// The bytes that each starts with, its name, and a command that unpacks it.
const KINDS: [(&[u8], &str, &str); 7] = [
    (b"\x1f\x8b", "gzip", "gunzip"),
    (b"BZh", "bzip2", "bunzip2"),
    (b"\x28\xb5\x2f\xfd", "Zstandard", "unzstd"),
    (b"\x04\x22\x4d\x18", "LZ4", "unlz4"),
    (b"\xfd7zXZ\0", "xz", "unxz"),
    (b"7z\xbc\xaf\x27\x1c", "7-Zip", "7z x"),
    (b"Rar!\x1a\x07", "RAR", "unrar x"),
];

/// Fails, with the cure, if these first bytes of a file show that it is compressed.
pub fn refuse_compressed(opening: &[u8]) -> Result<(), Error> {
    KINDS.iter().find(|kind| opening.starts_with(kind.0)).map_or(Ok(()), |(_, name, command)| {
        let message = format!("this file is compressed with {name}");
        Err(Error::new(
            Fault::Unsupported,
            message,
            format!("unpack it first, as `{command}` does"),
        ))
    })
}
