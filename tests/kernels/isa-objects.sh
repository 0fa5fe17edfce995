#!/bin/sh
# An object built for one instruction set must offer the linker no code but its install(): a weak
# function could replace the baseline copy, and an initialiser would run on any CPU. Each file is
# compiled again without optimisation, where nothing is inlined away.
set -eu
: "${top_srcdir:?}" "${CXX:?}" "${NM:?}" "${isa_flags?}"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
number=0

# leaks SOURCE [FLAG]...: prints the symbols that should not be there.
leaks() {
  # shellcheck disable=SC2086 # CXX and NM may have arguments.
  $CXX -std=c++20 -O0 -I"$top_srcdir/src" -c -o "$work/object.o" "$@" &&
    $NM "$work/object.o" >"$work/symbols" &&
    awk '/_GLOBAL__sub_I/ || ($2 ~ /^[TW]$/ && !/7install/)' "$work/symbols"
}

# report NAME COMMAND...
report() {
  name=$1
  shift
  number=$((number + 1))
  if "$@"; then echo "ok $number - $name"; else echo "not ok $number - $name"; fi
}

is_clean() {
  found=$(leaks "$@") || return 1
  [ -z "$found" ] || { echo "$found" | sed 's/^/# /' && false; }
}

is_caught() {
  echo "$1" >"$work/fault.cpp"
  found=$(leaks "$work/fault.cpp") && [ -n "$found" ]
}

report 'an inline function is caught' is_caught \
  'inline int one() { return 1; } int install() { return one(); }'
report 'an initialiser is caught' is_caught 'int one(); int value = one();'

echo "$isa_flags" | tr ';' '\n' >"$work/levels"
while read -r level flags; do
  [ -n "$level" ] || continue
  for source in "$top_srcdir/src/kernels/$level"/*.cpp; do
    # shellcheck disable=SC2086 # There may be several flags.
    report "$level/${source##*/} shares no code" is_clean "$source" $flags
  done
done <"$work/levels"
echo "1..$number"
