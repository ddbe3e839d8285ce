//! A folder of count state: one file a shard, each replaced atomically and guarded by a lock.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use durer_core::Checkpoint;
use durer_formats::{read_state, write_state};

use crate::messages::shown;

/// Share `index` of a count in `of` shares.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    pub index: u32,
    pub of: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    /// Reads two numbers with `separator` between them.
    pub fn parse(text: &str, separator: &str) -> Option<Self> {
        let (index, of) = text.split_once(separator)?;
        Some(Self {
            index: index.parse().ok()?,
            of: of.parse().ok()?,
        })
    }

    fn path(self, folder: &Path, extension: &str) -> PathBuf {
        folder.join(format!("shard-{}-of-{}.{extension}", self.index, self.of))
    }
}

/// The shards that have state in the folder, in order.
pub fn stored(folder: &Path) -> Result<Vec<Shard>> {
    let shard =
        |name: &str| Shard::parse(name.strip_prefix("shard-")?.strip_suffix(".json")?, "-of-");
    let unreadable = || format!("cannot read the folder {}", shown(folder));
    let mut shards = Vec::new();
    for file in fs::read_dir(folder).with_context(unreadable)? {
        shards.extend(
            file.with_context(unreadable)?
                .file_name()
                .to_str()
                .and_then(shard),
        );
    }
    shards.sort_unstable();
    Ok(shards)
}

pub fn load(folder: &Path, shard: Shard) -> Result<Checkpoint> {
    let path = shard.path(folder, "json");
    let unusable = || format!("cannot use {}", shown(&path));
    let checkpoint = read_state(&fs::read(&path).with_context(unusable)?).with_context(unusable)?;
    let (index, of) = checkpoint.shard();
    if shard != (Shard { index, of }) {
        bail!("{}: it holds shard {index}/{of}", unusable());
    }
    Ok(checkpoint)
}

/// The right to write one shard. The system releases it however the process ends.
pub struct Claim<'a> {
    folder: &'a Path,
    shard: Shard,
    _lock: File,
}

impl<'a> Claim<'a> {
    pub fn new(folder: &'a Path, shard: Shard) -> Result<Self> {
        let unwritable = || format!("cannot write in {}", shown(folder));
        fs::create_dir_all(folder).with_context(unwritable)?;
        // Windows locks only a file that is open for reading or writing, not for appending.
        let lock = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(shard.path(folder, "lock"));
        let lock = lock.with_context(unwritable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self {
                folder,
                shard,
                _lock: lock,
            }),
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "another process is counting shard {}/{} in {}",
                    shard.index,
                    shard.of,
                    shown(folder)
                )
            }
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock a file in {}", shown(folder)))
            }
        }
    }

    /// The old state stays whole until the new one is on the disk.
    pub fn save(&self, checkpoint: &Checkpoint) -> Result<()> {
        let draft = self.shard.path(self.folder, "tmp");
        let target = self.shard.path(self.folder, "json");
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(write_state(checkpoint).as_bytes())?;
            sync(&file)?;
            fs::rename(&draft, &target)?;
            sync_folder(self.folder)
        };
        let written = write();
        if written.is_err() {
            // The failed save is what the user must hear of, and the next one overwrites the draft.
            let _ = fs::remove_file(&draft);
        }
        written.with_context(|| {
            format!(
                "cannot save {}; any earlier state is intact, \
                 and the same command goes on from it",
                shown(&target)
            )
        })
    }
}

/// A rename outlasts a power cut only once its folder is on the disk.
fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file.
    if cfg!(unix) {
        sync(&File::open(folder)?)?;
    }
    Ok(())
}

/// Some network file systems cannot sync, which is no reason to end a count.
fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        #[cfg(unix)]
        Err(error) if error.raw_os_error() == Some(libc::ENOTSUP) => Ok(()),
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::InvalidInput | ErrorKind::Unsupported
            ) =>
        {
            Ok(())
        }
        result => result,
    }
}
