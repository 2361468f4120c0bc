# What the scripts in this folder share. Source it; it moves to the root of the checkout.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

ENGINE_PACKAGES=(g++ bubblewrap cmake ninja-build pkgconf libopenblas-dev libtbb-dev nlohmann-json3-dev libcli11-dev libfmt-dev
  libcsv-dev libicu-dev libdw-dev libxxhash-dev libarchive-dev curl ca-certificates)
WINDOW_PACKAGES=(qt6-base-dev qt6-svg-dev qt6-tools-dev qt6-tools-dev-tools qt6-l10n-tools qt6-qpa-plugins libgl-dev
  qt6-translations-l10n libqcustomplot-dev libqscintilla2-qt6-dev zlib1g-dev fonts-dejavu-core fonts-wqy-microhei)
TEST_PACKAGES=(make libgtest-dev libgmock-dev libbenchmark-dev librapidcheck-dev openssh-client python3 poppler-utils)
# A server that Debian starts at once, and a browser, are no surprises to spring on a laptop. Without each one test skips.
if [[ ${CI-} ]]; then TEST_PACKAGES+=(openssh-server chromium); fi

# Not cuda-nvcc, which brings its own GCC.
CONDA_PACKAGES=(cuda-nvcc-impl cuda-nvrtc-dev cuda-cudart-dev cuda-cudart-static cuda-driver-dev libcublas-dev
  libcudnn-dev libcurand-dev libcusparse-dev cuda-cupti-dev cuda-nvdisasm)
# Outside the checkout, so that an installed Warpglass can go on using it.
CONDA_CUDA=${XDG_DATA_HOME:-$HOME/.local/share}/warpglass/cuda

note() { printf '%s\n' "$@" >&2; }
fail() {
  note "$@"
  exit 1
}
has() { command -v "$1" >/dev/null; }

# install_packages NAME…: installs those of Debian's packages that are missing.
install_packages() {
  if ! has apt-get; then
    note "This system has no apt-get. If the build fails, install its equivalents of these Debian packages:" "  $*"
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local by_hand="As root, run: apt-get update && apt-get install ${missing[*]}"
  if ((EUID != 0)); then
    has sudo || fail "Some packages are missing, and there is no sudo to install them with." "$by_hand"
    as_root=(sudo)
  fi
  note "Installing ${missing[*]}"
  # One unreachable source fails the update, though the others may hold all that is needed.
  "${as_root[@]}" apt-get -qq update >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install \
    --no-install-recommends "${missing[@]}" >&2 || fail "The packages could not be installed." "$by_hand"
}

# Later releases of Debian and Ubuntu keep Qt's reader of SVG icons in a package of its own, and earlier ones have none.
install_window_packages() {
  install_packages "${WINDOW_PACKAGES[@]}"
  if has apt-get && ! compgen -G '/usr/lib/*/qt6/plugins/imageformats/libqsvg.so' >/dev/null; then
    install_packages qt6-svg-plugins
  fi
}

# at_least VERSION LEAST
at_least() { printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }
# Prints the release of a toolkit, as 13.0. An nvcc alone may be a wrapper script, far from its toolkit.
release_of() { [[ -d $1/nvvm ]] && "$1/bin/nvcc" --version 2>/dev/null | grep -oP 'release \K[0-9]+\.[0-9]+'; }
# Prints the newest CUDA that the driver runs, if there is a driver.
drivers_release() { nvidia-smi 2>/dev/null | grep -oP 'CUDA Version: \K[0-9]+\.[0-9]+' || true; }

# Prints the release to install: the newest that the driver runs, unless its headers clash with the C library's.
# glibc 2.41 declares sinpi in a way that CUDA 12 does not, and 2.42 does the same to rsqrt and CUDA 13.0.
fitting_release() {
  local glibc driver
  glibc=$(getconf GNU_LIBC_VERSION) driver=$(drivers_release)
  if [[ $driver == 12.* ]] && ! at_least "${glibc#glibc }" 2.41; then
    echo 12.9
  elif [[ $driver == 13.[01] ]] && ! at_least "${glibc#glibc }" 2.42; then
    echo "$driver"
  else
    echo 13.2
  fi
}

