// The instruction sets that kernels are written for, and which of them this CPU can run.
#pragma once

#include <cstdint>
#include <vector>

namespace recto {

// Within an architecture, each level is faster than those before it.
enum class Isa : uint8_t { scalar, ssse3, avx2, avxvnni, avx512, avx512vnni, neon, neondot };
constexpr int isa_count = 8;

// The spelling in RECTO_ISA. The string is static.
const char* isa_name(Isa isa);

// The levels that were built and that this CPU can run, lowest first, starting with scalar.
std::vector<Isa> usable_isas();

// The highest of `usable` that is not above the level named `cap`. A null or empty name caps
// nothing, a level of another architecture leaves scalar, and an unknown name is an Error.
Isa capped_isa(const std::vector<Isa>& usable, const char* cap);

// The highest usable level, capped by the environment variable RECTO_ISA.
Isa best_isa();

}  // namespace recto
