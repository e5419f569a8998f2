#![cfg(test)]

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use axum::body::Body;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use meno_judge::{JudgeArgs, JudgeMode, LocalJudge, Status, Unavailable};
use tempfile::TempDir;
use tokio::sync::{Notify, Semaphore};

use crate::shared::JUDGE;

const EMBEDDING: &str = "sentence-transformers/all-MiniLM-L6-v2";
const ENTAILMENT: &str = "cross-encoder/nli-MiniLM2-L6-H768";

/// A hub on loopback, and a folder that has every file but one small one.
struct Scene {
    dir: TempDir,
    hub: String,
    /// Each request's Range header.
    requests: Arc<Mutex<Vec<Option<String>>>>,
    asked: Arc<Notify>,
    /// Replies wait until this is closed.
    gate: Arc<Semaphore>,
    file: Vec<u8>,
}

impl Scene {
    /// `reply` gets the real file, and the number of earlier requests.
    async fn gated(reply: fn(Vec<u8>, usize) -> Response) -> Self {
        let (real, dir) = (JUDGE.fetch().await.unwrap(), TempDir::new().unwrap());
        for (model, name) in
            [(EMBEDDING, "model.safetensors"), (ENTAILMENT, "model.safetensors"), (ENTAILMENT, "tokenizer.json")]
        {
            std::fs::create_dir_all(dir.path().join(model)).unwrap();
            std::os::unix::fs::symlink(real.join(model).join(name), dir.path().join(model).join(name)).unwrap();
        }
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let scene = Self {
            dir,
            hub: format!("http://{}", listener.local_addr().unwrap()),
            requests: Arc::default(),
            asked: Arc::default(),
            gate: Arc::new(Semaphore::new(0)),
            file: std::fs::read(lacking(&real)).unwrap(),
        };
        let (requests, asked, gate, file) =
            (scene.requests.clone(), scene.asked.clone(), scene.gate.clone(), scene.file.clone());
        let serve = move |request: Request| async move {
            let earlier = requests.lock().unwrap().len();
            requests.lock().unwrap().push(request.headers().get("range").map(|range| range.to_str().unwrap().into()));
            asked.notify_one();
            gate.acquire().await.unwrap_err();
            reply(file, earlier)
        };
        let route = format!("/{EMBEDDING}/resolve/main/tokenizer.json");
        tokio::spawn(axum::serve(listener, axum::Router::new().route(&route, axum::routing::get(serve))).into_future());
        scene
    }

    async fn new(reply: fn(Vec<u8>, usize) -> Response) -> Self {
        let scene = Self::gated(reply).await;
        scene.gate.close();
        scene
    }

    fn judge(&self, judge: JudgeMode) -> LocalJudge {
        LocalJudge::new(&JudgeArgs {
            judge,
            judge_dir: Some(self.dir.path().into()),
            judge_hub: Some(self.hub.clone()),
        })
    }

    fn requests(&self) -> usize {
        self.requests.lock().unwrap().len()
    }

    fn is_whole(&self) -> bool {
        std::fs::read(lacking(self.dir.path())).is_ok_and(|found| found == self.file)
    }
}

fn lacking(dir: &Path) -> PathBuf {
    dir.join(EMBEDDING).join("tokenizer.json")
}

fn whole(file: Vec<u8>, _: usize) -> Response {
    file.into_response()
}

/// Sends the first 100,000 bytes, and hangs up.
fn broken(file: &[u8]) -> Response {
    let hang_up = stream::once(async {
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
        Err(std::io::Error::other("gone"))
    });
    Body::from_stream(stream::iter([Ok(file[..100_000].to_vec())]).chain(hang_up)).into_response()
}

#[tokio::test]
async fn a_failed_download_names_the_model_and_the_flag_and_rests_before_another() {
    let scene =
        Scene::new(|file, earlier| if earlier == 0 { StatusCode::NOT_FOUND.into_response() } else { whole(file, 0) })
            .await;
    let judge = scene.judge(JudgeMode::Download);
    for _ in 0..3 {
        let error = judge.prepare().await.err().unwrap().to_string();
        assert!([EMBEDDING, "404", "--judge-dir"].iter().all(|part| error.contains(part)), "{error}");
    }
    assert_eq!(scene.requests(), 1);

    tokio::time::pause();
    tokio::time::advance(std::time::Duration::from_secs(61)).await;
    tokio::time::resume();
    judge.fetch().await.unwrap();
    assert!(scene.is_whole());
}

