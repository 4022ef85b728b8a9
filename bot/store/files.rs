//! Owner-only files, and the locks that lie beside the database.

use std::fs::{self, DirBuilder, File, OpenOptions, Permissions, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// Options for writing a file that, if it is made, only its owner can read.
pub fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).mode(0o600);
    options
}

pub fn create_folder(path: &Path) -> Result<()> {
    let made = DirBuilder::new().recursive(true).mode(0o700).create(path);
    made.with_context(|| format!("cannot make the folder {}", path.display()))
}

/// Never opens a file that exists: closing it again would drop SQLite's locks on it.
pub fn create_if_missing(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), create_folder)?;
    match private().create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error.into()),
        _ => Ok(()),
    }
}

/// Takes back any access that others were given to the database and its log.
pub fn keep_private(database: &Path) -> Result<()> {
    for path in ["", "-wal", "-shm"].map(|suffix| beside(database, suffix)) {
        let mode = fs::metadata(&path).map_or(0, |file| file.permissions().mode());
        if mode & 0o077 != 0 {
            fs::set_permissions(&path, Permissions::from_mode(mode & 0o700))
                .with_context(|| format!("cannot make {} private", path.display()))?;
        }
    }
    Ok(())
}

/// Renames a file that is already on disk, so that the new name too outlasts a power cut.
pub fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    let folder = to.parent().filter(|folder| !folder.as_os_str().is_empty());
    File::open(folder.unwrap_or(Path::new(".")))?.sync_all()
}

pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Whether two paths lead to one file that exists.
pub fn are_one(one: &Path, other: &Path) -> bool {
    let identity = |path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    identity(one).is_some() && identity(one) == identity(other)
}

/// Whether a file begins as SQLite's do. Not for one that this process has open, as closing it
/// again would drop SQLite's locks.
pub fn is_database(path: &Path) -> bool {
    let mut start = [0; 16];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"SQLite format 3\0"
}

/// The folder of locks. Every name for one database leads to the same folder.
pub fn locks(database: &Path) -> PathBuf {
    beside(&database.canonicalize().unwrap_or_else(|_| database.to_owned()), "-locks")
}

pub fn lock_file(database: &Path, name: &str) -> Result<File> {
    let folder = locks(database);
    create_folder(&folder)?;
    let path = folder.join(name);
    private().create(true).open(&path).with_context(|| format!("cannot open {}", path.display()))
}

/// A lock that lasts until the file is dropped or the process ends; none if it stays taken.
pub fn lock(database: &Path, name: &str, patience: Duration) -> Result<Option<File>> {
    let file = lock_file(database, name)?;
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(error)) => return Err(error.into()),
            Err(TryLockError::WouldBlock) if started.elapsed() >= patience => return Ok(None),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(5)),
        }
    }
}

/// The lock of `run` and `restore`. The wait covers a daemon that was killed just now.
pub fn sole_charge(database: &Path) -> Result<File> {
    lock(database, "daemon", Duration::from_secs(1))?.with_context(|| {
        format!("another `admiralty run` is already running on {}", database.display())
    })
}
