#include "kernels/isa.hpp"

#include <array>
#include <cstdlib>
#include <cstring>
#include <string>

#include "base/error.hpp"
#include "config.h"

#if RECTO_HAVE_SSSE3 || RECTO_HAVE_AVX2 || RECTO_HAVE_AVXVNNI || RECTO_HAVE_AVX512 || \
    RECTO_HAVE_AVX512VNNI
#define RECTO_DETECT_X86 1
#include <cpuid.h>
#elif RECTO_HAVE_NEONDOT && defined(__APPLE__)
#include <sys/sysctl.h>
#elif RECTO_HAVE_NEONDOT && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace recto {
namespace {

constexpr std::array<const char*, isa_count> names = {"scalar", "ssse3",      "avx2", "avxvnni",
                                                      "avx512", "avx512vnni", "neon", "neondot"};

#if RECTO_DETECT_X86

struct Leaf {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
};

Leaf cpuid(unsigned leaf, unsigned subleaf) {
  Leaf result;
  __cpuid_count(leaf, subleaf, result.eax, result.ebx, result.ecx, result.edx);
  return result;
}

constexpr bool has_all(unsigned word, unsigned bits) { return (word & bits) == bits; }

// The registers that the system saves when it switches tasks.
unsigned saved_registers() {
  unsigned low = 0;
  unsigned high = 0;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}

// Asks once for all levels, since each CPUID traps under a hypervisor.
void add_cpu_levels(std::vector<Isa>& levels) {
  const unsigned last_leaf = __get_cpuid_max(0, nullptr);
  if (last_leaf < 1) return;
  const unsigned basic = cpuid(1, 0).ecx;
  if (!has_all(basic, bit_SSE3 | bit_SSSE3)) return;
  if (RECTO_HAVE_SSSE3) levels.push_back(Isa::ssse3);

  if (last_leaf < 7 || !has_all(basic, bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT)) return;
  if (!has_all(basic, bit_OSXSAVE | bit_AVX)) return;
  constexpr unsigned ymm_state = 0x06;
  constexpr unsigned zmm_state = 0xe6;
  const unsigned saved = saved_registers();
  const Leaf extended = cpuid(7, 0);
  if (!has_all(saved, ymm_state) || !has_all(extended.ebx, bit_AVX2)) return;
  if (RECTO_HAVE_AVX2) levels.push_back(Isa::avx2);

  constexpr unsigned avx_vnni = 1U << 4;
  if (RECTO_HAVE_AVXVNNI && extended.eax >= 1 && has_all(cpuid(7, 1).eax, avx_vnni)) {
    levels.push_back(Isa::avxvnni);
  }
  if (!has_all(saved, zmm_state) || !has_all(basic, bit_FMA)) return;
  if (!has_all(extended.ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512VL)) return;
  if (RECTO_HAVE_AVX512) levels.push_back(Isa::avx512);
  if (RECTO_HAVE_AVX512VNNI && has_all(extended.ecx, bit_AVX512VNNI)) {
    levels.push_back(Isa::avx512vnni);
  }
}

#else

bool has_arm_dot_product() {
#if RECTO_HAVE_NEONDOT && defined(__APPLE__)
  int answer = 0;
  size_t size = sizeof answer;
  return sysctlbyname("hw.optional.arm.FEAT_DotProd", &answer, &size, nullptr, 0) == 0 &&
         answer != 0;
#elif RECTO_HAVE_NEONDOT && defined(__linux__)
  constexpr unsigned long dot_product = 1UL << 20;
  return (getauxval(AT_HWCAP) & dot_product) != 0;
#else
  return false;
#endif
}

// The Arm levels are built for AArch64 only, which always has NEON.
void add_cpu_levels(std::vector<Isa>& levels) {
  if (RECTO_HAVE_NEON) levels.push_back(Isa::neon);
  if (has_arm_dot_product()) levels.push_back(Isa::neondot);
}

#endif

Isa isa_named(const char* name) {
  std::string known;
  for (int level = 0; level < isa_count; ++level) {
    if (std::strcmp(name, names[level]) == 0) return Isa(level);
    known += std::string(level == 0 ? "" : ", ") + names[level];
  }
  throw Error(Status::argument, std::string("there is no instruction set named '") + name + '\'',
              "unset it or use one of " + known)
      .in_file("RECTO_ISA");
}

bool is_arm(Isa isa) { return isa >= Isa::neon; }

}  // namespace

const char* isa_name(Isa isa) { return names[size_t(isa)]; }

std::vector<Isa> usable_isas() {
  std::vector<Isa> levels{Isa::scalar};
  add_cpu_levels(levels);
  return levels;
}

Isa capped_isa(const std::vector<Isa>& usable, const char* cap) {
  if (cap == nullptr || *cap == '\0') return usable.back();
  const Isa limit = isa_named(cap);
  Isa best = Isa::scalar;
  for (const Isa isa : usable) {
    if (isa <= limit && is_arm(isa) == is_arm(limit)) best = isa;
  }
  return best;
}

Isa best_isa() { return capped_isa(usable_isas(), std::getenv("RECTO_ISA")); }

}  // namespace recto
