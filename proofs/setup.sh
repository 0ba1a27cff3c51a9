# shellcheck shell=bash
# The set-up that proofs/run, tests/run and .ci/run share. Source it.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# packages_for PURPOSE...
packages_for() {
  local purpose names
  while read -r purpose names; do
    if [[ -n $purpose && " $* " == *" $purpose "* ]]; then tr -s ' ' '\n' <<<"$names"; fi
  done <"$root/proofs/packages.txt"
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages PURPOSE...: installs only those that are missing.
install_packages() {
  local wanted missing
  mapfile -t wanted < <(packages_for "$@")
  if ! command -v apt-get >/dev/null; then
    if [[ ! -x $root/build/quod ]]; then
      echo "There is no apt here. If the build fails, install your system's versions of these Debian packages:"
      printf '  %s\n' "${wanted[@]}"
    fi
    return
  fi

  mapfile -t missing < <(printf '%s\n' "${wanted[@]}" | grep -vxF -f <(
    dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null |
      sed -n 's/^installed //p'
  ))
  if ((${#missing[@]} == 0)); then return; fi
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "Some packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
    return 2
  fi
  echo "Installing ${missing[*]}"
  # One broken source in the list need not stop the install.
  as_root apt-get update -qq || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null
}

# The tools that check the page. npm runs only when the lock file is newer than what it last installed.
install_page_tools() {
  local folder=$root/tests/browser
  if ! command -v npm >/dev/null; then install_packages node; fi
  if [[ $folder/package-lock.json -nt $folder/node_modules/.package-lock.json ]]; then
    (cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund)
  fi
}

# configure PRESET [CMAKE OPTION...]
configure() {
  cmake -S "$root" --log-level=WARNING --preset "$@" >/dev/null
}

# build FOLDER [TARGET...]: one compiler a core, since each can take a gigabyte.
build() {
  ninja -C "$root/$1" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "${@:2}"
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
  ctest --test-dir "$root/$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
}
