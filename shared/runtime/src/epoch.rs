//! Times as tables hold them: in milliseconds since 1970.

use std::time::SystemTime;

/// An earlier time counts as 0.
pub fn epoch_ms(time: SystemTime) -> i64 {
    let since = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    i64::try_from(since.as_millis()).unwrap_or(i64::MAX)
}

pub fn now_ms() -> i64 {
    epoch_ms(SystemTime::now())
}
