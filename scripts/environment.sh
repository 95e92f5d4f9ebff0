# Sourced by the other scripts, which set $root: makes .venv and node_modules when they are out of date.
# shellcheck shell=sh disable=SC2154

venv=$root/.venv

say() { printf '%s\n' "$*" >&2; }
fail() { say "Error: $*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

new_enough() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; }

find_python() {
    if [ -n "${PYTHON:-}" ]; then
        set -- "$PYTHON"
    else
        set -- python3 python3.14 python3.13 python3.12 python3.11 python
    fi
    for python in "$@"; do
        if new_enough "$python"; then return; fi
    done
    found=$("$1" --version 2>&1) || found="none"
    fail "Python 3.11 or newer is needed; I found $found. Install one, or set PYTHON to its path."
}

make_venv() {
    find_python
    "$python" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "This Python has no venv module. On Debian or Ubuntu: sudo apt install python3-venv"
    say "Making $venv with $("$python" --version)"
    "$python" -m venv --clear "$venv" || fail "Could not make $venv."
}

# python_environment run|dev. The dev pins include the run pins, so either stamp will do for run.
python_environment() {
    wanted=$({ echo "$root"; cat "$root/pyproject.toml" "$root"/requirements/*.txt; } | cksum)
    if new_enough "$venv/bin/python"; then
        case $(cat "$venv/installed" 2>/dev/null) in "$1 $wanted" | "dev $wanted") return ;; esac
        "$venv/bin/python" -c 'import pip' 2>/dev/null || make_venv
    else
        make_venv
    fi
    say "Installing the packages in requirements/$1.txt. This is done once, and takes a minute."
    rm -f "$venv/installed"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps \
        --requirement "$root/requirements/$1.txt" --editable "$root" ||
        fail "The packages could not be installed; pip's reason is above."
    echo "$1 $wanted" >"$venv/installed"
}

# Fails if npm is missing or cannot install.
node_environment() {
    wanted=$(cat "$root/package.json" "$root/package-lock.json" | cksum)
    if [ "$(cat "$root/node_modules/.installed" 2>/dev/null)" = "$wanted" ]; then return; fi
    have npm || install_program Node.js npm npm node || return
    (cd "$root" && npm ci --no-audit --no-fund --loglevel=error) || return
    echo "$wanted" >"$root/node_modules/.installed"
}

# A checkout with the development tools runs its source as it stands. Any other has it packed already.
pack_client() {
    if [ -d "$root/node_modules/esbuild" ] && have node && node_environment; then
        node "$root/scripts/pack.js"
    fi
}

# install_program NAME APT_PACKAGES DNF_PACKAGE BREW_PACKAGE. When it fails, $why says why.
install_program() {
    why="there is no apt-get, dnf or Homebrew to install it with"
    if have apt-get; then
        # shellcheck disable=SC2086
        may_install "$1" apt-get "$2" &&
            as_root apt-get update -qq &&
            as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $2 >/dev/null
    elif have dnf; then
        may_install "$1" dnf "$3" && as_root dnf install -y -q "$3"
    elif have brew && [ -n "$4" ]; then
        may_install "$1" brew "$4" && brew install --quiet "$4"
    else
        return 1
    fi
}

# System packages outlive the checkout and may start services, so a person at a terminal is asked.
may_install() {
    if [ -t 0 ] && [ -z "${CI:-}" ]; then
        printf '%s is missing. Install the package %s with %s? [Y/n] ' "$1" "$3" "$2" >&2
        read -r answer
        why="you chose not to install it"
        case $answer in [Nn]*) return 1 ;; esac
    elif [ "$2" != brew ] && [ "$(id -u)" != 0 ] && ! sudo -n true 2>/dev/null; then
        why="installing the package $3 needs root"
        return 1
    fi
    say "Installing $1"
    # shellcheck disable=SC2034
    why="$2 could not install the package $3"
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}
