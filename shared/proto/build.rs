//! Compiles `proto/` with protox, so that building needs no `protoc`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const ROOT: &str = "../../proto";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={ROOT}");
    let mut compiler = protox::Compiler::new([ROOT])?;
    compiler.include_imports(true).include_source_info(true);

    // Reflection offers the public API alone, so its descriptors are saved before the internal files are added.
    compiler.open_files(files_in("meno/v1")?)?;
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("public.bin"), compiler.encode_file_descriptor_set())?;

    compiler.open_files(files_in("meno/internal/v1")?)?;
    tonic_prost_build::configure().build_transport(false).compile_fds(compiler.file_descriptor_set())?;
    Ok(())
}

fn files_in(package: &str) -> std::io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(Path::new(ROOT).join(package))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "proto"));
    files.sort();
    Ok(files)
}
