// One weight matrix of a model file.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "model/file_format.hpp"

namespace recto {
namespace {

constexpr double largest_real = 1e6;  // Trained weights and scales stay under 100.

[[noreturn]] void damaged() { throw Error(Status::bad_model, "a weight matrix is malformed"); }

struct Grid {
  int rows;
  int columns;
  std::span<const uint8_t> cells;
};

Grid read_grid(ByteReader& reader, size_t cell_bytes) {
  const uint32_t rows = reader.u32();
  const uint32_t columns = reader.u32();
  if (rows > UINT16_MAX || columns > UINT16_MAX) damaged();
  reader.take(cell_bytes);  // The value of an empty cell.
  return {int(rows), int(columns), reader.take(uint64_t{rows} * columns * cell_bytes)};
}

double read_real(ByteReader& reader, bool doubles) {
  const double value = doubles ? reader.f64() : double{reader.f32()};
  if (std::isnan(value) || std::abs(value) > largest_real) damaged();
  return value;
}

Matrix read_integers(ByteReader& reader, bool doubles) {
  const Grid grid = read_grid(reader, 1);
  const uint32_t scale_count = reader.u32();  // May be padded.
  if (grid.cells.empty() || scale_count < uint32_t(grid.rows)) damaged();
  // The kernels negate weights, which -128 does not survive.
  if (std::memchr(grid.cells.data(), 0x80, grid.cells.size()) != nullptr) damaged();

  Matrix matrix{.outputs = grid.rows,
                .inputs = grid.columns - 1,
                .values = {reinterpret_cast<const int8_t*>(grid.cells.data()), grid.cells.size()},
                .scales = std::vector<double>(size_t(grid.rows))};
  for (double& scale : matrix.scales) {
    // The early layout has already divided by 127.
    scale = read_real(reader, doubles) * (doubles ? 1 : largest_weight);
    if (scale < 0) damaged();
  }
  reader.take(uint64_t{scale_count - uint32_t(grid.rows)} * (doubles ? 8 : 4));
  return matrix;
}

Matrix read_floats(ByteReader& reader, bool doubles) {
  const Grid grid = read_grid(reader, doubles ? 8 : 4);
  if (grid.cells.empty()) damaged();
  const auto weights = std::make_shared<std::vector<int8_t>>(size_t(grid.rows) * grid.columns);
  Matrix matrix{grid.rows, grid.columns - 1, *weights, {}, grid.cells, weights};

  ByteReader cells(grid.cells, Status::bad_model, "a weight matrix");
  std::vector<double> row(size_t(grid.columns));
  for (size_t start = 0; start < weights->size(); start += row.size()) {
    for (double& weight : row) weight = read_real(cells, doubles);
    matrix.scales.push_back(quantise(row, weights->data() + start));
  }
  return matrix;
}

}  // namespace

// Products with powers of two are exact and the rest is integer, so that no machine's way of
// rounding shows in the result.
double quantise(std::span<const double> row, int8_t* weights, int top) {
  constexpr int precision = 48;
  constexpr double negligible = 1e-30;
  double largest = 0;
  for (const double weight : row) largest = std::max(largest, std::abs(weight));
  if (largest < negligible) return 0;
  int exponent = 0;
  std::frexp(largest, &exponent);
  const double to_fixed = std::ldexp(1.0, precision - exponent);
  const auto limit = int64_t(largest * to_fixed);
  for (const double weight : row) {
    const auto magnitude = int64_t(std::abs(weight) * to_fixed);
    const int64_t rounded = (magnitude * 2 * top + limit) / (2 * limit);
    *weights++ = int8_t(weight < 0 ? -rounded : rounded);
  }
  const int64_t scale = limit / top;
  return std::ldexp(double(scale), exponent - precision);
}

Matrix read_matrix(ByteReader& reader, bool training) {
  const uint8_t mode = reader.u8();
  const bool doubles = (mode & matrix_has_doubles) != 0;
  if ((mode & matrix_is_integer) != 0) return read_integers(reader, doubles);

  Matrix matrix = read_floats(reader, doubles);
  if (training) {
    read_grid(reader, doubles ? 8 : 4);
    if (!doubles || (mode & matrix_uses_adam) != 0) read_grid(reader, doubles ? 8 : 4);
  }
  return matrix;
}

std::vector<float> float_values(const Matrix& matrix) {
  std::vector<float> values(matrix.values.size());
  if (matrix.floats.empty()) {
    const size_t columns = size_t(matrix.inputs) + 1;
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = float(matrix.values[i] * double{float(matrix.scales[i / columns])});
    }
  } else {
    const bool doubles = matrix.floats.size() == values.size() * 8;
    ByteReader cells(matrix.floats, Status::bad_model, "a weight matrix");
    for (float& value : values) value = float(read_real(cells, doubles));
  }
  return values;
}

}  // namespace recto
