# shellcheck shell=bash
# Installs system packages. The other scripts source this file.

# This maps each need to its packages under apt, dnf and pacman, in that order.
declare -A PACKAGES=(
    [compiler]="gcc libc6-dev | gcc | gcc"
    [clang]="clang | clang | clang"
    [sound]="pkg-config libasound2-dev | pkgconf-pkg-config alsa-lib-devel | pkgconf alsa-lib"
    [gamepad]="libudev-dev | systemd-devel | systemd-libs"
    [window]="libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 \
        | libxkbcommon-x11 libX11-xcb libXcursor libXi | libxkbcommon-x11 libxcursor libxi"
    [vulkan]="libvulkan1 mesa-vulkan-drivers | vulkan-loader mesa-vulkan-drivers \
        | vulkan-icd-loader vulkan-swrast"
    [gl]="libegl1 libegl-mesa0 libgl1-mesa-dri | mesa-libEGL mesa-dri-drivers | mesa"
    [display]="xvfb xdotool procps | xorg-x11-server-Xvfb xdotool util-linux \
        | xorg-server-xvfb xdotool util-linux"
    [router]="iproute2 nftables miniupnpd-nftables | iproute nftables miniupnpd \
        | iproute2 nftables miniupnpd"
    [aarch64]="gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
        | gcc-aarch64-linux-gnu qemu-user | aarch64-linux-gnu-gcc qemu-user"
    [mingw]="gcc-mingw-w64-x86-64-win32 | mingw64-gcc | mingw-w64-gcc"
    [wine]="wine wine64 | wine | wine"
    [desktop]="openbox | openbox | openbox"
    [fuzzer]="g++ | gcc-c++ | gcc"
    [shellcheck]="shellcheck | ShellCheck | shellcheck"
    [chromium]="chromium | chromium | chromium"
    [firefox]="firefox-esr xauth | firefox xorg-x11-xauth | firefox xorg-xauth"
    [json]="jq | jq | jq"
    [node]="nodejs npm | nodejs npm | nodejs npm"
    [pictures]="imagemagick | ImageMagick | imagemagick"
)

is_installed() {
    case $1 in
        apt-get) dpkg-query -W -f '${db:Status-Status}\n' "$2" 2>/dev/null | grep -qx installed ;;
        dnf) rpm -q --whatprovides "$2" >/dev/null 2>&1 ;;
        pacman) pacman -Q "$2" >/dev/null 2>&1 ;;
    esac
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs whatever is missing for the named needs, and says what that is.
install_packages() {
    local manager column=1 need listed package missing=()
    for manager in apt-get dnf pacman none; do
        command -v "$manager" >/dev/null && break
        column=$((column + 1))
    done
    if [[ $manager == none ]]; then
        echo "This system has no apt, dnf or pacman; make sure that it has: $*." >&2
        return
    fi
    for need in "$@"; do
        read -ra listed < <(cut -d'|' -f"$column" <<<"${PACKAGES[$need]}")
        for package in "${listed[@]}"; do
            is_installed "$manager" "$package" || missing+=("$package")
        done
    done
    ((${#missing[@]})) || return 0

    echo "Installing missing packages: ${missing[*]}" >&2
    case $manager in
        apt-get)
            as_root apt-get update -qq || true
            as_root env DEBIAN_FRONTEND=noninteractive \
                apt-get install -qq -y --no-install-recommends "${missing[@]}"
            ;;
        dnf) as_root dnf install -y "${missing[@]}" ;;
        pacman) as_root pacman -S --needed --noconfirm "${missing[@]}" ;;
    esac >&2 || {
        echo "Could not install ${missing[*]}; install them as root, and run this again." >&2
        exit 1
    }
}

require_rust() {
    command -v cargo >/dev/null && return
    echo "Rust is not installed; get it from https://rustup.rs, and run this again." >&2
    exit 1
}

# Installs the page's linters and the browser's driver, unless they are as the lock file has them.
install_node_modules() {
    command -v npm >/dev/null || install_packages node
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}
