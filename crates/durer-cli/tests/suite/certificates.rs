//! The files of `solve --certificate`, and what is said when there are none.

use std::fs;
use std::path::Path;

use crate::common::{Run, durer};

fn certify(folder: &Path, arguments: &str) -> (Run, Vec<String>) {
    let run = durer(
        &format!("solve {arguments} --certificate {}", folder.display()),
        "",
    );
    let files = fs::read_dir(folder).into_iter().flatten();
    let mut names = Vec::from_iter(files.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    (run, names)
}

#[test]
fn a_verdict_is_printed_as_ever_beside_its_two_files() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("new");
    for (puzzle, status) in [
        ("puzzles/order6-unique.txt", 0),
        ("puzzles/order6-none.txt", 1),
    ] {
        let (run, files) = certify(&folder, &format!("{puzzle} --threads 1"));
        assert_eq!(files, ["proof.pbp", "puzzle.opb"]);
        let plain = durer(&format!("solve {puzzle} --threads 1"), "");
        assert_eq!((run.status, run.out), (status, plain.out));
        assert!(run.err.contains("veripb"));
    }
    let exported = durer("export puzzles/order6-none.txt --format opb", "").out;
    assert_eq!(
        fs::read_to_string(folder.join("puzzle.opb")).unwrap(),
        exported
    );
}

#[test]
fn without_a_proof_it_says_why_and_leaves_not_even_an_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, status, cause) in [
        ("3", 0, "several solutions"),
        (
            "puzzles/durer.txt --first",
            0,
            "not known to be the only one",
        ),
        ("2 --values 1..", 2, "finite pool"),
        ("2 --values 1..2000000", 2, "5,000,000 terms"),
        ("6 --kind bimagic --time-limit 1", 3, "no certificate"),
    ] {
        assert_eq!(certify(folder.path(), "2").1.len(), 2);
        let (run, files) = certify(folder.path(), arguments);
        assert_eq!((run.status, files.len()), (status, 0), "{arguments}");
        assert!(
            run.err.contains(cause) && !run.out.is_empty(),
            "{}",
            run.err
        );
    }
    for arguments in ["3 --values 1..20 --sum min", "2 3"] {
        let (run, files) = certify(folder.path(), arguments);
        assert_eq!((run.status, files.len()), (2, 0), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("proof.pbp.partial")).unwrap();
    let (run, files) = certify(folder.path(), "puzzles/order6-none.txt");
    assert_eq!((run.status, files.len()), (2, 0));
    assert!(run.err.contains("No space left"), "{}", run.err);
}
