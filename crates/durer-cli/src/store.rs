//! A folder of count state: one file a shard, each replaced atomically and guarded by a lock.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use durer_core::{Checkpoint, Puzzle};
use durer_formats::job::Refusal;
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

/// The state of every shard in the folder, of which there is at least one.
pub fn load_all(folder: &Path) -> Result<Vec<Checkpoint>, Refusal> {
    let shards = stored(folder)?;
    if shards.is_empty() {
        return Err(format!("{} holds no count state", shown(folder)).into());
    }
    shards.iter().map(|&shard| load(folder, shard)).collect()
}

/// The shards that have state in the folder, in order.
fn stored(folder: &Path) -> Result<Vec<Shard>, Refusal> {
    let shard =
        |name: &str| Shard::parse(name.strip_prefix("shard-")?.strip_suffix(".json")?, "-of-");
    let unreadable = |error| format!("cannot read the folder {}: {error}", shown(folder));
    let mut shards = Vec::new();
    for file in fs::read_dir(folder).map_err(unreadable)? {
        let name = file.map_err(unreadable)?.file_name();
        shards.extend(name.to_str().and_then(shard));
    }
    shards.sort_unstable();
    Ok(shards)
}

fn load(folder: &Path, shard: Shard) -> Result<Checkpoint, Refusal> {
    let path = shard.path(folder, "json");
    let unusable = |cause: String| format!("cannot use {}: {cause}", shown(&path));
    let bytes = fs::read(&path).map_err(|error| unusable(error.to_string()))?;
    let state = read_state(&bytes).map_err(|error| unusable(error.to_string()))?;
    let (index, of) = state.shard();
    if shard != (Shard { index, of }) {
        return Err(unusable(format!("it holds shard {index}/{of}")).into());
    }
    Ok(state)
}

/// One shard's place in a folder.
pub struct Store {
    folder: PathBuf,
    shard: Shard,
    /// The right to write there. The system releases it however the process ends.
    lock: OnceLock<File>,
}

impl Store {
    pub fn new(folder: PathBuf, shard: Shard) -> Self {
        Self {
            folder,
            shard,
            lock: OnceLock::new(),
        }
    }

    /// Takes the lock, and gives the shard's own state, or else that of any other shard.
    pub fn open(&self, puzzle: &Puzzle) -> Result<Option<Checkpoint>, Refusal> {
        let (folder, name) = (&self.folder, shown(&self.folder));
        let lock = self.take_lock()?;
        self.lock.get_or_init(|| lock);
        let stored = stored(folder)?;
        if let Some(Shard { of, .. }) = stored.iter().find(|other| other.of != self.shard.of) {
            return Err(Refusal::from(format!(
                "{name} holds a count in {of} shard(s), not {}; \
                 give the same --shard I/{of}, or another folder",
                self.shard.of
            )));
        }
        let state = if stored.contains(&self.shard) {
            Some(load(folder, self.shard)?)
        } else {
            stored.iter().find_map(|&other| load(folder, other).ok())
        };
        if state.as_ref().is_some_and(|state| !state.is_for(puzzle)) {
            let cause = format!("{name} holds the state of another puzzle; give another folder");
            return Err(cause.into());
        }
        Ok(state)
    }

    fn take_lock(&self) -> Result<File, String> {
        let (name, Shard { index, of }) = (shown(&self.folder), self.shard);
        let unwritable = |error| format!("cannot write in {name}: {error}");
        fs::create_dir_all(&self.folder).map_err(unwritable)?;
        // Windows locks only a file that is open for reading or writing, not for appending.
        let lock = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(self.shard.path(&self.folder, "lock"))
            .map_err(unwritable)?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => Err(format!(
                "another process is counting shard {index}/{of} in {name}"
            )),
            Err(TryLockError::Error(error)) => {
                Err(format!("cannot lock a file in {name}: {error}"))
            }
        }
    }

    /// The old state stays whole until the new one is on the disk.
    pub fn save(&self, state: &Checkpoint) -> Result<(), Refusal> {
        let draft = self.shard.path(&self.folder, "tmp");
        let target = self.shard.path(&self.folder, "json");
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(write_state(state).as_bytes())?;
            sync(&file)?;
            fs::rename(&draft, &target)?;
            sync_folder(&self.folder)
        };
        write().map_err(|error| {
            // The failed save is what the user must hear of, and the next one overwrites the draft.
            let _ = fs::remove_file(&draft);
            Refusal::from(format!(
                "cannot save {}; any earlier state is intact, \
                 and the same command goes on from it: {error}",
                shown(&target)
            ))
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
