//! Objective files in; objectives, warnings and errors out.

mod messages;
mod prompts;
mod shapes;
mod support;
