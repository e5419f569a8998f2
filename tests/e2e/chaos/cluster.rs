//! Two replicas of each service, PostgreSQL and NATS, with a proxy on every link.

use std::collections::BTreeMap;
use std::process::Command;

use futures::future::join_all;
use meno_harness::{Client, Nats, Postgres, Proxy, free_port, meno};
use tempfile::TempDir;
use tokio::sync::Mutex;

use super::replica::Replica;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Service {
    Session,
    Verification,
    Generation,
    Assessment,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub service: Service,
    pub replica: usize,
}

/// One of a replica's links.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wire {
    FromCallers,
    ToPostgres,
    ToNats,
}

pub struct Ports {
    pub own: u16,
    pub proxied: u16,
    pub metrics: u16,
}

/// A fault holds the lock of what it harms, so that two never undo each other.
pub struct Cluster {
    pub replicas: BTreeMap<Place, Mutex<Replica>>,
    pub links: BTreeMap<(Place, Wire), Mutex<Proxy>>,
    pub postgres: Mutex<Postgres>,
    /// With one proxy that every replica's own link leads to.
    pub nats: Mutex<(Nats, Proxy)>,
    pub ports: BTreeMap<Place, Ports>,
    pub database_url: String,
    nats_url: String,
    folder: TempDir,
}

impl Service {
    pub const ALL: [Self; 4] = [Self::Session, Self::Verification, Self::Generation, Self::Assessment];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn places(self) -> [Place; 2] {
        [0, 1].map(|replica| Place { service: self, replica })
    }

    pub fn wires(self) -> &'static [Wire] {
        match self {
            Self::Verification => &[Wire::FromCallers],
            _ => &[Wire::FromCallers, Wire::ToPostgres, Wire::ToNats],
        }
    }
}

impl Cluster {
    pub async fn start() -> Self {
        let (postgres, nats) = tokio::join!(Postgres::start(), Nats::start());
        let before_nats = Proxy::to(nats.port).await;
        let (mut ports, mut links) = (BTreeMap::new(), BTreeMap::new());
        for place in Service::ALL.into_iter().flat_map(Service::places) {
            let own = free_port();
            for &wire in place.service.wires() {
                let target = match wire {
                    Wire::FromCallers => own,
                    Wire::ToPostgres => postgres.port,
                    Wire::ToNats => before_nats.port,
                };
                links.insert((place, wire), Proxy::to(target).await);
            }
            ports.insert(place, Ports { own, proxied: links[&(place, Wire::FromCallers)].port, metrics: free_port() });
        }
        let mut cluster = Self {
            replicas: BTreeMap::new(),
            links: BTreeMap::new(),
            ports,
            database_url: postgres.url(),
            nats_url: nats.url(),
            postgres: Mutex::new(postgres),
            nats: Mutex::new((nats, before_nats)),
            folder: TempDir::new().unwrap(),
        };
        let replica = |&place| (place, Mutex::new(Replica::new(cluster.serve(place, &links))));
        cluster.replicas = cluster.ports.keys().map(replica).collect();
        cluster.links = links.into_iter().map(|(wire, proxy)| (wire, Mutex::new(proxy))).collect();

        cluster.run(&["migrate"]).await.unwrap();
        join_all(cluster.replicas.values().map(async |replica| replica.lock().await.start().await)).await;
        cluster
    }

    /// An operator's command, which reaches the stores past every proxy. Gives what it printed.
    pub async fn run(&self, args: &[&str]) -> Result<String, String> {
        let output =
            tokio::process::Command::from(self.command()).args(args).kill_on_drop(true).output().await.unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
    }

    /// A client for each pair of session and assessment replicas.
    pub async fn clients(&self, tenant: &str, role: &str, port: fn(&Ports) -> u16) -> [Client; 2] {
        let token = self.run(&["token", "--tenant", tenant, "--role", role, "--sub", role]).await.unwrap();
        [0, 1].map(|replica| {
            let url = |service| format!("http://127.0.0.1:{}", port(&self.ports[&Place { service, replica }]));
            let client = |service| Client::with_token(&url(service), &token);
            Client { assessment: client(Service::Assessment).assessment, ..client(Service::Session) }
        })
    }

    fn command(&self) -> Command {
        let mut command = meno(self.folder.path());
        command.env("MENO_DATABASE_URL", &self.database_url).env("MENO_NATS_URL", &self.nats_url);
        command.env("MENO_AUTH_SECRET", "what callers' tokens are signed with");
        command
    }

    fn serve(&self, place: Place, links: &BTreeMap<(Place, Wire), Proxy>) -> Command {
        let (mut command, local) = (self.command(), |port: u16| format!("127.0.0.1:{port}"));
        let Ports { own, metrics, .. } = self.ports[&place];
        command.args(["serve", "--only", &place.service.name(), "--no-migrate", "--database-connections", "5"]);
        command.args(["--listen", &local(own), "--metrics-listen", &local(metrics)]);
        command.env("MENO_SERVICE_SECRET", "what the services' tokens are signed with");
        for peer in [Service::Session, Service::Verification, Service::Generation] {
            let replicas = peer.places().map(|place| local(self.ports[&place].proxied));
            command.arg(format!("--{}-url={}", peer.name(), replicas.join(",")));
        }
        if let Some(link) = links.get(&(place, Wire::ToPostgres)) {
            command.env("MENO_DATABASE_URL", Postgres::url_at(link.port));
        }
        if let Some(link) = links.get(&(place, Wire::ToNats)) {
            command.env("MENO_NATS_URL", format!("nats://{}", local(link.port)));
        }
        command
    }
}
