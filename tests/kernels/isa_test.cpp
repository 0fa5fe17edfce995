#include "kernels/isa.hpp"

#include <algorithm>
#include <cstdlib>

#include "support/check.hpp"

using namespace recto;

TEST(usable_levels_rise_from_scalar) {
  const std::vector<Isa> levels = usable_isas();
  ck_assert(levels.front() == Isa::scalar);
  ck_assert(std::adjacent_find(levels.begin(), levels.end(), std::greater_equal<>()) ==
            levels.end());
}

TEST(a_cap_gives_the_best_level_that_is_not_above_it) {
  const std::vector<Isa> ice_lake = {Isa::scalar, Isa::ssse3, Isa::avx2, Isa::avx512vnni};
  ASSERT_TEXT(isa_name(capped_isa(ice_lake, nullptr)), "avx512vnni");
  ASSERT_TEXT(isa_name(capped_isa(ice_lake, "")), "avx512vnni");
  ASSERT_TEXT(isa_name(capped_isa(ice_lake, "ssse3")), "ssse3");
  ASSERT_TEXT(isa_name(capped_isa(ice_lake, "avxvnni")), "avx2");
  ASSERT_TEXT(isa_name(capped_isa({Isa::scalar, Isa::neon}, "neondot")), "neon");
}

TEST(a_cap_from_another_architecture_leaves_scalar) {
  ASSERT_TEXT(isa_name(capped_isa({Isa::scalar, Isa::avx2}, "neon")), "scalar");
  ASSERT_TEXT(isa_name(capped_isa({Isa::scalar, Isa::neon}, "avx2")), "scalar");
}

TEST(the_environment_caps_the_level) {
  for (const Isa isa : usable_isas()) {
    setenv("RECTO_ISA", isa_name(isa), 1);
    ck_assert(best_isa() == isa);
  }
}

TEST(an_unknown_level_is_refused_with_the_list_of_names) {
  setenv("RECTO_ISA", "avx3", 1);
  const Error error = test::error_of(best_isa);
  ck_assert(error.status() == Status::argument);
  ASSERT_CONTAINS(error.what(), "RECTO_ISA: there is no instruction set named 'avx3'");
  ASSERT_CONTAINS(error.what(), "scalar, ssse3, avx2, avxvnni, avx512, avx512vnni, neon, neondot");
}
