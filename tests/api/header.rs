//! The committed header.

use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn header_path() -> PathBuf {
    root().join("include/tactus.h")
}

fn generate() -> String {
    let config = cbindgen::Config::from_file(root().join("cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(root().join("src/ffi/mod.rs")).generate();
    let mut text = Vec::new();
    bindings.unwrap().write(&mut text);
    String::from_utf8(text).unwrap()
}

#[test]
fn header_is_up_to_date() {
    let generated = generate();
    if std::env::var_os("TACTUS_BLESS").is_some() {
        std::fs::write(header_path(), &generated).unwrap();
    }
    let committed = std::fs::read_to_string(header_path()).unwrap();
    assert!(generated == committed, "include/tactus.h is stale: run `TACTUS_BLESS=1 cargo test --test api header`");
}

#[test]
fn header_is_strict_c99_and_cpp17_with_no_unnamed_padding() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("header_check.c");
    let user =
        "int known(TactusStatus s) { switch (s) { case TACTUS_OK: case TACTUS_ERROR_BUSY: return 1; } return 0; }";
    std::fs::write(&path, format!("{}\n{user}\n", generate())).unwrap();
    for (compiler, language, standard) in [("cc", "c", "-std=c99"), ("c++", "c++", "-std=c++17")] {
        let output = Command::new(compiler)
            .args([standard, "-pedantic", "-Wall", "-Wextra", "-Wpadded", "-Werror", "-fsyntax-only", "-x", language])
            .arg(&path)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
