// The network on an OpenCL device.
#include <algorithm>
#include <atomic>
#include <utility>

#include "base/integer.hpp"
#include "kernels/panels.hpp"
#include "opencl/device.hpp"
#include "opencl/layers/layer.hpp"

namespace recto::opencl {
namespace {

// The lines of two or three pages. A launch stays far within the time that a display allows it.
constexpr int64_t full_batch_steps = 1 << 16;

// Strips in the form in which they are sent to a device.
struct Batch {
  // As in layers/layer.cl.
  struct Line {
    int32_t first_pixel, width;
    int32_t first_step, steps;
    int32_t black, white, gain, offset, trim;
  };

  Batch(std::span<const Strip> strips, int height);

  [[nodiscard]] int steps() const { return int(line_of_step.size()); }

  // Splits the timesteps by strip.
  [[nodiscard]] std::vector<LineScores> scores_from(std::span<const Step> steps) const;

  size_t strip_count;
  std::vector<size_t> strip_of_line;
  std::vector<Line> lines;  // Longest first, and only those that have a timestep.
  std::vector<int32_t> line_of_step;
  std::vector<uint8_t> pixels;
};

Batch::Batch(std::span<const Strip> strips, int height) : strip_count(strips.size()) {
  int64_t bytes = 0;
  for (size_t n = 0; n < strips.size(); ++n) {
    if (steps_of(strips[n], height) == 0) continue;
    strip_of_line.push_back(n);
    bytes += int64_t{strips[n].pixels.width()} * height;
  }
  if (bytes > INT32_MAX) throw Error(Status::device, "a line is too long for the kernels");
  sort_by(strip_of_line, [&](size_t n) { return -strips[n].pixels.width(); });

  pixels.reserve(size_t(bytes));
  for (const size_t n : strip_of_line) {
    const Strip& strip = strips[n];
    const int width = strip.pixels.width();
    const Contrast levels = contrast_between(strip.black, strip.white);
    const Line line{int32_t(pixels.size()),
                    width,
                    steps(),
                    steps_of(strip, height),
                    levels.black,
                    levels.white,
                    levels.gain,
                    levels.offset,
                    levels.trim};
    line_of_step.insert(line_of_step.end(), size_t(line.steps), int32_t(lines.size()));
    lines.push_back(line);
    for (int y = 0; y < height; ++y) {
      pixels.insert(pixels.end(), strip.pixels.row(y), strip.pixels.row(y) + width);
    }
  }
}

std::vector<LineScores> Batch::scores_from(std::span<const Step> steps) const {
  std::vector<LineScores> scores(strip_count);
  for (size_t n = 0; n < lines.size(); ++n) {
    const auto own = steps.subspan(size_t(lines[n].first_step), size_t(lines[n].steps));
    scores[strip_of_line[n]].assign(own.begin(), own.end());
  }
  return scores;
}

// A buffer that only grows, since allocation is slow on a GPU.
class Scratch {
 public:
  cl_mem at_least(const Context& context, size_t bytes) {
    if (bytes > size_) {
      const auto roomy =
          size_t(std::min<cl_ulong>(cl_ulong{bytes} + bytes / 4, context.largest_buffer()));
      buffer_ = context.allocate(std::max(bytes, roomy));
      size_ = std::max(bytes, roomy);
    }
    return buffer_.get();
  }

 private:
  Buffer buffer_;
  size_t size_ = 0;
};

// A queue with memory of its own. Its commands run in order, so each batch may reuse that memory.
struct Stream {
  explicit Stream(const Context& owner) : context(owner), queue(owner) {}

  template <typename Item>
  cl_mem send(Scratch& target, const std::vector<Item>& items) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(items));
    cl_mem buffer = target.at_least(context, bytes.size());
    queue.write(buffer, bytes);
    return buffer;
  }

  const Context& context;
  std::mutex mutex;  // Held while a batch is queued, not while it runs.
  Scratch pixels, lines, line_of_step, allowed;
  Scratch layers[2];  // Each layer reads one and writes the other.
  Queue queue;
};

// What the networks of all languages share.
struct Pipeline {
  explicit Pipeline(const Context& owner) : context(owner) {}

  Stream& next_stream() { return streams[turn++ % std::size(streams)]; }

  const Context& context;
  // One batch is sent while others run, and a recurrence alone does not fill a large GPU.
  Stream streams[3] = {Stream(context), Stream(context), Stream(context)};
  std::atomic<size_t> turn = 0;
  const Queue for_results{context};  // So that they do not wait behind later batches.
};

// A batch that the device has been given.
struct Submission {
  Batch batch;
  Buffer result{};
  std::vector<Event> kernels{};
};

