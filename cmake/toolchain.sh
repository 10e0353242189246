# shellcheck shell=bash
# Sourced by ./dev. Each function installs one part of the toolchain, once, into .tools/.

tools=$PWD/.tools

# conda_prefix NAME PACKAGE...: reinstalls only when the package list has changed.
conda_prefix() {
  local prefix=$tools/$1 conda
  shift
  [[ $(cat "$prefix/.packages" 2>/dev/null) == "$*" ]] && return
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "The toolchain is installed by micromamba, mamba or conda, and none is on PATH." >&2
    echo "See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
    exit 1
  }
  echo "Installing $*"
  rm -rf "$prefix"
  "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >/dev/null
  echo "$*" >"$prefix/.packages"
}

# These libraries are compiled with the project. On Debian their sources come from the mirror that the machine already
# uses, with no change to the system. Elsewhere CMake fetches the upstream releases.
debian_sources() {
  [[ ! -d $tools/sources ]] && command -v apt-get >/dev/null || return 0
  local mirror work=$tools/download package
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') || return 0
  echo "Installing the sources of Dear ImGui, stb and GoogleTest"
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,cache,none}
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >"$work/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/none"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  for package in imgui libstb googletest; do
    (cd "$work" && "${apt[@]}" source --download-only $package >/dev/null)
    mkdir -p "$work/sources/$package"
    tar -xf "$work/$package"_*.orig.tar.?z --strip-components=1 -C "$work/sources/$package"
  done
  mv "$work/sources" "$tools/sources"
  rm -rf "$work"
}

# A prefix of their own, so that no host header reaches the WebAssembly compiler.
install_libraries() {
  conda_prefix libraries libhwy=1.4 nlohmann_json=3.12 cli11=2.7 fmt=12.2 fast_float=8.1 highs=1.15
  debian_sources
}

install_toolchain() {
  conda_prefix compilers emscripten=4.0.9 cmake=4 ninja=1 ccache=4 nodejs=26 fonttools=4 brotli-python
  # Emscripten's own package pins a Binaryen that is too old for it at -O3.
  conda_prefix binaryen binaryen=121
  install_libraries
  export PATH=$tools/compilers/bin:$PATH EM_BINARYEN_ROOT=$tools/binaryen CCACHE_SLOPPINESS=pch_defines,time_macros
  cmp -s package-lock.json node_modules/.installed || {
    npm ci --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/.installed
  }
}

# Newer than Emscripten's clang: from 22, clang-tidy passes over system headers, which makes it several times faster.
install_native_compiler() { conda_prefix native clangxx=22 clang-tools=22; }

install_chromium() {
  command -v chromium >/dev/null && return
  if [[ -f /etc/debian_version ]] && grep -qx ID=debian /etc/os-release; then
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
  else
    npx playwright install chromium
  fi
}
