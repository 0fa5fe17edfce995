// The image passes on a device, against the scalar kernels.
#include <algorithm>
#include <cstring>
#include <random>

#include "detect/cell_network.hpp"
#include "detect/features.hpp"
#include "image/image.hpp"
#include "opencl/device.hpp"
#include "opencl/fixture.hpp"
#include "prepare/bitmaps.hpp"
#include "prepare/cells.hpp"

using namespace recto;
using namespace recto::test;

namespace {

bool same(const Plane& a, const Plane& b) {
  bool equal = a.size() == b.size();
  for (int y = 0; equal && y < a.height(); ++y) {
    equal = std::memcmp(a.row(y), b.row(y), size_t(a.width())) == 0;
  }
  return equal;
}

bool same(const Runs& a, const Runs& b) {
  bool equal = a.height() == b.height();
  for (int y = 0; equal && y < a.height(); ++y) {
    equal = std::ranges::equal(a.row(y), b.row(y), [](const Run& one, const Run& other) {
      return one.left == other.left && one.right == other.right;
    });
  }
  return equal;
}

// Random bytes, with no more of them than the rows need, so that a sanitizer sees any overrun.
struct Picture {
  Picture(Point size, PixelFormat format, int padding, std::minstd_rand& random)
      : bytes(size_t((row_bytes(format, size.x) + padding) * size.y - padding)),
        view{bytes.data(), size, ptrdiff_t(row_bytes(format, size.x) + padding), format, {}} {
    for (uint8_t& byte : bytes) {
      const auto draw = random();
      byte = draw % 3 == 0 ? uint8_t(draw >> 8) : (draw % 16 == 1 ? 255 : 0);
    }
  }

  [[nodiscard]] PixelRows rows() const { return {view.top_row, view.stride, view.size}; }

  std::vector<uint8_t> bytes;
  PixelView view;
};

class Comparison {
 public:
  void check(Point size, PixelFormat format, int padding) {
    where_ = std::to_string(size.x) + " x " + std::to_string(size.y) + ", format " +
             std::to_string(int(format));
    const Picture picture(size, format, padding, random_);
    const Plane luma = decoded(picture, nullptr).luma;
    if (bits_per_pixel(format) == 1) check_bits(picture, luma);
    if (bits_per_pixel(format) > 8) check_colour(picture, luma);

    Picture grey(size, PixelFormat::grey, padding, random_);
    for (int y = 0; y < size.y; ++y) {
      std::copy_n(luma.row(y), size.x, grey.bytes.begin() + y * grey.view.stride);
    }
    check_cells(grey.rows(), luma);
    check_histogram(grey.rows(), luma, 1 + padding % 3);
    check_ink(grey.rows(), luma);
  }

  // Through the decoder, which hands the device bands of rows.
  void check_decoding(Point size, PixelFormat format) {
    const Picture picture(size, format, 0, random_);
    const Raster expected = decoded(picture, nullptr);
    const Raster actual = decoded(picture, &device_);
    expect(same(actual.luma, expected.luma) && same(actual.blue, expected.blue) &&
               same(actual.red, expected.red),
           "decoding");
  }

  void check_detector(Point size) {
    where_ = std::to_string(size.x) + " x " + std::to_string(size.y);
    const DetectorContext context{scalar_, pool_, deadline_};
    const Raster picture = decoded(Picture(size, PixelFormat::rgb, 0, random_), nullptr);
    const std::vector<GridLayer> layers = read_layers(detector_file(), scalar_.network);
    const CellGrid map = passes_.run_layers(layers, features_of(context, picture));
    const CellGrid expected = run_layers(context, layers, features_of(context, picture));
    expect(map.size() == expected.size() &&
               std::memcmp(map.at(0, 0), expected.at(0, 0), map.byte_count()) == 0,
           "detector");
  }

 private:
  void expect(bool equal, const char* pass) const {
    ck_assert_msg(equal, "%s differs at %s", pass, where_.c_str());
  }

  [[nodiscard]] Raster decoded(const Picture& picture, const Offload* offload) const {
    return Image::from_pixels(picture.view, {}).decode(0, scalar_, {}, deadline_, offload);
  }

  void check_bits(const Picture& picture, const Plane& expected) const {
    Plane luma(expected.width(), expected.height());
    passes_.spread_bits(picture.rows(), picture.view.format == PixelFormat::bits_1_black, luma);
    expect(same(luma, expected), "spread_bits");
  }

  void check_colour(const Picture& picture, const Plane& like) const {
    const PixelView& view = picture.view;
    const int channels = bits_per_pixel(view.format) / 8;
    const bool blue_first = view.format == PixelFormat::bgr || view.format == PixelFormat::bgra;
    const auto planes = [&] {
      const int half = (like.width() + 1) / 2;
      return std::array{like.copy(), Plane(half, like.height()), Plane(half, like.height())};
    };
    std::array actual = planes();
    passes_.split_colour(picture.rows(), channels, blue_first, actual[0], actual[1], actual[2]);
    std::array expected = planes();
    for (int y = 0; y < view.size.y; ++y) {
      scalar_.colour.split_colour(view.top_row + y * view.stride, view.size.x, channels, blue_first,
                                  expected[0].row(y), expected[1].row(y), expected[2].row(y));
    }
    for (size_t n = 0; n < actual.size(); ++n) expect(same(actual[n], expected[n]), "split_colour");
  }

