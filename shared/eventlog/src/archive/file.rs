//! The archive's format. Numbers outside a record are big-endian.
//!
//! | Part | Bytes |
//! |---|---|
//! | Opening | `MENO-ARCHIVE`, and the format's version in 4 |
//! | Records: a [`Contents`], and then each [`Row`] | a length in 4, and a protobuf message |
//! | End | `ff ff ff ff`, and the SHA-256 of all that comes before it |

use std::io;
use std::path::Path;

use prost::Message;
use sha2::{Digest, Sha256};
use tokio::fs::File;
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader, BufWriter};

use super::ArchiveError;

const MAGIC: &[u8; 12] = b"MENO-ARCHIVE";
const VERSION: u32 = 1;
const END: u32 = u32::MAX;
/// Keeps a damaged length from filling memory.
const MAX_RECORD_BYTES: u32 = 256 << 20;
const BUFFER_BYTES: usize = 1 << 20;

#[derive(Clone, PartialEq, Message)]
pub struct Contents {
    #[prost(message, repeated, tag = "1")]
    pub services: Vec<Service>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Service {
    #[prost(string, tag = "1")]
    pub name: String,
    /// Such as `log 1` and `service 2`.
    #[prost(string, repeated, tag = "2")]
    pub migrations: Vec<String>,
    #[prost(message, repeated, tag = "3")]
    pub tables: Vec<Table>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Table {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(string, repeated, tag = "2")]
    pub columns: Vec<String>,
}

/// Rows come table by table, in the order of the contents.
#[derive(Clone, PartialEq, Message)]
pub struct Row {
    /// Counts from 0, through every service's tables.
    #[prost(uint64, tag = "1")]
    pub table: u64,
    #[prost(message, repeated, tag = "2")]
    pub cells: Vec<Cell>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Cell {
    /// Not set for NULL.
    #[prost(oneof = "Datum", tags = "1, 2, 3, 4")]
    pub datum: Option<Datum>,
}

#[derive(Clone, PartialEq, prost::Oneof)]
pub enum Datum {
    /// Also a boolean, as SQLite keeps one.
    #[prost(sint64, tag = "1")]
    Integer(i64),
    #[prost(double, tag = "2")]
    Real(f64),
    #[prost(string, tag = "3")]
    Text(String),
    #[prost(bytes, tag = "4")]
    Bytes(Vec<u8>),
}

pub struct Writer {
    file: BufWriter<File>,
    digest: Sha256,
}

impl Writer {
    /// Never replaces a file. Only its owner may read it, since it will hold learners' words.
    pub async fn create(path: &Path) -> io::Result<Self> {
        let mut options = File::options();
        #[cfg(unix)]
        options.mode(0o600);
        let file = options.write(true).create_new(true).open(path).await?;
        let mut writer = Self { file: BufWriter::with_capacity(BUFFER_BYTES, file), digest: Sha256::new() };
        writer.put(MAGIC).await?;
        writer.put(&VERSION.to_be_bytes()).await?;
        Ok(writer)
    }

    pub async fn write(&mut self, record: &impl Message) -> io::Result<()> {
        let bytes = record.encode_to_vec();
        let length = u32::try_from(bytes.len()).ok().filter(|length| *length <= MAX_RECORD_BYTES);
        self.put(&length.ok_or_else(|| io::Error::other("a row is over 256 MiB"))?.to_be_bytes()).await?;
        self.put(&bytes).await
    }

    pub async fn finish(mut self) -> io::Result<()> {
        self.put(&END.to_be_bytes()).await?;
        self.file.write_all(&self.digest.finalize()).await?;
        self.file.flush().await?;
        self.file.get_ref().sync_all().await
    }

    async fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.digest.update(bytes);
        self.file.write_all(bytes).await
    }
}

pub struct Reader {
    file: BufReader<File>,
    digest: Sha256,
}

impl Reader {
    pub async fn open(path: &Path) -> Result<(Self, Contents), ArchiveError> {
        let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(path).await?);
        let mut magic = Vec::new();
        (&mut file).take(MAGIC.len() as u64).read_to_end(&mut magic).await?;
        if magic != MAGIC {
            return Err(ArchiveError::NotAnArchive);
        }
        let mut reader = Self { file, digest: Sha256::new_with_prefix(MAGIC) };
        let version = reader.number().await?;
        if version != VERSION {
            return Err(ArchiveError::UnknownFormat(version));
        }
        let contents = reader.read().await?.ok_or(ArchiveError::Damaged)?;
        Ok((reader, contents))
    }

    /// Gives `None` only at the end of a file that is whole.
    pub async fn read<M: Message + Default>(&mut self) -> Result<Option<M>, ArchiveError> {
        match self.number().await? {
            END => {
                let mut stored = [0; 32];
                self.file.read_exact(&mut stored).await?;
                let whole = self.digest.finalize_reset().as_slice() == stored && self.file.read(&mut [0]).await? == 0;
                whole.then_some(None).ok_or(ArchiveError::Damaged)
            }
            length @ ..=MAX_RECORD_BYTES => {
                let mut bytes = vec![0; length as usize];
                self.file.read_exact(&mut bytes).await?;
                self.digest.update(&bytes);
                M::decode(bytes.as_slice()).map(Some).map_err(|_| ArchiveError::Damaged)
            }
            _ => Err(ArchiveError::Damaged),
        }
    }

    async fn number(&mut self) -> io::Result<u32> {
        let number = self.file.read_u32().await?;
        self.digest.update(number.to_be_bytes());
        Ok(number)
    }
}
