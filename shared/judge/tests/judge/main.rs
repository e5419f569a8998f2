//! These use the real models, from the default folder, and download them if they are not there.

#![cfg(feature = "models")]

mod downloading;
mod grading;
mod reading;

#[cfg(test)]
mod shared {
    use std::sync::LazyLock;

    use meno_judge::{JudgeArgs, LocalJudge, Ready};

    pub static JUDGE: LazyLock<LocalJudge> = LazyLock::new(|| {
        LocalJudge::new(&JudgeArgs {
            judge_dir: std::env::var_os("MENO_JUDGE_DIR").map(Into::into),
            ..JudgeArgs::default()
        })
    });

    pub async fn ready() -> Ready {
        JUDGE.prepare().await.unwrap()
    }
}
