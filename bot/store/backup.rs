//! Copies of the database, and going back to one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::{connect, files, schema};

/// Writes one snapshot of the database to `file`. Only an earlier backup is overwritten.
pub fn save(database: &Path, file: &Path) -> Result<()> {
    let db = open_ours(database)?;
    if let Some(folder) = file.parent().filter(|it| !it.as_os_str().is_empty() && !it.exists()) {
        bail!("there is no folder {}", folder.display());
    }
    if file.exists() {
        ensure!(!files::are_one(file, database), "that is the database itself");
        ensure!(!file.is_dir(), "that is a folder. Name a file in it");
        connect(file)
            .and_then(|old| schema::version(&old, schema::STEPS))
            .context("the file exists, and only an earlier backup is overwritten")?;
    }
    copy(&db, file)
}

/// Puts a backup in the database's place. Returns where the database that it replaces is kept.
pub fn restore(database: &Path, file: &Path) -> Result<Option<PathBuf>> {
    let backup = open_ours(file)?;
    ensure!(!files::are_one(file, database), "that is the database itself");
    let database = &database.canonicalize().unwrap_or_else(|_| database.to_owned());
    let _charge = files::sole_charge(database).context("stop the daemon first")?;
    let incoming = files::beside(database, ".restoring");
    copy(&backup, &incoming)?;

    // The old one is moved and not opened, as it may be damaged. Its log belongs with it.
    let kept = (1..u32::MAX)
        .map(|number| files::beside(database, &format!(".replaced-{number}")))
        .find(|path| !path.exists())
        .context("no name is free for the old database")?;
    for suffix in ["", "-wal", "-shm"] {
        let old = files::beside(database, suffix);
        if old.exists() {
            fs::rename(old, files::beside(&kept, suffix))?;
        }
    }
    files::rename_durably(&incoming, database)?;
    Ok(kept.exists().then_some(kept))
}

/// Fails if any page or index is damaged.
pub fn check(db: &Connection) -> Result<()> {
    let verdict: String = db
        .query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))
        .context("the database is damaged")?;
    ensure!(verdict == "ok", "the database is damaged: {verdict}");
    Ok(())
}

/// Writes a checked, owner-only copy that is a single file, and is whole or not there at all.
pub(super) fn copy(db: &Connection, file: &Path) -> Result<()> {
    let partial = files::beside(file, &format!(".partial-{}", std::process::id()));
    files::private().create(true).truncate(true).open(&partial)?;
    let copied = fill(db, &partial).and_then(|()| Ok(files::rename_durably(&partial, file)?));
    if copied.is_err() {
        fs::remove_file(&partial).ok();
    }
    copied
}

fn fill(db: &Connection, empty: &Path) -> Result<()> {
    let mut copy = connect(empty)?;
    let step = Backup::new(db, &mut copy)?.step(-1)?;
    ensure!(step == StepResult::Done, "the database is locked");
    copy.pragma_update(None, "journal_mode", "DELETE")?;
    check(&copy)
}

fn open_ours(path: &Path) -> Result<Connection> {
    let name = path.display();
    ensure!(path.is_file(), "there is no database at {name}");
    // SQLite does not say why it cannot open a file.
    fs::File::open(path).with_context(|| format!("cannot read {name}"))?;
    let db = connect(path)?;
    let version = schema::version(&db, schema::STEPS).context(name.to_string())?;
    ensure!(version > 0, "{name} is empty");
    Ok(db)
}
