// The CPU's limit for byte products. Assembly needs no compiler flag, and cannot be optimised away.
#include "config.h"
#include "kernels/trial.hpp"

namespace recto::test {
namespace {

constexpr int repeats = 40;
constexpr int sums = 12;

// Repeats `instructions` for twelve independent registers, each named by \r.
#ifdef __aarch64__
#define TWELVE "0,1,2,3,4,5,6,7,16,17,18,19"
#else
#define TWELVE "0,1,2,3,4,5,6,7,8,9,10,11"
#endif
#define ON_TWELVE(instructions) ".rept 40\n.irp r," TWELVE "\n" instructions "\n.endr\n.endr\n"

struct Burst {
  int products = 0;  // Of one instruction.
  void (*run)() = nullptr;
};

// Each body is a function of its own, and changes only registers that a call may change.
Burst burst_of([[maybe_unused]] Isa isa) {
#if defined __x86_64__ && RECTO_HAVE_SSSE3
  if (isa == Isa::ssse3) {
    return {16, [] {
              __asm__(
                  ON_TWELVE("movdqa %xmm13, %xmm12; pmaddubsw %xmm14, %xmm12;"
                            "paddw %xmm12, %xmm\\r"));
            }};
  }
#endif
#if defined __x86_64__ && RECTO_HAVE_AVX2
  if (isa == Isa::avx2) {
    return {32, [] {
              __asm__(
                  ON_TWELVE("vpmaddubsw %ymm14, %ymm13, %ymm12;"
                            "vpaddw %ymm12, %ymm\\r, %ymm\\r") "vzeroupper");
            }};
  }
#endif
#if defined __x86_64__ && RECTO_HAVE_AVXVNNI
  if (isa == Isa::avxvnni) {
    return {32, [] { __asm__(ON_TWELVE("{vex} vpdpbusd %ymm14, %ymm13, %ymm\\r") "vzeroupper"); }};
  }
#endif
#if defined __x86_64__ && RECTO_HAVE_AVX512
  if (isa == Isa::avx512) {
    return {64, [] {
              __asm__(
                  ON_TWELVE("vpmaddubsw %zmm14, %zmm13, %zmm12;"
                            "vpaddw %zmm12, %zmm\\r, %zmm\\r") "vzeroupper");
            }};
  }
#endif
#if defined __x86_64__ && RECTO_HAVE_AVX512VNNI
  if (isa == Isa::avx512vnni) {
    return {64, [] { __asm__(ON_TWELVE("vpdpbusd %zmm14, %zmm13, %zmm\\r") "vzeroupper"); }};
  }
#endif
#if RECTO_HAVE_NEON
  // smlal v\r.8h, v30.8b, v31.8b, which Clang cannot expand in nested repetitions.
  if (isa == Isa::neon) return {8, [] { __asm__(ON_TWELVE(".inst 0x0e3f83c0 + \\r")); }};
#endif
#if RECTO_HAVE_NEONDOT
  // sdot v\r.4s, v30.16b, v31.16b, which the assembler refuses without the level's flag.
  if (isa == Isa::neondot) return {16, [] { __asm__(ON_TWELVE(".inst 0x4e9f97c0 + \\r")); }};
#endif
  return {};
}

}  // namespace

double peak_rate(Isa isa) {
  const Burst burst = burst_of(isa);
  return burst.run == nullptr ? 0 : burst.products * sums * repeats * calls_per_second(burst.run);
}

}  // namespace recto::test
