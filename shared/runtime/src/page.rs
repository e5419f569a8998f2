//! Page sizes, and opaque page tokens that work only with the query that gave them.

use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use tonic::Status;

use crate::{Reason, digest};

/// Leaves room under the 4 MiB that gRPC clients accept by default.
pub const MAX_BYTES: usize = 3 << 20;

const SEAL_BYTES: usize = 8;

pub fn size(asked: u32, default: u32, most: u32) -> u32 {
    if asked == 0 { default } else { asked.min(most) }
}

/// Makes and reads the tokens of one query, which is named by its method and filters.
#[derive(Debug, Clone, Copy)]
pub struct Tokens {
    query: [u8; 32],
}

impl Tokens {
    pub fn new(query: &[&[u8]]) -> Self {
        Self { query: digest(query) }
    }

    pub fn write(&self, position: &impl ToString) -> String {
        let position = position.to_string();
        BASE64_URL_SAFE_NO_PAD.encode([self.seal(position.as_bytes()).as_slice(), position.as_bytes()].concat())
    }

    /// An empty token asks for the first page, and gives `None`.
    pub fn read<T: FromStr>(&self, token: &str) -> Result<Option<T>, Status> {
        if token.is_empty() {
            return Ok(None);
        }
        let position = || {
            let bytes = BASE64_URL_SAFE_NO_PAD.decode(token).ok()?;
            let (_, position) = bytes.split_at_checked(SEAL_BYTES).filter(|(seal, rest)| *seal == self.seal(rest))?;
            str::from_utf8(position).ok()?.parse().ok()
        };
        position().map(Some).ok_or_else(|| Reason::InvalidField.field("page_token", "did not come from this query"))
    }

    fn seal(&self, position: &[u8]) -> Vec<u8> {
        digest(&[&self.query, position]).into_iter().take(SEAL_BYTES).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_works_only_with_the_query_that_gave_it() {
        let (ours, other) = (Tokens::new(&[b"ab", b"c"]), Tokens::new(&[b"a", b"bc"]));
        let token = ours.write(&42);
        assert_eq!(ours.read(&token).unwrap(), Some(42));
        assert_eq!(ours.read::<u32>("").unwrap(), None);
        assert!(other.read::<u32>(&token).is_err());
        assert!(ours.read::<u32>("not a token").is_err());
    }
}
