//! The database: one SQLite file that only its owner can read.

pub mod backup;
pub mod files;
mod schema;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

use crate::config::Config;

/// One connection. Each thread opens its own.
pub struct Store {
    db: Connection,
    /// SQLite lets a busy writer starve the others. Whoever waits for the write lock holds this
    /// one meanwhile, so the present writer cannot go again before them.
    turnstile: File,
}

impl Store {
    /// Opens the database, making or upgrading it as needed.
    pub fn open(config: &Config) -> Result<Self> {
        Self::open_with(&config.database, schema::STEPS)
            .with_context(|| format!("cannot open the database {}", config.database.display()))
    }

    fn open_with(path: &Path, steps: &[&str]) -> Result<Self> {
        files::create_if_missing(path)?;
        let mut db = connect(path)?;
        let version = schema::version(&db, steps)?;
        files::keep_private(path)?;
        db.pragma_update(None, "synchronous", "FULL")?;
        // Where plain fsync stops at the drive's cache, as on macOS.
        db.pragma_update(None, "fullfsync", true)?;
        db.pragma_update(None, "journal_size_limit", 4 << 20)?;
        // In KiB. The system caches the file too, and each of the daemon's threads has one of these.
        db.pragma_update(None, "cache_size", -256)?;
        db.set_prepared_statement_cache_capacity(64);

        let turnstile = files::lock_file(path, "write")?;
        let mode: String = db.pragma_query_value(None, "journal_mode", |row| row.get(0))?;
        if version < steps.len() || mode != "wal" {
            turnstile.lock()?;
            db.pragma_update(None, "journal_mode", "WAL")?;
            schema::upgrade(&mut db, path, steps)?;
            turnstile.unlock()?;
        }
        db.pragma_update(None, "foreign_keys", true)?;
        Ok(Self { db, turnstile })
    }

    /// One transaction, which is on disk when this returns.
    pub fn write<T>(&self, f: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.turnstile.lock()?;
        let begun = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate);
        self.turnstile.unlock()?;
        let transaction = begun?;
        let value = f(&transaction)?;
        transaction.commit()?;
        Ok(value)
    }

    /// A transaction that outlasts a crash but perhaps not a power cut. For bookkeeping only.
    pub fn jot<T>(&self, f: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.db.pragma_update(None, "synchronous", "NORMAL")?;
        let value = self.write(f);
        self.db.pragma_update(None, "synchronous", "FULL")?;
        value
    }

    /// One snapshot. Whatever `f` writes is undone.
    pub fn read<T>(&self, f: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Deferred)?;
        f(&transaction)
    }
}

/// Opens a file that exists, and waits up to about two minutes for any lock.
fn connect(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut db = Connection::open_with_flags(path, flags)?;
    db.busy_handler(Some(|tries| {
        thread::sleep(Duration::from_millis(1));
        tries < 100_000
    }))?;
    Ok(db)
}

/// Whether the machine is at fault, as with a full disk, and not the work that was being stored.
pub fn is_outage(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let code = cause.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
        let system = cause.downcast_ref().and_then(std::io::Error::raw_os_error);
        system.is_some()
            || matches!(
                code,
                Some(
                    ErrorCode::DiskFull
                        | ErrorCode::SystemIoFailure
                        | ErrorCode::DatabaseBusy
                        | ErrorCode::DatabaseLocked
                        | ErrorCode::DatabaseCorrupt
                        | ErrorCode::FileLockingProtocolFailed
                        | ErrorCode::CannotOpen
                        | ErrorCode::OutOfMemory
                        | ErrorCode::PermissionDenied
                        | ErrorCode::ReadOnly
                )
            )
    })
}
