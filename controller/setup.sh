# shellcheck shell=bash
# Set-up that controller/run and tests/run share. Both functions do nothing the second time.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

# Installs whichever of the named Debian packages are missing.
need_packages() {
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=600 "${missing[@]}" >&2
}

make_venv() {
  local python=${PYTHON:-python3}
  "$python" -c 'import ensurepip' 2>/dev/null || need_packages python3 python3-venv
  if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "$python: is not Python 3.11 or later. Set PYTHON to one that is." >&2
    exit 2
  fi
  "$python" -m venv --clear "$venv"
}

# Installs this checkout into .venv, with the extra named, if any. Once that is done it needs
# no network, which a venue may not have.
need_venv() {
  local stamp=$venv/installed-${1:-base}
  # Moving the checkout breaks a .venv, and so does a new version of the system's Python.
  cmp -s "$root/pyproject.toml" "$stamp" &&
    "$venv/bin/python" -I -c 'import buzzwheel' 2>/dev/null && return
  "$venv/bin/pip" --version &>/dev/null || make_venv
  echo "Installing buzzwheel into $venv" >&2
  "$venv/bin/pip" install --quiet --disable-pip-version-check --editable "$root${1:+[$1]}" >&2
  cp "$root/pyproject.toml" "$stamp"
}