  void check_cells(const PixelRows& grey, const Plane& luma) const {
    const Cells expected = summarise(cpu_, luma);
    const auto plane = [&] { return Plane(expected.ground.width(), expected.ground.height()); };
    Cells actual{plane(), plane(), plane()};
    passes_.summarise(grey, actual.darkest, actual.lightest, actual.ground);
    expect(same(actual.darkest, expected.darkest) && same(actual.lightest, expected.lightest) &&
               same(actual.ground, expected.ground),
           "summarise");
  }

  void check_histogram(const PixelRows& grey, const Plane& luma, int step) const {
    const Histogram expected = levels_of(cpu_, luma, step);
    const std::array counts = passes_.histogram(grey, step);
    bool equal = true;
    for (int level = 0; level < 256; ++level)
      equal &= counts[level] == expected.count(level, level);
    expect(equal, "histogram");
  }

  void check_ink(const PixelRows& grey, const Plane& luma) {
    Plane thresholds(divide_up(luma.width(), cell_size), divide_up(luma.height(), cell_size), 0);
    for (int y = 0; y < thresholds.height(); ++y) {
      std::generate_n(thresholds.row(y), thresholds.width(),
                      [&] { return uint8_t(random_() >> 4); });
    }
    const Runs ink = darker_than(cpu_, luma, thresholds);
    expect(same(runs_of(passes_.threshold(grey, thresholds)), ink), "threshold");

    // Wider ink has long strokes, some of which reach past the edges.
    const Runs wide = widened(ink, int(random_() % 6));
    const int across = 1 + int(random_() % unsigned(luma.width() + 10));
    const int down = 1 + int(random_() % unsigned(luma.height() + 1));
    expect(same(strokes(offloading_, wide, across, Axis::horizontal),
                strokes(cpu_, wide, across, Axis::horizontal)),
           "horizontal strokes");
    expect(same(strokes(offloading_, ink, down, Axis::vertical),
                strokes(cpu_, ink, down, Axis::vertical)),
           "vertical strokes");
  }

  EmptyCache cache_;
  Kernels scalar_ = kernels_for(Isa::scalar);
  opencl::Device device_{first_device(), {{}, scalar_}};
  const ImagePasses& passes_ = *device_.passes;
  ThreadPool pool_{1};
  Deadline deadline_;
  StageContext cpu_{scalar_.image, pool_, deadline_};
  StageContext offloading_{
      .kernels = scalar_.image, .pool = pool_, .deadline = deadline_, .offload = &device_};
  std::minstd_rand random_;
  std::string where_;
};

using enum PixelFormat;

void check_width(Comparison& comparison, int width) {
  const Point size{width, 1 + width * 7 % 19};
  const int padding = width / 2 % 7;
  comparison.check(size, width % 3 == 0 ? bits_0_black : bits_1_black, padding);
  comparison.check(size, grey, padding);
  comparison.check(size, rgb, padding);
  comparison.check(size, std::array{bgr, rgba, bgra}[width % 3], padding);
}

}  // namespace

LOOP_TEST(each_pass_equals_scalar_at_every_width, group_limits.size()) {
  interposer().group_limit = group_limits[_i];
  Comparison comparison;
  for (int width = 1; width <= 130; ++width) check_width(comparison, width);
  comparison.check({9001, 21}, rgb, 5);  // Even its words fill several work-groups.
  ck_assert_uint_eq(interposer().launches_of.size(), 6);
}

// Small enough for Oclgrind. No work-group here would be larger than the second limit.
LOOP_TEST(each_pass_equals_scalar_at_a_few_widths, 2) {
  interposer().group_limit = group_limits[_i];
  Comparison comparison;
  for (const int width : {1, 8, 63, 65, 130}) check_width(comparison, width);
}

LOOP_TEST(the_detector_equals_scalar, group_limits.size()) {
  interposer().group_limit = group_limits[_i];
  Comparison comparison;
  for (const Point size : {Point{1, 1}, {33, 5}, {6, 70}, {147, 83}})
    comparison.check_detector(size);
}

TEST(a_large_page_is_decoded_in_bands) {
  Comparison comparison;
  comparison.check_decoding({3001, 1403}, rgb);  // A band has an odd number of rows.
  comparison.check_decoding({3001, 1403}, bits_0_black);
  ck_assert_int_eq(interposer().launches_of["split_colour"], 2);
  ck_assert_int_eq(interposer().launches_of["spread_bits"], 2);
}
