//! Maildirs, for whichever of IMAP and SMTP is not configured.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;

use super::journal::{self, Incoming};
use super::{HEAD_LIMIT, MAIL_LIMIT};
use crate::clock::Clock;
use crate::store::{Store, files};

/// A folder that changed this lately may change again without getting a new time.
const SETTLED: Duration = Duration::from_secs(2);

pub fn create(folder: &Path) -> Result<()> {
    ["tmp", "new", "cur"].into_iter().try_for_each(|part| files::create_folder(&folder.join(part)))
}

/// Names sort in the order of queueing, and a repeat after a crash replaces its twin.
pub fn write(folder: &Path, number: i64, message_id: &str, raw: &[u8]) -> Result<()> {
    create(folder)?;
    let name = format!("{number:08}.{}.eml", message_id.split('@').next().unwrap_or_default());
    let draft = folder.join("tmp").join(&name);
    let written = (|| {
        let mut file = files::private().create(true).truncate(true).open(&draft)?;
        file.write_all(&with_unix_line_ends(raw))?;
        file.sync_all()?;
        files::rename_durably(&draft, &folder.join("new").join(&name))
    })();
    written.with_context(|| format!("cannot write to the Maildir {}", folder.display()))
}

fn with_unix_line_ends(raw: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(raw.len());
    for line in raw.split_inclusive(|&byte| byte == b'\n') {
        let bare = line.strip_suffix(b"\r\n");
        text.extend_from_slice(bare.unwrap_or(line));
        text.extend(bare.map(|_| b'\n'));
    }
    text
}

pub struct Reader<'a> {
    folder: &'a Path,
    clock: &'a Clock,
    store: &'a Store,
    /// The times of new/ and cur/ when they were last read to the end.
    read_at: Option<[SystemTime; 2]>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    modified: Timestamp,
    /// Stays the same when a mail reader moves or flags the file.
    identity: String,
    path: PathBuf,
    oversize: bool,
}

impl<'a> Reader<'a> {
    pub fn new(folder: &'a Path, clock: &'a Clock, store: &'a Store) -> Self {
        Self { folder, clock, store, read_at: None }
    }

    pub fn fetch(&mut self, stored: &dyn Fn()) -> Result<()> {
        if self.read_at.is_some() && self.times().ok() == self.read_at {
            return Ok(());
        }
        create(self.folder)?;
        let times = self.times()?;
        let settled = times.iter().all(|time| time.elapsed().is_ok_and(|age| age > SETTLED));
        while !self.read_through(stored)? {}
        self.read_at = settled.then_some(times);
        Ok(())
    }

    fn times(&self) -> io::Result<[SystemTime; 2]> {
        let time = |part| fs::metadata(self.folder.join(part))?.modified();
        Ok([time("new")?, time("cur")?])
    }

    /// False if a file was moved under our hands, so that another look is needed.
    fn read_through(&self, stored: &dyn Fn()) -> Result<bool> {
        let (mut whole, mut trouble) = (true, None);
        for entry in self.unread(&mut whole).with_context(|| self.folder.display().to_string())? {
            let limit = if entry.oversize { HEAD_LIMIT } else { MAIL_LIMIT };
            let mut raw = Vec::new();
            match File::open(&entry.path).and_then(|f| f.take(limit as u64).read_to_end(&mut raw)) {
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    whole = false;
                    continue;
                }
                // The other mail is still read, though no deadline can run.
                Err(error) => {
                    trouble = Some(anyhow!(error).context(entry.path.display().to_string()));
                    continue;
                }
                Ok(_) => {}
            }
            let mail = Incoming {
                source: &format!("file {}", entry.path.file_name().unwrap_or_default().display()),
                arrived: self.clock.shift(entry.modified),
                raw: &raw,
                oversize: entry.oversize,
                only_copy: false,
            };
            journal::record(self.store, &mail, |db| {
                db.execute("INSERT OR IGNORE INTO maildir_files VALUES (?)", [&entry.identity])?;
                Ok(())
            })?;
            stored();
            self.mark_seen(&entry.path);
        }
        trouble.map_or(Ok(whole), Err)
    }

    /// In order of arrival. cur/ counts too, as a person may have opened the mail first.
    fn unread(&self, whole: &mut bool) -> Result<Vec<Entry>> {
        let horizon = journal::horizon(self.store, self.clock)?;
        let mut entries = Vec::new();
        for part in ["new", "cur"] {
            for item in fs::read_dir(self.folder.join(part))? {
                let item = item?;
                let name = item.file_name().to_string_lossy().into_owned();
                let file = match fs::metadata(item.path()) {
                    Err(error) if error.kind() == ErrorKind::NotFound => {
                        *whole &= item.path().is_symlink();
                        continue;
                    }
                    file => file?,
                };
                let modified = Timestamp::try_from(file.modified()?)?;
                if file.is_file() && !name.starts_with('.') && modified >= horizon {
                    let stem = name.split(':').next().unwrap_or_default();
                    entries.push(Entry {
                        modified,
                        identity: format!("{stem} {} {}", modified.as_millisecond(), file.len()),
                        path: item.path(),
                        oversize: file.len() > MAIL_LIMIT as u64,
                    });
                }
            }
        }
        entries.sort();
        self.store.read(|db| {
            let mut known = db.prepare_cached("SELECT 1 FROM maildir_files WHERE identity = ?")?;
            let mut unread = Vec::new();
            for entry in entries {
                if !known.exists([&entry.identity])? {
                    unread.push(entry);
                }
            }
            Ok(unread)
        })
    }

    /// A courtesy to whoever reads the folder. It never replaces another mail.
    fn mark_seen(&self, path: &Path) {
        let Ok(name) = path.strip_prefix(self.folder.join("new")) else { return };
        let flags = if name.to_string_lossy().contains(':') { "" } else { ":2,S" };
        let seen = files::beside(&self.folder.join("cur").join(name), flags);
        if !seen.exists() {
            fs::rename(path, seen).ok();
        }
    }
}
