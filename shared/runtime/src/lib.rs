//! What every Meno service needs: callers, errors, limits, channels and shutdown.

mod caller;
mod channel;
mod digest;
mod epoch;
mod error;
mod http_client;
pub mod id;
mod limits;
pub mod page;
mod rates;
mod tasks;
mod tenants;
pub mod trace;
mod whoami;

pub use caller::{Caller, Role, identify};
pub use channel::{Channel, in_memory, peer_failure};
pub use digest::{digest, short_digest};
pub use epoch::{epoch_ms, now_ms};
pub use error::{Reason, explain_transport_error};
pub use http_client::http_client;
pub use limits::Limits;
pub use rates::Rates;
pub use tasks::{Tasks, off_thread};
pub use tenants::{TenantSettings, Tenants, TenantsError, Webhook};
pub use whoami::CallerApi;
