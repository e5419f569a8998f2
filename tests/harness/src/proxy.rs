//! A TCP link on loopback that a test can slow, stall, cut and restore.

use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::{eventually, free_port};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Open,
    /// Bytes take this long to cross.
    Slow(Duration),
    /// Requests arrive, and their answers wait until it is open again.
    OneWay,
    /// Bytes wait until it is open again.
    Stalled,
    /// Connections are closed.
    Cut,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    There,
    Back,
}

impl Link {
    fn carries(self, direction: Direction) -> bool {
        match self {
            Self::Open | Self::Slow(_) => true,
            Self::OneWay => direction == Direction::There,
            Self::Stalled | Self::Cut => false,
        }
    }
}

pub struct Proxy {
    pub port: u16,
    state: watch::Sender<State>,
    _accepting: JoinSet<()>,
}

#[derive(Clone, Copy)]
struct State {
    link: Link,
    holding: bool,
}

impl Proxy {
    pub async fn to(target: u16) -> Self {
        let (port, state) = (free_port(), watch::Sender::new(State { link: Link::Open, holding: false }));
        let listener = TcpListener::bind(("127.0.0.1", port)).await.unwrap();
        let (mut accepting, shared) = (JoinSet::new(), state.clone());
        accepting.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((near, _)) = listener.accept().await {
                while connections.try_join_next().is_some() {}
                connections.spawn(join(near, target, shared.clone()));
            }
        });
        Self { port, state, _accepting: accepting }
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn set(&self, link: Link) {
        self.state.send_replace(State { link, holding: false });
    }

    /// Returns once a stalled or one-way link has bytes waiting in it.
    pub async fn holding(&self) {
        eventually("a call reaches the stalled link", async || self.state.borrow().holding.then_some(())).await;
    }
}

async fn join(mut near: TcpStream, target: u16, state: watch::Sender<State>) -> std::io::Result<()> {
    let mut far = TcpStream::connect(("127.0.0.1", target)).await?;
    near.set_nodelay(true)?;
    far.set_nodelay(true)?;
    let ((from_near, to_near), (from_far, to_far)) = (near.split(), far.split());
    let mut changes = state.subscribe();
    tokio::select! {
        biased;
        () = async { drop(changes.wait_for(|state| state.link == Link::Cut).await) } => Ok(()),
        ended = pump(from_near, to_far, Direction::There, &state) => ended,
        ended = pump(from_far, to_near, Direction::Back, &state) => ended,
    }
}

async fn pump(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    direction: Direction,
    state: &watch::Sender<State>,
) -> std::io::Result<()> {
    let mut bytes = Vec::with_capacity(16 << 10);
    while from.read_buf(&mut bytes).await? > 0 {
        let link = state.borrow().link;
        if let Link::Slow(delay) = link {
            tokio::time::sleep(delay).await;
        }
        // Nobody waits on `holding`, so no connection is woken for it.
        state.send_if_modified(|state| {
            state.holding |= state.link != Link::Cut && !state.link.carries(direction);
            false
        });
        drop(state.subscribe().wait_for(|state| state.link.carries(direction)).await);
        to.write_all(&bytes).await?;
        bytes.clear();
    }
    Ok(())
}
