#include "opencl/network.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/integer.hpp"
#include "kernels/panels.hpp"
#include "opencl/batch.hpp"
#include "opencl/weights.hpp"

namespace recto::opencl {
namespace {

constexpr int tile_rows = 4;  // As in kernels/network.cl.
// The lines of two or three pages. A launch stays far within the time that a display allows it.
constexpr int64_t full_batch_steps = 1 << 16;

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
struct Lane {
  explicit Lane(const Context& owner) : context(owner), queue(owner) {}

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

  Lane& next_lane() { return lanes[turn++ % std::size(lanes)]; }

  const Context& context;
  const Kernel convolve{context, "convolve"};
  const Kernel down_columns{context, "down_columns"};
  const Kernel along_lines{context, "along_lines"};
  const Kernel classify{context, "classify"};
  const Kernel rank{context, "rank"};
  // One batch is sent while others run, and a recurrence alone does not fill a large GPU.
  Lane lanes[3] = {Lane(context), Lane(context), Lane(context)};
  std::atomic<size_t> turn = 0;
  const Queue for_results{context};  // So that they do not wait behind later batches.
};

// A batch that the device has been given.
struct Flight {
  Batch batch;
  Buffer result{};
  std::vector<Event> kernels{};
};

LocalMemory tile_of(int quads) { return {size_t(quads) * quad * tile_rows}; }

// Two tiles of inputs and outputs, and the cells.
LocalMemory memory_for(const DeviceMatrix& lstm) {
  return {2 * tile_of(lstm.input_quads + lstm.units / quad).bytes +
          size_t(lstm.units) * tile_rows * sizeof(int16_t)};
}

class ClNetwork final : public DeviceNetwork {
 public:
  ClNetwork(std::shared_ptr<Pipeline> pipeline, const Weights& weights)
      : pipeline_(std::move(pipeline)), weights_(pipeline_->context, weights) {}

  // The last lines of a batch may take it past this.
  [[nodiscard]] int64_t batch_steps() const override {
    const cl_ulong fitting = pipeline_->context.largest_buffer() / weights_.widest_layer() / 2;
    return int64_t(std::clamp<cl_ulong>(fitting, 1, full_batch_steps));
  }

  [[nodiscard]] Pending submit(std::span<const Strip> strips,
                               std::span<const uint8_t> allowed_classes) const override {
    const auto flight = std::make_shared<Flight>(Flight{Batch(strips, weights_.height)});
    if (flight->batch.steps() > 0) enqueue(*flight, flags_for(allowed_classes));
    return [flight, pipeline = pipeline_](const Deadline& deadline) {
      std::vector<Step> steps(size_t(flight->batch.steps()));
      wait_for(flight->kernels, deadline);
      if (!steps.empty()) {
        pipeline->for_results.read(flight->result.get(), std::as_writable_bytes(std::span(steps)));
      }
      return flight->batch.scores_from(steps);
    };
  }

 private:
  [[nodiscard]] std::vector<uint8_t> flags_for(std::span<const uint8_t> allowed_classes) const {
    std::vector<uint8_t> flags(allowed_classes.begin(), allowed_classes.end());
    flags.resize(size_t(weights_.classes), 1);
    flags[size_t(weights_.null_class)] = 1;
    return flags;
  }

  [[nodiscard]] size_t layer_bytes(int steps) const {
    const cl_ulong bytes =
        cl_ulong(divide_up(steps, tile_rows)) * tile_rows * weights_.widest_layer();
    if (bytes > std::min<cl_ulong>(pipeline_->context.largest_buffer(), SIZE_MAX)) {
      check(CL_INVALID_BUFFER_SIZE, "hold so long a line");
    }
    return size_t(bytes);
  }

  void enqueue(Flight& flight, const std::vector<uint8_t>& allowed_flags) const {
    Pipeline& pipeline = *pipeline_;
    const Batch& batch = flight.batch;
    const int steps = batch.steps();
    const int step_tiles = divide_up(steps, tile_rows);
    const int line_count = int(batch.lines.size());
    const int rows = weights_.height / columns_per_step;
    flight.result = pipeline.context.allocate(size_t(steps) * sizeof(Step));

    Lane& lane = pipeline.next_lane();
    const std::lock_guard lock(lane.mutex);
    const Queue& queue = lane.queue;
    cl_mem pixels = lane.send(lane.pixels, batch.pixels);
    cl_mem lines = lane.send(lane.lines, batch.lines);
    cl_mem line_of_step = lane.send(lane.line_of_step, batch.line_of_step);
    cl_mem allowed = lane.send(lane.allowed, allowed_flags);
    cl_mem in = lane.layers[0].at_least(pipeline.context, layer_bytes(steps));
    cl_mem out = lane.layers[1].at_least(pipeline.context, layer_bytes(steps));
    const auto then = [&](Event kernel) {
      flight.kernels.push_back(std::move(kernel));
      std::swap(in, out);
    };

    const DeviceMatrix& summary = weights_.summary;
    then(pipeline.convolve.for_items(queue, {steps, rows}, pixels, lines, line_of_step, steps,
                                     weights_.height, weights_.filters, summary.input_quads, out));
    then(pipeline.down_columns.for_groups(queue, step_tiles, summary.units, summary.buffer,
                                          summary.units, in, summary.input_quads, steps, rows, out,
                                          memory_for(summary)));
    for (const DeviceMatrix& layer : weights_.layers) {
      then(pipeline.along_lines.for_groups(
          queue, divide_up(line_count, tile_rows), layer.units, layer.buffer, layer.units, in,
          layer.input_quads, lines, line_count, int(layer.reversed), out, memory_for(layer)));
    }
    const DeviceMatrix& softmax = weights_.softmax;
    then(pipeline.classify.for_groups(
        queue, step_tiles, std::min(softmax.units, Kernel::usual_group), softmax.buffer,
        softmax.units, in, softmax.input_quads, steps, out, tile_of(softmax.input_quads)));
    then(pipeline.rank.for_items(queue, {steps, 1}, in, steps, weights_.classes,
                                 padded_to_panels(weights_.classes) - weights_.classes,
                                 weights_.null_class, allowed, flight.result));
    queue.flush();
  }

  std::shared_ptr<Pipeline> pipeline_;
  DeviceWeights weights_;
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
