//! The client, against a scripted server on loopback.
#![cfg(test)]

mod failures;
mod fake;
mod limits;
mod probe;
mod requests;
mod settings;