#[tokio::test]
async fn a_file_that_is_not_the_pinned_one_is_not_kept() {
    let replies: [fn(Vec<u8>, usize) -> Response; 3] = [
        |file, _| whole(file.to_ascii_uppercase(), 0),
        |_, _| "<html>Sign in to this network</html>".into_response(),
        |file, _| Body::from_stream(stream::repeat(file).take(100).map(Ok::<_, std::io::Error>)).into_response(),
    ];
    for reply in replies {
        let scene = Scene::new(reply).await;
        let error = scene.judge(JudgeMode::Download).fetch().await.unwrap_err();
        assert!(error.to_string().contains("is not the file"), "{error}");
        assert_eq!(std::fs::read_dir(scene.dir.path().join(EMBEDDING)).unwrap().count(), 1);
    }
}

#[tokio::test]
async fn a_broken_connection_is_resumed_whether_or_not_the_hub_serves_ranges() {
    let replies: [fn(Vec<u8>, usize) -> Response; 2] = [
        |file, earlier| if earlier == 0 { broken(&file) } else { whole(file, 0) },
        |file, earlier| {
            if earlier == 0 {
                broken(&file)
            } else {
                (StatusCode::PARTIAL_CONTENT, file[100_000..].to_vec()).into_response()
            }
        },
    ];
    for reply in replies {
        let scene = Scene::new(reply).await;
        scene.judge(JudgeMode::Download).fetch().await.unwrap();
        assert!(scene.is_whole());
        assert_eq!(*scene.requests.lock().unwrap(), [None, Some("bytes=100000-".to_owned())]);
    }
}

#[tokio::test]
async fn a_hub_that_stalls_is_given_up_on() {
    let scene = Scene::gated(whole).await;
    let judge = scene.judge(JudgeMode::Download);
    let fetching = tokio::spawn(async move { judge.fetch().await });
    scene.asked.notified().await;
    tokio::time::pause();
    let error = fetching.await.unwrap().unwrap_err();
    assert!(error.to_string().contains("sent nothing"), "{error}");
}

#[tokio::test]
async fn a_download_is_shared_outlives_its_caller_and_holds_up_no_exam() {
    let scene = Scene::gated(whole).await;
    // The second stands for another process.
    let (judge, other) = (scene.judge(JudgeMode::Download), scene.judge(JudgeMode::Download));
    tokio::select! {
        _ = judge.fetch() => panic!("the hub has not answered"),
        () = scene.asked.notified() => {}
    }
    assert!(matches!(judge.without_download().await, Err(Unavailable::Missing { model: EMBEDDING, .. })));

    let (first, second, ()) = tokio::join!(judge.fetch(), other.fetch(), async { scene.gate.close() });
    assert_eq!(first.unwrap(), second.unwrap());
    assert_eq!(scene.requests(), 1);
    assert_eq!(judge.status().await, Status::OnDisk { dir: scene.dir.path().into() });
    judge.without_download().await.unwrap();
    assert_eq!(judge.status().await, Status::Loaded);
}

#[tokio::test]
async fn only_download_mode_downloads() {
    let scene = Scene::new(whole).await;
    let (local, off) = (scene.judge(JudgeMode::Local), scene.judge(JudgeMode::Off));
    assert!(matches!(local.prepare().await, Err(Unavailable::Missing { .. })));
    assert!(matches!(off.prepare().await, Err(Unavailable::Off)));
    assert_eq!(local.status().await, Status::Missing { dir: scene.dir.path().into() });
    assert_eq!(off.status().await, Status::Off);
    assert_eq!(scene.requests(), 0);
}

#[tokio::test]
async fn a_damaged_file_on_disk_is_named() {
    let scene = Scene::new(whole).await;
    std::fs::write(lacking(scene.dir.path()), &scene.file[..1000]).unwrap();
    let error = scene.judge(JudgeMode::Local).prepare().await.err().unwrap();
    assert!(matches!(&error, Unavailable::Damaged { file, .. } if *file == lacking(scene.dir.path())), "{error}");
}
