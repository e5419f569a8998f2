//! What trees mean: their values, their forms, and when two say the same.

mod complex;
pub mod evaluate;
pub mod forms;
pub mod judge;
pub mod regions;
mod sampling;
pub mod solutions;
