// checkasm shows that every level agrees with scalar. These show that what they agree on is right.
#include "kernels/panels.hpp"

#include <array>
#include <cmath>

#include "kernels/kernels.hpp"
#include "support/check.hpp"

using namespace recto;

namespace {

// The first output, in Q8, of one row of weights and a bias, for inputs that are all `input`.
int product_of(const std::vector<int8_t>& row, double scale, int input, Isa isa) {
  const NetworkKernels kernels = kernels_for(isa).network;
  const InputLayout layout{3, int(row.size()) - 4};
  Panels panels(layout, 1, kernels.needs_runs);
  panels.add(std::array{WeightRow{row.data(), scale}}, 8);
  const std::vector<uint8_t> inputs(layout.bytes(), activation_zero + input * activation_one);
  std::array<int16_t, panel_width> out{};
  kernels.multiply({panels.data(), 1, {inputs.data(), 0}, 1, {out.data(), 0}, 0});
  ck_assert_int_eq(out.back(), 0);
  return out[0];
}

}  // namespace

TEST(a_product_is_the_scaled_sum_with_the_bias) {
  for (const Isa isa : usable_isas()) {
    const std::vector<int8_t> row = {10, -20, 127, 127, 5, -49};
    ck_assert_double_eq_tol(product_of(row, 0.25, 1, isa), (249 - 49) * 0.25 * 256, 1.5);
    ck_assert_double_eq_tol(product_of(row, 0.25, -1, isa), (-249 - 49) * 0.25 * 256, 1.5);
    ck_assert_double_eq_tol(product_of(row, 0.25, 0, isa), -49 * 0.25 * 256, 1.5);
  }
}

TEST(the_largest_sums_and_scales_saturate_without_wrapping) {
  const std::vector<int8_t> row(65'535, 127);
  for (const Isa isa : usable_isas()) {
    for (const double scale : {0.01, 100.0, 1e300}) {
      ck_assert_int_eq(product_of(row, scale, 1, isa), INT16_MAX);
      ck_assert_int_eq(product_of(row, scale, -1, isa), INT16_MIN);
    }
    ck_assert_int_eq(product_of(row, 0, 1, isa), 0);
  }
}

TEST(contrast_is_linear_between_the_levels_and_saturates_at_them) {
  const NetworkKernels kernels = kernels_for(Isa::scalar).network;
  std::array<uint8_t, 256> levels{};
  for (int level = 0; level < 256; ++level) levels[level] = uint8_t(level);
  std::array<int16_t, 256> out{};
  for (int black = 0; black < 254; black += 11) {
    for (int white = black + 2; white < 256; ++white) {
      kernels.normalise({levels.data(), 0}, 256, 1, contrast_between(black, white),
                        {out.data(), 0});
      const int between = (3 * black + white) / 4;
      const double expected = 65536.0 * (between - black) / (white - black) - 32768;
      ck_assert(out[0] == INT16_MIN && out[black] == INT16_MIN);
      ck_assert(out[255] == INT16_MAX && out[white] == INT16_MAX);
      ck_assert_double_eq_tol(out[between], expected, 4);
    }
  }
}

TEST(a_cell_follows_tanh_and_the_logistic_function) {
  const NetworkKernels kernels = kernels_for(Isa::scalar).network;
  const auto sigmoid = [](double x) { return 1 / (1 + std::exp(-x)); };
  for (int x = INT16_MIN; x <= INT16_MAX; x += 85) {
    std::array<int16_t, 2 * panel_width> gates{};
    gates.fill(int16_t(x));
    std::array<int16_t, 2 * panel_width> cells{1 << cell_bits};
    std::array<uint8_t, 2 * panel_width> out{};
    kernels.update_cells({gates.data(), 0}, 1, cells.data(), {out.data(), panel_width});
    const double gate = sigmoid(std::ldexp(x, -sigmoid_bits));
    const double cell = gate + gate * std::tanh(std::ldexp(x, -tanh_bits));
    ck_assert_double_eq_tol(std::ldexp(cells[0], -cell_bits), cell, 0.004);
    ck_assert_double_eq_tol(out[0] - activation_zero, activation_one * gate * std::tanh(cell), 0.7);
  }
}
