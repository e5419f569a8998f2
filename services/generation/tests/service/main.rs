//! The whole service, on a real store, between a scripted model on loopback and a stand-in for the session service.

#![cfg(test)]

mod content;
mod model;
mod probing;
mod reviewing;
mod rig;
mod session;
mod wording;
mod writing;
