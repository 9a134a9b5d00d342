#!/bin/sh
# Usage: install.sh PYTHON CROSS_GCC [check [audit]]
# Installs the missing system packages on Debian and Ubuntu; elsewhere, names the command.
set -eu
python=$1 cross_gcc=$2 purpose=${3:-}

have() { command -v "$1" >/dev/null 2>&1; }
builds() {
    scratch=$(mktemp)
    status=0
    printf '#include <string.h>\nint main(void) { return 0; }\n' |
        "$@" -x c - -o "$scratch" >/dev/null 2>&1 || status=1
    rm -f "$scratch"
    return $status
}

missing=
"$python" -c 'import ensurepip, venv' 2>/dev/null || missing="$missing python3-venv"
builds cc || missing="$missing gcc libc6-dev" # the simulator's inner loop is C
if ! builds "$cross_gcc" -c; then
    if [ "$cross_gcc" != arm-none-eabi-gcc ]; then
        echo "error: $cross_gcc is missing or has no C library; check CROSS_PREFIX" >&2
        exit 1
    fi
    missing="$missing gcc-arm-none-eabi libnewlib-arm-none-eabi"
fi
if [ "$purpose" = check ]; then
    have qemu-system-arm || missing="$missing qemu-system-arm"
    { have qemu-system-riscv32 && have qemu-system-avr; } || missing="$missing qemu-system-misc"
    have riscv64-unknown-elf-gcc || missing="$missing gcc-riscv64-unknown-elf"
    have valgrind || missing="$missing valgrind"
    have gdb-multiarch || missing="$missing gdb-multiarch"
    have cmake || missing="$missing cmake"
    have clang || missing="$missing clang"
    builds clang -fsanitize=address,fuzzer-no-link || missing="$missing libclang-rt-dev"
    have shellcheck || missing="$missing shellcheck"
    have git || missing="$missing git"
    [ -e /usr/include/psa/crypto.h ] || [ -n "${MBEDTLS_DIR:-}" ] || missing="$missing libmbedtls-dev"
    if have rustup; then
        { cargo clippy -V && cargo fmt --version; } >/dev/null 2>&1 || rustup component add clippy rustfmt
    elif ! have cargo; then
        # Debian 12's usual Rust is too old for the crate, and its -web packages are not.
        grep -qs bookworm /etc/os-release && missing="$missing cargo-web rust-web-clippy rustfmt-web" ||
            missing="$missing cargo rust-clippy rustfmt"
    fi
    builds avr-gcc -mmcu=atmega2560 || missing="$missing gcc-avr avr-libc"
    if [ "${4:-}" = audit ]; then
        ! have rustup || rustup --quiet target add thumbv7em-none-eabihf
        have chromium || missing="$missing chromium"
        have ld.lld || missing="$missing lld"
        have clang-22 || missing="$missing clang-22"
        have ld.lld-22 || missing="$missing lld-22"
    fi
    have g++ || missing="$missing g++"
    have qemu-ppc || missing="$missing qemu-user"
    builds powerpc-linux-gnu-gcc || missing="$missing gcc-powerpc-linux-gnu libc6-dev-powerpc-cross"
fi

if [ -n "$missing" ] && have apt-get; then
    sudo=
    [ "$(id -u)" = 0 ] || sudo="sudo "
    echo "Installing system packages: ${sudo}apt-get install$missing"
    if [ -n "$sudo" ] && ! have sudo; then
        echo "error: sudo is missing; as root, run: apt-get install$missing" >&2
        exit 1
    fi
    $sudo apt-get update -qq
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
elif [ -n "$missing" ]; then
    echo "error: some tools are missing (on Debian:$missing). Install them with" >&2
    if have dnf; then
        echo "  sudo dnf install python3 gcc arm-none-eabi-gcc-cs arm-none-eabi-newlib valgrind"
    elif have pacman; then
        echo "  sudo pacman -S python gcc arm-none-eabi-gcc arm-none-eabi-newlib valgrind"
    elif have brew; then
        echo "  brew install python && brew install --cask gcc-arm-embedded"
    else
        echo "  your package manager: Python 3.10+, a C compiler, arm-none-eabi-gcc with newlib"
    fi >&2
    exit 1
fi

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    echo "error: $python is older than 3.10; name another with PYTHON=..." >&2
    exit 1
fi
