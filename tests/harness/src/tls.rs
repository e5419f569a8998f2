//! A certificate authority of a test's own.

use std::fs;
use std::path::PathBuf;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tempfile::TempDir;

/// PEM files. The server's certificate is for 127.0.0.1 alone.
pub struct Certificates {
    pub ca: PathBuf,
    pub server: Identity,
    pub client: Identity,
    _folder: TempDir,
}

pub struct Identity {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

impl Certificates {
    pub fn generate() -> Self {
        let folder = TempDir::new().unwrap();
        let write = |name: String, pem: String| {
            let path = folder.path().join(name);
            fs::write(&path, pem).unwrap();
            path
        };
        let named = |name: &str| {
            let mut params = CertificateParams::new([name.to_owned()]).unwrap();
            params.distinguished_name.push(DnType::CommonName, name);
            params
        };
        let mut authority = named("authority.test");
        authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
        let issue = |name: &str| {
            let key = KeyPair::generate().unwrap();
            let certificate = named(name).signed_by(&key, &authority).unwrap();
            Identity {
                certificate: write(format!("{name}.crt"), certificate.pem()),
                key: write(format!("{name}.key"), key.serialize_pem()),
            }
        };
        let (server, client) = (issue("127.0.0.1"), issue("client.test"));
        Self { ca: write("ca.crt".into(), authority.pem()), server, client, _folder: folder }
    }
}
