//! The files that this run reads and writes, so that it never writes over one of them.
//!
//! Whichever of two clashing claims comes second fails, so their order does not matter. A file is
//! known by its path without links and by its identity on the disk, which hard links share.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};
use same_file::Handle;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

static CLAIMS: Mutex<BTreeMap<Key, Claim>> = Mutex::new(BTreeMap::new());

/// What a run does with a file. Readers can share one, and so can streams.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    /// It adds to the end, as a redirected standard output does.
    Stream,
    /// The file is this writer's alone.
    Write,
}

#[derive(Clone)]
struct Claim {
    access: Access,
    name: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Place(PathBuf),
    /// The hash of a handle. The handles themselves would keep every file open.
    Identity(u64),
}

/// Claims a file, which need not exist yet. Devices and pipes hold nothing that could be lost.
pub fn file(path: &Path, access: Access) -> Result<()> {
    if path.metadata().is_ok_and(|data| !data.is_file()) {
        return Ok(());
    }
    let keys = [place(path).ok().map(Key::Place), identity(Handle::from_path(path))];
    add(keys.into_iter().flatten(), Claim { access, name: path.display().to_string() })
}

pub fn stdin() -> Result<()> {
    add(identity(Handle::stdin()), Claim { access: Access::Read, name: "standard input".into() })
}

pub fn stdout() -> Result<()> {
    let claim = Claim { access: Access::Stream, name: "standard output".into() };
    add(identity(Handle::stdout()), claim)
}

pub fn stderr() -> Result<()> {
    add(identity(Handle::stderr()), Claim { access: Access::Stream, name: "standard error".into() })
}

/// Whether nothing is at this path, and nothing is to be.
pub fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
        && !place(path).is_ok_and(|place| claims().contains_key(&Key::Place(place)))
}

/// Where a file is or would be made, with every link followed, even one that leads nowhere yet.
pub fn place(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Ok(path) };
        let Ok(folder) = folder.canonicalize() else { return Ok(path) };
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn identity(handle: io::Result<Handle>) -> Option<Key> {
    let handle = handle.ok()?;
    let is_file = handle.as_file().metadata().is_ok_and(|data| data.is_file());
    is_file.then(|| Key::Identity(BuildHasherDefault::<DefaultHasher>::new().hash_one(&handle)))
}

fn add(keys: impl IntoIterator<Item = Key>, new: Claim) -> Result<()> {
    let mut claims = claims();
    for key in keys {
        match claims.get(&key) {
            Some(old) if old.access != new.access || new.access == Access::Write => {
                bail!("{}; write to another file", describe_clash(old, &new))
            }
            Some(_) => {}
            None => _ = claims.insert(key, new.clone()),
        }
    }
    Ok(())
}

fn describe_clash(old: &Claim, new: &Claim) -> String {
    let (written, other) = if new.access == Access::Read { (old, new) } else { (new, old) };
    let role = if other.access == Access::Read { "an input" } else { "another output" };
    match written.name == other.name {
        true => format!("{} is also {role}", written.name),
        false => format!("{} is also {role}, as {}", written.name, other.name),
    }
}

fn claims() -> MutexGuard<'static, BTreeMap<Key, Claim>> {
    CLAIMS.lock().unwrap_or_else(PoisonError::into_inner)
}
