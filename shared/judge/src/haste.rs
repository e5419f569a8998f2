//! Whether anyone is waiting for a judgement.

tokio::task_local! {
    static IN_BACKGROUND: ();
}

/// Has the models take `work` a little at a time, so that a learner's turn never waits long behind it.
pub async fn in_background<T>(work: impl Future<Output = T>) -> T {
    IN_BACKGROUND.scope((), work).await
}

#[cfg(feature = "models")]
pub(crate) fn is_in_background() -> bool {
    IN_BACKGROUND.try_with(|()| ()).is_ok()
}
