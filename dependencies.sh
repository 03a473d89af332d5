# shellcheck shell=bash disable=SC2154
# The packages that Credence needs, and how they are installed. ./run reads this file, after it has set root, web and deps.

apt_program=(
    clang-19 cmake ninja-build ccache pkg-config fonts-inter fonts-cmu poppler-utils
    qt6-base-dev qt6-charts-dev qt6-svg-dev qt6-qpa-plugins libqt6opengl6-dev qt6-5compat-dev libquazip1-qt6-dev
    libeigen3-dev libboost-math-dev libboost-random-dev libfast-float-dev
    libcereal-dev libtomlplusplus-dev nlohmann-json3-dev libfmt-dev zlib1g-dev libgif-dev libimagequant-dev libqpdf-dev
)
apt_tests=(librapidcheck-dev python3-numpy python3-scipy python3-matplotlib python3-openpyxl ffmpeg)
conda_program=(
    clangxx_linux-64 cmake ninja ccache pkg-config font-inter nodejs poppler
    qt6-main qt6-charts libgl-devel quazip
    'eigen>=5' libboost-devel fast_float
    cereal tomlplusplus nlohmann_json fmt zlib giflib libimagequant qpdf
)
conda_tests=(rapidcheck numpy scipy matplotlib-base openpyxl ffmpeg)

conda_web=(
    emscripten=4.0.9 'nodejs>=24' 'eigen>=5' libboost-headers fast_float fmt nlohmann_json tomlplusplus cereal
    font-inter fonttools brotli-python
)

apt_install() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing these Debian packages${as_root[*]:+ with sudo}: ${missing[*]}" >&2
    ((EUID == 0)) || echo "Without root, CREDENCE_DEPS=conda ./run takes them from conda-forge instead." >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

conda_tool() {
    command -v micromamba || command -v mamba || command -v conda
}

# Installs the packages that follow from conda-forge, into the folder $1 under the build.
conda_install() {
    local prefix=$root/build/$1 package missing=() verb=create tool
    shift
    for package in "$@"; do
        grep -qsxF "$package" "$prefix/wanted" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    tool=$(conda_tool) ||
        fail "This needs micromamba, mamba or conda on the PATH, to install from conda-forge: ${missing[*]}"
    echo "Installing these conda-forge packages in ${prefix#"$root"/}: ${missing[*]}" >&2
    [[ ! -d $prefix/conda-meta ]] || verb=install
    "$tool" "$verb" -y -q -p "$prefix" --override-channels -c conda-forge "${missing[@]}" >&2
    printf '%s\n' "${missing[@]}" >>"$prefix/wanted"
}

# Installs what the program needs, and with "tests" what they need too.
install() {
    if [[ $deps == apt ]]; then
        apt_install "${apt_program[@]}" ${1:+"${apt_tests[@]}"}
        command -v npm >/dev/null || apt_install npm # it fetches MathJax, and brings Node.js, which runs that
        return
    fi
    conda_install conda-forge "${conda_program[@]}" ${1:+"${conda_tests[@]}"}
    local prefix=$root/build/conda-forge
    export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix CXX=$prefix/bin/x86_64-conda-linux-gnu-clang++
    export LDFLAGS="-L'$prefix/lib' -Wl,-rpath,'$prefix/lib'"
}

has_conda() {
    conda_tool >/dev/null
}

# Emscripten, Node.js and the npm packages, as locked.
install_web() {
    conda_install web/tools "${conda_web[@]}"
    if ! cmp -s "$root/ui/web/package-lock.json" "$root/ui/web/node_modules/.installed"; then
        PATH=$web/tools/bin:$PATH npm ci --prefix "$root/ui/web" --ignore-scripts --no-audit --no-fund --loglevel=error >&2
        cp "$root/ui/web/package-lock.json" "$root/ui/web/node_modules/.installed"
    fi
}
