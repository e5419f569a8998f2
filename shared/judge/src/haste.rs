//! Whether anyone is waiting for a judgement.

tokio::task_local! {
    pub(crate) static IN_BACKGROUND: ();
}

/// Has `work` give way to learners' turns.
pub async fn in_background<T>(work: impl Future<Output = T>) -> T {
    IN_BACKGROUND.scope((), work).await
}
