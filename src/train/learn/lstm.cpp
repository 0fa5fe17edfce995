#include "train/learn/lstm.hpp"

#include <algorithm>

namespace recto::train {
namespace {

// Tells where in its sequence each moment lies.
struct Clock {
  int first;
  int way;

  Clock(const Lstm& lstm, int steps)
      : first(lstm.reversed ? steps - 1 : 0), way(lstm.reversed ? -1 : 1) {}
  [[nodiscard]] int step_at(int time) const { return first + time * way; }
};

// The trace has left the cache by the time it is needed, and is read in an order that the CPU
// cannot foresee.
void fetch(const float* first, int count) {
  for (int n = 0; n < count; n += panel) __builtin_prefetch(first + n);
}

}  // namespace

// Only the part of the product that is fed back has to wait for the step before.
void lstm_forward(const Net& net, const Lstm& lstm, Sequences sequences, const LstmTrace& trace,
                  Rows outputs) {
  const auto [count, steps] = sequences;
  const Clock clock(lstm, steps);
  const Floats at_rest(lstm.size);
  const Rows fed_back = trace.inputs.from(0, lstm.inputs());

  net.forward(lstm.gates, {0, lstm.inputs()}, trace.inputs, sequences.rows(), Sum::anew,
              trace.gates);
  fed_back.from(clock.first).every(steps).clear(count, lstm.size);
  for (int time = 0; time < steps; ++time) {
    const int step = clock.step_at(time);
    if (time > 0) {
      net.forward(lstm.gates, {lstm.inputs(), lstm.size}, trace.inputs.from(step).every(steps),
                  count, Sum::onto, trace.gates.from(step).every(steps));
    }
    for (int row = step; row < sequences.rows(); row += steps) {
      const float* const before = time > 0 ? trace.cells[row - clock.way] : at_rest.data();
      net.kernels().update_cells({lstm.size, trace.gates[row], before, trace.cells[row]},
                                 outputs[row]);
      if (time + 1 < steps) std::copy_n(outputs[row], lstm.size, fed_back[row + clock.way]);
    }
  }
}

void lstm_backward(const Net& net, const Lstm& lstm, Sequences sequences, const LstmTrace& trace,
                   Rows errors) {
  const auto [count, steps] = sequences;
  const Clock clock(lstm, steps);
  const Floats at_rest(lstm.size);
  Floats cell_errors(size_t(count) * lstm.size);

  for (int time = steps - 1; time >= 0; --time) {
    const int step = clock.step_at(time);
    float* cell_error = cell_errors.data();
    for (int row = step; row < sequences.rows(); row += steps, cell_error += lstm.size) {
      const float* const before = time > 0 ? trace.cells[row - clock.way] : at_rest.data();
      if (time > 0) fetch(trace.gates[row - clock.way], lstm.gates.outputs);
      if (time > 1) fetch(trace.cells[row - 2 * clock.way], lstm.size);
      net.kernels().update_cells_back({lstm.size, trace.gates[row], before, trace.cells[row]},
                                      errors[row], cell_error);
    }
    if (time > 0) {
      net.backward(lstm.gates, {lstm.inputs(), lstm.size}, trace.gates.from(step).every(steps),
                   count, Sum::onto, errors.from(step - clock.way).every(steps));
    }
  }
  net.backward(lstm.gates, {0, lstm.inputs()}, trace.gates, sequences.rows(), Sum::anew, errors);
}

}  // namespace recto::train
