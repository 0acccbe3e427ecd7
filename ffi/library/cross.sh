#!/usr/bin/env bash
# Building for other platforms on Linux, with no vendor's SDK. Sourced once `root`, `build` and `profile`
# are set. It adds the Rust targets that are missing, and installs zig under $build, to link for macOS and Android.
# Windows needs MinGW: zig would export every symbol from a DLL.
# shellcheck disable=SC2034,SC2154 # It shares variables with the script that sources it.

host=$(rustc -vV | sed -n 's/^host: //p')
subfolder=$profile
[ "$profile" != dev ] || subfolder=debug

need_zig() {
  [ -x "$build/zig/bin/cargo-zigbuild" ] ||
    python3 -m pip install -q --disable-pip-version-check --target "$build/zig" ziglang==0.14.1 cargo-zigbuild==0.24.1 >&2
  [[ $PATH == "$build/zig/"* ]] || export PATH=$build/zig/bin:$build/zig/ziglang:$PATH PYTHONPATH=$build/zig
}

# Usage: compile TARGET CARGO_RUSTC_OPTION...
# Sets `made` to the folder of what it builds.
compile() {
  local target=$1 cargo=(cargo) options=(--target "$1")
  made=$build/$target/$subfolder
  [ -d "$(rustc --print target-libdir --target "$target")" ] || rustup target add "$target" >&2
  case $target in
  "$host") made=$build/$subfolder options=() ;;
  *-darwin) need_zig && cargo=(cargo-zigbuild) ;;
  # Unwinding there takes the vendor's own libraries.
  *-android* | *-emscripten) options+=(--config "profile.$profile.panic='abort'") ;;
  esac
  "${cargo[@]}" rustc --locked --manifest-path "$root/Cargo.toml" --target-dir "$build" --profile "$profile" \
    ${options[@]+"${options[@]}"} "${@:2}"
}

# Usage: link_android TARGET FOLDER
# Turns the folder's libludogen.a into a shared library. Android's own libraries are only named: empty
# ones stand in for them, and the phone resolves their symbols.
link_android() {
  local target=$1 work=$2/android name roots
  need_zig
  mkdir -p "$work"
  local cc=(zig clang "--target=${target}23" -fPIC -c) ld=(zig ld.lld -shared -z max-page-size=16384 -z noexecstack)
  "${cc[@]}" -x c /dev/null -o "$work/empty.o"
  "${cc[@]}" -Wall -Wextra -Werror "$root/ffi/library/no-unwinder.c" -o "$work/no-unwinder.o"
  for name in c m dl; do "${ld[@]}" -soname "lib$name.so" "$work/empty.o" -o "$work/lib$name.so"; done
  mapfile -t roots < <(sed -n 's/^LudoStatus \(ludo_[a-z_]*\)(.*/--undefined=\1/p' "$root/include/ludogen.h")
  echo '{ global: ludo_*; local: *; };' >"$work/exports"
  "${ld[@]}" -soname libludogen.so -z relro -z now --gc-sections --strip-all --hash-style=both --version-script "$work/exports" \
    "${roots[@]}" "$2/libludogen.a" "$work"/{no-unwinder.o,libc.so,libm.so,libdl.so} -o "$2/libludogen.so"
}

# Usage: join_macos FILE INTO
# Adds a processor's build to a universal file.
join_macos() {
  local lipo
  if [ -e "$2" ]; then
    lipo=$(compgen -c | grep -m1 -E '^(lipo|llvm-lipo(-[0-9]+)?)$' || true)
    "${lipo:-llvm-lipo}" -create "$2" "$1" -output "$2"
  else
    cp "$1" "$2"
  fi
}
