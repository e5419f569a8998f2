//! The guard, through its public API.

#[cfg(test)]
mod labelled;
#[cfg(test)]
mod rules;
