# shellcheck shell=bash
# Finds Rust for another target. The other scripts source this file.

# conda-forge has no library for WebAssembly with the project's oldest Rust.
CONDA_RUST_VERSION=1.96.0

# Puts a toolchain that has the target on the path: rustup's own, or else one from conda-forge.
use_toolchain() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] && return
    local prefix=$PWD/target/toolchains/$1
    if [[ ! -x $prefix/bin/cargo ]]; then
        rustup target add "$1" 2>/dev/null && return
        command -v micromamba >/dev/null || {
            echo "Neither rustup nor micromamba could fetch $1; install one of them." >&2
            exit 1
        }
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge --no-deps \
            {rust,"rust-std-$(rustc --print host-tuple)","rust-std-$1"}=$CONDA_RUST_VERSION
    fi
    mkdir -p "$prefix/only-rust"
    ln -sf "$prefix"/bin/{cargo,cargo-clippy,clippy-driver,rustc,rustdoc} "$prefix/only-rust"
    PATH=$prefix/only-rust:$PATH
}
