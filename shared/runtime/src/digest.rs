//! Fingerprints.

use sha2::{Digest, Sha256};

/// Stored receipts hold these, so the method must not change.
pub fn digest(parts: &[&[u8]]) -> [u8; 32] {
    let mut hasher = Sha256::new();
    for part in parts {
        // The length keeps ["ab", "c"] apart from ["a", "bc"].
        hasher.update((part.len() as u64).to_be_bytes());
        hasher.update(part);
    }
    hasher.finalize().into()
}

/// Eight hexadecimal digits, which tell a few texts apart.
pub fn short_digest(parts: &[&[u8]]) -> String {
    let [a, b, c, d, ..] = digest(parts);
    format!("{:08x}", u32::from_be_bytes([a, b, c, d]))
}
