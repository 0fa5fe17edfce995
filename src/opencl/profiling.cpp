// Runs each stage on a device and on the CPU, with synthetic input, and compares the two.
#include <algorithm>
#include <cstring>
#include <random>
#include <type_traits>

#include "detect/cell_network.hpp"
#include "detect/features.hpp"
#include "image/image.hpp"
#include "opencl/device_profile.hpp"
#include "opencl/stopwatch.hpp"
#include "prepare/bitmaps.hpp"
#include "prepare/cells.hpp"

namespace recto::opencl {
namespace {

struct Sample {
  Point page;
  int lines;
  int longest_line;  // In columns.
  int rounds;        // At most.
};

// The sizes are no multiples of any vector or tile.
constexpr Sample tiny{{131, 43}, 5, 32, 1};
constexpr Sample full{{2479, 1753}, 70, 1700, 3};

// Like print, so that the CPU's short cuts gain what they would: stems of grainy ink along the
// middle of each line, on white.
Plane synthetic_print(Point size, int line_height) {
  std::minstd_rand random(unsigned(size.x));
  Plane print(size.x, size.y, 255);
  for (int line = 0; line < size.y; line += line_height) {
    for (int left = 0; left < size.x; left += 4 + int(random() % 8)) {
      const int width = std::min(1 + int(random() % 6), size.x - left);
      const int top = line + line_height * int(1 + random() % 3) / 8;
      const int bottom = std::min(line + line_height * int(5 + random() % 3) / 8, size.y);
      for (int y = top; y < bottom; ++y) {
        std::generate_n(print.row(y) + left, width, [&] { return uint8_t(random() % 160); });
      }
    }
  }
  return print;
}

template <typename Item>
void append(std::string& bytes, std::span<const Item> items) {
  static_assert(std::has_unique_object_representations_v<Item>);
  bytes += std::to_string(items.size()) + ':';
  if (!items.empty()) bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

// Results are compared as bytes.
std::string bytes_of(std::initializer_list<const Plane*> planes) {
  std::string bytes;
  for (const Plane* plane : planes) {
    for (int y = 0; y < plane->height(); ++y) {
      append(bytes, std::span(plane->row(y), size_t(plane->width())));
    }
  }
  return bytes;
}

std::string bytes_of(const Raster& raster) {
  return bytes_of({&raster.luma, &raster.blue, &raster.red});
}

std::string bytes_of(const Cells& cells) {
  return bytes_of({&cells.darkest, &cells.lightest, &cells.ground});
}

std::string bytes_of(const CellGrid& grid) {
  return {reinterpret_cast<const char*>(grid.at(0, 0)), grid.byte_count()};
}

std::string bytes_of(const Histogram& levels) {
  std::string bytes;
  for (int level = 0; level < 256; ++level)
    bytes += std::to_string(levels.count(level, level)) + ' ';
  return bytes;
}

std::string bytes_of(const Runs& runs) {
  std::string bytes;
  for (int y = 0; y < runs.height(); ++y) append(bytes, runs.row(y));
  return bytes;
}

std::string bytes_of(const std::vector<LineScores>& lines) {
  std::string bytes;
  for (const LineScores& line : lines) append(bytes, std::span(line));
  return bytes;
}

template <typename Result>
std::string bytes_of(const std::pair<Result, Result>& results) {
  return bytes_of(results.first) + bytes_of(results.second);
}

// Runs and times each stage on the CPU and on the device, by the code that a page goes through.
class StageTester {
 public:
  StageTester(const Device& device, const Host& host, const Sample& sample)
      : device_(device), host_(host), sample_(sample) {}

  [[nodiscard]] StageProfile run(DeviceStage stage) {
    if (stage == DeviceStage::network) return network(0);
    if (stage == DeviceStage::grey) return grey();
    if (stage == DeviceStage::detector) return detector();
    constexpr int line_height = 40;
    const Plane page = synthetic_print(sample_.page, line_height);
    const int64_t pixels = page.box().area();
    if (stage == DeviceStage::cells) {
      return compare(pixels, [&](const StageContext& context) { return summarise(context, page); });
    }
    if (stage == DeviceStage::histogram) {
      return compare(pixels,
                     [&](const StageContext& context) { return levels_of(context, page, 1); });
    }
    const Plane thresholds = summarise(context_with(nullptr), page).ground;
    const auto find_ink = [&](const StageContext& context) {
      return darker_than(context, page, thresholds);
    };
    if (stage == DeviceStage::threshold) return compare(pixels, find_ink);

    const Runs ink = widened(find_ink(context_with(nullptr)), 2);
    return compare(2 * int64_t{ink.count()}, [&](const StageContext& context) {
      return std::pair(strokes(context, ink, 2 * line_height, Axis::horizontal),
                       strokes(context, ink, line_height / 2, Axis::vertical));
    });
  }

  [[nodiscard]] StageProfile network(size_t language) {
    const Host::Model& model = host_.models[language];
    const int height = model.network->height();
    std::vector<Strip> strips;
    int64_t steps = 0;
    for (int line = 0; line < sample_.lines; ++line) {
      const int width = sample_.longest_line - sample_.longest_line * line / (2 * sample_.lines);
      strips.push_back({synthetic_print({width, height}, height), 30 + line, 240});
      steps += width / columns_per_step;
    }
    std::vector<uint8_t> allowed(size_t(model.weights->classes()), 1);
    for (size_t code = 0; code < allowed.size(); code += 3) allowed[code] = 0;
    return compare(steps * multiply_adds_per_step(*model.weights),
                   [&](const StageContext& context) {
                     if (context.offload == nullptr)
                       return model.network->score(strips, allowed, deadline_);
                     std::vector<LineScores> scores;
                     device_.run_network(language, steps, [&](const DeviceNetwork& network) {
                       scores = network.submit(strips, allowed)(deadline_);
                     });
                     return scores;
                   });
  }

 private:
  // Bytes of print serve as colours, and as bits.
  [[nodiscard]] StageProfile grey() {
    const Point size = sample_.page;
    const Plane bytes = synthetic_print({3 * size.x, size.y}, size.y);
    const auto image_of = [&](PixelFormat format) {
      return Image::from_pixels({bytes.row(0), size, bytes.stride(), format, {}}, {});
    };
    const Image colour = image_of(PixelFormat::rgb);
    const Image bits = image_of(PixelFormat::bits_1_black);
    return compare(2 * int64_t{size.x} * size.y, [&](const StageContext& context) {
      return std::pair(colour.decode(0, host_.kernels, {}, deadline_, context.offload),
                       bits.decode(0, host_.kernels, {}, deadline_, context.offload));
    });
  }

  [[nodiscard]] StageProfile detector() {
    const std::vector<GridLayer> layers = read_layers(detector_file(), host_.kernels.network);
    Raster picture;
    picture.luma = synthetic_print({sample_.page.x / 4, sample_.page.y / 4}, 20);
    const int64_t cells = picture.luma.box().area() / map_cell / map_cell;
    return compare(cells, [&](const StageContext& stage) {
      const DetectorContext context{host_.kernels, stage.pool, stage.deadline, stage.offload};
      return run_layers(context, layers, features_of(context, picture));
    });
  }

  [[nodiscard]] StageContext context_with(const Offload* offload) {
    return {.kernels = host_.kernels.image,
            .pool = one_thread_,
            .deadline = deadline_,
            .offload = offload};
  }

  // The best time of a few rounds, or of one if that is long. Each round's result counts.
  template <typename Stage>
  [[nodiscard]] StageProfile compare(int64_t size, const Stage& stage) {
    constexpr double long_enough = 0.1;
    StageProfile profile{.correct = true, .size = size};
    std::string expected;
    const auto time = [&](const Offload* offload, clockid_t clock) {
      double best = 0;
      for (int round = 0; round < sample_.rounds && best < long_enough; ++round) {
        const Stopwatch stopwatch(clock);
        const auto result = stage(context_with(offload));
        best = round == 0 ? stopwatch.seconds() : std::min(best, stopwatch.seconds());
        const std::string bytes = bytes_of(result);
        if (expected.empty()) expected = bytes;
        profile.correct = profile.correct && bytes == expected;
      }
      return best;
    };
    // By elapsed time, a busy machine would make the CPU look slow for good.
    profile.cpu_seconds = time(nullptr, CLOCK_THREAD_CPUTIME_ID);
    profile.device_seconds = time(&device_, CLOCK_MONOTONIC);
    return profile;
  }

  const Device& device_;
  const Host& host_;
  const Sample& sample_;
  ThreadPool one_thread_{1};
  Deadline deadline_;
};

}  // namespace

void verify(const Device& device, const Host& host, DeviceStage stage) {
  StageTester tester(device, host, tiny);
  bool correct = tester.run(stage).correct;
  for (size_t other = 1; stage == DeviceStage::network && other < host.models.size(); ++other) {
    correct = correct && tester.network(other).correct;
  }
  if (correct) return;
  const std::string name = stage_names[size_t(stage)];
  throw device.found.named_in(
      {Status::device, "its result for the stage \"" + name + "\" is not the CPU's"});
}

ProfiledDevice measure(const FoundDevice& found, const Host& host) {
  const Stopwatch stopwatch;
  auto device = std::make_unique<const Device>(found, host);
  // Later runs find the program in the cache.
  DeviceProfile profile{
      found.identity, found.load_seconds + stopwatch.seconds() - device->context.compile_seconds()};
  StageTester small(*device, host, tiny);
  StageTester large(*device, host, full);
  for (size_t n = 0; n < profile.stages.size(); ++n) {
    // This also keeps out of the times whatever a driver leaves until a kernel's first run.
    const bool correct = small.run(DeviceStage(n)).correct;
    StageProfile& stage = profile.stages[n] = large.run(DeviceStage(n));
    stage.least_seconds = small.run(DeviceStage(n)).device_seconds;
    stage.correct = stage.correct && correct;
  }
  return {std::move(device), std::move(profile)};
}

}  // namespace recto::opencl