# Prints the C++ compiler to use with a toolkit, if the usual one is too new for its nvcc. It installs one if it must.
older_compiler_for() {
  local newest version
  newest=$(grep -ohsP 'gcc versions later than \K[0-9]+' "$1"{,/targets/*}/include/crt/host_config.h | head -1) || true
  if [[ ${CXX-} || ! $newest ]] || at_least "$newest.99" "$(g++ -dumpversion)"; then return; fi
  for ((version = newest; version >= 12; --version)); do
    command -v "g++-$version" && return
  done
  install_packages "g++-$newest"
  command -v "g++-$newest" || true
}

# Whether a toolkit is recent enough, and its nvcc accepts a g++ of this system's, and its C library.
is_fit() {
  local release compiler said
  release=$(release_of "$1") || return
  at_least "$release" 12.9 && ! at_least "$release" 14 || return
  compiler=$(older_compiler_for "$1")
  said=$("$1/bin/nvcc" -ccbin "${compiler:-${CXX:-g++}}" -std=c++20 -arch=sm_90 -ptx -x cu /dev/null -o /dev/null 2>&1) && return
  note "CUDA $release in $1 does not work on this system, so it is passed over: $(grep -m1 error <<<"$said")"
  return 1
}

has_cudnn() {
  local header
  for header in {"$1","$1"/targets/*,/usr}/include{,/*-linux-gnu}/cudnn_graph.h; do
    [[ -f $header ]] && return
  done
  return 1
}

# Prints the folder of every toolkit that is fit, the user's choice first.
installed_toolkits() {
  local root beside_nvcc=
  local -A seen
  if has nvcc; then beside_nvcc=$(dirname "$(dirname "$(readlink -f "$(command -v nvcc)")")"); fi
  for root in "${CUDAToolkit_ROOT-}" "${CUDA_HOME-}" "${CUDA_PATH-}" "${CONDA_PREFIX-}" "$beside_nvcc" \
    /usr/local/cuda{,-13*,-12*} /opt/cuda "$CONDA_CUDA"; do
    [[ -d $root && ! ${seen[$(realpath "$root")]-} ]] || continue
    seen[$(realpath "$root")]=yes
    if is_fit "$root"; then echo "$root"; fi
  done
}

# install_from_conda_forge WHAT PACKAGE…
install_from_conda_forge() {
  local conda verb=create
  if [[ -d $CONDA_CUDA/conda-meta ]]; then verb=install; fi
  for conda in micromamba mamba conda; do
    has "$conda" || continue
    note "Installing $1 from conda-forge in $CONDA_CUDA"
    "$conda" "$verb" --yes --quiet --prefix "$CONDA_CUDA" --override-channels --channel conda-forge "${@:2}" >&2
    return
  done
  return 1
}

# Prints the folder of the CUDA toolkit to build with, and installs one if it must.
find_cuda() {
  local root toolkits release
  mapfile -t toolkits < <(installed_toolkits)
  for root in "${toolkits[@]}"; do
    has_cudnn "$root" && echo "$root" && return
  done
  release=$(fitting_release)
  if install_from_conda_forge "CUDA $release and cuDNN (about 3 GB)" "cuda-version=$release" "${CONDA_PACKAGES[@]}"; then
    is_fit "$CONDA_CUDA" || fail "Install a CUDA toolkit that works with this system's g++, and set CUDA_HOME to its folder."
    echo "$CONDA_CUDA"
  elif ((${#toolkits[@]})); then
    release=$(release_of "${toolkits[0]}")
    note "cuDNN 9 was not found, so its implementation will be unavailable." \
      "To have it, install NVIDIA's package libcudnn9-dev-cuda-${release%.*} and run this again."
    echo "${toolkits[0]}"
  else
    fail "Warpglass needs a CUDA toolkit to build, though no GPU or driver. Do one of these and run this again:" \
      "- Put micromamba, mamba or conda on the PATH. This script then installs from conda-forge:" \
      "    cuda-version=$release ${CONDA_PACKAGES[*]}" \
      "- Install cuda-toolkit-${release/./-} and libcudnn9-dev-cuda-${release%.*} from https://developer.nvidia.com/cuda-downloads." \
      "- If CUDA 12.9 or later is installed in an unusual place, set CUDA_HOME to its folder."
  fi
}

# A toolkit that was installed in parts may lack nvdisasm, which estimates need.
add_disassembler() {
  [[ -x $1/bin/nvdisasm || -x $CONDA_CUDA/bin/nvdisasm ]] && return
  local release
  release=$(release_of "$1")
  install_from_conda_forge "nvdisasm" "cuda-version=$release" cuda-nvdisasm ||
    note "nvdisasm was not found, so there will be no estimates and no machine code." \
      "To have them, install NVIDIA's package cuda-nvdisasm-${release/./-}."
}

# configure PRESET [CMAKE_OPTION…]
configure() {
  local cuda compiler
  cuda=$(find_cuda) || exit
  add_disassembler "$cuda"
  # CMake keeps what it found in one toolkit, even when it is told of another.
  grep -qsx "CUDAToolkit_ROOT:PATH=$cuda" "build/$1/CMakeCache.txt" || set -- "$@" --fresh
  compiler=$(older_compiler_for "$cuda")
  if [[ $compiler ]]; then
    local -x CXX=$compiler
    grep -qsx "CMAKE_CXX_COMPILER:[A-Z]*=$compiler" "build/$1/CMakeCache.txt" || set -- "$@" --fresh
  fi
  cmake --log-level=WARNING "-DCUDAToolkit_ROOT:PATH=$cuda" ${WERROR:+"-DWARPGLASS_WERROR=$WERROR"} --preset "$@" >&2
}

# Installs what is missing, and builds the two programs in build/release/bin.
build_programs() {
  install_packages "${ENGINE_PACKAGES[@]}"
  install_window_packages
  # The tests stay as packaging/test left them; until then their packages are not needed.
  if [[ -d build/release/tests ]]; then configure release; else configure release -DWARPGLASS_TESTS=OFF; fi
  cmake --build --preset release --target warpglass warpglass-cli >&2
}
