// Compares every kernel of every level with scalar, and speaks TAP. With --bench it times them
// instead. It needs no library but the kernels, so that it is easy to build for another CPU.
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <random>
#include <string>
#include <string_view>

#include "config.h"
#include "kernels/trial.hpp"

// The same sources, built on SIMDe's model of the instructions.
namespace recto::modelled_avxvnni {
void install(KernelTables& kernels);
}
namespace recto::modelled_avx512 {
void install(KernelTables& kernels);
}
namespace recto::modelled_avx512vnni {
void install(KernelTables& kernels);
}

namespace recto::test {
namespace {

constexpr int trials_per_case = 150;

struct Level {
  std::string name;
  std::optional<KernelTables> kernels;  // None if it cannot run here.
  const char* why_not;
};

std::vector<Level> levels_to_check() {
  const std::vector<Isa> usable = usable_isas();
  const auto is_usable = [&](Isa isa) { return std::count(usable.begin(), usable.end(), isa) > 0; };
  std::vector<Level> levels;
  for (int number = 1; number < isa_count; ++number) {
    Level& level = levels.emplace_back(
        Level{isa_name(Isa(number)), std::nullopt, "this CPU or this build lacks the level"});
    if (is_usable(Isa(number))) level.kernels = kernels_for(Isa(number));
  }
  for (const char* const name :
       {"avxvnni in software", "avx512 in software", "avx512vnni in software"}) {
    levels.push_back({name, std::nullopt, "needs AVX2, and SIMDe (libsimde-dev) at build time"});
  }
#if RECTO_HAVE_SIMDE
  if (is_usable(Isa::avx2)) {
    modelled_avxvnni::install(levels.end()[-3].kernels.emplace(kernels_for(Isa::avx2)));
    modelled_avx512::install(levels.end()[-2].kernels.emplace(kernels_for(Isa::avx2)));
    modelled_avx512vnni::install(levels.back().kernels.emplace(kernels_for(Isa::avx2)));
  }
#endif
  return levels;
}

std::vector<Case> all_cases() {
  std::vector<Case> cases = image_cases();
  for (const Case& one : network_cases()) cases.push_back(one);
  return cases;
}

// What is wrong, or nothing.
std::string fault_of(const Case& one, const KernelTables& kernels, uint64_t seed) {
  const Kernels scalar = kernels_for(Isa::scalar);
  for (uint64_t turn = 0; turn < trials_per_case; ++turn) {
    Trial expected(scalar, seed << 16 | turn, Trial::Purpose::check);
    Trial actual(kernels, seed << 16 | turn, Trial::Purpose::check);
    one.run(expected);
    one.run(actual);
    const std::string trial = "trial " + std::to_string(turn);
    if (!actual.guards_are_intact()) return trial + " wrote outside its output";
    if (actual.outputs() != expected.outputs()) return trial + " differs from scalar";
  }
  return "";
}

int check(uint64_t seed) {
  std::printf("# To repeat this run: checkasm --seed %" PRIu64 "\n", seed);
  int number = 0;
  bool failed = false;
  for (const Level& level : levels_to_check()) {
    if (!level.kernels) {
      std::printf("ok %d - %s # SKIP %s\n", ++number, level.name.c_str(), level.why_not);
      continue;
    }
    for (const Case& one : all_cases()) {
      const std::string fault = fault_of(one, *level.kernels, seed);
      std::printf("%s %d - %s: %s\n", fault.empty() ? "ok" : "not ok", ++number, level.name.c_str(),
                  one.name);
      if (!fault.empty()) std::printf("# %s\n", fault.c_str());
      failed = failed || !fault.empty();
      std::fflush(stdout);
    }
  }
  std::printf("1..%d\n", number);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int bench() {
  const std::vector<Isa> levels = usable_isas();
  std::printf("%-28s", "Billions a second");
  for (const Isa isa : levels) std::printf(" %11s", isa_name(isa));
  for (const Case& one : all_cases()) {
    std::printf("\n%-19s %-8s", one.name, one.unit);
    for (const Isa isa : levels) {
      const Kernels kernels = kernels_for(isa);
      Trial trial(kernels, 1, Trial::Purpose::time);
      one.run(trial);
      std::printf(" %11.2f", trial.work_per_second() / 1e9);
    }
  }
  std::printf("\n%-19s %-8s", "peak of this CPU", "products");
  for (const Isa isa : levels) {
    const double peak = peak_rate(isa);
    peak > 0 ? std::printf(" %11.2f", peak / 1e9) : std::printf(" %11s", "-");
  }
  std::puts("");
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace recto::test

int main(int argc, char** argv) {
  const std::string_view option = argc > 1 ? argv[1] : "";
  if (argc == 1) return recto::test::check(std::random_device{}());
  if (argc == 2 && option == "--bench") return recto::test::bench();
  if (argc == 3 && option == "--seed")
    return recto::test::check(std::strtoull(argv[2], nullptr, 10));
  std::fputs("Usage: checkasm [--seed NUMBER | --bench]\n", stderr);
  return 2;
}
