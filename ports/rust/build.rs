//! Builds one implementation from the library's own tables, and finds its sizes.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Outcome<T> = Result<T, Box<dyn Error>>;

const LIBRARY: &str = "lithe";
const CHOICE: &str = "LITHE_IMPLEMENTATION";

/// The columns of implementations.txt that name parts. The next one is the `-O` flag.
const SEAMS: [&str; 6] = ["schedule", "ring", "small", "wide", "storage", "keccak"];

/// By the start of the target's name. Not every ARMv8-M core has the DSP instructions.
const DEFAULTS: [(&str, &str); 5] = [
    ("thumbv7em", "m4-stack"),
    ("thumbv7m", "m3-stack"),
    ("thumbv6m", "m0-stack"),
    ("thumbv8m.base", "m0-stack"),
    ("", "low-memory"),
];

/// The cells of all the lines of a table that start with `key`.
fn cells(table: &str, key: &str) -> Outcome<Vec<String>> {
    let path = Path::new(LIBRARY).join(table);
    let text = fs::read_to_string(&path).map_err(|error| {
        format!(
            "{}: {error}; in a checkout, Git must make symbolic links",
            path.display()
        )
    })?;
    let rows = text.lines().map(str::split_whitespace);
    let found: Vec<_> = rows
        .filter_map(|mut row| (row.next() == Some(key)).then_some(row))
        .flatten()
        .map(String::from)
        .collect();
    if found.is_empty() || key.starts_with('#') {
        return Err(format!("'{key}' is not in {table}; check {CHOICE}").into());
    }
    Ok(found)
}

/// The sizes at each level, as the arguments of a macro.
fn sizes(mut compiler: cc::Build) -> Outcome<Vec<String>> {
    compiler.file("sizes.c").flag_if_supported("-fno-lto");
    let object = fs::read(&compiler.try_compile_intermediates()?[0])?;
    let text = String::from_utf8_lossy(&object);
    let (_, rest) = text
        .split_once("<sizes")
        .ok_or("the object of sizes.c holds no sizes")?;
    let levels = rest.split(';').take(3);
    Ok(levels
        .map(|level| {
            level
                .split(',')
                .map(|n| n.trim_start_matches('0'))
                .collect::<Vec<_>>()
                .join(",")
        })
        .collect())
}

fn build() -> Outcome<()> {
    println!("cargo::rerun-if-env-changed={CHOICE}");
    println!("cargo::rerun-if-changed={LIBRARY}");
    println!("cargo::rerun-if-changed=sizes.c");
    let target = env::var("TARGET")?;
    let default = DEFAULTS.iter().find(|(start, _)| target.starts_with(start));
    let name =
        env::var(CHOICE).or_else(|error| default.map(|(_, name)| name.to_string()).ok_or(error))?;
    let row = cells("implementations.txt", &name)?;

    let chosen = SEAMS.iter().zip(&row).filter(|(_, choice)| *choice != "-");
    let mut entries = cells("parts.txt", "base")?;
    for (seam, choice) in chosen {
        entries.extend(cells("parts.txt", &format!("{seam}.{choice}"))?);
    }
    let mut compiler = cc::Build::new();
    let mut sources = BTreeSet::new();
    for entry in entries {
        let path = format!("{LIBRARY}/{entry}");
        if entry.ends_with('/') {
            compiler.include(path);
        } else {
            sources.extend(glob::glob(&path)?.collect::<Result<Vec<_>, _>>()?);
        }
    }
    // Stack and time are those of the implementation's own level, in a debug build too.
    compiler
        .opt_level_str(row[SEAMS.len()].trim_start_matches("-O"))
        .force_frame_pointer(false);

    let levels = [44, 65, 87].iter().zip(sizes(compiler.clone())?);
    let code: String = levels
        .map(|(n, sizes)| format!("level!(MlDsa{n}, \"ML-DSA-{n}\", lithe_ml_dsa_{n}, {sizes});\n"))
        .collect();
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("levels.rs"), code)?;
    Ok(compiler.files(sources).try_compile("lithe")?)
}

fn main() {
    if let Err(error) = build() {
        println!("cargo::error={error}");
    }
}
