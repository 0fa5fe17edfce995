#!/bin/sh
# One binary must run on every CPU of its architecture. So the objects of a level of kernels, which
# are those in a folder named after it, may offer the linker no weak function, which could replace
# the baseline's copy, and no initialiser, which would run on any CPU. All other objects may hold
# no instruction above the baseline.
set -eu
: "${top_srcdir:?}" "${top_builddir:?}" "${CXX:?}" "${NM:?}" "${OBJDUMP:?}" "${host_cpu:?}"
: "${CXXFLAGS?}" "${native:?}" "${isa_flags?}"
export LC_ALL=C

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
number=0
status=0

# verdict NAME COMMAND...: the command prints faults, and there should be none.
verdict() {
  name=$1
  shift
  number=$((number + 1))
  if "$@" >"$work/faults" 2>&1 && [ ! -s "$work/faults" ]; then
    echo "ok $number - $name"
  else
    echo "not ok $number - $name"
    sed 's/^/# /; 20q' "$work/faults"
    status=1
  fi
}

skip() {
  number=$((number + 1))
  echo "ok $number - $1 # SKIP $2"
}

# finds COMMAND...: the opposite, for a fault that was planted.
finds() {
  found=$("$@") && [ -n "$found" ]
}

# compiled CHECK SOURCE [FLAG]...
compiled() {
  check=$1
  shift
  $CXX -std=c++20 -I"$top_srcdir/src" -c -o "$work/object.o" "$@" && "$check" "$work/object.o"
}

shared_code() {
  $NM -A "$@" >"$work/symbols" || return
  # Mach-O marks a weak definition only in the long form of the listing.
  $NM -m "$@" 2>/dev/null | grep '__text) weak.* external' | grep -v __clang_call_terminate || true
  awk '/_GLOBAL__sub_I/ || ($(NF - 1) == "W" && !/__clang_call_terminate/)' "$work/symbols"
}

# The assembler knows which instructions the baseline has, so each distinct one is put to it.
# Whatever else it says, as of an operand in the disassembler's spelling, is beside the point.
high_instructions() {
  # objdump takes minutes over the sections of unoptimised templates, so they are first made one.
  echo 'SECTIONS { .text : { *(.text .text.*) } }' >"$work/script"
  $CXX -r -nostdlib -fno-lto -fuse-ld=bfd -Wl,-z,muldefs,--force-group-allocation,-T,"$work/script" \
    -o "$work/merged.o" "$@" || return
  $OBJDUMP -d --no-show-raw-insn "$work/merged.o" >"$work/listing" || return
  awk -F '\t' '$1 ~ /^ *[0-9a-f]+:$/ && $2 !~ /^[.]/ {
      $1 = ""; sub(/ *(<|# |\/\/|@).*/, ""); if (!seen[$0]++) print
    }' "$work/listing" | grep -vE "^ *($harmless)" >"$work/instructions" || true
  [ -s "$work/instructions" ] || { echo 'no instruction was found' && return 1; }
  # shellcheck disable=SC2086 # One word for each option.
  { echo "$syntax" && cat "$work/instructions"; } | $assembler $baseline -o "$work/again.o" 2>&1 |
    sed -n '/not supported on\|does not support\|unsupported instr/s/.*Error: //p' | sort -u
}

in_each() {
  check=$1
  shift
  [ $# -gt 0 ] || { echo 'no object was found' && return 1; }
  # One pass over all of them is quick. Only a failure needs to be traced to its file.
  found=$("$check" "$@") || return
  [ -n "$found" ] || return 0
  for object; do "$check" "$object" | sed "s|^|$object: |; 3q"; done
}

is_gnu() {
  "$1" --version </dev/null 2>&1 | grep -q '^GNU'
}

cd "$top_builddir"
echo "$isa_flags" | tr ';' '\n' | grep . >"$work/levels" || true
levels=$(cut -d ' ' -f 1 "$work/levels" | paste -s -d '|' -)
find src -name '*.o' | sort >"$work/objects"

echo 'inline int one() { return 1; } int install() { return one(); }' >"$work/inline.cpp"
echo 'int one(); int value = one();' >"$work/initialiser.cpp"
verdict 'an inline function is caught' finds compiled shared_code "$work/inline.cpp" -O0
verdict 'an initialiser is caught' finds compiled shared_code "$work/initialiser.cpp" -O0

# Without optimisation nothing is inlined away, as it may be in this build and not in the next.
while read -r level flags; do
  case $flags in -mavx*) flags="$flags -mfma" ;; esac # The kernels of training add it.
  for source in $(cd "$top_srcdir" && find src -path "*/$level/*.cpp" | sort); do
    # shellcheck disable=SC2086 # One word for each flag.
    verdict "$source shares no code" compiled shared_code "$top_srcdir/$source" -O0 $flags
  done
done <"$work/levels"

case " $CXX $CXXFLAGS" in
  *' -fsanitize='* | *' --coverage'* | *' -fprofile-'*) obstacle='the code is instrumented' ;;
  *' -ffat-lto-objects'*) obstacle= ;;
  *' -flto'*) obstacle='the objects hold no machine code' ;;
  *) obstacle= ;;
esac

title='the objects of the levels share no code'
if [ -z "$levels" ]; then
  skip "$title" 'only the scalar kernels are built'
elif [ -n "$obstacle" ]; then
  skip "$title" "$obstacle"
else
  # shellcheck disable=SC2046 # No name has a space.
  verdict "$title" in_each shared_code $(grep -E "/($levels)/" "$work/objects")
fi

# TZCNT and ENDBR are encoded so that older CPUs run them too. XGETBV is used after asking.
harmless='tzcnt|endbr|notrack|xgetbv|pause'
syntax=
case $host_cpu in
  x86_64) baseline='--64 -march=generic64' higher=-mavx2 beyond=__SSE3__ ;;
  i?86) baseline='--32 -march=i686' higher=-mavx2 beyond=__SSE__ ;;
  aarch64) baseline=-march=armv8-a higher=-march=armv8.1-a beyond=__ARM_FEATURE_ATOMICS ;;
  arm*)
    baseline='-march=armv7-a -mfpu=vfpv3-d16' higher=-mfpu=neon beyond=__ARM_NEON
    syntax='.syntax unified; .thumb'
    ;;
  *) baseline='' higher='' beyond='' obstacle="the baseline of $host_cpu is not known here" ;;
esac
assembler=$($CXX -print-prog-name=as)
if ! is_gnu "$assembler" || ! is_gnu "$OBJDUMP"; then
  obstacle='it needs the GNU assembler and objdump'
elif [ "$native" = yes ]; then
  obstacle='configured with --enable-native'
elif [ -n "$beyond" ] && ${CXX%% -m*} -dM -E -x c++ /dev/null | grep -q " $beyond "; then
  obstacle="the compiler's own baseline is higher"
fi

title='the other objects keep to the baseline'
if [ -n "$obstacle" ]; then
  skip "$title" "$obstacle"
else
  cat >"$work/ordinary.cpp" <<'END'
void add(int* __restrict to, const int* from) { for (int i = 0; i < 64; ++i) to[i] += from[i]; }
int count(int* counter) { return __atomic_add_fetch(counter, 1, __ATOMIC_SEQ_CST); }
END
  verdict "$higher is caught" finds compiled high_instructions "$work/ordinary.cpp" -O3 "$higher"
  # shellcheck disable=SC2046 # No name has a space.
  verdict "$title" in_each high_instructions $(grep -vE "/(${levels:-none})/" "$work/objects")
fi

echo "1..$number"
[ "$status" = 0 ]
