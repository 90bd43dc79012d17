//! Writes the JavaScript bindings of a WebAssembly program.
//!
//! This does what `wasm-bindgen --target web` does, and builds in a fraction of that tool's time.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [program, folder] = &arguments[..] else {
        bail!("give the .wasm file, and the folder to write to");
    };
    Bindgen::new()
        .input_path(program)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}