class ClNetwork final : public DeviceNetwork {
 public:
  ClNetwork(std::shared_ptr<Pipeline> pipeline, const Weights& weights)
      : pipeline_(std::move(pipeline)),
        height_(weights.height),
        classes_(weights.classes()),
        null_class_(weights.null_class) {
    const Context& context = pipeline_->context;
    int rows = height_;
    for (size_t n = 0; n < weights.layers.size(); ++n) {
      const Layer& layer = weights.layers[n];
      switch (layer.kind) {
        case LayerKind::convolution:
          layers_.push_back(make_convolution(context, layer, height_));
          break;
        case LayerKind::strided_convolution:
          rows = layer.footprint.output_rows(rows);
          layers_.push_back(make_strided_convolution(context, layer, rows));
          break;
        case LayerKind::column_lstm:
        case LayerKind::forward_lstm:
        case LayerKind::reverse_lstm:
          layers_.push_back(make_lstm(context, layer, inputs_of(weights, n), height_));
          break;
        case LayerKind::softmax:
        case LayerKind::styled_softmax:
          layers_.push_back(make_logits(context, layer, inputs_of(weights, n)));
          layers_.push_back(make_ranking(context, weights));
          break;
      }
    }
    for (const auto& layer : layers_)
      widest_output_ = std::max(widest_output_, layer->output_bytes());
  }

  // The last lines of a batch may take it past this.
  [[nodiscard]] int64_t batch_steps() const override {
    const cl_ulong fitting = pipeline_->context.largest_buffer() / widest_output_ / 2;
    return int64_t(std::clamp<cl_ulong>(fitting, 1, full_batch_steps));
  }

  [[nodiscard]] Pending submit(std::span<const Strip> strips,
                               std::span<const uint8_t> allowed_classes) const override {
    const auto submission = std::make_shared<Submission>(Submission{Batch(strips, height_)});
    if (submission->batch.steps() > 0) enqueue(*submission, flags_for(allowed_classes));
    return [submission, pipeline = pipeline_](const Deadline& deadline) {
      std::vector<Step> steps(size_t(submission->batch.steps()));
      wait_for(submission->kernels, deadline);
      if (!steps.empty()) {
        pipeline->for_results.read(submission->result.get(),
                                   std::as_writable_bytes(std::span(steps)));
      }
      return submission->batch.scores_from(steps);
    };
  }

 private:
  [[nodiscard]] std::vector<uint8_t> flags_for(std::span<const uint8_t> allowed_classes) const {
    std::vector<uint8_t> flags(allowed_classes.begin(), allowed_classes.end());
    flags.resize(size_t(classes_), 1);
    flags[size_t(null_class_)] = 1;
    return flags;
  }

  [[nodiscard]] size_t layer_bytes(int steps) const {
    const cl_ulong bytes = cl_ulong(divide_up(steps, tile_rows)) * tile_rows * widest_output_;
    if (bytes > std::min<cl_ulong>(pipeline_->context.largest_buffer(), SIZE_MAX)) {
      check(CL_INVALID_BUFFER_SIZE, "hold so long a line");
    }
    return size_t(bytes);
  }

  void enqueue(Submission& submission, const std::vector<uint8_t>& allowed_flags) const {
    Pipeline& pipeline = *pipeline_;
    const Batch& batch = submission.batch;
    const int steps = batch.steps();
    submission.result = pipeline.context.allocate(size_t(steps) * sizeof(Step));

    Stream& stream = pipeline.next_stream();
    const std::lock_guard lock(stream.mutex);
    cl_mem in = stream.send(stream.pixels, batch.pixels);
    const DeviceBatch sent{stream.queue,
                           steps,
                           int(batch.lines.size()),
                           stream.send(stream.lines, batch.lines),
                           stream.send(stream.line_of_step, batch.line_of_step),
                           stream.send(stream.allowed, allowed_flags)};
    for (size_t n = 0; n < layers_.size(); ++n) {
      cl_mem out = n + 1 == layers_.size()
                       ? submission.result.get()
                       : stream.layers[n % 2].at_least(pipeline.context, layer_bytes(steps));
      submission.kernels.push_back(layers_[n]->enqueue(sent, in, out));
      in = out;
    }
    stream.queue.flush();
  }

  std::shared_ptr<Pipeline> pipeline_;
  int height_;
  int classes_;
  int null_class_;
  std::vector<std::unique_ptr<const DeviceLayer>> layers_;
  size_t widest_output_ = 0;  // In bytes a timestep.
};

}  // namespace

std::vector<std::unique_ptr<const DeviceNetwork>> make_networks(const Context& context,
                                                                const Host& host) {
  const auto pipeline = std::make_shared<Pipeline>(context);
  std::vector<std::unique_ptr<const DeviceNetwork>> networks;
  for (const Host::Model& model : host.models) {
    networks.push_back(std::make_unique<ClNetwork>(pipeline, *model.weights));
  }
  return networks;
}

}  // namespace recto::opencl
